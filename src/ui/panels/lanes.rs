//! A card for each lane: its method, its verdict and its stage.

use egui::{Button, Label, Popup, PopupCloseBehavior, Rect, Stroke, StrokeKind, Ui, vec2};

use crate::base::text::Named;
use crate::picture::{HEADER_HEIGHT, Ink, ONE_LINE_WIDTH, Pane, TIME_BARS_HEIGHT, arrange};
use crate::scene::{Lane, Movement, Screen};
use crate::ui::actions::Action;
use crate::ui::jump::reach;
use crate::ui::panels::stage_editor::StageEditor;
use crate::ui::panels::{code, lane_settings, mistakes, stage};
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::paint::{to_dvec, to_rect};
use crate::ui::widgets::{
    card, chevron, cut_bottom, cut_top, from_right, menu_items, quiet, row, tab, text, text_width,
};
use crate::workspace::{Command, SceneCommand, Unit, Viewer};

// Points.
const TITLE_WIDTH: f32 = 122.0;
const MISTAKES_WIDTH: f32 = 104.0;
const RESTORE_WIDTH: f32 = 120.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, room: Rect, editor: &mut StageEditor) {
    let cards =
        arrange(to_dvec(room.size()), shared.viewer.lanes().shown().len(), shared.viewer.view().camera().area().size());
    for (lane, place) in cards.into_iter().enumerate() {
        ui.push_id(lane, |ui| lane_card(shared, ui, lane, to_rect(room.min, place), editor));
    }
}

fn lane_card(shared: &mut Shared<'_>, ui: &mut Ui, lane: usize, rect: Rect, editor: &mut StageEditor) {
    let comparing = shared.viewer.view().screen() == Screen::Compare;
    let mut room = card(ui, rect).expand2(vec2(0.0, 4.0));
    if comparing && !shared.is_teaching() && lane == shared.viewer.lanes().focus() {
        ui.painter().rect_stroke(rect, 9.0, Stroke::new(1.0, shared.palette.muted), StrokeKind::Inside);
    }
    let board = shared.board();
    let mut pane = board.pane(lane);
    if board.jump.is_some() && pane.note.1 == Ink::Muted {
        let can_drag = shared.viewer.can_design_a_jump() && !board.hidden.future;
        pane.note.0 = if can_drag { "Drag the peak or the landing." } else { "" }.to_owned();
    }
    if shared.viewer.shows_only_recording() {
        return stage::show(shared, ui, lane, room, editor);
    }
    header(shared, ui, lane, &pane, &mut room);
    if shared.viewer.timeline().unit() == Unit::Line && !shared.viewer.is_replay() {
        caption(shared, ui, cut_bottom(&mut room, 48.0, 8.0).translate(vec2(0.0, -4.0)));
        if shared.viewer.walkthrough().is_some_and(|lines| lines.lane().method.movement() == Movement::AlongPath) {
            stage::sweep_time_bars(shared, ui, cut_bottom(&mut room, TIME_BARS_HEIGHT as f32 + 6.0, 2.0));
        }
    }
    if board.jump.is_some() {
        let height = reach::line_height(room.width());
        reach::show_line(shared, ui, cut_bottom(&mut room, height, 3.0));
    }
    stage::show(shared, ui, lane, room, editor);
}

/// Takes one or two rows off the top of `room`. How many depends on the width alone, so that the stage stays put.
fn header(shared: &mut Shared<'_>, ui: &mut Ui, lane: usize, pane: &Pane<'_>, room: &mut Rect) {
    let is_stepping = !shared.is_teaching() && shared.viewer.view().screen() == Screen::Step;
    let choices = choices(shared.viewer, pane.stage.run.lane());
    let tabs_width: f32 = choices.iter().map(|lane| text_width(ui, lane.title(), TextSize::Label.bold()) + 16.0).sum();
    let has_tabs = is_stepping && tabs_width + MISTAKES_WIDTH <= room.width();
    let one_row = room.width() >= ONE_LINE_WIDTH as f32 + if has_tabs { tabs_width - TITLE_WIDTH } else { 0.0 };

    let mut top = cut_top(room, if has_tabs { 32.0 } else { HEADER_HEIGHT as f32 }, 2.0);
    let is_fixed = shared.is_teaching() || !pane.stage.run.is_simulated();
    let is_edited = shared.viewer.whole_lane(lane).code().is_some();
    // The code card has a Restore original of its own.
    let is_beside_its_code = is_stepping && shared.viewer.view().shows_code();
    // Without tabs, the lane's menu has the mistakes.
    let has_corner = !is_fixed && !shared.viewer.is_replay() && if is_edited { !is_beside_its_code } else { has_tabs };
    let corner = top.with_min_x(top.max.x - if is_edited { RESTORE_WIDTH } else { MISTAKES_WIDTH });
    if has_corner {
        top.max.x = corner.min.x;
    }
    let mut line = row(ui, "header", top);
    if is_fixed {
        line.label(text(pane.title, TextSize::Title.bold(), shared.palette.text));
        line.add_space(10.0);
    } else if has_tabs {
        method_tabs(shared, &mut line, &choices, pane.stage.run.lane());
    } else {
        // Titles of one width line up, but a narrow card needs the room to say how its lane differs.
        let least_width = if one_row { TITLE_WIDTH } else { 0.0 };
        lane_menu(shared, &mut line, lane, pane.stage.run.lane(), least_width);
        line.add_space(8.0);
    }

    let ((note, note_ink), (verdict, verdict_ink)) = (&pane.note, &pane.verdict);
    let verdict_width = text_width(ui, verdict, TextSize::Body.bold());
    let beside = if one_row { verdict_width + 20.0 } else { 0.0 };
    if *note_ink == Ink::Text && !note.is_empty() {
        // Only this tells two lanes of one method apart, so it is never left out.
        let width = (line.available_width() - beside).max(line.available_width() / 2.0);
        line.scope(|ui| {
            ui.set_max_width(width);
            ui.add(Label::new(text(note, TextSize::Body.regular(), shared.palette.text)).truncate());
        });
    } else if text_width(ui, note, TextSize::Label.regular()) + beside <= line.available_width() {
        line.label(text(note, TextSize::Label.regular(), shared.palette.ink(*note_ink)));
    }
    if !one_row {
        line = row(ui, "verdict", cut_top(room, 22.0, 3.0));
    }
    let size = if verdict_width <= line.available_width() { TextSize::Body } else { TextSize::Note };
    let verdict = Label::new(text(verdict, size.bold(), shared.palette.ink(*verdict_ink))).truncate();
    if one_row {
        from_right(&mut line, |ui| ui.add(verdict));
    } else {
        line.add(verdict);
    }
    if has_corner {
        let control = if is_edited { code::restore_button } else { mistakes::lane_menu };
        from_right(&mut row(ui, "corner", corner), |ui| {
            ui.spacing_mut().button_padding = vec2(6.0, 2.0);
            control(shared, ui, lane);
        });
    }
}

/// One sentence on the line that has just run.
pub fn caption(shared: &mut Shared<'_>, ui: &mut Ui, mut rect: Rect) {
    ui.painter().rect_filled(rect, 7.0, shared.palette.lit);
    if shared.viewer.lines_run().is_some_and(|lines| lines.after_loop().is_some())
        && (!shared.is_teaching() || shared.activity.lab().is_some())
    {
        rect.max.x -= 96.0;
        let place = Rect::from_center_size(rect.right_center() + vec2(44.0, 0.0), vec2(88.0, 28.0));
        shared.action_button(
            &mut row(ui, "skip", place),
            Action::SkipLoop,
            Button::new(Action::SkipLoop.name()).wrap_mode(egui::TextWrapMode::Extend),
        );
    }
    let button = match shared.activity.lesson().map(|teaching| teaching.step().by) {
        Some(Some(Unit::Line)) => "Next",
        Some(_) if shared.activity.lab().is_none() => "↓",
        _ => "Next line",
    };
    let invitation = || format!("Press {button} to run the first line of frame {}.", shared.viewer.frame() + 1);
    let sentence = match shared.viewer.lit_step() {
        Some(step) => step.sentence,
        None if shared.activity.lab().is_some() => format!("Press {button} to go through this frame."),
        None if shared.viewer.frame() < shared.viewer.last_frame() => invitation(),
        None => "This is the end of the run.".to_owned(),
    };
    row(ui, "caption", rect.shrink2(vec2(12.0, 0.0)))
        .add(Label::new(text(sentence, TextSize::Title.regular(), shared.palette.text)).wrap());
}

/// What a lane can be turned to: each method, and then edited code. Step has every lane's to choose from.
fn choices(viewer: &Viewer, current: Lane) -> Vec<Lane> {
    let lanes = if viewer.view().screen() == Screen::Step { viewer.document().lanes() } else { &[current] };
    let methods = viewer.document().world().methods().iter().map(|method| current.using(*method));
    methods.chain(lanes.iter().copied().filter(|lane| lane.code().is_some())).collect()
}

/// On a screen with one lane.
fn turn_to(choice: Lane) -> Command {
    if choice.code().is_some() { Command::ShowLanes(vec![choice]) } else { Command::ChooseMethod(choice.method) }
}

fn method_tabs(shared: &mut Shared<'_>, ui: &mut Ui, choices: &[Lane], current: Lane) {
    ui.spacing_mut().item_spacing.x = 1.0;
    ui.spacing_mut().button_padding.x = 7.0;
    for &choice in choices {
        if ui.add(tab(ui, choice.title(), TextSize::Label, choice == current)).clicked() {
            shared.send(turn_to(choice));
        }
    }
    ui.add_space(12.0);
}

fn lane_menu(shared: &mut Shared<'_>, ui: &mut Ui, lane: usize, current: Lane, least_width: f32) {
    ui.spacing_mut().button_padding = vec2(2.0, 1.0);
    let title = quiet(text(current.title(), TextSize::Title.bold(), shared.palette.text));
    let button = ui.add(title.right_text(chevron(shared.palette)).min_size(vec2(least_width, 0.0)));
    let button = button.accessible_name(format!("Lane {} menu: {}", lane + 1, current.title()));
    Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        menu_items(ui, mistakes::MENU_WIDTH, |ui| {
            let commands = lane_items(shared, ui, lane, current);
            if !commands.is_empty() {
                ui.close();
            }
            shared.send_all(commands);
            if current.code().is_none() && !shared.viewer.is_replay() {
                ui.separator();
                let switched = mistakes::switches(ui, current, Some(current.method));
                shared.send_all(switched.map(|mistake| Command::SetLane(lane, current.toggled(mistake))));
            }
        });
    });
}

/// The items that close the menu. Returns what the one that was clicked does.
fn lane_items(shared: &mut Shared<'_>, ui: &mut Ui, lane: usize, current: Lane) -> Vec<Command> {
    let is_comparing = shared.viewer.view().screen() == Screen::Compare;
    let mut commands = Vec::new();
    for choice in choices(shared.viewer, current) {
        if ui.radio(choice == current, choice.title()).clicked() {
            commands.push(if is_comparing { Command::SetLane(lane, choice) } else { turn_to(choice) });
        }
    }
    if is_comparing {
        ui.separator();
        lane_settings::submenu(shared, ui, lane);
    }
    if is_comparing && !shared.viewer.is_replay() {
        let count = shared.viewer.lanes().shown().len();
        if ui.button("Open on the Step screen").clicked() {
            commands.extend([Command::Focus(lane), Command::Show(Screen::Step)]);
        }
        if count < Lane::MOST && ui.button("Add a lane").clicked() {
            commands.push(SceneCommand::AddLane.into());
        }
        if count > Lane::FEWEST && ui.button("Remove this lane").clicked() {
            commands.push(SceneCommand::RemoveLane(lane).into());
        }
    }
    commands
}
