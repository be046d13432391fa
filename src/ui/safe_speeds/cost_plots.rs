//! Box tests per frame, against speed and against the number of platforms.

use egui::{Align2, Label, Rect, Role, Ui, WidgetInfo};
use egui_plot::{HoverPosition, Line, LineStyle, PlotPoint, Text};

use crate::base::text::{number, thousands};
use crate::picture::Ink;
use crate::run::safe_speeds::{Costs, Curve};
use crate::scene::Method;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::plot::fixed_plot;
use crate::ui::widgets::{card, column, cut_top, row, text};

/// In the order of [`Method::MAIN`].
const METHOD_INKS: [Ink; Method::MAIN.len()] = [Ink::ChangeX, Ink::ChangeY, Ink::Gravity, Ink::Good];

/// Curves that are the same share a line and a name.
struct Series<'a> {
    name: String,
    curve: &'a Curve,
    ink: Ink,
    has_grid: bool,
}

fn series(curves: &[Curve], has_grid: bool) -> Vec<Series<'_>> {
    let mut all: Vec<Series<'_>> = Vec::new();
    for ((curve, method), ink) in curves.iter().zip(Method::MAIN).zip(METHOD_INKS) {
        let name = method.short_title();
        match all.iter_mut().find(|series| series.curve == curve) {
            Some(same) => same.name = format!("{} and {name}", same.name),
            None => all.push(Series { name: name.to_owned(), curve, ink, has_grid }),
        }
    }
    all
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, costs: &Costs) {
    /// Points that two plots side by side need.
    const TWO_COLUMNS_WIDTH: f32 = 620.0;
    let (first, second) = if room.width() < TWO_COLUMNS_WIDTH {
        let (top, bottom) = room.split_top_bottom_at_fraction(0.5);
        (top.with_max_y(top.max.y - GAP / 2.0), bottom.with_min_y(bottom.min.y + GAP / 2.0))
    } else {
        let (left, right) = room.split_left_right_at_fraction(0.5);
        (left.with_max_x(left.max.x - GAP / 2.0), right.with_min_x(right.min.x + GAP / 2.0))
    };
    let title = "Box tests per frame, with one wall";
    cost_plot(shared, ui, first, title, "speed", &series(&costs.by_speed, false));
    let mut both = series(&costs.without_grid, false);
    both.extend(series(&costs.with_grid, true));
    let title = format!("The same at speed {}, in a growing level", number(costs.speed));
    cost_plot(shared, ui, second, &title, "platforms", &both);
}

fn cost_plot(shared: &Shared<'_>, ui: &mut Ui, rect: Rect, title: &str, across: &str, all: &[Series<'_>]) {
    let mut room = card(ui, rect);
    let palette = shared.palette;
    row(ui, title, cut_top(&mut room, 24.0, 0.0))
        .add(Label::new(text(title, TextSize::Body.bold(), palette.text)).truncate());
    let end = |series: &Series<'_>| series.curve[series.curve.len() - 1];
    let with_grid = all.iter().filter(|series| series.has_grid).map(|series| end(series)[1] as u64).max();
    let mut names: Vec<(String, Ink)> = all
        .iter()
        .filter(|series| !series.has_grid)
        .map(|series| (format!("{}: up to {}", series.name, thousands(end(series)[1] as u64)), series.ink))
        .collect();
    if let Some(most) = with_grid {
        names.push((format!("- - Any of them with the grid: up to {}", thousands(most)), Ink::Text));
    }
    for (name, ink) in names {
        let mut line = row(ui, &format!("{title} {name}"), cut_top(&mut room, 18.0, 0.0));
        line.label(text(name, TextSize::Note.bold(), palette.ink(ink)));
    }
    cut_top(&mut room, 6.0, 0.0);

    let right = all.iter().map(|series| end(series)[0]).fold(1.0, f64::max);
    let top = all.iter().map(|series| end(series)[1]).fold(10.0, f64::max);
    let plot = fixed_plot(palette, title, room).label_formatter(|hover| match hover {
        HoverPosition::NearDataPoint { plot_name, position, .. } => {
            Some(format!("{plot_name}\n{across} {}: {} tests", number(position.x), number(position.y)))
        }
        HoverPosition::Elsewhere { .. } => None,
    });
    let shown = plot.show(&mut column(ui, &format!("{title} plot"), room), |plot| {
        plot.set_plot_bounds_x(0.0..=right * 1.06);
        plot.set_plot_bounds_y(-0.07 * top..=1.04 * top);
        for series in all {
            let (name, ink, style) = if series.has_grid {
                (format!("{}, with the grid", series.name), Ink::Text, LineStyle::dashed_dense())
            } else {
                (series.name.clone(), series.ink, LineStyle::Solid)
            };
            plot.line(Line::new(name, series.curve.clone()).color(palette.ink(ink)).width(2.5).style(style));
        }
        let name = text(format!("{across} →"), TextSize::Tick.regular(), palette.muted);
        plot.text(
            Text::new("", PlotPoint::new(right * 1.05, -0.065 * top), name)
                .anchor(Align2::RIGHT_BOTTOM)
                .allow_hover(false),
        );
    });
    shown.response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Plot of box tests by {across}")));
}
