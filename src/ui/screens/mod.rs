//! A screen lays out panels in the window below the top bar.

pub mod blank;
mod compare;
pub mod layout;
mod step;

use egui::Ui;

use crate::scene::Screen;
use crate::ui::host::Host;
use crate::ui::panels::{PanelStates, top_bar};
use crate::ui::preferences::Preferences;
use crate::ui::shared::Shared;
use crate::ui::{jump, my_game, safe_speeds, teaching};
use crate::workspace::Activity;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates, preferences: &Preferences, host: &Host) {
    if !shared.viewer.view().is_presenting() {
        layout::top(ui, top_bar::height(ui.ctx()), |ui| {
            top_bar::show(shared, ui, tab_title, panels.gallery.is_open(), host)
        });
    }
    match (shared.activity, shared.viewer.view().screen()) {
        _ if panels.gallery.is_open() => {
            layout::middle(ui, |ui| panels.gallery.show(shared, ui, &preferences.progress))
        }
        (Activity::Game(open), Screen::Step | Screen::Compare) => my_game::show(shared, ui, panels, open),
        _ if shared.is_teaching() => teaching::show(shared, ui, panels),
        (_, Screen::Step) => step::show(shared, ui, panels),
        (_, Screen::Compare) => compare::show(shared, ui, panels),
        (_, Screen::Jump) => jump::show(shared, ui, panels),
        (_, Screen::SafeSpeeds) => safe_speeds::show(shared, ui, panels),
    }
}

fn tab_title(screen: Screen) -> &'static str {
    match screen {
        Screen::Step => "Step",
        Screen::Compare => "Compare",
        Screen::Jump => "Jump",
        Screen::SafeSpeeds => "Safe speeds",
    }
}
