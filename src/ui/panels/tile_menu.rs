//! The menu that makes a code solid, one-way or neither. A click on a tile only opens it, so a stray one changes nothing.

use egui::{Button, Popup, Pos2, Rect, Response, SetOpenCommand, Ui};

use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::{Named, count, one_line};
use crate::picture::Viewport;
use crate::scene::levels::Correction;
use crate::scene::{Legend, Screen, Solidity};
use crate::ui::shared::Shared;
use crate::ui::widgets::paint::to_dvec;
use crate::ui::widgets::{menu_heading, menu_items};
use crate::workspace::SceneCommand;

/// Points.
const WIDTH: f32 = 220.0;
/// Points from the pointer, so that the second half of a double click misses the menu.
const OFFSET: f32 = 8.0;
/// Of layers that lie on one another.
const MOST_ENTRIES: usize = 3;

/// Where the menu was opened, and for which entries of the legend.
#[derive(Clone)]
struct ClickedTile {
    at: Pos2,
    entries: Vec<usize>,
}

/// `is_on_sprite` says that the pointer is on something in front of the tiles.
pub fn on_stage(shared: &mut Shared<'_>, ui: &Ui, response: &Response, viewport: Viewport, is_on_sprite: bool) {
    let viewer = shared.viewer;
    let is_offered = !shared.is_teaching() && !viewer.timeline().is_steering();
    let Some(legend) = viewer.scene().legend.as_ref().filter(|_| is_offered) else {
        return;
    };
    let id = response.id.with("tile menu");
    let mut command = None;
    if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked() || response.secondary_clicked()) {
        let entries = entries_at(legend, viewport.to_world(to_dvec(at - response.rect.min)));
        // There, a click on a platform selects it or jumps to it.
        let is_taken = viewer.view().is_editing() || viewer.view().screen() == Screen::Jump;
        let is_platform = entries.iter().any(|entry| legend.entries()[*entry].kind.makes_platforms());
        let is_otherwise_meant =
            is_on_sprite || (is_taken && is_platform) || response.double_clicked() || Popup::is_any_open(ui.ctx());
        let opens = !entries.is_empty() && (response.secondary_clicked() || !is_otherwise_meant);
        command = Some(SetOpenCommand::Bool(opens)).filter(|_| opens || Popup::is_id_open(ui.ctx(), id));
        ui.data_mut(|data| data.insert_temp(id, ClickedTile { at, entries }));
    }
    if let Some(ClickedTile { at, entries }) = ui.data(|data| data.get_temp(id)) {
        Popup::menu(response)
            .id(id)
            .open_memory(command)
            .anchor(Rect::from_pos(at).expand(OFFSET))
            .show(|ui| choices(shared, ui, legend, &entries));
    }
}

/// The one in front comes first.
fn entries_at(legend: &Legend, point: DVec2) -> Vec<usize> {
    let mut entries: Vec<usize> = legend.pieces_in(Aabb::spanning(point, point)).map(|piece| piece.entry).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse((legend.entries()[*entry].kind.makes_platforms(), *entry)));
    entries.dedup();
    entries.truncate(MOST_ENTRIES);
    entries
}

pub fn choices(shared: &mut Shared<'_>, ui: &mut Ui, legend: &Legend, entries: &[usize]) {
    menu_items(ui, WIDTH, |ui| {
        for (index, entry) in entries.iter().filter_map(|index| Some((*index, legend.entries().get(*index)?))) {
            menu_heading(ui, &format!("“{}” ({})", one_line(&entry.name, 24), count(entry.count, "tile")));
            for &kind in Solidity::ALL {
                let label = match kind {
                    Solidity::Solid => "Solid",
                    Solidity::OneWay => "One-way: solid from above",
                    Solidity::NotSolid => "Not solid",
                };
                let button = ui.add(Button::selectable(entry.kind == kind, label));
                // A small window may leave no room for the menu but under the pointer.
                if button.clicked() && !button.double_clicked() {
                    shared.send(SceneCommand::Correct(Correction::Kind(index, kind)));
                }
            }
        }
    });
}
