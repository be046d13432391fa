//! Seeded property tests. Scenes are built on a coarse lattice, so that flush edges, seams and
//! exact corners are common, and then scaled by a decimal that f64 cannot hold.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::geometry::{DVec2, dvec2, tidy};
use crate::base::text::Named;
use crate::scene::{Key, KeyPress, Lag, Mistake, Place, Platform, Response, Settings, Sprite};

fn pair(range: std::ops::Range<i32>) -> impl Strategy<Value = DVec2> {
    (range.clone(), range).prop_map(|(x, y)| dvec2(x.into(), y.into()))
}

prop_compose! {
    pub(super) fn any_scene()(
        unit in prop::sample::select(vec![1.0, 0.1, 0.7, 3.3]),
        origin in prop::sample::select(vec![0.0, 0.3, -9_000_000.0]),
        (start, size, change) in (pair(-12..12), pair(1..6), pair(-30..30)),
        platforms in vec((pair(-6..6), pair(1..5)), 1..14),
        gravity in prop::sample::select(vec![0.0, 0.6, 2.0]),
        on_hit in prop::sample::select(vec![Response::Slide, Response::Slide, Response::Bounce, Response::Stop, Response::Remove]),
        keys in vec((prop::sample::select(Key::ALL), 1..12_u32, 1..5_u32), 0..4),
        lag in (1..12_u32, 1..6_u8),
    ) -> Scene {
        let platform = |(at, size): (DVec2, DVec2)| Platform::new(String::new(), Place::from_corner(origin + at * 8.0 * unit, size * 4.0 * unit));
        let place = Place::from_corner(origin + start * 4.0 * unit, size * 2.0 * unit);
        Scene {
            settings: Settings {
frames: 12,
            gravity: tidy(gravity * unit),
..Settings::default()
},
            sprites: vec![Sprite { change: DVec2::map(change * unit, tidy), on_hit, player: true, ..Sprite::new(String::new(), place) }],
            platforms: platforms.into_iter().map(platform).collect(),
            keys: keys.into_iter().map(|(key, frame, hold): (Key, u32, u32)| KeyPress { key, frame, hold }).collect(),
            lags: vec![Lag { frame: lag.0, dt: lag.1.into() }],
            ..Scene::default()
        }
    }
}

pub(super) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() }
}

/// Worked out here from edges alone, so as not to trust the geometry under test.
fn is_inside(scene: &Scene, center: DVec2) -> bool {
    let half = scene.sprites[0].place.size / 2.0;
    scene.platforms.iter().any(|Platform { place, .. }| {
        (center + half - place.position).min(place.position + place.size - (center - half)).min_element() > 1e-6
    })
}

fn mirrored(scene: &Scene) -> Scene {
    let mut mirror = scene.clone();
    let places = mirror.platforms.iter_mut().map(|platform| &mut platform.place).chain([&mut mirror.sprites[0].place]);
    places.for_each(|place| place.position.x = tidy(-place.position.x - place.size.x));
    mirror.sprites[0].change.x *= -1.0;
    for press in &mut mirror.keys {
        press.key = [Key::Right, Key::Left, Key::Jump][press.key as usize];
    }
    mirror
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn swept_never_tunnels_or_ends_inside(scene in any_scene()) {
        let (world, history) = (World::new(scene.clone()), run(&scene, Method::Swept));
        for frame in 1..=scene.settings.frames {
            let state = history.state(frame, 0);
            prop_assert!(!matches!(state.ruling.verdict, Verdict::Tunnelled | Verdict::Phantom));
            prop_assert!(!is_inside(&scene, state.body.center));
            for leg in history.replay(&world, frame, 0).legs.iter().filter(|leg| leg.kind == crate::physics::LegKind::Sweep) {
                prop_assert!((0..=40).all(|part| !is_inside(&scene, leg.from.lerp(leg.to, f64::from(part) / 40.0))));
            }
        }
    }

    #[test]
    fn the_centre_line_never_tunnels_or_ends_buried(scene in any_scene()) {
        for verdict in &verdicts(&run(&scene, Method::Segment))[2..] {
            prop_assert!(matches!(verdict, Verdict::Hit | Verdict::Clipped | Verdict::Clear));
        }
    }

    #[test]
    fn a_resting_sprite_stays_put(mut scene in any_scene(), weight in 0.0..1.0_f64) {
        let floor = scene.platforms[0].place;
        (scene.keys, scene.lags, scene.settings.frames) = (Vec::new(), Vec::new(), 40);
        let sprite = &mut scene.sprites[0];
        sprite.place.position = (floor.position - dvec2(0.0, sprite.place.size.y)).map(tidy);
        (sprite.change, sprite.on_hit) = (DVec2::ZERO, Response::Slide);
        // Any gravity that does not carry it past the floor in one frame.
        scene.settings.gravity = weight * sprite.place.size.y;
        let start = sprite.place.center();
        if !is_inside(&scene, start) {
            for method in BOX_METHODS {
                prop_assert!(run(&scene, method).track(0).all(|state| state.body.center == start), "{method:?}");
            }
        }
    }

    #[test]
    fn a_mirrored_scene_gives_a_mirrored_run(scene in any_scene()) {
        for method in Method::MAIN {
            let (history, mirror) = (run(&scene, method), run(&mirrored(&scene), method));
            // Ties on the way out of a platform go left, so the mirror holds only outside them.
            for (state, image) in history.track(0).zip(mirror.track(0)).take_while(|(state, _)| state.ruling.verdict != Verdict::StartedInside) {
                let flip = dvec2(-1.0, 1.0);
                prop_assert!(state.body.center.abs_diff_eq(image.body.center * flip, 1e-6), "{method:?}");
                prop_assert_eq!(state.body.change, image.body.change * flip);
                prop_assert_eq!((state.ruling.verdict, state.on_platform), (image.ruling.verdict, image.on_platform));
            }
        }
    }

    #[test]
    fn walking_a_tile_map_finds_what_testing_every_tile_finds(
        mut scene in any_scene(),
        tiles in vec((pair(-9..9), prop::bool::weighted(0.1)), 60..120),
        mistakes in prop::sample::subsequence(Mistake::ALL, 0..2),
    ) {
        // Tiles in no order, some of them twice, so that ties are common and the file order matters.
        let sprite = scene.sprites[0].place;
        let size = DVec2::splat(sprite.size.max_element());
        let origin = (sprite.position / size).round();
        let tile = |(at, one_way)| Platform { one_way, ..Platform::new(String::new(), Place::from_corner((origin + at) * size, size)) };
        scene.platforms.truncate(2);
        scene.platforms.extend(tiles.into_iter().map(tile));
        scene.settings.frames = 4;
        let worlds = [false, true].map(|allows_grid| World::with_grid(scene.clone(), allows_grid));
        for method in Method::MAIN {
            let [mut plain, mut indexed] = worlds.each_ref().map(|world| History::new(world, Lane::new(method).with(mistakes.clone())));
            plain.extend(&worlds[0], u64::MAX);
            indexed.extend(&worlds[1], u64::MAX);
            for frame in 0..=scene.settings.frames {
                let [a, b] = [&plain, &indexed].map(|history| history.state(frame, 0));
                prop_assert_eq!((a.body, a.ruling, a.on_platform), (b.body, b.ruling, b.on_platform));
                prop_assert_eq!(plain.frame(frame).hits(0), indexed.frame(frame).hits(0));
            }
        }
    }

    #[test]
    fn the_grid_finds_what_testing_every_platform_finds(scene in any_scene()) {
        // Enough platforms, far out of the way, to switch the grid on.
        let mut padded = scene.clone();
        let far = |index| Platform::new(String::new(), Place::from_corner(dvec2(5e6, 5e6 + f64::from(index)), DVec2::splat(1.0 + f64::from(index % 9))));
        padded.platforms.extend((0..120).map(far));
        for method in Method::MAIN {
            let (plain, indexed) = (run(&scene, method), run(&padded, method));
            for frame in 0..=scene.settings.frames {
                let [a, b] = [&plain, &indexed].map(|history| history.state(frame, 0));
                prop_assert_eq!((a.body, a.ruling, a.on_platform), (b.body, b.ruling, b.on_platform));
                prop_assert_eq!(plain.frame(frame).hits(0), indexed.frame(frame).hits(0));
            }
        }
    }
}
