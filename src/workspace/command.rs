//! Every way the workspace can change.

use std::path::PathBuf;

use super::{Held, Machine};
use crate::code::Language;
use crate::diagnose::Printout;
use crate::figure::{Ink, Layer};
use crate::geometry::DVec2;
use crate::import::Opened;
use crate::lesson::Unit;
use crate::map::MapSetup;
use crate::quiz::Guess;
use crate::scene::{Edit, Item, Lane, Param, Quantity, Scene, SceneError, Screen};

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Done(String),
    Failure(String),
    /// Steering stopped by itself.
    Paused(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A scene that failed to load leaves the open one as it is.
    Open(Result<Box<Opened>, SceneError>),
    /// Opens work that was never saved, and so still needs to be.
    Recover(Box<Scene>),
    Saved(PathBuf),
    Reloaded(Box<Opened>),
    Notify(Notice),
    DismissNotice,

    GoTo(u32),
    Next(Unit),
    Back(Unit),
    SkipLoop,
    TogglePlay,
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
    SetMachine(Machine),
    ToggleGrid,
    EndGesture,
    Undo,
    Redo,
    ToggleEditing,
    Select(Option<Item>),
    Reset,
    /// Works on unfinished runs, or else the map, for about one screen frame.
    Compute,
    /// `None` takes the map's numbers from the scene again.
    SetMap(Option<MapSetup>),

    /// In a lesson: what a clicker's two buttons do.
    Onward,
    Backward,
    GoToStep(usize),
    Guess(Guess),
    /// Keeps the step's scene open.
    LeaveLesson,
    Present(bool),
    /// Hides the future and the verdicts, or shows them again.
    ToggleHiding,

    Show(Screen),
    SetLane(usize, Lane),
    AddLane,
    RemoveLane(usize),
    Focus(usize),
    SelectSprite(usize),

    /// On the Step screen: the code, or else the plot and table.
    ShowCode(bool),
    SetLanguage(Language),
    /// Between the three formulas and the whole listing.
    ToggleAllCode,
    Investigate {
        printout: Printout,
        take_start: bool,
    },
    EndInvestigation,

    /// Moves the view by this many world pixels.
    Pan(DVec2),
    /// Above 1 goes closer. The world point `about`, or else the sprite, stays where it is on screen.
    Zoom {
        factor: f64,
        about: Option<DVec2>,
    },
    Fit,
    ToggleFollow,
    ToggleLayer(Layer),
    ToggleLog,
    Plot(Quantity),
    Highlight(Option<Ink>),
}

impl Command {
    pub fn open(scene: Scene) -> Command {
        Command::Open(Ok(Box::new(scene.into())))
    }
}
