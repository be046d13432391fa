//! A looping GIF from frames of pixels.

use std::collections::BTreeMap;
use std::ops::Range;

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
    /// The last frame's pixels. Before the first they are clear, which no frame's are.
    shown: Vec<[u8; 4]>,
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
        let shown = vec![[0; 4]; usize::from(size[0]) * usize::from(size[1])];
        Ok(Animation { encoder, size, palette, nearest: BTreeMap::new(), shown })
    }

    /// Adds a frame, to be shown for `delay` hundredths of a second.
    pub fn add(&mut self, rgba: &[u8], delay: u16) -> Result<(), EncodingError> {
        let (pixels, width) = (rgba.as_chunks::<4>().0, usize::from(self.size[0]));
        let (columns, rows) = self.changed_part(pixels);
        let (mut changes, mut last) = (Vec::with_capacity(columns.len() * rows.len()), None);
        for row in rows.clone() {
            let part = row * width + columns.start..row * width + columns.end;
            for (&pixel, shown) in pixels[part.clone()].iter().zip(&mut self.shown[part]) {
                if std::mem::replace(shown, pixel) == pixel {
                    changes.push(UNCHANGED);
                    continue;
                }
                let color = [pixel[0], pixel[1], pixel[2]];
                let look_up = || (color, *self.nearest.entry(color).or_insert_with(|| nearest(&self.palette, color)));
                changes.push(last.insert(last.filter(|(known, _)| *known == color).unwrap_or_else(look_up)).1);
            }
        }
        self.encoder.write_frame(&Frame {
            left: columns.start as u16,
            top: rows.start as u16,
            width: columns.len() as u16,
            height: rows.len() as u16,
            delay,
            transparent: Some(UNCHANGED),
            buffer: changes.into(),
            ..Frame::default()
        })
    }

    /// The columns and the rows round all that has changed. A frame needs at least one pixel.
    fn changed_part(&self, pixels: &[[u8; 4]]) -> (Range<usize>, Range<usize>) {
        let width = usize::from(self.size[0]);
        let mut part: Option<(Range<usize>, Range<usize>)> = None;
        for (row, (new, old)) in
            pixels.chunks(width).zip(self.shown.chunks(width)).enumerate().filter(|(_, (new, old))| new != old)
        {
            let differs = |column: &usize| new[*column] != old[*column];
            let (columns, rows) = part.get_or_insert((Range { start: width, end: 0 }, row..row));
            columns.start = (0..columns.start).find(differs).unwrap_or(columns.start);
            columns.end = (columns.end..width).rfind(differs).map_or(columns.end, |column| column + 1);
            rows.end = row + 1;
        }
        part.unwrap_or((0..1, 0..1))
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

fn nearest(palette: &[[u8; 3]], color: [u8; 3]) -> u8 {
    let distance = |entry: &[u8; 3]| entry.iter().zip(color).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum::<u32>();
    (0..=u8::MAX).zip(palette).min_by_key(|(_, entry)| distance(entry)).map_or(0, |(index, _)| index)
}
