//! The scrubber, with marks for the frames that matter.

use egui::{Align2, Label, Rect, Sense, Slider, Ui, pos2, vec2};

use super::widgets::{row, style_sliders, text, text_width};
use super::{Panels, theme};
use crate::figure::{Ink, round_step};
use crate::scene::{Edit, Key, Lag};
use crate::workspace::Command;

const RAIL_HEIGHT: f32 = 22.0;
/// egui keeps a slider's handle, whose radius is this share of its height, inside its ends.
const HANDLE_SHARE: f32 = 0.4;

impl Panels<'_> {
    pub(super) fn timeline(&mut self, ui: &mut Ui, rect: Rect) {
        let (palette, last) = (self.palette, self.workspace.last_frame());
        let rail = Rect::from_center_size(rect.center() + vec2(0.0, 1.0), vec2(rect.width().max(60.0), RAIL_HEIGHT));
        let span = rail.x_range().shrink(RAIL_HEIGHT * HANDLE_SHARE);
        let x = |frame: u32| span.min + span.span() * frame as f32 / last.max(1) as f32;

        let mut slider_ui = row(ui, "scrubber", rail);
        style_sliders(&mut slider_ui, palette.text, rail.width());
        slider_ui.spacing_mut().interact_size.y = RAIL_HEIGHT;
        let mut frame = self.workspace.frame();
        let slider = Slider::new(&mut frame, 0..=last.max(1)).show_value(false).trailing_fill(true).smart_aim(false);
        let mut response = slider_ui.add(slider).accessible_name("Timeline");
        if !self.is_teaching() {
            response = response.on_hover_text("Right-click to make a frame slow, or ordinary again");
        }
        if response.changed() {
            self.send(Command::GoTo(frame));
        }
        if response.contains_pointer()
            && frame > 0
            && !self.is_teaching()
            && ui.input(|input| input.pointer.secondary_clicked())
        {
            self.toggle_slow_frame(frame);
        }

        let room = 14.0 + text_width(ui, &last.to_string(), theme::regular(12.0)) * 1.5;
        let step = round_step((f64::from(room / span.span()) * f64::from(last)).max(1.0)) as usize;
        for frame in (0..=last).step_by(step) {
            ui.painter().text(
                pos2(x(frame), rail.max.y),
                Align2::CENTER_TOP,
                frame,
                theme::regular(12.0),
                palette.muted,
            );
        }

        let mut taken: Vec<Rect> = Vec::new();
        for (frame, sign, words, ink) in self.marks() {
            let font = theme::regular(13.0);
            let (half_sign, width) =
                (text_width(ui, sign, font.clone()) / 2.0, text_width(ui, &format!("{sign} {words}"), font.clone()));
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
                    self.send(Command::GoTo(frame));
                }
            }
        }
    }

    fn toggle_slow_frame(&mut self, frame: u32) {
        let scene = self.workspace.scene();
        let mut lags: Vec<Lag> = scene.lags.iter().copied().filter(|lag| lag.frame != frame).collect();
        if lags.len() == scene.lags.len() {
            lags.push(Lag::usual(scene, frame));
        }
        self.send(Command::Edit(Edit::Lags(lags)));
    }

    /// The most important first, since a mark that has no room is left out.
    fn marks(&self) -> Vec<(u32, &'static str, &'static str, Ink)> {
        const MOST: usize = 100;
        let (workspace, scene) = (self.workspace, self.workspace.scene());
        let disagreement = workspace.first_disagreement().map(|frame| (frame, "◆", "lanes first disagree", Ink::Bad));
        let lags = scene.lags.iter().map(|lag| (lag.frame, "▼", "slow frame", Ink::Warning));
        let presses = scene
            .keys
            .iter()
            .filter(|press| press.key == Key::Jump && workspace.world().tape().at(press.frame).jump_pressed);
        let jumps = presses.map(|press| (press.frame, "▲", "jump", Ink::ChangeY));
        disagreement
            .into_iter()
            .chain(lags)
            .chain(jumps)
            .filter(|mark| mark.0 <= workspace.last_frame())
            .take(MOST)
            .collect()
    }
}
