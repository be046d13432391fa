//! "Choose solids…": which of a recording's boxes stop the chosen one.

use egui::{Id, Label, Popup, PopupCloseBehavior, Response, Ui};

use crate::base::text::{one_line, thousands};
use crate::my_game::recording::{RecordedGame, Roles};
use crate::my_game::track::SolidKind;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{menu_heading, menu_items, tab, text, tighten_tabs};
use crate::workspace::Command;

pub const LABEL: &str = "Choose solids…";
/// Points.
const WIDTH: f32 = 400.0;

/// The same recording with other solids, which Undo takes back as it does any opening.
fn reopen(game: &RecordedGame, roles: Roles) -> Option<Command> {
    let reopened = (roles != game.roles).then(|| game.with_roles(roles))?;
    Some(Command::Open(
        reopened.map(|game| Box::new(game.into())).map_err(|problem| problem.within(&game.recording.game)),
    ))
}

/// It has an id of its own, so that it stays open when a choice moves its button.
pub fn menu(shared: &mut Shared<'_>, button: &Response, game: &RecordedGame) {
    let popup = Popup::menu(button).id(Id::unique("roles")).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        menu_items(ui, WIDTH, |ui| {
            menu_heading(ui, "Which boxes stop it?");
            for group in 0..game.recording.groups.len() {
                ui.push_id(group, |ui| kinds(shared, ui, game, group));
            }
            if game.recording.groups.is_empty() {
                ui.label(text("The recording holds no other boxes.", TextSize::Label.regular(), shared.palette.muted));
            }
        });
    });
}

fn kinds(shared: &mut Shared<'_>, ui: &mut Ui, game: &RecordedGame, index: usize) {
    let group = &game.recording.groups[index];
    let name = format!("{} ({})", one_line(&group.name, 80), thousands(group.boxes.len() as u64));
    ui.add(Label::new(text(&name, TextSize::Label.regular(), shared.palette.text)).wrap());
    // Boxes that the game tests pixel by pixel are solid in that way.
    let solid = game.recording.guess.groups[index].filter(|kind| *kind == SolidKind::Mask).or(Some(SolidKind::Box));
    ui.horizontal(|ui| {
        ui.reset_style();
        tighten_tabs(ui);
        for (label, kind) in [("Solid", solid), ("One-way", Some(SolidKind::OneWay)), ("Neither", None)] {
            let choice = ui.add(tab(ui, label, TextSize::Note, game.roles.groups[index] == kind));
            if choice.accessible_name(format!("{label}: {name}")).clicked() {
                let mut roles = game.roles.clone();
                roles.groups[index] = kind;
                shared.send_all(reopen(game, roles));
            }
        }
    });
    ui.add_space(6.0);
}
