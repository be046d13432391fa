//! Fills in the Jinja templates that both the listing and the exported programs come from.
//! A line that starts with `%` is a template statement. docs/code.md says what each file holds.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use super::active::{active_settings, keeps_its_move};
use crate::base::text::Named;
use crate::physics::World;
use crate::scene::{Feel, Lane, Language, Mistake, Response, TestedShape};

/// One file of `templates/`, in both languages.
struct TemplateFile {
    name: &'static str,
    java: &'static str,
    python: &'static str,
}

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        &[$(TemplateFile {
            name: $name,
            java: include_str!(concat!("templates/java/", $folder, $name, ".jinja")),
            python: include_str!(concat!("templates/python/", $folder, $name, ".jinja")),
        }),+]
    };
}

/// The files of macros, each using only those before it.
const SHARED: &[TemplateFile] = files!("": "names", "keys", "rules", "pushing", "path", "overlap");
/// The methods' files. Each defines the macros `plain_move`, `general_move`, `general_helpers` and `helpers`.
const METHODS: &[TemplateFile] = files!("methods/": "discrete", "substep", "segment", "swept");
/// The listing itself, from the top.
const BODY: &[TemplateFile] = files!("": "update", "crowd", "meeting", "riding", "helpers", "shapes");

macro_rules! program_files {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("program/templates/", $name, ".jinja")))),+]
    };
}

/// The files of `program/templates/`, which may include each other.
const PROGRAM: &[(&str, &str)] = program_files!(
    "java/blocks",
    "java/classes",
    "java/constants",
    "java/copy",
    "java/fields",
    "java/frame",
    "java/game",
    "java/level",
    "java/support",
    "python/game",
    "python/classes",
    "python/level",
    "python/loop",
    "sketch",
);

/// The environment compiles each template when it is first asked for, and keeps it.
static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut syntax = SyntaxConfig::builder();
    syntax.line_statement_prefix("%").keep_trailing_newline(true);
    let mut environment = Environment::new();
    environment.set_syntax(syntax.build().expect("the prefix is not a delimiter"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // A checkout on Windows may have given the templates other line ends.
    environment.set_loader(|name| Ok(source(name).map(|text| text.replace('\r', ""))));
    environment
});

/// A program's file such as `java/game`, or a listing's files joined, for a name such as `Java/swept`.
pub(super) fn source(name: &str) -> Option<String> {
    if let Some((_, text)) = PROGRAM.iter().find(|(own, _)| *own == name) {
        return Some((*text).to_owned());
    }
    let (language, method) = name.split_once('/')?;
    let language = Language::from_name(language)?;
    let method = METHODS.iter().find(|file| file.name == method)?;
    let files = SHARED.iter().chain([method]).chain(BODY);
    Some(files.map(|file| if language == Language::Python { file.python } else { file.java }).collect())
}

/// Fills in the template that [`source`] gives for `name`. The tests render every one.
pub(super) fn render(name: &str, values: Value) -> String {
    let rendered = ENVIRONMENT.get_template(name).and_then(|template| template.render(values));
    rendered.unwrap_or_else(|error| panic!("the template {name}: {error:#}"))
}

/// What a scene and lane decide about the code, whichever sprite it is for.
pub(super) struct Options {
    pub has_keys: bool,
    /// Whether the keys change the speed gradually.
    pub accelerates: bool,
    pub has_dt: bool,
    /// Whether the method compares cells, and the scene has some.
    pub has_masks: bool,
    /// All of the options, for a template.
    pub values: Value,
}

impl Options {
    pub fn new(world: &World, lane: Lane, language: Language) -> Options {
        let scene = world.scene();
        let shape = lane.method.shape();
        let sweeps = lane.method.follows_path();
        let rides = !world.is_plain();
        let moves = world.has_moving_platforms();
        let one_way = world.has_one_way_platforms();
        let has_masks = shape == TestedShape::Cells && world.methods().contains(&lane.method);
        let has_keys = scene.sprites.iter().any(|sprite| sprite.player);
        let accelerates = has_keys && Feel::RunUp.is_on(&scene.settings);
        let has_dt = scene.uses_dt();
        let is_used = |response: &&Response| {
            let can_crush = moves && **response == Response::Remove;
            can_crush || scene.sprites.iter().any(|sprite| sprite.on_hit == **response)
        };
        let endings = Response::ALL.iter().filter(|response| !response.goes_on()).filter(is_used);
        let values = context! {
            // Numbers are 32-bit.
            floats => language == Language::Processing,
            has_keys,
            accelerates,
            keeps_its_move => keeps_its_move(world, lane),
            has_dt,
            sweeps,
            moves,
            one_way,
            // A sprite can be made to go along with a platform or with another sprite.
            rides,
            links => world.links().any(),
            masks => has_masks,
            slips => moves && one_way,
            pushes => rides && !sweeps,
            bounces => scene.sprites.iter().any(|sprite| sprite.on_hit == Response::Bounce),
            // Some move is tested against a single box or mask.
            enters => world.links().any() || (rides && !sweeps) || (has_masks && one_way),
            // The argument to `overlapping` for a move that is not downwards.
            level => if one_way && shape != TestedShape::Center { "0" } else { "" },
            shape => match shape {
                TestedShape::Box => "box",
                TestedShape::Center => "center",
                TestedShape::Cells => "cells",
            },
            // The settings that are not at their defaults, for rules that add rows only then.
            settings => active_settings(world, lane).into_iter().map(Named::name).collect::<Value>(),
            mistakes => lane.mistakes().map(Named::name).collect::<Value>(),
            whole_pixels => lane.has(Mistake::IntRectTruncate) || lane.has(Mistake::IntRectRound),
            endings => endings.map(|response| response.name()).collect::<Value>(),
        };
        Options { has_keys, accelerates, has_dt, has_masks, values }
    }
}
