//! The buttons that move through time, with the timeline beside them.

use egui::{Button, Context, Label, Layout, Popup, Rect, RichText, Ui, vec2};

use crate::base::geometry::tidy;
use crate::base::text::{Named, number};
use crate::scene::Screen;
use crate::ui::actions::Action;
use crate::ui::shared::Shared;
use crate::ui::teaching::lesson_menus;
use crate::ui::theme::{Palette, TextSize};
use crate::ui::timeline;
use crate::ui::widgets::{chevron, quiet, row, text};
use crate::workspace::{Command, OpenLesson, Playback, Unit, Viewer, can_steer};

/// Points.
const BUTTON_HEIGHT: f32 = 40.0;
/// Above and below what is in the bar, as the layout has it.
const MARGIN: f32 = 7.0;
/// In a narrower window the timeline has a row of its own, above the buttons.
const ONE_ROW_WIDTH: f32 = 1000.0;
/// A narrower bar has tighter buttons, and does without Steer, which its key still gives.
const ROOMY_WIDTH: f32 = 680.0;

/// Of the whole bar with its margins, in points. It grows by a row for each kind of mark on the timeline.
pub fn height(shared: &Shared<'_>, ctx: &Context) -> f32 {
    let viewer = shared.viewer;
    let has_frames = viewer.safe_speeds().is_none() && !shared.activity.lesson().is_some_and(OpenLesson::is_at_summary);
    let timeline = if has_frames { timeline::height(shared, ctx) } else { 0.0 };
    if has_two_rows(ctx) { timeline + BUTTON_HEIGHT + 2.0 * MARGIN } else { (timeline + MARGIN).max(62.0) }
}

fn has_two_rows(ctx: &Context) -> bool {
    ctx.content_rect().width() < ONE_ROW_WIDTH
}

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui) {
    let viewer = shared.viewer;
    let palette = shared.palette;
    let whole = ui.max_rect();
    let is_roomy = whole.width() >= ROOMY_WIDTH;
    let ui = &mut button_row(ui);
    // Edit shows frame 0, and its timeline is for the key presses.
    if viewer.view().is_editing() {
        play_button(shared, ui);
        return frame_and_timeline(shared, ui, whole);
    }
    add(shared, ui, Action::Back, plain(palette, Action::Back.name()), [66.0, 52.0]);
    let has_recorded_lines_left = viewer.recorded_lines().is_some_and(|lines| lines.index() + 1 < lines.all().len());
    let at_end = viewer.frame() == viewer.last_frame() && !viewer.is_mid_frame() && !has_recorded_lines_left;
    let next = |action: Action, unit| {
        if viewer.timeline().unit() == unit {
            filled(palette, action.name(), at_end)
        } else {
            plain(palette, action.name())
        }
    };
    add(shared, ui, Action::NextFrame, next(Action::NextFrame, Unit::Frame), [124.0, 102.0]);
    if viewer.has_lines() {
        add(shared, ui, Action::NextLine, next(Action::NextLine, Unit::Line), [104.0, 82.0]);
    }
    play_button(shared, ui);
    // Jump has a button of its own for this, beside the settings to try.
    if can_steer(viewer) && is_roomy && viewer.view().screen() != Screen::Jump {
        let steer = Button::new(RichText::new(Action::Steer.name()).size(TextSize::Title.points()));
        add(shared, ui, Action::Steer, steer.selected(viewer.timeline().is_steering()), [66.0; 2]);
    }
    speed_menu(shared, ui);
    frame_and_timeline(shared, ui, whole);
}

pub fn show_in_lesson(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenLesson) {
    let viewer = shared.viewer;
    let palette = shared.palette;
    let whole = ui.max_rect();
    let ui = &mut button_row(ui);
    add(shared, ui, Action::Back, plain(palette, Action::Back.name()), [66.0, 52.0]);
    let forward = filled(palette, forward_label(viewer, Some(open)), open.is_at_the_end(viewer));
    add(shared, ui, Action::Forward, forward, [124.0, 102.0]);
    let has_frames = viewer.safe_speeds().is_none() && !open.is_at_summary();
    if has_frames {
        play_button(shared, ui);
    }
    lesson_menus::steps(shared, ui, open);
    if has_frames {
        frame_and_timeline(shared, ui, whole);
    }
}

/// A lab steps through its code, and has the lesson's buttons only if there are other steps.
pub fn show_in_lab(shared: &mut Shared<'_>, ui: &mut Ui, open: &OpenLesson) {
    let (palette, whole) = (shared.palette, ui.max_rect());
    let ui = &mut button_row(ui);
    add(shared, ui, Action::BackLine, plain(palette, "Back"), [66.0, 52.0]);
    add(shared, ui, Action::NextLine, filled(palette, Action::NextLine.name(), false), [124.0, 92.0]);
    if open.lesson().steps.len() > 1 && !shared.viewer.view().is_presenting() {
        lesson_menus::steps(shared, ui, open);
    }
    if !open.is_at_the_end(shared.viewer) {
        add(shared, ui, Action::Forward, plain(palette, "Next step"), [104.0, 86.0]);
    }
    frame_and_timeline(shared, ui, whole);
}

fn button_row(ui: &mut Ui) -> Ui {
    let whole = ui.max_rect();
    let rect = if has_two_rows(ui.ctx()) { whole.with_min_y(whole.max.y - BUTTON_HEIGHT) } else { whole };
    let mut buttons = row(ui, "transport", rect);
    if whole.width() < ROOMY_WIDTH {
        buttons.spacing_mut().item_spacing.x = 4.0;
        buttons.spacing_mut().button_padding.x = 4.0;
    }
    buttons
}

/// What going forward will do in a lesson or a presentation.
pub fn forward_label(viewer: &Viewer, lesson: Option<&OpenLesson>) -> &'static str {
    match lesson {
        Some(open) if open.will_reveal(viewer.document()) && open.is_challenge() => "Show me",
        Some(open) if open.will_reveal(viewer.document()) => "Reveal",
        _ => "Next",
    }
}

/// `widths` are for a roomy bar and a tight one.
fn add(shared: &mut Shared<'_>, ui: &mut Ui, action: Action, button: Button<'_>, widths: [f32; 2]) {
    let width = widths[usize::from(ui.max_rect().width() < ROOMY_WIDTH)];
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
    let label = if shared.viewer.timeline().playback().is_playing() { "Pause" } else { "Play" };
    add(shared, ui, Action::Play, plain(shared.palette, label), [70.0, 58.0]);
}

/// Fills what the buttons have left of `bar`.
fn frame_and_timeline(shared: &mut Shared<'_>, ui: &mut Ui, bar: Rect) {
    let room = if has_two_rows(ui.ctx()) {
        bar.with_max_y(bar.max.y - BUTTON_HEIGHT).translate(vec2(0.0, -3.0))
    } else {
        bar.with_min_x(ui.cursor().min.x)
    };
    // The label is as wide as its longest text, so that the timeline does not shift under the pointer.
    let width = 62.0 + 11.0 * (shared.viewer.first_number() + shared.viewer.last_frame()).to_string().len() as f32;
    let words = text(format!("Frame {}", shared.viewer.frame_number()), TextSize::Prompt.bold(), shared.palette.text);
    row(ui, "frame", room).add(Label::new(words).extend());
    timeline::show(shared, ui, room.with_min_x(room.min.x + width + 6.0));
}

fn speed_menu(shared: &mut Shared<'_>, ui: &mut Ui) {
    /// Points.
    const WIDTH: f32 = 124.0;
    let current = shared.viewer.timeline().playback().frames_per_second();
    let dt = shared.viewer.scene().settings.dt;
    let label = |words: String| quiet(text(words, TextSize::Label.regular(), shared.palette.muted));
    let button = if ui.available_width() >= WIDTH {
        label(format!("Play at {}", speed(current, dt))).right_text(chevron(shared.palette)).min_size(vec2(WIDTH, 30.0))
    } else {
        label("Speed".to_owned()).min_size(vec2(0.0, BUTTON_HEIGHT))
    };
    let button = ui.add(button).accessible_name("Speed").on_hover_text("Slow motion. It changes nothing in the run.");
    Popup::menu(&button).show(|ui| {
        for choice in Playback::SPEEDS {
            let words = speed(choice, dt);
            let note = if words == "×1" { " (as in the game)" } else { "" };
            if ui.radio(choice == current, format!("{words}{note}")).clicked() {
                shared.send(Command::SetSpeed(choice));
            }
        }
    });
}

/// Playback as a share of real time, in which a frame with a `dt` of 1 is a sixtieth of a second.
fn speed(frames_per_second: u32, dt: f64) -> String {
    let times_slower = tidy(60.0 / (f64::from(frames_per_second) * dt));
    if times_slower > 1.0 && times_slower.fract() == 0.0 {
        format!("×1/{}", number(times_slower))
    } else {
        format!("×{}", number(1.0 / times_slower))
    }
}
