//! A printable page of exercises on a lesson or a scene, worked out from the runs.

mod page;
mod questions;
mod variation;

use super::picture::draw_lanes;
use crate::base::Problem;
use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::{number, one_line};
use crate::code::Language;
use crate::lesson::quiz::{Card, Guess, Quiz};
use crate::lesson::{Kind, Lesson, Show, Step};
use crate::physics::World;
use crate::picture::board::{Board, Camera, CodeChoice, Excerpt, Hidden, Runs};
use crate::picture::figure::Scheme;
use crate::run::History;
use crate::run::analysis::first_disagreement;
use crate::scene::{Lane, Scene};
use page::{Exercise, PrintedQuestion, TraceTable, Worksheet};

/// Screen points. Smaller than on paper, so that the type comes out large enough.
const FULL_WIDTH: DVec2 = dvec2(760.0, 280.0);
const SOLVED: DVec2 = dvec2(760.0, 480.0);
const BESIDE_TEXT: DVec2 = dvec2(460.0, 250.0);
const LANE_HEIGHT: f64 = 190.0;
/// Frames of a trace to work by hand.
const MOST_ROWS: u32 = 8;

/// Which of a worksheet's forms is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edition {
    /// It varies the numbers.
    pub seed: Option<u64>,
    pub omits_key: bool,
}

/// The HTML of a lesson's questions. Challenges are left out, as they need the program.
pub fn for_lesson(lesson: &Lesson, edition: Edition) -> Result<String, Problem> {
    let mut exercises = Vec::new();
    for (index, step) in (0..).zip(&lesson.steps) {
        let choices = step.variants.len().max(1) as u64;
        let variant = edition.seed.and_then(|seed| step.variants.get(variation::pick(seed, index, choices) as usize));
        exercises.extend(step_exercise(
            step,
            variant.unwrap_or(&step.scene),
            lesson.language.unwrap_or(Language::Java),
        )?);
    }
    if exercises.is_empty() {
        return Err(Problem::new("this lesson has no questions to print", "Give a step an `ask`."));
    }
    Ok(Worksheet { title: one_line(&lesson.title, 80), edition, exercises }.to_html())
}

/// The HTML of one exercise on this sprite in these lanes.
pub fn for_scene(
    scene: &Scene,
    lanes: &[Lane],
    sprite: usize,
    camera: Camera,
    edition: Edition,
) -> Result<String, Problem> {
    let world = World::new(match edition.seed {
        Some(seed) => variation::vary(scene, sprite, lanes, seed)?,
        None => scene.clone(),
    });
    let runs = Runs::finished(&world, lanes);
    // The given camera was framed for the scene's own numbers.
    let camera = if edition.seed.is_some() { Camera::fitting(&world, runs.histories(), sprite) } else { camera };
    let exercises = vec![scene_exercise(&world, &runs, sprite, camera)];
    Ok(Worksheet { title: one_line(&scene.title, 80), edition, exercises }.to_html())
}

fn scene_exercise(world: &World, runs: &Runs, sprite: usize, mut camera: Camera) -> Exercise {
    let (first, last_frame) = (&runs.histories()[0], runs.last_frame(world));
    let mut board_at = |frame: u32| {
        camera.keep_in_view(first.state(frame, sprite).body.center);
        Board { frame, sprite, ..Board::new(world, runs, camera.area()) }
    };
    let start = Board { hidden: Hidden::outcome(), ..board_at(0) };
    let solved = board_at(first_disagreement(runs.histories()).unwrap_or(last_frame));
    Exercise {
        paragraphs: questions::givens(world.scene(), sprite, &runs.lanes()),
        figure: Some(draw_lanes(&[start.pane(0)], "", FULL_WIDTH, Scheme::default())),
        tables: distinct_tables(runs.histories(), sprite, last_frame.min(MOST_ROWS)),
        questions: questions::about_runs(world, runs, sprite),
        solved: Some(draw_lanes(&solved.panes(), &format!("Frame {}", solved.frame), SOLVED, Scheme::default())),
        ..Exercise::default()
    }
}

/// Lanes that agree share a table, and two tables are enough to fill in.
fn distinct_tables(runs: &[History], sprite: usize, last: u32) -> Vec<TraceTable> {
    let mut tables: Vec<TraceTable> = Vec::new();
    for run in runs {
        let table = trace_table(run, sprite, last, 0);
        match tables.iter_mut().find(|known| known.rows == table.rows) {
            Some(known) => known.caption = format!("{}, {}", known.caption, table.caption),
            None => tables.push(table),
        }
    }
    tables.truncate(2);
    tables
}

/// `None` for a step with nothing to answer on paper.
fn step_exercise(step: &Step, scene: &Scene, language: Language) -> Result<Option<Exercise>, Problem> {
    let card = Card::new(step, scene)?;
    let (Some(question), Some(printed)) = (&step.question, card.quiz.as_ref().and_then(printed)) else {
        return Ok(None);
    };
    let (world, sprite) = (World::new(scene.clone()), scene.main_sprite());
    let runs = Runs::finished(&world, &step.lanes);
    let first = &runs.histories()[0];
    let table_to = |last: u32| TraceTable { caption: String::new(), ..trace_table(first, sprite, last, step.frame) };
    let mut exercise = Exercise {
        title: step.title.clone(),
        paragraphs: vec![card.say.clone()],
        questions: vec![printed],
        ..Exercise::default()
    };
    match step.show {
        Show::Table | Show::Sums => exercise.tables.push(table_to(card.to.min(2 * MOST_ROWS))),
        // The screen has a plot in the code's place. This is the same evidence.
        Show::Code if question.mystery => {
            exercise.tables.push(table_to(step.frame.min(MOST_ROWS)));
        }
        Show::Code => {
            let choice = CodeChoice { sprite, language, wants_all_code: false };
            exercise.code = Excerpt::of_step(&world, &runs, choice, step);
        }
        _ => {}
    }
    let board = Board {
        frame: step.frame,
        hidden: Hidden::for_question(question),
        is_lesson: true,
        names_methods: step.names_methods,
        ..Board::new(&world, &runs, Camera::opening(&world, runs.histories(), sprite).area())
    };
    let room = BESIDE_TEXT.with_y(BESIDE_TEXT.y.max(LANE_HEIGHT * step.lanes.len() as f64));
    exercise.figure = Some(draw_lanes(&board.panes(), "", room, Scheme::default()));
    // A place that was to be drawn is marked against a drawing.
    if question.kind == Kind::Ghost && card.after == *scene {
        let solved = Board { frame: card.to, hidden: Hidden::default(), ..board };
        exercise.solved = Some(draw_lanes(&solved.panes(), "", room, Scheme::default()));
    }
    Ok(Some(exercise))
}

fn printed(quiz: &Quiz) -> Option<PrintedQuestion> {
    let (answer, feedback) = (quiz.answer?, quiz.mark(None)?);
    let how = if matches!(answer, Guess::Place(_)) { " Draw it, and give its centre." } else { "" };
    Some(PrintedQuestion {
        ask: format!("{}{how}", quiz.ask),
        choices: quiz.choices.clone(),
        answer: format!("{}.", quiz.describe(answer)),
        explanation: format!("{} {}", quiz.explain, feedback.trap),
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
