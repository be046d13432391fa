//! The lines that the conventions and feel settings add.

use std::collections::BTreeSet;

use super::{lanes, worlds};
use crate::base::text::Named;
use crate::code::{Language, Listing};
use crate::physics::World;
use crate::scene::{Lane, Method, Response};

pub(super) const ASSIGNMENTS: [&str; 8] = [
    "axis_order=x-first",
    "max_fall_speed=9",
    "acceleration=0.5",
    "friction=0.25",
    "jump_cut=0.5",
    "coyote_frames=3",
    "jump_buffer=4",
    "air_jumps=1",
];

pub(super) fn with_everything(lane: Lane) -> Lane {
    ASSIGNMENTS.iter().fold(lane, |lane, assignment| lane.assigned(assignment).unwrap())
}

fn listing(world: &World, lane: Lane, language: Language) -> Listing {
    Listing::new(&world.for_lane(lane), lane, &world.scene().sprites[0], language)
}

#[test]
fn a_setting_is_in_the_listing_only_while_it_is_on() {
    let names = ASSIGNMENTS.map(|assignment| assignment.split_once('=').unwrap().0);
    for world in worlds("slow-frame", Response::Slide) {
        for (&language, method) in
            Language::ALL.iter().flat_map(|language| Method::MAIN.map(|method| (language, method)))
        {
            let usual = listing(&world, Lane::new(method), language);
            let x_first = listing(&world, Lane::new(method).assigned(ASSIGNMENTS[0]).unwrap(), language);
            assert_eq!(x_first == usual, method.follows_path());
            assert!(!names.iter().any(|name| usual.mentions(name)));
            for (assignment, name) in ASSIGNMENTS.into_iter().zip(names).skip(1) {
                let listing = listing(&world, Lane::new(method).assigned(assignment).unwrap(), language);
                let mentioned: Vec<&str> = names.into_iter().filter(|name| listing.mentions(name)).collect();
                assert_eq!(mentioned, [name], "{method:?} in {language:?}");
            }
        }
    }
}

#[test]
fn with_everything_on_the_rows_fit_the_panel_and_each_mistake_is_marked() {
    for world in worlds("slow-frame", Response::Slide) {
        for lane in Method::MAIN.into_iter().flat_map(lanes).map(with_everything) {
            for &language in Language::ALL {
                let main = listing(&world, lane, language).main;
                assert!(main.rows.iter().all(|row| row.text.len() <= 56), "{lane}:\n{}", main.text());
                let marked: BTreeSet<_> =
                    main.rows.iter().flat_map(|row| row.faults.clone()).map(Named::name).collect();
                assert_eq!(marked, lane.mistakes().map(Named::name).collect(), "{lane} in {language:?}");
            }
        }
    }
}
