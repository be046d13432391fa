//! Reads the lab in a lesson's step.

use std::sync::Arc;

use super::{Case, Check, Function, Lab, PerLanguage, Want};
use crate::base::text::one_line;
use crate::base::{Fault, Problem};
use crate::lesson::file::{assigned, check_count, each};
use crate::lesson::{LABS, Step, built_in};
use crate::scene::limits::{self, Range};
use crate::scene::{Argument, Param, Scene, Setting, Table};

/// The keys of a step that make it a lab.
pub const KEYS: &[&str] = &["lab", "function", "check", "starter", "given", "play"];
const LANGUAGES: [&str; 2] = ["processing", "python"];
const CASE: &[&str] = &["scene", "set", "function", "calls", "want"];
const MOST_FUNCTIONS: usize = 4;
const MOST_CHECKS: usize = 30;
const MOST_CASES: usize = 8;
const MOST_PLATFORMS: usize = 100;
const CALLS: Range = Range::one_to(200);

/// Finds the scene that a table's `scene` names.
pub type FindScene<'a> = &'a dyn Fn(&Table<'_>) -> Result<Scene, Fault>;

/// A built-in lab comes with its own step, which has its level and its task.
type LabAndStep = (Arc<Lab>, Option<Step>);

/// `None` if the step is no lab.
pub fn read_lab(step: &Table<'_>, find_scene: FindScene<'_>) -> Result<Option<LabAndStep>, Fault> {
    if let Some(name) = step.text("lab")? {
        let unknown = || step.blame("lab", Problem::unknown("lab", name, LABS.iter().map(|(name, _)| *name)));
        let own_step = LABS
            .iter()
            .any(|(own, _)| *own == name)
            .then(|| built_in(name))
            .flatten()
            .and_then(|mut lesson| lesson.steps.pop());
        return own_step.and_then(|step| Some((step.lab.clone()?, Some(step)))).map(Some).ok_or_else(unknown);
    }
    if !KEYS.iter().any(|key| step.has(key)) {
        return Ok(None);
    }
    let (functions, checks) = (step.tables("function", "[[step.function]]")?, step.tables("check", "[[step.check]]")?);
    check_count(step, "function", functions.len(), 1, MOST_FUNCTIONS)?;
    check_count(step, "check", checks.len(), 1, MOST_CHECKS)?;
    let functions: Vec<Function> = functions.iter().map(read_function).collect::<Result<_, _>>()?;
    let title = one_line(step.text("was")?.or(step.text("title")?).unwrap_or("Lab"), 60);
    let mut lab = Lab {
        key: format!("{title}: {}", functions[0].names.0[0][0]),
        functions,
        starter: read_code(step, "starter")?
            .ok_or_else(|| step.missing("starter", "{ processing = \"…\", python = \"…\" }"))?,
        given: read_code(step, "given")?.unwrap_or_default(),
        play: read_code(step, "play")?,
        checks: Vec::new(),
    };
    for table in &checks {
        let check = read_check(table, &lab.functions, find_scene)?;
        if lab.checks.iter().any(|earlier| earlier.name == check.name) {
            return Err(table.blame("name", Problem::new("two checks have this name", "Give each its own.")));
        }
        lab.checks.push(check);
    }
    Ok(Some((Arc::new(lab), None)))
}

fn per_language<T>(read: impl Fn(&'static str) -> Result<T, Fault>) -> Result<PerLanguage<T>, Fault> {
    Ok(PerLanguage([read(LANGUAGES[0])?, read(LANGUAGES[1])?]))
}

fn read_code(step: &Table<'_>, key: &str) -> Result<Option<PerLanguage<String>>, Fault> {
    let Some(table) = step.table(key, "[step.starter]")? else {
        return Ok(None);
    };
    table.only(&LANGUAGES, &[])?;
    let read = |language| match table.text(language)?.ok_or_else(|| table.missing(language, "'''…'''"))? {
        code if code.len() > limits::CODE_BYTES => {
            Err(table.blame(language, Problem::new("this code is too long", "Make it shorter.")))
        }
        code => Ok(code.replace('\r', "")),
    };
    per_language(read).map(Some)
}

fn read_function(table: &Table<'_>) -> Result<Function, Fault> {
    table.only(&["processing", "python", "takes"], &[])?;
    let names = per_language(|language| {
        let names = table.texts(language)?;
        check_count(table, language, names.len(), 1, MOST_FUNCTIONS)?;
        Ok(names.into_iter().map(|name| one_line(name, 60)).collect())
    })?;
    Ok(Function { names, takes: each(table, "takes", |name| Problem::choose("argument", name))? })
}

fn read_check(table: &Table<'_>, functions: &[Function], find_scene: FindScene<'_>) -> Result<Check, Fault> {
    // A check with one case can hold that case's keys itself.
    let cases = table.tables("case", "[[step.check.case]]")?;
    table.only(&[&["name", "about", "hints", "case"][..], if cases.is_empty() { CASE } else { &[] }].concat(), &[])?;
    check_count(table, "case", cases.len(), 0, MOST_CASES)?;
    cases.iter().try_for_each(|case| case.only(CASE, &[]))?;
    let cases: Vec<&Table<'_>> = if cases.is_empty() { vec![table] } else { cases.iter().collect() };
    Ok(Check {
        name: one_line(table.text("name")?.ok_or_else(|| table.missing("name", "\"floor\""))?, 40),
        about: one_line(table.text("about")?.unwrap_or_default(), 200),
        hints: table.texts("hints")?.into_iter().map(|hint| one_line(hint, 300)).collect(),
        cases: cases.into_iter().map(|case| read_case(case, functions, find_scene)).collect::<Result<_, _>>()?,
    })
}

fn read_case(table: &Table<'_>, functions: &[Function], find_scene: FindScene<'_>) -> Result<Case, Fault> {
    let mut scene = assigned(table, "set", find_scene(table)?, &table.texts("set")?)?;
    let calls = table.number("calls", CALLS)?.unwrap_or(1.0);
    scene.set(Param::Setting(Setting::Frames), calls).map_err(|problem| table.blame("calls", problem))?;
    let place = Range::one_to(functions.len());
    let function = table.number("function", place)?.unwrap_or(1.0) as usize - 1;
    let least_platforms = usize::from(functions[function].takes.contains(&Argument::WallBox));
    let is_still = scene.platforms.iter().all(|platform| !platform.moves());
    if scene.sprites.len() != 1 || !is_still || !(least_platforms..=MOST_PLATFORMS).contains(&scene.platforms.len()) {
        let remedy =
            format!("Give it one sprite, and {least_platforms} to {MOST_PLATFORMS} platforms that do not move.");
        return Err(table.blame("scene", Problem::new("a check cannot use this scene", remedy)));
    }
    let wants = each(table, "want", |text| Want::parse(text, calls as u32))?;
    check_count(table, "want", wants.len(), 1, 10)?;
    Ok(Case { scene, function, wants })
}
