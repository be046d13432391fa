//! Errors that say what is wrong, where, and what to do about it.

use std::fmt;

use crate::base::text::{Named, one_line, suggest};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{what}\n{remedy}")]
pub struct Problem {
    pub what: String,
    pub remedy: String,
}

impl Problem {
    pub fn new(what: impl Into<String>, remedy: impl Into<String>) -> Problem {
        Problem { what: what.into(), remedy: remedy.into() }
    }

    pub fn unknown<'a>(kind: &str, given: &str, choices: impl Iterator<Item = &'a str> + Clone) -> Problem {
        Problem::new(format!("unknown {kind} `{}`", one_line(given, 60)), suggest(given, choices))
    }

    /// The choice with this name, or an error that suggests the nearest.
    pub fn choose<T: Named>(kind: &str, given: &str) -> Result<T, Problem> {
        T::from_name(given).ok_or_else(|| Problem::unknown(kind, given, T::names()))
    }

    /// Places the problem at a byte offset of the text being read.
    pub fn at(self, offset: usize) -> Fault {
        Fault { problem: self, offset }
    }

    /// Blames a whole file, flag or name.
    pub fn within(self, origin: &str) -> SceneError {
        SceneError { origin: one_line(origin, 300), line: None, problem: self }
    }
}

#[derive(Debug)]
pub struct Fault {
    problem: Problem,
    offset: usize,
}

impl Fault {
    /// The fault's place in the whole file, if it was found in a part that begins at this offset.
    pub fn shifted(self, start: usize) -> Fault {
        Fault { offset: start + self.offset, ..self }
    }

    pub fn locate(self, origin: &str, text: &str) -> SceneError {
        let (number, line) = line_at(text, self.offset);
        SceneError { line: Some((number, one_line(line.trim(), 100))), ..self.problem.within(origin) }
    }
}

/// The number (from 1) and text of the line that holds a byte offset.
pub fn line_at(text: &str, offset: usize) -> (usize, &str) {
    let before = &text.as_bytes()[..offset.min(text.trim_end().len())];
    let index = before.iter().filter(|byte| **byte == b'\n').count();
    (index + 1, text.lines().nth(index).unwrap_or_default())
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct SceneError {
    /// The file, preset or flag at fault.
    pub origin: String,
    /// The number and text of the line at fault.
    pub line: Option<(usize, String)>,
    pub problem: Problem,
}

impl fmt::Display for SceneError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SceneError { origin, line, problem: Problem { what, remedy } } = self;
        match line {
            Some((number, text)) => write!(out, "{origin}, line {number}: {what}\n  {number} | {text}\n{remedy}"),
            None => write!(out, "{origin}: {what}\n{remedy}"),
        }
    }
}
