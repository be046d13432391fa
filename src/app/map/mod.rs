//! The Map screen: heat maps or cost plots, their controls, and advice for the open scene.

mod cost;
mod heat;
mod side;

use egui::{Rect, Ui, vec2};

use super::widgets::{cut_top, row, tab};
use super::{GAP, Panels};
use crate::map::{Chart, MapSetup};
use crate::workspace::{Command, Map};

impl Panels<'_> {
    pub(super) fn map_screen(&mut self, ui: &mut Ui, map: &Map) {
        self.notices(ui);
        let (mut room, setup) = (ui.available_rect_before_wrap(), map.survey.setup());
        let mut tabs = row(ui, "charts", cut_top(&mut room, 28.0, GAP));
        let charts =
            [(Chart::Walls, "Speed and wall width"), (Chart::Starts, "Speed and start"), (Chart::Cost, "Cost")];
        for (chart, label) in charts {
            if tabs.add(tab(ui, label, 15.0, setup.chart == chart).min_size(vec2(0.0, 28.0))).clicked() {
                self.send(Command::SetMap(Some(MapSetup { chart, ..*setup })));
            }
        }
        self.charts(ui, room, map);
    }

    pub(super) fn charts(&mut self, ui: &mut Ui, room: Rect, map: &Map) {
        match &map.costs {
            Some(costs) => self.cost_plots(ui, room, costs),
            None => self.heat_maps(ui, room, map),
        }
    }
}
