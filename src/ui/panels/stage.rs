//! A lane's picture, with the pointer gestures that move the shared camera.

use egui::{CursorIcon, Id, Label, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo};

use crate::base::geometry::{DVec2, tidy};
use crate::lesson::quiz::Guess;
use crate::physics::Shape;
use crate::picture::{Figure, RecordedLines, Stage, Viewport, round_step, time_bars};
use crate::ui::jump::reach;
use crate::ui::panels::stage_editor::StageEditor;
use crate::ui::panels::tile_menu;
use crate::ui::screens::layout::is_narrow;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::paint::{measure, paint, to_dvec, to_rect};
use crate::ui::widgets::swipe::{scroll_page, swipe};
use crate::ui::widgets::text;
use crate::workspace::{Command, GameCommand, LessonCommand};

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, lane: usize, mut rect: Rect, editor: &mut StageEditor) {
    let board = shared.board();
    let stage = board.stage(lane);
    let (size, magnifier) = stage.beside_magnifier(to_dvec(rect.size()));
    if let Some((magnified, place)) = magnifier {
        picture(shared, ui, &magnified, to_rect(rect.min, place));
    }
    rect.set_width(size.x as f32);
    let figure = picture(shared, ui, &stage, rect);
    if shared.viewer.is_out_of_date(lane) {
        dim(shared, ui, rect);
    }
    let response = ui.interact(rect, Id::unique(("stage", lane)), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Stage {}", lane + 1)));
    if shared.board().guess.is_some_and(|mark| !mark.is_revealed) {
        place_ghost(shared, ui, &response, figure.viewport);
    } else {
        let has_a_handle = editor.gestures(shared, ui, &response, &stage, figure.viewport);
        gestures(shared, ui, &response, lane, figure.viewport, has_a_handle);
        reach::point(shared, ui, &response, &stage, figure.viewport);
        let pointer = response.interact_pointer_pos().map(|at| figure.viewport.to_world(to_dvec(at - rect.min)));
        let is_on_sprite = pointer.is_some_and(|point| sprite_at(shared, lane, point, figure.viewport).is_some());
        tile_menu::on_stage(shared, ui, &response, figure.viewport, is_on_sprite);
    }
    if lane == 0 {
        ease_the_view(shared, ui, figure.viewport);
    }
}

/// For the last good run, while the lane's code does not compile.
fn dim(shared: &Shared<'_>, ui: &mut Ui, rect: Rect) {
    ui.painter().rect_filled(rect, 0.0, shared.palette.paper.gamma_multiply(0.6));
    let words = text("The code has an error. This is its last good run.", TextSize::Body.bold(), shared.palette.text);
    let label = Label::new(words.background_color(shared.palette.paper)).selectable(false);
    ui.place(rect.with_max_y(rect.min.y + 60.0), label);
}

/// Only the stage knows how much of the world is in view, and only the window has a clock.
fn ease_the_view(shared: &mut Shared<'_>, ui: &Ui, viewport: Viewport) {
    if shared.viewer.view().is_easing() {
        shared.send(Command::Ease { seconds: ui.input(|input| input.stable_dt).into() });
    } else if shared.viewer.has_a_new_path() {
        shared.send(Command::KeepPathIn(viewport.visible()));
    }
}

pub fn sweep_time_bars(shared: &Shared<'_>, ui: &Ui, rect: Rect) {
    let painter = ui.painter();
    let lines_run = shared.viewer.lines_run();
    let steps = lines_run.as_ref().map_or(&[][..], |lines| lines.steps());
    let figure = time_bars(steps, rect.width().into(), &|text, font| measure(painter, text, font));
    paint(painter, rect.min, &figure, shared.palette);
}

pub fn picture(shared: &Shared<'_>, ui: &Ui, stage: &Stage<'_>, rect: Rect) -> Figure {
    let painter = ui.painter();
    let figure = stage.draw(to_dvec(rect.size()), &|text, font| measure(painter, text, font));
    paint(painter, rect.min, &figure, shared.palette);
    figure
}

fn gestures(
    shared: &mut Shared<'_>,
    ui: &Ui,
    response: &Response,
    lane: usize,
    viewport: Viewport,
    has_a_handle: bool,
) {
    let pointer = response.hover_pos().map(|at| viewport.to_world(to_dvec(at - response.rect.min)));
    let is_editing = shared.viewer.view().is_editing();
    if response.dragged() && !has_a_handle && is_for_the_page(ui) {
        scroll_page(ui, response);
    } else if response.dragged() && !has_a_handle {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if response.drag_delta() != Vec2::ZERO {
            shared.send(Command::Pan(-to_dvec(response.drag_delta()) / viewport.scale));
        }
    }
    if response.hovered() {
        /// Points of scrolling that zoom by a factor of e.
        const WHEEL: f32 = 300.0;
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / WHEEL).exp());
        if factor != 1.0 {
            shared.send(Command::Zoom { factor: factor.into(), about: pointer });
        }
    }
    let other_box = pointer.and_then(|point| recorded_box_at(shared, point, viewport));
    if let Some((_, name)) = other_box.as_ref().filter(|_| !response.dragged()) {
        response.clone().on_hover_cursor(CursorIcon::PointingHand).on_hover_text_at_pointer(format!("Follow {name}"));
    }
    if response.double_clicked() && !is_editing {
        shared.send(Command::Fit);
    } else if let Some((index, _)) = other_box.filter(|_| response.clicked()) {
        shared.send(GameCommand::Choose(index));
    } else if response.clicked() && shared.activity.lesson().is_none() {
        shared.send(Command::Focus(lane));
        if !is_editing
            && let Some(point) = pointer
            && let Some(sprite) = sprite_at(shared, lane, point, viewport)
        {
            shared.send(Command::SelectSprite(sprite));
        }
    }
}

/// On a phone one finger scrolls the page, and two move the stage.
fn is_for_the_page(ui: &Ui) -> bool {
    is_narrow(ui.ctx()) && swipe(ui).is_some()
}

fn place_ghost(shared: &mut Shared<'_>, ui: &Ui, response: &Response, viewport: Viewport) {
    /// Points from the ghost's centre at which a finger takes hold of it.
    const FINGER_REACH: f64 = 32.0;
    let has_hold = response.id.with("has the ghost");
    let pressed_at = ui.input(|input| input.pointer.press_origin().filter(|_| input.pointer.any_pressed()));
    if let Some((at, mark)) = pressed_at.zip(shared.board().guess) {
        let is_near = viewport.point(mark.center).distance(to_dvec(at - response.rect.min)) <= FINGER_REACH;
        ui.data_mut(|data| data.insert_temp(has_hold, is_near));
    }
    if is_for_the_page(ui) && ui.data(|data| data.get_temp(has_hold)) != Some(true) {
        return scroll_page(ui, response);
    }
    if response.hovered() {
        ui.ctx().set_cursor_icon(CursorIcon::Move);
    }
    if let Some(at) = response.interact_pointer_pos() {
        // Whole pixels, unless the stage is too far out or too close for that.
        let step = if (4.0..60.0).contains(&viewport.scale) { 1.0 } else { round_step(4.0 / viewport.scale) };
        let center = ((viewport.to_world(to_dvec(at - response.rect.min)) / step).round() * step).map(tidy);
        if shared.board().guess.is_some_and(|mark| mark.center != center) {
            shared.send(LessonCommand::Guess(Guess::Place(center)));
        }
    }
}

fn sprite_at(shared: &Shared<'_>, lane: usize, point: DVec2, viewport: Viewport) -> Option<usize> {
    let slack = DVec2::splat(6.0 / viewport.scale);
    let run = &shared.viewer.lanes().shown()[lane];
    let states = run.frame(shared.viewer.frame().min(run.last_frame())).sprites;
    let mut sprites = shared.viewer.scene().sprites.iter().zip(states);
    sprites.rposition(|(sprite, state)| Shape::whole(sprite).at(state.body.center).grown(slack).contains(point))
}

/// The smallest of a recording's boxes under the pointer and its name, unless that is the chosen one.
fn recorded_box_at(shared: &Shared<'_>, point: DVec2, viewport: Viewport) -> Option<(usize, String)> {
    let (viewer, slack) = (shared.viewer, DVec2::splat(4.0 / viewport.scale));
    let game = shared.activity.game().filter(|_| viewer.shows_only_recording())?.game();
    let places = game.recording.places(viewer.frame_number(), viewer.recorded_lines().map(RecordedLines::latest));
    let under = places.filter(|(_, bounds)| bounds.grown(slack).contains(point));
    let (index, _) =
        under.min_by(|(_, a), (_, b)| a.size().element_product().total_cmp(&b.size().element_product()))?;
    (game.roles.player != Some(index)).then(|| (index, game.recording.boxes[index].name.clone()))
}
