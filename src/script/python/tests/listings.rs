//! Framestep's own Python, as programs that play some frames and print them.

use crate::code::program::{physics_only, subject};
use crate::code::{Listing, runnable};
use crate::physics::World;
use crate::scene::{Lane, Language, Method, Place, presets};

const KEYS: &str = "keys.read(frame > 9, frame < 7, frame % 5 < 2)";

/// Each preset as the window runs it and as it is exported, with the methods taken in turn.
pub fn games() -> Vec<String> {
    let mut games = Vec::new();
    for (preset, method) in presets::all().zip(Method::MAIN.into_iter().cycle()) {
        let (world, lane) = (World::new(preset.scene()), Lane::new(method));
        games.extend(from_listing(&world, lane));
        games.extend(from_export(&world, lane));
    }
    games
}

/// `None` for a crowd, which only its export sets up.
fn from_listing(world: &World, lane: Lane) -> Option<String> {
    if world.links().any() {
        return None;
    }
    let (scene, sprite) = (world.scene(), &world.scene().sprites[0]);
    let program = runnable(world, lane, 0, &Listing::built_in(world, lane, sprite, Language::Python));
    let numbers = |place: &Place| {
        let corner = place.bounds().min;
        format!("{}, {}, {}, {}", corner.x, corner.y, place.size.x, place.size.y)
    };
    let class = if program.source.contains("class Platform") { "Platform" } else { "Sprite" };
    let mut level = format!("sprite = Sprite({})\n", numbers(&sprite.place));
    level += &format!("sprite.change_x, sprite.change_y, dt = {}, {}, 1\n", sprite.change.x, sprite.change.y);
    for platform in scene.platforms.iter().take(20) {
        level += &format!("platforms.add({class}({}))\n", numbers(&platform.place));
    }
    let parameters = program.source.split_once("def update(").unwrap().1.split_once(')').unwrap().0;
    let arguments: Vec<_> = ["keys", "dt"].into_iter().filter(|name| parameters.contains(name)).collect();
    let mut step = format!("sprite.update({})", arguments.join(", "));
    if arguments.contains(&"keys") {
        level += "keys = Keys()\n";
        step = format!("{KEYS}; {step}");
    }
    Some(played(&program.source, &level, &step, "[sprite]"))
}

/// An export's second line says what to call on every frame.
fn from_export(world: &World, lane: Lane) -> Option<String> {
    let export = physics_only(world, lane, subject(world.scene(), lane), Language::Python).ok()?;
    let advice = export.lines().nth(1).unwrap();
    let call = advice.rsplit("then ").next().unwrap().trim_start_matches("# ").split_inclusive(')').next().unwrap();
    let sprites = call.split_once(".update").map_or("sprites".to_owned(), |(sprite, _)| format!("[{sprite}]"));
    let step = if advice.contains("keys.read") { format!("{KEYS}; {call}") } else { call.to_owned() };
    Some(played(&export, "", &step, &sprites))
}

fn played(source: &str, level: &str, step: &str, sprites: &str) -> String {
    let state = format!("[(s.center_x, s.center_y, s.change_x, s.change_y) for s in {sprites}]");
    format!("{source}\n# The test\n{level}for frame in range(1, 13):\n    {step}\n    print({state})\n")
}
