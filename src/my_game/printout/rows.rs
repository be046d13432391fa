//! The chosen columns' values, frame by frame.

use super::columns::ChosenColumns;
use crate::base::Problem;
use crate::base::text::count;
use crate::my_game::printout::Printout;
use crate::my_game::printout::parse::{FRAME_REMEDY, check_limit, is_frame, no_values};
use crate::scene::limits;

#[derive(Clone, Copy, Default)]
pub(super) struct FrameValues {
    pub frame: u32,
    /// The values, as [`ChosenColumns::in_order`] has them.
    pub values: [Option<f64>; 7],
}

/// Returns at least one row, in rising order of frame.
pub(super) fn gather(
    printout: &Printout,
    columns: &ChosenColumns,
    notes: &mut Vec<String>,
) -> Result<Vec<FrameValues>, Problem> {
    let order = columns.in_order();
    let (mut rows, mut is_numbered) = (Vec::<FrameValues>::new(), false);
    for record in printout.cells.chunk_by(|a, b| a.record == b.record) {
        let number = record.iter().find(|cell| Some(cell.column) == columns.frame);
        if let Some(number) = number {
            if !is_frame(number.value) {
                let what = format!("the frame on line {} is {}", number.line, number.value);
                return Err(Problem::new(what, FRAME_REMEDY));
            }
            let frame = number.value as u32;
            if !std::mem::replace(&mut is_numbered, true) {
                // What came before the first number has no place among the frames.
                rows.clear();
            }
            match rows.last().map(|last| last.frame) {
                Some(last) if last > frame => {
                    notes.push(format!("Stopped at line {}, where the frames start again.", number.line));
                    break;
                }
                Some(last) if last == frame => {}
                _ => rows.push(FrameValues { frame, ..FrameValues::default() }),
            }
        }
        for cell in record {
            let Some(slot) = order.iter().position(|column| *column == Some(cell.column)) else { continue };
            // With no number on its line, a variable that is given again belongs to the next frame.
            if rows.last().is_none_or(|last| last.values[slot].is_some() && number.is_none()) {
                let frame = rows.last().map_or(0, |last| last.frame + 1);
                rows.push(FrameValues { frame, ..FrameValues::default() });
            }
            let last = rows.len() - 1;
            rows[last].values[slot] = Some(cell.value);
        }
    }
    note_incomplete(&rows, notes);
    rows.retain(|row| row.values != [None; 7]);
    if rows.is_empty() {
        return Err(no_values());
    }
    check_limit("frames", rows.len() - 1, limits::FRAMES as usize)?;
    note_skipped(printout, columns, notes);
    Ok(rows)
}

fn note_skipped(printout: &Printout, columns: &ChosenColumns, notes: &mut Vec<String>) {
    let order = columns.in_order();
    let used =
        printout.cells.iter().filter(|cell| order.contains(&Some(cell.column)) || Some(cell.column) == columns.frame);
    let used: Vec<u32> = used.map(|cell| cell.line).collect();
    let mut skipped = printout.lines.iter().filter(|line| used.binary_search(line).is_err());
    if let Some(first) = skipped.next() {
        let lines = count(skipped.count() + 1, "line");
        notes.push(format!("Skipped {lines} with none of this sprite's numbers, the first being line {first}."));
    }
}

/// A frame that lacks a coordinate which others have cannot be judged.
fn note_incomplete(rows: &[FrameValues], notes: &mut Vec<String>) {
    let is_printed = [0, 1].map(|axis| rows.iter().any(|row| row.values[axis].is_some()));
    let mut incomplete = rows.iter().filter(|row| [0, 1].map(|axis| row.values[axis].is_some()) != is_printed);
    if let Some(first) = incomplete.next() {
        let frames = count(incomplete.count() + 1, "frame");
        notes.push(format!(
            "Could not judge {frames} whose position is missing, the first being frame {}.",
            first.frame
        ));
    }
}
