//! What is worth showing for the scene and lanes on screen. The rest is left out.

use crate::base::geometry::Axis;
use crate::base::text::Named;
use crate::picture::Layer;
use crate::scene::{Field, Movement, Param, Quantity, Setting};
use crate::workspace::{Control, Freedom, Viewer};

/// With more platforms than this a scene is a level, in which no one platform deserves a slider.
const MOST_PLATFORMS_FOR_A_SLIDER: usize = 4;

pub struct Relevance<'a> {
    pub(super) viewer: &'a Viewer,
}

impl<'a> Relevance<'a> {
    /// The sliders that can act here. Gravity is always one, and so is `jump_speed` if there is a player.
    pub fn controls(&self) -> Vec<&'a Control> {
        self.viewer.document.controls().iter().filter(|control| self.can_act(control)).collect()
    }

    fn can_act(&self, control: &Control) -> bool {
        let scene = self.viewer.scene();
        match control.param {
            Param::Setting(Setting::Frames | Setting::Dt) | Param::Sprite(..) | Param::Platform(..)
                if self.viewer.freedom() == Freedom::Replay =>
            {
                false
            }
            Param::Setting(Setting::MaxStep) => {
                self.viewer.lanes.shown().iter().any(|run| run.lane().method.movement() == Movement::InSteps)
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
        self.viewer.scene().sprites.iter().any(|sprite| sprite.player) || self.viewer.view.layers().has(Layer::Probe)
    }

    /// The followed sprite's position and velocity, less any axis that it never moves along while it does along the other.
    pub fn quantities(&self) -> Vec<Quantity> {
        let keeps_all = self.viewer.rules.shows_every_value || self.viewer.view.is_hiding();
        let is_player = self.viewer.scene().sprites[self.viewer.view.sprite()].player;
        let moves = Axis::BOTH.map(|axis| self.moves_along(axis));
        let is_shown = |quantity: &Quantity| {
            keeps_all || is_player || moves[quantity.axis() as usize] || !moves[quantity.axis().other() as usize]
        };
        Quantity::ALL.iter().copied().filter(is_shown).collect()
    }

    /// Whether a plot or table would show more than a flat line and identical rows.
    pub fn has_a_trace(&self) -> bool {
        let moves = Axis::BOTH.into_iter().any(|axis| self.moves_along(axis));
        !self.viewer.view.withholds_result()
            && (moves || self.viewer.view.is_hiding() || self.viewer.rules.shows_every_value)
    }

    /// In any lane on screen, on any frame.
    fn moves_along(&self, axis: Axis) -> bool {
        let sprite = self.viewer.view.sprite();
        self.viewer.lanes.shown().iter().any(|run| {
            let start = run.state(0, sprite).body.center[axis];
            run.track(sprite).any(|state| state.body.center[axis] != start || state.body.change[axis] != 0.0)
        })
    }
}
