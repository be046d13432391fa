//! What each colour means, and what it looks like. No other file names a colour.

use super::{Paint, Pen};
use crate::base::geometry::Axis;
use crate::run::analysis::Tone;
use crate::run::jump::ReachAnswer;
use crate::scene::Quantity;

/// What a colour means. Only the scheme knows what it looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Text,
    Muted,
    Grid,
    Paper,
    /// The stage's background.
    Sky,
    /// Where a jump can get to.
    Reach,
    Platform,
    /// The top edge of the ground.
    Grass,
    Flag,
    Eye,
    Pupil,
    Sprite,
    /// A sprite that is not the one being followed.
    OtherSprite,
    /// The outline of a sprite on another frame.
    Ghost,
    ChangeX,
    ChangeY,
    Gravity,
    Good,
    Warning,
    Bad,
    /// A student's own numbers, or guess.
    Student,
    /// The background behind the cards.
    Page,
    Border,
    Control,
    /// The background of the current row or the hovered quantity.
    Lit,
}

impl Ink {
    pub fn of(quantity: Quantity) -> Ink {
        if quantity.is_position() { Ink::Text } else { Ink::along(quantity.axis()) }
    }

    pub fn of_tone(tone: Tone) -> Ink {
        match tone {
            Tone::Neutral => Ink::Muted,
            Tone::Good => Ink::Good,
            Tone::Warning => Ink::Warning,
            Tone::Bad => Ink::Bad,
        }
    }

    pub fn of_answer(answer: &ReachAnswer) -> Ink {
        match answer {
            ReachAnswer::Lands(_) | ReachAnswer::ByRoute(_) => Ink::Good,
            ReachAnswer::TooHigh(_) | ReachAnswer::TooFar(_) | ReachAnswer::Blocked { .. } => Ink::Bad,
            ReachAnswer::Standing | ReachAnswer::Moving | ReachAnswer::NotSearched => Ink::Muted,
        }
    }

    pub(super) fn along(axis: Axis) -> Ink {
        if axis == Axis::X { Ink::ChangeX } else { Ink::ChangeY }
    }

    pub(super) fn at(self, opacity: f32) -> Paint {
        Paint { ink: self, opacity }
    }

    pub(super) fn pen(self, width: f32) -> Pen {
        self.at(1.0).pen(width)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scheme {
    pub dark: bool,
    /// Whether greys are stronger, for a projector that washes them out.
    pub high_contrast: bool,
}

impl Scheme {
    /// The hues of the three quantities stay apart under the common kinds of colour blindness.
    pub fn rgb(self, ink: Ink) -> [u8; 3] {
        let light_and_dark: [u32; 2] = match ink {
            Ink::Text if self.high_contrast => [0x000000, 0xffffff],
            Ink::Muted if self.high_contrast => [0x2d3444, 0xd8deea],
            Ink::Grid if self.high_contrast => [0xc6d1e0, 0x3a4863],
            Ink::Border if self.high_contrast => [0x8a93a6, 0x77839c],
            Ink::Ghost if self.high_contrast => [0x9a6500, 0xffc94d],
            Ink::Text => [0x1b2232, 0xeef1f7],
            Ink::Muted => [0x596276, 0xa5afc3],
            Ink::Grid => [0xdfe7f1, 0x2b3a55],
            Ink::Paper => [0xffffff, 0x1a202c],
            Ink::Sky => [0xedf5fc, 0x1b2a44],
            Ink::Reach => [0xd3ecdf, 0x1f4049],
            Ink::Grass => [0x55a868, 0x4fb56d],
            Ink::Flag => [0xc42b45, 0xff8598],
            Ink::Eye => [0xffffff, 0xffffff],
            Ink::Pupil => [0x1b2232, 0x1b2232],
            Ink::Platform => [0x465065, 0x8794ae],
            Ink::Sprite => [0xf4b731, 0xb9850c],
            Ink::OtherSprite => [0x7cc4cf, 0x3c8b97],
            Ink::Ghost => [0xc98a00, 0xe3ac33],
            Ink::ChangeX => [0x006bab, 0x62bcf5],
            Ink::ChangeY => [0xb84a00, 0xff9d5c],
            Ink::Gravity => [0x8743a6, 0xd6a2f0],
            Ink::Good => [0x00774b, 0x53d6a0],
            Ink::Warning => [0x8f6000, 0xf0c75a],
            Ink::Bad => [0xb8221a, 0xff8a80],
            Ink::Student => [0xc0187f, 0xff7ccb],
            Ink::Page => [0xf1f3f7, 0x0f131b],
            Ink::Border => [0xd6dae3, 0x364054],
            Ink::Control => [0xeceff4, 0x283142],
            Ink::Lit => [0xfff3d1, 0x3d371e],
        };
        let [_, red, green, blue] = light_and_dark[usize::from(self.dark)].to_be_bytes();
        [red, green, blue]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The contrast ratio, as WCAG 2 defines it.
    fn contrast(scheme: Scheme, inks: [Ink; 2]) -> f64 {
        let linear = |channel: u8| match f64::from(channel) / 255.0 {
            share @ ..=0.04045 => share / 12.92,
            share => ((share + 0.055) / 1.055).powf(2.4),
        };
        let [a, b] = inks.map(|ink| {
            let [red, green, blue] = scheme.rgb(ink).map(linear);
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        a.max(b) / a.min(b)
    }

    #[test]
    fn every_ink_of_a_label_can_be_read_on_the_sky_and_on_paper() {
        use Ink::*;
        let words = [Text, Muted, ChangeX, ChangeY, Gravity, Good, Warning, Bad, Student, Flag];
        let pairs = words.into_iter().flat_map(|ink| [[ink, Sky], [ink, Paper]]);
        for pair in pairs.chain([[Paper, Platform], [Platform, Sky], [Pupil, Eye]]) {
            for (dark, high_contrast) in [(false, false), (false, true), (true, false), (true, true)] {
                let scheme = Scheme { dark, high_contrast };
                assert!(contrast(scheme, pair) >= 4.5, "{pair:?} in {scheme:?}: {}", contrast(scheme, pair));
            }
        }
    }
}
