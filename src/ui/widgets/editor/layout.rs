//! Where the lines of a text are on screen, and the notes between them.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::{Galley, Pos2, Rangef, Rect, Ui, pos2};

use super::{CHARACTER_WIDTH, Code, Note};
use crate::picture::Ink;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::with_code;

/// Points under each note.
const NOTE_GAP: f32 = 2.0;

/// The notes and the error's message, laid out.
pub struct Notes(Vec<LaidNote>);

struct LaidNote {
    row: usize,
    /// Points from the left of the text.
    indent: f32,
    galley: Arc<Galley>,
}

impl LaidNote {
    fn height(&self) -> f32 {
        (self.galley.size().y + NOTE_GAP).ceil()
    }
}

impl Notes {
    pub fn new(ui: &Ui, code: &Code<'_>, width: f32) -> Notes {
        let palette = Palette::of(ui.ctx());
        let size = TextSize::Fitted(code.size + 1.0);
        let message = code.error.map(|error| with_code(&error.message(), size.regular(), palette.ink(Ink::Bad)));
        let notes = code.notes.iter().map(|note| (note.row, note_job(note, size, palette)));
        let lines: Vec<&str> = code.text.lines().collect();
        let lay_out = |(row, mut job): (usize, LayoutJob)| {
            job.wrap.max_width = width;
            let galley = ui.painter().layout_job(job);
            let columns = lines.get(row).map_or(0, |line| line.len() - line.trim_start().len()) + 2;
            // A long note gives up its indent before it wraps.
            let indent = (columns as f32 * code.size * CHARACTER_WIDTH).min(width - galley.size().x).max(0.0);
            LaidNote { row, indent, galley }
        };
        Notes(notes.chain(code.error_row().zip(message)).map(lay_out).collect())
    }

    fn height_under(&self, row: usize) -> f32 {
        self.0.iter().filter(|note| note.row == row).map(LaidNote::height).sum()
    }

    /// Moves lines down to leave a gap for each note. A taller line would have a taller cursor and selection too.
    pub fn make_room(&self, mut text: Arc<Galley>) -> Arc<Galley> {
        if self.0.is_empty() {
            return text;
        }
        let galley = Arc::make_mut(&mut text);
        let (mut row, mut shift) = (0, 0.0);
        for placed in &mut galley.rows {
            placed.pos.y += shift;
            if placed.ends_with_newline {
                shift += self.height_under(row);
                row += 1;
            }
        }
        shift += self.height_under(row);
        galley.rect.max.y += shift;
        galley.mesh_bounds.max.y += shift;
        text
    }

    pub fn placed(&self, page: &Page) -> Vec<(Rect, Arc<Galley>)> {
        let place = |(index, note): (usize, &LaidNote)| {
            let below: f32 = self.0[index..].iter().filter(|later| later.row == note.row).map(LaidNote::height).sum();
            let corner = pos2(page.origin.x + note.indent, page.band(note.row).max.y - below);
            (Rect::from_min_size(corner, note.galley.size()), Arc::clone(&note.galley))
        };
        self.0.iter().enumerate().filter(|(_, note)| note.row < page.tops.len()).map(place).collect()
    }
}

fn note_job(note: &Note, size: TextSize, palette: Palette) -> LayoutJob {
    let color = if note.ink == Ink::Muted { palette.muted } else { palette.text };
    let mut job = LayoutJob::default();
    job.append(&note.words, 0.0, TextFormat::simple(size.regular(), color));
    job.append(&note.result, 0.0, TextFormat::simple(size.bold(), palette.ink(note.ink)));
    job
}

/// The text as it has been drawn.
pub struct Page {
    galley: Arc<Galley>,
    origin: Pos2,
    /// With the gutter.
    across: Rangef,
    /// Of each line, on screen.
    tops: Vec<f32>,
}

impl Page {
    pub fn new(galley: Arc<Galley>, origin: Pos2, across: Rangef) -> Page {
        let later = galley.rows.windows(2).filter(|pair| pair[0].ends_with_newline).map(|pair| pair[1].pos.y);
        let tops = std::iter::once(0.0).chain(later).map(|top| origin.y + top).collect();
        Page { galley, origin, across, tops }
    }

    /// A line with its notes. Past the last line it has no height.
    pub fn band(&self, row: usize) -> Rect {
        let top = |row: usize| self.tops.get(row).copied().unwrap_or(self.origin.y + self.galley.rect.max.y);
        Rect::from_x_y_ranges(self.across, top(row)..=top(row + 1))
    }

    pub fn rows_within(&self, view: Rangef) -> Range<usize> {
        let above = |y: f32| self.tops.partition_point(|top| *top <= y);
        above(view.min).saturating_sub(1)..above(view.max)
    }

    pub fn place_of(&self, cursor: CCursor) -> Rect {
        self.galley.pos_from_cursor(cursor).translate(self.origin.to_vec2())
    }

    pub fn end_of_row_at(&self, y: f32) -> f32 {
        let row = self.galley.rows.iter().find(|row| row.max_y() >= y - self.origin.y);
        self.origin.x + row.map_or(0.0, |row| row.rect().max.x)
    }
}
