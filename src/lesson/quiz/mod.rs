//! A lesson's step with its numbers worked out from the run, and the marking of a guess.

mod caption;

use super::measures::{self as facts, Facts, spend, world_work};
use crate::base::geometry::{DVec2, TOLERANCE, dvec2};
use crate::base::text::{Named, number};
use crate::base::{Problem, SceneError};
use crate::code::{Block, Language, Listing};
use crate::lesson::{Formula, Kind, Lesson, Measure, Question, Reading, Step, Words, check_frame};
use crate::physics::{Budget, World};
use crate::run::analysis::Tone;
use crate::scene::{Scene, limits};
pub use caption::Caption;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    Number(f64),
    Choice(usize),
    /// The centre of a ghost.
    Place(DVec2),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub say: String,
    /// The scene once the answer is out.
    pub after: Scene,
    /// The frame that the reveal or the walk ends on.
    pub to: u32,
    pub quiz: Option<Quiz>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Quiz {
    pub ask: String,
    pub choices: Vec<String>,
    /// The right answer, or `None` for a challenge.
    pub answer: Option<Guess>,
    within: f64,
    pub explain: String,
    see: String,
    /// Likely wrong answers, and why each is wrong.
    traps: Vec<(Guess, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Feedback {
    /// The tone is good for a right guess or a challenge met, and neutral with no guess.
    pub tone: Tone,
    pub headline: String,
    pub explanation: String,
    /// What is wrong with the learner's own answer, or else with the likeliest wrong one.
    pub trap: String,
}

/// Works out every step, so that a lesson cannot fail in front of a class.
pub fn check_lesson(lesson: &Lesson) -> Result<(), SceneError> {
    /// Writing out one lane's code, in box tests that take as long.
    const WORK_PER_LISTING: usize = 20_000;
    let budget = Budget::new(limits::LESSON_WORK);
    for (number, step) in (1..).zip(&lesson.steps) {
        let checked = [&step.scene].into_iter().chain(&step.variants).try_for_each(|scene| {
            if step.helper.is_some() || step.setting.is_some() {
                spend(&budget, step.lanes.len() * (world_work(scene) + WORK_PER_LISTING))?;
                check_excerpt(step, scene)?;
            }
            Card::within(step, scene, &budget).map(drop)
        });
        checked.map_err(|problem| problem.within(&format!("{}, step {number} ({})", lesson.title, step.title)))?;
    }
    Ok(())
}

/// Refuses a step whose `helper` or `setting` is not in the code of each of its lanes.
fn check_excerpt(step: &Step, scene: &Scene) -> Result<(), Problem> {
    let world = World::new(scene.clone());
    for &lane in &step.lanes {
        let listing = Listing::new(&world.for_lane(lane), lane, &scene.sprites[scene.main_sprite()], Language::Java);
        let is_known = |wanted: &str| listing.helpers.iter().any(|helper| helper.answers_to(wanted));
        if let Some(wanted) = step.helper.as_deref().filter(|wanted| !is_known(wanted)) {
            return Err(Problem::unknown("helper", wanted, listing.helpers.iter().map(Block::name)));
        }
        if let Some(name) = step.setting.map(Named::name).filter(|name| !listing.mentions(name)) {
            let remedy = format!("Switch it on, with set = [\"{name}=…\"].");
            return Err(Problem::new(format!("the code has no line with `{name}`"), remedy));
        }
    }
    Ok(())
}

impl Card {
    pub fn new(step: &Step, scene: &Scene) -> Result<Card, Problem> {
        Card::within(step, scene, &Budget::new(limits::LESSON_WORK))
    }

    /// What is said and asked comes from the scene before the reveal, and the answer from the scene after it.
    fn within(step: &Step, scene: &Scene, budget: &Budget) -> Result<Card, Problem> {
        let facts = Facts::new(scene, &step.lanes, budget)?;
        let (before, mut after) = (|reading| facts.read(reading), scene.clone());
        for assignment in step.question.iter().flat_map(|question| &question.then) {
            after.assign(&assignment.fill(&before)?)?;
        }
        let to = step.to.unwrap_or(after.settings.frames);
        check_frame("to", to, &after)?;
        if let Some(Question { kind: Kind::Challenge(goal), .. }) = &step.question {
            check_challenge(goal.holds(&before).unwrap_or(false), scene, &after)?;
        }
        let revealed = (after != *scene).then(|| Facts::new(&after, &step.lanes, budget)).transpose()?;
        let later = |reading| revealed.as_ref().unwrap_or(&facts).read(reading);
        let quiz =
            step.question.as_ref().map(|question| Quiz::new(question, &after, to, &before, &later)).transpose()?;
        Ok(Card { say: step.say.fill(&before)?, after, to, quiz })
    }
}

/// The learner must have something to do, and the sliders to do it with.
fn check_challenge(is_met: bool, scene: &Scene, solved: &Scene) -> Result<(), Problem> {
    if is_met {
        return Err(Problem::new(
            "the challenge's `goal` is met before a slider is moved",
            "Start it elsewhere with `set`.",
        ));
    }
    let mut by_sliders = scene.clone();
    scene.view.controls.iter().try_for_each(|param| by_sliders.set(*param, solved.get(*param)))?;
    if by_sliders != *solved {
        return Err(Problem::new(
            "the challenge's `then` changes something that has no slider",
            "Add it to `controls`.",
        ));
    }
    Ok(())
}

impl Quiz {
    fn new(
        question: &Question,
        scene: &Scene,
        to: u32,
        before: &impl Fn(Reading) -> Result<f64, Problem>,
        after: &impl Fn(Reading) -> Result<f64, Problem>,
    ) -> Result<Quiz, Problem> {
        /// A number that is right to two places is right.
        const ROUNDING: f64 = 0.005;
        let (ask, explain) = (question.ask.fill(before)?, question.explain.fill(after)?);
        let mut quiz = Quiz {
            ask,
            explain,
            see: question.see.fill(after)?,
            choices: Vec::new(),
            answer: None,
            within: ROUNDING,
            traps: Vec::new(),
        };
        let trap = |(formulas, why): &(Vec<Formula>, Words)| {
            let values: Vec<f64> = formulas.iter().map(|formula| formula.value(before)).collect::<Result<_, _>>()?;
            let guess = if let [x, y] = values[..] { Guess::Place(dvec2(x, y)) } else { Guess::Number(values[0]) };
            Ok((guess, why.fill(before)?))
        };
        quiz.traps = question.wrong.iter().map(trap).collect::<Result<_, Problem>>()?;
        match &question.kind {
            Kind::Number(formula) => quiz.answer = Some(Guess::Number(formula.value(after)?)),
            Kind::Ghost => {
                let sprite = scene.main_sprite();
                let read = |measure| after(Reading::Measure { measure, sprite, count: to.into(), lane: 1.0 });
                quiz.answer = Some(Guess::Place(dvec2(read(Measure::CenterX)?, read(Measure::CenterY)?)));
                quiz.within = scene.sprites[sprite].place.size.min_element() / 2.0;
            }
            Kind::Choice(choices) => {
                let mut right = Vec::new();
                for (index, choice) in choices.iter().enumerate() {
                    quiz.choices.push(choice.text.fill(before)?);
                    if choice.when.holds(after)? {
                        right.push(Guess::Choice(index));
                    }
                    if let Some(why) = &choice.why {
                        quiz.traps.push((Guess::Choice(index), why.fill(before)?));
                    }
                }
                if right.len() != 1 {
                    return Err(Problem::new(
                        format!("{} of the choices are right", right.len()),
                        "Give exactly one of them when = true, or a `when` formula that is true.",
                    ));
                }
                quiz.answer = right.pop();
            }
            Kind::Challenge(goal) if !goal.holds(after)? => {
                return Err(Problem::new(
                    "the challenge's `goal` is not met by its `then`",
                    "Give a solution in `then`.",
                ));
            }
            Kind::Challenge(_) => {}
        }
        quiz.within = question.within.unwrap_or(quiz.within);
        Ok(quiz)
    }

    fn matches(&self, a: Guess, b: Guess) -> bool {
        match (a, b) {
            (Guess::Number(a), Guess::Number(b)) => (a - b).abs() <= self.within + TOLERANCE,
            (Guess::Place(a), Guess::Place(b)) => a.abs_diff_eq(b, self.within + TOLERANCE),
            _ => a == b,
        }
    }

    pub fn describe(&self, guess: Guess) -> String {
        match guess {
            Guess::Number(value) => number(value),
            Guess::Choice(index) => format!("“{}”", self.choices[index]),
            Guess::Place(center) => format!("({}, {})", number(center.x), number(center.y)),
        }
    }

    /// Marks a guess. Gives `None` for a challenge, which [`attempt`] marks.
    pub fn mark(&self, guess: Option<Guess>) -> Option<Feedback> {
        let answer = self.answer?;
        let (it, mut traps) =
            (self.describe(answer), self.traps.iter().filter(|(trap, _)| !self.matches(*trap, answer)));
        let own = guess.and_then(|guess| traps.clone().find(|(trap, _)| self.matches(*trap, guess)));
        let likely = traps.next().map(|(trap, why)| format!("A tempting answer is {}. {why}", self.describe(*trap)));
        let (tone, headline, trap) = match guess {
            None => (Tone::Neutral, format!("The answer is {it}."), likely),
            Some(guess) if self.matches(guess, answer) && self.describe(guess) == it => {
                (Tone::Good, format!("✓ Yes: {it}."), None)
            }
            Some(guess) if self.matches(guess, answer) => {
                (Tone::Good, format!("✓ {} is close: it is {it}.", self.describe(guess)), None)
            }
            Some(guess) => (
                Tone::Bad,
                format!("✗ Not {}: it is {it}.", self.describe(guess)),
                own.map(|(_, why)| why.clone()).or(likely),
            ),
        };
        let explanation = format!("{} {}", self.explain, self.see).trim().to_owned();
        Some(Feedback { tone, headline, explanation, trap: trap.unwrap_or_default() })
    }
}

/// How a challenge stands with the scene as it now is. `None` if the step has none.
pub fn attempt(step: &Step, scene: &Scene) -> Option<Feedback> {
    let question = step.question.as_ref()?;
    let Kind::Challenge(goal) = &question.kind else {
        return None;
    };
    let budget = Budget::new(limits::LESSON_WORK);
    let facts = Facts::new(scene, &step.lanes, &budget);
    let read = |reading| facts.as_ref().map_err(Problem::clone)?.read(reading);
    // A slider can take the run where a formula has no value, and that is not the goal.
    let holds = |formula: &Formula| formula.holds(&read).unwrap_or(false);
    let (tone, headline, words) = match holds(goal) {
        true => (Tone::Good, "✓ That does it.", Some(&question.explain)),
        false => {
            (Tone::Neutral, "Not yet.", question.wrong.iter().find(|(when, _)| holds(&when[0])).map(|(_, why)| why))
        }
    };
    let explanation = words.and_then(|words| words.fill(&read).ok()).unwrap_or_default();
    Some(Feedback { tone, headline: headline.to_owned(), explanation, trap: String::new() })
}
