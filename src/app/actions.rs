//! Things a button or a key can do. One enum gives each its label, help and keys.

use egui::{Button, Context, Event, FocusDirection, Key, Modifiers, Popup, Response, Theme, Ui};

use super::{Panels, Settings, files};
use crate::code::Language;
use crate::geometry::dvec2;
use crate::scene::{Edit, Scene, Screen};
use crate::text::{Named, named_enum};
use crate::workspace::{Command, Playback, Unit};

const ZOOM_STEP: f64 = 1.5;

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
        ExportPython = "Export for pygame…",
        ExportJava = "Export for Java…",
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
        Map = "Map",
        NextMethod = "Next method",
        ZoomIn = "Zoom in",
        ZoomOut = "Zoom out",
        Fit = "Fit",
        Follow = "Follow",
        Reset = "Reset",
        Edit = "Edit",
        Delete = "Delete",
        FindBug = "Find my bug",
        Share = "Share",
        Theme = "Light or dark",
        Help = "Help",
    }
}

impl Action {
    pub fn help(self) -> &'static str {
        match self {
            Action::Open => "Open a scene or a level",
            Action::OpenLink => "Open a link that was shared with you",
            Action::Share => "Copy a link to this moment",
            Action::New => "Start a new scene",
            Action::SaveAs => "Save under another name",
            Action::Edit => "Move, resize and add things",
            Action::Duplicate => "Copy the selected thing",
            Action::Delete => "Delete the selected thing",
            Action::ExportPython => "Save this lane as a pygame program",
            Action::ExportJava => "Save this lane as a Java program",
            Action::NextFrame => "Go forward one frame",
            Action::BackFrame => "Go back one frame",
            Action::NextLine => "Run the next line of code",
            Action::BackLine => "Take back one line of code",
            Action::Forward => "Forward, by frame or line as last used",
            Action::Back => "Back, by frame or line as last used",
            Action::SkipLoop => "Skip to the loop's next hit, or its end",
            Action::FindBug => "Check the numbers your game printed",
            Action::Play => "Play or pause",
            Action::Steer => "Start or stop steering the player",
            Action::Restart => "Go to frame 0",
            Action::End => "Go to the last frame",
            Action::Slower => "Play slower",
            Action::Faster => "Play faster",
            Action::SwitchScreen => "Switch between Step and Compare",
            Action::Map => "Show or leave the map",
            Action::NextMethod => "Look at the next method",
            Action::Fit => "Bring the whole run into view",
            Action::Follow => "Keep the sprite in view",
            Action::Reset => "Put every slider back",
            Action::Help => "List the keys",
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

    fn keys(self) -> (Modifiers, &'static [Key]) {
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
            Action::OpenLink | Action::ExportPython | Action::ExportJava => plain(&[]),
            Action::Share => plain(&[Key::K]),
            Action::NextFrame => plain(&[Key::ArrowRight]),
            Action::BackFrame => plain(&[Key::ArrowLeft]),
            Action::NextLine => plain(&[Key::ArrowDown]),
            Action::BackLine => plain(&[Key::ArrowUp]),
            Action::Forward => plain(&[Key::PageDown]),
            Action::Back => plain(&[Key::PageUp]),
            Action::SkipLoop => plain(&[Key::O]),
            Action::FindBug => plain(&[Key::G]),
            Action::Play => plain(&[Key::Space]),
            Action::Steer => plain(&[Key::Enter]),
            Action::Restart => plain(&[Key::Home]),
            Action::End => plain(&[Key::End]),
            Action::Slower => plain(&[Key::OpenBracket]),
            Action::Faster => plain(&[Key::CloseBracket]),
            Action::SwitchScreen => plain(&[Key::C]),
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

/// A widget reached with Tab keeps the keys it needs. A clicker's keys always get through.
fn is_ours(ctx: &Context, key: Key, held: Modifiers) -> bool {
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    match key {
        Key::PageUp | Key::PageDown => true,
        Key::S | Key::D | Key::O | Key::N if held.command => true,
        _ if ctx.text_edit_focused() || Popup::is_any_open(ctx) => false,
        Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => !has_focus,
        _ => true,
    }
}

impl Panels<'_> {
    pub(super) fn read_keys(&mut self, ctx: &Context) {
        if let Some(action) = self.chrome.deferred.take() {
            self.perform(ctx, action);
        }
        if self.chrome.bug_form.is_open || self.chrome.link_form.is_some() || self.chrome.pending.is_some() {
            return;
        }
        // In the order pressed, and every press, even when several arrive in one slow screen frame.
        let presses: Vec<(Key, Modifiers)> = ctx.input(|input| {
            let press = |event: &Event| {
                if let Event::Key { key, modifiers, pressed: true, .. } = event {
                    Some((*key, *modifiers))
                } else {
                    None
                }
            };
            input.events.iter().filter_map(press).collect()
        });
        for (key, held) in presses.into_iter().filter(|(key, held)| is_ours(ctx, *key, *held)) {
            let is_bound = |action: &&Action| action.keys().1.contains(&key) && held.matches_logically(action.keys().0);
            if let Some(&action) = Action::ALL.iter().find(is_bound) {
                ctx.input_mut(|input| input.consume_key(held, key));
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.perform(ctx, action);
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

    pub(super) fn perform(&mut self, ctx: &Context, action: Action) {
        if self.is_typing {
            ctx.memory_mut(egui::Memory::stop_text_input);
            ctx.request_repaint();
            return self.chrome.deferred = Some(action);
        }
        let workspace = self.workspace;
        let speed = workspace.playback().frames_per_second();
        let command = match action {
            Action::NextFrame => Command::Next(Unit::Frame),
            Action::BackFrame => Command::Back(Unit::Frame),
            Action::NextLine => Command::Next(Unit::Line),
            Action::BackLine => Command::Back(Unit::Line),
            Action::Forward => Command::Next(workspace.unit()),
            Action::Back => Command::Back(workspace.unit()),
            Action::SkipLoop => Command::SkipLoop,
            Action::Play => Command::TogglePlay,
            Action::Steer => Command::ToggleSteering,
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
            Action::Map => Command::Show(if workspace.map().is_some() { Screen::Compare } else { Screen::Map }),
            Action::NextMethod if workspace.screen() != Screen::Step => {
                Command::Focus((workspace.focus() + 1) % workspace.runs().len())
            }
            Action::NextMethod => {
                let lane = workspace.focused().lane();
                let methods = workspace.world().methods();
                Command::SetLane(0, lane.using(methods[(lane.method as usize + 1) % methods.len()]))
            }
            Action::ZoomIn => Command::Zoom { factor: ZOOM_STEP, about: None },
            Action::ZoomOut => Command::Zoom { factor: 1.0 / ZOOM_STEP, about: None },
            Action::Fit => Command::Fit,
            Action::Follow => Command::ToggleFollow,
            Action::Reset => Command::Reset,
            Action::New => Command::open(Scene::starter()),
            Action::Save | Action::SaveAs => {
                self.save(action == Action::SaveAs);
                return;
            }
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::Edit => Command::ToggleEditing,
            Action::Duplicate | Action::Delete => match workspace.selection() {
                Some(item) if action == Action::Delete => Command::Edit(Edit::Delete(item)),
                Some(item) => Command::Edit(Edit::Duplicate(item, dvec2(1.0, -1.0) * self.handy_length())),
                None => return,
            },
            Action::Open => return self.ask_for_file(ctx, files::OPENABLE),
            Action::OpenLink => return self.ask_for_link(),
            Action::Share => return self.share(ctx),
            Action::ExportPython => return self.export(Language::Python),
            Action::ExportJava => return self.export(Language::Java),
            Action::FindBug => {
                self.chrome.bug_form.is_open = true;
                Command::GoTo(workspace.frame())
            }
            Action::Theme => {
                let dark = ctx.theme() != Theme::Dark;
                self.chrome.settings.dark = Some(dark);
                return ctx.set_theme(if dark { Theme::Dark } else { Theme::Light });
            }
            Action::Help => return self.chrome.help_open ^= true,
            Action::LargerText | Action::SmallerText => {
                let (size, (smallest, largest)) = (&mut self.chrome.settings.text_size, Settings::TEXT_SIZES);
                return *size = (*size + if action == Action::LargerText { 1 } else { -1 }).clamp(smallest, largest);
            }
        };
        self.send(command);
    }
}
