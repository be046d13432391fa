use std::path::Path;

use crate::scene::Scene;
use crate::scene::levels::{self, Format, Level, LevelOptions, grid};

fn open_with(code: &str, options: &LevelOptions) -> (Scene, Level) {
    assert!(grid::holds_literal(code), "{code}");
    levels::read(Format::Grid, Path::new("game"), code.to_owned(), options).unwrap()
}

fn numbers(scene: &Scene) -> Vec<[f64; 4]> {
    let bounds = scene.platforms.iter().map(|platform| platform.place.bounds());
    bounds.map(|bounds| [bounds.min.x, bounds.min.y, bounds.size().x, bounds.size().y]).collect()
}

fn boxes(code: &str) -> Vec<[f64; 4]> {
    numbers(&open_with(code, &LevelOptions::default()).0)
}

const TWO: [[f64; 4]; 2] = [[0.0, 560.0, 800.0, 40.0], [387.0, 300.0, 25.0, 20.0]];

#[test]
fn each_usual_form_gives_the_same_boxes() {
    for code in [
        "platforms = [\n    pygame.Rect(0, 560, 800, 40),  # (1, 2, 3, 4)\n    pygame.Rect((387, 300), (25, 20)),\n]",
        "W, H = 800, 600\nHALF = W // 2\nPLATFORM_LIST = [(0, H - 40, W, 40),\n (HALF - 13, H / 2, 25, 20)]\nRED = (255, 0, 0, 9)",
        "suelo = [Rect(0, 560, 800, 40), Rect(387, 300, 25, 20)]\ndef again():\n    return [Rect(1, 2, 3, 4), Rect(5, 6, 7, 8)]",
        "[[0, 560, 800, 40], [387, 300, 25, 20]]",
        "walls = Group()\nwalls.add(Wall(0, 560, 800, 40, GREEN))\nwalls.add(Wall(387, 300, 25, 20, (1, 2, 3)))",
        "floor = Platform(0, 560, 800, 40)\np1 = Platform(x=387, height=20, y=300, width=25)\ncoin = Coin(5, 5, 9, 9)",
        "class Ledge:\n    def __init__(self, width, height, x, y=0):\n        self.rect = Rect(x, y, width, height)\n\
         a: list[Ledge] = [Ledge(800, 40, 0, 560), Ledge(25, 20, 387, 300)]",
        "level = [[800, 40, 0, 560], [25, 20, 387, 300]]\nfor p in level:\n    block.rect.x = p[2]\n",
        "platforms = [{'x': 0, 'y': 560, 'w': 800, 'h': 40}, {'x': 387, 'y': 300, 'w': 25, 'h': 20}]",
        "final int THIN = 25;\nPlatform[] all = new Platform[2];\nvoid setup() {\n  size(800, 600);\n  \
         all[0] = new Platform(0, height - 40, width, 40);\n  all[1] = new Platform((width - THIN) / 2, 300f, THIN, 20);\n}",
        "int[][] walls = {\n  {0, 560, 800, 40},\n  {387, 300, 25, 20}\n};",
        "void setup() {\n  rectMode(CENTER);\n  ps.add(new Platform(400, 580, 800, 40));\n  ps.add(new Platform(399.5, 310, 25, 20));\n}",
        "const W = 775;\nlet platforms = [];\nplatforms.push(new Platform(0, 560, W + 25, 40));\n\
         platforms.push(new Platform(W / 2 - 0.5, 300, 25, 20));",
    ] {
        assert_eq!(boxes(code), TWO, "{code}");
        assert_eq!(boxes(&format!("```\r\n{}\r\n```", code.replace('\n', "\r\n"))), TWO, "{code}");
    }
}

#[test]
fn the_player_keeps_its_size_and_coins_are_not_solid_unless_named() {
    let code = "player = Rect(40, 500, 30, 44)\nground = [Rect(0, 560, 800, 40)]\ncoins = [Rect(9, 9, 8, 8), Rect(30, 9, 8, 8)]";
    let (scene, _) = open_with(code, &LevelOptions::default());
    let player = scene.sprites[0].place.bounds();
    assert_eq!(
        (scene.platforms.len(), player.size().to_array(), player.max.to_array()),
        (1, [30.0, 44.0], [70.0, 560.0])
    );
    let coins = LevelOptions { solid: Some(vec!["coins".to_owned()]), ..LevelOptions::default() };
    assert_eq!(open_with(code, &coins).0.platforms.len(), 2);
}

#[test]
fn a_box_that_a_loop_places_is_skipped_by_its_line() {
    let code = "x = 5\nwalls = [Rect(0, 560, 800, 40)]\nfor x in range(9):\n    walls.append(Rect(x * 40, 0, 40, 40))";
    let (scene, level) = open_with(code, &LevelOptions::default());
    assert_eq!(scene.platforms.len(), 1);
    assert!(level.notes.iter().any(|note| note.starts_with("Skipped the boxes on line 4,")), "{:?}", level.notes);
}

#[test]
fn each_filling_of_a_list_is_a_level_of_its_own() {
    for code in [
        "walls1 = [(0, 560, 800, 40), (387, 300, 25, 20)]\nwalls2 = [(0, 500, 900, 40)]",
        "walls = [[(0, 560, 800, 40), (387, 300, 25, 20)], [(0, 500, 900, 40)]]",
        "def one():\n    walls = []\n    walls.append(Rect(0, 560, 800, 40))\n    walls.append(Rect(387, 300, 25, 20))\n\
         def two():\n    walls = []\n    walls.append(Rect(0, 500, 900, 40))",
    ] {
        assert_eq!(boxes(code), TWO, "{code}");
        let second = LevelOptions { grid: Some("walls-2".to_owned()), ..LevelOptions::default() };
        assert_eq!(numbers(&open_with(code, &second).0), [[0.0, 500.0, 900.0, 40.0]], "{code}");
    }
}

#[test]
fn colours_drawing_and_a_lone_box_are_no_level() {
    for code in [
        "WALL = (120, 90, 40, 255)\nshades = [(1, 2, 3, 200), (4, 5, 6, 200)]",
        "pygame.draw.rect(screen, RED, (0, 560, 800, 40))\npygame.draw.rect(screen, RED, (5, 300, 80, 40))",
        "ball = pygame.Rect(400, 300, 10, 10)\nbat = pygame.Rect(20, 300, 10, 80)",
        "void draw() {\n  fill(0, 0, 0, 90);\n  rect(0, 560, 800, 40);\n}",
        "walls = [Rect(0, H - 40, W, 40), Rect(1 / 0, 2, 3, 4)]",
    ] {
        assert!(!grid::holds_literal(code), "{code}");
    }
}
