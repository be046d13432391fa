//! The code that a lesson's step is about, where that is not one lane's whole listing.

use super::{CodeChoice, Runs, Walkthrough, setting_lines};
use crate::code::{Listing, Row};
use crate::lesson::{Show, Step};
use crate::physics::World;

pub struct Excerpt {
    /// Empty if there is only one.
    pub caption: String,
    pub rows: Vec<ExcerptRow>,
}

pub struct ExcerptRow {
    pub text: String,
    /// It has a mistake in some lane, or another lane lacks it.
    pub is_marked: bool,
}

impl Excerpt {
    /// Whether the step shows a helper, a setting's lines, or the code of several lanes.
    pub fn is_wanted_by(step: &Step) -> bool {
        step.show == Show::Code && (step.helper.is_some() || step.setting.is_some() || step.lanes.len() > 1)
    }

    pub fn of_step(world: &World, runs: &Runs, choice: CodeChoice, step: &Step) -> Vec<Excerpt> {
        match step.setting {
            Some(setting) => vec![setting_lines::excerpt(world, runs.histories()[0].lane(), choice, setting)],
            None => Excerpt::of_lanes(world, runs, choice, step.helper.as_deref()),
        }
    }

    /// One for each lane: the helper that is named, or else the main listing.
    fn of_lanes(world: &World, runs: &Runs, choice: CodeChoice, helper: Option<&str>) -> Vec<Excerpt> {
        let walkthrough = |(lane, run)| Walkthrough::new(runs.world(world, lane), run, choice);
        let walkthroughs: Vec<Walkthrough> = runs.histories().iter().enumerate().map(walkthrough).collect();
        let listings = || walkthroughs.iter().map(Walkthrough::listing);
        // A mistake may be no more than a row's place, so its row is marked in every lane that has it.
        let is_marked = |text: &str| {
            let is_faulty = |listing| find(listing, text).is_some_and(|row| !row.faults.is_empty());
            listings().any(is_faulty) || listings().any(|listing| find(listing, text).is_none())
        };
        let excerpt = |(lane, listing): (usize, &Listing)| {
            let texts = helper.map_or_else(|| texts(&listing.main.rows), |name| call_and_helper(listing, name));
            let row = |text: String| ExcerptRow { is_marked: !text.is_empty() && is_marked(&text), text };
            let caption = if walkthroughs.len() > 1 { format!("Lane {}", lane + 1) } else { String::new() };
            Excerpt { caption, rows: texts.into_iter().map(row).collect() }
        };
        listings().enumerate().map(excerpt).collect()
    }
}

fn find<'a>(listing: &'a Listing, text: &str) -> Option<&'a Row> {
    listing.blocks().flat_map(|block| &block.rows).find(|row| row.text.trim() == text.trim())
}

fn texts(rows: &[Row]) -> Vec<String> {
    rows.iter().map(|row| row.text.clone()).collect()
}

/// The statement of the main listing that calls it, if one does, and then the helper itself.
fn call_and_helper(listing: &Listing, name: &str) -> Vec<String> {
    let indent = |row: &str| row.len() - row.trim_start().len();
    let main = texts(&listing.main.rows);
    let mut rows = Vec::new();
    if let Some(at) = main.iter().position(|row| row.contains(&format!("{name}("))) {
        let depth = indent(&main[at]);
        let body = main[at + 1..].iter().take_while(|row| indent(row) > depth).count();
        let end = at + 1 + body + usize::from(main[at].ends_with('{'));
        rows.extend(main.iter().take(end).skip(at).map(|row| row[depth.min(indent(row))..].to_owned()));
        rows.push(String::new());
    }
    rows.extend(listing.helpers.iter().filter(|helper| helper.name() == name).flat_map(|helper| texts(&helper.rows)));
    rows
}
