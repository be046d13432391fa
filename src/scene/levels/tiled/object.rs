//! The things drawn on an object layer.

use super::element::Element;
use super::library::Library;
use super::tileset::{Tile, Tilesets};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::one_line;
use crate::scene::levels::meaning::{self, Meaning};
use crate::scene::limits;

/// Tiled's name for each shape that is not a box, and ours.
const SHAPES: [(&str, &str); 6] = [
    ("point", "point"),
    ("ellipse", "ellipse"),
    ("capsule", "capsule"),
    ("polygon", "polygon"),
    ("polyline", "polyline"),
    ("text", "text label"),
];

/// All of an object but its position, which is what a template holds.
#[derive(Clone, Default)]
pub struct Description {
    name: String,
    class: String,
    size: DVec2,
    /// The object's rotation, in degrees clockwise.
    rotation: f64,
    tile: Option<Tile>,
    pub shape: Option<&'static str>,
    pub solid_mark: Option<bool>,
}

pub struct Object {
    /// The object's name, or else its class.
    pub name: String,
    id: Option<String>,
    pub meaning: Meaning,
    /// The name or class that gave the meaning.
    pub kind: String,
    /// What a property such as `collides` says: the object's own, its template's or its tile's.
    pub solid_mark: Option<bool>,
    pub bounds: Aabb,
    /// What collides: its bounds, or its tile's collision shapes.
    pub boxes: Vec<Aabb>,
    pub tile: Option<Tile>,
    pub unusable: Option<Unusable>,
}

/// Why an object cannot be a platform.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unusable {
    Shape(&'static str),
    NoTemplate,
    NoTileset,
}

impl Description {
    /// An object states only what differs from its template.
    pub fn overridden_by(self, element: Element<'_>, tilesets: &Tilesets) -> Result<Description, Problem> {
        let number = |key, inherited| element.field(key).map_or(Ok(inherited), |_| element.number(key));
        let text = |own: String, inherited| if own.is_empty() { inherited } else { own };
        let tile = element.field("gid").map(|gid| tilesets.tile(gid.trim().parse().unwrap_or(0)));
        Ok(Description {
            name: text(one_line(element.text("name").trim(), 60), self.name),
            class: text(element.class(), self.class),
            size: dvec2(number("width", self.size.x)?, number("height", self.size.y)?),
            rotation: number("rotation", self.rotation)?,
            tile: tile.or(self.tile),
            shape: SHAPES.iter().find(|(tag, _)| element.is_shape(tag)).map(|(_, shape)| *shape).or(self.shape),
            solid_mark: element.solid_mark().or(self.solid_mark),
        })
    }

    /// The object's box, measured from its position, which it turns about.
    pub fn bounds(&self) -> Aabb {
        self.turned(self.upright())
    }

    fn boxes(&self) -> Vec<Aabb> {
        match &self.tile {
            Some(tile) => tile.boxes(self.upright()).map(|upright| self.turned(upright)).collect(),
            None => vec![self.bounds()],
        }
    }

    fn upright(&self) -> Aabb {
        match &self.tile {
            Some(tile) => {
                // Old maps give a tile object no size, which means its tile's.
                let is_unstated = self.size.cmpeq(DVec2::ZERO);
                tile.as_object(DVec2::select(is_unstated, tile.size().unwrap_or_default(), self.size))
            }
            None => Aabb::from_corner(DVec2::ZERO, self.size),
        }
    }

    pub fn turned(&self, upright: Aabb) -> Aabb {
        let turned = |corner: DVec2| (0..self.quarter_turns() as u8).fold(corner, |corner, _| corner.perp());
        Aabb::spanning(turned(upright.min), turned(upright.max))
    }

    pub fn is_tilted(&self) -> bool {
        self.quarter_turns().fract() != 0.0
    }

    fn quarter_turns(&self) -> f64 {
        self.rotation.rem_euclid(360.0) / 90.0
    }
}

impl Object {
    /// `offset` is its layer's, in the map's pixels, and `scale` turns those into the scene's.
    pub fn read(
        element: Element<'_>,
        tilesets: &Tilesets,
        library: &mut Library,
        offset: DVec2,
        scale: f64,
    ) -> Result<Object, Problem> {
        let template = element.field("template").map(|reference| library.template(&reference));
        let lacks_template = matches!(template, Some(None));
        let inherited = template.flatten().as_deref().cloned().unwrap_or_default();
        let own = inherited.overridden_by(element, tilesets)?;
        let position = element.pair("x", "y")? + offset;
        let place = |own: Aabb| Aabb::spanning((own.min + position) * scale, (own.max + position) * scale);
        let bounds = place(own.bounds());
        let has_size = bounds.size().min_element() >= limits::SMALLEST;

        let unusable = if let Some(shape) = own.shape {
            Some(Unusable::Shape(shape))
        } else if own.is_tilted() {
            Some(Unusable::Shape("tilted rectangle"))
        } else if lacks_template && (own.tile.is_none() || !has_size) {
            // Only the template says whether it hangs from its position or stands on it.
            Some(Unusable::NoTemplate)
        } else if has_size {
            None
        } else if own.tile.as_ref().is_some_and(|tile| tile.size().is_none()) {
            Some(Unusable::NoTileset)
        } else {
            Some(Unusable::Shape("sizeless object"))
        };
        let tile_class = own.tile.as_ref().map_or("", Tile::class);
        let (meaning, kind) = match meaning::of_name_and_class(&own.name, &own.class) {
            (Meaning::Unknown, _) if own.class.is_empty() => (meaning::of(tile_class), tile_class),
            found => found,
        };
        let name = [&own.name, &own.class, tile_class].into_iter().find(|name| !name.is_empty());
        Ok(Object {
            name: name.unwrap_or_default().to_owned(),
            id: element.field("id"),
            meaning,
            kind: kind.to_owned(),
            solid_mark: own.solid_mark.or_else(|| own.tile.as_ref()?.solid_mark()),
            bounds,
            boxes: own.boxes().into_iter().map(place).collect(),
            tile: own.tile,
            unusable,
        })
    }

    /// The platform's name, `wall_12`: short enough for a sentence, and with no dot, which `--set` would split at.
    pub fn label(&self, fallback_id: usize) -> String {
        let plain = |text: &str, most| -> String {
            text.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).take(most).collect()
        };
        let name = if self.name.is_empty() { "box" } else { &self.name };
        let id = self.id.clone().unwrap_or_else(|| fallback_id.to_string());
        format!("{}_{}", plain(name, 12), plain(&id, 7))
    }
}
