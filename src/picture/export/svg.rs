//! A [`Figure`]'s marks as SVG elements.

use super::text::Face;
use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::plain_number;
use crate::picture::markup::Escaped;
use crate::picture::{Figure, Ink, Label, Mark, Paint, Pen, Scheme};

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// The drawing's size, in whole screen points.
    pub size: DVec2,
    pub scheme: Scheme,
    elements: String,
}

fn short(value: f64) -> String {
    plain_number(value, 2)
}

fn place(bounds: Aabb) -> String {
    let [[x, y], [width, height]] = [bounds.min, bounds.size().max(DVec2::ZERO)].map(|pair| pair.to_array().map(short));
    format!("x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\"")
}

impl Drawing {
    pub(super) fn new(size: DVec2, scheme: Scheme) -> Drawing {
        let mut drawing = Drawing { size: size.ceil(), scheme, elements: String::new() };
        let (page, color) = (place(Aabb::from_corner(DVec2::ZERO, drawing.size)), drawing.color(Ink::Paper));
        drawing.add(format!("<rect {page} fill=\"{color}\"/>"));
        drawing
    }

    /// The whole SVG file. `style` is CSS, such as the fonts.
    pub fn to_svg(&self, style: &str) -> String {
        let (DVec2 { x, y }, elements) = (self.size, &self.elements);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" viewBox=\"0 0 {x} {y}\">\n<style>{style}</style>\n{elements}</svg>\n"
        )
    }

    fn add(&mut self, element: String) {
        self.elements += &element;
        self.elements.push('\n');
    }

    fn color(&self, ink: Ink) -> String {
        let [red, green, blue] = self.scheme.rgb(ink);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    /// The attributes that paint `part`, which is `fill` or `stroke`.
    fn paint(&self, part: &str, Paint { ink, opacity }: Paint) -> String {
        let opacity = if opacity < 1.0 { format!(" {part}-opacity=\"{opacity}\"") } else { String::new() };
        format!("{part}=\"{}\"{opacity}", self.color(ink))
    }

    fn stroke(&self, pen: Pen) -> String {
        let dashes = if pen.dashed { " stroke-dasharray=\"4 3\"" } else { "" };
        format!("fill=\"none\" {} stroke-width=\"{}\"{dashes}", self.paint("stroke", pen.paint), pen.width)
    }

    pub(super) fn card(&mut self, bounds: Aabb) {
        let (place, edge) = (place(bounds.grown(DVec2::splat(-0.5))), self.color(Ink::Border));
        self.add(format!("<rect {place} rx=\"9\" fill=\"none\" stroke=\"{edge}\"/>"));
    }

    /// Adds a line of text, with its top left at `corner`.
    pub(super) fn text(&mut self, corner: DVec2, text: &str, face: Face, size: f32, ink: Ink) {
        if !text.is_empty() {
            let (x, y, font, color) =
                (short(corner.x), short(corner.y + face.ascent(size)), face.attributes(), self.color(ink));
            self.add(format!(
                "<text x=\"{x}\" y=\"{y}\" {font} font-size=\"{size}\" fill=\"{color}\">{}</text>",
                Escaped(text)
            ));
        }
    }

    pub(super) fn figure(&mut self, origin: DVec2, figure: &Figure) {
        // An inner svg cuts off what is outside it, and needs no id that could clash in a worksheet.
        let frame = figure.viewport.frame;
        let view = [frame.min, frame.size()].map(|pair| pair.to_array().map(short).join(" ")).join(" ");
        self.add(format!("<svg {} viewBox=\"{view}\">", place(frame.moved(origin))));
        figure.marks.iter().for_each(|mark| self.add(self.mark(mark)));
        self.add("</svg>".to_owned());
        for label in &figure.labels {
            let bounds = label.bounds.moved(origin);
            if label.backed {
                let (plate, color) = (place(label.plate().moved(origin)), self.color(Ink::Paper));
                self.add(format!("<rect {plate} rx=\"{}\" fill=\"{color}\"/>", Label::PLATE_RADIUS));
            }
            self.text(bounds.min, &label.text, Face::of(label.font), label.size, label.ink);
        }
    }

    fn mark(&self, mark: &Mark) -> String {
        let points = |points: &[DVec2]| {
            points.iter().map(|point| point.to_array().map(short).join(",")).collect::<Vec<_>>().join(" ")
        };
        match *mark {
            Mark::Box { bounds, paint } => format!("<rect {} {}/>", place(bounds), self.paint("fill", paint)),
            Mark::Polygon { points: ref corners, paint } => {
                format!("<polygon points=\"{}\" {}/>", points(corners), self.paint("fill", paint))
            }
            Mark::Outline { bounds, pen } => {
                // As in the window, a solid outline lies inside its box.
                let inset =
                    DVec2::splat(if pen.dashed { 0.0 } else { f64::from(pen.width) / 2.0 }).min(bounds.size() * 0.49);
                format!("<rect {} {}/>", place(bounds.grown(-inset)), self.stroke(pen))
            }
            Mark::Line { ends, pen } => format!("<polyline points=\"{}\" {}/>", points(&ends), self.stroke(pen)),
            Mark::Dot { center, radius, paint } => {
                let [x, y] = center.to_array().map(short);
                format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" {}/>", self.paint("fill", paint))
            }
        }
    }
}
