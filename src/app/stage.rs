//! A lane's picture, with the pointer gestures that move the shared camera.

use egui::{CursorIcon, Id, Rect, Response, Role, Sense, Ui, WidgetInfo};

use super::Panels;
use super::paint::{measure, paint, to_dvec, to_rect};
use crate::figure::{Figure, Stage, Viewport, round_step, time_bars};
use crate::geometry::{DVec2, tidy};
use crate::physics::Shape;
use crate::quiz::Guess;
use crate::workspace::Command;

impl Panels<'_> {
    pub(super) fn stage(&mut self, ui: &mut Ui, lane: usize, mut rect: Rect) {
        let stage = self.workspace.stage(lane);
        let (size, magnifier) = stage.beside_magnifier(to_dvec(rect.size()));
        magnifier.into_iter().for_each(|(stage, place)| _ = self.picture(ui, &stage, to_rect(rect.min, place)));
        rect.set_width(size.x as f32);
        let figure = self.picture(ui, &stage, rect);
        let response = ui.interact(rect, Id::unique(("stage", lane)), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Stage {}", lane + 1)));
        self.gestures(ui, &response, lane, figure.viewport);
    }

    pub(super) fn time_bars(&self, ui: &Ui, rect: Rect) {
        let painter = ui.painter();
        let figure =
            time_bars(self.workspace.steps_so_far(), rect.width().into(), &|text, font| measure(painter, text, font));
        paint(painter, rect.min, &figure, self.palette);
    }

    fn picture(&self, ui: &Ui, stage: &Stage<'_>, rect: Rect) -> Figure {
        let painter = ui.painter();
        let figure = stage.draw(to_dvec(rect.size()), &|text, font| measure(painter, text, font));
        paint(painter, rect.min, &figure, self.palette);
        figure
    }

    fn gestures(&mut self, ui: &Ui, response: &Response, lane: usize, viewport: Viewport) {
        let pointer = response.hover_pos().map(|at| viewport.to_world(to_dvec(at - response.rect.min)));
        if self.workspace.guess_mark().is_some_and(|mark| !mark.is_revealed) {
            return self.place_ghost(ui, response, viewport);
        }
        let is_editing = self.workspace.is_editing();
        let has_an_item = is_editing && self.edit_gestures(ui, response, viewport);
        if response.dragged() && !has_an_item {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            if response.drag_delta() != egui::Vec2::ZERO {
                self.send(Command::Pan(-to_dvec(response.drag_delta()) / viewport.scale));
            }
        }
        if response.hovered() {
            /// Points of scrolling that zoom by a factor of e.
            const WHEEL: f32 = 300.0;
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL).exp());
            if factor != 1.0 {
                self.send(Command::Zoom { factor: factor.into(), about: pointer });
            }
        }
        if response.double_clicked() && !is_editing {
            self.send(Command::Fit);
        } else if response.clicked() && self.workspace.lesson().is_none() {
            self.send(Command::Focus(lane));
            if let Some(sprite) =
                pointer.filter(|_| !is_editing).and_then(|point| self.sprite_at(lane, point, viewport))
            {
                self.send(Command::SelectSprite(sprite));
            }
        }
    }

    fn place_ghost(&mut self, ui: &Ui, response: &Response, viewport: Viewport) {
        if response.hovered() {
            ui.ctx().set_cursor_icon(CursorIcon::Move);
        }
        if let Some(at) = response.interact_pointer_pos() {
            // Whole pixels, unless the stage is too far out or too close for that.
            let step = if (4.0..60.0).contains(&viewport.scale) { 1.0 } else { round_step(4.0 / viewport.scale) };
            let center = ((viewport.to_world(to_dvec(at - response.rect.min)) / step).round() * step).map(tidy);
            if self.workspace.guess_mark().is_some_and(|mark| mark.center != center) {
                self.send(Command::Guess(Guess::Place(center)));
            }
        }
    }

    fn sprite_at(&self, lane: usize, point: DVec2, viewport: Viewport) -> Option<usize> {
        let slack = DVec2::splat(6.0 / viewport.scale);
        let states = self.workspace.runs()[lane].frame(self.workspace.frame()).sprites;
        let mut sprites = self.workspace.scene().sprites.iter().zip(states);
        sprites.rposition(|(sprite, state)| Shape::whole(sprite).at(state.body.center).grown(slack).contains(point))
    }
}
