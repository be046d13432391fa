//! The switches for the classic mistakes, and what is said about those that are on.

use egui::text::{LayoutJob, TextFormat};
use egui::{Popup, PopupCloseBehavior, Ui, vec2};

use crate::base::text::{Named, count};
use crate::picture::Ink;
use crate::run::safe_speeds::SurveySetup;
use crate::scene::{Lane, Method, Mistake};
use crate::ui::shared::Shared;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::widgets::{banner, chevron, menu_heading, menu_items, quiet, text};
use crate::workspace::{Command, SafeSpeeds, ViewChange};

/// Any more would squeeze out the stage. The menu's tooltips have them all.
const MOST_EXPLAINED: usize = 2;

/// Points.
const MENU_WIDTH: f32 = 290.0;

/// The menu in the header of the lane at `index`.
pub fn lane_menu(shared: &mut Shared<'_>, ui: &mut Ui, index: usize) {
    let lane = shared.viewer.lanes().shown()[index].lane();
    let is_alone = shared.viewer.lanes().shown().len() == 1;
    let name = if is_alone { "Mistakes".to_owned() } else { format!("Mistakes in lane {}", index + 1) };
    if let Some(mistake) = menu(shared.palette, ui, &name, lane, Some(lane.method)) {
        shared.send(Command::SetLane(index, lane.toggled(mistake)));
    }
}

/// The menu on Safe speeds, whose mistakes are its own.
pub fn map_menu(shared: &mut Shared<'_>, ui: &mut Ui, setup: SurveySetup) {
    if let Some(mistake) = menu(shared.palette, ui, "Mistakes", setup.mistakes, None) {
        let mistakes = setup.mistakes.toggled(mistake);
        shared.send(Command::View(ViewChange::SetSurvey(Some(SurveySetup { mistakes, ..setup }))));
    }
}

/// Offers the mistakes that `method` can make, or with none, all of them. Returns the one that was switched.
fn menu(palette: Palette, ui: &mut Ui, name: &str, lane: Lane, method: Option<Method>) -> Option<Mistake> {
    let offered = Mistake::ALL.iter().copied().filter(|mistake| method.is_none_or(|method| mistake.applies_to(method)));
    let (mistakes, differences): (Vec<Mistake>, Vec<Mistake>) = offered.partition(|mistake| mistake.is_mistake());
    let label = match mistakes.iter().filter(|mistake| lane.is_switched_on(**mistake)).count() {
        0 => text("Mistakes", TextSize::Label.regular(), palette.muted),
        on => text(count(on, "mistake"), TextSize::Label.bold(), palette.ink(Ink::Bad)),
    };
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    let button = ui.add(quiet(label).right_text(chevron(palette))).accessible_name(name);
    let mut switched = None;
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        menu_items(ui, MENU_WIDTH, |ui| {
            for (heading, mistakes) in
                [("Make a classic mistake on purpose", mistakes), ("Or differ, as many games do", differences)]
            {
                menu_heading(ui, heading);
                for mistake in mistakes {
                    let note = match mistake.overruled_by().filter(|other| lane.is_switched_on(*other)) {
                        Some(other) => format!("This does nothing while “{}” is on.", other.title()),
                        None => format!("{}\n{}", mistake.symptom(), mistake.cure()),
                    };
                    if ui.checkbox(&mut lane.is_switched_on(mistake), mistake.title()).on_hover_text(note).changed() {
                        switched = Some(mistake);
                    }
                }
            }
        });
    });
    switched
}

pub fn symptoms_and_cures(shared: &mut Shared<'_>, ui: &mut Ui) {
    let lanes = shared.viewer.lanes();
    let is_shown =
        |mistake: &Mistake| lanes.shown().iter().any(|run| run.lane().has(*mistake) && run.lane().code().is_none());
    let mut shown: Vec<Mistake> = Mistake::ALL.iter().copied().filter(is_shown).collect();
    shown.sort_by_key(|mistake| lanes.is_idle(*mistake));
    for mistake in shown.into_iter().take(MOST_EXPLAINED) {
        let needs = format!("{}.", mistake.needs());
        let lines = if lanes.is_idle(mistake) {
            let same = "No effect here: every position and velocity is the same without it.";
            [(mistake.title(), Ink::Text, same), ("To show, it needs", Ink::Text, needs.as_str())]
        } else {
            let (ink, cure) = if mistake.is_mistake() { (Ink::Bad, "Cure") } else { (Ink::Text, "Not a mistake") };
            [(mistake.title(), ink, mistake.symptom()), (cure, Ink::Good, mistake.cure())]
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
pub fn on_the_map(shared: &Shared<'_>, ui: &mut Ui, setup: &SurveySetup) {
    let Some(SafeSpeeds { survey, .. }) = shared.viewer.safe_speeds() else {
        return;
    };
    for mistake in setup.mistakes.switched_on() {
        let name = mistake.title();
        let (words, ink) = if survey.is_changed_by(mistake) {
            (format!("✗ The charts are drawn with “{name}”."), Ink::Bad)
        } else if survey.is_complete() {
            (format!("“{name}” is on, but changes nothing in these charts."), Ink::Muted)
        } else {
            (format!("“{name}” is on."), Ink::Muted)
        };
        ui.label(text(words, TextSize::Label.regular(), shared.palette.ink(ink)));
    }
}
