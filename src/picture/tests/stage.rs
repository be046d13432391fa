//! What the stage looks like: its scenery, and that its labels can be read.

use super::*;
use crate::physics::Platforms;
use crate::run::walkthrough::Subject;
use crate::scene::Scene;

/// A lane on a phone.
const NARROW_SIZE: DVec2 = dvec2(350.0, 240.0);

fn with_scene(text: &str, test: impl FnOnce(Board<'_>)) {
    let world = World::new(Scene::parse(text, "test").unwrap());
    let runs = Runs::finished(&world, &[Lane::new(Method::Discrete)]);
    test(Board::new(&world, &runs, Camera::opening(&world, runs.histories(), 0).area()));
}

/// Points at most 2 apart along all that a mark strokes. Fills and the grid have none.
fn stroked_points(mark: &Mark) -> Vec<DVec2> {
    let corners = match mark {
        Mark::Line { pen, .. } | Mark::Outline { pen, .. } if matches!(pen.paint.ink, Ink::Grid | Ink::Paper) => vec![],
        Mark::Line { ends, .. } => ends.to_vec(),
        Mark::Outline { bounds: Aabb { min, max }, .. } => vec![*min, min.with_x(max.x), *max, min.with_y(max.y), *min],
        Mark::Polygon { points, paint } if paint.opacity == 1.0 => [&points[..], &points[..1]].concat(),
        Mark::Dot { center, .. } => vec![*center; 2],
        _ => vec![],
    };
    let along = |ends: &[DVec2]| {
        let (from, to, steps) = (ends[0], ends[1], (ends[0].distance(ends[1]) / 2.0) as u32 + 1);
        (0..=steps).map(move |step| from.lerp(to, f64::from(step) / f64::from(steps)))
    };
    corners.windows(2).flat_map(along).collect()
}

fn is_part_of_an_arrow(mark: &Mark) -> bool {
    match mark {
        Mark::Line { pen, .. } => pen.width >= 1.5 && !pen.dashed && pen.paint.opacity == 1.0,
        mark => matches!(mark, Mark::Polygon { .. }),
    }
}

/// What is wrong with each label that is struck through, hides an arrow, or is dark on dark.
fn faults(figure: &Figure) -> Vec<String> {
    let labels: Vec<&Label> =
        figure.labels.iter().filter(|label| label.bounds.overlaps(&figure.viewport.frame)).collect();
    let mut faults = Vec::new();
    for mark in &figure.marks {
        let points = stroked_points(mark);
        for label in &labels {
            let is_crossed = points.iter().any(|point| label.bounds.contains(*point));
            let is_on_platform = matches!(mark, Mark::Box { bounds, paint }
                if matches!(paint.ink, Ink::Platform | Ink::Grass) && bounds.overlaps(&label.bounds));
            if is_crossed && is_part_of_an_arrow(mark) {
                faults.push(format!("{:?} hides an arrow", label.text));
            } else if !label.backed && (is_crossed || (is_on_platform && label.ink != Ink::Paper)) {
                faults.push(format!("{:?} cannot be read", label.text));
            }
        }
    }
    faults.dedup();
    faults
}

#[test]
fn no_label_of_any_preset_is_struck_through_or_hides_an_arrow() {
    let mut found = Vec::new();
    for preset in presets::all() {
        with_board(preset.name, |mut board| {
            let frames = board.world.scene().settings.frames;
            for frame in (0..=frames).step_by(frames.div_ceil(8) as usize) {
                for (size, is_lesson) in [(STEP_SIZE, false), (STEP_SIZE, true), (NARROW_SIZE, false)] {
                    (board.frame, board.is_lesson) = (frame, is_lesson);
                    for lane in 0..board.runs.histories().len() {
                        let place = format!("{} frame {frame}, lane {lane}, {size} {is_lesson}", preset.name);
                        let faults = faults(&draw(&board.stage(lane), size));
                        found.extend(faults.into_iter().map(|fault| format!("{place}: {fault}")));
                    }
                }
            }
        });
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn frame_numbers_over_tiles_have_paper_behind_them() {
    let tile =
        |index: u32| format!("[[platform]]\nleft={}\ntop={}\nwidth=20\nheight=20\n", index % 10 * 20, index / 10 * 20);
    let runner = "frames=5\n[[sprite]]\nleft=20\ntop=-5\nwidth=5\nheight=5\nchange_x=25\n";
    with_scene(&(runner.to_owned() + &(0..30).map(tile).collect::<String>()), |board| {
        let figure = draw(&board.stage(0), STEP_SIZE);
        let number = figure.labels.iter().find(|label| label.text == "3").unwrap();
        assert!(number.backed && number.bounds.min.y > figure.viewport.point(DVec2::ZERO).y);
        assert_eq!(faults(&figure), [""; 0]);
    });
}

#[test]
fn type_is_13_points_or_more_and_larger_for_a_class() {
    with_board("landing", |board| {
        let smallest = |board: &Board<'_>| {
            draw(&board.stage(0), STEP_SIZE).labels.iter().map(|label| label.size).fold(f32::MAX, f32::min)
        };
        assert_eq!(smallest(&board), 13.0);
        assert!(smallest(&Board { is_lesson: true, ..board.clone() }) > 16.0);
        assert!(smallest(&Board { is_presenting: true, ..board }) > 16.0);
    });
}

/// The centre and radius of each dot in this ink.
fn dots(figure: &Figure, ink: Ink) -> Vec<(DVec2, f64)> {
    let dot = |mark: &Mark| match *mark {
        Mark::Dot { center, radius, paint } if paint.ink == ink => Some((center, radius.into())),
        _ => None,
    };
    figure.marks.iter().filter_map(dot).collect()
}

#[test]
fn a_player_looks_where_it_is_going_from_inside_its_box_and_a_bullet_has_no_face() {
    for change in [dvec2(3.0, 0.0), dvec2(-3.0, 0.0), dvec2(0.0, 3.0), dvec2(-3.0, -3.0)] {
        let player = "frames=1\n[[sprite]]\nplayer=true\nleft=0\ntop=0\nwidth=8\nheight=8";
        with_scene(&format!("{player}\nchange_x={}\nchange_y={}", change.x, change.y), |board| {
            let figure = draw(&board.stage(0), STEP_SIZE);
            let body = figure.viewport.bounds(Aabb::from_corner(DVec2::ZERO, DVec2::splat(8.0)));
            let (eyes, pupils) = (dots(&figure, Ink::Eye), dots(&figure, Ink::Pupil));
            assert_eq!((eyes.len(), pupils.len()), (2, 2));
            for ((eye, radius), (pupil, _)) in eyes.into_iter().zip(pupils) {
                assert!((pupil - eye).normalize().abs_diff_eq(change.normalize(), 1e-9));
                assert!(body.grown(DVec2::splat(-radius)).contains(eye) && eye.y + radius < body.center().y);
            }
        });
    }
    with_board("thin-wall", |board| assert!(dots(&draw(&board.stage(0), STEP_SIZE), Ink::Eye).is_empty()));
}

#[test]
fn the_first_scene_shows_the_corner_of_its_screen_with_both_axes() {
    with_board("velocity", |board| {
        for size in [STEP_SIZE, NARROW_SIZE] {
            let labels = draw(&board.stage(0), size).labels;
            for words in ["(0, 0)", "x", "y"] {
                assert!(labels.iter().any(|label| label.text == words), "{words} at {size}");
            }
        }
    });
}

#[test]
fn every_thumbnail_has_its_sprite_in_view_and_no_words() {
    for preset in presets::all() {
        with_board(preset.name, |board| {
            let run = &board.runs.histories()[0];
            let figure = thumbnail(board.runs.world(board.world, 0), run, dvec2(232.0, 110.0));
            let is_sprite = |mark: &Mark| {
                matches!(mark, Mark::Box { bounds, paint }
                    if paint.ink == Ink::Sprite && paint.opacity == 1.0 && figure.viewport.frame.contains(bounds.center()))
            };
            let has_band =
                figure.marks.iter().any(|mark| matches!(mark, Mark::Polygon { paint, .. } if paint.ink == Ink::Bad));
            assert!(figure.labels.is_empty() && figure.marks.iter().any(is_sprite), "{}", preset.name);
            assert_eq!(has_band, run.track(board.sprite).any(|state| state.ruling.verdict == Verdict::Tunnelled));
        });
    }
}

/// Holds each edge's label to its edge at every snap of the first lane, and gives the words of those it found.
fn edges_pointed_to(board: &Board<'_>, size: DVec2) -> Vec<String> {
    let (run, world) = (&board.runs.histories()[0], board.runs.world(board.world, 0));
    let choice = CodeChoice { sprite: board.sprite, language: Language::Java, wants_all_code: true };
    let walkthrough = Walkthrough::new(world, run, choice);
    let mut found = Vec::new();
    for frame in 1..=run.last_frame().min(40) {
        let record = Rc::new(walkthrough.record(world, run, frame));
        for (line, step) in record.steps.iter().enumerate() {
            let Subject::Snap { platform, .. } = step.subject else {
                continue;
            };
            let board = Board { frame, lines_run: LinesRun::new(record.clone(), line), ..board.clone() };
            let figure = draw(&board.stage(0), size);
            for label in figure.labels.iter().filter(|label| label.font == Font::Code) {
                let Some((owner, edge)) = label.text.rsplit_once('.') else {
                    continue;
                };
                let Aabb { min, max } = figure.viewport.bounds(match owner {
                    "platform" => Platforms::new(world, frame).bounds(platform, step.time),
                    _ => Aabb::from_center(step.after.center, world.scene().sprites[board.sprite].place.size / 2.0),
                });
                let [from, to] = match edge {
                    "left" => [min, max.with_x(min.x)],
                    "right" => [min.with_x(max.x), max],
                    "top" => [min, max.with_y(min.y)],
                    "bottom" => [min.with_y(max.y), max],
                    _ => continue,
                };
                let touches = |bounds: Aabb, point| bounds.grown(DVec2::splat(0.5)).contains(point);
                let is_its_leader = |mark: &Mark| {
                    matches!(*mark, Mark::Line { ends: [tail, tip], pen } if pen.paint.ink == label.ink
                        && touches(label.bounds, tail) && touches(Aabb::spanning(from, to), tip))
                };
                assert!(
                    figure.marks.iter().any(is_its_leader),
                    "{} on frame {frame} of {}",
                    label.text,
                    world.scene().title
                );
                found.push(format!("{} {edge}", if owner == "platform" { owner } else { "sprite" }));
            }
        }
    }
    found
}

#[test]
fn every_label_that_names_an_edge_points_to_it() {
    let mut found = std::collections::BTreeSet::new();
    for size in [STEP_SIZE, NARROW_SIZE] {
        for preset in presets::all() {
            with_board(preset.name, |board| found.extend(edges_pointed_to(&board, size)));
        }
        for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
            let sprite = format!(
                "[[sprite]]\ncenter_x=0\ncenter_y=0\nwidth=8\nheight=8\nchange_x={}\nchange_y={}",
                9 * x,
                9 * y
            );
            let block = format!("[[platform]]\ncenter_x={}\ncenter_y={}\nwidth=24\nheight=24", 30 * x, 30 * y);
            with_scene(&format!("frames=2\n{sprite}\n{block}"), |board| {
                let edges = edges_pointed_to(&board, size);
                assert_eq!(edges.len(), 2, "towards ({x}, {y})");
                found.extend(edges);
            });
        }
    }
    assert_eq!(found.len(), 8, "{found:?}");
}
