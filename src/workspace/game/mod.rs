//! A recording of a student's game. Step shows all of it. Compare and Jump show a part, which Framestep's own loop
//! replays from the recorded state.

mod choosing;
mod finding;
mod replay;
mod report;

pub use finding::Finding;
pub use report::GameReport;

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::base::text::Named;
use crate::my_game::judge::Symptom;
use crate::my_game::look_at::{Diagnosis, Lead};
use crate::my_game::recording::{NamedValue, RecordedGame, StepAt};
use crate::my_game::track::SourceLine;
use crate::run::Runs;
use crate::run::analysis::Tone;
use crate::scene::{Lane, Method, Param, Screen, Setting};
use crate::workspace::memo::Memo;
use crate::workspace::viewer::fields::{self, Field, Written, listed};
use crate::workspace::viewer::{RecordedLane, Rules};
use crate::workspace::{Document, Freedom, Unit, ViewChange, Viewer};

#[derive(Clone, Debug, PartialEq)]
pub enum GameCommand {
    ShowFinding(Finding),
    /// Replays the chosen symptom's frames with its cure, beside the recording.
    ShowCure,
    /// Follows another of the recording's boxes.
    Choose(usize),
    /// Goes to one of the lines to look at.
    ShowLead(usize),
    /// Goes to the line and the frame that last set a value.
    ShowLastSet(NamedValue),
}

pub struct OpenGame {
    whole: Arc<RecordedLane>,
    /// The frames on the timeline: all of them, or the part that is replayed.
    shown: Arc<RecordedLane>,
    /// The game as it was opened, whose roles come back when their box is chosen again.
    opened: Arc<RecordedGame>,
    diagnosis: Diagnosis,
    /// The line to look at whose fact is shown.
    lead: usize,
    /// The recording from before a fix, as a lane.
    before: Option<(Arc<RecordedLane>, Runs)>,
    /// A line that was asked for and has no step to light.
    pointed_at: Option<SourceLine>,
    /// What the banner tells of.
    finding: Option<Finding>,
    /// Whether the replay cures the symptom, as a tone and a sentence, by the document's revision and the finding.
    cure: Memo<(u64, Option<Finding>), Option<CureVerdict>>,
}

type CureVerdict = (Tone, String);

impl OpenGame {
    /// Shows the game's first finding. `document` is its replay.
    pub(super) fn start(game: Arc<RecordedGame>, document: Document, viewer: &mut Viewer) -> OpenGame {
        let is_users_choice = game.roles.player != game.recording.guess.player || game.before.is_some();
        let whole = RecordedLane::new(Arc::clone(&game));
        let mut open = OpenGame {
            shown: Arc::clone(&whole),
            whole,
            diagnosis: Diagnosis::of(&game.recording, &game.roles),
            lead: 0,
            before: choosing::before(&game),
            opened: game,
            pointed_at: None,
            finding: None,
            cure: Memo::default(),
        };
        viewer.restart(document, open.rules(Screen::Step));
        // A crash comes first. A finding chooses its own box, but not over one that the user chose.
        let is_theirs = |finding: &Finding| {
            !is_users_choice || *finding == Finding::Crash || finding.subject(&open) == open.opened.roles.player
        };
        let first = Finding::all_in(&open).filter(is_theirs).min_by_key(|finding| *finding != Finding::Crash);
        open.show_finding(first, viewer);
        if let Some(chosen) = open.opened.roles.player.filter(|_| is_users_choice) {
            open.choose(chosen, viewer);
        }
        open
    }

    pub(super) fn rules(&self, screen: Screen) -> Rules {
        let symptom = self.replayed_symptom().filter(|_| screen == Screen::Compare);
        Rules {
            freedom: Freedom::Replay,
            // A replay beside its recording must not make up keys that were recorded.
            runs_on: screen == Screen::Jump || self.shown.game.numbers().end() == self.whole.game.numbers().end(),
            recorded: Some(Arc::clone(&self.shown)),
            close_on: symptom.map(|symptom| self.shown.game.scene_frame(symptom.frame)),
            ..Rules::default()
        }
    }

    /// All of it, with the user's choice of player and solids.
    pub fn game(&self) -> &Arc<RecordedGame> {
        &self.whole.game
    }

    pub fn as_opened(&self) -> &RecordedGame {
        &self.opened
    }

    /// The lines to look at, and the index of the one whose fact is shown.
    pub fn leads(&self) -> (&[Lead], usize) {
        (&self.diagnosis.look_at, self.lead)
    }

    pub fn finding(&self) -> Option<Finding> {
        self.finding
    }

    pub fn symptom(&self) -> Option<&Symptom> {
        self.finding?.symptom(self)
    }

    /// After the last comes the first.
    pub fn next_finding(&self) -> Option<Finding> {
        let later = Finding::all_in(self).skip_while(|finding| Some(*finding) != self.finding).nth(1);
        later.or(Finding::all_in(self).next())
    }

    pub(super) fn apply(&mut self, command: GameCommand, viewer: &mut Viewer) {
        self.pointed_at = None;
        match command {
            GameCommand::ShowFinding(finding) => self.show_finding(Some(finding), viewer),
            GameCommand::ShowCure => self.show_cure(viewer),
            GameCommand::Choose(index) => self.choose(index, viewer),
            GameCommand::ShowLead(index) => self.show_lead(index, viewer),
            GameCommand::ShowLastSet(value) => self.show_last_set(&value, viewer),
        }
    }

    /// Goes to its frame on Step, and to the line that it blames. With none, goes to the first frame.
    fn show_finding(&mut self, finding: Option<Finding>, viewer: &mut Viewer) {
        if let Some(index) = finding.and_then(|finding| finding.subject(self)) {
            self.choose(index, viewer);
        }
        let game = Arc::clone(self.game());
        self.finding = finding;
        self.show(Screen::Step, viewer);
        let frame = finding.map_or(0, |finding| game.scene_frame(finding.frame(self)));
        viewer.go_to(frame);
        if let Some(symptom) = self.symptom() {
            let step = |index: &u32| StepAt { frame: symptom.frame, index: *index };
            let is_blamed = |index: &u32| Some(game.recording.line_of(step(index))) == symptom.line;
            let moves = |index: &u32| game.recording.moves(step(index), game.chosen, Some(symptom.axis));
            let lines = &game.lines[frame as usize];
            let moved = lines.iter().rposition(|index| is_blamed(index) && moves(index));
            if let Some(line) = moved.or(lines.iter().rposition(is_blamed)) {
                viewer.timeline.go_to_line(frame, line, viewer.code_key());
                viewer.timeline.step_by(Unit::Line);
            }
        }
        viewer.view.change(ViewChange::ShowCode(true));
        viewer.fit();
    }

    /// Puts these of the student's frames on the timeline, and stays on the same frame of the game, or the nearest.
    fn show_frames(&mut self, numbers: RangeInclusive<u32>, viewer: &mut Viewer) {
        let now = viewer.frame_number();
        if numbers == self.whole.game.numbers() {
            self.shown = Arc::clone(&self.whole);
        } else if numbers != self.shown.game.numbers() {
            self.shown = RecordedLane::new(Arc::new(self.whole.game.part(numbers)));
        }
        viewer.document.replay(&self.shown.game.scene);
        viewer.set_rules(self.rules(viewer.view.screen()));
        viewer.go_to(now.saturating_sub(viewer.first_number()));
        viewer.view.jump.target = None;
        viewer.fit();
    }

    /// Each screen has its own part of the recording. Safe speeds has none.
    pub(super) fn show(&mut self, screen: Screen, viewer: &mut Viewer) {
        if screen == viewer.view.screen() || screen == Screen::SafeSpeeds {
            return;
        }
        let numbers = self.frames_for(screen, viewer.frame_number());
        viewer.timeline.leave_lines();
        viewer.view.show(screen);
        // On Compare, the replay.
        viewer.lanes.set_focus(1);
        self.show_frames(numbers, viewer);
        if screen == Screen::Jump {
            viewer.go_to(0);
            viewer.fit();
        }
    }

    fn show_cure(&mut self, viewer: &mut Viewer) {
        let Some((lane, _)) = self.cure() else {
            return;
        };
        self.show_finding(self.finding, viewer);
        OpenGame::set_replay_lane(lane, viewer);
        self.show(Screen::Compare, viewer);
        if let Some(frame) = self.frame_of_cure(viewer) {
            viewer.go_to(frame);
        }
    }

    /// Step shows no replay, and so has no method to choose.
    pub(super) fn replay_under(method: Method, viewer: &mut Viewer) {
        if viewer.view.screen() != Screen::Step {
            OpenGame::set_replay_lane(viewer.document.lanes()[0].using(method), viewer);
        }
    }

    fn set_replay_lane(lane: Lane, viewer: &mut Viewer) {
        let mut lanes = viewer.document.lanes().to_vec();
        lanes[0] = lane;
        viewer.document.set_lanes(lanes);
    }

    /// After Undo or Redo, which may bring back the replay of other frames than are on the timeline.
    pub(super) fn keep_to_the_shown_frames(&self, viewer: &mut Viewer) {
        let shown = &self.shown.game.scene;
        if viewer.view.screen() != Screen::Jump || viewer.scene().game_frame != shown.game_frame {
            viewer.document.replay(shown);
        }
    }

    /// A recording's link has these of its own. Its frames go by the student's numbers.
    pub(super) fn fields(&self, viewer: &Viewer) -> Vec<Written> {
        let place = Finding::all_in(self).take_while(|finding| Some(*finding) != self.finding).count();
        let (first, last) = self.shown.game.numbers().into_inner();
        let (settings, measured) = (&viewer.scene().settings, &viewer.document.original().settings);
        let is_changed =
            |setting: &&Setting| **setting != Setting::Frames && setting.read(settings) != setting.read(measured);
        let assignment = |setting: &Setting| format!("{}={}", setting.name(), setting.text(setting.read(settings)));
        let changes: Vec<String> = Setting::ALL.iter().filter(is_changed).map(assignment).collect();
        let game = self.game();
        let usual_box = self.finding.and_then(|finding| finding.subject(self)).unwrap_or(self.opened.chosen);
        let (screen, lanes) = (viewer.view.screen(), viewer.document.lanes());
        vec![
            ("finding", place > 0 || game.recording.crash.is_some(), (place + 1).to_string()),
            // A finding chooses its own box, and the user may have chosen another since.
            ("box", game.chosen != usual_box, (game.chosen + 1).to_string()),
            ("lanes", viewer.document.has_other_lanes(), listed(lanes.iter().map(|lane| lane.key()))),
            ("focus", screen == Screen::Compare && viewer.lanes.focus() == 0, "1".to_owned()),
            ("replay", screen != Screen::Step, format!("{first},{last}")),
            ("set", !changes.is_empty(), changes.join(",")),
        ]
    }

    pub(super) fn apply_field(&mut self, field: Field<'_>, viewer: &mut Viewer) -> Option<()> {
        match field.key {
            "screen" => self.show(Screen::from_name(field.value)?, viewer),
            "finding" => self.show_finding(Finding::all_in(self).nth(field.place()?), viewer),
            "box" => {
                self.choose(Some(field.place()?).filter(|index| *index < self.game().recording.boxes.len())?, viewer)
            }
            "replay" => {
                let (first, last) = field.value.split_once(',').filter(|_| viewer.view.screen() != Screen::Step)?;
                self.show_frames(first.parse().ok()?..=last.parse().ok()?, viewer);
            }
            "set" => {
                for assignment in field.list() {
                    let (name, text) = assignment.split_once('=')?;
                    let setting = Setting::from_name(name)?;
                    viewer.slide(Param::Setting(setting), setting.parse(text).ok()?);
                }
                viewer.document.end_gesture();
            }
            _ => fields::apply(viewer, field)?,
        }
        Some(())
    }
}
