//! The product's own listings, which are the largest programs that the front end must take.

use std::collections::BTreeSet;

use super::source;
use crate::code::{Listing, runnable};
use crate::physics::World;
use crate::scene::{Lane, Language, Method, presets};
use crate::script::{self, Machine, Source};

/// Each different listing of the presets, in its shell.
pub fn listings(language: Language) -> Vec<String> {
    let mut texts = BTreeSet::new();
    for world in presets::all().map(|preset| World::new(preset.scene())) {
        for lane in Method::MAIN.map(Lane::new) {
            let listing = Listing::built_in(&world, lane, &world.scene().sprites[0], language);
            texts.insert(runnable(&world, lane, 0, &listing).source);
        }
    }
    texts.into_iter().collect()
}

#[test]
fn every_listing_compiles_to_the_same_names_when_traced() {
    for language in [Language::Java, Language::Processing] {
        for text in listings(language) {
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
