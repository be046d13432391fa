//! Things a button or a key can do. One enum gives each its label, help and keys.

use egui::{Button, Context, FocusDirection, Key, KeyboardShortcut, Modifiers, Popup, Response, Theme, Ui};

use super::Panels;
use crate::scene::{self, Method, Screen};
use crate::text::{Named, named_enum};
use crate::workspace::{Command, Playback};

const ZOOM_STEP: f64 = 1.5;

named_enum! {
    /// Shortcuts with Ctrl come before the same keys without it, as the first match wins.
    pub enum Action {
        LargerText = "Larger text",
        SmallerText = "Smaller text",
        Open = "Open…",
        Next = "Next frame",
        Back = "Back",
        Play = "Play",
        Restart = "Restart",
        End = "Last frame",
        Slower = "Slower",
        Faster = "Faster",
        SwitchScreen = "Step or Compare",
        NextMethod = "Next method",
        ZoomIn = "Zoom in",
        ZoomOut = "Zoom out",
        Fit = "Fit",
        Follow = "Follow",
        Reset = "Reset",
        Theme = "Light or dark",
        Help = "Help",
    }
}

impl Action {
    pub fn help(self) -> &'static str {
        match self {
            Action::Open => "Open a scene file",
            Action::Next => "Go forward one frame",
            Action::Back => "Go back one frame",
            Action::Play => "Play or pause",
            Action::Restart => "Go to frame 0",
            Action::End => "Go to the last frame",
            Action::Slower => "Play slower",
            Action::Faster => "Play faster",
            Action::SwitchScreen => "Switch between Step and Compare",
            Action::NextMethod => "Look at the next method",
            Action::Fit => "Bring the whole run into view",
            Action::Follow => "Keep the sprite in the middle",
            Action::Reset => "Put every slider back",
            Action::Help => "List the keys",
            Action::LargerText | Action::SmallerText | Action::ZoomIn | Action::ZoomOut | Action::Theme => self.name(),
        }
    }

    fn keys(self) -> (Modifiers, &'static [Key]) {
        let plain = |keys: &'static [Key]| (Modifiers::NONE, keys);
        match self {
            Action::LargerText => (Modifiers::COMMAND, &[Key::Plus, Key::Equals]),
            Action::SmallerText => (Modifiers::COMMAND, &[Key::Minus]),
            Action::Open => (Modifiers::COMMAND, &[Key::O]),
            Action::Next => plain(&[Key::ArrowRight, Key::ArrowDown, Key::PageDown]),
            Action::Back => plain(&[Key::ArrowLeft, Key::ArrowUp, Key::PageUp]),
            Action::Play => plain(&[Key::Space]),
            Action::Restart => plain(&[Key::Home]),
            Action::End => plain(&[Key::End]),
            Action::Slower => plain(&[Key::OpenBracket]),
            Action::Faster => plain(&[Key::CloseBracket]),
            Action::SwitchScreen => plain(&[Key::C]),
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
        let name = |key: &Key| match key {
            Key::ArrowRight => "→",
            Key::ArrowLeft => "←",
            Key::ArrowUp => "↑",
            Key::ArrowDown => "↓",
            other => other.symbol_or_name(),
        };
        let names: Vec<String> =
            keys.iter().filter(|key| **key != Key::Equals).map(|key| format!("{prefix}{}", name(key))).collect();
        names.join("  ")
    }
}

/// A widget reached with Tab keeps the keys it needs. A clicker's keys always get through.
fn is_ours(ctx: &Context, key: Key) -> bool {
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    match key {
        Key::PageUp | Key::PageDown => true,
        _ if ctx.text_edit_focused() || Popup::is_any_open(ctx) => false,
        Key::Space | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => !has_focus,
        _ => true,
    }
}

impl Panels<'_> {
    pub(super) fn read_keys(&mut self, ctx: &Context) {
        for &action in Action::ALL {
            let (modifiers, keys) = action.keys();
            for &key in keys.iter().filter(|key| is_ours(ctx, **key)) {
                let shortcut = KeyboardShortcut::new(modifiers, key);
                // Every press counts, even when several arrive within one slow screen frame.
                for _ in 0..ctx.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key))
                {
                    ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                    self.perform(ctx, action);
                }
            }
        }
    }

    /// Adds a button that does `action`, with its help and keys as the tooltip.
    pub(super) fn action_button(&mut self, ui: &mut Ui, action: Action, button: Button<'_>) -> Response {
        let response = ui.add(button).on_hover_text(format!("{}   {}", action.help(), action.keys_text()));
        if response.clicked() {
            self.perform(ui.ctx(), action);
        }
        response
    }

    fn perform(&mut self, ctx: &Context, action: Action) {
        let workspace = self.workspace;
        let speed = workspace.playback().frames_per_second();
        let command = match action {
            Action::Next => Command::Next,
            Action::Back => Command::Back,
            Action::Play => Command::TogglePlay,
            Action::Restart => Command::GoTo(0),
            Action::End => Command::GoTo(workspace.last_frame()),
            Action::Slower => {
                Command::SetSpeed(Playback::SPEEDS.into_iter().rfind(|other| *other < speed).unwrap_or(speed))
            }
            Action::Faster => {
                Command::SetSpeed(Playback::SPEEDS.into_iter().find(|other| *other > speed).unwrap_or(speed))
            }
            Action::SwitchScreen => {
                Command::Show(if workspace.screen() == Screen::Step { Screen::Compare } else { Screen::Step })
            }
            Action::NextMethod if workspace.screen() == Screen::Compare => {
                Command::Focus((workspace.focus() + 1) % workspace.runs().len())
            }
            Action::NextMethod => {
                let next = workspace.focused().lane().method as usize + 1;
                Command::SetMethod { lane: 0, method: Method::ALL[next % Method::ALL.len()] }
            }
            Action::ZoomIn => Command::Zoom { factor: ZOOM_STEP, about: None },
            Action::ZoomOut => Command::Zoom { factor: 1.0 / ZOOM_STEP, about: None },
            Action::Fit => Command::Fit,
            Action::Follow => Command::ToggleFollow,
            Action::Reset => Command::Reset,
            Action::Open => match rfd::FileDialog::new().add_filter("Framestep scene", &["toml"]).pick_file() {
                Some(path) => Command::Open(scene::load_file(&path).map(Box::new)),
                None => return,
            },
            Action::Theme => return ctx.set_theme(if ctx.theme() == Theme::Dark { Theme::Light } else { Theme::Dark }),
            Action::Help => return self.chrome.help_open ^= true,
            Action::LargerText => return self.chrome.text_size = (self.chrome.text_size + 1).min(2),
            Action::SmallerText => return self.chrome.text_size = (self.chrome.text_size - 1).max(-5),
        };
        self.send(command);
    }
}
