//! One line of arithmetic, such as `−12 + 4 → −8`.

use std::fmt;

use super::number;
use crate::code::Language;

#[derive(Clone, Debug, PartialEq)]
pub struct Calculation {
    /// The working that comes before the arrow, which may be empty.
    pub working: String,
    pub result: String,
    /// The result again, if this is the test of a condition.
    pub answer: Option<bool>,
}

impl Calculation {
    pub(super) fn new(working: impl Into<String>, result: impl ToString) -> Calculation {
        Calculation { working: working.into(), result: result.to_string(), answer: None }
    }

    /// A variable's old and new values: `change_y: 12 → 0`.
    pub(super) fn change(variable: impl fmt::Display, from: f64, to: f64) -> Calculation {
        Calculation::new(format!("{variable}: {}", number(from)), number(to))
    }

    pub(super) fn condition(working: impl Into<String>, answer: bool) -> Calculation {
        Calculation { answer: Some(answer), ..Calculation::new(working, answer) }
    }

    /// Spells a condition's `true` and `false` as the language does. No condition holds a name of the user's.
    pub(super) fn spelt_in(self, language: Language) -> Calculation {
        let Some(answer) = self.answer else {
            return self;
        };
        let working = self.working.replace("true", language.truth(true)).replace("false", language.truth(false));
        Calculation { working, result: language.truth(answer).to_owned(), answer: self.answer }
    }

    /// The working and the arrow: all but the result.
    pub fn lead_in(&self) -> String {
        if self.working.is_empty() { "→ ".to_owned() } else { format!("{} → ", self.working) }
    }
}

impl fmt::Display for Calculation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}{}", self.lead_in(), self.result)
    }
}
