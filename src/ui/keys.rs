//! Reads the keyboard: shortcuts, what is pasted, and the keys that steer the player.

use egui::{Context, Event, FocusDirection, InputState, Key, Modifiers, Popup};

use crate::base::Problem;
use crate::base::text::Named;
use crate::lesson::Kind;
use crate::ui::actions::Action;
use crate::ui::shared::Shared;
use crate::ui::teaching::question::starts_a_number;
use crate::ui::widgets::number_field::Draft;
use crate::workspace::{Activity, Command, Held, OpenLesson, SceneCommand, Viewer, open};

/// Left, right and jump.
const STEERING_KEYS: [&[Key]; 3] =
    [&[Key::ArrowLeft, Key::A], &[Key::ArrowRight, Key::D], &[Key::Space, Key::ArrowUp, Key::W]];
/// These lie among the steering keys and are easily pressed by mistake, so steering ignores them.
const IGNORED_WHILE_STEERING: [Key; 2] = [Key::ArrowDown, Key::S];

/// What the keyboard carries from one screen frame to the next.
#[derive(Default)]
pub struct Keyboard {
    /// Input that waits its turn.
    waiting: Vec<Event>,
    /// The last screen frame had a press, so this one takes none: a dialog needs it to take the keys, or give them back.
    is_settling: bool,
    /// A `.` has blanked the screen, but may yet turn out to begin an answer such as `.28`.
    has_pending_point: bool,
}

impl Keyboard {
    #[cfg(test)]
    pub fn has_input_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// A press may change who has the keys: the gallery, a dialog, a box or the player. So where a slow screen frame
    /// brings several, this lets them through one at a time, and each meets the window as the last one left it.
    /// Characters for a text box change no such thing, and go through together.
    pub fn keep_in_order(&mut self, ctx: &Context, events: &mut Vec<Event>, viewer: &Viewer) {
        events.splice(0..0, self.waiting.drain(..));
        let first = first_press(events, viewer.timeline().is_steering());
        let is_typing = ctx.text_edit_focused() && !viewer.view().is_presenting() && !self.is_settling;
        let must_wait = match first {
            Some(first) if is_typing && is_a_character(&events[first..]) => press_after_characters(events, first),
            _ => {
                let was_settling = self.is_settling;
                self.is_settling = !was_settling && first.is_some();
                if was_settling { first } else { first.and_then(|first| press_after(events, first)) }
            }
        };
        if let Some(at) = must_wait {
            self.waiting = events.split_off(at);
            ctx.request_repaint();
        }
    }

    /// On a blank screen: whether a digit shows that the `.` was a decimal point. If so, the point is typed after all.
    pub fn takes_back_the_point(&mut self, ctx: &Context) -> bool {
        let is_digit = |event: &Event| matches!(event, Event::Text(typed) if typed.starts_with(char::is_numeric));
        let was_a_point = self.has_pending_point && ctx.input(|input| input.events.iter().any(is_digit));
        if was_a_point {
            ctx.input_mut(|input| input.events.insert(0, Event::Text(".".to_owned())));
        }
        was_a_point
    }

    /// Requests an action for a press, and for each of its repeats.
    pub fn read_shortcuts(&mut self, shared: &mut Shared<'_>, ctx: &Context) {
        let viewer = shared.viewer;
        self.has_pending_point = false;
        keep_the_number_on_escape(shared, ctx);
        let as_press = |event: &Event| match event {
            Event::Key { key, modifiers, pressed: true, repeat, .. } => Some((*key, *modifiers, *repeat)),
            _ => None,
        };
        let presses: Vec<_> = ctx.input(|input| input.events.iter().filter_map(as_press).collect());
        for (key, held, is_repeat) in presses {
            if !is_free_for_shortcuts(viewer, ctx, key, held) {
                continue;
            }
            // F5 is a clicker's "start the show" button. F5 never ends the show, as that button also sends Escape.
            if key == Key::F5 && !cfg!(target_family = "wasm") {
                shared.send(Command::Present(true));
            }
            let Some(action) = bound_action(key, held).and_then(|action| meaning_now(shared, action)) else {
                continue;
            };
            ctx.input_mut(|input| input.consume_key(held, key));
            ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            if action == Action::Blank {
                self.has_pending_point = key == Key::Period && wants_a_number(shared.activity) && !shared.is_typing;
                ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
            }
            // A key held a moment too long must not skip an explanation or give away the next answer.
            let would_skip = action == Action::Forward
                && shared.activity.lesson().is_some()
                && !shared.activity.lesson().is_some_and(OpenLesson::is_walk);
            if !(is_repeat && would_skip) {
                shared.request_action(ctx, action);
            }
        }
    }
}

/// The player's keys do not count, since they must act together and at once.
fn first_press(events: &[Event], is_steering: bool) -> Option<usize> {
    events.iter().position(|event| match event {
        Event::Key { key, pressed: true, .. } => !(is_steering && is_taken_by_steering(*key)),
        Event::Text(_) => !is_steering,
        _ => false,
    })
}

/// Whether these events begin with a character, with its key, or with Shift.
fn is_a_character(events: &[Event]) -> bool {
    matches!(
        events,
        [Event::Text(_) | Event::Key { key: Key::ShiftLeft | Key::ShiftRight, .. }, ..]
            | [Event::Key { .. }, Event::Text(_), ..]
    )
}

fn press_after_characters(events: &[Event], first: usize) -> Option<usize> {
    let is_a_press =
        |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { pressed: true, .. });
    (first..events.len()).find(|&at| is_a_press(&events[at]) && !is_a_character(&events[at..]))
}

/// A held key's repeats are part of its press, or they would queue up and go on after it is let go.
fn press_after(events: &[Event], first: usize) -> Option<usize> {
    let mut held_key = None;
    for (at, event) in events.iter().enumerate().skip(first) {
        match *event {
            Event::Key { key, pressed: true, .. } if at == first => held_key = Some(key),
            Event::Key { key, pressed: true, .. } if held_key != Some(key) => return Some(at),
            // A click would take the keys from a box before it had read them.
            Event::PointerButton { pressed: true, .. } => return Some(at),
            Event::Key { key, pressed: false, .. } if held_key == Some(key) => held_key = None,
            _ => {}
        }
    }
    None
}

/// A clicker sends Escape by itself, so in front of a class or a question it leaves a box without cancelling.
/// It still cancels what has been refused.
fn keep_the_number_on_escape(shared: &Shared<'_>, ctx: &Context) {
    let viewer = shared.viewer;
    let is_asking = shared.activity.lesson().is_some_and(|open| open.open_question().is_some());
    if (is_asking || viewer.view().is_presenting()) && Draft::current(ctx).is_some_and(|draft| !draft.is_refused()) {
        ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
    }
}

/// A widget reached with Tab keeps the keys it needs. A clicker's keys always get through.
fn is_free_for_shortcuts(viewer: &Viewer, ctx: &Context, key: Key, held: Modifiers) -> bool {
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
    let presented_box = Draft::current(ctx).filter(|_| viewer.view().is_presenting());
    match key {
        Key::PageUp | Key::PageDown | Key::F5 => true,
        Key::S | Key::D | Key::O | Key::N | Key::Plus | Key::Equals | Key::Minus if held.command => true,
        _ if presented_box.is_some() && (is_arrow || key == Key::B) => held.is_none(),
        Key::Period if presented_box.is_some_and(|draft| draft.has_a_point()) => true,
        _ if ctx.text_edit_focused() || Popup::is_any_open(ctx) => false,
        _ if is_arrow || matches!(key, Key::Space | Key::Enter) => !has_focus,
        _ => true,
    }
}

fn wants_a_number(activity: &Activity) -> bool {
    let question = activity.lesson().and_then(|open| open.open_question());
    question.is_some_and(|question| matches!(question.kind, Kind::Number(_)))
}

fn bound_action(key: Key, held: Modifiers) -> Option<Action> {
    Action::ALL.iter().copied().find(|action| {
        let (modifiers, keys) = action.keys();
        keys.contains(&key) && held.matches_logically(modifiers)
    })
}

/// What an action's key does at present. In a lesson, a stray key must not lose the place.
fn meaning_now(shared: &Shared<'_>, action: Action) -> Option<Action> {
    let viewer = shared.viewer;
    let lesson = shared.activity.lesson();
    let is_presenting = viewer.view().is_presenting();
    match action {
        Action::Blank => is_presenting.then_some(action),
        Action::Edit | Action::MyGame if is_presenting => None,
        _ if lesson.is_none() => Some(action),
        // A lab is left by its buttons, and its arrows step through the code.
        Action::Steer | Action::NextLine | Action::BackLine if shared.activity.lab().is_some() => Some(action),
        Action::Steer => Some(Action::Forward),
        // Some clickers send arrows.
        Action::NextFrame | Action::NextLine if is_presenting => Some(Action::Forward),
        Action::BackFrame | Action::BackLine if is_presenting => Some(Action::Back),
        Action::ZoomOut if wants_a_number(shared.activity) => None,
        Action::SwitchScreen
        | Action::Jump
        | Action::SafeSpeeds
        | Action::NextMethod
        | Action::NextSprite
        | Action::Edit
        | Action::MyGame
        | Action::Hide
        | Action::Save
        | Action::SaveAs => None,
        _ => Some(action),
    }
}

/// Pasting a link, a level or a scene anywhere but in a text box opens it.
pub fn read_pasted(shared: &mut Shared<'_>, ctx: &Context) {
    if ctx.text_edit_focused() {
        return;
    }
    let is_answer =
        |pasted: &str| wants_a_number(shared.activity) && starts_a_number(pasted) && pasted.trim().lines().count() == 1;
    let is_for_the_lab = |pasted: &str| shared.activity.lab().is_some_and(|open| open.lab().is_mentioned_in(pasted));
    let misplaced = Problem::new("it was pasted outside the code", "Click in the code, and paste it again.");
    let take_paste = |input: &mut InputState| {
        let opened = input.events.iter().find_map(|event| match event {
            Event::Paste(pasted) if is_for_the_lab(pasted) => Some(Err(misplaced.clone().within("Your code"))),
            Event::Paste(pasted) if !is_answer(pasted) => Some(open::open_pasted(pasted)),
            _ => None,
        })?;
        // A lesson's question would take rows of digits for the start of an answer.
        input.events.retain(|event| !matches!(event, Event::Paste(_)));
        Some(opened)
    };
    if let Some(opened) = ctx.input_mut(take_paste) {
        shared.send(Command::Open(opened.map(Box::new)));
    }
}

fn is_taken_by_steering(key: Key) -> bool {
    IGNORED_WHILE_STEERING.contains(&key) || STEERING_KEYS.iter().any(|keys| keys.contains(&key))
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
        input.events.retain(|event| !matches!(event, Event::Key { key, .. } if is_taken_by_steering(*key)));
        Command::Scene(SceneCommand::Hold { held, tapped })
    })
}
