//! The switches for the classic mistakes, and what is said about those that are on.

use egui::{Checkbox, Popup, PopupCloseBehavior, Ui};

use super::widgets::{banner, chevron, quiet, text};
use super::{Panels, theme};
use crate::figure::Ink;
use crate::map::MapSetup;
use crate::scene::{Pitfall, Screen};
use crate::text::Named;
use crate::workspace::Command;

/// Any more would squeeze out the stage. The menu's tooltips have them all.
const MOST_EXPLAINED: usize = 2;

impl Panels<'_> {
    pub(super) fn mistakes_menu(&mut self, ui: &mut Ui) {
        let button = ui.add(quiet("Mistakes").right_text(chevron(self.palette))).accessible_name("Mistakes");
        Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
            let (index, map) = (self.workspace.focus(), self.workspace.map().map(|map| *map.survey.setup()));
            let lane = map.map_or(self.workspace.focused().lane(), |setup| setup.pitfalls);
            let heading = match self.workspace.screen() {
                Screen::Step => format!("Switch on for {}", lane.method.title()),
                Screen::Compare => format!("Switch on for {}, lane {}", lane.method.title(), index + 1),
                Screen::Map => "Switch on for the map".to_owned(),
            };
            ui.label(text(heading, theme::bold(14.0), self.palette.muted));
            for &pitfall in Pitfall::ALL {
                let mut is_on = lane.is_switched_on(pitfall);
                let applies = map.is_some() || pitfall.applies_to(lane.method);
                let switch = ui.add_enabled(
                    applies,
                    Checkbox::new(&mut is_on, text(pitfall.name(), theme::mono(14.0), self.palette.text)),
                );
                let note = match pitfall.overruled_by().filter(|other| lane.is_switched_on(*other)) {
                    Some(other) => format!("This does nothing while {} is on.", other.name()),
                    None => format!("{}\n{}", pitfall.symptom(), pitfall.cure()),
                };
                let elsewhere = format!("This mistake cannot be made with {}.", lane.method.title());
                if switch.on_hover_text(note).on_disabled_hover_text(elsewhere).changed() {
                    let pitfalls = lane.toggled(pitfall);
                    self.send(match map {
                        Some(setup) => Command::SetMap(Some(MapSetup { pitfalls, ..setup })),
                        None => Command::SetLane(index, pitfalls),
                    });
                }
            }
        });
    }

    pub(super) fn symptoms_and_cures(&mut self, ui: &mut Ui) {
        let is_shown = |pitfall: &&Pitfall| self.workspace.runs().iter().any(|run| run.lane().has(**pitfall));
        for pitfall in Pitfall::ALL.iter().filter(is_shown).take(MOST_EXPLAINED) {
            banner(ui, self.palette.border, |ui| {
                for (heading, ink, sentence) in
                    [(pitfall.name(), Ink::Bad, pitfall.symptom()), ("Cure", Ink::Good, pitfall.cure())]
                {
                    let mut job = egui::text::LayoutJob::default();
                    job.append(heading, 0.0, egui::TextFormat::simple(theme::bold(14.0), self.palette.ink(ink)));
                    job.append(
                        &format!(": {sentence}"),
                        0.0,
                        egui::TextFormat::simple(theme::regular(14.0), self.palette.text),
                    );
                    ui.label(job);
                }
            });
        }
    }
}
