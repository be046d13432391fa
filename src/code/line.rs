//! The names that tie the stepper's events to rows of the templates.

use crate::base::geometry::Axis;
use crate::base::text::Named;
use crate::physics::{Cause, ClipPhase, Event};
use crate::scene::Setting;

/// Declares [`Line`], with the tag that marks each in a template.
macro_rules! lines {
    ($($line:ident = $tag:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Line {
            $($line,)+
            /// The row that applies a setting. Its tag is the setting's name, so a new one needs nothing here.
            Setting(Setting),
        }

        impl Named for Line {
            /// All but the settings' lines.
            const ALL: &'static [Line] = &[$(Line::$line,)+];

            fn name(self) -> &'static str {
                match self {
                    $(Line::$line => $tag,)+
                    Line::Setting(setting) => setting.name(),
                }
            }

            fn from_name(tag: &str) -> Option<Line> {
                let fixed = Line::ALL.iter().copied().find(|line| line.name() == tag);
                fixed.or_else(|| Setting::from_name(tag).map(Line::Setting))
            }
        }
    };
}

lines! {
    ArrowsTest = "arrows-test",
    Walk = "walk",
    ProbeDown = "probe-down",
    ProbeLook = "probe-look",
    ProbeUp = "probe-up",
    ProbeRay = "probe-line",
    JumpTest = "jump-test",
    Jump = "jump",
    DirectionTest = "direction-test",
    Goal = "goal",
    CutTest = "cut-test",
    GroundTest = "ground-test",
    PressTest = "press-test",
    AirJumpTest = "air-jump-test",
    AirJump = "air-jump",
    CoyoteCount = "coyote-count",
    BufferCount = "buffer-count",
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

impl Line {
    /// The line that an event comes from, or `None` for a sprite that no longer runs any.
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
            Event::DirectionTest { .. } => Line::DirectionTest,
            Event::Goal { .. } => Line::Goal,
            Event::CutTest { .. } => Line::CutTest,
            Event::GroundTest(_) => Line::GroundTest,
            Event::PressTest(_) => Line::PressTest,
            Event::AirJumpTest { .. } => Line::AirJumpTest,
            Event::AirJump => Line::AirJump,
            Event::CoyoteCount => Line::CoyoteCount,
            Event::BufferCount => Line::BufferCount,
            Event::Setting(setting) => Line::Setting(*setting),
            Event::CountSteps { .. } => Line::CountSteps,
            Event::Divide { .. } => Line::Divide,
            Event::Loop { .. } => Line::Loop,
            Event::Move { axis, .. } => on(&axis.unwrap_or(Axis::Y), Line::MoveX, Line::MoveY),
            Event::List { axis, .. } => on(axis, Line::ListX, Line::ListY),
            Event::HitTest { axis, .. } => on(axis, Line::HitTestX, Line::HitTestY),
            Event::Choose { axis, .. } => on(axis, Line::ChooseX, Line::ChooseY),
            Event::Snap { axis, forwards: true, .. } => on(axis, Line::SnapRight, Line::SnapDown),
            Event::Snap { axis, forwards: false, .. } => on(axis, Line::SnapLeft, Line::SnapUp),
            Event::Respond(reaction) => match reaction.cause {
                Cause::Move => on(&reaction.axis, Line::RespondX, Line::RespondY),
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
            Event::Crushed { cause, .. } => match cause {
                Cause::Move | Cause::Push => Line::Crushed,
                Cause::Hitter => Line::MeetRespond,
                Cause::Target => Line::TargetRespond,
                Cause::Start => Line::StartMeet,
            },
            Event::MeetAtStart(_) => Line::StartMeet,
            Event::Earliest { .. } => Line::Earliest,
            Event::Meet(None) => Line::MeetTest,
            Event::Meet(Some(_)) => Line::Meet,
        })
    }

    pub fn is_a_key_acting(self) -> bool {
        matches!(self, Line::Walk | Line::Jump)
    }

    /// Whether the line is part of free flight: gravity, any other setting that acts, and the two moves.
    pub fn is_formula(self) -> bool {
        matches!(self, Line::Setting(_) | Line::MoveY | Line::MoveX)
    }
}
