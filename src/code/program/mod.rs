//! A scene as a playable program, built around the listing that the window shows.
//! The files here give the templates their values, and leave each language's syntax to them.

mod constants;
mod keys;
mod level;
mod literal;
mod runnable;
mod shell;
#[cfg(not(target_family = "wasm"))]
mod sketch;
mod sprites;
mod window;

use minijinja::{Value, context};

use crate::base::Problem;
use crate::base::geometry::DVec2;
use crate::base::text::{Named, thousands};
use crate::code::{Block, Language, Listing};
use crate::physics::World;
use crate::scene::{Lane, Method, Scene, Setting};
pub use constants::jump_constants;
pub use runnable::{Runnable, runnable};
use shell::{FUNCTIONS, METHODS, Shell};
#[cfg(not(target_family = "wasm"))]
pub use sketch::make_sketch_folder;
pub use window::Playback;

/// A Java method holds 64 kB of bytecode, which is about this many rows of a scene.
const JAVA_ROWS: usize = 1000;

pub fn file_name(language: Language) -> &'static str {
    match language {
        Language::Processing => "Jump.pde",
        Language::Java => "Game.java",
        Language::Python => "game.py",
    }
}

/// The sprite that a whole game follows: the one with edited code, or else the scene's main one.
pub fn subject(scene: &Scene, lane: Lane) -> usize {
    scene.code_of(lane).map_or(scene.main_sprite(), |code| code.sprite)
}

/// A whole game.
pub fn program(world: &World, lane: Lane, language: Language, playback: &Playback) -> Result<String, Problem> {
    check_size(world.scene(), language)?;
    write(world, lane, subject(world.scene(), lane), language, Some(playback))
}

/// One sprite's physics and all that it needs, to paste into another program.
pub fn physics_only(world: &World, lane: Lane, sprite: usize, language: Language) -> Result<String, Problem> {
    write(world, lane, sprite, language, None)
}

/// The formulas of free flight after the constants that they use, to paste into a method.
pub fn formulas(scene: &Scene, listing: &Listing, language: Language) -> String {
    let mut text = String::new();
    for setting in Setting::ALL.iter().filter(|setting| setting.is_constant() && listing.mentions(setting.name())) {
        text += &constants::declaration(*setting, &scene.settings, language);
    }
    text + &listing.text()
}

/// With no `playback`, only the physics is written.
fn write(
    world: &World,
    lane: Lane,
    subject: usize,
    language: Language,
    playback: Option<&Playback>,
) -> Result<String, Problem> {
    let (scene, is_copy) = (world.scene(), playback.is_none());
    let lane = lane.with_code(scene.code_of(lane).filter(|code| code.sprite == subject).and(lane.code()));
    // With no masks in the scene, comparing cells is comparing boxes.
    let is_only_boxes = lane.method == Method::Mask && !scene.has_masks();
    let lane = if is_only_boxes { as_discrete(lane) } else { lane };
    let listing = Listing::new(world, lane, &scene.sprites[subject], language);
    check_edited(world, lane, subject, &listing, language)?;
    let shell = Shell::new(world, lane, subject, &listing, true);

    let texts = |is_method| listing.blocks().filter(move |block| block.is_method() == is_method).map(Block::text);
    let (mut methods, mut functions): (Vec<String>, Vec<String>) = (texts(true).collect(), texts(false).collect());
    let mut held_back = Vec::new();
    if listing.is_edited() && language != Language::Python {
        for (blocks, mark) in [(&mut methods, METHODS), (&mut functions, FUNCTIONS)] {
            if !blocks.is_empty() {
                held_back.push((mark, std::mem::replace(blocks, vec![mark.to_owned()]).join("\n\n")));
            }
        }
    }
    functions.extend_from_slice(&shell.missing_functions);
    let mut parts = vec![
        context! {
            is_copy,
            is_runnable => false,
            // Each block's text, not yet indented.
            methods => Value::from_iter(methods),
            functions => Value::from_iter(functions),
            title => literal::string(&scene.title, language),
            lags => rows(&scene.lags, |lag| [lag.frame.into(), literal::number(lag.dt).into()]),
            keys => rows(&scene.keys, |press| [press.key.name().into(), press.frame.into(), press.hold.into()]),
            key_changes => keys::changes(scene, &shell.options),
        },
        shell.classes.values(shell.options.has_masks),
        level::values(scene, lane, language, shell.options.has_masks),
    ];
    parts.extend(playback.map(|playback| window::values(playback, shell.options.has_keys)));
    let top_file = match (language, is_copy) {
        (Language::Python, _) => "python/game",
        (Language::Processing | Language::Java, true) => "java/copy",
        (Language::Processing, false) => "sketch",
        (Language::Java, false) => "java/game",
    };
    let text = put_back(&shell.render(top_file, parts), &held_back);
    // The class that Java's physics is pasted into may have no imports. Processing imports ArrayList by itself.
    let has_no_imports = is_copy && language == Language::Java;
    Ok(if has_no_imports { with_full_name(&text, "java.util.", "ArrayList") } else { text })
}

/// Puts each piece of code in place of the row that is its mark, at that row's indent.
fn put_back(text: &str, pieces: &[(&str, String)]) -> String {
    let mut whole = String::new();
    for row in text.lines() {
        let (indent, rest) = row.split_at(row.len() - row.trim_start().len());
        match pieces.iter().find(|(mark, _)| *mark == rest) {
            Some((_, code)) => {
                code.lines().for_each(|line| whole.extend([if line.is_empty() { "" } else { indent }, line, "\n"]));
            }
            None => whole.extend([row, "\n"]),
        }
    }
    whole
}

/// Java code with the package before each use of a class that lacks it.
fn with_full_name(code: &str, package: &str, class: &str) -> String {
    let is_in_name = |character: char| character.is_alphanumeric() || matches!(character, '_' | '.');
    let pieces = code.split_inclusive(|character| !is_in_name(character));
    let is_class = |piece: &str| piece.trim_end_matches(|character| !is_in_name(character)) == class;
    pieces.flat_map(|piece| [if is_class(piece) { package } else { "" }, piece]).collect()
}

/// Refuses edited code in another language, or that cannot be called as the other sprites' code is.
fn check_edited(world: &World, lane: Lane, subject: usize, listing: &Listing, asked: Language) -> Result<(), Problem> {
    if listing.language != asked {
        let (own, extension) = (listing.language.name(), listing.language.extension());
        let what = format!("this lane's code was edited in {own}, so it cannot be exported as {}", asked.name());
        return Err(Problem::new(
            what,
            format!("Export it as {own} (.{extension}), or choose a lane that is not edited."),
        ));
    }
    let sprites = &world.scene().sprites;
    let usual = || Listing::built_in(world, lane, &sprites[subject], asked).parameters();
    let own = listing.parameters();
    if listing.is_edited() && (sprites.len() > 1 || own.contains(&"crowd")) && own != usual() {
        let what = "the edited `update` does not take what this scene gives each sprite";
        return Err(Problem::new(what, "Give it the parameters that it has in a lane that is not edited."));
    }
    Ok(())
}

/// The lane under `discrete`, with its own settings and only those of its mistakes that have their effect now.
fn as_discrete(lane: Lane) -> Lane {
    let discrete = Lane::new(Method::Discrete).with(lane.mistakes()).with_code(lane.code());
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
