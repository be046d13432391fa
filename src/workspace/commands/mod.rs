//! Every way the workspace can change. A command that concerns one part goes straight to it, and the
//! files beside this one have those that concern several.

mod editing;
mod following;
mod jumping;
mod lanes;
mod lesson;
mod opening;
mod recording;
mod steering;
mod stepping;

use std::path::PathBuf;

use super::{Answer, EntryId, Finding, FrameRate, Held, ViewChange, Workspace};
use crate::base::SceneError;
use crate::base::geometry::{Aabb, DVec2};
use crate::lesson::Unit;
use crate::lesson::quiz::Guess;
use crate::my_game::diagnosis::Printout;
use crate::my_game::recording::Casting;
use crate::run::jump::Wish;
use crate::scene::levels::Correction;
use crate::scene::{Edit, Item, Lane, Method, Param, Scene, Screen, Setting};
use crate::workspace::open::Opened;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    /// Something was replaced, and Undo would bring it back.
    Undoable(String),
    Failure(String),
    /// Steering stopped by itself.
    Paused(String),
    /// Something slow is under way.
    Working(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A scene that failed to load leaves the open one as it is.
    Open(Result<Box<Opened>, SceneError>),
    /// Opens work that was never saved, and so still needs to be.
    Recover(Box<Scene>),
    /// Returns to something that was open before, as it was left.
    GoToEntry(EntryId),
    Saved(PathBuf),
    Reloaded(Box<Opened>),
    Notify(Notice),
    DismissNotice,

    GoTo(u32),
    GoToStart,
    GoToEnd,
    Next(Unit),
    Back(Unit),
    SkipLoop,
    TogglePlay,
    /// Stops playback and steering.
    Pause,
    /// In frames per second.
    SetSpeed(u32),
    /// Real time has passed while playing.
    Tick {
        seconds: f64,
    },

    /// Starts or stops playing live from the current frame.
    ToggleSteering,
    /// The steering keys that are down now, and those pressed since the last of these.
    Hold {
        held: Held,
        tapped: Held,
    },
    TogglePauseOnTunnelling,

    /// The first of these begins a gesture, and the run from before it stays on stage, faint.
    Set(Param, f64),
    Edit(Edit),
    /// One step of a drag on the stage or the timeline.
    Drag(Edit),
    /// Changes what is solid in a level, or its sizes.
    Correct(Correction),
    SetFrameRate(FrameRate),
    ToggleGrid,
    EndGesture,
    Undo,
    Redo,
    ToggleEditing,
    Select(Option<Item>),
    Reset,
    /// Works on unfinished runs, or else the reach or the map, for about one screen frame.
    Compute,

    /// Sets the `gravity` and `jump_speed` that give this jump. Like `Set`, it is part of a gesture.
    DesignJump(Wish),
    /// Asks whether one jump gets to this platform.
    AimAt(usize),
    AimAtNext,
    PlayJumpTo(usize),

    /// In a lesson: what a clicker's two buttons do.
    Onward,
    Backward,
    GoToStep(usize),
    GoToSummary,
    Guess(Guess),
    /// The answers that the device keeps for the open lesson, by step.
    RecallAnswers(Vec<Answer>),
    /// Keeps the step's scene open.
    LeaveLesson,
    Present(bool),
    /// Hides the future and the verdicts, or shows them again.
    ToggleHiding,

    Show(Screen),
    /// Lanes are counted by their place on screen.
    SetLane(usize, Lane),
    /// Gives a lane its own value of a setting, or with `None` the scene's again. Like `Set`, it is part of a gesture.
    SetInLane(usize, Setting, Option<f64>),
    AddLane,
    RemoveLane(usize),
    Focus(usize),
    /// Turns to the lane that is the focused one under this method. If there is none, the focused one takes it.
    ChooseMethod(Method),
    /// Just these: one on Step, or more on Compare.
    ShowLanes(Vec<Lane>),
    SelectSprite(usize),

    Investigate {
        printout: Printout,
        take_start: bool,
    },
    EndInvestigation,
    ShowFinding(Finding),
    /// Replays the chosen symptom's frames with its cure, beside the recording.
    ShowCure,
    /// Opens the preset that teaches the chosen symptom.
    StudySymptom,
    /// Takes other boxes of the recording for the player or the solids.
    Recast(Casting),

    View(ViewChange),
    /// Moves the view by this many world pixels.
    Pan(DVec2),
    /// Above 1 goes closer. The world point `about`, or else the sprite, stays where it is on screen.
    Zoom {
        factor: f64,
        about: Option<DVec2>,
    },
    Fit,
    /// This is what the stage shows. If the latest change took the path out of it, the view eases to fit.
    KeepPathIn(Aabb),
    /// Real time has passed while the view eases.
    Ease {
        seconds: f64,
    },
    ToggleFollow,
}

impl Command {
    pub fn open(scene: Scene) -> Command {
        Command::Open(Ok(Box::new(scene.into())))
    }
}

impl Workspace {
    pub(super) fn perform(&mut self, command: Command) {
        if self.has_recording() && !self.suits_a_recording(&command) {
            return;
        }
        match command {
            Command::Open(Ok(opened)) => self.open(*opened),
            Command::Open(Err(error)) => self.fail(error),
            Command::Recover(scene) => self.recover(*scene),
            Command::GoToEntry(id) => self.go_to_entry(id),
            Command::Saved(path) => self.document.saved(path),
            Command::Reloaded(opened) => self.reloaded(*opened),
            Command::Notify(notice) => self.notice = Some(notice),
            Command::DismissNotice => self.notice = None,

            Command::GoTo(frame) => self.go_to(frame),
            Command::GoToStart => self.go_to_start(),
            Command::GoToEnd => self.go_to_end(),
            Command::Next(unit) => self.next(unit),
            Command::Back(unit) => self.back(unit),
            Command::SkipLoop => self.skip_loop(),
            Command::TogglePlay => self.timeline.toggle_play(self.furthest_frame()),
            Command::Pause => self.timeline.pause(),
            Command::SetSpeed(frames_per_second) => self.timeline.set_speed(frames_per_second),
            Command::Tick { seconds } if self.timeline.is_steering() => self.steer_for(seconds),
            Command::Tick { seconds } => self.timeline.tick(seconds, self.furthest_frame()),

            Command::ToggleSteering if self.timeline.is_steering() => self.timeline.pause(),
            Command::ToggleSteering => self.start_steering(),
            Command::Hold { held, tapped } => self.timeline.hold(held, tapped),
            Command::TogglePauseOnTunnelling => self.timeline.toggle_pause_on_tunnelling(),

            Command::Set(param, value) => {
                self.view.path_has_changed |= !self.view.is_editing() && self.scene().get(param) != value;
                self.set(param, value);
            }
            Command::Drag(edit) => self.drag(edit),
            Command::Edit(edit) => self.edit(edit),
            Command::Correct(correction) => self.correct_level(correction),
            Command::SetFrameRate(frame_rate) => self.set_frame_rate(frame_rate),
            Command::ToggleGrid => self.document.allow_grid(!self.document.world().allows_grid()),
            Command::EndGesture => self.end_gesture(),
            Command::Undo if self.document.can_undo() => self.undo_or_redo(super::Document::undo),
            Command::Redo if self.document.can_redo() => self.undo_or_redo(super::Document::redo),
            Command::Undo => self.go_back(),
            Command::Redo => self.go_forward(),
            Command::ToggleEditing => self.toggle_editing(),
            Command::Select(item) => self.select(item),
            Command::Reset => self.reset(),
            Command::Compute if self.is_computing() => self.lanes.compute(&self.document),
            Command::Compute if self.is_searching() => self.refine_reach(),
            Command::Compute if self.is_busy() => self.view.refine_map(),
            Command::Compute => {}

            Command::DesignJump(wish) => self.design_jump(wish),
            Command::AimAt(platform) => self.view.jump.target = Some(platform),
            Command::AimAtNext => self.aim_at_next(),
            Command::PlayJumpTo(platform) => self.play_jump_to(platform),

            Command::Onward => self.onward(),
            Command::Backward => self.backward(),
            Command::GoToStep(index) => self.go_to_step(index),
            Command::GoToSummary => self.go_to_summary(),
            Command::Guess(guess) => self.guess(guess),
            Command::RecallAnswers(kept) => self.recall_answers(kept),
            Command::LeaveLesson => self.leave_lesson(),
            Command::Present(is_presenting) => self.present(is_presenting),
            Command::ToggleHiding => self.teaching.hide(!self.teaching.is_hiding()),

            Command::Show(screen) => self.show(screen),
            Command::SetLane(index, lane) => self.set_lane(index, lane),
            Command::SetInLane(index, setting, value) => self.set_in_lane(index, setting, value),
            Command::AddLane => self.add_lane(),
            Command::RemoveLane(index) => self.remove_lane(index),
            Command::Focus(index) => self.focus(index),
            Command::ChooseMethod(method) => self.choose_method(method),
            Command::ShowLanes(lanes) => self.show_lanes(lanes),
            Command::SelectSprite(sprite) => self.view.follow_sprite(sprite),

            Command::Investigate { printout, take_start } => {
                let result = self.investigate(&printout, take_start);
                self.notice = result.err().map(|problem| Notice::Failure(problem.within("Your lines").to_string()));
            }
            Command::EndInvestigation => self.printout = None,
            Command::ShowFinding(finding) => self.show_finding(Some(finding)),
            Command::ShowCure => self.show_cure(),
            Command::StudySymptom => self.study_symptom(),
            Command::Recast(casting) => self.recast(casting),

            Command::View(change) => self.view.change(change),
            Command::Pan(by) => self.view.camera_mut().pan(by),
            Command::Zoom { factor, about } => {
                let sprite = Some(self.body().center).filter(|center| self.view.camera().area().contains(*center));
                self.view.camera_mut().zoom(factor, about.or(sprite));
            }
            Command::Fit => self.fit(),
            Command::KeepPathIn(visible) => self.keep_path_in(visible),
            Command::Ease { seconds } => self.view.ease(seconds),
            Command::ToggleFollow => {
                let camera = self.view.camera_mut();
                camera.follow(!camera.follows());
            }
        }
        // A slider that only passes over a challenge's goal has not met it.
        if !self.document.in_gesture() {
            self.note_answer();
        }
    }

    pub(super) fn fail(&mut self, error: impl ToString) {
        self.notice = Some(Notice::Failure(error.to_string()));
    }
}
