//! What a row of the settings table holds, and all that follows from one.

use super::{AxisOrder, Setting, Settings};
use crate::base::Problem;
use crate::base::text::{Named, one_line};
use crate::scene::Scene;
use crate::scene::limits::Range;
use crate::scene::param::read_number;

/// Makes [`Setting`] and [`Settings`] from rows of the form `Variant = key: type = default, SettingRow { .. };`.
macro_rules! settings {
    ($($variant:ident = $key:ident: $type:ty = $default:expr, $row:expr;)+) => {
        /// A value that belongs to the whole scene.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Setting {
            $($variant,)+
        }

        /// Lengths are in pixels, and speeds in pixels per frame.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Settings {
            $(pub $key: $type,)+
        }

        impl Default for Settings {
            fn default() -> Settings {
                Settings { $($key: $default,)+ }
            }
        }

        /// The keys that go above a scene file's first heading.
        pub(super) const TOP_LEVEL: &[&str] = &["format", "title", "about", "caption", "game_frame", $(stringify!($key),)+];

        impl Named for Setting {
            const ALL: &'static [Setting] = &[$(Setting::$variant,)+];

            fn name(self) -> &'static str {
                match self {
                    $(Setting::$variant => stringify!($key),)+
                }
            }
        }

        impl Setting {
            fn row(self) -> SettingRow {
                match self {
                    $(Setting::$variant => $row,)+
                }
            }

            pub fn read(self, settings: &Settings) -> f64 {
                match self {
                    $(Setting::$variant => settings.$key.to_number(),)+
                }
            }

            /// The words that stand for some of a setting's values.
            fn words(self) -> &'static [(&'static str, f64)] {
                match self {
                    $(Setting::$variant => <$type>::WORDS,)+
                }
            }

            /// Stores a `value` that has passed [`Setting::check`].
            pub(super) fn store(self, settings: &mut Settings, value: f64) {
                match self {
                    $(Setting::$variant => settings.$key = SettingValue::from_number(value),)+
                }
            }
        }
    };
}
pub(super) use settings;

pub(super) struct SettingRow {
    /// A setting with no range takes only words.
    pub range: Option<Range>,
    pub slider: SliderSpec,
    pub color: SettingColor,
    /// Whether an exported program declares the setting among its constants, under its own name.
    pub is_constant: bool,
    /// Why changing the setting will change nothing in a scene.
    pub idle_because: fn(&Scene) -> Option<&'static str>,
    /// A feel setting is off by default, and has a switch.
    pub switch: Option<Switch>,
    /// Whether the setting is a span of frames, which another frame rate rescales.
    pub counts_frames: bool,
}

impl SettingRow {
    pub const USUAL: SettingRow = SettingRow {
        range: None,
        slider: SliderSpec { place: SliderPlace::Nowhere, reach: 1.0, step: None, skips_zero: false },
        color: SettingColor::Plain,
        is_constant: true,
        idle_because: |_| None,
        switch: None,
        counts_frames: false,
    };
}

pub(super) struct Switch {
    /// The setting's plain name, as in "with coyote time".
    pub phrase: &'static str,
    /// The value that switching on gives, suited to the scene's speeds and frame rate.
    pub usual: fn(&Settings) -> f64,
    /// How high the slider under the switch goes, where that is past its usual reach.
    pub reach: fn(&Settings) -> f64,
}

#[derive(Clone, Copy, Debug)]
pub struct SliderSpec {
    pub place: SliderPlace,
    /// The slider goes at least this high.
    pub reach: f64,
    /// The slider's step. Without one it takes a round step of about a hundredth of its length.
    pub step: Option<f64>,
    /// The slider starts one step above zero.
    pub skips_zero: bool,
}

/// Where a slider goes, and its rank there: always in view, or under "More" on either side of the sprite's sliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SliderPlace {
    InView(u8),
    /// The slider is in view once its setting differs from the default.
    WhileOn,
    BeforeSprite(u8),
    AfterSprite(u8),
    Nowhere,
}

/// The quantity whose colour a setting shares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SettingColor {
    Plain,
    Gravity,
    ChangeX,
    ChangeY,
}

/// A type that a setting can have. Sliders, links and formulas see every setting as a number.
pub(super) trait SettingValue {
    const WORDS: &'static [(&'static str, f64)] = &[];

    fn to_number(self) -> f64;
    fn from_number(number: f64) -> Self;
}

impl SettingValue for f64 {
    fn to_number(self) -> f64 {
        self
    }

    fn from_number(number: f64) -> f64 {
        number
    }
}

impl SettingValue for u32 {
    fn to_number(self) -> f64 {
        self.into()
    }

    fn from_number(number: f64) -> u32 {
        number as u32
    }
}

/// An optional setting is a limit, so having none is the same as having an infinite one.
impl SettingValue for Option<f64> {
    const WORDS: &'static [(&'static str, f64)] = &[("none", f64::INFINITY)];

    fn to_number(self) -> f64 {
        self.unwrap_or(f64::INFINITY)
    }

    fn from_number(number: f64) -> Option<f64> {
        number.is_finite().then_some(number)
    }
}

impl SettingValue for AxisOrder {
    const WORDS: &'static [(&'static str, f64)] = &[("y-first", 0.0), ("x-first", 1.0)];

    fn to_number(self) -> f64 {
        f64::from(self == AxisOrder::XFirst)
    }

    fn from_number(number: f64) -> AxisOrder {
        if number == 0.0 { AxisOrder::YFirst } else { AxisOrder::XFirst }
    }
}

impl Setting {
    pub(in crate::scene) fn range(self) -> Option<Range> {
        self.row().range
    }

    /// The largest number that the setting takes.
    pub fn most(self) -> f64 {
        self.range().map_or(1.0, Range::most)
    }

    pub fn default_value(self) -> f64 {
        self.read(&Settings::default())
    }

    /// Whether the setting differs from its default.
    pub fn is_on(self, settings: &Settings) -> bool {
        self.read(settings) != self.default_value()
    }

    /// The word for this value, such as `none` or `x-first`, if it has one.
    pub fn word_for(self, value: f64) -> Option<&'static str> {
        self.words().iter().find(|(_, number)| *number == value).map(|(word, _)| *word)
    }

    /// A value as [`Setting::parse`] takes it.
    pub fn text(self, value: f64) -> String {
        self.word_for(value).map_or_else(|| (value + 0.0).to_string(), str::to_owned)
    }

    /// Reads a number or one of the setting's words, and checks it.
    pub fn parse(self, text: &str) -> Result<f64, Problem> {
        let given = text.trim().trim_matches(['"', '\'']);
        match (self.words().iter().find(|(word, _)| word.eq_ignore_ascii_case(given)), self.range()) {
            (Some((_, value)), _) => Ok(*value),
            (None, Some(range)) => {
                let number = read_number(text).and_then(|number| range.check(self.name(), number));
                number.map_err(|problem| self.with_own_remedy(range, problem))
            }
            (None, None) => Err(self.not_a_word(given)),
        }
    }

    pub fn check(self, value: f64) -> Result<f64, Problem> {
        match self.range() {
            _ if self.word_for(value).is_some() => Ok(value),
            Some(range) => range.check(self.name(), value).map_err(|problem| self.with_own_remedy(range, problem)),
            None => Err(self.not_a_word(&value.to_string())),
        }
    }

    /// A setting that also takes a word says so.
    fn with_own_remedy(self, range: Range, problem: Problem) -> Problem {
        match self.words() {
            [(word, _)] => {
                Problem::new(problem.what, format!("{}, or \"{word}\".", range.remedy().trim_end_matches('.')))
            }
            _ => problem,
        }
    }

    fn not_a_word(self, given: &str) -> Problem {
        let words: Vec<String> = self.words().iter().map(|(word, _)| format!("\"{word}\"")).collect();
        let what = format!("`{}` cannot be `{}`", self.name(), one_line(given, 40));
        Problem::new(what, format!("Use {}.", words.join(" or ")))
    }

    pub fn slider(self) -> SliderSpec {
        self.row().slider
    }

    pub fn color(self) -> SettingColor {
        self.row().color
    }

    pub fn is_constant(self) -> bool {
        self.row().is_constant
    }

    pub fn idle_because(self, scene: &Scene) -> Option<&'static str> {
        (self.row().idle_because)(scene)
    }

    /// Whether the setting takes only whole numbers.
    pub fn is_count(self) -> bool {
        self.range().is_some_and(Range::is_whole)
    }

    pub(in crate::scene) fn counts_frames(self) -> bool {
        self.row().counts_frames
    }

    pub fn is_feel(self) -> bool {
        self.row().switch.is_some()
    }

    pub(in crate::scene) fn phrase(self) -> Option<&'static str> {
        Some(self.row().switch?.phrase)
    }

    pub(super) fn usual_value(self, settings: &Settings) -> f64 {
        self.row().switch.map_or(self.default_value(), |switch| (switch.usual)(settings).min(self.most()))
    }

    /// The top of the slider under the setting's switch.
    pub fn reach_under_switch(self, settings: &Settings) -> f64 {
        let suited = self.row().switch.map_or(0.0, |switch| (switch.reach)(settings).ceil());
        suited.max(self.slider().reach).min(self.most())
    }
}
