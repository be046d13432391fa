//! Fills in the Jinja templates that both the listing and the exported programs come from.
//! A line that starts with `%` is a template statement.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use crate::physics::World;
use crate::scene::{Lane, Method, Pitfall, Response};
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
    /// The method compares cells, and the scene has some.
    pub has_masks: bool,
    /// All of it, for a template.
    pub values: Value,
}

impl Options {
    pub fn new(world: &World, lane: Lane) -> Options {
        let (scene, sweeps, rides) = (world.scene(), lane.method.glides(), !world.is_plain());
        let (moves, one_way) = (world.has_moving_platforms(), world.has_one_way_platforms());
        let has_masks = lane.method == Method::Mask && world.methods().contains(&Method::Mask);
        let has_keys = scene.sprites.iter().any(|sprite| sprite.player);
        let has_dt = scene.uses_dt();
        let is_used = |response: &&Response| {
            let can_crush = moves && **response == Response::Remove;
            can_crush || scene.sprites.iter().any(|sprite| sprite.on_hit == **response)
        };
        let endings = Response::ALL.iter().filter(|response| !response.goes_on()).filter(is_used);
        let values = context! {
            has_keys,
            has_dt,
            sweeps,
            moves,
            one_way,
            // A sprite can be made to go along with a platform or with another sprite.
            rides,
            links => world.links().any(),
            masks => has_masks,
            slips => moves && one_way,
            pushes => moves || (rides && !sweeps),
            // Some move is tested against a single box or mask.
            enters => rides || (has_masks && one_way),
            // The argument to `overlapping` for a move that is not downwards.
            level => if one_way && lane.method != Method::Segment { "0" } else { "" },
            method => lane.method.name(),
            pitfalls => lane.pitfalls().map(Named::name).collect::<Value>(),
            whole_pixels => lane.has(Pitfall::IntRectTruncate) || lane.has(Pitfall::IntRectRound),
            endings => endings.map(|response| response.name()).collect::<Value>(),
        };
        Options { has_keys, has_dt, has_masks, values }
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
