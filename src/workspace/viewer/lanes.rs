//! The runs of the lanes on screen, worked out a little at a time so that the window never freezes.

use std::cell::OnceCell;

use super::{Document, RecordedLane};
use crate::run::History;
use crate::run::Runs;
use crate::run::analysis::{self, LogEntry};
use crate::scene::{Lane, Mistake, Scene, Screen};

/// Box tests per screen frame, shared among the lanes: some 20 ms. Any classroom scene
/// finishes within the first.
const WORK_AT_A_TIME: u64 = 2_000_000;

/// What the runs are of.
#[derive(Clone, Debug, Default, PartialEq)]
struct RunsKey {
    scene_revision: u64,
    /// Steering lengthens the scene, and the runs carry on.
    frames: u32,
    lanes: Vec<Lane>,
    has_recording: bool,
    /// They go past the scene's last frame while there is something to show.
    runs_on: bool,
}

/// Step shows the focused one of the document's lanes, and Compare shows them all.
/// With a recording, Step shows that alone, Compare adds the first lane as its replay, and Jump has only the replay.
#[derive(Default)]
pub struct Lanes {
    /// The place among the document's lanes of the one that the values, table and camera follow.
    focus: usize,
    /// The place among the document's lanes of the first on screen.
    first_shown: usize,
    is_of_recording: bool,
    key: RunsKey,
    runs: Runs,
    /// From before the latest drag, and which drag that was.
    previous: Vec<History>,
    gesture: Option<u64>,
    first_disagreement: Option<u32>,
    /// Worked out when first asked for.
    log: OnceCell<Vec<LogEntry>>,
}

impl Lanes {
    /// Keeps every run that still holds.
    pub(in crate::workspace) fn follow(
        &mut self,
        document: &Document,
        screen: Screen,
        recorded: Option<&RecordedLane>,
        runs_on: bool,
    ) {
        let all = document.lanes();
        self.is_of_recording = recorded.is_some();
        let has_recording = self.is_of_recording && screen != Screen::Jump;
        let shown = if self.is_of_recording {
            self.focus = if screen.has_one_lane() { 0 } else { self.focus.min(1) };
            0..usize::from(screen != Screen::Step)
        } else {
            self.focus = self.focus.min(all.len() - 1);
            if screen.has_one_lane() { self.focus..self.focus + 1 } else { 0..all.len() }
        };
        self.first_shown = shown.start;
        // Jump and Safe speeds try thousands of runs, which only the engine is fast enough for.
        let runs_code = matches!(screen, Screen::Step | Screen::Compare);
        let key = RunsKey {
            scene_revision: document.revisions().scene,
            frames: document.scene().settings.frames,
            lanes: all[shown].iter().map(|lane| lane.with_code(lane.code().filter(|_| runs_code))).collect(),
            has_recording,
            runs_on,
        };
        if key == self.key {
            return;
        }
        if key.scene_revision != self.key.scene_revision {
            let stale = std::mem::take(&mut self.runs).into_histories();
            match document.gesture() {
                None => self.previous.clear(),
                gesture if gesture != self.gesture => self.previous = stale,
                _ => {}
            }
            self.gesture = document.gesture();
        }
        if self.runs.has_run_on() {
            // Where they end depended on all of the lanes.
            self.runs = Runs::default();
        }
        self.runs.set_lanes(document.world(), &key.lanes);
        if let Some(recorded) = recorded.filter(|_| key.has_recording) {
            self.runs.put_first(recorded.history.clone(), recorded.world.clone());
        }
        self.key = key;
        self.compute(document);
    }

    /// Works on for about one screen frame.
    pub(in crate::workspace) fn compute(&mut self, document: &Document) {
        self.runs.extend(document.world(), WORK_AT_A_TIME);
        if self.key.runs_on && !self.runs.has_run_on() && self.runs.is_complete(document.world()) {
            self.runs.run_on(document.world());
            self.runs.extend(document.world(), WORK_AT_A_TIME);
        }
        self.first_disagreement = analysis::first_disagreement(self.runs.histories());
        self.log.take();
    }

    /// By its place among the document's lanes.
    pub(in crate::workspace) fn set_focus(&mut self, lane: usize) {
        self.focus = lane;
    }

    /// The place among the document's lanes of one that is on screen.
    pub(in crate::workspace) fn in_document(&self, shown: usize) -> usize {
        if self.is_of_recording { 0 } else { self.first_shown + shown }
    }

    /// By its place on screen.
    pub(in crate::workspace) fn focus_on_shown(&mut self, shown: usize) {
        self.focus = self.first_shown + shown.min(self.shown().len() - 1);
    }

    pub(in crate::workspace) fn runs(&self) -> &Runs {
        &self.runs
    }

    pub(in crate::workspace) fn first_disagreement(&self) -> Option<u32> {
        self.first_disagreement
    }

    pub(in crate::workspace) fn log(&self, scene: &Scene) -> &[LogEntry] {
        self.log.get_or_init(|| analysis::collision_log(scene, self.shown()))
    }

    /// One for each lane on screen.
    pub fn shown(&self) -> &[History] {
        self.runs.histories()
    }

    /// Whether every lane on screen that has this mistake runs just the same without it.
    pub fn is_idle(&self, mistake: Mistake) -> bool {
        self.shown().iter().enumerate().all(|(lane, run)| !run.lane().has(mistake) || self.runs.is_idle(lane, mistake))
    }

    /// The runs as they were before the latest drag.
    pub fn previous(&self) -> &[History] {
        &self.previous
    }

    /// By its place on screen. A new focus may be asked about before the runs have followed it.
    pub fn focus(&self) -> usize {
        self.focus.saturating_sub(self.first_shown).min(self.shown().len().saturating_sub(1))
    }

    pub fn focused(&self) -> &History {
        &self.shown()[self.focus()]
    }
}

/// The lanes with `wanted` among them, and its place. If it is new, it takes the place of lane `instead_of`.
/// An edited lane gives way only where there is no room, and every other is edited too.
pub(in crate::workspace) fn including(lanes: &[Lane], wanted: Lane, instead_of: usize) -> (Vec<Lane>, usize) {
    let mut lanes = lanes.to_vec();
    let instead_of = instead_of.min(lanes.len() - 1);
    let elsewhere = lanes.iter().position(|lane| *lane == wanted).filter(|_| lanes[instead_of] != wanted);
    let mut place = elsewhere.unwrap_or(instead_of);
    if lanes[place] != wanted && lanes[place].code().is_some() {
        if lanes.len() < Lane::MOST {
            lanes.push(wanted);
        }
        place = lanes.iter().rposition(|lane| *lane == wanted || lane.code().is_none()).unwrap_or(place);
    }
    lanes[place] = wanted;
    (lanes, place)
}
