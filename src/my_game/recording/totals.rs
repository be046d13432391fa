//! What the game's lines did over the whole run.

use super::{Recording, Value};
use crate::base::text::one_line;
use crate::my_game::track::SourceLine;

#[derive(Debug, Default, PartialEq)]
pub struct Totals {
    /// The last frame that is counted. A cut-off recording may go on after it.
    pub frame: u32,
    /// The lines on which a statement starts and none ran, in order.
    pub never_ran: Vec<SourceLine>,
    pub conditions: Vec<ConditionTotal>,
}

#[derive(Debug, PartialEq)]
pub struct ConditionTotal {
    pub site: usize,
    pub whole: Outcomes,
    /// The outcomes of each of the site's parts.
    pub parts: Vec<Outcomes>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcomes {
    pub times_true: u64,
    pub times_false: u64,
    /// The nearest that a comparison of numbers with only one outcome came to the other.
    pub nearest: Option<Nearest>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Nearest {
    pub frame: u32,
    /// The operands' values.
    pub values: Vec<Value>,
    /// Only the runs that had steps were looked at, so another may have been nearer.
    pub is_sampled: bool,
}

/// A condition, or a part of one, that ran and always had the same outcome.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OneSided<'a> {
    pub site: usize,
    /// The index of the part, or `None` for the whole of a condition with several parts or a `not`.
    pub part: Option<usize>,
    pub line: SourceLine,
    pub text: &'a str,
    pub outcome: bool,
    pub runs: u64,
    pub nearest: Option<&'a Nearest>,
}

impl Outcomes {
    fn only(&self) -> Option<bool> {
        ((self.times_true == 0) != (self.times_false == 0)).then_some(self.times_true > 0)
    }
}

impl Recording {
    /// Each condition comes before its parts. One that is all of its only part is listed once, as that part.
    pub fn one_sided(&self) -> Vec<OneSided<'_>> {
        let mut found = Vec::new();
        for total in &self.totals.conditions {
            let site = &self.sites[total.site];
            let is_its_part =
                site.parts.len() == 1 && total.parts.first().map(Outcomes::only) == Some(total.whole.only());
            let whole = (!is_its_part).then_some((None, site.line, &site.text, &total.whole));
            let parts = site.parts.iter().zip(&total.parts).enumerate();
            let parts = parts.map(|(index, (part, outcomes))| (Some(index), part.line, &part.text, outcomes));
            for (part, line, text, outcomes) in whole.into_iter().chain(parts) {
                let (runs, nearest) = (outcomes.times_true.max(outcomes.times_false), outcomes.nearest.as_ref());
                let sided = |outcome| OneSided { site: total.site, part, line, text, outcome, runs, nearest };
                found.extend(outcomes.only().map(sided));
            }
        }
        found
    }
}

impl OneSided<'_> {
    /// As in `never true; nearest 299.6 against 300, on frame 41`.
    pub fn verdict(&self, recording: &Recording) -> String {
        let nearest = self.nearest.and_then(|nearest| {
            let values: Option<Vec<String>> = nearest.values.iter().map(|value| recording.value_text(*value)).collect();
            let seen = if nearest.is_sampled { " seen" } else { "" };
            Some(format!("; nearest{seen} {}, on frame {}", values?.join(" against "), nearest.frame))
        });
        format!("{} true{}", if self.outcome { "always" } else { "never" }, nearest.unwrap_or_default())
    }

    /// The verdict, after the condition's text in backticks.
    pub fn words(&self, recording: &Recording) -> String {
        format!("`{}`: {}", one_line(self.text, 80), self.verdict(recording))
    }
}
