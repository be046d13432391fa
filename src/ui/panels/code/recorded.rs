//! The student's own source in the editor, with a note under each line that ran on this frame.

use std::ops::Range;
use std::sync::{Arc, Weak};

use egui::{Rect, Ui, vec2};

use crate::base::geometry::{Aabb, Axis, tidy};
use crate::base::text::{count, one_line};
use crate::code::Language;
use crate::my_game::recording::{Crash, NamedValue, OneSided, RecordedGame, Recording, StepAt, Totals, Value};
use crate::my_game::track::SourceLine;
use crate::picture::{Ink, LineNote, RecordedLines};
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::editor::{Code, Editor, Mark, MarkKind, Note, ScrollTarget};
use crate::workspace::{Finding, GameCommand, OpenGame, Viewer};

/// Points. A narrower card has smaller type.
const ROOMY_WIDTH: f32 = 420.0;
/// Of a longer file only the part around the followed line is shown, so that it is laid out within a screen frame.
const MOST_LINES: usize = 1000;
/// The rest of a longer line, such as a level's data, is left out.
const MOST_COLUMNS: usize = 160;
/// The most values under the lit line.
const MOST_VALUES: usize = 12;
/// Columns between tab stops.
const TAB: usize = 4;

#[derive(Default)]
pub struct RecordedSource {
    /// The game and chosen box that the rest belongs to.
    game: Weak<RecordedGame>,
    /// The line that was last lit. Its file stays in view between frames.
    line: Option<SourceLine>,
    /// The file and the lines of it, from 0, that are in `text`.
    source: usize,
    part: Range<usize>,
    is_whole: bool,
    text: String,
}

impl RecordedSource {
    /// The line to keep in view: the lit one, one that was asked for, a crash's, or else the last that was.
    pub fn follow(&mut self, viewer: &Viewer, open: &OpenGame) -> Option<SourceLine> {
        let game = open.game();
        if self.game.as_ptr() != Arc::as_ptr(game) {
            *self = RecordedSource { game: Arc::downgrade(game), ..RecordedSource::default() };
        }
        let lit = viewer.recorded_lines().map(RecordedLines::line);
        let crashed = crash(viewer, game).filter(|_| open.finding() == Some(Finding::Crash)).map(|(line, _)| line);
        // The very first lines only set the player up.
        let steps = &game.recording.boxes[game.chosen].steps;
        let own =
            steps[steps.partition_point(|at| at.frame < viewer.frame_number().max(1))..].first().or(steps.first());
        let any = || (0..game.lines.len() as u32).find_map(|frame| RecordedLines::new(game, frame, 0));
        let first = || own.map(|at| game.recording.line_of(*at)).or_else(|| any().map(RecordedLines::line));
        self.line = lit.or(open.pointed_at()).or(crashed).or(self.line).or_else(first);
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

    /// It says where the recorder left detail out.
    pub fn remark(&self, viewer: &Viewer, game: &RecordedGame) -> String {
        match game.recording.steps.get(&viewer.frame_number()) {
            None if game.recording.version > 1 => "no lines were kept for this frame".to_owned(),
            Some(detail) if !detail.dropped.is_empty() || detail.partial.contains(&game.chosen) => {
                "some lines of this frame were not kept".to_owned()
            }
            _ if self.is_whole => String::new(),
            _ => format!("lines {} to {} of your code", self.part.start + 1, self.part.end),
        }
    }

    pub fn show(
        &self,
        shared: &mut Shared<'_>,
        ui: &mut Ui,
        room: Rect,
        open: &OpenGame,
        line: SourceLine,
        editor: &mut Editor,
    ) {
        let (viewer, game) = (shared.viewer, open.game());
        let size = if room.width() >= ROOMY_WIDTH { TextSize::Label } else { TextSize::Note };
        let lit = viewer.recorded_lines();
        let mut code = Code::new(&self.text, Language::Python, size.points());
        code.first_number = Some(self.part.start + 1);
        code.lit = lit.and_then(|lines| self.row_of(lines.line())).map_or(0..0, |row| row..row + 1);
        code.notes = self.notes(viewer, game);
        let moment = lit.map_or((0, 0), |lines| (viewer.frame(), lines.index()));
        code.scroll_to = self.row_of(line).map(|row| ScrollTarget { row, moment });
        if let Some((row, crash)) = crash(viewer, game).and_then(|(line, crash)| Some((self.row_of(line)?, crash))) {
            let result = format!("✗ {}", one_line(&crash.error, 70));
            code.notes.push(Note { row, words: String::new(), result, ink: Ink::Bad });
            let at_end = |(name, value): &(String, Value)| value_words(&game.recording, name, *value, None);
            let words = crash.values.iter().filter_map(at_end).collect::<Vec<_>>().join(",  ");
            code.notes.extend((!words.is_empty()).then_some(Note { row, words, result: String::new(), ink: Ink::Bad }));
            code.marks.push(Mark { row, kind: MarkKind::Wrong, tooltip: "The game crashed here.".to_owned() });
        }
        if !viewer.view().is_hiding() {
            self.mark_whole_run(&game.recording, &mut code);
        }
        let mut values = lit.map_or(Vec::new(), |lines| game.recording.values_at(lines.latest()));
        values.truncate(MOST_VALUES);
        let words = |named: &NamedValue| value_words(&game.recording, &named.name, named.value, Some(named.at));
        code.links = values.iter().map(|named| words(named).unwrap_or_else(|| named.name.clone())).collect();
        if let Some(link) = editor.show(ui, room.expand2(vec2(6.0, 0.0)), &code).link {
            shared.send(GameCommand::ShowLastSet(values.swap_remove(link)));
        }
    }

    /// Marks the lines that never ran, and the conditions that always had one outcome.
    fn mark_whole_run(&self, recording: &Recording, code: &mut Code<'_>) {
        let Totals { frame, never_ran, .. } = &recording.totals;
        let until = if *frame < recording.last_frame { format!(", up to frame {frame}") } else { String::new() };
        for row in never_ran.iter().filter_map(|line| self.row_of(*line)) {
            code.marks.push(Mark { row, kind: MarkKind::Idle, tooltip: format!("This line never ran{until}.") });
        }
        let one_sided = recording.one_sided();
        for (index, condition) in one_sided.iter().enumerate() {
            // A part that explains its whole condition says all that there is to say.
            let has_its_reason = |part: &OneSided<'_>| part.site == condition.site && part.outcome == condition.outcome;
            let is_explained = condition.part.is_none() && one_sided.get(index + 1).is_some_and(has_its_reason);
            let Some(row) = self.row_of(condition.line).filter(|_| !is_explained) else { continue };
            let words = condition.words(recording).replace('`', "") + &until;
            let tooltip = format!("It ran {}. {words}.", count(condition.runs as usize, "time"));
            code.marks.push(Mark { row, kind: MarkKind::Different, tooltip });
            code.notes.push(Note { row, words: String::new(), result: words, ink: Ink::Warning });
        }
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
fn crash<'a>(viewer: &Viewer, game: &'a RecordedGame) -> Option<(SourceLine, &'a Crash)> {
    let crash = game.recording.crash.as_ref()?;
    let is_shown = viewer.frame_number() == game.recording.last_frame && !viewer.view().is_hiding();
    Some((crash.line.filter(|_| is_shown)?, crash))
}

/// As in `self.vy = 46`. A box is given as the Rect that it was when a step began, or else at the very end.
fn value_words(recording: &Recording, name: &str, value: Value, step: Option<StepAt>) -> Option<String> {
    let place = |index: usize| match step {
        Some(at) => recording.place_after(index, at.frame, at.index as usize),
        None => recording.boxes[index].at(recording.last_frame),
    };
    let rect = |place: Aabb| Value::Rect([place.min.x, place.min.y, place.size().x, place.size().y].map(tidy));
    let value = if let Value::Box(index) = value { place(index).map_or(value, rect) } else { value };
    Some(format!("{} = {}", one_line(name, 40), recording.value_text(value)?))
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
