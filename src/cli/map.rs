//! `framestep map`: how many starts each method misses, over whole speeds and wall widths.

use std::io::{self, IsTerminal, Write};
use std::ops::RangeInclusive;

use super::Failure;
use super::args::{MapArgs, Sheet, unusable, whole};
use super::progress::DelayedBar;
use crate::base::text::{Named, parse_number, thousands};
use crate::base::{Problem, SceneError};
use crate::run::safe_speeds::{PreparedTrial, Trial};
use crate::scene::{Method, Scene};

/// The largest size or speed, in pixels or pixels per frame. It keeps every start within a run's limits.
const LARGEST: u32 = 100_000;
const MOST_STARTS: u32 = 1_000_000;
/// Starts in all: an hour or so.
const MOST_TRIALS: f64 = 1e10;

pub(super) fn run(args: &MapArgs, out: &mut impl Write) -> Result<(), Failure> {
    let size = parse_number(&args.size).filter(|size| (0.01..=f64::from(LARGEST)).contains(size));
    let size = size.ok_or_else(|| refusal("--size", &args.size, "a number from 0.01", LARGEST))?;
    let (speeds, walls) = (range("--speed", &args.speed, 0)?, range("--wall", &args.wall, 1)?);
    let starts = whole(&args.starts, 1.0..=MOST_STARTS.into());
    let starts = starts.ok_or_else(|| refusal("--starts", &args.starts, "a whole number from 1", MOST_STARTS))?;
    let lanes = args.mistakes.lanes(&args.methods, &Method::MAIN)?;
    let rows = lanes.len() as u64 * speeds.clone().count() as u64 * walls.clone().count() as u64;
    if rows as f64 * f64::from(starts) > MOST_TRIALS {
        let what = format!("the map would try more than the limit of {} starts", thousands(MOST_TRIALS as u64));
        return Err(Problem::new(what, "Use shorter ranges, or fewer starts.")
            .within("--speed, --wall and --starts")
            .into());
    }

    let bar = DelayedBar::new(rows * u64::from(starts));
    write_row(out, args.format, ["method", "speed", "wall", "starts", "missed"].map(str::to_owned))?;
    for lane in lanes {
        for (speed, wall) in speeds.clone().flat_map(|speed| walls.clone().map(move |wall| (speed, wall))) {
            let trial = Trial {
                size,
                speed: speed.into(),
                wall: wall.into(),
                max_step: Scene::default().settings.max_step,
                dt: 1.0,
            };
            let gaps = trial.even_gaps(starts).enumerate().inspect(|(start, _)| advance(&bar, *start, starts));
            let missed = PreparedTrial::new(&trial, 0.0).misses(lane, gaps.map(|(_, gap)| gap));
            let [speed, wall, starts, missed] = [speed, wall, starts, missed].map(|value| value.to_string());
            let row = [lane.method.name().to_owned(), speed, wall, starts, missed];
            if bar.is_hidden() || !io::stdout().is_terminal() {
                write_row(out, args.format, row)?;
            } else {
                bar.suspend(|| write_row(out, args.format, row).and_then(|()| out.flush()))?;
            }
        }
    }
    Ok(())
}

/// Advances the bar in batches, since one start takes less time than looking at the clock.
fn advance(bar: &DelayedBar, start: usize, starts: u32) {
    const BATCH: usize = 256;
    if start.is_multiple_of(BATCH) {
        bar.advance(BATCH.min(starts as usize - start) as u64);
    }
}

fn write_row(out: &mut impl Write, format: Sheet, row: [String; 5]) -> io::Result<()> {
    match (format, &row) {
        (Sheet::Csv, _) => writeln!(out, "{}", row.join(",")),
        (Sheet::Table, [method, speed, wall, starts, missed]) => {
            writeln!(out, "{method:<8} {speed:>7} {wall:>7} {starts:>8} {missed:>8}")
        }
    }
}

fn refusal(flag: &str, given: &str, wanted: &str, most: u32) -> SceneError {
    unusable(flag, given, &format!("Use {wanted} to {}.", thousands(most.into())))
}

/// Reads `50` or `10..60`, with both ends included.
fn range(flag: &str, text: &str, least: u32) -> Result<RangeInclusive<u32>, SceneError> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| whole(text, least.into()..=LARGEST.into());
    let wanted = format!("a whole number, or a range such as 10..60, from {least}");
    let (first, last) =
        end(first).zip(end(last.trim_start_matches('='))).ok_or_else(|| refusal(flag, text, &wanted, LARGEST))?;
    if first > last {
        return Err(Problem::new("the range runs backwards", format!("Write it as {last}..{first}.")).within(flag));
    }
    Ok(first..=last)
}
