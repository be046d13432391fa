//! Which parts of a frame can change a sprite at all. The listing leaves out the rest.

use crate::base::text::Named;
use crate::physics::World;
use crate::scene::{AxisOrder, Lane, Mistake, Setting, Sprite};

/// The mistakes that show just as well with one axis and no gravity. The others need the whole frame.
const NEED_ONE_AXIS: [Mistake; 4] =
    [Mistake::FirstInList, Mistake::JumpAnywhere, Mistake::StepsRoundedDown, Mistake::StillAxisUnchecked];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ActiveParts {
    pub gravity: bool,
    /// Whether the listing has a move and a test in x.
    pub in_x: bool,
    pub in_y: bool,
}

impl ActiveParts {
    pub fn new(world: &World, lane: Lane, sprite: &Sprite) -> ActiveParts {
        let needs_everything = lane.mistakes().any(|mistake| !NEED_ONE_AXIS.contains(&mistake));
        // Sprites that hit each other share one `update`, whether or not they fall.
        let can_fall = sprite.falls || world.links().any();
        let settings = &world.scene().settings;
        let gravity = can_fall && (needs_everything || settings.gravity != 0.0 || settings.max_fall_speed.is_some());
        // A sweep's test of the still axis is part of its lesson, and anything that moves can push either way.
        let needs_both_axes = needs_everything || sprite.player || lane.method.follows_path() || !world.is_plain();
        let in_y = needs_both_axes || gravity || sprite.change.y != 0.0;
        // A sprite that is still on both axes keeps x, so that it has some code.
        let in_x = needs_both_axes || sprite.change.x != 0.0 || !in_y;
        ActiveParts { gravity, in_x, in_y }
    }
}

/// The settings that are not at their defaults, and so may add rows to the code.
pub(super) fn active_settings(world: &World, lane: Lane) -> Vec<Setting> {
    let scene = world.scene();
    let has_player = scene.sprites.iter().any(|sprite| sprite.player);
    // Where every press jumps, nothing needs counting.
    let keys_use = |setting: Setting| has_player && !(setting.is_count() && lane.has(Mistake::JumpAnywhere));
    let on = Setting::ALL.iter().copied().filter(|setting| setting.is_on(&scene.settings));
    on.filter(|setting| !is_about_keys(*setting) || keys_use(*setting)).collect()
}

/// The active settings that give the keys more to do.
pub fn key_settings(world: &World, lane: Lane) -> Vec<Setting> {
    active_settings(world, lane).into_iter().filter(|setting| is_about_keys(*setting)).collect()
}

/// Whether the setting's rule is among the lines that read the keys. The top falling speed goes with gravity.
fn is_about_keys(setting: Setting) -> bool {
    setting.is_feel() && setting != Setting::MaxFallSpeed
}

/// Whether a wall can zero change_y before the move in y is made. The listing then works out its move first.
pub(super) fn keeps_its_move(world: &World, lane: Lane) -> bool {
    let is_x_first = world.scene().settings.axis_order == AxisOrder::XFirst;
    is_x_first && lane.has(Mistake::StickyWall) && !lane.has(Mistake::BothAxesAtOnce)
}
