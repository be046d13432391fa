//! Every way the workspace can change. An activity's own commands do nothing while another is open, and all the
//! others are allowed in every activity.

use crate::base::SceneError;
use crate::base::geometry::{Aabb, DVec2};
use crate::lesson::class::Pile;
use crate::my_game::printout::Printout;
use crate::run::jump::Wish;
use crate::scene::{Edit, Lane, Method, Param, Scene, Screen, Setting};
use crate::workspace::open::Opened;
use crate::workspace::scene::steering;
use crate::workspace::viewer::jump;
use crate::workspace::{
    Activity, ClassCommand, Document, EntryId, FrameRate, GameCommand, LabCommand, LessonCommand, Notice, OpenGame,
    OpenLesson, SceneCommand, Unit, ViewChange, Workspace, can_steer,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Scene(SceneCommand),
    Lesson(LessonCommand),
    Game(GameCommand),

    /// A scene that failed to load leaves the open one as it is.
    Open(Result<Box<Opened>, SceneError>),
    /// Opens work that was never saved, and so still needs to be.
    Recover(Box<Scene>),
    /// Returns to something that was open before, as it was left.
    GoToEntry(EntryId),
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

    /// The first of these begins a gesture, and the run from before it stays on stage, faint.
    Set(Param, f64),
    /// One step of a drag on the stage or the timeline.
    Drag(Edit),
    SetFrameRate(FrameRate),
    ToggleGrid,
    EndGesture,
    Undo,
    Redo,
    Reset,
    /// Works on unfinished runs, or else the reach or the map, for about one screen frame.
    Compute,

    /// Sets the `gravity` and `jump_speed` that give this jump. Like `Set`, it is part of a gesture.
    DesignJump(Wish),
    /// Asks whether one jump gets to this platform.
    AimAt(usize),
    AimAtNext,
    PlayJumpTo(usize),

    /// Keeps the step's scene open.
    LeaveLesson,
    /// Shows the marks of what a class has handed in.
    MarkClass(Box<Pile>),
    Present(bool),
    /// Hides the future and the verdicts, or shows them again.
    ToggleHiding,

    Show(Screen),
    /// Lanes are counted by their place on screen.
    SetLane(usize, Lane),
    /// Gives a lane its own value of a setting, or with `None` the scene's again. Like `Set`, it is part of a gesture.
    SetInLane(usize, Setting, Option<f64>),
    Focus(usize),
    /// Turns to the lane that is the focused one under this method. If there is none, the focused one takes it.
    ChooseMethod(Method),
    /// Just these: one on Step, or more on Compare.
    ShowLanes(Vec<Lane>),
    SelectSprite(usize),
    /// The whole listing of the focused lane and the followed sprite. A spell of these is one gesture.
    TypeCode(String),
    /// Gives a lane its built-in code again.
    RestoreCode(usize),

    Investigate {
        printout: Printout,
        take_start: bool,
    },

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
    pub fn open(opened: impl Into<Opened>) -> Command {
        Command::Open(Ok(Box::new(opened.into())))
    }
}

impl From<SceneCommand> for Command {
    fn from(command: SceneCommand) -> Command {
        Command::Scene(command)
    }
}

impl From<LessonCommand> for Command {
    fn from(command: LessonCommand) -> Command {
        Command::Lesson(command)
    }
}

impl From<LabCommand> for Command {
    fn from(command: LabCommand) -> Command {
        Command::Lesson(LessonCommand::Lab(command))
    }
}

impl From<ClassCommand> for Command {
    fn from(command: ClassCommand) -> Command {
        Command::Lesson(LessonCommand::Class(command))
    }
}

impl From<GameCommand> for Command {
    fn from(command: GameCommand) -> Command {
        Command::Game(command)
    }
}

impl Workspace {
    pub fn apply(&mut self, command: impl Into<Command>) {
        let command = command.into();
        // Each step of a lesson has a document of its own, which takes edited code with it.
        let may_leave_step = matches!(command, Command::Lesson(_) | Command::Present(_));
        let way_back = (may_leave_step && self.viewer.document.has_edited_code()).then(|| self.to_entry());
        self.perform(command);
        if let Some(entry) = way_back.filter(|_| !self.viewer.document.has_edited_code()) {
            self.navigation.push(entry);
            self.viewer.say_code_is_gone();
        }
        // A slider that only passes over a challenge's goal has not met it.
        if let Activity::Lesson(open) = &mut self.activity
            && !self.viewer.document.in_gesture()
        {
            open.note_answer(&self.viewer.document);
        }
        self.settle();
    }

    fn perform(&mut self, command: Command) {
        let Workspace { activity, viewer, .. } = self;
        match command {
            Command::Scene(command) => match activity {
                Activity::Scene(open) => open.apply(command, viewer),
                Activity::Game(_) if matches!(command, SceneCommand::ToggleEditing | SceneCommand::ToggleSteering) => {
                    viewer.fail(
                        "A recording cannot be edited or steered. Save it as a scene with Menu > File, and open that.",
                    );
                }
                Activity::Lesson(_) if can_steer(viewer) => steering::apply(command, viewer),
                Activity::Lesson(_) | Activity::Game(_) => {}
            },
            Command::Lesson(command) => {
                if let Activity::Lesson(open) = activity {
                    open.apply(command, viewer);
                }
            }
            Command::Game(command) => {
                if let Activity::Game(open) = activity {
                    open.apply(command, viewer);
                }
            }

            Command::Open(Ok(opened)) => self.open(*opened),
            Command::Open(Err(error)) => viewer.fail(error),
            Command::Recover(scene) => self.recover(*scene),
            Command::GoToEntry(id) => self.go_to_entry(id),
            Command::Reloaded(opened) => self.reloaded(*opened),
            Command::LeaveLesson => self.leave_lesson(),
            Command::MarkClass(pile) => {
                if let Err(problem) = self.mark_class(&pile) {
                    self.viewer.fail(problem.within("The files to mark"));
                }
            }
            Command::Investigate { printout, take_start } => self.investigate(&printout, take_start),
            Command::Notify(notice) => viewer.notice = Some(notice),
            Command::DismissNotice => viewer.notice = None,

            Command::GoTo(frame) => viewer.go_to(frame),
            Command::GoToStart => viewer.go_to(activity.lesson().map_or(0, OpenLesson::first_frame)),
            Command::GoToEnd => match activity {
                Activity::Lesson(open) => open.go_to_end(viewer),
                Activity::Scene(_) | Activity::Game(_) => viewer.go_to(viewer.last_frame()),
            },
            Command::Next(Unit::Line) if let Some(lab) = activity.lab() => lab.next_line(viewer),
            Command::Next(unit) => viewer.next(unit),
            Command::Back(unit) => viewer.back(unit),
            Command::SkipLoop => viewer.skip_loop(),
            Command::TogglePlay => viewer.timeline.toggle_play(viewer.furthest_frame()),
            Command::Pause => viewer.timeline.pause(),
            Command::SetSpeed(frames_per_second) => viewer.timeline.set_speed(frames_per_second),
            Command::Tick { seconds } if viewer.timeline.is_steering() => {
                self.perform(SceneCommand::Steer { seconds }.into())
            }
            Command::Tick { seconds } => viewer.timeline.tick(seconds, viewer.furthest_frame()),

            Command::Set(param, value) => viewer.slide(param, value),
            Command::Drag(edit) => viewer.drag(edit),
            Command::SetFrameRate(frame_rate) => viewer.set_frame_rate(frame_rate),
            Command::ToggleGrid => viewer.document.allow_grid(!viewer.document.world().allows_grid()),
            Command::EndGesture => viewer.end_gesture(),
            Command::Undo if viewer.document.can_undo() => activity.undo_or_redo(Document::undo, viewer),
            Command::Redo if viewer.document.can_redo() => activity.undo_or_redo(Document::redo, viewer),
            Command::Undo => self.go_back(),
            Command::Redo => self.go_forward(),
            Command::Reset => self.reset(),
            Command::Compute
                if let Activity::Lesson(open) = activity
                    && open.is_marking_class() =>
            {
                open.mark_class_on()
            }
            Command::Compute => match activity.lab_mut().filter(|lab| lab.is_marking()) {
                Some(lab) => lab.compute(viewer),
                None => viewer.compute(),
            },

            Command::DesignJump(wish) => jump::design_jump(viewer, wish),
            Command::AimAt(platform) => viewer.view.jump.target = Some(platform),
            Command::AimAtNext => jump::aim_at_next(viewer),
            Command::PlayJumpTo(platform) => self.play_jump_to(platform),

            Command::Present(is_presenting) if is_presenting == viewer.view.is_presenting() => {}
            Command::Present(is_presenting) => {
                viewer.view.present(is_presenting);
                if let Activity::Lesson(open) = activity {
                    open.start_another_go(viewer);
                }
            }
            Command::ToggleHiding => viewer.view.hide(!viewer.view.is_hiding()),

            Command::Show(screen) => match activity {
                Activity::Game(open) => open.show(screen, viewer),
                Activity::Scene(_) | Activity::Lesson(_) => viewer.show(screen),
            },
            Command::ChooseMethod(method) => match activity {
                Activity::Game(_) => OpenGame::replay_under(method, viewer),
                Activity::Scene(_) | Activity::Lesson(_) => viewer.choose_method(method),
            },
            Command::ShowLanes(lanes) => match activity {
                Activity::Game(_) => {}
                Activity::Scene(_) | Activity::Lesson(_) => viewer.show_lanes(lanes),
            },
            Command::SetLane(index, lane) => viewer.set_lane(index, lane),
            Command::SetInLane(index, setting, value) => viewer.set_in_lane(index, setting, value),
            Command::TypeCode(text) => match activity.lab_mut() {
                Some(lab) => lab.type_code(&text, viewer),
                None => viewer.type_code(text),
            },
            Command::RestoreCode(index) => viewer.restore_original(index),
            Command::Focus(index) => viewer.lanes.focus_on_shown(index),
            Command::SelectSprite(sprite) => viewer.view.follow_sprite(sprite),

            Command::View(change) => viewer.view.change(change),
            Command::Pan(by) => viewer.view.camera_mut().pan(by),
            Command::Zoom { factor, about } => viewer.zoom(factor, about),
            Command::Fit => viewer.fit(),
            Command::KeepPathIn(visible) => viewer.keep_path_in(visible),
            Command::Ease { seconds } => viewer.view.ease(seconds),
            Command::ToggleFollow => {
                let camera = viewer.view.camera_mut();
                camera.follow(!camera.follows());
            }
        }
    }
}
