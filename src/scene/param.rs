//! The keys that sliders, the inspector and `--set` can change: the settings, and those of each sprite and platform.

use super::limits::{self, Range};
use super::{Mask, Place, Scene, Setting};
use crate::base::Problem;
use crate::base::geometry::{Aabb, Axis, TOLERANCE, dvec2, tidy};
use crate::base::text::{Named, named_enum, one_line, parse_number};

named_enum! {
    /// A number that belongs to one sprite or platform.
    pub enum Field {
        Left = "left",
        Top = "top",
        CenterX = "center_x",
        CenterY = "center_y",
        Width = "width",
        Height = "height",
        /// The width, with the height kept in proportion.
        Size = "size",
        ChangeX = "change_x",
        ChangeY = "change_y",
    }
}

impl Field {
    pub fn is_length(self) -> bool {
        matches!(self, Field::Width | Field::Height | Field::Size)
    }

    pub fn is_speed(self) -> bool {
        matches!(self, Field::ChangeX | Field::ChangeY)
    }

    fn axis(self) -> Axis {
        match self {
            Field::Top | Field::CenterY | Field::Height | Field::ChangeY => Axis::Y,
            _ => Axis::X,
        }
    }

    fn read(self, place: &Place) -> f64 {
        match self {
            Field::Left | Field::Top => place.bounds().min[self.axis()],
            Field::CenterX | Field::CenterY => place.center()[self.axis()],
            _ => place.size[self.axis()],
        }
    }

    /// A resized box that `stands` keeps its feet on the ground; any other keeps its centre line.
    fn changed(self, mut place: Place, value: f64, stands: bool) -> Result<Place, Problem> {
        match self {
            Field::Left | Field::Top => place.put(self.axis(), value, false),
            Field::CenterX | Field::CenterY => place.put(self.axis(), value, true),
            Field::Size => {
                let height = Range::SIZE.check("height", tidy(place.size.y * value / place.size.x))?;
                let center = if stands { place.bounds().max.y - height / 2.0 } else { place.center().y };
                place.size = dvec2(value, height);
                place.put(Axis::Y, tidy(center), true);
            }
            _ => place.size[self.axis()] = value,
        }
        limits::check_place(&place).map(|()| place)
    }
}

named_enum! {
    /// A key of a sprite or platform that is not a plain number.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Param {
    Setting(Setting),
    Sprite(usize, Field),
    Platform(usize, Field),
}

impl Param {
    /// Reads `gravity` or `bullet.change_x`.
    pub fn from_key(key: &str, scene: &Scene) -> Result<Param, Problem> {
        let Some((owner, field)) = key.trim().rsplit_once('.') else {
            if let Some(field) = Field::from_name(key) {
                let example = Param::Sprite(0, field).key(scene);
                let what = format!("`{}` belongs to a sprite or platform", field.name());
                return Err(Problem::new(what, format!("Put its name in front: {}.", one_line(&example, 80))));
            }
            return Problem::choose("key", key).map(Param::Setting);
        };
        let owner = scene.find(owner)?;
        let field = Field::from_name(field)
            .ok_or_else(|| Problem::unknown("key", field, Field::names().chain(Word::names())))?;
        Ok(owner.param(field))
    }

    /// The word for this value, such as `none` or `x-first`, if it has one.
    pub fn word_for(self, value: f64) -> Option<&'static str> {
        match self {
            Param::Setting(setting) => setting.word_for(value),
            Param::Sprite(..) | Param::Platform(..) => None,
        }
    }

    /// Reads a number, or one of a setting's words.
    pub fn parse(self, text: &str) -> Result<f64, Problem> {
        match self {
            Param::Setting(setting) => setting.parse(text),
            Param::Sprite(..) | Param::Platform(..) => read_number(text),
        }
    }

    pub fn key(self, scene: &Scene) -> String {
        match self {
            Param::Setting(setting) => setting.name().to_owned(),
            Param::Sprite(index, field) => format!("{}.{}", scene.sprites[index].name, field.name()),
            Param::Platform(index, field) => format!("{}.{}", scene.platforms[index].name, field.name()),
        }
    }
}

/// A sprite or a platform, by its place in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item {
    Sprite(usize),
    Platform(usize),
}

impl Item {
    pub fn param(self, field: Field) -> Param {
        match self {
            Item::Sprite(index) => Param::Sprite(index, field),
            Item::Platform(index) => Param::Platform(index, field),
        }
    }
}

impl Scene {
    pub fn get(&self, param: Param) -> f64 {
        match param {
            Param::Setting(setting) => setting.read(&self.settings),
            Param::Sprite(index, field) if field.is_speed() => self.sprites[index].change[field.axis()],
            Param::Sprite(index, field) => field.read(&self.sprites[index].place),
            Param::Platform(index, field) if field.is_speed() => self.platforms[index].change[field.axis()],
            Param::Platform(index, field) => field.read(&self.platforms[index].place),
        }
    }

    /// Whether this scene, or a lane of it, can take the value.
    pub fn check_setting(&self, setting: Setting, value: f64) -> Result<(), Problem> {
        setting.check(value)?;
        if setting == Setting::Frames { limits::check_run_size(value as u32, self.sprites.len()) } else { Ok(()) }
    }

    /// Changes one number. A value that is refused leaves the scene as it was.
    pub fn set(&mut self, param: Param, value: f64) -> Result<(), Problem> {
        match param {
            Param::Setting(setting) => self.check_setting(setting, value)?,
            Param::Sprite(_, field) | Param::Platform(_, field) => {
                let range = if field.is_length() { Range::SIZE } else { Range::SIGNED };
                range.check(&one_line(&param.key(self), 80), value)?;
            }
        }
        match param {
            Param::Setting(setting) => setting.store(&mut self.settings, value),
            Param::Sprite(index, field) if field.is_speed() => self.sprites[index].change[field.axis()] = value,
            Param::Sprite(index, field) => {
                let place = self.sprites[index].place;
                self.sprites[index].place = field.changed(place, value, self.stands(&place.bounds()))?;
            }
            Param::Platform(index, field) if field.is_speed() => self.platforms[index].change[field.axis()] = value,
            Param::Platform(index, field) => {
                self.platforms[index].place = field.changed(self.platforms[index].place, value, false)?;
            }
        }
        Ok(())
    }

    /// Applies `KEY=VALUE`, as `--set` takes it.
    pub fn assign(&mut self, assignment: &str) -> Result<(), Problem> {
        let (key, value) = split_assignment(assignment)?;
        if let Some((owner, word)) = key.trim().rsplit_once('.')
            && let Some(word) = Word::from_name(word)
        {
            return self.set_word(self.find(owner)?, word, value);
        }
        let param = Param::from_key(key, self)?;
        self.set(param, param.parse(value)?)
    }

    /// Sets a key from its text. Lists have commas between their entries, and empty text takes an optional key away.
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

    /// A key's value as it would be typed, or `None` if this kind of item has no such key.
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

    /// A sprite's name is its own, so it wins over a platform's; platforms may share a name.
    pub fn find(&self, name: &str) -> Result<Item, Problem> {
        if let Some(index) = self.sprites.iter().position(|sprite| sprite.name == name) {
            return Ok(Item::Sprite(index));
        }
        let mut platforms = (0..self.platforms.len()).filter(|index| self.platforms[*index].name == name);
        match (platforms.next(), platforms.next()) {
            (Some(index), None) => Ok(Item::Platform(index)),
            (Some(_), Some(_)) => Err(Problem::new(
                format!("several platforms are named `{}`", one_line(name, 60)),
                "Give the one you mean a name of its own.",
            )),
            (None, _) => {
                let sprites = self.sprites.iter().map(|sprite| sprite.name.as_str());
                let names = sprites.chain(self.platforms.iter().map(|platform| platform.name.as_str()));
                Err(Problem::unknown("sprite or platform", name, names))
            }
        }
    }

    fn stands(&self, body: &Aabb) -> bool {
        self.platforms
            .iter()
            .map(|platform| platform.place.bounds())
            .any(|ground| (ground.min.y - body.max.y).abs() <= TOLERANCE && ground.touches(body))
    }
}

pub(super) fn split_assignment(assignment: &str) -> Result<(&str, &str), Problem> {
    let remedy = "Write KEY=VALUE, such as gravity=4 or bullet.change_x=80.";
    assignment.rsplit_once('=').ok_or_else(|| Problem::new("there is no `=`", remedy))
}

pub(super) fn read_number(text: &str) -> Result<f64, Problem> {
    let remedy = "Write a number such as 12, -3 or 0.6.";
    parse_number(text).ok_or_else(|| Problem::new(format!("`{}` is not a number", one_line(text, 40)), remedy))
}

fn unquoted(text: &str) -> &str {
    text.trim().trim_matches('"')
}
