//! Draws a [`Figure`] with egui.

use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, pos2};

use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::picture::{Figure, Font, Label, Mark, Paint, Pen};
use crate::ui::theme::{Palette, TextSize};

pub fn to_dvec(vector: egui::Vec2) -> DVec2 {
    dvec2(vector.x.into(), vector.y.into())
}

pub fn to_rect(origin: Pos2, bounds: Aabb) -> Rect {
    let [min, max] = [bounds.min, bounds.max].map(|point| origin + egui::vec2(point.x as f32, point.y as f32));
    Rect { min, max }
}

fn font(font: Font, size: f32) -> FontId {
    if font == Font::Code { TextSize::Fitted(size).mono() } else { TextSize::Fitted(size).regular() }
}

pub fn measure(painter: &Painter, text: &str, style: Font) -> DVec2 {
    to_dvec(painter.layout_no_wrap(text.to_owned(), font(style, style.size()), Color32::PLACEHOLDER).size())
}

pub fn paint(painter: &Painter, origin: Pos2, figure: &Figure, palette: Palette) {
    let at = |point: DVec2| pos2(origin.x + point.x as f32, origin.y + point.y as f32);
    let rect = |bounds: Aabb| to_rect(origin, bounds);
    let color = |paint: Paint| palette.ink(paint.ink).gamma_multiply(paint.opacity);
    let stroke = |pen: Pen| Stroke::new(pen.width, color(pen.paint));
    let dashes = |points: &[Pos2], pen| Shape::Vec(Shape::dashed_line(points, stroke(pen), 4.0, 3.0));

    let shapes = figure.marks.iter().map(|mark| match *mark {
        Mark::Box { bounds, paint } => Shape::rect_filled(rect(bounds), 0.0, color(paint)),
        Mark::Polygon { ref points, paint } => {
            let mut points: Vec<Pos2> = points.iter().copied().map(at).collect();
            points.dedup_by(|a, b| a.distance(*b) < 0.05);
            Shape::convex_polygon(points, color(paint), Stroke::NONE)
        }
        Mark::Outline { bounds, pen } if pen.dashed => {
            let rect = rect(bounds);
            dashes(&[rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()], pen)
        }
        Mark::Outline { bounds, pen } => Shape::rect_stroke(rect(bounds), 0.0, stroke(pen), StrokeKind::Inside),
        Mark::Line { ends, pen } if pen.dashed => dashes(&ends.map(at), pen),
        Mark::Line { ends, pen } => Shape::line_segment(ends.map(at), stroke(pen)),
        Mark::Dot { center, radius, paint } => Shape::circle_filled(at(center), radius, color(paint)),
    });
    painter.with_clip_rect(rect(figure.viewport.frame)).extend(shapes);

    for label in &figure.labels {
        let bounds = rect(label.bounds);
        if label.backed {
            painter.rect_filled(rect(label.plate()), Label::PLATE_RADIUS, palette.paper);
        }
        painter.text(
            bounds.min,
            egui::Align2::LEFT_TOP,
            &label.text,
            font(label.font, label.size),
            palette.ink(label.ink),
        );
    }
}
