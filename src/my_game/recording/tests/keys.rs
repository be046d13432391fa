//! What each key does.

use super::*;

/// Each hold is a key, its first frame, and what the game does for the six frames that it is down.
fn presses(holds: &[(&str, i32, Option<Key>)]) -> Vec<(Key, u32)> {
    let mut place = dvec2(0.0, 0.0);
    let frame = |number: i32| {
        let held: Vec<_> = holds.iter().filter(|(_, first, _)| (*first..first + 6).contains(&number)).collect();
        for (_, first, effect) in &held {
            match effect {
                Some(Key::Left) => place.x -= 3.0,
                Some(Key::Right) => place.x += 3.0,
                Some(Key::Jump) => place.y += f64::from(2 * (number - first) - 5),
                None => {}
            }
        }
        json!({"keys": held.iter().map(|(name, ..)| name).collect::<Vec<_>>(), "actors": at(place.x, place.y)})
    };
    let mut found: Vec<_> = open(&file((0..60).map(frame))).scene.keys.iter().map(|it| (it.key, it.frame)).collect();
    found.sort_by_key(|(_, frame)| *frame);
    found
}

#[test]
fn a_key_does_what_the_frames_show() {
    let (left, right, jump) = (Some(Key::Left), Some(Key::Right), Some(Key::Jump));
    for [to_left, to_right, to_jump] in [["left", "right", "a"], ["a", "d", "w"], ["q", "d", "z"], ["z", "x", "s"]] {
        let holds = [(to_right, 5, right), (to_jump, 8, jump), (to_left, 20, left), (to_jump, 40, jump)];
        assert_eq!(presses(&holds), [(Key::Right, 5), (Key::Jump, 8), (Key::Left, 20), (Key::Jump, 40)], "{to_jump}");
    }
}

#[test]
fn a_key_that_did_nothing_keeps_its_usual_job_unless_another_has_it() {
    let (right, jump) = (Some(Key::Right), Some(Key::Jump));
    assert_eq!(presses(&[("a", 5, None), ("space", 20, None)]), [(Key::Left, 5), (Key::Jump, 20)]);
    assert_eq!(
        presses(&[("right", 5, right), ("left", 20, None), ("a", 40, None)]),
        [(Key::Right, 5), (Key::Left, 20)]
    );
    assert_eq!(presses(&[("z", 5, jump), ("space", 20, None), ("z", 40, None)]), [(Key::Jump, 5), (Key::Jump, 40)]);
}

#[test]
fn a_key_is_not_credited_with_what_the_usual_one_did_at_the_same_time() {
    let holds = [("space", 5, Some(Key::Jump)), ("x", 5, None), ("x", 20, None)];
    assert_eq!(presses(&holds), [(Key::Jump, 5)]);
}
