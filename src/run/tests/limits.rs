use super::*;
use crate::physics::Limit;

const BOX: [f64; 4] = [0.0, 0.0, 10.0, 10.0];

#[test]
fn an_endless_fall_ends_at_the_coordinate_limit_and_keeps_its_frames() {
    let history = run(&scene("frames=10000; gravity=1", BOX, "", &[]), Method::Swept);
    // After n frames it has fallen n(n + 1) / 2, which passes 20,000,000 at n = 6,325.
    assert_eq!(history.last_frame(), 6324);
    assert_eq!(history.state(6324, 0).body.center.y, 5.0 + 6324.0 * 6325.0 / 2.0);
    let ending = history.ending().unwrap();
    assert_eq!(ending.stop, Limit::Coordinate { sprite: 0 }.into());
    assert!(ending.to_string().contains("after frame 6324: sprite1 would pass the limit"), "{ending}");
}

#[test]
fn too_many_sub_steps_end_only_that_method() {
    let hitch = scene("frames=3; max_step=0.01", BOX, "change_x=100; [[lag]]; frame=3; dt=20", &[]);
    let history = run(&hitch, Method::Substep);
    assert_eq!((history.last_frame(), history.state(2, 0).steps), (2, 10_000));
    assert_eq!(history.ending().unwrap().stop, Limit::SubSteps { sprite: 0, needed: 200_000.0 }.into());
    assert_eq!(run(&hitch, Method::Swept).last_frame(), 3);
}

#[test]
fn total_work_is_capped() {
    let history = run(&scene("frames=100000; max_step=0.001", BOX, "change_x=10", &[]), Method::Substep);
    assert_eq!(history.ending().unwrap().stop, Limit::Work.into());
    assert!(history.last_frame() > 500);
}

#[test]
fn thousands_of_sub_steps_far_from_the_origin_still_arrive_flush() {
    let far = scene(
        "frames=1; max_step=0.01",
        [9_999_000.0, 0.0, 10.0, 10.0],
        "change_x=100",
        &[[9_999_110.0, 0.0, 4.0, 10.0]],
    );
    let state = last(&far, Method::Substep);
    assert_eq!((state.body.center.x, state.ruling.verdict), (9_999_105.0, Verdict::Clear));
}

#[test]
fn a_run_worked_out_in_pieces_is_the_same_run() {
    let ball = scene("frames=300; gravity=0.6", BOX, "change_x=0.3; on_hit='bounce'", &[[-50.0, 90.0, 900.0, 9.0]]);
    let world = World::new(ball.clone());
    let mut pieces = History::new(&world, Lane::new(Method::Substep));
    pieces.extend(&world, 100);
    assert!(pieces.last_frame() < 20);
    while !pieces.is_complete(&world) {
        pieces.extend(&world, 100);
    }
    assert!(pieces.track(0).eq(run(&ball, Method::Substep).track(0)));
}

#[test]
fn ten_minutes_of_play_in_four_lanes_take_under_50_mb() {
    // Leaning on a wall while standing on a floor is two hits on every frame.
    let platforms = [[-50.0, 10.0, 100.0, 10.0], [10.0, -50.0, 10.0, 60.0]];
    let scene = scene("frames=36000; gravity=0.6", [0.0, 0.0, 10.0, 10.0], "change_x=4", &platforms);
    let runs = Method::MAIN.map(|method| run(&scene, method));
    assert!(runs.iter().all(|run| run.frame(36_000).hits(0).len() == 2));
    assert!(runs.iter().map(History::bytes_held).sum::<usize>() < 50_000_000);
}
