//! Version 2: every box, the steps' values, and the totals.

use super::*;
use crate::my_game::recording::Value;

/// A ball is pushed on frames 1 and 2. Line 2 sets its speed on frame 1, and the `steps` line of frame 2 has copies.
const BALL: &str = r#"{"format":"framestep-recording","version":2,"game":"ball.py"}
{"source":0,"path":"ball.py","text":"def push(self):\n    ball.vx = 3\n    gap = 4\n    self.x += self.vx\n    if y == ground:\n        stop()\n"}
{"site":0,"source":0,"line":2,"kind":"set","text":"ball.vx = 3","names":["ball"],"sets":["ball.vx"]}
{"site":1,"source":0,"line":3,"kind":"set","text":"gap = 4","sets":["gap"],"function":1,"locals":["gap"]}
{"site":2,"source":0,"line":4,"kind":"set","text":"self.x += self.vx","names":["self","self.vx"],"sets":["self.x"],"function":1,"locals":["self"]}
{"site":3,"source":0,"line":5,"kind":"if","text":"y == ground","names":["y","ground"],"parts":[{"text":"y == ground","operators":["=="],"operands":[0,1]}]}
{"group":0,"name":"balls","words":["balls","Ball"]}
{"frame":0,"boxes":{"7":[0,0,0,10,10]}}
{"steps":[]}
{"frame":1,"boxes":{"7":[3,0]}}
{"steps":[{"at":0,"values":[[7]],"stored":[3],"about":[7]},{"at":1,"stored":[4]},{"at":2,"values":[[7],3],"stored":[3],"of":7,"box":[3,0,10,10]}]}
{"frame":2,"boxes":{"7":[6,0]}}
{"steps":[null,1,{"at":2,"values":[[7],3],"stored":[6],"of":7,"box":[6,0,10,10],"about":[99]}]}
{"frame":3,"boxes":{"7":null}}
{"frame":5,"boxes":{"7":[50,0]}}
{"totals":5,"never":{"0":[6]},"conditions":[{"at":3,"true":0,"false":9,"parts":[{"true":0,"false":9,"nearest":{"frame":4,"values":[299.6,300]}}]}]}
{"end":"quit"}
"#;

fn chosen(text: &str, name: &str) -> RecordedGame {
    let recording = open(text).recording;
    RecordedGame::new(recording.clone(), recording.roles(Some(name), &[]).unwrap()).unwrap()
}

#[test]
fn a_game_with_no_player_opens_on_a_box_that_moves_with_its_births_and_deaths() {
    let game = open(BALL);
    assert_eq!((game.roles.player, game.what_is_missing(), game.notes()), (None, None, vec![]));
    assert_eq!(game.recording.lives(game.chosen), [0..=2, 5..=5]);
    let frames: Vec<_> = game.track.frames.iter().map(|frame| (frame.bounds.min.x, frame.is_fresh_start)).collect();
    assert_eq!(frames, [(0.0, false), (3.0, false), (6.0, false), (6.0, false), (6.0, false), (50.0, true)]);
    assert_eq!(chosen(BALL, "ball").roles.player, Some(game.chosen));
}

#[test]
fn any_box_is_chosen_by_a_word_and_has_the_boxes_that_it_is_tested_against() {
    let (dart, balloon) = (chosen(DARTS, "darts 2"), chosen(DARTS, "balloons"));
    let recording = &dart.recording;
    assert_eq!((dart.numbers(), dart.track.frames.last().unwrap().bounds.min), (90..=116, dvec2(253.0, 89.0)));
    let tested = |game: &RecordedGame| -> Vec<&str> {
        recording.tested_groups(game.chosen).into_iter().map(|group| recording.groups[group].name.as_str()).collect()
    };
    assert_eq!((tested(&dart), tested(&balloon)), (vec!["balloons"], vec!["darts"]));
    assert_eq!(recording.crash.as_ref().unwrap().values, [("dart".to_owned(), Value::Box(dart.chosen))]);
    assert_eq!(open(&dart.to_file()).roles, dart.roles);
    assert!(recording.roles(Some("dragon"), &[]).unwrap_err().remedy.contains("`cannon`"));
}

#[test]
fn a_value_leads_to_the_step_that_set_it_under_any_name_unless_detail_was_dropped() {
    let set_at = |text: &str| -> Vec<_> {
        let recording = open(text).recording;
        let values = recording.values_at(StepAt { frame: 2, index: 1 });
        values
            .iter()
            .map(|value| (value.name.clone(), recording.last_set(value).map(|at| (at.frame, at.index))))
            .collect()
    };
    assert_eq!(set_at(BALL), [("self.vx".to_owned(), Some((1, 0))), ("gap".to_owned(), Some((2, 0)))]);
    assert_eq!(
        set_at(&BALL.replace(r#""about":[99]}]"#, r#""about":[99]}],"dropped":[0,1]"#)),
        [("self.vx".to_owned(), None)]
    );
    assert_eq!(set_at(&BALL.replace(r#""values":[[7]],"stored":[3]"#, r#""values":[[7]],"stored":[2]"#))[0].1, None);
}

#[test]
fn a_condition_with_one_outcome_has_its_nearest_miss() {
    let recording = open(BALL).recording;
    let words: Vec<String> = recording.one_sided().iter().map(|condition| condition.words(&recording)).collect();
    assert_eq!(words, ["`y == ground`: never true; nearest 299.6 against 300, on frame 4"]);
    assert_eq!(recording.totals.never_ran, [SourceLine { source: 0, number: 6 }]);
}

#[test]
fn damaged_steps_are_named() {
    for (good, bad, reason) in [
        ("[null,1,", "[null,8,", "the frame before has no step 8 to copy"),
        ("[null,1,", r#"[{"at":77},"#, "site 77 is used before it is declared"),
        (r#""7":[6,0]"#, r#""8":[6,0]"#, "box 8 moves before it has a size"),
    ] {
        let notes = open(&BALL.replace(good, bad)).notes();
        assert!(notes[0].contains(reason), "{notes:?}");
    }
}

#[test]
fn a_replay_has_the_same_box_as_the_recording_before_it() {
    let after = open(DARTS).after(&chosen(DARTS, "darts 2")).unwrap();
    let names = |game: &RecordedGame| {
        [game, game.before.as_ref().unwrap()].map(|it| it.recording.boxes[it.chosen].name.clone())
    };
    assert_eq!(names(&after), ["darts 2", "darts 2"]);
    assert_eq!(names(&after.with_roles(after.recording.guess.clone()).unwrap()), ["cannon", "cannon"]);
}
