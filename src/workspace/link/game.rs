//! A link that holds a recording, with its roles.

use std::sync::Arc;

use super::{WITH_RECORDING, join};
use crate::base::{Problem, SceneError};
use crate::my_game::recording::{RecordedGame, Recording, Roles};
use crate::my_game::track::SolidKind;

const LETTERS: [(char, Option<SolidKind>); 4] =
    [('s', Some(SolidKind::Box)), ('o', Some(SolidKind::OneWay)), ('m', Some(SolidKind::Mask)), ('n', None)];
const NO_PLAYER: &str = "none";

/// The fragment, with its `#`. Whoever has it can read the game's source.
pub fn write_recording(game: &RecordedGame, fields: &[(String, String)]) -> Result<String, Problem> {
    let (roles, guess) = (&game.roles, &game.recording.guess);
    let mut all = Vec::new();
    if roles.player != guess.player {
        let place = in_link_order(&game.recording).position(|index| Some(index) == roles.player);
        all.push(("player".to_owned(), place.map_or(NO_PLAYER.to_owned(), |place| (place + 1).to_string())));
    }
    if roles.groups != guess.groups {
        let letter = |kind: &Option<SolidKind>| LETTERS.iter().find(|(_, own)| own == kind).map(|(letter, _)| *letter);
        all.push(("solids".to_owned(), roles.groups.iter().filter_map(letter).collect()));
    }
    all.extend_from_slice(fields);
    join(WITH_RECORDING, None, Some(("recording", &game.recording.text)), &all).map_err(|_| {
        Problem::new("this recording is too large for a link", "Send its .framestep file, or record a shorter game.")
    })
}

pub(super) fn read(text: String, player: Option<String>, solids: Option<String>) -> Result<RecordedGame, SceneError> {
    const ORIGIN: &str = "The link's recording";
    let recording = Recording::parse(text, ORIGIN)?;
    let roles = roles(&recording, player, solids).ok_or_else(|| super::cut_off().within("The link"))?;
    RecordedGame::new(Arc::new(recording), roles).map_err(|problem| problem.within(ORIGIN))
}

/// A link counts the named boxes first, since older links count only those.
fn in_link_order(recording: &Recording) -> impl Iterator<Item = usize> {
    recording.named_boxes().chain((0..recording.boxes.len()).filter(|index| !recording.boxes[*index].has_own_name))
}

fn roles(recording: &Recording, player: Option<String>, solids: Option<String>) -> Option<Roles> {
    let mut roles = recording.guess.clone();
    match player.as_deref() {
        Some(NO_PLAYER) => roles.player = None,
        Some(number) => {
            roles.player = Some(in_link_order(recording).nth(number.parse::<usize>().ok()?.checked_sub(1)?)?);
        }
        None => {}
    }
    if let Some(letters) = solids {
        let kind = |letter| LETTERS.iter().find(|(own, _)| *own == letter).map(|(_, kind)| *kind);
        roles.groups = letters.chars().map(kind).collect::<Option<_>>()?;
    }
    (roles.groups.len() == recording.groups.len()).then_some(roles)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::my_game::recording::tests::{FIXTURE, open};
    use crate::workspace::link::{Content, Link};

    fn opened(link: &str) -> (RecordedGame, Vec<(String, String)>) {
        let Link { content: Content::Game(game), moment } = crate::workspace::link::read(link).unwrap() else {
            panic!("no game")
        };
        (*game, moment.fields)
    }

    #[test]
    fn a_link_holds_the_recording_its_roles_and_the_moment() {
        let (game, fields) = (open(FIXTURE), vec![("frame".to_owned(), "93".to_owned())]);
        let link = write_recording(&game, &fields).unwrap();
        assert!(link.starts_with("#v=2&frame=93&recording="));
        let roles = Roles { player: None, groups: vec![Some(SolidKind::OneWay); game.roles.groups.len()] };
        let corrected = RecordedGame::new(game.recording.clone(), roles).unwrap();
        assert!(opened(&link) == (game, fields));
        assert!(opened(&write_recording(&corrected, &[]).unwrap()).0 == corrected);

        for damaged in
            [&link[..link.len() - 9], &link.replace("frame=93", "player=99"), &link.replace("frame=93", "solids=x")]
        {
            assert!(
                crate::workspace::link::read(damaged)
                    .is_err_and(|error| error.to_string().contains("cut off or damaged"))
            );
        }
    }

    #[test]
    fn a_recording_that_is_too_large_is_to_be_sent_as_a_file() {
        let game = open(&format!("{FIXTURE}{}", " ".repeat(17 << 20)));
        assert!(write_recording(&game, &[]).unwrap_err().remedy.contains(".framestep file"));
    }
}
