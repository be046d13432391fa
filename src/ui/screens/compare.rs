//! Compare: the lanes side by side, with the sliders and the focused lane's numbers.

use egui::Ui;

use crate::picture::{HEADER_HEIGHT, ONE_LINE_WIDTH};
use crate::ui::panels::{PanelStates, banners, inspector, lanes, sliders, trace, values};
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::theme::GAP;
use crate::ui::timeline::transport;
use crate::ui::widgets::{column, cut_top};

const SLIDER_COLUMNS: usize = 1;
/// Points.
const SENTENCE_HEIGHT: f32 = 40.0;
const LEAST_LANE_HEIGHT: f32 = 104.0;
const STACKED_LANES_HEIGHT: f32 = 480.0;
const STACKED_SIDE_HEIGHT: f32 = 560.0;
const STACKED_TRACE_HEIGHT: f32 = 240.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    layout::bottom(ui, transport::height(shared, ui.ctx()), |ui| transport::show(shared, ui));
    if layout::is_narrow(ui.ctx()) {
        return layout::stack(ui, "compare", |ui| stacked(shared, ui, panels));
    }
    layout::side(ui, layout::SIDE_WIDTH, |ui| side(shared, ui, panels));
    layout::middle_of_at_least(ui, SENTENCE_HEIGHT + least_height_of_lanes(shared, ui), |ui| {
        banners::show(shared, ui);
        lanes::show(shared, ui, ui.available_rect_before_wrap(), &mut panels.stage_editor);
    });
}

fn least_height_of_lanes(shared: &Shared<'_>, ui: &Ui) -> f32 {
    let second_line = if f64::from(ui.available_width()) < ONE_LINE_WIDTH { HEADER_HEIGHT as f32 } else { 0.0 };
    (LEAST_LANE_HEIGHT + second_line) * shared.viewer.lanes().shown().len() as f32
}

fn stacked(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    banners::show(shared, ui);
    let room = layout::stage_card(ui, least_height_of_lanes(shared, ui).max(STACKED_LANES_HEIGHT));
    lanes::show(shared, ui, room, &mut panels.stage_editor);
    let viewer = shared.viewer;
    let cards = sliders::height(viewer, SLIDER_COLUMNS) + GAP + values::card_height(viewer);
    let trace = if viewer.relevance().has_a_trace() { GAP + STACKED_TRACE_HEIGHT } else { 0.0 };
    let room = layout::next_card(ui, if viewer.view().is_editing() { STACKED_SIDE_HEIGHT } else { cards + trace });
    side(shared, &mut column(ui, "side", room), panels);
}

fn side(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    if shared.viewer.view().is_editing() {
        return inspector::show(shared, ui, &mut panels.stage_editor);
    }
    let mut room = ui.max_rect();
    let wanted = sliders::height(shared.viewer, SLIDER_COLUMNS);
    let height = wanted.min(room.height() - values::card_height(shared.viewer) - GAP);
    sliders::show(shared, ui, cut_top(&mut room, height, GAP), SLIDER_COLUMNS);
    values::show_card(shared, ui, cut_top(&mut room, values::card_height(shared.viewer), GAP));
    trace::show(shared, ui, room, &mut panels.table);
}
