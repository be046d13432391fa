//! The code card: a lane's listing or a recording's source, with the line that has just run lit.

mod listing;
mod recorded;

use egui::{Rect, Ui};

use crate::base::text::{Named, one_line};
use crate::code::{Language, program};
use crate::lesson::lab::Lab;
use crate::run::walkthrough::Walkthrough;
use crate::ui::host::Clipping;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::editor::{Code, Editor};
use crate::ui::widgets::{CARD_PADDING, card, cut_top, from_right, link_button, row, tab, text, tighten_tabs};
use crate::workspace::{Command, OpenGame, OpenLab, ViewChange, Viewer};
use recorded::RecordedSource;

const TITLE_HEIGHT: f32 = 24.0;
/// Points. A narrower card has its languages and tools on a row of their own.
const ONE_ROW_WIDTH: f32 = 480.0;

#[derive(Default)]
pub struct CodePanel {
    editor: Editor,
    recorded: RecordedSource,
    /// Whether a lab shows what it gives, in place of the student's code.
    shows_given: bool,
}

impl CodePanel {
    /// A card with tabs and tools, which takes its room from the top. A whole listing takes all of it.
    pub fn show_card(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, lines: &Walkthrough) {
        let has_tool_row = room.width() < ONE_ROW_WIDTH;
        let height = listing::wanted_height(lines) + if has_tool_row { TITLE_HEIGHT + 4.0 } else { 0.0 };
        let Some((mut header, mut inside)) = tabbed_card(shared, ui, room, "Code", height) else {
            return;
        };
        if has_tool_row {
            header = title_row(ui, "code tools", &mut inside);
        }
        from_right(&mut header, |ui| tools(shared, ui, lines));
        self.show(shared, ui, inside, lines);
    }

    /// The listing alone.
    pub fn show(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, lines: &Walkthrough) {
        listing::show(shared, ui, room, lines, &mut self.editor);
    }

    /// A lab's code, or what the lab gives, on a card that takes all of `room`.
    pub fn show_lab(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, open: &OpenLab) {
        let mut inside = card(ui, room);
        let mut header = title_row(ui, "code title", &mut inside);
        self.shows_given &= shared.viewer.lit_step().is_none();
        for (shows_given, label) in [(false, if open.is_visit() { "Their code" } else { "Your code" }), (true, "Given")]
        {
            if header.add(tab(ui, label, TextSize::Label, self.shows_given == shows_given)).clicked() {
                self.shows_given = shows_given;
                shared.send(Command::GoTo(shared.viewer.frame()));
            }
        }
        if !open.is_visit() {
            from_right(&mut header, |ui| language_tabs(shared, ui, &Lab::LANGUAGES, open.language()));
        }
        if self.shows_given {
            let given = open.lab().given(open.language());
            let code = Code::new(given.trim(), open.language(), listing::lab_size(inside));
            ui.push_id("given", |ui| Editor::default().show(ui, inside, &code));
        } else if let Some(lines) = shared.viewer.walkthrough() {
            ui.push_id(&open.lab().key, |ui| self.show(shared, ui, inside, &lines));
        }
    }

    /// The student's own source, on a card that takes all of `room` while the code is shown.
    pub fn show_recording(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, open: &OpenGame) {
        let Some(line) = self.recorded.follow(shared.viewer, open) else {
            return;
        };
        let path = &open.game().recording.sources[line.source].path;
        let name = one_line(path.rsplit(['/', '\\']).next().unwrap_or(path), 26);
        let Some((mut header, inside)) = tabbed_card(shared, ui, room, &name, f32::INFINITY) else {
            return;
        };
        let remark =
            text(self.recorded.remark(shared.viewer, open.game()), TextSize::Note.regular(), shared.palette.muted);
        from_right(&mut header, |ui| ui.add(egui::Label::new(remark).truncate()).on_hover_text(one_line(path, 200)));
        self.recorded.show(shared, ui, inside, open, line, &mut self.editor);
    }
}

/// A card whose tabs choose between the code and the numbers. For the code, returns its title row and the room under it.
fn tabbed_card(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, name: &str, height: f32) -> Option<(Ui, Rect)> {
    let is_open = shared.viewer.view().shows_code();
    let height = TITLE_HEIGHT + CARD_PADDING.y * 2.0 + if is_open { height } else { 0.0 };
    let mut inside = card(ui, cut_top(room, height, GAP));
    let mut header = title_row(ui, "code title", &mut inside);
    for (shows_code, label) in [(true, name), (false, "Numbers")] {
        if header.add(tab(ui, label, TextSize::Label, is_open == shows_code)).clicked() {
            shared.send(Command::View(ViewChange::ShowCode(shows_code)));
        }
    }
    is_open.then_some((header, inside))
}

fn title_row(ui: &mut Ui, salt: &str, room: &mut Rect) -> Ui {
    let mut title = row(ui, salt, cut_top(room, TITLE_HEIGHT, 4.0));
    tighten_tabs(&mut title);
    title
}

/// A title and the languages, with no other tools.
pub fn plain_header(shared: &mut Shared<'_>, ui: &mut Ui) {
    tighten_tabs(ui);
    ui.label(text("Code", TextSize::Body.bold(), shared.palette.text));
    from_right(ui, |ui| languages_or_restore(shared, ui));
}

/// Laid out from the right.
fn tools(shared: &mut Shared<'_>, ui: &mut Ui, lines: &Walkthrough) {
    if ui.add(link_button(shared.palette, "Copy")).on_hover_text("Copy this code, with all that it needs").clicked() {
        shared.copy(Clipping::code(text_to_paste(shared.viewer, lines)));
    }
    let offers_formulas = lines.could_show_formulas() && !lines.shows_formulas();
    if offers_formulas && ui.add(link_button(shared.palette, "Formulas")).clicked() {
        shared.send(Command::View(ViewChange::ShowAllCode(false)));
    }
    ui.add_space(6.0);
    languages_or_restore(shared, ui);
}

fn text_to_paste(viewer: &Viewer, lines: &Walkthrough) -> String {
    let (world, language) = (viewer.focused_world(), viewer.code_language());
    if let Some(draft) = viewer.draft() {
        draft.listing.text()
    } else if lines.shows_formulas() {
        program::formulas(world.scene(), lines.listing(), language)
    } else {
        program::physics_only(world, lines.lane(), viewer.view().sprite(), language)
            .unwrap_or_else(|_| lines.listing().text())
    }
}

/// Laid out from the right. Edited code has only its own language.
fn languages_or_restore(shared: &mut Shared<'_>, ui: &mut Ui) {
    let lanes = shared.viewer.lanes();
    if lanes.focused().lane().code().is_some() {
        return restore_button(shared, ui, lanes.focus());
    }
    language_tabs(shared, ui, Language::ALL, shared.viewer.view().language());
}

/// Laid out from the right.
fn language_tabs(shared: &mut Shared<'_>, ui: &mut Ui, languages: &[Language], chosen: Language) {
    for &language in languages.iter().rev() {
        if ui.add(tab(ui, language.name(), TextSize::Note, chosen == language)).clicked() {
            shared.send(Command::View(ViewChange::SetLanguage(language)));
        }
    }
}

/// For the lane at this place on screen.
pub fn restore_button(shared: &mut Shared<'_>, ui: &mut Ui, lane: usize) {
    let button = link_button(shared.palette, "Restore original").wrap_mode(egui::TextWrapMode::Extend);
    if ui.add(button).on_hover_text("Go back to Framestep's own code. Undo brings yours back.").clicked() {
        shared.send(Command::RestoreCode(lane));
    }
}
