//! Arithmetic on a scene's numbers and on readings from its run, such as `center_y(0) - center_y(1)`.
//! Names are looked up as it is read, so that a slip is blamed on its line.

use super::measures::{Measure, Reading, item_number};
use crate::base::Problem;
use crate::base::geometry::{TOLERANCE, tidy};
use crate::base::text::{Named, one_line};
use crate::scene::{Item, Method, Param, Scene, Setting};

/// The longest formula, in characters. This also bounds how deep one can nest.
const LONGEST: usize = 300;

/// A parsed formula. True is 1, and false is 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    Number(f64),
    Param(Param),
    Absolute(Box<Formula>),
    Measure(Measure, usize, Vec<Formula>),
    Operation(&'static str, Box<[Formula; 2]>),
    /// The first value, and each comparison that follows. As in Python, `a < b < c` is `a < b and b < c`.
    Comparisons(Box<Formula>, Vec<(&'static str, Formula)>),
}

/// The operators, from the loosest to the tightest. The empty level is that of `not`.
const OPERATORS: [&[&str]; 6] = [&["or"], &["and"], &[], COMPARISONS, &["+", "-"], &["*", "/"]];
const COMPARISONS: &[&str] = &["==", "!=", "<=", ">=", "<", ">"];

impl Formula {
    pub fn parse(text: &str, scene: &Scene) -> Result<Formula, Problem> {
        if text.chars().count() > LONGEST {
            return Err(Problem::new(format!("a formula is longer than {LONGEST} characters"), "Make it simpler."));
        }
        let text = text.replace('−', "-").replace('×', "*").replace('÷', "/");
        let mut reader = FormulaReader { rest: &text, scene, has_met: text.contains("met(") };
        let formula = reader.operation(0)?;
        if reader.rest.trim().is_empty() { Ok(formula) } else { Err(reader.wanted("an operator such as + or ==")) }
    }

    pub fn holds(&self, read: &impl Fn(Reading) -> Result<f64, Problem>) -> Result<bool, Problem> {
        Ok(self.value(read)? != 0.0)
    }

    pub fn value(&self, read: &impl Fn(Reading) -> Result<f64, Problem>) -> Result<f64, Problem> {
        match self {
            Formula::Number(number) => Ok(*number),
            Formula::Param(param) => read(Reading::Param(*param)),
            Formula::Absolute(inner) => inner.value(read).map(f64::abs),
            Formula::Measure(measure, sprite, arguments) => {
                let mut values = arguments.iter().map(|argument| argument.value(read));
                let count = if measure.takes_a_count() { values.next().transpose()? } else { None };
                let lane = values.next().transpose()?.unwrap_or(1.0);
                read(Reading::Measure { measure: *measure, sprite: *sprite, count: count.unwrap_or(0.0), lane })
            }
            Formula::Operation(operator, sides) => {
                let left = sides[0].value(read)?;
                // The left side may guard the right, as in `first_hit() > 0 and hit_time(first_hit()) < 0.5`.
                match *operator {
                    "and" if left == 0.0 => Ok(0.0),
                    "or" if left != 0.0 => Ok(1.0),
                    _ => apply(operator, left, sides[1].value(read)?),
                }
            }
            Formula::Comparisons(first, rest) => {
                let mut left = first.value(read)?;
                for (operator, formula) in rest {
                    let right = formula.value(read)?;
                    if apply(operator, left, right)? == 0.0 {
                        return Ok(0.0);
                    }
                    left = right;
                }
                Ok(1.0)
            }
        }
    }
}

fn apply(operator: &str, a: f64, b: f64) -> Result<f64, Problem> {
    let (is_less, is_more) = (a < b - TOLERANCE, a > b + TOLERANCE);
    let value = match operator {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "<" => is_less.into(),
        ">" => is_more.into(),
        "<=" => (!is_more).into(),
        ">=" => (!is_less).into(),
        "==" => (!is_less && !is_more).into(),
        "!=" => (is_less || is_more).into(),
        "and" => (a != 0.0 && b != 0.0).into(),
        _ => (a != 0.0 || b != 0.0).into(),
    };
    let refusal = || Problem::new("a formula divides by zero, or is too large", "Check the numbers that it uses.");
    Some(tidy(value)).filter(|value| value.is_finite()).ok_or_else(refusal)
}

fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || "_.".contains(character)
}

struct FormulaReader<'a> {
    rest: &'a str,
    scene: &'a Scene,
    /// Whether the formula uses `met`. Only then is a bare name an item, and not a slip for one of its numbers.
    has_met: bool,
}

impl<'a> FormulaReader<'a> {
    fn take(&mut self, token: &str) -> bool {
        let ends_there = |rest: &&str| !token.starts_with(is_in_a_word) || !rest.starts_with(is_in_a_word);
        self.rest.trim_start().strip_prefix(token).filter(ends_there).map(|rest| self.rest = rest).is_some()
    }

    fn wanted(&self, what: &str) -> Problem {
        let place = if self.rest.trim().is_empty() {
            "its end".to_owned()
        } else {
            format!("`{}`", one_line(self.rest.trim(), 30))
        };
        Problem::new(format!("a formula cannot be read at {place}"), format!("It needs {what} there."))
    }

    fn operation(&mut self, level: usize) -> Result<Formula, Problem> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.term();
        };
        if operators.is_empty() && self.take("not") {
            return Ok(Formula::Operation("==", Box::new([self.operation(level)?, Formula::Number(0.0)])));
        }
        let first = self.operation(level + 1)?;
        let mut rest = Vec::new();
        while let Some(operator) = operators.iter().find(|operator| self.take(operator)) {
            rest.push((*operator, self.operation(level + 1)?));
        }
        if *operators == COMPARISONS && !rest.is_empty() {
            return Ok(Formula::Comparisons(Box::new(first), rest));
        }
        Ok(rest
            .into_iter()
            .fold(first, |left, (operator, right)| Formula::Operation(operator, Box::new([left, right]))))
    }

    fn term(&mut self) -> Result<Formula, Problem> {
        if self.take("-") {
            return Ok(Formula::Operation("-", Box::new([Formula::Number(0.0), self.term()?])));
        }
        if self.take("(") {
            let inner = self.operation(0)?;
            return if self.take(")") { Ok(inner) } else { Err(self.wanted("a closing bracket")) };
        }
        let text: &'a str = self.rest.trim_start();
        let (word, rest) = text.split_at(text.find(|character| !is_in_a_word(character)).unwrap_or(text.len()));
        if word.is_empty() {
            return Err(self.wanted("a number or a name"));
        }
        self.rest = rest;
        if word == "abs" && self.rest.trim_start().starts_with('(') {
            return Ok(Formula::Absolute(Box::new(self.term()?)));
        }
        if self.take("(") {
            return self.measure(word);
        }
        let constant = word
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite())
            .or(word.to_lowercase().parse::<bool>().ok().map(f64::from))
            .or(Method::from_name(word).map(|method| f64::from(method as u8)));
        match constant {
            Some(number) => Ok(Formula::Number(number)),
            None if Measure::from_name(word).is_some() => Err(self.wanted("brackets, as in center_y(3),")),
            None if word.contains('.') => Param::from_key(word, self.scene).map(Formula::Param),
            None => match (Problem::choose::<Setting>("name", word), self.scene.find(word)) {
                (Ok(setting), _) => Ok(Formula::Param(Param::Setting(setting))),
                (Err(_), Ok(item)) if self.has_met => Ok(Formula::Number(item_number(item))),
                (Err(problem), _) => Err(problem),
            },
        }
    }

    /// `center_y(3)` is of the main sprite, and `ball.center_y(3, 2)` of the ball in lane 2.
    fn measure(&mut self, word: &str) -> Result<Formula, Problem> {
        let (owner, name) = match word.rsplit_once('.') {
            Some((owner, name)) => (self.scene.find(owner)?, name),
            None => (Item::Sprite(self.scene.main_sprite()), word),
        };
        let Item::Sprite(sprite) = owner else {
            return Err(Problem::new(
                format!("`{}` is of a platform", one_line(word, 60)),
                "Only sprites can be measured.",
            ));
        };
        let (measure, mut arguments) = (Problem::choose::<Measure>("measure", name)?, Vec::new());
        while !self.take(")") {
            if !arguments.is_empty() && !self.take(",") {
                return Err(self.wanted("a comma or a closing bracket"));
            }
            arguments.push(self.operation(0)?);
        }
        let least = usize::from(measure.takes_a_count());
        if !(least..=least + 1).contains(&arguments.len()) {
            let (name, count) = (measure.name(), if least == 1 { "3" } else { "" });
            let remedy =
                format!("Write {name}({count}), or {name}({count}{}2) for lane 2.", if least == 1 { ", " } else { "" });
            return Err(Problem::new(format!("`{name}` has the wrong number of values in its brackets"), remedy));
        }
        Ok(Formula::Measure(measure, sprite, arguments))
    }
}
