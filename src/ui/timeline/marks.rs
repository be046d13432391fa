//! Key presses and slow frames above the timeline: a row for each kind, to be clicked or dragged.

use egui::{Align2, CursorIcon, Id, Rangef, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, pos2};

use crate::picture::Ink;
use crate::run::analysis::{Press, PressFate};
use crate::scene::{Edit, Key, KeyPress, Lag, Scene};
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::timeline::{FrameScale, presses};
use crate::ui::widgets::text_width;
use crate::workspace::{Command, Viewer};

/// Points. The least width of a mark, the gap between two, and the width of the grip after a press.
const MARK_WIDTH: f32 = 18.0;
const MARK_GAP: f32 = 2.0;
const GRIP_WIDTH: f32 = 20.0;
/// Points for each mark in a crowded row. Beyond that, it shows those around the current frame.
const LEAST_ROOM: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum MarkKind {
    Presses(Key),
    SlowFrames,
}

impl MarkKind {
    /// Those that the scene has, from the top. Steering has all the keys, so that the bar does not grow during play.
    pub fn all_in(viewer: &Viewer) -> Vec<MarkKind> {
        // A whole game has too many presses to tell apart, and its stage says which keys are held.
        if viewer.is_replay() {
            return Vec::new();
        }
        let scene = viewer.scene();
        let keys = [Key::Left, Key::Right, Key::Jump].into_iter();
        let presses = keys.filter(|key| scene.presses(*key) || viewer.timeline().is_steering()).map(MarkKind::Presses);
        presses.chain((!scene.lags.is_empty()).then_some(MarkKind::SlowFrames)).collect()
    }

    /// Its sign, its name and its colour.
    fn look(self) -> (&'static str, &'static str, Ink) {
        match self {
            MarkKind::Presses(Key::Left) => ("←", "left", Ink::ChangeX),
            MarkKind::Presses(Key::Right) => ("→", "right", Ink::ChangeX),
            MarkKind::Presses(Key::Jump) => ("▲", "jump", Ink::ChangeY),
            MarkKind::SlowFrames => ("▼", "slow frame", Ink::Warning),
        }
    }

    /// Those within the run, in order of time.
    fn marks(self, scene: &Scene, last_frame: u32) -> Vec<TimelineMark> {
        let mark = |index, first: u32, last: u32| TimelineMark { index, first, last: last_frame.min(last) };
        // A key that is held until the scene's last frame stays down while the run goes on.
        let held_until = |last: u32| if last == scene.settings.frames { last_frame } else { last };
        let mut marks: Vec<TimelineMark> = match self {
            MarkKind::Presses(key) => (0..)
                .zip(&scene.keys)
                .filter(|(_, press)| press.key == key)
                .map(|(index, press)| mark(index, press.frame, held_until(press.frame + press.hold - 1)))
                .collect(),
            MarkKind::SlowFrames => {
                (0..).zip(&scene.lags).map(|(index, lag)| mark(index, lag.frame, lag.frame)).collect()
            }
        };
        marks.retain(|mark| mark.first <= last_frame);
        marks.sort_by_key(|mark| mark.first);
        marks
    }
}

#[derive(Clone, Copy)]
struct TimelineMark {
    /// Its place among the scene's key presses, or its slow frames.
    index: usize,
    first: u32,
    last: u32,
}

/// A drag under way. It keeps the lists from when it began, since slow frames are sorted again as one passes another.
#[derive(Clone)]
struct MarkDrag {
    widget: Id,
    kind: MarkKind,
    mark: TimelineMark,
    is_by_the_end: bool,
    scale: FrameScale,
    keys: Vec<KeyPress>,
    lags: Vec<Lag>,
}

impl MarkDrag {
    fn id() -> Id {
        Id::unique("mark drag")
    }

    /// `None` where a slow frame would land on another.
    fn edit(self, points: f32) -> Option<Edit> {
        let MarkDrag { mark, scale, mut keys, mut lags, .. } = self;
        let moved = |frame: u32| scale.frame_at(scale.x(frame) + points).max(1);
        if self.kind == MarkKind::SlowFrames {
            let frame = moved(mark.first);
            let is_free = frame == mark.first || lags.iter().all(|lag| lag.frame != frame);
            lags[mark.index].frame = frame;
            lags.sort_by_key(|lag| lag.frame);
            return is_free.then_some(Edit::Lags(lags));
        }
        if !self.is_by_the_end {
            keys[mark.index].frame = moved(mark.first);
        } else if moved(mark.last) != mark.last {
            keys[mark.index].hold = moved(mark.last).saturating_sub(mark.first) + 1;
        }
        Some(Edit::Keys(keys))
    }
}

/// Carries on the drag of a mark, if there is one.
pub fn drag(shared: &mut Shared<'_>, ui: &Ui) {
    let Some(drag) = ui.data(|data| data.get_temp::<MarkDrag>(MarkDrag::id())) else {
        return;
    };
    let pointer = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()));
    let Some((from, to)) = pointer.filter(|_| ui.ctx().dragged_id() == Some(drag.widget)) else {
        return ui.data_mut(|data| data.remove::<MarkDrag>(MarkDrag::id()));
    };
    ui.ctx().set_cursor_icon(if drag.is_by_the_end { CursorIcon::ResizeHorizontal } else { CursorIcon::Grabbing });
    if let Some(edit) = drag.edit(to.x - from.x).filter(|edit| !shared.viewer.scene().already_has(edit)) {
        shared.send(Command::Drag(edit));
    }
}

pub fn show(shared: &mut Shared<'_>, ui: &Ui, kind: MarkKind, rect: Rect, scale: FrameScale) {
    let viewer = shared.viewer;
    let all = kind.marks(viewer.scene(), viewer.last_frame());
    let most = ((rect.width() / LEAST_ROOM) as usize).max(1);
    let before_now = all.partition_point(|mark| mark.first < viewer.frame());
    let skipped = before_now.saturating_sub(most / 2).min(all.len().saturating_sub(most));
    let marks = &all[skipped..all.len().min(skipped + most)];

    let wanted = marks.iter().map(|mark| Rangef::new(scale.x(mark.first), scale.x(mark.last)).expand(MARK_WIDTH / 2.0));
    let spans = spread(wanted.collect(), rect.x_range());
    let row = MarkRow { kind, rect, scale };
    for (place, (&mark, &span)) in marks.iter().zip(&spans).enumerate() {
        let next = spans.get(place + 1).map_or(rect.max.x, |next| next.min);
        // The first mark's name does for the whole row.
        let before = (place == 0).then_some(span.min - rect.min.x);
        row.mark(shared, ui, mark, span, next - span.max, before);
    }
}

/// Moves spans that are in order apart, and narrows them if it must, until none overlaps another or leaves `room`.
fn spread(mut spans: Vec<Rangef>, room: Rangef) -> Vec<Rangef> {
    let least = MARK_WIDTH.min(room.span() / spans.len().max(1) as f32 - MARK_GAP);
    let mut free_from = room.min;
    for span in &mut spans {
        span.min = (span.min + (MARK_WIDTH - least) / 2.0).max(free_from);
        span.max = (span.max - (MARK_WIDTH - least) / 2.0).max(span.min + least);
        free_from = span.max + MARK_GAP;
    }
    let mut free_until = room.max;
    for span in spans.iter_mut().rev() {
        span.max = span.max.min(free_until);
        span.min = span.min.min(span.max - least);
        free_until = span.min - MARK_GAP;
    }
    spans
}

struct MarkRow {
    kind: MarkKind,
    rect: Rect,
    scale: FrameScale,
}

impl MarkRow {
    /// What came of it, if the mark is a press of the jump key.
    fn press(&self, viewer: &Viewer, mark: TimelineMark) -> Option<Press> {
        presses::press_at(viewer, mark.first).filter(|_| self.kind == MarkKind::Presses(Key::Jump))
    }

    /// `after` is the free room after it, and `before` that before it if it is to be named.
    fn mark(
        &self,
        shared: &mut Shared<'_>,
        ui: &Ui,
        mark: TimelineMark,
        span: Rangef,
        after: f32,
        before: Option<f32>,
    ) {
        let (sign, name, ink) = self.kind.look();
        let (painter, color) = (ui.painter(), shared.palette.ink(ink));
        let label = format!("{name} on frame {}", mark.first);
        // Where the presses have no rows of their own, one that was ignored says so here.
        let press = self.press(shared.viewer, mark).filter(|_| presses::rows(shared.viewer) == 0);
        let ignored = press.filter(|press| press.fate == PressFate::Ignored);
        let (sign, name, before) = match &ignored {
            Some(press) => {
                let fits = |words: &&str| text_width(ui, words, TextSize::Note.regular()) + 12.0 <= after;
                ("✗", press.wordings().into_iter().find(fits).unwrap_or("ignored"), before.or(Some(0.0)))
            }
            None => (sign, name, before),
        };
        let mut target = Rect::from_x_y_ranges(span, self.rect.y_range());
        let pill = Rect::from_x_y_ranges(span, Rangef::point(self.rect.center().y).expand(8.0));

        let has_grip = self.kind != MarkKind::SlowFrames && shared.viewer.can_drag_anything();
        // The grip is just after the mark, and also takes the end of one that is long enough to spare it.
        let spare = (span.span() - MARK_WIDTH).clamp(0.0, GRIP_WIDTH / 2.0);
        let grip = target.with_min_x(span.max - spare).with_max_x(span.max + after.min(GRIP_WIDTH - spare));
        if has_grip {
            target.max.x = grip.min.x;
        }
        let body = self.handle(shared, ui, mark, target, &label, false);
        let end = has_grip.then(|| self.handle(shared, ui, mark, grip, &format!("End of {label}"), true));
        let is_lit = |response: &Response| response.hovered() || response.dragged() || response.has_focus();
        let is_lit = is_lit(&body) || end.as_ref().is_some_and(is_lit);

        let edge = Stroke::new(if is_lit { 2.0 } else { 1.0 }, color);
        painter.rect(pill, 5.0, color.gamma_multiply(0.14), edge, StrokeKind::Inside);
        if has_grip && (is_lit || spare == GRIP_WIDTH / 2.0) {
            let x = if spare == GRIP_WIDTH / 2.0 { span.max - 5.0 } else { span.max + 3.0 };
            painter.vline(x, pill.y_range().shrink(4.0), Stroke::new(2.0, color));
        }
        let font = TextSize::Note.regular();
        let write = |x: f32, align, words| painter.text(pos2(x, pill.center().y), align, words, font.clone(), color);
        if span.span() >= MARK_WIDTH - 4.0 {
            write(span.min + span.span().min(MARK_WIDTH) / 2.0, Align2::CENTER_CENTER, sign);
        }
        let needed = text_width(ui, name, font.clone()) + 12.0;
        match before {
            Some(_) if span.span() >= MARK_WIDTH + needed => write(span.min + MARK_WIDTH, Align2::LEFT_CENTER, name),
            Some(_) if after >= needed => write(span.max + 7.0, Align2::LEFT_CENTER, name),
            Some(before) if before >= needed => write(span.min - 5.0, Align2::RIGHT_CENTER, name),
            _ => return,
        };
    }

    fn handle(
        &self,
        shared: &mut Shared<'_>,
        ui: &Ui,
        mark: TimelineMark,
        rect: Rect,
        label: &str,
        is_by_the_end: bool,
    ) -> Response {
        let viewer = shared.viewer;
        let can_drag = viewer.can_drag_anything();
        let widget = Id::unique(("mark", self.kind.look().1, mark.index, is_by_the_end));
        let mut response = ui.interact(rect, widget, if can_drag { Sense::CLICK | Sense::DRAG } else { Sense::CLICK });
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
        if can_drag {
            let (cursor, help) = match is_by_the_end {
                true => (CursorIcon::ResizeHorizontal, "Drag to hold it for more or fewer frames."),
                false => (CursorIcon::Grab, "Drag to move it."),
            };
            let until = if mark.last > mark.first { format!(" to {}", mark.last) } else { String::new() };
            let fate = self.press(viewer, mark).map(|press| format!(", {}", press.words)).unwrap_or_default();
            let words = format!("{}: frame {}{until}{fate}. {help}", self.kind.look().1, mark.first);
            response = response.on_hover_cursor(cursor).on_hover_text(words);
        }
        if response.clicked() {
            shared.send(Command::GoTo(if is_by_the_end { mark.last } else { mark.first }));
        }
        if response.drag_started() {
            let (keys, lags) = (viewer.scene().keys.clone(), viewer.scene().lags.clone());
            let drag = MarkDrag { widget, kind: self.kind, mark, is_by_the_end, scale: self.scale, keys, lags };
            ui.data_mut(|data| data.insert_temp(MarkDrag::id(), drag));
        }
        response
    }
}
