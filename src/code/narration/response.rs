//! The narration of what a hit does to the sprite.

use super::{Calculation, Narration, Narrator, letter, number, say};
use crate::base::geometry::Axis;
use crate::physics::{Reaction, TraceEntry};
use crate::scene::{Mistake, Movement, Response};

impl Narrator<'_> {
    pub(super) fn respond(&self, step: &TraceEntry, reaction: Reaction) -> Narration {
        let Reaction { axis, remaining: [old_remaining, remaining], ride: [old_ride, ride], .. } = reaction;
        let (before, after, name) = (step.before.change, step.after.change, letter(axis));
        let changed = Axis::BOTH.into_iter().filter(|axis| before[*axis] != after[*axis]);
        let mut sums: Vec<Calculation> = changed
            .map(|axis| Calculation::change(format!("change_{}", letter(axis)), before[axis], after[axis]))
            .collect();
        let (on_hit, is_plain) = (self.sprite.on_hit, self.world.is_plain());
        let variable = match self.lane.method.movement() {
            Movement::AllAtOnce if is_plain => None,
            Movement::InSteps if is_plain => Some("step"),
            _ => Some("move"),
        };
        if let Some(variable) = variable.filter(|_| on_hit.goes_on()) {
            sums.push(Calculation::change(format!("{variable}_{name}"), old_remaining, remaining));
        }
        if on_hit.goes_on() && old_ride != ride {
            sums.push(Calculation::change(format!("ride_{name}"), old_ride, ride));
        }
        let has = |mistake| self.lane.has(mistake);
        if on_hit == Response::Slide && axis == Axis::Y && has(Mistake::StickyCeiling) {
            let way = if reaction.forwards { 1.0 } else { -1.0 };
            let tested = if is_plain { before.y } else { way };
            sums.insert(0, Calculation::condition(format!("{} > 0", number(tested)), tested > 0.0));
        }
        let kept = number(after[axis]);
        let sentence = match (on_hit, axis) {
            (Response::Stop, _) => "It stops here for good.".to_owned(),
            (Response::Remove, _) => "It is removed from the game.".to_owned(),
            (Response::Bounce, _) if reaction.is_last_bounce => {
                "That is its 16th bounce in one frame, so the rest of its own move is dropped.".to_owned()
            }
            (Response::Bounce, _) if before[axis] == after[axis] => {
                format!("Its own motion in {name} was not into what it met, so that is not reversed.")
            }
            (Response::Bounce, _) if remaining != -old_remaining => {
                format!("It bounces in {name}, but too slowly to get away, so it is shoved along.")
            }
            (Response::Bounce, _) => format!("It bounces: the motion in {name} is reversed."),
            (_, Axis::Y) if after.y != 0.0 => format!("It has been stopped in y, yet change_y is still {kept}."),
            (_, Axis::X) if has(Mistake::StickyWall) => {
                "The wall sets change_y to 0, which cancels the fall.".to_owned()
            }
            _ if ride != 0.0 => format!("For any of the frame that is left, it moves in {name} with what it met."),
            (_, Axis::Y) => "The hit ends its motion in y.".to_owned(),
            (_, Axis::X) if is_plain => {
                format!("The wall blocks this move, but change_x is still {kept} for the next.")
            }
            (_, Axis::X) => format!("This move in x is blocked, but change_x is still {kept} for the next."),
        };
        say(sums, sentence)
    }
}
