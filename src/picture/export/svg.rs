//! A [`Figure`]'s marks as SVG elements.

#[cfg(not(target_family = "wasm"))]
use std::collections::BTreeMap;

use super::text::{Face, measure};
use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::plain_number;
use crate::picture::markup::Escaped;
use crate::picture::{Figure, Ink, Label, Mark, Paint, Pen, Scheme};

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    /// The drawing's size, in whole screen points.
    pub size: DVec2,
    pub scheme: Scheme,
    elements: Vec<Element>,
}

/// One line of SVG.
#[derive(Clone, Debug, PartialEq)]
struct Element {
    /// It paints nothing outside this.
    bounds: Aabb,
    svg: String,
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
        let mut drawing = Drawing { size: size.ceil(), scheme, elements: Vec::new() };
        let (page, color) = (place(drawing.page()), drawing.color(Ink::Paper));
        drawing.add(drawing.page(), format!("<rect {page} fill=\"{color}\"/>"));
        drawing
    }

    pub(super) fn page(&self) -> Aabb {
        Aabb::from_corner(DVec2::ZERO, self.size)
    }

    /// The whole SVG file. `style` is CSS, such as the fonts.
    pub fn to_svg(&self, style: &str) -> String {
        self.part_to_svg(self.page(), style)
    }

    /// An SVG file of one area, without the elements that lie outside it.
    pub(super) fn part_to_svg(&self, area: Aabb, style: &str) -> String {
        let (DVec2 { x: left, y: top }, DVec2 { x, y }) = (area.min, area.size());
        let inside = self.elements.iter().filter(|element| area == self.page() || element.bounds.meets(&area));
        let elements: String = inside.flat_map(|element| [element.svg.as_str(), "\n"]).collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{x}\" height=\"{y}\" viewBox=\"{left} {top} {x} {y}\">\n<style>{style}</style>\n{elements}</svg>\n"
        )
    }

    /// Areas of whole points, outside which this looks just as `before` does.
    #[cfg(not(target_family = "wasm"))]
    pub(super) fn changes_from(&self, before: &Drawing) -> Vec<Aabb> {
        /// Each area costs a drawing of its own.
        const MOST_AREAS: usize = 12;
        // An element counts as kept only if it comes after the last one that was, so that a new order is a change too.
        let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (place, element) in before.elements.iter().enumerate() {
            places.entry(&element.svg).or_default().push(place);
        }
        let (mut changed, mut next) = (Vec::new(), 0);
        for element in &self.elements {
            let is_next = before.elements.get(next).is_some_and(|old| old.svg == element.svg);
            let later = || places.get(element.svg.as_str())?.iter().copied().find(|place| *place >= next);
            match is_next.then_some(next).or_else(later) {
                Some(place) => {
                    changed.extend(before.elements[next..place].iter().map(|old| old.bounds));
                    next = place + 1;
                }
                None => changed.push(element.bounds),
            }
        }
        changed.extend(before.elements[next..].iter().map(|old| old.bounds));

        let mut areas: Vec<Aabb> = Vec::new();
        for bounds in changed.into_iter().filter(|bounds| bounds.overlaps(&self.page())) {
            let mut area = Aabb { min: bounds.min.floor(), max: bounds.max.ceil() }.intersection(&self.page());
            while let Some(near) = areas.iter().position(|other| other.meets(&area) || areas.len() == MOST_AREAS) {
                area = area.union(&areas.swap_remove(near));
            }
            areas.push(area);
        }
        areas
    }

    fn add(&mut self, bounds: Aabb, svg: String) {
        // Soft edges reach a little further.
        self.elements.push(Element { bounds: bounds.grown(DVec2::ONE), svg });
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
        self.add(bounds, format!("<rect {place} rx=\"9\" fill=\"none\" stroke=\"{edge}\"/>"));
    }

    /// Adds a line of text, with its top left at `corner`.
    pub(super) fn text(&mut self, corner: DVec2, text: &str, face: Face, size: f32, ink: Ink) {
        if !text.is_empty() {
            let (x, y, font, color) =
                (short(corner.x), short(corner.y + face.ascent(size)), face.attributes(), self.color(ink));
            let bounds =
                Aabb::from_corner(corner, measure(text, face, size)).grown(DVec2::splat(f64::from(size) / 4.0));
            self.add(
                bounds,
                format!(
                    "<text x=\"{x}\" y=\"{y}\" {font} font-size=\"{size}\" fill=\"{color}\">{}</text>",
                    Escaped(text)
                ),
            );
        }
    }

    pub(super) fn figure(&mut self, origin: DVec2, figure: &Figure) {
        // An inner svg cuts off what is outside it, and needs no id that could clash in a worksheet.
        let frame = figure.viewport.frame;
        let view = [frame.min, frame.size()].map(|pair| pair.to_array().map(short).join(" ")).join(" ");
        self.add(self.page(), format!("<svg {} viewBox=\"{view}\">", place(frame.moved(origin))));
        figure.marks.iter().for_each(|mark| self.add(mark.bounds().moved(origin), self.mark(mark)));
        self.add(self.page(), "</svg>".to_owned());
        for label in &figure.labels {
            let bounds = label.bounds.moved(origin);
            if label.backed {
                let (plate, color) = (place(label.plate().moved(origin)), self.color(Ink::Paper));
                self.add(
                    label.plate().moved(origin),
                    format!("<rect {plate} rx=\"{}\" fill=\"{color}\"/>", Label::PLATE_RADIUS),
                );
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
