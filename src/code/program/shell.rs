//! All that surrounds a listing in a program, as values for the templates.

use minijinja::{Value, context};

use super::sprites::SpriteClasses;
use super::{literal, rows};
use crate::base::text::Named;
use crate::code::options::Options;
use crate::code::{Block, Language, Listing, processing, template};
use crate::physics::World;
use crate::scene::{Lane, Setting};

/// Rows that stand for the listing while the rest is converted to Processing, which must not touch the user's text.
pub(super) const METHODS: &str = "/*methods*/";
pub(super) const FUNCTIONS: &str = "/*functions*/";

const EDGE_METHODS: [&str; 8] =
    ["getLeft", "getRight", "getTop", "getBottom", "setLeft", "setRight", "setTop", "setBottom"];

pub(super) struct Shell<'a> {
    pub world: &'a World,
    pub lane: Lane,
    pub listing: &'a Listing,
    pub options: Options,
    pub classes: SpriteClasses<'a>,
    /// Built-in functions that the program calls, and that edited code lacks because the scene has changed since.
    pub missing_functions: Vec<String>,
}

impl<'a> Shell<'a> {
    /// `has_others` says whether the sprites besides the subject need classes.
    pub fn new(world: &'a World, lane: Lane, subject: usize, listing: &'a Listing, has_others: bool) -> Shell<'a> {
        let mut options = Options::new(world, lane, listing.language);
        let classes = SpriteClasses::new(world, lane, subject, listing, has_others);
        let mut missing_functions = Vec::new();
        if listing.is_edited() {
            options.provide_for(listing);
        }
        if listing.is_edited() && !world.is_plain() {
            let built_in = Listing::built_in(world, lane, &world.scene().sprites[subject], listing.language);
            let is_called = |name: &str| name == "move_platforms" || classes.others_mention(name);
            let is_missing = |block: &&Block| !block.is_method() && !listing.defines(block.name());
            let missing = built_in.helpers.iter().filter(is_missing).filter(|block| is_called(block.name()));
            missing_functions = missing.map(Block::text).collect();
        }
        Shell { world, lane, listing, options, classes, missing_functions }
    }

    /// What `update` takes, after any crowd.
    pub fn arguments(&self) -> Vec<&'static str> {
        self.listing.parameters().into_iter().filter(|parameter| *parameter != "crowd").collect()
    }

    /// Fills in a program's top file. `parts` have what only some kinds of program need.
    pub fn render(&self, top_file: &str, mut parts: Vec<Value>) -> String {
        let (settings, language) = (&self.world.scene().settings, self.listing.language);
        let is_needed = |setting: &&Setting| {
            // The field that counts air jumps starts at the constant.
            let starts_a_field = **setting == Setting::AirJumps && self.options.settings.contains(setting);
            setting.is_constant() && (self.lacks(setting.name()) || starts_a_field)
        };
        let needed = Setting::ALL.iter().filter(is_needed).filter(|setting| !self.listing.defines(setting.name()));
        let (counts, constants): (Vec<&Setting>, Vec<&Setting>) = needed.partition(|setting| setting.is_count());
        let constant =
            |setting: &Setting| [setting.name().into(), literal::limit(setting.read(settings), language).into()];
        parts.push(context! {
            lane => self.lane.to_string(),
            constants => rows(constants, constant),
            counts => rows(counts, constant),
            dt => literal::number(settings.dt),
            arguments => self.arguments().join(", "),
            // The text of every class, to look for names in.
            code => self.classes.code(),
            lacking => EDGE_METHODS.into_iter().filter(|name| self.lacks(name)).collect::<Value>(),
            // As in the course's own sketches. Edited code may use a platform's fields, which a sprite has not.
            platform_is_sprite => top_file == "sketch" && self.options.has_bare_platforms() && !self.listing.is_edited(),
        });
        parts.push(self.options.values());
        let text = template::render(top_file, minijinja::value::merge_maps(parts));
        if language == Language::Processing { processing::from_java(&text) } else { text }
    }

    /// Whether the code uses this name and leaves the program to define it.
    fn lacks(&self, name: &str) -> bool {
        (self.listing.mentions(name) || self.classes.others_mention(name)) && !self.listing.defines(name)
    }
}
