//! The card under a recording's code: the lines to look at, what was measured of the chosen box, and what is solid.

use std::sync::Arc;

use egui::{Galley, Label, Rect, Ui, vec2};

use crate::base::text::{one_line, thousands};
use crate::my_game::recording::{RecordedGame, Recording};
use crate::ui::files::{FileRequest, GameRequest};
use crate::ui::host::Host;
use crate::ui::my_game::roles;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{
    CARD_PADDING, card, column, cut_top, from_right, link_button, row, tab, text, text_width, tighten_tabs, with_code,
};
use crate::workspace::{GameCommand, OpenGame};

/// Points.
const ROW_HEIGHT: f32 = 21.0;
const LEADS_GAP: f32 = 6.0;

/// Points, for a card this wide.
pub fn height(shared: &Shared<'_>, ui: &Ui, width: f32, open: &OpenGame) -> f32 {
    let width = width - 2.0 * CARD_PADDING.x;
    let leads = fact(shared, ui, width, open).map_or(0.0, |fact| ROW_HEIGHT + fact.size().y + LEADS_GAP);
    leads + phrases(shared, ui, width, open.game()).size().y + 2.0 + 2.0 * ROW_HEIGHT + 2.0 * CARD_PADDING.y
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect, open: &OpenGame) {
    let (palette, game) = (shared.palette, open.game());
    let mut room = card(ui, rect);
    if let Some(fact) = fact(shared, ui, room.width(), open) {
        leads(shared, &mut row(ui, "leads", cut_top(&mut room, ROW_HEIGHT, 0.0)), open);
        column(ui, "fact", cut_top(&mut room, fact.size().y, LEADS_GAP)).label(fact);
    }
    let mut title = row(ui, "habits title", cut_top(&mut room, ROW_HEIGHT, 0.0));
    let name = one_line(&game.recording.boxes[game.chosen].name, 20);
    title.label(text(format!("What {name} does"), TextSize::Body.bold(), palette.text));
    from_right(&mut title, |ui| record_again(shared, ui, &game.recording));
    let phrases = phrases(shared, ui, room.width(), game);
    column(ui, "habits", cut_top(&mut room, phrases.size().y, 2.0)).label(phrases);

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

fn leads(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenGame) {
    let (leads, chosen) = open.leads();
    let title = ui.label(text("Lines to look at", TextSize::Body.bold(), shared.palette.text));
    title.on_hover_text("Each comes with a fact from the recording. It may not be a bug.");
    tighten_tabs(ui);
    for (index, lead) in leads.iter().enumerate() {
        let button = ui.add(tab(ui, &lead.line.number.to_string(), TextSize::Label, index == chosen));
        if button.accessible_name(open.game().recording.place_of(lead.line)).clicked() {
            shared.send(GameCommand::ShowLead(index));
        }
    }
}

/// The fact that points to the chosen line to look at.
fn fact(shared: &Shared<'_>, ui: &Ui, width: f32, open: &OpenGame) -> Option<Arc<Galley>> {
    let (leads, chosen) = open.leads();
    let lead = leads.get(chosen).filter(|_| !shared.viewer.view().is_hiding())?;
    let words = format!("{}: {}", one_line(&open.game().recording.place_of(lead.line), 60), lead.fact);
    let mut job = with_code(&words, TextSize::Label.regular(), shared.palette.text);
    job.wrap.max_width = width;
    Some(ui.painter().layout_job(job))
}

fn solids(game: &RecordedGame) -> String {
    let solids = match game.track.solids.len() {
        0 => "No box stops".to_owned(),
        1 => "1 box stops".to_owned(),
        count => format!("{} boxes stop", thousands(count as u64)),
    };
    format!("Click any box to follow it. {solids} this one.")
}
