//! Squeezes, file order, and many sprites that hit each other.

use proptest::collection::vec;
use proptest::prelude::*;

use super::properties::seeded;
use super::world::any_world;
use super::*;
use crate::base::geometry::{dvec2, tidy};
use crate::base::text::Named;
use crate::run::{Simulation, crowd};
use crate::scene::{Item, Response, Sprite};
use Method::Swept;

const BOX: [f64; 4] = [0.0, 0.0, 10.0, 10.0];
const MUTUAL: &str = "group='g'; hits=['g']";

fn another(left: f64, top: f64, more: &str) -> String {
    format!("[[sprite]]; left={left}; top={top}; width=10; height=10; {more}")
}

fn lefts(history: &History, frame: u32) -> Vec<f64> {
    history.frame(frame).sprites.iter().map(|state| state.body.center.x - 5.0).collect()
}

#[test]
fn a_ball_far_faster_than_the_paddle_is_crushed_when_the_gap_closes() {
    let walls = [[-20.0, -5.0, 20.0, 20.0], [12.5, -5.0, 4.0, 20.0]];
    let mut scene = scene("frames=4", BOX, "change_x=5000; on_hit='bounce'", &walls);
    scene.assign("platform2.change_x=-1").unwrap();
    let history = run(&scene, Swept);
    // The 2.5 px of room are gone halfway through frame 3.
    assert_eq!(verdicts(&history)[1..], [Verdict::Hit, Verdict::Hit, Verdict::Crushed, Verdict::Clear]);
    assert_eq!(lefts(&history, 3), [0.0]);
}

#[test]
fn a_row_of_crates_is_pushed_along_and_crushed_from_the_wall_end() {
    let row = format!("{MUTUAL}; {}; {}", another(10.0, 0.0, MUTUAL), another(20.0, 0.0, MUTUAL));
    let mut scene = scene("frames=3", BOX, &row, &[[-20.0, -5.0, 20.0, 20.0], [40.0, -5.0, 20.0, 20.0]]);
    scene.assign("platform1.change_x=4").unwrap();
    for method in BOX_METHODS {
        let history = run(&scene, method);
        assert_eq!(lefts(&history, 2), [8.0, 18.0, 28.0], "{method:?}");
        let alive: Vec<bool> = history.frame(3).sprites.iter().map(SpriteState::alive).collect();
        assert_eq!(alive, [true, true, false], "{method:?}");
        assert_eq!(history.state(3, 2).ruling.with, Some(Item::Platform(1)), "{method:?}");
        assert_eq!(lefts(&history, 3)[2], 30.0, "{method:?}");
    }
}

#[test]
fn two_that_can_hit_each_other_are_both_put_back_to_where_they_met() {
    let pair = format!("change_x=12; {MUTUAL}; {}", another(22.0, 0.0, &format!("change_x=-4; {MUTUAL}")));
    // The 12 px gap closes at 16 px a frame, so they meet at t = 0.75.
    for method in BOX_METHODS {
        assert_eq!(lefts(&run(&scene("frames=1", BOX, &pair, &[]), method), 1), [9.0, 19.0], "{method:?}");
    }
}

#[test]
fn a_pair_that_starts_overlapped_is_not_parted_through_a_wall() {
    let pair = format!("hits=['g']; {}", another(4.0, 0.0, "group='g'"));
    let scene = scene("frames=1", BOX, &pair, &[[-2.0, -5.0, 1.0, 20.0]]);
    for method in BOX_METHODS {
        assert_eq!(lefts(&run(&scene, method), 1), [-1.0, 9.0], "{method:?}");
    }
}

fn work_to_the_end(scene: Scene, method: Method) -> Result<u64, crate::run::Stop> {
    let world = World::new(scene);
    let mut simulation = Simulation::new(&world, Lane::new(method));
    while simulation.advance(&world) {
        let is_sound = |state: &SpriteState| state.ruling.verdict != Verdict::Tunnelled;
        assert!(method != Swept || simulation.frame().sprites.iter().all(is_sound));
    }
    simulation.ending().map_or(Ok(simulation.work_done()), |ending| Err(ending.stop.clone()))
}

#[test]
fn a_pile_of_30_and_300_balls_run_to_their_end_in_every_method() {
    let pile = include_str!("../../../tests/fixtures/crowds/pile-of-30.toml");
    let balls = include_str!("../../../tests/fixtures/crowds/balls-300.toml");
    for text in [pile, balls] {
        for &method in Method::ALL {
            let work = work_to_the_end(Scene::parse(text, "test").unwrap(), method);
            assert!(work.as_ref().is_ok_and(|work| *work < crate::scene::limits::WORK / 4), "{method:?}: {work:?}");
        }
    }
}

#[test]
fn ten_times_the_sprites_take_about_ten_times_the_work() {
    for (on_hit, gravity) in [(Response::Slide, 0.6), (Response::Bounce, 0.0)] {
        for method in Method::MAIN {
            let [few, many] = [60, 600].map(|count| work_to_the_end(crowd(count, on_hit, gravity), method).unwrap());
            println!("{on_hit:?} under {method:?}: {:.1} times the work", many as f64 / few as f64);
            assert!(many < 15 * few, "{on_hit:?} under {method:?}: {few} and {many}");
        }
    }
}

prop_compose! {
    /// A world on the lattice, with many more sprites, in two groups that may hit either or both.
    fn any_crowd(most: usize)(
        scene in any_world(),
        others in vec(([-10..10_i32, -10..10, -9..10, -9..10], 0..8_usize, 0..4_usize), 1..most),
    ) -> Scene {
        let mut scene: Scene = scene;
        let unit = scene.sprites[0].place.size.min_element() / 2.0;
        for (index, ([x, y, change_x, change_y], response, hits)) in others.into_iter().enumerate() {
            let mut other = Sprite { player: false, ..scene.sprites[0].clone() };
            other.place.position = (other.place.position + dvec2(x.into(), y.into()) * unit).map(tidy);
            other.change = (dvec2(change_x.into(), change_y.into()) * unit).map(tidy);
            other.on_hit = *Response::ALL.get(response).unwrap_or(&[Response::Slide, Response::Bounce][response % 2]);
            other.group = Some(["it", "them"][index % 2].to_owned());
            other.hits = [&["it"][..], &["them"], &["it", "them"], &["it", "them"]][hits].iter().map(|group| (*group).to_owned()).collect();
            scene.sprites.push(other);
        }
        scene
    }
}

/// Takes every box and speed off the lattice by an amount of its own, so that nothing ties by chance.
fn without_ties(mut scene: Scene) -> Scene {
    let unit = scene.sprites[0].place.size.min_element() / 2.0;
    let mut count = 0.0_f64;
    let mut nudge = || {
        count += 1.0;
        dvec2((count * 2.0 + 0.3).sqrt().fract(), (count * 3.0 + 0.7).sqrt().fract()) * unit
    };
    for sprite in &mut scene.sprites {
        sprite.place.position += nudge();
        sprite.place.size += nudge();
        sprite.change += nudge();
    }
    for platform in &mut scene.platforms {
        platform.place.position += nudge();
        platform.place.size += nudge();
        if platform.moves() {
            platform.change += nudge();
        }
    }
    scene
}

/// Whether a sprite may have met two things at the very same moment. A sweep gives each hit's
/// time. In steps, a sprite that was left touching something meets it again at time 0.
fn may_have_tie(history: &History, frame: u32) -> bool {
    let this_frame = history.frame(frame);
    (0..this_frame.sprites.len()).any(|sprite| {
        let hits = this_frame.hits(sprite);
        let has_simultaneous_hits = hits.windows(2).any(|pair| pair[1].time - pair[0].time < 1e-7);
        let was_touching = !history.frame(frame - 1).hits(sprite).is_empty();
        has_simultaneous_hits && (history.lane().method.follows_path() || was_touching)
    })
}

/// `FRAMESTEP_CASES` asks for more.
fn cases(usual: u32) -> ProptestConfig {
    let cases = std::env::var("FRAMESTEP_CASES").map_or(usual, |count| count.parse().unwrap());
    ProptestConfig { max_shrink_iters: 400, ..seeded(cases) }
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn swept_never_tunnels_in_a_crowd(scene in any_crowd(8)) {
        let history = run(&scene, Swept);
        for frame in 1..=history.last_frame() {
            for (sprite, state) in history.frame(frame).sprites.iter().enumerate() {
                let is_wrong = matches!(state.ruling.verdict, Verdict::Tunnelled | Verdict::Phantom);
                prop_assert!(!is_wrong, "frame {frame}, sprite {sprite}: {state:?} {:?}", history.frame(frame).hits(sprite));
            }
        }
    }

    #[test]
    fn file_order_breaks_ties_and_nothing_else(scene in any_crowd(4), turn in 0..14_usize) {
        let scene = without_ties(scene);
        let mut reordered = scene.clone();
        reordered.sprites.reverse();
        reordered.platforms.reverse();
        reordered.platforms.rotate_left(turn % scene.platforms.len());
        for method in Method::MAIN {
            let history = run(&scene, method);
            let other = run(&reordered, method);
            let is_tied = |frame: u32| may_have_tie(&history, frame) || may_have_tie(&other, frame);
            for frame in (1..=scene.settings.frames).take_while(|frame| !is_tied(*frame)) {
                for (a, b) in history.frame(frame).sprites.iter().zip(other.frame(frame).sprites.iter().rev()) {
                    let is_same = a.body.center.abs_diff_eq(b.body.center, 1e-5) && a.body.change == b.body.change;
                    prop_assert!(is_same && a.ruling.verdict == b.ruling.verdict, "{method:?}, frame {frame}: {a:?} {b:?}");
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn the_broad_phase_finds_what_testing_every_pair_finds(mut scene in any_crowd(24)) {
        scene.settings.frames = 4;
        let worlds = [false, true].map(|allows_grid| World::with_grid(scene.clone(), allows_grid));
        for method in Method::MAIN {
            let [mut plain, mut indexed] = worlds.each_ref().map(|world| Simulation::new(world, Lane::new(method)));
            while plain.advance(&worlds[0]) && indexed.advance(&worlds[1]) {
                for (sprite, (a, b)) in plain.frame().sprites.iter().zip(indexed.frame().sprites).enumerate() {
                    prop_assert_eq!((a.body, a.ruling), (b.body, b.ruling), "{:?}", method);
                    prop_assert_eq!(plain.frame().hits(sprite), indexed.frame().hits(sprite));
                }
            }
        }
    }
}
