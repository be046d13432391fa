//! The submenu that gives one lane settings of its own.

use egui::containers::menu::{MenuConfig, SubMenuButton};
use egui::{Button, PopupCloseBehavior, Stroke, Ui};

use crate::base::text::Named;
use crate::scene::{Lane, Setting, Settings};
use crate::ui::jump::feel;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::number_field::NumberField;
use crate::ui::widgets::switch::switch;
use crate::ui::widgets::{from_right, menu_items, text};
use crate::workspace::Command;

/// Points.
const MENU_WIDTH: f32 = 306.0;

const OFTEN_CHANGED: [Setting; 3] = [Setting::Gravity, Setting::JumpSpeed, Setting::MoveSpeed];
const SELDOM_CHANGED: [Setting; 5] =
    [Setting::GroundProbe, Setting::MaxStep, Setting::Dt, Setting::Frames, Setting::Tile];

/// For the lane at `index` on screen.
pub fn submenu(shared: &mut Shared<'_>, ui: &mut Ui, index: usize) {
    let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    SubMenuButton::new("Change in this lane only").config(stays_open).ui(ui, |ui| {
        menu_items(ui, MENU_WIDTH, |ui| items(shared, ui, index));
    });
}

fn items(shared: &mut Shared<'_>, ui: &mut Ui, index: usize) {
    let viewer = shared.viewer;
    let (lane, settings) = (viewer.lanes().shown()[index].lane(), viewer.lane_settings(index));
    ui.spacing_mut().interact_size.y = 20.0;
    // A menu takes away the outline that shows a box can be typed in.
    ui.visuals_mut().widgets.inactive.bg_stroke = Stroke::new(1.0, shared.palette.border);
    let mut changes = number_rows(shared, ui, &OFTEN_CHANGED, settings);
    changes.extend(feel::switches(shared, ui, settings));
    changes.extend(axis_order_switch(ui, settings).map(|value| (Setting::AxisOrder, value)));
    ui.collapsing("More", |ui| changes.extend(number_rows(shared, ui, &SELDOM_CHANGED, settings)));
    for (setting, value) in changes {
        let is_the_scenes = value == setting.read(&viewer.scene().settings);
        shared.send(Command::SetInLane(index, setting, (!is_the_scenes).then_some(value)));
    }
    if ui.add_enabled(lane.own_settings().next().is_some(), Button::new("Use the scene's settings")).clicked() {
        shared.send(Command::SetLane(index, Lane::new(lane.method).with(lane.switched_on())));
    }
}

/// Returns the new value of `axis_order`.
pub(super) fn axis_order_switch(ui: &mut Ui, settings: &Settings) -> Option<f64> {
    let is_on = Setting::AxisOrder.is_on(settings);
    let help = "axis_order: Discrete, Sub-step and Mask move and test in x, and then in y.";
    switch(ui, "Move in x before y", is_on).on_hover_text(help).clicked().then_some(f64::from(!is_on))
}

fn number_rows(shared: &Shared<'_>, ui: &mut Ui, listed: &[Setting], settings: &Settings) -> Vec<(Setting, f64)> {
    let mut changes = Vec::new();
    for &setting in listed {
        let check = |value| shared.viewer.scene().check_setting(setting, value);
        let name = format!("lane {}", setting.name());
        ui.horizontal(|ui| {
            ui.label(text(setting.name(), TextSize::Label.mono(), shared.palette.text));
            from_right(ui, |ui| {
                let typed = NumberField::new(&name, setting.read(settings), 72.0).show(ui, check);
                changes.extend(typed.map(|value| (setting, value)));
            });
        });
    }
    changes
}
