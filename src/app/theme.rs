//! Colours, fonts and scale. No other file names a colour.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Stroke, Style, TextStyle, Theme,
    vec2,
};

use crate::analysis::Tone;
use crate::figure::{Ink, fonts};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// The hues of the three quantities stay apart under the common kinds of colour blindness.
pub struct Palette {
    pub page: Color32,
    pub paper: Color32,
    pub border: Color32,
    pub control: Color32,
    /// Behind the current row or the hovered quantity.
    pub lit: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
    grid: Color32,
    platform: Color32,
    sprite: Color32,
    other_sprite: Color32,
    ghost: Color32,
    change_y: Color32,
    gravity: Color32,
    good: Color32,
    warning: Color32,
    bad: Color32,
    student: Color32,
}

const LIGHT: Palette = Palette {
    page: rgb(0xf1f3f7),
    paper: rgb(0xffffff),
    border: rgb(0xd6dae3),
    control: rgb(0xeceff4),
    lit: rgb(0xfff3d1),
    text: rgb(0x1b2232),
    muted: rgb(0x596276),
    accent: rgb(0x006bab),
    grid: rgb(0xe9ecf1),
    platform: rgb(0x465065),
    sprite: rgb(0xf4b731),
    other_sprite: rgb(0x7cc4cf),
    ghost: rgb(0xc98a00),
    change_y: rgb(0xb84a00),
    gravity: rgb(0x8743a6),
    good: rgb(0x00774b),
    warning: rgb(0x8f6000),
    bad: rgb(0xb8221a),
    student: rgb(0xc0187f),
};

const DARK: Palette = Palette {
    page: rgb(0x0f131b),
    paper: rgb(0x1a202c),
    border: rgb(0x364054),
    control: rgb(0x283142),
    lit: rgb(0x3d371e),
    text: rgb(0xeef1f7),
    muted: rgb(0xa5afc3),
    accent: rgb(0x62bcf5),
    grid: rgb(0x272f3f),
    platform: rgb(0x8794ae),
    sprite: rgb(0xb9850c),
    other_sprite: rgb(0x3c8b97),
    ghost: rgb(0xe3ac33),
    change_y: rgb(0xff9d5c),
    gravity: rgb(0xd6a2f0),
    good: rgb(0x53d6a0),
    warning: rgb(0xf0c75a),
    bad: rgb(0xff8a80),
    student: rgb(0xff7ccb),
};

impl Palette {
    pub fn of(ctx: &Context) -> &'static Palette {
        Palette::for_theme(ctx.theme())
    }

    pub fn for_theme(theme: Theme) -> &'static Palette {
        match theme {
            Theme::Light => &LIGHT,
            Theme::Dark => &DARK,
        }
    }

    pub fn ink(&self, ink: Ink) -> Color32 {
        match ink {
            Ink::Text => self.text,
            Ink::Muted => self.muted,
            Ink::Grid => self.grid,
            Ink::Paper => self.paper,
            Ink::Platform => self.platform,
            Ink::Sprite => self.sprite,
            Ink::OtherSprite => self.other_sprite,
            Ink::Ghost => self.ghost,
            Ink::ChangeX => self.accent,
            Ink::ChangeY => self.change_y,
            Ink::Gravity => self.gravity,
            Ink::Good => self.good,
            Ink::Warning => self.warning,
            Ink::Bad => self.bad,
            Ink::Student => self.student,
        }
    }

    pub fn tone(&self, tone: Tone) -> Color32 {
        match tone {
            Tone::Neutral => self.muted,
            Tone::Good => self.good,
            Tone::Warning => self.warning,
            Tone::Bad => self.bad,
        }
    }
}

const BOLD: &str = "bold";

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn mono(size: f32) -> FontId {
    FontId::monospace(size)
}

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    for theme in [Theme::Light, Theme::Dark] {
        ctx.style_mut_of(theme, |style| restyle(style, Palette::for_theme(theme)));
    }
    ctx.options_mut(|options| {
        // Projectors wash out a dark screen.
        options.fallback_theme = Theme::Light;
        options.zoom_with_keyboard = false;
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [("Inter", fonts::INTER), ("Inter SemiBold", fonts::INTER_SEMIBOLD), ("Hack", fonts::HACK)] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
    }
    for (family, names) in [
        (FontFamily::Proportional, ["Inter", "Hack"]),
        (FontFamily::Name(BOLD.into()), ["Inter SemiBold", "Hack"]),
        (FontFamily::Monospace, ["Hack", "Inter"]),
    ] {
        fonts.families.insert(family, names.map(str::to_owned).into());
    }
    fonts
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles = [
        (TextStyle::Small, regular(12.0)),
        (TextStyle::Body, regular(15.0)),
        (TextStyle::Button, regular(15.0)),
        (TextStyle::Heading, bold(16.0)),
        (TextStyle::Monospace, mono(14.0)),
    ]
    .into();
    style.drag_value_text_style = TextStyle::Monospace;
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.slider_rail_height = 5.0;
    style.spacing.scroll = egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::thin() };

    // The spring would fight the table, which scrolls itself as rows are added.
    style.spacing.scroll.kinetic.rubber_band = false;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (palette.page, palette.paper, palette.paper);
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.weak_text_color = Some(palette.muted);
    visuals.selection.bg_fill = palette.text;
    visuals.selection.stroke = Stroke::new(1.5, palette.paper);
    visuals.menu_corner_radius = CornerRadius::same(8);
    let widgets = &mut visuals.widgets;
    for (state, fill, edge) in [
        (&mut widgets.noninteractive, palette.paper, palette.border),
        (&mut widgets.inactive, palette.control, palette.border),
        (&mut widgets.hovered, palette.border, palette.muted),
        (&mut widgets.active, palette.border, palette.accent),
        (&mut widgets.open, palette.border, palette.muted),
    ] {
        (state.bg_fill, state.weak_bg_fill) = (fill, fill);
        state.bg_stroke = Stroke::new(1.0, edge);
        state.fg_stroke = Stroke::new(1.5, palette.text);
        state.corner_radius = CornerRadius::same(7);
        state.expansion = 0.0;
    }
}

/// Keeps the layout made for 1280×720 legible on a projector or a 4K screen, and whole on a
/// netbook. A big window gains some room as well as larger text.
pub fn scale_to_window(ctx: &Context, text_size: i32) {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let ratio = (window / vec2(1280.0, 720.0)).min_elem();
    let fitted = if ratio > 1.0 { ratio.powf(0.85) } else { (ratio * 1.04).clamp(0.6, 1.0) };
    let zoom = (fitted * 1.1_f32.powi(text_size) * 50.0).round() / 50.0;
    // More than one rounding step, so that a size on the boundary cannot flicker.
    if (zoom - ctx.zoom_factor()).abs() > 0.03 {
        ctx.set_zoom_factor(zoom);
    }
}
