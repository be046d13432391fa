//! A scene as a playable pygame or Java program, built around the listing that the window shows.

use minijinja::value::merge_maps;
use minijinja::{Value, context};

use super::literal;
use crate::code::{Block, Language, Listing, Options, render};
use crate::figure::{Framing, framing};
use crate::geometry::{DVec2, dvec2, tidy};
use crate::physics::World;
use crate::run::History;
use crate::scene::{Lane, Method, Platform, Problem, Setting, Sprite};
use crate::text::{Named, thousands};

const WINDOW: DVec2 = dvec2(960.0, 540.0);
/// A Java method holds 64 kB of bytecode, which is about this many rows of a scene.
const JAVA_ROWS: usize = 1000;

pub fn file_name(language: Language) -> &'static str {
    match language {
        Language::Java => "Game.java",
        Language::Python => "game.py",
    }
}

pub fn program(world: &World, lane: Lane, language: Language) -> Result<String, Problem> {
    let scene = world.scene();
    if language == Language::Java
        && [scene.sprites.len(), scene.keys.len(), scene.lags.len()].iter().any(|rows| *rows > JAVA_ROWS)
    {
        let what =
            format!("a Java program holds at most {} sprites, key presses or slow frames", thousands(JAVA_ROWS as u64));
        return Err(Problem::new(what, "Export it as Python, or use fewer."));
    }
    let options = Options::new(world, lane);
    if options.has_masks {
        let what = "this scene has masks, which an exported program cannot compare";
        return Err(Problem::new(what, "Export it with another method, such as discrete, which uses the boxes."));
    }
    // With no masks in the scene, comparing cells is comparing boxes.
    let lane = if lane.method == Method::Mask { Lane::new(Method::Discrete).with(lane.pitfalls()) } else { lane };
    let mut run = History::new(world, lane);
    run.extend(world, u64::MAX);

    let arguments = [("keys", options.has_keys), ("dt", options.has_dt)]
        .into_iter()
        .filter_map(|(name, used)| used.then_some(name));
    let constants = Setting::ALL.iter().filter(|setting| setting.is_constant());
    let values = context! {
        title => literal::string(&scene.title, language),
        lane => lane.to_string(),
        constants => rows(constants, |setting| [setting.name().into(), literal::number(setting.read(&scene.settings)).into()]),
        frames => run.last_frame(),
        dt => literal::number(scene.settings.dt),
        lags => rows(&scene.lags, |lag| [lag.frame.into(), literal::number(lag.dt).into()]),
        keys => rows(&scene.keys, |press| [press.key.name().into(), press.frame.into(), press.hold.into()]),
        arguments => arguments.collect::<Vec<_>>().join(", "),
    };
    let parts = [
        options.values,
        sprites(world, lane, language),
        platforms(&scene.platforms, language),
        window(world, run, options.has_keys),
    ];
    let template = match language {
        Language::Java => include_str!("templates/Game.java.jinja"),
        Language::Python => include_str!("templates/game.py.jinja"),
    };
    Ok(render(template, merge_maps(parts.into_iter().chain([values]))))
}

fn rows<T, const N: usize>(items: impl IntoIterator<Item = T>, row: impl Fn(T) -> [Value; N]) -> Value {
    items.into_iter().map(|item| Value::from_iter(row(item))).collect()
}

fn numbers(pairs: &[DVec2]) -> String {
    pairs.iter().flat_map(DVec2::to_array).map(literal::number).collect::<Vec<_>>().join(", ")
}

/// The main sprite's code goes in the class `Sprite`. Each other way of behaving is a subclass.
fn sprites(world: &World, lane: Lane, language: Language) -> Value {
    const INDENT: &str = "    ";
    let scene = world.scene();
    let kind = |sprite: &Sprite| {
        let response = sprite.on_hit.name();
        let floating = if sprite.falls { "" } else { "Floating" };
        format!(
            "{floating}{}{}{}",
            response[..1].to_uppercase(),
            &response[1..],
            if sprite.player { "Player" } else { "Sprite" }
        )
    };
    let main = &scene.sprites[scene.main_sprite()];
    let class = |sprite: &Sprite| if kind(sprite) == kind(main) { "Sprite".to_owned() } else { kind(sprite) };
    let mut others: Vec<&Sprite> = scene.sprites.iter().filter(|sprite| kind(sprite) != kind(main)).collect();
    others.sort_by_cached_key(|sprite| kind(sprite));
    others.dedup_by_key(|sprite| kind(sprite));
    let listing = Listing::new(world, lane, main, language);
    // Java keeps its functions in the class too, as static methods.
    let is_in_class = |block: &&Block| block.is_method() || language == Language::Java;
    let (methods, functions): (Vec<&Block>, Vec<&Block>) = listing.blocks().partition(is_in_class);
    let overrides = |sprite| {
        let own = Listing::new(world, lane, sprite, language);
        own.blocks()
            .filter(|block| block.is_method() && !methods.contains(block))
            .map(|block| block.text(INDENT))
            .collect()
    };
    context! {
        methods => methods.iter().map(|block| block.text(INDENT)).collect::<Value>(),
        functions => functions.iter().map(|block| block.text("")).collect::<Value>(),
        parties => world.links().islands().iter().map(|party| party.iter().copied().collect::<Value>()).collect::<Value>(),
        subclasses => rows(others, |sprite| [kind(sprite).into(), overrides(sprite)]),
        sprites => rows(&scene.sprites, |sprite| {
            let state = numbers(&[sprite.place.center(), sprite.place.size, sprite.change]);
            let links = if world.links().any() { links(sprite, language) } else { String::new() };
            [class(sprite), literal::string(&sprite.name, language), state, links].map(Value::from)
        }),
        subject => scene.main_sprite(),
    }
}

/// A sprite's group and those it hits, to follow its numbers.
fn links(sprite: &Sprite, language: Language) -> String {
    let group = sprite.group.as_ref().map(|group| literal::string(group, language));
    let hits: Vec<String> = sprite.hits.iter().map(|group| literal::string(group, language)).collect();
    match language {
        Language::Java if group.is_none() && hits.is_empty() => String::new(),
        Language::Java => format!(".linked({})", [vec![group.unwrap_or("null".to_owned())], hits].concat().join(", ")),
        Language::Python => {
            let hits = (!hits.is_empty()).then(|| format!(", hits=({},)", hits.join(", ")));
            group.map(|group| format!(", group={group}")).into_iter().chain(hits).collect()
        }
    }
}

/// How a platform moves and whether it is one-way, to follow its numbers.
fn habits(platform: &Platform, language: Language) -> String {
    let [x, y] = platform.change.to_array().map(literal::number);
    let every = platform.reverse_every.unwrap_or(0);
    let (moving, one_way) = match language {
        Language::Java => (format!(".moving({x}, {y}, {every})"), ".as_one_way()"),
        Language::Python => (format!(", change_x={x}, change_y={y}, reverse_every={every}"), ", one_way=True"),
    };
    [platform.moves().then_some(moving.as_str()), platform.one_way.then_some(one_way)].into_iter().flatten().collect()
}

fn platforms(platforms: &[Platform], language: Language) -> Value {
    let place = |platform: &Platform| numbers(&[platform.place.bounds().min, platform.place.size]);
    let pack = |platform: &Platform| {
        if !platform.moves() && !platform.one_way {
            return place(platform);
        }
        let every = platform.reverse_every.unwrap_or(0);
        let one_way = u8::from(platform.one_way);
        format!("{}, {}, {every}, {one_way}", place(platform), numbers(&[platform.change]))
    };
    let (listed, packed) = if language == Language::Java && platforms.len() > JAVA_ROWS {
        (&[][..], platforms)
    } else {
        (platforms, &[][..])
    };
    context! {
        platforms => rows(listed, |platform| [literal::string(&platform.name, language), place(platform), habits(platform, language)].map(Value::from)),
        packed_platforms => packed.chunks(100).map(|row| row.iter().map(pack).collect::<Vec<_>>().join("; ")).collect::<Value>(),
    }
}

fn window(world: &World, run: History, has_keys: bool) -> Value {
    let scene = world.scene();
    let frames = run.last_frame();
    let area = scene.view.area.unwrap_or_else(|| {
        let (Framing::Whole(area) | Framing::Start(area)) = framing(world, &[run], scene.main_sprite());
        area
    });
    let fitted = (WINDOW / area.size()).min_element() * 0.9;
    let scale: f64 = format!("{fitted:.1e}").parse().unwrap_or(fitted);
    let corner = (area.center() - WINDOW / scale / 2.0).map(|edge| tidy((edge * 100.0).round() / 100.0));
    context! {
        window => numbers(&[WINDOW]),
        scale => literal::number(scale),
        view_left => literal::number(corner.x),
        view_top => literal::number(corner.y),
        // A scene of a few frames would be over in a blink at a game's speed.
        frames_per_second => if frames >= 40 { 60 } else { (frames * 2 / 3).max(2) },
        keys_help => format!("{}P pause    N next frame    R restart", if has_keys { "Arrows move    Space jump    " } else { "" }),
    }
}
