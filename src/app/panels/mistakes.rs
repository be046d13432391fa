//! The switches for the classic mistakes, and what is said about those that are on.

use egui::text::{LayoutJob, TextFormat};
use egui::{Checkbox, Popup, PopupCloseBehavior, Ui};

use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::{banner, chevron, quiet, text};
use crate::figure::Ink;
use crate::map::MapSetup;
use crate::scene::{Pitfall, Screen};
use crate::text::Named;
use crate::workspace::{Command, Map, ViewChange};

/// Any more would squeeze out the stage. The menu's tooltips have them all.
const MOST_EXPLAINED: usize = 2;

pub fn menu(shared: &mut Shared<'_>, ui: &mut Ui) {
    let button = ui.add(quiet("Mistakes").right_text(chevron(shared.palette))).accessible_name("Mistakes");
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let index = shared.workspace.lanes().focus();
        let map = shared.workspace.map().map(|map| *map.survey.setup());
        let lane = map.map_or(shared.workspace.lanes().focused().lane(), |setup| setup.pitfalls);
        let heading = if map.is_some() {
            "Switch on for the map".to_owned()
        } else if shared.workspace.view().screen() == Screen::Step {
            format!("Switch on for {}", lane.method.title())
        } else {
            format!("Switch on for {}, lane {}", lane.method.title(), index + 1)
        };
        ui.label(text(heading, TextSize::Label.bold(), shared.palette.muted));
        for &pitfall in Pitfall::ALL {
            let mut is_on = lane.is_switched_on(pitfall);
            let applies = map.is_some() || pitfall.applies_to(lane.method);
            let switch = ui.add_enabled(
                applies,
                Checkbox::new(&mut is_on, text(pitfall.name(), TextSize::Label.mono(), shared.palette.text)),
            );
            let note = match pitfall.overruled_by().filter(|other| lane.is_switched_on(*other)) {
                Some(other) => format!("This does nothing while {} is on.", other.name()),
                None => format!("{}\n{}", pitfall.symptom(), pitfall.cure()),
            };
            let elsewhere = format!("This mistake cannot be made with {}.", lane.method.title());
            if switch.on_hover_text(note).on_disabled_hover_text(elsewhere).changed() {
                let pitfalls = lane.toggled(pitfall);
                shared.send(match map {
                    Some(setup) => Command::View(ViewChange::SetMap(Some(MapSetup { pitfalls, ..setup }))),
                    None => Command::SetLane(index, pitfalls),
                });
            }
        }
    });
}

pub fn symptoms_and_cures(shared: &mut Shared<'_>, ui: &mut Ui) {
    let lanes = shared.workspace.lanes();
    let is_shown = |pitfall: &Pitfall| lanes.shown().iter().any(|run| run.lane().has(*pitfall));
    let mut shown: Vec<Pitfall> = Pitfall::ALL.iter().copied().filter(is_shown).collect();
    shown.sort_by_key(|pitfall| lanes.is_idle(*pitfall));
    for pitfall in shown.into_iter().take(MOST_EXPLAINED) {
        let needs = format!("{}.", pitfall.needs());
        let lines = if lanes.is_idle(pitfall) {
            let same = "No effect here: every position and velocity is the same without it.";
            [(pitfall.name(), Ink::Text, same), ("To show, it needs", Ink::Text, needs.as_str())]
        } else {
            [(pitfall.name(), Ink::Bad, pitfall.symptom()), ("Cure", Ink::Good, pitfall.cure())]
        };
        banner(ui, shared.palette.border, |ui| {
            for (heading, ink, sentence) in lines {
                let mut job = LayoutJob::default();
                job.append(heading, 0.0, TextFormat::simple(TextSize::Label.bold(), shared.palette.ink(ink)));
                job.append(
                    &format!(": {sentence}"),
                    0.0,
                    TextFormat::simple(TextSize::Label.regular(), shared.palette.text),
                );
                ui.label(job);
            }
        });
    }
}

/// A line for each mistake that the map is drawn with.
pub fn on_the_map(shared: &Shared<'_>, ui: &mut Ui, setup: &MapSetup) {
    let Some(Map { survey, .. }) = shared.workspace.map() else {
        return;
    };
    for pitfall in setup.pitfalls.switched_on() {
        let name = pitfall.name();
        let (words, ink) = if survey.is_changed_by(pitfall) {
            (format!("✗ The map is drawn with {name}."), Ink::Bad)
        } else if survey.is_complete() {
            (format!("{name} is on, but changes no cell of this map."), Ink::Muted)
        } else {
            (format!("{name} is on."), Ink::Muted)
        };
        ui.label(text(words, TextSize::Label.regular(), shared.palette.ink(ink)));
    }
}
