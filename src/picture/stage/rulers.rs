//! The grid, with x along the bottom and y counting downwards on the left.

use crate::base::geometry::{Aabb, Axis, DVec2, dvec2};
use crate::base::text::number;
use crate::picture::canvas::Canvas;
use crate::picture::{Font, Ink, MeasureText, Pen, Viewport};

/// The least distances between lines and between numbers, and the room under the stage, in screen points.
const CLOSEST_LINES: f64 = 34.0;
const CLOSEST_NUMBERS: f64 = 60.0;
const BOTTOM_GUTTER: f64 = 17.0;
/// A stage under this many screen points wide spares less for its ruler.
const NARROW: f64 = 420.0;

/// The smallest of 1, 2, 5, 10, 20, … (or of their tenths) that is at least `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|step| *step >= least).unwrap_or(power * 10.0)
}

/// A viewport on `area` that leaves room in a stage of this size for the rulers, whose type is enlarged by `zoom`.
pub fn viewport_with_gutters(area: Aabb, size: DVec2, zoom: f32, measure: MeasureText<'_>) -> Viewport {
    let zoom = f64::from(zoom);
    let with_gutter = |left: f64| {
        let min = dvec2(left * zoom, 0.0);
        Viewport::fitting(area, Aabb { min, max: (size - dvec2(0.0, BOTTOM_GUTTER * zoom)).max(min + 1.0) })
    };
    // Enough for the usual numbers, so that the stage does not shift as the view pans.
    let (gutter, spare) = if size.x < NARROW { (36.0, 6.0) } else { (48.0, 14.0) };
    let usual = with_gutter(gutter);
    let widest = lines(&usual, Axis::Y).map(|y| measure(&number(y), Font::Small).x).fold(0.0, f64::max);
    if widest + spare <= gutter { usual } else { with_gutter(widest + spare) }
}

/// World pixels between the grid's lines.
pub fn grid_step(viewport: &Viewport) -> f64 {
    round_step(CLOSEST_LINES / viewport.scale)
}

fn lines(viewport: &Viewport, axis: Axis) -> impl Iterator<Item = f64> + use<> {
    multiples(viewport, axis, grid_step(viewport))
}

fn multiples(viewport: &Viewport, axis: Axis, step: f64) -> impl Iterator<Item = f64> + use<> {
    let visible = viewport.visible();
    let (first, last) = ((visible.min[axis] / step).ceil() as i64, (visible.max[axis] / step).floor() as i64);
    (first..=last).map(move |index| index as f64 * step)
}

/// Lines across `area` at every multiple of `step`, both ways.
pub fn draw_lines(canvas: &mut Canvas<'_>, area: Aabb, step: f64, pen: Pen) {
    for axis in Axis::BOTH {
        for value in multiples(&canvas.viewport, axis, step).filter(|at| (area.min[axis]..=area.max[axis]).contains(at))
        {
            let (mut from, mut to) = (area.min, area.max);
            (from[axis], to[axis]) = (value, value);
            canvas.line(from, to, pen);
        }
    }
}

pub fn draw_grid(canvas: &mut Canvas<'_>, area: Aabb) {
    draw_lines(canvas, area, grid_step(&canvas.viewport), Ink::Grid.pen(1.0));
}

pub fn draw_numbers(canvas: &mut Canvas<'_>) {
    let viewport = canvas.viewport;
    let frame = viewport.frame;
    let widest =
        lines(&viewport, Axis::X).map(|x| canvas.labels.measure(&number(x), Font::Small).x).fold(0.0, f64::max);

    // `align` is the point of the text, as a share of its size, that goes at `anchor`.
    let mut pin = |text: String, anchor: DVec2, align: DVec2| {
        let size = canvas.labels.measure(&text, Font::Small);
        let bounds = Aabb::from_corner(anchor - size * align, size);
        if bounds.min.min_element() >= 0.0 && bounds.max.x <= frame.max.x {
            canvas.labels.pin(bounds, text);
        }
    };
    let below = frame.max.y + 1.0;
    pin("x →".to_owned(), dvec2(frame.max.x, below), dvec2(1.0, 0.0));
    pin("y ↓".to_owned(), DVec2::ZERO, DVec2::ZERO);
    for y in lines(&viewport, Axis::Y) {
        pin(number(y), dvec2(frame.min.x - 5.0, viewport.point(dvec2(0.0, y)).y), dvec2(1.0, 0.5));
    }
    // Numbers must fall on lines, which steps of 5 on a grid of 2 would not.
    let grid_step = grid_step(&viewport);
    let mut step = round_step(CLOSEST_NUMBERS.max(widest + 12.0) / viewport.scale);
    if (step / grid_step - 2.5).abs() < 0.01 {
        step = grid_step * 2.0;
    }
    for x in multiples(&viewport, Axis::X, step) {
        pin(number(x), dvec2(viewport.point(dvec2(x, 0.0)).x, below), dvec2(0.5, 0.0));
    }
}
