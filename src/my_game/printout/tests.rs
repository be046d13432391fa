use super::*;
use crate::base::text::Named;
use crate::my_game::judge::SymptomKind;
use crate::physics::World;
use crate::run::History;
use crate::scene::{Lane, Language, Method, Param, Scene, Setting, presets};

fn read(scene: &Scene, text: &str) -> PrintedTrace {
    Printout::parse(text, "out.txt").unwrap().read(scene, scene.main_sprite()).unwrap()
}

/// Against a sprite with no size to speak of, so that every point of it is the same.
fn parse(text: &str) -> PrintedTrace {
    read(&Scene::parse("sprite=[{center_x=1,center_y=2.5,width=0.001,height=0.001}]", "test").unwrap(), text)
}

fn report(scene: &Scene, text: &str) -> PrintedGame {
    let (mut scene, reading) = (scene.clone(), read(scene, text));
    scene.set(Param::Setting(Setting::Frames), reading.frames_needed().into()).unwrap();
    PrintedGame::new(&World::new(scene), Method::Discrete, &reading)
}

fn preset(name: &str) -> Scene {
    presets::find(name).unwrap().scene()
}

#[test]
fn every_way_of_printing_reads_alike() {
    let wanted = [(1, 92.5, -8.0), (2, 88.0, -4.0)].map(|(frame, y, change)| Sample {
        frame,
        values: [None, Some(y), None, Some(change)],
        size: None,
    });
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
    assert_eq!(parse("7,1,2.5,3,-4").samples, [Sample { frame: 7, values, size: None }]);
    assert_eq!(parse("(1, 2.5, 3, -4)\n1 2.5 3 -4").samples, [0, 1].map(|frame| Sample { frame, values, size: None }));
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
    for cell in ["(9.5)", "9.5-", "#N/A", "9.5px", "None"] {
        for lines in [format!("frame,x,y\n1,2,3\n2,2,{cell}"), format!("frame y\n1 3\n2 {cell}")] {
            let message = Printout::parse(&lines, "out.txt").unwrap_err().to_string();
            assert!(message.contains(&format!("line 3: `{cell}` under `y` is not a number")), "{message}");
        }
    }
    let chatty = parse("frame x y\n1 2 3\nhit wall 3\n2 2 4");
    assert!(chatty.samples.len() == 2 && chatty.notes.join(" ").contains("Skipped 1 line"), "{chatty:?}");
    let gap = parse("frame=1 x=2 y=3\nframe=2 x=2 y=?\nframe=3 x=2 y=5").notes.join(" ");
    assert!(gap.contains("Could not judge 1 frame whose position is missing, the first being frame 2"), "{gap}");
    let twice = parse("hello\n0,1,1,1,1\n1,2,2,1,1\n0,1,1,1,1");
    assert_eq!(twice.samples.len(), 2);
    assert!(["Stopped at line 4", "Skipped 1 line"].iter().all(|words| twice.notes.join(" ").contains(words)));
}

#[test]
fn a_first_line_that_was_printed_after_the_first_update_is_frame_one() {
    for (text, first, note) in [
        ("center_y=20\ncenter_y=22\ncenter_y=26", 0, "the first is taken as frame 0"),
        ("center_y=22\ncenter_y=26\ncenter_y=32", 1, "the first is taken as frame 1"),
        ("frame=0 center_y=22\nframe=1 center_y=26", 1, "Your frame 0 is frame 1 here"),
        ("frame=0 center_y=50\nframe=1 center_y=52", 0, "Read `center_y`"),
    ] {
        let diagnosis = report(&preset("landing"), text);
        assert_eq!(diagnosis.samples[0].frame, first, "{text}");
        assert!(diagnosis.notes.last().unwrap().contains(note), "{:?}", diagnosis.notes);
    }
}

#[test]
fn against_the_wrong_level_no_collision_is_said_to_be_checked() {
    let checked = report(&hop(""), "x=2000 y=50 vy=1\nx=2000 y=52 vy=2\nx=2000 y=55 vy=3").judgement.checked.unwrap();
    let start = "Checked 3 frames for lost fractions; without a solid near the player, not for going through a solid";
    assert!(checked.starts_with(start), "{checked}");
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
        let diagnosis = report(&scene, &text);
        let notes = diagnosis.notes.join(" ");
        let last = diagnosis.samples.last().unwrap();
        assert_eq!(
            (diagnosis.samples.len(), last.values[1], &diagnosis.judgement.symptoms),
            (60, Some(385.0), &vec![]),
            "{notes}\n{text}"
        );
        assert!(notes.contains(said), "{notes}");
    }
}

#[test]
fn a_convention_is_described_and_not_blamed() {
    for (setting, phrase) in [("max_fall_speed = 7", "top speed 7"), ("acceleration = 0.5", "acceleration 0.5")] {
        let text = hero_lines(&hop(setting), |[x, y, vx, vy]| format!("x={x:.2} y={y:.2} vx={vx:.2} vy={vy:.2}"));
        let diagnosis = report(&hop(""), &text);
        assert_eq!(diagnosis.judgement.symptoms, [], "{setting}");
        assert!(diagnosis.judgement.habits.phrases().contains(&phrase.to_owned()), "{:?}", diagnosis.judgement.habits);
    }
}

#[test]
fn a_symptom_needs_no_matching_settings_or_keys_and_keeps_the_students_frames() {
    let text = "frame 706 x=300 y=170\nframe 707 x=300 y=260\nframe 708 x=300 y=355\nframe 709 x=300 y=455\n";
    let first = &report(&hop(""), text).judgement.symptoms[0];
    assert_eq!((first.kind, first.frame, first.preset()), (SymptomKind::Tunnelled, 709, Some("thin-floor")));
}

#[test]
fn going_through_a_wall_is_taught_by_the_wall() {
    let scene = "sprite=[{left=0,top=10,width=2,height=2}]\nplatform=[{left=12,top=0,width=2,height=20}]";
    let text = "<rect(5, 10, 2, 2)>\n<rect(10, 10, 2, 2)>\n<rect(15, 10, 2, 2)>\n";
    let first = &report(&Scene::parse(scene, "test").unwrap(), text).judgement.symptoms[0];
    assert_eq!((first.kind, first.preset()), (SymptomKind::Tunnelled, Some("thin-wall")));
}

/// What a language's print line writes for these variables.
fn run_print_line(language: Language, variables: &[(&str, f64)]) -> String {
    let (_, arguments) = print_line(language).trim_end_matches(");").split_once("println(").unwrap();
    let (separator, joint) = if language == Language::Java { (" + ", "") } else { (", ", " ") };
    let value = |argument: &str| match variables.iter().find(|(name, _)| *name == argument) {
        Some((_, value)) => format!("{value:?}"),
        None => argument.strip_prefix('"').unwrap().trim_end_matches('"').to_owned(),
    };
    arguments.split(separator).map(value).collect::<Vec<_>>().join(joint) + "\n"
}

#[test]
fn the_offered_print_lines_give_the_size_so_a_correct_landing_has_no_symptom_whatever_the_scenes_player() {
    for language in [Language::Processing, Language::Java] {
        for is_center in [false, true] {
            // It falls onto the floor at y = 200, and later crouches. The scene's own player is 20 × 30.
            let line = |frame: u32| {
                let h = if frame < 20 { 18.0 } else { 10.0 };
                let (feet, vy) = if frame < 14 { (109 + frame * (frame + 1) / 2, frame) } else { (200, 0) };
                let y = f64::from(feet) - if is_center { h / 2.0 } else { h };
                let (frame, vy) = (frame.into(), vy.into());
                let variables =
                    [("frameCount", frame), ("x", 90.0), ("y", y), ("w", 12.0), ("h", h), ("vx", 0.0), ("vy", vy)];
                run_print_line(language, &variables)
            };
            let feet = |sample: &Sample| sample.values[1].unwrap() + sample.size.unwrap().y / 2.0;
            let diagnosis = report(&hop(""), &(1..30).map(line).collect::<String>());
            assert_eq!(diagnosis.judgement.symptoms, [], "{language:?} {:?}", diagnosis.notes);
            assert!(diagnosis.samples[13..].iter().all(|sample| feet(sample) == 200.0), "{language:?}");
        }
    }
}

#[test]
fn every_symptoms_example_has_that_symptom() {
    for &kind in SymptomKind::ALL {
        let Some(example) = kind.example() else { continue };
        let scene = preset(example.preset);
        let world = World::new(scene.clone());
        let mut history = History::new(&world, scene.view.lanes[0]);
        history.extend(&world, u64::MAX);
        let line = |(frame, state): (usize, &crate::run::SpriteState)| {
            let (center, change) = (state.body.center, state.body.change);
            format!("{frame},{},{},{},{}\n", center.x, center.y, change.x, change.y)
        };
        let symptoms = report(&scene, &history.track(scene.main_sprite()).enumerate().map(line).collect::<String>())
            .judgement
            .symptoms;
        assert_eq!(symptoms.first().map(|first| first.kind), Some(kind), "{}", example.preset);
    }
}
