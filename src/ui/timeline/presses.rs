//! Under the jump key's row on the timeline: each lane's coyote and buffer windows, and what came of each press.

use std::ops::RangeInclusive;

use egui::{Align2, Id, Rangef, Rect, Role, Sense, Ui, WidgetInfo, pos2};

use crate::picture::Ink;
use crate::run::analysis::{Press, PressFate, Presses};
use crate::scene::{Feel, Key, Param, Setting};
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::timeline::FrameScale;
use crate::ui::widgets::text_width;
use crate::workspace::{Command, Freedom, Viewer};

/// Points.
pub const ROW_HEIGHT: f32 = 17.0;
const SIGN_WIDTH: f32 = 14.0;
const GAP: f32 = 5.0;

const FORGIVING: [Feel; 3] = [Feel::LateJump, Feel::EarlyJump, Feel::DoubleJump];

/// One for each lane on screen, once any of them forgives a press in mid-air.
pub fn rows(viewer: &Viewer) -> usize {
    let lanes = viewer.lanes().shown().len();
    let settings = |lane: usize| viewer.lane_settings(lane);
    let forgives = |lane| FORGIVING.iter().any(|feel| feel.is_on(settings(lane)));
    let scene = viewer.scene();
    // A lesson's sliders stand on the timeline, so they would move under the pointer if one of them added the row.
    let has_slider = |setting: &Setting| scene.view.controls.contains(&Param::Setting(*setting));
    let may_forgive =
        viewer.freedom() == Freedom::Sliders && FORGIVING.iter().flat_map(|feel| feel.settings()).any(has_slider);
    let can_jump = scene.sprites[viewer.view().sprite()].player;
    if !can_jump || viewer.is_replay() || !(may_forgive || (0..lanes).any(forgives)) {
        return 0;
    }
    let same_as_the_first = |lane: usize| settings(lane) == settings(0);
    if (0..lanes).all(same_as_the_first) { 1 } else { lanes }
}

/// The followed sprite's, as far as the class may see them. `None` while the verdicts are hidden.
fn presses_in(viewer: &Viewer, lane: usize) -> Option<Presses<'_>> {
    let hidden = viewer.hidden();
    let until = if hidden.future { viewer.frame() } else { u32::MAX };
    let run = &viewer.lanes().shown()[lane];
    (!hidden.verdicts).then(|| Presses::new(viewer.lane_settings(lane), run, viewer.view().sprite(), until))
}

/// What came of the press on this frame, in the focused lane.
pub fn press_at(viewer: &Viewer, frame: u32) -> Option<Press> {
    presses_in(viewer, viewer.lanes().focus())?.at(frame)
}

/// Fills `rect` with all the rows. A single row is the focused lane's.
pub fn show(shared: &mut Shared<'_>, ui: &Ui, rect: Rect, scale: FrameScale) {
    let (viewer, rows) = (shared.viewer, rows(shared.viewer));
    for place in 0..rows {
        let lane = if rows == 1 { viewer.lanes().focus() } else { place };
        let top = rect.min.y + place as f32 * ROW_HEIGHT;
        let rect = Rect::from_x_y_ranges(rect.x_range(), top..=top + ROW_HEIGHT);
        if let Some(presses) = presses_in(viewer, lane) {
            PressRow { lane, rect, scale, taken: Vec::new() }.show(shared, ui, presses, rows > 1);
        }
    }
}

struct PressRow {
    lane: usize,
    rect: Rect,
    scale: FrameScale,
    /// The stretches that words must keep off.
    taken: Vec<Rangef>,
}

impl PressRow {
    fn show(&mut self, shared: &mut Shared<'_>, ui: &Ui, presses: Presses<'_>, names_the_lane: bool) {
        let windows = [("coyote time", presses.coyote_windows()), ("buffer", presses.buffer_windows())];
        let mut names = Vec::new();
        for (name, stretches) in windows {
            let spans: Vec<Rangef> = self
                .nearest(shared, &stretches, |frames| *frames.start())
                .iter()
                .map(|frames| self.window(shared, ui, name, frames))
                .collect();
            names.extend(spans.first().map(|span| (name, *span)));
        }
        let mut frames: Vec<u32> =
            shared.viewer.scene().keys.iter().filter(|press| press.key == Key::Jump).map(|press| press.frame).collect();
        frames.sort_unstable();
        frames.dedup();
        let shown: Vec<Press> =
            self.nearest(shared, &frames, |frame| *frame).iter().filter_map(|frame| presses.at(*frame)).collect();
        for press in &shown {
            self.sign(shared, ui, press);
        }

        if names_the_lane {
            let start = Rangef::point(self.rect.min.x - GAP);
            self.write_beside(shared, ui, start, &[&format!("lane {}", self.lane + 1)], Ink::Muted, true);
        }
        for press in &shown {
            let x = self.scale.x(press.frame);
            let around = self.taken.iter().filter(|span| span.contains(x));
            let span =
                around.fold(Rangef::point(x), |all, span| Rangef::new(all.min.min(span.min), all.max.max(span.max)));
            self.write_beside(shared, ui, span, &press.wordings(), look(press.fate).1, true);
        }
        for (name, span) in names {
            self.write_beside(shared, ui, span, &[name], Ink::ChangeY, false);
        }
    }

    /// As many as the row has room for, around the current frame. `all` are in order of time.
    fn nearest<'a, T>(&self, shared: &Shared<'_>, all: &'a [T], frame_of: impl Fn(&T) -> u32) -> &'a [T] {
        let most = (self.rect.width() / SIGN_WIDTH) as usize;
        let before_now = all.partition_point(|item| frame_of(item) < shared.viewer.frame());
        let skipped = before_now.saturating_sub(most / 2).min(all.len().saturating_sub(most));
        &all[skipped..all.len().min(skipped + most)]
    }

    /// Draws a band over these frames, and returns its span.
    fn window(&mut self, shared: &mut Shared<'_>, ui: &Ui, name: &str, frames: &RangeInclusive<u32>) -> Rangef {
        let (first, last) = (*frames.start(), *frames.end());
        let half_a_frame = ((self.scale.x(1) - self.scale.x(0)) / 2.0).clamp(1.0, SIGN_WIDTH / 2.0);
        let span = Rangef::new(self.scale.x(first), self.scale.x(last)).expand(half_a_frame);
        let band = Rect::from_x_y_ranges(span, self.rect.y_range().shrink(1.5));
        ui.painter().rect_filled(band, 3.0, shared.palette.ink(Ink::ChangeY).gamma_multiply(0.25));
        let until = if last > first { format!("frames {first} to {last}") } else { format!("frame {first}") };
        self.target(shared, ui, span, first, &format!("{name} on {until}"));
        span
    }

    fn sign(&mut self, shared: &mut Shared<'_>, ui: &Ui, press: &Press) {
        let ((sign, ink), x) = (look(press.fate), self.scale.x(press.frame));
        let center = pos2(x, self.rect.center().y);
        ui.painter().text(center, Align2::CENTER_CENTER, sign, TextSize::Note.bold(), shared.palette.ink(ink));
        let label = format!("press on frame {}, {}", press.frame, press.words);
        self.target(shared, ui, Rangef::point(x).expand(SIGN_WIDTH / 2.0), press.frame, &label);
    }

    /// Makes a span say what it is, and go to its frame when clicked.
    fn target(&mut self, shared: &mut Shared<'_>, ui: &Ui, span: Rangef, frame: u32, label: &str) {
        let label = format!("Lane {}: {label}", self.lane + 1);
        let response = ui.interact(Rect::from_x_y_ranges(span, self.rect.y_range()), Id::unique(&label), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        if response.on_hover_text(&label).clicked() {
            shared.send(Command::GoTo(frame));
        }
        self.taken.push(span);
    }

    /// The first of `wordings` that has room on either side of `span`. If none has, the tooltip must do.
    fn write_beside(
        &mut self,
        shared: &Shared<'_>,
        ui: &Ui,
        span: Rangef,
        wordings: &[&str],
        ink: Ink,
        prefers_right: bool,
    ) {
        let font = TextSize::Note.regular();
        let is_free = |place: &Rangef| {
            let is_inside = place.min >= self.rect.min.x - 0.5 && place.max <= self.rect.max.x;
            is_inside && self.taken.iter().all(|taken| taken.max <= place.min || taken.min >= place.max)
        };
        let placed = wordings.iter().find_map(|words| {
            let width = text_width(ui, words, font.clone());
            let right = Rangef::new(span.max + GAP, span.max + GAP + width);
            let left = Rangef::new(span.min - GAP - width, span.min - GAP);
            let sides = if prefers_right { [right, left] } else { [left, right] };
            Some((words, sides.into_iter().find(is_free)?))
        });
        if let Some((words, place)) = placed {
            let start = pos2(place.min, self.rect.center().y);
            ui.painter().text(start, Align2::LEFT_CENTER, words, font, shared.palette.ink(ink));
            self.taken.push(place.expand(GAP));
        }
    }
}

fn look(fate: PressFate) -> (&'static str, Ink) {
    match fate {
        PressFate::Jumped(_) => ("✓", Ink::Good),
        PressFate::Waiting => ("…", Ink::Muted),
        PressFate::Ignored => ("✗", Ink::Bad),
    }
}
