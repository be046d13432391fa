//! What TMX and JSON have in common: the same tree with the same field names.

use super::damaged;
use super::data::Data;
use crate::geometry::{DVec2, dvec2};
use crate::scene::Problem;
use crate::text::one_line;

pub enum LayerKind {
    Tiles,
    Objects,
    Image,
    Group,
}

/// A map, layer, chunk or object.
pub trait Element: Copy {
    fn field(self, key: &str) -> Option<String>;

    /// A custom property, by its name in any letter case.
    fn property(self, name: &str) -> Option<String>;

    fn layers(self) -> Vec<(LayerKind, Self)>;

    fn objects(self) -> Vec<Self>;

    /// Whether an object is an `ellipse`, a `point` and so on.
    fn is_shape(self, shape: &str) -> bool;

    /// A tile layer's chunks, if the map is infinite.
    fn chunks(self) -> Vec<Self>;

    /// The cells of a tile layer or chunk.
    fn data(self) -> Option<Data>;

    /// A tile layer's compression, or nothing.
    fn compression(self) -> String;

    fn text(self, key: &str) -> String {
        self.field(key).unwrap_or_default()
    }

    /// Tiled leaves out a number that is 0.
    fn number(self, key: &str) -> Result<f64, Problem> {
        let Some(text) = self.field(key) else { return Ok(0.0) };
        // Well past any coordinate, and small enough that sums and products stay finite.
        let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e15);
        number.ok_or_else(|| damaged(format!("`{key}` is `{}`, which is not a usable number", one_line(&text, 40))))
    }

    fn pair(self, x: &str, y: &str) -> Result<DVec2, Problem> {
        Ok(dvec2(self.number(x)?, self.number(y)?))
    }
}
