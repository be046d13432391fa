//! Jump: one lane with its arc and reach, beside the jump that is wanted, its numbers and its feel.

pub mod feel;
pub mod reach;
pub mod wish;

use egui::{Button, Ui, vec2};

use crate::scene::presets;
use crate::ui::panels::{PanelStates, banners, inspector, lanes};
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::timeline::transport;
use crate::ui::widgets::{card, column, cut_top, text};
use crate::workspace::Command;

/// Points, in a narrow window.
const LEAST_STAGE_HEIGHT: f32 = 320.0;
const STACKED_INSPECTOR_HEIGHT: f32 = 420.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let is_editing = shared.viewer.view().is_editing();
    if !shared.viewer.jump().has_a_player() && !is_editing {
        return layout::middle(ui, |ui| without_a_player(shared, ui));
    }
    layout::bottom(ui, transport::height(shared, ui.ctx()), |ui| transport::show(shared, ui));
    if layout::is_narrow(ui.ctx()) {
        return layout::stack(ui, "jump", |ui| stacked(shared, ui, panels));
    }
    layout::side(ui, layout::SIDE_WIDTH, |ui| {
        if is_editing {
            return inspector::show(shared, ui, &mut panels.stage_editor);
        }
        let mut room = ui.max_rect();
        wish::show_wish(shared, ui, cut_top(&mut room, wish::WISH_HEIGHT, GAP));
        wish::show_numbers(shared, ui, cut_top(&mut room, wish::NUMBERS_HEIGHT, GAP));
        feel::show(shared, ui, room);
    });
    layout::middle(ui, |ui| {
        banners::show(shared, ui);
        lanes::show(shared, ui, ui.available_rect_before_wrap(), &mut panels.stage_editor);
    });
}

fn stacked(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    banners::show(shared, ui);
    let room = layout::stage_card(ui, LEAST_STAGE_HEIGHT);
    lanes::show(shared, ui, room, &mut panels.stage_editor);
    if shared.viewer.view().is_editing() {
        let room = layout::next_card(ui, STACKED_INSPECTOR_HEIGHT);
        return inspector::show(shared, &mut column(ui, "edit", room), &mut panels.stage_editor);
    }
    let room = layout::next_card(ui, wish::WISH_HEIGHT);
    wish::show_wish(shared, ui, room);
    let room = layout::next_card(ui, wish::NUMBERS_HEIGHT);
    wish::show_numbers(shared, ui, room);
    let room = layout::next_card(ui, feel::height(shared.viewer));
    feel::show(shared, ui, room);
}

fn without_a_player(shared: &mut Shared<'_>, ui: &mut Ui) {
    let palette = shared.palette;
    banners::notices(shared, ui);
    let room = card(ui, ui.available_rect_before_wrap());
    column(ui, "no player", room).vertical_centered(|ui| {
        ui.add_space(room.height() * 0.25);
        ui.spacing_mut().item_spacing.y = 14.0;
        ui.label(text("How high, how long, how far?", TextSize::Lead.bold(), palette.text));
        let words = "Here you design a jump, and get the numbers for your game. This scene has no player to jump.";
        ui.label(text(words, TextSize::Body.regular(), palette.text));
        let open = Button::new(text("Open a scene with a jump", TextSize::Title.bold(), palette.paper));
        if ui.add(open.fill(palette.accent).min_size(vec2(260.0, 44.0))).clicked()
            && let Some(scene) = presets::find("gap").map(|preset| preset.scene())
        {
            shared.send(Command::open(scene));
        }
        let words = "Or open your own level with Menu > File.";
        ui.label(text(words, TextSize::Label.regular(), palette.muted));
    });
}
