//! A lane's listing in the editor: the three formulas, or the whole code to change.

use std::ops::Range;

use egui::{CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::base::text::Named;
use crate::code::{Listing, Row};
use crate::picture::Ink;
use crate::run::analysis::Tone;
use crate::run::walkthrough::{Step, Walkthrough};
use crate::scene::Quantity;
use crate::ui::shared::Shared;
use crate::ui::theme::{FORMULA_SIZE, LARGEST_LISTING_SIZE, SMALLEST_LISTING_SIZE, TAUGHT_FORMULA_SIZE, TextSize};
use crate::ui::widgets::cut_bottom;
use crate::ui::widgets::editor::{CHARACTER_WIDTH, Code, Editor, Mark, MarkKind, Note, ROW_HEIGHT, ScrollTarget};
use crate::workspace::{Command, ViewChange, Viewer};

/// Rows kept free for arithmetic.
const SPARE_ROWS: f32 = 2.5;
/// Points, for the line under the code that says what can be done with it.
const HINT_HEIGHT: f32 = 20.0;

pub fn wanted_height(lines: &Walkthrough) -> f32 {
    if !lines.shows_formulas() {
        return f32::INFINITY;
    }
    let rows = if lines.listing().key_rows.is_empty() { 4.0 } else { 5.0 };
    rows * FORMULA_SIZE * ROW_HEIGHT + HINT_HEIGHT + 14.0
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect, lines: &Walkthrough, editor: &mut Editor) {
    hint(shared, ui, &mut room, lines);
    let (size, room) = (fitting_size(shared, lines, room), room.expand2(vec2(6.0, 0.0)));
    // Each listing has its own place to scroll to, and its own cursor.
    let viewer = shared.viewer;
    let method = shared.activity.lab().is_none().then(|| lines.lane().method.name());
    let which = (method, lines.shows_formulas(), viewer.code_language().name());
    let show = if lines.shows_formulas() { formulas } else { whole };
    ui.push_id(which, |ui| show(shared, ui, room, lines.listing(), size, editor));
}

fn whole(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, listing: &Listing, size: f32, editor: &mut Editor) {
    let viewer = shared.viewer;
    let (draft, error) = (viewer.draft(), shared.activity.code_error(viewer));
    let listing = draft.as_deref().map_or(listing, |draft| &draft.listing);
    let text = viewer.typed_text().map_or_else(|| listing.text(), str::to_owned);
    let mut code = Code::new(&text, viewer.code_language(), size);
    code.is_editable = viewer.why_read_only().is_none();
    code.error = error.as_ref();
    if shared.activity.lab().is_some() {
        code.first_number = Some(1);
    } else if !viewer.hidden().rules {
        code.marks = listing.rows().flat_map(|row| marks(row.number, row)).collect();
    }
    // The lines that run are those of the last text that compiled.
    if let Some(step) = viewer.lit_step().filter(|_| draft.is_none()) {
        light(&mut code, viewer, &step, step.first_row..step.row + 1);
    }
    // What is out of sight is brought into it, but never from under the hands of someone who is typing.
    let first_mark = code.marks.first().map(|mark| mark.row);
    let waiting = code.error_row().or(first_mark).filter(|_| !shared.is_typing);
    code.scroll_to = code.scroll_to.or(waiting.map(|row| ScrollTarget { row, moment: (0, 0) }));

    let typed = editor.show(ui, room, &code);
    shared.send_all(typed.text.map(Command::TypeCode));
    if typed.has_left {
        shared.send(Command::EndGesture);
    }
}

/// A key's row comes above the formulas while it is lit. A click anywhere opens the whole code.
fn formulas(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, listing: &Listing, size: f32, editor: &mut Editor) {
    let viewer = shared.viewer;
    let step = viewer.lit_step();
    let is_lit = |row: &&Row| step.as_ref().is_some_and(|step| (step.first_row..=step.row).contains(&row.number));
    let rows: Vec<&Row> = listing.key_rows.iter().filter(is_lit).chain(&listing.main.rows).collect();
    let text = rows.iter().map(|row| row.text.as_str()).collect::<Vec<_>>().join("\n");
    let mut code = Code::new(&text, viewer.code_language(), size);
    if !viewer.hidden().rules {
        code.marks = rows.iter().enumerate().flat_map(|(number, row)| marks(number, row)).collect();
    }
    if let (Some(step), Some(first)) = (&step, rows.iter().position(is_lit)) {
        light(&mut code, viewer, step, first..first + rows.iter().copied().filter(is_lit).count());
    }
    editor.show(ui, room, &code);
    if viewer.why_read_only().is_none() {
        let response =
            ui.interact(room.with_max_y(room.max.y + HINT_HEIGHT), ui.make_persistent_id("all"), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "All code"));
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            shared.send(Command::View(ViewChange::ShowAllCode(true)));
        }
    }
}

/// Takes a line off the bottom of `room`, to say that the code can be changed, or why not.
fn hint(shared: &Shared<'_>, ui: &mut Ui, room: &mut Rect, lines: &Walkthrough) {
    let repair = shared.activity.lesson().and_then(|open| open.repair(shared.viewer));
    let words = match (repair, shared.viewer.why_read_only()) {
        (Some((_, words)), _) => words.to_owned(),
        _ if shared.is_teaching() => return,
        (_, Some(reason)) => reason,
        _ if lines.shows_formulas() => "Click the formulas to see and change all the code.".to_owned(),
        _ if shared.is_typing => "The stage follows as you type. Escape leaves the code.".to_owned(),
        _ => "Click in the code and change it.".to_owned(),
    };
    let (font, color) = match repair {
        Some((Tone::Good, _)) => (TextSize::Title.bold(), shared.palette.ink(Ink::Good)),
        Some(_) => (TextSize::Title.bold(), shared.palette.accent),
        None => (TextSize::Note.regular(), shared.palette.muted),
    };
    let galley = ui.painter().layout(words, font, color, room.width());
    let place = cut_bottom(room, galley.size().y, 4.0);
    ui.place(Rect::from_min_size(place.min, galley.size()), egui::Label::new(galley).selectable(false));
}

/// Lights the step's rows, puts its arithmetic under them, and keeps them in view.
fn light(code: &mut Code<'_>, viewer: &Viewer, step: &Step, rows: Range<usize>) {
    let row = rows.end - 1;
    let mut changed =
        Quantity::ALL.iter().filter(|quantity| step.before.value(**quantity) != step.after.value(**quantity));
    for sum in &step.sums {
        let ink = match sum.answer {
            Some(true) => Ink::Good,
            Some(false) => Ink::Bad,
            None => changed.next().map_or(Ink::Text, |quantity| Ink::of(*quantity)),
        };
        code.notes.push(Note { row, words: sum.lead_in(), result: sum.result.clone(), ink });
    }
    code.lit = rows;
    code.scroll_to =
        Some(ScrollTarget { row, moment: (viewer.frame(), viewer.lines_run().map_or(0, |run| run.index())) });
}

fn marks(number: usize, row: &Row) -> Vec<Mark> {
    let cures: Vec<String> = row.faults.iter().map(|fault| format!("{}: {}", fault.title(), fault.cure())).collect();
    let is_wrong = row.faults.iter().any(|mistake| mistake.is_mistake());
    let fault = if is_wrong { MarkKind::Wrong } else { MarkKind::Different };
    let possible = [
        (row.is_faulty(), fault, cures.join("\n")),
        (row.is_changed, MarkKind::Changed, "You changed this line.".to_owned()),
        (row.has_deletion_below, MarkKind::DeletedBelow, "You deleted code after this line.".to_owned()),
    ];
    possible.into_iter().filter_map(|(has, kind, tooltip)| has.then_some(Mark { row: number, kind, tooltip })).collect()
}

/// The type size at which a lab's longest first line fits.
pub(super) fn lab_size(room: Rect) -> f32 {
    const COLUMNS: f32 = 72.0;
    (room.width() / (COLUMNS * CHARACTER_WIDTH)).floor().clamp(SMALLEST_LISTING_SIZE, LARGEST_LISTING_SIZE)
}

/// The type size, in steps of half a point, at which `update` best fits `room`. It goes by the built-in listing, so
/// that typing never changes it.
fn fitting_size(shared: &Shared<'_>, lines: &Walkthrough, room: Rect) -> f32 {
    if shared.activity.lab().is_some() {
        return lab_size(room);
    }
    let original = shared.viewer.edited_code().map(|_| shared.viewer.original_listing());
    let rows = &original.as_deref().unwrap_or(lines.listing()).main.rows;
    let longest = rows.iter().map(|row| row.text.len()).max().unwrap_or(1) as f32 + 4.0;
    let by_width = room.width() / (longest * CHARACTER_WIDTH);
    let by_height = room.height() / ((rows.len() as f32 + SPARE_ROWS) * ROW_HEIGHT);
    let size = if lines.shows_formulas() {
        by_width.min(if shared.is_teaching() { TAUGHT_FORMULA_SIZE } else { FORMULA_SIZE })
    } else {
        let largest = if shared.is_teaching() { TAUGHT_FORMULA_SIZE } else { LARGEST_LISTING_SIZE };
        by_width.min(by_height).clamp(SMALLEST_LISTING_SIZE, largest)
    };
    (size * 2.0).floor() / 2.0
}
