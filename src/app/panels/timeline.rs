//! The scrubber, with marks for the frames that matter.

use egui::{Align2, Label, Rect, Sense, Slider, Ui, pos2, vec2};

use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::slider::style_sliders;
use crate::app::widgets::{row, text, text_width};
use crate::figure::{Ink, round_step};
use crate::scene::{Edit, Key, Lag};
use crate::workspace::{Command, Workspace};

const RAIL_HEIGHT: f32 = 22.0;
/// egui keeps a slider's handle, whose radius is this share of its height, inside its ends.
const HANDLE_SHARE: f32 = 0.4;
const MOST_MARKS: usize = 100;

struct TimelineMark {
    frame: u32,
    sign: &'static str,
    words: &'static str,
    ink: Ink,
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect) {
    let palette = shared.palette;
    let last = shared.workspace.last_frame();
    let rail = Rect::from_center_size(rect.center() + vec2(0.0, 1.0), vec2(rect.width().max(60.0), RAIL_HEIGHT));
    let span = rail.x_range().shrink(RAIL_HEIGHT * HANDLE_SHARE);
    let x = |frame: u32| span.min + span.span() * frame as f32 / last.max(1) as f32;

    let mut slider_ui = row(ui, "scrubber", rail);
    style_sliders(&mut slider_ui, palette.text, rail.width());
    slider_ui.spacing_mut().interact_size.y = RAIL_HEIGHT;
    let mut frame = shared.workspace.frame();
    let slider = Slider::new(&mut frame, 0..=last.max(1)).show_value(false).trailing_fill(true).smart_aim(false);
    let mut response = slider_ui.add(slider).accessible_name("Timeline");
    if !shared.is_teaching() {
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

    let room = 14.0 + text_width(ui, &last.to_string(), TextSize::Tick.regular()) * 1.5;
    let step = round_step((f64::from(room / span.span()) * f64::from(last)).max(1.0)) as usize;
    for frame in (0..=last).step_by(step) {
        ui.painter().text(
            pos2(x(frame), rail.max.y),
            Align2::CENTER_TOP,
            frame,
            TextSize::Tick.regular(),
            palette.muted,
        );
    }

    let mut taken: Vec<Rect> = Vec::new();
    for TimelineMark { frame, sign, words, ink } in marks(shared.workspace) {
        let font = TextSize::Note.regular();
        let half_sign = text_width(ui, sign, font.clone()) / 2.0;
        let width = text_width(ui, &format!("{sign} {words}"), font.clone());
        let (label, left) = if x(frame) - half_sign + width <= rect.max.x {
            (format!("{sign} {words}"), x(frame) - half_sign)
        } else {
            (format!("{words} {sign}"), x(frame) + half_sign - width)
        };
        let place = Rect::from_min_size(pos2(left, rail.min.y - 16.0), vec2(width, 16.0));
        if taken.iter().all(|other| !other.expand(4.0).intersects(place)) {
            taken.push(place);
            let mark = Label::new(text(label, font, palette.ink(ink))).extend().sense(Sense::CLICK);
            if row(ui, &format!("mark {frame}"), place).add(mark).clicked() {
                shared.send(Command::GoTo(frame));
            }
        }
    }
}

fn toggle_slow_frame(shared: &mut Shared<'_>, frame: u32) {
    let scene = shared.workspace.scene();
    let mut lags: Vec<Lag> = scene.lags.iter().copied().filter(|lag| lag.frame != frame).collect();
    if lags.len() == scene.lags.len() {
        lags.push(Lag::usual(scene, frame));
    }
    shared.send(Command::Edit(Edit::Lags(lags)));
}

/// The most important first, since a mark that has no room is left out.
fn marks(workspace: &Workspace) -> Vec<TimelineMark> {
    let scene = workspace.scene();
    let mut marks = Vec::new();
    if let Some(frame) = workspace.first_disagreement() {
        marks.push(TimelineMark { frame, sign: "◆", words: "lanes first disagree", ink: Ink::Bad });
    }
    for lag in &scene.lags {
        marks.push(TimelineMark { frame: lag.frame, sign: "▼", words: "slow frame", ink: Ink::Warning });
    }
    let jumps = scene
        .keys
        .iter()
        .filter(|press| press.key == Key::Jump && workspace.document().world().tape().at(press.frame).jump_pressed)
        .map(|press| TimelineMark { frame: press.frame, sign: "▲", words: "jump", ink: Ink::ChangeY });
    marks.into_iter().chain(jumps).filter(|mark| mark.frame <= workspace.last_frame()).take(MOST_MARKS).collect()
}
