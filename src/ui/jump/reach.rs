//! Asking whether the player can get to a platform: by pointing on the stage, and in a line under it.

use egui::{Button, CursorIcon, Event, Label, Rect, Response, Ui, vec2};

use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::one_line;
use crate::physics::{PlatformBox, Platforms};
use crate::picture::{Ink, ReachMarks, Stage, Viewport};
use crate::run::jump::Routes;
use crate::scene::Item;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::paint::to_dvec;
use crate::ui::widgets::{from_right, is_touched, row, text};
use crate::workspace::{Command, Viewer};

/// Points. A narrower line may wrap, and is twice as tall.
const ONE_ROW_WIDTH: f32 = 620.0;
/// Points from a platform that still count as on it.
const SLACK: f64 = 4.0;

pub fn line_height(width: f32) -> f32 {
    if width < ONE_ROW_WIDTH { 40.0 } else { 26.0 }
}

pub fn show_line(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect) {
    let viewer = shared.viewer;
    let Some(marks) = viewer.jump().reach_marks().filter(|_| !viewer.hidden().future) else {
        return;
    };
    let (words, ink) = sentence(viewer, &marks, is_touched(ui.ctx()));
    from_right(&mut row(ui, "reach", rect), |ui| {
        ui.spacing_mut().button_padding = vec2(9.0, 2.0);
        if let Some((platform, _)) =
            marks.target.filter(|(_, answer)| answer.replay().is_some() && viewer.can_drag_anything())
            && ui
                .add(Button::new("Show me"))
                .on_hover_text("Play the keys that get there. Undo brings your keys back.")
                .clicked()
        {
            shared.send(Command::PlayJumpTo(platform));
        }
        let label = Label::new(text(words, TextSize::Label.regular(), shared.palette.ink(ink))).wrap();
        row(ui, "answer", ui.available_rect_before_wrap()).add(label);
    });
}

fn sentence(viewer: &Viewer, marks: &ReachMarks, is_touched: bool) -> (String, Ink) {
    if let Some(reason) = marks.search.failure() {
        return (format!("No reach to show: {}.", reason.problem().what), Ink::Muted);
    }
    match &marks.target {
        Some((platform, answer)) if viewer.jump().target().is_some() => {
            let scene = viewer.focused_world().scene();
            let name = one_line(scene.name(Item::Platform(*platform)), 24);
            let name = if name.starts_with("tile_r") { "That tile" } else { &name };
            (format!("{name}: {}", answer.words(scene)), Ink::of_answer(answer))
        }
        _ => {
            let level = marks.routes().map(about_the_level).unwrap_or_default();
            let how = if is_touched { "Tap a platform." } else { "Point at a platform." };
            (format!("The green area is one jump. {level}{how}"), Ink::Muted)
        }
    }
}

fn about_the_level(routes: &Routes) -> String {
    match routes.gap() {
        None => "Every platform can be reached. ".to_owned(),
        Some(_) if routes.is_cut_short() => "The search ended before it found a way to the red dots. ".to_owned(),
        Some(gap) => format!("No way was found to the red dots. The red arrow is {}. ", gap.words()),
    }
}

/// A mouse asks by pointing, and plays the jump with a click. A finger asks with a tap.
pub fn point(shared: &mut Shared<'_>, ui: &Ui, response: &Response, stage: &Stage<'_>, viewport: Viewport) {
    let viewer = shared.viewer;
    let is_finger =
        is_touched(ui.ctx()) && ui.input(|input| input.pointer.hover_pos().is_none() || input.any_touches());
    // A pointer at rest leaves the choice to the keyboard.
    let has_moved = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))));
    let at = if response.clicked() { response.interact_pointer_pos() } else { response.hover_pos() };
    let Some((marks, at)) =
        stage.board.jump.as_ref().zip(at).filter(|_| !viewer.view().is_editing() && !response.dragged())
    else {
        return;
    };
    let Some(platform) = platform_at(stage, viewport.to_world(to_dvec(at - response.rect.min)), SLACK / viewport.scale)
    else {
        return;
    };
    let can_play =
        marks.reach.target.as_ref().is_some_and(|(target, answer)| *target == platform && answer.replay().is_some());
    if can_play && viewer.can_drag_anything() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    if response.clicked() && !is_finger {
        shared.send(Command::PlayJumpTo(platform));
    } else if (has_moved || response.clicked()) && viewer.jump().target() != Some(platform) {
        shared.send(Command::AimAt(platform));
    }
}

/// The nearest within `slack` world pixels.
fn platform_at(stage: &Stage<'_>, at: DVec2, slack: f64) -> Option<usize> {
    let distance = |near: &PlatformBox| at.distance(at.clamp(near.bounds.min, near.bounds.max));
    let around = Aabb::from_center(at, DVec2::splat(slack));
    let platforms = Platforms::new(stage.world, stage.frame);
    let near = platforms.near(&around, 1.0).filter(|near| distance(near) <= slack);
    near.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|near| near.index as usize)
}
