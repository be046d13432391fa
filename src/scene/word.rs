//! The keys of a sprite or platform that are not plain numbers, as `--set` and the inspector type them.

use super::limits::Range;
use super::{Item, Mask, Scene};
use crate::base::Problem;
use crate::base::text::{Named, named_enum, parse_number};

named_enum! {
    pub enum Word {
        OnHit = "on_hit",
        Falls = "falls",
        Player = "player",
        Group = "group",
        Hits = "hits",
        ReverseEvery = "reverse_every",
        OneWay = "one_way",
        Mask = "mask",
    }
}

impl Scene {
    /// Lists are typed with commas between their entries. Empty text takes an optional key away.
    pub(super) fn set_word(&mut self, item: Item, word: Word, text: &str) -> Result<(), Problem> {
        let text = unquoted(text);
        let switch =
            || text.to_lowercase().parse().map_err(|_| Problem::unknown("value", text, ["true", "false"].into_iter()));
        let list = || text.trim_matches(['[', ']']).split(',').map(unquoted).filter(|entry| !entry.is_empty());
        let mask = || Mask::from_rows(&list().flat_map(str::split_whitespace).collect::<Vec<_>>());
        match (item, word) {
            (Item::Sprite(at), Word::OnHit) => self.sprites[at].on_hit = Problem::choose("`on_hit` value", text)?,
            (Item::Sprite(at), Word::Falls) => self.sprites[at].falls = switch()?,
            (Item::Sprite(at), Word::Player) => self.sprites[at].player = switch()?,
            (Item::Sprite(at), Word::Group) => self.sprites[at].group = (!text.is_empty()).then(|| text.to_owned()),
            (Item::Sprite(at), Word::Hits) => self.sprites[at].hits = list().map(str::to_owned).collect(),
            (Item::Sprite(at), Word::Mask) => self.sprites[at].mask = mask()?,
            (Item::Platform(at), Word::Mask) => self.platforms[at].mask = mask()?,
            (Item::Platform(at), Word::OneWay) => self.platforms[at].one_way = switch()?,
            (Item::Platform(at), Word::ReverseEvery) => {
                let frames = || Range::COUNT.check(word.name(), parse_number(text).unwrap_or(f64::NAN));
                self.platforms[at].reverse_every = if text.is_empty() { None } else { Some(frames()? as u32) };
            }
            (Item::Sprite(_), _) => {
                return Err(Problem::new(format!("a sprite has no `{}`", word.name()), "Name a platform instead."));
            }
            (Item::Platform(_), _) => {
                return Err(Problem::new(format!("a platform has no `{}`", word.name()), "Name a sprite instead."));
            }
        }
        Ok(())
    }

    /// As it would be typed, or `None` if this kind of item has no such key.
    pub fn word(&self, item: Item, word: Word) -> Option<String> {
        Some(match (item, word) {
            (Item::Sprite(at), Word::OnHit) => self.sprites[at].on_hit.name().to_owned(),
            (Item::Sprite(at), Word::Falls) => self.sprites[at].falls.to_string(),
            (Item::Sprite(at), Word::Player) => self.sprites[at].player.to_string(),
            (Item::Sprite(at), Word::Group) => self.sprites[at].group.clone().unwrap_or_default(),
            (Item::Sprite(at), Word::Hits) => self.sprites[at].hits.join(", "),
            (_, Word::Mask) => {
                self.mask(item).map(|mask| mask.rows().collect::<Vec<_>>().join(" ")).unwrap_or_default()
            }
            (Item::Platform(at), Word::OneWay) => self.platforms[at].one_way.to_string(),
            (Item::Platform(at), Word::ReverseEvery) => {
                self.platforms[at].reverse_every.map(|frames| frames.to_string()).unwrap_or_default()
            }
            _ => return None,
        })
    }
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches('"')
}
