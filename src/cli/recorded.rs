//! What the commands say of a recording.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::complain;
use super::symptoms::Judgement;
use crate::base::text::{Named, count};
use crate::my_game::recording::RecordedGame;
use crate::my_game::track::SolidKind;
use crate::scene::Scene;

/// What was not found, with the remedy, and then the recording's own notes.
pub(super) fn notes(game: &RecordedGame) -> Vec<String> {
    let has_groups = game.recording.groups.iter().any(|group| group.count > 0);
    let remedy = match game.casting.player {
        None => format!(
            "`{}` stands in, and is not judged. Record again and walk both ways, or name the player with `--player`.",
            game.recording.actors[game.actor]
        ),
        Some(_) if has_groups => "Name them with `--solids`; `framestep check` lists the choices.".to_owned(),
        Some(_) => "Record again with `--solids NAME`, the name of their list or group.".to_owned(),
    };
    game.what_is_missing().map(|missing| format!("{missing} {remedy}")).into_iter().chain(game.notes()).collect()
}

/// For the commands whose output has no place for notes.
pub(super) fn complain_of_gaps(game: &RecordedGame) {
    notes(game).iter().for_each(|note| complain(&format!("Note: {note}")));
}

/// A default must not pass for a measure of the game.
pub(super) fn complain_of_unmeasured(game: &RecordedGame, scene: &Scene) {
    for setting in game.habits.unmeasured().filter(|setting| !setting.is_on(&scene.settings)) {
        let (name, value) = (setting.name(), setting.default_value());
        complain(&format!(
            "Note: The recording does not show its {name}, so {value} is used. Give it with `--set {name}=N`."
        ));
    }
}

fn kind_in_words(kind: Option<SolidKind>) -> &'static str {
    match kind {
        Some(SolidKind::Box) => "solid",
        Some(SolidKind::OneWay) => "one-way",
        Some(SolidKind::Mask) => "mask",
        None => "not solid",
    }
}

/// The keys that `check` adds.
pub(super) fn add_summary(game: &RecordedGame, summary: &mut Value) {
    let groups = game.recording.groups.iter().zip(&game.casting.groups).map(|(group, kind)| {
        json!({"name": group.name, "count": group.count, "solid": kind.is_some(), "one_way": *kind == Some(SolidKind::OneWay)})
    });
    summary["first_frame"] = json!(game.scene.game_frame);
    summary["player"] = json!(game.casting.player.map(|player| &game.recording.actors[player]));
    summary["players"] = json!(game.recording.actors);
    summary["groups"] = groups.collect();
    summary["velocity"] = json!(game.velocity_names);
    summary["notes"] = json!(notes(game));
}

/// The lines that `check` adds.
pub(super) fn write_summary(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    for (index, name) in game.recording.actors.iter().enumerate() {
        let role = if game.casting.player == Some(index) { "player" } else { "other" };
        writeln!(out, "  {role:<9} {:>7} × {name}", 1)?;
    }
    for (group, kind) in game.recording.groups.iter().zip(&game.casting.groups) {
        writeln!(out, "  {:<9} {:>7} × {}", kind_in_words(*kind), group.count, group.name)?;
    }
    notes(game).iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}

pub(super) fn judgement(game: &RecordedGame) -> Judgement<'_> {
    Judgement {
        track: game.casting.player.map(|_| &game.track),
        symptoms: &game.symptoms,
        habits: &game.habits,
        recording: Some(&game.recording),
        notes: notes(game),
    }
}

/// What `record` and `diagnose` print.
pub(super) fn write_findings(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    let (first, last) = game.numbers().into_inner();
    let player = game.casting.player.map(|player| format!(" of the player `{}`", game.recording.actors[player]));
    let solids = count(game.track.solids.len(), "solid");
    writeln!(out, "Frames {first} to {last}{}, with {solids}.\n", player.unwrap_or_default())?;
    judgement(game).write(out)
}
