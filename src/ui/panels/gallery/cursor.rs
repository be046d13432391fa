//! Which card the arrows have reached.

use egui::{Key, Rect};

pub const ARROWS: [Key; 4] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];

/// The card that `arrow` leads to from the one at `index`. `cards` are in reading order.
pub fn moved(cards: &[Rect], index: usize, arrow: Key) -> usize {
    let Some(from) = cards.get(index) else {
        return 0;
    };
    let nearest_row = match arrow {
        Key::ArrowLeft => return index.saturating_sub(1),
        Key::ArrowRight => return (index + 1).min(cards.len() - 1),
        Key::ArrowUp => cards.iter().rfind(|card| card.top() < from.top()),
        _ => cards.iter().find(|card| card.top() > from.top()),
    };
    let top = nearest_row.unwrap_or(from).top();
    let distance = |at: &usize| (cards[*at].left() - from.left()).abs();
    let row = (0..cards.len()).filter(|at| cards[*at].top() == top);
    row.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(index)
}
