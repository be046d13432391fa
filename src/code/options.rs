//! What a scene and lane decide about the code, whichever sprite it is for.

use minijinja::{Value, context};

use super::active::{active_settings, keeps_its_move};
use super::listing::words;
use super::{Language, Listing, outline};
use crate::base::text::Named;
use crate::physics::World;
use crate::scene::{Feel, Lane, Mistake, Response, Setting, TestedShape};

/// The fields that a program has only while a setting is on.
const SETTINGS_FIELDS: [(&str, Setting); 4] = [
    ("coyote_left", Setting::CoyoteFrames),
    ("buffer_left", Setting::JumpBuffer),
    ("air_jumps_left", Setting::AirJumps),
    ("jump_released", Setting::JumpCut),
];

pub(super) struct Options {
    lane: Lane,
    language: Language,
    pub has_keys: bool,
    /// Whether the keys change the speed gradually.
    pub accelerates: bool,
    has_dt: bool,
    /// Whether the method compares cells, and the scene has some.
    pub has_masks: bool,
    /// The settings that are not at their defaults, for rules that add rows only then.
    pub settings: Vec<Setting>,
    keeps_its_move: bool,
    sweeps: bool,
    moves: bool,
    one_way: bool,
    /// Whether a sprite can be made to go along with a platform or with another sprite.
    rides: bool,
    /// Whether a platform knows its size, and can give a larger copy of itself.
    grows: bool,
    links: bool,
    bounces: bool,
    whole_pixels: bool,
    /// The responses in use that end a sprite's moving.
    endings: Vec<Response>,
}

impl Options {
    pub fn new(world: &World, lane: Lane, language: Language) -> Options {
        let scene = world.scene();
        let moves = world.has_moving_platforms();
        let has_keys = scene.sprites.iter().any(|sprite| sprite.player);
        let is_used = |response: Response| scene.sprites.iter().any(|sprite| sprite.on_hit == response);
        let ends = |response: &Response| {
            let can_crush = moves && *response == Response::Remove;
            !response.goes_on() && (can_crush || is_used(*response))
        };
        Options {
            lane,
            language,
            has_keys,
            accelerates: has_keys && Feel::RunUp.is_on(&scene.settings),
            has_dt: scene.uses_dt(),
            has_masks: lane.method.shape() == TestedShape::Cells && world.methods().contains(&lane.method),
            settings: active_settings(world, lane),
            keeps_its_move: keeps_its_move(world, lane),
            sweeps: lane.method.follows_path(),
            moves,
            one_way: world.has_one_way_platforms(),
            rides: !world.is_plain(),
            grows: false,
            links: world.links().any(),
            bounces: is_used(Response::Bounce),
            whole_pixels: lane.has(Mistake::IntRectTruncate) || lane.has(Mistake::IntRectRound),
            endings: Response::ALL.iter().copied().filter(ends).collect(),
        }
    }

    /// Switches on whatever edited code uses. It may have been written for other settings, or may go beyond them.
    pub fn provide_for(&mut self, listing: &Listing) {
        let code = outline::bare_code(listing.language, &listing.text());
        let uses = |names: &[&str]| words(&code).any(|word| names.contains(&word) && !listing.defines(word));
        let parameters = listing.parameters();
        self.has_keys |= parameters.contains(&"keys") || uses(&["Keys"]);
        self.accelerates &= !uses(&["arrows_changed"]);
        self.has_dt |= parameters.contains(&"dt");
        self.has_masks |= uses(&["mask", "with_mask"]);
        self.sweeps |= uses(&["Hit", "Times", "INFINITY", "Optional"]);
        self.moves |= listing.defines("move_platforms");
        self.one_way |= uses(&["one_way", "rounded_by", "slips"]);
        self.rides |= self.moves || uses(&["ride_x", "ride_y", "blockers", "holds"]);
        self.rides |= listing.language == Language::Python && !self.one_way && !self.has_masks && uses(&["Platform"]);
        self.grows |= uses(&["grown", "width", "height"]);
        self.bounces |= uses(&["bounces"]);
        self.whole_pixels |= uses(&["rounded_by"]);
        self.settings.extend(SETTINGS_FIELDS.iter().filter(|(field, _)| uses(&[field])).map(|(_, setting)| setting));
        self.endings.extend(uses(&["moving"]).then_some(Response::Stop));
        self.endings.extend(uses(&["alive", "is_gone"]).then_some(Response::Remove));
    }

    /// Whether a platform is only a still box, of which the built-in code asks nothing but its edges.
    pub fn has_bare_platforms(&self) -> bool {
        !(self.sweeps || self.rides || self.has_masks || self.one_way)
    }

    /// All of the options, for a template.
    pub fn values(&self) -> Value {
        let Options { has_keys, accelerates, has_dt, has_masks, sweeps, moves, one_way, rides, links, .. } = *self;
        let shape = self.lane.method.shape();
        context! {
            // Numbers are 32-bit.
            floats => self.language == Language::Processing,
            has_keys,
            accelerates,
            keeps_its_move => self.keeps_its_move,
            has_dt,
            sweeps,
            moves,
            one_way,
            rides,
            links,
            masks => has_masks,
            grows => self.grows || sweeps || rides || has_masks,
            slips => moves && one_way,
            pushes => rides && !sweeps,
            bounces => self.bounces,
            // Some move is tested against a single box or mask.
            enters => links || (rides && !sweeps) || (has_masks && one_way),
            // The argument to the test for overlaps, for a move that is not downwards.
            level => if one_way && shape != TestedShape::Center { "0" } else { "" },
            shape => match shape {
                TestedShape::Box => "box",
                TestedShape::Center => "center",
                TestedShape::Cells => "cells",
            },
            settings => self.settings.iter().map(|setting| setting.name()).collect::<Value>(),
            mistakes => self.lane.mistakes().map(Named::name).collect::<Value>(),
            whole_pixels => self.whole_pixels,
            endings => self.endings.iter().map(|response| response.name()).collect::<Value>(),
        }
    }
}
