mod edited;
mod feel;
mod snapshots;

use std::collections::BTreeSet;
use std::iter::repeat;

use super::*;
use crate::base::text::Named;
use crate::physics::World;
use crate::scene::{Lane, Method, Mistake, Response, Sprite, presets};

/// No mistake, each one alone, and the set that makes a listing longest.
fn lanes(method: Method) -> Vec<Lane> {
    let most = Mistake::ALL
        .iter()
        .copied()
        .filter(|mistake| !matches!(mistake, Mistake::KeepChangeY | Mistake::BothAxesAtOnce));
    let singles = Mistake::ALL.iter().map(|mistake| Lane::new(method).with([*mistake]));
    singles
        .filter(|lane| lane.mistakes().count() == 1)
        .chain([Lane::new(method), Lane::new(method).with(most)])
        .collect()
}

/// A player among still platforms, and with each of the things that change the listing.
fn worlds(preset: &str, on_hit: Response) -> Vec<World> {
    let mut scene = presets::find(preset).unwrap().scene();
    scene.sprites[0].on_hit = on_hit;
    let world = |features: u32| {
        let mut scene = scene.clone();
        scene.platforms[0].change.x = f64::from(features & 1);
        scene.platforms[0].one_way = features & 2 != 0;
        if features & 4 != 0 {
            scene.sprites.push(Sprite { name: "other".into(), group: Some("it".into()), ..scene.sprites[0].clone() });
            scene.sprites[0].hits = vec!["it".into()];
        }
        World::new(scene)
    };
    [0, 1, 2, 4, 7].map(world).into()
}

/// At 1280×720 the panel shows 25 rows at once, and scrolls to the lit one.
#[test]
fn the_main_listing_is_at_most_56_characters_wide_and_25_rows_under_discrete() {
    for world in Response::ALL.iter().flat_map(|on_hit| worlds("slow-frame", *on_hit)) {
        for lane in Method::MAIN.into_iter().flat_map(lanes) {
            for &language in Language::ALL {
                let main = Listing::new(&world, lane, &world.scene().sprites[0], language).main;
                let most_rows = if lane == Lane::new(Method::Discrete) { 25 } else { 33 };
                assert!(
                    main.rows.len() <= most_rows && main.rows.iter().all(|row| row.text.len() <= 56),
                    "{lane}:\n{}",
                    main.text()
                );
            }
        }
    }
}

#[test]
fn a_mistake_changes_the_listing_and_marks_a_line_of_it() {
    let worlds = worlds("ceiling", Response::Slide);
    let tried: BTreeSet<_> =
        Method::MAIN.into_iter().flat_map(lanes).flat_map(Lane::mistakes).map(Named::name).collect();
    assert_eq!(tried, Mistake::names().collect());
    for (world, &language) in
        worlds.iter().flat_map(|world| Language::ALL.iter().map(move |language| (world, language)))
    {
        let listing = |lane| Listing::new(world, lane, &world.scene().sprites[0], language);
        for lane in Method::MAIN.into_iter().flat_map(lanes) {
            let (wrong, right) = (listing(lane), Lane::new(lane.method));
            let marked: BTreeSet<_> =
                wrong.main.rows.iter().flat_map(|row| row.faults.clone()).map(Named::name).collect();
            assert_eq!(marked, lane.mistakes().map(Named::name).collect(), "{lane} in {language:?}");
            assert_eq!(wrong.text() == listing(right).text(), lane == right, "{lane} in {language:?}");
        }
    }
}

#[test]
fn the_formulas_are_three_rows_of_the_whole_listing() {
    let world = World::new(presets::find("six-frame-jump").unwrap().scene());
    let formulas = |language| {
        Listing::new(&world, Lane::new(Method::Discrete), &world.scene().sprites[0], language).formulas().text()
    };
    assert_eq!(formulas(Language::Java), "change_y += gravity;\ncenter_y += change_y;\ncenter_x += change_x;\n");
    assert_eq!(formulas(Language::Python).replace("self.", ""), formulas(Language::Java).replace(';', ""));
}

#[test]
fn a_bullet_with_no_gravity_has_no_row_for_gravity_or_y() {
    let mut scene = presets::find("thin-wall").unwrap().scene();
    for gravity in [0.0, 1.0] {
        scene.settings.gravity = gravity;
        scene.sprites[0].falls = true;
        let (world, lane, bullet) = (World::new(scene.clone()), Lane::new(Method::Discrete), &scene.sprites[0]);
        for &language in Language::ALL {
            let text = Listing::new(&world, lane, bullet, language).main.text();
            assert_eq!([text.contains("gravity"), text.contains("_y")], [gravity != 0.0; 2], "{text}");
        }
    }
}

#[test]
fn each_row_knows_its_place_and_the_helpers_with_stops_come_first() {
    for world in worlds("ceiling", Response::Slide) {
        for (method, &language) in Method::MAIN.into_iter().flat_map(|method| repeat(method).zip(Language::ALL)) {
            let listing = Listing::new(&world, Lane::new(method), &world.scene().sprites[0], language);
            let text = listing.text();
            let lines: Vec<&str> = text.lines().collect();
            for row in listing.rows() {
                assert_eq!([&text[row.span.clone()], lines[row.number]], [&row.text; 2]);
                // A negated test in one language would make the same true or false a lie there.
                assert!(!row.is_stop || !(row.text.contains("if not ") || row.text.contains("if (!")), "{}", row.text);
            }
            assert!(listing.helpers.is_sorted_by_key(|block| !block.rows.iter().any(|row| row.is_stop)));
        }
    }
}

#[test]
fn every_method_has_a_listing_whose_blocks_say_what_they_are() {
    for world in worlds("mask", Response::Stop) {
        for &method in Method::ALL {
            for &language in Language::ALL {
                for block in Listing::new(&world, Lane::new(method), &world.scene().sprites[0], language).blocks() {
                    let text = block.text();
                    let (header, has_a_sprite) = match language {
                        // Its blocks are Java's.
                        Language::Processing => continue,
                        Language::Java => ("\n}\n", !text.starts_with("static ")),
                        Language::Python => ("\ndef ", text.contains("self")),
                    };
                    assert!(!text.contains(header), "a block's first row has no tag:\n{text}");
                    assert_eq!(block.is_method(), has_a_sprite, "{text}");
                }
            }
        }
    }
}

#[test]
fn a_lesson_finds_a_helper_by_its_old_name_and_in_any_language() {
    let world = &worlds("ceiling", Response::Slide)[0];
    for (language, call) in [(Language::Java, "checkCollisionList("), (Language::Python, "check_collision_list(")] {
        let listing = Listing::new(world, Lane::new(Method::Discrete), &world.scene().sprites[0], language);
        for name in ["overlapping", "checkCollisionList", "check_collision_list"] {
            let rows = &Excerpt::of_lanes(&[&listing], Some(name))[0].rows;
            assert!(rows[0].text.contains(call) && rows[2].text.contains(call), "{name} in {language:?}");
        }
        assert!(Excerpt::of_lanes(&[&listing], Some("set_bottom"))[0].rows[0].text.contains("ottom(platform.get"));
    }
}

#[test]
fn a_method_with_no_template_gets_no_other_methods_listing() {
    assert!(template::source("Java/swept").is_some());
    assert!(template::source("Java/speculative").is_none());
}
