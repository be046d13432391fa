//! Recordings that are put together here, and the fixture.

mod anchors;
mod any_box;
mod damage;
mod keys;
mod solids;
mod velocity;

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::base::geometry::{Aabb, dvec2};
use crate::scene::{Key, KeyPress};

pub const FIXTURE: &str = include_str!("../../../../tests/fixtures/recording-1.framestep");
/// A dart touches two balloons on frame 116, and line 42 crashes as it removes that dart again.
pub const DARTS: &str = include_str!("../../../../tests/fixtures/recording-2.framestep");

const DECLARATIONS: &str = r#"{"format":"framestep-recording","version":1,"game":"cave.py"}
{"source":0,"path":"cave.py","text":"hero.x += step\r\nhero.right = wall.left\r\n"}
{"site":0,"source":0,"line":1,"text":"hero.x"}
{"site":1,"source":0,"line":2,"text":"hero.right"}
{"actor":0,"name":"Hero.rect"}
{"actor":1,"name":"Bat.rect"}
{"group":0,"name":"self.walls, cave.py line 2"}
{"group":1,"name":"coins, walls.py line 9"}
{"guess":{"player":0,"solid":[0]}}
"#;

/// A whole file. A line without a `frame` is given the number of its place in the list.
pub fn file(frames: impl IntoIterator<Item = Value>) -> String {
    let line = |(number, mut frame): (usize, Value)| {
        frame.as_object_mut().unwrap().entry("frame").or_insert(number.into());
        format!("{frame}\n")
    };
    let frames: String = frames.into_iter().enumerate().map(line).collect();
    format!("{DECLARATIONS}{frames}{{\"end\":\"quit\"}}\n")
}

pub fn at(x: f64, y: f64) -> Value {
    json!({"0": {"box": [x, y, 10, 10]}})
}

pub fn open(text: &str) -> RecordedGame {
    let recording = Recording::parse(text.to_owned(), "cave.framestep").unwrap();
    let roles = recording.guess.clone();
    RecordedGame::new(Arc::new(recording), roles).unwrap()
}

#[test]
fn the_fixture_opens_on_its_symptom_and_line() {
    let game = open(FIXTURE);
    assert_eq!((game.track.frames.len(), game.track.solids.len()), (240, 3));
    assert_eq!(game.velocity_names[1].as_deref(), Some("plunge"));
    assert_eq!(game.scene.settings.gravity, 2.0);
    let symptom = &game.judgement.symptoms[0];
    let line = symptom.line.unwrap();
    assert_eq!((symptom.frame, game.recording.text_of(line).map(str::trim)), (93, Some("pebble.y += plunge")));
    assert!(game.notes().is_empty() && game.what_is_missing().is_none());
}

#[test]
fn frames_keep_their_numbers_and_hold_what_did_not_change() {
    let game =
        open(&file([json!({"frame": 40, "actors": at(1.0, 2.0)}), json!({"frame": 43, "actors": at(5.0, 2.0)})]));
    let lefts: Vec<_> = game.track.frames.iter().map(|frame| (frame.number, frame.bounds.min.x)).collect();
    assert_eq!(lefts, [(40, 1.0), (41, 1.0), (42, 1.0), (43, 5.0)]);
    assert_eq!((game.scene.game_frame, game.scene.settings.frames, game.scene_frame(42)), (40, 3, 2));
}

#[test]
fn each_line_has_the_box_and_the_number_from_before_it() {
    let steps = json!([
        {"at": 0, "set": "step", "to": 7},
        {"at": 0, "box": [7, 0, 10, 10], "by": [7, 0]},
        {"at": 1, "tested": 1, "hit": [3]},
        {"at": 1, "of a later version": 1},
        {"at": 1, "box": [5, 0, 10, 10]},
    ]);
    let game = open(&file([
        json!({"boxes": {"3": [0, 15, 0, 5, 10]}, "actors": {"0": {"box": [0, 0, 10, 10], "fields": {"step": 1}}}}),
        json!({"actors": {"0": {"box": [5, 0, 10, 10], "steps": steps}}}),
    ]));
    let player = |left| Aabb::from_corner(dvec2(left, 0.0), dvec2(10.0, 10.0));
    let recording = &game.recording;
    let places: Vec<_> = (0..=4).map(|steps_run| recording.place_after(game.chosen, 1, steps_run).unwrap()).collect();
    assert_eq!(places, [0.0, 0.0, 7.0, 7.0, 5.0].map(player));
    let steps = recording.steps_on(1);
    assert_eq!(
        (&recording.site_of(&steps[0]).sets[..], steps[0].stored[0].number()),
        (&["step".to_owned()][..], Some(7.0))
    );
    let hit = &recording.boxes[steps[2].test.as_ref().unwrap().hits[0]];
    assert_eq!(hit.at(1), Some(Aabb::from_corner(dvec2(15.0, 0.0), dvec2(5.0, 10.0))));
    assert_eq!((&game.lines[1][..], game.track.frames[1].moves.len()), (&[0, 1, 2, 3][..], 2));
}

#[test]
fn keys_go_on_the_frames_where_the_game_acted_on_them() {
    for lag in [0, 1] {
        let frame = |number: i32| {
            let keys = if (3..7).contains(&number) { json!(["right"]) } else { json!([]) };
            json!({"keys": keys, "actors": at(f64::from((number - 2 - lag).clamp(0, 4) * 3), 0.0)})
        };
        let press = KeyPress { key: Key::Right, frame: 3 + lag as u32, hold: 4 };
        assert_eq!(open(&file((0..12).map(frame))).scene.keys, [press]);
    }
}

#[test]
fn a_held_key_that_jumps_again_becomes_a_new_press() {
    let heights = [0, 0, -5, -8, -5, 0, -5, -8, -5, 0];
    let frame = |(number, y): (usize, i32)| json!({"keys": if number >= 2 { json!(["jump"]) } else { json!([]) }, "actors": at(0.0, y.into())});
    let presses = open(&file(heights.into_iter().enumerate().map(frame))).scene.keys;
    assert_eq!(presses.iter().map(|press| press.frame).collect::<Vec<_>>(), [2, 6]);
}

#[test]
fn with_no_player_the_busiest_box_stands_in_and_is_not_judged() {
    let floor = json!({"0": [0, 0, 20, 100, 2]});
    let frame = |y: i32| json!({"boxes": floor, "actors": {"1": {"box": [0, y * 50, 10, 10]}}});
    let game = open(&file((0..4).map(frame)));
    assert_eq!((game.chosen, game.roles.player, game.what_is_missing()), (1, None, Some("No player was found.")));
    assert!(game.judgement.symptoms.is_empty());

    let corrected = RecordedGame::new(game.recording.clone(), game.recording.roles(Some("bat"), &[]).unwrap()).unwrap();
    assert_eq!(corrected.judgement.symptoms[0].frame, 1);

    let empty = Recording::parse(file([json!({})]), "").unwrap();
    assert!(RecordedGame::new(Arc::new(empty), Roles::default()).unwrap_err().remedy.contains("--player"));
}

#[test]
fn a_player_that_was_named_is_never_asked_for_again() {
    let recorded = |frame: Value, player: &str| {
        let text = file([frame]).replacen(r#""version":1,"#, r#""version":1,"player":"knight","#, 1);
        Recording::parse(text.replace(r#""player":0"#, &format!(r#""player":{player}"#)), "").unwrap()
    };
    let moved = json!({"actors": at(0.0, 0.0)});
    assert_eq!(recorded(moved.clone(), "0").roles(Some("knight"), &[]).unwrap().player, Some(0));
    let unfound = recorded(moved, "null").roles(Some("knight"), &[]).unwrap_err();
    let empty = RecordedGame::new(Arc::new(recorded(json!({}), "null")), Roles::default()).unwrap_err();
    for problem in [unfound, empty] {
        assert!(problem.what.starts_with("nothing called `knight`") && !problem.remedy.contains("again"), "{problem}");
    }
}
