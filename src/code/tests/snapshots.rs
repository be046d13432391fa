//! The listings as text, in tests/snapshots/listings. `UPDATE_EXPECT=1 cargo test` rewrites them.

use std::collections::BTreeSet;

use super::{feel, worlds};
use crate::base::text::Named;
use crate::code::{Block, Language, Listing};
use crate::physics::World;
use crate::scene::{Lane, Method, Mistake, Response, presets};

/// One file of listings. Each function is printed once, and only named after that.
struct ListingSnapshot {
    language: Language,
    text: String,
    printed: BTreeSet<String>,
}

impl ListingSnapshot {
    fn add(&mut self, heading: &str, world: &World, lane: Lane) {
        let listing = Listing::new(world, lane, &world.scene().sprites[0], self.language);
        let names: Vec<&str> = listing.blocks().map(Block::name).collect();
        self.text += &format!("==== {lane}, {heading}\n==== {}\n\n", names.join(" "));
        for block in listing.blocks().map(with_tags) {
            if self.printed.insert(block.clone()) {
                self.text += &block;
            }
        }
    }

    /// Compares what was added since the last check with its file.
    fn check(&mut self, name: &str) {
        let (root, language) = (env!("CARGO_MANIFEST_DIR"), self.language.name().to_lowercase());
        let path = format!("{root}/tests/snapshots/listings/{language}-{name}.txt");
        expect_test::expect_file![path].assert_eq(&std::mem::take(&mut self.text));
    }
}

fn with_tags(block: &Block) -> String {
    let mut text = String::new();
    for row in &block.rows {
        let stop = row.tag.filter(|_| row.is_stop).map(|tag| tag.name().to_owned());
        let tags: Vec<String> =
            stop.into_iter().chain(row.faults.iter().map(|mistake| format!("!{}", mistake.name()))).collect();
        text += &if tags.is_empty() {
            format!("{}\n", row.text)
        } else {
            format!("{:60} @@ {}\n", row.text, tags.join(" "))
        };
    }
    text + "\n"
}

#[test]
fn the_listings_are_as_they_were() {
    let [plain, moving, _, linked, everything] = &worlds("ceiling", Response::Slide)[..] else { panic!("five worlds") };
    let preset = |name| World::new(presets::find(name).unwrap().scene());
    for language in [Language::Java, Language::Python] {
        let mut snapshot = ListingSnapshot { language, text: String::new(), printed: BTreeSet::new() };
        for method in Method::MAIN {
            snapshot.add("a player", plain, Lane::new(method));
        }
        snapshot.add("with masks", &preset("mask"), Lane::new(Method::Mask));
        snapshot.add("with a slow frame", &preset("slow-frame"), Lane::new(Method::Substep));
        for on_hit in [Response::Stop, Response::Bounce] {
            snapshot.add(on_hit.name(), &worlds("ceiling", on_hit)[0], Lane::new(Method::Swept));
        }
        snapshot.check("plain");

        for method in Method::MAIN {
            snapshot.add("a platform moves", moving, Lane::new(method));
            snapshot.add("sprites hit each other", linked, Lane::new(method));
        }
        snapshot.add("both, and a one-way platform", everything, Lane::new(Method::Swept));
        snapshot.check("general");

        for &mistake in Mistake::ALL {
            let method = Method::ALL.iter().find(|method| mistake.applies_to(**method)).unwrap();
            snapshot.add("a player", plain, Lane::new(*method).with([mistake]));
            snapshot.add("a platform moves", moving, Lane::new(*method).with([mistake]));
        }
        snapshot.check("pitfalls");

        for assignment in feel::ASSIGNMENTS {
            let lane = Lane::new(Method::Discrete).assigned(assignment).unwrap();
            snapshot.add("a player", &plain.for_lane(lane), lane);
        }
        let lane = feel::with_everything(Lane::new(Method::Discrete).with([Mistake::StickyWall]));
        snapshot.add("with a slow frame", &preset("slow-frame").for_lane(lane), lane);
        snapshot.add("sprites hit each other", &linked.for_lane(lane), lane);
        snapshot.check("feel");
    }
}
