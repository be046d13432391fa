//! Watching a frame changes nothing, and given frames need no simulation.

use proptest::prelude::*;

use super::properties::{any_scene, seeded};
use super::*;
use crate::geometry::{DVec2, dvec2};
use crate::physics::{Body, Event, Observer};
use crate::scene::Pitfall;
use crate::text::Named;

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
    fn watching_changes_no_bit_and_the_last_event_is_the_next_frame(scene in any_scene(), pitfalls in prop::sample::subsequence(Pitfall::ALL, 0..3)) {
        let world = World::new(scene.clone());
        for lane in Method::MAIN.map(|method| Lane::new(method).with(pitfalls.clone())) {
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

#[test]
fn given_frames_can_be_scrubbed_and_replayed_but_have_no_events() {
    let world = World::new(scene("frames=50; gravity=1", [0.0, 0.0, 10.0, 10.0], "", &[]));
    let lane = Lane::new(Method::Discrete);
    let centers = [dvec2(5.0, 5.0), dvec2(9.0, 2.0), dvec2(30.0, 7.5)];
    let frames = centers.map(|center| vec![SpriteState::new(Body::new(center, DVec2::ZERO), false)]);
    let mut history = History::from_frames(&world, lane, frames.clone()).unwrap();
    history.extend(&world, u64::MAX);

    assert!(history.is_complete(&world) && history.ending().is_none() && history.last_frame() == 2);
    assert!(history.track(0).map(|state| state.body.center).eq(centers));
    assert!(history.frame(2).hits(0).is_empty() && history.replay(&world, 0, 0).legs.is_empty());
    let motion = history.replay(&world, 2, 0);
    assert_eq!((motion.travel, motion.legs.len()), (dvec2(21.0, 5.5), 1));
    assert_eq!((motion.legs[0].from, motion.legs[0].to), (centers[1], centers[2]));
    let mut seen: Vec<Body> = Vec::new();
    history.watch(&world, 2, 0, &mut seen);
    assert!(seen.is_empty());

    assert!(History::from_frames(&world, lane, []).is_none());
    assert!(History::from_frames(&world, lane, [frames.concat()]).is_none());
}
