//! A program's sprites and their classes.

use minijinja::{Value, context};

use super::{level, numbers, rows};
use crate::base::text::Named;
use crate::code::active::ActiveParts;
use crate::code::program::literal;
use crate::code::{Block, Listing};
use crate::physics::World;
use crate::scene::Lane;

/// The subject's code goes in the class `Sprite`. Each other way of behaving is a subclass.
pub(super) struct SpriteClasses<'a> {
    world: &'a World,
    lane: Lane,
    subject: usize,
    listing: &'a Listing,
    has_others: bool,
    subclasses: Vec<(String, Listing)>,
}

impl<'a> SpriteClasses<'a> {
    /// Without `has_others`, there are no subclasses.
    pub fn new(world: &'a World, lane: Lane, subject: usize, listing: &'a Listing, has_others: bool) -> Self {
        let mut classes = SpriteClasses { world, lane, subject, listing, has_others, subclasses: Vec::new() };
        for (index, sprite) in world.scene().sprites.iter().enumerate() {
            let class = classes.class_of(index);
            if class != "Sprite" && classes.subclasses.iter().all(|(known, _)| *known != class) {
                classes.subclasses.push((class, Listing::built_in(world, lane, sprite, listing.language)));
            }
        }
        classes
    }

    /// Whether any subclass's code has this name in it.
    pub fn others_mention(&self, name: &str) -> bool {
        self.subclasses.iter().any(|(_, listing)| listing.mentions(name))
    }

    pub fn code(&self) -> String {
        self.subclasses.iter().map(|(_, listing)| listing).chain([self.listing]).map(Listing::text).collect()
    }

    /// Each subclass's name, and the text of the methods in which it differs.
    pub fn subclasses(&self) -> Value {
        // Edited code is for its own sprite alone, so no other inherits or names any of it.
        let is_edited = self.listing.is_edited();
        let inherited: Vec<String> = self.listing.blocks().filter(|_| !is_edited).map(Block::text).collect();
        rows(&self.subclasses, |(class, listing)| {
            let methods = listing.blocks().filter(|block| block.is_method()).map(Block::text);
            let owner = format!("test = {}.", if is_edited { class } else { "Sprite" });
            let methods = methods.map(|method| method.replace("test = Sprite.", &owner));
            [class.as_str().into(), methods.filter(|method| !inherited.contains(method)).collect()]
        })
    }

    pub fn values(&self, has_masks: bool) -> Value {
        let islands = self.world.links().islands();
        let sprites = 0..self.world.scene().sprites.len();
        context! {
            subclasses => self.subclasses(),
            crowds => islands.iter().map(|island| island.iter().copied().collect::<Value>()).collect::<Value>(),
            sprites => sprites.map(|index| self.sprite(index, has_masks)).collect::<Value>(),
            subject => self.subject,
        }
    }

    pub fn sprite(&self, index: usize, has_masks: bool) -> Value {
        let sprite = &self.world.scene().sprites[index];
        let text = |text: &String| literal::string(text, self.listing.language);
        context! {
            class => self.class_of(index),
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

    pub fn class_of(&self, sprite: usize) -> String {
        let behaviour = self.behaviour(sprite);
        // Edited code moves its own sprite alone.
        let is_like_the_subject = !self.listing.is_edited() && behaviour == self.behaviour(self.subject);
        if sprite == self.subject || is_like_the_subject || !self.has_others { "Sprite".to_owned() } else { behaviour }
    }

    /// All that makes one sprite's code differ from another's, as a class's name: `FloatingBounceSprite`.
    fn behaviour(&self, sprite: usize) -> String {
        let sprite = &self.world.scene().sprites[sprite];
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
