//! The "Try changing" card. Each slider also takes a typed value.

use egui::{Label, Rect, ScrollArea, Slider, SliderClamping, Ui, vec2};

use super::actions::Action;
use super::widgets::{column, cut_top, from_right, number_field, quiet, row, style_sliders, tab, text, text_width};
use super::{Panels, theme};
use crate::figure::Ink;
use crate::geometry::tidy;
use crate::scene::{Param, Setting};
use crate::text::{Named, number};
use crate::workspace::{Command, Control, Machine};

const TITLE_HEIGHT: f32 = 26.0;
pub(super) const ROW_HEIGHT: f32 = 47.0;
const COLUMN_GAP: f32 = 20.0;

/// A slider with its name and a box to type in.
pub(super) struct Dial<'a> {
    pub label: &'a str,
    pub ink: Ink,
    pub range: std::ops::RangeInclusive<f64>,
    pub step: f64,
    pub idle_because: Option<&'static str>,
}

impl<'a> Panels<'a> {
    fn shown_controls(&self) -> Vec<&'a Control> {
        self.workspace.controls().iter().filter(|control| control.primary || self.chrome.all_sliders).collect()
    }

    pub(super) fn sliders_height(&self, columns: usize) -> f32 {
        TITLE_HEIGHT + self.shown_controls().len().div_ceil(columns) as f32 * ROW_HEIGHT
    }

    pub(super) fn sliders(&mut self, ui: &mut Ui, mut room: Rect, columns: usize) {
        let mut header = row(ui, "sliders title", cut_top(&mut room, TITLE_HEIGHT - 2.0, 2.0));
        header.label(text("Try changing", theme::bold(15.0), self.palette.text));
        from_right(&mut header, |ui| {
            ui.spacing_mut().button_padding = vec2(7.0, 2.0);
            let small = |label| quiet(text(label, theme::regular(14.0), self.palette.accent));
            let (more, reset) =
                (small(if self.chrome.all_sliders { "Fewer" } else { "More" }), small(Action::Reset.name()));
            self.chrome.all_sliders ^= ui.add(more).clicked();
            ui.add_enabled_ui(self.workspace.is_edited(), |ui| self.action_button(ui, Action::Reset, reset));
        });

        let controls = self.shown_controls();
        let height = controls.len().div_ceil(columns) as f32 * ROW_HEIGHT;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(
            &mut column(ui, "sliders", room),
            |ui| {
                let (_, all) = ui.allocate_space(vec2(ui.available_width(), height - 1.0));
                let size = vec2((all.width() + COLUMN_GAP) / columns as f32 - COLUMN_GAP, ROW_HEIGHT);
                for (index, control) in controls.into_iter().enumerate() {
                    let offset =
                        vec2((index % columns) as f32 * (size.x + COLUMN_GAP), (index / columns) as f32 * size.y);
                    let rect = Rect::from_min_size(all.min + offset, size);
                    self.control(ui, control, rect);
                }
            },
        );
    }

    /// Stands in for a slider on `dt`, which alone would change when the keys are pressed.
    fn frame_rate(&mut self, ui: &mut Ui, mut rect: Rect) {
        let before = self.workspace.machine();
        let mut machine = before;
        let mut top = row(ui, "fixed step", cut_top(&mut rect, 22.0, 0.0));
        top.label(text("frame rate", theme::mono(14.0), self.palette.text));
        from_right(&mut top, |ui| {
            _ = ui.checkbox(&mut machine.fixed_step, text("fixed time step", theme::regular(13.0), self.palette.text))
        });
        let mut rates = row(ui, "rates", cut_top(&mut rect, 22.0, 0.0));
        machine.rate = self.rate_tabs(&mut rates, before.rate).unwrap_or(before.rate);
        rates.label(text(
            format!(" dt = {}", number(self.workspace.scene().settings.dt)),
            theme::regular(13.0),
            self.palette.muted,
        ));
        if machine != before {
            self.send(Command::SetMachine(machine));
        }
    }

    /// Returns the rate that was clicked.
    pub(super) fn rate_tabs(&self, ui: &mut Ui, current: f64) -> Option<f64> {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding) = (2.0, vec2(9.0, 2.0));
        let clicked = Machine::RATES
            .map(|rate| ui.add(tab(ui, &rate.to_string(), 14.0, rate == current)).clicked().then_some(rate));
        clicked.into_iter().flatten().next()
    }

    pub(super) fn control(&mut self, ui: &mut Ui, control: &Control, rect: Rect) {
        if control.param == Param::Setting(Setting::Dt) {
            return self.frame_rate(ui, rect);
        }
        let (scene, Control { label, ink, range, step, .. }) = (self.workspace.scene(), control);
        let dial =
            Dial { label, ink: *ink, range: range.clone(), step: *step, idle_because: control.idle_because(scene) };
        let changed =
            self.dial(&mut column(ui, &format!("{:?}", control.param), rect), &dial, scene.get(control.param), rect);
        self.commands.extend(changed.map(|value| Command::Set(control.param, value)));
    }

    /// Returns the value that was dragged to or typed.
    pub(super) fn dial(&mut self, ui: &mut Ui, dial: &Dial<'_>, current: f64, mut rect: Rect) -> Option<f64> {
        let Dial { label, ink, idle_because, .. } = *dial;
        let color = if idle_because.is_some() { self.palette.muted } else { self.palette.ink(ink) };
        if ink != Ink::Text && idle_because.is_none() && ui.rect_contains_pointer(rect) {
            self.hovered = Some(ink);
        }

        let mut typed = None;
        let mut top = row(ui, &format!("{label} value"), cut_top(&mut rect, 23.0, 0.0));
        from_right(&mut top, |ui| {
            typed = number_field(ui, label, current, 58.0);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(text(label, theme::mono(14.0), color)).truncate());
                if let Some(reason) =
                    idle_because.filter(|reason| text_width(ui, reason, theme::regular(12.0)) <= ui.available_width())
                {
                    ui.label(text(reason, theme::regular(12.0), self.palette.muted));
                }
            });
        });

        let mut dragged = current;
        let mut bottom = row(ui, &format!("{label} slider"), cut_top(&mut rect, 20.0, 0.0));
        style_sliders(&mut bottom, color, rect.width());
        let slider = Slider::new(&mut dragged, dial.range.clone())
            .step_by(dial.step)
            .clamping(SliderClamping::Edits)
            .smart_aim(false)
            .show_value(false)
            .trailing_fill(true);
        let mut response = bottom.add(slider).accessible_name(label);
        if let Some(reason) = idle_because {
            response = response.on_hover_text(format!("This changes nothing in this scene: {reason}."));
        }
        response.changed().then(|| tidy(dragged)).or(typed)
    }
}
