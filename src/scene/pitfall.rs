//! The classic mistakes that a lane can switch on.

use super::Method;
use crate::text::named_enum;

named_enum! {
    pub enum Pitfall {
        MoveBeforeGravity = "move-before-gravity",
        JumpAnywhere = "jump-anywhere",
        KeepChangeY = "keep-change-y",
        StickyCeiling = "sticky-ceiling",
        StickyWall = "sticky-wall",
        FirstInList = "first-in-list",
        BothAxesAtOnce = "both-axes-at-once",
        StepsRoundedDown = "steps-rounded-down",
        StillAxisUnchecked = "still-axis-unchecked",
        IntRectTruncate = "int-rect-truncate",
        IntRectRound = "int-rect-round",
    }
}

impl Pitfall {
    pub fn applies_to(self, method: Method) -> bool {
        match self {
            Pitfall::BothAxesAtOnce => method == Method::Discrete,
            Pitfall::StepsRoundedDown => method == Method::Substep,
            Pitfall::StillAxisUnchecked => method == Method::Swept,
            Pitfall::IntRectTruncate | Pitfall::IntRectRound => matches!(method, Method::Discrete | Method::Substep),
            _ => true,
        }
    }

    /// The pitfall that leaves this one nothing to do.
    pub fn overruled_by(self) -> Option<Pitfall> {
        match self {
            Pitfall::StickyCeiling | Pitfall::StickyWall => Some(Pitfall::KeepChangeY),
            Pitfall::IntRectRound => Some(Pitfall::IntRectTruncate),
            _ => None,
        }
    }

    /// What the code does, exactly enough to follow with a pencil.
    pub fn rule(self) -> &'static str {
        match self {
            Pitfall::MoveBeforeGravity => "it moves first, and adds gravity afterwards",
            Pitfall::JumpAnywhere => "a jump works even in mid-air",
            Pitfall::KeepChangeY => "no hit sets change_y to 0",
            Pitfall::StickyCeiling => "a floor sets change_y to 0, but a ceiling does not",
            Pitfall::StickyWall => "a hit in x sets change_y to 0 as well",
            Pitfall::FirstInList => "of several platforms hit, the first listed is used",
            Pitfall::BothAxesAtOnce => {
                "it moves in x and y together, and takes any overlap for a floor, or for a ceiling if it is rising"
            }
            Pitfall::StepsRoundedDown => "the number of steps is rounded down",
            Pitfall::StillAxisUnchecked => "an axis with no motion is taken to overlap",
            Pitfall::IntRectTruncate => "its left and top lose their fractions after each move",
            Pitfall::IntRectRound => "its left and top are rounded after each move, halves away from zero",
        }
    }

    pub fn symptom(self) -> &'static str {
        match self {
            Pitfall::MoveBeforeGravity => "Every jump goes higher than it should, because gravity acts a frame late.",
            Pitfall::JumpAnywhere => "The player can jump again in mid-air, and so can fly.",
            Pitfall::KeepChangeY => {
                "Speed builds up while it stands still, until it plummets off a ledge or through the floor."
            }
            Pitfall::StickyCeiling => "After a bump it hangs under the ceiling until gravity has used up the jump.",
            Pitfall::StickyWall => "Pushing against a wall cancels the fall, so it creeps down as if glued.",
            Pitfall::FirstInList => "With two platforms in the way, it ends up in or beyond the nearer one.",
            Pitfall::BothAxesAtOnce => "Walking into a wall puts it on top of the wall.",
            Pitfall::StepsRoundedDown => "A step can be almost twice max_step, so thin walls are missed after all.",
            Pitfall::StillAxisUnchecked => "Moving level, it stops dead at walls far above or below its path.",
            Pitfall::IntRectTruncate => {
                "Fractions of a pixel are cut off, so it is slower going right than going left."
            }
            Pitfall::IntRectRound => {
                "Every move is rounded to whole pixels, so 1.5 px a frame becomes 2 one way and 1 the other."
            }
        }
    }

    pub fn cure(self) -> &'static str {
        match self {
            Pitfall::MoveBeforeGravity => "Add gravity to change_y first, and move afterwards.",
            Pitfall::JumpAnywhere => "Jump only when is_on_platform is true.",
            Pitfall::KeepChangeY => "Set change_y to 0 after every hit in y.",
            Pitfall::StickyCeiling => "Set change_y to 0 for ceilings as well as floors.",
            Pitfall::StickyWall => "Leave change_y alone after a hit in x.",
            Pitfall::FirstInList => "Look at every platform that is hit, and use the nearest.",
            Pitfall::BothAxesAtOnce => "Move and test in y, and only then move and test in x.",
            Pitfall::StepsRoundedDown => "Round the number of steps up, with ceil.",
            Pitfall::StillAxisUnchecked => "On an axis with no motion, check that the boxes already overlap.",
            Pitfall::IntRectTruncate | Pitfall::IntRectRound => {
                "Keep the position in floats, and copy it to a Rect only for drawing."
            }
        }
    }
}
