mod stage;

use std::fmt::Write;
use std::rc::Rc;

use expect_test::expect_file;

use super::*;
use crate::base::geometry::Aabb;
use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::Named;
use crate::code::Language;
use crate::physics::World;
use crate::run::Runs;
use crate::run::analysis;
use crate::run::referee::Verdict;
use crate::run::walkthrough::{CodeChoice, LinesRun, Walkthrough};
use crate::scene::{Key, Lane, Method, Mistake, Screen, presets};

/// A lane of Compare in a 1280×720 window is a little larger.
const SIZE: DVec2 = dvec2(880.0, 110.0);
const STEP_SIZE: DVec2 = dvec2(730.0, 400.0);

fn draw(stage: &Stage<'_>, size: DVec2) -> Figure {
    let measure = |text: &str, font: Font| dvec2(0.6 * text.chars().count() as f64, 1.2) * f64::from(font.size());
    stage.draw(size, &measure)
}

fn with_board(preset: &str, test: impl FnOnce(Board<'_>)) {
    let world = World::new(presets::find(preset).unwrap().scene());
    let runs = Runs::finished(&world, &world.scene().view.lanes);
    test(Board::new(&world, &runs, Camera::opening(&world, runs.histories(), world.scene().main_sprite()).area()));
}

/// A row for each mark but the grid's, and for each label.
fn as_text(figure: &Figure) -> String {
    let point = |at: DVec2| format!("({:.1}, {:.1})", at.x, at.y);
    let mut text = String::new();
    for mark in &figure.marks {
        let (kind, ink, points) = match mark {
            Mark::Box { bounds, paint } => ("box", paint.ink, vec![bounds.min, bounds.max]),
            Mark::Polygon { points, paint } => ("polygon", paint.ink, points.clone()),
            Mark::Outline { bounds, pen } => ("outline", pen.paint.ink, vec![bounds.min, bounds.max]),
            Mark::Line { ends, pen } => ("line", pen.paint.ink, ends.to_vec()),
            Mark::Dot { center, paint, .. } => ("dot", paint.ink, vec![*center]),
        };
        if ink != Ink::Grid {
            writeln!(text, "{kind} {ink:?} {}", points.into_iter().map(point).collect::<Vec<_>>().join(" ")).unwrap();
        }
    }
    for label in &figure.labels {
        writeln!(text, "label {:?} {} {:?}", label.ink, point(label.bounds.min), label.text).unwrap();
    }
    text
}

/// `UPDATE_EXPECT=1 cargo test` writes these again.
#[test]
fn figures_match_their_snapshots() {
    for (preset, lane, frame, line) in [
        ("thin-wall", 0, 2, None),
        ("thin-wall", 1, 2, None),
        ("thin-wall", 2, 2, None),
        ("thin-wall", 3, 2, None),
        ("thin-wall", 3, 2, Some(4)),
        ("six-frame-jump", 0, 3, None),
        ("ground-probe", 0, 2, None),
        ("crusher", 0, 5, None),
    ] {
        with_board(preset, |board| {
            let run = &board.runs.histories()[lane];
            let choice = CodeChoice { sprite: board.sprite, language: Language::Java, wants_all_code: true };
            let record = Rc::new(Walkthrough::new(board.world, run, choice).record(board.world, run, frame));
            let board = Board { frame, lines_run: line.and_then(|line| LinesRun::new(record, line)), ..board };
            let line = line.map(|line| format!("-line-{line}")).unwrap_or_default();
            let name = format!("{preset}-{}-frame-{frame}{line}", run.lane().method.name());
            expect_file![format!("../../tests/snapshots/figures/{name}.txt")]
                .assert_eq(&as_text(&draw(&board.stage(lane), STEP_SIZE)));
        });
    }
}

#[test]
fn each_of_the_four_cases_names_the_two_edges_that_meet() {
    let room = "frames=40\n[[sprite]]\nname='ball'\nleft=40\ntop=40\nwidth=20\nheight=20\nchange_x=9\nchange_y=7\non_hit='bounce'\n";
    let walls = [(-20, 0, 20, 100), (100, 0, 20, 100), (0, -20, 100, 20), (0, 100, 100, 20)].map(
        |(left, top, width, height)| format!("[[platform]]\nleft={left}\ntop={top}\nwidth={width}\nheight={height}\n"),
    );
    let world = World::new(crate::scene::Scene::parse(&(room.to_owned() + &walls.concat()), "test").unwrap());
    let runs = Runs::finished(&world, &[crate::scene::Lane::new(crate::scene::Method::Discrete)]);
    let run = &runs.histories()[0];
    let choice = CodeChoice { sprite: 0, language: Language::Python, wants_all_code: true };
    let walkthrough = Walkthrough::new(&world, run, choice);
    let mut named = std::collections::BTreeSet::new();
    for frame in 1..=40 {
        let record = Rc::new(walkthrough.record(&world, run, frame));
        for line in 0..record.steps.len() {
            let area = Camera::opening(&world, runs.histories(), 0).area();
            let board =
                Board { frame, lines_run: LinesRun::new(record.clone(), line), ..Board::new(&world, &runs, area) };
            let labels = draw(&board.stage(0), STEP_SIZE).labels;
            let edges: Vec<&str> = labels
                .iter()
                .map(|label| label.text.as_str())
                .filter(|text| text.starts_with("ball.") || text.starts_with("platform."))
                .collect();
            named.insert(edges.join(" = "));
        }
    }
    assert_eq!(
        Vec::from_iter(named),
        [
            "",
            "ball.bottom = platform.top",
            "ball.left = platform.right",
            "ball.right = platform.left",
            "ball.top = platform.bottom"
        ]
    );
}

#[test]
fn no_essential_label_is_left_out_of_any_preset() {
    for preset in presets::all() {
        with_board(preset.name, |mut board| {
            let scene = board.world.scene();
            let is_stepping = scene.view.screen == Screen::Step;
            let lanes = if is_stepping { 1 } else { scene.view.lanes.len() };
            for frame in 1..=scene.settings.frames.min(60) {
                board.frame = frame;
                for lane in 0..lanes {
                    let (stage, run) = (board.stage(lane), &board.runs.histories()[lane]);
                    let labels = draw(&stage, if is_stepping { STEP_SIZE } else { SIZE }).labels;
                    let says = |words: &str| labels.iter().any(|label| label.text.contains(words));
                    let is_jump = scene.keys.iter().any(|press| press.key == Key::Jump && press.frame == frame);
                    let state = run.state(frame, board.sprite);
                    // Beside a hit or the probe, the arrows' labels give way.
                    let is_quiet = is_stepping && state.ruling.verdict == Verdict::Clear && !scene.view.probe;
                    for (words, is_due) in [
                        ("jump ", is_jump),
                        ("slow frame", scene.lags.iter().any(|lag| lag.frame == frame)),
                        ("is_on_platform = ", scene.view.probe),
                        ("change_x = ", is_quiet && state.body.change.x != 0.0),
                        ("change_y = ", is_quiet && state.body.change.y != 0.0),
                    ] {
                        assert!(
                            !is_due || says(words) || says("out of view"),
                            "{} frame {frame}: {words}",
                            preset.name
                        );
                    }
                }
            }
        });
    }
}

#[test]
fn on_the_frame_of_a_jump_the_stage_shows_the_probe_that_decided_it() {
    with_board("ground-probe", |board| {
        let board = Board { frame: 1, ..board };
        let labels = draw(&board.stage(0), STEP_SIZE).labels;
        let across = |words: &str| labels.iter().find(|label| label.text == words).unwrap().bounds.center().x;
        // A, on the left, jumped.
        assert!(across("jump pressed") < across("jump ignored: it was in mid-air"));
        assert!(across("is_on_platform = true at the press") < across("is_on_platform = false at the press"));
    });
}

#[test]
fn a_mistake_is_idle_exactly_where_its_lane_agrees_with_the_lane_without_it() {
    for preset in presets::all() {
        let world = World::new(preset.scene());
        for &mistake in Mistake::ALL {
            let mut methods = [world.scene().view.lanes[0].method].into_iter().chain(Method::MAIN);
            let method = methods.find(|method| mistake.applies_to(*method)).unwrap();
            let mut runs = Runs::default();
            runs.set_lanes(&world, &[Lane::new(method).with([mistake]), Lane::new(method)]);
            while !runs.is_complete(&world) {
                runs.extend(&world, 200);
            }
            let agrees = analysis::first_disagreement(runs.histories()).is_none();
            assert_eq!(runs.is_idle(0, mistake), agrees, "{} {mistake:?}", preset.name);
            assert!(!agrees || preset.name != mistake.name());
        }
    }
}
