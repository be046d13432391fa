//! The names that tie the stepper's events to rows of the templates.

use crate::geometry::Axis;
use crate::physics::{Cause, ClipPhase, Event};
use crate::text::named_enum;

named_enum! {
    pub enum Line {
        ArrowsTest = "arrows-test",
        Walk = "walk",
        ProbeDown = "probe-down",
        ProbeLook = "probe-look",
        ProbeUp = "probe-up",
        ProbeRay = "probe-line",
        JumpTest = "jump-test",
        Jump = "jump",
        Gravity = "gravity",
        CountSteps = "count-steps",
        Divide = "divide",
        Loop = "loop",
        MoveX = "move-x",
        MoveY = "move-y",
        ListX = "list-x",
        ListY = "list-y",
        HitTestX = "hit-test-x",
        HitTestY = "hit-test-y",
        ChooseX = "choose-x",
        ChooseY = "choose-y",
        SnapRight = "snap-right",
        SnapLeft = "snap-left",
        SnapDown = "snap-down",
        SnapUp = "snap-up",
        RespondX = "respond-x",
        RespondY = "respond-y",
        PushOut = "push-out",
        BeginMove = "begin-move",
        Grow = "grow",
        TimesX = "times-x",
        TimesY = "times-y",
        Overlap = "overlap",
        Keep = "keep",
        FirstHit = "first-hit",
        Advance = "advance",
        WasHit = "was-hit",
        Shrink = "shrink",
        AxisTest = "axis-test",
        Carrier = "carrier",
        MovePlatforms = "move-platforms",
        Ride = "ride",
        PushTest = "push-test",
        Pushed = "pushed",
        PushRespond = "push-respond",
        Crushed = "crushed",
        StartMeet = "start-meet",
        Earliest = "earliest",
        MeetTest = "meet-test",
        Meet = "meet",
        MeetRespond = "meet-respond",
        TargetRespond = "target-respond",
    }
}

impl Line {
    /// `None` for a sprite that no longer runs any.
    pub fn of(event: &Event) -> Option<Line> {
        let on = |axis: &Axis, x, y| if *axis == Axis::X { x } else { y };
        Some(match event {
            Event::Idle => return None,
            Event::ArrowsTest(_) => Line::ArrowsTest,
            Event::Walk { .. } => Line::Walk,
            Event::ProbeDown => Line::ProbeDown,
            Event::ProbeLook(_) => Line::ProbeLook,
            Event::ProbeUp => Line::ProbeUp,
            Event::ProbeLine(_) => Line::ProbeRay,
            Event::JumpTest { .. } => Line::JumpTest,
            Event::Jump => Line::Jump,
            Event::Gravity => Line::Gravity,
            Event::CountSteps { .. } => Line::CountSteps,
            Event::Divide { .. } => Line::Divide,
            Event::Loop { .. } => Line::Loop,
            Event::Move { axis, .. } => on(&axis.unwrap_or(Axis::Y), Line::MoveX, Line::MoveY),
            Event::List { axis, .. } => on(axis, Line::ListX, Line::ListY),
            Event::HitTest { axis, .. } => on(axis, Line::HitTestX, Line::HitTestY),
            Event::Choose { axis, .. } => on(axis, Line::ChooseX, Line::ChooseY),
            Event::Snap { axis, forwards: true, .. } => on(axis, Line::SnapRight, Line::SnapDown),
            Event::Snap { axis, forwards: false, .. } => on(axis, Line::SnapLeft, Line::SnapUp),
            Event::Respond { axis, reaction, .. } => match reaction.cause {
                Cause::Move => on(axis, Line::RespondX, Line::RespondY),
                Cause::Push => Line::PushRespond,
                Cause::Hitter => Line::MeetRespond,
                Cause::Target => Line::TargetRespond,
                Cause::Start => Line::StartMeet,
            },
            Event::PushOut => Line::PushOut,
            Event::BeginMove { .. } => Line::BeginMove,
            Event::Clip(ClipPhase::Grow, _) => Line::Grow,
            Event::Clip(ClipPhase::Times(axis), _) => on(axis, Line::TimesX, Line::TimesY),
            Event::Clip(ClipPhase::Overlap, _) => Line::Overlap,
            Event::Clip(ClipPhase::Keep(_), _) => Line::Keep,
            Event::FirstHit(_) => Line::FirstHit,
            Event::Advance { .. } => Line::Advance,
            Event::WasHit(_) => Line::WasHit,
            Event::Shrink { .. } => Line::Shrink,
            Event::AxisTest(_) => Line::AxisTest,
            Event::Carrier(_) => Line::Carrier,
            Event::MovePlatforms { .. } => Line::MovePlatforms,
            Event::Ride { .. } => Line::Ride,
            Event::Pushed(None) => Line::PushTest,
            Event::Pushed(Some(_)) => Line::Pushed,
            Event::Crushed { .. } => Line::Crushed,
            Event::MeetAtStart(_) => Line::StartMeet,
            Event::Earliest { .. } => Line::Earliest,
            Event::Meet(None) => Line::MeetTest,
            Event::Meet(Some(_)) => Line::Meet,
        })
    }

    pub fn is_a_key_acting(self) -> bool {
        matches!(self, Line::Walk | Line::Jump)
    }

    /// The three that are all there is to a sprite in free flight.
    pub fn is_formula(self) -> bool {
        matches!(self, Line::Gravity | Line::MoveY | Line::MoveX)
    }
}
