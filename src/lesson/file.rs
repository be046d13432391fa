//! Builds a [`Lesson`] from the text of its file.

use super::lab::{self, read_lab};
use super::{Choice, Formula, Kind, Lesson, Question, Show, Step, Unit, Words, check_frame, entry_count};
use crate::base::text::{Named, one_line, thousands};
use crate::base::{Fault, Problem, SceneError};
use crate::scene::limits::{self, Range};
use crate::scene::{Edit, Lane, Method, Param, Scene, Screen, Table, presets, read_area, read_scene};

/// The newest version of the lesson format that this build reads.
const FORMAT: f64 = 1.0;
const MOST_STEPS: usize = 100;
const MOST_CONTROLS: usize = 3;
const MOST_CHOICES: usize = 4;
const MOST_VARIANTS: usize = 10;
/// Sprites and platforms in a lesson's own scene, of which every step keeps a copy.
const MOST_THINGS: usize = 2000;

const STEP: &[&str] = &[
    "title", "minutes", "scene", "set", "variants", "lanes", "controls", "area", "plot", "show", "frame", "to", "by",
    "say", "was", "helper", "setting",
];
const KINDS: [&str; 4] = ["answer", "choice", "ghost", "goal"];
const QUESTION: &[&str] =
    &["ask", "within", "explain", "wrong", "then", "refit", "arrows", "mystery", "see", "row_by_row"];
/// The keys that can change while a question, and its answer, stay the same.
const COMMENTARY: &[&str] = &[
    "title",
    "was",
    "about",
    "minutes",
    "say",
    "explain",
    "see",
    "wrong",
    "why",
    "variants",
    "show",
    "area",
    "plot",
    "helper",
    "setting",
    "refit",
    "arrows",
    "row_by_row",
];

struct OwnScene {
    name: String,
    scene: Scene,
    checksum: u32,
}

impl Lesson {
    /// Reads a lesson's file. `origin` is how errors name the text.
    pub fn parse(text: &str, origin: &str) -> Result<Lesson, SceneError> {
        Table::read_file(text, origin, "the lesson", |root| {
            root.refuse_newer(FORMAT)?;
            root.only(&["format", "title", "was", "about", "language", "step", "scene"], &[])?;
            let (scenes, tables) = (read_own_scenes(root)?, root.tables("step", "[[step]]")?);
            check_count(root, "step", tables.len(), 1, MOST_STEPS)?;
            let title = root.text("title")?.ok_or_else(|| root.missing("title", "\"My lesson\""))?;
            let mut steps: Vec<Step> = Vec::new();
            let mut entries = 0;
            for table in &tables {
                let mut step = read_step(table, &scenes)?;
                entries += entry_count(&step.scene) * (1 + step.variants.len());
                let cases = step.lab.iter().flat_map(|lab| &lab.checks).flat_map(|check| &check.cases);
                entries += cases.map(|case| entry_count(&case.scene)).sum::<usize>();
                check_entries(entries).map_err(|problem| table.blame("scene", problem))?;
                step.names_methods |= steps.last().is_some_and(|before| before.names_methods);
                let twins = steps.iter().filter(|before| before.key.starts_with(&step.key)).count();
                step.key += &"'".repeat(twins);
                steps.push(step);
            }
            Ok(Lesson {
                text: text.to_owned(),
                title: one_line(title, 80),
                was: root.text("was")?.map(|title| one_line(title, 80)),
                about: one_line(root.text("about")?.unwrap_or_default(), 400),
                language: root.choice("language")?,
                steps,
            })
        })
    }
}

fn check_entries(entries: usize) -> Result<(), Problem> {
    if entries <= limits::LESSON_ENTRIES {
        return Ok(());
    }
    let limit = thousands(limits::LESSON_ENTRIES as u64);
    Err(Problem::new(
        format!("by here the steps and variants hold more sprites, platforms and keys than the limit of {limit}"),
        "Use smaller scenes or fewer variants, or split the lesson.",
    ))
}

pub(super) fn check_count(table: &Table<'_>, key: &str, count: usize, least: usize, most: usize) -> Result<(), Fault> {
    if (least..=most).contains(&count) {
        return Ok(());
    }
    Err(table.blame(key, Problem::new(format!("there are {count} of `{key}`"), format!("Give {least} to {most}."))))
}

fn read_own_scenes(root: &Table<'_>) -> Result<Vec<OwnScene>, Fault> {
    let Some(all) = root.table("scene", "[scene.NAME]")? else {
        return Ok(Vec::new());
    };
    let mut scenes = Vec::new();
    for name in all.keys() {
        if let Some(table) = all.table(name, "[scene.NAME]")? {
            let scene = read_scene(&table)?;
            if scene.sprites.len() + scene.platforms.len() > MOST_THINGS {
                let what = format!("a lesson's scene has more than {MOST_THINGS} sprites and platforms");
                return Err(all.blame(name, Problem::new(what, "Keep the part that the step is about.")));
            }
            scenes.push(OwnScene { name: name.to_owned(), scene, checksum: table.checksum(COMMENTARY) });
        }
    }
    Ok(scenes)
}

/// The lesson's own scene or the preset that a table's `scene` names.
fn find_scene(table: &Table<'_>, own_scenes: &[OwnScene]) -> Result<Scene, Fault> {
    let name = table.text("scene")?.ok_or_else(|| table.missing("scene", "\"thin-wall\""))?;
    let own = own_scenes.iter().find(|own| own.name == name);
    let names = own_scenes.iter().map(|own| own.name.as_str()).chain(presets::all().map(|preset| preset.name));
    let scene = own.map(|own| own.scene.clone()).or_else(|| presets::find(name).map(presets::Preset::scene));
    scene.ok_or_else(|| table.blame("scene", Problem::unknown("scene", name, names)))
}

fn read_step(table: &Table<'_>, own_scenes: &[OwnScene]) -> Result<Step, Fault> {
    table.only(&[STEP, &KINDS, QUESTION, lab::KEYS].concat(), &[])?;
    let (lab, built_in) = read_lab(table, &|table| find_scene(table, own_scenes))?.unzip();
    let (level, task) = built_in.flatten().map(|step| (step.scene, step.say)).unzip();
    let scene = level.filter(|_| !table.has("scene")).map_or_else(|| find_scene(table, own_scenes), Ok)?;
    let name = table.text("scene")?;
    let own = own_scenes.iter().find(|own| Some(own.name.as_str()) == name);
    let mut scene = assigned(table, "set", scene, &table.texts("set")?)?;
    scene.title = one_line(table.text("title")?.unwrap_or(&scene.title), 60);
    scene.edit(Edit::About(String::new())).map_err(|problem| table.blame("scene", problem))?;
    let show = table.choice("show")?.unwrap_or(Show::Stage);
    let lanes = read_view(table, &mut scene, show)?;

    let variants = table.lists_of_texts("variants")?;
    check_count(table, "variants", variants.len(), 0, MOST_VARIANTS)?;
    let frame = table.number("frame", Range::RUN_LENGTH)?.unwrap_or(0.0) as u32;
    check_frame("frame", frame, &scene).map_err(|problem| table.blame("frame", problem))?;
    let (by, question) = (table.choice("by")?, read_question(table, &scene)?);
    if by.is_some() && question.is_some() {
        return Err(table
            .blame("by", Problem::new("a step with a question cannot also be walked", "Walk it in the next step.")));
    }
    if lab.is_some() && (by.is_some() || question.is_some()) {
        return Err(table
            .blame("say", Problem::new("a lab cannot also be a question or a walk", "Give each a step of its own.")));
    }
    let helper = table.text("helper")?.map(str::to_owned);
    let is_still_code = show == Show::Code && by != Some(Unit::Line);
    if helper.is_some() && !is_still_code {
        let what = "a `helper` is shown only as code that stands still";
        return Err(table.blame("helper", Problem::new(what, "Give show = \"code\", and no by = \"line\".")));
    }
    let setting = table.choice("setting")?;
    if setting.is_some() && (!is_still_code || helper.is_some() || lanes.len() > 1) {
        let what = "a `setting`'s lines are shown only as one lane's code that stands still";
        let remedy = "Give show = \"code\" and one lane, and no `helper` or by = \"line\".";
        return Err(table.blame("setting", Problem::new(what, remedy)));
    }
    if let Some(Question { row_by_row: true, then, .. }) = &question
        && (show != Show::Sums || !then.is_empty())
    {
        let what = "`row_by_row` fills in the sums of a scene that stays as it is";
        return Err(table.blame("row_by_row", Problem::new(what, "Give show = \"sums\", and no `then`.")));
    }
    let checksum = table.checksum(if question.is_some() { COMMENTARY } else { &[] });
    Ok(Step {
        key: format!("{:08x}", checksum ^ own.map_or(0, |own| own.checksum)),
        title: scene.title.clone(),
        was: table.text("was")?.map(|title| one_line(title, 60)),
        names_methods: meets_methods(table, &lanes)?,
        helper,
        setting,
        minutes: table.number("minutes", Range::RUN_LENGTH)?.unwrap_or(2.0) as u32,
        variants: variants
            .iter()
            .map(|set| assigned(table, "variants", scene.clone(), set))
            .collect::<Result<_, _>>()?,
        lanes,
        show,
        frame,
        to: table.number("to", Range::RUN_LENGTH)?.map(|frame| frame as u32),
        by,
        say: words(table, "say", &scene)?.or(task).ok_or_else(|| table.missing("say", "\"One thing to notice.\""))?,
        question,
        lab,
        scene,
    })
}

/// Whether a step runs any method but the plain one, or speaks of one by name.
fn meets_methods(table: &Table<'_>, lanes: &[Lane]) -> Result<bool, Fault> {
    let said = [table.text("title")?, table.text("say")?, table.text("ask")?];
    let is_named = |method: &Method| said.iter().flatten().any(|words| words.contains(method.title()));
    Ok(lanes.iter().any(|lane| lane.method != Method::Discrete) || Method::ALL.iter().any(is_named))
}

pub(super) fn assigned(table: &Table<'_>, key: &str, mut scene: Scene, assignments: &[&str]) -> Result<Scene, Fault> {
    for assignment in assignments {
        scene.assign(assignment).map_err(|problem| table.blame(key, problem))?;
    }
    Ok(scene)
}

/// Makes the scene's view the step's, and returns its lanes.
fn read_view(table: &Table<'_>, scene: &mut Scene, show: Show) -> Result<Vec<Lane>, Fault> {
    let mut lanes = each(table, "lanes", Lane::from_key)?;
    let needs_one_lane = table.text("by")? == Some("line");
    if lanes.is_empty() {
        let is_single = needs_one_lane
            || matches!(show, Show::Code | Show::Jump)
            || scene.view.screen.has_one_lane()
            || scene.view.lanes.len() == Lane::MOST;
        lanes = scene.view.lanes[..if is_single { 1 } else { scene.view.lanes.len() }].to_vec();
    }
    check_count(table, "lanes", lanes.len(), 1, if needs_one_lane { 1 } else { Lane::MOST })?;
    scene.view.controls = each(table, "controls", |key| Param::from_key(key, scene))?;
    let view = &mut scene.view;
    check_count(table, "controls", view.controls.len(), 0, MOST_CONTROLS)?;
    if let [only] = lanes[..] {
        // Compare needs a second lane, for whoever leaves the lesson here.
        let other = if only.method == Method::Swept { Method::Discrete } else { Method::Swept };
        view.screen = if show == Show::Jump { Screen::Jump } else { Screen::Step };
        view.lanes = vec![only, Lane::new(other)];
    } else {
        view.screen = Screen::Compare;
        view.lanes = lanes.clone();
    }
    view.area = read_area(table, "area", "`area`")?.or(view.area);
    view.plot = table.choice("plot")?.or(view.plot);
    Ok(lanes)
}

fn read_question(table: &Table<'_>, scene: &Scene) -> Result<Option<Question>, Fault> {
    let is_ghost = table.switch("ghost")?.unwrap_or(false);
    let given: Vec<&str> =
        KINDS.into_iter().filter(|key| if *key == "ghost" { is_ghost } else { table.has(key) }).collect();
    let (kind, wrong_keys): (Kind, &[&str]) = match given[..] {
        [] if !QUESTION.iter().any(|key| table.has(key)) => return Ok(None),
        ["answer"] => (Kind::Number(formula(table, "answer", scene)?), &["value"]),
        ["goal"] => (Kind::Challenge(formula(table, "goal", scene)?), &["when"]),
        ["ghost"] => (Kind::Ghost, &["x", "y"]),
        ["choice"] => (Kind::Choice(read_choices(table, scene)?), &[]),
        _ => {
            let what = format!("this question has {} kinds of answer", given.len());
            return Err(table.blame("ask", Problem::new(what, "Give one of `answer`, `choice`, `ghost` and `goal`.")));
        }
    };
    let read_wrong = |wrong: &Table<'_>| {
        wrong.only(&[wrong_keys, &["why"]].concat(), &[])?;
        let formulas = wrong_keys.iter().map(|key| formula(wrong, key, scene)).collect::<Result<_, _>>()?;
        Ok((formulas, words(wrong, "why", scene)?.ok_or_else(|| wrong.missing("why", "\"That forgets gravity.\""))?))
    };
    let wrong = table.tables("wrong", "[[step.wrong]]")?;
    check_count(table, "wrong", wrong.len(), 0, if wrong_keys.is_empty() { 0 } else { MOST_CHOICES })?;
    let then = each(table, "then", |text| Words::parse(text, scene))?;
    Ok(Some(Question {
        ask: words(table, "ask", scene)?.ok_or_else(|| table.missing("ask", "\"Where does it land?\""))?,
        kind,
        within: table.number("within", Range::DISTANCE)?,
        explain: words(table, "explain", scene)?.unwrap_or_default(),
        see: words(table, "see", scene)?.unwrap_or_default(),
        row_by_row: table.switch("row_by_row")?.unwrap_or(false),
        wrong: wrong.iter().map(read_wrong).collect::<Result<_, Fault>>()?,
        then,
        refit: table.switch("refit")?.unwrap_or(false),
        arrows: table.switch("arrows")?.unwrap_or(true),
        mystery: table.switch("mystery")?.unwrap_or(false),
    }))
}

fn read_choices(step: &Table<'_>, scene: &Scene) -> Result<Vec<Choice>, Fault> {
    let tables = step.tables("choice", "[[step.choice]]")?;
    check_count(step, "choice", tables.len(), 2, MOST_CHOICES)?;
    let read = |table: &Table<'_>| {
        table.only(&["text", "when", "why"], &[])?;
        let text = words(table, "text", scene)?.ok_or_else(|| table.missing("text", "\"It stops\""))?;
        let when = if table.has("when") { formula(table, "when", scene)? } else { Formula::Number(0.0) };
        Ok(Choice { text, when, why: words(table, "why", scene)? })
    };
    tables.iter().map(read).collect()
}

/// Reads each text of the list under `key`.
pub(super) fn each<T>(
    table: &Table<'_>,
    key: &str,
    read: impl Fn(&str) -> Result<T, Problem>,
) -> Result<Vec<T>, Fault> {
    table.texts(key)?.into_iter().map(|text| read(text).map_err(|problem| table.blame(key, problem))).collect()
}

pub(super) fn words(table: &Table<'_>, key: &str, scene: &Scene) -> Result<Option<Words>, Fault> {
    table.text(key)?.map(|text| Words::parse(text, scene)).transpose().map_err(|problem| table.blame(key, problem))
}

/// Reads the formula under `key`. A plain number, true or false needs no quotes.
pub(super) fn formula(table: &Table<'_>, key: &str, scene: &Scene) -> Result<Formula, Fault> {
    if let Ok(Some(number)) = table.number(key, Range::SIGNED) {
        return Ok(Formula::Number(number));
    }
    if let Ok(Some(switch)) = table.switch(key) {
        return Ok(Formula::Number(switch.into()));
    }
    let text = table.text(key)?.ok_or_else(|| table.missing(key, "\"center_y(3)\""))?;
    Formula::parse(text, scene).map_err(|problem| table.blame(key, problem))
}
