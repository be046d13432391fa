//! The scene's name, a tab for each screen, and the few buttons that are always at hand.

use egui::text::{LayoutJob, TextFormat};
use egui::{Button, Context, Rect, Ui, vec2};

use crate::base::text::Named;
use crate::scene::Screen;
use crate::ui::actions::Action;
use crate::ui::host::Host;
use crate::ui::panels::menu;
use crate::ui::shared::Shared;
use crate::ui::theme::TextSize;
use crate::ui::widgets::{cut_top, from_right, quiet, row, tab, text};
use crate::workspace::Command;

// Points.
const ROW_HEIGHT: f32 = 32.0;
const ROW_GAP: f32 = 4.0;
const NAME_WIDTH: f32 = 300.0;
/// A narrower window gives the tabs a row of their own.
const ONE_ROW_WIDTH: f32 = 760.0;
/// A narrower window folds the buttons into the Menu.
const UNFOLDED_WIDTH: f32 = 1120.0;

/// Points, without the margins.
pub fn height(ctx: &Context) -> f32 {
    if ctx.content_rect().width() < ONE_ROW_WIDTH { 2.0 * ROW_HEIGHT + ROW_GAP } else { ROW_HEIGHT }
}

pub fn show(
    shared: &mut Shared<'_>,
    ui: &mut Ui,
    tab_title: fn(Screen) -> &'static str,
    in_gallery: bool,
    host: &Host,
) {
    let width = ui.ctx().content_rect().width();
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut room = ui.max_rect();
    let bar = &mut row(ui, "bar", cut_top(&mut room, ROW_HEIGHT, ROW_GAP));
    scene_name(shared, bar, NAME_WIDTH.min(bar.available_width() - 70.0));
    bar.add_space(if width < ONE_ROW_WIDTH { 0.0 } else { 14.0 });
    let mut second_row = row(ui, "tabs", room);
    let tabs_row = if width < ONE_ROW_WIDTH { &mut second_row } else { &mut *bar };
    if in_gallery {
        let back = if shared.activity.lesson().is_some() { "← Back to the lesson" } else { "← Back to the scene" };
        shared.action_button(tabs_row, Action::Gallery, quiet(back));
    } else {
        tabs(shared, tabs_row, tab_title);
    }

    let mut buttons = vec![Action::Lessons, Action::MyGame, Action::Share, Action::Present];
    buttons.retain(|action| *action != Action::MyGame || shared.activity.lesson().is_none());
    let is_folded = width < UNFOLDED_WIDTH || shared.viewer.view().is_editing();
    let (shown, folded) = buttons.split_at(if is_folded { 0 } else { buttons.len() });
    from_right(bar, |ui| {
        menu::show(shared, ui, host, folded);
        for &action in shown.iter().rev() {
            shared.action_button(ui, action, quiet(action.name()));
        }
    });
}

/// A lesson has no tabs. It and editing each have their way out here.
fn tabs(shared: &mut Shared<'_>, ui: &mut Ui, tab_title: fn(Screen) -> &'static str) {
    if shared.activity.lesson().is_some() {
        shared.action_button(ui, Action::LeaveLesson, quiet(Action::LeaveLesson.name()));
        return;
    }
    let view = shared.viewer.view();
    let is_offered = |screen: &Screen| match screen {
        Screen::Step | Screen::Compare => true,
        Screen::Jump => shared.viewer.jump().has_a_player(),
        // The Menu leads there.
        Screen::SafeSpeeds => false,
    };
    let screens: Vec<Screen> =
        Screen::ALL.iter().copied().filter(|it| is_offered(it) || *it == view.screen()).collect();
    for screen in screens {
        if ui.add(tab(ui, tab_title(screen), TextSize::Title, view.screen() == screen)).clicked() {
            shared.send(Command::Show(screen));
        }
    }
    if view.is_editing() {
        ui.add_space(8.0);
        let done = Button::new(text("Done editing", TextSize::Title.bold(), shared.palette.paper));
        shared.action_button(ui, Action::Edit, done.fill(shared.palette.accent));
    }
}

/// Opens the gallery, and has its sign: four small squares.
fn scene_name(shared: &mut Shared<'_>, ui: &mut Ui, width: f32) {
    let mut name = LayoutJob::default();
    name.append(&shared.title(), 24.0, TextFormat::simple(TextSize::Title.bold(), shared.palette.text));
    let button = Button::new(name).right_text("").truncate().min_size(vec2(width, ROW_HEIGHT));
    let button = ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| shared.action_button(ui, Action::Gallery, button));
    let rect = button.inner.accessible_name(Action::Gallery.name()).rect;
    for offset in [vec2(12.0, -7.0), vec2(20.0, -7.0), vec2(12.0, 1.0), vec2(20.0, 1.0)] {
        let square = Rect::from_min_size(rect.left_center() + offset, vec2(6.0, 6.0));
        ui.painter().rect_filled(square, 1.0, shared.palette.text);
    }
}
