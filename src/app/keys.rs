//! Reads the keyboard: shortcuts, a pasted link, and the keys that steer the player.

use egui::{Context, Event, FocusDirection, Key, Modifiers, Popup};

use crate::app::actions::Action;
use crate::app::shared::Shared;
use crate::import;
use crate::lesson::Kind;
use crate::link;
use crate::text::Named;
use crate::workspace::{Command, Held, Workspace};

/// Left, right and jump.
const STEERING_KEYS: [&[Key]; 3] =
    [&[Key::ArrowLeft, Key::A], &[Key::ArrowRight, Key::D], &[Key::Space, Key::ArrowUp, Key::W]];
/// These lie among the steering keys and are easily pressed by mistake, so steering ignores them.
const IGNORED_WHILE_STEERING: [Key; 2] = [Key::ArrowDown, Key::S];

/// Requests an action for every press, in order, even when several arrive in one slow screen frame.
pub fn read_shortcuts(shared: &mut Shared<'_>, ctx: &Context) {
    let as_press = |event: &Event| match event {
        Event::Key { key, modifiers, pressed: true, .. } => Some((*key, *modifiers)),
        _ => None,
    };
    let presses: Vec<(Key, Modifiers)> = ctx.input(|input| input.events.iter().filter_map(as_press).collect());
    for (key, held) in presses {
        if !is_free_for_shortcuts(ctx, key, held) {
            continue;
        }
        // F5 is a clicker's "start the show" button. F5 never ends the show, as that button also sends Escape.
        if key == Key::F5 && !cfg!(target_family = "wasm") {
            shared.send(Command::Present(true));
        }
        if let Some(action) = bound_action(key, held).and_then(|action| meaning_now(shared.workspace, action)) {
            ctx.input_mut(|input| input.consume_key(held, key));
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            shared.request_action(ctx, action);
        }
    }
}

/// A widget reached with Tab keeps the keys it needs. A clicker's keys always get through.
fn is_free_for_shortcuts(ctx: &Context, key: Key, held: Modifiers) -> bool {
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    match key {
        Key::PageUp | Key::PageDown => true,
        Key::S | Key::D | Key::O | Key::N if held.command => true,
        _ if ctx.text_edit_focused() || Popup::is_any_open(ctx) => false,
        Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown => !has_focus,
        _ => true,
    }
}

fn bound_action(key: Key, held: Modifiers) -> Option<Action> {
    Action::ALL.iter().copied().find(|action| {
        let (modifiers, keys) = action.keys();
        keys.contains(&key) && held.matches_logically(modifiers)
    })
}

/// What an action's key does at present. In a lesson, a stray key must not lose the place.
fn meaning_now(workspace: &Workspace, action: Action) -> Option<Action> {
    let lesson = workspace.lesson();
    let is_presenting = workspace.teaching().is_presenting();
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

/// Pasting a link anywhere but in a text box opens it.
pub fn read_pasted_link(shared: &mut Shared<'_>, ctx: &Context) {
    if ctx.text_edit_focused() {
        return;
    }
    let as_link = |event: &Event| match event {
        Event::Paste(pasted) if link::is_link(pasted) => Some(pasted.clone()),
        _ => None,
    };
    if let Some(address) = ctx.input(|input| input.events.iter().find_map(as_link)) {
        shared.send(Command::Open(import::open_link(&address).map(Box::new)));
    }
}

/// Takes the steering keys out of this screen frame's input, before any widget can see them.
pub fn take_steering_keys(ctx: &Context) -> Command {
    ctx.memory_mut(|memory| {
        memory.move_focus(FocusDirection::None);
        memory.stop_text_input();
    });
    ctx.input_mut(|input| {
        let held: Held = STEERING_KEYS.map(|keys| keys.iter().any(|key| input.key_down(*key)));
        let tapped: Held = STEERING_KEYS.map(|keys| keys.iter().any(|key| input.key_pressed(*key)));
        let steers =
            |key: &Key| IGNORED_WHILE_STEERING.contains(key) || STEERING_KEYS.iter().any(|keys| keys.contains(key));
        input.events.retain(|event| !matches!(event, Event::Key { key, .. } if steers(key)));
        Command::Hold { held, tapped }
    })
}
