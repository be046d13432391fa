//! Which of a recording's boxes are the player and the solids.

use super::Recording;
use crate::base::Problem;
use crate::base::text::one_line;
use crate::my_game::track::SolidKind;

/// The most names that an error offers.
const MOST_CHOICES: usize = 12;

/// Which box is the player, and which stop it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Roles {
    /// The chosen box.
    pub player: Option<usize>,
    /// The kind of each of the recording's groups, or `None` for boxes that stop nothing.
    pub groups: Vec<Option<SolidKind>>,
}

impl Recording {
    /// The recorder's guess, but for what the user names. Named solids replace the guessed ones.
    pub fn roles(&self, player: Option<&str>, solids: &[String]) -> Result<Roles, Problem> {
        let mut roles = self.guess.clone();
        // Version 1 calls a box after its class, so the variable that the recorder was given is not among the names.
        let is_found_already = |given: &str| self.guess.player.is_some() && self.named_player.as_deref() == Some(given);
        if let Some(given) = player.filter(|given| !is_found_already(given)) {
            roles = self.roles_for(self.box_called(given)?);
        }
        if !solids.is_empty() {
            roles.groups.fill(None);
        }
        for given in solids {
            let groups = self.groups.iter().map(|group| (group.name.as_str(), &group.words[..]));
            for group in named("solids", given, groups)? {
                roles.groups[group] = self.guess.groups[group].or(Some(SolidKind::Box));
            }
        }
        Ok(roles)
    }

    /// The roles with any box chosen. What stops the guessed player stops another box only if the game tests the two.
    pub fn roles_for(&self, index: usize) -> Roles {
        let mut roles = Roles { player: Some(index), ..self.guess.clone() };
        // Version 1 does not say what a test was against, but tests each of its named boxes as it would the player.
        let is_like_player = self.guess.player == Some(index) || self.version == 1 && self.boxes[index].has_own_name;
        if !is_like_player {
            let tested = self.tested_groups(index);
            (0..roles.groups.len())
                .filter(|group| !tested.contains(group))
                .for_each(|group| roles.groups[group] = None);
        }
        roles
    }

    /// A box by its own name or words, or else by its group's. Of several, it is the player or the first that moves.
    fn box_called(&self, given: &str) -> Result<usize, Problem> {
        let own = self.named_boxes().map(|index| (&self.boxes[index].name, &self.boxes[index].words, vec![index]));
        let groups = self.groups.iter().map(|group| (&group.name, &group.words, group.boxes.clone()));
        let has_places = |boxes: &[usize]| boxes.iter().any(|index| !self.boxes[*index].places.is_empty());
        let choices: Vec<_> = own.chain(groups).filter(|(.., boxes)| has_places(boxes)).collect();
        let found = named("player", given, choices.iter().map(|(name, words, _)| (name.as_str(), &words[..])));
        if found.is_err() && self.named_player.as_deref() == Some(given) {
            let what = format!("nothing called `{}` had a box when the game was recorded", one_line(given, 60));
            return Err(Problem::new(what, "Leave `--player` out, and `framestep check` lists the boxes that moved."));
        }
        let boxes: Vec<usize> = found?.into_iter().flat_map(|choice| choices[choice].2.iter().copied()).collect();
        let player = self.guess.player.filter(|player| boxes.contains(player));
        Ok(player.or_else(|| boxes.iter().copied().find(|index| self.boxes[*index].has_moved())).unwrap_or(boxes[0]))
    }
}

/// A name, and other words that it goes by.
type Called<'a> = (&'a str, &'a [String]);

/// The indices of the names that are `given`, or failing that, have it as a word: `walls` is in `self.walls, game.py
/// line 50`.
fn named<'a>(what: &str, given: &str, names: impl Iterator<Item = Called<'a>> + Clone) -> Result<Vec<usize>, Problem> {
    let words = |name: &str| {
        let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        words.fold(" ".to_owned(), |joined, word| joined + &word.to_lowercase() + " ")
    };
    let wanted = words(given);
    let has_it = |text: &str| words(text).contains(&wanted);
    let tests: [&dyn Fn(Called<'_>) -> bool; 5] = [
        &|(name, _)| name == given,
        &|(_, others)| others.iter().any(|other| other == given),
        &|(name, _)| name.split([',', '.']).any(|part| words(part) == wanted) && has_it(before_comma(name)),
        &|(name, others)| has_it(before_comma(name)) || others.iter().any(|other| has_it(other)),
        &|(name, _)| has_it(name),
    ];
    let passing = |test: &dyn Fn(Called<'_>) -> bool| -> Vec<usize> {
        names.clone().enumerate().filter(|(_, called)| test(*called)).map(|(index, _)| index).collect()
    };
    let found = tests.into_iter().map(passing).find(|found| !found.is_empty() && wanted != " ");
    found.ok_or_else(|| {
        let mut choices: Vec<String> = Vec::new();
        for choice in names.clone().map(|(name, _)| format!("`{name}`")) {
            if choices.len() < MOST_CHOICES && !choices.contains(&choice) {
                choices.push(choice);
            }
        }
        let again = format!("record the game again with `--{what} NAME`");
        let remedy = match choices[..] {
            [] => format!("It holds no such boxes, so {again}."),
            _ => format!("Choose from {}, or {again}.", choices.join("; ")),
        };
        Problem::new(format!("the recording has no {what} called `{}`", one_line(given, 60)), remedy)
    })
}

/// Version 1 ends a group's name with a comma and its line.
fn before_comma(name: &str) -> &str {
    name.split(',').next().unwrap_or(name)
}
