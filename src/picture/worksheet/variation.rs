//! Other numbers for the same exercise, as easy by hand as the first.

use crate::base::Problem;
use crate::base::geometry::tidy;
use crate::physics::World;
use crate::run::History;
use crate::run::referee::Ruling;
use crate::scene::{Field, Key, Lane, Param, Scene, Setting};

const MOST_ATTEMPTS: u64 = 60;
/// Box tests for each lane of an attempt.
const WORK: u64 = 100_000;
/// The biggest level whose outcomes are checked. A bigger one takes too long to set up again and again.
const MOST_PLATFORMS: usize = 2000;

/// One of `choices`, the same for the same seed on every machine and in every release.
pub(super) fn pick(seed: u64, place: u64, choices: u64) -> u64 {
    // SplitMix64's mixing.
    let mut bits = seed.wrapping_add((place + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits ^ (bits >> 31)) % choices
}

/// The scene with other numbers, chosen so that the same things happen: a bullet that missed still misses.
pub(super) fn vary(scene: &Scene, sprite: usize, lanes: &[Lane], seed: u64) -> Result<Scene, Problem> {
    if scene.platforms.len() <= MOST_PLATFORMS {
        let wanted = outcomes(scene, sprite, lanes);
        for attempt in 0..MOST_ATTEMPTS {
            let varied = nudged(scene, sprite, seed, attempt)?;
            if varied != *scene && outcomes(&varied, sprite, lanes) == wanted {
                return Ok(varied);
            }
        }
    }
    nudged(scene, sprite, seed, 0)
}

/// For each lane, what the sprite hits or misses, in order.
fn outcomes(scene: &Scene, sprite: usize, lanes: &[Lane]) -> Vec<Vec<Ruling>> {
    let world = World::new(scene.clone());
    let outcome = |lane: &Lane| {
        let world = world.for_lane(*lane);
        let mut run = History::new(&world, *lane);
        run.extend(&world, WORK);
        let mut rulings: Vec<Ruling> =
            run.track(sprite).map(|state| state.ruling).filter(|ruling| *ruling != Ruling::CLEAR).collect();
        rulings.dedup();
        rulings
    };
    lanes.iter().map(outcome).collect()
}

/// Moves gravity and the speeds by a round step or two. None changes sign, or starts from nothing.
/// After the first attempt some may stay as they are, and the last attempts take small steps.
fn nudged(scene: &Scene, sprite: usize, seed: u64, attempt: u64) -> Result<Scene, Problem> {
    let mut scene = scene.clone();
    let params = [
        (Param::Setting(Setting::Gravity), true),
        (Param::Setting(Setting::JumpSpeed), scene.presses(Key::Jump)),
        (Param::Setting(Setting::MoveSpeed), scene.presses(Key::Left) || scene.presses(Key::Right)),
        (Param::Sprite(sprite, Field::ChangeX), true),
        (Param::Sprite(sprite, Field::ChangeY), true),
    ];
    for (place, (param, _)) in (attempt * params.len() as u64..).zip(params).filter(|(_, (_, is_used))| *is_used) {
        let value = scene.get(param);
        let is_multiple = |step: &f64| tidy(value / step).fract() == 0.0;
        let step = [100.0, 10.0, 5.0]
            .into_iter()
            .filter(|step| value.abs() >= 5.0 * step && attempt < MOST_ATTEMPTS / 2)
            .chain([1.0, 0.1])
            .find(is_multiple)
            .unwrap_or(0.01);
        let steps = [-2.0, -1.0, 1.0, 2.0].into_iter().chain((attempt > 0).then_some(0.0));
        let others: Vec<f64> =
            steps.map(|steps| tidy(value + steps * step)).filter(|other| other * value > 0.0).collect();
        if !others.is_empty() {
            scene.set(param, others[pick(seed, place, others.len() as u64) as usize])?;
        }
    }
    Ok(scene)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::presets;

    #[test]
    fn with_other_numbers_every_preset_still_shows_what_it_is_for() {
        let mut spoilt = Vec::new();
        for preset in presets::all() {
            let scene = preset.scene();
            let shown = if scene.view.screen.has_one_lane() { 1 } else { scene.view.lanes.len() };
            let (sprite, lanes) = (scene.main_sprite(), &scene.view.lanes[..shown]);
            for seed in 1..=8 {
                let varied = vary(&scene, sprite, lanes, seed).unwrap();
                if outcomes(&varied, sprite, lanes) != outcomes(&scene, sprite, lanes) {
                    spoilt.push((preset.name, seed));
                }
            }
        }
        assert_eq!(spoilt, []);
    }
}
