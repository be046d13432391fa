//! How lanes differ in their settings, in plain words.

use super::{Lane, Setting, Settings};
use crate::base::text::{Named, number};

impl Lane {
    /// A phrase for each setting that it or any of `beside` has for itself: "with coyote time", "gravity 0.3".
    pub fn differences(self, scene: &Settings, beside: &[Lane]) -> Vec<String> {
        let value_in = |lane: &Lane, setting: Setting| lane.own_setting(setting).unwrap_or(setting.read(scene));
        let is_owned =
            |setting: &Setting| beside.iter().chain([&self]).any(|lane| lane.own_setting(*setting).is_some());
        let mut phrases: Vec<String> = Vec::new();
        for setting in Setting::ALL.iter().copied().filter(is_owned) {
            let value = value_in(&self, setting);
            let mut others = beside.iter().map(|lane| value_in(lane, setting));
            let needs_its_number = others.any(|other| other != value && other != setting.default_value());
            phrases.push(phrase(setting, value, needs_its_number));
        }
        for joint in ["with", "without"] {
            let pair = [format!("{joint} a run-up"), format!("{joint} a skid")];
            if let Some(place) = phrases.windows(2).position(|both| both == pair) {
                phrases.splice(place..place + 2, [format!("{joint} run-up and skid")]);
            }
        }
        phrases
    }
}

/// A setting that is simply on in one lane and off in another goes by its plain name.
fn phrase(setting: Setting, value: f64, needs_its_number: bool) -> String {
    let with_its_number = || format!("{} {}", setting.name(), number(value));
    let name = match (setting, setting.phrase()) {
        (Setting::AxisOrder, _) => return setting.text(value).replace('-', " "),
        // Two jumps in the air are no double jump.
        (Setting::AirJumps, _) if value > 1.0 => return with_its_number(),
        (_, Some(name)) => name,
        (_, None) => return with_its_number(),
    };
    if value == setting.default_value() {
        format!("without {name}")
    } else if needs_its_number {
        with_its_number()
    } else {
        format!("with {name}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn titles(keys: &[&str]) -> Vec<String> {
        let lanes: Vec<Lane> = keys.iter().map(|key| Lane::from_key(key).unwrap()).collect();
        let scene = Settings { gravity: 0.6, ..Settings::default() };
        lanes.iter().map(|lane| lane.differences(&scene, &lanes).join(", ")).collect()
    }

    #[test]
    fn each_lane_says_its_side_of_a_difference() {
        assert_eq!(titles(&["swept", "discrete"]), ["", ""]);
        assert_eq!(titles(&["swept", "swept+coyote_frames=6"]), ["without coyote time", "with coyote time"]);
        assert_eq!(titles(&["swept+air_jumps=1", "swept"]), ["with a double jump", "without a double jump"]);
        assert_eq!(titles(&["swept+air_jumps=2", "swept"]), ["air_jumps 2", "without a double jump"]);
        assert_eq!(titles(&["swept+gravity=0.3", "swept"]), ["gravity 0.3", "gravity 0.6"]);
        assert_eq!(titles(&["discrete", "discrete+axis_order=x-first"]), ["y first", "x first"]);
        assert_eq!(
            titles(&["swept+max_fall_speed=none", "swept+max_fall_speed=9", "swept+max_fall_speed=20"]),
            ["without a top speed", "max_fall_speed 9", "max_fall_speed 20"]
        );
        assert_eq!(
            titles(&["swept", "swept+acceleration=1+friction=2"]),
            ["without run-up and skid", "with run-up and skid"]
        );
    }
}
