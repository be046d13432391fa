//! The lanes' edited code, which the scene holds and the lanes name by its place.

use std::sync::Arc;

use super::Document;
use crate::base::Problem;
use crate::scene::{Edit, EditedCode, Lane, Scene};

impl Document {
    /// Gives a lane this code, or with `None` its built-in code again. Keystrokes with no other change between them
    /// are one gesture, until [`Document::end_gesture`].
    pub(in crate::workspace) fn type_code(&mut self, lane: usize, code: Option<EditedCode>) -> Result<(), Problem> {
        let index = code.as_ref().map(|_| self.place_for_code(lane));
        self.in_gesture = self.typed_at == Some(self.revisions.any);
        let result = self.change(|world| match index.zip(code) {
            Some((index, code)) => world.edit(Edit::Code(index, code)),
            None => Ok(None),
        });
        if result.is_ok() {
            self.lanes[lane] = self.lanes[lane].with_code(index);
            self.drop_unused_code();
        }
        self.end_gesture();
        self.typed_at = result.is_ok().then_some(self.revisions.any);
        result.map(drop)
    }

    pub(in crate::workspace) fn is_being_typed_in(&self) -> bool {
        self.typed_at.is_some()
    }

    /// A lab's code does not count, since the lab keeps it.
    pub fn has_edited_code(&self) -> bool {
        self.scene().harness.is_none() && self.lanes.iter().any(|lane| lane.code().is_some())
    }

    /// The lane's own place unless another lane shares it, and else the first that is free.
    fn place_for_code(&self, lane: usize) -> usize {
        let sharers = |index: usize| self.lanes.iter().filter(|other| other.code() == Some(index)).count();
        let own = self.lanes[lane].code().filter(|index| sharers(*index) == 1);
        let count = self.scene().code.len();
        own.or_else(|| (0..count).find(|index| !self.uses_code(*index))).unwrap_or(count)
    }

    /// The scene's own list of lanes counts too, since it is written with the scene.
    fn uses_code(&self, index: usize) -> bool {
        self.lanes.iter().chain(&self.scene().view.lanes).any(|lane| lane.code() == Some(index))
    }

    /// Only the end of the list can go, since a lane that was renumbered would be another lane.
    pub(super) fn drop_unused_code(&mut self) {
        let count = (0..self.scene().code.len()).rfind(|index| self.uses_code(*index)).map_or(0, |last| last + 1);
        if count < self.scene().code.len() {
            let code = self.scene().code[..count].to_vec();
            self.set_world(Scene { code, ..self.scene().clone() });
        }
        // Reset leaves the lanes as they are, and so their code too.
        if let Some(baseline) = self.baseline.as_mut().filter(|baseline| baseline.code != self.world.scene().code) {
            Arc::make_mut(baseline).code.clone_from(&self.world.scene().code);
        }
    }

    /// A link may name code that it does not hold, and a sprite's code goes with the sprite.
    pub(super) fn forget_missing_code(&mut self) {
        let scene = self.world.scene();
        let checked = |lane: &Lane| if scene.code_of(*lane).is_some() { *lane } else { lane.with_code(None) };
        self.lanes = self.lanes.iter().map(checked).collect();
    }
}
