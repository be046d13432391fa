//! The settings for conventions and feel, on seeded random scenes, against exact arithmetic.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::exact_model::{Down, Exact, ExactBlock, Game, ONE, Rules, Way};
use super::properties::seeded;
use super::*;
use crate::base::geometry::{DVec2, dvec2};
use crate::base::text::Named;
use crate::scene::{Key, KeyPress, Mistake, Place, Platform, Response, Sprite};

const FRAMES: u32 = 50;

fn tenths(choices: &'static [Exact]) -> impl Strategy<Value = Exact> {
    select(choices).prop_map(|tenths| tenths * ONE / 10)
}

prop_compose! {
    fn any_rules()(
        (dt, gravity) in (tenths(&[10, 10, 5, 20]), tenths(&[6, 10, 13, 40])),
        (jump_speed, move_speed) in (tenths(&[30, 72, 120]), tenths(&[20, 43, 160])),
        (x_first, max_fall_speed) in (any::<bool>(), option::of(tenths(&[0, 30, 77, 200]))),
        (acceleration, friction) in (option::of(tenths(&[0, 3, 10, 70])), option::of(tenths(&[0, 2, 10, 70]))),
        jump_cut in tenths(&[10, 10, 5, 4, 0]),
        (coyote_frames, jump_buffer, air_jumps) in (0..7_u32, 0..7_u32, 0..3_u32),
    ) -> Rules {
        Rules {
            dt, gravity, jump_speed, move_speed, x_first, max_fall_speed, acceleration, friction, jump_cut,
            coyote_frames, jump_buffer, air_jumps,
        }
    }
}

/// On a coarse lattice, so that flush edges and exact corners are common.
fn any_platform() -> impl Strategy<Value = ExactBlock> {
    let block = |(left, top, width, height): (Exact, Exact, Exact, Exact)| ExactBlock {
        corner: [left * 8 * ONE, top * 8 * ONE],
        size: [width * 2 * ONE, height * 2 * ONE],
    };
    (-12..12_i128, -6..14_i128, 1..30_i128, 1..8_i128).prop_map(block)
}

fn any_presses() -> impl Strategy<Value = Vec<KeyPress>> {
    let presses = |keys: &'static [Key], longest: u32, most: usize| {
        vec((select(keys), 1..FRAMES, 1..longest).prop_map(|(key, frame, hold)| KeyPress { key, frame, hold }), 1..most)
    };
    (presses(&[Key::Left, Key::Right], 20, 5), presses(&[Key::Jump], 6, 7))
        .prop_map(|(walks, jumps)| [walks, jumps].concat())
}

fn decimal(value: Exact) -> f64 {
    value as f64 / ONE as f64
}

fn pair([x, y]: [Exact; 2]) -> DVec2 {
    dvec2(decimal(x), decimal(y))
}

/// The settings go in as text, as a user gives them.
fn scene_of(rules: &Rules, body: ExactBlock, platforms: &[ExactBlock], keys: &[KeyPress]) -> Scene {
    let place = |block: &ExactBlock| Place::from_corner(pair(block.corner), pair(block.size));
    let mut scene = Scene {
        sprites: vec![Sprite { player: true, ..Sprite::new(String::new(), place(&body)) }],
        platforms: platforms.iter().map(|block| Platform::new(String::new(), place(block))).collect(),
        keys: keys.to_vec(),
        ..Scene::default()
    };
    let limit = |limit: Option<Exact>| limit.map_or("none".to_owned(), |limit| decimal(limit).to_string());
    for assignment in [
        format!("frames={FRAMES}"),
        format!("dt={}", decimal(rules.dt)),
        format!("gravity={}", decimal(rules.gravity)),
        format!("jump_speed={}", decimal(rules.jump_speed)),
        format!("move_speed={}", decimal(rules.move_speed)),
        format!("axis_order={}", if rules.x_first { "x-first" } else { "y-first" }),
        format!("max_fall_speed={}", limit(rules.max_fall_speed)),
        format!("acceleration={}", limit(rules.acceleration)),
        format!("friction={}", limit(rules.friction)),
        format!("jump_cut={}", decimal(rules.jump_cut)),
        format!("coyote_frames={}", rules.coyote_frames),
        format!("jump_buffer={}", rules.jump_buffer),
        format!("air_jumps={}", rules.air_jumps),
    ] {
        scene.assign(&assignment).unwrap();
    }
    scene
}

fn down_on(keys: &[KeyPress], frame: u32) -> Down {
    let is_down =
        |key| keys.iter().any(|press| press.key == key && (press.frame..press.frame + press.hold).contains(&frame));
    Down { left: is_down(Key::Left), right: is_down(Key::Right), jump: is_down(Key::Jump) }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_frame_agrees_with_exact_arithmetic(
        rules in any_rules(),
        mut platforms in vec(any_platform(), 2..14),
        keys in any_presses(),
    ) {
        let body = ExactBlock { corner: [0, -8 * ONE], size: [6 * ONE, 8 * ONE] };
        platforms.retain(|platform| !platform.overlaps(body));
        platforms.push(ExactBlock { corner: [-10 * ONE, 0], size: [26 * ONE, 4 * ONE] });
        let scene = scene_of(&rules, body, &platforms, &keys);
        let ways = [Way::Discrete, Way::Discrete, Way::Substep, Way::Swept];
        for (method, way) in [Method::Discrete, Method::Mask, Method::Substep, Method::Swept].into_iter().zip(ways) {
            let (history, mut game) = (run(&scene, method), Game::new(&rules, &platforms, body));
            for frame in 1..=FRAMES {
                game.step(way, down_on(&keys, frame));
                let (state, center) = (history.state(frame, 0), pair(game.body.corner) + pair(body.size) / 2.0);
                let place = format!("{} on frame {frame}: {:?}", method.name(), state.body);
                prop_assert!(state.body.center.abs_diff_eq(center, 1e-6), "{place}, not at {center}");
                prop_assert!(state.body.change.abs_diff_eq(pair(game.change), 1e-6), "{place}, not {:?}", game.change);
                prop_assert_eq!(state.body.jump.outcome.is_jump(), game.has_jumped, "{}", place);
                if let Some(has_tunnelled) = game.has_tunnelled {
                    prop_assert_eq!(state.ruling.verdict == Verdict::Tunnelled, has_tunnelled, "{}", place);
                }
            }
        }
    }

    /// With no keys and no gravity, nothing else tells the axes apart.
    #[test]
    fn x_first_is_y_first_with_the_axes_swapped(
        platforms in vec((any_platform(), -3..4_i8), 1..10),
        (change_x, change_y) in (-300..300_i16, -300..300_i16),
        mistake in option::of(select(&[Mistake::IntRectTruncate, Mistake::IntRectRound, Mistake::StepsRoundedDown][..])),
    ) {
        let build = |turn: fn(DVec2) -> DVec2, order: &str| {
            let place = |corner, size| Place::from_corner(turn(corner), turn(size));
            let change = turn(dvec2(change_x.into(), change_y.into()) / 10.0);
            let sprite = Sprite::new(String::new(), place(dvec2(0.3, 20.1), dvec2(6.0, 8.0)));
            // One platform at most moves, on both axes at odd speeds: ties and riding do favour y.
            let platform = |(index, (block, speed)): (usize, &(ExactBlock, i8))| Platform {
                change: turn(dvec2(1.37, 0.71) * if index == 0 { f64::from(*speed) } else { 0.0 }),
                ..Platform::new(String::new(), place(pair(block.corner) + 0.013, pair(block.size)))
            };
            let mut scene = Scene {
                sprites: vec![Sprite { change, on_hit: Response::Stop, ..sprite }],
                platforms: platforms.iter().enumerate().map(platform).collect(),
                ..Scene::default()
            };
            scene.assign("frames=8").unwrap();
            scene.assign(order).unwrap();
            scene
        };
        let swap: fn(DVec2) -> DVec2 = |pair| dvec2(pair.y, pair.x);
        let (usual, swapped) = (build(|pair| pair, "axis_order=y-first"), build(swap, "axis_order=x-first"));
        for method in [Method::Discrete, Method::Mask, Method::Substep] {
            let lane = Lane::new(method).with(mistake);
            for (usual, swapped) in run_lane(&usual, lane).track(0).zip(run_lane(&swapped, lane).track(0)) {
                prop_assert_eq!((usual.body.center, usual.ruling), (swap(swapped.body.center), swapped.ruling));
            }
        }
    }
}

#[test]
fn both_axes_at_once_has_no_order() {
    let lane = Lane::new(Method::Discrete).with([Mistake::BothAxesAtOnce]);
    let end = |order: &str| {
        let settings = format!("frames=1; axis_order='{order}'");
        let scene = scene(&settings, [0.0, 0.0, 10.0, 10.0], "change_x=8; change_y=8", &[[15.0, 15.0, 20.0, 20.0]]);
        run_lane(&scene, lane).state(1, 0).body.center
    };
    assert_eq!([end("x-first"), end("y-first")], [dvec2(13.0, 10.0); 2]);
}
