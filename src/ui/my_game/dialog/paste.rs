//! The line that makes a game print its player, and the box to paste what it printed into.

use std::path::Path;

use egui::{Key, Modifiers, ScrollArea, TextEdit, Ui};

use super::{copyable, has_extension, small_print};
use crate::base::text::{Named, one_line};
use crate::base::{Problem, SceneError};
use crate::my_game::printout::{Printout, print_line};
use crate::scene::Language;
use crate::ui::files::FileRequest;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::fields::{focus_unless_busy, style_text_selection};
use crate::ui::widgets::{error_label, from_right, main_button, numbered_step, tab, tighten_tabs};
use crate::workspace::Command;

const LANGUAGES: [Language; 3] = [Language::Python, Language::Processing, Language::Java];
const HINT: &str = "x=40 y=300 w=20 h=30 vx=5 vy=-12\nx=45 y=289 w=20 h=30 vx=5 vy=-11";
/// A text box lays out all of its text, so a longer file is checked without being shown.
const LONGEST_SHOWN: usize = 200_000;
/// Points.
const BOX_HEIGHT: f32 = 110.0;

#[derive(Default)]
pub struct PastePage {
    /// Kept while the dialog is closed, and in a browser's session, so that nothing pasted is lost.
    pub lines: String,
    /// An index into [`LANGUAGES`].
    language: usize,
    take_start: bool,
    /// The dialog has closed to show the level being opened, and comes back to this page.
    pub(super) has_left_for_a_level: bool,
    error: Option<String>,
}

impl PastePage {
    /// Takes the printed lines from a file that was picked or dropped. Returns whether they were checked at once.
    pub fn take_file(&mut self, shared: &mut Shared<'_>, path: &Path, contents: Result<String, Problem>) -> bool {
        let origin = path.to_string_lossy();
        match contents {
            Ok(lines) if lines.len() > LONGEST_SHOWN => return self.submit(shared, Printout::parse(&lines, &origin)),
            Ok(lines) => self.replace_lines(lines),
            Err(problem) => self.error = Some(problem.within(&origin).to_string()),
        }
        false
    }

    pub fn replace_lines(&mut self, lines: String) {
        self.lines = lines;
        self.error = None;
    }

    /// Returns whether the page is finished with.
    pub fn show(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) -> bool {
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter));
        ui.spacing_mut().item_spacing.y = 6.0;
        numbered_step(ui, 1, |ui| self.has_left_for_a_level = level(shared, ui));
        numbered_step(ui, 2, |ui| self.line_to_add(shared, ui));
        numbered_step(ui, 3, |ui| self.text_box(ui));
        if let Some(error) = &self.error {
            error_label(ui, &error.replace('`', ""));
        }
        let is_asked = ui.horizontal(|ui| self.buttons(shared, ui)).inner || is_entered;
        self.has_left_for_a_level || (is_asked && self.submit(shared, Printout::parse(&self.lines, "Your lines")))
    }

    fn line_to_add(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) {
        ui.label("Add this at the end of your game's loop, with your own variables.");
        ui.horizontal_wrapped(|ui| {
            tighten_tabs(ui);
            for (index, language) in LANGUAGES.into_iter().enumerate() {
                if ui.add(tab(ui, language.name(), TextSize::Label, index == self.language)).clicked() {
                    self.language = index;
                }
            }
        });
        copyable(shared, ui, print_line(LANGUAGES[self.language]));
    }

    fn text_box(&mut self, ui: &mut Ui) {
        ui.label("Play until it goes wrong, and paste what it printed.");
        ScrollArea::vertical().max_height(BOX_HEIGHT).min_scrolled_height(BOX_HEIGHT).show(ui, |ui| {
            style_text_selection(ui);
            let field = TextEdit::multiline(&mut self.lines).font(TextSize::Label.mono()).hint_text(HINT);
            let field = ui.add(field.desired_rows(6).desired_width(f32::INFINITY)).accessible_name("Printed lines");
            focus_unless_busy(ui, &field);
            if field.changed() {
                self.error = None;
            }
        });
        ui.checkbox(&mut self.take_start, "Start the scene's player where the first line has it");
    }

    /// Returns whether the lines are to be checked.
    fn buttons(&mut self, shared: &mut Shared<'_>, ui: &mut Ui) -> bool {
        if ui.button("Open a file…").clicked() {
            shared.request_file(FileRequest::PickPrintout);
        }
        // The last run's lines would otherwise be read together with the next one's.
        if !self.lines.is_empty() && ui.button("Empty the box").clicked() {
            self.replace_lines(String::new());
        }
        let mut is_asked = false;
        from_right(ui, |ui| is_asked = ui.add(main_button(shared.palette, "Find it")).clicked());
        is_asked
    }

    /// Returns whether the lines could be read.
    fn submit(&mut self, shared: &mut Shared<'_>, parsed: Result<Printout, SceneError>) -> bool {
        self.error = parsed.as_ref().err().map(ToString::to_string);
        shared.send_all(parsed.ok().map(|printout| Command::Investigate { printout, take_start: self.take_start }));
        self.error.is_none()
    }
}

/// A file of any other kind may hold printed lines.
pub fn is_a_level(path: &Path) -> bool {
    has_extension(path, &["toml", "tmx", "tmj", "tsx", "tsj", "tx", "tj", "py", "pde", "java"])
}

/// Printed lines hold no walls, so those come from the scene. Returns whether another is to be opened.
fn level(shared: &mut Shared<'_>, ui: &mut Ui) -> bool {
    ui.label(format!("The walls and floors come from the open scene, “{}”.", one_line(&shared.title(), 40)));
    let row = ui.horizontal_wrapped(|ui| {
        let is_asked = ui.button("Open my level…").clicked();
        small_print(ui, "Or build them with Menu > File > New.");
        is_asked
    });
    if row.inner {
        shared.request_file(FileRequest::PickSceneOrLevel);
    }
    row.inner
}
