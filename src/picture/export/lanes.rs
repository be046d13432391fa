//! Lanes on their cards, with the words above them, as a drawing.

use super::Drawing;
use super::text::{Face, fit, measure};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::{Font, GAP, HEADER_HEIGHT, Ink, ONE_LINE_WIDTH, Pane, Scheme, arrange};

/// Screen points round a card's contents.
const PADDING: DVec2 = dvec2(12.0, 4.0);

/// Draws the lanes within `room`, less any height that would be blank. `caption` goes underneath.
pub fn draw_lanes(panes: &[Pane<'_>], caption: &str, room: DVec2, scheme: Scheme) -> Drawing {
    let caption_height = if caption.is_empty() { 0.0 } else { 22.0 };
    let (inside, area) = (room - 2.0 * GAP - dvec2(0.0, caption_height), panes[0].stage.board.area.size());
    let mut cards = arrange(inside, panes.len(), area);
    let size = cards[0].size();
    let height = ((size.x - 72.0) * area.y / area.x + 100.0).min(size.y).floor();
    for card in &mut cards {
        let row = (card.min.y / (size.y + GAP)).round();
        *card = Aabb::from_corner(dvec2(card.min.x, row * (height + GAP)) + GAP, size.with_y(height));
    }
    let bottom = cards[cards.len() - 1].max.y;
    let mut drawing = Drawing::new(dvec2(room.x, bottom + GAP + caption_height), scheme);
    panes.iter().zip(cards).for_each(|(pane, card)| draw_lane(&mut drawing, pane, card));
    let caption = fit(caption, Face::Bold, 15.0, inside.x - PADDING.x);
    drawing.text(dvec2(GAP + PADDING.x, bottom + 6.0), &caption, Face::Bold, 15.0, Ink::Text);
    drawing
}

fn draw_lane(drawing: &mut Drawing, pane: &Pane<'_>, card: Aabb) {
    drawing.card(card);
    let mut room = card.grown(-PADDING);
    let (width, (note, note_ink)) = (room.size().x, &pane.note);
    let verdict = fit(&pane.verdict.0, Face::Bold, 15.0, width.min(ONE_LINE_WIDTH - 140.0));
    let (title_width, verdict_width) =
        (measure(pane.title, Face::Bold, 16.0).x + 16.0, measure(&verdict, Face::Bold, 15.0).x);
    let is_one_line = width >= ONE_LINE_WIDTH || verdict.is_empty();
    drawing.text(room.min + dvec2(0.0, 2.0), pane.title, Face::Bold, 16.0, Ink::Text);
    let beside_note = if is_one_line { verdict_width + 20.0 } else { 0.0 };
    if title_width + measure(note, Face::Regular, 14.0).x + beside_note <= width {
        drawing.text(room.min + dvec2(title_width, 4.0), note, Face::Regular, 14.0, *note_ink);
    }
    let offset = if is_one_line { dvec2(width - verdict_width, 3.0) } else { dvec2(0.0, HEADER_HEIGHT + 2.0) };
    drawing.text(room.min + offset, &verdict, Face::Bold, 15.0, pane.verdict.1);
    // The same room on every frame, so that a film's stage does not shift.
    room.min.y += if width >= ONE_LINE_WIDTH { 1.0 } else { 2.0 } * HEADER_HEIGHT + 2.0;

    let measure = |text: &str, font: Font| measure(text, Face::of(font), font.size());
    let stage = pane.stage;
    let (size, magnifier) = stage.beside_magnifier(room.size());
    drawing.figure(room.min, &stage.draw(size, &measure));
    if let Some((stage, place)) = magnifier {
        drawing.figure(room.min + place.min, &stage.draw(place.size(), &measure));
    }
}
