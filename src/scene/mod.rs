//! What a scene is, and how one is read, checked and changed.

mod binary;
mod course;
mod difference;
mod edit;
mod edited_code;
mod harness;
mod lane;
mod legend;
mod legend_text;
pub mod levels;
pub mod limits;
mod load;
mod mask;
mod method;
mod mistake;
mod outline;
mod param;
mod parse;
mod parse_view;
pub mod presets;
mod settings;
mod syntax;
mod table;
mod timing;
mod upgrade;
mod view;
mod write;

pub use crate::script::Language;
pub use course::Course;
pub use edit::Edit;
pub use edited_code::EditedCode;
pub use harness::{Argument, Harness};
pub use lane::Lane;
pub use legend::{Legend, LegendEntry, Piece, PieceName, Solidity};
pub use load::{load_preset, parse_file, read_all, read_text};
pub use mask::Mask;
pub use method::{Method, Movement, TestedShape};
pub use mistake::Mistake;
pub use param::{Field, Item, Param, Word};
pub use parse::read_scene;
pub use parse_view::read_area;
pub use settings::{AxisOrder, Feel, Setting, SettingColor, Settings, SliderPlace};
pub use table::Table;
pub use timing::Timing;
pub use view::{Quantity, SceneView, Screen};

use std::sync::Arc;

use crate::base::geometry::{Aabb, Axis, DVec2, tidy};
use crate::base::text::named_enum;
use crate::base::{Problem, SceneError};

named_enum! {
    /// What a sprite does when it hits something.
    pub enum Response {
        Slide = "slide",
        Stop = "stop",
        Remove = "remove",
        Bounce = "bounce",
    }
}

impl Response {
    /// Whether the sprite still moves after a hit.
    pub fn goes_on(self) -> bool {
        matches!(self, Response::Slide | Response::Bounce)
    }
}

named_enum! {
    pub enum Key {
        Left = "left",
        Right = "right",
        Jump = "jump",
    }
}

/// A scene whose every number is finite and within [`limits`]. Lengths are in pixels and
/// speeds in pixels per frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub title: String,
    pub about: String,
    /// The preset whose caption the scene has, and whose `about` with it, until the user writes their own.
    pub caption: Option<&'static str>,
    pub settings: Settings,
    pub sprites: Vec<Sprite>,
    pub platforms: Vec<Platform>,
    pub keys: Vec<KeyPress>,
    /// The slow frames, in order, and at most one for each frame.
    pub lags: Vec<Lag>,
    /// The frame of a student's game that is frame 0 here, once the start has been taken from a printout.
    pub game_frame: u32,
    /// The listings that the user has changed. A lane names one by its place here.
    pub code: Vec<EditedCode>,
    /// How a lab calls the code, if that is a student's own functions. No file holds it.
    pub harness: Option<std::sync::Arc<Harness>>,
    pub view: SceneView,
    /// The tiles of the level that the scene was made from, if any.
    pub legend: Option<Legend>,
}

impl Scene {
    /// Reads a scene file. `origin` is how errors name the text.
    pub fn parse(text: &str, origin: &str) -> Result<Scene, SceneError> {
        parse::read_file(text).map(upgrade::upgraded).map_err(|fault| fault.locate(origin, text))
    }

    pub fn has(&self, item: Item) -> bool {
        match item {
            Item::Sprite(index) => index < self.sprites.len(),
            Item::Platform(index) => index < self.platforms.len(),
        }
    }

    pub fn place(&self, item: Item) -> Place {
        match item {
            Item::Sprite(index) => self.sprites[index].place,
            Item::Platform(index) => self.platforms[index].place,
        }
    }

    pub fn change(&self, item: Item) -> DVec2 {
        match item {
            Item::Sprite(index) => self.sprites[index].change,
            Item::Platform(index) => self.platforms[index].change,
        }
    }

    pub fn mask(&self, item: Item) -> Option<&Mask> {
        match item {
            Item::Sprite(index) => self.sprites[index].mask.as_deref(),
            Item::Platform(index) => self.platforms[index].mask.as_deref(),
        }
    }

    pub fn name(&self, item: Item) -> &str {
        match item {
            Item::Sprite(index) => &self.sprites[index].name,
            Item::Platform(index) => &self.platforms[index].name,
        }
    }

    /// The length of this frame.
    pub fn dt_at(&self, frame: u32) -> f64 {
        self.lags.binary_search_by_key(&frame, |lag| lag.frame).map_or(self.settings.dt, |at| self.lags[at].dt)
    }

    /// Whether any frame's length is other than 1.
    pub fn uses_dt(&self) -> bool {
        self.settings.dt != 1.0 || !self.lags.is_empty()
    }

    /// The sprite to look at first: the player, if there is one.
    pub fn main_sprite(&self) -> usize {
        self.sprites.iter().position(|sprite| sprite.player).unwrap_or(0)
    }

    /// The sum of the platforms' areas, in square pixels.
    pub fn solid_area(&self) -> f64 {
        self.platforms.iter().fold(0.0, |sum, platform| tidy(sum + platform.place.size.element_product()))
    }

    pub fn has_masks(&self) -> bool {
        self.sprites.iter().any(|sprite| sprite.mask.is_some())
            || self.platforms.iter().any(|platform| platform.mask.is_some())
    }

    pub fn timing(&self) -> Timing {
        Timing::of(self)
    }

    /// Whether a player ever presses this key.
    pub fn presses(&self, key: Key) -> bool {
        self.sprites.iter().any(|sprite| sprite.player) && self.keys.iter().any(|press| press.key == key)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub name: String,
    pub place: Place,
    pub change: DVec2,
    pub on_hit: Response,
    pub falls: bool,
    pub player: bool,
    pub group: Option<String>,
    /// The groups whose sprites this one collides with.
    pub hits: Vec<String>,
    pub mask: Option<Box<Mask>>,
}

impl Sprite {
    pub fn new(name: String, place: Place) -> Sprite {
        Sprite {
            name,
            place,
            change: DVec2::ZERO,
            on_hit: Response::Slide,
            falls: true,
            player: false,
            group: None,
            hits: Vec::new(),
            mask: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Platform {
    pub name: String,
    pub place: Place,
    pub change: DVec2,
    /// The frames after which the platform turns round.
    pub reverse_every: Option<u32>,
    pub one_way: bool,
    pub mask: Option<Box<Mask>>,
    /// The path of a platform in a recorded game, which it follows in place of its change.
    pub course: Option<Arc<Course>>,
}

impl Platform {
    pub fn new(name: String, place: Place) -> Platform {
        Platform { name, place, change: DVec2::ZERO, reverse_every: None, one_way: false, mask: None, course: None }
    }

    pub fn moves(&self) -> bool {
        self.change != DVec2::ZERO || self.course.as_ref().is_some_and(|course| course.moves())
    }

    /// The platform's direction on this frame (from 1): 1 while it goes by its change, and -1 once it has turned round.
    pub fn way_on(&self, frame: u32) -> f64 {
        if self.reverse_every.is_some_and(|frames| (frame - 1) / frames % 2 == 1) { -1.0 } else { 1.0 }
    }
}

/// A box as its file gave it, so that a new size keeps whichever of edge or centre was typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub position: DVec2,
    /// Per axis: `position` is the centre rather than the left or top edge.
    pub centered: [bool; 2],
    pub size: DVec2,
}

impl Place {
    pub fn from_corner(position: DVec2, size: DVec2) -> Place {
        Place { position: position.map(tidy), centered: [false; 2], size: size.map(tidy) }
    }

    fn checked(bounds: Aabb) -> Result<Place, Problem> {
        let place = Place::from_corner(bounds.min, bounds.size());
        limits::Range::SIZE.check("width", place.size.x)?;
        limits::Range::SIZE.check("height", place.size.y)?;
        limits::check_place(&place).map(|()| place)
    }

    pub fn center(&self) -> DVec2 {
        self.point_at(0.5)
    }

    pub fn bounds(&self) -> Aabb {
        Aabb { min: self.point_at(0.0), max: self.point_at(1.0) }
    }

    /// The point this share of the way from the top-left to the bottom-right corner.
    fn point_at(&self, share: f64) -> DVec2 {
        let given = DVec2::from(self.centered.map(|centered| if centered { 0.5 } else { 0.0 }));
        (self.position + self.size * (share - given)).map(tidy)
    }

    fn put(&mut self, axis: Axis, position: f64, centered: bool) {
        self.position[axis] = position;
        self.centered[axis as usize] = centered;
    }
}

/// A key held from `frame` to `frame + hold - 1`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyPress {
    pub key: Key,
    pub frame: u32,
    pub hold: u32,
}

/// A slow frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lag {
    pub frame: u32,
    pub dt: f64,
}

impl Lag {
    /// Slow enough to be felt: at 60 frames a second, a tenth of a second.
    pub fn usual(scene: &Scene, frame: u32) -> Lag {
        Lag { frame, dt: tidy(scene.settings.dt * 6.0) }
    }
}

#[cfg(test)]
mod tests;
