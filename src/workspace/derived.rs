//! What follows from several parts of the workspace. Whatever takes work is keyed on what it depends on.

use std::rc::Rc;

use super::memo::Memo;
use super::teaching::culprit;
use super::timeline::CodeKey;
use super::{Finding, Map, Workspace};
use crate::base::text::one_line;
use crate::code::{Narration, Narrator, Record};
use crate::lesson::quiz::Caption;
use crate::my_game::diagnosis::{Diagnosis, diagnose};
use crate::physics::{Body, World};
use crate::picture::board::{Board, CodeChoice, Excerpt, LinesRun, Walkthrough};
use crate::picture::figure::{GuessMark, Layer};
use crate::run::analysis::{LogEntry, Probe, Tone};
use crate::scene::{Lane, Param, Screen, Setting};

#[derive(Default)]
pub(super) struct Derived {
    walkthrough: Memo<WalkthroughKey, Walkthrough>,
    /// By the scene's `about`.
    caption: Memo<String, Option<Caption>>,
    /// By the document's revision, the lanes on screen and the focus.
    told: Memo<(u64, Vec<Lane>, usize), String>,
    excerpts: Memo<WalkthroughKey, Vec<Excerpt>>,
    /// With the frame.
    record: Memo<(WalkthroughKey, u32), Record>,
    /// By the settled revision and the lane: it is too slow to follow a drag.
    pub diagnosis: Memo<(u64, Lane), Diagnosis>,
    /// Whether a replay cures its symptom, by the document's revision and the finding.
    pub cure: Memo<(u64, Option<Finding>), Option<CureVerdict>>,
}

/// A sentence, and whether it is good news.
type CureVerdict = (Tone, String);

#[derive(Clone, Copy, PartialEq)]
struct WalkthroughKey {
    revision: u64,
    lane: Lane,
    /// Only a whole run can show that the three formulas are enough.
    is_complete: bool,
    choice: CodeChoice,
}

/// Time.
impl Workspace {
    pub fn frame(&self) -> u32 {
        self.timeline.frame(self.last_frame())
    }

    pub fn last_frame(&self) -> u32 {
        self.lanes.runs().last_frame(self.document.world())
    }

    /// The last frame that plots and tables may show.
    pub fn horizon(&self) -> u32 {
        if self.teaching.hidden().future { self.frame() - u32::from(self.is_mid_frame()) } else { u32::MAX }
    }

    /// The followed sprite at this very moment.
    pub fn body(&self) -> Body {
        match self.lines_run() {
            Some(lines) => lines.latest().after,
            None => self.lanes.focused().state(self.frame(), self.view.sprite()).body,
        }
    }

    /// The followed sprite's `is_on_platform` in a lane on screen. In mid-frame it is the one from before the move,
    /// which is what the code is told.
    pub fn probe(&self, lane: usize) -> Probe {
        let (run, sprite) = (&self.lanes.shown()[lane], self.view.sprite());
        if self.is_mid_frame() {
            Probe::after(run, self.frame() - 1, sprite)
        } else {
            Probe::of_frame(run, self.frame(), sprite)
        }
    }
}

/// The runs.
impl Workspace {
    /// The scene with the focused lane's own settings.
    pub fn focused_world(&self) -> &World {
        self.lanes.runs().world(self.document.world(), self.lanes.focus())
    }

    /// Whether the runs may go past the scene's last frame. A lesson's answers are about its own frames, steering has yet
    /// to give the next keys, and a replay beside its recording must not make up keys that were recorded.
    pub(super) fn runs_on(&self) -> bool {
        let recording = self.document.recording().filter(|_| self.view.screen() != Screen::Jump);
        let has_later_keys =
            recording.is_some_and(|open| open.shown.game.numbers().end() < open.whole.game.numbers().end());
        !(self.ends_with_scene || self.lesson().is_some() || self.timeline.is_steering() || has_later_keys)
    }

    pub fn is_computing(&self) -> bool {
        !self.lanes.runs().is_complete(self.document.world())
    }

    /// Whether [`super::Command::Compute`] has anything left to do.
    pub fn is_busy(&self) -> bool {
        self.is_computing() || self.is_searching() || self.map().is_some_and(|map| !map.is_complete())
    }

    pub(super) fn is_searching(&self) -> bool {
        self.reach().is_some_and(|reach| !reach.is_complete())
    }

    /// `None` unless the scene is a preset, changed or not.
    pub(super) fn caption(&self) -> Rc<Option<Caption>> {
        self.derived.caption.get(self.scene().about.clone(), || Caption::for_about(&self.scene().about))
    }

    /// The sentence above the stage: a preset's caption, or else the scene's own `about`.
    pub fn about(&self) -> String {
        let caption = self.caption();
        let Some(caption) = caption.as_ref() else {
            return one_line(&self.scene().about, 320);
        };
        if self.teaching.hidden().future || self.is_computing() {
            return caption.question().to_owned();
        }
        let (runs, focus) = (self.lanes.shown(), self.lanes.focus());
        let key = (self.document.revisions().any, self.lanes.runs().lanes(), focus);
        self.derived
            .told
            .get(key, || caption.tell(self.document.world(), self.focused_world(), runs, focus))
            .to_string()
    }

    /// Text that needs about as much room as [`Workspace::about`] ever will, so that the stage can hold still.
    pub fn longest_about(&self) -> String {
        Option::as_ref(&self.caption()).map_or_else(|| self.about(), Caption::longest)
    }

    pub fn first_disagreement(&self) -> Option<u32> {
        let divergence = || Some(self.divergence()?.frame - self.first_number());
        let frame = if self.has_recording() { divergence() } else { self.lanes.first_disagreement() };
        frame.filter(|_| !self.teaching.hidden().future)
    }

    /// `None` while the log is closed.
    pub fn log(&self) -> Option<&[LogEntry]> {
        (self.view.shows_log() && !self.teaching.hidden().verdicts).then(|| self.lanes.log(self.scene()))
    }

    /// `None` off the Map screen.
    pub fn map(&self) -> Option<Map> {
        (self.view.screen() == Screen::Map)
            .then(|| self.view.map(&self.document, self.lanes.focused().lane(), self.last_frame()))
    }

    /// Of the student's printout, if there is one.
    pub fn diagnosis(&self) -> Option<Rc<Diagnosis>> {
        let printout = self.printout.as_ref().filter(|reading| reading.sprite == self.view.sprite())?;
        let lane = self.lanes.focused().lane();
        Some(self.derived.diagnosis.get((self.document.revisions().settled, lane), || {
            // The slider may have made the run shorter than the printout.
            let mut world = self.focused_world().clone();
            let _ = world.set(Param::Setting(Setting::Frames), printout.frames_needed().into());
            diagnose(&world, lane.method, printout)
        }))
    }

    pub fn guess_mark(&self) -> Option<GuessMark> {
        self.lesson()?.guess_mark(self.frame(), self.body().center)
    }

    /// The lanes as they are on screen.
    pub fn board(&self) -> Board<'_> {
        let (jump, layers) = (self.jump_marks(), self.view.layers());
        Board {
            world: self.document.world(),
            runs: self.lanes.runs(),
            previous: self.lanes.previous(),
            frame: self.frame(),
            lines_run: self.lines_run(),
            recorded_lines: self.recorded_lines(),
            game: self.document.recording().map(|recording| &*recording.shown.game),
            first_number: self.has_recording().then(|| self.first_number()),
            sprite: self.view.sprite(),
            area: self.view.shown_area(),
            layers: if jump.is_some() { layers.without(Layer::Arrows).without(Layer::Tests) } else { layers },
            hidden: self.teaching.hidden(),
            is_lesson: self.lesson().is_some(),
            is_presenting: self.teaching.is_presenting(),
            names_methods: self.lesson().is_none_or(|open| open.step().names_methods),
            guess: self.guess_mark(),
            jump,
            measures_jumps: self.view.screen() == Screen::Step && self.lesson().is_none() && !self.has_recording(),
            diagnosis: self.diagnosis(),
            selection: self.view.selection(),
            steps_per_drawing: self.timeline.frame_rate(self.scene()).steps_per_drawing(),
            language: self.view.language(),
            highlight: self.view.highlight(),
        }
    }
}

/// The code.
impl Workspace {
    /// `None` off the Step screen, and for a recording.
    pub fn walkthrough(&self) -> Option<Rc<Walkthrough>> {
        if self.view.screen() != Screen::Step || !self.lanes.focused().is_simulated() {
            return None;
        }
        let key = self.walkthrough_key();
        Some(
            self.derived
                .walkthrough
                .get(key, || Walkthrough::new(self.focused_world(), self.lanes.focused(), key.choice)),
        )
    }

    /// `None` unless a lesson's step shows them.
    pub fn excerpts(&self) -> Option<Rc<Vec<Excerpt>>> {
        let open = self.lesson()?;
        let (step, key, world) = (open.step(), self.walkthrough_key(), self.document.world());
        if !Excerpt::is_wanted_by(step) {
            let lines = open.is_solved_mystery().then(|| self.walkthrough())??;
            let excerpts = self.derived.excerpts.get(key, || culprit::excerpts(lines.listing()));
            return (!excerpts.is_empty()).then_some(excerpts);
        }
        let excerpts = || Excerpt::of_step(world, self.lanes.runs(), key.choice, step);
        Some(self.derived.excerpts.get(key, excerpts))
    }

    /// `None` between frames.
    pub fn lines_run(&self) -> Option<LinesRun> {
        let line = self.timeline.line(self.code_key())?;
        let (walkthrough, frame) = (self.walkthrough()?, self.frame());
        let record = || walkthrough.record(self.focused_world(), self.lanes.focused(), frame);
        LinesRun::new(self.derived.record.get((self.walkthrough_key(), frame), record), line)
    }

    pub fn is_mid_frame(&self) -> bool {
        self.lines_run().is_some_and(|lines| lines.is_mid_frame())
    }

    /// Of the line that has just run.
    pub fn narration(&self) -> Option<Narration> {
        let (lines, world) = (self.lines_run()?, self.focused_world());
        let sprite = &world.scene().sprites[self.view.sprite()];
        let (lane, language) = (self.walkthrough()?.lane(), self.view.language());
        Some(Narrator { world, lane, sprite, frame: self.frame(), language }.narrate(lines.latest()))
    }

    pub(super) fn code_key(&self) -> CodeKey {
        (self.lanes.focused().lane(), self.view.sprite(), self.view.shows_all_code())
    }

    fn walkthrough_key(&self) -> WalkthroughKey {
        WalkthroughKey {
            revision: self.document.revisions().any,
            lane: self.lanes.focused().lane(),
            is_complete: !self.is_computing(),
            choice: self.view.code_choice(),
        }
    }
}
