//! The listing, with the line that has just run lit and its arithmetic under it.

use std::collections::BTreeSet;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Align2, Color32, Frame, Label, Margin, Rect, ScrollArea, Ui, vec2};

use crate::base::text::Named;
use crate::code::program;
use crate::code::{Block, Language, Line, Row};
use crate::picture::board::Walkthrough;
use crate::picture::figure::Ink;
use crate::scene::{Quantity, Setting};
use crate::ui::host::Clipping;
use crate::ui::shared::Shared;
use crate::ui::theme::{
    FORMULA_SIZE, GAP, LARGEST_LISTING_SIZE, Palette, SMALLEST_LISTING_SIZE, TAUGHT_FORMULA_SIZE, TextSize,
};
use crate::ui::widgets::{
    CARD_PADDING, card, column, cut_top, from_right, link_button, quiet, row, tab, text, tighten_tabs,
};
use crate::workspace::{Command, ViewChange, Viewer};

const TITLE_HEIGHT: f32 = 24.0;
/// Points. A narrower card has its languages and tools on a row of their own.
const ONE_ROW_WIDTH: f32 = 480.0;
/// A row's height and a character's width, as shares of the font size.
pub const ROW_HEIGHT: f32 = 1.25;
pub const CHARACTER_WIDTH: f32 = 0.602;
/// Rows kept free for a helper's line and for arithmetic.
const SPARE_ROWS: f32 = 3.5;

#[derive(Default)]
pub struct CodePanel {
    /// The helpers that the user has opened or folded.
    toggled_helpers: BTreeSet<String>,
    /// A helper to scroll to when it is next drawn.
    just_toggled: Option<String>,
    /// The frame, and the number of lines run in it, for which the listing last scrolled itself.
    scrolled_for: Option<(u32, usize)>,
}

/// Where the lit line's arithmetic goes.
#[derive(Clone, Copy)]
enum ArithmeticPlace<'a> {
    /// Under this block's lit row. `inner` is the row that really ran, if that is in a folded helper.
    Here { inner: Option<&'a Row> },
    /// In the open helper that this block calls.
    InHelper,
}

impl CodePanel {
    /// A card with tabs and tools, which takes its room from the top. A whole listing takes all of it.
    pub fn show_card(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, lines: &Walkthrough) {
        let is_open = shared.viewer.view().shows_code();
        let body = if is_open { wanted_height(lines) } else { 0.0 };
        let has_tool_row = is_open && room.width() < ONE_ROW_WIDTH;
        let titles = if has_tool_row { 2.0 * TITLE_HEIGHT + 4.0 } else { TITLE_HEIGHT };
        let mut inside = card(ui, cut_top(room, titles + CARD_PADDING.y * 2.0 + body, GAP));
        let mut header = row(ui, "code title", cut_top(&mut inside, TITLE_HEIGHT, 4.0));
        tighten_tabs(&mut header);
        for (shows_code, label) in [(true, "Code"), (false, "Numbers")] {
            if header.add(tab(ui, label, TextSize::Label, is_open == shows_code)).clicked() {
                shared.send(Command::View(ViewChange::ShowCode(shows_code)));
            }
        }
        if has_tool_row {
            header = row(ui, "code tools", cut_top(&mut inside, TITLE_HEIGHT, 4.0));
            tighten_tabs(&mut header);
        }
        if is_open {
            from_right(&mut header, |ui| tools(shared, ui, lines));
            self.show(shared, ui, inside, lines);
        }
    }

    /// The listing alone.
    pub fn show(&mut self, shared: &Shared<'_>, ui: &mut Ui, room: Rect, lines: &Walkthrough) {
        let listing = lines.listing();
        let size = fitting_size(shared, lines, room);
        let lit = shared.viewer.lines_run().and_then(|run| Line::of(&run.latest().event));
        // A faulty helper starts open, so a click folds it.
        let is_open = |helper: &&Block| helper.has_fault() != self.toggled_helpers.contains(helper.name());
        let open: Vec<&Block> = listing.helpers.iter().filter(is_open).collect();
        let in_helper =
            lit.and_then(|line| listing.helpers.iter().find_map(|helper| Some((helper, helper.row_of(line)?))));
        let here = ArithmeticPlace::Here { inner: None };
        let for_main = match in_helper {
            Some((helper, _)) if open.contains(&helper) => ArithmeticPlace::InHelper,
            Some((_, row)) => ArithmeticPlace::Here { inner: Some(row) },
            None => here,
        };

        let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        scroll.show(&mut column(ui, "code", room.expand2(vec2(6.0, 0.0))), |ui| {
            ui.spacing_mut().item_spacing.y = if lines.shows_formulas() { size * 0.15 } else { 0.0 };
            let key_row = listing.key_rows.iter().find(|row| lit.is_some_and(|line| row.lines.contains(&line)));
            self.block(shared, ui, &Block { rows: key_row.into_iter().cloned().collect() }, size, lit, here);
            self.block(shared, ui, &listing.main, size, lit, for_main);
            if !listing.helpers.is_empty() && !shared.is_teaching() {
                self.helper_switches(shared, ui, &listing.helpers, &open);
            }
            for helper in open {
                ui.add_space(8.0);
                let shown = ui.scope(|ui| self.block(shared, ui, helper, SMALLEST_LISTING_SIZE, lit, here));
                if self.just_toggled.take_if(|name| name == helper.name()).is_some() {
                    shown.response.scroll_to_me(None);
                }
            }
        });
    }

    fn block(
        &mut self,
        shared: &Shared<'_>,
        ui: &mut Ui,
        block: &Block,
        size: f32,
        lit: Option<Line>,
        place: ArithmeticPlace<'_>,
    ) {
        let palette = shared.palette;
        let is_lit = |row: &Row| lit.is_some_and(|line| row.lines.contains(&line));
        let last_lit = block.rows.iter().rposition(is_lit);
        for (index, row) in block.rows.iter().enumerate() {
            let is_faulty = !row.faults.is_empty();
            let is_wrong = row.faults.iter().any(|mistake| mistake.is_mistake());
            let mark = if is_wrong { ("✗", Ink::Bad) } else { ("•", Ink::Text) };
            let fill = if is_lit(row) {
                palette.lit
            } else if is_faulty {
                palette.ink(mark.1).gamma_multiply(0.12)
            } else {
                Color32::TRANSPARENT
            };
            let shown = Frame::new().fill(fill).inner_margin(Margin { left: 18, ..Margin::ZERO }).show(ui, |ui| {
                ui.set_width(ui.available_width());
                hanging_row(ui, &row.text, size, palette);
                if last_lit == Some(index)
                    && let ArithmeticPlace::Here { inner } = place
                {
                    arithmetic(shared, ui, row, inner, size);
                }
            });
            if is_faulty || is_lit(row) {
                let (sign, ink) = if is_faulty && (is_wrong || !is_lit(row)) { mark } else { ("▸", Ink::Text) };
                let at = shown.response.rect.left_top() + vec2(9.0, size * ROW_HEIGHT / 2.0);
                ui.painter().text(at, Align2::CENTER_CENTER, sign, TextSize::Body.bold(), palette.ink(ink));
            }
            if last_lit == Some(index)
                && matches!(place, ArithmeticPlace::Here { .. })
                && self.has_stepped(shared.viewer)
            {
                shown.response.scroll_to_me(None);
            }
            if is_faulty {
                let cures: Vec<String> =
                    row.faults.iter().map(|mistake| format!("{}: {}", mistake.title(), mistake.cure())).collect();
                shown.response.on_hover_text(cures.join("\n"));
            }
        }
    }

    /// True once for each new line, so that the user can scroll away from it.
    fn has_stepped(&mut self, viewer: &Viewer) -> bool {
        let now = Some((viewer.frame(), viewer.lines_run().map_or(0, |run| run.steps().len())));
        let has_stepped = self.scrolled_for != now;
        self.scrolled_for = now;
        has_stepped
    }

    fn helper_switches(&mut self, shared: &Shared<'_>, ui: &mut Ui, helpers: &[Block], open: &[&Block]) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding = vec2(4.0, 0.0);
            ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
            ui.label(text("  Helpers", TextSize::Note.regular(), shared.palette.muted));
            for helper in helpers {
                let label = format!("{} {}", if open.contains(&helper) { "▾" } else { "▸" }, helper.name());
                let button = quiet(text(label, TextSize::Fitted(SMALLEST_LISTING_SIZE).mono(), shared.palette.accent))
                    .wrap_mode(egui::TextWrapMode::Extend);
                if ui.add(button).clicked() && !self.toggled_helpers.remove(helper.name()) {
                    self.toggled_helpers.insert(helper.name().to_owned());
                    self.just_toggled = Some(helper.name().to_owned());
                }
            }
        });
    }
}

/// A title and the languages, with no other tools.
pub fn plain_header(shared: &mut Shared<'_>, ui: &mut Ui) {
    tighten_tabs(ui);
    ui.label(text("Code", TextSize::Body.bold(), shared.palette.text));
    from_right(ui, |ui| language_tabs(shared, ui));
}

/// Laid out from the right.
fn tools(shared: &mut Shared<'_>, ui: &mut Ui, lines: &Walkthrough) {
    if ui.add(link_button(shared.palette, "Copy")).on_hover_text("Copy this code, with all that it needs").clicked() {
        shared.copy(Clipping::code(text_to_paste(shared.viewer, lines)));
    }
    let other_view = if lines.shows_formulas() { "All code" } else { "Formulas" };
    if lines.could_show_formulas() && ui.add(link_button(shared.palette, other_view)).clicked() {
        shared.send(Command::View(ViewChange::ShowAllCode(!shared.viewer.view().shows_all_code())));
    }
    ui.add_space(6.0);
    language_tabs(shared, ui);
}

fn text_to_paste(viewer: &Viewer, lines: &Walkthrough) -> String {
    let (world, view) = (viewer.focused_world(), viewer.view());
    if lines.shows_formulas() {
        program::formulas(world.scene(), lines.listing(), view.language())
    } else {
        program::physics_only(world, lines.lane(), view.sprite(), lines.listing().language)
            .unwrap_or_else(|_| lines.listing().text())
    }
}

/// Laid out from the right.
fn language_tabs(shared: &mut Shared<'_>, ui: &mut Ui) {
    for &language in Language::ALL.iter().rev() {
        if ui.add(tab(ui, language.name(), TextSize::Note, shared.viewer.view().language() == language)).clicked() {
            shared.send(Command::View(ViewChange::SetLanguage(language)));
        }
    }
}

fn wanted_height(lines: &Walkthrough) -> f32 {
    if !lines.shows_formulas() {
        return f32::INFINITY;
    }
    let rows = if lines.listing().key_rows.is_empty() { 4.0 } else { 5.0 };
    rows * FORMULA_SIZE * (ROW_HEIGHT + 0.15) + 14.0
}

/// The type size, in steps of half a point, at which the code best fits `room`.
fn fitting_size(shared: &Shared<'_>, lines: &Walkthrough, room: Rect) -> f32 {
    let rows = &lines.listing().main.rows;
    let longest = rows.iter().map(|row| row.text.len()).max().unwrap_or(1) as f32 + 4.0;
    let by_width = room.width() / (longest * CHARACTER_WIDTH);
    let by_height = (room.height() - 24.0) / ((rows.len() as f32 + SPARE_ROWS) * ROW_HEIGHT);
    let size = if lines.shows_formulas() {
        by_width.min(if shared.is_teaching() { TAUGHT_FORMULA_SIZE } else { FORMULA_SIZE })
    } else {
        let largest = if shared.is_teaching() { TAUGHT_FORMULA_SIZE } else { LARGEST_LISTING_SIZE };
        by_width.min(by_height).clamp(SMALLEST_LISTING_SIZE, largest)
    };
    (size * 2.0).floor() / 2.0
}

/// `inner` is the line that really ran, when that is in a folded helper.
fn arithmetic(shared: &Shared<'_>, ui: &mut Ui, row: &Row, inner: Option<&Row>, size: f32) {
    let Some(step) = shared.viewer.lit_step() else {
        return;
    };
    let indent = row.text.len() - row.text.trim_start().len() + 2;
    let margin = Margin { left: (indent as f32 * size * CHARACTER_WIDTH).min(100.0) as i8, bottom: 2, ..Margin::ZERO };
    Frame::new().inner_margin(margin).show(ui, |ui| {
        if let Some(inner) = inner {
            ui.add(
                Label::new(colored(&format!("↳ {}", inner.text.trim_start()), SMALLEST_LISTING_SIZE, shared.palette))
                    .wrap(),
            );
        }
        let mut changed =
            Quantity::ALL.iter().filter(|quantity| step.before.value(**quantity) != step.after.value(**quantity));
        for sum in &step.sums {
            let ink = match sum.answer {
                Some(true) => Ink::Good,
                Some(false) => Ink::Bad,
                None => changed.next().map_or(Ink::Text, |quantity| Ink::of(*quantity)),
            };
            let mut job = LayoutJob::default();
            let format = |font, color| TextFormat { valign: Align::Center, ..TextFormat::simple(font, color) };
            job.append(&sum.lead_in(), 0.0, format(TextSize::Fitted(size + 1.0).regular(), shared.palette.text));
            job.append(&sum.result, 0.0, format(TextSize::Fitted(size + 1.0).bold(), shared.palette.ink(ink)));
            ui.add(Label::new(job).wrap());
        }
    });
}

/// A row that is too long for the panel goes on further in than it began, so that the nesting still shows.
fn hanging_row(ui: &mut Ui, row: &str, size: f32, palette: Palette) {
    let hang = ((row.len() - row.trim_start().len() + 4) as f32 * size * CHARACTER_WIDTH).round().min(100.0);
    let mut job = colored(row, size, palette);
    if let Some(first) = job.sections.first_mut() {
        first.leading_space = -hang;
    }
    Frame::new()
        .inner_margin(Margin { left: hang as i8, ..Margin::ZERO })
        .show(ui, |ui| ui.add(Label::new(job).wrap()));
}

/// Each quantity has the colour of its arrow, and comments are grey.
pub fn colored(row: &str, size: f32, palette: Palette) -> LayoutJob {
    let (code, comment) = row.split_at(row.find("//").or(row.find('#')).unwrap_or(row.len()));
    let format = |color| TextFormat {
        line_height: Some(size * ROW_HEIGHT),
        ..TextFormat::simple(TextSize::Fitted(size).mono(), color)
    };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut job = LayoutJob::default();
    for piece in code.split_inclusive(|c| !is_word(c)) {
        let word = piece.trim_end_matches(|c| !is_word(c));
        let ink = match word {
            "change_x" | "step_x" | "move_x" => Ink::ChangeX,
            "change_y" | "step_y" | "move_y" => Ink::ChangeY,
            "self" => Ink::Muted,
            _ => Setting::from_name(word).map_or(Ink::Text, Ink::from),
        };
        job.append(word, 0.0, format(palette.ink(ink)));
        job.append(&piece[word.len()..], 0.0, format(palette.text));
    }
    job.append(comment, 0.0, format(palette.muted));
    job
}
