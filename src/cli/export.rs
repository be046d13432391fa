//! `framestep export`: a program, a scene file, a picture or a worksheet, by the name's extension.

use std::io::Write;

use super::args::ExportArgs;
use super::progress::DelayedBar;
use super::{Failure, recorded};
use crate::base::disk::write_export;
use crate::base::text::{Named, count};
use crate::base::{Problem, SceneError};
use crate::code::Language;
use crate::code::program::{make_sketch_folder, physics_only, program};
use crate::lesson;
use crate::lesson::quiz::check_lesson;
use crate::picture::Scheme;
use crate::picture::export::{Handout, Product};
use crate::picture::worksheet::Edition;
use crate::scene::{self, Lane, Method};
use crate::workspace::{Command, Notice, Workspace};

pub(super) fn run(args: &ExportArgs, out: &mut impl Write) -> Result<(), Failure> {
    let (name, extension) =
        (args.to.to_string_lossy(), args.to.extension().unwrap_or_default().to_string_lossy().to_lowercase());
    let handout = Handout::from_name(&extension);
    let language = Language::ALL.iter().copied().find(|language| language.extension() == extension);
    if handout.is_none() && language.is_none() && extension != "toml" {
        let remedy = "End the name in .pde, .py, .java, .toml, .svg, .png, .gif or .html.";
        return Err(Problem::new("this kind of file cannot be exported", remedy).within(&name).into());
    }
    let (is_worksheet, for_worksheet) =
        (handout == Some(Handout::Worksheet), "End the name in .html, or leave it out.");
    let for_code = "End the name in .pde, .py or .java, or leave it out.";
    let has_several = args.methods.len() > 1;
    for (flag, is_misplaced, what, remedy) in [
        ("--seed", args.seed.is_some() && !is_worksheet, "only a worksheet's numbers are varied", for_worksheet),
        ("--no-key", args.no_key && !is_worksheet, "only a worksheet has an answer key", for_worksheet),
        ("--physics-only", args.physics_only && language.is_none(), "only code has physics", for_code),
        (
            "--method",
            has_several && language.is_some(),
            "a program has one method",
            "Export each to a file of its own.",
        ),
    ] {
        if is_misplaced {
            return Err(Problem::new(what, remedy).within(flag).into());
        }
    }
    let is_scene = extension == "toml";
    if is_scene && args.to.is_file() && scene::read_text(&args.to).is_ok_and(|text| lesson::is_lesson(&text)) {
        let what = "this file is a lesson, and exporting would put one scene in its place";
        return Err(Problem::new(what, "Give the scene another name.").within(&name).into());
    }
    // A scene file holds nothing of its run, which may be long.
    let workspace = prepare(args, !is_scene || args.frame.is_some(), handout.is_some())?;
    let (blame, lane) = (|problem: Problem| problem.within(&name), workspace.viewer().lanes().focused().lane());
    let bytes = match (language, handout) {
        (Some(language), _) if args.physics_only => {
            let code = workspace.viewer().scene().code_of(lane);
            let sprite = code.map_or(workspace.viewer().view().sprite(), |code| code.sprite);
            physics_only(workspace.viewer().focused_world(), lane, sprite, language).map_err(blame)?.into_bytes()
        }
        (Some(language), _) => {
            let world = workspace.viewer().focused_world();
            program(world, lane, language, &crate::run::playback(world, lane)).map_err(blame)?.into_bytes()
        }
        (_, Some(kind)) => {
            let scheme = Scheme { dark: args.dark, high_contrast: false };
            match workspace.handout(kind, scheme, Edition { seed: args.seed, omits_key: args.no_key }).map_err(blame)? {
                Product::Text(text) => text.into_bytes(),
                Product::Film(film) => {
                    let progress = DelayedBar::new(film.frames.len() as u64);
                    film.to_bytes(|_| progress.advance(1))?
                }
            }
        }
        (None, None) => workspace.viewer().scene_to_save().to_toml().into_bytes(),
    };
    let path = if language == Some(Language::Processing) && !args.physics_only {
        make_sketch_folder(&args.to, &String::from_utf8_lossy(&bytes))?
    } else {
        args.to.clone()
    };
    let backup = write_export(&path, &bytes, |path, bytes| std::fs::write(path, bytes))?;
    let using = if language.is_some() { format!(", using {lane}") } else { String::new() };
    writeln!(out, "Wrote {}{using}.{backup}", path.display())?;
    Ok(())
}

/// The scene as the window would open it, with the flags' lanes and frame.
fn prepare(args: &ExportArgs, needs_run: bool, is_picture: bool) -> Result<Workspace, SceneError> {
    let mut opened = args.scene.open()?;
    opened.lesson.as_deref().map(check_lesson).transpose()?;
    if let Some(game) = &opened.game {
        recorded::complain_of_gaps(game);
        recorded::complain_of_unmeasured(game, &opened.scene);
    }
    // Only a picture can show the recorded game. Anything else is of its replay.
    if opened.game.take_if(|_| !is_picture || !args.methods.is_empty()).is_some() {
        opened.moment = Default::default();
        opened.path = None;
    }
    let mut workspace = Workspace::new(opened.scene.clone());
    workspace.apply(Command::Open(Ok(Box::new(opened))));
    if let Some(Notice::Failure(words)) = workspace.viewer().notice() {
        return Err(Problem::new(words, "Copy the whole link again.").within("The link"));
    }
    workspace.end_with_the_scene();
    // Mistakes alone apply to the methods that are shown.
    let shown = workspace.viewer().lanes().shown().iter().filter(|_| !args.mistakes.names.is_empty());
    let mut shown: Vec<Method> = shown.map(|run| run.lane().method).collect();
    shown.dedup();
    let lanes = args.mistakes.lanes(&args.methods, &shown)?;
    if lanes.len() > Lane::MOST {
        return Err(
            Problem::new(format!("{} are named", count(lanes.len(), "lane")), "Name at most four.").within("--method")
        );
    }
    workspace.apply(Command::ShowLanes(lanes));
    if needs_run {
        workspace.finish_computing();
    }
    if let Some(frame) = args.frame {
        let (first, last) =
            (workspace.viewer().first_number(), workspace.viewer().first_number() + workspace.viewer().last_frame());
        if !(first..=last).contains(&frame) {
            return Err(Problem::new(format!("the run has no frame {frame}"), format!("Use {first} to {last}."))
                .within("--frame"));
        }
        workspace.apply(Command::GoTo(frame - first));
    }
    if args.hide && !workspace.viewer().view().is_hiding() {
        workspace.apply(Command::ToggleHiding);
    }
    Ok(workspace)
}
