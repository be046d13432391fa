//! The "Try changing" card. Each slider also takes a typed value.

use egui::{Rect, ScrollArea, Ui, vec2};

use crate::base::text::{Named, number};
use crate::picture::Ink;
use crate::run::History;
use crate::scene::{Param, Screen, Setting};
use crate::ui::actions::Action;
use crate::ui::panels::lane_settings;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::slider::{LabelledSlider, SLIDER_HEIGHT, frame_rate_tabs};
use crate::ui::widgets::{CARD_PADDING, card, column, cut_top, from_right, link_button, row, text};
use crate::workspace::{Command, Control, FrameRate, ViewChange, Viewer};

const TITLE_HEIGHT: f32 = 26.0;
const COLUMN_GAP: f32 = 20.0;

/// The height at which the card need not scroll.
pub fn height(viewer: &Viewer, columns: usize) -> f32 {
    TITLE_HEIGHT + shown_controls(viewer).len().div_ceil(columns) as f32 * SLIDER_HEIGHT + CARD_PADDING.y * 2.0
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect, columns: usize) {
    let mut room = card(ui, rect);
    header(shared, &mut row(ui, "sliders title", cut_top(&mut room, TITLE_HEIGHT - 2.0, 2.0)));
    let controls = shown_controls(shared.viewer);
    let height = controls.len().div_ceil(columns) as f32 * SLIDER_HEIGHT;
    let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
    scroll.show(&mut column(ui, "sliders", room), |ui| {
        let (_, all) = ui.allocate_space(vec2(ui.available_width(), height - 1.0));
        let size = vec2((all.width() + COLUMN_GAP) / columns as f32 - COLUMN_GAP, SLIDER_HEIGHT);
        for (index, shown) in controls.into_iter().enumerate() {
            let offset = vec2((index % columns) as f32 * (size.x + COLUMN_GAP), (index / columns) as f32 * size.y);
            control(shared, ui, shown, Rect::from_min_size(all.min + offset, size));
        }
    });
}

fn shown_controls(viewer: &Viewer) -> Vec<&Control> {
    viewer
        .relevance()
        .controls()
        .into_iter()
        .filter(|control| control.primary || viewer.view().shows_all_sliders())
        .collect()
}

fn header(shared: &mut Shared<'_>, ui: &mut Ui) {
    ui.label(text("Try changing", TextSize::Body.bold(), shared.palette.text));
    from_right(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        let shows_all = shared.viewer.view().shows_all_sliders();
        if ui.add(link_button(shared.palette, if shows_all { "Fewer" } else { "More" })).clicked() {
            shared.send(Command::View(ViewChange::ShowAllSliders(!shows_all)));
        }
        reset_button(shared, ui);
    });
}

/// It is there only while there is something to take back.
pub fn reset_button(shared: &mut Shared<'_>, ui: &mut Ui) {
    if shared.viewer.document().baseline().is_some() {
        shared.action_button(ui, Action::Reset, link_button(shared.palette, Action::Reset.name()));
    }
}

/// One control, in a `rect` that is [`SLIDER_HEIGHT`] tall.
pub fn control(shared: &mut Shared<'_>, ui: &mut Ui, control: &Control, rect: Rect) {
    // The frame rate's few choices might all miss a challenge's solution.
    let is_challenge = shared.activity.lesson().is_some_and(|open| open.is_challenge());
    if control.param == Param::Setting(Setting::Dt) && !is_challenge {
        return frame_rate(shared, ui, rect);
    }
    let viewer = shared.viewer;
    let scene = viewer.scene();
    // A lane that is alone on screen shows its own value, since the scene's would change nothing there.
    let (current, own_setting) = match control.param {
        Param::Setting(setting) if viewer.lanes().shown().len() == 1 => {
            (setting.read(viewer.lane_settings(0)), Some(setting))
        }
        param => (scene.get(param), None),
    };
    let command = |value| match own_setting {
        Some(setting) => viewer.command_to_set(setting, value),
        None => Command::Set(control.param, value),
    };
    if control.param == Param::Setting(Setting::AxisOrder) {
        let settings = if own_setting.is_some() { viewer.lane_settings(0) } else { &scene.settings };
        let switched = lane_settings::axis_order_switch(&mut row(ui, "axis order", rect), settings);
        return shared.send_all(switched.map(command));
    }
    let overrules = |run: &History| run.lane().own_settings().any(|(own, _)| Param::Setting(own) == control.param);
    let is_overruled = own_setting.is_none() && viewer.lanes().shown().iter().all(overrules);
    // The arc and the reach go by these, whichever keys the run has.
    let shapes_the_arc = viewer.view().screen() == Screen::Jump
        && matches!(control.param, Param::Setting(Setting::MoveSpeed | Setting::JumpSpeed));
    let slider = LabelledSlider {
        label: &control.label,
        ink: control.ink,
        range: control.range.clone(),
        step: control.step,
        idle_because: control
            .idle_because(scene)
            .filter(|_| !shapes_the_arc)
            .or(is_overruled.then_some("lanes set it")),
    };
    let ui = &mut column(ui, &format!("{:?}", control.param), rect);
    if slider.ink != Ink::Text && slider.idle_because.is_none() && ui.rect_contains_pointer(rect) {
        shared.highlight(slider.ink);
    }
    let check = |value| scene.clone().set(control.param, value);
    if let Some(value) = slider.show(ui, current, rect, check) {
        shared.send(command(value));
    }
}

/// Takes the place of a slider for `dt`. Changing `dt` alone would move the key presses in real time.
fn frame_rate(shared: &mut Shared<'_>, ui: &mut Ui, mut rect: Rect) {
    let before = shared.viewer.timeline().frame_rate(shared.viewer.scene());
    let mut frame_rate = before;
    let mut top = row(ui, "fixed step", cut_top(&mut rect, 22.0, 0.0));
    top.label(text("frame rate", TextSize::Label.mono(), shared.palette.text));
    from_right(&mut top, |ui| {
        ui.checkbox(&mut frame_rate.fixed_step, text("fixed time step", TextSize::Note.regular(), shared.palette.text))
    });
    let mut rates = row(ui, "rates", cut_top(&mut rect, 22.0, 0.0));
    frame_rate.rate = frame_rate_tabs(&mut rates, &FrameRate::RATES, before.rate).unwrap_or(before.rate);
    rates.label(text(
        format!(" dt = {}", number(shared.viewer.scene().settings.dt)),
        TextSize::Note.regular(),
        shared.palette.muted,
    ));
    if frame_rate != before {
        shared.send(Command::SetFrameRate(frame_rate));
    }
}
