//! The code for one sprite in one lane, as rows in blocks.
//!
//! A template row may end in `@@` and some [`Tag`]s, and `!mistake` for each mistake that it is guilty of when that
//! is switched on. Empty rows are dropped.

use std::ops::Range;

use minijinja::context;

use super::active::ActiveParts;
use super::options::Options;
use super::{Language, processing, template};
use crate::base::text::{Named, named_enum};
use crate::physics::World;
use crate::scene::{Lane, Mistake, Sprite};

named_enum! {
    pub enum Tag {
        /// Stepping stops at the row.
        Step = "step",
        /// A stop that is part of free flight: gravity or a move.
        Formula = "formula",
        /// A stop at which a key sets the velocity.
        Key = "key",
        /// The header of a block that belongs to one sprite.
        Method = "method",
        /// The header of a block that belongs to no one sprite: `static` in Java, and outside the class in Python.
        Function = "function",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    pub text: String,
    /// The row's place among the lines of the whole listing, from 0.
    pub number: usize,
    /// The row's bytes in the text of the whole listing.
    pub span: Range<usize>,
    /// Whether stepping stops at a statement that starts here.
    pub is_stop: bool,
    /// Whether the user changed or added the row.
    pub is_changed: bool,
    /// Whether the user deleted the rows after this one, and put nothing in their place.
    pub has_deletion_below: bool,
    pub faults: Vec<Mistake>,
    pub(super) tag: Option<Tag>,
}

impl Row {
    pub fn is_faulty(&self) -> bool {
        !self.faults.is_empty()
    }

    /// Whether the row has this name in it, as a whole word.
    pub fn mentions(&self, name: &str) -> bool {
        words(&self.text).any(|word| word == name)
    }

    pub(super) fn is_header(&self) -> bool {
        matches!(self.tag, Some(Tag::Method | Tag::Function))
    }
}

/// One method or function. In edited code it may also be a field, a class or any other outermost statement.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub rows: Vec<Row>,
}

impl Block {
    pub fn name(&self) -> &str {
        self.names().next().unwrap_or_default()
    }

    /// Whether a lesson means this block by that name, which may be another language's or an earlier release's.
    pub fn answers_to(&self, name: &str) -> bool {
        let name = match name {
            "overlapping" => "check_collision_list",
            "overlaps" => "check_collision",
            _ => name,
        };
        name.replace('_', "").eq_ignore_ascii_case(&self.name().replace('_', ""))
    }

    /// What the block defines: one function or class, or each variable of `int a = 1, b;`.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        let header = self.header().map_or("", |row| &row.text);
        let before_body = header.split(['(', '{', ':', ';']).next().unwrap_or_default();
        before_body.split(',').filter_map(|part| {
            let head = part.split('=').next().unwrap_or_default();
            words(head).skip_while(|word| *word != "class").nth(1).or(words(head).last())
        })
    }

    pub fn is_method(&self) -> bool {
        self.header().is_some_and(|row| row.tag == Some(Tag::Method))
    }

    pub fn text(&self) -> String {
        self.rows.iter().map(|row| row.text.as_str()).collect::<Vec<_>>().join("\n")
    }

    fn header(&self) -> Option<&Row> {
        self.rows.iter().find(|row| row.is_header())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub language: Language,
    /// The block `update`.
    pub main: Block,
    pub helpers: Vec<Block>,
    /// Beside the three formulas: the rows by which a key sets the velocity, to show when one does.
    pub key_rows: Vec<Row>,
    /// The text as the user typed it.
    pub(super) edited_text: Option<String>,
}

impl Listing {
    /// The code that moves the sprite in this lane. Edited code has a language of its own.
    pub fn new(world: &World, lane: Lane, sprite: &Sprite, language: Language) -> Listing {
        let scene = world.scene();
        match scene.code_of(lane).filter(|code| scene.sprites[code.sprite].name == sprite.name) {
            Some(code) => Listing::built_in(world, lane, sprite, code.language).edited(&code.text),
            None => Listing::built_in(world, lane, sprite, language),
        }
    }

    /// The listing of the lane's method, whether or not the lane runs edited code.
    pub fn built_in(world: &World, lane: Lane, sprite: &Sprite, language: Language) -> Listing {
        let active = ActiveParts::new(world, lane, sprite);
        let values = context! {
            uses_gravity => active.gravity,
            acts_in_x => active.in_x,
            acts_in_y => active.in_y,
            on_hit => sprite.on_hit.name(),
            falls => sprite.falls,
            player => sprite.player,
            ..Options::new(world, lane, language).values()
        };
        let template = format!("{}/{}", language.name(), lane.method.template());
        let mut blocks: Vec<Block> = Vec::new();
        for text in template::render(&template, values).lines().filter(|text| !text.is_empty()) {
            let mut row = read_row(text, lane);
            if language == Language::Processing {
                row.text = processing::from_java(&row.text);
            }
            match blocks.last_mut() {
                Some(block) if !row.is_header() => block.rows.push(row),
                _ => blocks.push(Block { rows: vec![row] }),
            }
        }
        // The helpers that stepping goes into come first, so that it has less far to scroll.
        blocks[1..].sort_by_key(|block| !block.rows.iter().any(|row| row.is_stop));
        place_rows(&mut blocks);
        let main = blocks.remove(0);
        Listing { language, main, helpers: blocks, key_rows: Vec::new(), edited_text: None }
    }

    /// Only the rows that add gravity to the velocity and the velocity to the position. They keep their places in the
    /// whole listing.
    pub fn formulas(self) -> Listing {
        let rows = |tag| {
            let tagged = self.main.rows.iter().filter(|row| row.tag == Some(tag));
            tagged.map(|row| Row { text: row.text.trim_start().to_owned(), ..row.clone() }).collect()
        };
        let (main, key_rows) = (Block { rows: rows(Tag::Formula) }, rows(Tag::Key));
        Listing { language: self.language, main, helpers: Vec::new(), key_rows, edited_text: None }
    }

    pub fn is_edited(&self) -> bool {
        self.edited_text.is_some()
    }

    /// The blocks, in the order of the text.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        let start = |block: &Block| block.rows.first().map(|row| row.number);
        let above = self.helpers.partition_point(|helper| start(helper) < start(&self.main));
        self.helpers[..above].iter().chain([&self.main]).chain(&self.helpers[above..])
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        self.blocks().flat_map(|block| &block.rows)
    }

    /// The bytes of each row at which stepping stops, in order.
    pub fn stops(&self) -> Vec<Range<usize>> {
        let rows = self.rows().chain(&self.key_rows).filter(|row| row.is_stop);
        let mut stops: Vec<Range<usize>> = rows.map(|row| row.span.clone()).collect();
        stops.sort_by_key(|span| span.start);
        stops
    }

    /// Whether some row has this name in it, as a whole word.
    pub fn mentions(&self, name: &str) -> bool {
        self.rows().any(|row| row.mentions(name))
    }

    pub fn defines(&self, name: &str) -> bool {
        self.blocks().flat_map(Block::names).any(|defined| defined == name)
    }

    pub fn text(&self) -> String {
        let joined = || self.blocks().map(|block| block.text() + "\n").collect::<Vec<_>>().join("\n");
        self.edited_text.clone().unwrap_or_else(joined)
    }
}

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// Gives each row its place in the text, which has an empty line between blocks.
fn place_rows(blocks: &mut [Block]) {
    let (mut number, mut start) = (0, 0);
    for block in blocks {
        for row in &mut block.rows {
            (row.number, row.span) = (number, start..start + row.text.len());
            (number, start) = (number + 1, row.span.end + 1);
        }
        (number, start) = (number + 1, start + 1);
    }
}

fn read_row(row: &str, lane: Lane) -> Row {
    let (text, tags) = row.split_once("@@").unwrap_or((row, ""));
    let mut row = Row { text: text.trim_end().to_owned(), ..Row::default() };
    for tag in tags.split_whitespace() {
        match tag.strip_prefix('!').map(known) {
            Some(mistake) => row.faults.extend(lane.has(mistake).then_some(mistake)),
            None => row.tag = Some(known(tag)),
        }
    }
    row.is_stop = row.tag.is_some() && !row.is_header();
    row
}

fn known<T: Named>(tag: &str) -> T {
    T::from_name(tag).unwrap_or_else(|| panic!("a template has the unknown tag `{tag}`"))
}
