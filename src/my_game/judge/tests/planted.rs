//! Each bug is planted in games of many styles, and must be found on the frame that the game itself notes.

use super::toy::{
    Bug, Dice, Gravity, Hop, Passes, Position, Style, ToyGame, ToyLevel, Walk, Witness, frames_around, held, line, rect,
};
use super::{assert_none, seeds};
use crate::base::geometry::{Aabb, dvec2};
use crate::my_game::judge::Judgement;
use crate::my_game::judge::SymptomKind;
use crate::my_game::track::TrackFrame;

/// Boxes are in tiles, and so is the start.
fn play(style: Style, start: [f64; 2], boxes: &[[f64; 4]], keys: &[(usize, &str)]) -> ToyGame {
    let boxes = boxes.iter().map(|cells| cells.map(|length| length * style.tile));
    let boxes = boxes.map(|[left, top, width, height]| rect(left, top, width, height));
    let level = ToyLevel::of(dvec2(start[0], start[1]) * style.tile, boxes);
    ToyGame::play(style, level, &held(keys), Dice::new(0))
}

const FLOOR: [f64; 4] = [0.0, 20.0, 100.0, 3.0];

/// `plant` gives the game, the bug's first frame and its line, or `None` if this style hides the bug.
#[track_caller]
fn assert_found(
    kind: SymptomKind,
    witnesses: &[Witness],
    plant: impl Fn(Style) -> Option<(ToyGame, u32, Option<u32>)>,
) {
    let (mut faults, mut planted, mut missed) = (Vec::new(), 0, 0);
    for seed in seeds(60) {
        let style = Style::random(&mut Dice::new(seed));
        let passes = if style.passes == Passes::YThenX { Passes::YThenX } else { Passes::XThenY };
        let style = Style { passes, has_events: false, ..style };
        let Some((game, frame, line)) = plant(style) else { continue };
        planted += 1;
        for witness in witnesses {
            let symptoms = Judgement::of(&witness.sees(&game.track)).symptoms;
            let found = symptoms.first().map(|first| (first.kind, first.frame));
            let found_line = symptoms.first().and_then(|first| Some(first.line?.number));
            let is_at_line = !witness.has_lines() || line.is_none() || found_line == line;
            if found.is_none_or(|(found, _)| found != kind) && !witness.has_velocity() {
                missed += 1;
            } else if found != Some((kind, frame)) || !is_at_line {
                let frames = frames_around(&game.track, frame);
                faults.push(format!(
                    "seed {seed} {witness:?} {kind:?}: wanted {frame} {line:?}, found {found:?} {found_line:?}\n  {style:?}\n{frames}"
                ));
            }
        }
    }
    assert_none(&faults);
    assert!(missed * 10 <= planted, "without velocities, {missed} of {planted} were missed");
    assert!(planted >= 15, "only {planted} games had the bug");
}

fn first_frame(game: &ToyGame, is_it: impl Fn(&Aabb, &TrackFrame) -> bool) -> Option<u32> {
    game.track.frames.windows(2).find(|pair| is_it(&pair[0].bounds, &pair[1])).map(|pair| pair[1].number)
}

#[test]
fn a_long_fall_through_a_thin_floor() {
    assert_found(SymptomKind::Tunnelled, &Witness::ALL, |style| {
        let style = Style { top_speed: None, ..style };
        (80..90).map(f64::from).find_map(|row| {
            let boxes = [[0.0, 1.0, 2.0, 1.0], [0.0, row, 100.0, 0.125]];
            let game = play(style, [1.0, 1.0], &boxes, &[(70, "right"), (150, "")]);
            let (top, bottom) = (row * style.tile, (row + 0.125) * style.tile);
            let frame = first_frame(&game, |before, frame| before.max.y <= top && frame.bounds.min.y >= bottom)?;
            Some((game, frame, Some(line::MOVE[1])))
        })
    });
}

#[test]
fn a_dash_through_a_thin_wall() {
    assert_found(SymptomKind::Tunnelled, &Witness::ALL, |style| {
        let style = Style { move_speed: 2.0 * style.tile, walk: Walk::Instant, ..style };
        let game = play(style, [1.0, 20.0], &[FLOOR, [10.0, 15.0, 0.125, 5.0]], &[(5, ""), (10, "right"), (5, "")]);
        let frame = first_frame(&game, |_, frame| frame.bounds.min.x > 10.0 * style.tile)?;
        Some((game, frame, Some(line::MOVE[0])))
    });
}

#[test]
fn a_landing_that_stops_but_is_not_put_back() {
    assert_found(SymptomKind::Inside, &Witness::ALL, |style| {
        let game = play(Style { bug: Some(Bug::StopsWithoutSnapping), ..style }, [5.0, 17.0], &[FLOOR], &[(80, "")]);
        let frame = first_frame(&game, |_, frame| frame.bounds.max.y > 20.0 * style.tile + 0.52)?;
        Some((game, frame, Some(line::MOVE[1])))
    });
}

#[test]
fn a_wall_that_is_taken_for_a_floor() {
    assert_found(SymptomKind::Lifted, &Witness::ALL, |style| {
        let style = Style { bug: Some(Bug::EveryHitIsALanding), ..style };
        // A stack of tiles, and then a block.
        let stack = [[5.0, 19.0, 1.0, 1.0], [5.0, 18.0, 1.0, 1.0], [5.0, 17.0, 1.0, 1.0]];
        let wall = if style.probes { &stack[..] } else { &[[5.0, 17.0, 2.0, 3.0]] };
        let game = play(style, [2.0, 20.0], &[&[FLOOR], wall].concat(), &[(5, ""), (90, "right")]);
        let frame = *game.bites.first()?;
        Some((game, frame, Some(line::PUT_BACK[1])))
    });
}

#[test]
fn a_ceiling_that_leaves_the_speed_alone() {
    let plant = |style: Style| {
        let style = Style { bug: Some(Bug::CeilingKeepsSpeed), ..style };
        let ceiling = [0.0, 18.5 - style.size.y / style.tile, 6.0, 1.0];
        let keys = [(9, ""), (120, "right"), (40, "jump"), (40, ""), (120, "left"), (20, ""), (40, "jump"), (40, "")];
        let game = play(style, [2.0, 20.0], &[FLOOR, ceiling], &keys);
        // It may arrive flush, and hit only on the next frame.
        let underside = (ceiling[1] + 1.0) * style.tile;
        let bite = *game.bites.first()?;
        let frame = bite - u32::from(game.track.frames[bite as usize - 1].bounds.min.y == underside);
        Some((game, frame, None))
    };
    assert_found(SymptomKind::StuckToCeiling, &Witness::ALL, plant);
}

#[test]
fn a_wall_that_stops_the_fall() {
    assert_found(SymptomKind::StuckToWall, &Witness::ALL, |style| {
        let style = Style { bug: Some(Bug::WallStopsFall), walk: Walk::Instant, hop: Hop::Full, ..style };
        // A slow frame makes the slide start afresh.
        let style = Style { measures_dt: false, ..style };
        let boxes = [[0.0, 20.0, 2.0, 1.0], [4.0, 10.0, 1.0, 60.0]];
        let game = play(style, [1.0, 20.0], &boxes, &[(9, ""), (30, "jump"), (50, ""), (130, "right")]);
        let bite = *game.bites.first()? as usize;
        // The first frame without the old speed.
        let frame = bite
            + usize::from(
                style.passes == Passes::YThenX
                    || game.track.frames[bite].bounds.min.y != game.track.frames[bite - 1].bounds.min.y,
            );
        Some((game, frame as u32, None))
    });
}

#[test]
fn a_seam_that_is_taken_for_a_wall() {
    let witnesses = [Witness::Recorder, Witness::RecorderWithoutVelocity];
    let plant = |style: Style| {
        let style = Style { bug: Some(Bug::ShallowerAxis), ..style };
        let tiles: Vec<[f64; 4]> = (0..60).rev().map(|column| [column.into(), 20.0, 1.0, 1.0]).collect();
        let game = play(style, [2.0, 20.0], &tiles, &[(5, ""), (250, "right")]);
        let frame = *game.bites.first()?;
        Some((game, frame, Some(line::PUT_BACK[0])))
    };
    assert_found(SymptomKind::Snagged, &witnesses, |style| {
        plant(Style { gravity: 3.0, timing: Gravity::Before, ..style })
    });
    // From the ends of frames it shows only where the walk is even, and the setback is more than rounding.
    let even = Style { walk: Walk::Instant, position: Position::Corner, gravity: 3.0, ..Style::plain() };
    assert_found(SymptomKind::Snagged, &[Witness::ProcessingTab, Witness::Printout, Witness::PositionsOnly], |style| {
        plant(Style { move_speed: style.move_speed + 3.25, size: style.size, tile: style.tile, ..even })
    });
}

#[test]
fn a_rect_that_loses_fractions() {
    let witnesses = [Witness::Recorder, Witness::RecorderWithoutVelocity, Witness::ProcessingTab, Witness::Printout];
    assert_found(SymptomKind::FractionLost, &witnesses, |style| {
        let (position, move_speed) = match (style.probes, style.wall_zeroes_speed) {
            (true, true) => (Position::CutRect, 0.7),
            (true, false) => (Position::CutRect, 3.5),
            (false, true) => (Position::RoundedRect, 0.4),
            (false, false) => (Position::RoundedRect, 1.5),
        };
        let style = Style { position, move_speed, walk: Walk::Instant, measures_dt: false, ..style };
        let game = play(style, [9.0, 20.0], &[FLOOR], &[(9, ""), (30, "right"), (5, ""), (30, "left")]);
        Some((game, 10, Some(line::MOVE[0])))
    });
}

#[test]
fn a_floor_that_leaves_the_speed_alone() {
    let witnesses = [Witness::Recorder, Witness::ProcessingTab, Witness::Printout];
    assert_found(SymptomKind::SpeedBuildsUp, &witnesses, |style| {
        let style = Style { bug: Some(Bug::FloorKeepsSpeed), top_speed: None, ..style };
        let game = play(style, [5.0, 19.0], &[FLOOR], &[(60, "")]);
        let stands = |before: &Aabb, frame: &TrackFrame| *before == frame.bounds && before.max.y == 20.0 * style.tile;
        let frame = first_frame(&game, stands)?;
        Some((game, frame, None))
    });
}
