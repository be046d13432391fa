//! What TMX and JSON have in common: the same tree with the same field names.

use super::damaged;
use super::data::Data;
use crate::base::Problem;
use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::one_line;

/// Custom properties by which games mark a layer, object or tile as solid.
const SOLID_PROPERTIES: [&str; 4] = ["solid", "collides", "collision", "collidable"];

pub enum LayerKind {
    Tiles,
    Objects,
    Image,
    Group,
}

/// A map, layer, chunk, object, tileset, tile or template.
pub trait Element: Copy {
    fn field(self, key: &str) -> Option<String>;

    /// A custom property, by its name in any letter case.
    fn property(self, name: &str) -> Option<String>;

    fn layers(self) -> Vec<(LayerKind, Self)>;

    fn objects(self) -> Vec<Self>;

    /// A part that there is at most one of, such as `tileoffset`.
    fn child(self, name: &str) -> Option<Self>;

    /// Those of a map or template.
    fn tilesets(self) -> Vec<Self>;

    /// The tiles that a tileset says something about, by their ids.
    fn tiles(self) -> Vec<(u32, Self)>;

    /// Before Tiled 1.2, JSON kept these apart from the tiles, with each property as a field.
    fn tile_properties(self) -> Vec<(u32, Self)> {
        Vec::new()
    }

    /// Whether an object is an `ellipse`, a `point` and so on.
    fn is_shape(self, shape: &str) -> bool;

    /// The corners of an object that is a polygon, from its position. Any other has none.
    fn polygon(self) -> Result<Vec<DVec2>, Problem>;

    /// A tile layer's chunks, if the map is infinite.
    fn chunks(self) -> Vec<Self>;

    /// The cells of a tile layer or chunk.
    fn data(self) -> Option<Data>;

    /// A tile layer's compression, or nothing.
    fn compression(self) -> String;

    fn text(self, key: &str) -> String {
        self.field(key).unwrap_or_default()
    }

    /// That of an object or tile, which only Tiled 1.9 calls `class`.
    fn class(self) -> String {
        let class = self.field("class").filter(|class| !class.trim().is_empty());
        one_line(class.unwrap_or_else(|| self.text("type")).trim(), 60)
    }

    /// A layer's `type` is what kind of layer it is.
    fn layer_class(self) -> String {
        one_line(self.text("class").trim(), 60)
    }

    fn solid_mark(self) -> Option<bool> {
        solid_mark(|name| self.property(name))
    }

    /// Tiled leaves out a number that is 0.
    fn number(self, key: &str) -> Result<f64, Problem> {
        self.field(key).map_or(Ok(0.0), |text| read_number(key, &text))
    }

    fn pair(self, x: &str, y: &str) -> Result<DVec2, Problem> {
        Ok(dvec2(self.number(x)?, self.number(y)?))
    }
}

pub fn read_number(key: &str, text: &str) -> Result<f64, Problem> {
    // Well past any coordinate, and small enough that sums and products stay finite.
    let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e15);
    number.ok_or_else(|| damaged(format!("`{key}` is `{}`, which is not a usable number", one_line(text, 40))))
}

/// What a property such as `collides` says, if there is one.
pub fn solid_mark(property: impl Fn(&str) -> Option<String>) -> Option<bool> {
    SOLID_PROPERTIES.iter().find_map(|name| match property(name)?.trim().to_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    })
}
