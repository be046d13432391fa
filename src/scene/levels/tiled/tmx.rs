//! Tiled's XML format.

use roxmltree::{Document, Error, Node, ParsingOptions};

use super::data::Data;
use super::element::{Element, LayerKind, read_number};
use super::{damaged, not_a_map};
use crate::base::Problem;
use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::one_line;
use crate::scene::levels::size;

pub fn parse(text: &str) -> Result<Document<'_>, Problem> {
    let document = parse_any(text)?;
    match document.root_element().tag_name().name() {
        "map" => Ok(document),
        kind => Err(not_a_map(kind)),
    }
}

/// A map, tileset or template.
pub fn parse_any(text: &str) -> Result<Document<'_>, Problem> {
    // Old maps name a DTD, which is never fetched. None defines entities, which can inflate.
    if text.contains("<!ENTITY") {
        return Err(damaged("the file defines XML entities, which Tiled never writes"));
    }
    size::check("XML tags", text.bytes().filter(|byte| *byte == b'<').count(), size::PIECES)?;
    size::check("XML attributes", text.bytes().filter(|byte| *byte == b'=').count(), size::ATTRIBUTES)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let broken = |error: Error| damaged(format!("the XML is broken: {}", one_line(&error.to_string(), 120)));
    Document::parse_with_options(text, options).map_err(broken)
}

fn children<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

impl Element for Node<'_, '_> {
    fn field(self, key: &str) -> Option<String> {
        self.attribute(key).map(str::to_owned)
    }

    fn property(self, name: &str) -> Option<String> {
        let mut properties = children(self, "properties").flat_map(|list| children(list, "property"));
        properties.find(|property| Element::text(*property, "name").eq_ignore_ascii_case(name))?.field("value")
    }

    fn layers(self) -> Vec<(LayerKind, Self)> {
        let kind = |child: Self| match child.tag_name().name() {
            "layer" => Some(LayerKind::Tiles),
            "objectgroup" => Some(LayerKind::Objects),
            "imagelayer" => Some(LayerKind::Image),
            "group" => Some(LayerKind::Group),
            _ => None,
        };
        self.children().filter_map(|child| Some((kind(child)?, child))).collect()
    }

    fn objects(self) -> Vec<Self> {
        children(self, "object").collect()
    }

    fn child(self, name: &str) -> Option<Self> {
        children(self, name).next()
    }

    fn tilesets(self) -> Vec<Self> {
        children(self, "tileset").collect()
    }

    fn tiles(self) -> Vec<(u32, Self)> {
        children(self, "tile").filter_map(|tile| Some((tile.attribute("id")?.parse().ok()?, tile))).collect()
    }

    fn is_shape(self, shape: &str) -> bool {
        children(self, shape).next().is_some()
    }

    fn polygon(self) -> Result<Vec<DVec2>, Problem> {
        let points = self.child("polygon").and_then(|polygon| polygon.attribute("points")).unwrap_or_default();
        let corner = |point: &str| {
            let (x, y) = point.split_once(',').unwrap_or((point, ""));
            Ok(dvec2(read_number("points", x)?, read_number("points", y)?))
        };
        points.split_whitespace().map(corner).collect()
    }

    fn chunks(self) -> Vec<Self> {
        children(self, "data").flat_map(|data| children(data, "chunk")).collect()
    }

    fn data(self) -> Option<Data> {
        let (holder, data) = if self.has_tag_name("chunk") {
            (self, self.parent()?)
        } else {
            children(self, "data").map(|data| (data, data)).next()?
        };
        let text = || holder.children().filter(Node::is_text).filter_map(|child| Node::text(&child)).collect();
        Some(match data.attribute("encoding") {
            Some("base64") => Data::Base64(text()),
            Some("csv") => Data::Csv(text()),
            Some(other) => Data::Unknown(other.to_owned()),
            None => Data::List(
                children(holder, "tile").map(|tile| tile.attribute("gid").unwrap_or("0").parse().ok()).collect(),
            ),
        })
    }

    fn compression(self) -> String {
        children(self, "data").find_map(|data| data.field("compression")).unwrap_or_default()
    }
}
