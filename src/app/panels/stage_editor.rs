//! Selecting, moving, resizing and aiming things on the stage.

use egui::{CursorIcon, Pos2, Response, Ui, Vec2};

use crate::app::shared::Shared;
use crate::app::widgets::paint::to_dvec;
use crate::figure::{Viewport, grid_step, round_step};
use crate::workspace::{Command, Grab, Part};

pub struct StageEditor {
    /// What the current drag has hold of.
    grab: Option<Grab>,
    snaps_to_grid: bool,
}

impl Default for StageEditor {
    fn default() -> StageEditor {
        StageEditor { grab: None, snaps_to_grid: true }
    }
}

impl StageEditor {
    pub fn snap_switch(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.snaps_to_grid, "Snap to the grid");
    }

    /// Returns whether the pointer is busy with an item, and so must not pan the view.
    pub fn gestures(&mut self, shared: &mut Shared<'_>, ui: &Ui, response: &Response, viewport: Viewport) -> bool {
        let workspace = shared.workspace;
        let world = |at: Pos2| viewport.to_world(to_dvec(at - response.rect.min));
        let grab_at = |at: Option<Pos2>| workspace.view().grab_at(workspace.scene(), world(at?), &viewport);
        let hovered = grab_at(response.hover_pos().filter(|_| !response.dragged()));
        if response.drag_started() {
            self.grab = grab_at(ui.input(|input| input.pointer.press_origin()));
            if let Some(grab) = self.grab {
                shared.send(Command::Select(Some(grab.item)));
            }
        } else if response.clicked() {
            shared.send(Command::Select(grab_at(response.interact_pointer_pos()).map(|grab| grab.item)));
        }
        // An undo in mid-drag may have taken the item away.
        let is_held = |item| response.drag_started() || workspace.view().selection() == Some(item);
        let grab = self.grab.filter(|grab| response.dragged() && is_held(grab.item));
        if let Some(part) = grab.or(hovered).map(|grab| grab.part) {
            ui.ctx().set_cursor_icon(cursor(part));
        }
        let Some((grab, pointer)) = grab.zip(response.interact_pointer_pos()) else {
            return false;
        };
        if response.drag_started() || response.drag_delta() != Vec2::ZERO {
            // Fifths of the grid, or else the roundest number that the pointer can tell apart.
            let step = if self.snaps_to_grid { grid_step(&viewport) / 5.0 } else { round_step(0.5 / viewport.scale) };
            shared.send(Command::Edit(grab.dragged_to(world(pointer), step)));
        }
        true
    }
}

fn cursor(part: Part) -> CursorIcon {
    match part {
        Part::Whole => CursorIcon::Move,
        Part::Velocity(_) => CursorIcon::Crosshair,
        Part::Edges(edges) if edges.y == 0.0 => CursorIcon::ResizeHorizontal,
        Part::Edges(edges) if edges.x == 0.0 => CursorIcon::ResizeVertical,
        Part::Edges(edges) if edges.x == edges.y => CursorIcon::ResizeNwSe,
        Part::Edges(_) => CursorIcon::ResizeNeSw,
    }
}
