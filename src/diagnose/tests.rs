use super::*;
use crate::physics::World;
use crate::run::History;
use crate::scene::{Setting, presets};

fn parse(text: &str) -> Printout {
    Printout::parse(text, "out.txt").unwrap()
}

fn preset(name: &str) -> Scene {
    presets::find(name).unwrap().scene()
}

fn named(scene: &Scene, method: Method, text: &str) -> (Option<u32>, Vec<String>) {
    let (mut scene, printout) = (scene.clone(), parse(text));
    scene.set(Param::Setting(Setting::Frames), printout.frames_needed().into()).unwrap();
    let diagnosis = diagnose(&World::new(scene), method, 0, &printout);
    (
        diagnosis.difference.map(|difference| difference.frame),
        diagnosis.explanations.iter().map(Lane::to_string).collect(),
    )
}

fn printed(scene: &Scene, lane: Lane, line: impl Fn(usize, [f64; 4]) -> String) -> String {
    let world = World::new(scene.clone());
    let mut history = History::new(&world, lane);
    history.extend(&world, u64::MAX);
    let values = |state: &crate::run::SpriteState| {
        [state.body.center.x, state.body.center.y, state.body.change.x, state.body.change.y]
    };
    history.track(0).map(values).enumerate().map(|(frame, values)| line(frame, values) + "\n").collect()
}

#[test]
fn every_way_of_printing_reads_alike() {
    let wanted = [(1, 92.5, -8.0), (2, 88.0, -4.0)]
        .map(|(frame, y, change)| Sample { frame, values: [None, Some(y), None, Some(change)] });
    for text in [
        "frame=1 center_y=92.5 change_y=-8\nframe=2 center_y=88 change_y=-4",
        "pygame-ce 2.5.2 (SDL 2.30.8, Python 3.11.7)\nFrame: 1, player.centerY = 92.5, player.changeY = -8.0.\nFrame: 2, player.centerY = 88, player.changeY = -4",
        "center_y=92,5 change_y=-8,0 frame=1\ncenter_y=88,0 change_y=-4,0 frame=2",
        "frame=1center_y=92.5change_y=-8\nframe=2center_y=88change_y=-4",
        "Frame 1: Center Y: 92.5, velocity_y is -8\nFrame 2: Center Y: 88, velocity_y is -4",
        "frame 1\ncenter_y: 92.5\nchange_y: -8\n\nframe 2\ncenter_y: 88\nchange_y: -4",
        "frame=1 center_y=92.5\nframe=1 change_y=-8\nframe=2 center_y=88\nframe=2 change_y=-4",
        "{'frame': 1, 'center_y': 92.5, 'change_y': -8}\n{'frame': 2, 'center_y': 88, 'change_y': -4}",
        "My jump\nframe,center_y,change_y\n1,92.5,-8\n2,88,-4\n,,\n",
        "\"Center Y\";\"score\";\"Frame\";\"Change Y\"\n92,5;7;1;-8\n88;7;2;−4",
        "frame\tcenter_x\tcenter_y\tchange_y\n1\t\t9.25e1\t-8\n2\t\t88\t-4",
        "frame  center_y  change_y\n   1      92.5     -8\n   2      88.0     -4",
    ] {
        assert_eq!(parse(text).samples, wanted, "{text}");
    }
}

#[test]
fn bare_columns_are_those_of_trace_with_or_without_the_frame() {
    let values = [Some(1.0), Some(2.5), Some(3.0), Some(-4.0)];
    assert_eq!(parse("7,1,2.5,3,-4").samples, [Sample { frame: 7, values }]);
    assert_eq!(parse("(1, 2.5, 3, -4)\n1 2.5 3 -4").samples, [0, 1].map(|frame| Sample { frame, values }));
}

#[test]
fn what_cannot_be_read_is_refused_or_noted() {
    let refusal = |text| Printout::parse(text, "out.txt").unwrap_err().to_string();
    assert!(refusal("hello\n1,2,3").starts_with("out.txt, line 2: this line has 3 numbers"));
    assert!(refusal("x=1 y=2").contains("no line gives center_x"));
    assert!(refusal("center_y=1\ncenter_y=NaN").contains("line 2: `NaN`"));
    assert!(refusal("frame=1.5 center_y=1").contains("the frame is 1.5"));
    let twice = parse("hello\n0,1,1,1,1\n1,2,2,1,1\n0,1,1,1,1");
    assert_eq!((twice.samples.len(), twice.notes.len()), (2, 2));
}

#[test]
fn each_pitfall_is_named_for_its_own_trace_however_it_is_printed() {
    let styles: [fn(usize, [f64; 4]) -> String; 3] = [
        |frame, [x, y, dx, dy]| format!("{frame},{x},{y},{dx},{dy}"),
        |frame, [x, y, ..]| format!("frame={frame} center_x={x:.1} center_y={y:.1}"),
        |_, [x, y, dx, dy]| {
            format!("center_x={} center_y={} change_x={} change_y={}", x as f32, y as f32, dx as f32, dy as f32)
        },
    ];
    for &pitfall in Pitfall::ALL {
        let scene = preset(pitfall.name());
        let [wrong, right] = scene.view.lanes[..] else { panic!() };
        for style in styles {
            let (frame, names) = named(&scene, wrong.method, &printed(&scene, wrong, style));
            assert!(frame.is_some() && names.contains(&wrong.to_string()), "{wrong}: {names:?}");
            assert_eq!(named(&scene, right.method, &printed(&scene, right, style)), (None, vec![]));
        }
    }
}

#[test]
fn two_mistakes_at_once_are_found_when_no_single_one_fits() {
    let (scene, both) = (
        preset("sticky-ceiling"),
        Lane::new(Method::Discrete).with([Pitfall::MoveBeforeGravity, Pitfall::StickyCeiling]),
    );
    let text = printed(&scene, both, |frame, [_, y, _, dy]| format!("frame={frame} center_y={y} change_y={dy}"));
    assert!(named(&scene, Method::Discrete, &text).1.contains(&both.to_string()));
}

/// A Processing sketch's own loop in `float`, sharing nothing with the stepper.
#[test]
fn a_game_in_32_bit_floats_is_recognised_though_it_falls_through_a_frame_late() {
    let scene = |gravity| {
        let text = format!(
            "gravity={gravity}\nsprite=[{{left=0,top=412,width=64,height=88}}]\nplatform=[{{left=-200,top=500,width=400,height=50}}]"
        );
        Scene::parse(&text, "test").unwrap()
    };

    for gravity in [0.6_f32, 0.3, 0.2, 0.1] {
        let (mut center_y, mut change_y, mut text) = (456.0_f32, 0.0_f32, String::new());
        for frame in 1.. {
            change_y += gravity;
            center_y += change_y;
            if center_y + 44.0 > 500.0 && center_y - 44.0 < 550.0 {
                center_y = 456.0;
            }
            text += &format!("frame={frame} center_y={center_y} change_y={change_y}\n");
            if center_y > 2000.0 {
                break;
            }
        }
        assert_eq!(
            named(&scene(gravity), Method::Discrete, &text),
            (Some(1), vec!["discrete + keep-change-y".to_owned()]),
            "{gravity}"
        );
    }
}

#[test]
fn rounding_is_allowed_for_but_no_more() {
    let scene = preset("classroom-jump");
    let lane = Lane::new(Method::Discrete);
    let cast = printed(&scene, lane, |frame, [_, y, ..]| format!("frame={frame} center_y={}", y as i32));
    assert_eq!(named(&scene, lane.method, &cast), (None, vec![]));
    // For this jump, rounding each move and rounding each printed height come to the same.
    let rounded = parse(&printed(&scene, lane, |frame, [_, y, ..]| format!("frame={frame} center_y={y:.0}")));
    let diagnosis = diagnose(&World::new(scene.clone()), lane.method, 0, &rounded);
    assert_eq!(diagnosis.explanations, [lane.with([Pitfall::IntRectRound])]);
    assert!(diagnosis.notes[0].contains("Print more decimals"));
    let off = printed(&scene, lane, |frame, [_, y, ..]| {
        format!("frame={frame} center_y={:.1}", y + if frame == 30 { 0.1 } else { 0.0 })
    });
    assert_eq!(named(&scene, lane.method, &off), (Some(30), vec![]));
}

#[test]
fn the_start_can_come_from_the_first_line_with_the_keys_kept_in_step() {
    let mut theirs = preset("jump-anywhere");
    theirs.assign("player.left=300").unwrap();
    let wrong = theirs.view.lanes[0];
    let text = printed(&theirs, wrong, |frame, [x, y, dx, dy]| format!("{frame},{x},{y},{dx},{dy}"));
    let (mut scene, mut printout) =
        (preset("jump-anywhere"), parse(&text.lines().skip(3).collect::<Vec<_>>().join("\n")));
    assert!(diagnose(&World::new(scene.clone()), wrong.method, 0, &printout).advice().unwrap().contains("first line"));
    printout.take_start(&mut scene, 0).unwrap();
    let diagnosis = diagnose(&World::new(scene), wrong.method, 0, &printout);
    assert_eq!((diagnosis.difference.unwrap().frame, diagnosis.explanations), (4, vec![wrong]));
}

#[test]
fn doubt_about_the_frame_numbers_is_said() {
    let report = |text: &str| diagnose(&World::new(preset("landing")), Method::Discrete, 0, &parse(text));
    // Moving before gravity from rest is the correct fall, a frame late.
    let unnumbered = report("center_y=20\ncenter_y=22\ncenter_y=26\ncenter_y=32");
    assert!(
        unnumbered.difference.is_none()
            && unnumbered.notes[1]
                .contains("If it is frame 1, your numbers are those of discrete + move-before-gravity")
    );
    let counted_from_zero = report("frame=0 center_y=22\nframe=1 center_y=26\nframe=2 center_y=32");
    assert!(
        counted_from_zero.difference.is_none()
            && counted_from_zero.notes[0].starts_with("Your frame 0 is taken as frame 1")
    );
}

#[test]
fn an_oversized_printout_is_refused_before_it_is_read() {
    for (unit, words) in
        [("a\n", "more lines than the limit of 1,200,000"), (",,,,", "signs than the limit of 4,800,000")]
    {
        let message = Printout::parse(&unit.repeat(1_200_001), "out.txt").unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
