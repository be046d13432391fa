use super::*;
use crate::my_game::track::SolidKind;

fn lefts(game: &RecordedGame) -> Vec<Vec<(u32, Option<f64>)>> {
    let left = |(from, place): &(u32, Option<Aabb>)| (*from, place.map(|place| place.min.x));
    game.track.solids.iter().map(|solid| solid.places.iter().map(left).collect()).collect()
}

#[test]
fn a_wall_that_is_built_again_is_one_solid_and_a_lift_keeps_its_places() {
    let wall = json!([0, 50, 0, 10, 10]);
    let game = open(&file([
        json!({"boxes": {"0": wall, "1": wall, "2": [0, 0, 30, 9, 9], "3": [1, 70, 0, 5, 5]}, "actors": at(0.0, 0.0)}),
        json!({"boxes": {"0": null, "2": [0, 4, 30, 9, 9], "5": [0, 90, 0, 0, 10]}}),
        json!({"boxes": {"1": null, "4": wall, "2": null}}),
        json!({"boxes": {"4": null}}),
    ]));
    assert_eq!(lefts(&game), [vec![(0, Some(50.0)), (3, None)], vec![(0, Some(0.0)), (1, Some(4.0)), (2, None)]]);
    let names: Vec<&str> = game.scene.platforms.iter().map(|platform| platform.name.as_str()).collect();
    assert_eq!(names, ["walls1", "walls2"]);
}

#[test]
fn named_solids_replace_the_guess() {
    let game = open(&file([json!({"actors": at(0.0, 0.0)})]));
    let groups = |name: &str| game.recording.roles(None, &[name.to_owned()]).map(|roles| roles.groups);
    assert_eq!(groups("Coins"), Ok(vec![None, Some(SolidKind::Box)]));
    assert_eq!(groups("walls"), Ok(vec![Some(SolidKind::Box), None]), "a list's name wins over a file's");
    assert_eq!(groups("line 9"), groups("coins"));
    assert!(groups("wall").unwrap_err().remedy.contains("`self.walls, cave.py line 2`"));
    assert_eq!(game.what_is_missing(), Some("No solids were found."));
}
