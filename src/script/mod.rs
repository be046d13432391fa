//! Runs a student's Java, Processing or Python: a front end for each language, and one evaluator.
//!
//! The code has no files, network, clock or randomness, and all its work and memory are counted.

mod error;
mod ir;
mod java;
mod language;
mod log;
mod machine;
mod python;
mod value;

use std::ops::Range;
use std::sync::Arc;

pub use error::{ErrorKind, Outcome, ScriptError, Span};
pub use ir::{ClassId, Parameter, Program, Role, Symbol};
pub use language::Language;
pub use log::{Happening, Note, Shown, StatementKind};
pub use machine::Machine;
pub use value::{Numeric, Value};

use ir::Part;
use value::{Handle, Instance, Object, SequenceKind};

/// The longest source, in bytes.
pub const MOST_SOURCE: usize = 500_000;
/// How deeply a front end lets brackets, blocks and chains of operators nest. More could overflow the stack.
const MOST_NESTING: u32 = 100;

#[derive(Clone)]
pub struct Source<'a> {
    pub language: Language,
    pub text: &'a str,
    /// The part of the text that the student wrote. A run-time error is placed at the innermost statement there.
    pub own: Range<usize>,
    /// Definitions that the text may use. Its own definitions of the same names win.
    pub given: &'a str,
    /// The functions, methods and classes that the caller will use, by their plain names.
    pub entries: &'a [&'a str],
    /// Whether only what the entries reach has to be understood. Otherwise all of the text is checked, and started.
    pub is_lazy: bool,
    /// A statement that starts in one of these parts is logged with its values, which is slower.
    pub traced: &'a [Range<usize>],
}

/// Tracing changes no symbol, function or class, so a machine can go on with a traced copy of its program.
pub fn compile(source: &Source<'_>) -> Outcome<Arc<Program>> {
    if source.text.len() > MOST_SOURCE {
        return Err(ScriptError::new(ErrorKind::Limit, format!("The code is longer than {} kB.", MOST_SOURCE / 1000)));
    }
    let mut program = match source.language {
        Language::Processing | Language::Java => java::compile(source)?,
        Language::Python => python::compile(source)?,
    };
    for function in &mut program.functions {
        function.height = height(Part::Body(&mut function.body));
    }
    Ok(Arc::new(program))
}

fn height(part: Part<'_>) -> u32 {
    let parts = match part {
        Part::Expr(expression) => expression.parts(),
        Part::Body(body) => body.iter_mut().flat_map(|statement| statement.action.parts()).collect(),
    };
    1 + parts.into_iter().map(height).max().unwrap_or(0)
}

/// What a piece of source is, for its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Keyword,
    Number,
    Text,
    Comment,
}

/// The tokens of any text, in order. Names, signs and line ends have no colour.
pub fn tokens(language: Language, text: &str) -> Box<dyn Iterator<Item = (Range<usize>, Option<Syntax>)> + '_> {
    match language {
        Language::Processing | Language::Java => Box::new(java::coloured(text)),
        Language::Python => Box::new(python::coloured(text)),
    }
}

/// The pieces of any text that have a colour, in order.
pub fn highlight(language: Language, text: &str) -> Vec<(Range<usize>, Syntax)> {
    tokens(language, text).filter_map(|(range, syntax)| Some((range, syntax?))).collect()
}
