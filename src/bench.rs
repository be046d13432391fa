//! What benches/ measures. Not part of the library's interface.

use std::path::Path;
use std::sync::Arc;

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::Named;
use crate::code::Listing;
use crate::lesson::built_in;
use crate::lesson::class::{Class, Pile};
use crate::physics::{self, Body, Budget, Platforms, Query, World};
use crate::run::jump::{self, Reach, Wish};
use crate::run::{History, scripted};
use crate::scene::{EditedCode, Language, presets};
use crate::scene::{Key, KeyPress, Lane, Method, Place, Platform, Response, Scene, SceneView, Settings, Sprite};
use crate::script::{self, Machine, Source};
pub use crate::ui::headless::Headless;

pub const TILE: f64 = 16.0;
pub const SPRITE: f64 = 12.0;

pub struct TileLevel(World);

impl TileLevel {
    /// Tiles by their top-left corners. The first sprite is a player who runs to and fro, jumping.
    pub fn new(tiles: &[[f64; 2]], sprites: usize, frames: u32) -> TileLevel {
        let tile = |corner: &[f64; 2]| {
            Platform::new("tile".to_owned(), Place::from_corner((*corner).into(), DVec2::splat(TILE)))
        };
        let sprite = |index: usize| Sprite {
            player: index == 0,
            ..Sprite::new(
                format!("sprite{index}"),
                Place::from_corner(dvec2(40.0 + (index % 50) as f64 * 4.0, 200.0), DVec2::splat(SPRITE)),
            )
        };
        let presses = (0..frames / 100).flat_map(|lap| {
            let (frame, key) = (lap * 100 + 1, if lap % 2 == 0 { Key::Right } else { Key::Left });
            [
                KeyPress { key, frame, hold: 100 },
                KeyPress { key: Key::Jump, frame: frame + 10, hold: 1 },
                KeyPress { key: Key::Jump, frame: frame + 60, hold: 1 },
            ]
        });
        TileLevel(World::new(Scene {
            settings: Settings { frames, gravity: 0.6, jump_speed: 9.0, ..Settings::default() },
            sprites: (0..sprites).map(sprite).collect(),
            platforms: tiles.iter().map(tile).collect(),
            keys: presses.collect(),
            view: SceneView { area: Some(Aabb::from_corner(DVec2::ZERO, dvec2(640.0, 340.0))), ..SceneView::default() },
            ..Scene::default()
        }))
    }

    /// Gives the time of the first hit for a centre and a move.
    pub fn sweeper(&self) -> impl Fn([f64; 2], [f64; 2]) -> Option<f64> {
        let platforms = Platforms::new(&self.0, 1);
        let budget = Budget::new(u64::MAX);
        let lane = Lane::new(Method::Swept);
        move |center, travel| {
            let body = Body::new(center.into(), travel.into());
            physics::time_of_first_hit(Query::at_frame_end(&platforms, &budget), &lane, body)
                .expect("the budget has no end")
        }
    }

    /// Runs all four lanes to the end. Returns the bytes of history, and where the player ends in each.
    pub fn run(&self) -> (usize, [[f64; 2]; 4]) {
        let runs = run_all_lanes(&self.0);
        (runs.iter().map(History::bytes_held).sum(), runs.map(|run| run.state(run.last_frame(), 0).body.center.into()))
    }

    /// Makes the level ready to run again, as opening or editing it does.
    pub fn rebuilt(&self) -> TileLevel {
        TileLevel(World::new(self.0.scene().clone()))
    }

    /// What a drag of the peak works out: the numbers, and their arc. Returns its height and airtime.
    pub fn solve_jump(&self, height: f64, airtime: u32) -> (f64, u32) {
        let solution = jump::solve(self.0.scene(), Lane::new(Method::Discrete), Wish { height, airtime });
        solution.map(|solution| (solution.arc.height, solution.arc.airtime)).expect("there is no top falling speed")
    }

    /// Searches a piece at a time, as the window does. Returns the pieces, and the platforms reached.
    pub fn reach(&self) -> (u32, usize) {
        let mut reach = Reach::new(&self.0, Lane::new(Method::Discrete));
        let mut pieces = 0;
        while !reach.is_complete() {
            reach.refine(Reach::WORK_AT_A_TIME);
            pieces += 1;
        }
        (pieces, reach.platforms().len())
    }

    /// The same level with these settings, each as `--set` takes it.
    pub fn with(&self, assignments: &[&str]) -> TileLevel {
        let mut scene = self.0.scene().clone();
        assignments.iter().for_each(|assignment| scene.assign(assignment).expect("a setting"));
        TileLevel(World::new(scene))
    }

    pub fn to_toml(&self) -> String {
        self.0.scene().to_toml()
    }

    pub fn window(&self) -> Headless {
        Headless::new(self.0.scene().clone())
    }
}

/// Sprites that all hit each other in a closed room.
pub struct CrowdedRoom(World);

impl CrowdedRoom {
    /// They fall into a pile six deep.
    pub fn pile(sprites: usize) -> CrowdedRoom {
        CrowdedRoom(World::new(crate::run::crowd(sprites, Response::Slide, 0.6)))
    }

    pub fn balls(sprites: usize) -> CrowdedRoom {
        CrowdedRoom(World::new(crate::run::crowd(sprites, Response::Bounce, 0.0)))
    }

    /// Runs all four lanes to the end. Returns the bytes of history.
    pub fn run(&self) -> usize {
        run_all_lanes(&self.0).iter().map(History::bytes_held).sum()
    }
}

/// What `framestep mark` does. Returns each student's name, and the checks that they failed.
pub fn mark_folder(lab: &str, folder: &Path) -> Vec<(String, String)> {
    let mut pile = Pile::default();
    pile.add_from_disk(folder).expect("the folder can be read");
    let mut class = Class::new(Arc::new(built_in(lab).expect("a built-in lab")), &pile).expect("a class");
    class.finish();
    class.students().iter().map(|student| (student.name.clone(), student.failed(&class).join(" "))).collect()
}

pub struct PythonProgram(Machine);

impl PythonProgram {
    pub fn new(text: &str) -> PythonProgram {
        let (language, own) = (Language::Python, 0..text.len());
        let source = Source { language, text, own, given: "", entries: &[], is_lazy: false, traced: &[] };
        PythonProgram(script::compile(&source).and_then(Machine::start).expect("the program starts"))
    }

    /// Calls a function that takes nothing and returns a number.
    pub fn call(&mut self, name: &str) -> f64 {
        self.0.collect_garbage([]);
        self.0.allow_steps(u64::MAX);
        let function = self.0.global_named(name).ok().flatten().expect("the function is there");
        self.0.call(function, &[]).expect("the function runs").number().expect("a number")
    }
}

/// A preset whose listing has just had a character typed into it.
pub struct Keystroke {
    /// The preset and the method.
    pub name: String,
    before: World,
    lane: Lane,
    typed: EditedCode,
}

impl Keystroke {
    /// By the name of each language, every preset under each of its methods. A crowd's code cannot be edited.
    pub fn in_every_preset() -> Vec<(&'static str, Vec<Keystroke>)> {
        Language::ALL.iter().map(|&language| (language.name(), Keystroke::in_language(language))).collect()
    }

    fn in_language(language: Language) -> Vec<Keystroke> {
        let mut keystrokes = Vec::new();
        for preset in presets::all() {
            let world = World::new(preset.scene());
            if world.links().any() {
                continue;
            }
            for lane in world.methods().iter().copied().map(Lane::new) {
                let sprite = world.scene().main_sprite();
                let text = Listing::built_in(&world, lane, &world.scene().sprites[sprite], language).text() + "\n";
                let typed = EditedCode { language, sprite, text, draft: None };
                let name = format!("{} under {lane}", preset.name);
                keystrokes.push(Keystroke { name, before: World::new(preset.scene()), lane, typed });
            }
        }
        keystrokes
    }

    /// Does what the window does: checks the text, puts it in the scene, and runs the lane to its end.
    pub fn run(&self) {
        scripted::check(&self.before, self.lane, &self.typed).expect("the listing compiles");
        let world = World::new(Scene { code: vec![self.typed.clone()], ..self.before.scene().clone() });
        let mut run = History::new(&world, self.lane.with_code(Some(0)));
        run.extend(&world, u64::MAX);
        assert_eq!(run.last_frame(), world.scene().settings.frames, "{}", self.name);
    }
}

fn run_all_lanes(world: &World) -> [History; 4] {
    Method::MAIN.map(|method| {
        let mut run = History::new(world, Lane::new(method));
        run.extend(world, u64::MAX);
        assert_eq!(run.last_frame(), world.scene().settings.frames);
        run
    })
}
