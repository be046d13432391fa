//! The code for one sprite in one lane, as rows that know which steps light them.
//!
//! A template row may end in `@@` and some tags: the name of each [`Line`] that it runs or
//! calls, and `!mistake` for each mistake that it is guilty of when that is switched on.
//! The first row of each block is tagged `method` or `function`. Empty rows are dropped.

use minijinja::context;

use super::active::ActiveParts;
use super::template::{self, Options};
use super::{Language, Line, processing};
use crate::base::text::{Named, named_enum};
use crate::physics::World;
use crate::scene::{Lane, Mistake, Sprite};

named_enum! {
    pub enum BlockKind {
        /// A block that belongs to one sprite.
        Method = "method",
        /// A block that belongs to no one sprite: `static` in Java, and outside the class in Python.
        Function = "function",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub text: String,
    pub lines: Vec<Line>,
    pub faults: Vec<Mistake>,
    /// The kind of block that this row is the first of.
    opens: Option<BlockKind>,
}

impl Row {
    pub fn is_faulty(&self) -> bool {
        !self.faults.is_empty()
    }
}

/// One method or function.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub rows: Vec<Row>,
}

impl Block {
    pub fn name(&self) -> &str {
        let header = self.rows[0].text.split('(').next().unwrap_or_default();
        header.rsplit(' ').next().unwrap_or_default()
    }

    pub fn is_method(&self) -> bool {
        self.rows[0].opens == Some(BlockKind::Method)
    }

    pub fn row_of(&self, line: Line) -> Option<&Row> {
        self.rows.iter().find(|row| row.lines.contains(&line))
    }

    pub fn has_fault(&self) -> bool {
        self.rows.iter().any(Row::is_faulty)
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
        let active = ActiveParts::new(world, lane, sprite);
        let values = context! {
            uses_gravity => active.gravity,
            acts_in_x => active.in_x,
            acts_in_y => active.in_y,
            on_hit => sprite.on_hit.name(),
            falls => sprite.falls,
            player => sprite.player,
            ..Options::new(world, lane, language).values
        };
        let template = format!("{}/{}", language.name(), lane.method.template());
        let mut blocks: Vec<Block> = Vec::new();
        for text in template::render(&template, values).lines().filter(|text| !text.is_empty()) {
            let mut row = read_row(text, lane);
            if language == Language::Processing {
                row.text = processing::from_java(&row.text);
            }
            match blocks.last_mut() {
                Some(block) if row.opens.is_none() => block.rows.push(row),
                _ => blocks.push(Block { rows: vec![row] }),
            }
        }
        let main = blocks.remove(0);
        Listing { main, helpers: blocks, key_rows: Vec::new() }
    }

    /// The listing with only the rows that add gravity to the velocity and the velocity to the position.
    pub fn formulas(mut self) -> Listing {
        for row in &mut self.main.rows {
            row.text = row.text.trim_start().to_owned();
        }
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

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.blocks().flat_map(|block| &block.rows)
    }

    /// Whether some row has this name in it, as a whole word.
    pub fn mentions(&self, name: &str) -> bool {
        let is_break = |character: char| !character.is_alphanumeric() && character != '_';
        self.rows().any(|row| row.text.split(is_break).any(|word| word == name))
    }

    pub fn text(&self) -> String {
        self.blocks().map(|block| block.text("") + "\n").collect::<Vec<_>>().join("\n")
    }
}

fn read_row(row: &str, lane: Lane) -> Row {
    let (text, tags) = row.split_once("@@").unwrap_or((row, ""));
    let mut row = Row { text: text.trim_end().to_owned(), lines: Vec::new(), faults: Vec::new(), opens: None };
    for tag in tags.split_whitespace() {
        if let Some(name) = tag.strip_prefix('!') {
            let mistake = known(name);
            if lane.has(mistake) {
                row.faults.push(mistake);
            }
        } else if let Some(kind) = BlockKind::from_name(tag) {
            row.opens = Some(kind);
        } else {
            row.lines.push(known(tag));
        }
    }
    row
}

fn known<T: Named>(tag: &str) -> T {
    T::from_name(tag).unwrap_or_else(|| panic!("a template has the unknown tag `{tag}`"))
}
