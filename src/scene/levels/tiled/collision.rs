//! The shapes that Tiled's collision editor gives a tile.

use super::element::Element;
use super::object::Description;
use super::tileset::Tilesets;
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, TOLERANCE};
use crate::base::text::count;
use crate::scene::levels::listed;

/// What a tile collides with.
#[derive(Default)]
pub enum Collision {
    #[default]
    WholeTile,
    /// One box or more, in the tile's own pixels from its top left.
    Boxes(Vec<Aabb>),
    /// The name of a shape that no box can stand for. The whole tile is used.
    Unusable(&'static str),
}

impl Collision {
    pub fn read(tile: Element<'_>) -> Result<Collision, Problem> {
        let mut boxes = Vec::new();
        for element in tile.child("objectgroup").into_iter().flat_map(|group| group.children(&["object"], "objects")) {
            let object = Description::default().overridden_by(element, &Tilesets::default())?;
            // A point marks a place, such as a gun's muzzle, and stops nothing.
            if object.solid_mark == Some(false) || object.shape == Some("point") {
                continue;
            }
            let bounds = match (object.shape, as_box(&element.polygon()?)) {
                (None, _) => object.bounds(),
                (Some(_), Some(upright)) => object.turned(upright),
                (Some(shape), None) => return Ok(Collision::Unusable(shape)),
            };
            if object.is_tilted() {
                return Ok(Collision::Unusable("tilted rectangle"));
            }
            if bounds.size().min_element() <= 0.0 {
                return Ok(Collision::Unusable("sizeless object"));
            }
            boxes.push(bounds.moved(element.pair("x", "y")?));
        }
        Ok(if boxes.is_empty() { Collision::WholeTile } else { Collision::Boxes(boxes) })
    }
}

/// The box round a polygon, if the polygon fills it.
fn as_box(corners: &[DVec2]) -> Option<Aabb> {
    let round = Aabb::enclosing(corners.iter().map(|corner| Aabb::spanning(*corner, *corner)))?;
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let area = edges.map(|(from, to)| from.perp_dot(*to)).sum::<f64>().abs() / 2.0;
    ((area - round.size().element_product()).abs() <= TOLERANCE).then_some(round)
}

/// The sentence on those tiles of a layer whose shapes are unusable. Each comes as its shape and its name.
pub fn note(tiles: &[(&str, String)], layer: &str) -> Option<String> {
    let mut shapes: Vec<&str> = tiles.iter().map(|(shape, _)| *shape).collect();
    shapes.sort_unstable();
    shapes.dedup();
    (!tiles.is_empty()).then(|| {
        format!(
            "Used the whole tile for {} in {layer} that no upright box can stand for ({}): {}.",
            count(tiles.len(), "collision shape"),
            shapes.join(", "),
            listed(tiles.iter().map(|(_, name)| name.as_str()))
        )
    })
}
