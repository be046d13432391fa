//! The code for one sprite in one lane, as rows that know which steps light them.
//!
//! A template row may end in `@@` and some tags: the name of each [`Line`] that it runs or
//! calls, and `!pitfall` for each pitfall that it is guilty of when that is switched on.

use minijinja::context;

use super::{Language, Line, Options, render};
use crate::physics::World;
use crate::scene::{Lane, Pitfall, Sprite};
use crate::text::Named;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub text: String,
    pub lines: Vec<Line>,
    pub faults: Vec<Pitfall>,
}

/// One function.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub rows: Vec<Row>,
}

impl Block {
    pub fn name(&self) -> &str {
        let header = self.rows[0].text.split('(').next().unwrap_or_default();
        header.rsplit(' ').next().unwrap_or_default()
    }

    pub fn row_of(&self, line: Line) -> Option<&Row> {
        self.rows.iter().find(|row| row.lines.contains(&line))
    }

    pub fn has_fault(&self) -> bool {
        self.rows.iter().any(|row| !row.faults.is_empty())
    }

    pub fn text(&self, indent: &str) -> String {
        self.rows.iter().map(|row| format!("{indent}{}", row.text)).collect::<Vec<_>>().join("\n")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub main: Block,
    pub helpers: Vec<Block>,
    /// Beside the three formulas: the rows by which a key sets the velocity, to show when one does.
    pub key_rows: Vec<Row>,
}

impl Listing {
    pub fn new(world: &World, lane: Lane, sprite: &Sprite, language: Language) -> Listing {
        macro_rules! template {
            ($name:literal) => {
                match language {
                    Language::Java => include_str!(concat!("templates/", $name, ".java.jinja")),
                    Language::Python => include_str!(concat!("templates/", $name, ".py.jinja")),
                }
            };
        }
        let options = Options::new(world, lane).values;
        let steering = render(template!("steer"), options.clone());
        let values = context! {
            on_hit => sprite.on_hit.name(),
            falls => sprite.falls,
            player => sprite.player,
            steering => steering.trim_end(),
            ..options
        };
        let update = if world.is_plain() { template!("update") } else { template!("phases") };
        let helpers = [
            world.links().any().then_some(template!("party")),
            (!world.is_plain()).then_some(template!("riding")),
            Some(template!("helpers")),
            Some(template!("shapes")),
        ];
        let helpers: Vec<&str> = helpers.into_iter().flatten().collect();
        let block = |text: &str| Block {
            rows: text.lines().filter(|row| !row.is_empty()).map(|row| read_row(row, lane)).collect(),
        };
        Listing {
            key_rows: Vec::new(),
            main: block(&render(update, values.clone())),
            helpers: render(&helpers.join("\n"), values)
                .split("\n\n")
                .map(block)
                .filter(|helper| !helper.rows.is_empty())
                .collect(),
        }
    }

    /// Only the rows that add gravity to the velocity and the velocity to the position.
    pub fn formulas(mut self) -> Listing {
        self.main.rows.iter_mut().for_each(|row| row.text = row.text.trim_start().to_owned());
        let rows = |wanted: fn(Line) -> bool| {
            self.main.rows.iter().filter(|row| row.lines.iter().copied().any(wanted)).cloned().collect()
        };
        Listing {
            main: Block { rows: rows(Line::is_formula) },
            helpers: Vec::new(),
            key_rows: rows(Line::is_a_key_acting),
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        std::iter::once(&self.main).chain(&self.helpers)
    }

    pub fn text(&self) -> String {
        self.blocks().map(|block| block.text("") + "\n").collect::<Vec<_>>().join("\n")
    }
}

fn read_row(row: &str, lane: Lane) -> Row {
    let (text, tags) = row.split_once("@@").unwrap_or((row, ""));
    let (faults, lines): (Vec<&str>, Vec<&str>) = tags.split_whitespace().partition(|tag| tag.starts_with('!'));
    Row {
        text: text.trim_end().to_owned(),
        lines: lines.into_iter().map(known).collect(),
        faults: faults.into_iter().map(|tag| known(&tag[1..])).filter(|pitfall| lane.has(*pitfall)).collect(),
    }
}

fn known<T: Named>(tag: &str) -> T {
    T::from_name(tag).expect("the tests read every tag in the templates")
}
