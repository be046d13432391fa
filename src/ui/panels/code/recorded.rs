//! The student's own source in the editor, with a note under each line that ran on this frame.

use std::ops::Range;
use std::sync::{Arc, Weak};

use egui::{Rect, Ui, vec2};

use crate::base::geometry::Axis;
use crate::base::text::one_line;
use crate::code::Language;
use crate::my_game::recording::{RecordedGame, Recording};
use crate::my_game::track::SourceLine;
use crate::picture::{Ink, LineNote, RecordedLines};
use crate::ui::theme::TextSize;
use crate::ui::widgets::editor::{Code, Editor, Mark, MarkKind, Note, ScrollTarget};
use crate::workspace::{Finding, OpenGame, Viewer};

/// Points. A narrower card has smaller type.
const ROOMY_WIDTH: f32 = 420.0;
/// Of a longer file only the part around the followed line is shown, so that it is laid out within a screen frame.
const MOST_LINES: usize = 1000;
/// The rest of a longer line, such as a level's data, is left out.
const MOST_COLUMNS: usize = 160;
/// Columns between tab stops.
const TAB: usize = 4;

#[derive(Default)]
pub struct RecordedSource {
    /// The recording that the rest belongs to.
    recording: Weak<Recording>,
    /// The line that was last lit. Its file stays in view between frames.
    line: Option<SourceLine>,
    /// The file and the lines of it, from 0, that are in `text`.
    source: usize,
    part: Range<usize>,
    is_whole: bool,
    text: String,
}

impl RecordedSource {
    /// The line to keep in view: the lit one, or a crash's, or else the last that was.
    pub fn follow(&mut self, viewer: &Viewer, open: &OpenGame) -> Option<SourceLine> {
        let game = open.game();
        if self.recording.as_ptr() != Arc::as_ptr(&game.recording) {
            *self = RecordedSource { recording: Arc::downgrade(&game.recording), ..RecordedSource::default() };
        }
        let lit = viewer.recorded_lines().map(RecordedLines::line);
        let crashed = crash(viewer, game).filter(|_| open.finding() == Some(Finding::Crash)).map(|(line, _)| line);
        // The very first lines only set the player up.
        let mut frames = (viewer.frame().max(1)..game.lines.len() as u32).chain(0..game.lines.len() as u32);
        let first = || frames.find_map(|frame| RecordedLines::new(game, frame, 0)).map(RecordedLines::line);
        self.line = lit.or(crashed).or(self.line).or_else(first);
        let line = self.line?;
        if self.row_of(line).is_none() {
            self.take_part(&game.recording.sources[line.source].lines, line);
        }
        Some(line)
    }

    fn take_part(&mut self, lines: &[String], around: SourceLine) {
        let end = (around.number as usize + MOST_LINES / 2).max(MOST_LINES).min(lines.len());
        (self.source, self.part) = (around.source, end.saturating_sub(MOST_LINES)..end);
        self.is_whole = self.part.len() == lines.len();
        self.text = lines[self.part.clone()].iter().map(|line| shown_line(line)).collect::<Vec<_>>().join("\n");
    }

    fn row_of(&self, line: SourceLine) -> Option<usize> {
        let index = (line.number as usize).checked_sub(1)?;
        (line.source == self.source && self.part.contains(&index)).then(|| index - self.part.start)
    }

    pub fn remark(&self) -> String {
        match self.is_whole {
            true => "your code, as it ran".to_owned(),
            false => format!("lines {} to {} of your code", self.part.start + 1, self.part.end),
        }
    }

    pub fn show(
        &self,
        viewer: &Viewer,
        ui: &mut Ui,
        room: Rect,
        game: &RecordedGame,
        line: SourceLine,
        editor: &mut Editor,
    ) {
        let size = if room.width() >= ROOMY_WIDTH { TextSize::Label } else { TextSize::Note };
        let lit = viewer.recorded_lines();
        let mut code = Code::new(&self.text, Language::Python, size.points());
        code.first_number = Some(self.part.start + 1);
        code.lit = lit.and_then(|lines| self.row_of(lines.line())).map_or(0..0, |row| row..row + 1);
        code.notes = self.notes(viewer, game);
        let moment = lit.map_or((0, 0), |lines| (viewer.frame(), lines.index()));
        code.scroll_to = self.row_of(line).map(|row| ScrollTarget { row, moment });
        if let Some((row, error)) = crash(viewer, game).and_then(|(line, error)| Some((self.row_of(line)?, error))) {
            let result = format!("✗ {}", one_line(error, 70));
            code.notes.push(Note { row, words: String::new(), result, ink: Ink::Bad });
            code.marks.push(Mark { row, kind: MarkKind::Wrong, tooltip: "The game crashed here.".to_owned() });
        }
        editor.show(ui, room.expand2(vec2(6.0, 0.0)), &code);
    }

    /// For the lines that ran on this frame. Only the lit one's is in colour.
    fn notes(&self, viewer: &Viewer, game: &RecordedGame) -> Vec<Note> {
        let mut notes: Vec<Note> = Vec::new();
        let lit = viewer.recorded_lines();
        // Rows that came and went with each frame of playback could not be read.
        let is_playing = viewer.timeline().playback().is_playing();
        let Some(lines) = lit.or(RecordedLines::new(game, viewer.frame(), usize::MAX)).filter(|_| !is_playing) else {
            return notes;
        };
        let told = lines.all().filter(|at| !viewer.view().is_hiding() || *at <= lines.latest());
        let told = told.map(|at| game.recording.line_of(at));
        for (line, row) in told.filter_map(|line| Some((line, self.row_of(line)?))) {
            let is_new = notes.iter().all(|note| note.row != row);
            let Some((run, turn, turns)) = lines.run_of(line).filter(|_| is_new) else {
                continue;
            };
            let LineNote { mut text, axis } = LineNote::of(game, run);
            if text.is_empty() {
                continue;
            } else if turns > 1 {
                text += &format!("   ({turn} of {turns})");
            }
            let is_lit = lit.is_some_and(|lit| lit.line() == line);
            let ink = match axis {
                _ if !is_lit => Ink::Muted,
                Some(Axis::X) => Ink::ChangeX,
                Some(Axis::Y) => Ink::ChangeY,
                None => Ink::Text,
            };
            let (words, result) = if is_lit { (String::new(), text) } else { (text, String::new()) };
            notes.push(Note { row, words, result, ink });
        }
        notes
    }
}

/// The line that crashed and its error, on the last frame.
fn crash<'a>(viewer: &Viewer, game: &'a RecordedGame) -> Option<(SourceLine, &'a str)> {
    let crash = game.recording.crash.as_ref()?;
    let is_shown = viewer.frame() == viewer.last_frame() && !viewer.view().is_hiding();
    Some((crash.line.filter(|_| is_shown)?, &crash.error))
}

/// With spaces for tabs and control characters.
fn shown_line(line: &str) -> String {
    let mut characters = Vec::new();
    for character in line.trim_end().chars() {
        match character {
            _ if characters.len() >= MOST_COLUMNS => return characters.into_iter().chain(['…']).collect(),
            '\t' => characters.resize((characters.len() / TAB + 1) * TAB, ' '),
            _ if character.is_control() => characters.push(' '),
            _ => characters.push(character),
        }
    }
    characters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tabs_go_to_their_stops_and_a_huge_line_is_cut() {
        assert_eq!(shown_line("\ty = a // 2\t# вниз "), "    y = a // 2  # вниз");
        assert_eq!(shown_line(&"я".repeat(100_000)), "я".repeat(MOST_COLUMNS) + "…");
    }

    #[test]
    fn a_long_file_shows_the_part_around_a_line() {
        let lines: Vec<String> = (1..=5000).map(|number| format!("x = {number}")).collect();
        for number in [1, 700, 5000] {
            let (mut source, line) = (RecordedSource::default(), SourceLine { source: 0, number });
            source.take_part(&lines, line);
            assert_eq!(source.text.lines().count(), MOST_LINES);
            assert_eq!(source.text.lines().nth(source.row_of(line).unwrap()), Some(format!("x = {number}").as_str()));
        }
    }
}
