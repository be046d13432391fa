//! One way of running a scene: a method, and the classic mistakes switched on for it.

use std::fmt;

use super::{Method, Pitfall, Problem};
use crate::text::Named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane {
    pub method: Method,
    /// A bit for each pitfall.
    switches: u16,
}

impl Lane {
    /// How many lanes fit the Compare screen.
    pub const FEWEST: usize = 2;
    pub const MOST: usize = 4;

    pub fn new(method: Method) -> Lane {
        Lane { method, switches: 0 }
    }

    pub fn with(self, pitfalls: impl IntoIterator<Item = Pitfall>) -> Lane {
        Lane { switches: pitfalls.into_iter().fold(self.switches, |bits, pitfall| bits | 1 << pitfall as u16), ..self }
    }

    /// `discrete+sticky-wall`, as a link holds it.
    pub fn key(self) -> String {
        self.switched_on().fold(self.method.name().to_owned(), |key, pitfall| key + "+" + pitfall.name())
    }

    pub fn from_key(key: &str) -> Result<Lane, Problem> {
        let mut names = key.split('+');
        let method = Problem::choose("method", names.next().unwrap_or_default())?;
        Ok(Lane::new(method).with(names.map(|name| Problem::choose("pitfall", name)).collect::<Result<Vec<_>, _>>()?))
    }

    /// The same switches under another method.
    pub fn using(self, method: Method) -> Lane {
        Lane { method, ..self }
    }

    pub fn toggled(self, pitfall: Pitfall) -> Lane {
        Lane { switches: self.switches ^ 1 << pitfall as u16, ..self }
    }

    pub fn is_switched_on(self, pitfall: Pitfall) -> bool {
        self.switches & 1 << pitfall as u16 != 0
    }

    /// Whether the pitfall is switched on and has its effect under this method.
    pub fn has(self, pitfall: Pitfall) -> bool {
        self.is_switched_on(pitfall)
            && pitfall.applies_to(self.method)
            && !pitfall.overruled_by().is_some_and(|other| self.is_switched_on(other))
    }

    pub fn switched_on(self) -> impl Iterator<Item = Pitfall> {
        Pitfall::ALL.iter().copied().filter(move |pitfall| self.is_switched_on(*pitfall))
    }

    /// Those that have their effect.
    pub fn pitfalls(self) -> impl Iterator<Item = Pitfall> {
        self.switched_on().filter(move |pitfall| self.has(*pitfall))
    }
}

/// `discrete + sticky-wall`.
impl fmt::Display for Lane {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.method.name())?;
        self.pitfalls().try_for_each(|pitfall| write!(out, " + {}", pitfall.name()))
    }
}
