//! Fills in the Jinja templates that both the listing and the exported programs come from.
//! A line that starts with `%` is a template statement. Processing is the Java text, converted by `processing.rs`.
//! A listing is plain if no platform moves and no sprite hits another, and general otherwise.
//!
//! | File | Holds |
//! |---|---|
//! | `update` | The frame, which calls the method's move |
//! | `keys` | Walking, and the rows that the feel settings add, each under `"name" in settings` |
//! | `rules` | The plain jump, gravity, the order of the passes, and every row that a mistake changes |
//! | `methods/` | A loop each, as the macros `plain_move`, `general_move`, `general_helpers` and `helpers` |
//! | The others | Helpers and macros that several methods share |
//!
//! A row may end in `@@` and tags:
//!
//! | Tag | Meaning |
//! |---|---|
//! | `method`, `function` | The first row of a block that belongs to one sprite, or to none |
//! | `step` | Stepping stops here |
//! | `formula`, `key` | A stop that the formulas view keeps: gravity or a move, and a key that sets the velocity |
//! | `!name` | The mistake that marks the row while it is on |

use std::sync::LazyLock;

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, filters, functions, tests};

use crate::base::text::Named;
use crate::scene::Language;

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
    "java/edges",
    "java/fields",
    "java/frame",
    "java/game",
    "java/level",
    "java/members",
    "java/runnable",
    "java/support",
    "python/game",
    "python/classes",
    "python/level",
    "python/loop",
    "python/runnable",
    "python/tidy",
    "sketch",
);

/// The environment compiles each template when it is first asked for, and keeps it.
static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    let mut syntax = SyntaxConfig::builder();
    syntax.line_statement_prefix("%").keep_trailing_newline(true);
    // Only what the templates use is added, since the rest would add to the site's download.
    let mut environment = Environment::empty();
    environment.add_filter("batch", filters::batch);
    environment.add_filter("float", filters::float);
    environment.add_filter("indent", filters::indent);
    environment.add_filter("join", filters::join);
    environment.add_filter("length", filters::length);
    environment.add_filter("lines", filters::lines);
    environment.add_filter("list", filters::list);
    environment.add_filter("rejectattr", filters::rejectattr);
    environment.add_filter("reverse", filters::reverse);
    environment.add_filter("title", filters::title);
    environment.add_filter("trim", filters::trim);
    environment.add_test("eq", tests::is_eq);
    environment.add_function("range", functions::range);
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
