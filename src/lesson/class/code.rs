//! A student's files as the one text that a lab runs.

use std::ops::Range;

use super::pile::File;
use crate::lesson::lab::Function;
use crate::scene::Language;
use crate::script::{Syntax, highlight};

#[derive(Clone, Debug, PartialEq)]
pub struct Code {
    pub language: Language,
    pub text: String,
    /// Each file's name, and how many lines come before it.
    files: Vec<(String, usize)>,
}

impl Code {
    pub(super) fn new(language: Language, files: impl IntoIterator<Item = (String, String)>) -> Code {
        let (mut code, mut lines) = (Code { language, text: String::new(), files: Vec::new() }, 0);
        for (name, text) in files {
            code.files.push((name, lines));
            lines += text.lines().count();
            code.text += &text;
            if !text.is_empty() && !text.ends_with('\n') {
                code.text.push('\n');
            }
        }
        code
    }

    /// The file that a line of the text is from, if there are several, and its line there.
    pub(super) fn locate(&self, line: usize) -> (Option<String>, usize) {
        match self.files.iter().rfind(|(_, before)| *before < line) {
            Some((name, before)) if self.files.len() > 1 => (Some(name.clone()), line - before),
            _ => (None, line),
        }
    }

    /// The text with dots for the letters of each comment that may say whose it is: those at the top of a file, and any
    /// that has a word of the student's name.
    pub fn without_name(&self, name: &str) -> String {
        let name = name.to_lowercase();
        let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() >= 3).collect();
        let (mut text, mut done, mut line, mut is_at_top) = (String::new(), 0, 0, true);
        for (range, syntax) in highlight(self.language, &self.text) {
            for part in self.text[done..range.start].split_inclusive('\n') {
                line += usize::from(part.ends_with('\n'));
                let starts_a_file = part.ends_with('\n') && self.files.iter().any(|(_, before)| *before == line);
                is_at_top = starts_a_file || (is_at_top && part.trim().is_empty());
                text += part;
            }
            let piece = &self.text[range.clone()];
            let is_comment = syntax == Syntax::Comment || (is_at_top && piece.starts_with("\"\"\""));
            is_at_top &= is_comment;
            let is_hidden = is_comment && (is_at_top || words.iter().any(|word| piece.to_lowercase().contains(word)));
            text.extend(piece.chars().map(|c| if is_hidden && c.is_alphanumeric() { '.' } else { c }));
            line += piece.matches('\n').count();
            done = range.end;
        }
        text + &self.text[done..]
    }
}

/// The text with spaces for its comments and strings, byte for byte.
pub(super) fn bare(language: Language, text: &str) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for (range, syntax) in highlight(language, text) {
        if matches!(syntax, Syntax::Comment | Syntax::Text) {
            bytes[range].iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

pub(super) fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Where `word` stands by itself, and not as a part or a member of something else.
pub(super) fn places_of<'a>(word: &'a str, text: &'a str) -> impl Iterator<Item = Range<usize>> + 'a {
    text.match_indices(word).map(|(start, _)| start..start + word.len()).filter(|place| {
        !text[..place.start].ends_with(|c| is_in_a_name(c) || c == '.') && !text[place.end..].starts_with(is_in_a_name)
    })
}

/// Whether the file defines the function where a lab looks for it. That is told from the words alone, since code that
/// does not compile is somebody's too.
pub(super) fn defines(file: &File, function: &Function) -> bool {
    let (Some(language), text) = (file.language(), file.content.text()) else {
        return false;
    };
    function.names.get(language).iter().filter(|name| text.contains(*name)).any(|name| {
        let text = bare(language, text);
        let (mut depth, mut counted) = (0, 0);
        places_of(name, &text).any(|place| {
            let since = &text[std::mem::replace(&mut counted, place.start)..place.start];
            depth += since.matches('{').count() as isize - since.matches('}').count() as isize;
            let before = text[..place.start].trim_end();
            let (earlier, word) = before.split_at(before.trim_end_matches(is_in_a_name).len());
            let is_typed = !matches!(word, "" | "return" | "else");
            match language {
                Language::Python => word == "def" && (earlier.is_empty() || earlier.ends_with('\n')),
                Language::Processing => is_typed && depth <= 0,
                Language::Java => is_typed && depth <= 1,
            }
        })
    })
}
