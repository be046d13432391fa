//! The student's own source, with the line that has just run lit and a note under each line that ran on this frame.

mod rows;

use std::sync::{Arc, Weak};

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Id, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::base::geometry::Axis;
use crate::base::text::one_line;
use crate::my_game::recording::{RecordedGame, Recording};
use crate::my_game::track::SourceLine;
use crate::picture::board::{LineNote, RecordedLines};
use crate::picture::figure::Ink;
use crate::ui::panels::code::CHARACTER_WIDTH;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::{CARD_PADDING, card, column, cut_top, from_right, row, tab, text, tighten_tabs};
use crate::workspace::{Command, Finding, OpenGame, ViewChange, Viewer};
use rows::SourceRow;

/// Points.
const TITLE_HEIGHT: f32 = 24.0;
const ROW_HEIGHT: f32 = 20.0;
/// A narrower card has smaller type, and no room for its remark.
const ROOMY_WIDTH: f32 = 420.0;

#[derive(Default)]
pub struct SourcePanel {
    /// The recording that the rest belongs to.
    recording: Weak<Recording>,
    /// The line that was last lit. Its file stays in view between frames.
    line: Option<SourceLine>,
    /// The file and the columns that `rows` are for.
    wrapped_for: Option<(usize, usize)>,
    rows: Vec<SourceRow>,
    scrolled_for: Option<ScrollKey>,
    /// Points.
    offset: f32,
}

/// The panel scrolls itself when any of this changes, and otherwise stays where the user has put it.
#[derive(Clone, Copy, PartialEq)]
struct ScrollKey {
    line: SourceLine,
    /// The frame, and the place among its lines.
    place: Option<(u32, usize)>,
    size: [u32; 2],
}

struct RowNote {
    line: u32,
    text: String,
    ink: Ink,
}

impl SourcePanel {
    /// A card with tabs, which takes all of `room` while the code is shown, and else only its top.
    pub fn show_card(&mut self, shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, open: &OpenGame) {
        let game = open.game();
        let Some(line) = self.follow(shared.viewer, open) else {
            return;
        };
        let is_open = shared.viewer.view().shows_code();
        let height = if is_open { f32::INFINITY } else { TITLE_HEIGHT + 2.0 * CARD_PADDING.y };
        let mut inside = card(ui, cut_top(room, height, GAP));
        let mut header = row(ui, "source title", cut_top(&mut inside, TITLE_HEIGHT, 4.0));
        tighten_tabs(&mut header);
        let path = &game.recording.sources[line.source].path;
        let name = one_line(path.rsplit(['/', '\\']).next().unwrap_or(path), 26);
        for (shows_code, label) in [(true, name.as_str()), (false, "Numbers")] {
            let choice = header.add(tab(ui, label, TextSize::Label, is_open == shows_code));
            if (if shows_code { choice.on_hover_text(one_line(path, 200)) } else { choice }).clicked() {
                shared.send(Command::View(ViewChange::ShowCode(shows_code)));
            }
        }
        if is_open {
            if inside.width() >= ROOMY_WIDTH {
                let remark = text("your code, as it ran", TextSize::Note.regular(), shared.palette.muted);
                from_right(&mut header, |ui| ui.label(remark));
            }
            self.listing(shared, ui, inside.expand2(vec2(6.0, 0.0)), game, line);
        }
    }

    /// The line to keep in view: the lit one, or a crash's, or else the last that was.
    fn follow(&mut self, viewer: &Viewer, open: &OpenGame) -> Option<SourceLine> {
        let game = open.game();
        if self.recording.as_ptr() != Arc::as_ptr(&game.recording) {
            *self = SourcePanel { recording: Arc::downgrade(&game.recording), ..SourcePanel::default() };
        }
        let lit = viewer.recorded_lines().map(|lines| lines.latest().line);
        let crashed = crash(viewer, game).filter(|_| open.finding() == Some(Finding::Crash)).map(|(line, _)| line);
        // The very first lines only set the player up.
        let frames = game.lines.iter().skip(viewer.frame().max(1) as usize).chain(&game.lines);
        self.line = lit.or(crashed).or(self.line).or_else(|| frames.flatten().next().map(|run| run.line));
        self.line
    }

    fn listing(&mut self, shared: &Shared<'_>, ui: &mut Ui, room: Rect, game: &RecordedGame, line: SourceLine) {
        let (viewer, palette) = (shared.viewer, shared.palette);
        let lines = &game.recording.sources[line.source].lines;
        let size = if room.width() >= ROOMY_WIDTH { TextSize::Label } else { TextSize::Note };
        let character = size.points() * CHARACTER_WIDTH;
        let gutter = (lines.len().to_string().len() as f32 + 1.0) * character;
        let columns = ((room.width() - gutter) / character) as usize;
        let columns = columns.saturating_sub(3);
        if self.wrapped_for.replace((line.source, columns)) != Some((line.source, columns)) {
            self.rows = rows::wrap(lines, columns);
        }

        let notes = notes(viewer, game, line.source);
        let mut shown: Vec<(&SourceRow, Option<&RowNote>)> = Vec::with_capacity(self.rows.len() + notes.len());
        for row in &self.rows {
            shown.push((row, None));
            let under = notes.iter().filter(|note| note.line == row.line).filter(|_| row.is_last);
            shown.extend(under.map(|note| (row, Some(note))));
        }

        let lit = viewer.recorded_lines();
        let mut scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        let place = lit.map(|lines| (viewer.frame(), lines.index()));
        let now = Some(ScrollKey { line, place, size: [room.width() as u32, room.height() as u32] });
        if std::mem::replace(&mut self.scrolled_for, now) != now {
            let top_of = |line: u32| shown.partition_point(|(row, _)| row.line < line) as f32 * ROW_HEIGHT;
            let wanted = offset_to_show(top_of(line.number), top_of(line.number + 1), self.offset, room.height());
            scroll =
                scroll.vertical_scroll_offset(wanted.min(shown.len() as f32 * ROW_HEIGHT - room.height()).max(0.0));
        }

        let lit_line = lit.map(|lines| lines.latest().line.number);
        let crashed = crash(viewer, game).filter(|(at, _)| at.source == line.source).map(|(at, _)| at.number);
        let mut ui = column(ui, "source", room);
        ui.spacing_mut().item_spacing.y = 0.0;
        let scrolled = scroll.show_rows(&mut ui, ROW_HEIGHT, shown.len(), |ui, visible| {
            for (index, &(row, note)) in visible.clone().zip(&shown[visible]) {
                let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
                let is_lit = lit_line == Some(row.line);
                let fill = match crashed == Some(row.line) {
                    _ if is_lit => palette.lit,
                    true => palette.ink(Ink::Bad).gamma_multiply(0.12),
                    false => Color32::TRANSPARENT,
                };
                let painter = ui.painter();
                painter.rect_filled(rect, 0.0, fill);
                let left = pos2(rect.min.x + gutter + 1.5 * character, rect.center().y);
                let words = if let Some(note) = note {
                    let font = if note.ink == Ink::Muted { size.regular() } else { size.bold() };
                    let color = palette.ink(note.ink);
                    let galley = painter.layout_no_wrap(note.text.clone(), font, color);
                    // A long note gives up its indent before any of its words.
                    let x = (left.x + (row.indent + 2) as f32 * character).min(rect.max.x - galley.size().x - 8.0);
                    painter.galley(pos2(x.max(rect.min.x), left.y - galley.size().y / 2.0), galley, color);
                    note.text.clone()
                } else {
                    if row.is_first {
                        let (font, color) = (size.mono(), if is_lit { palette.text } else { palette.muted });
                        painter.text(pos2(rect.min.x + gutter, left.y), Align2::RIGHT_CENTER, row.line, font, color);
                    }
                    let (code, comment) = row.text.split_at(row.comment);
                    let mut job = LayoutJob::default();
                    job.append(code, 0.0, TextFormat::simple(size.mono(), palette.text));
                    job.append(comment, 0.0, TextFormat::simple(size.mono(), palette.muted));
                    let galley = painter.layout_job(job);
                    painter.galley(left - vec2(0.0, galley.size().y / 2.0), galley, palette.text);
                    format!("{}{}: {}", if is_lit { "Lit line " } else { "Line " }, row.line, row.text.trim())
                };
                let response = ui.interact(rect, Id::unique(("source row", index)), Sense::hover());
                response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &words));
            }
        });
        self.offset = scrolled.state.clamped_offset().y;
    }
}

/// Stays put while the stretch from `top` to `bottom` is well in view, and else brings it a little above the middle.
fn offset_to_show(top: f32, bottom: f32, offset: f32, height: f32) -> f32 {
    let is_in_view = top >= offset + ROW_HEIGHT && bottom <= offset + height - 2.0 * ROW_HEIGHT;
    if is_in_view { offset } else { top - (height * 0.35 / ROW_HEIGHT).floor() * ROW_HEIGHT }
}

/// The line that crashed and its error, on the last frame.
fn crash<'a>(viewer: &Viewer, game: &'a RecordedGame) -> Option<(SourceLine, &'a str)> {
    let crash = game.recording.crash.as_ref()?;
    let is_shown = viewer.frame() == viewer.last_frame() && !viewer.view().is_hiding();
    Some((crash.line.filter(|_| is_shown)?, &crash.error))
}

/// For the lines of one file that ran on this frame. Only the lit one's is in colour.
fn notes(viewer: &Viewer, game: &RecordedGame, source: usize) -> Vec<RowNote> {
    let mut notes: Vec<RowNote> = Vec::new();
    let (all, lit) = (&game.lines[viewer.frame() as usize], viewer.recorded_lines());
    // Rows that came and went with each frame of playback could not be read.
    let lines = lit.or(RecordedLines::new(all, usize::MAX)).filter(|_| !viewer.timeline().playback().is_playing());
    if let Some(lines) = lines {
        let told = if viewer.view().is_hiding() { lines.so_far() } else { all };
        for line in told.iter().map(|run| run.line).filter(|line| line.source == source) {
            let is_new = notes.iter().all(|note| note.line != line.number);
            let Some((run, turn, turns)) = lines.run_of(line).filter(|_| is_new) else {
                continue;
            };
            let LineNote { mut text, axis } = LineNote::of(game, run);
            if turns > 1 {
                text += &format!("   ({turn} of {turns})");
            }
            let ink = match axis {
                _ if lit.is_none_or(|lit| lit.latest().line != line) => Ink::Muted,
                Some(Axis::X) => Ink::ChangeX,
                Some(Axis::Y) => Ink::ChangeY,
                None => Ink::Text,
            };
            notes.push(RowNote { line: line.number, text, ink });
        }
    }
    if let Some((line, error)) = crash(viewer, game).filter(|(line, _)| line.source == source) {
        notes.push(RowNote { line: line.number, text: format!("✗ {}", one_line(error, 70)), ink: Ink::Bad });
    }
    notes
}
