//! `framestep jump`: how high and far the player jumps, what it can land on, and the numbers for a wanted jump.

use std::collections::BTreeSet;
use std::io::Write;

use serde_json::{Value, json};

use super::args::{JumpArgs, Report, unusable, whole};
use super::run::Decimal;
use super::{Failure, complain, recorded};
use crate::base::text::{count, one_line, parse_number, plain_number};
use crate::base::{Problem, SceneError};
use crate::physics::World;
use crate::run::jump::{
    JumpArc, NoSolution, Routes, Solution, Wish, measure, order_needed, reachable_platforms, sign_hint, solve,
};
use crate::scene::{Lane, Method, Scene, Setting};

pub(super) fn run(args: &JumpArgs, out: &mut impl Write) -> Result<(), Failure> {
    let wish = wish(args)?;
    let (game, scene) = args.scene.open_scene()?;
    let mut lane = args.mistakes.lanes(args.method.as_slice(), &[Method::Discrete])?[0];
    let name = args.scene.name.to_string_lossy();
    if let Some(game) = &game {
        lane = game.lane(lane);
        recorded::complain_of_gaps(game);
        recorded::complain_of_unmeasured(game, &scene);
    }

    let solution = wish.map(|wish| solve(&scene, lane, wish)).transpose().map_err(refusal)?;
    if let Some(Solution { numbers, .. }) = &solution {
        lane = lane.with_setting(Setting::Gravity, Some(numbers.gravity));
        lane = lane.with_setting(Setting::JumpSpeed, Some(numbers.jump_speed));
    }
    let arc = measure(&scene, lane).map_err(|reason| {
        let Problem { what, remedy } = reason.problem();
        Problem::new(what, sign_hint(&scene.settings).unwrap_or(remedy)).within(&name)
    })?;
    let world = World::new(scene).for_lane(lane).into_owned();
    let (scene, reaches) = (world.scene(), reached_names(&world, lane));
    let routes = find_routes(&world, lane);
    match args.format {
        Report::Json => writeln!(out, "{:#}", as_json(scene, &arc, &reaches, routes.as_ref(), solution.as_ref()))?,
        Report::Table => write_table(out, scene, lane, &arc, &reaches, routes.as_ref(), solution.as_ref())?,
    }
    Ok(())
}

fn wish(args: &JumpArgs) -> Result<Option<Wish>, SceneError> {
    let Some((height, airtime)) = args.height.as_deref().zip(args.airtime.as_deref()) else {
        return Ok(None);
    };
    let height = parse_number(height).ok_or_else(|| unusable("--height", height, "Use a number of pixels."))?;
    let remedy = "Use a whole number of frames, such as 30.";
    let airtime = whole(airtime, 0.0..=f64::MAX).ok_or_else(|| unusable("--airtime", airtime, remedy))?;
    Ok(Some(Wish { height, airtime }))
}

fn refusal(reason: NoSolution) -> SceneError {
    reason.problem().within(match reason {
        NoSolution::HeightOutOfRange => "--height",
        NoSolution::TooBrief | NoSolution::TooLong => "--airtime",
        NoSolution::DoesNotFall | NoSolution::TopSpeed { .. } | NoSolution::NotFound => "--height and --airtime",
    })
}

fn reached_names(world: &World, lane: Lane) -> Vec<&str> {
    let (platforms, is_whole) = reachable_platforms(world, lane).unwrap_or_else(|reason| {
        let Problem { what, remedy } = reason.problem();
        complain(&format!("Nothing is reached: {what}. {remedy}"));
        (Vec::new(), true)
    });
    if !is_whole {
        complain(
            "The search reached its limit on work before the end of the ground. Start the player further along to see the rest.",
        );
    }
    names(world.scene(), platforms)
}

/// Each name once.
fn names(scene: &Scene, platforms: impl IntoIterator<Item = usize>) -> Vec<&str> {
    let mut listed = BTreeSet::new();
    let names = platforms.into_iter().map(|index| scene.platforms[index].name.as_str());
    names.filter(|name| listed.insert(*name)).collect()
}

fn find_routes(world: &World, lane: Lane) -> Option<Routes> {
    let mut routes = Routes::new(world, lane)?;
    while !routes.is_complete() {
        routes.refine();
    }
    if routes.is_cut_short() && routes.gap().is_some() {
        complain("The search for chains of jumps reached its limit on work, so it may have missed some.");
    }
    routes.has_answers().then_some(routes)
}

fn not_found<'a>(scene: &'a Scene, routes: &Routes) -> Vec<&'a str> {
    names(scene, routes.not_found().iter().map(|target| target.platform as usize))
}

fn chains_as_json(scene: &Scene, routes: &Routes) -> Value {
    let gap = routes.gap().map(|gap| {
        let ([from, to], by) = (gap.platforms.map(|index| &scene.platforms[index].name), gap.ends[1] - gap.ends[0]);
        json!({"from": from, "to": to, "x": Decimal(by.x), "y": Decimal(by.y)})
    });
    json!({"reaches": names(scene, routes.platforms()), "not_found": not_found(scene, routes), "gap": gap})
}

fn chains_in_words(scene: &Scene, routes: &Routes) -> String {
    let Some(gap) = routes.gap() else { return "reach every platform".to_owned() };
    let [from, to] = gap.platforms.map(|index| one_line(&scene.platforms[index].name, 60));
    let (reached, rest) = (count(routes.platforms().len(), "platform"), not_found(scene, routes).len());
    format!("reach {reached}, and no way was found to {rest}. The gap is from {from} to {to}: {}", gap.words())
}

fn as_json(
    scene: &Scene,
    arc: &JumpArc,
    reaches: &[&str],
    routes: Option<&Routes>,
    solution: Option<&Solution>,
) -> Value {
    let mut report = json!({
        "gravity": scene.settings.gravity,
        "jump_speed": scene.settings.jump_speed,
        "height": Decimal(arc.height),
        "airtime": arc.airtime,
        "distance": Decimal(arc.distance),
        "reaches": reaches,
        "chains": routes.map(|routes| chains_as_json(scene, routes)),
    });
    if let Some(Solution { textbook, textbook_arc, .. }) = solution {
        let arc = textbook_arc.as_ref().ok();
        report["textbook"] = json!({
            "gravity": Decimal(textbook.gravity),
            "jump_speed": Decimal(textbook.jump_speed),
            "height": arc.map(|arc| Decimal(arc.height)),
            "airtime": arc.map(|arc| arc.airtime),
        });
    }
    report
}

fn write_table(
    out: &mut impl Write,
    scene: &Scene,
    lane: Lane,
    arc: &JumpArc,
    reaches: &[&str],
    routes: Option<&Routes>,
    solution: Option<&Solution>,
) -> std::io::Result<()> {
    let length = |pixels: f64| {
        let tiles = plain_number(pixels / scene.settings.tile, 2);
        format!("{} px ({tiles} {})", plain_number(pixels, 2), if tiles == "1" { "tile" } else { "tiles" })
    };
    let seconds = plain_number(f64::from(arc.airtime) / 60.0, 2);
    let names: Vec<String> = reaches.iter().map(|name| one_line(name, 60)).collect();
    writeln!(out, "gravity     {}", scene.settings.gravity)?;
    writeln!(out, "jump_speed  {}", scene.settings.jump_speed)?;
    writeln!(out, "height      {}", length(arc.height))?;
    writeln!(out, "airtime     {} ({seconds} s at 60 frames a second)", count(arc.airtime as usize, "frame"))?;
    writeln!(out, "distance    {}", length(arc.distance))?;
    writeln!(out, "reaches     {}", if names.is_empty() { "no other platform".to_owned() } else { names.join(", ") })?;
    if let Some(routes) = routes {
        writeln!(out, "chains      {}", chains_in_words(scene, routes))?;
    }
    if let Some(Solution { textbook, textbook_arc, .. }) = solution {
        let [gravity, jump_speed] = [textbook.gravity, textbook.jump_speed].map(|value| plain_number(value, 3));
        let result = match textbook_arc {
            Ok(arc) => format!("it rises {} px and lands on frame {}", plain_number(arc.height, 2), arc.airtime),
            Err(reason) => reason.problem().what,
        };
        writeln!(out, "{}", order_needed(lane))?;
        writeln!(out, "The textbook's formulas give gravity {gravity} and jump_speed {jump_speed}.")?;
        writeln!(out, "With those, {result}.")?;
    }
    Ok(())
}
