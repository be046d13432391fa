//! The card under a recording's code: what was measured of the chosen box, what else was seen, and what is solid.

use std::sync::Arc;

use egui::{Galley, Label, Rect, Ui, vec2};

use crate::base::text::{one_line, thousands};
use crate::my_game::recording::{RecordedGame, Recording};
use crate::ui::files::{FileRequest, GameRequest};
use crate::ui::host::Host;
use crate::ui::my_game::roles;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{CARD_PADDING, card, column, cut_top, from_right, link_button, row, text, text_width};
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
    let name = one_line(&game.recording.boxes[game.chosen].name, 20);
    title.label(text(format!("What {name} does"), TextSize::Body.bold(), palette.text));
    from_right(&mut title, |ui| record_again(shared, ui, &game.recording));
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
    let button = line.add(link_button(palette, roles::LABEL));
    roles::menu(shared, &button, game);
}

/// The button runs a file, so it names that file.
fn record_again(shared: &mut Shared<'_>, ui: &mut Ui, recording: &Recording) {
    let Some(file) = recording.main_file.as_ref().filter(|_| Host::RUNS_GAMES && recording.has_inputs) else { return };
    let name = one_line(&file.file_name().unwrap_or_default().to_string_lossy(), 24);
    ui.spacing_mut().button_padding = vec2(2.0, 0.0);
    let button = ui.add(link_button(shared.palette, &format!("Record {name} again")).truncate());
    if button.on_hover_text("After a fix: runs your game with the same keys, and shows before and after.").clicked() {
        shared.request_file(FileRequest::Game(GameRequest::Replay));
    }
}

fn phrases(shared: &Shared<'_>, ui: &Ui, width: f32, game: &RecordedGame) -> Arc<Galley> {
    let phrases = game.judgement.habits.phrases();
    let words = if phrases.is_empty() { "It moved too little to measure.".to_owned() } else { phrases.join(" · ") };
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
    let solids = match game.track.solids.len() {
        0 => "No box stops".to_owned(),
        1 => "1 box stops".to_owned(),
        count => format!("{} boxes stop", thousands(count as u64)),
    };
    format!("Click any box to follow it. {solids} this one.")
}
