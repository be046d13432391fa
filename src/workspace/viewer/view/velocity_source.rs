//! Which number of the scene lies behind the velocity on a frame, so that dragging the arrow can change it.

use crate::base::geometry::{Axis, tidy};
use crate::picture::{Stage, round_step};
use crate::scene::{Feel, Field, Param, Response, Setting};

/// A number that moves the tip of the velocity arrow along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VelocitySource {
    pub param: Param,
    /// When it was taken hold of.
    value: f64,
    /// World pixels that the tip moves for each 1 added. That is the arrow's own growth plus the sprite's, which has
    /// been moving at the new speed since the number last set it.
    gain: f64,
}

impl VelocitySource {
    /// `None` if the number would not move the tip.
    fn new(stage: &Stage<'_>, param: Param, gain: f64) -> Option<VelocitySource> {
        let is_the_lanes_own = stage.run.lane().own_settings().any(|(own, _)| Param::Setting(own) == param);
        (gain != 0.0 && !is_the_lanes_own).then(|| VelocitySource {
            param,
            value: stage.world.scene().get(param),
            gain,
        })
    }

    /// For the gravity arrow, which adds one more frame's pull to those since the sprite last hit a floor or ceiling.
    pub fn of_gravity(stage: &Stage<'_>) -> Option<VelocitySource> {
        let scene = stage.world.scene();
        let is_in_the_air =
            |frame: &u32| stage.run.frame(*frame).hits(stage.sprite).iter().all(|hit| hit.axis != Axis::Y);
        let elapsed: f64 = (1..=stage.frame).rev().take_while(is_in_the_air).map(|frame| scene.dt_at(frame)).sum();
        let dt = scene.settings.dt;
        let gain = fall(elapsed, dt) + (elapsed + dt) * stage.layers.arrow_length(dt);
        VelocitySource::new(stage, Param::Setting(Setting::Gravity), gain)
    }

    /// Looks back from the shown frame for whatever last set the velocity: a key, a collision, or the start.
    /// `None` if that was no number of the scene's.
    pub fn behind(stage: &Stage<'_>, axis: Axis) -> Option<VelocitySource> {
        let (scene, sprite) = (stage.world.scene(), &stage.world.scene().sprites[stage.sprite]);
        let arrow_length = stage.layers.arrow_length(scene.settings.dt);
        let source = |param: Param, gain: f64| VelocitySource::new(stage, param, gain);
        if stage.jump_arrow_tip().is_some() {
            return source(Param::Setting(Setting::JumpSpeed), -arrow_length).filter(|_| axis == Axis::Y);
        }
        if let Some((setting, direction)) = limit_reached(stage, axis, stage.frame) {
            let is_held = |frame: &u32| limit_reached(stage, axis, *frame) == Some((setting, direction));
            let held_for: f64 = (1..=stage.frame).rev().take_while(is_held).map(|frame| scene.dt_at(frame)).sum();
            return source(Param::Setting(setting), direction * (held_for + arrow_length));
        }
        if axis == Axis::X && runs_up(stage) && stage.frame > 0 {
            // Between speeds, it comes from several numbers at once.
            return None;
        }
        let mut elapsed = 0.0;
        // What is left at the tip of each 1 added to the velocity, as of the frame being looked at.
        let mut effect = arrow_length;
        // Each bounce turns the number's effect round.
        let mut sign = 1.0;
        for frame in (1..=stage.frame).rev() {
            let body = stage.run.state(frame, stage.sprite).body;
            let change_before = stage.run.state(frame - 1, stage.sprite).body.change;
            if stage.run.frame(frame).hits(stage.sprite).iter().any(|hit| hit.axis == axis) {
                if body.change[axis] == 0.0 {
                    // It has only fallen since.
                    let gain = fall(elapsed, scene.settings.dt) + elapsed * arrow_length;
                    return source(Param::Setting(Setting::Gravity), sign * gain)
                        .filter(|_| axis == Axis::Y && sprite.falls);
                }
                if sprite.on_hit == Response::Bounce {
                    sign = -sign;
                }
            }
            elapsed += scene.dt_at(frame);
            effect += scene.dt_at(frame);
            let keys = stage.world.tape().at(frame);
            let unlimited = change_before.y + scene.settings.gravity * scene.dt_at(frame);
            match (axis, (keys.arrows_changed && sprite.player).then_some(keys.direction)) {
                (Axis::X, Some(direction)) => {
                    return source(Param::Setting(Setting::MoveSpeed), sign * effect * direction);
                }
                (Axis::Y, _) if body.jump.outcome.is_jump() => {
                    return source(Param::Setting(Setting::JumpSpeed), -sign * effect);
                }
                // It bounced at its top speed, which hides whatever came before.
                (Axis::Y, _) if sprite.falls && scene.settings.max_fall_speed.is_some_and(|top| unlimited > top) => {
                    return None;
                }
                (Axis::Y, _) if sprite.player && keys.jump_released && change_before.y < 0.0 => {
                    effect *= scene.settings.jump_cut;
                }
                _ => {}
            }
        }
        let field = if axis == Axis::X { Field::ChangeX } else { Field::ChangeY };
        source(Param::Sprite(stage.sprite, field), sign * effect)
    }

    /// The round value that moves the tip by `distance` world pixels, to within about `precision` of them.
    pub fn value_for(self, distance: f64, precision: f64) -> f64 {
        if distance == 0.0 {
            return self.value;
        }
        let step = round_step(precision / self.gain.abs()).min(1.0);
        tidy(((self.value + distance / self.gain) / step).round() * step)
    }
}

/// World pixels fallen from rest under a gravity of 1, in frames of length `dt`.
fn fall(elapsed: f64, dt: f64) -> f64 {
    elapsed * (elapsed + dt) / 2.0
}

/// Whether the keys change the sprite's speed a little on each frame, rather than all at once.
fn runs_up(stage: &Stage<'_>) -> bool {
    let scene = stage.world.scene();
    scene.sprites[stage.sprite].player && Feel::RunUp.is_on(&scene.settings)
}

/// The top speed that the sprite has reached on this frame, if any, and the direction that it points in.
fn limit_reached(stage: &Stage<'_>, axis: Axis, frame: u32) -> Option<(Setting, f64)> {
    let (scene, change) = (stage.world.scene(), stage.run.state(frame, stage.sprite).body.change);
    let direction = stage.world.tape().at(frame).direction;
    let (limit, is_reached) = match axis {
        Axis::X => {
            ((Setting::MoveSpeed, direction), runs_up(stage) && change.x == scene.settings.move_speed * direction)
        }
        Axis::Y => {
            let falls = scene.sprites[stage.sprite].falls;
            ((Setting::MaxFallSpeed, 1.0), falls && scene.settings.max_fall_speed == Some(change.y))
        }
    };
    (is_reached && frame > 0).then_some(limit)
}
