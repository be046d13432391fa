//! Decodes the cells of a tile layer.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use flate2::read::{GzDecoder, ZlibDecoder};
use glam::BVec2;
use roxmltree::Node;
use serde_json::Value;

use super::damaged;
use super::element::Element;
use crate::base::Problem;
use crate::base::text::{count, one_line};

const BYTES_PER_CELL: usize = 4;
const OTHER_FORMAT: &str = "In Tiled's Map Properties, set Tile Layer Format to CSV or zlib, and save again.";

/// The top four bits of a tile's number say how it is flipped and turned.
pub fn without_flip_bits(tile: u32) -> u32 {
    tile & 0x0fff_ffff
}

/// How a tile is mirrored, in the order that Tiled does it.
#[derive(Clone, Copy)]
pub struct Flips {
    /// The tile is mirrored about its diagonal, which swaps its width and height.
    pub is_transposed: bool,
    pub axes: BVec2,
}

impl Flips {
    pub fn of(tile: u32) -> Flips {
        let has = |bit: u32| tile & bit != 0;
        Flips { is_transposed: has(0x2000_0000), axes: BVec2::new(has(0x8000_0000), has(0x4000_0000)) }
    }
}

/// Exactly `cells` tile numbers from `block`, which is `layer` or one of its chunks. No more are ever decoded.
pub fn decode(block: Element<'_>, layer: Element<'_>, cells: usize) -> Result<Vec<u32>, Problem> {
    let tiles = match (block, layer.child("data")) {
        (Element::Json(block), _) if let Value::String(text) = &block["data"] => {
            Some(unpack(text.clone(), &layer.text("compression"), cells + 1)?)
        }
        (Element::Json(block), _) if let Value::Array(list) = &block["data"] => {
            list.iter().map(|cell| u32::try_from(cell.as_u64()?).ok()).collect()
        }
        (Element::Xml(block), Some(Element::Xml(data))) => {
            decode_xml(if block.has_tag_name("chunk") { block } else { data }, data, cells + 1)?
        }
        _ => return Err(damaged("there is no `data`")),
    };
    let tiles = tiles.ok_or_else(|| damaged("a cell is not a tile's number"))?;
    let size = count(cells, "cell");
    match tiles.len() {
        found if found > cells => Err(damaged(format!("the data goes on past its size of {size}"))),
        found if found < cells => Err(damaged(format!("the data ends after {found} of its {size}"))),
        _ => Ok(tiles),
    }
}

/// The cells in `holder`, encoded as `data` says, or `None` if one is not a tile's number.
fn decode_xml(holder: Node<'_, '_>, data: Node<'_, '_>, most_cells: usize) -> Result<Option<Vec<u32>>, Problem> {
    let text: String = holder.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    Ok(match data.attribute("encoding") {
        Some("base64") => Some(unpack(text, data.attribute("compression").unwrap_or_default(), most_cells)?),
        Some("csv") => {
            let numbers = text.split([',', '\n']).map(str::trim).filter(|cell| !cell.is_empty());
            numbers.take(most_cells).map(|cell| cell.parse().ok()).collect()
        }
        Some(other) => return Err(unsupported("encoding", other)),
        None => {
            let tiles = holder.children().filter(|child| child.has_tag_name("tile"));
            tiles.map(|tile| tile.attribute("gid").unwrap_or("0").parse().ok()).collect()
        }
    })
}

fn unpack(mut text: String, compression: &str, most_cells: usize) -> Result<Vec<u32>, Problem> {
    text.retain(|c| !c.is_whitespace());
    let packed = STANDARD_PAD_INDIFFERENT.decode(text).map_err(|_| damaged("the data is not valid base64"))?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(packed.as_slice()),
        "zlib" => Box::new(ZlibDecoder::new(packed.as_slice())),
        "gzip" => Box::new(GzDecoder::new(packed.as_slice())),
        other => return Err(unsupported("compression", other)),
    };
    let mut bytes = Vec::new();
    let read = source.take((most_cells * BYTES_PER_CELL) as u64).read_to_end(&mut bytes);
    read.map_err(|_| damaged(format!("the {compression} data is damaged")))?;
    Ok(bytes.as_chunks::<BYTES_PER_CELL>().0.iter().map(|cell| u32::from_le_bytes(*cell)).collect())
}

fn unsupported(kind: &str, name: &str) -> Problem {
    Problem::new(format!("the data uses {} {kind}, which Framestep cannot read", one_line(name, 40)), OTHER_FORMAT)
}
