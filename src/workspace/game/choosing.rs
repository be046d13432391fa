//! Choosing a recording's box, and going to the lines that bear on it.

use std::sync::Arc;

use crate::base::text::one_line;
use crate::my_game::judge::Symptom;
use crate::my_game::look_at::{BoxSymptom, Lead};
use crate::my_game::recording::{NamedValue, RecordedGame, StepAt};
use crate::my_game::track::SourceLine;
use crate::picture::Board;
use crate::run::Runs;
use crate::scene::Screen;
use crate::workspace::viewer::RecordedLane;
use crate::workspace::{Document, Finding, Notice, OpenGame, Unit, ViewChange, Viewer};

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
        let opened = &self.opened.roles;
        let roles = if opened.player == Some(index) { opened.clone() } else { now.recording.roles_for(index) };
        let game = match now.with_roles(roles) {
            Ok(game) => Arc::new(self.pool_symptoms(game)),
            Err(problem) => return viewer.fail(problem),
        };
        let (camera, frame, unit) =
            (viewer.view.camera(), game.scene_frame(viewer.frame_number()), viewer.timeline.unit());
        (self.before, self.whole) = (before(&game), RecordedLane::new(Arc::clone(&game)));
        self.shown = Arc::clone(&self.whole);
        self.finding =
            self.finding.filter(|finding| *finding == Finding::Crash || finding.subject(self) == Some(index));
        viewer.restart(Document::of_replay(game.scene.clone()), self.rules(Screen::Step));
        viewer.go_to(frame);
        viewer.timeline.step_by(unit);
        viewer.view.change(ViewChange::ShowCode(true));
        *viewer.view.camera_mut() = camera;
    }

    /// A chosen box is judged as a player is, since it may be the real one. Its stage and the findings then show both
    /// what that found and what was known of it.
    fn pool_symptoms(&mut self, mut game: RecordedGame) -> RecordedGame {
        let (of, known) = (game.chosen, &mut self.diagnosis.symptoms);
        for symptom in std::mem::take(&mut game.judgement.symptoms) {
            let is_same = |other: &BoxSymptom| other.of == of && other.symptom.kind == symptom.kind;
            if !known.iter().any(is_same) {
                known.push(BoxSymptom { of, with: symptom.solid.map(|solid| game.solid_boxes[solid]), symptom });
            }
        }
        for found in known.iter().filter(|found| found.of == of) {
            let solid = game.solid_boxes.iter().position(|index| Some(*index) == found.with);
            game.judgement.symptoms.push(Symptom { solid, ..found.symptom.clone() });
        }
        game
    }

    pub fn pointed_at(&self) -> Option<SourceLine> {
        self.pointed_at
    }

    /// Goes to its line: on its frame and for its box where it has them, and else to where the line first ran.
    pub(super) fn show_lead(&mut self, index: usize, viewer: &mut Viewer) {
        let Some(&Lead { line, frame, of, .. }) = self.diagnosis.look_at.get(index) else { return };
        self.lead = index;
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
