//! The frame that every plot is drawn in.

use egui::{Rangef, Rect, Sense};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use crate::base::text::number;
use crate::picture::round_step;
use crate::ui::theme::{Palette, TextSize};

/// A plot that fills `room`, with round numbers on axes that the user cannot move.
pub fn fixed_plot<'p>(palette: Palette, name: &str, room: Rect) -> Plot<'p> {
    let marks = |count: f32, smallest_step: f64| {
        move |input: GridInput| {
            let (from, to) = input.bounds;
            let step = round_step(((to - from) / f64::from(count).max(1.0)).max(smallest_step));
            let indices = (from / step).ceil() as i64..=(to / step).floor() as i64;
            indices.map(|index| GridMark { value: index as f64 * step, step_size: step }).collect()
        }
    };
    let axis = |hints: AxisHints<'static>| {
        let hints = hints.formatter(|mark, _| number(mark.value)).label_spacing(Rangef::new(1.0, 2.0));
        vec![hints.tick_label_color(palette.muted).tick_label_font(TextSize::Tick.regular())]
    };
    Plot::new(name.to_owned())
        .width(room.width())
        .height(room.height())
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .show_background(false)
        .show_crosshair(false)
        .grid_color(palette.border)
        .sense(Sense::hover())
        .x_grid_spacer(marks(room.width() / 50.0, 1.0))
        .y_grid_spacer(marks(room.height() / 28.0, 1e-4))
        .custom_x_axes(axis(AxisHints::new_x()))
        .custom_y_axes(axis(AxisHints::new_y().min_thickness(30.0)))
}
