//! Colours, fonts, type sizes and scale.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Id, Stroke, Style, TextStyle, Theme,
    vec2,
};

use crate::picture::{self, Ink, Scheme, fonts};

/// Points between cards.
pub const GAP: f32 = picture::GAP as f32;

/// The scheme's colours for egui, with the commonest at hand.
#[derive(Clone, Copy)]
pub struct Palette {
    pub scheme: Scheme,
    pub page: Color32,
    pub paper: Color32,
    pub border: Color32,
    pub control: Color32,
    pub lit: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub accent: Color32,
}

fn color(scheme: Scheme, ink: Ink) -> Color32 {
    let [red, green, blue] = scheme.rgb(ink);
    Color32::from_rgb(red, green, blue)
}

fn contrast_id() -> Id {
    Id::unique("high contrast")
}

impl Palette {
    pub fn of(ctx: &Context) -> Palette {
        let high_contrast = ctx.data(|data| data.get_temp(contrast_id())).unwrap_or(false);
        Palette::new(Scheme { dark: ctx.theme() == Theme::Dark, high_contrast })
    }

    fn new(scheme: Scheme) -> Palette {
        let inks = [Ink::Page, Ink::Paper, Ink::Border, Ink::Control, Ink::Lit, Ink::Text, Ink::Muted, Ink::ChangeX];
        let [page, paper, border, control, lit, text, muted, accent] = inks.map(|ink| color(scheme, ink));
        Palette { scheme, page, paper, border, control, lit, text, muted, accent }
    }

    pub fn ink(&self, ink: Ink) -> Color32 {
        color(self.scheme, ink)
    }
}

/// A size of type, by what it is for.
#[derive(Clone, Copy)]
pub enum TextSize {
    /// The numbers on an axis. Nothing that must be read is smaller.
    Tick,
    /// Remarks, and small tabs.
    Note,
    /// Names of fields, rows of tables, and second sentences.
    Label,
    Body,
    /// A lane's name, and the main buttons.
    Title,
    /// A question, its answer, and the frame number.
    Prompt,
    /// What is read first: a lesson's sentence, the advice, the live values.
    Lead,
    /// The question at the top of the gallery.
    Headline,
    /// The ▼ on a button that opens a menu.
    Chevron,
    /// Points, worked out from the room that there is.
    Fitted(f32),
}

impl TextSize {
    pub const fn points(self) -> f32 {
        match self {
            TextSize::Tick => 13.0,
            TextSize::Note => 13.0,
            TextSize::Label => 14.0,
            TextSize::Body => 15.0,
            TextSize::Title => 16.0,
            TextSize::Prompt => 17.0,
            TextSize::Lead => 18.0,
            TextSize::Headline => 24.0,
            TextSize::Chevron => 8.0,
            TextSize::Fitted(points) => points,
        }
    }

    pub fn regular(self) -> FontId {
        FontId::proportional(self.points())
    }

    pub fn bold(self) -> FontId {
        FontId::new(self.points(), FontFamily::Name(BOLD.into()))
    }

    pub fn mono(self) -> FontId {
        FontId::monospace(self.points())
    }
}

// Code is fitted to its card, within these sizes in points.
pub const SMALLEST_LISTING_SIZE: f32 = TextSize::Tick.points();
pub const LARGEST_LISTING_SIZE: f32 = TextSize::Body.points();
/// The three formulas, shown alone.
pub const FORMULA_SIZE: f32 = TextSize::Lead.points();
/// The three formulas in a lesson or a presentation.
pub const TAUGHT_FORMULA_SIZE: f32 = 22.0;

const BOLD: &str = "bold";

pub fn install(ctx: &Context) {
    ctx.set_fonts(fonts());
    set_contrast(ctx, false);
    ctx.options_mut(|options| {
        // Projectors wash out a dark screen.
        options.fallback_theme = Theme::Light;
        options.zoom_with_keyboard = false;
        // A finger may rest on a handle before it drags. egui would make that a right click, and drop the drag.
        options.input_options.max_click_duration = f64::INFINITY;
    });
}

pub fn set_dark(ctx: &Context, dark: bool) {
    ctx.set_theme(if dark { Theme::Dark } else { Theme::Light });
}

pub fn set_contrast(ctx: &Context, high_contrast: bool) {
    ctx.data_mut(|data| data.insert_temp(contrast_id(), high_contrast));
    for (theme, dark) in [(Theme::Light, false), (Theme::Dark, true)] {
        ctx.style_mut_of(theme, |style| restyle(style, &Palette::new(Scheme { dark, high_contrast })));
    }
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
        (TextStyle::Small, TextSize::Tick.regular()),
        (TextStyle::Body, TextSize::Body.regular()),
        (TextStyle::Button, TextSize::Body.regular()),
        (TextStyle::Heading, TextSize::Title.bold()),
        (TextStyle::Monospace, TextSize::Label.mono()),
    ]
    .into();
    style.drag_value_text_style = TextStyle::Monospace;
    style.animation_time = 0.0;
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(6.0, 4.0);
    style.spacing.button_padding = vec2(10.0, 4.0);
    style.spacing.slider_rail_height = 5.0;
    // Points. With its frame, this fits a phone.
    style.spacing.tooltip_width = 360.0;
    style.spacing.scroll = egui::style::ScrollStyle { foreground_color: true, ..egui::style::ScrollStyle::thin() };

    // Bouncing at the ends would fight the table, which scrolls itself as rows are added.
    style.spacing.scroll.kinetic.rubber_band = false;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.page;
    visuals.window_fill = palette.paper;
    visuals.extreme_bg_color = palette.paper;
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
        state.bg_fill = fill;
        state.weak_bg_fill = fill;
        state.bg_stroke = Stroke::new(1.0, edge);
        state.fg_stroke = Stroke::new(1.5, palette.text);
        state.corner_radius = CornerRadius::same(7);
        state.expansion = 0.0;
    }
}

/// Keeps the layout made for 1280×720 legible on a projector or a 4K screen. A big window gains some room as
/// well as larger text. A small one keeps its type, and the layout gives way instead.
pub fn scale_to_window(ctx: &Context, text_size: i32, is_presenting: bool) {
    let window = ctx.content_rect().size() * ctx.zoom_factor();
    let ratio = (window / vec2(1280.0, 720.0)).min_elem();
    // While presenting at 1080p, the smallest type is 26 px.
    let fitted = if is_presenting { ratio * 4.0 / 3.0 } else { ratio.powf(0.85) }.max(1.0);
    let zoom = (fitted * 1.1_f32.powi(text_size) * 50.0).round() / 50.0;
    // More than one rounding step, so that a size on the boundary cannot flicker.
    if (zoom - ctx.zoom_factor()).abs() > if is_presenting { 0.01 } else { 0.03 } {
        ctx.set_zoom_factor(zoom);
    }
}
