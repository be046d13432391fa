//! One way of running a scene: a method, the classic mistakes switched on for it, and any settings or code of its own.

use std::fmt;

use super::param::split_assignment;
use super::{Method, Mistake, Setting};
use crate::base::Problem;
use crate::base::text::Named;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lane {
    pub method: Method,
    /// A bit for each mistake.
    switches: u16,
    /// Each setting's value in this lane, where that is not the scene's.
    own_settings: [Option<f64>; Setting::ALL.len()],
    /// The place in [`super::Scene::code`] of the edited listing that the lane runs.
    code: Option<usize>,
}

impl Lane {
    /// How many lanes fit the Compare screen.
    pub const FEWEST: usize = 2;
    pub const MOST: usize = 4;

    pub fn new(method: Method) -> Lane {
        Lane { method, switches: 0, own_settings: [None; Setting::ALL.len()], code: None }
    }

    pub fn with(self, mistakes: impl IntoIterator<Item = Mistake>) -> Lane {
        Lane { switches: mistakes.into_iter().fold(self.switches, |bits, mistake| bits | 1 << mistake as u16), ..self }
    }

    /// The lane with one setting of its own, written `gravity=0.3`.
    pub fn assigned(self, assignment: &str) -> Result<Lane, Problem> {
        let (key, text) = split_assignment(assignment)?;
        let setting: Setting = Problem::choose("setting", key)?;
        Ok(self.with_setting(setting, Some(setting.parse(text)?)))
    }

    /// The lane with its own value of a setting, which has passed [`Setting::check`], or with `None` the scene's.
    pub fn with_setting(mut self, setting: Setting, value: Option<f64>) -> Lane {
        self.own_settings[setting as usize] = value;
        self
    }

    pub fn own_setting(self, setting: Setting) -> Option<f64> {
        self.own_settings[setting as usize]
    }

    pub fn own_settings(self) -> impl Iterator<Item = (Setting, f64)> {
        Setting::ALL.iter().zip(self.own_settings).filter_map(|(setting, value)| Some((*setting, value?)))
    }

    /// The lane's own settings, each as [`Lane::assigned`] takes it.
    pub fn assignments(self) -> impl Iterator<Item = String> {
        self.own_settings().map(|(setting, value)| format!("{}={}", setting.name(), setting.text(value)))
    }

    pub fn code(self) -> Option<usize> {
        self.code
    }

    /// What the window calls the lane.
    pub fn title(self) -> &'static str {
        if self.code.is_some() { "Your code" } else { self.method.title() }
    }

    pub fn with_code(self, code: Option<usize>) -> Lane {
        Lane { code, ..self }
    }

    /// The lane as a link holds it: `discrete+sticky-wall+gravity=0.3+code1`.
    pub fn key(self) -> String {
        let mistakes = self.switched_on().map(|mistake| mistake.name().to_owned());
        let code = self.code.map(|index| format!("code{}", index + 1));
        mistakes
            .chain(self.assignments())
            .chain(code)
            .fold(self.method.name().to_owned(), |key, part| key + "+" + &part)
    }

    pub fn from_key(key: &str) -> Result<Lane, Problem> {
        let mut parts = key.split('+');
        let mut lane = Lane::new(Problem::choose("method", parts.next().unwrap_or_default())?);
        for part in parts {
            let code = part.strip_prefix("code").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
            lane = match code {
                Some(_) => lane.with_code(code),
                None if part.contains('=') => lane.assigned(part)?,
                None => lane.with([Problem::choose("pitfall", part)?]),
            };
        }
        Ok(lane)
    }

    /// The same switches under another method, with its built-in code.
    pub fn using(self, method: Method) -> Lane {
        Lane { method, code: None, ..self }
    }

    pub fn toggled(self, mistake: Mistake) -> Lane {
        Lane { switches: self.switches ^ 1 << mistake as u16, ..self }
    }

    pub fn is_switched_on(self, mistake: Mistake) -> bool {
        self.switches & 1 << mistake as u16 != 0
    }

    /// Whether the mistake is switched on and has its effect under this method.
    pub fn has(self, mistake: Mistake) -> bool {
        self.is_switched_on(mistake)
            && mistake.applies_to(self.method)
            && !mistake.overruled_by().is_some_and(|other| self.is_switched_on(other))
    }

    pub fn switched_on(self) -> impl Iterator<Item = Mistake> {
        Mistake::ALL.iter().copied().filter(move |mistake| self.is_switched_on(*mistake))
    }

    /// The mistakes that have their effect.
    pub fn mistakes(self) -> impl Iterator<Item = Mistake> {
        self.switched_on().filter(move |mistake| self.has(*mistake))
    }
}

/// A lane as commands print it: `discrete + sticky-wall`.
impl fmt::Display for Lane {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.method.name())?;
        self.mistakes().try_for_each(|mistake| write!(out, " + {}", mistake.name()))?;
        self.assignments().try_for_each(|assignment| write!(out, " + {assignment}"))?;
        self.code.map_or(Ok(()), |_| out.write_str(" + edited"))
    }
}
