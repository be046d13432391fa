//! Changes to a scene that are more than one number. Each keeps the scene valid, or is refused.

use super::limits::{self, Range};
use super::{
    EditedCode, Item, Key, KeyPress, Lag, Param, Place, Platform, Scene, SceneView, Screen, Settings, Sprite, Timing,
    Word,
};
use crate::base::Problem;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::one_line;

#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    AddSprite(Aabb),
    AddPlatform(Aabb),
    /// The copy is moved by this much.
    Duplicate(Item, DVec2),
    Delete(Item),
    Place(Item, Aabb),
    Rename(Item, String),
    Velocity(Item, DVec2),
    Word(Item, Word, String),
    Title(String),
    About(String),
    Keys(Vec<KeyPress>),
    Lags(Vec<Lag>),
    Retime(Timing),
    /// An index one past the end adds the code.
    Code(usize, EditedCode),
}

impl Scene {
    /// What New gives: a player on a floor.
    pub fn starter() -> Scene {
        let player = Sprite::new("player".to_owned(), Place::from_corner(dvec2(50.0, 270.0), dvec2(30.0, 30.0)));
        let area = Some(Aabb::from_corner(dvec2(-20.0, 0.0), dvec2(640.0, 360.0)));
        Scene {
            title: "My scene".to_owned(),
            settings: Settings { gravity: 0.6, ..Settings::default() },
            sprites: vec![Sprite { player: true, ..player }],
            platforms: vec![Platform::new(
                "floor".to_owned(),
                Place::from_corner(dvec2(0.0, 300.0), dvec2(600.0, 30.0)),
            )],
            view: SceneView { screen: Screen::Step, area, ..SceneView::default() },
            ..Scene::default()
        }
    }

    /// Applies an edit, and returns the item that it added, if any.
    pub fn edit(&mut self, edit: Edit) -> Result<Option<Item>, Problem> {
        match edit {
            Edit::AddSprite(bounds) => {
                return self.add_sprite(Sprite::new("sprite".to_owned(), Place::checked(bounds)?));
            }
            Edit::AddPlatform(bounds) => {
                return self.add_platform(Platform::new("platform".to_owned(), Place::checked(bounds)?));
            }
            Edit::Duplicate(item, by) => {
                let place = Place::checked(self.place(item).bounds().moved(by))?;
                return match item {
                    Item::Sprite(index) => self.add_sprite(Sprite { place, ..self.sprites[index].clone() }),
                    Item::Platform(index) => self.add_platform(Platform { place, ..self.platforms[index].clone() }),
                };
            }
            Edit::Delete(item) => self.delete(item)?,
            Edit::Place(Item::Sprite(index), bounds) => self.sprites[index].place = Place::checked(bounds)?,
            Edit::Place(Item::Platform(index), bounds) => self.platforms[index].place = Place::checked(bounds)?,
            Edit::Rename(item, name) => self.rename(item, name)?,
            Edit::Velocity(item, change) => {
                *match item {
                    Item::Sprite(index) => &mut self.sprites[index].change,
                    Item::Platform(index) => &mut self.platforms[index].change,
                } = dvec2(Range::SIGNED.check("change_x", change.x)?, Range::SIGNED.check("change_y", change.y)?);
            }
            Edit::Word(item, word, text) => self.set_word(item, word, &text)?,
            Edit::Title(title) => self.title = title,
            Edit::About(about) => (self.about, self.caption) = (about, None),
            Edit::Keys(keys) => {
                limits::check_count("key", keys.len(), limits::KEYS)?;
                for press in &keys {
                    Range::COUNT.check("frame", press.frame.into())?;
                    Range::COUNT.check("hold", press.hold.into())?;
                }
                self.keys = keys;
            }
            Edit::Retime(timing) => timing.apply_to(self)?,
            Edit::Lags(lags) => self.lags = checked_lags(lags)?,
            Edit::Code(index, code) => self.set_code(index, code)?,
        }
        Ok(None)
    }

    /// The scene with this as its last frame, and no keys after it.
    pub fn ended_at(mut self, frame: u32) -> Scene {
        self.keys.retain(|press| press.frame <= frame);
        for press in &mut self.keys {
            press.hold = press.hold.min(frame + 1 - press.frame);
        }
        self.settings.frames = frame;
        self
    }

    /// Makes this frame of a student's game frame 0, and moves the keys and slow frames to suit.
    pub fn start_at_game_frame(&mut self, game_frame: u32) {
        let gone = game_frame.saturating_sub(self.game_frame);
        let regained = self.game_frame.saturating_sub(game_frame);
        // An arrow that is still held carries on, but a jump that has begun is over.
        self.keys.retain(|press| press.frame > gone || (press.key != Key::Jump && press.frame + press.hold > gone + 1));
        for press in &mut self.keys {
            let start = press.frame.max(gone + 1);
            press.hold -= start - press.frame;
            press.frame = start - gone + regained;
        }
        self.lags.retain(|lag| lag.frame > gone);
        for lag in &mut self.lags {
            lag.frame = lag.frame - gone + regained;
        }
        self.game_frame = game_frame;
    }

    /// Whether this step of a drag would change nothing.
    pub fn already_has(&self, edit: &Edit) -> bool {
        match edit {
            Edit::Place(item, bounds) => {
                Place::checked(*bounds).is_ok_and(|place| place.bounds() == self.place(*item).bounds())
            }
            Edit::Velocity(item, change) => *change == self.change(*item),
            Edit::Keys(keys) => *keys == self.keys,
            Edit::Lags(lags) => *lags == self.lags,
            Edit::Code(index, code) => self.code.get(*index) == Some(code),
            _ => false,
        }
    }

    fn add_sprite(&mut self, sprite: Sprite) -> Result<Option<Item>, Problem> {
        limits::check_count("sprite", self.sprites.len() + 1, limits::SPRITES)?;
        limits::check_run_size(self.settings.frames, self.sprites.len() + 1)?;
        self.sprites.push(Sprite { name: self.unused_name(&sprite.name), ..sprite });
        Ok(Some(Item::Sprite(self.sprites.len() - 1)))
    }

    fn add_platform(&mut self, platform: Platform) -> Result<Option<Item>, Problem> {
        limits::check_count("platform", self.platforms.len() + 1, limits::PLATFORMS)?;
        self.platforms.push(Platform { name: self.unused_name(&platform.name), ..platform });
        Ok(Some(Item::Platform(self.platforms.len() - 1)))
    }

    /// A free name like this one: `wall` becomes `wall2`, and that `wall3`.
    fn unused_name(&self, like: &str) -> String {
        let stem = like.trim_end_matches(|c: char| c.is_ascii_digit());
        let names =
            self.sprites.iter().map(|sprite| &sprite.name).chain(self.platforms.iter().map(|platform| &platform.name));
        let number = |name: &String| {
            name.strip_prefix(stem).and_then(|rest| if rest.is_empty() { Some(1) } else { rest.parse::<u32>().ok() })
        };
        format!("{stem}{}", u64::from(names.filter_map(number).max().unwrap_or(0)) + 1)
    }

    fn rename(&mut self, item: Item, name: String) -> Result<(), Problem> {
        if name.trim().is_empty() {
            return Err(Problem::new("a name cannot be empty", "Type at least one letter."));
        }
        match item {
            Item::Sprite(index)
                if self.sprites.iter().enumerate().any(|(other, sprite)| other != index && sprite.name == name) =>
            {
                return Err(Problem::new(
                    format!("another sprite is called {}", one_line(&name, 60)),
                    "Give each sprite a name of its own.",
                ));
            }
            Item::Sprite(index) => self.sprites[index].name = name,
            Item::Platform(index) => self.platforms[index].name = name,
        }
        Ok(())
    }

    fn delete(&mut self, item: Item) -> Result<(), Problem> {
        match item {
            Item::Sprite(_) if self.sprites.len() == 1 => {
                return Err(Problem::new("a scene needs at least one sprite", "Add another first."));
            }
            Item::Sprite(index) => {
                self.sprites.remove(index);
                self.forget_code_of_sprite(index);
            }
            Item::Platform(index) => drop(self.platforms.remove(index)),
        }
        // Sliders name their items by place in the list, and later ones have moved up.
        self.view.controls.retain_mut(|param| match (param, item) {
            (Param::Sprite(index, _), Item::Sprite(gone)) | (Param::Platform(index, _), Item::Platform(gone)) => {
                let survives = *index != gone;
                *index -= usize::from(*index > gone);
                survives
            }
            _ => true,
        });
        Ok(())
    }
}

fn checked_lags(mut lags: Vec<Lag>) -> Result<Vec<Lag>, Problem> {
    limits::check_count("lag", lags.len(), limits::LAGS)?;
    for lag in &lags {
        Range::COUNT.check("frame", lag.frame.into())?;
        Range::DT.check("dt", lag.dt)?;
    }
    lags.sort_by_key(|lag| lag.frame);
    match lags.windows(2).find(|pair| pair[0].frame == pair[1].frame) {
        Some(pair) => {
            Err(Problem::new(format!("frame {} is a slow frame already", pair[0].frame), "Keep one for each frame."))
        }
        None => Ok(lags),
    }
}
