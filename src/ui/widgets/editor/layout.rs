//! Where the lines of a text are on screen, and the notes between them.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob, TextFormat};
use egui::{Galley, Pos2, Rangef, Rect, Ui, Vec2, pos2, vec2};

use super::{CHARACTER_WIDTH, Code, Note};
use crate::picture::Ink;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::with_code;

/// Points under each note.
const NOTE_GAP: f32 = 2.0;

/// Points between two links.
const LINK_GAP: f32 = 14.0;

/// The notes, the error's message and the links, laid out.
pub struct Notes {
    notes: Vec<LaidNote>,
    links: LaidLinks,
}

/// The links flow as words do, under the notes of their row.
#[derive(Default)]
struct LaidLinks {
    row: usize,
    /// Each with its offset from the left of the text, and from the top of the links.
    links: Vec<(Vec2, Arc<Galley>)>,
    height: f32,
}

impl LaidLinks {
    fn new(ui: &Ui, code: &Code<'_>, indent: f32, width: f32) -> LaidLinks {
        let (mut laid, mut next) = (LaidLinks { row: code.lit.start, ..LaidLinks::default() }, vec2(indent, 0.0));
        for words in &code.links {
            let (font, color) = (TextSize::Fitted(code.size).regular(), Palette::of(ui.ctx()).accent);
            let galley = ui.painter().layout(words.clone(), font, color, width - indent);
            if next.x > indent && next.x + galley.size().x > width {
                next = vec2(indent, laid.height);
            }
            laid.height = laid.height.max((next.y + galley.size().y + NOTE_GAP).ceil());
            laid.links.push((next, Arc::clone(&galley)));
            next.x += galley.size().x + LINK_GAP;
        }
        laid
    }

    fn height_under(&self, row: usize) -> f32 {
        if row == self.row { self.height } else { 0.0 }
    }
}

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
        let indent_of = |row: usize| {
            let columns = lines.get(row).map_or(0, |line| line.len() - line.trim_start().len()) + 2;
            columns as f32 * code.size * CHARACTER_WIDTH
        };
        let lay_out = |(row, mut job): (usize, LayoutJob)| {
            job.wrap.max_width = width;
            let galley = ui.painter().layout_job(job);
            // A long note gives up its indent before it wraps.
            let indent = indent_of(row).min(width - galley.size().x).max(0.0);
            LaidNote { row, indent, galley }
        };
        let links = LaidLinks::new(ui, code, indent_of(code.lit.start).min(width / 3.0), width);
        Notes { notes: notes.chain(code.error_row().zip(message)).map(lay_out).collect(), links }
    }

    fn height_under(&self, row: usize) -> f32 {
        let notes: f32 = self.notes.iter().filter(|note| note.row == row).map(LaidNote::height).sum();
        notes + self.links.height_under(row)
    }

    /// Moves lines down to leave a gap for each note. A taller line would have a taller cursor and selection too.
    pub fn make_room(&self, mut text: Arc<Galley>) -> Arc<Galley> {
        if self.notes.is_empty() && self.links.links.is_empty() {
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
            let below: f32 =
                self.notes[index..].iter().filter(|later| later.row == note.row).map(LaidNote::height).sum();
            let corner = pos2(
                page.origin.x + note.indent,
                page.band(note.row).max.y - below - self.links.height_under(note.row),
            );
            (Rect::from_min_size(corner, note.galley.size()), Arc::clone(&note.galley))
        };
        self.notes.iter().enumerate().filter(|(_, note)| note.row < page.tops.len()).map(place).collect()
    }

    pub fn placed_links(&self, page: &Page) -> Vec<(Rect, Arc<Galley>)> {
        let corner = pos2(page.origin.x, page.band(self.links.row).max.y - self.links.height);
        let place = |(offset, galley): &(Vec2, Arc<Galley>)| {
            (Rect::from_min_size(corner + *offset, galley.size()), Arc::clone(galley))
        };
        self.links.links.iter().map(place).collect()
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
