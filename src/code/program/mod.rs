//! A scene as a playable program, built around the listing that the window shows.
//! The files here give the templates their values, and leave each language's syntax to them.

mod constants;
mod keys;
mod level;
mod literal;
#[cfg(not(target_family = "wasm"))]
mod sketch;
mod sprites;
mod window;

use minijinja::value::merge_maps;
use minijinja::{Value, context};

use crate::base::Problem;
use crate::base::geometry::DVec2;
use crate::base::text::{Named, thousands};
use crate::code::template::{self, Options};
use crate::code::{Language, Listing, processing};
use crate::physics::World;
use crate::run::History;
use crate::scene::{Lane, Method, Scene, Setting};
pub use constants::jump_constants;
#[cfg(not(target_family = "wasm"))]
pub use sketch::make_sketch_folder;
use sprites::SpriteClasses;

/// A Java method holds 64 kB of bytecode, which is about this many rows of a scene.
const JAVA_ROWS: usize = 1000;

pub fn file_name(language: Language) -> &'static str {
    match language {
        Language::Processing => "Jump.pde",
        Language::Java => "Game.java",
        Language::Python => "game.py",
    }
}

/// A whole game.
pub fn program(world: &World, lane: Lane, language: Language) -> Result<String, Problem> {
    check_size(world.scene(), language)?;
    Ok(write(world, lane, world.scene().main_sprite(), language, false))
}

/// One sprite's physics and all that it needs, to paste into another program.
pub fn physics_only(world: &World, lane: Lane, sprite: usize, language: Language) -> String {
    write(world, lane, sprite, language, true)
}

/// The formulas of free flight after the constants that they use, to paste into a method.
pub fn formulas(scene: &Scene, listing: &Listing, language: Language) -> String {
    let mut text = String::new();
    for setting in Setting::ALL.iter().filter(|setting| setting.is_constant() && listing.mentions(setting.name())) {
        text += &constants::declaration(*setting, &scene.settings, language);
    }
    text + &listing.text()
}

fn write(world: &World, lane: Lane, subject: usize, language: Language, is_copy: bool) -> String {
    let scene = world.scene();
    // With no masks in the scene, comparing cells is comparing boxes.
    let is_only_boxes = lane.method == Method::Mask && !scene.has_masks();
    let lane = if is_only_boxes { as_discrete(lane) } else { lane };
    let options = Options::new(world, lane, language);
    let classes = SpriteClasses::new(world, lane, subject, language);

    let arguments = [("keys", options.has_keys), ("dt", options.has_dt)];
    let arguments: Vec<&str> = arguments.into_iter().filter_map(|(name, used)| used.then_some(name)).collect();
    let mentioned = Setting::ALL.iter().filter(|setting| setting.is_constant() && classes.mention(setting.name()));
    let (counts, constants): (Vec<&Setting>, Vec<&Setting>) = mentioned.partition(|setting| setting.is_count());
    let constant = |setting: &Setting| [setting.name().into(), literal::number(setting.read(&scene.settings)).into()];
    let mut parts = vec![
        context! {
            is_copy,
            title => literal::string(&scene.title, language),
            lane => lane.to_string(),
            constants => rows(constants, constant),
            counts => rows(counts, constant),
            dt => literal::number(scene.settings.dt),
            lags => rows(&scene.lags, |lag| [lag.frame.into(), literal::number(lag.dt).into()]),
            keys => rows(&scene.keys, |press| [press.key.name().into(), press.frame.into(), press.hold.into()]),
            key_changes => keys::changes(scene, &options),
            arguments => arguments.join(", "),
        },
        classes.values(options.has_masks),
        level::values(scene, lane, language, options.has_masks),
        options.values,
    ];
    // Only a whole game needs the run, which may be long.
    if !is_copy {
        let mut run = History::new(world, lane);
        run.extend(world, u64::MAX);
        parts.push(window::values(world, run));
    }
    let top_file = match (language, is_copy) {
        (Language::Python, _) => "python/game",
        (Language::Processing | Language::Java, true) => "java/copy",
        (Language::Processing, false) => "sketch",
        (Language::Java, false) => "java/game",
    };
    let text = template::render(top_file, merge_maps(parts));
    if language == Language::Processing { processing::from_java(&text) } else { text }
}

/// The lane under `discrete`, with its own settings and only those of its mistakes that have their effect now.
fn as_discrete(lane: Lane) -> Lane {
    let discrete = Lane::new(Method::Discrete).with(lane.mistakes());
    lane.own_settings().fold(discrete, |lane, (setting, value)| lane.with_setting(setting, Some(value)))
}

fn check_size(scene: &Scene, language: Language) -> Result<(), Problem> {
    let longest = scene.sprites.len().max(scene.keys.len()).max(scene.lags.len());
    if language == Language::Python || longest <= JAVA_ROWS {
        return Ok(());
    }
    let (language, most) = (language.name(), thousands(JAVA_ROWS as u64));
    let what = format!("a {language} program holds at most {most} sprites, key presses or slow frames");
    Err(Problem::new(what, "Export it as Python, or use fewer."))
}

fn rows<T, const N: usize>(items: impl IntoIterator<Item = T>, row: impl Fn(T) -> [Value; N]) -> Value {
    items.into_iter().map(|item| Value::from_iter(row(item))).collect()
}

/// `1, 2, 3, 4`, to go between brackets.
fn numbers(pairs: &[DVec2]) -> String {
    pairs.iter().flat_map(DVec2::to_array).map(literal::number).collect::<Vec<_>>().join(", ")
}
