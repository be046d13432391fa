//! The Menu: all that the top bar has no button for. Its pages replace each other, so it fits a phone and needs no hover.

use egui::{Button, Checkbox, Id, Popup, PopupCloseBehavior, Theme, Ui};

use crate::base::text::{Named, named_enum};
use crate::picture::Layer;
use crate::ui::actions::Action;
use crate::ui::host::Host;
use crate::ui::panels::file_menu;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{from_right, menu_items, quiet, text};
use crate::workspace::{Command, ViewChange};

/// Points.
const WIDTH: f32 = 290.0;

named_enum! {
    pub enum MenuPage {
        File = "File",
        Export = "Export",
        View = "View",
    }
}

/// `folded` are the buttons that the bar had no room for.
pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, host: &Host, folded: &[Action]) {
    let button = ui.add(quiet("Menu"));
    let id = Id::unique("menu page");
    let mut page: Option<MenuPage> = ui.data(|data| data.get_temp(id)).flatten().filter(|_| !button.clicked());
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        menu_items(ui, WIDTH, |ui| {
            let Some(open) = page else {
                page = first_page(shared, ui, folded);
                return;
            };
            let back = Button::new(text(format!("← {}", open.name()), TextSize::Body.bold(), shared.palette.text));
            if ui.add(back).accessible_name("Back to the menu").clicked() {
                page = None;
            }
            ui.separator();
            match open {
                MenuPage::File => file_menu::files(shared, ui, host),
                MenuPage::Export => file_menu::exports(shared, ui),
                MenuPage::View => view(shared, ui),
            }
        });
    });
    ui.data_mut(|data| data.insert_temp(id, page));
}

/// Items that each do one thing and close the menu.
pub fn action_items(shared: &mut Shared<'_>, ui: &mut Ui, actions: &[Action]) {
    for &action in actions {
        named_item(shared, ui, action, action.name());
    }
}

pub fn named_item(shared: &mut Shared<'_>, ui: &mut Ui, action: Action, name: &str) {
    let item = Button::new(name).shortcut_text(action.keys_text());
    if shared.action_button(ui, action, item).accessible_name(name).clicked() {
        ui.close();
    }
}

/// Returns the page that was asked for.
fn first_page(shared: &mut Shared<'_>, ui: &mut Ui, folded: &[Action]) -> Option<MenuPage> {
    if !folded.is_empty() {
        action_items(shared, ui, folded);
        ui.separator();
    }
    if shared.activity.lesson().is_none() && !shared.viewer.view().is_editing() {
        action_items(shared, ui, &[Action::Edit]);
        if !shared.viewer.is_replay() && shared.viewer.safe_speeds().is_none() {
            action_items(shared, ui, &[Action::SafeSpeeds]);
        }
    }
    action_items(shared, ui, &[Action::Undo, Action::Redo]);
    ui.separator();
    let mut asked_for = None;
    for &page in MenuPage::ALL {
        if ui.add(Button::new(page.name()).right_text("▸")).accessible_name(page.name()).clicked() {
            asked_for = Some(page);
        }
    }
    ui.separator();
    appearance(shared, ui);
    ui.separator();
    action_items(shared, ui, &[Action::Help]);
    asked_for
}

fn appearance(shared: &mut Shared<'_>, ui: &mut Ui) {
    let label = if ui.ctx().theme() == Theme::Dark { "Light theme" } else { "Dark theme" };
    let item = Button::new(label).shortcut_text(Action::Theme.keys_text());
    shared.action_button(ui, Action::Theme, item).accessible_name(label);
    text_size(shared, ui);
}

/// Leaves the menu open, so that one size can be tried after another.
fn text_size(shared: &mut Shared<'_>, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.add_space(ui.spacing().button_padding.x);
        ui.label("Text size");
        from_right(ui, |ui| {
            ui.reset_style();
            for (action, label) in [(Action::LargerText, "Larger"), (Action::SmallerText, "Smaller")] {
                shared.action_button(ui, action, Button::new(label)).accessible_name(action.name());
            }
        });
    });
}

fn view(shared: &mut Shared<'_>, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.reset_style();
        ui.spacing_mut().button_padding.x = 8.0;
        for action in [Action::ZoomOut, Action::ZoomIn, Action::Fit, Action::Follow] {
            let is_on = action == Action::Follow && shared.viewer.view().camera().follows();
            shared.action_button(ui, action, Button::new(action.name()).selected(is_on));
        }
    });
    ui.separator();
    let mut is_hiding = shared.viewer.view().is_hiding();
    let hide = Checkbox::new(&mut is_hiding, "Hide the future and the verdicts");
    if ui.add_enabled(shared.activity.lesson().is_none(), hide).changed() {
        shared.send(Command::ToggleHiding);
    }
    ui.separator();
    for &layer in Layer::ALL {
        if ui.checkbox(&mut shared.viewer.view().layers().has(layer), layer.name()).changed() {
            shared.send(Command::View(ViewChange::ToggleLayer(layer)));
        }
    }
    ui.separator();
    if ui.checkbox(&mut shared.viewer.log().is_some(), "The collision log").changed() {
        shared.send(Command::View(ViewChange::ShowLog(!shared.viewer.view().shows_log())));
    }
    let grid = ui.checkbox(&mut shared.viewer.document().world().allows_grid(), "Use the spatial grid");
    let help = "Off, every platform is tested on every move. The run is the same, but costs more.";
    if grid.on_hover_text(help).changed() {
        shared.send(Command::ToggleGrid);
    }
}
