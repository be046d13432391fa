mod contact;
mod correct;
mod habits;
mod planted;
mod toy;

use toy::{Dice, Style, ToyGame, ToyLevel, random_keys};

/// `FRAMESTEP_RANDOM_GAMES` asks for more than the usual number, and `FRAMESTEP_FIRST_SEED` for other games.
fn seeds(usual: u32) -> std::ops::Range<u32> {
    let setting = |name: &str, default: u32| std::env::var(name).map_or(default, |number| number.parse().unwrap());
    let first = setting("FRAMESTEP_FIRST_SEED", 0);
    first..first + setting("FRAMESTEP_RANDOM_GAMES", usual)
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
