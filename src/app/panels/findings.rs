//! What a student's printed lines turned out to show.

use egui::{Button, Ui};

use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::{banner, link_button, text};
use crate::figure::Ink;
use crate::scene::{Pitfall, presets};
use crate::workspace::{Command, ViewChange};

/// Symptoms after the first.
const MOST_OTHERS: usize = 2;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui) {
    let Some(diagnosis) = shared.workspace.diagnosis() else {
        return;
    };
    let palette = shared.palette;
    banner(ui, palette.ink(Ink::Student), |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(text(diagnosis.headline(), TextSize::Body.bold(), palette.text));
        ui.horizontal_wrapped(|ui| {
            for sentence in diagnosis.sentences() {
                ui.label(Pitfall::with_titles(&sentence));
            }
            if let Some(preset) = diagnosis.symptoms.first().and_then(|symptom| presets::find(symptom.preset()))
                && ui.add(link_button(palette, &format!("Learn why: {}", preset.scene().title))).clicked()
            {
                shared.send(Command::open(preset.scene()));
            }
            if !diagnosis.explanations.is_empty() {
                ui.label("Your numbers are reproduced by");
            }
            for &lane in &diagnosis.explanations {
                let names = lane.pitfalls().map(Pitfall::title).collect::<Vec<_>>().join(" + ");
                let button = Button::new(names)
                    .selected(shared.workspace.lanes().focused().lane() == lane)
                    .wrap_mode(egui::TextWrapMode::Extend);
                let help = "Switch it on, to see what it does and the line that differs";
                if ui.add(button).on_hover_text(help).clicked() {
                    shared.send(Command::SetLane(shared.workspace.lanes().focus(), lane));
                    shared.send(Command::View(ViewChange::ShowCode(true)));
                }
            }
            ui.add_space(12.0);
            if ui.add(link_button(palette, "Clear")).clicked() {
                shared.send(Command::EndInvestigation);
            }
        });
        let unseen = diagnosis.explanations.first().filter(|lane| **lane != shared.workspace.lanes().focused().lane());
        let unseen = unseen.filter(|_| diagnosis.symptoms.is_empty());
        for pitfall in unseen.into_iter().flat_map(|lane| lane.pitfalls()) {
            ui.label(text(
                format!("{} {}", pitfall.symptom(), pitfall.cure()),
                TextSize::Label.regular(),
                palette.text,
            ));
        }
        let later =
            diagnosis.symptoms.iter().skip(1).take(MOST_OTHERS).map(|other| format!("Also: {}", other.headline));
        let notes: Vec<String> = later.chain(diagnosis.notes.iter().map(|note| note.replace('`', ""))).collect();
        ui.label(text(Pitfall::with_titles(&notes.join(" ")), TextSize::Note.regular(), palette.muted));
    });
}
