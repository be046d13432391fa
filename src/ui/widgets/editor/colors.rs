//! Code in colour. Each quantity has the colour of its arrow.

use egui::text::{LayoutJob, TextFormat};

use super::{CHARACTER_WIDTH, ROW_HEIGHT};
use crate::base::text::Named;
use crate::picture::Ink;
use crate::scene::{Language, Setting};
use crate::script::{self, Syntax};
use crate::ui::theme::{Palette, TextSize};

/// A line that is too long goes on this many columns further in than it began, so that the nesting still shows.
const HANG: usize = 4;
/// Points.
const DEEPEST_HANG: f32 = 100.0;

pub fn colored(text: &str, language: Language, size: f32, palette: Palette) -> LayoutJob {
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    let mut add = |piece: &str, color| {
        let font = TextSize::Fitted(size).mono();
        let format = TextFormat { line_height: Some(size * ROW_HEIGHT), ..TextFormat::simple(font, color) };
        for part in piece.split_inclusive('\n') {
            let start = job.text.len();
            if start > 0 && !job.text.ends_with('\n') {
                job.append(part, 0.0, format.clone());
                continue;
            }
            // A line's hang is that of its first section, which so must not be merged with the one before.
            job.append(part, f32::MIN_POSITIVE, format.clone());
            let indent = text[start..].bytes().take_while(|byte| *byte == b' ').count();
            if let Some(first) = job.sections.last_mut() {
                first.leading_space = 0.0;
                first.wrap_indent = ((indent + HANG) as f32 * size * CHARACTER_WIDTH).round().min(DEEPEST_HANG);
            }
        }
    };
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let mut done = 0;
    let end = (text.len()..text.len(), Syntax::Comment);
    for (range, syntax) in script::highlight(language, text).into_iter().chain([end]) {
        for piece in text[done..range.start].split_inclusive(|c| !is_word(c)) {
            let word = piece.trim_end_matches(|c| !is_word(c));
            add(word, palette.ink(ink_of(word)));
            add(&piece[word.len()..], palette.text);
        }
        done = range.end;
        let ink = match syntax {
            Syntax::Keyword => Ink::Student,
            Syntax::Number | Syntax::Text => Ink::Good,
            Syntax::Comment => Ink::Muted,
        };
        add(&text[range], palette.ink(ink));
    }
    if text.is_empty() {
        job.append("", 0.0, TextFormat::simple(TextSize::Fitted(size).mono(), palette.text));
    }
    job
}

fn ink_of(word: &str) -> Ink {
    match word {
        "change_x" | "step_x" | "move_x" => Ink::ChangeX,
        "change_y" | "step_y" | "move_y" => Ink::ChangeY,
        "self" => Ink::Muted,
        _ => Setting::from_name(word).map_or(Ink::Text, Ink::from),
    }
}
