//! Sliders, and the row of frame rates that stands in for one.

use std::ops::RangeInclusive;

use egui::{Align, Color32, Label, Layout, Rect, Response, Slider, SliderClamping, Stroke, Ui, vec2};

use crate::base::Problem;
use crate::base::geometry::tidy;
use crate::picture::Ink;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::number_field::{NumberField, Units};
use crate::ui::widgets::swipe::{Swipe, scroll_page, swipe};
use crate::ui::widgets::{cut_top, from_right, row, tab, text, text_width};

/// Points, for a [`LabelledSlider`].
pub const SLIDER_HEIGHT: f32 = 47.0;

/// Styles the sliders in `ui` with this colour, and makes them `width` long.
pub fn style_sliders(ui: &mut Ui, color: Color32, width: f32) {
    let palette = Palette::of(ui.ctx());
    let style = ui.style_mut();
    style.spacing.slider_width = width.max(20.0);
    style.visuals.selection.bg_fill = color;
    style.visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut style.visuals.widgets;
    widgets.inactive.bg_fill = palette.border;
    for state in [&mut widgets.hovered, &mut widgets.active] {
        state.bg_fill = color;
    }
    for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        state.fg_stroke = Stroke::new(2.0, color);
    }
}

/// A slider with its name and a box to type in.
pub struct LabelledSlider<'a> {
    pub label: &'a str,
    pub ink: Ink,
    pub range: RangeInclusive<f64>,
    pub step: f64,
    /// Why it changes nothing in this scene, if that is so.
    pub idle_because: Option<&'static str>,
}

impl LabelledSlider<'_> {
    /// Returns the value that was dragged to, or that was typed and passed `check`.
    pub fn show(
        &self,
        ui: &mut Ui,
        current: f64,
        rect: Rect,
        check: impl Fn(f64) -> Result<(), Problem>,
    ) -> Option<f64> {
        self.show_in_units(ui, current, None, rect, check)
    }

    /// The same, with a box that shows and takes units.
    pub fn show_in_units(
        &self,
        ui: &mut Ui,
        current: f64,
        units: Option<Units<'_>>,
        mut rect: Rect,
        check: impl Fn(f64) -> Result<(), Problem>,
    ) -> Option<f64> {
        let LabelledSlider { label, ink, idle_because, .. } = *self;
        let palette = Palette::of(ui.ctx());
        let color = if idle_because.is_some() { palette.muted } else { palette.ink(ink) };

        let mut typed = None;
        let mut top = row(ui, &format!("{label} value"), cut_top(&mut rect, 23.0, 0.0));
        from_right(&mut top, |ui| {
            typed = NumberField::new(label, current, 58.0).units(units).show_limit(ui, check);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(text(label, TextSize::Label.mono(), color)).truncate());
                if let Some(reason) = idle_because
                    .filter(|reason| text_width(ui, reason, TextSize::Tick.regular()) <= ui.available_width())
                {
                    ui.label(text(reason, TextSize::Tick.regular(), palette.muted));
                }
            });
        });

        let rail = cut_top(&mut rect, 20.0, 0.0);
        let (response, dragged) = bare_slider(ui, label, current, rail, (self.range.clone(), self.step), color);
        if let Some(reason) = idle_because {
            response.on_hover_text(format!("This changes nothing in this scene: {reason}."));
        }
        dragged.or(typed)
    }
}

/// A slider that fills `rail`, and the value that it was dragged to. A limit that is off has its handle at the top end.
pub fn bare_slider(
    ui: &mut Ui,
    name: &str,
    current: f64,
    rail: Rect,
    (range, step): (RangeInclusive<f64>, f64),
    color: Color32,
) -> (Response, Option<f64>) {
    let mut dragged = if current.is_finite() { current } else { *range.end() };
    let mut line = row(ui, &format!("{name} slider"), rail);
    style_sliders(&mut line, color, rail.width());
    let swipe = swipe(ui);
    let is_for_the_slider = matches!(swipe, None | Some(Swipe::Sideways));
    let value = |new: Option<f64>| {
        dragged = new.filter(|_| is_for_the_slider).unwrap_or(dragged);
        dragged
    };
    let slider = Slider::from_get_set(range, value)
        .step_by(step)
        .clamping(SliderClamping::Edits)
        .smart_aim(false)
        .show_value(false)
        .trailing_fill(true);
    let response = line.add(slider).accessible_name(name);
    if swipe == Some(Swipe::Scrolling) {
        scroll_page(ui, &response);
    }
    let changed = response.changed().then(|| tidy(dragged));
    (response, changed)
}

/// Returns the rate that was clicked.
pub fn frame_rate_tabs(ui: &mut Ui, rates: &[f64], current: f64) -> Option<f64> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding = vec2(9.0, 2.0);
    let mut clicked = None;
    for &rate in rates {
        if ui.add(tab(ui, &rate.to_string(), TextSize::Label, rate == current)).clicked() {
            clicked = Some(rate);
        }
    }
    clicked
}
