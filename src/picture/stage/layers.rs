//! The parts of the stage that the user can switch on and off.

use crate::base::text::named_enum;
use crate::scene::SceneView;

/// How many times longer arrows can be drawn, for scenes whose moves are small beside the sprite.
pub const LONG_ARROWS: f64 = 4.0;

named_enum! {
    pub enum Layer {
        Arrows = "Velocity and gravity arrows",
        LongArrows = "Arrows 4 times as long",
        Ghosts = "A ghost for each frame",
        Tests = "What the method tested",
        Probe = "The is_on_platform probe",
        Cost = "Grid cells and platforms tested",
    }
}

impl Layer {
    /// The layer's name in a link.
    pub fn key(self) -> &'static str {
        match self {
            Layer::Arrows => "arrows",
            Layer::LongArrows => "long-arrows",
            Layer::Ghosts => "ghosts",
            Layer::Tests => "tests",
            Layer::Probe => "probe",
            Layer::Cost => "cost",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layers([bool; 6]);

impl Layers {
    pub fn new(view: &SceneView) -> Layers {
        Layers([true, view.long_arrows, true, view.tests, view.probe, false])
    }

    pub fn only(layers: &[Layer]) -> Layers {
        Layers(std::array::from_fn(|index| layers.iter().any(|layer| *layer as usize == index)))
    }

    pub fn has(self, layer: Layer) -> bool {
        self.0[layer as usize]
    }

    pub fn without(mut self, layer: Layer) -> Layers {
        self.0[layer as usize] = false;
        self
    }

    pub fn toggle(&mut self, layer: Layer) {
        self.0[layer as usize] ^= true;
    }

    /// World pixels of arrow for each pixel per frame.
    pub fn arrow_length(self, dt: f64) -> f64 {
        dt * if self.has(Layer::LongArrows) { LONG_ARROWS } else { 1.0 }
    }
}
