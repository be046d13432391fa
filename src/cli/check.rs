//! `framestep check`: a summary of a scene, a level, a recording or a lesson.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::args::Report;
use super::run::Decimal;
use super::{Failure, recorded};
use crate::base::text::{count, one_line, thousands};
use crate::lesson::quiz::check_lesson;
use crate::my_game::recording::RecordedGame;
use crate::my_game::track::SolidKind;
use crate::scene::levels::Level;
use crate::scene::{LegendEntry, Scene, Solidity};
use crate::workspace::open::Opened;

pub(super) fn run(mut opened: Opened, format: Report, out: &mut impl Write) -> Result<(), Failure> {
    if let Some(lesson) = &opened.lesson {
        check_lesson(lesson)?;
        let (title, steps, minutes) = (&lesson.title, lesson.steps.len(), lesson.minutes() as usize);
        return Ok(match format {
            Report::Json => writeln!(out, "{:#}", json!({"title": title, "steps": steps, "minutes": minutes})),
            Report::Table => writeln!(out, "OK: {title}\n{}, {}", count(steps, "step"), count(minutes, "minute")),
        }?);
    }
    let (level, game, scene) = (opened.level.take(), opened.game.clone(), opened.into_scene());
    Ok(match format {
        Report::Json => writeln!(out, "{:#}", as_json(&scene, level.as_ref(), game.as_deref())),
        Report::Table => write_table(&scene, level.as_ref(), game.as_deref(), out),
    }?)
}

fn as_json(scene: &Scene, level: Option<&Level>, game: Option<&RecordedGame>) -> Value {
    let entry = |name: &str, count: usize, solid: bool, one_way: bool| json!({"name": name, "count": count, "solid": solid, "one_way": one_way});
    let mut summary = json!({
        "title": scene.title,
        "frames": scene.settings.frames,
        "sprites": scene.sprites.len(),
        "platforms": scene.platforms.len(),
        "solid_area": Decimal(scene.solid_area()),
    });
    if let Some(legend) = &scene.legend {
        let code = |LegendEntry { name, count, kind }: &LegendEntry| {
            entry(name, *count, kind.makes_platforms(), *kind == Solidity::OneWay)
        };
        summary["legend"] = legend.entries().iter().map(code).collect();
        summary["grid"] = json!(level.and_then(Level::grid));
        summary["grids"] = json!(level.map_or(&[][..], Level::grids));
        summary["notes"] = json!(level.map_or(&[][..], |level| &level.notes));
    }
    if let Some(game) = game {
        let groups = game.recording.groups.iter().zip(&game.roles.groups);
        summary["groups"] = groups
            .map(|(group, kind)| {
                entry(&group.name, group.boxes.len(), kind.is_some(), *kind == Some(SolidKind::OneWay))
            })
            .collect();
        summary["first_frame"] = json!(game.scene.game_frame);
        summary["player"] = json!(game.roles.player.map(|player| &game.recording.boxes[player].name));
        summary["players"] =
            game.recording.named_boxes().map(|index| game.recording.boxes[index].name.as_str()).collect();
        summary["velocity"] = json!(game.velocity_names);
        summary["notes"] = json!(recorded::notes(game));
    }
    summary
}

fn write_table(
    scene: &Scene,
    level: Option<&Level>,
    game: Option<&RecordedGame>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "OK: {}", one_line(&scene.title, 200))?;
    writeln!(
        out,
        "{}, {}, {}, {} square px of solid area",
        count(scene.settings.frames as usize, "frame"),
        count(scene.sprites.len(), "sprite"),
        count(scene.platforms.len(), "platform"),
        Decimal(scene.solid_area()),
    )?;
    if let Some(legend) = &scene.legend {
        for entry in legend.entries() {
            writeln!(out, "  {:<9} {:>7} × {}", entry.kind.words(), thousands(entry.count as u64), entry.name)?;
        }
        level.iter().flat_map(|level| &level.notes).try_for_each(|note| writeln!(out, "Note: {note}"))?;
    }
    if let Some(game) = game {
        write_boxes(game, out)?;
    }
    if let Some(grids @ [_, _, ..]) = level.map(Level::grids) {
        writeln!(out, "Choose with --grid: {}", grids.join(", "))?;
    }
    if !scene.keys.is_empty() && !scene.sprites.iter().any(|sprite| sprite.player) {
        writeln!(out, "Note: the keys steer nothing, because no sprite has player = true.")?;
    }
    let mut events = scene.keys.iter().map(|press| press.frame).chain(scene.lags.iter().map(|lag| lag.frame));
    if let Some(frame) = events.find(|frame| *frame > scene.settings.frames) {
        writeln!(out, "Note: the key or lag on frame {frame} comes after the last frame.")?;
    }
    Ok(())
}

fn write_boxes(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    for index in game.recording.named_boxes() {
        let name = &game.recording.boxes[index].name;
        let role = if game.roles.player == Some(index) { "player" } else { "other" };
        writeln!(out, "  {role:<9} {:>7} × {name}", 1)?;
    }
    for (group, kind) in game.recording.groups.iter().zip(&game.roles.groups) {
        let kind = match kind {
            Some(SolidKind::Box) => "solid",
            Some(SolidKind::OneWay) => "one-way",
            Some(SolidKind::Mask) => "mask",
            None => "not solid",
        };
        writeln!(out, "  {kind:<9} {:>7} × {}", group.boxes.len(), group.name)?;
    }
    recorded::notes(game).iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}
