use std::ops::Range;

use super::{Outcome, Program, ScriptError, Source, Syntax};

pub fn compile(_: &Source<'_>) -> Outcome<Program> {
    Err(ScriptError::unsupported("this language"))
}

pub fn highlight(_: &str) -> Vec<(Range<usize>, Syntax)> {
    Vec::new()
}
