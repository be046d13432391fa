//! The screen of a lab: the task, the code, its checks, and the chosen check's little scene.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Button, Label, Layout, Popup, Rect, ScrollArea, Ui, UiBuilder, vec2};

use super::sentence;
use crate::base::text::Named;
use crate::lesson::lab::CheckResult;
use crate::picture::Ink;
use crate::ui::actions::Action;
use crate::ui::files::FileRequest;
use crate::ui::panels::{PanelStates, banners, lanes, stage};
use crate::ui::screens::layout;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::timeline::transport;
use crate::ui::widgets::{card, column, cut_bottom, cut_top, link_button, main_button, quiet, text, with_code};
use crate::workspace::{Command, LabCommand, OpenLab, OpenLesson, Unit};

// Points.
const CHECKS_WIDTH: f32 = 205.0;
const ROW_HEIGHT: f32 = 25.0;
/// For the tally and the buttons.
const AROUND_THE_ROWS: f32 = 170.0;
/// The words above the stage have at least this, so that it holds still while code is typed.
const FINDING_HEIGHT: f32 = 70.0;
const STACKED_HEIGHT: f32 = 380.0;
/// Of the width that the checks leave.
const CODE_SHARE: f32 = 0.56;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, panels: &mut PanelStates, lesson: &OpenLesson, open: &OpenLab) {
    layout::bottom(ui, transport::height(shared, ui.ctx()), |ui| transport::show_in_lab(shared, ui, lesson));
    let is_narrow = layout::is_narrow(ui.ctx());
    let mut cards = |ui: &mut Ui| {
        banners::notices(shared, ui);
        let mut room = ui.available_rect_before_wrap();
        if is_narrow {
            room.max.y = f32::INFINITY;
        }
        sentence(shared, ui, &mut room);
        // The level needs the code's room, until it is stepped through.
        let shows_code = open.check().is_some() || shared.viewer.timeline().unit() == Unit::Line;
        let share = if shows_code { CODE_SHARE } else { 0.0 };
        let [code, checks, scene] = if is_narrow { stacked(room, open) } else { side_by_side(room, share) };
        if shows_code || is_narrow {
            panels.code.show_lab(shared, ui, code, open);
        }
        let inside = card(ui, checks);
        checks_card(shared, ui, inside, open);
        scene_card(shared, ui, scene, panels, open);
        ui.expand_to_include_y(scene.max.y);
    };
    if is_narrow { layout::stack(ui, "lab", &mut cards) } else { layout::middle(ui, &mut cards) }
}

fn stacked(mut room: Rect, open: &OpenLab) -> [Rect; 3] {
    let checks_height = open.lab().checks.len() as f32 * ROW_HEIGHT + AROUND_THE_ROWS;
    [STACKED_HEIGHT, checks_height, STACKED_HEIGHT].map(|height| cut_top(&mut room, height, GAP))
}

fn side_by_side(room: Rect, code_share: f32) -> [Rect; 3] {
    let (code, rest) = room.split_left_right_at_x(room.min.x + (room.width() - CHECKS_WIDTH) * code_share);
    let (checks, scene) = rest.split_left_right_at_x(rest.min.x + CHECKS_WIDTH);
    [code.with_max_x(code.max.x - GAP), checks, scene.with_min_x(scene.min.x + GAP)]
}

fn checks_card(shared: &mut Shared<'_>, ui: &mut Ui, mut room: Rect, open: &OpenLab) {
    let ink = if open.has_passed() { Ink::Good } else { Ink::Text };
    let tally = text(open.tally(), TextSize::Body.bold(), shared.palette.ink(ink));
    column(ui, "tally", cut_top(&mut room, 24.0, 4.0)).label(tally);

    let from_the_bottom =
        UiBuilder::new().id_salt("lab buttons").max_rect(room).layout(Layout::bottom_up(Align::Center));
    let mut bottom = ui.new_child(from_the_bottom);
    buttons(shared, &mut bottom, open);
    cut_bottom(&mut room, bottom.min_rect().height(), 4.0);

    ScrollArea::vertical().auto_shrink(false).show(&mut column(ui, "checks", room.expand2(vec2(6.0, 0.0))), |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        for check in 0..open.lab().checks.len() {
            check_row(shared, ui, open, check);
        }
    });
}

/// A check that cannot be run now keeps its last sign, in grey.
fn check_row(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenLab, check: usize) {
    let (palette, name) = (shared.palette, &open.lab().checks[check].name);
    let (sign, ink, state) = match (open.result(check), open.last_result(check)) {
        (Some(CheckResult::Passed), _) => ("✓", Ink::Good, "passes"),
        (Some(_), _) => ("✗", Ink::Bad, "fails"),
        (None, Some(CheckResult::Passed)) => ("✓", Ink::Muted, "is not run"),
        (None, Some(_)) => ("✗", Ink::Muted, "is not run"),
        (None, None) => ("•", Ink::Muted, "is not run"),
    };
    let is_chosen = open.check() == Some(check);
    let font = if is_chosen { TextSize::Body.bold() } else { TextSize::Body.regular() };
    let mut label = LayoutJob::default();
    label.append(sign, 0.0, TextFormat::simple(TextSize::Body.bold(), palette.ink(ink)));
    label.append(name, 8.0, TextFormat::simple(font, if ink == Ink::Muted { palette.muted } else { palette.text }));
    let row = Button::new(label).right_text("").truncate().min_size(vec2(ui.available_width(), ROW_HEIGHT));
    let row = if is_chosen { row.fill(palette.lit) } else { row.frame_when_inactive(false) };
    if ui.add(row).accessible_name(format!("{name} {state}")).clicked() {
        shared.send(LabCommand::Choose(check));
    }
}

/// Laid out from the bottom.
fn buttons(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenLab) {
    let (palette, whole_width) = (shared.palette, vec2(ui.available_width(), 32.0));
    if open.is_visit() {
        return;
    }
    shared.action_button(ui, Action::HandIn, Button::new(Action::HandIn.name()).min_size(whole_width));
    let starter = open.lab().starter.get(open.language());
    if open.can_play() {
        let take_home = Button::new("Save it as a game").min_size(whole_width);
        if ui.add(take_home).on_hover_text("A whole program with your code, to run at home").clicked() {
            shared.request_file(FileRequest::ExportProgram(open.language()));
        }
        if ui.add(main_button(palette, "Play the level").min_size(whole_width)).clicked() {
            shared.send(LabCommand::Play);
        }
    }
    if open.code() != starter {
        let start_again = ui.add(quiet(text("Start again…", TextSize::Label.regular(), palette.muted)));
        Popup::menu(&start_again).show(|ui| {
            ui.label("Your code cannot be brought back.");
            if ui.add(link_button(palette, "Erase my code, and start again")).clicked() {
                shared.send(Command::TypeCode(starter.clone()));
            }
        });
    }
}

fn scene_card(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect, panels: &mut PanelStates, open: &OpenLab) {
    let mut room = card(ui, rect);
    let mut words = column(ui, "finding", room);
    words.spacing_mut().item_spacing.y = 3.0;
    finding(shared, &mut words, open);
    cut_top(&mut room, words.min_rect().height().max(FINDING_HEIGHT), 4.0);
    if shared.viewer.timeline().unit() == Unit::Line {
        lanes::caption(shared, ui, cut_bottom(&mut room, 66.0, 4.0));
    } else if open.failure().is_some() {
        hints(shared, ui, &mut room, open);
    }
    stage::show(shared, ui, 0, room, &mut panels.stage_editor);
}

fn finding(shared: &Shared<'_>, ui: &mut Ui, open: &OpenLab) {
    let wanted = open.check().map(|check| format!("Wanted: {}", open.lab().checks[check].about));
    let about = wanted.unwrap_or_else(|| "Your code moves the player.".to_owned());
    ui.label(text(about, TextSize::Body.bold(), shared.palette.text));
    let (sign, ink) = match open.check().and_then(|check| open.result(check)) {
        Some(CheckResult::Passed) => ("✓ ", Ink::Good),
        Some(_) => ("✗ ", Ink::Bad),
        None => ("", Ink::Muted),
    };
    ui.label(with_code(&format!("{sign}{}", open.finding()), TextSize::Body.regular(), shared.palette.ink(ink)));
}

/// Takes its room from the bottom.
fn hints(shared: &mut Shared<'_>, ui: &mut Ui, room: &mut Rect, open: &OpenLab) {
    let count = open.check().map_or(0, |check| open.lab().checks[check].hints.len());
    if open.hints().len() < count {
        let label = if open.hints().is_empty() { "Give me a hint" } else { "Another hint" };
        if column(ui, "hint", cut_bottom(room, 26.0, 2.0)).add(link_button(shared.palette, label)).clicked() {
            shared.send(LabCommand::NextHint);
        }
    }
    for hint in open.hints().iter().rev() {
        let hint = ui.painter().layout(hint.clone(), TextSize::Body.regular(), shared.palette.accent, room.width());
        let place = cut_bottom(room, hint.size().y, 4.0);
        ui.place(Rect::from_min_size(place.min, hint.size()), Label::new(hint));
    }
}
