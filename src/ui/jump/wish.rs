//! The Jump screen's cards: the jump that is wanted, and the numbers that give it.

use egui::{Label, Popup, Rect, Ui, vec2};

use crate::base::Problem;
use crate::base::text::{Named, count, exact_number, plain_number};
use crate::code::Language;
use crate::code::program::jump_constants;
use crate::picture::Ink;
use crate::run::jump::{FRAMES_PER_SECOND, NoSolution, Solution, Wish, order_needed, pixels, seconds, tiles};
use crate::scene::{Param, Setting};
use crate::ui::host::Clipping;
use crate::ui::panels::sliders;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::number_field::Units;
use crate::ui::widgets::slider::{LabelledSlider, SLIDER_HEIGHT};
use crate::ui::widgets::{CARD_PADDING, card, column, cut_top, from_right, link_button, row, text};
use crate::workspace::{Command, Viewer};

// Points.
const TITLE_HEIGHT: f32 = 26.0;
const NUMBER_HEIGHT: f32 = 22.0;
const REMARK_HEIGHT: f32 = 54.0;
pub const WISH_HEIGHT: f32 = TITLE_HEIGHT + 3.0 * SLIDER_HEIGHT + 2.0 * CARD_PADDING.y - 4.0;
pub const NUMBERS_HEIGHT: f32 = TITLE_HEIGHT + 2.0 * NUMBER_HEIGHT + REMARK_HEIGHT + 2.0 * CARD_PADDING.y;

// The sliders' ends. More can be typed.
const MOST_TILES: f64 = 6.0;
const MOST_SECONDS: f64 = 1.5;

pub fn show_wish(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect) {
    let viewer = shared.viewer;
    let mut room = card(ui, rect);
    from_right(&mut title(shared, ui, "The jump you want", &mut room), |ui| sliders::reset_button(shared, ui));
    let higher = height_slider(viewer, ui, cut_top(&mut room, SLIDER_HEIGHT, 0.0));
    let longer = airtime_slider(viewer, ui, cut_top(&mut room, SLIDER_HEIGHT, 0.0));
    shared.send_all(higher.or(longer).map(Command::DesignJump));
    let controls = viewer.document().controls();
    if let Some(control) = controls.iter().find(|control| control.param == Param::Setting(Setting::MoveSpeed)) {
        sliders::control(shared, ui, control, room);
    }
}

/// Returns the rest of the title's row.
fn title(shared: &Shared<'_>, ui: &mut Ui, words: &str, room: &mut Rect) -> Ui {
    let mut line = row(ui, words, cut_top(room, TITLE_HEIGHT - 2.0, 2.0));
    line.label(text(words, TextSize::Body.bold(), shared.palette.text));
    line.spacing_mut().button_padding = vec2(7.0, 2.0);
    line
}

fn check(viewer: &Viewer, wish: Wish) -> Result<(), Problem> {
    Result::as_ref(&viewer.jump().solve(wish)).map(|_| ()).map_err(|reason| reason.problem())
}

fn height_slider(viewer: &Viewer, ui: &mut Ui, rect: Rect) -> Option<Wish> {
    let (wish, tile) = (viewer.jump().wish(), viewer.focused_world().scene().settings.tile);
    let wished = |height: f64| Wish { height, ..wish };
    let step = tile / 10.0;
    let slider = LabelledSlider {
        label: "height",
        ink: Ink::ChangeY,
        range: step..=MOST_TILES * tile,
        step,
        idle_because: None,
    };
    let units = Units {
        known: &[("tiles tile", tile), ("px pixels pixel", 1.0)],
        shown: &tiles(wish.height, tile),
        remedy: "Type a height such as 3 tiles or 150 px.",
    };
    slider.show_in_units(ui, wish.height, Some(units), rect, |height| check(viewer, wished(height))).map(wished)
}

fn airtime_slider(viewer: &Viewer, ui: &mut Ui, rect: Rect) -> Option<Wish> {
    let (wish, dt) = (viewer.jump().wish(), viewer.focused_world().scene().settings.dt);
    let wished = |frames: f64| Wish { airtime: frames.round() as u32, ..wish };
    let second = FRAMES_PER_SECOND / dt;
    let range = 2.0..=(MOST_SECONDS * second).round().max(10.0);
    let slider = LabelledSlider { label: "time in the air", ink: Ink::ChangeX, range, step: 1.0, idle_because: None };
    let units = Units {
        known: &[("s sec secs seconds second", second), ("frames frame f", 1.0), ("ms", second / 1000.0)],
        shown: &seconds(wish.airtime, dt),
        remedy: "Type a time such as 0.5 s or 30 frames.",
    };
    let check = |frames| check(viewer, wished(frames));
    slider.show_in_units(ui, wish.airtime.into(), Some(units), rect, check).map(wished)
}

pub fn show_numbers(shared: &mut Shared<'_>, ui: &mut Ui, rect: Rect) {
    let (viewer, palette) = (shared.viewer, shared.palette);
    let settings = &viewer.focused_world().scene().settings;
    let mut room = card(ui, rect);
    from_right(&mut title(shared, ui, "Put this in your game", &mut room), |ui| {
        if viewer.jump().arc().is_ok() {
            copy_menu(shared, ui);
        } else if ui.add(link_button(palette, "Make it jump")).clicked() {
            shared.send(Command::DesignJump(viewer.jump().wish()));
        }
    });
    for (setting, ink) in [(Setting::Gravity, Ink::Gravity), (Setting::JumpSpeed, Ink::ChangeY)] {
        let line = format!("{:10} = {}", setting.name(), exact_number(setting.read(settings)));
        let line = Label::new(text(line, TextSize::Title.mono(), palette.ink(ink))).extend();
        row(ui, setting.name(), cut_top(&mut room, NUMBER_HEIGHT, 0.0)).add(line);
    }
    let (words, ink) = remark(viewer);
    room.min.y += 3.0;
    column(ui, "remark", room).label(text(words, TextSize::Tick.regular(), palette.ink(ink)));
}

fn copy_menu(shared: &mut Shared<'_>, ui: &mut Ui) {
    let button = ui.add(link_button(shared.palette, "Copy"));
    let button = button.on_hover_text("Copy these two, and the numbers of the Feel switches that are on");
    Popup::menu(&button).show(|ui| {
        let lane = shared.viewer.lanes().focused().lane();
        ui.label(order_needed(lane));
        for &language in Language::ALL {
            if ui.button(format!("For {}", language.name())).clicked() {
                let settings = &shared.viewer.focused_world().scene().settings;
                shared.copy(Clipping::code(jump_constants(settings, &order_needed(lane), language)));
            }
        }
    });
}

/// Why there are no numbers, or else how the textbook's would have done.
fn remark(viewer: &Viewer) -> (String, Ink) {
    let refusal = viewer.jump().refusal().map(NoSolution::problem);
    if let Some(problem) = refusal.or(viewer.jump().arc().err().map(|reason| reason.problem())) {
        return (format!("✗ {}. {}", problem.what, problem.remedy).replace('`', ""), Ink::Bad);
    }
    let wish = viewer.jump().wish();
    match &*viewer.jump().solve(wish) {
        Ok(solution) => (textbook(solution, wish), Ink::Muted),
        Err(_) => (String::new(), Ink::Muted),
    }
}

fn textbook(solution: &Solution, wish: Wish) -> String {
    let outcome = match &solution.textbook_arc {
        Ok(arc) => {
            let only = if arc.height < wish.height - 0.5 { "only " } else { "" };
            format!("rise {only}{} and land after {}", pixels(arc.height), count(arc.airtime as usize, "frame"))
        }
        Err(_) => "give no jump".to_owned(),
    };
    let [gravity, jump_speed] =
        [solution.textbook.gravity, solution.textbook.jump_speed].map(|value| plain_number(value, 3));
    format!("The textbook formula gives gravity {gravity} and jump_speed {jump_speed}. In a game loop those {outcome}.")
}
