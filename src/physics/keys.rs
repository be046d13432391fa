//! What the keys do to a player, and the probe that decides whether it may jump.

use super::methods::segment;
use super::mover::Mover;
use super::tape::Keys;
use super::{Budgeted, PlatformBox, Query, Shape};
use crate::base::geometry::{DVec2, tidy};
use crate::scene::{Lane, Mistake, Setting, Settings, Sprite};

/// What a sprite remembers about jumping, from one frame to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JumpState {
    pub outcome: JumpOutcome,
    /// On this many frames after this one, a jump may still start without ground.
    pub coyote_left: u16,
    /// For this many frames after this one, a press that could not jump is kept.
    pub buffer_left: u16,
    pub air_jumps_used: u16,
}

impl JumpState {
    pub fn air_jumps_left(self, settings: &Settings) -> u32 {
        settings.air_jumps.saturating_sub(self.air_jumps_used.into())
    }
}

/// What came of the jump key on one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum JumpOutcome {
    /// The key did not go down, or this sprite does not follow the keys.
    #[default]
    NotPressed,
    Jumped(JumpKind),
    /// The key went down in mid-air, and the buffer keeps the press.
    Kept,
    /// The key went down in mid-air.
    Refused,
}

/// What allowed a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JumpKind {
    Plain,
    Coyote,
    /// The key went down on an earlier frame.
    Buffered,
    Air,
}

impl JumpOutcome {
    pub fn is_jump(self) -> bool {
        matches!(self, JumpOutcome::Jumped(_))
    }

    /// Whether the key went down on this frame.
    pub fn is_press(self) -> bool {
        !matches!(self, JumpOutcome::NotPressed | JumpOutcome::Jumped(JumpKind::Buffered))
    }
}

pub(super) fn steer(mover: &mut Mover<'_>) -> Budgeted<()> {
    let keys = mover.keys.unwrap_or_else(|| mover.query.world().tape().at(mover.query.platforms.frame));
    if has_momentum(mover.settings()) {
        accelerate(mover, keys);
    } else {
        walk(mover, keys);
    }
    cut_jump(mover, keys);
    jump(mover, keys)
}

/// The fastest that the keys can make a player go on each axis.
pub fn top_speeds(settings: &Settings) -> DVec2 {
    DVec2::new(settings.move_speed, settings.jump_speed).abs()
}

/// Whether `change_x` takes time to follow the arrows.
pub fn has_momentum(settings: &Settings) -> bool {
    settings.acceleration.is_some() || settings.friction.is_some()
}

/// How long a player takes to get from rest to `move_speed`, counting no further than ten seconds.
pub fn frames_to_full_speed(settings: &Settings) -> u32 {
    let frames = settings.acceleration.map_or(0.0, |rate| settings.move_speed.abs() / (rate * settings.dt));
    (frames.ceil() as u32).min(600)
}

/// Whether letting go of jump would slow a player who has this `change_y`.
pub fn would_cut_jump(settings: &Settings, change_y: f64) -> bool {
    settings.jump_cut != 1.0 && change_y < 0.0
}

/// A sprite that has stopped or been removed forgets its jumps.
pub(super) fn ignore(mover: &mut Mover<'_>) {
    mover.body.jump = JumpState::default();
}

fn walk(mover: &mut Mover<'_>, keys: Keys) {
    if keys.arrows_changed {
        mover.body.change.x = mover.settings().move_speed * keys.direction;
    }
}

fn accelerate(mover: &mut Mover<'_>, keys: Keys) {
    let setting = if keys.direction == 0.0 { Setting::Friction } else { Setting::Acceleration };
    // A rate that is not set reads as infinite, which is instant.
    let most = setting.read(mover.settings()) * mover.dt();
    let wanted = mover.settings().move_speed * keys.direction;
    let change_x = mover.body.change.x;
    mover.body.change.x = tidy(wanted.clamp(change_x - most, change_x + most));
}

fn cut_jump(mover: &mut Mover<'_>, keys: Keys) {
    if keys.jump_released && would_cut_jump(mover.settings(), mover.body.change.y) {
        mover.body.change.y = tidy(mover.body.change.y * mover.settings().jump_cut);
    }
}

/// Each count is set to one more than its setting, since this frame counts too, and goes down as the keys' last step.
fn jump(mover: &mut Mover<'_>, keys: Keys) -> Budgeted<()> {
    let (settings, pressed) = (mover.settings(), keys.jump_pressed);
    if mover.lane.has(Mistake::JumpAnywhere) {
        jump_anywhere(mover, pressed);
        return Ok(());
    }
    let remembers_ground = settings.coyote_frames > 0 || settings.air_jumps > 0;
    let needs_probe = remembers_ground || pressed || mover.body.jump.buffer_left > 0;
    let on_platform = needs_probe && is_on_platform(mover.query, mover.lane, mover.sprite, mover.body.center)?;
    if on_platform && settings.coyote_frames > 0 {
        mover.body.jump.coyote_left = settings.coyote_frames as u16 + 1;
    }
    if on_platform && settings.air_jumps > 0 {
        mover.body.jump.air_jumps_used = 0;
    }
    if pressed && settings.jump_buffer > 0 {
        mover.body.jump.buffer_left = settings.jump_buffer as u16 + 1;
    }

    let outcome = outcome(mover.body.jump, settings, pressed, on_platform);
    mover.body.jump.outcome = outcome;
    let is_air_jump = outcome == JumpOutcome::Jumped(JumpKind::Air);
    if outcome.is_jump() {
        mover.body.change.y = -settings.jump_speed;
        mover.body.jump.air_jumps_used += u16::from(is_air_jump);
        mover.body.jump.coyote_left = 0;
        mover.body.jump.buffer_left = 0;
    }
    count_down(mover);
    Ok(())
}

/// Every press jumps, so there is nothing to remember.
fn jump_anywhere(mover: &mut Mover<'_>, pressed: bool) {
    mover.body.jump.outcome = if pressed { JumpOutcome::Jumped(JumpKind::Plain) } else { JumpOutcome::NotPressed };
    if pressed {
        mover.body.change.y = -mover.settings().jump_speed;
    }
}

fn outcome(state: JumpState, settings: &Settings, pressed: bool, on_platform: bool) -> JumpOutcome {
    match (pressed, on_platform) {
        (true, true) => JumpOutcome::Jumped(JumpKind::Plain),
        (false, true) if state.buffer_left > 0 => JumpOutcome::Jumped(JumpKind::Buffered),
        (false, _) => JumpOutcome::NotPressed,
        _ if state.coyote_left > 0 => JumpOutcome::Jumped(JumpKind::Coyote),
        _ if state.air_jumps_left(settings) > 0 => JumpOutcome::Jumped(JumpKind::Air),
        _ if settings.jump_buffer > 0 => JumpOutcome::Kept,
        _ => JumpOutcome::Refused,
    }
}

fn count_down(mover: &mut Mover<'_>) {
    if mover.settings().coyote_frames > 0 {
        mover.body.jump.coyote_left = mover.body.jump.coyote_left.saturating_sub(1);
    }
    if mover.settings().jump_buffer > 0 {
        mover.body.jump.buffer_left = mover.body.jump.buffer_left.saturating_sub(1);
    }
}

/// Looks `ground_probe` pixels below the feet.
pub fn is_on_platform(query: Query<'_>, lane: &Lane, sprite: &Sprite, center: DVec2) -> Budgeted<bool> {
    let reach = query.scene().settings.ground_probe;
    let shape = Shape::of(lane.method, sprite);
    if shape == Shape::Center {
        return segment::meets_solid(query, center, DVec2::Y * (sprite.place.size.y / 2.0 + reach));
    }
    for platform in query.near(&shape.at(center + DVec2::Y * reach))? {
        if is_ground(query, shape, center, platform)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Whether the shape is blocked by this platform once it is lowered from `center` by the probe.
fn is_ground(query: Query<'_>, shape: Shape<'_>, center: DVec2, platform: PlatformBox) -> Budgeted<bool> {
    let reach = query.scene().settings.ground_probe;
    Ok(shape.overlaps(query, center + DVec2::Y * reach, &platform.obstacle())?
        && shape.is_blocked_by(query, platform, center, reach)?)
}
