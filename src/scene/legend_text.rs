//! The `[legend]` of a scene file, both ways. Tiles are listed as stretches of a row, so that it stays short.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::Place;
use super::legend::{Legend, Piece, PieceName, box_numbers};
use super::limits::{self, Range};
use super::settings::TOP_LEVEL;
use super::table::Table;
use super::write::{Lines, Number};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::{Named, named_enum, one_line};
use crate::base::{Fault, Problem};

named_enum! {
    /// The order in which the level's own file has its tiles.
    pub enum TileOrder {
        Rows = "rows",
        Codes = "codes",
    }
}

pub(super) fn write(legend: &Legend, out: &mut Lines) {
    out.heading("[legend]");
    out.put("tile_width", Number(legend.tile().x));
    out.put("tile_height", Number(legend.tile().y));
    out.put_if(!legend.is_in_rows(), "order", TileOrder::Codes.name());
    let mut by_entry = vec![Vec::new(); legend.entries().len()];
    legend.pieces().iter().for_each(|piece| by_entry[piece.entry].push(piece));
    for (entry, pieces) in legend.entries().iter().zip(by_entry) {
        out.heading("[[legend.code]]");
        out.put("name", &entry.name);
        out.put("kind", entry.kind.name());
        out.long_list("rows", row_lines(&pieces));
        out.long_list("boxes", pieces.into_iter().filter(|piece| piece.cell().is_none()).map(box_line));
    }
}

fn row_lines(pieces: &[&Piece]) -> impl Iterator<Item = String> {
    let mut rows: BTreeMap<i64, Vec<i64>> = BTreeMap::new();
    for (row, column) in pieces.iter().filter_map(|piece| piece.cell()) {
        rows.entry(row).or_default().push(column);
    }
    let stretch = |columns: &[i64]| match columns {
        [first, .., last] => format!("{first}..{last}"),
        _ => columns[0].to_string(),
    };
    rows.into_iter().map(move |(row, mut columns)| {
        columns.sort_unstable();
        let stretches: Vec<String> = columns.chunk_by(|left, right| left + 1 == *right).map(stretch).collect();
        format!("{row}: {}", stretches.join(" "))
    })
}

fn box_line(piece: &Piece) -> String {
    let [left, top, width, height] = box_numbers(piece.bounds);
    format!("{}: {left} {top} {width} {height}", piece.name())
}

pub(super) fn read(root: &Table<'_>) -> Result<Option<Legend>, Fault> {
    let Some(table) = root.table("legend", "[legend]")? else {
        return Ok(None);
    };
    table.only(&["tile_width", "tile_height", "order", "code"], TOP_LEVEL)?;
    let tile =
        dvec2(table.required_number("tile_width", Range::SIZE)?, table.required_number("tile_height", Range::SIZE)?);
    let codes = table.tables("code", "[[legend.code]]")?;
    limits::check_count("legend.code", codes.len(), limits::CODES).map_err(|problem| table.blame("code", problem))?;
    let (mut kinds, mut pieces) = (Vec::new(), Vec::new());
    for (entry, code) in codes.iter().enumerate() {
        code.only(&["name", "kind", "rows", "boxes"], TOP_LEVEL)?;
        let name = code.text("name")?.ok_or_else(|| code.missing("name", "\"1\""))?;
        kinds.push((name.to_owned(), code.choice("kind")?.ok_or_else(|| code.missing("kind", "\"solid\""))?));
        for line in code.texts("rows")? {
            add_row(&mut pieces, entry, line, tile).map_err(|problem| code.blame("rows", problem))?;
        }
        for line in code.texts("boxes")? {
            add_box(&mut pieces, entry, line).map_err(|problem| code.blame("boxes", problem))?;
        }
    }
    if table.choice("order")? != Some(TileOrder::Codes) {
        pieces.sort_by_key(Piece::cell);
    }
    Ok(Some(Legend::new(tile, kinds.into_iter(), pieces)))
}

fn add_row(pieces: &mut Vec<Piece>, entry: usize, line: &str, tile: DVec2) -> Result<(), Problem> {
    let unreadable = || {
        let what = format!("\"{}\" in `rows` is not a row and its columns", one_line(line, 40));
        Problem::new(what, "Write it as \"7: 0..12 15\".")
    };
    let (row, stretches) = line.split_once(':').ok_or_else(unreadable)?;
    let row = row.trim().parse().map_err(|_| unreadable())?;
    for stretch in stretches.split_whitespace() {
        for column in read_stretch(stretch).ok_or_else(unreadable)? {
            let label = PieceName::Tile { row, column };
            add(pieces, Piece { entry, label, bounds: Legend::cell(tile, row, column) })?;
        }
    }
    Ok(())
}

fn read_stretch(text: &str) -> Option<RangeInclusive<i64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    Some(first.parse().ok()?..=last.parse().ok()?).filter(|columns| !columns.is_empty())
}

fn add_box(pieces: &mut Vec<Piece>, entry: usize, line: &str) -> Result<(), Problem> {
    let unreadable = || {
        let what = format!("\"{}\" in `boxes` is not a name, left, top, width and height", one_line(line, 40));
        Problem::new(what, "Write it as \"wall: 0 100 50 20\".")
    };
    let (name, numbers) = line.rsplit_once(':').ok_or_else(unreadable)?;
    let numbers: Option<Vec<f64>> = numbers.split_whitespace().map(|number| number.parse().ok()).collect();
    let Some(&[left, top, width, height]) = numbers.as_deref() else {
        return Err(unreadable());
    };
    let size = dvec2(Range::SIZE.check("width", width)?, Range::SIZE.check("height", height)?);
    let place = Place::from_corner(dvec2(left, top), size);
    if !place.position.is_finite() {
        return Err(unreadable());
    }
    add(pieces, Piece { entry, label: PieceName::Object(name.into()), bounds: Aabb::from_corner(place.position, size) })
}

fn add(pieces: &mut Vec<Piece>, piece: Piece) -> Result<(), Problem> {
    pieces.push(piece);
    let remedy = "Cut it down to the part that you want to study.";
    limits::check_amount(pieces.len(), limits::TILES, format_args!("the legend has more tiles"), remedy)
}
