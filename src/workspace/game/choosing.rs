//! Choosing a recording's box, and going to the lines that bear on it.

use std::sync::Arc;

use crate::base::text::one_line;
use crate::my_game::recording::{NamedValue, RecordedGame, StepAt};
use crate::my_game::track::SourceLine;
use crate::picture::Board;
use crate::run::Runs;
use crate::scene::Screen;
use crate::workspace::viewer::RecordedLane;
use crate::workspace::{Document, Notice, OpenGame, Unit, ViewChange, Viewer};

/// The recording from before a fix, as the one lane of a board.
pub(super) fn before(game: &RecordedGame) -> Option<(Arc<RecordedLane>, Runs)> {
    let (lane, mut runs) = (RecordedLane::new(Arc::clone(game.before.as_ref()?)), Runs::default());
    runs.put_first(lane.history.clone(), lane.world.clone());
    Some((lane, runs))
}

impl OpenGame {
    /// The view stays where it is, and so does the frame if the box is there.
    pub(super) fn choose(&mut self, index: usize, viewer: &mut Viewer) {
        let now = self.game();
        if now.roles.player == Some(index) {
            return;
        }
        let roles = if self.roles.player == Some(index) { self.roles.clone() } else { now.recording.roles_for(index) };
        let game = match now.with_roles(roles) {
            Ok(game) => Arc::new(game),
            Err(problem) => return viewer.fail(problem),
        };
        let (camera, frame, unit) =
            (viewer.view.camera(), game.scene_frame(viewer.frame_number()), viewer.timeline.unit());
        (self.before, self.whole) = (before(&game), RecordedLane::new(Arc::clone(&game)));
        self.shown = Arc::clone(&self.whole);
        self.finding =
            self.finding.filter(|finding| finding.symptom(&game).is_none() && *finding == super::Finding::Crash);
        viewer.restart(Document::of_replay(game.scene.clone()), self.rules(Screen::Step));
        viewer.go_to(frame);
        viewer.timeline.step_by(unit);
        viewer.view.change(ViewChange::ShowCode(true));
        *viewer.view.camera_mut() = camera;
    }

    pub fn pointed_at(&self) -> Option<SourceLine> {
        self.pointed_at
    }

    pub(super) fn show_line(&mut self, line: SourceLine, frame: Option<u32>, of: Option<usize>, viewer: &mut Viewer) {
        self.show(Screen::Step, viewer);
        if let Some(index) = of {
            self.choose(index, viewer);
        }
        let recording = Arc::clone(&self.game().recording);
        let frames = recording.steps.range(frame.unwrap_or(0)..=frame.unwrap_or(u32::MAX));
        let steps = frames
            .flat_map(|(frame, detail)| (0..detail.steps.len() as u32).map(|index| StepAt { frame: *frame, index }));
        let runs = steps.filter(|at| recording.line_of(*at) == line);
        let is_its_own = |at: &StepAt| of.is_none_or(|of| recording.step(*at).about.contains(&of));
        if !runs.clone().find(is_its_own).or(runs.clone().next()).is_some_and(|at| self.show_step(at, viewer)) {
            viewer.go_to(frame.map_or(viewer.frame(), |number| self.game().scene_frame(number)));
            viewer.view.change(ViewChange::ShowCode(true));
            self.pointed_at = Some(line);
        }
    }

    pub(super) fn show_last_set(&mut self, value: &NamedValue, viewer: &mut Viewer) {
        let step = self.game().recording.last_set(value);
        if !step.is_some_and(|at| self.show_step(at, viewer)) {
            let name = one_line(&value.name, 40);
            viewer.notice = Some(Notice::Done(format!("The recording does not show which line last set {name}.")));
        }
    }

    /// Lights a step, and chooses another box if it does not bear on this one. Returns whether any box has it.
    fn show_step(&mut self, at: StepAt, viewer: &mut Viewer) -> bool {
        let recording = Arc::clone(&self.game().recording);
        let place = |index: usize| {
            recording.lifetime(index).filter(|frames| frames.contains(&at.frame))?;
            Some((index, recording.lines_of(index, at.frame).binary_search(&at.index).ok()?))
        };
        let boxes = [self.game().chosen].into_iter().chain(recording.step(at).about.iter().copied());
        let Some((index, line)) = boxes.chain(recording.named_boxes()).find_map(place) else { return false };
        if index != self.game().chosen {
            self.choose(index, viewer);
        }
        viewer.timeline.go_to_line(self.game().scene_frame(at.frame), line, viewer.code_key());
        viewer.timeline.step_by(Unit::Line);
        viewer.view.change(ViewChange::ShowCode(true));
        true
    }

    /// The recording from before a fix, on the same frame as this board or the nearest, and that frame's number.
    pub fn board_before<'a>(&'a self, after: Board<'a>, number: u32) -> Option<(Board<'a>, u32)> {
        let (lane, runs) = self.before.as_ref()?;
        let (frame, first) = (lane.game.scene_frame(number), lane.game.scene.game_frame);
        let (world, game, first_number) = (&lane.world, Some(&*lane.game), Some(first));
        Some((Board { world, runs, game, frame, first_number, recorded_lines: None, ..after }, first + frame))
    }
}
