//! What TMX and JSON have in common: the same tree with the same field names.

use roxmltree::Node;
use serde_json::Value;

use super::damaged;
use crate::base::Problem;
use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::one_line;

/// Custom properties by which games mark a layer, object or tile as solid.
const SOLID_PROPERTIES: [&str; 4] = ["solid", "collides", "collision", "collidable"];

/// A map, layer, chunk, object, tileset, tile or template.
#[derive(Clone, Copy)]
pub enum Element<'a> {
    Xml(Node<'a, 'a>),
    Json(&'a Value),
}

impl<'a> Element<'a> {
    /// The XML tag, which JSON gives as `type`.
    pub fn kind(self) -> &'a str {
        match self {
            Element::Xml(node) => node.tag_name().name(),
            Element::Json(value) => value["type"].as_str().unwrap_or_default(),
        }
    }

    pub fn field(self, key: &str) -> Option<String> {
        match self {
            Element::Xml(node) => node.attribute(key).map(str::to_owned),
            Element::Json(value) => match &value[key] {
                Value::Null => None,
                Value::String(text) => Some(text.clone()),
                other => Some(other.to_string()),
            },
        }
    }

    /// A part that there is at most one of, such as `tileoffset`.
    pub fn child(self, name: &str) -> Option<Self> {
        match self {
            Element::Xml(node) => node.children().find(|child| child.has_tag_name(name)).map(Element::Xml),
            Element::Json(value) => value.get(name).filter(|child| child.is_object()).map(Element::Json),
        }
    }

    /// The children with one of these `tags` in XML, or those in this `list` in JSON.
    pub fn children(self, tags: &[&str], list: &str) -> Vec<Self> {
        match self {
            Element::Xml(node) => {
                node.children().map(Element::Xml).filter(|child| tags.contains(&child.kind())).collect()
            }
            Element::Json(value) => value[list].as_array().into_iter().flatten().map(Element::Json).collect(),
        }
    }

    /// Before Tiled 1.2, JSON kept what a tileset says of its tiles in objects, with their ids as keys.
    pub fn children_by_id(self, key: &str) -> impl Iterator<Item = (u32, Self)> {
        let object = if let Element::Json(value) = self { value[key].as_object() } else { None };
        object.into_iter().flatten().filter_map(|(id, tile)| Some((id.parse().ok()?, Element::Json(tile))))
    }

    /// Whether an object is an `ellipse`, a `point` and so on.
    pub fn is_shape(self, shape: &str) -> bool {
        match self {
            Element::Xml(_) => self.child(shape).is_some(),
            Element::Json(value) => !matches!(value[shape], Value::Null | Value::Bool(false)),
        }
    }

    /// The corners of an object that is a polygon, from its position. Any other object has none.
    pub fn polygon(self) -> Result<Vec<DVec2>, Problem> {
        let Some(points) = self.child("polygon").and_then(|polygon| polygon.field("points")) else {
            return self.children(&[], "polygon").into_iter().map(|corner| corner.pair("x", "y")).collect();
        };
        let corner = |point: &str| {
            let (x, y) = point.split_once(',').unwrap_or((point, ""));
            Ok(dvec2(read_number("points", x)?, read_number("points", y)?))
        };
        points.split_whitespace().map(corner).collect()
    }

    pub fn text(self, key: &str) -> String {
        self.field(key).unwrap_or_default()
    }

    /// The class of an object or tile. Its key is `type`, which only Tiled 1.9 calls `class`.
    pub fn class(self) -> String {
        let class = self.field("class").filter(|class| !class.trim().is_empty());
        one_line(class.unwrap_or_else(|| self.text("type")).trim(), 60)
    }

    /// What a custom property such as `collides` says, if there is one.
    pub fn solid_mark(self) -> Option<bool> {
        let holder = self.child("properties").unwrap_or(self);
        let listed = holder.children(&["property"], "properties");
        solid_mark(|name| match listed.iter().find(|property| property.text("name").eq_ignore_ascii_case(name)) {
            Some(property) => property.field("value"),
            // Before Tiled 1.2, JSON's properties were an object.
            None => self.child("properties")?.field(name),
        })
    }

    /// Tiled leaves out a number that is 0.
    pub fn number(self, key: &str) -> Result<f64, Problem> {
        self.field(key).map_or(Ok(0.0), |text| read_number(key, &text))
    }

    pub fn pair(self, x: &str, y: &str) -> Result<DVec2, Problem> {
        Ok(dvec2(self.number(x)?, self.number(y)?))
    }
}

fn read_number(key: &str, text: &str) -> Result<f64, Problem> {
    // Well past any coordinate, and small enough that sums and products stay finite.
    let number = text.trim().parse().ok().filter(|number: &f64| number.abs() < 1e15);
    number.ok_or_else(|| damaged(format!("`{key}` is `{}`, which is not a usable number", one_line(text, 40))))
}

/// `property` gives the value of a custom property, by its name.
pub fn solid_mark(property: impl Fn(&str) -> Option<String>) -> Option<bool> {
    SOLID_PROPERTIES.iter().find_map(|name| match property(name)?.trim().to_lowercase().as_str() {
        "true" | "1" => Some(true),
        "false" | "0" => Some(false),
        _ => None,
    })
}
