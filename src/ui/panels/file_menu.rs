//! The Menu's File and Export pages.

use std::path::PathBuf;

use egui::{Button, Ui};

use crate::base::text::one_line;
use crate::picture::export::Handout;
use crate::picture::worksheet::Edition;
use crate::ui::actions::Action;
use crate::ui::files::{FileRequest, RecoveryRequest};
use crate::ui::host::Host;
use crate::ui::panels::menu::{action_items, named_item};
use crate::ui::panels::worksheet_menu;
use crate::ui::shared::Shared;
use crate::ui::widgets::menu_heading;

pub fn files(shared: &mut Shared<'_>, ui: &mut Ui, host: &Host) {
    action_items(shared, ui, &[Action::New, Action::Open, Action::OpenLink]);
    if shared.activity.game().is_some() {
        named_item(shared, ui, Action::Save, "Save the recording…");
        named_item(shared, ui, Action::SaveAs, "Save as a scene…");
    } else if shared.activity.lesson().is_none() {
        action_items(shared, ui, &[Action::Save, Action::SaveAs]);
    }
    if ui.button("Recover work…").clicked() {
        shared.request_file(FileRequest::Recovery(RecoveryRequest::List));
        ui.close();
    }
    if ui.button("Mark a class…").on_hover_text("Choose a zip, or the files that were handed in").clicked() {
        shared.request_file(FileRequest::PickClass);
        ui.close();
    }
    recent_items(shared, ui, host.store.recent());
}

pub fn exports(shared: &mut Shared<'_>, ui: &mut Ui) {
    menu_heading(ui, "A game that runs");
    action_items(shared, ui, &[Action::ExportProcessing, Action::ExportJava, Action::ExportPython]);
    ui.separator();
    menu_heading(ui, "For a class");
    handout_items(shared, ui);
}

fn handout_items(shared: &mut Shared<'_>, ui: &mut Ui) {
    for (label, kind) in [
        ("Picture for slides (PNG)…", Handout::Png),
        ("Picture to edit (SVG)…", Handout::Svg),
        ("Looping GIF of the run…", Handout::Gif),
    ] {
        // The map has no stage to picture.
        if ui.add_enabled(shared.viewer.safe_speeds().is_none(), Button::new(label)).clicked() {
            shared.request_file(FileRequest::ExportHandout { kind, edition: Edition::default() });
            ui.close();
        }
    }
    worksheet_menu::show(shared, ui);
}

fn recent_items(shared: &mut Shared<'_>, ui: &mut Ui, paths: Vec<PathBuf>) {
    if !paths.is_empty() {
        ui.separator();
        menu_heading(ui, "Recent");
    }
    for path in paths {
        let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy(), 40);
        if ui.add(Button::new(name).truncate()).on_hover_text(path.to_string_lossy()).clicked() {
            shared.request_file(FileRequest::OpenRecent(path));
            ui.close();
        }
    }
}
