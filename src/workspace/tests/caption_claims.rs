//! Moves each preset's sliders at random, and holds what its caption then says to the frames of the run.

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::*;
use crate::base::geometry::DVec2;
use crate::base::text::{Named, parse_number};
use crate::run::referee::Verdict;
use crate::run::{History, SpriteState};
use crate::scene::Item;

/// The lane that a caption is about, and the last one, which it is compared with.
struct Subject<'a> {
    scene: &'a Scene,
    run: &'a History,
    other: &'a History,
    all: &'a [History],
}

impl Subject<'_> {
    fn at(&self, frame: f64) -> &SpriteState {
        self.run.state(frame as u32, 0)
    }

    fn value(&self, key: &str) -> f64 {
        self.scene.get(Param::from_key(key, self.scene).unwrap())
    }

    fn is_first(&self, verdict: Verdict, frame: f64) -> bool {
        first(self.run, verdict) == Some(frame as usize)
    }

    fn moved_on(&self, frame: f64) -> DVec2 {
        self.at(frame).body.center - self.at(frame - 1.0).body.center
    }

    /// Whether it hits a face with this normal.
    fn meets(&self, frame: f64, x: f64, y: f64) -> bool {
        self.run.frame(frame as u32).hits(0).iter().any(|hit| hit.normal() == dvec2(x, y))
    }

    fn meets_a_side(&self, frame: f64) -> bool {
        self.meets(frame, 1.0, 0.0) || self.meets(frame, -1.0, 0.0)
    }

    fn jumps_in_mid_air(&self, frame: f64) -> bool {
        self.at(frame).body.jump.outcome.is_jump() && !self.at(frame - 1.0).on_platform
    }

    fn frames(&self) -> impl Iterator<Item = f64> + use<> {
        (1..=self.run.last_frame()).map(f64::from)
    }
}

fn first(run: &History, verdict: Verdict) -> Option<usize> {
    run.track(0).position(|state| state.ruling.verdict == verdict)
}

fn rise(run: &History) -> f64 {
    run.track(0).map(|state| run.state(0, 0).body.center.y - state.body.center.y).fold(0.0, f64::max)
}

fn travel(run: &History, sprite: usize) -> DVec2 {
    run.state(u32::MAX, sprite).body.center - run.state(0, sprite).body.center
}

fn jumps(run: &History, sprite: usize) -> f64 {
    run.track(sprite).filter(|state| state.body.jump.outcome.is_jump()).count() as f64
}

/// Captions round to two places.
fn near(said: f64, value: f64) -> bool {
    (said - value).abs() < 0.0051
}

/// Words with `#` for each number, and whether they are true with those numbers.
type Claim = (&'static str, fn(&Subject<'_>, &[f64]) -> bool);

const CLAIMS: &[Claim] = &[
    ("(#, #) + (#, #) gives (#, #)", |s, n| {
        near(n[0] + n[2], n[4]) && near(n[1] + n[3], n[5]) && near(n[5], s.at(1.0).body.center.y)
    }),
    ("adds # before each move, so a jump at # first moves # px", |s, n| {
        near(-n[1] - n[0], n[2]) && near(n[2], -s.moved_on(1.0).y)
    }),
    ("y frame #, change_y is #", |s, n| near(n[1], s.at(n[0]).body.change.y)),
    ("climbs # px", |s, n| near(n[0], rise(s.run))),
    ("has climbed # px so far", |s, n| near(n[0], rise(s.run))),
    ("never rises", |s, _| near(0.0, rise(s.run))),
    ("lands on frame #", |s, n| s.meets(n[0], 0.0, -1.0) && s.moved_on(n[0]).y >= 0.0),
    ("lands on it on frame #", |s, n| {
        s.meets(n[0], 0.0, -1.0) && s.run.frame(n[0] as u32).hits(0)[0].with == Item::Platform(1)
    }),
    ("still in the air on frame #", |s, n| !s.at(n[0]).on_platform),
    ("tunnels on frame #", |s, n| s.is_first(Verdict::Tunnelled, n[0])),
    ("Only Discrete tunnels (goes through), on frame #", |s, n| {
        s.is_first(Verdict::Tunnelled, n[0]) && s.all[1..].iter().all(|run| first(run, Verdict::Tunnelled).is_none())
    }),
    ("No lane tunnels", |s, _| s.all.iter().all(|run| first(run, Verdict::Tunnelled).is_none())),
    ("hits on frame #", |s, n| !s.run.frame(n[0] as u32).hits(0).is_empty()),
    ("bounces on frame #", |s, n| s.is_first(Verdict::Hit, n[0])),
    ("has hit nothing by frame #", |s, n| {
        s.all.iter().any(|run| first(run, Verdict::Hit).is_none()) && n[0] == f64::from(s.run.last_frame())
    }),
    ("gets across", |s, _| s.frames().any(|frame| s.at(frame).ruling.with == Some(Item::Platform(1)))),
    ("in the pit on frame #", |s, n| s.at(n[0]).ruling.with == Some(Item::Platform(3))),
    ("peaks at # px", |s, n| near(n[0], rise(s.other))),
    ("last frame to begin on the ground is #", |s, n| s.at(n[0] - 1.0).on_platform && !s.at(n[0]).on_platform),
    ("pressed on frame #. With coyote_frames # it still jumps", |s, n| {
        s.jumps_in_mid_air(n[0]) && jumps(s.other, 0) == 0.0
    }),
    ("is kept, and it jumps on frame #", |s, n| {
        s.at(n[0]).body.jump.outcome.is_jump() && !s.at(n[0]).body.jump.outcome.is_press()
    }),
    ("the press is lost before", |s, _| jumps(s.run, 0) == 0.0),
    ("the jump goes on to # px", |s, n| near(n[0], rise(s.other)) && rise(s.run) < rise(s.other)),
    ("the press on frame # jumps again", |s, n| s.jumps_in_mid_air(n[0])),
    ("at full speed on frame #", |s, n| {
        s.at(n[0]).body.change.x == s.value("move_speed") && s.at(n[0] - 1.0).body.change.x < s.value("move_speed")
    }),
    ("it skids # px", |s, n| {
        let is_let_go = |frame: &f64| *frame > f64::from(s.scene.keys[0].hold);
        near(n[0], s.frames().filter(is_let_go).map(|frame| s.moved_on(frame).x).sum())
    }),
    ("At no more than # px a frame, the crate cannot skip", |s, n| {
        s.frames().all(|frame| s.moved_on(frame).y < n[0] + 0.0051) && first(s.run, Verdict::Tunnelled).is_none()
    }),
    ("no top speed it goes through on frame #", |s, n| first(s.other, Verdict::Tunnelled) == Some(n[0] as usize)),
    ("On frame # it reaches the corner", |s, n| {
        s.meets(n[0], 0.0, -1.0) && Subject { run: s.other, ..*s }.meets_a_side(n[0])
    }),
    ("On frame # the crate ends # px inside", |s, n| {
        let leg = s.run.replay(&crate::physics::World::new(s.scene.clone()), n[0] as u32, 0).legs[0];
        near(n[1], leg.aim.y - leg.to.y)
    }),
    ("ends the climb on frame #", |s, n| s.meets(n[0], 0.0, 1.0) && s.moved_on(n[0] + 1.0).y > 0.0),
    ("bumps the ceiling on frame #", |s, n| s.meets(n[0], 0.0, 1.0)),
    ("does not bump the ceiling", |s, _| {
        s.frames().all(|frame| !s.meets(frame, 0.0, 1.0) || s.moved_on(frame).y == 0.0)
    }),
    ("From frame # the wall blocks x but not y", |s, n| s.meets_a_side(n[0]) && s.moved_on(n[0] + 1.0).y < 0.0),
    ("clears the top", |s, _| rise(s.run) + s.value("player.height") > s.value("wall.height")),
    ("blocked sideways on frame #", |s, n| s.meets_a_side(n[0])),
    ("nothing blocks it sideways", |s, _| !s.frames().any(|frame| s.meets_a_side(frame))),
    ("works on # of # presses", |s, n| n[0] == jumps(s.run, 0) && n[0] <= n[1]),
    ("With the test, it works on #", |s, n| n[0] == jumps(s.other, 0)),
    ("On frame # is_on_platform is false", |s, n| !s.at(n[0] - 1.0).on_platform),
    ("only A can", |s, _| [0, 1].map(|sprite| jumps(s.run, sprite)) == [1.0, 0.0]),
    ("both can", |s, _| [0, 1].map(|sprite| jumps(s.run, sprite)) == [1.0, 1.0]),
    ("neither can", |s, _| [0, 1].map(|sprite| jumps(s.run, sprite)) == [0.0, 0.0]),
    ("A # px bullet moves # px a frame at a # px wall", |s, n| {
        near(n[0], s.value("bullet.width"))
            && near(n[2], s.value("wall.width"))
            && (s.at(1.0).ruling.verdict != Verdict::Clear || near(n[1], s.moved_on(1.0).x.abs()))
    }),
    ("happens to land in the wall", |s, _| {
        first(s.run, Verdict::Hit).is_some() && first(s.run, Verdict::Tunnelled).is_none()
    }),
    ("On frame # the crate falls # px: more than its own # px plus the # px", |s, n| {
        s.is_first(Verdict::Tunnelled, n[0]) && near(n[1], s.moved_on(n[0]).y) && n[1] > n[2] + n[3]
    }),
    ("frame # takes # times as long, so the runner moves # px", |s, n| {
        near(n[2], s.moved_on(n[0]).x) && near(n[2], n[1] * s.value("move_speed"))
    }),
    ("the wall stops it", |s, _| {
        s.frames().any(|frame| s.meets_a_side(frame)) && first(s.run, Verdict::Tunnelled).is_none()
    }),
    ("On frame # the ball should bounce", |s, n| s.is_first(Verdict::Tunnelled, n[0])),
    ("Steps of # px hop right over", |s, n| {
        near(n[0], s.moved_on(1.0).x.abs() / f64::from(s.at(1.0).steps)) && first(s.run, Verdict::Tunnelled).is_some()
    }),
    ("so it flies on", |s, _| {
        near(s.value("box.change_x") * s.value("dt"), s.moved_on(1.0).x) && first(s.run, Verdict::Clipped).is_some()
    }),
    ("plans # steps", |s, n| n[0] == f64::from(s.at(1.0).steps)),
    ("falls # px further", |s, n| {
        let landing = |run: &History| {
            let frame = s.frames().find(|frame| Subject { run, ..*s }.meets(*frame, 0.0, -1.0));
            run.state(frame.unwrap() as u32, 0).body.center.y
        };
        near(n[0], landing(s.other) - landing(s.run))
    }),
    ("yet it moves # px a frame", |s, n| {
        near(n[0], s.moved_on(2.0).x.abs()) && s.run.track(0).all(|state| state.body.change.x == 0.0)
    }),
    ("On frame # it and the box swap sides", |s, n| s.is_first(Verdict::Tunnelled, n[0])),
    ("On frame # there is no room left", |s, n| s.is_first(Verdict::Crushed, n[0])),
    ("has not crushed it", |s, _| first(s.run, Verdict::Crushed).is_none()),
    ("hits the tank instead", |s, _| [1, 2].map(|sprite| s.run.state(u32::MAX, sprite).alive()) == [true, false]),
    ("the tank is unharmed", |s, _| [1, 2].map(|sprite| s.run.state(u32::MAX, sprite).alive()) == [false, true]),
    ("On frame # Discrete finds them on opposite sides", |s, n| {
        s.at(n[0]).body.center.x > s.run.state(n[0] as u32, 1).body.center.x
    }),
    ("rises # px. With the move after gravity it rises # px", |s, n| {
        near(n[0], rise(s.run)) && near(n[1], rise(s.other))
    }),
    ("On frame # that reaches #, and it drops through", |s, n| {
        s.is_first(Verdict::Tunnelled, n[0]) && near(n[1], s.at(n[0]).body.change.y)
    }),
    ("hangs there until frame #", |s, n| s.moved_on(n[0]).y > 0.0 && s.moved_on(n[0] - 1.0).y == 0.0),
    ("one falls # px, and the other only #", |s, n| near(n[0], travel(s.other, 0).y) && near(n[1], travel(s.run, 0).y)),
    ("has fallen # px", |s, n| near(n[0], travel(s.run, 0).y)),
    ("taken for a landing on top", |s, _| rise(s.run) > rise(s.other)),
    ("carries the bullet # px too far", |s, n| near(n[0], travel(s.run, 0).x - travel(s.other, 0).x)),
    ("needs # steps. Rounded down to #", |s, n| n == [s.other, s.run].map(|run| f64::from(run.state(1, 0).steps))),
    ("hits it anyway on frame #", |s, n| s.is_first(Verdict::Phantom, n[0])),
    ("A goes # px right and B goes # px left", |s, n| {
        near(n[0], travel(s.run, 0).x) && near(n[1], -travel(s.run, 1).x)
    }),
];

/// The numbers, if `text` begins with the pattern.
fn numbers_in(pattern: &str, text: &str) -> Option<Vec<f64>> {
    let mut pieces = pattern.split('#');
    let mut rest = text.strip_prefix(pieces.next()?)?;
    let mut numbers = Vec::new();
    for piece in pieces {
        let end = rest.find(|sign: char| !sign.is_ascii_digit() && !".−".contains(sign)).unwrap_or(rest.len());
        let digits = rest[..end].trim_end_matches('.');
        numbers.push(parse_number(digits)?);
        rest = rest[digits.len()..].strip_prefix(piece)?;
    }
    Some(numbers)
}

/// A few sliders, and sometimes one lane alone under any method.
fn changed_at_random(name: &str, random: &mut TestRng) -> Workspace {
    let mut workspace = open(name);
    for _ in 0..random.random_range(1..=3) {
        let controls = workspace.relevance().controls();
        let control = controls[random.random_range(0..controls.len())].clone();
        let value = (random.random_range(control.range) / control.step).round() * control.step;
        workspace.apply(Command::Set(control.param, crate::base::geometry::tidy(value)));
        workspace.apply(Command::EndGesture);
    }
    if random.random_bool(0.25) {
        workspace.apply(Command::ShowLanes(vec![Lane::new(Method::ALL[random.random_range(0..Method::ALL.len())])]));
    }
    workspace.apply(Command::GoTo(1));
    workspace
}

#[test]
fn captions_agree_with_the_run_under_any_sliders() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[13; 32]);
    let (mut times_checked, mut untrue) = ([0; CLAIMS.len()], Vec::new());
    for preset in presets::all().flat_map(|preset| [preset; 40]) {
        let workspace = changed_at_random(preset.name, &mut random);
        let (said, all) = (workspace.about(), workspace.lanes().shown());
        let is_about_sub_steps = said.starts_with("Sub-stepping") && all.len() > 1;
        let run = &all[usize::from(is_about_sub_steps)];
        let subject = Subject { scene: workspace.scene(), run, other: &all[all.len() - 1], all };
        for ((pattern, holds), times) in CLAIMS.iter().zip(&mut times_checked) {
            if let Some(numbers) = said.char_indices().find_map(|(at, _)| numbers_in(pattern, &said[at..])) {
                *times += 1;
                if !holds(&subject, &numbers) {
                    untrue.push(format!(
                        "{pattern:?} in {said:?} of {:?} {:?}",
                        subject.scene.settings, subject.scene.sprites[0].change
                    ));
                }
            }
        }
    }
    assert!(untrue.is_empty(), "{}", untrue.join("\n"));
    let unsaid: Vec<_> =
        CLAIMS.iter().zip(times_checked).filter(|(_, times)| *times == 0).map(|(claim, _)| claim.0).collect();
    assert!(unsaid.is_empty(), "never said: {unsaid:?}");
}
