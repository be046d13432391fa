//! Java and Processing. An outline pass finds the declarations. A second pass parses, checks and translates each
//! function when something reaches it, so that a sketch's drawing code never has to be understood.

mod arithmetic;
mod body;
mod call;
mod control;
mod convert;
mod first_values;
mod function;
mod inheritance;
mod lexer;
mod link;
mod literal;
mod members;
mod modifiers;
mod natives;
mod operator;
mod outline;
mod primary;
mod reader;
mod resolve;
mod runtime;
mod statement;
#[cfg(test)]
mod tests;
mod types;
mod unknown;

pub use lexer::coloured;

use super::{Outcome, Program, Source};
use lexer::Origin;

pub fn compile(source: &Source<'_>) -> Outcome<Program> {
    let mut tokens = Vec::new();
    for origin in [Origin::Library, Origin::Given, Origin::Student] {
        lexer::read(source, origin, &mut tokens)?;
    }
    link::Linker::link(&outline::Outline::new(source, &tokens)?)
}
