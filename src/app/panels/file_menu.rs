//! The Menu's File and Export pages.

use std::path::PathBuf;

use egui::{Button, Ui};

use crate::app::actions::Action;
use crate::app::files::{FileRequest, RecoveryRequest};
use crate::app::host::Host;
use crate::app::panels::menu::action_items;
use crate::app::shared::Shared;
use crate::app::widgets::menu_heading;
use crate::handout::Handout;
use crate::text::one_line;

pub fn files(shared: &mut Shared<'_>, ui: &mut Ui, host: &Host) {
    action_items(shared, ui, &[Action::New, Action::Open, Action::OpenLink]);
    if shared.workspace.lesson().is_none() {
        action_items(shared, ui, &[Action::Save, Action::SaveAs]);
    }
    if ui.button("Recover work…").clicked() {
        shared.request_file(FileRequest::Recovery(RecoveryRequest::List));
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
    for (label, kind, is_varied) in [
        ("Picture for slides (PNG)…", Handout::Png, false),
        ("Picture to edit (SVG)…", Handout::Svg, false),
        ("Looping GIF of the run…", Handout::Gif, false),
        ("Worksheet…", Handout::Worksheet, false),
        ("Worksheet with new numbers…", Handout::Worksheet, true),
    ] {
        // The map has no stage to picture.
        let is_possible = kind == Handout::Worksheet || shared.workspace.map().is_none();
        if ui.add_enabled(is_possible, Button::new(label)).clicked() {
            // Any seed will do, since it is printed on the sheet.
            let seed = is_varied.then(|| 1 + (ui.input(|input| input.time) * 1000.0) as u64 % 999);
            shared.request_file(FileRequest::ExportHandout { kind, seed });
            ui.close();
        }
    }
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
