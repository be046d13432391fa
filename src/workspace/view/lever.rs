//! Which number of the scene lies behind the velocity on a frame, so that dragging the arrow can change it.

use crate::figure::{Stage, round_step};
use crate::geometry::{Axis, tidy};
use crate::scene::{Field, Param, Response, Setting};

/// A number that moves the tip of the velocity arrow along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lever {
    pub param: Param,
    /// When it was taken hold of.
    value: f64,
    /// World pixels that the tip moves for each 1 added. That is the arrow's own growth plus the sprite's, which has
    /// been moving at the new speed since the number last set it.
    gain: f64,
}

impl Lever {
    /// Looks back from the shown frame for whatever last set the velocity: a key, a collision, or the start.
    /// `None` if that was no number of the scene's.
    pub fn behind(stage: &Stage<'_>, axis: Axis) -> Option<Lever> {
        let (scene, sprite) = (stage.world.scene(), &stage.world.scene().sprites[stage.sprite]);
        let arrow_length = stage.layers.arrow_length(scene.settings.dt);
        let lever = |param: Param, gain: f64| {
            let is_the_lanes_own = stage.run.lane().own_settings().any(|(own, _)| Param::Setting(own) == param);
            (gain != 0.0 && !is_the_lanes_own).then(|| Lever { param, value: scene.get(param), gain })
        };
        let mut elapsed = 0.0;
        // Each bounce turns the number's effect round.
        let mut sign = 1.0;
        for frame in (1..=stage.frame).rev() {
            let body = stage.run.state(frame, stage.sprite).body;
            if stage.run.frame(frame).hits(stage.sprite).iter().any(|hit| hit.axis == axis) {
                if body.change[axis] == 0.0 {
                    // It has only fallen since.
                    let fall = elapsed * (elapsed + scene.settings.dt) / 2.0;
                    return lever(Param::Setting(Setting::Gravity), sign * (fall + elapsed * arrow_length))
                        .filter(|_| axis == Axis::Y && sprite.falls);
                }
                if sprite.on_hit == Response::Bounce {
                    sign = -sign;
                }
            }
            elapsed += scene.dt_at(frame);
            let gain = sign * (elapsed + arrow_length);
            let keys = stage.world.tape().at(frame);
            match (axis, (keys.arrows_changed && sprite.player).then_some(keys.direction)) {
                (Axis::X, Some(direction)) => return lever(Param::Setting(Setting::MoveSpeed), gain * direction),
                (Axis::Y, _) if body.jump.outcome.is_jump() => {
                    return lever(Param::Setting(Setting::JumpSpeed), -gain);
                }
                _ => {}
            }
        }
        let field = if axis == Axis::X { Field::ChangeX } else { Field::ChangeY };
        lever(Param::Sprite(stage.sprite, field), sign * (elapsed + arrow_length))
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
