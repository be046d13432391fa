//! The preset picker, a tab for each screen, and the menus.

use egui::{Align, Button, Checkbox, Layout, Popup, PopupCloseBehavior, Theme, Ui, vec2};

use crate::app::actions::Action;
use crate::app::host::Host;
use crate::app::panels::{file_menu, lesson_menus, mistakes};
use crate::app::preferences::Preferences;
use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::{chevron, from_right, quiet, row, tab, text};
use crate::figure::Layer;
use crate::scene::Screen;
use crate::scene::presets::{self, Group};
use crate::text::Named;
use crate::workspace::{Command, ViewChange};

/// Points that the bar needs besides the preset picker.
const REST_OF_THE_BAR: f32 = 945.0;
const GROUPS_PER_COLUMN: usize = 2;

pub fn show(
    shared: &mut Shared<'_>,
    ui: &mut Ui,
    tab_title: fn(Screen) -> &'static str,
    preferences: &Preferences,
    host: &Host,
) {
    let ui = &mut row(ui, "bar", ui.max_rect());
    ui.spacing_mut().interact_size.y = 30.0;
    picker(shared, ui);
    ui.add_space(6.0);
    ui.spacing_mut().item_spacing.x = 1.0;
    lesson_menus::lessons(shared, ui, preferences);
    ui.add_space(6.0);
    let in_lesson = shared.workspace.lesson().is_some();
    if in_lesson {
        shared.action_button(ui, Action::LeaveLesson, quiet(Action::LeaveLesson.name()));
    } else {
        for &screen in Screen::ALL {
            let button = tab(ui, tab_title(screen), TextSize::Title, shared.workspace.view().screen() == screen);
            if ui.add(button.min_size(vec2(0.0, 30.0))).clicked() {
                shared.send(Command::Show(screen));
            }
        }
        ui.add_space(6.0);
        mistakes::menu(shared, ui);
        shared.action_button(ui, Action::FindBug, quiet(Action::FindBug.name()));
    }
    from_right(ui, |ui| {
        shared.action_button(ui, Action::Help, quiet(Action::Help.name()));
        shared.action_button(ui, Action::Present, quiet(Action::Present.name()));
        if !in_lesson {
            shared.action_button(
                ui,
                Action::Edit,
                Button::selectable(shared.workspace.view().is_editing(), Action::Edit.name()),
            );
        }
        shared.action_button(ui, Action::Share, quiet(Action::Share.name()));
        file_menu::show(shared, ui, host);
        view_menu(shared, ui);
    });
}

fn picker(shared: &mut Shared<'_>, ui: &mut Ui) {
    let width = (ui.available_width() - REST_OF_THE_BAR).clamp(200.0, 320.0);
    let title = text(shared.workspace.title(), TextSize::Title.bold(), shared.palette.text);
    let button = Button::new(title).right_text(chevron(shared.palette)).truncate();
    let button = ui.add_sized([width, 30.0], button).accessible_name("Choose a scene");
    Popup::menu(&button).show(|ui| {
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        ui.horizontal_top(|ui| {
            for groups in presets::GROUPS.chunks(GROUPS_PER_COLUMN) {
                ui.allocate_ui_with_layout(vec2(290.0, 0.0), Layout::top_down_justified(Align::Min), |ui| {
                    for group in groups {
                        preset_group(shared, ui, group);
                    }
                });
            }
        });
    });
}

fn preset_group(shared: &mut Shared<'_>, ui: &mut Ui, group: &Group) {
    ui.add_space(6.0);
    ui.label(text(format!("  {}", group.title), TextSize::Label.bold(), shared.palette.muted));
    for scene in group.presets.iter().map(presets::Preset::scene) {
        let is_open = scene.title == shared.workspace.scene().title;
        if ui.add(Button::selectable(is_open, &scene.title)).on_hover_text(&scene.about).clicked() {
            shared.send(Command::open(scene));
        }
    }
}

fn view_menu(shared: &mut Shared<'_>, ui: &mut Ui) {
    let button = ui.add(quiet("View").right_text(chevron(shared.palette))).accessible_name("View");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.horizontal(|ui| {
            ui.reset_style();
            for action in [Action::ZoomOut, Action::ZoomIn, Action::Fit, Action::Follow] {
                let is_on = action == Action::Follow && shared.workspace.view().camera().follows();
                shared.action_button(ui, action, Button::new(action.name()).selected(is_on));
            }
        });
        ui.separator();
        let mut is_hiding = shared.workspace.teaching().hidden().verdicts;
        let hide = Checkbox::new(&mut is_hiding, "Hide the future and the verdicts");
        if ui.add_enabled(shared.workspace.lesson().is_none(), hide).changed() {
            shared.send(Command::ToggleHiding);
        }
        ui.separator();
        for &layer in Layer::ALL {
            if ui.checkbox(&mut shared.workspace.view().layers().has(layer), layer.name()).changed() {
                shared.send(Command::View(ViewChange::ToggleLayer(layer)));
            }
        }
        ui.separator();
        if ui.checkbox(&mut shared.workspace.log().is_some(), "The collision log").changed() {
            shared.send(Command::View(ViewChange::ShowLog(!shared.workspace.view().shows_log())));
        }
        let grid = ui.checkbox(&mut shared.workspace.document().world().allows_grid(), "Use the spatial grid");
        let help = "Off, every platform is tested on every move. The run is the same, but costs more.";
        if grid.on_hover_text(help).changed() {
            shared.send(Command::ToggleGrid);
        }
        if ui.checkbox(&mut (ui.ctx().theme() == Theme::Dark), "Dark theme").changed() {
            shared.request_action(ui.ctx(), Action::Theme);
        }
    });
}
