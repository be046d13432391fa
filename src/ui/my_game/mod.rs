//! Step and Compare for a recording: what happened across the top, and under it the stage beside the student's own code.

pub mod dialog;
pub mod habits;
pub mod report;
pub mod roles;

use egui::{Rect, Ui};

use crate::picture::arrange;
use crate::ui::panels::{PanelStates, banners, lanes, sliders, stage, trace};
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::timeline::transport;
use crate::ui::widgets::paint::{to_dvec, to_rect};
use crate::ui::widgets::{card, cut_bottom, cut_top, row, text};
use crate::workspace::OpenGame;

/// Of the width.
const CODE_SHARE: f32 = 0.45;
/// Points.
const LEAST_HEIGHT: f32 = 520.0;
const TITLE_HEIGHT: f32 = 24.0;
const LEAST_STAGE_HEIGHT: f32 = 230.0;
const STACKED_CODE_HEIGHT: f32 = 300.0;
const STACKED_TRACE_HEIGHT: f32 = 240.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates, open: &OpenGame) {
    layout::bottom(ui, transport::height(shared, ui.ctx()), |ui| transport::show(shared, ui));
    if layout::is_narrow(ui.ctx()) {
        return layout::stack(ui, "recording", |ui| stacked(shared, ui, panels, open));
    }
    layout::middle_of_at_least(ui, LEAST_HEIGHT, |ui| {
        banners::show(shared, ui);
        let room = ui.available_rect_before_wrap();
        let is_alone = shared.viewer.shows_only_recording();
        let width = if is_alone { room.width() * CODE_SHARE } else { layout::SIDE_WIDTH };
        let (stage, mut side) = room.split_left_right_at_x(room.max.x - width);
        stages(shared, ui, stage.with_max_x(stage.max.x - GAP), panels, open);
        if is_alone {
            let height = habits::height(shared, ui, side.width(), open);
            let card = cut_bottom(&mut side, height, GAP);
            code_or_numbers(shared, ui, side, panels, open);
            habits::show(shared, ui, card, open);
        } else {
            let height = sliders::height(shared.viewer, 1).min(side.height() * 0.6);
            sliders::show(shared, ui, cut_top(&mut side, height, GAP), 1);
            trace::show(shared, ui, side, &mut panels.table);
        }
    });
}

/// The stage and the code come straight under the headline, and the rest of the report after them.
fn stacked(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates, open: &OpenGame) {
    let viewer = shared.viewer;
    banners::show(shared, ui);
    if !viewer.shows_only_recording() {
        let room = layout::stage_card(ui, 2.0 * LEAST_STAGE_HEIGHT);
        lanes::show(shared, ui, room, &mut panels.stage_editor);
        let room = layout::next_card(ui, sliders::height(viewer, 1));
        sliders::show(shared, ui, room, 1);
        let room = layout::next_card(ui, STACKED_TRACE_HEIGHT);
        return trace::show(shared, ui, room, &mut panels.table);
    }
    let room = layout::next_card(ui, LEAST_STAGE_HEIGHT);
    stages(shared, ui, room, panels, open);
    let room = layout::next_card(ui, STACKED_CODE_HEIGHT);
    code_or_numbers(shared, ui, room, panels, open);
    report::show_advice(shared, ui, open);
    let room = layout::next_card(ui, habits::height(shared, ui, ui.available_width(), open));
    habits::show(shared, ui, room, open);
}

/// A recording that replays one from before a fix has that one beside it, on the same frame and with the same view.
fn stages(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, panels: &mut PanelStates, open: &OpenGame) {
    let (viewer, palette) = (shared.viewer, shared.palette);
    let before = open.board_before(shared.board(), viewer.frame_number()).filter(|_| viewer.shows_only_recording());
    let Some((board, number)) = before else {
        return lanes::show(shared, ui, room, &mut panels.stage_editor);
    };
    let cards = arrange(to_dvec(room.size()), 2, viewer.view().camera().area().size());
    let titled = |ui: &mut Ui, place: usize, title: &str| {
        let mut inside = card(ui, to_rect(room.min, cards[place]));
        row(ui, title, cut_top(&mut inside, TITLE_HEIGHT, 2.0)).label(text(
            title,
            TextSize::Title.bold(),
            palette.text,
        ));
        inside
    };
    let title =
        if number == viewer.frame_number() { "Before".to_owned() } else { format!("Before, on frame {number}") };
    let (first, second) = (titled(ui, 0, &title), titled(ui, 1, "After, with the same keys"));
    stage::picture(shared, ui, &board.stage(0), first);
    stage::show(shared, ui, 0, second, &mut panels.stage_editor);
}

/// A recording without lines has only the numbers.
fn code_or_numbers(shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect, panels: &mut PanelStates, open: &OpenGame) {
    if shared.viewer.has_recorded_lines() {
        panels.code.show_recording(shared, ui, &mut room, open);
    }
    trace::show(shared, ui, room, &mut panels.table);
}
