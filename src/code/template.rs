//! Fills in the Jinja templates that both the listing and the exported programs come from.
//! A line that starts with `%` is a template statement.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use crate::scene::{Lane, Pitfall, Response, Scene};
use crate::text::{Named, named_enum};

named_enum! {
    pub enum Language {
        Java = "Java",
        Python = "Python",
    }
}

/// What a scene and lane decide about the code, whichever sprite it is for.
pub struct Options {
    pub has_keys: bool,
    pub has_dt: bool,
    /// All of it, for a template.
    pub values: Value,
}

impl Options {
    pub fn new(scene: &Scene, lane: Lane) -> Options {
        let has_keys = scene.sprites.iter().any(|sprite| sprite.player);
        let has_dt = scene.uses_dt();
        let is_used = |response: &&Response| scene.sprites.iter().any(|sprite| sprite.on_hit == **response);
        let endings = Response::ALL.iter().filter(|response| !response.goes_on()).filter(is_used);
        let values = context! {
            has_keys,
            has_dt,
            method => lane.method.name(),
            pitfalls => lane.pitfalls().map(Named::name).collect::<Value>(),
            whole_pixels => lane.has(Pitfall::IntRectTruncate) || lane.has(Pitfall::IntRectRound),
            endings => endings.map(|response| response.name()).collect::<Value>(),
        };
        Options { has_keys, has_dt, values }
    }
}

pub fn render(template: &str, values: Value) -> String {
    let mut syntax = SyntaxConfig::builder();
    syntax.line_statement_prefix("%").keep_trailing_newline(true);
    let mut environment = Environment::new();
    environment.set_syntax(syntax.build().expect("the prefix is not a delimiter"));
    environment.set_undefined_behavior(UndefinedBehavior::Strict);
    // A checkout on Windows may have given the templates other line ends.
    environment
        .render_str(&template.replace('\r', ""), values)
        .expect("the tests render every template with every option")
}
