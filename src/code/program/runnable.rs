//! A listing with just enough around it to run.

use minijinja::{Value, context};

use super::shell::{METHODS, Shell};
use crate::code::{Block, Language, Listing};
use crate::physics::World;
use crate::scene::Lane;

/// A source with no platforms or sprites in it yet. It is valid in the real language too.
pub struct Runnable {
    pub source: String,
    /// Where the listing's text stands in the source, unchanged.
    pub start: usize,
    /// Each sprite's class. Beside edited code, only a crowd's other sprites have classes of their own.
    pub classes: Vec<String>,
    /// What `update` takes after any crowd, in order: `keys`, `dt`, both or neither.
    #[cfg(test)]
    pub arguments: Vec<&'static str>,
}

/// `listing` is the sprite's whole listing, and not only its formulas.
pub fn runnable(world: &World, lane: Lane, sprite: usize, listing: &Listing) -> Runnable {
    let shell = Shell::new(world, lane, sprite, listing, !listing.is_edited() || world.links().any());
    let mut methods: Vec<&str> = listing.blocks().filter(|block| block.is_method()).map(Block::name).collect();
    methods.sort_unstable();
    methods.dedup();
    let values = context! {
        is_copy => true,
        is_runnable => true,
        listing => METHODS,
        method_names => methods.into_iter().collect::<Value>(),
        methods => Vec::<Value>::new(),
        functions => shell.missing_functions.iter().map(String::as_str).collect::<Value>(),
        subclasses => shell.classes.subclasses(),
        sprites => vec![shell.classes.sprite(sprite, shell.options.has_masks)],
        subject => 0,
    };
    let top_file = if listing.language == Language::Python { "python/game" } else { "java/runnable" };
    let text = shell.render(top_file, vec![values]);
    let (before, after) = text.rsplit_once(METHODS).expect("the template has a place for the listing");
    Runnable {
        source: [before, &listing.text(), after].concat(),
        start: before.len(),
        classes: (0..world.scene().sprites.len()).map(|sprite| shell.classes.class_of(sprite)).collect(),
        #[cfg(test)]
        arguments: shell.arguments(),
    }
}
