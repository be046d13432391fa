//! Map: heat maps or cost plots, their controls, and advice for the open scene.

use egui::{Rect, Ui, vec2};

use super::layout;
use crate::app::panels::heat_maps::HeatMaps;
use crate::app::panels::{PanelStates, banners, cost_plots, map_controls};
use crate::app::shared::Shared;
use crate::app::theme::{GAP, TextSize};
use crate::app::widgets::{cut_top, row, tab};
use crate::map::{Chart, MapSetup};
use crate::workspace::{Command, Map, ViewChange};

const CHARTS: [(Chart, &str); 3] =
    [(Chart::Walls, "Speed and wall width"), (Chart::Starts, "Speed and start"), (Chart::Cost, "Cost")];

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates) {
    let Some(map) = &shared.workspace.map() else {
        return;
    };
    layout::side(ui, layout::SIDE_WIDTH, |ui| map_controls::show(shared, ui, map, &mut panels.heat_maps));
    layout::middle(ui, |ui| {
        banners::notices(shared, ui);
        let mut room = ui.available_rect_before_wrap();
        let setup = map.survey.setup();
        let mut tabs = row(ui, "charts", cut_top(&mut room, 28.0, GAP));
        for (chart, label) in CHARTS {
            if tabs.add(tab(ui, label, TextSize::Body, setup.chart == chart).min_size(vec2(0.0, 28.0))).clicked() {
                shared.send(Command::View(ViewChange::SetMap(Some(MapSetup { chart, ..*setup }))));
            }
        }
        charts(shared, ui, room, map, &mut panels.heat_maps);
    });
}

pub fn charts(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, map: &Map, heat_maps: &mut HeatMaps) {
    match &map.costs {
        Some(costs) => cost_plots::show(shared, ui, room, costs),
        None => heat_maps.show(shared, ui, room, map),
    }
}
