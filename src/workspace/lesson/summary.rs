//! A learner's first answers to a whole lesson, to read and to hand in.

use std::fmt;

use super::{Answer, Score};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstTry {
    Right,
    Wrong,
    /// It was revealed with no answer, or has not been revealed.
    Skipped,
}

pub struct SummaryRow {
    /// From 0.
    pub step: usize,
    pub title: String,
    pub ask: String,
    pub first_try: FirstTry,
    /// Empty if it was skipped.
    pub answer: String,
}

pub struct Summary {
    pub title: String,
    /// One for each question.
    pub rows: Vec<SummaryRow>,
}

impl SummaryRow {
    pub(super) fn new(step: usize, title: &str, ask: &str, answer: &Answer) -> SummaryRow {
        let was_answered = answer.first.as_ref().map_or(answer.guess.is_some(), |first| !first.is_empty());
        let first_try = match answer.score {
            Score::Right => FirstTry::Right,
            Score::Missed if was_answered => FirstTry::Wrong,
            Score::Missed | Score::Unsettled => FirstTry::Skipped,
        };
        let answer = match first_try {
            FirstTry::Skipped => String::new(),
            _ => answer.first.clone().unwrap_or_else(|| "not recorded".to_owned()),
        };
        SummaryRow { step, title: title.to_owned(), ask: ask.to_owned(), first_try, answer }
    }
}

impl Summary {
    pub fn tally(&self) -> String {
        let count = |wanted| self.rows.iter().filter(|row| row.first_try == wanted).count();
        let [right, wrong, skipped] = [FirstTry::Right, FirstTry::Wrong, FirstTry::Skipped].map(count);
        format!("{right} of {} right, {wrong} wrong, {skipped} skipped", self.rows.len())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}\nFirst answers: {}", self.title, self.tally())?;
        for row in &self.rows {
            writeln!(out, "\n{}. {}: {}", row.step + 1, row.title, row.ask)?;
            match row.first_try {
                FirstTry::Right => writeln!(out, "Right: {}", row.answer)?,
                FirstTry::Wrong => writeln!(out, "Wrong: {}", row.answer)?,
                FirstTry::Skipped => writeln!(out, "Skipped")?,
            }
        }
        Ok(())
    }
}
