//! Tiled's JSON format.

use serde_json::Value;

use super::data::Data;
use super::element::{Element, LayerKind};
use super::{damaged, not_a_map};
use crate::base::Problem;
use crate::base::geometry::DVec2;
use crate::scene::levels::size;
use crate::scene::limits;

/// Bytes of memory that the parsed tree takes for each of these signs, as measured.
const SIGN_BYTES: [(u8, usize); 5] = [(b'{', 640), (b'[', 100), (b':', 70), (b',', 50), (b'"', 16)];

pub fn parse(text: &str) -> Result<Value, Problem> {
    let map = parse_any(text)?;
    if map["layers"].is_array() { Ok(map) } else { Err(not_a_map(&map.text("type"))) }
}

/// A map, tileset or template.
pub fn parse_any(text: &str) -> Result<Value, Problem> {
    // Counted first, because the parsed tree is many times the size of the text.
    let occurrences = |mark: u8| text.bytes().filter(|byte| *byte == mark).count();
    size::check("cells", occurrences(b','), size::CELLS)?;
    size::check("objects", occurrences(b'{') + occurrences(b'['), size::PIECES)?;
    limits::check_memory(SIGN_BYTES.iter().map(|(sign, bytes)| occurrences(*sign) as u64 * *bytes as u64).sum())?;
    serde_json::from_str(text).map_err(|error| damaged(format!("the JSON is broken: {error}")))
}

/// What a file calls itself. Old tilesets do not say, and are known by having a tile size and no layers.
pub fn kind(file: &Value) -> &str {
    let is_old_tileset = file["tilewidth"].is_number() && file["layers"].is_null() && file["spacing"].is_number();
    file["type"].as_str().unwrap_or(if is_old_tileset { "tileset" } else { "" })
}

/// Before Tiled 1.2, what a tileset says of its tiles was an object with their ids as keys.
fn by_id(value: &Value) -> impl Iterator<Item = (u32, &Value)> {
    value.as_object().into_iter().flatten().filter_map(|(id, tile)| Some((id.parse().ok()?, tile)))
}

fn items<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    value[key].as_array().into_iter().flatten()
}

impl Element for &Value {
    fn field(self, key: &str) -> Option<String> {
        match &self[key] {
            Value::Null => None,
            Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        }
    }

    fn property(self, name: &str) -> Option<String> {
        match items(self, "properties").find(|property| property.text("name").eq_ignore_ascii_case(name)) {
            Some(property) => property.field("value"),
            // Before Tiled 1.2, properties were an object.
            None => self["properties"].field(name),
        }
    }

    fn layers(self) -> Vec<(LayerKind, Self)> {
        let kind = |layer: &Value| match layer["type"].as_str() {
            Some("objectgroup") => LayerKind::Objects,
            Some("imagelayer") => LayerKind::Image,
            Some("group") => LayerKind::Group,
            _ => LayerKind::Tiles,
        };
        items(self, "layers").map(|layer| (kind(layer), layer)).collect()
    }

    fn objects(self) -> Vec<Self> {
        items(self, "objects").collect()
    }

    fn child(self, name: &str) -> Option<Self> {
        self.get(name).filter(|child| child.is_object())
    }

    fn tilesets(self) -> Vec<Self> {
        items(self, "tilesets").chain(self.child("tileset")).collect()
    }

    fn tiles(self) -> Vec<(u32, Self)> {
        let listed = items(self, "tiles").filter_map(|tile| Some((tile.field("id")?.parse().ok()?, tile)));
        listed.chain(by_id(&self["tiles"])).collect()
    }

    fn tile_properties(self) -> Vec<(u32, Self)> {
        by_id(&self["tileproperties"]).collect()
    }

    fn is_shape(self, shape: &str) -> bool {
        !matches!(self[shape], Value::Null | Value::Bool(false))
    }

    fn polygon(self) -> Result<Vec<DVec2>, Problem> {
        items(self, "polygon").map(|corner| corner.pair("x", "y")).collect()
    }

    fn chunks(self) -> Vec<Self> {
        items(self, "chunks").collect()
    }

    fn data(self) -> Option<Data> {
        let id = |cell: &Value| u32::try_from(cell.as_u64()?).ok();
        match &self["data"] {
            Value::String(text) => Some(Data::Base64(text.clone())),
            Value::Array(cells) => Some(Data::List(cells.iter().map(id).collect())),
            _ => None,
        }
    }

    fn compression(self) -> String {
        self.text("compression")
    }
}
