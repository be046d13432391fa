//! One quantity by frame, for every lane. A click goes to that frame.

use egui::{Align2, Label, Popup, Rect, RichText, Role, Sense, Ui, WidgetInfo, vec2};
use egui_plot::{HoverPosition, Line, LineStyle, MarkerShape, PlotPoint, PlotUi, Points, Text, VLine};

use crate::base::geometry::Axis;
use crate::base::text::{Named, number};
use crate::picture::Ink;
use crate::run::{History, SpriteState};
use crate::scene::{Lane, Quantity};
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::plot::fixed_plot;
use crate::ui::widgets::{chevron, column, cut_bottom, quiet, row, text};
use crate::workspace::{Command, ViewChange, Viewer};

/// More points than this are thinned, keeping each stretch's highest and lowest.
const MOST_POINTS: usize = 600;
const MOST_DOTS: usize = 130;

pub fn title(shared: &Shared<'_>) -> RichText {
    let plotted = shared.viewer.view().plotted();
    text(format!("{} by frame", plotted.name()), TextSize::Body.bold(), shared.palette.ink(Ink::of(plotted)))
}

pub fn quantity_menu(shared: &mut Shared<'_>, ui: &mut Ui) {
    let plotted = shared.viewer.view().plotted();
    ui.spacing_mut().button_padding = vec2(2.0, 1.0);

    let button = ui.add(quiet(title(shared)).right_text(chevron(shared.palette))).accessible_name("Plotted quantity");
    Popup::menu(&button).show(|ui| {
        for &quantity in Quantity::ALL {
            if ui.radio(quantity == plotted, format!("{} by frame", quantity.name())).clicked() {
                shared.send(Command::View(ViewChange::Plot(quantity)));
            }
        }
    });
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect) {
    let viewer = shared.viewer;
    if viewer.lanes().shown().len() > 1 {
        legend(shared, &mut row(ui, "legend", cut_bottom(&mut room, 15.0, 2.0)));
    }
    let quantity = viewer.view().plotted();
    let (first, last) = (f64::from(viewer.first_number()), f64::from(viewer.last_frame().max(1)));
    // The axes stay put during a drag, so that the curve is seen to move.
    let lanes = viewer.lanes();
    let (low, high) =
        value_range(shared, if viewer.document().in_gesture() { lanes.previous() } else { lanes.shown() });
    let plot = fixed_plot(shared.palette, "plot", room)
        .invert_y(quantity.axis() == Axis::Y)
        .sense(Sense::CLICK | Sense::DRAG)
        .label_formatter(|hover| match hover {
            HoverPosition::NearDataPoint { position, .. } => {
                Some(format!("frame {}: {}", position.x, number(position.y)))
            }
            HoverPosition::Elsewhere { .. } => None,
        });
    let shown = plot.show(&mut column(ui, "plot", room), |plot| {
        plot.set_plot_bounds_x(first - 0.04 * last..=first + 1.04 * last);
        plot.set_plot_bounds_y(low..=high);
        draw_curves(shared, plot, (low, high));
    });
    let response = shown.response;
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Plot of {}", quantity.name())));
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked() || response.dragged()) {
        let frame = shown.transform.value_from_position(pointer).x - first;
        shared.send(Command::GoTo(frame.round().max(0.0) as u32));
    }
}

/// A student's own values of the plotted quantity.
fn printed_points(shared: &Shared<'_>) -> Vec<[f64; 2]> {
    let viewer = shared.viewer;
    let Some(diagnosis) = shared.activity.diagnosis(viewer) else {
        return Vec::new();
    };
    let samples = diagnosis.samples.iter();
    samples.filter_map(|sample| Some([sample.frame.into(), sample.value(viewer.view().plotted())?])).collect()
}

fn value_range(shared: &Shared<'_>, runs: &[History]) -> (f64, f64) {
    let quantity = shared.viewer.view().plotted();
    let values = runs
        .iter()
        .flat_map(|run| shown_states(shared.viewer, run))
        .map(|state| state.value(quantity))
        .chain(printed_points(shared).into_iter().map(|point| point[1]));
    let start = if quantity.is_position() { (f64::MAX, f64::MIN) } else { (0.0, 0.0) };
    let (low, high) = values.fold(start, |(low, high), value| (low.min(value), high.max(value)));
    let margin = if high > low { (high - low) * 0.12 } else { 1.0 };
    (low - margin, high + margin)
}

/// The focused lane in the quantity's own colour, and the others in grey behind it.
fn draw_curves(shared: &Shared<'_>, plot: &mut PlotUi<'_>, (low, high): (f64, f64)) {
    let viewer = shared.viewer;
    let palette = shared.palette;
    let quantity = viewer.view().plotted();
    let now = f64::from(viewer.frame_number());
    let color = palette.ink(Ink::of(quantity));
    plot.vline(VLine::new("", now).color(palette.ink(Ink::Ghost)).width(2.0).allow_hover(false));
    for (lane, run) in viewer.lanes().shown().iter().enumerate() {
        if lane != viewer.lanes().focus() {
            plot.line(
                Line::new("", series(shared, run)).color(palette.muted).width(1.25).style(LineStyle::dashed_dense()),
            );
        }
    }
    let series = series(shared, viewer.lanes().focused());
    plot.line(Line::new("", series.clone()).color(color.gamma_multiply(0.6)).width(1.5));
    if series.len() <= MOST_DOTS {
        let radius = if series.len() <= 30 { 4.0 } else { 2.25 };
        let future: Vec<[f64; 2]> = series.iter().copied().filter(|point| point[0] > now).collect();
        plot.points(Points::new("", series).color(color).radius(radius));
        plot.points(Points::new("", future).color(palette.paper).radius(radius * 0.62));
    }

    let printed = printed_points(shared);
    plot.points(
        Points::new("", thinned(printed)).shape(MarkerShape::Cross).color(palette.ink(Ink::Student)).radius(5.0),
    );

    let mut note = |x: f64, y: f64, anchor, words: String| {
        let words = text(words, TextSize::Tick.regular(), palette.muted).background_color(palette.paper);
        plot.text(Text::new("", PlotPoint::new(x, y), words).anchor(anchor).allow_hover(false));
    };
    let (first, last) = (f64::from(viewer.first_number()), f64::from(viewer.last_frame().max(1)));
    if quantity == Quantity::ChangeY && viewer.lanes().shown().len() == 1 {
        if -low > (high - low) * 0.15 {
            note(first + last, low, Align2::RIGHT_TOP, "moving up".to_owned());
        }
        if high > (high - low) * 0.15 {
            note(first + 0.02 * last, high, Align2::LEFT_BOTTOM, "moving down".to_owned());
        }
    }
}

fn legend(shared: &Shared<'_>, ui: &mut Ui) {
    let viewer = shared.viewer;
    let lanes: Vec<Lane> = viewer.lanes().shown().iter().map(History::lane).collect();
    let name = |run: &History| {
        let lane = run.lane();
        let shares_its_method = lanes.iter().filter(|other| other.method == lane.method).count() > 1;
        if viewer.is_replay() {
            return if run.is_simulated() { "Replay" } else { "Your game" }.to_owned();
        }
        match (lane.mistakes().next(), lane.differences(&viewer.scene().settings, &lanes).first()) {
            (Some(mistake), _) => mistake.title().to_owned(),
            (None, Some(difference)) if shares_its_method => difference.clone(),
            (None, _) => lane.title().to_owned(),
        }
    };
    let others = viewer.lanes().shown().iter().enumerate().filter(|(lane, _)| *lane != viewer.lanes().focus());
    let others: Vec<String> = others.map(|(_, run)| name(run)).collect();
    // The dashed curves look alike, and three titles would be cut off.
    let others = if others.len() > 2 { format!("the other {} lanes", others.len()) } else { others.join(", ") };
    let color = shared.palette.ink(Ink::of(viewer.view().plotted()));
    ui.spacing_mut().item_spacing.x = 12.0;
    ui.label(text(format!("● {}", name(viewer.lanes().focused())), TextSize::Tick.regular(), color));
    ui.add(Label::new(text(format!("- - {others}"), TextSize::Tick.regular(), shared.palette.muted)).truncate());
}

/// The sprite's states as far as the future may be shown.
fn shown_states<'r>(viewer: &Viewer, run: &'r History) -> impl Iterator<Item = &'r SpriteState> + use<'r> {
    run.track(viewer.view().sprite()).take((viewer.horizon() as usize).saturating_add(1))
}

fn series(shared: &Shared<'_>, run: &History) -> Vec<[f64; 2]> {
    let quantity = shared.viewer.view().plotted();
    let frames = (shared.viewer.first_number()..).zip(shown_states(shared.viewer, run));
    let points = frames.map(|(frame, state)| [frame.into(), state.value(quantity)]);
    thinned(points.collect())
}

fn thinned(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    if points.len() <= MOST_POINTS {
        return points;
    }
    let mut kept = Vec::new();
    for stretch in points.chunks(points.len().div_ceil(MOST_POINTS / 2)) {
        let by_value = |a: &&[f64; 2], b: &&[f64; 2]| a[1].total_cmp(&b[1]);
        let lowest = *stretch.iter().min_by(by_value).unwrap_or(&stretch[0]);
        let highest = *stretch.iter().max_by(by_value).unwrap_or(&stretch[0]);
        kept.extend(if lowest[0] <= highest[0] { [lowest, highest] } else { [highest, lowest] });
    }
    kept
}
