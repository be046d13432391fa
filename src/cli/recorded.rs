//! What the commands say of a recording.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::args::{DiagnoseArgs, Report};
use super::{Failure, choices, complain, symptoms};
use crate::export::Decimal;
use crate::geometry::Axis;
use crate::physics::World;
use crate::recording::RecordedGame;
use crate::run::{History, Parting};
use crate::scene::{Lane, Method, Problem, Scene};
use crate::text::{Named, count};
use crate::track::SolidKind;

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
    write_notes(game, out)
}

fn write_notes(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    notes(game).iter().try_for_each(|note| writeln!(out, "Note: {note}"))
}

/// What `record` prints.
pub(super) fn write_findings(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    write_symptoms(game, out)?;
    write_notes(game, out)
}

fn write_symptoms(game: &RecordedGame, out: &mut impl Write) -> io::Result<()> {
    let (first, solids) = (game.scene.game_frame, count(game.track.solids.len(), "solid"));
    let last = first + game.scene.settings.frames;
    let Some(player) = game.casting.player else {
        return writeln!(out, "Frames {first} to {last}, with {solids}.");
    };
    writeln!(out, "Frames {first} to {last} of the player `{}`, with {solids}.\n", game.recording.actors[player])?;
    if game.symptoms.is_empty() {
        writeln!(out, "{}\n", game.track.what_was_checked())?;
    }
    symptoms::write_words(&game.symptoms, Some(&game.recording), out)?;
    let habits = game.habits.phrases();
    if habits.is_empty() { Ok(()) } else { writeln!(out, "What the game does: {}.", habits.join(", ")) }
}

/// The recorded keys, played by Framestep's own loop.
struct KeyReplay {
    run: History,
    parting: Option<Parting>,
}

impl KeyReplay {
    fn new(game: &RecordedGame, world: &World, method: Method) -> KeyReplay {
        let mut run = History::new(world, game.lane(Lane::new(method)));
        run.extend(world, u64::MAX);
        KeyReplay { parting: Parting::of(game, &run), run }
    }

    fn matches(&self) -> bool {
        self.parting.is_none() && self.run.ending().is_none()
    }

    /// The last frame on which it matches, counted from the scene's start.
    fn reach(&self, game: &RecordedGame) -> u32 {
        self.parting.map_or(self.run.last_frame(), |parting| game.scene_frame(parting.frame).saturating_sub(1))
    }

    fn words(&self, game: &RecordedGame) -> String {
        let outcome = match self.parting {
            Some(parting) => parting.words(),
            None if self.matches() => format!("matches on every frame, to within {} px", Parting::ALLOWANCE),
            None => format!("matches until a limit ends it, after frame {}", game.scene.game_frame + self.reach(game)),
        };
        format!("A replay of the keys under {} {outcome}.", self.run.lane().method.name())
    }

    fn difference(&self, game: &RecordedGame) -> Option<Value> {
        let Parting { frame, offset, .. } = self.parting?;
        let (axis, variable) =
            if offset.x.abs() > offset.y.abs() { (Axis::X, "center_x") } else { (Axis::Y, "center_y") };
        let index = game.scene_frame(frame);
        Some(json!({
            "frame": frame,
            "variable": variable,
            "yours": Decimal(game.track.frames[index as usize].bounds.center()[axis]),
            "expected": Decimal(self.run.state(index, 0).body.center[axis]),
        }))
    }
}

/// `scene` is the game's, with any `--set`.
pub(super) fn diagnose(
    args: &DiagnoseArgs,
    game: &RecordedGame,
    scene: Scene,
    mut out: impl Write,
) -> Result<(), Failure> {
    if args.start_from_first_line {
        let problem = Problem::new("a recording has its own start", "Leave it out.");
        return Err(problem.within("--start-from-first-line").into());
    }
    let mut methods = choices("method", args.method.as_slice())?;
    if methods.is_empty() {
        methods = Method::MAIN.to_vec();
    }
    let world = World::new(scene);
    let mut replays: Vec<KeyReplay> = methods.into_iter().map(|method| KeyReplay::new(game, &world, method)).collect();
    replays.sort_by_key(|replay| std::cmp::Reverse(replay.reach(game)));
    let nearest = &replays[0];
    if args.format == Report::Table {
        write_symptoms(game, &mut out)?;
        writeln!(out, "{}", nearest.words(game))?;
        write_notes(game, &mut out)?;
        return Ok(out.flush()?);
    }
    // A replay's only switches are the game's measured conventions, which are no mistakes.
    let lane = |replay: &KeyReplay| {
        let lane = replay.run.lane();
        json!({"method": lane.method.name(), "pitfalls": [], "conventions": lane.pitfalls().map(Named::name).collect::<Vec<_>>()})
    };
    let report = json!({
        "symptoms": symptoms::as_json(&game.symptoms, Some(&game.recording)),
        "checked": game.casting.player.map(|_| game.track.what_was_checked()),
        "habits": game.habits.phrases(),
        "method": nearest.run.lane().method.name(),
        "first_difference": nearest.difference(game),
        "reproduced_by": replays.iter().filter(|replay| replay.matches()).map(lane).collect::<Vec<_>>(),
        "notes": notes(game),
    });
    writeln!(out, "{report:#}")?;
    Ok(out.flush()?)
}
