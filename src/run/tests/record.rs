//! The line-by-line record is of the real simulation.

use proptest::prelude::*;

use super::properties::{any_scene, seeded};
use super::*;
use crate::physics::{self, Event, Motion, Search, Turn};
use crate::run::Record;
use crate::scene::{Pitfall, presets};
use crate::text::Named;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn recording_changes_no_bit_and_the_last_step_is_the_next_frame(scene in any_scene(), pitfalls in prop::sample::subsequence(Pitfall::ALL, 0..3)) {
        let world = World::new(scene.clone());
        for lane in Method::MAIN.map(|method| Lane::new(method).with(pitfalls.clone())) {
            let history = run_lane(&scene, lane);
            for frame in 1..=scene.settings.frames {
                let (before, after) = (history.state(frame - 1, 0).body, history.state(frame, 0).body);
                let (mut turns, mut record) = ([Turn { sprite: 0, body: before, motion: Motion::default() }], Record::starting_at(before));
                physics::step(&Search::new(&world, frame, u64::MAX), lane, &mut turns, Some((0, &mut record))).unwrap();
                let [Turn { body: watched, motion, .. }] = turns;
                // Debug prints every bit, and tells 0 from -0.
                prop_assert_eq!(format!("{watched:?} {motion:?}"), format!("{after:?} {:?}", history.replay(&world, frame, 0)));
                prop_assert_eq!((record.steps[0].before, record.steps.last().unwrap().after), (before, after));
                prop_assert!(record.steps.windows(2).all(|pair| pair[0].after == pair[1].before));
            }
        }
    }
}

fn record(scene: &Scene, method: Method) -> Record {
    run(scene, method).record(&World::new(scene.clone()), 1, 0)
}

#[test]
fn skipping_a_loop_stops_at_the_pass_that_hits_and_then_at_its_end() {
    let record = record(&presets::find("laser").unwrap().scene(), Method::Substep);
    let first_pass = record.steps.iter().position(|step| matches!(step.event, Event::Loop { .. })).unwrap();
    assert_eq!(record.after_loop(first_pass - 1), None);
    let hitting_pass = record.after_loop(first_pass).unwrap();
    assert_eq!(record.steps[hitting_pass].event, Event::Loop { pass: 149, of: 250 });
    assert_eq!(record.after_loop(hitting_pass), Some(record.steps.len() - 1));
    assert_eq!(record.after_loop(record.steps.len() - 1), None);
}

#[test]
fn a_frame_of_very_many_lines_keeps_its_first_ones_and_its_last() {
    let crawl = scene("frames=1; max_step=0.001", [0.0, 0.0, 5.0, 5.0], "change_x=90", &[]);
    let steps = record(&crawl, Method::Substep).steps;
    assert_eq!((steps.len(), steps.last().unwrap().after), (20_001, last(&crawl, Method::Substep).body));
}
