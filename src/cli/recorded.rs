//! The notes that the commands give on a recording.

use super::complain;
use crate::base::text::Named;
use crate::my_game::recording::RecordedGame;
use crate::scene::Scene;

/// What was not found, with the remedy, and then the recording's own notes.
pub(super) fn notes(game: &RecordedGame) -> Vec<String> {
    let has_groups = game.recording.groups.iter().any(|group| !group.boxes.is_empty());
    let remedy = match game.roles.player {
        None => format!(
            "`{}` stands in, and is not judged. Record again and walk both ways, or name the player with `--player`.",
            game.recording.boxes[game.chosen].name
        ),
        Some(_) if has_groups => "Name them with `--solids`; `framestep check` lists the choices.".to_owned(),
        Some(_) => "Record again with `--solids NAME`, the name of their list or group.".to_owned(),
    };
    game.what_is_missing().map(|missing| format!("{missing} {remedy}")).into_iter().chain(game.notes()).collect()
}

/// Prints the notes on standard error, for the commands whose output has no place for notes.
pub(super) fn complain_of_gaps(game: &RecordedGame) {
    notes(game).iter().for_each(|note| complain(&format!("Note: {note}")));
}

/// A default must not pass for a measure of the game.
pub(super) fn complain_of_unmeasured(game: &RecordedGame, scene: &Scene) {
    for setting in game.judgement.habits.unmeasured().filter(|setting| !setting.is_on(&scene.settings)) {
        let (name, value) = (setting.name(), setting.default_value());
        complain(&format!(
            "Note: The recording does not show its {name}, so {value} is used. Give it with `--set {name}=N`."
        ));
    }
}
