//! Which of a recording's boxes are the player and the solids.

use super::Recording;
use crate::base::Problem;
use crate::base::text::one_line;
use crate::my_game::track::SolidKind;

/// Which box is the player, and which stop it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roles {
    /// An index into the recording's candidates.
    pub player: Option<usize>,
    /// The kind of each of the recording's groups, or `None` for boxes that stop nothing.
    pub groups: Vec<Option<SolidKind>>,
}

impl Recording {
    /// The recorder's guess, but for what the user names. Named solids replace the guessed ones.
    pub fn roles(&self, player: Option<&str>, solids: &[String]) -> Result<Roles, Problem> {
        let mut roles = self.guess.clone();
        // A candidate is called after its class, so the variable that the recorder was given is not among the names.
        let is_found_already = |given: &str| self.guess.player.is_some() && self.named_player.as_deref() == Some(given);
        if let Some(given) = player.filter(|given| !is_found_already(given)) {
            if self.named_player.as_deref() == Some(given) {
                let what = format!("nothing called `{}` had a box when the game was recorded", one_line(given, 60));
                return Err(Problem::new(
                    what,
                    "Leave `--player` out, and `framestep check` lists the boxes that moved.",
                ));
            }
            roles.player = Some(named("player", given, self.candidates.iter().map(String::as_str))?[0]);
        }
        if !solids.is_empty() {
            roles.groups.fill(None);
        }
        for given in solids {
            for group in named("solids", given, self.groups.iter().map(|group| group.name.as_str()))? {
                roles.groups[group] = self.guess.groups[group].or(Some(SolidKind::Box));
            }
        }
        Ok(roles)
    }
}

/// The indices of the names that are `given`, or failing that, have it as a word: `walls` is in `self.walls, game.py
/// line 50`.
fn named<'a>(what: &str, given: &str, names: impl Iterator<Item = &'a str> + Clone) -> Result<Vec<usize>, Problem> {
    let words = |name: &str| {
        let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        words.fold(" ".to_owned(), |joined, word| joined + &word.to_lowercase() + " ")
    };
    let wanted = words(given);
    let tests: [&dyn Fn(&str) -> bool; 3] =
        [&|name| name == given, &|name| words(name.split(',').next().unwrap_or(name)).contains(&wanted), &|name| {
            words(name).contains(&wanted)
        }];
    let passing = |test: &dyn Fn(&str) -> bool| -> Vec<usize> {
        names.clone().enumerate().filter(|(_, name)| test(name)).map(|(index, _)| index).collect()
    };
    let found = tests.into_iter().map(passing).find(|found| !found.is_empty() && wanted != " ");
    found.ok_or_else(|| {
        let choices: Vec<String> = names.clone().take(12).map(|name| format!("`{name}`")).collect();
        let again = format!("record the game again with `--{what} NAME`");
        let remedy = match choices[..] {
            [] => format!("It holds no such boxes, so {again}."),
            _ => format!("Choose from {}, or {again}.", choices.join("; ")),
        };
        Problem::new(format!("the recording has no {what} called `{}`", one_line(given, 60)), remedy)
    })
}
