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
    }
}

impl SymptomKind {
    /// The kind's label, preset and complaint.
    fn row(self) -> (&'static str, &'static str, &'static str) {
        match self {
            SymptomKind::Tunnelled => ("went through", "thin-floor", "It goes through a floor or a wall"),
            SymptomKind::Inside => ("inside", "sinking", "It sinks into the floor"),
            SymptomKind::Lifted => ("lifted", "both-axes-at-once", "It pops up on top of a wall"),
            SymptomKind::StuckToCeiling => ("ceiling", "sticky-ceiling", "It hangs under a ceiling"),
            SymptomKind::StuckToWall => ("wall", "sticky-wall", "It sticks to a wall"),
            SymptomKind::Snagged => ("snagged", "snagging", "It catches on a level floor"),
            SymptomKind::FractionLost => {
                ("fraction lost", "int-rect-truncate", "It is slower one way, or does not move")
            }
            SymptomKind::SpeedBuildsUp => ("speed builds up", "keep-change-y", "It drops like a stone off a ledge"),
        }
    }

    /// A word or two for a mark on the timeline.
    pub fn label(self) -> &'static str {
        self.row().0
    }

    /// The name of the preset whose first lane has the symptom.
    pub fn preset(self) -> &'static str {
        self.row().1
    }

    /// The symptom as a student would describe it.
    pub fn complaint(self) -> &'static str {
        self.row().2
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
    /// The last line that moved the player along that axis on that frame.
    pub line: Option<SourceLine>,
    /// One sentence, such as "On frame 412 the player went through a floor."
    pub headline: String,
    /// One sentence with the numbers.
    pub evidence: String,
    /// One sentence on what to change.
    pub cure: String,
    /// Framestep's own loop with that change, and words for a button such as "with a top speed".
    pub cured_lane: Option<(Lane, &'static str)>,
}

impl Symptom {
    /// The name of the preset that is most like it.
    pub fn preset(&self) -> &'static str {
        match (self.kind, self.axis) {
            (SymptomKind::Tunnelled, Axis::X) => "thin-wall",
            _ => self.kind.preset(),
        }
    }
}
