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
pub const MENU_WIDTH: f32 = 290.0;

/// The menu beside the method tabs of the lane at `index`.
pub fn lane_menu(shared: &mut Shared<'_>, ui: &mut Ui, index: usize) {
    let lane = shared.viewer.lanes().shown()[index].lane();
    if let Some(mistake) = menu(shared.palette, ui, lane, Some(lane.method)) {
        shared.send(Command::SetLane(index, lane.toggled(mistake)));
    }
}

/// The menu on Safe speeds, whose mistakes are its own.
pub fn map_menu(shared: &mut Shared<'_>, ui: &mut Ui, setup: SurveySetup) {
    if let Some(mistake) = menu(shared.palette, ui, setup.mistakes, None) {
        let mistakes = setup.mistakes.toggled(mistake);
        shared.send(Command::View(ViewChange::SetSurvey(Some(SurveySetup { mistakes, ..setup }))));
    }
}

fn menu(palette: Palette, ui: &mut Ui, lane: Lane, method: Option<Method>) -> Option<Mistake> {
    let label = match offered(method).filter(|mistake| mistake.is_mistake() && lane.is_switched_on(*mistake)).count() {
        0 => text("Mistakes", TextSize::Label.regular(), palette.muted),
        on => text(count(on, "mistake"), TextSize::Label.bold(), palette.ink(Ink::Bad)),
    };
    ui.spacing_mut().button_padding = vec2(6.0, 2.0);
    let button = ui.add(quiet(label).right_text(chevron(palette))).accessible_name("Mistakes");
    let mut switched = None;
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        menu_items(ui, MENU_WIDTH, |ui| switched = switches(ui, lane, method));
    });
    switched
}

/// The mistakes that `method` can make, or with none, all of them.
fn offered(method: Option<Method>) -> impl Iterator<Item = Mistake> {
    Mistake::ALL.iter().copied().filter(move |mistake| method.is_none_or(|method| mistake.applies_to(method)))
}

/// Returns the one that was switched.
pub fn switches(ui: &mut Ui, lane: Lane, method: Option<Method>) -> Option<Mistake> {
    let mut switched = None;
    for (heading, are_mistakes) in [("Make a classic mistake on purpose", true), ("Or differ, as many games do", false)]
    {
        menu_heading(ui, heading);
        for mistake in offered(method).filter(|mistake| mistake.is_mistake() == are_mistakes) {
            let note = match mistake.overruled_by().filter(|other| lane.is_switched_on(*other)) {
                Some(other) => format!("This does nothing while “{}” is on.", other.title()),
                None => format!("{}\n{}", mistake.symptom(), mistake.cure()),
            };
            if ui.checkbox(&mut lane.is_switched_on(mistake), mistake.title()).on_hover_text(note).changed() {
                switched = Some(mistake);
            }
        }
    }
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
