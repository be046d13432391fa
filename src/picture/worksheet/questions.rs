//! A scene's numbers in words, and the questions that its runs can answer.

use minijinja::{Value, context};

use crate::base::geometry::{DVec2, tidy};
use crate::base::text::{Named, number, one_line, the};
use crate::physics::World;
use crate::run::History;
use crate::run::Runs;
use crate::run::analysis::{first_disagreement, fresh_hits, story};
use crate::run::referee::Verdict;
use crate::scene::{Feel, Key, Lane, Method, Mistake, Response, Scene, Setting};

/// Platforms, presses or slow frames worth spelling out.
const MOST_LISTED: usize = 6;

pub(super) fn name(lane: Lane) -> String {
    let differences = lane.assignments().chain(lane.mistakes().map(|mistake| format!("“{}”", mistake.title())));
    differences.fold(lane.method.title().to_owned(), |name, difference| format!("{name} with {difference}"))
}

fn listed(heading: &str, mut entries: impl Iterator<Item = String>) -> Option<String> {
    let shown: Vec<String> = entries.by_ref().take(MOST_LISTED).collect();
    let more = if entries.next().is_some() { "; and more" } else { "" };
    (!shown.is_empty()).then(|| format!("{heading}: {}{more}.", shown.join("; ")))
}

pub(super) fn givens(scene: &Scene, subject: usize, lanes: &[Lane]) -> Vec<String> {
    let sprite = &scene.sprites[subject];
    let is_steered = sprite.player && (scene.presses(Key::Left) || scene.presses(Key::Right));
    let settings = [
        ("gravity", if sprite.falls { scene.settings.gravity } else { 0.0 }, true),
        ("jump_speed", scene.settings.jump_speed, sprite.player && scene.presses(Key::Jump)),
        ("move_speed", scene.settings.move_speed, is_steered),
        ("dt", scene.settings.dt, scene.settings.dt != 1.0),
    ];
    let switches = Feel::ALL.iter().flat_map(|feel| feel.settings()).chain([&Setting::AxisOrder]);
    let switched_on = switches.filter(|setting| setting.is_on(&scene.settings));
    let settings: Vec<String> = settings
        .iter()
        .filter(|setting| setting.2)
        .map(|(name, value, _)| format!("{name} = {}", number(*value)))
        .chain(
            switched_on.map(|setting| format!("{} = {}", setting.name(), setting.text(setting.read(&scene.settings)))),
        )
        .collect();
    let [width, height] = sprite.place.size.to_array().map(number);
    let rules = format!(
        "Follow {}, which is {width} by {height} px. {}. Each frame should read the keys, add gravity to change_y, and then move; y points down. {}",
        the(&sprite.name),
        settings.join(", "),
        match sprite.on_hit {
            Response::Slide => "A hit in y should set change_y to 0, and one in x should leave change_x as it is.",
            Response::Stop => "A hit stops it for good.",
            Response::Bounce => "A hit makes it bounce.",
            Response::Remove => "A hit removes it.",
        }
    );
    let mistakes = Mistake::ALL.iter().filter(|mistake| lanes.iter().any(|lane| lane.has(**mistake)));
    let mistakes: Vec<String> =
        mistakes.map(|mistake| format!("With “{}”, {}.", mistake.title(), mistake.rule())).collect();
    let is_used = |feel: &&Feel| {
        let is_in_a_lane = |setting: &Setting| lanes.iter().any(|lane| lane.own_setting(*setting).is_some());
        feel.is_on(&scene.settings) || feel.settings().iter().any(is_in_a_lane)
    };
    let rules = Feel::ALL.iter().filter(is_used).fold(rules, |rules, feel| format!("{rules} {}", feel.help()));
    let platforms = scene.platforms.iter().map(|platform| (&platform.name, platform.place, platform.change));
    let others = scene.sprites.iter().enumerate().filter(|(index, _)| *index != subject);
    let things = platforms.chain(others.map(|(_, other)| (&other.name, other.place, other.change))).map(
        |(name, place, change)| {
            let [[left, top], [right, bottom], [x, y]] =
                [place.bounds().min, place.bounds().max, change].map(|pair| pair.to_array().map(number));
            let motion = if change == DVec2::ZERO { String::new() } else { format!(", moving ({x}, {y})") };
            format!("{} from x = {left} to {right} and y = {top} to {bottom}{motion}", one_line(name, 24))
        },
    );
    let presses = scene.keys.iter().map(|press| match press.hold {
        1 => format!("{} on frame {}", press.key.name(), press.frame),
        hold => format!("{} from frame {} to {}", press.key.name(), press.frame, press.frame + hold - 1),
    });
    let lags = scene.lags.iter().map(|lag| format!("frame {} has dt = {}", lag.frame, number(lag.dt)));
    let keys = listed("Keys", presses).filter(|_| sprite.player);
    [
        Some(rules),
        (!mistakes.is_empty()).then(|| mistakes.join(" ")),
        listed("Also here", things),
        keys,
        listed("Slow frames", lags),
        Some("Fill in the values at the end of each frame.".to_owned()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

pub(super) fn about_runs(world: &World, runs: &Runs, sprite: usize) -> Vec<Value> {
    let histories = runs.histories();
    let first = &histories[0];
    let under =
        |run: &History| if histories.len() > 1 { format!("Under {}, ", name(run.lane())) } else { String::new() };
    let question = |run: &History, ask: &str, answer: String| {
        let (first, rest) = ask.split_at(1);
        let opening = under(run);
        let ask = if opening.is_empty() { first.to_uppercase() + rest } else { opening + ask };
        context! { ask, answer => format!("{answer}."), choices => Value::from_iter([""; 0]), explanation => "" }
    };
    let mut questions = Vec::new();
    let heights = first.track(sprite).map(|state| tidy(first.state(0, sprite).body.center.y - state.body.center.y));
    if let Some((frame, rise)) =
        heights.enumerate().rev().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, rise)| *rise > 0.0)
    {
        let answer = format!("{} px, on frame {frame}", number(rise));
        let ask = "how far above its start does it get, and on which frame is it first there?";
        questions.push(question(first, ask, answer));
    }
    for (lane, run) in histories.iter().enumerate() {
        let scene = runs.world(world, lane).scene();
        if run.lane().method == Method::Substep && run.last_frame() > 0 {
            let ask = format!("how many steps does frame 1 take, with max_step = {}?", number(scene.settings.max_step));
            questions.push(question(run, &ask, run.state(1, sprite).steps.to_string()));
        }
        let is_news = |frame: &u32| {
            let verdict = run.state(*frame, sprite).ruling.verdict;
            verdict != Verdict::Clear
                && (verdict != Verdict::Hit || fresh_hits(scene, run, sprite, *frame).next().is_some())
        };
        let answer = (1..=run.last_frame()).find(is_news).map(|frame| {
            let told = story(scene, run, sprite, frame).text;
            format!("Frame {frame}. {}", told.trim_start_matches(|sign: char| !sign.is_alphanumeric()))
        });
        if answer.is_some() || first_disagreement(histories).is_some() {
            let ask = format!(
                "on which frame, up to {}, does it first run into something, and what happens?",
                run.last_frame()
            );
            questions.push(question(run, &ask, answer.unwrap_or("On none".to_owned())));
        }
    }
    let frame = first.last_frame().min(10);
    let moved = first.state(frame, sprite).body.center - first.state(0, sprite).body.center;
    let answer = format!("{} px in x and {} px in y", number(tidy(moved.x)), number(tidy(moved.y)));
    questions.push(question(first, &format!("how far has it moved by frame {frame}, in x and in y?"), answer));
    questions
}
