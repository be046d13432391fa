//! "What your game does": what was measured from a recording, what else was seen in it, and what was taken for solid.

use std::sync::Arc;

use egui::{Galley, Label, Rect, Ui, vec2};

use crate::base::text::thousands;
use crate::my_game::recording::RecordedGame;
use crate::ui::my_game::roles;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{CARD_PADDING, card, column, cut_top, link_button, row, text, text_width};
use crate::workspace::{Finding, GameCommand, OpenGame, Viewer};

/// Points.
const ROW_HEIGHT: f32 = 21.0;
/// The timeline has the rest.
const MOST_OTHERS: usize = 2;

/// Points, for a card this wide.
pub fn height(shared: &Shared<'_>, ui: &Ui, width: f32, open: &OpenGame) -> f32 {
    let rows = 2 + others(shared.viewer, open).len();
    phrases(shared, ui, width - 2.0 * CARD_PADDING.x, open.game()).size().y
        + 2.0
        + rows as f32 * ROW_HEIGHT
        + 2.0 * CARD_PADDING.y
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect, open: &OpenGame) {
    let (viewer, palette) = (shared.viewer, shared.palette);
    let game = open.game();
    let mut room = card(ui, rect);
    let mut title = row(ui, "habits title", cut_top(&mut room, ROW_HEIGHT, 0.0));
    title.label(text("What your game does", TextSize::Body.bold(), palette.text));
    let phrases = phrases(shared, ui, room.width(), game);
    column(ui, "habits", cut_top(&mut room, phrases.size().y, 2.0)).label(phrases);

    for finding in others(viewer, open) {
        let mut line = row(ui, &format!("{finding:?}"), cut_top(&mut room, ROW_HEIGHT, 0.0));
        line.spacing_mut().button_padding = vec2(0.0, 0.0);
        if line.add(link_button(palette, &format!("Also seen: {}", finding.headline(game))).truncate()).clicked() {
            shared.send(GameCommand::ShowFinding(finding));
        }
    }

    let mut line = row(ui, "roles", cut_top(&mut room, ROW_HEIGHT, 0.0));
    line.spacing_mut().button_padding = vec2(2.0, 0.0);
    let beside = text_width(ui, roles::LABEL, TextSize::Label.regular()) + 12.0;
    line.scope(|ui| {
        ui.set_max_width(ui.available_width() - beside);
        ui.add(Label::new(text(solids(game), TextSize::Label.regular(), palette.muted)).truncate());
    });
    if !roles::is_called_for(open) || viewer.view().is_hiding() {
        let button = line.add(link_button(palette, roles::LABEL));
        roles::menu(shared, &button, game);
    }
}

fn phrases(shared: &Shared<'_>, ui: &Ui, width: f32, game: &RecordedGame) -> Arc<Galley> {
    let phrases = game.judgement.habits.phrases();
    let words =
        if phrases.is_empty() { "The player moved too little to measure.".to_owned() } else { phrases.join(" · ") };
    ui.painter().layout(words, TextSize::Label.regular(), shared.palette.text, width)
}

/// Any crash, and the first of each kind of symptom that the banner does not tell of.
fn others(viewer: &Viewer, open: &OpenGame) -> Vec<Finding> {
    if viewer.view().is_hiding() {
        return Vec::new();
    }
    let game = open.game();
    let mut told: Vec<&str> = open.finding().iter().map(|finding| finding.label(game)).collect();
    let mut others = Vec::new();
    for finding in Finding::all_in(game) {
        if !told.contains(&finding.label(game)) {
            told.push(finding.label(game));
            others.push(finding);
        }
    }
    others.sort_by_key(|finding| *finding != Finding::Crash);
    others.truncate(MOST_OTHERS);
    others
}

fn solids(game: &RecordedGame) -> String {
    let mut groups = game.recording.groups.iter().zip(&game.roles.groups);
    let has_others = groups.any(|(group, kind)| kind.is_none() && !group.boxes.is_empty());
    let solids = match game.track.solids.len() {
        0 => return "No box stops the player.".to_owned(),
        1 => "1 box stops".to_owned(),
        count => format!("{} boxes stop", thousands(count as u64)),
    };
    format!("{solids} the player{}.", if has_others { ", and others do not" } else { "" })
}
