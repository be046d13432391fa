//! The buttons that move through time, with the timeline beside them.

use egui::{Button, Label, Layout, Popup, Rect, RichText, Ui, vec2};

use crate::app::actions::Action;
use crate::app::panels::{lesson_menus, timeline};
use crate::app::preferences::Preferences;
use crate::app::shared::Shared;
use crate::app::theme::{Palette, TextSize};
use crate::app::widgets::{chevron, quiet, row, text};
use crate::scene::Screen;
use crate::text::Named;
use crate::workspace::{Command, OpenLesson, Playback, Unit, Workspace};

/// Points.
const BUTTON_HEIGHT: f32 = 40.0;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui) {
    let workspace = shared.workspace;
    let palette = shared.palette;
    let whole = ui.max_rect();
    let ui = &mut row(ui, "transport", whole);
    add(shared, ui, Action::Restart, plain(palette, Action::Restart.name()), 80.0);
    add(shared, ui, Action::Back, plain(palette, Action::Back.name()), 66.0);
    let at_end = workspace.frame() == workspace.last_frame() && !workspace.is_mid_frame();
    let next = |action: Action, unit| {
        if workspace.timeline().unit() == unit {
            filled(palette, action.name(), at_end)
        } else {
            plain(palette, action.name())
        }
    };
    add(shared, ui, Action::NextFrame, next(Action::NextFrame, Unit::Frame), 124.0);
    if workspace.view().screen() == Screen::Step {
        add(shared, ui, Action::NextLine, next(Action::NextLine, Unit::Line), 104.0);
    }
    play_button(shared, ui);
    if workspace.can_steer() {
        let steer = Button::new(RichText::new(Action::Steer.name()).size(TextSize::Title.points()));
        add(shared, ui, Action::Steer, steer.selected(workspace.timeline().is_steering()), 66.0);
    }
    speed_menu(shared, ui);
    frame_and_timeline(shared, ui, whole);
}

pub fn show_in_lesson(shared: &mut Shared<'_>, ui: &mut Ui, teaching: &OpenLesson, preferences: &Preferences) {
    let workspace = shared.workspace;
    let palette = shared.palette;
    let whole = ui.max_rect();
    let ui = &mut row(ui, "transport", whole);
    add(shared, ui, Action::Back, plain(palette, Action::Back.name()), 66.0);
    let forward = filled(palette, forward_label(workspace), workspace.is_at_the_lessons_end());
    add(shared, ui, Action::Forward, forward, 124.0);
    let has_frames = workspace.map().is_none();
    if has_frames {
        play_button(shared, ui);
    }
    lesson_menus::steps(shared, ui, teaching, preferences);
    if has_frames {
        frame_and_timeline(shared, ui, whole);
    }
}

/// What going forward will do in a lesson or a presentation.
pub fn forward_label(workspace: &Workspace) -> &'static str {
    match workspace.lesson() {
        Some(teaching) if teaching.will_reveal(workspace.document()) && teaching.is_challenge() => "Show me",
        Some(teaching) if teaching.will_reveal(workspace.document()) => "Reveal",
        _ => "Next",
    }
}

fn add(shared: &mut Shared<'_>, ui: &mut Ui, action: Action, button: Button<'_>, width: f32) {
    let layout = Layout::centered_and_justified(egui::Direction::LeftToRight);
    ui.allocate_ui_with_layout(vec2(width, BUTTON_HEIGHT), layout, |ui| shared.action_button(ui, action, button));
}

fn plain(palette: Palette, label: &str) -> Button<'static> {
    Button::new(text(label, TextSize::Title.regular(), palette.text))
}

/// The button that a clicker presses. It fades where there is nothing further.
fn filled(palette: Palette, label: &str, at_end: bool) -> Button<'static> {
    let opacity = if at_end { 0.45 } else { 1.0 };
    Button::new(text(label, TextSize::Title.bold(), palette.paper)).fill(palette.accent.gamma_multiply(opacity))
}

fn play_button(shared: &mut Shared<'_>, ui: &mut Ui) {
    let label = if shared.workspace.timeline().playback().is_playing() { "Pause" } else { "Play" };
    add(shared, ui, Action::Play, plain(shared.palette, label), 70.0);
}

/// Fills what is left of `bar`.
fn frame_and_timeline(shared: &mut Shared<'_>, ui: &mut Ui, bar: Rect) {
    // The label is as wide as its longest text, so that the timeline does not shift under the pointer.
    let width = 62.0 + 11.0 * shared.workspace.last_frame().to_string().len() as f32;
    let words = text(format!("Frame {}", shared.workspace.frame()), TextSize::Prompt.bold(), shared.palette.text);
    ui.add_sized([width, BUTTON_HEIGHT], Label::new(words).extend());
    timeline::show(shared, ui, bar.with_min_x(ui.cursor().min.x + 8.0).expand2(vec2(0.0, 5.0)));
}

fn speed_menu(shared: &mut Shared<'_>, ui: &mut Ui) {
    let current = shared.workspace.timeline().playback().frames_per_second();
    let label = text(format!("{current} fps"), TextSize::Label.regular(), shared.palette.muted);
    let button = ui.add(quiet(label).right_text(chevron(shared.palette)).min_size(vec2(80.0, 30.0)));
    let button = button.accessible_name("Playback speed").on_hover_text("Frames played each second");
    Popup::menu(&button).show(|ui| {
        for speed in Playback::SPEEDS {
            let note = if speed == 60 { " (game speed)" } else { "" };
            if ui.radio(speed == current, format!("{speed} fps{note}")).clicked() {
                shared.send(Command::SetSpeed(speed));
            }
        }
    });
}
