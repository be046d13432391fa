//! What is worth showing for the scene and lanes on screen. The rest is left out.

use super::{Control, Workspace};
use crate::base::geometry::Axis;
use crate::base::text::Named;
use crate::picture::figure::Layer;
use crate::scene::{Field, Movement, Param, Quantity, Setting};

/// With more platforms than this a scene is a level, in which no one platform deserves a slider.
const MOST_PLATFORMS_FOR_A_SLIDER: usize = 4;

impl Workspace {
    /// The sliders that can act here. Gravity is always one, and so is `jump_speed` if there is a player.
    pub fn controls(&self) -> Vec<&Control> {
        self.document.controls().iter().filter(|control| self.can_act(control)).collect()
    }

    fn can_act(&self, control: &Control) -> bool {
        let scene = self.scene();
        match control.param {
            Param::Setting(Setting::Frames | Setting::Dt) | Param::Sprite(..) | Param::Platform(..)
                if self.has_recording() =>
            {
                false
            }
            Param::Setting(Setting::MaxStep) => {
                self.lanes.shown().iter().any(|run| run.lane().method.movement() == Movement::InSteps)
            }
            Param::Setting(Setting::JumpSpeed | Setting::MoveSpeed) => scene.sprites.iter().any(|sprite| sprite.player),
            _ if scene.view.controls.contains(&control.param) => true,
            Param::Setting(Setting::GroundProbe) => self.shows_probe(),
            Param::Setting(_) => true,
            Param::Platform(index, Field::Width) => {
                let (platform, is_level) = (&scene.platforms[index], scene.legend.is_some());
                let is_wall = platform.place.size.x < platform.place.size.y;
                is_wall && !is_level && scene.platforms.len() <= MOST_PLATFORMS_FOR_A_SLIDER
            }
            Param::Sprite(..) | Param::Platform(..) => control.idle_because(scene).is_none(),
        }
    }

    /// Whether `is_on_platform` matters: only a player's jump asks for it, unless the probe is being drawn.
    pub fn shows_probe(&self) -> bool {
        self.scene().sprites.iter().any(|sprite| sprite.player) || self.view.layers().has(Layer::Probe)
    }

    /// The followed sprite's position and velocity, less any axis that it never moves along while it does along the other.
    pub fn quantities(&self) -> Vec<Quantity> {
        // Leaving one out would tell a class that has yet to predict.
        let keeps_all = self.lesson().is_some() || self.teaching.is_hiding() || self.printout.is_some();
        let is_player = self.scene().sprites[self.view.sprite()].player;
        let moves = Axis::BOTH.map(|axis| self.moves_along(axis));
        let is_shown = |quantity: &Quantity| {
            keeps_all || is_player || moves[quantity.axis() as usize] || !moves[quantity.axis().other() as usize]
        };
        Quantity::ALL.iter().copied().filter(is_shown).collect()
    }

    /// Whether a plot or table would show more than a flat line and identical rows.
    pub fn has_a_trace(&self) -> bool {
        let moves = Axis::BOTH.into_iter().any(|axis| self.moves_along(axis));
        !self.teaching.withholds_result() && (moves || self.teaching.is_hiding() || self.printout.is_some())
    }

    /// In any lane on screen, on any frame.
    fn moves_along(&self, axis: Axis) -> bool {
        let sprite = self.view.sprite();
        self.lanes.shown().iter().any(|run| {
            let start = run.state(0, sprite).body.center[axis];
            run.track(sprite).any(|state| state.body.center[axis] != start || state.body.change[axis] != 0.0)
        })
    }
}
