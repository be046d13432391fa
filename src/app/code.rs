//! The listing, with the line that has just run lit and its arithmetic under it.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, Frame, Id, Label, Margin, Rect, ScrollArea, Ui, vec2};

use super::theme::Palette;
use super::widgets::{column, from_right, quiet, tab, text};
use super::{Panels, theme};
use crate::code::{Block, Language, Line, Row};
use crate::figure::Ink;
use crate::scene::Quantity;
use crate::text::Named;
use crate::workspace::{Command, Lines};

/// Font sizes: the three formulas, the same in a lesson, and the most and least for a whole listing.
const FORMULA_SIZE: f32 = 18.0;
const TAUGHT_FORMULA_SIZE: f32 = 22.0;
const LISTING_SIZES: (f32, f32) = (12.5, 15.0);
/// A row's height and a character's width, as shares of the font size.
const ROW_HEIGHT: f32 = 1.25;
const CHARACTER_WIDTH: f32 = 0.602;
/// Rows kept free for a helper's line and for arithmetic.
const SPARE_ROWS: f32 = 3.5;

impl Panels<'_> {
    /// The height that the three formulas need. A whole listing takes all there is.
    pub(super) fn code_height(&self, lines: &Lines) -> Option<f32> {
        let rows = if lines.listing().key_rows.is_empty() { 4.0 } else { 5.0 };
        lines.shows_formulas().then_some(rows * FORMULA_SIZE * (ROW_HEIGHT + 0.15) + 14.0)
    }

    pub(super) fn code_tools(&mut self, ui: &mut Ui, lines: &Lines) {
        from_right(ui, |ui| {
            let link = |label| quiet(text(label, theme::regular(14.0), self.palette.accent));
            let (copy, all) = (link("Copy"), link(if lines.shows_formulas() { "All code" } else { "Formulas" }));
            if ui.add(copy).on_hover_text("Copy this code, with its helpers").clicked() {
                ui.ctx().copy_text(lines.listing().text());
            }
            if lines.could_show_formulas() && ui.add(all).clicked() {
                self.send(Command::ToggleAllCode);
            }
            ui.add_space(6.0);
            self.language_tabs(ui);
        });
    }

    /// From the right.
    pub(super) fn language_tabs(&mut self, ui: &mut Ui) {
        for &language in Language::ALL.iter().rev() {
            if ui.add(tab(ui, language.name(), 13.0, self.workspace.language() == language)).clicked() {
                self.chrome.settings.language = Some(language);
                self.send(Command::SetLanguage(language));
            }
        }
    }

    pub(super) fn code(&mut self, ui: &mut Ui, room: Rect, lines: &Lines) {
        let listing = lines.listing();
        let longest = listing.main.rows.iter().map(|row| row.text.len()).max().unwrap_or(1) as f32 + 4.0;
        let by_width = room.width() / (longest * CHARACTER_WIDTH);
        let by_height = (room.height() - 24.0) / ((listing.main.rows.len() as f32 + SPARE_ROWS) * ROW_HEIGHT);
        let size = if lines.shows_formulas() {
            by_width.min(if self.is_teaching() { TAUGHT_FORMULA_SIZE } else { FORMULA_SIZE })
        } else {
            by_width.min(by_height).clamp(LISTING_SIZES.0, LISTING_SIZES.1)
        };
        let size = (size * 2.0).floor() / 2.0;
        let lit = self.workspace.steps_so_far().last().and_then(|step| Line::of(&step.event));
        // A faulty helper starts open, so a click folds it.
        let open: Vec<&Block> = listing
            .helpers
            .iter()
            .filter(|helper| helper.has_fault() != self.chrome.toggled_helpers.contains(helper.name()))
            .collect();
        let in_helper =
            lit.and_then(|line| listing.helpers.iter().find_map(|helper| Some((helper, helper.row_of(line)?))));

        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(
            &mut column(ui, "code", room.expand2(vec2(6.0, 0.0))),
            |ui| {
                ui.spacing_mut().item_spacing.y = if lines.shows_formulas() { size * 0.15 } else { 0.0 };
                let key_row = listing.key_rows.iter().find(|row| lit.is_some_and(|line| row.lines.contains(&line)));
                self.block(ui, &Block { rows: key_row.into_iter().cloned().collect() }, size, lit, Detail::Here(None));
                match in_helper {
                    Some((helper, _)) if open.contains(&helper) => {
                        self.block(ui, &listing.main, size, lit, Detail::Elsewhere)
                    }
                    other => self.block(ui, &listing.main, size, lit, Detail::Here(other.map(|(_, row)| row))),
                }
                if !listing.helpers.is_empty() && !self.is_teaching() {
                    self.helper_switches(ui, &listing.helpers, &open);
                }
                for helper in open {
                    ui.add_space(8.0);
                    let shown = ui.scope(|ui| self.block(ui, helper, LISTING_SIZES.0, lit, Detail::Here(None)));
                    if self.chrome.helper_just_toggled.take_if(|name| name == helper.name()).is_some() {
                        shown.response.scroll_to_me(None);
                    }
                }
            },
        );
    }

    fn block(&mut self, ui: &mut Ui, block: &Block, size: f32, lit: Option<Line>, detail: Detail<'_>) {
        let palette = self.palette;
        let is_lit = |row: &Row| lit.is_some_and(|line| row.lines.contains(&line));
        let last_lit = block.rows.iter().rposition(is_lit);
        for (index, row) in block.rows.iter().enumerate() {
            let fault_tint = row.faults.first().map(|_| palette.ink(Ink::Bad).gamma_multiply(0.12));
            let fill = if is_lit(row) { palette.lit } else { fault_tint.unwrap_or(Color32::TRANSPARENT) };
            let shown = Frame::new().fill(fill).inner_margin(Margin { left: 18, ..Margin::ZERO }).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.add(Label::new(colored(&row.text, size, palette)).wrap());
                if let (true, Detail::Here(inner)) = (last_lit == Some(index), detail) {
                    self.arithmetic(ui, row, inner, size);
                }
            });
            let sign = row.faults.first().map(|_| ("✗", Ink::Bad)).or(is_lit(row).then_some(("▸", Ink::Text)));
            if let Some((sign, ink)) = sign {
                let at = shown.response.rect.left_top() + vec2(9.0, size * ROW_HEIGHT / 2.0);
                ui.painter().text(at, egui::Align2::CENTER_CENTER, sign, theme::bold(15.0), palette.ink(ink));
            }
            if last_lit == Some(index) && matches!(detail, Detail::Here(_)) && self.has_stepped(ui) {
                shown.response.scroll_to_me(None);
            }
            if !row.faults.is_empty() {
                let cures: Vec<String> =
                    row.faults.iter().map(|pitfall| format!("{}: {}", pitfall.name(), pitfall.cure())).collect();
                shown.response.on_hover_text(cures.join("\n"));
            }
        }
    }

    /// True once for each new line, so that the user can scroll away from it.
    fn has_stepped(&self, ui: &Ui) -> bool {
        let (id, now) = (Id::unique("lit line"), (self.workspace.frame(), self.workspace.steps_so_far().len()));
        let before = ui.data(|data| data.get_temp(id));
        ui.data_mut(|data| data.insert_temp(id, now));
        before != Some(now)
    }

    /// `inner` is the line that really ran, when that is in a folded helper.
    fn arithmetic(&self, ui: &mut Ui, row: &Row, inner: Option<&Row>, size: f32) {
        let (Some(narration), Some(step)) = (self.workspace.narration(), self.workspace.steps_so_far().last()) else {
            return;
        };
        let indent = row.text.len() - row.text.trim_start().len() + 2;
        let margin =
            Margin { left: (indent as f32 * size * CHARACTER_WIDTH).min(100.0) as i8, bottom: 2, ..Margin::ZERO };
        Frame::new().inner_margin(margin).show(ui, |ui| {
            if let Some(inner) = inner {
                ui.add(
                    Label::new(colored(&format!("↳ {}", inner.text.trim_start()), LISTING_SIZES.0, self.palette))
                        .wrap(),
                );
            }
            let mut changed =
                Quantity::ALL.iter().filter(|quantity| step.before.value(**quantity) != step.after.value(**quantity));
            for sum in &narration.arithmetic {
                let (work, result) = sum.split_at(sum.rfind('→').map_or(0, |arrow| arrow + '→'.len_utf8()));
                let ink = match result.trim() {
                    "true" => Ink::Good,
                    "false" => Ink::Bad,
                    _ => changed.next().map_or(Ink::Text, |quantity| Ink::of(*quantity)),
                };
                let mut job = LayoutJob::default();
                let format = |font, color| TextFormat { valign: Align::Center, ..TextFormat::simple(font, color) };
                job.append(work, 0.0, format(theme::regular(size + 1.0), self.palette.text));
                job.append(result, 0.0, format(theme::bold(size + 1.0), self.palette.ink(ink)));
                ui.add(Label::new(job).wrap());
            }
        });
    }

    fn helper_switches(&mut self, ui: &mut Ui, helpers: &[Block], open: &[&Block]) {
        ui.add_space(4.0);
        ui.horizontal_wrapped(|ui| {
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (vec2(4.0, 0.0), vec2(2.0, 0.0));
            ui.label(text("  Helpers", theme::regular(13.0), self.palette.muted));
            for helper in helpers {
                let label = format!("{} {}", if open.contains(&helper) { "▾" } else { "▸" }, helper.name());
                let button =
                    quiet(text(label, theme::mono(12.5), self.palette.accent)).wrap_mode(egui::TextWrapMode::Extend);
                if ui.add(button).clicked() && !self.chrome.toggled_helpers.remove(helper.name()) {
                    self.chrome.toggled_helpers.insert(helper.name().to_owned());
                    self.chrome.helper_just_toggled = Some(helper.name().to_owned());
                }
            }
        });
    }
}

/// Where the lit line's arithmetic goes.
#[derive(Clone, Copy)]
enum Detail<'a> {
    Here(Option<&'a Row>),
    /// In the open helper that this block calls.
    Elsewhere,
}

/// Each quantity has the colour of its arrow, and comments are grey.
fn colored(row: &str, size: f32, palette: Palette) -> LayoutJob {
    let (code, comment) = row.split_at(row.find("//").or(row.find('#')).unwrap_or(row.len()));
    let format =
        |color| TextFormat { line_height: Some(size * ROW_HEIGHT), ..TextFormat::simple(theme::mono(size), color) };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut job = LayoutJob::default();
    for piece in code.split_inclusive(|c| !is_word(c)) {
        let word = piece.trim_end_matches(|c| !is_word(c));
        let ink = match word {
            "change_x" | "move_speed" | "step_x" | "move_x" => Ink::ChangeX,
            "change_y" | "jump_speed" | "step_y" | "move_y" => Ink::ChangeY,
            "gravity" => Ink::Gravity,
            "self" => Ink::Muted,
            _ => Ink::Text,
        };
        job.append(word, 0.0, format(palette.ink(ink)));
        job.append(&piece[word.len()..], 0.0, format(palette.text));
    }
    job.append(comment, 0.0, format(palette.muted));
    job
}
