//! The screen of a lesson, and of presenter mode: a sentence, the stage with the code or a plot, and the question.

pub mod aside;
mod class;
pub mod excerpts;
mod lab;
pub mod lesson_menus;
pub mod progress;
pub mod question;
pub mod summary;
pub mod sums;

use egui::{Align, Button, Label, Layout, Rect, ScrollArea, Ui, vec2};

use crate::base::text::Named;
use crate::ui::actions::Action;
use crate::ui::panels::{PanelStates, banners, lanes, sliders};
use crate::ui::safe_speeds;
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::teaching::aside::Aside;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::timeline::transport;
use crate::ui::widgets::slider::SLIDER_HEIGHT;
use crate::ui::widgets::{CARD_PADDING, card, column, cut_bottom, cut_top, from_right, quiet, row, text};
use crate::workspace::{Control, OpenLesson, Summary, Unit};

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
    let viewer = shared.viewer;
    if let Some(open) = shared.activity.lesson().filter(|open| open.class().is_some()) {
        match open.grid() {
            Some(grid) => return class::show(shared, ui, grid),
            None => class::way_back(shared, ui),
        }
    }
    if let Some((lesson, lab)) = shared.activity.lesson().zip(shared.activity.lab()) {
        return lab::show(shared, ui, panels, lesson, lab);
    }
    if let Some(teaching) = shared.activity.lesson()
        && !viewer.view().is_presenting()
    {
        layout::bottom(ui, transport::height(shared, ui.ctx()), |ui| transport::show_in_lesson(shared, ui, teaching));
    }
    if let Some(answers) = shared.activity.lesson().and_then(OpenLesson::summary) {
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
        if let Some(aside) = Aside::of(viewer, shared.activity.lesson()) {
            let (stage, rest) = room.split_left_right_at_x(room.max.x - aside.width(room.width()));
            aside.show(shared, ui, rest, panels);
            room = stage.with_max_x(stage.max.x - GAP);
        }
        stage_or_chart(shared, ui, room, panels);
    });
}

/// For a phone. The question stays at the bottom, and the rest scrolls above it if it must.
fn stacked(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let viewer = shared.viewer;
    let open = shared.activity.lesson();
    layout::middle(ui, |ui| {
        banners::notices(shared, ui);
        let mut room = ui.available_rect_before_wrap();
        question_card(shared, ui, &mut room, &[]);
        let is_walk = open.is_some_and(OpenLesson::is_walk);
        let is_asking = open.is_some_and(|open| open.open_question().is_some());
        let controls = if is_asking || viewer.safe_speeds().is_some() { Vec::new() } else { step_controls(shared) };
        let aside = Aside::of(viewer, shared.activity.lesson());
        let scroll = ScrollArea::vertical().id_salt(open.map(OpenLesson::index)).auto_shrink(false);
        scroll.show(&mut column(ui, "page", room), |ui| {
            let mut rest = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), f32::INFINITY));
            let top = rest.min.y;
            sentence(shared, ui, &mut rest);
            let controls_height = controls.len() as f32 * SLIDER_HEIGHT + 2.0 * CARD_PADDING.y;
            let below = [
                aside.as_ref().map(|aside| aside.least_height(is_walk)),
                (!controls.is_empty()).then_some(controls_height),
            ];
            let free = room.height() - (rest.min.y - top);
            let least = match viewer.safe_speeds() {
                Some(_) => LEAST_CHART_HEIGHT,
                None if viewer.timeline().unit() == Unit::Line => LEAST_LANE_HEIGHT + CAPTION_ROOM,
                None => LEAST_LANE_HEIGHT * viewer.lanes().shown().len() as f32,
            };
            let height = (free - below.iter().flatten().map(|height| height + GAP).sum::<f32>()).max(least);
            stage_or_chart(shared, ui, cut_top(&mut rest, height, GAP), panels);
            if let Some(aside) = aside {
                aside.show(shared, ui, cut_top(&mut rest, aside.least_height(is_walk), GAP), panels);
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
    match shared.viewer.safe_speeds() {
        Some(map) => safe_speeds::charts(shared, ui, room, &map, &mut panels.heat_maps),
        None => lanes::show(shared, ui, room, &mut panels.stage_editor),
    }
}

/// Takes its room from the bottom, and returns whether there is a question. `controls` go beside it.
fn question_card(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, controls: &[&Control]) -> bool {
    let Some((open, quiz)) = shared.activity.lesson().and_then(|open| Some((open, open.card().quiz.as_ref()?))) else {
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
    let viewer = shared.viewer;
    let controls = step_controls(shared);
    let stack_height = controls.len() as f32 * SLIDER_HEIGHT;
    if question_card(shared, ui, room, &controls) {
        return;
    }
    if controls.is_empty() || viewer.safe_speeds().is_some() {
        return;
    }
    if shared.activity.lesson().is_none() && viewer.lanes().shown().len() > 2 {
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

fn step_controls<'a>(shared: &Shared<'a>) -> Vec<&'a Control> {
    let viewer = shared.viewer;
    let scene = viewer.scene();
    let is_wanted = |control: &&Control| match shared.activity.lesson() {
        Some(_) => scene.view.controls.contains(&control.param),
        None => control.primary && control.idle_because(scene).is_none(),
    };
    let controls = match shared.activity.lesson() {
        Some(open) if open.is_challenge() => open.challenge_controls().iter().collect(),
        Some(_) => viewer.document().controls().iter().collect(),
        None => viewer.relevance().controls(),
    };
    controls.into_iter().filter(is_wanted).take(MOST_CONTROLS).collect()
}

fn sentence(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect) {
    let viewer = shared.viewer;
    let palette = shared.palette;
    let (heading, words) = match shared.activity.lesson() {
        Some(open) if open.is_at_summary() => {
            let words = match open.summary().filter(Summary::has_answers) {
                Some(summary) => format!("Your first answers: {}.", summary.tally()),
                None => "These were its questions. Click one to go back to it.".to_owned(),
            };
            ("The end of the lesson".to_owned(), words)
        }
        Some(open) if open.lesson().steps.len() == 1 => (open.step().title.clone(), open.card().say.clone()),
        Some(open) => {
            let ending = if open.is_at_the_end(viewer) { "  ·  The end of the lesson" } else { "" };
            (
                format!("{} of {}  ·  {}{ending}", open.index() + 1, open.lesson().steps.len(), open.step().title),
                open.card().say.clone(),
            )
        }
        None if viewer.hidden().verdicts => (shared.title(), "What happens next?".to_owned()),
        None if viewer.timeline().is_steering() => (shared.title(), "← → move, Space jumps, Enter pauses.".to_owned()),
        None => (shared.title(), viewer.about()),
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
        if viewer.view().is_presenting() {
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
    let onward = transport::forward_label(shared.viewer, shared.activity.lesson());
    let palette = shared.palette;
    let small = |label: &str| text(label, TextSize::Note.regular(), palette.muted);
    shared.action_button(ui, Action::Present, quiet(small("Exit")));
    if shared.viewer.safe_speeds().is_some() && shared.activity.lesson().is_none() {
        return;
    }
    shared.action_button(ui, Action::Forward, Button::new(small(onward)).min_size(vec2(58.0, 0.0)));
    shared.action_button(ui, Action::Back, quiet(small(Action::Back.name())));
    ui.add_space(12.0);
    let is_at_summary = shared.activity.lesson().is_some_and(OpenLesson::is_at_summary);
    if shared.viewer.safe_speeds().is_none() && !is_at_summary {
        ui.label(text(format!("Frame {}", shared.viewer.frame()), TextSize::Body.bold(), palette.text));
    }
}
