//! Moving about in a recording, correcting its casting, and replaying it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::my_game::recording::{Casting, LineEffect, LineRun, RecordedGame};
use crate::picture::board::Camera;
use crate::scene::{Lane, Method, Param, Screen, Setting, presets};
use crate::workspace::{Command, Document, Finding, Timeline, Unit, ViewChange, Workspace};

impl Workspace {
    /// The recorded lane never changes, and its replay keeps the recorded keys and solids except on Jump.
    pub(super) fn suits_a_recording(&mut self, command: &Command) -> bool {
        match command {
            Command::ToggleEditing | Command::ToggleSteering => {
                self.fail(
                    "A recording cannot be edited or steered. Save it as a scene with Menu > File, and open that.",
                );
                false
            }
            Command::Set(Param::Setting(setting), _) => !matches!(setting, Setting::Frames | Setting::Dt),
            Command::Drag(_) | Command::Set(..) => self.view.screen() == Screen::Jump,
            Command::Edit(_) | Command::Correct(_) | Command::SetFrameRate(_) | Command::Select(_) => false,
            Command::AddLane | Command::RemoveLane(_) | Command::ShowLanes(_) | Command::Show(Screen::Map) => false,
            // Its frames would not be the student's.
            Command::View(ViewChange::ShowLog(true)) => false,
            // What was saved is a scene, and the recording stays apart from that file.
            Command::Saved(_) | Command::Reloaded(_) => false,
            _ => true,
        }
    }

    /// Goes to its frame on Step, and to the line that it blames. With none, goes to the first frame.
    pub(in crate::workspace) fn show_finding(&mut self, finding: Option<Finding>) {
        let Some(game) = self.recorded_game().cloned() else {
            return;
        };
        self.finding = finding;
        self.show(Screen::Step);
        let frame = finding.map_or(0, |finding| game.scene_frame(finding.frame(&game)));
        self.go_to(frame);
        if let Some(symptom) = self.symptom() {
            let is_blamed = |run: &LineRun| Some(run.line) == symptom.line;
            let moves = |run: &LineRun| match run.effect {
                LineEffect::Moved { from, .. } => from.min[symptom.axis] != run.bounds.min[symptom.axis],
                _ => false,
            };
            let lines = &game.lines[frame as usize];
            let moved = lines.iter().rposition(|run| is_blamed(run) && moves(run));
            if let Some(line) = moved.or(lines.iter().rposition(is_blamed)) {
                self.timeline.go_to_line(frame, line, self.code_key());
                self.timeline.step_by(Unit::Line);
            }
        }
        self.view.change(ViewChange::ShowCode(true));
        self.fit();
    }

    pub(in crate::workspace) fn show_first_finding(&mut self) {
        self.show_finding(self.recorded_game().and_then(|game| Finding::all_in(game).next()));
    }

    /// Stays on the same frame of the game, or the nearest.
    pub(in crate::workspace) fn show_frames(&mut self, numbers: RangeInclusive<u32>) {
        let now = self.frame_number();
        self.document.show_frames(numbers);
        self.follow_document();
        self.go_to(now.saturating_sub(self.first_number()));
        self.view.jump.target = None;
        self.fit();
    }

    /// Each screen has its own part of the recording.
    pub(super) fn show_with_recording(&mut self, screen: Screen) {
        let Some(numbers) = self.frames_for(screen).filter(|_| screen != self.view.screen() && screen != Screen::Map)
        else {
            return;
        };
        self.timeline.leave_lines();
        self.view.show(screen);
        // On Compare, the replay.
        self.lanes.set_focus(1);
        self.show_frames(numbers);
        if screen == Screen::Jump {
            self.go_to(0);
            self.fit();
        }
    }

    pub(super) fn show_cure(&mut self) {
        let Some((lane, _)) = self.cure() else {
            return;
        };
        self.show_finding(self.finding);
        self.set_replay_lane(lane);
        self.show(Screen::Compare);
        if let Some(frame) = self.frame_of_cure() {
            self.go_to(frame);
        }
    }

    pub(super) fn replay_under(&mut self, method: Method) {
        if !self.shows_only_recording() {
            self.set_replay_lane(self.document.lanes()[0].using(method));
        }
    }

    fn set_replay_lane(&mut self, lane: Lane) {
        let mut lanes = self.document.lanes().to_vec();
        lanes[0] = lane;
        self.document.set_lanes(lanes);
    }

    pub(super) fn recast(&mut self, casting: Casting) {
        let Some(game) = self.recorded_game().filter(|game| game.casting != casting) else {
            return;
        };
        match RecordedGame::new(game.recording.clone(), casting) {
            Ok(game) => {
                self.document.recast(Arc::new(game));
                self.start_over_with_casting();
            }
            Err(problem) => self.fail(problem),
        }
    }

    fn start_over_with_casting(&mut self) {
        self.finding = None;
        self.notice = None;
        self.view.show(Screen::Step);
        if let Some(game) = self.recorded_game() {
            self.document.show_frames(game.numbers());
        }
        self.follow_document();
        self.show_first_finding();
    }

    /// The frames on the timeline are no part of what is undone, unless the casting is.
    pub(super) fn undo_or_redo_with_recording(&mut self, step: fn(&mut Document)) {
        let Some(before) = self.document.recording().cloned() else {
            return;
        };
        step(&mut self.document);
        let Some(after) = self.document.recording() else {
            return;
        };
        let numbers = before.shown.game.numbers();
        if !Arc::ptr_eq(&before.whole, &after.whole) {
            self.start_over_with_casting();
        } else if self.view.screen() != Screen::Jump || numbers != after.shown.game.numbers() {
            self.document.show_frames(numbers);
        }
    }

    /// Opens the preset that teaches the chosen symptom, and keeps a way back.
    pub(super) fn study_symptom(&mut self) {
        if let Some(preset) = self.symptom().and_then(|symptom| presets::find(symptom.preset())) {
            self.open(preset.scene().into());
        }
    }

    /// Frames on which none of the player's lines ran are passed over.
    pub(super) fn step_recorded_line(&mut self, forwards: bool) {
        let Some(game) = self.recorded_game() else {
            return;
        };
        let (frame, lit) = (self.frame() as usize, self.recorded_lines().map(|lines| lines.index()));
        let has_lines = |frame: &usize| !game.lines[*frame].is_empty();
        let place = match (forwards, lit) {
            (true, Some(line)) if line + 1 < game.lines[frame].len() => Some((frame, line + 1)),
            (true, _) => (frame + 1..game.lines.len()).find(has_lines).map(|frame| (frame, 0)),
            (false, Some(line @ 1..)) => Some((frame, line - 1)),
            (false, Some(0)) => (0..frame).rfind(has_lines).map(|frame| (frame, Timeline::LAST_LINE)),
            (false, None) => (0..=frame).rfind(has_lines).map(|frame| (frame, Timeline::LAST_LINE)),
        };
        if let Some((frame, line)) = place {
            self.timeline.go_to_line(frame as u32, line, self.code_key());
        }
    }

    /// Close on the player, since a level may be many screens wide. A replay of a symptom is framed as the symptom is.
    pub(super) fn camera_for_recording(&self) -> Option<Camera> {
        let game = &self.document.recording()?.shown.game;
        let symptom = self.replayed_symptom().filter(|_| self.view.screen() == Screen::Compare);
        Some(Camera::close_on(game, symptom.map_or(self.frame(), |symptom| game.scene_frame(symptom.frame))))
    }
}
