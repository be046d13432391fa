//! ASCII maps, grids in source code, and what is neither.

use super::*;
use crate::workspace::open::open_pasted;
use crate::workspace::open::other_grid;

const MAP: &str = "  P  \n   XX\nXX XX\n";
const SCENE: &str = "[[sprite]]\nleft = 0\ntop = 0\nwidth = 4\nheight = 3\nmask = [\"##..\", \"###.\", \"####\"]\n";

fn cells(opened: &Opened) -> String {
    let names = opened.scene.platforms.iter().map(|platform| platform.name.replace("tile_", ""));
    names.collect::<Vec<_>>().join(" ")
}

#[test]
fn one_level_in_every_form_and_under_any_name() {
    for text in [
        MAP,
        "..P..\n...##\n##.##",
        "--@--\n---==\n==-==",
        "00000\n00011\n11011",
        "5 3\n00000\n00011\n11011",
        "00000,\n00011,\n11011",
        "0,0,0,0,0\n0,0,0,1,1\n1,1,0,1,1",
        ". . P . .\n. . . X X\nX X . X X",
        "[0, 0, 0, 0, 0],\n[0, 0, 0, 1, 1],\n[1, 1, 0, 1, 1],",
        "[[0, 0, 0, 0, 0], [0, 0, 0, 1, 1], [1, 1, 0, 1, 1]]",
        "[[0 0 0 0 0]\n [0 0 0 1 1]\n [1 1 0 1 1]]",
        "'  P  ',\n'   XX',\n'XX XX']",
        "“  P  ”,\n“   XX”,\n“XX XX”",
        "```python\nlevel = [\n  '  P  ', # it's the top\n  # 'XXXXX',\n  \"   XX\",\n  r'XX XX',\n]\n```",
        "level: list[str] = ('  P  ', '   XX', 'XX XX')",
        "level = [list('  P  '), list('   XX'), list('XX XX')]",
        "gravity = 1\nlevel = \"\"\"\n  P  \n   XX\nXX XX\n\"\"\".split('\\n')",
        "def f():\n    level = '''\\\n      P  \n       XX\n    XX XX\n    '''",
        "W = 1\n_ = 0\nlevel = ((_,_,_,_,_),\n(_,_,_,W,W),\n(W,W,_,W,W))",
        "level = [['0','0','0','0','0'],['0','0','0','1','1'],['1','1','0','1','1']]",
        "level = ['0,0,0,0,0', '0,0,0,1,1', '1,1,0,1,1']",
        "class A {\n int[][] map = new int[][]{ /* top */ {0,0,0,0,0}, // it's\n new int[]{0,0,0,1,1},\n {1,1,0,1,1}, };\n}",
        "char map[][] = {{' ',' ','P',' ',' '},{' ',' ',' ','#','#'},{'#','#',' ','#','#'}};\nvoid f() { fill(#FF0000); }",
        "char[][] map = {\"  P  \".toCharArray(), \"   ##\".toCharArray(), \"## ##\".toCharArray()};",
        "{\"  P  \",\n\"   ##\",\n\"## ##\"}",
        "String map = \"\"\"\n      P\\s\\s\n       XX\n    XX XX\n    \"\"\";",
        "String map = \"  P  \\n\" +\n  \"   XX\\n\" +\n  \"XX XX\";",
        "map[0] = \"  P  \";\nmap[1] = \"   XX\";\nmap[2] = \"XX XX\";",
        "const plan = `\n..@..\n...##\n##.##`;",
        "const game = { lives: 3, map: [\n0,0,0,0,0,\n0,0,0,1,1,\n1,1,0,1,1,\n] };",
    ] {
        for name in ["a.txt", "a.csv", "a.py", "a.toml", "a"] {
            let level =
                try_open(name, text, &LevelOptions::default()).unwrap_or_else(|error| panic!("{text}\n{error}"));
            assert_eq!(cells(&level), "r1_c3 r1_c4 r2_c0 r2_c1 r2_c3 r2_c4", "{name}: {text}");
        }
        let pasted = open_pasted(&text.replace('\n', "\r\n")).unwrap();
        assert_eq!((pasted.scene.platforms.len(), pasted.path), (6, None), "{text}");
    }
}

#[test]
fn the_usual_letters_are_guessed() {
    for (map, solid) in [
        ("W  CCC  W\nW P E B W\nWWWWWWWWW", "B W"),
        (".@.ooo.*.\n..==..^^.\n#########", "# ="),
        ("P       P\nP  PPP  P\nPPPPPPPEP", "P"),
        ("  M  TT  \n P   XX J\nXXSSXXXXX", "T X"),
        ("*       *\n* @  $  *\n*********", "*"),
        ("|       |\n| P  -- |\n|#######|", "# - |"),
        ("..e...cd.\n.........\naaabbbcc.", "a b c d"),
        ("1...M...1\n1.P..2..1\n111111111", "1 2"),
        ("#########\n#  P  C #\n#########", "#"),
    ] {
        assert_eq!(solid_names(&opened("a.txt", map)).join(" "), solid, "{map}");
    }
    for mark in ["P", "@", "S"] {
        let level = opened("a.txt", format!("      {mark} \n      X \nXXXXXXXX"));
        assert_eq!(level.scene.sprites[0].place.bounds().center().to_array(), [325.0, 30.0], "{mark}");
    }
}

#[test]
fn the_likeliest_grid_opens_and_the_others_are_offered() {
    let program = "TILE_SIZE = 32\ncolours = [(0, 0, 0), (255, 0, 0), (0, 0, 255)]\nmenu = ['Start', 'Options', 'Quit']\n\
        boxes = [[0, 400, 100, 20], [0, 400, 100, 20]]\nlogo = ['XXXXXXXX', 'X      X', 'XXXXXXXX']\n\
        levels = [\n['  P  ', 'XXXXX'],\n['  P  X', 'XXXXXX'],\n]\n";
    let first = opened("game.py", program);
    let level = first.level.as_ref().unwrap();
    assert_eq!((level.grids().join(" ").as_str(), level.grid()), ("logo levels-1 levels-2", Some("levels-1")));
    assert_eq!((boxes(&first).len(), boxes(&first)[0]), (5, [0.0, 32.0, 32.0, 32.0]));
    assert_eq!(boxes(&other_grid(level, "levels-2").unwrap()).len(), 7);
    assert!(other_grid(level, "lgo").unwrap_err().to_string().contains("`logo`"));

    let titled = opened("a.txt", "Level 1\n  P  \nXXXXX\n\nLevel 2\n  P  X\nXXXXXX\n").level.unwrap();
    assert_eq!(titled.grids(), ["Level 1", "Level 2"]);
    assert_eq!(boxes(&other_grid(&titled, "Level 2").unwrap()).len(), 7);
}

#[test]
fn a_scene_stays_a_scene_under_any_name() {
    for name in ["a.toml", "a.txt", "a.csv", "a.py", "a.json", "a.tmx", "a"] {
        let scene = opened(name, format!("# XXXXX\n# X   X\n{SCENE}"));
        assert_eq!((scene.level, scene.scene.sprites.len()), (None, 1), "{name}");
    }
    assert_refused("a.txt", format!("title = A hop\n{SCENE}"), "TOML");
    assert!(open_pasted(SCENE).unwrap().level.is_none());
}

#[test]
fn one_pasted_row_is_a_level_and_any_other_line_is_refused_with_a_reason() {
    for row in
        ["XXXX  XX", "####..##\n", "1,1,1,1,0,0,1,1", "1\t1\t1\t1\t0\t0\t1\t1\r\n", "1 1 1 1 0 0 1 1", "11110011"]
    {
        let lefts: Vec<f64> = boxes(&open_pasted(row).unwrap()).iter().map(|place| place[0]).collect();
        assert_eq!(lefts, [0.0, 50.0, 100.0, 150.0, 300.0, 350.0], "{row}");
    }
    for (line, why) in [
        (" 42\n", "no grid of tiles"),
        ("100, 200", "no grid of tiles"),
        ("player.x += 5", "no grid of tiles"),
        ("see you at the level", "no grid of tiles"),
        ("level = ['XXXX  XX']", "two"),
        ("[[1, 1, 0, 1]]", "two"),
        (" ", "empty"),
    ] {
        let message = open_pasted(line).unwrap_err().to_string();
        assert!(message.contains(why), "{line}: {message}");
    }
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let files: [(&str, &[u8], &str); 18] = [
        ("a.toml", b"{\\rtf1\\ansi\n\\f0 title = 1}", "plain text"),
        ("a.json", br#"{"__header__": {}, "levels": []}"#, "LDtk"),
        ("level1_data", b"\x80\x04\x95\x10\0\0\0]\x94", "pickle"),
        ("a.dat", b"(lp0\n(lp1\nI0\naI1\na.", "pickle"),
        ("a.json", br#"{"tiles": {"3;4": {"type": "grass"}}}"#, "JSON"),
        ("a.txt", br#"[{"x": 1, "y": 2}]"#, "JSON"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0", "picture"),
        ("a.xlsx", b"PK\x03\x04\0\0xl/workbook.xml", "CSV"),
        ("a.docx", b"PK\x03\x04\0\0word/document.xml", "plain text"),
        ("a.zip", b"PK\x03\x04\0\0game/main.py", "Unpack"),
        ("a.csv", b"<!DOCTYPE html>\n<html></html>", "web page"),
        ("a.py", b"import pygame\nx = 1\ny = 2\nprint(x, y)\n", "no grid"),
        ("a.pde", b"void setup() {\n  size(800, 600);\n}\nvoid draw() {\n}\n", "no grid"),
        ("a.txt", b"Dear class,\nplease bring your games, and a pencil.\n", "no grid"),
        ("a.py", b"level = [\n'X   X',\n' ' * 5,\n'XXXXX']", "line 3 is not written out"),
        ("a.py", b"level = [\n'X   X',\n'X   X,\n'X   X',\n'XXXXX']", "line 3 is not written out"),
        ("a.csv", b"[0, 1, 1, 1]", "bracket"),
        ("a.txt", b"'X   X\n'XXXXX\n", "quote"),
    ];
    for (name, bytes, words) in files {
        let Err(error) = try_open(name, bytes, &LevelOptions::default()) else { panic!("{name} opened: {words}") };
        assert!(error.to_string().contains(words) && !error.to_string().contains("TOML"), "{words}: {error}");
    }
}

#[test]
fn the_limits_hold_in_every_form() {
    assert_refused("a.txt", "XXX\n".repeat(250_001), "more rows than the limit");
    assert_refused("a.txt", format!("{}\n", ".".repeat(4_000)).repeat(2_001), "more cells than the limit");
    assert_refused("a.py", format!("a = [{}]", "'XXXXX',".repeat(50_001)), "more solid tiles than the limit");
    assert_refused("a.py", "a = ['XXX', 'X X']\nb = 0\n".repeat(5_001), "more grids than the limit");
    assert_refused("a.py", format!("level = {}", "[".repeat(100_000)), "no grid");
}
