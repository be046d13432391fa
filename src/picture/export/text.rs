//! Measures text without a window, and embeds the fonts that it was measured in.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::one_line;
use crate::picture::{Font, fonts};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Face {
    Regular,
    Bold,
    Mono,
}

impl Face {
    pub fn of(font: Font) -> Face {
        if font == Font::Code { Face::Mono } else { Face::Regular }
    }

    /// The face's own font, and then its fallback.
    fn fonts(self) -> [FontRef<'static>; 2] {
        let files = match self {
            Face::Regular => [fonts::INTER, fonts::HACK],
            Face::Bold => [fonts::INTER_SEMIBOLD, fonts::HACK],
            Face::Mono => [fonts::HACK, fonts::INTER],
        };
        files.map(|file| FontRef::new(file).expect("the fonts are built in"))
    }

    /// The distance from the top of a line down to where its letters stand.
    pub fn ascent(self, size: f32) -> f64 {
        self.fonts()[0].metrics(Size::new(size), LocationRef::default()).ascent.into()
    }

    /// The face as SVG attributes. The later families are for programs that ignore embedded fonts.
    pub fn attributes(self) -> &'static str {
        match self {
            Face::Regular => "font-family=\"Inter, Hack, Arial, sans-serif\"",
            Face::Bold => "font-family=\"Inter, Hack, Arial, sans-serif\" font-weight=\"600\"",
            Face::Mono => "font-family=\"Hack, Inter, Consolas, monospace\"",
        }
    }
}

pub(super) fn measure(text: &str, face: Face, size: f32) -> DVec2 {
    let fonts = face.fonts();
    let tables =
        fonts.each_ref().map(|font| (font.charmap(), font.glyph_metrics(Size::new(size), LocationRef::default())));
    let advance = |character| tables.iter().find_map(|(glyphs, metrics)| metrics.advance_width(glyphs.map(character)?));
    let line = fonts[0].metrics(Size::new(size), LocationRef::default());
    let width: f32 = text.chars().map(|character: char| advance(character).unwrap_or(size)).sum();
    dvec2(width.into(), (line.ascent - line.descent).into())
}

/// The text, cut short to fit `width`.
pub(super) fn fit(text: &str, face: Face, size: f32, width: f64) -> String {
    let mut cuts = (0..=text.chars().count()).rev().map(|length| one_line(text, length));
    cuts.find(|cut| measure(cut, face, size).x <= width).unwrap_or_default()
}

/// CSS that embeds the fonts.
pub fn font_faces() -> String {
    let face = |(family, weight, file): (&str, u32, &[u8])| {
        format!(
            "@font-face{{font-family:{family};font-weight:{weight};src:url(data:font/otf;base64,{})}}\n",
            STANDARD.encode(file)
        )
    };
    [("Inter", 400, fonts::INTER), ("Inter", 600, fonts::INTER_SEMIBOLD), ("Hack", 400, fonts::HACK)].map(face).concat()
}
