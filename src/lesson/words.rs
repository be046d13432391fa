//! Text with formulas in braces, so that its numbers come from the run.

use super::{Formula, Reading};
use crate::base::Problem;
use crate::base::text::{number, one_line};
use crate::scene::Scene;

/// The longest text, in characters. More would not fit on a projector.
const LONGEST: usize = 400;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Words {
    /// Each formula with the text before it.
    pieces: Vec<(String, Formula)>,
    ending: String,
}

impl Words {
    /// Reads a text and its formulas. `{{` is a brace itself.
    pub fn parse(mut text: &str, scene: &Scene) -> Result<Words, Problem> {
        let mut words = Words::default();
        while let Some((before, rest)) = text.split_once('{') {
            words.ending += &before.replace("}}", "}");
            if let Some(rest) = rest.strip_prefix('{') {
                words.ending.push('{');
                text = rest;
                continue;
            }
            let unclosed =
                || Problem::new("a { is never closed", "End the formula with }, or write {{ for a brace itself.");
            let (formula, after) = rest.split_once('}').ok_or_else(unclosed)?;
            words.pieces.push((std::mem::take(&mut words.ending), Formula::parse(formula, scene)?));
            text = after;
        }
        words.ending += &text.replace("}}", "}");
        let length: usize = words.pieces.iter().map(|(text, _)| text.chars().count() + 1).sum();
        if length + words.ending.chars().count() > LONGEST {
            return Err(Problem::new(
                format!("this text is longer than {LONGEST} characters"),
                "Split it over two steps.",
            ));
        }
        Ok(words)
    }

    /// The text with `sample` for each formula, to measure before the numbers are known.
    pub fn with_each_number_as(&self, sample: &str) -> String {
        self.pieces.iter().flat_map(|(before, _)| [before, sample]).chain([self.ending.as_str()]).collect()
    }

    pub fn fill(&self, read: &impl Fn(Reading) -> Result<f64, Problem>) -> Result<String, Problem> {
        let mut text = String::new();
        for (before, formula) in &self.pieces {
            let value = formula.value(read)?;
            let word = if let Formula::Param(param) = formula { param.word_for(value) } else { None };
            text = text + before + &word.map_or_else(|| number(value), str::to_owned);
        }
        Ok(one_line((text + &self.ending).trim(), usize::MAX))
    }
}
