//! The banner over a student's game: what happened and its cure, or how its replay went.

use egui::{Align, Color32, Label, Layout, ScrollArea, TextWrapMode, Ui, vec2};

use crate::base::text::one_line;
use crate::picture::Ink;
use crate::run::analysis::Tone;
use crate::scene::presets;
use crate::ui::screens::layout::is_narrow;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{banner, link_button, text, with_code};
use crate::workspace::{Command, Finding, GameCommand, GameReport, OpenGame, SceneCommand};

/// Points. More notes scroll, so that the stage keeps its room.
const TALLEST_NOTES: f32 = 56.0;

pub fn of_recording(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenGame) {
    if let Some(report) = open.replay_report(shared.viewer) {
        replay(shared, ui, &report);
    } else if shared.viewer.shows_only_recording() {
        show(shared, ui, &open.report(), Some(open));
    } else {
        ui.label(open.jump_sentence());
        ui.add_space(3.0);
    }
}

/// `open` is `None` for a printout.
pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, report: &GameReport, open: Option<&OpenGame>) {
    let (sign, ink) = look(report.tone);
    let color = if report.tone == Tone::Neutral { shared.palette.accent } else { shared.palette.ink(ink) };
    banner(ui, color, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let words = |shared: &mut Shared<'_>, ui: &mut Ui| {
            headline(shared, ui, &format!("{sign}{}", report.headline), color, open);
            ui.label(with_code(&report.evidence, TextSize::Body.regular(), shared.palette.text));
        };
        // A phone has a recording's advice further down, so that the stage is in view.
        if is_narrow(ui.ctx()) {
            words(shared, ui);
            if open.is_none() {
                below_the_words(shared, ui, report, open);
            }
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            main_button(shared, ui, open);
            ui.vertical(|ui| {
                words(shared, ui);
                advice(shared, ui, report);
            });
        });
        notes(shared, ui, report, open.is_some());
    });
}

/// What [`show`] leaves out in a narrow window.
pub fn show_advice(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenGame) {
    let report = open.report();
    let has_more = !report.advice.is_empty() || !report.notes.is_empty();
    if has_more && !shared.viewer.view().is_hiding() {
        banner(ui, shared.palette.border, |ui| below_the_words(shared, ui, &report, Some(open)));
    }
}

fn below_the_words(shared: &mut Shared<'_>, ui: &mut Ui, report: &GameReport, open: Option<&OpenGame>) {
    ui.spacing_mut().item_spacing.y = 4.0;
    advice(shared, ui, report);
    main_button(shared, ui, open);
    notes(shared, ui, report, open.is_some());
}

/// The link back to a recording, while the preset that teaches its symptom is open.
pub fn way_back(shared: &mut Shared<'_>, ui: &mut Ui) {
    if let Some((entry, title)) = shared.way_back() {
        let label = format!("← Back to {}", one_line(title, 30));
        if ui.add(link_button(shared.palette, &label)).clicked() {
            shared.send(Command::GoToEntry(entry));
        }
    }
}

fn look(tone: Tone) -> (&'static str, Ink) {
    (tone.sign(), Ink::of_tone(tone))
}

fn headline(shared: &mut Shared<'_>, ui: &mut Ui, words: &str, color: Color32, open: Option<&OpenGame>) {
    let viewer = shared.viewer;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(6.0, 0.0);
        ui.label(with_code(words, TextSize::Lead.bold(), color));
        let Some(open) = open else { return };
        let mut link = |ui: &mut Ui, label: &str, finding: Finding| {
            if ui.add(link_button(shared.palette, label).wrap_mode(TextWrapMode::Extend)).clicked() {
                shared.send(GameCommand::ShowFinding(finding));
            }
        };
        let count = Finding::all_in(open).count();
        let Some(finding) = open.finding() else {
            // Another box has been chosen since.
            return open.next_finding().map_or((), |first| link(ui, &format!("{count} found. Show ▸"), first));
        };
        if let Some(next) = open.next_finding().filter(|_| count > 1) {
            let place = Finding::all_in(open).take_while(|other| *other != finding).count() + 1;
            link(ui, &format!("{place} of {count}. Next ▸"), next);
        }
        // On a phone it could add a row, and the stage would shift at the first step.
        if viewer.frame_number() != finding.frame(open) && !is_narrow(ui.ctx()) {
            link(ui, "Go there", finding);
        }
    });
}

/// The cure, and the link to the preset that teaches it.
fn advice(shared: &mut Shared<'_>, ui: &mut Ui, report: &GameReport) {
    if report.advice.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(2.0, 0.0);
        ui.add(Label::new(with_code(&report.advice, TextSize::Body.regular(), shared.palette.text)).wrap());
        if let Some(preset) = report.preset.and_then(presets::find) {
            let link = link_button(shared.palette, &format!("Learn why: {}", preset.scene().title));
            if ui.add(link.wrap_mode(TextWrapMode::Extend)).clicked() {
                shared.send(Command::open(preset.scene()));
            }
        }
    });
}

fn main_button(shared: &mut Shared<'_>, ui: &mut Ui, open: Option<&OpenGame>) {
    ui.spacing_mut().button_padding = vec2(12.0, 8.0);
    let Some(open) = open else {
        if ui.button("Clear").clicked() {
            shared.send(SceneCommand::ClearPrintout);
        }
        return;
    };
    if let Some((_, words)) = open.cure()
        && ui.button(format!("Show it {words}")).clicked()
    {
        shared.send(GameCommand::ShowCure);
    }
}

/// A recording's notes are warnings. A printout's are small print, on how its numbers were read.
fn notes(shared: &Shared<'_>, ui: &mut Ui, report: &GameReport, is_of_recording: bool) {
    if report.notes.is_empty() {
        return;
    }
    let (sign, ink) = look(if is_of_recording { Tone::Warning } else { Tone::Neutral });
    ScrollArea::vertical().max_height(TALLEST_NOTES).min_scrolled_height(0.0).show(ui, |ui| {
        let words = format!("{sign}{}", report.notes.join(" "));
        ui.label(with_code(&words, TextSize::Label.regular(), shared.palette.ink(ink)));
    });
}

fn replay(shared: &Shared<'_>, ui: &mut Ui, report: &GameReport) {
    let (palette, (sign, ink)) = (shared.palette, look(report.tone));
    banner(ui, palette.border, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal_wrapped(|ui| {
            ui.label(text(&report.headline, TextSize::Lead.bold(), palette.text));
            if !report.advice.is_empty() {
                ui.label(text(format!("{sign}{}", report.advice), TextSize::Body.bold(), palette.ink(ink)));
            }
        });
        ui.label(&report.evidence);
    });
}
