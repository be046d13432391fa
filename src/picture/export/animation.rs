//! A looping GIF from frames of pixels.

use std::collections::BTreeMap;

use gif::{Encoder, EncodingError, Frame, Repeat};

use crate::picture::{Ink, Scheme};

const INKS: [Ink; 17] = [
    Ink::Text,
    Ink::Muted,
    Ink::Grid,
    Ink::Border,
    Ink::Platform,
    Ink::Sprite,
    Ink::OtherSprite,
    Ink::Ghost,
    Ink::ChangeX,
    Ink::ChangeY,
    Ink::Gravity,
    Ink::Good,
    Ink::Warning,
    Ink::Bad,
    Ink::Student,
    Ink::Grass,
    Ink::Flag,
];
const TINTS: u8 = 14;
/// The inks that come only at full strength.
const FLAT_INKS: [Ink; 3] = [Ink::Paper, Ink::Eye, Ink::Pupil];
/// The palette's last entry, for pixels that are as on the frame before.
const UNCHANGED: u8 = INKS.len() as u8 * TINTS + FLAT_INKS.len() as u8;

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    size: [u16; 2],
    /// Every ink in even steps from the sky, which is what soft edges and pale fills are made of.
    /// One palette for all frames keeps the colours from flickering.
    palette: Vec<[u8; 3]>,
    nearest: BTreeMap<[u8; 3], u8>,
    shown: Vec<u8>,
}

impl Animation {
    pub fn new(size: [u16; 2], scheme: Scheme) -> Result<Animation, EncodingError> {
        let tint = |ink: Ink, step: u8| {
            let (sky, ink, share) = (scheme.rgb(Ink::Sky), scheme.rgb(ink), f32::from(step) / f32::from(TINTS - 1));
            [0, 1, 2].map(|channel| {
                (f32::from(sky[channel]) * (1.0 - share) + f32::from(ink[channel]) * share).round() as u8
            })
        };
        let tints = INKS.into_iter().flat_map(|ink| (0..TINTS).map(move |step| tint(ink, step)));
        let palette: Vec<[u8; 3]> = tints.chain(FLAT_INKS.map(|ink| scheme.rgb(ink))).collect();
        let mut encoder = Encoder::new(Vec::new(), size[0], size[1], &[palette.as_flattened(), &[0; 3]].concat())?;
        encoder.set_repeat(Repeat::Infinite)?;
        let shown = vec![UNCHANGED; usize::from(size[0]) * usize::from(size[1])];
        Ok(Animation { encoder, size, palette, nearest: BTreeMap::new(), shown })
    }

    /// Adds a frame, to be shown for `delay` hundredths of a second.
    pub fn add(&mut self, rgba: &[u8], delay: u16) -> Result<(), EncodingError> {
        let (mut changes, mut last) = (Vec::with_capacity(self.shown.len()), None);
        for (&[red, green, blue, _], shown) in rgba.as_chunks().0.iter().zip(&mut self.shown) {
            let color = [red, green, blue];
            let look_up = || (color, *self.nearest.entry(color).or_insert_with(|| nearest(&self.palette, color)));
            let (_, index) = *last.insert(last.filter(|(known, _)| *known == color).unwrap_or_else(look_up));
            changes.push(if std::mem::replace(shown, index) == index { UNCHANGED } else { index });
        }
        let [width, height] = self.size;
        self.encoder.write_frame(&Frame {
            width,
            height,
            delay,
            transparent: Some(UNCHANGED),
            buffer: changes.into(),
            ..Frame::default()
        })
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

fn nearest(palette: &[[u8; 3]], color: [u8; 3]) -> u8 {
    let distance = |entry: &[u8; 3]| entry.iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    (0..=u8::MAX).zip(palette).min_by_key(|(_, entry)| distance(entry)).map_or(0, |(index, _)| index)
}
