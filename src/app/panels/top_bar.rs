//! The scene's name, a tab for each screen, and the few buttons that are always at hand.

use egui::{Align, Button, Context, Layout, Popup, Ui, vec2};

use crate::app::actions::Action;
use crate::app::host::Host;
use crate::app::panels::{lesson_menus, menu};
use crate::app::preferences::Preferences;
use crate::app::shared::Shared;
use crate::app::theme::TextSize;
use crate::app::widgets::{chevron, cut_top, from_right, quiet, row, tab, text};
use crate::scene::Screen;
use crate::scene::presets::{self, Group};
use crate::text::Named;
use crate::workspace::Command;

// Points.
const ROW_HEIGHT: f32 = 32.0;
const ROW_GAP: f32 = 4.0;
const NAME_WIDTH: f32 = 300.0;
/// A narrower window gives the tabs a row of their own.
const ONE_ROW_WIDTH: f32 = 760.0;
/// A narrower window folds the buttons into the Menu.
const UNFOLDED_WIDTH: f32 = 1120.0;
const GROUPS_PER_COLUMN: usize = 2;

/// Points, without the margins.
pub fn height(ctx: &Context) -> f32 {
    if ctx.content_rect().width() < ONE_ROW_WIDTH { 2.0 * ROW_HEIGHT + ROW_GAP } else { ROW_HEIGHT }
}

pub fn show(
    shared: &mut Shared<'_>,
    ui: &mut Ui,
    tab_title: fn(Screen) -> &'static str,
    preferences: &Preferences,
    host: &Host,
) {
    let width = ui.ctx().content_rect().width();
    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
    ui.spacing_mut().item_spacing.x = 2.0;
    let mut room = ui.max_rect();
    let bar = &mut row(ui, "bar", cut_top(&mut room, ROW_HEIGHT, ROW_GAP));
    picker(shared, bar, NAME_WIDTH.min(bar.available_width() - 70.0));
    if width < ONE_ROW_WIDTH {
        tabs(shared, &mut row(ui, "tabs", room), tab_title);
    } else {
        bar.add_space(14.0);
        tabs(shared, bar, tab_title);
    }

    let mut buttons = vec![Action::FindBug, Action::Share, Action::Present];
    buttons.retain(|action| *action != Action::FindBug || shared.workspace.lesson().is_none());
    let (shown, folded) = buttons.split_at(if width < UNFOLDED_WIDTH { 0 } else { buttons.len() });
    from_right(bar, |ui| {
        menu::show(shared, ui, host, folded);
        for &action in shown.iter().rev() {
            shared.action_button(ui, action, quiet(action.name()));
        }
        if width >= ONE_ROW_WIDTH {
            lesson_menus::lessons(shared, ui, preferences);
        }
    });
}

/// A lesson has no tabs. It and editing each have their way out here.
fn tabs(shared: &mut Shared<'_>, ui: &mut Ui, tab_title: fn(Screen) -> &'static str) {
    if shared.workspace.lesson().is_some() {
        shared.action_button(ui, Action::LeaveLesson, quiet(Action::LeaveLesson.name()));
        return;
    }
    let view = shared.workspace.view();
    // Safe speeds has no stage to edit, and its tab makes room for the way out.
    for &screen in Screen::ALL.iter().filter(|screen| !(view.is_editing() && **screen == Screen::Map)) {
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

fn picker(shared: &mut Shared<'_>, ui: &mut Ui, width: f32) {
    let title = text(shared.workspace.title(), TextSize::Title.bold(), shared.palette.text);
    let button = Button::new(title).right_text(chevron(shared.palette)).truncate();
    let button = ui.add_sized([width, ROW_HEIGHT], button).accessible_name("Choose a scene");
    Popup::menu(&button).show(|ui| {
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        ui.horizontal_top(|ui| {
            for groups in presets::GROUPS.chunks(GROUPS_PER_COLUMN) {
                ui.allocate_ui_with_layout(vec2(290.0, 0.0), Layout::top_down_justified(Align::Min), |ui| {
                    for group in groups {
                        preset_group(shared, ui, group);
                    }
                });
            }
        });
    });
}

fn preset_group(shared: &mut Shared<'_>, ui: &mut Ui, group: &Group) {
    ui.add_space(6.0);
    ui.label(text(format!("  {}", group.title), TextSize::Label.bold(), shared.palette.muted));
    for scene in group.presets.iter().map(presets::Preset::scene) {
        let is_open = scene.title == shared.workspace.scene().title;
        if ui.add(Button::selectable(is_open, &scene.title)).on_hover_text(&scene.about).clicked() {
            shared.send(Command::open(scene));
        }
    }
}
