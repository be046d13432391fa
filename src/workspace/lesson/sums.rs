//! A frame's vertical motion as the two additions that a student does by hand.

use crate::base::geometry::TOLERANCE;
use crate::workspace::Viewer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sum {
    /// `None` where adding is not the whole story, as on frame 0 or at a hit.
    pub terms: Option<[f64; 2]>,
    pub result: f64,
}

impl Sum {
    /// The followed sprite's `change_y`, and then its `center_y`.
    pub fn of_frame(viewer: &Viewer, frame: u32) -> [Sum; 2] {
        let (run, settings) = (viewer.lanes.focused(), &viewer.focused_world().scene().settings);
        let [before, now] = [frame.saturating_sub(1), frame].map(|frame| run.state(frame, viewer.view.sprite()).body);
        let sum = |start: f64, added: f64, result: f64| {
            let adds_up = frame > 0 && (start + added - result).abs() <= TOLERANCE;
            Sum { terms: adds_up.then_some([start, added]), result }
        };
        let velocity = if now.jump.outcome.is_jump() { -settings.jump_speed } else { before.change.y };
        [sum(velocity, settings.gravity, now.change.y), sum(before.center.y, now.change.y, now.center.y)]
    }
}
