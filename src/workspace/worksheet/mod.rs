//! The exercises of a worksheet, for the open lesson or scene.

mod questions;
mod variation;

use std::sync::Arc;

use super::{Command, Workspace};
use crate::export::picture::draw_lanes;
use crate::export::worksheet::{Exercise, PrintedQuestion, TraceTable, Worksheet};
use crate::figure::Scheme;
use crate::geometry::{DVec2, dvec2};
use crate::lesson::{Lesson, Show};
use crate::quiz::{Guess, Quiz};
use crate::run::History;
use crate::scene::Problem;
use crate::text::number;

/// Screen points. Smaller than on paper, so that the type comes out large enough.
const FULL_WIDTH: DVec2 = dvec2(760.0, 280.0);
const BESIDE_TEXT: DVec2 = dvec2(460.0, 250.0);
const LANE_HEIGHT: f64 = 190.0;
/// Frames of a trace to work by hand.
const MOST_ROWS: u32 = 8;

impl Workspace {
    pub(super) fn worksheet(&self, seed: Option<u64>) -> Result<Worksheet, Problem> {
        let exercises = match self.lesson() {
            Some(teaching) => lesson_exercises(&teaching.lesson, seed),
            None => vec![self.scene_exercise(seed)?],
        };
        if exercises.is_empty() {
            return Err(Problem::new("this lesson has no questions to print", "Give a step an `ask`."));
        }
        Ok(Worksheet { title: self.title(), version: seed, exercises })
    }

    fn scene_exercise(&self, seed: Option<u64>) -> Result<Exercise, Problem> {
        let (mut scene, lanes) = (self.scene().clone(), self.runs().iter().map(History::lane).collect::<Vec<_>>());
        if let Some(seed) = seed {
            scene = variation::vary(&scene, self.sprite, &lanes, seed)?;
            // Its own view was framed for its own numbers.
            scene.view.area = None;
        }
        let mut sheet = Workspace::new(scene);
        sheet.show_only(&lanes);
        sheet.sprite = self.sprite;
        sheet.finish_computing();
        if seed.is_none() {
            sheet.camera = self.camera;
        }
        // Lanes that agree need only one table.
        let rows = sheet.last_frame().min(MOST_ROWS);
        let mut tables: Vec<TraceTable> = Vec::new();
        for table in sheet.runs().iter().map(|run| trace_table(run, self.sprite, rows, 0)) {
            match tables.iter_mut().find(|known| known.rows == table.rows) {
                Some(known) => known.caption = format!("{}, {}", known.caption, table.caption),
                None => tables.push(table),
            }
        }
        tables.truncate(2);
        sheet.apply(Command::GoTo(sheet.first_disagreement().unwrap_or(u32::MAX)));
        let solved =
            Some(sheet.picture(&format!("Frame {}", sheet.frame()), FULL_WIDTH.with_y(480.0), Scheme::default()));
        let (paragraphs, questions) =
            (questions::givens(sheet.scene(), self.sprite, &lanes), questions::about_runs(&sheet));
        sheet.show_only(&[sheet.focused().lane()]);
        [Command::GoTo(0), Command::ToggleHiding].into_iter().for_each(|command| sheet.apply(command));
        let figure = Some(sheet.picture("", FULL_WIDTH, Scheme::default()));
        Ok(Exercise { paragraphs, figure, tables, questions, solved, ..Exercise::default() })
    }
}

/// Challenges are left out, as they need the program.
fn lesson_exercises(lesson: &Lesson, seed: Option<u64>) -> Vec<Exercise> {
    let mut lesson = lesson.clone();
    for (index, step) in (0..).zip(&mut lesson.steps).filter(|_| seed.is_some()) {
        let choices = step.variants.len() as u64 + 1;
        if let Some(variant) = step.variants.get(variation::pick(seed.unwrap_or(0), index, choices) as usize) {
            step.scene = variant.clone();
        }
    }
    let (lesson, mut exercises) = (Arc::new(lesson), Vec::new());
    let mut sheet = Workspace::new(lesson.steps[0].scene.clone());
    for (index, step) in lesson.steps.iter().enumerate() {
        sheet.enter_step(Arc::clone(&lesson), index);
        let Some(card) = sheet.lesson().map(|teaching| teaching.card.clone()) else {
            continue;
        };
        let Some(question) = card.quiz.as_ref().and_then(printed) else {
            continue;
        };
        let table_to = |last: u32| trace_table(sheet.focused(), sheet.sprite, last, step.frame);
        let (table, code) = match step.show {
            Show::Table => (Some(table_to(card.to.min(2 * MOST_ROWS))), None),
            // The screen has a plot in the code's place. This is the same evidence.
            Show::Code if sheet.is_mystery() => {
                (Some(TraceTable { caption: String::new(), ..table_to(step.frame.min(MOST_ROWS)) }), None)
            }
            Show::Code => (None, sheet.lines().map(|lines| lines.listing().main.text(""))),
            _ => (None, None),
        };
        let mut panes: Vec<_> = (0..sheet.runs().len()).map(|lane| sheet.pane(lane)).collect();
        // On paper there is no ghost to drag.
        panes[0].stage.guess = None;
        let room = BESIDE_TEXT.with_y(BESIDE_TEXT.y.max(LANE_HEIGHT * panes.len() as f64));
        let figure = draw_lanes(&panes, "", room, Scheme::default());
        exercises.push(Exercise {
            title: step.title.clone(),
            paragraphs: vec![card.say],
            figure: Some(figure),
            code,
            tables: table.into_iter().collect(),
            questions: vec![question],
            solved: None,
        });
    }
    exercises
}

fn printed(quiz: &Quiz) -> Option<PrintedQuestion> {
    let (answer, feedback) = (quiz.answer?, quiz.mark(None)?);
    let how = if matches!(answer, Guess::Place(_)) { " Draw it, and give its centre." } else { "" };
    Some(PrintedQuestion {
        ask: format!("{}{how}", quiz.ask),
        choices: quiz.choices.clone(),
        answer: format!("{}.", quiz.describe(answer)),
        explanation: format!("{} {}", feedback.explanation, feedback.trap),
    })
}

fn trace_table(run: &History, sprite: usize, last: u32, last_given: u32) -> TraceTable {
    let row = |frame: u32| {
        let body = run.state(frame, sprite).body;
        [frame.into(), body.change.x, body.change.y, body.center.x, body.center.y].map(number)
    };
    TraceTable {
        caption: questions::name(run.lane()),
        rows: (0..=last.min(run.last_frame())).map(row).collect(),
        given: last_given as usize + 1,
    }
}
