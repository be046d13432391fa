//! A printable page of exercises on a lesson or a scene, worked out from the runs.

mod questions;
mod variation;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use super::export::{draw_lanes, font_faces};
use super::markup::Escaped;
use crate::base::Problem;
use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::{number, one_line};
use crate::code::{Excerpt, Language};
use crate::lesson::quiz::{Card, Guess, Quiz};
use crate::lesson::{Kind, Lesson, Show, Step};
use crate::physics::World;
use crate::picture::Scheme;
use crate::picture::{Board, Camera, Hidden, Pane};
use crate::run::History;
use crate::run::Runs;
use crate::run::analysis::first_disagreement;
use crate::run::walkthrough::CodeChoice;
use crate::scene::{Lane, Scene};

/// The figures' sizes, in screen points. They are smaller than on paper, so that the type comes out large enough.
const FULL_WIDTH: DVec2 = dvec2(760.0, 280.0);
const SOLVED: DVec2 = dvec2(760.0, 480.0);
const BESIDE_TEXT: DVec2 = dvec2(460.0, 250.0);
const LANE_HEIGHT: f64 = 190.0;
/// Frames of a trace to work by hand.
const MOST_ROWS: u32 = 8;

/// Which of a worksheet's forms is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edition {
    /// The seed that varies the numbers.
    pub seed: Option<u64>,
    pub omits_key: bool,
}

struct TraceTable {
    caption: String,
    /// The frame, `change_x`, `change_y`, `center_x` and `center_y`.
    rows: Vec<[String; 5]>,
}

impl TraceTable {
    fn new(run: &History, sprite: usize, last: u32) -> TraceTable {
        let row = |frame: u32| {
            let body = run.state(frame, sprite).body;
            [frame.into(), body.change.x, body.change.y, body.center.x, body.center.y].map(number)
        };
        TraceTable { caption: questions::name(run.lane()), rows: (0..=last.min(run.last_frame())).map(row).collect() }
    }

    /// The table for the template, with its rows filled in up to frame `last_given`.
    fn values(self, last_given: u32) -> Value {
        let rows: Value = self.rows.into_iter().map(Value::from_iter).collect();
        context! { caption => self.caption, rows, given => last_given + 1 }
    }
}

/// The HTML of a lesson's questions. Challenges are left out, as they need the program.
pub fn for_lesson(lesson: &Lesson, edition: Edition) -> Result<String, Problem> {
    let mut exercises = Vec::new();
    for (index, step) in (0..).zip(&lesson.steps) {
        let choices = step.variants.len().max(1) as u64;
        let variant = edition.seed.and_then(|seed| step.variants.get(variation::pick(seed, index, choices) as usize));
        let language = lesson.language.unwrap_or(Language::Java);
        exercises.extend(step_exercise(step, variant.unwrap_or(&step.scene), language)?);
    }
    if exercises.is_empty() {
        return Err(Problem::new("this lesson has no questions to print", "Give a step an `ask`."));
    }
    Ok(page(&lesson.title, edition, exercises))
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
    Ok(page(&scene.title, edition, vec![scene_exercise(&world, &runs, sprite, camera)]))
}

/// Lays the exercises out, with the answer key on a page of its own.
fn page(title: &str, edition: Edition, exercises: Vec<Value>) -> String {
    let mut syntax = SyntaxConfig::builder();
    syntax.trim_blocks(true).keep_trailing_newline(true);
    let mut environment = Environment::new();
    environment.set_syntax(syntax.build().expect("the delimiters are the usual ones"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // All that a user wrote goes through this filter.
    environment.add_filter("text", |text: &str| Escaped(text).to_string());
    let values = context! {
        title => one_line(title, 80),
        version => edition.seed,
        has_key => !edition.omits_key,
        style => include_str!("page.css"),
        fonts => font_faces(),
        exercises => Value::from_iter(exercises),
    };
    environment.render_str(include_str!("page.html.jinja"), values).expect("the tests print every preset")
}

fn svg(panes: &[Pane<'_>], caption: &str, room: DVec2) -> String {
    draw_lanes(panes, caption, room, Scheme::default()).to_svg("")
}

fn scene_exercise(world: &World, runs: &Runs, sprite: usize, mut camera: Camera) -> Value {
    let (first, last_frame) = (&runs.histories()[0], runs.last_frame(world));
    let mut board_at = |frame: u32| {
        camera.keep_in_view(first.state(frame, sprite).body.center);
        Board { frame, sprite, ..Board::new(world, runs, camera.area()) }
    };
    let start = Board { hidden: Hidden::outcome(), ..board_at(0) };
    let solved = board_at(first_disagreement(runs.histories()).unwrap_or(last_frame));
    let tables = distinct_tables(runs.histories(), sprite, last_frame.min(MOST_ROWS));
    context! {
        paragraphs => Value::from_iter(questions::givens(world.scene(), sprite, &runs.lanes())),
        figure => svg(&[start.pane(0)], "", FULL_WIDTH),
        tables => tables.into_iter().map(|table| table.values(0)).collect::<Value>(),
        questions => Value::from_iter(questions::about_runs(world, runs, sprite)),
        solved => svg(&solved.panes(), &format!("Frame {}", solved.frame), SOLVED),
    }
}

/// Lanes that agree share a table, and two tables are enough to fill in.
fn distinct_tables(runs: &[History], sprite: usize, last: u32) -> Vec<TraceTable> {
    let mut tables: Vec<TraceTable> = Vec::new();
    for run in runs {
        let table = TraceTable::new(run, sprite, last);
        match tables.iter_mut().find(|known| known.rows == table.rows) {
            Some(known) => known.caption = format!("{}, {}", known.caption, table.caption),
            None => tables.push(table),
        }
    }
    tables.truncate(2);
    tables
}

/// A step's exercise, or `None` if it has nothing to answer on paper.
fn step_exercise(step: &Step, scene: &Scene, language: Language) -> Result<Option<Value>, Problem> {
    let card = Card::new(step, scene)?;
    let (Some(question), Some(printed)) = (&step.question, card.quiz.as_ref().and_then(printed)) else {
        return Ok(None);
    };
    let (world, sprite) = (World::new(scene.clone()), scene.main_sprite());
    let runs = Runs::finished(&world, &step.lanes);
    let table_ends = match step.show {
        Show::Table | Show::Sums => Some(card.to.min(2 * MOST_ROWS)),
        _ => None,
    };
    let table = table_ends
        .map(|last| TraceTable { caption: String::new(), ..TraceTable::new(&runs.histories()[0], sprite, last) });
    let choice = CodeChoice { sprite, language, wants_all_code: false };
    let code = if step.show == Show::Code { step.excerpts(&world, &runs, choice) } else { Vec::new() };
    let excerpt = |Excerpt { caption, rows }| {
        let rows: Value = rows.into_iter().map(|row| row.text).collect();
        context! { caption, rows }
    };
    let board = Board {
        frame: step.frame,
        hidden: Hidden::for_question(question),
        is_lesson: true,
        names_methods: step.names_methods,
        ..Board::new(&world, &runs, Camera::opening(&world, runs.histories(), sprite).area())
    };
    let room = BESIDE_TEXT.with_y(BESIDE_TEXT.y.max(LANE_HEIGHT * step.lanes.len() as f64));
    // A place that was to be drawn is marked against a drawing.
    let is_drawn = question.kind == Kind::Ghost && card.after == *scene;
    let solved = Board { frame: card.to, hidden: Hidden::default(), ..board.clone() };
    Ok(Some(context! {
        title => step.title.as_str(),
        paragraphs => Value::from_iter([card.say.as_str()]),
        figure => svg(&board.panes(), "", room),
        code => code.into_iter().map(excerpt).collect::<Value>(),
        tables => table.into_iter().map(|table| table.values(step.frame)).collect::<Value>(),
        questions => Value::from_iter([printed]),
        solved => is_drawn.then(|| svg(&solved.panes(), "", room)),
    }))
}

fn printed(quiz: &Quiz) -> Option<Value> {
    let (answer, feedback) = (quiz.answer?, quiz.mark(None)?);
    let how = if matches!(answer, Guess::Place(_)) { " Draw it, and give its centre." } else { "" };
    Some(context! {
        ask => format!("{}{how}", quiz.ask),
        choices => Value::from_iter(quiz.choices.clone()),
        answer => format!("{}.", quiz.describe(answer)),
        explanation => format!("{} {}", quiz.explain, feedback.trap),
    })
}
