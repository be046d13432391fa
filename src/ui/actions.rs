//! Things a button or a key can do. One table gives each its label, help and keys.

use egui::{Key, Modifiers};

use crate::base::text::named_enum;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const COMMAND: Modifiers = Modifiers::COMMAND;
const COMMAND_SHIFT: Modifiers = COMMAND.plus(SHIFT);

/// Declares [`Action`] from a row for each: its label, its modifiers and keys, and its help.
macro_rules! actions {
    ($($action:ident = $label:literal, $modifiers:ident [$($key:ident),*], $help:literal;)+) => {
        named_enum! {
            pub enum Action {
                $($action = $label,)+
            }
        }

        impl Action {
            pub fn help(self) -> &'static str {
                match self {
                    $(Action::$action => $help,)+
                }
            }

            pub fn keys(self) -> (Modifiers, &'static [Key]) {
                match self {
                    // A browser keeps Ctrl N for itself.
                    Action::New if cfg!(target_family = "wasm") => (PLAIN, &[]),
                    $(Action::$action => ($modifiers, &[$(Key::$key),*]),)+
                }
            }
        }
    };
}

// Shortcuts with more modifiers come before the same keys with fewer, as the first match wins.
actions! {
    LargerText = "Larger text", COMMAND [Plus, Equals], "Larger text";
    SmallerText = "Smaller text", COMMAND [Minus], "Smaller text";
    New = "New", COMMAND [N], "Start a new scene";
    Open = "Open…", COMMAND [O], "Open a scene, a level or a recording";
    OpenLink = "Open a link…", PLAIN [], "Open a link that was shared with you";
    SaveAs = "Save as…", COMMAND_SHIFT [S], "Save under another name";
    Save = "Save", COMMAND [S], "Save";
    Redo = "Redo", COMMAND_SHIFT [Z], "Redo";
    Undo = "Undo", COMMAND [Z], "Undo";
    Duplicate = "Duplicate", COMMAND [D], "Copy the selected thing";
    ExportProcessing = "For Processing…", PLAIN [], "Save this lane as a Processing sketch";
    ExportJava = "For Java…", PLAIN [], "Save this lane as a Java program";
    ExportPython = "For pygame…", PLAIN [], "Save this lane as a pygame program";
    // Help lists these four as one, among the gestures.
    PanLeft = "Pan left", SHIFT [ArrowLeft], "";
    PanRight = "Pan right", SHIFT [ArrowRight], "";
    PanUp = "Pan up", SHIFT [ArrowUp], "";
    PanDown = "Pan down", SHIFT [ArrowDown], "";
    NextFrame = "Next frame", PLAIN [ArrowRight], "Go forward one frame";
    BackFrame = "Back a frame", PLAIN [ArrowLeft], "Go back one frame";
    NextLine = "Next line", PLAIN [ArrowDown], "Run the next line of code";
    BackLine = "Back a line", PLAIN [ArrowUp], "Take back one line of code";
    Forward = "Forward", PLAIN [PageDown], "Forward: a frame, a line, or in the lesson";
    Back = "Back", PLAIN [PageUp], "Back in the same way";
    SkipLoop = "Skip loop", PLAIN [O], "Skip to the loop's next hit, or its end";
    Play = "Play", PLAIN [Space], "Play or pause";
    Steer = "Steer", PLAIN [Enter], "Start or stop steering the player";
    Restart = "Restart", PLAIN [Home], "Go to frame 0";
    End = "Last frame", PLAIN [End], "Go to the last frame";
    Slower = "Slower", PLAIN [OpenBracket], "Lower the playback speed";
    Faster = "Faster", PLAIN [CloseBracket], "Raise the playback speed";
    SwitchScreen = "Step or Compare", PLAIN [C], "Switch between Step and Compare";
    Jump = "Jump", PLAIN [J], "Show or leave Jump";
    SafeSpeeds = "Safe speeds", PLAIN [X], "Show or leave Safe speeds";
    NextMethod = "Next method", PLAIN [M], "Look at the next method";
    NextSprite = "Next sprite", PLAIN [N], "Follow or select the next thing";
    Present = "Present", PLAIN [P], "Start or stop presenting";
    Blank = "Blank", PLAIN [Period, B], "Blank the screen while presenting";
    Hide = "Hide", PLAIN [H], "Hide the future and the verdicts";
    LeaveLesson = "Leave the lesson", PLAIN [], "Keep this scene, with all the tools";
    HandIn = "Hand in", PLAIN [], "Save your name, code and first answers in one file for your teacher";
    ZoomIn = "Zoom in", PLAIN [Plus, Equals], "Zoom in";
    ZoomOut = "Zoom out", PLAIN [Minus], "Zoom out";
    Fit = "Fit", PLAIN [F], "Bring the whole run into view";
    Follow = "Follow", PLAIN [L], "Keep the sprite in view";
    Reset = "Reset", PLAIN [R], "Go back to the scene as it was opened, saved or last edited";
    Edit = "Edit the scene", PLAIN [E], "Start or stop adding and removing things";
    Delete = "Delete", PLAIN [Delete, Backspace], "Delete the selected thing";
    Gallery = "Choose a scene", PLAIN [Slash], "Open the gallery, and search it";
    Lessons = "Lessons", PLAIN [], "Choose a lesson";
    MyGame = "My game", PLAIN [G], "Find what is wrong in your own game";
    Share = "Share", PLAIN [K], "Copy a link to this moment";
    Theme = "Light or dark", PLAIN [T], "Light or dark";
    Help = "Help", PLAIN [Questionmark, F1], "How to start, and the keys";
}

impl Action {
    /// Whether it acts on the stage or its clock, and so must wait while Safe speeds hides them.
    pub fn needs_the_stage(self, is_in_lesson: bool) -> bool {
        use Action::*;
        match self {
            Forward | Back => !is_in_lesson,
            NextFrame | BackFrame | NextLine | BackLine | SkipLoop | Restart | End => true,
            Play | Steer | Slower | Faster => true,
            PanLeft | PanRight | PanUp | PanDown | ZoomIn | ZoomOut | Fit | Follow => true,
            Delete | Duplicate => true,
            _ => false,
        }
    }

    pub fn keys_text(self) -> String {
        let (modifiers, keys) = self.keys();
        let prefix = match (modifiers.command, cfg!(target_os = "macos")) {
            (false, _) => "",
            (true, false) => "Ctrl ",
            (true, true) => "Cmd ",
        };
        let shift = if modifiers.shift { "Shift " } else { "" };
        let name = |key: &Key| match key {
            Key::ArrowRight => "→",
            Key::ArrowLeft => "←",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            other => other.symbol_or_name(),
        };
        let names: Vec<String> =
            keys.iter().filter(|key| **key != Key::Equals).map(|key| format!("{prefix}{shift}{}", name(key))).collect();
        names.join("  ")
    }
}
