mod correct;
mod habits;
mod planted;

use super::toy::{Dice, Style, ToyGame, ToyLevel, random_keys};

/// `FRAMESTEP_RANDOM_GAMES` asks for more than the usual number.
fn seeds(usual: u32) -> std::ops::Range<u32> {
    0..std::env::var("FRAMESTEP_RANDOM_GAMES").map_or(usual, |count| count.parse().unwrap())
}

fn random_game(seed: u32) -> (Style, ToyGame) {
    let mut dice = Dice::new(seed);
    let style = Style::random(&mut dice);
    let level = ToyLevel::random(&mut dice, &style, false);
    let frames = dice.pick(&[60, 300, 900]);
    let keys = random_keys(&mut dice, frames);
    (style, ToyGame::play(style, level, &keys, dice))
}

#[track_caller]
fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{}\n{} faults", faults.join("\n"), faults.len());
}
