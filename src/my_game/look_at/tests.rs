//! Small recordings that are put together here.

use serde_json::{Value, json};

use super::Diagnosis;
use crate::my_game::judge::SymptomKind;
use crate::my_game::recording::Recording;

/// Each site is on the line of its own number. Box 0 is the ball, and box 1 the bat.
const MOVE: u32 = 1;
const TEST: u32 = 2;
const TURN: u32 = 3;
const SNAP: u32 = 4;
const KEY: u32 = 5;
const REMOVE: u32 = 6;

fn diagnose(lines: impl IntoIterator<Item = Value>) -> Diagnosis {
    let site = |number: u32, kind: &str, text: &str, names: &[&str], sets: &[&str]| {
        let parts = Vec::from_iter((kind == "if").then(|| json!({"text": text, "line": number})));
        json!({"site": number, "source": 0, "line": number, "kind": kind, "text": text, "names": names, "sets": sets, "parts": parts})
    };
    let declarations = [
        json!({"format": "framestep-recording", "version": 2, "game": "pong.py"}),
        json!({"source": 0, "path": "pong.py", "text": "balls\n".repeat(6)}),
        site(MOVE, "set", "ball.x += vx", &[], &["ball.x"]),
        site(TEST, "if", "hits(ball, bat)", &[], &[]),
        site(TURN, "set", "vx = -vx", &[], &["vx"]),
        site(SNAP, "set", "ball.left = bat.right", &[], &["ball.left"]),
        site(KEY, "if", "event.type == K_SPACE", &[], &[]),
        site(REMOVE, "call", "balls.remove(ball)", &["ball"], &[]),
        json!({"group": 0, "name": "ball"}),
        json!({"group": 1, "name": "bat"}),
    ];
    let text: String = declarations.into_iter().chain(lines).map(|line| format!("{line}\n")).collect();
    let recording = Recording::parse(text, "pong.framestep").unwrap();
    Diagnosis::of(&recording, &recording.guess)
}

#[derive(Clone, Copy, PartialEq)]
enum OnHit {
    Nothing,
    NeverSeen,
    TurnsRound,
    TurnsAway,
    PutsBehind,
}

/// A ball 10 px wide goes right, at a bat that reaches from 100 to 140.
fn play(start: f64, speed: f64, on_hit: OnHit) -> Diagnosis {
    let (mut x, mut vx, mut lines) = (start, speed, Vec::new());
    for frame in 0..40 {
        x += vx;
        let is_hit = x > 90.0 && x < 140.0 && on_hit != OnHit::NeverSeen;
        let mut steps = vec![
            json!({"at": MOVE, "about": [0], "of": 0, "box": [x, 20, 10, 10], "by": [vx, 0]}),
            json!({"at": TEST, "is": is_hit, "about": [0, 1], "of": 0, "with": 1, "tested": 1, "how": "own", "hit": Vec::from_iter(is_hit.then_some(1))}),
        ];
        if is_hit && matches!(on_hit, OnHit::TurnsRound | OnHit::TurnsAway) {
            vx = if on_hit == OnHit::TurnsRound { -vx } else { -vx.abs() };
            steps.push(json!({"at": TURN, "stored": [vx]}));
        } else if is_hit && on_hit == OnHit::PutsBehind {
            x = 140.0;
            steps.push(json!({"at": SNAP, "about": [0, 1], "of": 0, "box": [x, 20, 10, 10]}));
        }
        lines.push(json!({"frame": frame, "boxes": {"0": [0, x, 20, 10, 10], "1": [1, 100, 0, 40, 60]}}));
        lines.push(json!({"steps": steps}));
    }
    diagnose(lines)
}

fn kinds(diagnosis: &Diagnosis) -> Vec<SymptomKind> {
    diagnosis.symptoms.iter().map(|found| found.symptom.kind).collect()
}

#[track_caller]
fn assert_first_lead(diagnosis: &Diagnosis, line: u32, words: &str) {
    let first = &diagnosis.look_at[0];
    assert!(first.line.number == line && first.fact.contains(words), "{:#?}", diagnosis.look_at);
}

#[test]
fn a_bounce_and_a_pass_that_is_meant_are_no_symptoms() {
    for (start, on_hit) in [(0.0, OnHit::TurnsRound), (0.0, OnHit::Nothing), (120.0, OnHit::TurnsAway)] {
        let diagnosis = play(start, 4.0, on_hit);
        assert_eq!((kinds(&diagnosis), &diagnosis.look_at[..]), (vec![], &[][..]));
        assert!(diagnosis.what_was_not_seen().unwrap().contains("It misses any other bug"));
    }
}

#[test]
fn a_ball_that_shudders_in_a_bat_leads_to_the_turn() {
    let diagnosis = play(110.0, 4.0, OnHit::TurnsRound);
    assert_eq!(kinds(&diagnosis), [SymptomKind::Shivers]);
    assert!(diagnosis.symptoms[0].symptom.headline.ends_with("`ball` shivered against a box `bat`."));
    assert_first_lead(&diagnosis, TURN, "turned `vx` round on each of 40 frames");
}

#[test]
fn a_ball_that_skips_the_bat_leads_to_the_test_and_keeps_the_move_as_its_line() {
    let diagnosis = play(-160.0, 80.0, OnHit::TurnsRound);
    assert_eq!(kinds(&diagnosis), [SymptomKind::Tunnelled]);
    assert_eq!(diagnosis.symptoms[0].symptom.line.unwrap().number, MOVE);
    assert_first_lead(&diagnosis, TEST, "found no hit");
}

#[test]
fn a_ball_that_is_put_out_of_the_far_side_leads_to_that_move() {
    let diagnosis = play(0.0, 4.0, OnHit::PutsBehind);
    assert_eq!(kinds(&diagnosis), [SymptomKind::Tunnelled]);
    assert_first_lead(&diagnosis, SNAP, "moved `ball` 48 px right");
}

#[test]
fn a_test_that_says_no_to_an_overlap_is_a_fact_and_no_symptom() {
    let diagnosis = play(0.0, 4.0, OnHit::NeverSeen);
    assert_eq!(kinds(&diagnosis), []);
    assert_first_lead(&diagnosis, TEST, "On frames 22 to 33, `ball` and `bat` overlapped by up to 10 by 10 px");
}

#[test]
fn a_key_is_offered_only_if_it_was_pressed_and_a_crash_comes_before_it() {
    let frame = |keys: &[&str]| json!({"frame": 0, "keys": keys, "boxes": {"0": [0, 0, 0, 10, 10]}});
    let never = json!({"true": 0, "false": 9});
    let totals = json!({"totals": 0, "conditions": [{"at": KEY, "true": 0, "false": 9, "parts": [never]}]});
    assert_eq!(diagnose([frame(&[]), totals.clone()]).look_at, []);
    assert_first_lead(&diagnose([frame(&["space"]), totals.clone()]), KEY, "`K_SPACE` was pressed on frame 0");

    let steps = json!({"steps": [{"at": REMOVE, "values": [[0]]}]});
    let crash = json!({"end": "crash", "error": "ValueError", "source": 0, "line": REMOVE, "values": {"ball": [0]}});
    let diagnosis = diagnose([frame(&["space"]), steps, totals, crash]);
    assert_first_lead(&diagnosis, REMOVE, "had already run on that frame with the same `ball`");
    assert_eq!(diagnosis.look_at[1].line.number, KEY);
}
