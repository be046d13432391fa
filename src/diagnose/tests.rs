use super::*;
use crate::physics::World;
use crate::run::History;
use crate::scene::{Param, Pitfall, Scene, Setting, presets};
use crate::track::SymptomKind;

fn read(scene: &Scene, text: &str) -> Readout {
    Printout::parse(text, "out.txt").unwrap().read(scene, scene.main_sprite()).unwrap()
}

/// Against a sprite with no size to speak of, so that every point of it is the same.
fn parse(text: &str) -> Readout {
    read(&Scene::parse("sprite=[{center_x=1,center_y=2.5,width=0.001,height=0.001}]", "test").unwrap(), text)
}

fn report(scene: &Scene, method: Method, text: &str) -> Diagnosis {
    let (mut scene, reading) = (scene.clone(), read(scene, text));
    scene.set(Param::Setting(Setting::Frames), reading.frames_needed().into()).unwrap();
    diagnose(&World::new(scene), method, &reading)
}

fn preset(name: &str) -> Scene {
    presets::find(name).unwrap().scene()
}

fn named(scene: &Scene, method: Method, text: &str) -> (Option<u32>, Vec<String>) {
    let diagnosis = report(scene, method, text);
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
    let refusal = |text| {
        let reading =
            |printout: Printout| printout.read(&preset("landing"), 0).map_err(|problem| problem.within("out.txt"));
        Printout::parse(text, "out.txt").and_then(reading).unwrap_err().to_string()
    };
    assert!(refusal("hello\n1 2 3").contains("line 2 has 3 numbers"));
    assert!(refusal("score=1 lives=2").contains("no line gives a position"));
    for commas in ["frame,x,y\n0,12,00,84,00", "12,50,84,25,2,50\n15,25,70,75,2,50", "y=1,5,3"] {
        assert!(refusal(commas).contains("decimal comma"), "{commas}");
    }
    assert!(refusal("center_y=1\ncenter_y=NaN").contains("line 2: `NaN`"));
    assert!(refusal("frame=1.5 center_y=1").contains("the frame is 1.5"));
    let twice = parse("hello\n0,1,1,1,1\n1,2,2,1,1\n0,1,1,1,1");
    assert_eq!(twice.samples.len(), 2);
    assert!(["Stopped at line 4", "Skipped 1 line"].iter().all(|words| twice.notes.join(" ").contains(words)));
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
    let rounded = printed(&scene, lane, |frame, [_, y, ..]| format!("frame={frame} center_y={y:.0}"));
    let diagnosis = report(&scene, lane.method, &rounded);
    assert_eq!((diagnosis.difference, diagnosis.explanations), (None, vec![]));
    assert!(diagnosis.notes[0].contains("int-rect-round gives these numbers too"));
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
    let mut scene = preset("jump-anywhere");
    let mut reading = read(&scene, &format!("frame,center_x,center_y,vx,vy\n{}", text.splitn(4, '\n').last().unwrap()));
    assert!(diagnose(&World::new(scene.clone()), wrong.method, &reading).advice().unwrap().contains("first line"));
    reading.take_start(&mut scene).unwrap();
    let diagnosis = diagnose(&World::new(scene), wrong.method, &reading);
    assert!(diagnosis.finding().starts_with("Frame 7 is"), "in the student's own numbering");
    assert_eq!((diagnosis.difference.unwrap().frame, diagnosis.explanations), (4, vec![wrong]));
}

#[test]
fn doubt_about_the_frame_numbers_is_said() {
    let landing = |text: &str| report(&preset("landing"), Method::Discrete, text);
    // Moving before gravity from rest is the correct fall, a frame late.
    let unnumbered = landing("center_y=20\ncenter_y=22\ncenter_y=26\ncenter_y=32");
    assert!(
        unnumbered.difference.is_none()
            && unnumbered.notes[1]
                .contains("If it is frame 1, your numbers are those of discrete + move-before-gravity")
    );
    let counted_from_zero = landing("frame=0 center_y=22\nframe=1 center_y=26\nframe=2 center_y=32");
    assert!(
        counted_from_zero.difference.is_none()
            && counted_from_zero.notes[0].starts_with("Your frame 0 is frame 1 here")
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

/// A 20 × 30 player that walks and jumps from a floor at y = 200.
fn hop(settings: &str) -> Scene {
    let player = "[[sprite]]\nname='bat'\nleft=500\ntop=0\nwidth=8\nheight=8\nfalls=false\n\
                  [[sprite]]\nname='hero'\nleft=40\ntop=170\nwidth=20\nheight=30\nplayer=true";
    let floor =
        "[[platform]]\nleft=0\ntop=200\nwidth=150\nheight=40\n[[platform]]\nleft=0\ntop=400\nwidth=900\nheight=40";
    let keys = "[[key]]\npress='right'\nframe=1\nhold=60\n[[key]]\npress='jump'\nframe=3\nhold=4";
    Scene::parse(&format!("gravity=1\njump_speed=9\nframes=60\n{settings}\n{player}\n{floor}\n{keys}"), "test").unwrap()
}

fn hero_lines(scene: &Scene, line: impl Fn([f64; 4]) -> String) -> String {
    let world = World::new(scene.clone());
    let mut history = History::new(&world, Lane::new(Method::Discrete));
    history.extend(&world, u64::MAX);
    let bodies = history.track(1).skip(1).map(|state| state.body);
    bodies.map(|body| line([body.center.x, body.center.y, body.change.x, body.change.y]) + "\n").collect()
}

#[test]
fn what_people_print_is_read_and_the_reading_is_said() {
    type Print = fn([f64; 4]) -> String;
    let styles: [(Print, &str); 13] = [
        (|[x, y, ..]| format!("x={} y={}", x - 10.0, y - 15.0), "`x` as the left edge; `y` as the top edge"),
        (|[x, y, ..]| format!("x: {x}, y: {y}"), "`x` as the centre; `y` as the centre"),
        (|[x, y, ..]| format!("pos [{x}, {}]", y + 15.0), "`pos.y` as the feet"),
        (|[x, y, ..]| format!("<rect({}, {}, 20, 30)>", x - 10.0, y - 15.0), "`rect.y` as the top edge"),
        (|[x, y, ..]| format!("({}, {}, 20, 30)", x - 10.0, y - 15.0), "number 2 on each line as the top edge"),
        (|[x, y, ..]| format!("{} {}", x - 10.0, y - 15.0), "number 1 on each line as the left edge"),
        (|[_, y, _, vy]| format!("{} {vy}", y - 15.0), "number 2 on each line as change_y"),
        (|[_, y, _, vy]| format!("rect.bottom={} y_vel={vy}", y + 15.0), "as the feet; `y_vel` as change_y"),
        (|[_, y, _, vy]| format!("Y: {y} ySpeed: {}", -vy), "with its sign turned"),
        (|[_, y, _, vy]| format!("y={y} velocity.y={}", vy * 60.0), "divided by 60"),
        (|[_, y, _, vy]| format!("y={y} speed={vy}"), "`speed` as change_y"),
        (|[_, y, _, vy]| format!("y={} vy={}", 600.0 - y, -vy), "counted upwards"),
        (|[x, y, ..]| format!("bat.x=504 bat.y=4 hero.x={x} hero.y={y}"), "`hero` is taken"),
    ];
    let scene = hop("");
    for (style, said) in styles {
        let text = hero_lines(&scene, style);
        let diagnosis = report(&scene, Method::Discrete, &text);
        let notes = diagnosis.notes.join(" ");
        assert!(
            diagnosis.difference.is_none() && diagnosis.symptoms.is_empty(),
            "{}\n{notes}\n{text}",
            diagnosis.finding()
        );
        assert!(notes.contains(said), "{notes}");
    }
}

#[test]
fn a_convention_is_described_and_no_pitfall_is_blamed() {
    for setting in ["axis_order = 'x-first'", "max_fall_speed = 7", "acceleration = 0.5", "jump_cut = 0.5"] {
        let text = hero_lines(&hop(setting), |[x, y, vx, vy]| format!("x={x:.2} y={y:.2} vx={vx:.2} vy={vy:.2}"));
        let diagnosis = report(&hop(""), Method::Discrete, &text);
        assert_eq!((&diagnosis.symptoms, &diagnosis.explanations), (&vec![], &vec![]), "{setting}");
        assert_eq!(diagnosis.convention.map(|convention| convention.words()), Some(setting.replace('\'', "")));
    }
}

#[test]
fn a_symptom_needs_no_matching_settings_or_keys_and_keeps_the_students_frames() {
    let text = "frame 706 x=300 y=170\nframe 707 x=300 y=260\nframe 708 x=300 y=355\nframe 709 x=300 y=455\n";
    let first = &report(&hop(""), Method::Discrete, text).symptoms[0];
    assert_eq!((first.kind, first.frame, first.preset()), (SymptomKind::Tunnelled, 709, "thin-floor"));
}

#[test]
fn going_through_a_wall_is_taught_by_the_wall() {
    let scene = "sprite=[{left=0,top=10,width=2,height=2}]\nplatform=[{left=12,top=0,width=2,height=20}]";
    let text = "<rect(5, 10, 2, 2)>\n<rect(10, 10, 2, 2)>\n<rect(15, 10, 2, 2)>\n";
    let first = &report(&Scene::parse(scene, "test").unwrap(), Method::Discrete, text).symptoms[0];
    assert_eq!((first.kind, first.preset()), (SymptomKind::Tunnelled, "thin-wall"));
}
