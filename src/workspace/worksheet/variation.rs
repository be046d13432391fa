//! Other numbers for the same exercise, as easy by hand as the first.

use crate::geometry::tidy;
use crate::scene::{Field, Key, Param, Problem, Scene, Setting};

/// One of `choices`, the same for the same seed on every machine and in every release.
pub(super) fn pick(seed: u64, place: u64, choices: u64) -> u64 {
    // SplitMix64's mixing.
    let mut bits = seed.wrapping_add((place + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    (bits ^ (bits >> 31)) % choices
}

/// Moves gravity and the speeds by a round step or two. None changes sign, or starts from nothing.
pub(super) fn vary(scene: &mut Scene, sprite: usize, seed: u64) -> Result<(), Problem> {
    let params = [
        (Param::Setting(Setting::Gravity), true),
        (Param::Setting(Setting::JumpSpeed), scene.presses(Key::Jump)),
        (Param::Setting(Setting::MoveSpeed), scene.presses(Key::Left) || scene.presses(Key::Right)),
        (Param::Sprite(sprite, Field::ChangeX), true),
        (Param::Sprite(sprite, Field::ChangeY), true),
    ];
    for (place, (param, _)) in (0..).zip(params).filter(|(_, (_, is_used))| *is_used) {
        let value = scene.get(param);
        let is_multiple = |step: &f64| tidy(value / step).fract() == 0.0;
        let step = [100.0, 10.0, 5.0]
            .into_iter()
            .filter(|step| value.abs() >= 5.0 * step)
            .chain([1.0, 0.1])
            .find(is_multiple)
            .unwrap_or(0.01);
        let others = [-2.0, -1.0, 1.0, 2.0].map(|steps| tidy(value + steps * step));
        let others: Vec<f64> = others.into_iter().filter(|other| other * value > 0.0).collect();
        if !others.is_empty() {
            scene.set(param, others[pick(seed, place, others.len() as u64) as usize])?;
        }
    }
    // The scene's own view was framed for its own numbers.
    scene.view.area = None;
    Ok(())
}
