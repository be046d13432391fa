//! What the Jump screen remembers, and what it has measured.

use std::rc::Rc;

use crate::base::geometry::{DVec2, tidy};
use crate::run::jump::{JumpArc, NoArc, NoSolution, Reach, Routes, Solution, Wish};
use crate::scene::{Lane, Settings};
use crate::workspace::memo::Memo;

/// Screen points. A peak this near to a whole or half tile goes to it.
const TILE_PULL: f64 = 5.0;

#[derive(Default)]
pub(in crate::workspace) struct JumpDesign {
    /// The latest jump that was asked for and given. It is kept so that a new airtime does not move the height.
    pub wish: Option<Wish>,
    /// The latest that could not be given, with the document's revision then.
    pub refusal: Option<(u64, NoSolution)>,
    /// The platform that was last pointed at.
    pub target: Option<usize>,
    /// The document's revision just after a jump was last played.
    pub played_at: Option<u64>,
    /// By the scene's revision and the lane.
    pub arc: Memo<(u64, Lane), Result<Rc<JumpArc>, NoArc>>,
    /// By the settings that it does not choose, and whether the player falls.
    pub solution: Memo<(Settings, Lane, bool, Wish), Result<Solution, NoSolution>>,
    /// By the scene's revision, the lane and where the player stands.
    pub reach: Memo<(u64, Lane, DVec2), Reach>,
    /// By the scene's revision and the lane.
    pub routes: Memo<(u64, Lane), Option<Routes>>,
}

/// The peak or the landing, as it was when taken hold of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JumpHandle {
    Peak {
        wish: Wish,
        tile: f64,
    },
    /// `stride` is how far the landing moves to the right for each frame more.
    Landing {
        wish: Wish,
        stride: f64,
    },
}

impl JumpHandle {
    /// As [`super::Grab::dragged`].
    pub(super) fn dragged(self, by: DVec2, scale: f64, step: f64) -> Wish {
        match self {
            JumpHandle::Peak { wish, tile } => {
                let height = wish.height - by.y;
                let nearest = |step: f64| tidy((height / step).round() * step);
                let pull = (TILE_PULL / scale).min(tile / 8.0);
                let is_pulled = (nearest(tile / 2.0) - height).abs() <= pull;
                Wish { height: nearest(if is_pulled { tile / 2.0 } else { step }).max(Wish::LEAST_HEIGHT), ..wish }
            }
            JumpHandle::Landing { wish, stride } => {
                Wish { airtime: (f64::from(wish.airtime) + by.x / stride).round().max(2.0) as u32, ..wish }
            }
        }
    }
}
