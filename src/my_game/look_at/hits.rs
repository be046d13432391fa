//! The tests that said yes, and what the game then did to each of the two boxes.

use crate::base::geometry::{Aabb, Axis, DVec2};
use crate::my_game::measure::{depth, shift};
use crate::my_game::recording::{Recording, StepAt};

/// A box this close to another is against it, in pixels.
const FLUSH: f64 = 1.0;

/// One box's side of a test that said yes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Hit {
    pub of: usize,
    pub at: StepAt,
    pub with: usize,
}

/// A line that changed a box's place.
#[derive(Clone, Copy, Debug)]
pub(super) struct LineMove {
    pub at: StepAt,
    pub from: Aabb,
    pub to: Aabb,
}

/// The hits of every box that ever moved, by box and then in order.
pub(super) fn all(recording: &Recording) -> Vec<Hit> {
    let has_moved: Vec<bool> = recording.boxes.iter().map(|recorded| recorded.has_moved()).collect();
    let mut hits = Vec::new();
    for (&frame, detail) in &recording.steps {
        for (index, test) in (0..).zip(&detail.steps).filter_map(|(index, step)| Some((index, step.test.as_ref()?))) {
            let sides = test.hits.iter().flat_map(|&other| [(test.of, other), (other, test.of)]);
            let sides = sides.filter(|(of, with)| has_moved[*of] && of != with);
            hits.extend(sides.map(|(of, with)| Hit { of, with, at: StepAt { frame, index } }));
        }
    }
    hits.sort();
    hits
}

/// A box's hits from one frame to another.
pub(super) fn within(hits: &[Hit], of: usize, first: u32, last: u32) -> &[Hit] {
    let rest = &hits[hits.partition_point(|hit| (hit.of, hit.at.frame) < (of, first))..];
    &rest[..rest.partition_point(|hit| (hit.of, hit.at.frame) <= (of, last))]
}

/// How far a box went on a frame. It is 0 if the box was not there.
pub(super) fn travel(recording: &Recording, of: usize, frame: u32) -> DVec2 {
    let place = |frame: u32| recording.boxes[of].at(frame);
    let ends = frame.checked_sub(1).and_then(place).zip(place(frame));
    ends.map_or(DVec2::ZERO, |(from, to)| Axis::BOTH.map(|axis| shift(&from, &to, axis)).into())
}

impl LineMove {
    pub fn of(recording: &Recording, of: usize, at: StepAt) -> Option<LineMove> {
        let to = recording.step(at).moved.filter(|moved| moved.of == of)?.to;
        let from = recording.place_after(of, at.frame, at.index as usize)?;
        (from != to).then_some(LineMove { at, from, to })
    }

    /// The axis along which it went further, and the signed length.
    pub fn longer_part(&self) -> (Axis, f64) {
        let [x, y] = Axis::BOTH.map(|axis| (axis, shift(&self.from, &self.to, axis)));
        if x.1.abs() > y.1.abs() { x } else { y }
    }
}

impl Hit {
    /// Where the two boxes were, if they overlapped. A probe, or half of a test, says yes without that.
    pub fn overlap(&self, recording: &Recording) -> Option<(Aabb, Aabb)> {
        let place = |index: usize| recording.place_after(index, self.at.frame, self.at.index as usize);
        place(self.of).zip(place(self.with)).filter(|(own, other)| own.overlaps(other))
    }

    /// The next move on that frame, if it put the box out: against the other, or back where it was along that axis.
    pub fn put_out(&self, recording: &Recording) -> Option<LineMove> {
        let (_, other) = self.overlap(recording)?;
        let later = recording.boxes[self.of].steps_on(self.at.frame).iter().filter(|at| **at > self.at);
        let moved = later.copied().find_map(|at| LineMove::of(recording, self.of, at))?;
        let (axis, _) = moved.longer_part();
        let start = recording.place_after(self.of, self.at.frame, 0)?;
        let is_undone = shift(&start, &moved.to, axis).abs() < FLUSH && !moved.to.overlaps(&other);
        ((-FLUSH..=0.0).contains(&depth(&moved.to, &other).0) || is_undone).then_some(moved)
    }

    /// Whether the box went back the way it came, on the next frame.
    pub fn turns_it(&self, recording: &Recording) -> bool {
        let [now, next] =
            [self.at.frame, self.at.frame.saturating_add(1)].map(|frame| travel(recording, self.of, frame));
        (now * next).min_element() < 0.0
    }
}
