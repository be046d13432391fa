//! The game's statements and conditions, and what each did when it ran.

use std::sync::Arc;

use serde::Deserialize;

use super::Recording;
use crate::base::geometry::{Aabb, DVec2};
use crate::base::text::{number, one_line};
use crate::my_game::track::SourceLine;
use crate::scene::Language;

/// A statement or a condition in the game's source.
#[derive(Debug, PartialEq)]
pub struct Site {
    pub line: SourceLine,
    pub kind: SiteKind,
    /// Its code. Version 1 has only what it stores to or calls.
    pub text: String,
    /// The text of each value that it reads.
    pub names: Vec<String>,
    /// The text of what it stores to.
    pub sets: Vec<String>,
    /// The parts of its condition, between `and`, `or` and `not`.
    pub parts: Vec<Part>,
    /// The line of the `def` around it.
    pub function: Option<u32>,
    /// Which of its variables belong to that function.
    pub locals: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteKind {
    Set,
    Return,
    /// Any condition, also of a `while` or inside an expression.
    If,
    For,
    #[default]
    #[serde(other)]
    Call,
}

#[derive(Debug, PartialEq)]
pub struct Part {
    pub text: String,
    pub line: SourceLine,
    /// A comparison's operators. It has one operand more, and each is an index into the site's `names`.
    pub operators: Vec<String>,
    pub operands: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// Anything that is not recorded, and what was not read.
    Unknown,
    None,
    Truth(bool),
    Number(f64),
    Box(usize),
    Vector([f64; 2]),
    /// A Rect that is no recorded box: left, top, width and height.
    Rect([f64; 4]),
}

#[derive(Debug, Default, PartialEq)]
pub struct FrameSteps {
    /// In the order in which they ended, but a loop's is where the loop began. Frames share the steps that are alike.
    pub steps: Vec<Arc<Step>>,
    /// The sites that ran more often than the steps show.
    pub dropped: Vec<usize>,
    /// The boxes that may have made more moves than the steps show.
    pub partial: Vec<usize>,
}

/// A step's frame, and its index among that frame's steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StepAt {
    pub frame: u32,
    pub index: u32,
}

/// One run of a site.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub site: usize,
    /// The values of the site's `names`, as the line read them. Read them with [`Step::value`].
    pub values: Vec<Value>,
    /// The values of the site's `sets`, or the one that a `return` gave.
    pub stored: Vec<Value>,
    /// Each part's outcome, or `None` if it was not reached.
    pub parts: Vec<Option<bool>>,
    pub outcome: Option<bool>,
    /// Every box that the line read, changed, was made for or hit, in rising order.
    pub about: Vec<usize>,
    /// How many of the steps just before this one ran inside it, in the functions that it called.
    pub inner: u32,
    /// How many passes a loop made on this frame.
    pub passes: Option<u32>,
    /// The steps that follow are in this pass of a loop, from 1.
    pub pass: Option<u32>,
    pub moved: Option<BoxMove>,
    pub test: Option<BoxTest>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxMove {
    pub of: usize,
    pub to: Aabb,
    /// The move that the line asked for, before any cutting to whole pixels.
    pub asked: Option<DVec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct BoxTest {
    pub of: usize,
    /// How many tests the step stands for. A loop's first counts them all, and a later hit has a count of 0.
    pub count: u32,
    pub hits: Vec<usize>,
    /// The one box that the step's values are of.
    pub with: Option<usize>,
    /// The groups of all the boxes, if the step stands for several tests.
    pub groups: Vec<usize>,
    pub how: TestKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TestKind {
    /// One of pygame's tests of Rects.
    #[default]
    Rect,
    /// One of pygame's tests of masks or circles.
    Mask,
    /// A function of the game's.
    Own,
    /// A comparison of two boxes' numbers. It may be only half of a collision test, or none.
    #[serde(other)]
    Inline,
}

impl Step {
    pub fn value(&self, name: usize) -> Value {
        self.values.get(name).copied().unwrap_or(Value::Unknown)
    }
}

impl Value {
    pub fn number(self) -> Option<f64> {
        if let Value::Number(number) = self { Some(number) } else { None }
    }
}

impl Recording {
    /// A frame's steps. A frame without detail has none.
    pub fn steps_on(&self, frame: u32) -> &[Arc<Step>] {
        self.steps.get(&frame).map_or(&[], |detail| &detail.steps)
    }

    pub fn step(&self, at: StepAt) -> &Step {
        &self.steps_on(at.frame)[at.index as usize]
    }

    pub fn site_of(&self, step: &Step) -> &Site {
        &self.sites[step.site]
    }

    pub fn line_of(&self, at: StepAt) -> SourceLine {
        self.site_of(self.step(at)).line
    }

    /// A value as a student would write it, or `None` if it is not known.
    pub fn value_text(&self, value: Value) -> Option<String> {
        let listed = |numbers: &[f64]| numbers.iter().map(|each| number(*each)).collect::<Vec<_>>().join(", ");
        Some(match value {
            Value::Unknown => return None,
            Value::None => "None".to_owned(),
            Value::Truth(truth) => Language::Python.truth(truth).to_owned(),
            Value::Number(value) if value.is_finite() => number(value),
            Value::Number(value) => value.to_string().to_lowercase(),
            Value::Box(index) => one_line(&self.boxes[index].name, 30),
            Value::Vector(numbers) => format!("({})", listed(&numbers)),
            Value::Rect(numbers) => format!("Rect({})", listed(&numbers)),
        })
    }
}
