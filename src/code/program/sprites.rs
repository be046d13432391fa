//! A program's sprites and their classes.

use minijinja::{Value, context};

use super::{level, numbers, rows};
use crate::base::text::Named;
use crate::code::active::ActiveParts;
use crate::code::program::literal;
use crate::code::{Block, Language, Listing};
use crate::physics::World;
use crate::scene::{Lane, Sprite};

/// The subject's code goes in the class `Sprite`. Each other way of behaving is a subclass.
pub(super) struct SpriteClasses<'a> {
    world: &'a World,
    lane: Lane,
    language: Language,
    subject: usize,
    listing: Listing,
    subclasses: Vec<(String, Listing)>,
}

impl<'a> SpriteClasses<'a> {
    pub fn new(world: &'a World, lane: Lane, subject: usize, language: Language) -> SpriteClasses<'a> {
        let sprites = &world.scene().sprites;
        let listing = Listing::new(world, lane, &sprites[subject], language);
        let mut classes = SpriteClasses { world, lane, language, subject, listing, subclasses: Vec::new() };
        for sprite in sprites {
            let class = classes.class_of(sprite);
            if class != "Sprite" && classes.subclasses.iter().all(|(known, _)| *known != class) {
                classes.subclasses.push((class, Listing::new(world, lane, sprite, language)));
            }
        }
        classes
    }

    /// Whether any class's code has this name in it.
    pub fn mention(&self, name: &str) -> bool {
        self.listing.mentions(name) || self.subclasses.iter().any(|(_, listing)| listing.mentions(name))
    }

    pub fn values(&self, has_masks: bool) -> Value {
        let (methods, functions): (Vec<&Block>, Vec<&Block>) =
            self.listing.blocks().partition(|block| block.is_method());
        let texts = |blocks: &[&Block]| blocks.iter().map(|block| block.text("")).collect::<Value>();
        let subclass = |(class, listing): &(String, Listing)| {
            let overrides: Vec<&Block> =
                listing.blocks().filter(|block| block.is_method() && !methods.contains(block)).collect();
            [class.as_str().into(), texts(&overrides)]
        };
        let islands = self.world.links().islands();
        context! {
            // Each block's text, not yet indented.
            methods => texts(&methods),
            functions => texts(&functions),
            subclasses => rows(&self.subclasses, subclass),
            crowds => islands.iter().map(|island| island.iter().copied().collect::<Value>()).collect::<Value>(),
            sprites => self.world.scene().sprites.iter().map(|sprite| self.sprite(sprite, has_masks)).collect::<Value>(),
            subject => self.subject,
        }
    }

    fn sprite(&self, sprite: &Sprite, has_masks: bool) -> Value {
        let text = |text: &String| literal::string(text, self.language);
        context! {
            class => self.class_of(sprite),
            name => text(&sprite.name),
            // left, top, width, height
            place => numbers(&[sprite.place.bounds().min, sprite.place.size]),
            center => numbers(&[sprite.place.center()]),
            size => numbers(&[sprite.place.size]),
            width => literal::number(sprite.place.size.x),
            height => literal::number(sprite.place.size.y),
            change => numbers(&[sprite.change]),
            group => sprite.group.as_ref().map(text),
            hits => sprite.hits.iter().map(text).collect::<Value>(),
            mask => level::mask_rows(sprite.mask.as_deref().filter(|_| has_masks)),
        }
    }

    fn class_of(&self, sprite: &Sprite) -> String {
        let behaviour = self.behaviour(sprite);
        let is_like_the_subject = behaviour == self.behaviour(&self.world.scene().sprites[self.subject]);
        if is_like_the_subject { "Sprite".to_owned() } else { behaviour }
    }

    /// All that makes one sprite's code differ from another's, as a class's name: `FloatingBounceSprite`.
    fn behaviour(&self, sprite: &Sprite) -> String {
        let active = ActiveParts::new(self.world, self.lane, sprite);
        let floating = if sprite.falls && active.gravity { "" } else { "Floating" };
        let axis = match (active.in_x, active.in_y) {
            (true, false) => "Horizontal",
            (false, true) => "Vertical",
            _ => "",
        };
        let (initial, rest) = sprite.on_hit.name().split_at(1);
        let role = if sprite.player { "Player" } else { "Sprite" };
        format!("{floating}{axis}{}{rest}{role}", initial.to_uppercase())
    }
}
