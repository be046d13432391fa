//! The presets that show a setting beside a lane without it, held to pencil arithmetic.

use super::presets::{claims, first, values, with};
use super::*;
use crate::scene::Quantity::{CenterX, CenterY, ChangeX, ChangeY};

/// With the setting, and without.
fn lanes(scene: &Scene) -> [History; 2] {
    [0, 1].map(|index| run_lane(scene, scene.view.lanes[index]))
}

fn rise(history: &History) -> f64 {
    let heights = values(history, CenterY);
    crate::base::geometry::tidy(heights[0] - heights.iter().copied().fold(f64::MAX, f64::min))
}

fn jump_frames(history: &History) -> Vec<u32> {
    (1..=history.last_frame()).filter(|frame| history.state(*frame, 0).body.jump.outcome.is_jump()).collect()
}

fn last_y(history: &History) -> f64 {
    history.state(history.last_frame(), 0).body.center.y
}

#[test]
fn a_run_and_the_level_ground_give_one_airtime() {
    use crate::run::jump::{RunJump, first_airtime, measure};
    let keys = "player=true\n[[key]]\npress='jump'\nframe=1";
    let floor = [-50.0, 10.0, 100.0, 50.0];
    let airtimes = |scene: &Scene| {
        let history = run(scene, Method::Discrete);
        (first_airtime(&history, 0), RunJump::near(&history, 0, 1, 0).unwrap().landing)
    };
    // With 4 it comes down exactly onto the floor, so the hit is a frame later.
    for (gravity, frames) in [(4, 5), (5, 4), (1, 23)] {
        let level = scene(&format!("gravity={gravity}; jump_speed=12"), [0.0, 0.0, 10.0, 10.0], keys, &[floor]);
        assert_eq!(measure(&level, Lane::new(Method::Discrete)).unwrap().airtime, frames);
        assert_eq!(airtimes(&level), (Some(frames), Some(frames)));
    }
    // It rises 8, 12, 12 and 8 px, so frame 4 ends exactly on a shelf 8 px up.
    let shelf = format!("{keys}\n[[platform]]\nleft=0\ntop=2\nwidth=10\nheight=1\none_way=true");
    assert_eq!(
        airtimes(&scene("gravity=4; jump_speed=12", [0.0, 0.0, 10.0, 10.0], &shelf, &[floor])),
        (Some(4), Some(4))
    );
}

#[test]
fn gap() {
    let scene = claims("gap", &["climbs 150 px", "gets across"]);
    let [strong, weak] = lanes(&scene);
    // 15 × 21.2 − 1.4 × (1 + … + 15).
    assert_eq!((rise(&strong), first(&strong, Verdict::Hit)), (150.0, Some(30)));
    assert_eq!([last_y(&strong), last_y(&weak)], [280.0, 340.0]);
    let [ground, ledge] = [0, 2].map(|index| scene.platforms[index].place.bounds().min.y);
    assert_eq!(ground - ledge - rise(&strong), 50.0);
}

#[test]
fn late_jump() {
    let scene = claims("late-jump", &["ground is 5", "pressed on frame 8", "still jumps"]);
    let [forgiving, strict] = lanes(&scene);
    assert_eq!([jump_frames(&forgiving), jump_frames(&strict)], [vec![8], vec![]]);
    assert_eq!([last_y(&forgiving), last_y(&strict)], [90.0, 130.0]);
    let jumps = |setting| jump_frames(&lanes(&with(&scene, setting))[0]).len();
    assert_eq!(["coyote_frames=2", "coyote_frames=3"].map(jumps), [0, 1]);
}

#[test]
fn early_jump() {
    let scene = claims("early-jump", &["mid-air on frame 9", "jumps on frame 12"]);
    assert_eq!(lanes(&scene).each_ref().map(jump_frames), [vec![12], vec![]]);
    let jumps = |setting| jump_frames(&lanes(&with(&scene, setting))[0]).len();
    assert_eq!(["jump_buffer=2", "jump_buffer=3"].map(jumps), [0, 1]);
}

#[test]
fn short_hop() {
    let lanes = lanes(&claims("short-hop", &["comes up on frame 3", "40 px", "91 px"]));
    // 13 + 12, and then 5 + 4 + … + 1 or 11 + 10 + … + 1.
    assert_eq!(lanes.each_ref().map(rise), [40.0, 91.0]);
}

#[test]
fn double_jump() {
    let lanes = lanes(&claims("double-jump", &["frame 10 jumps again", "90 px", "45 px"]));
    assert_eq!(lanes.each_ref().map(jump_frames), [vec![1, 10], vec![1]]);
    assert_eq!((lanes.each_ref().map(rise), lanes.each_ref().map(last_y)), ([90.0, 45.0], [40.0, 110.0]));
}

#[test]
fn run_up() {
    let [gradual, instant] = lanes(&claims("run-up", &["full speed on frame 8", "skids 60 px"]));
    assert_eq!(values(&gradual, ChangeX)[7..10], [7.0, 8.0, 8.0]);
    // 7.5 + 7 + … + 0.5.
    let skid = |history: &History| values(history, CenterX)[30] - values(history, CenterX)[12];
    assert_eq!([skid(&gradual), skid(&instant)], [60.0, 0.0]);
}

#[test]
fn top_speed() {
    let scene = claims("top-speed", &["12 px a frame", "goes through on frame 9, at 18"]);
    let [capped, free] = lanes(&scene);
    assert_eq!((first(&free, Verdict::Tunnelled), values(&free, ChangeY)[9]), (Some(9), 18.0));
    assert_eq!(last_y(&capped), 79.0);
    let longer = with(&with(&scene, "frames=20"), "max_fall_speed=13");
    for top in -30..30 {
        let [capped, _] = lanes(&with(&longer, &format!("crate.top={top}")));
        assert_eq!(last_y(&capped), 79.0, "from {top}");
    }
}

#[test]
fn corner() {
    let lanes = lanes(&claims("corner", &["On frame 4", "x first, it lands on top", "y first, it hits the side"]));
    assert_eq!(
        lanes.each_ref().map(|history| history.state(4, 0).body.center.to_array()),
        [[53.0, 21.0], [47.0, 25.0]]
    );
    assert_eq!(lanes.each_ref().map(|history| first(history, Verdict::Hit)), [Some(4); 2]);
}
