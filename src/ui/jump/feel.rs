//! The "Feel" card: a switch for each way that a game can feel, and its sliders while it is on.

use egui::{Label, Rect, Response, ScrollArea, Ui, vec2};

use crate::base::text::Named;
use crate::scene::{Feel, Setting, Settings};
use crate::ui::actions::Action;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::number_field::NumberField;
use crate::ui::widgets::slider::bare_slider;
use crate::ui::widgets::switch::{SWITCH_HEIGHT, switch};
use crate::ui::widgets::{CARD_PADDING, card, column, cut_top, from_right, link_button, row, text};
use crate::workspace::{Command, Control, Playback, Viewer, can_steer};

// Points.
const TITLE_HEIGHT: f32 = 26.0;
const ROW_HEIGHT: f32 = 27.0;
const NAME_WIDTH: f32 = 124.0;
const BOX_WIDTH: f32 = 58.0;

/// The height at which the card need not scroll.
pub fn height(viewer: &Viewer) -> f32 {
    let settings = viewer.lane_settings(viewer.lanes().focus());
    let sliders: usize = Feel::ALL.iter().filter(|feel| feel.is_on(settings)).map(|feel| feel.settings().len()).sum();
    TITLE_HEIGHT + Feel::ALL.len() as f32 * SWITCH_HEIGHT + sliders as f32 * ROW_HEIGHT + CARD_PADDING.y * 2.0 + 1.0
}

/// Shows the focused lane's settings.
pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect) {
    let viewer = shared.viewer;
    let mut room = card(ui, room);
    header(shared, &mut row(ui, "feel title", cut_top(&mut room, TITLE_HEIGHT - 2.0, 2.0)));
    let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    scroll.show(&mut column(ui, "feel", room), |ui| {
        let changes = switches(shared, ui, viewer.lane_settings(viewer.lanes().focus()));
        shared.send_all(changes.into_iter().map(|(setting, value)| viewer.command_to_set(setting, value)));
    });
}

fn header(shared: &mut Shared<'_>, ui: &mut Ui) {
    ui.label(text("Feel", TextSize::Body.bold(), shared.palette.text));
    if !can_steer(shared.viewer) {
        return;
    }
    from_right(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        let (label, help) = match shared.viewer.timeline().is_steering() {
            true => ("Stop and rewind", "Go back to frame 0. Play then shows what you did."),
            false => (
                "Try it with the keys",
                "Play from the start, at the game's speed: ← and → walk, and ↑ or Space jumps.",
            ),
        };
        if ui.add(link_button(shared.palette, label)).on_hover_text(help).clicked() {
            // Going to a frame also stops the steering.
            shared.send(Command::GoTo(0));
            if !shared.viewer.timeline().is_steering() {
                shared.send(Command::SetSpeed(Playback::game_speed(shared.viewer.scene().settings.dt)));
                shared.request_action(ui.ctx(), Action::Steer);
            }
        }
    });
}

/// Every switch, with the sliders of those that are on. Returns the values that were changed.
pub fn switches(shared: &Shared<'_>, ui: &mut Ui, settings: &Settings) -> Vec<(Setting, f64)> {
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut changes = Vec::new();
    for &feel in Feel::ALL {
        let is_on = feel.is_on(settings);
        let response = switch(ui, feel.name(), is_on).on_hover_text(feel.help());
        if response.clicked() {
            changes.extend(feel.switched(!is_on, settings));
        }
        for &setting in feel.settings().iter().filter(|_| is_on) {
            changes.extend(slider_row(shared, ui, setting, settings).map(|value| (setting, value)));
        }
        reveal_new_sliders(ui, &response, is_on);
    }
    changes
}

/// Scrolls to the sliders that a click on `switch` has brought out. They are only there from the next pass on.
fn reveal_new_sliders(ui: &Ui, switch: &Response, is_on: bool) {
    let just_clicked = switch.id.with("just clicked");
    if switch.clicked() {
        ui.data_mut(|data| data.insert_temp(just_clicked, true));
    } else if ui.data_mut(|data| data.remove_temp::<bool>(just_clicked)).is_some() && is_on {
        ui.scroll_to_rect(switch.rect.with_max_y(ui.cursor().min.y), None);
    }
}

/// A setting's name, slider and box on one line.
pub fn slider_row(shared: &Shared<'_>, ui: &mut Ui, setting: Setting, settings: &Settings) -> Option<f64> {
    let (name, value) = (setting.name(), setting.read(settings));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let control = Control::under_a_switch(setting, settings);
    let color = shared.palette.ink(control.ink);
    let mut line = row(ui, name, rect);
    line.add(Label::new(text(name, TextSize::Note.mono(), color)).extend());

    let mut changed = None;
    let check = |value| shared.viewer.scene().check_setting(setting, value);
    from_right(&mut line, |ui| {
        changed = NumberField::new(name, value, BOX_WIDTH).show_limit(ui, check);
        let rail = rect.with_min_x(rect.min.x + NAME_WIDTH).with_max_x(ui.cursor().max.x);
        let rail = rail.shrink2(vec2(0.0, 4.0));
        let (_, dragged) = bare_slider(ui, name, value, rail, (control.range, control.step), color);
        changed = dragged.or(changed);
    });
    changed
}
