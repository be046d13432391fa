//! Every way the workspace can change.

use crate::figure::{Ink, Layer};
use crate::geometry::DVec2;
use crate::scene::{Method, Param, Quantity, Scene, SceneError, Screen};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// A scene that failed to load leaves the open one as it is.
    Open(Result<Box<Scene>, SceneError>),
    DismissNotice,

    GoTo(u32),
    Next,
    Back,
    TogglePlay,
    /// In frames per second.
    SetSpeed(u32),
    /// Real time has passed while playing.
    Tick {
        seconds: f64,
    },

    /// The first of these begins a gesture, and the run from before it stays on stage, faint.
    Set(Param, f64),
    EndGesture,
    Reset,
    /// Works on unfinished runs for about one screen frame.
    Compute,

    Show(Screen),
    SetMethod {
        lane: usize,
        method: Method,
    },
    AddLane,
    RemoveLane(usize),
    Focus(usize),
    SelectSprite(usize),

    /// Moves the view by this many world pixels.
    Pan(DVec2),
    /// Above 1 goes closer. The world point `about` stays where it is on screen.
    Zoom {
        factor: f64,
        about: Option<DVec2>,
    },
    Fit,
    ToggleFollow,
    ToggleLayer(Layer),
    Plot(Quantity),
    Highlight(Option<Ink>),
}
