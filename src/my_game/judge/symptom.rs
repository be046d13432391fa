//! What went wrong, as a player would see it.

use crate::base::geometry::Axis;
use crate::base::text::named_enum;
use crate::my_game::track::SourceLine;
use crate::scene::Lane;

named_enum! {
    pub enum SymptomKind {
        Tunnelled = "tunnelled",
        Inside = "inside",
        Lifted = "lifted",
        StuckToCeiling = "stuck-to-ceiling",
        StuckToWall = "stuck-to-wall",
        Snagged = "snagged",
        FractionLost = "fraction-lost",
        SpeedBuildsUp = "speed-builds-up",
        Shivers = "shivers",
        Thrown = "thrown",
    }
}

/// A preset whose first lane has a symptom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Example {
    pub preset: &'static str,
    /// The symptom as a student would describe it.
    pub complaint: &'static str,
}

impl SymptomKind {
    /// A word or two for a mark on the timeline.
    pub fn label(self) -> &'static str {
        match self {
            SymptomKind::Tunnelled => "went through",
            SymptomKind::Inside => "inside",
            SymptomKind::Lifted => "lifted",
            SymptomKind::StuckToCeiling => "ceiling",
            SymptomKind::StuckToWall => "wall",
            SymptomKind::Snagged => "snagged",
            SymptomKind::FractionLost => "fraction lost",
            SymptomKind::SpeedBuildsUp => "speed builds up",
            SymptomKind::Shivers => "shivers",
            SymptomKind::Thrown => "thrown",
        }
    }

    pub fn example(self) -> Option<Example> {
        let (preset, complaint) = match self {
            SymptomKind::Tunnelled => ("thin-floor", "It goes through a floor or a wall"),
            SymptomKind::Inside => ("sinking", "It sinks into the floor"),
            SymptomKind::Lifted => ("both-axes-at-once", "It pops up on top of a wall"),
            SymptomKind::StuckToCeiling => ("sticky-ceiling", "It hangs under a ceiling"),
            SymptomKind::StuckToWall => ("sticky-wall", "It sticks to a wall"),
            SymptomKind::Snagged => ("snagging", "It catches on a level floor"),
            SymptomKind::FractionLost => ("int-rect-truncate", "It is slower one way, or does not move"),
            SymptomKind::SpeedBuildsUp => ("keep-change-y", "It drops like a stone off a ledge"),
            SymptomKind::Shivers | SymptomKind::Thrown => return None,
        };
        Some(Example { preset, complaint })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Symptom {
    pub kind: SymptomKind,
    /// The symptom's first frame, in the student's own numbering.
    pub frame: u32,
    /// How many frames the symptom lasted.
    pub length: u32,
    pub axis: Axis,
    /// An index into the track's solids.
    pub solid: Option<usize>,
    /// The last line that moved the box along that axis on that frame.
    pub line: Option<SourceLine>,
    /// One sentence, such as "On frame 412 the player went through a floor."
    pub headline: String,
    /// One sentence with the numbers.
    pub evidence: String,
    /// One sentence on what to change, or nothing if the frames do not show a cure.
    pub cure: String,
    /// Framestep's own loop with that change, and words for a button such as "with a top speed".
    pub cured_lane: Option<(Lane, &'static str)>,
}

impl Symptom {
    /// The name of the preset that is most like it.
    pub fn preset(&self) -> Option<&'static str> {
        match (self.kind, self.axis) {
            (SymptomKind::Tunnelled, Axis::X) => Some("thin-wall"),
            _ => self.kind.example().map(|example| example.preset),
        }
    }
}
