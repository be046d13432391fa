//! Things a button or a key can do. One enum gives each its label, help and keys.

use egui::{Key, Modifiers};

use crate::base::text::{Named, named_enum};

named_enum! {
    /// Shortcuts with more modifiers come before the same keys with fewer, as the first match wins.
    pub enum Action {
        LargerText = "Larger text",
        SmallerText = "Smaller text",
        New = "New",
        Open = "Open…",
        OpenLink = "Open a link…",
        SaveAs = "Save as…",
        Save = "Save",
        Redo = "Redo",
        Undo = "Undo",
        Duplicate = "Duplicate",
        ExportProcessing = "For Processing…",
        ExportJava = "For Java…",
        ExportPython = "For pygame…",
        PanLeft = "Pan left",
        PanRight = "Pan right",
        PanUp = "Pan up",
        PanDown = "Pan down",
        NextFrame = "Next frame",
        BackFrame = "Back a frame",
        NextLine = "Next line",
        BackLine = "Back a line",
        Forward = "Forward",
        Back = "Back",
        SkipLoop = "Skip loop",
        Play = "Play",
        Steer = "Steer",
        Restart = "Restart",
        End = "Last frame",
        Slower = "Slower",
        Faster = "Faster",
        SwitchScreen = "Step or Compare",
        Jump = "Jump",
        Map = "Safe speeds",
        NextMethod = "Next method",
        NextSprite = "Next sprite",
        Present = "Present",
        Blank = "Blank",
        Hide = "Hide",
        LeaveLesson = "Leave the lesson",
        ZoomIn = "Zoom in",
        ZoomOut = "Zoom out",
        Fit = "Fit",
        Follow = "Follow",
        Reset = "Reset",
        Edit = "Edit the scene",
        Delete = "Delete",
        Gallery = "Choose a scene",
        Lessons = "Lessons",
        MyGame = "My game",
        Share = "Share",
        Theme = "Light or dark",
        Help = "Help",
    }
}

impl Action {
    pub fn help(self) -> &'static str {
        match self {
            Action::Open => "Open a scene, a level or a recording",
            Action::OpenLink => "Open a link that was shared with you",
            Action::Share => "Copy a link to this moment",
            Action::New => "Start a new scene",
            Action::SaveAs => "Save under another name",
            Action::Edit => "Start or stop adding and removing things",
            Action::Duplicate => "Copy the selected thing",
            Action::Delete => "Delete the selected thing",
            Action::ExportProcessing => "Save this lane as a Processing sketch",
            Action::ExportPython => "Save this lane as a pygame program",
            Action::ExportJava => "Save this lane as a Java program",
            Action::NextFrame => "Go forward one frame",
            Action::BackFrame => "Go back one frame",
            Action::NextLine => "Run the next line of code",
            Action::BackLine => "Take back one line of code",
            Action::Forward => "Forward: a frame, a line, or in the lesson",
            Action::Back => "Back in the same way",
            Action::NextSprite => "Follow or select the next thing",
            Action::Present => "Start or stop presenting",
            Action::Blank => "Blank the screen while presenting",
            Action::Hide => "Hide the future and the verdicts",
            Action::LeaveLesson => "Keep this scene, with all the tools",
            // Listed as one, among the gestures.
            Action::PanLeft | Action::PanRight | Action::PanUp | Action::PanDown => "",
            Action::SkipLoop => "Skip to the loop's next hit, or its end",
            Action::Gallery => "Open the gallery, and search it",
            Action::Lessons => "Choose a lesson",
            Action::MyGame => "Find what is wrong in your own game",
            Action::Play => "Play or pause",
            Action::Steer => "Start or stop steering the player",
            Action::Restart => "Go to frame 0",
            Action::End => "Go to the last frame",
            Action::Slower => "Lower the playback speed",
            Action::Faster => "Raise the playback speed",
            Action::SwitchScreen => "Switch between Step and Compare",
            Action::Jump => "Show or leave Jump",
            Action::Map => "Show or leave Safe speeds",
            Action::NextMethod => "Look at the next method",
            Action::Fit => "Bring the whole run into view",
            Action::Follow => "Keep the sprite in view",
            Action::Reset => "Go back to the scene as it was opened, saved or last edited",
            Action::Help => "How to start, and the keys",
            Action::Save
            | Action::Undo
            | Action::Redo
            | Action::LargerText
            | Action::SmallerText
            | Action::ZoomIn
            | Action::ZoomOut
            | Action::Theme => self.name(),
        }
    }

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

    pub fn keys(self) -> (Modifiers, &'static [Key]) {
        let plain = |keys: &'static [Key]| (Modifiers::NONE, keys);
        match self {
            Action::LargerText => (Modifiers::COMMAND, &[Key::Plus, Key::Equals]),
            Action::SmallerText => (Modifiers::COMMAND, &[Key::Minus]),
            // A browser keeps Ctrl N for itself.
            Action::New if cfg!(target_family = "wasm") => plain(&[]),
            Action::New => (Modifiers::COMMAND, &[Key::N]),
            Action::SaveAs => (Modifiers::COMMAND | Modifiers::SHIFT, &[Key::S]),
            Action::Save => (Modifiers::COMMAND, &[Key::S]),
            Action::Redo => (Modifiers::COMMAND | Modifiers::SHIFT, &[Key::Z]),
            Action::Undo => (Modifiers::COMMAND, &[Key::Z]),
            Action::Duplicate => (Modifiers::COMMAND, &[Key::D]),
            Action::Edit => plain(&[Key::E]),
            Action::Delete => plain(&[Key::Delete, Key::Backspace]),
            Action::Open => (Modifiers::COMMAND, &[Key::O]),
            Action::OpenLink | Action::LeaveLesson | Action::Lessons => plain(&[]),
            Action::Gallery => plain(&[Key::Slash]),
            Action::ExportProcessing | Action::ExportJava | Action::ExportPython => plain(&[]),
            Action::PanLeft => (Modifiers::SHIFT, &[Key::ArrowLeft]),
            Action::PanRight => (Modifiers::SHIFT, &[Key::ArrowRight]),
            Action::PanUp => (Modifiers::SHIFT, &[Key::ArrowUp]),
            Action::PanDown => (Modifiers::SHIFT, &[Key::ArrowDown]),
            Action::NextSprite => plain(&[Key::N]),
            Action::Present => plain(&[Key::P]),
            Action::Blank => plain(&[Key::Period, Key::B]),
            Action::Hide => plain(&[Key::H]),
            Action::Share => plain(&[Key::K]),
            Action::NextFrame => plain(&[Key::ArrowRight]),
            Action::BackFrame => plain(&[Key::ArrowLeft]),
            Action::NextLine => plain(&[Key::ArrowDown]),
            Action::BackLine => plain(&[Key::ArrowUp]),
            Action::Forward => plain(&[Key::PageDown]),
            Action::Back => plain(&[Key::PageUp]),
            Action::SkipLoop => plain(&[Key::O]),
            Action::MyGame => plain(&[Key::G]),
            Action::Play => plain(&[Key::Space]),
            Action::Steer => plain(&[Key::Enter]),
            Action::Restart => plain(&[Key::Home]),
            Action::End => plain(&[Key::End]),
            Action::Slower => plain(&[Key::OpenBracket]),
            Action::Faster => plain(&[Key::CloseBracket]),
            Action::SwitchScreen => plain(&[Key::C]),
            Action::Jump => plain(&[Key::J]),
            Action::Map => plain(&[Key::X]),
            Action::NextMethod => plain(&[Key::M]),
            Action::ZoomIn => plain(&[Key::Plus, Key::Equals]),
            Action::ZoomOut => plain(&[Key::Minus]),
            Action::Fit => plain(&[Key::F]),
            Action::Follow => plain(&[Key::L]),
            Action::Reset => plain(&[Key::R]),
            Action::Theme => plain(&[Key::T]),
            Action::Help => plain(&[Key::Questionmark, Key::F1]),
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
