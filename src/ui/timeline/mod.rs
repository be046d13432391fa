//! The scrubber, with key presses and slow frames above it, and frame numbers and the lanes' disagreement below.

pub mod findings;
pub mod marks;
pub mod presses;
pub mod transport;

use egui::{Align2, Context, Label, Rangef, Rect, Sense, Slider, Ui, pos2, vec2};

use crate::picture::{Ink, round_step};
use crate::scene::{Edit, Lag};
use crate::ui::screens::layout::is_narrow;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::timeline::marks::MarkKind;
use crate::ui::widgets::slider::style_sliders;
use crate::ui::widgets::{cut_bottom, cut_top, row, text, text_width};
use crate::workspace::{Command, SceneCommand, Viewer};

/// Points.
const RAIL_HEIGHT: f32 = 22.0;
const NUMBERS_HEIGHT: f32 = 16.0;
/// With no marks, this much above the rail keeps it level with the buttons.
const LEAST_ABOVE: f32 = 14.0;
/// egui keeps a slider's handle, whose radius is this share of its height, inside its ends.
const HANDLE_SHARE: f32 = 0.4;

/// Where frames are along the timeline.
#[derive(Clone, Copy)]
pub struct FrameScale {
    span: Rangef,
    last: u32,
}

impl FrameScale {
    pub fn x(self, frame: u32) -> f32 {
        self.span.min + self.span.span() * frame as f32 / self.last.max(1) as f32
    }

    /// The nearest one within the run.
    pub fn frame_at(self, x: f32) -> u32 {
        (((x - self.span.min) / self.span.span() * self.last as f32).round() as u32).min(self.last)
    }
}

/// Points. A phone's rows are taller, for a finger.
fn track_height(ctx: &Context) -> f32 {
    if is_narrow(ctx) { 26.0 } else { 19.0 }
}

/// Points.
pub fn height(shared: &Shared<'_>, ctx: &Context) -> f32 {
    let viewer = shared.viewer;
    let rows = MarkKind::all_in(viewer).len() + usize::from(!findings::shown(shared).is_empty());
    let marks = rows as f32 * track_height(ctx) + presses_height(viewer);
    marks.max(LEAST_ABOVE) + RAIL_HEIGHT + NUMBERS_HEIGHT
}

fn presses_height(viewer: &Viewer) -> f32 {
    presses::rows(viewer) as f32 * presses::ROW_HEIGHT
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect) {
    let viewer = shared.viewer;
    let mut room = Rect::from_center_size(rect.center(), vec2(rect.width().max(60.0), height(shared, ui.ctx())));
    let scale = FrameScale { span: room.x_range().shrink(RAIL_HEIGHT * HANDLE_SHARE), last: viewer.last_frame() };
    if !findings::shown(shared).is_empty() {
        findings::show(shared, ui, cut_top(&mut room, track_height(ui.ctx()), 0.0), scale);
    }
    for kind in MarkKind::all_in(viewer) {
        marks::show(shared, ui, kind, cut_top(&mut room, track_height(ui.ctx()), 0.0), scale);
    }
    marks::drag(shared, ui);
    presses::show(shared, ui, cut_top(&mut room, presses_height(viewer), 0.0), scale);
    let below = cut_bottom(&mut room, NUMBERS_HEIGHT, 0.0);
    scrubber(shared, ui, cut_bottom(&mut room, RAIL_HEIGHT, 0.0));
    let taken = disagreement(shared, ui, below, scale);
    numbers(shared, ui, below, scale, taken);
}

fn scrubber(shared: &mut Shared<'_>, ui: &mut Ui, rail: Rect) {
    let mut slider_ui = row(ui, "scrubber", rail);
    style_sliders(&mut slider_ui, shared.palette.text, rail.width());
    slider_ui.spacing_mut().interact_size.y = RAIL_HEIGHT;
    let mut frame = shared.viewer.frame();
    let frames = 0..=shared.viewer.last_frame().max(1);
    let slider = Slider::new(&mut frame, frames).show_value(false).trailing_fill(true).smart_aim(false);
    let mut response = slider_ui.add(slider).accessible_name("Timeline");
    if !shared.is_teaching() && !shared.viewer.is_replay() {
        response = response.on_hover_text("Right-click to make a frame slow, or ordinary again");
    }
    if response.changed() {
        shared.send(Command::GoTo(frame));
    }
    if response.contains_pointer()
        && frame > 0
        && !shared.is_teaching()
        && ui.input(|input| input.pointer.secondary_clicked())
    {
        toggle_slow_frame(shared, frame);
    }
}

fn toggle_slow_frame(shared: &mut Shared<'_>, frame: u32) {
    let scene = shared.viewer.scene();
    let mut lags: Vec<Lag> = scene.lags.iter().copied().filter(|lag| lag.frame != frame).collect();
    if lags.len() == scene.lags.len() {
        lags.push(Lag::usual(scene, frame));
    }
    shared.send(SceneCommand::Edit(Edit::Lags(lags)));
}

/// Marks the frame on which the lanes first disagree. Returns the room that took.
fn disagreement(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect, scale: FrameScale) -> Option<Rangef> {
    let frame = shared.viewer.first_disagreement()?;
    let (x, font) = (scale.x(frame), TextSize::Note.regular());
    let half_sign = text_width(ui, "◆", font.clone()) / 2.0;
    let width = text_width(ui, "◆ first difference", font.clone());
    let (label, span) = if x - half_sign + width <= rect.max.x {
        ("◆ first difference", Rangef::new(x - half_sign, x - half_sign + width))
    } else {
        ("first difference ◆", Rangef::new(x + half_sign - width, x + half_sign))
    };
    let mark = Label::new(text(label, font, shared.palette.ink(Ink::Bad))).extend().sense(Sense::CLICK);
    if row(ui, "disagreement", Rect::from_x_y_ranges(span, rect.y_range())).add(mark).clicked() {
        shared.send(Command::GoTo(frame));
    }
    Some(span)
}

fn numbers(shared: &Shared<'_>, ui: &Ui, rect: Rect, scale: FrameScale, taken: Option<Rangef>) {
    let font = TextSize::Tick.regular();
    let first = shared.viewer.first_number();
    let width = text_width(ui, &(first + scale.last).to_string(), font.clone());
    let frames_apart = f64::from((14.0 + width * 1.5) / scale.span.span()) * f64::from(scale.last);
    let step = round_step(frames_apart.max(1.0)) as u32;
    for frame in (first.next_multiple_of(step)..=first + scale.last).step_by(step as usize) {
        let x = scale.x(frame - first);
        if taken.is_none_or(|taken| !taken.expand(width / 2.0 + 4.0).contains(x)) {
            ui.painter().text(pos2(x, rect.min.y), Align2::CENTER_TOP, frame, font.clone(), shared.palette.muted);
        }
    }
}
