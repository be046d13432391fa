//! Turns key presses into actions, and actions into commands.

use egui::{Button, Context, Event, FocusDirection, Key, Modifiers, Popup, Response, Theme, Ui};

use super::actions::Action;
use super::{Panels, Settings, files};
use crate::code::Language;
use crate::geometry::dvec2;
use crate::lesson::Kind;
use crate::scene::{Edit, Scene, Screen};
use crate::text::Named;
use crate::workspace::{Command, Playback, Unit};

const ZOOM_STEP: f64 = 1.5;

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
            // A clicker's "start the show" button. It never stops it, as the button also sends Escape.
            if key == Key::F5 && !cfg!(target_family = "wasm") {
                self.send(Command::Present(true));
            }
            let is_bound = |action: &&Action| action.keys().1.contains(&key) && held.matches_logically(action.keys().0);
            if let Some(action) = Action::ALL.iter().find(is_bound).and_then(|action| self.as_key(*action)) {
                ctx.input_mut(|input| input.consume_key(held, key));
                ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
                self.perform(ctx, action);
            }
        }
    }

    /// What an action's key does here. In a lesson, a stray key must not lose the place.
    fn as_key(&self, action: Action) -> Option<Action> {
        let (lesson, is_presenting) = (self.workspace.lesson(), self.workspace.is_presenting());
        let wants_a_number = lesson
            .and_then(|teaching| teaching.open_question())
            .is_some_and(|question| matches!(question.kind, Kind::Number(_)));
        match action {
            Action::Blank => is_presenting.then_some(action),
            Action::Edit | Action::FindBug if is_presenting => None,
            _ if lesson.is_none() => Some(action),
            Action::Steer => Some(Action::Forward),
            // Some clickers send arrows.
            Action::NextFrame | Action::NextLine if is_presenting => Some(Action::Forward),
            Action::BackFrame | Action::BackLine if is_presenting => Some(Action::Back),
            Action::ZoomOut if wants_a_number => None,
            Action::SwitchScreen
            | Action::Map
            | Action::NextMethod
            | Action::NextSprite
            | Action::Edit
            | Action::FindBug
            | Action::Hide
            | Action::Save
            | Action::SaveAs => None,
            _ => Some(action),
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
        let pan = |x, y| Command::Pan(dvec2(x, y) * workspace.area().size() / 8.0);
        let command = match action {
            Action::NextFrame => Command::Next(Unit::Frame),
            Action::BackFrame => Command::Back(Unit::Frame),
            Action::NextLine => Command::Next(Unit::Line),
            Action::BackLine => Command::Back(Unit::Line),
            Action::Forward if workspace.lesson().is_some() => Command::Onward,
            Action::Back if workspace.lesson().is_some() => Command::Backward,
            Action::LeaveLesson => Command::LeaveLesson,
            Action::Present => Command::Present(!workspace.is_presenting()),
            Action::Hide => Command::ToggleHiding,
            Action::Blank => {
                self.chrome.is_blank = true;
                if !workspace.playback().is_playing() {
                    return ctx.request_repaint();
                }
                Command::TogglePlay
            }
            Action::NextSprite if workspace.is_editing() => Command::Select(workspace.after_the_selection()),
            Action::NextSprite => Command::SelectSprite((workspace.sprite() + 1) % workspace.scene().sprites.len()),
            Action::PanLeft => pan(-1.0, 0.0),
            Action::PanRight => pan(1.0, 0.0),
            Action::PanUp => pan(0.0, -1.0),
            Action::PanDown => pan(0.0, 1.0),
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
