//! The strips above the stage: notices, what to look for, and the mistakes that are on.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Button, Label, Layout, Ui, vec2};

use crate::picture::Ink;
use crate::run::jump::sign_hint;
use crate::ui::actions::Action;
use crate::ui::my_game::report;
use crate::ui::panels::{level_legend, mistakes};
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{banner, from_right, row, text, with_code};
use crate::workspace::{Command, GameReport, LessonCommand, Notice, SceneCommand};

/// Points. In less, the steering banner's switch goes under its words.
const ONE_ROW_WIDTH: f32 = 620.0;
const PROMPT: &str = " Press Next frame.";

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui) {
    let viewer = shared.viewer;
    notices(shared, ui);
    report::way_back(shared, ui);
    if let Some(open) = shared.activity.game().filter(|_| !viewer.view().is_hiding()) {
        return report::of_recording(shared, ui, open);
    }
    let printout = shared.activity.diagnosis(viewer);
    if viewer.timeline().is_steering() {
        steering(shared, ui);
    } else if viewer.view().is_editing() {
        let words = "Drag things to move them, edges to resize them, and a ring to set a velocity.";
        banner(ui, shared.palette.accent, |ui| ui.label(words));
    } else if viewer.view().is_hiding() {
        hiding(shared, ui);
    } else if let Some(legend) = viewer.scene().legend.as_ref() {
        level_legend::show(shared, ui, legend);
    } else if printout.is_none() {
        about(shared, ui);
    }
    if let Some(diagnosis) = printout {
        report::show(shared, ui, &GameReport::of_printout(&diagnosis), None);
    }
    if !viewer.view().is_hiding() {
        mistakes::symptoms_and_cures(shared, ui);
    }
}

/// A file or value that was refused, and any limit that cut a run short.
pub fn notices(shared: &mut Shared<'_>, ui: &mut Ui) {
    let viewer = shared.viewer;
    let palette = shared.palette;
    if let Some(notice) = viewer.notice() {
        let (words, ink) = match notice {
            Notice::Done(words) => (format!("✓ {words}"), Ink::Good),
            Notice::Failure(words) => (format!("✗ {}", words.replace('`', "")), Ink::Bad),
            Notice::Working(_) | Notice::Undoable(_) | Notice::CarryOn(_) => (notice.words().to_owned(), Ink::Muted),
            Notice::Paused(words) => (words.clone(), Ink::Warning),
        };
        banner(ui, palette.ink(ink), |ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                if ui.button("Dismiss").clicked() {
                    shared.send(Command::DismissNotice);
                }
                if matches!(notice, Notice::Undoable(_)) {
                    shared.action_button(ui, Action::Undo, Button::new("Undo"));
                }
                if let Notice::CarryOn(step) = notice
                    && ui.button(format!("Continue at step {}", step + 1)).clicked()
                {
                    shared.send(LessonCommand::GoToStep(*step));
                }
                if matches!(notice, Notice::Paused(_)) && ui.button("Steer from the start").clicked() {
                    shared.send_all([Command::GoTo(0), Command::Scene(SceneCommand::ToggleSteering)]);
                }
                ui.vertical(|ui| ui.label(text(words, TextSize::Body.regular(), palette.text)));
            });
        });
    }
    let focus = viewer.lanes().focus();
    if let Some(hint) = sign_hint(viewer.lane_settings(focus)).filter(|_| viewer.jump().has_a_player()) {
        let words = with_code(&format!("⚠ {hint}"), TextSize::Label.regular(), palette.text);
        banner(ui, palette.ink(Ink::Warning), |ui| ui.label(words));
    }
    if viewer.whole_lane(focus).code().is_some() && viewer.lanes().focused().lane().code().is_none() {
        let words =
            format!("This screen uses {}, without your changes to the code.", viewer.whole_lane(focus).method.title());
        ui.label(text(words, TextSize::Label.regular(), palette.muted));
    }
    let cut_short = viewer.lanes().shown().iter().find_map(|run| Some((run.lane(), run.ending()?)));
    // An error that is shown at its line needs no banner, which would shift the stage with each keystroke.
    let is_at_its_line = shared.activity.lab().is_some()
        || (viewer.has_lines() && viewer.view().shows_code() && viewer.edited_code().is_some());
    if let Some((lane, ending)) = cut_short.filter(|(_, ending)| !(is_at_its_line && ending.code_error().is_some())) {
        let words = with_code(&format!("⚠ {}. {ending}", lane.title()), TextSize::Label.regular(), palette.text);
        banner(ui, palette.ink(Ink::Warning), |ui| ui.label(words));
    }
}

fn steering(shared: &mut Shared<'_>, ui: &mut Ui) {
    banner(ui, shared.palette.accent, |ui| {
        let add_switch = |shared: &mut Shared<'_>, ui: &mut Ui| {
            if ui.checkbox(&mut shared.viewer.timeline().pauses_on_tunnelling(), "Pause on tunnelling").changed() {
                shared.send(SceneCommand::TogglePauseOnTunnelling);
            }
        };
        let has_one_row = ui.available_width() >= ONE_ROW_WIDTH;
        ui.horizontal_wrapped(|ui| {
            ui.label(text("You are steering.", TextSize::Body.bold(), shared.palette.accent));
            ui.label("← → move, Space jumps, Enter pauses.");
            if has_one_row {
                from_right(ui, |ui| add_switch(shared, ui));
            }
        });
        if !has_one_row {
            add_switch(shared, ui);
        }
    });
}

fn hiding(shared: &mut Shared<'_>, ui: &mut Ui) {
    banner(ui, shared.palette.accent, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            shared.action_button(ui, Action::Hide, Button::new("Show them"));
            ui.vertical(|ui| {
                ui.add_space(ui.spacing().button_padding.y);
                ui.label("What happens next? The future and the verdicts are hidden.");
            });
        });
    });
}

/// The scene's sentence, and while its result is withheld, what to press.
fn about(shared: &Shared<'_>, ui: &mut Ui) {
    let (viewer, palette) = (shared.viewer, shared.palette);
    let words = viewer.about();
    if words.is_empty() {
        return;
    }
    let width = ui.available_width() - 12.0;
    let lay_out = |words: &str, with_prompt: bool| {
        let mut job = LayoutJob::simple(words.to_owned(), TextSize::Body.regular(), palette.text, width);
        if with_prompt {
            job.append(PROMPT, 0.0, TextFormat::simple(TextSize::Body.bold(), palette.accent));
        }
        ui.painter().layout_job(job)
    };
    let words = lay_out(&words, viewer.view().withholds_result());
    // The longest wording sets the height, so that the stage does not shift under a drag.
    let height = lay_out(&viewer.longest_about(), false).size().y.max(words.size().y);
    let (_, place) = ui.allocate_space(vec2(width + 12.0, height));
    row(ui, "about", place.shrink2(vec2(6.0, 0.0))).add(Label::new(words));
    ui.add_space(3.0);
}
