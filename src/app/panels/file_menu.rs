//! The File menu.

use std::path::PathBuf;

use egui::containers::menu::SubMenuButton;
use egui::{Button, Popup, Ui, Vec2, vec2};

use crate::app::actions::Action;
use crate::app::files::{FileRequest, RecoveryRequest};
use crate::app::host::Host;
use crate::app::shared::Shared;
use crate::app::widgets::{chevron, quiet};
use crate::handout::Handout;
use crate::text::{Named, one_line};

const ITEM_PADDING: Vec2 = vec2(8.0, 4.0);

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, host: &Host) {
    let button = ui.add(quiet("File").right_text(chevron(shared.palette))).accessible_name("File");
    Popup::menu(&button).show(|ui| {
        ui.spacing_mut().button_padding = ITEM_PADDING;
        action_items(shared, ui, &[Action::New, Action::Open, Action::OpenLink]);
        if shared.workspace.lesson().is_none() {
            action_items(shared, ui, &[Action::Save, Action::SaveAs]);
        }
        ui.separator();
        SubMenuButton::from_button(Button::new("Export a game").right_text("▸"))
            .ui(ui, |ui| {
                ui.spacing_mut().button_padding = ITEM_PADDING;
                action_items(shared, ui, &[Action::ExportProcessing, Action::ExportJava, Action::ExportPython]);
            })
            .0
            .accessible_name("Export a game");
        handout_items(shared, ui);
        ui.separator();
        if ui.button("Recover work…").clicked() {
            shared.request_file(FileRequest::Recovery(RecoveryRequest::List));
        }
        recent_items(shared, ui, host.store.recent());
    });
}

fn action_items(shared: &mut Shared<'_>, ui: &mut Ui, actions: &[Action]) {
    for &action in actions {
        shared.action_button(ui, action, Button::new(action.name()).shortcut_text(action.keys_text()));
    }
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
        }
    }
}

fn recent_items(shared: &mut Shared<'_>, ui: &mut Ui, paths: Vec<PathBuf>) {
    for path in paths {
        let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy(), 40);
        if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
            shared.request_file(FileRequest::OpenRecent(path));
        }
    }
}
