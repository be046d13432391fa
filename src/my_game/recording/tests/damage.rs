use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn refusal(text: &str) -> String {
    Recording::parse(text.to_owned(), "cave.framestep").unwrap_err().to_string()
}

fn walk() -> String {
    file((0..5).map(|x| json!({"actors": at(x.into(), 0.0)})))
}

#[test]
fn a_file_that_is_cut_anywhere_opens_as_far_as_it_goes() {
    let text = walk();
    for length in 0..text.len() - 1 {
        let cut = &text[..length];
        let whole_frames = cut.lines().filter(|line| line.contains("frame\":") && line.ends_with('}')).count();
        if whole_frames == 0 {
            assert!(refusal(cut).contains("Record the game again"), "{cut}");
            continue;
        }
        let game = open(cut);
        assert_eq!(game.track.frames.len(), whole_frames);
        assert_eq!(game.notes(), [format!("The recording is cut off after frame {}.", whole_frames - 1)]);
    }
}

#[test]
fn reading_stops_at_a_damaged_line_and_names_it() {
    for (damaged, reason) in [
        ("[3.0,0.0,10,NaN]", "the text is damaged"),
        ("[3.0,0.0,10]", "a box is not four numbers"),
        ("[1e300,0.0,10,10]", "a box is past the limit of 10,000,000 px from the origin"),
        (r#"[3.0,0.0,10,"x"]"#, r#"the text is damaged (invalid type: string "x", expected f64 at column 37)"#),
        (r#"[3.0,0.0,10,10],"steps":[{"at":9}]"#, "site 9 is used before it is declared"),
    ] {
        let game = open(&walk().replace("[3.0,0.0,10,10]", damaged));
        assert_eq!(game.notes(), [format!("The recording is read only as far as frame 2: on line 13, {reason}.")]);
        assert_eq!(game.track.frames.len(), 3);
    }
    assert!(open(&walk().replace("\"frame\":3", "\"frame\":1")).notes()[0].ends_with("frame 1 follows frame 2."));
    assert!(refusal(&walk().replace("[0.0,0.0,10,10]", "[]")).starts_with("cave.framestep, line 10: a box is not"));
}

#[test]
fn unknown_kinds_and_keys_and_a_number_that_is_gone_are_no_damage() {
    let text = walk().replace(r#"{"end""#, "{\"sound\":3,\"name\":[5]}\n{\"end\"");
    let game = open(&text.replace("10,10]", r#"10,10],"fields":{"vy":null},"colour":"red""#));
    assert_eq!((game.notes(), &game.track), (vec![], &open(&walk()).track));
}

#[test]
fn a_newer_version_and_an_early_crash_are_named() {
    assert!(refusal(&walk().replace("\"version\":1", "\"version\":3")).contains("Update Framestep"));
    let crash = r#"{"end":"crash","error":"NameError: step","source":0,"line":1}"#;
    let early = refusal(&format!("{DECLARATIONS}{crash}"));
    assert!(early.contains("crashed before its first frame, at cave.py line 1: NameError: step"), "{early}");
    let late = open(&walk().replace(r#"{"end":"quit"}"#, crash));
    assert_eq!(late.notes(), ["The game crashed at cave.py line 1: NameError: step"]);
}

#[test]
fn a_gap_of_a_billion_frames_keeps_only_the_last() {
    let game = open(&file([json!({"actors": at(0.0, 0.0)}), json!({"frame": 1_000_000_000})]));
    assert_eq!(game.scene.settings.frames, limits::FRAMES);
    assert_eq!(game.notes(), ["Only the last 200,000 frames are shown."]);
}

#[test]
fn reading_stops_at_a_limit_and_names_it() {
    let many = |count: usize, line: fn(usize) -> Value| (0..count).map(|id| format!("{}\n", line(id))).collect();
    let boxes: serde_json::Map<_, _> = (0..=limits::BOXES).map(|id| (id.to_string(), json!([0, 0, 0, 1, 1]))).collect();
    let hits = json!({"0": {"steps": [{"at": 0, "tested": 1, "hit": vec![0; limits::ENTRIES]}]}});
    let cases: [(String, &str); 6] = [
        (many(limits::BOXES + 1, |id| json!({"actor": id})), "250,000 boxes"),
        (many(limits::GROUPS + 1, |id| json!({"group": id})), "10,000 groups"),
        (json!({"source": 1, "text": "\n".repeat(limits::SOURCE_LINES)}).to_string(), "500,000 lines of source"),
        (json!({"source": 1, "text": " ".repeat(limits::LINE_BYTES)}).to_string(), "8 MB a line"),
        (json!({"frame": 5, "boxes": boxes}).to_string(), " boxes."),
        (json!({"frame": 5, "actors": hits}).to_string(), "3,000,000 steps and changes"),
    ];
    for (lines, limit) in cases {
        let game = open(&walk().replace("{\"end\"", &format!("{lines}\n{{\"end\"")));
        let notes = game.notes();
        assert!(notes[0].contains("as far as frame 4") && notes[0].contains(limit), "{notes:?}");
        assert_eq!((game.track.frames.len(), game.track.solids.len()), (5, 0));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn absurd_numbers_give_a_refusal_or_a_valid_scene(
        changes in prop::collection::vec((any::<prop::sample::Index>(), prop::sample::select(&["0", "1e308", "9999999", "1e-300", "null", "77"][..])), 1..6),
    ) {
        let mut pieces: Vec<&str> = FIXTURE.split(',').collect();
        let numbers: Vec<usize> = (0..pieces.len()).filter(|at| pieces[*at].parse::<f64>().is_ok()).collect();
        for (index, absurd) in changes {
            pieces[*index.get(&numbers)] = absurd;
        }
        if let Ok(recording) = Recording::parse(pieces.join(","), "") {
            let roles = recording.guess.clone();
            let scene = RecordedGame::new(Arc::new(recording), roles).unwrap().scene;
            prop_assert!(crate::scene::Scene::parse(&scene.to_toml(), "").is_ok());
        }
    }
}
