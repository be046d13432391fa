//! The things drawn on an object layer.

use super::element::Element;
use crate::geometry::{Aabb, DVec2, dvec2};
use crate::scene::{Problem, limits};
use crate::text::one_line;

/// Tiled's name for each shape that is not a box, and ours.
const SHAPES: [(&str, &str); 6] = [
    ("point", "point"),
    ("ellipse", "ellipse"),
    ("capsule", "capsule"),
    ("polygon", "polygon"),
    ("polyline", "polyline"),
    ("text", "text label"),
];

pub struct Object {
    /// Its name, or else its class.
    pub name: String,
    pub id: Option<String>,
    pub bounds: Aabb,
    /// What it is, if that cannot be a platform.
    pub unusable: Option<&'static str>,
}

impl Object {
    /// `offset` is its layer's, in the map's pixels, and `scale` turns those into the scene's.
    pub fn read(element: impl Element, offset: DVec2, scale: f64) -> Result<Object, Problem> {
        let origin = element.pair("x", "y")? + offset;
        let size = element.pair("width", "height")?;
        // A tile object hangs from its bottom-left corner, and a rectangle from its top-left.
        let reach = if element.field("gid").is_some() { size * dvec2(1.0, -1.0) } else { size };
        let quarter_turns = element.number("rotation")?.rem_euclid(360.0) / 90.0;
        let turned = (0..quarter_turns as u8).fold(reach, |reach, _| reach.perp());
        let bounds = Aabb::spanning(origin * scale, (origin + turned) * scale);

        let unusable = if let Some((_, shape)) = SHAPES.iter().find(|(tag, _)| element.is_shape(tag)) {
            Some(*shape)
        } else if quarter_turns.fract() != 0.0 {
            Some("tilted rectangle")
        } else if bounds.size().min_element() >= limits::SMALLEST {
            None
        } else if element.field("template").is_some() {
            Some("template object")
        } else {
            Some("sizeless object")
        };
        let name = ["name", "class", "type"].iter().map(|key| element.text(key)).find(|name| !name.trim().is_empty());
        Ok(Object { name: one_line(name.unwrap_or_default().trim(), 60), id: element.field("id"), bounds, unusable })
    }

    /// `wall_12`: short enough for a sentence, and with no dot, which `--set` would split at.
    pub fn label(&self, fallback_id: usize) -> String {
        let plain = |text: &str, most| -> String {
            text.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).take(most).collect()
        };
        let name = if self.name.is_empty() { "box" } else { &self.name };
        let id = self.id.clone().unwrap_or_else(|| fallback_id.to_string());
        format!("{}_{}", plain(name, 12), plain(&id, 7))
    }
}
