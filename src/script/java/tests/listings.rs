//! The product's own listings, which are the largest programs that the front end must take.

use std::collections::BTreeMap;

use super::random::SHOW;
use super::source;
use crate::code::{Listing, Runnable, runnable};
use crate::physics::{Body, World};
use crate::scene::{Lane, Language, Method, presets};
use crate::script::{self, Machine, Source};

/// A listing in its shell, with a `run` that plays some frames among the scene's first platforms.
pub struct Game {
    before: String,
    pub listing: String,
    after: String,
}

impl Game {
    pub fn with(&self, listing: &str) -> String {
        format!("{}{listing}{}", self.before, self.after)
    }
}

/// Each different listing of the presets.
pub fn games(language: Language) -> Vec<Game> {
    let mut games = BTreeMap::new();
    for world in presets::all().map(|preset| World::new(preset.scene())) {
        for lane in Method::MAIN.map(Lane::new) {
            let listing = Listing::built_in(&world, lane, &world.scene().sprites[0], language);
            let (shell, text) = (runnable(&world, lane, 0, &listing), listing.text());
            let before = shell.source[..shell.start].replace("import java.util.ArrayList;", "");
            let start = match language {
                Language::Java => format!("class Case {{ {SHOW} static void run() {{ new Sprite().play(); }} }}"),
                _ => format!("{SHOW}\nvoid run() {{ new Sprite().play(); }}"),
            };
            let after = player(&world, &shell, language) + &shell.source[shell.start + text.len()..] + &start;
            games.insert(text.clone(), Game { before, listing: text, after });
        }
    }
    games.into_values().collect()
}

/// The sprite's method `play`.
fn player(world: &World, shell: &Runnable, language: Language) -> String {
    let (scene, sprite) = (world.scene(), &world.scene().sprites[0]);
    let Body { center, change, .. } = Body::at_start(sprite);
    let mut start = format!("center_x = {:?}; center_y = {:?};", center.x, center.y);
    start += &format!("change_x = {:?}; change_y = {:?};\n", change.x, change.y);
    for place in scene.platforms.iter().take(6).map(|platform| &platform.place) {
        let (corner, size) = (place.bounds().min, place.size);
        start += &format!("add_platform({:?}, {:?}, {:?}, {:?});\n", corner.x, corner.y, size.x, size.y);
    }
    let mut arguments = shell.arguments.clone();
    if world.links().any() {
        start += "Sprite other = new Sprite(); other.center_x = center_x + 70; other.center_y = center_y; \
            hits.add(other.group); Crowd crowd = new Crowd(); crowd.add(this); crowd.add(other);";
        arguments.insert(0, "crowd");
    }
    let mut frame = String::from("int dt = 1;");
    if arguments.contains(&"keys") {
        frame += "Keys keys = new Keys(); keys.direction = n / 9 - 1; keys.jump_pressed = n % 11 == 3;";
    }
    let show = if language == Language::Java { "Case.show" } else { "show" };
    frame += &format!("update({}); if (n % 6 == 5) ", arguments.join(", "));
    frame += &format!("{{ {show}(center_x); {show}(center_y); {show}(change_x); {show}(change_y); }}");
    format!("\nvoid play() {{ {start}\nfor (int n = 0; n < 24; n++) {{ {frame} }} }}\n")
}

#[test]
fn every_listing_compiles_to_the_same_names_when_traced() {
    for language in [Language::Java, Language::Processing] {
        for text in games(language).iter().map(|game| game.with(&game.listing)) {
            let plain = source(language, &text, &["Sprite", "update", "add_platform"]);
            let compile = |source| {
                script::compile(source).unwrap_or_else(|error| panic!("{error:?} {:?}\n{text}", error.line(&text)))
            };
            let traced = Source { traced: std::slice::from_ref(&plain.own), ..plain.clone() };
            let (plain, traced) = (compile(&plain), compile(&traced));
            assert_eq!(format!("{:?}", plain.symbols), format!("{:?}", traced.symbols));
            assert_eq!(plain.functions.len(), traced.functions.len());
            Machine::start(plain).unwrap();
        }
    }
}
