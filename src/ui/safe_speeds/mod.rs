//! Safe speeds: heat maps or cost plots, their controls, and advice for the open scene.

pub mod cost_plots;
pub mod heat_maps;
pub mod map_controls;

use egui::{Rect, Ui, vec2};

use crate::run::safe_speeds::{Chart, SurveySetup};
use crate::ui::panels::{PanelStates, banners};
use crate::ui::safe_speeds::heat_maps::HeatMaps;
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::{column, cut_top, row, tab};
use crate::workspace::{Command, SafeSpeeds, ViewChange};

/// Points, in a narrow window.
const STACKED_CHARTS_HEIGHT: f32 = 1000.0;
const STACKED_CONTROLS_HEIGHT: f32 = 640.0;

const CHARTS: [(Chart, &str); 3] =
    [(Chart::Walls, "Speed and wall width"), (Chart::Starts, "Speed and start"), (Chart::Cost, "Cost")];

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let Some(map) = &shared.viewer.safe_speeds() else {
        return;
    };
    if layout::is_narrow(ui.ctx()) {
        return layout::stack(ui, "map", |ui| {
            banners::notices(shared, ui);
            let room = layout::next_card(ui, STACKED_CHARTS_HEIGHT);
            tabs_and_charts(shared, ui, room, map, &mut panels.heat_maps);
            let room = layout::next_card(ui, STACKED_CONTROLS_HEIGHT);
            map_controls::show(shared, &mut column(ui, "controls", room), map, &mut panels.heat_maps);
        });
    }
    layout::side(ui, layout::SIDE_WIDTH, |ui| map_controls::show(shared, ui, map, &mut panels.heat_maps));
    layout::middle(ui, |ui| {
        banners::notices(shared, ui);
        tabs_and_charts(shared, ui, ui.available_rect_before_wrap(), map, &mut panels.heat_maps);
    });
}

fn tabs_and_charts(shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect, map: &SafeSpeeds, heat_maps: &mut HeatMaps) {
    let setup = map.survey.setup();
    let mut tabs = row(ui, "charts", cut_top(&mut room, 28.0, GAP));
    let size = if layout::is_narrow(ui.ctx()) { TextSize::Note } else { TextSize::Body };
    for (chart, label) in CHARTS {
        if tabs.add(tab(ui, label, size, setup.chart == chart).min_size(vec2(0.0, 28.0))).clicked() {
            shared.send(Command::View(ViewChange::SetSurvey(Some(SurveySetup { chart, ..*setup }))));
        }
    }
    charts(shared, ui, room, map, heat_maps);
}

pub fn charts(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, map: &SafeSpeeds, heat_maps: &mut HeatMaps) {
    match &map.costs {
        Some(costs) => cost_plots::show(shared, ui, room, costs),
        None => heat_maps.show(shared, ui, room, map),
    }
}
