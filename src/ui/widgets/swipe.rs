//! Tells a finger that scrolls the page from one that means the widget under it.

use egui::style::ScrollAnimation;
use egui::{Id, Ui, vec2};

/// Points that a finger moves before its direction is known.
const SLOP: f32 = 8.0;
const HANDED_OVER: &str = "drag for the page";

#[derive(Clone, Copy, PartialEq)]
pub enum Swipe {
    /// It has hardly moved yet.
    Undecided,
    Sideways,
    Scrolling,
}

/// The swipe that is on the screen or has just left it. `None` for a mouse or for two fingers.
pub fn swipe(ui: &Ui) -> Option<Swipe> {
    let id = Id::unique("swipe");
    let (is_one_finger, is_down, has_begun, moved) = ui.input(|input| {
        let moved = input.pointer.press_origin().zip(input.pointer.latest_pos()).map(|(from, to)| to - from);
        let is_one_finger = input.any_touches() && input.multi_touch().is_none();
        (is_one_finger, input.any_touches(), input.pointer.any_pressed(), moved.unwrap_or_default())
    });
    let before = ui.data(|data| data.get_temp::<Option<Swipe>>(id)).flatten().filter(|_| !has_begun);
    let now = match before {
        // A finger that lifts without having moved is a tap.
        _ if !is_down => {
            before.filter(|swipe| *swipe != Swipe::Undecided && ui.input(|input| input.pointer.any_released()))
        }
        _ if !is_one_finger => None,
        Some(Swipe::Sideways | Swipe::Scrolling) => before,
        _ if moved.length() < SLOP => Some(Swipe::Undecided),
        _ if moved.x.abs() > moved.y.abs() => Some(Swipe::Sideways),
        _ => Some(Swipe::Scrolling),
    };
    ui.data_mut(|data| data.insert_temp(id, now));
    now
}

/// Hands a drag that a widget has caught to the page around it.
pub fn scroll_page(ui: &Ui, response: &egui::Response) {
    let points = response.drag_delta().y;
    ui.data_mut(|data| *data.get_temp_mut_or_default::<f32>(Id::unique(HANDED_OVER)) += points);
}

/// For the page to call last: any scroll area drawn after the widget would take the drag for its own.
pub fn follow_swipe(page: &Ui) {
    if let Some(points) = page.data_mut(|data| data.remove_temp::<f32>(Id::unique(HANDED_OVER))) {
        page.scroll_with_delta_animation(vec2(0.0, points), ScrollAnimation::none());
    }
}
