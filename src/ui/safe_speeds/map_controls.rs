//! The map's controls, and the advice for the open scene.

use egui::{ScrollArea, Ui, vec2};

use crate::base::Problem;
use crate::base::text::{number, one_line};
use crate::picture::Ink;
use crate::run::safe_speeds::{Advice, Chart, SurveySetup, Trial};
use crate::ui::panels::mistakes;
use crate::ui::safe_speeds::heat_maps::HeatMaps;
use crate::ui::shared::Shared;
use crate::ui::theme::{GAP, TextSize};
use crate::ui::widgets::slider::{LabelledSlider, SLIDER_HEIGHT, frame_rate_tabs};
use crate::ui::widgets::{CARD_PADDING, card, column, cut_bottom, cut_top, from_right, link_button, row, text};
use crate::workspace::{Command, FrameRate, SafeSpeeds, ViewChange};

/// The frame rate at which `dt` is 1.
const USUAL_RATE: f64 = 60.0;

/// Picks one of the map's numbers.
type TrialField = fn(&mut Trial) -> &mut f64;

pub fn show(shared: &mut Shared<'_>, ui: &mut Ui, map: &SafeSpeeds, heat_maps: &mut HeatMaps) {
    let mut room = ui.max_rect();
    let mut setup = *map.survey.setup();
    let has_wall_slider = setup.chart == Chart::Starts;
    let slider_count = if has_wall_slider { 4.0 } else { 3.0 };
    let height = 26.0 + slider_count * SLIDER_HEIGHT + 2.0 * 28.0 + 2.0 * CARD_PADDING.y;
    let mut inside = card(ui, cut_top(&mut room, height, GAP));
    let mut header = row(ui, "map controls", cut_top(&mut inside, 24.0, 2.0));
    header.label(text("Try changing", TextSize::Body.bold(), shared.palette.text));
    from_right(&mut header, |ui| {
        ui.spacing_mut().button_padding = vec2(7.0, 2.0);
        if ui.add(link_button(shared.palette, "As in the scene")).clicked() {
            heat_maps.reset_cursor();
            shared.send(Command::View(ViewChange::SetSurvey(None)));
        }
    });

    mistakes::map_menu(shared, &mut row(ui, "map mistakes", cut_bottom(&mut inside, 26.0, 2.0)), setup);

    let shown = setup;
    let trial = &mut setup.trial;
    let length_step = trial.speed / 100.0;
    let mut slider = |label, field: TrialField, step: f64, steps: f64| {
        let slider = LabelledSlider { label, ink: Ink::Text, range: step..=step * steps, step, idle_because: None };
        let rect = cut_top(&mut inside, SLIDER_HEIGHT, 0.0);
        if let Some(changed) = slider.show(ui, *field(trial), rect, |typed| check(shown, label, field, typed)) {
            *field(trial) = changed;
        }
    };
    slider("sprite size", |trial| &mut trial.size, length_step, 50.0);
    if has_wall_slider {
        slider("wall width", |trial| &mut trial.wall, length_step, 40.0);
    }
    slider("max_step", |trial| &mut trial.max_step, length_step, 50.0);
    slider("top speed", |trial| &mut trial.speed, 50.0, 20.0);

    let mut rates = row(ui, "map rates", inside);
    rates.label(text("frame rate ", TextSize::Label.mono(), shared.palette.text));
    if let Some(rate) = frame_rate_tabs(&mut rates, &FrameRate::RATES, USUAL_RATE / trial.dt) {
        trial.dt = USUAL_RATE / rate;
    }
    if setup != *map.survey.setup() {
        shared.send(Command::View(ViewChange::SetSurvey(Some(setup))));
    }
    advice(shared, &mut column(ui, "advice", card(ui, room)), &map.advice, &setup);
}

/// Refuses a number that the map would change to keep it within its limits.
fn check(setup: SurveySetup, label: &str, field: TrialField, typed: f64) -> Result<(), Problem> {
    let nearest_to = |value: f64| {
        let mut trial = setup.trial;
        *field(&mut trial) = value;
        *field(&mut SafeSpeeds::nearest_allowed(SurveySetup { trial, ..setup }).trial)
    };
    if (nearest_to(typed) - typed).abs() < 1e-6 {
        return Ok(());
    }
    let remedy = format!("Use a number from {} to {}.", number(nearest_to(0.0)), number(nearest_to(f64::MAX)));
    Err(Problem::new(format!("The charts cannot be drawn with that {label}"), remedy))
}

fn advice(shared: &Shared<'_>, ui: &mut Ui, advice: &Advice, setup: &SurveySetup) {
    let palette = shared.palette;
    let scene = shared.viewer.scene();
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        let name = one_line(&scene.sprites[shared.viewer.view().sprite()].name, 20);
        let lanes = shared.viewer.lanes();
        let own = lanes.focused().lane().differences(&scene.settings, shared.viewer.document().lanes());
        let subject = [vec![format!("For the open scene's {name} in lane {}", lanes.focus() + 1)], own].concat();
        ui.label(text(subject.join(", "), TextSize::Label.regular(), palette.muted));
        for mistake in &advice.to_cure {
            ui.label(text(format!("Cure “{}”", mistake.title()), TextSize::Lead.bold(), palette.ink(Ink::Bad)));
            ui.label(format!("It can let a sprite through at a safe speed. {}", mistake.cure()));
        }
        let verb = if advice.to_cure.is_empty() { "Use" } else { "Then use" };
        let step = advice.max_step.map(|step| format!(", max_step {}", number(step))).unwrap_or_default();
        ui.label(text(
            format!("{verb} {}{step}", advice.method.title()),
            TextSize::Lead.bold(),
            palette.ink(Ink::Good),
        ));
        for reason in &advice.reasons {
            ui.label(reason);
        }
        ui.label(text(format!("In pygame: {}", advice.in_pygame), TextSize::Label.regular(), palette.muted));
        mistakes::on_the_map(shared, ui, setup);
    });
}
