//! Fills in the Jinja templates that both the listing and the exported programs come from.
//! A line that starts with `%` is a template statement. docs/code.md says what each file holds.

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use super::acting::{KeyRules, keeps_its_move};
use crate::base::text::Named;
use crate::physics::World;
use crate::scene::{Lane, Language, Method, Pitfall, Response, Setting, Settings, TestedShape};

/// One file of `templates/`, in every language.
pub(super) struct TemplateFile {
    pub name: &'static str,
    java: &'static str,
    python: &'static str,
}

impl TemplateFile {
    pub fn text(&self, language: Language) -> &'static str {
        match language {
            Language::Processing | Language::Java => self.java,
            Language::Python => self.python,
        }
    }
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

/// Macros, each using only those before it.
pub(super) const SHARED: &[TemplateFile] = files!("": "names", "keys", "rules", "pushing", "path", "overlap");
/// Each defines the macros `plain_move`, `general_move`, `general_helpers` and `helpers`.
pub(super) const METHODS: &[TemplateFile] = files!("methods/": "discrete", "substep", "segment", "swept");
/// The listing itself, from the top.
pub(super) const BODY: &[TemplateFile] = files!("": "update", "crowd", "meeting", "riding", "helpers", "shapes");

/// Compiles each listing's template when it is first asked for, and keeps it.
static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| template_environment(listing_template));

/// `load` gives a template's text by its name.
pub fn template_environment(load: fn(&str) -> Option<String>) -> Environment<'static> {
    let mut syntax = SyntaxConfig::builder();
    syntax.line_statement_prefix("%").keep_trailing_newline(true);
    let mut environment = Environment::new();
    environment.set_syntax(syntax.build().expect("the prefix is not a delimiter"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // A checkout on Windows may have given the templates other line ends.
    environment.set_loader(move |name| Ok(load(name).map(|text| text.replace('\r', ""))));
    environment
}

/// Joins the files for a name such as `Java/swept`.
pub(super) fn listing_template(name: &str) -> Option<String> {
    let (language, method) = name.split_once('/')?;
    let language = Language::from_name(language)?;
    let method = METHODS.iter().find(|file| file.name == method)?;
    let files = SHARED.iter().chain([method]).chain(BODY);
    Some(files.map(|file| file.text(language)).collect())
}

/// What a scene and lane decide about the code, whichever sprite it is for.
pub struct Options {
    pub has_keys: bool,
    pub key_rules: KeyRules,
    pub has_dt: bool,
    /// The method compares cells, and the scene has some.
    pub has_masks: bool,
    /// All of it, for a template.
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
        let key_rules = KeyRules::new(world, lane);
        let has_dt = scene.uses_dt();
        let is_used = |response: &&Response| {
            let can_crush = moves && **response == Response::Remove;
            can_crush || scene.sprites.iter().any(|sprite| sprite.on_hit == **response)
        };
        let endings = Response::ALL.iter().filter(|response| !response.goes_on()).filter(is_used);
        let is_changed = |setting: &&Setting| setting.read(&scene.settings) != setting.read(&Settings::default());
        let values = context! {
            // Numbers are 32-bit.
            floats => language == Language::Processing,
            has_keys,
            accelerates => key_rules.accelerates,
            cuts_jumps => key_rules.cuts_jumps,
            has_coyote => key_rules.has_coyote,
            has_buffer => key_rules.has_buffer,
            has_air_jumps => key_rules.has_air_jumps,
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
            settings => Setting::ALL.iter().filter(is_changed).map(|setting| setting.name()).collect::<Value>(),
            pitfalls => lane.pitfalls().map(Named::name).collect::<Value>(),
            whole_pixels => lane.has(Pitfall::IntRectTruncate) || lane.has(Pitfall::IntRectRound),
            endings => endings.map(|response| response.name()).collect::<Value>(),
        };
        Options { has_keys, key_rules, has_dt, has_masks, values }
    }
}

/// The rows of a listing, with their tags. The tests render every method in every language.
pub(super) fn render_listing(method: Method, language: Language, values: Value) -> String {
    let name = format!("{}/{}", language.name(), method.template());
    let rendered = ENVIRONMENT.get_template(&name).and_then(|template| template.render(values));
    rendered.unwrap_or_else(|error| panic!("the listing {name} of src/code/template.rs: {error}"))
}
