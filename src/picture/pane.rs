//! The words above each lane, and how lanes share the room, in the window and in an exported picture alike.

use super::{Board, Ink, Stage};
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::run::analysis::{self, Story, Tone};
use crate::run::walkthrough::LinesRun;
use crate::scene::Mistake;

/// Screen points between cards.
pub const GAP: f64 = 8.0;
pub const HEADER_HEIGHT: f64 = 24.0;
/// A narrower lane puts its verdict on a line of its own.
pub const ONE_LINE_WIDTH: f64 = 650.0;

/// A lane with the words above it.
pub struct Pane<'a> {
    pub title: &'static str,
    /// How the lane's method makes this frame's move, or how the lane differs from the scene.
    pub note: (String, Ink),
    pub verdict: (String, Ink),
    pub stage: Stage<'a>,
}

impl<'a> Pane<'a> {
    pub(super) fn new(stage: Stage<'a>) -> Pane<'a> {
        let (board, lane) = (stage.board, stage.lane);
        let silence = || (String::new(), Ink::Muted);
        if is_lesson_on_motion_alone(board) {
            return Pane { title: "The screen", note: silence(), verdict: silence(), stage };
        }
        let mut story = story(&stage);
        if board.hidden.ticks && story.tone == Tone::Good {
            story = Story { tone: Tone::Neutral, text: story.text.trim_start_matches("✓ ").to_owned() };
        }
        let verdict = (story.text, Ink::of_tone(story.tone));
        if board.hidden.rules {
            return Pane { title: "This game", note: silence(), verdict, stage };
        }
        if !stage.run.is_simulated() {
            return Pane { title: "Your game", note: silence(), verdict, stage };
        }
        if !board.names_methods {
            let titles = ["Lane 1", "Lane 2", "Lane 3", "Lane 4"];
            let title = if board.runs.histories().len() == 1 { "This game" } else { titles[lane] };
            return Pane { title, note: (differences(&stage).join(", "), Ink::Text), verdict, stage };
        }
        Pane { title: stage.run.lane().title(), note: note(&stage), verdict, stage }
    }
}

/// A lesson on one sprite with nothing to hit has no use for the names of collision methods.
fn is_lesson_on_motion_alone(board: &Board<'_>) -> bool {
    let scene = board.world.scene();
    board.is_lesson && scene.platforms.is_empty() && scene.sprites.len() == 1 && board.runs.histories().len() == 1
}

/// What a lane says has happened so far.
fn story(stage: &Stage<'_>) -> Story {
    let (board, run, frame) = (stage.board, stage.run, stage.board.frame);
    let is_past_its_end = frame > run.last_frame();
    let (tone, text) = if board.lines_run.as_ref().is_some_and(LinesRun::is_mid_frame) {
        (Tone::Neutral, format!("In the middle of frame {frame}"))
    } else if is_past_its_end && run.is_complete(stage.world) {
        (Tone::Warning, format!("⚠ Ended after frame {}", board.first_number.unwrap_or(0) + run.last_frame()))
    } else if is_past_its_end {
        (Tone::Warning, "Working…".to_owned())
    } else if board.hidden.verdicts || board.first_number.is_some() {
        // A recording's banner tells its story.
        (Tone::Neutral, String::new())
    } else {
        return analysis::story(stage.world.scene(), run, board.sprite, frame);
    };
    Story { tone, text }
}

/// How the lane's settings differ from those of the scene or of the other lanes.
fn differences(stage: &Stage<'_>) -> Vec<String> {
    stage.run.lane().differences(&stage.board.world.scene().settings, &stage.board.runs.lanes())
}

/// How a lane differs from the scene, or else how its method goes about this frame.
fn note(stage: &Stage<'_>) -> (String, Ink) {
    let (board, lane) = (stage.board, stage.run.lane());
    if lane.code().is_some() {
        let origin = format!("from {}", lane.method.title());
        return ([vec![origin], differences(stage)].concat().join(", "), Ink::Text);
    }
    // That a mistake changes nothing would tell the future.
    let is_idle = |mistake: &Mistake| !board.hidden.future && board.runs.is_idle(stage.lane, *mistake);
    // A replay's whole pixels and order of gravity are the game's conventions.
    let conventions = [Mistake::MoveBeforeGravity, Mistake::IntRectTruncate, Mistake::IntRectRound];
    let is_named = |mistake: &Mistake| board.first_number.is_none() || !conventions.contains(mistake);
    let (idle, acting): (Vec<Mistake>, Vec<Mistake>) = lane.mistakes().filter(is_named).partition(is_idle);
    let mut named_mistakes = Vec::new();
    for (mistakes, remark) in [(&acting, ""), (&idle, " (no effect here)")] {
        match mistakes[..] {
            [] => {}
            [only] => named_mistakes.push(format!("“{}”{remark}", only.title())),
            _ if mistakes.iter().all(|mistake| mistake.is_mistake()) => {
                named_mistakes.push(format!("{} mistakes{remark}", mistakes.len()))
            }
            _ => named_mistakes.push(format!("{} changes{remark}", mistakes.len())),
        }
    }
    let mut differences = differences(stage);
    if !named_mistakes.is_empty() {
        differences.push(format!("with {}", named_mistakes.join(", ")));
    }
    if differences.is_empty() {
        let motion = stage.run.replay(stage.world, stage.frame, stage.sprite);
        return (analysis::approach(lane.method, &motion), Ink::Muted);
    }
    let is_wrong = acting.iter().any(|mistake| mistake.is_mistake());
    (differences.join(", "), if is_wrong { Ink::Bad } else { Ink::Text })
}

/// The lanes' cards, stacked or in a grid: whichever shows `area` largest.
pub fn arrange(room: DVec2, count: usize, area: DVec2) -> Vec<Aabb> {
    /// The narrowest lane that does not cut a verdict off, in screen points.
    const NARROWEST: f64 = 340.0;
    let cell =
        |columns: usize| ((room + GAP) / dvec2(columns as f64, count.div_ceil(columns) as f64) - GAP).max(DVec2::ZERO);
    let scale = |columns: &usize| {
        let size = cell(*columns);
        let headers = if size.x >= ONE_LINE_WIDTH { 1.0 } else { 2.0 };
        ((size - dvec2(72.0, 26.0 + headers * HEADER_HEIGHT)) / area).min_element()
    };
    let fitting = (1..=count).filter(|columns| *columns == 1 || cell(*columns).x >= NARROWEST);
    let columns = fitting.rev().max_by(|a, b| scale(a).total_cmp(&scale(b))).unwrap_or(1);
    let size = cell(columns);
    (0..count)
        .map(|lane| Aabb::from_corner(dvec2((lane % columns) as f64, (lane / columns) as f64) * (size + GAP), size))
        .collect()
}
