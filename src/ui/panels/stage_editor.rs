//! Dragging things on the stage, and the handles that show what can be dragged.

use egui::{CursorIcon, Id, Painter, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::base::geometry::{Aabb, DVec2};
use crate::picture::{JumpMarks, Stage, Viewport, grid_step, round_step};
use crate::scene::Item;
use crate::ui::shared::Shared;
use crate::ui::theme::Palette;
use crate::ui::widgets::is_touched;
use crate::ui::widgets::paint::{to_dvec, to_rect};
use crate::workspace::{Aim, Command, Grab, JumpHandle, Part, Picker, SceneCommand};

/// Points from an edge that still count as on it. An arrow's tip reaches half as far again.
const MOUSE_REACH: f64 = 9.0;
const FINGER_REACH: f64 = 16.0;
const TIP_RADIUS: f32 = 11.0;

pub struct StageEditor {
    /// What the current drag has hold of, and on which stage.
    held: Option<(Id, Grab)>,
    snaps_to_grid: bool,
}

impl Default for StageEditor {
    fn default() -> StageEditor {
        StageEditor { held: None, snaps_to_grid: true }
    }
}

impl StageEditor {
    pub fn snap_switch(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.snaps_to_grid, "Snap to the grid");
    }

    /// Returns whether the pointer is busy with a handle, and so must not pan the view.
    pub fn gestures(
        &mut self,
        shared: &mut Shared<'_>,
        ui: &Ui,
        response: &Response,
        stage: &Stage<'_>,
        viewport: Viewport,
    ) -> bool {
        let viewer = shared.viewer;
        let reach = if is_touched(ui.ctx()) { FINGER_REACH } else { MOUSE_REACH } / viewport.scale;
        let grab_at = |at: Option<Pos2>| {
            let at = viewport.to_world(to_dvec(at? - response.rect.min));
            Picker::of(viewer).grab_at(stage, Aim { at, reach, scale: viewport.scale })
        };
        let origin = ui.input(|input| input.pointer.press_origin());
        if response.drag_started() {
            self.held = grab_at(origin).map(|grab| (response.id, grab));
            if let Some((_, grab)) = self.held {
                take_hold(shared, grab);
            }
        } else if response.clicked() && viewer.view().is_editing() {
            shared.send(SceneCommand::Select(grab_at(response.interact_pointer_pos()).map(|grab| grab.item)));
        }
        // An undo in mid-drag may have taken the item away, and a second finger makes a pinch.
        let is_pinch = ui.input(|input| input.multi_touch().is_some());
        self.held.take_if(|(id, grab)| {
            *id == response.id && (!response.dragged() || is_pinch || !viewer.scene().has(grab.item))
        });
        let held = self.held.filter(|(id, _)| *id == response.id).map(|(_, grab)| grab);

        let painter = ui.painter().with_clip_rect(to_rect(response.rect.min, viewport.frame));
        let handles = Handles { painter, palette: shared.palette, origin: response.rect.min, viewport };
        let pointed_at = held.or_else(|| grab_at(origin.or(response.hover_pos()).filter(|_| is_pointed_at(response))));
        if let Some(grab) = pointed_at {
            ui.ctx().set_cursor_icon(cursor(grab, held.is_some()));
            handles.show(stage, grab);
        } else if (response.hovered() || is_touched(ui.ctx()))
            && let Some(tip) = Picker::of(viewer).live_tip(stage)
        {
            handles.halo(tip);
        }

        if let (Some(grab), Some(from), Some(to)) = (held, origin, response.interact_pointer_pos())
            && (response.drag_started() || response.drag_delta() != Vec2::ZERO)
        {
            let step = self.step(viewer.view().is_editing(), &viewport);
            shared.send_all(grab.dragged(to_dvec(to - from) / viewport.scale, viewport.scale, step));
        }
        held.is_some()
    }

    /// World pixels between the places that a drag can end on.
    fn step(&self, is_editing: bool, viewport: &Viewport) -> f64 {
        match (is_editing, self.snaps_to_grid) {
            (true, true) => grid_step(viewport) / 5.0,
            // The roundest number that the pointer can tell apart.
            (true, false) => round_step(0.5 / viewport.scale),
            // Whole pixels, unless the stage is too far out or too close for that.
            (false, _) if (1.0..30.0).contains(&viewport.scale) => 1.0,
            (false, _) => round_step(2.0 / viewport.scale),
        }
    }
}

fn is_pointed_at(response: &Response) -> bool {
    response.hovered() && !response.dragged()
}

fn take_hold(shared: &mut Shared<'_>, grab: Grab) {
    let viewer = shared.viewer;
    if viewer.timeline().playback().is_playing() {
        shared.send(Command::Pause);
    }
    match grab.item {
        item if viewer.view().is_editing() => shared.send(SceneCommand::Select(Some(item))),
        Item::Sprite(sprite) if shared.activity.lesson().is_none() => shared.send(Command::SelectSprite(sprite)),
        _ => {}
    }
}

fn cursor(grab: Grab, is_held: bool) -> CursorIcon {
    match (grab.part, grab.is_free) {
        (_, [false, false]) => CursorIcon::NotAllowed,
        (Part::Ring(_) | Part::Tip(..) | Part::GravityArrow(_) | Part::Jump(_), _) if is_held => CursorIcon::Grabbing,
        (Part::Ring(_) | Part::Tip(..) | Part::GravityArrow(_) | Part::Jump(_), _) => CursorIcon::Grab,
        (Part::Whole | Part::Start | Part::Tile, _) => CursorIcon::Move,
        (Part::Edges(_), [true, false]) => CursorIcon::ResizeHorizontal,
        (Part::Edges(_), [false, true]) => CursorIcon::ResizeVertical,
        (Part::Edges(edges), _) if edges.x == edges.y => CursorIcon::ResizeNwSe,
        (Part::Edges(_), _) => CursorIcon::ResizeNeSw,
    }
}

/// These are painted over the figure and are no part of it, so no export has them.
struct Handles {
    painter: Painter,
    palette: Palette,
    origin: Pos2,
    viewport: Viewport,
}

impl Handles {
    fn show(&self, stage: &Stage<'_>, grab: Grab) {
        let pen = Stroke::new(2.0, self.palette.accent);
        match grab.part {
            _ if grab.is_free == [false; 2] => {}
            // The figure draws the selection's.
            Part::Ring(_) => {}
            Part::Jump(handle) => {
                if let Some([peak, landing]) = stage.board.jump.as_ref().and_then(JumpMarks::peak_and_landing) {
                    self.halo(if matches!(handle, JumpHandle::Peak { .. }) { peak } else { landing }.center());
                }
            }
            Part::Tip(index, _) => {
                let tips = stage.arrow_tips();
                if let Some(&tip) = tips.get(index).or(tips.first()) {
                    self.ring(tip);
                }
            }
            Part::GravityArrow(_) => {
                if let Some([_, tip]) = stage.gravity_arrow(self.viewport.scale) {
                    self.ring(tip);
                }
            }
            Part::Whole | Part::Start | Part::Tile => {
                let start = stage.world.scene().place(grab.item).bounds();
                let rect = self.rect(if grab.part == Part::Start { start } else { stage.drawn_box(grab.item) });
                self.painter.rect_stroke(rect.expand(2.0), 3.0, pen, StrokeKind::Outside);
            }
            Part::Edges(edges) => {
                let rect = self.rect(stage.drawn_box(grab.item));
                if grab.is_free[0] {
                    let x = if edges.x < 0.0 { rect.min.x } else { rect.max.x };
                    self.edge(Rect::from_x_y_ranges(x..=x, rect.y_range()), vec2(4.0, 12.0));
                }
                if grab.is_free[1] {
                    let y = if edges.y < 0.0 { rect.min.y } else { rect.max.y };
                    self.edge(Rect::from_x_y_ranges(rect.x_range(), y..=y), vec2(12.0, 4.0));
                }
            }
        }
    }

    /// A line with a grip, of this half size, in the middle of the part that is in view.
    fn edge(&self, line: Rect, grip: Vec2) {
        let pen = Stroke::new(2.0, self.palette.accent);
        let line = line.intersect(self.painter.clip_rect());
        self.painter.line_segment([line.min, line.max], pen);
        let grip = Rect::from_center_size(line.center(), grip * 2.0);
        self.painter.rect(grip, 4.0, self.palette.paper, pen, StrokeKind::Inside);
    }

    fn halo(&self, tip: DVec2) {
        self.painter.circle_filled(self.point(tip), TIP_RADIUS, self.palette.accent.gamma_multiply(0.2));
    }

    fn ring(&self, tip: DVec2) {
        self.halo(tip);
        self.painter.circle_stroke(self.point(tip), TIP_RADIUS, Stroke::new(2.0, self.palette.accent));
    }

    fn point(&self, world: DVec2) -> Pos2 {
        self.rect(Aabb::spanning(world, world)).min
    }

    fn rect(&self, world: Aabb) -> Rect {
        to_rect(self.origin, self.viewport.bounds(world))
    }
}
