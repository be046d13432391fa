//! The files in `templates`, which may include each other.

use std::sync::LazyLock;

use minijinja::{Environment, Value};

use crate::code::{Language, template_environment};

macro_rules! files {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("templates/", $name, ".jinja")))),+]
    };
}

const FILES: &[(&str, &str)] = files!(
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

static ENVIRONMENT: LazyLock<Environment<'static>> = LazyLock::new(|| {
    template_environment(|name| FILES.iter().find(|(own, _)| *own == name).map(|(_, text)| (*text).to_owned()))
});

/// The file that a program, or the physics alone, starts from.
fn top_file(language: Language, is_copy: bool) -> &'static str {
    match (language, is_copy) {
        (Language::Processing, false) => "sketch",
        (Language::Java, false) => "java/game",
        (Language::Processing | Language::Java, true) => "java/copy",
        (Language::Python, false) => "python/game",
        (Language::Python, true) => "python/game",
    }
}

pub(super) fn render(language: Language, is_copy: bool, values: Value) -> String {
    let name = top_file(language, is_copy);
    let rendered = ENVIRONMENT.get_template(name).and_then(|template| template.render(values));
    rendered.unwrap_or_else(|error| panic!("the template {name}: {error:#}"))
}
