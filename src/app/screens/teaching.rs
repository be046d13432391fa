//! The screen of a lesson, and of presenter mode: a sentence, the stage with the code or a plot, and the question.

use egui::{Align, Button, Label, Layout, Rect, Ui, vec2};

use super::{layout, map};
use crate::app::actions::Action;
use crate::app::panels::{PanelStates, banners, code, lanes, plot, question, sliders, transport};
use crate::app::preferences::Preferences;
use crate::app::shared::Shared;
use crate::app::theme::{GAP, TextSize};
use crate::app::widgets::slider::SLIDER_HEIGHT;
use crate::app::widgets::{CARD_PADDING, card, column, cut_bottom, cut_top, from_right, quiet, row, text};
use crate::lesson::Show;
use crate::text::Named;
use crate::workspace::{Control, Workspace};

/// Points.
const CONTROLS_WIDTH: f32 = 250.0;
const MOST_CONTROLS: usize = 3;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates, preferences: &Preferences) {
    let workspace = shared.workspace;
    if let Some(teaching) = workspace.lesson()
        && !workspace.teaching().is_presenting()
    {
        layout::bottom(ui, transport::height(shared.workspace, ui.ctx()), |ui| {
            transport::show_in_lesson(shared, ui, teaching, preferences)
        });
    }
    layout::middle(ui, |ui| {
        banners::notices(shared, ui);
        let mut room = ui.available_rect_before_wrap();
        sentence(shared, ui, &mut room);
        question_and_controls(shared, ui, &mut room);
        if let Some(map) = workspace.map() {
            map::charts(shared, ui, room, &map, &mut panels.heat_maps);
        } else {
            beside_the_stage(shared, ui, &mut room, panels);
            lanes::show(shared, ui, room, &mut panels.stage_editor);
        }
    });
}

/// Takes its room from the bottom, or from the right.
fn question_and_controls(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect) {
    let workspace = shared.workspace;
    let controls = step_controls(workspace);
    let stack_height = controls.len() as f32 * SLIDER_HEIGHT;
    if let Some(teaching) = workspace.lesson()
        && let Some(quiz) = &teaching.card().quiz
    {
        let beside = if controls.is_empty() { 0.0 } else { CONTROLS_WIDTH + 2.0 * GAP };
        let words = question::height(shared, ui, quiz, room.width() - 2.0 * CARD_PADDING.x - beside);
        let inside = card(ui, cut_bottom(room, words.max(stack_height - 4.0) + 2.0 * CARD_PADDING.y, GAP));
        question::show(shared, &mut column(ui, "question", inside.with_max_x(inside.max.x - beside)), teaching, quiz);
        // Before the reveal, a slider would change the question.
        if teaching.open_question().is_none() {
            stacked_controls(shared, ui, &controls, inside.with_min_x(inside.max.x - CONTROLS_WIDTH));
        }
        return;
    }
    if controls.is_empty() || workspace.map().is_some() {
        return;
    }
    if workspace.lesson().is_none() && workspace.lanes().shown().len() > 2 {
        // Three or four lanes need all the height there is, so the controls go beside them.
        let (lanes, side) = room.split_left_right_at_x(room.max.x - CONTROLS_WIDTH);
        let inside = card(ui, side.with_max_y(side.min.y + stack_height + 2.0 * CARD_PADDING.y));
        stacked_controls(shared, ui, &controls, inside);
        *room = lanes.with_max_x(lanes.max.x - GAP);
    } else {
        let inside = card(ui, cut_bottom(room, SLIDER_HEIGHT + CARD_PADDING.y, GAP));
        controls_in_a_row(shared, ui, &controls, inside.expand2(vec2(0.0, 3.0)));
    }
}

fn stacked_controls(shared: &mut Shared<'_>, ui: &mut Ui, controls: &[&Control], room: Rect) {
    let mut rest = room.expand2(vec2(0.0, 2.0));
    for control in controls {
        sliders::control(shared, ui, control, cut_top(&mut rest, SLIDER_HEIGHT, 0.0));
    }
}

fn controls_in_a_row(shared: &mut Shared<'_>, ui: &mut Ui, controls: &[&Control], room: Rect) {
    let width = (room.width() + 3.0 * GAP) / MOST_CONTROLS as f32;
    for (index, control) in controls.iter().enumerate() {
        let corner = room.min + vec2(index as f32 * width, 0.0);
        sliders::control(shared, ui, control, Rect::from_min_size(corner, vec2(width - 3.0 * GAP, SLIDER_HEIGHT)));
    }
}

fn step_controls(workspace: &Workspace) -> Vec<&Control> {
    let scene = workspace.scene();
    let is_wanted = |control: &&Control| match workspace.lesson() {
        Some(_) => scene.view.controls.contains(&control.param),
        None => control.primary && control.idle_because(scene).is_none(),
    };
    workspace.document().controls().iter().filter(is_wanted).take(MOST_CONTROLS).collect()
}

fn sentence(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect) {
    let workspace = shared.workspace;
    let palette = shared.palette;
    let (heading, words) = match workspace.lesson() {
        Some(open) => {
            let ending = if workspace.is_at_the_lessons_end() { "  ·  The end of the lesson" } else { "" };
            (
                format!("{} of {}  ·  {}{ending}", open.index() + 1, open.lesson().steps.len(), open.step().title),
                open.card().say.clone(),
            )
        }
        None if workspace.teaching().hidden().verdicts => (workspace.title(), "What happens next?".to_owned()),
        None if workspace.timeline().is_steering() => {
            (workspace.title(), "← → move, Space jumps, Enter pauses.".to_owned())
        }
        None => (workspace.title(), workspace.about()),
    };
    let words = ui.painter().layout(words, TextSize::Lead.regular(), palette.text, room.width() - 2.0 * CARD_PADDING.x);
    let mut strip = cut_top(room, 22.0 + words.size().y, GAP).shrink2(vec2(CARD_PADDING.x, 0.0));
    let mut header = row(ui, "heading", cut_top(&mut strip, 20.0, 1.0));
    from_right(&mut header, |ui| {
        if workspace.teaching().is_presenting() {
            presenter_buttons(shared, ui);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(text(heading, TextSize::Label.bold(), palette.accent)).truncate());
        });
    });
    column(ui, "sentence", strip).label(words);
}

/// Laid out from the right. These buttons are for a mouse; a clicker needs none of them.
fn presenter_buttons(shared: &mut Shared<'_>, ui: &mut Ui) {
    ui.spacing_mut().button_padding = vec2(7.0, 1.0);
    ui.spacing_mut().item_spacing.x = 2.0;
    let onward = transport::forward_label(shared.workspace);
    let palette = shared.palette;
    let small = |label: &str| text(label, TextSize::Note.regular(), palette.muted);
    shared.action_button(ui, Action::Present, quiet(small("Exit")));
    if shared.workspace.map().is_some() && shared.workspace.lesson().is_none() {
        return;
    }
    shared.action_button(ui, Action::Forward, Button::new(small(onward)).min_size(vec2(58.0, 0.0)));
    shared.action_button(ui, Action::Back, quiet(small(Action::Back.name())));
    ui.add_space(12.0);
    if shared.workspace.map().is_none() {
        ui.label(text(format!("Frame {}", shared.workspace.frame()), TextSize::Body.bold(), palette.text));
    }
}

/// The code, plot or table. It takes its room from the right.
fn beside_the_stage(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, panels: &mut PanelStates) {
    let workspace = shared.workspace;
    let show = match workspace.lesson().map(|teaching| teaching.step().show) {
        Some(Show::Code) if workspace.teaching().hidden().rules => Show::Plot,
        Some(show) => show,
        None if workspace.walkthrough().is_none() => Show::Stage,
        None if workspace.view().shows_code() => Show::Code,
        None => Show::Plot,
    };
    if !matches!(show, Show::Code | Show::Plot | Show::Table) {
        return;
    }
    let width = (room.width() * 0.4).clamp(440.0, 520.0).min(room.width() / 2.0);
    let (stage, rest) = room.split_left_right_at_x(room.max.x - width);
    *room = stage.with_max_x(stage.max.x - GAP);
    let mut inside = card(ui, rest);
    if show == Show::Table {
        return panels.table.show(shared, ui, inside);
    }
    let mut header = row(ui, "beside the stage", cut_top(&mut inside, 22.0, 4.0));
    match workspace.walkthrough() {
        Some(lines) if show == Show::Code => {
            code::plain_header(shared, &mut header);
            panels.code.show(shared, ui, inside, &lines);
        }
        _ => {
            header.label(plot::title(shared));
            plot::show(shared, ui, inside);
        }
    }
}
