//! Says what a recording holds, before any link to it is made.

use egui::{Context, Ui};

use crate::app::shared::Shared;
use crate::app::widgets::fields::focus_unless_busy;
use crate::app::widgets::{dialog_width, main_button, modal};
use crate::recording::Recording;
use crate::text::{count, one_line};

/// Any more are only counted.
const MOST_FILES_NAMED: usize = 6;

#[derive(Default)]
pub struct ShareRecordingDialog {
    /// What the link would hold, while the dialog is open.
    contents: Option<String>,
}

impl ShareRecordingDialog {
    pub fn open(&mut self, recording: &Recording) {
        self.contents = Some(contents(recording));
    }

    pub fn is_open(&self) -> bool {
        self.contents.is_some()
    }

    pub fn show(&mut self, shared: &mut Shared<'_>, ctx: &Context) {
        let Some(contents) = &self.contents else {
            return;
        };
        let dialog = modal(ctx, "share a recording", |ui| form(shared, ui, contents));
        if dialog.inner || dialog.should_close() {
            self.contents = None;
        }
    }
}

/// Returns whether the user has answered.
fn form(shared: &mut Shared<'_>, ui: &mut Ui, contents: &str) -> bool {
    ui.set_width(dialog_width(ui.ctx(), 520.0));
    ui.spacing_mut().item_spacing.y = 10.0;
    ui.heading("Share this recording?");
    ui.label(contents);
    ui.label("Opening the link never runs any code.");
    let buttons = ui.horizontal(|ui| {
        let agree = ui.add(main_button(shared.palette, "Make the link"));
        focus_unless_busy(ui, &agree);
        if agree.clicked() {
            shared.request_link();
        }
        ui.button("Cancel").clicked() || agree.clicked()
    });
    buttons.inner
}

fn contents(recording: &Recording) -> String {
    if recording.sources.is_empty() {
        return "The link holds your level and how you played, but none of your source code.".to_owned();
    }
    let named = recording.sources.iter().take(MOST_FILES_NAMED);
    let mut files = named.map(|source| one_line(&source.path, 40)).collect::<Vec<_>>().join(", ");
    if recording.sources.len() > MOST_FILES_NAMED {
        files += &format!(" and {}", count(recording.sources.len() - MOST_FILES_NAMED, "other file"));
    }
    format!("The link holds your game's source code: {files}. Anyone who has the link can read all of it.")
}
