//! One quantity by frame, for every lane. A click goes to that frame.

use egui::{Align2, Label, Popup, Rangef, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{
    AxisHints, GridInput, GridMark, HoverPosition, Line, LineStyle, MarkerShape, Plot, PlotPoint, PlotUi, Points, Text,
    VLine,
};

use super::widgets::{chevron, column, cut_bottom, quiet, row, text};
use super::{Panels, theme};
use crate::figure::{Ink, round_step};
use crate::geometry::Axis;
use crate::run::{History, SpriteState};
use crate::scene::Quantity;
use crate::text::{Named, number};
use crate::workspace::Command;

/// More points than this are thinned, keeping each stretch's highest and lowest.
const MOST_POINTS: usize = 600;
const MOST_DOTS: usize = 130;

impl Panels<'_> {
    pub(super) fn quantity_menu(&mut self, ui: &mut Ui) {
        let plotted = self.workspace.plotted();
        ui.spacing_mut().button_padding = vec2(2.0, 1.0);
        let title = text(format!("{} by frame", plotted.name()), theme::bold(15.0), self.palette.ink(Ink::of(plotted)));
        let button = ui.add(quiet(title).right_text(chevron(self.palette))).accessible_name("Plotted quantity");
        Popup::menu(&button).show(|ui| {
            for &quantity in Quantity::ALL {
                if ui.radio(quantity == plotted, format!("{} by frame", quantity.name())).clicked() {
                    self.send(Command::Plot(quantity));
                }
            }
        });
    }

    /// A plot that fills `room`, with round numbers on axes that the user cannot move.
    pub(super) fn still_plot<'p>(&self, name: &str, room: Rect) -> Plot<'p> {
        let palette = self.palette;
        let marks = |points: f32, least: f64| {
            move |input: GridInput| {
                let (from, to) = input.bounds;
                let step = round_step(((to - from) / f64::from(points).max(1.0)).max(least));
                let indices = (from / step).ceil() as i64..=(to / step).floor() as i64;
                indices.map(|index| GridMark { value: index as f64 * step, step_size: step }).collect()
            }
        };
        let axis = |hints: AxisHints<'static>| {
            let hints = hints.formatter(|mark, _| number(mark.value)).label_spacing(Rangef::new(1.0, 2.0));
            vec![hints.tick_label_color(palette.muted).tick_label_font(theme::regular(12.0))]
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

    pub(super) fn plot(&mut self, ui: &mut Ui, mut room: Rect) {
        let workspace = self.workspace;
        if workspace.runs().len() > 1 {
            self.legend(&mut row(ui, "legend", cut_bottom(&mut room, 15.0, 2.0)));
        }
        let (quantity, last) = (workspace.plotted(), f64::from(workspace.last_frame().max(1)));
        // The axes stay put during a drag, so that the curve is seen to move.
        let (low, high) = self.value_range(workspace.runs_before_gesture().unwrap_or(workspace.runs()));
        let plot = self
            .still_plot("plot", room)
            .invert_y(quantity.axis() == Axis::Y)
            .sense(Sense::CLICK | Sense::DRAG)
            .label_formatter(|hover| match hover {
                HoverPosition::NearDataPoint { position, .. } => {
                    Some(format!("frame {}: {}", position.x, number(position.y)))
                }
                HoverPosition::Elsewhere { .. } => None,
            });
        let shown = plot.show(&mut column(ui, "plot", room), |plot| {
            plot.set_plot_bounds_x(-0.04 * last..=1.04 * last);
            plot.set_plot_bounds_y(low..=high);
            self.draw_curves(plot, (low, high));
        });
        let response = shown.response;
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Plot of {}", quantity.name())));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged()) {
            self.send(Command::GoTo(shown.transform.value_from_position(pointer).x.round().max(0.0) as u32));
        }
    }

    /// A student's own values of the plotted quantity.
    fn printed(&self) -> impl Iterator<Item = [f64; 2]> {
        let samples =
            self.workspace.investigation().into_iter().flat_map(|investigation| &investigation.diagnosis.samples);
        samples.filter_map(|sample| Some([sample.frame.into(), sample.value(self.workspace.plotted())?]))
    }

    fn value_range(&self, runs: &[History]) -> (f64, f64) {
        let quantity = self.workspace.plotted();
        let values = runs
            .iter()
            .flat_map(|run| self.shown(run))
            .map(|state| state.value(quantity))
            .chain(self.printed().map(|point| point[1]));
        let start = if quantity.is_position() { (f64::MAX, f64::MIN) } else { (0.0, 0.0) };
        let (low, high) = values.fold(start, |(low, high), value| (low.min(value), high.max(value)));
        let margin = if high > low { (high - low) * 0.12 } else { 1.0 };
        (low - margin, high + margin)
    }

    /// The focused lane in the quantity's own colour, and the others in grey behind it.
    fn draw_curves(&self, plot: &mut PlotUi<'_>, (low, high): (f64, f64)) {
        let (workspace, palette) = (self.workspace, self.palette);
        let (quantity, now) = (workspace.plotted(), f64::from(workspace.frame()));
        let color = palette.ink(Ink::of(quantity));
        plot.vline(VLine::new("", now).color(palette.ink(Ink::Ghost)).width(2.0).allow_hover(false));
        for (lane, run) in workspace.runs().iter().enumerate() {
            if lane != workspace.focus() {
                plot.line(
                    Line::new("", self.series(run)).color(palette.muted).width(1.25).style(LineStyle::dashed_dense()),
                );
            }
        }
        let series = self.series(workspace.focused());
        plot.line(Line::new("", series.clone()).color(color.gamma_multiply(0.6)).width(1.5));
        if series.len() <= MOST_DOTS {
            let radius = if series.len() <= 30 { 4.0 } else { 2.25 };
            let future: Vec<[f64; 2]> = series.iter().copied().filter(|point| point[0] > now).collect();
            plot.points(Points::new("", series).color(color).radius(radius));
            plot.points(Points::new("", future).color(palette.paper).radius(radius * 0.62));
        }

        let printed: Vec<[f64; 2]> = self.printed().collect();
        plot.points(
            Points::new("", thinned(printed)).shape(MarkerShape::Cross).color(palette.ink(Ink::Student)).radius(5.0),
        );

        let mut note = |x: f64, y: f64, anchor, words: String| {
            let words = text(words, theme::regular(12.0), palette.muted).background_color(palette.paper);
            plot.text(Text::new("", PlotPoint::new(x, y), words).anchor(anchor).allow_hover(false));
        };
        let last = f64::from(workspace.last_frame().max(1));
        if quantity == Quantity::ChangeY && workspace.runs().len() == 1 {
            if -low > (high - low) * 0.15 {
                note(last, low, Align2::RIGHT_TOP, "moving up".to_owned());
            }
            if high > (high - low) * 0.15 {
                note(0.02 * last, high, Align2::LEFT_BOTTOM, "moving down".to_owned());
            }
        }
    }

    fn legend(&self, ui: &mut Ui) {
        let workspace = self.workspace;
        let name = |run: &History| run.lane().pitfalls().next().map_or(run.lane().method.name(), Named::name);
        let others = workspace.runs().iter().enumerate().filter(|(lane, _)| *lane != workspace.focus());
        let others: Vec<&str> = others.map(|(_, run)| name(run)).collect();
        let color = self.palette.ink(Ink::of(workspace.plotted()));
        ui.spacing_mut().item_spacing.x = 12.0;
        ui.label(text(format!("● {}", name(workspace.focused())), theme::regular(12.0), color));
        ui.add(
            Label::new(text(format!("- - {}", others.join(", ")), theme::regular(12.0), self.palette.muted)).truncate(),
        );
    }

    fn shown<'r>(&self, run: &'r History) -> impl Iterator<Item = &'r SpriteState> + use<'r> {
        run.track(self.workspace.sprite()).take((self.workspace.horizon() as usize).saturating_add(1))
    }

    fn series(&self, run: &History) -> Vec<[f64; 2]> {
        let quantity = self.workspace.plotted();
        let points = self.shown(run).enumerate().map(|(frame, state)| [frame as f64, state.value(quantity)]);
        thinned(points.collect())
    }
}

fn thinned(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    if points.len() <= MOST_POINTS {
        return points;
    }
    let extremes = |stretch: &[[f64; 2]]| {
        let by_value = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
        let mut pair = [stretch.iter().min_by(by_value), stretch.iter().max_by(by_value)]
            .map(|point| *point.unwrap_or(&stretch[0]));
        pair.sort_by(|a, b| a[0].total_cmp(&b[0]));
        pair
    };
    points.chunks(points.len().div_ceil(MOST_POINTS / 2)).flat_map(extremes).collect()
}
