//! Which sliders a scene gets, and how far they reach.

use std::ops::RangeInclusive;

use crate::base::geometry::tidy;
use crate::base::text::{Named, one_line};
use crate::picture::{Ink, round_step};
use crate::scene::{Field, Key, Param, Scene, Setting, SettingColor, Settings, SliderPlace, limits};

#[derive(Clone, Debug, PartialEq)]
pub struct Control {
    pub param: Param,
    pub label: String,
    pub ink: Ink,
    /// Of the slider. A typed value may lie outside it.
    pub range: RangeInclusive<f64>,
    pub step: f64,
    /// Always in view, not under "More".
    pub primary: bool,
}

pub(in crate::workspace) fn for_scene(scene: &Scene) -> Vec<Control> {
    let mut primary = scene.view.controls.clone();
    let mut before_sprite = Vec::new();
    let mut after_sprite = Vec::new();
    let mut settings = Setting::ALL.to_vec();
    settings.sort_by_key(|setting| setting.slider().place);
    for setting in settings {
        match setting.slider().place {
            SliderPlace::InView(_) => primary.push(Param::Setting(setting)),
            SliderPlace::WhileOn if setting.is_on(&scene.settings) => primary.push(Param::Setting(setting)),
            SliderPlace::WhileOn | SliderPlace::Nowhere => {}
            SliderPlace::BeforeSprite(_) => before_sprite.push(Param::Setting(setting)),
            SliderPlace::AfterSprite(_) => after_sprite.push(Param::Setting(setting)),
        }
    }
    let more = [before_sprite, sprite_and_thinnest_platform(scene), after_sprite].concat();

    let mut controls: Vec<Control> = Vec::new();
    for &param in primary.iter().chain(&more) {
        if controls.iter().all(|control| control.param != param) {
            controls.push(control(scene, param, primary.contains(&param)));
        }
    }
    controls
}

/// The sliders of a challenge that starts as `scene`, each of which can be put where `solved` has it.
pub(in crate::workspace) fn for_challenge(scene: &Scene, solved: &Scene) -> Vec<Control> {
    scene.view.controls.iter().map(|&param| control(scene, param, true).covering(solved.get(param))).collect()
}

/// Gives a slider to each setting that has been switched on, and takes it from each that has been switched off.
/// The others keep their ranges.
pub(in crate::workspace) fn follow_switches(controls: &mut Vec<Control>, scene: &Scene) {
    for &setting in Setting::ALL.iter().filter(|setting| setting.slider().place == SliderPlace::WhileOn) {
        let param = Param::Setting(setting);
        let is_wanted = setting.is_on(&scene.settings) || scene.view.controls.contains(&param);
        match controls.iter().position(|control| control.param == param) {
            Some(place) if !is_wanted => _ = controls.remove(place),
            None if is_wanted => {
                let after_the_primary = controls.iter().take_while(|control| control.primary).count();
                controls.insert(after_the_primary, control(scene, param, true));
            }
            _ => {}
        }
    }
}

fn sprite_and_thinnest_platform(scene: &Scene) -> Vec<Param> {
    let sprite = scene.main_sprite();
    let mut params = [Field::ChangeX, Field::ChangeY, Field::Size].map(|field| Param::Sprite(sprite, field)).to_vec();
    let width = |index: &usize| scene.platforms[*index].place.size.x;
    if let Some(thinnest) = (0..scene.platforms.len()).min_by(|a, b| width(a).total_cmp(&width(b))) {
        params.push(Param::Platform(thinnest, Field::Width));
    }
    params
}

fn control(scene: &Scene, param: Param, primary: bool) -> Control {
    // A limit that is off has no value to go by.
    let value = Some(scene.get(param)).filter(|value| value.is_finite()).unwrap_or(0.0);
    // Twice the scene's own value, so that a slider starts near its middle.
    let reach = |least: f64| (value.abs() * 2.0).max(least).ceil();
    let from_zero = |least: f64| (if value < 0.0 { -reach(least) } else { 0.0 }, reach(least));
    let (low, high) = match param {
        Param::Setting(setting) => {
            let (low, high) = from_zero(setting.slider().reach);
            (low, high.min(setting.most()))
        }
        Param::Sprite(_, field) | Param::Platform(_, field) => match field {
            Field::Size | Field::Width | Field::Height => from_zero((value * 5.0).clamp(10.0, 60.0)),
            Field::ChangeX | Field::ChangeY if value > 0.0 => from_zero(10.0),
            Field::ChangeX | Field::ChangeY => (-reach(20.0), reach(20.0)),
            _ => (value.round() - 25.0, value.round() + 25.0),
        },
    };
    let (own_step, skips_zero) = match param {
        Param::Setting(setting) => (setting.slider().step, setting.slider().skips_zero),
        Param::Sprite(_, field) | Param::Platform(_, field) => (None, field.is_length()),
    };
    let step = own_step.unwrap_or_else(|| usual_step(high - low));
    Control {
        param,
        label: label(scene, param),
        ink: ink(param),
        range: if skips_zero { step..=high } else { low..=high },
        step,
        primary,
    }
}

/// About a hundredth of a slider's span. Only a very long slider skips whole numbers.
fn usual_step(span: f64) -> f64 {
    let step = round_step(span / 100.0);
    if span > 400.0 { step } else { step.min(1.0) }
}

fn label(scene: &Scene, param: Param) -> String {
    let (owner, field) = match param {
        Param::Setting(setting) => return setting.name().to_owned(),
        Param::Sprite(_, field @ (Field::ChangeX | Field::ChangeY)) if scene.sprites.len() == 1 => {
            return field.name().to_owned();
        }
        Param::Sprite(index, field) => (&scene.sprites[index].name, field),
        Param::Platform(index, field) => (&scene.platforms[index].name, field),
    };
    format!("{} {}", one_line(owner, 10), field.name())
}

impl From<Setting> for Ink {
    fn from(setting: Setting) -> Ink {
        match setting.color() {
            SettingColor::Plain => Ink::Text,
            SettingColor::Gravity => Ink::Gravity,
            SettingColor::ChangeX => Ink::ChangeX,
            SettingColor::ChangeY => Ink::ChangeY,
        }
    }
}

fn ink(param: Param) -> Ink {
    match param {
        Param::Setting(setting) => setting.into(),
        Param::Sprite(_, Field::ChangeX) => Ink::ChangeX,
        Param::Sprite(_, Field::ChangeY) => Ink::ChangeY,
        _ => Ink::Text,
    }
}

impl Control {
    /// Long enough, and with a step fine enough, to stop on `value`. It goes on past that, so as not to give it away.
    fn covering(self, value: f64) -> Control {
        // A limit is switched off by typing, and not by its slider.
        if !value.is_finite() {
            return self;
        }
        let (mut low, mut high) = self.range.clone().into_inner();
        let margin = (value - value.clamp(low, high)).abs() / 2.0;
        if value > high {
            let most = if let Param::Setting(setting) = self.param { setting.most() } else { limits::COORDINATE };
            high = (value + margin).ceil().min(most).max(value);
        } else if value < low {
            // A number that is positive may have to be.
            low = if value < 0.0 { (value - margin).floor() } else { (value - margin).max(value / 2.0) };
        }
        let coarsest = if margin > 0.0 { usual_step(high - low).max(self.step) } else { self.step };
        let mut steps = [coarsest, 1.0, 0.5, 0.1, 0.05, 0.01, 0.001].into_iter().filter(|step| *step <= coarsest);
        let step = steps.find(|step| tidy(value / step).fract() == 0.0).unwrap_or(coarsest);
        // A slider counts its steps from its low end.
        let low = tidy(value - tidy((value - low) / step).floor() * step);
        Control { range: low..=high, step, ..self }
    }

    /// The slider under a Feel switch. It stops short of the value that means off, so that it cannot vanish under a
    /// drag, and its range goes by the scene's speeds rather than by its own value.
    pub fn under_a_switch(setting: Setting, settings: &Settings) -> Control {
        let spec = setting.slider();
        let (high, off) = (setting.reach_under_switch(settings), setting.default_value());
        let step = spec.step.unwrap_or_else(|| usual_step(high));
        let low = if spec.skips_zero || off == 0.0 { step } else { 0.0 };
        let range = low..=if high == off { high - step } else { high };
        let param = Param::Setting(setting);
        Control { param, label: setting.name().to_owned(), ink: ink(param), range, step, primary: true }
    }

    /// Why moving it will change nothing in this scene.
    pub fn idle_because(&self, scene: &Scene) -> Option<&'static str> {
        let steered_from_the_start = || scene.keys.iter().any(|press| press.key != Key::Jump && press.frame == 1);
        match self.param {
            Param::Setting(setting) => setting.idle_because(scene),
            Param::Sprite(index, Field::ChangeX) if scene.sprites[index].player && steered_from_the_start() => {
                Some("keys set it")
            }
            _ => None,
        }
    }
}
