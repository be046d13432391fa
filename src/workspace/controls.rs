//! Which sliders a scene gets, and how far they reach.

use std::ops::RangeInclusive;

use crate::figure::{Ink, round_step};
use crate::scene::{Field, Key, Param, Scene, Setting};
use crate::text::{Named, one_line};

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

pub(super) fn for_scene(scene: &Scene) -> Vec<Control> {
    let sprite = scene.main_sprite();
    let width = |index: &usize| scene.platforms[*index].place.size.x;
    let thinnest = (0..scene.platforms.len()).min_by(|a, b| width(a).total_cmp(&width(b)));

    let primary = scene.view.controls.iter().copied().chain([Setting::Gravity, Setting::JumpSpeed].map(Param::Setting));
    let more = [Param::Setting(Setting::MoveSpeed)]
        .into_iter()
        .chain([Field::ChangeX, Field::ChangeY, Field::Size].map(|field| Param::Sprite(sprite, field)))
        .chain(thinnest.map(|index| Param::Platform(index, Field::Width)))
        .chain([Setting::MaxStep, Setting::GroundProbe, Setting::Frames, Setting::Dt].map(Param::Setting));
    let mut controls: Vec<Control> = Vec::new();
    for (param, primary) in primary.map(|param| (param, true)).chain(more.map(|param| (param, false))) {
        if controls.iter().all(|control| control.param != param) {
            controls.push(control(scene, param, primary));
        }
    }
    controls
}

fn control(scene: &Scene, param: Param, primary: bool) -> Control {
    let value = scene.get(param);
    // Twice the scene's own value, so that a slider starts near its middle.
    let reach = |least: f64| (value.abs() * 2.0).max(least).ceil();
    let from_zero = |least: f64| (if value < 0.0 { -reach(least) } else { 0.0 }, reach(least));
    let (low, high) = match param {
        Param::Setting(Setting::Gravity) => from_zero(2.0),
        Param::Setting(Setting::Dt) => from_zero(4.0),
        Param::Setting(Setting::Frames) => from_zero(20.0),
        Param::Setting(_) => from_zero(16.0),
        Param::Sprite(_, field) | Param::Platform(_, field) => match field {
            Field::Size | Field::Width | Field::Height => from_zero((value * 5.0).clamp(10.0, 60.0)),
            Field::ChangeX | Field::ChangeY if value > 0.0 => from_zero(10.0),
            Field::ChangeX | Field::ChangeY => (-reach(20.0), reach(20.0)),
            _ => (value.round() - 25.0, value.round() + 25.0),
        },
    };
    let step = match param {
        Param::Setting(Setting::Frames) => 1.0,
        _ => round_step((high - low) / 100.0).min(if high - low > 400.0 { f64::MAX } else { 1.0 }),
    };
    let must_be_positive = match param {
        Param::Setting(setting) => matches!(setting, Setting::Dt | Setting::MaxStep | Setting::Frames),
        Param::Sprite(_, field) | Param::Platform(_, field) => field.is_length(),
    };
    Control {
        param,
        label: label(scene, param),
        ink: ink(param),
        range: if must_be_positive { step..=high } else { low..=high },
        step,
        primary,
    }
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

fn ink(param: Param) -> Ink {
    match param {
        Param::Setting(Setting::Gravity) => Ink::Gravity,
        Param::Setting(Setting::JumpSpeed) | Param::Sprite(_, Field::ChangeY) => Ink::ChangeY,
        Param::Setting(Setting::MoveSpeed) | Param::Sprite(_, Field::ChangeX) => Ink::ChangeX,
        _ => Ink::Text,
    }
}

impl Control {
    /// Why moving it will change nothing in this scene.
    pub fn idle_because(&self, scene: &Scene) -> Option<&'static str> {
        let steered_from_the_start = || scene.keys.iter().any(|press| press.key != Key::Jump && press.frame == 1);
        match self.param {
            Param::Setting(Setting::JumpSpeed) if !scene.presses(Key::Jump) => Some("no jump here"),
            Param::Setting(Setting::MoveSpeed) if !scene.presses(Key::Left) && !scene.presses(Key::Right) => {
                Some("no walking here")
            }
            Param::Sprite(index, Field::ChangeX) if scene.sprites[index].player && steered_from_the_start() => {
                Some("keys set it")
            }
            _ => None,
        }
    }
}
