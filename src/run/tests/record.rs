//! Watching a frame changes nothing, and given frames need no simulation.

use proptest::prelude::*;

use super::properties::{any_scene, seeded};
use super::*;
use crate::base::text::Named;
use crate::physics::{Body, Event, Observer};
use crate::scene::Mistake;

/// The sprite after each event.
impl Observer for Vec<Body> {
    const IS_WATCHING: bool = true;

    fn see(&mut self, body: Body, _: f64, _: Event) {
        self.push(body.tidied());
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn watching_changes_no_bit_and_the_last_event_is_the_next_frame(scene in any_scene(), mistakes in prop::sample::subsequence(Mistake::ALL, 0..3)) {
        let world = World::new(scene.clone());
        for lane in Method::MAIN.map(|method| Lane::new(method).with(mistakes.clone())) {
            let history = run_lane(&scene, lane);
            for frame in 1..=scene.settings.frames {
                let after = history.state(frame, 0).body;
                let mut seen: Vec<Body> = Vec::new();
                let watched = history.watch(&world, frame, 0, &mut seen).remove(0);
                // Debug prints every bit, and tells 0 from -0.
                prop_assert_eq!(format!("{:?} {:?}", watched.body, watched.motion), format!("{after:?} {:?}", history.replay(&world, frame, 0)));
                prop_assert_eq!(seen.last(), Some(&after));
            }
        }
    }
}
