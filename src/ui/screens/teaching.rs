//! The screen of a lesson, and of presenter mode: a sentence, the stage with the code or a plot, and the question.

use egui::{Align, Button, Label, Layout, Rect, ScrollArea, Ui, vec2};

use super::aside::Aside;
use super::{layout, map};
use crate::base::text::Named;
use crate::ui::actions::Action;
use crate::ui::panels::{PanelStates, banners, lanes, question, sliders, summary, transport};
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::slider::SLIDER_HEIGHT;
use crate::ui::widgets::{CARD_PADDING, card, column, cut_bottom, cut_top, from_right, quiet, row, text};
use crate::workspace::{Control, OpenLesson, Unit, Workspace};

/// Points.
const CONTROLS_WIDTH: f32 = 250.0;
const LEAST_LANE_HEIGHT: f32 = 200.0;
const LEAST_CHART_HEIGHT: f32 = 380.0;
/// For the sentence on the line that has just run.
const CAPTION_ROOM: f32 = 70.0;
const MOST_CONTROLS: usize = 3;
/// Of the screen's height. A longer question scrolls.
const MOST_QUESTION_SHARE: f32 = 0.6;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let workspace = shared.workspace;
    if let Some(teaching) = workspace.lesson()
        && !workspace.teaching().is_presenting()
    {
        layout::bottom(ui, transport::height(shared.workspace, ui.ctx()), |ui| {
            transport::show_in_lesson(shared, ui, teaching)
        });
    }
    if let Some(answers) = workspace.lesson().and_then(OpenLesson::summary) {
        return layout::middle(ui, |ui| {
            banners::notices(shared, ui);
            let mut room = ui.available_rect_before_wrap();
            sentence(shared, ui, &mut room);
            let inside = card(ui, room);
            summary::show(shared, &mut column(ui, "summary", inside), &answers);
        });
    }
    if layout::is_narrow(ui.ctx()) {
        return stacked(shared, ui, panels);
    }
    layout::middle(ui, |ui| {
        banners::notices(shared, ui);
        let mut room = ui.available_rect_before_wrap();
        sentence(shared, ui, &mut room);
        question_and_controls(shared, ui, &mut room);
        if let Some(aside) = Aside::of(workspace) {
            let (stage, rest) = room.split_left_right_at_x(room.max.x - aside.width(room.width()));
            aside.show(shared, ui, rest, panels);
            room = stage.with_max_x(stage.max.x - GAP);
        }
        stage_or_chart(shared, ui, room, panels);
    });
}

/// For a phone. The question stays at the bottom, and the rest scrolls above it if it must.
fn stacked(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let workspace = shared.workspace;
    let open = workspace.lesson();
    layout::middle(ui, |ui| {
        banners::notices(shared, ui);
        let mut room = ui.available_rect_before_wrap();
        question_card(shared, ui, &mut room, &[]);
        let is_asking = open.is_some_and(|open| open.open_question().is_some());
        let controls = if is_asking || workspace.map().is_some() { Vec::new() } else { step_controls(workspace) };
        let aside = Aside::of(workspace);
        let scroll = ScrollArea::vertical().id_salt(open.map(OpenLesson::index)).auto_shrink(false);
        scroll.show(&mut column(ui, "page", room), |ui| {
            let mut rest = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), f32::INFINITY));
            let top = rest.min.y;
            sentence(shared, ui, &mut rest);
            let controls_height = controls.len() as f32 * SLIDER_HEIGHT + 2.0 * CARD_PADDING.y;
            let below = [
                aside.as_ref().map(|aside| aside.least_height(workspace)),
                (!controls.is_empty()).then_some(controls_height),
            ];
            let free = room.height() - (rest.min.y - top);
            let least = match workspace.map() {
                Some(_) => LEAST_CHART_HEIGHT,
                None if workspace.timeline().unit() == Unit::Line => LEAST_LANE_HEIGHT + CAPTION_ROOM,
                None => LEAST_LANE_HEIGHT * workspace.lanes().shown().len() as f32,
            };
            let height = (free - below.iter().flatten().map(|height| height + GAP).sum::<f32>()).max(least);
            stage_or_chart(shared, ui, cut_top(&mut rest, height, GAP), panels);
            if let Some(aside) = aside {
                aside.show(shared, ui, cut_top(&mut rest, aside.least_height(workspace), GAP), panels);
            }
            if !controls.is_empty() {
                let inside = card(ui, cut_top(&mut rest, controls_height, GAP));
                stacked_controls(shared, ui, &controls, inside);
            }
            ui.expand_to_include_y(rest.min.y - GAP);
        });
    });
}

fn stage_or_chart(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, panels: &mut PanelStates) {
    match shared.workspace.map() {
        Some(map) => map::charts(shared, ui, room, &map, &mut panels.heat_maps),
        None => lanes::show(shared, ui, room, &mut panels.stage_editor),
    }
}

/// Takes its room from the bottom, and returns whether there is a question. `controls` go beside it.
fn question_card(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, controls: &[&Control]) -> bool {
    let Some((open, quiz)) = shared.workspace.lesson().and_then(|open| Some((open, open.card().quiz.as_ref()?))) else {
        return false;
    };
    let beside = if controls.is_empty() { 0.0 } else { CONTROLS_WIDTH + 2.0 * GAP };
    let words = question::height(shared, ui, open, quiz, room.width() - 2.0 * CARD_PADDING.x - beside);
    let most = room.height() * MOST_QUESTION_SHARE;
    let height = words.min(most).max(controls.len() as f32 * SLIDER_HEIGHT - 4.0);
    let inside = card(ui, cut_bottom(room, height + 2.0 * CARD_PADDING.y, GAP));
    let mut left = column(ui, "question", inside.with_max_x(inside.max.x - beside));
    if words > most {
        ScrollArea::vertical().id_salt(open.index()).show(&mut left, |ui| question::show(shared, ui, open, quiz));
    } else {
        question::show(shared, &mut left, open, quiz);
    }
    // Before the reveal, a slider would change the question.
    if open.open_question().is_none() {
        stacked_controls(shared, ui, controls, inside.with_min_x(inside.max.x - CONTROLS_WIDTH));
    }
    true
}

/// Takes its room from the bottom, or from the right.
fn question_and_controls(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect) {
    let workspace = shared.workspace;
    let controls = step_controls(workspace);
    let stack_height = controls.len() as f32 * SLIDER_HEIGHT;
    if question_card(shared, ui, room, &controls) {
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
    let controls = match workspace.lesson() {
        Some(open) if open.is_challenge() => open.challenge_controls().iter().collect(),
        Some(_) => workspace.document().controls().iter().collect(),
        None => workspace.controls(),
    };
    controls.into_iter().filter(is_wanted).take(MOST_CONTROLS).collect()
}

fn sentence(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect) {
    let workspace = shared.workspace;
    let palette = shared.palette;
    let (heading, words) = match workspace.lesson() {
        Some(open) if open.is_at_summary() => {
            let tally = open.summary().map(|summary| summary.tally()).unwrap_or_default();
            ("The end of the lesson".to_owned(), format!("Your first answers: {tally}."))
        }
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
    let words = ui.painter().layout(
        words,
        question::text_size(ui).regular(),
        palette.text,
        room.width() - 2.0 * CARD_PADDING.x,
    );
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
    let is_at_summary = shared.workspace.lesson().is_some_and(OpenLesson::is_at_summary);
    if shared.workspace.map().is_none() && !is_at_summary {
        ui.label(text(format!("Frame {}", shared.workspace.frame()), TextSize::Body.bold(), palette.text));
    }
}
