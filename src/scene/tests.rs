use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::base::geometry::dvec2;

/// Lines 1 to 6.
const SPRITE: &str = "[[sprite]]\nname = \"hero\"\nleft = 0\ntop = 0\nwidth = 6\nheight = 6\n";
const WALL: &str = "[[platform]]\nname = \"wall\"\ncenter_x = 20\ntop = 6\nwidth = 4\nheight = 9\n";

fn parse(text: &str) -> Scene {
    Scene::parse(text, "my.toml").unwrap()
}

#[track_caller]
fn refused(text: &str, line: usize, words: &[&str]) {
    let message = Scene::parse(text, "my.toml").unwrap_err().to_string();
    assert!(message.starts_with(&format!("my.toml, line {line}: ")), "{message}");
    for word in words {
        assert!(message.contains(word), "no {word:?} in: {message}");
    }
}

#[test]
fn what_is_left_out_gets_its_default() {
    let scene = parse(
        "[[sprite]]\ncenter_x = 5\ntop = 1.5\nwidth = 2\nheight = 0x10\n[[platform]]\nleft=0\ntop=0\nwidth=1\nheight=1",
    );
    assert_eq!(
        [
            scene.settings.dt,
            scene.settings.gravity,
            scene.settings.jump_speed,
            scene.settings.move_speed,
            scene.settings.ground_probe,
            scene.settings.max_step
        ],
        [1.0, 0.0, 14.0, 4.0, 5.0, 8.0]
    );
    let sprite = &scene.sprites[0];
    assert_eq!(
        (scene.settings.frames, sprite.on_hit, sprite.falls, sprite.player),
        (120, Response::Slide, true, false)
    );
    assert_eq!((sprite.name.as_str(), scene.platforms[0].name.as_str()), ("sprite1", "platform1"));
    assert_eq!(sprite.place.center(), dvec2(5.0, 9.5));
}

#[test]
fn values_are_read_in_any_letter_case() {
    let scene = parse(&format!(
        "{SPRITE}on_hit = \" Bounce\"\nplayer = True\nfalls = FALSE\n[[key]]\npress = \"JUMP\"\nframe = 2.0"
    ));
    assert_eq!(
        (scene.sprites[0].on_hit, scene.sprites[0].player, scene.sprites[0].falls),
        (Response::Bounce, true, false)
    );
    assert_eq!(scene.keys, [KeyPress { key: Key::Jump, frame: 2, hold: 1 }]);
}

#[test]
fn unknown_names_suggest_the_nearest() {
    refused(&format!("gravty = 1\n{SPRITE}"), 1, &["`gravty`", "Did you mean `gravity`?"]);
    refused(&SPRITE.replace("width", "widht"), 5, &["[[sprite]]", "Did you mean `width`?"]);
    refused(&format!("{SPRITE}on_hit = \"bonce\""), 7, &["`on_hit`", "Did you mean `bounce`?"]);
    refused(&format!("{SPRITE}[[platforms]]"), 7, &["Did you mean `platform`?"]);
    refused(&format!("{SPRITE}on_hit = \"explode\""), 7, &["slide, stop, remove, bounce"]);
    refused(&format!("{SPRITE}[view]\ncontrols = [\"hreo.left\"]"), 8, &["Did you mean `hero`?"]);
}

#[test]
fn a_setting_typed_under_a_heading_is_sent_to_the_top() {
    refused(&format!("{SPRITE}gravity = 1"), 7, &["Move `gravity` to the top"]);
}

#[test]
fn numbers_that_cannot_be_run_are_refused() {
    for bad in ["nan", "inf", "-inf", "1e300"] {
        refused(&format!("gravity = {bad}\n{SPRITE}"), 1, &["`gravity`", "Use a number from"]);
    }
    for bad in ["0", "-6", "-0.0"] {
        refused(&SPRITE.replace("height = 6", &format!("height = {bad}")), 6, &["`height`", "more than zero"]);
    }
    refused(&format!("frames = 1.5\n{SPRITE}"), 1, &["whole number"]);
    refused(&format!("frames = -1\n{SPRITE}"), 1, &["cannot be negative"]);
    refused(&format!("frames = 99999999999999999999\n{SPRITE}"), 1, &["200,000"]);
    refused(&format!("{SPRITE}[[lag]]\nframe = 0\ndt = 2"), 8, &["`frame`", "from 1"]);
    refused(&SPRITE.replace("left = 0", "left = 2e7"), 5, &["20,000,000 px"]);
}

#[test]
fn missing_and_doubled_things_are_named() {
    refused("", 1, &["no `sprite`", "[[sprite]]"]);
    refused(&format!("\n{}", SPRITE.replace("top = 0\n", "")), 2, &["no `top`", "center_y"]);
    refused(&format!("{SPRITE}center_x = 3"), 7, &["both `left` and `center_x`"]);
    refused(&format!("{SPRITE}{SPRITE}"), 8, &["two sprites", "hero"]);
    refused(&format!("{SPRITE}[[lag]]\nframe = 1\ndt = 2\n[[lag]]\nframe = 1\ndt = 3"), 11, &["two [[lag]]"]);
}

#[test]
fn beginners_slips_get_their_own_remedy() {
    for (line, remedy) in [
        ("on_hit = slide", "in quotes"),
        ("on_hit = “slide”", "curly"),
        ("on_hit = \"slide", "Close the quote"),
        ("change_x = 0,6", "a point for decimals"),
        ("change_x = 5;", "semicolon"),
        ("change_x = −5", "plain minus"),
        ("change_x = \"5\"", "Leave out any quotes"),
        ("left = 3", "twice"),
        ("player = 1", "player = true"),
    ] {
        refused(&format!("{SPRITE}{line}\n"), 7, &[line.split(' ').next().unwrap(), remedy]);
    }
    refused(&SPRITE.replace("[[sprite]]", "[sprite]"), 1, &["double brackets"]);
}

#[test]
fn a_newer_format_is_named_before_its_unknown_keys() {
    refused(&format!("wind = 3\nformat = 2\n{SPRITE}"), 2, &["made by a newer Framestep"]);
}

#[test]
fn a_mask_must_be_even_rows_of_two_kinds_of_cell() {
    refused(&format!("{SPRITE}mask = ['##', '#']"), 7, &["row 2 of `mask` is 1 long, and row 1 is 2"]);
    refused(&format!("{SPRITE}mask = ['#é']"), 7, &["the cell `é`", "# for a solid cell"]);
    refused(&format!("{SPRITE}mask = ['']"), 7, &["is empty"]);
    refused(&format!("{SPRITE}mask = ['{}']", "#".repeat(70_000)), 7, &["65,536"]);
}

#[test]
fn every_key_of_the_wider_world_can_be_typed_and_is_saved() {
    let mut scene = parse(&format!("{SPRITE}{WALL}"));
    for assignment in [
        "hero.group=heroes",
        "hero.hits=[\"coins\", bad guys]",
        "hero.mask=.#. ###",
        "wall.change_y=2",
        "wall.reverse_every=30",
        "wall.one_way=true",
    ] {
        scene.assign(assignment).unwrap();
    }
    let hero = "group = 'heroes'\nhits = ['coins', 'bad guys']\nmask = ['.#.', '###']\n";
    assert_eq!(scene, parse(&format!("{SPRITE}{hero}{WALL}change_y = 2\nreverse_every = 30\none_way = true")));
    assert_eq!(parse(&scene.to_toml()), scene);
    for assignment in
        ["hero.group=", "hero.hits=", "hero.mask=", "wall.change_y=0", "wall.reverse_every=", "wall.one_way=false"]
    {
        scene.assign(assignment).unwrap();
    }
    assert_eq!(scene, parse(&format!("{SPRITE}{WALL}")));
}

#[test]
fn a_patrol_keeps_its_real_time_at_another_frame_rate() {
    let scene = parse(&format!("{SPRITE}{WALL}change_x = 1\nreverse_every = 30"));
    let turns = [0.5, 2.0, 4.0].map(|dt| {
        let mut retimed = scene.clone();
        retimed.edit(Edit::Retime(scene.timing().at(dt))).unwrap();
        retimed.platforms[0].reverse_every
    });
    assert_eq!(turns, [60, 15, 8].map(Some));
}

#[test]
fn oversized_scenes_are_refused() {
    refused(&"[[platform]]\n".repeat(limits::PLATFORMS + 1), limits::PLATFORMS + 1, &["250,000"]);
    let crowd = SPRITE.replace("name = \"hero\"\n", "").repeat(11);
    refused(&format!("frames = 100000\n{crowd}"), 1, &["100,000 × 11", "at most 90,909 frames"]);
}

#[test]
fn long_lists_and_costly_files_are_refused_before_they_are_parsed() {
    // None of these is valid further in, so any other message would show that it had been parsed.
    refused(&"[[key]]\n".repeat(limits::KEYS + 1), limits::KEYS + 1, &["[[key]]", "600,000"]);
    refused(&"[[ 'lag' ]]\n".repeat(limits::LAGS + 1), limits::LAGS + 1, &["[[lag]]", "200,000"]);
    for unit in ["{", "[[[[", "a."] {
        refused(&format!("{}]", unit.repeat(700_000)), 1, &["more memory", "800 MB"]);
    }
}

/// Long enough to be read in many batches, with the other tables among them.
fn long_scene() -> (Scene, String) {
    let mut text = format!("frames = 9\n{SPRITE}");
    for index in 1..=3000 {
        text += &format!("  [[ platform ]] # é\nleft = {index}.5\ntop = 0\nwidth = 1\nheight = 1\none_way = True\n");
        text += &format!("[[lag]]\nframe = {}\ndt = 2\n[[key]]\npress = 'jump'\nframe = {index}\n", 4000 - index);
        text += match index {
            1000 => "[view]\ncontrols = ['last.left']\n",
            1500 | 2500 => "[[lane]]\nmethod = 'swept'\n",
            2000 => {
                "[[sprite]]\nname = \'\'\'\n[[platform]]\n\'\'\'\nleft=0\ntop=0\nwidth=1\nheight=1\nmask = [\n'#.',\n]\n"
            }
            _ => "",
        };
    }
    text += &WALL.replace("wall", "last");
    (parse(&text), text)
}

#[test]
fn a_scene_read_in_batches_is_the_scene_read_whole() {
    let (scene, text) = long_scene();
    assert!(outline::Outline::in_batches(&text).unwrap().batches().count() > 5);
    let whole = outline::Outline::whole(&text).unwrap();
    assert_eq!(
        scene,
        Table::read_toml(&whole.rest(), "", |root| parse::read_with_batches(root, std::iter::empty())).unwrap()
    );
    assert_eq!((scene.platforms.len(), scene.platforms[2999].name.as_str()), (3001, "platform3000"));
    assert_eq!(scene.view.controls, [Param::Platform(3000, Field::Left)]);
    assert_eq!(parse(&scene.to_toml()), scene);
}

#[test]
fn a_fault_in_a_late_batch_has_its_own_line() {
    let (_, text) = long_scene();
    let lines = text.lines().count();
    refused(&format!("{text}colour = 1\n"), lines + 1, &["unknown key `colour`"]);
    refused(&format!("{text}change_x = 5;\n"), lines + 1, &["Remove the semicolon"]);
    refused(&format!("{text}{SPRITE}"), lines + 2, &["two sprites"]);
    refused(&format!("{text}[[lag]]\nframe = 3999\ndt = 2"), lines + 2, &["two [[lag]]"]);
    refused(&format!("{text}[view]\n"), lines + 1, &["given twice"]);
}

#[test]
fn a_lesson_and_the_scenes_that_it_copies_have_limits() {
    let read = |text: &str| Table::read_file(text, "l.toml", "the lesson", read_scene).unwrap_err().to_string();
    assert!(read(&" ".repeat(limits::LESSON_BYTES + 1)).contains("the lesson is larger than the limit of 2 MB"));
    assert!(read(&format!("{SPRITE}hits = [{}]", "'a',".repeat(2001))).contains("2,000 key presses"));
    assert!(read(&SPRITE.replace("hero", &"a".repeat(100_001))).contains("100,000 letters"));
}

#[test]
fn the_widest_and_the_tallest_mask_keep_their_last_cell() {
    let bounds = Aabb::from_corner(DVec2::ZERO, DVec2::splat(limits::MASK_CELLS as f64));
    let row = "#".repeat(limits::MASK_CELLS);
    for rows in [vec![row.as_str()], vec!["#"; limits::MASK_CELLS]] {
        let mask = Mask::from_rows(&rows).unwrap();
        assert_eq!(Mask::parts(mask.as_deref(), bounds).last().unwrap().max, bounds.max);
    }
}

#[test]
fn an_assignment_is_the_same_as_editing_the_file() {
    let mut scene = parse(&format!("{SPRITE}{WALL}"));
    for assignment in
        ["gravity=0.6", "hero.change_x = -80", "hero.width=9", "hero.on_hit=Stop", "hero.player=TRUE", "wall.width=10"]
    {
        scene.assign(assignment).unwrap();
    }
    let sprite = SPRITE.replace("width = 6", "width = 9\nchange_x = -80\non_hit = \"stop\"\nplayer = true");
    assert_eq!(scene, parse(&format!("gravity = 0.6\n{sprite}{}", WALL.replace("width = 4", "width = 10"))));
}

#[test]
fn a_refused_assignment_changes_nothing() {
    let original = parse(&format!("{SPRITE}{WALL}"));
    for (assignment, words) in [
        ("gravity", "KEY=VALUE"),
        ("gravity=NaN", "finite"),
        ("gravity=fast", "not a number"),
        ("gravty=1", "`gravity`"),
        ("change_x=1", "hero.change_x"),
        ("hero.size=0", "more than zero"),
        ("hero.left=2e7", "limit"),
        ("wall.falls=true", "a platform has no"),
        ("hero.one_way=true", "a sprite has no"),
        ("wall.reverse_every=0", "more than zero"),
    ] {
        let mut scene = original.clone();
        let message = scene.assign(assignment).unwrap_err().to_string();
        assert!(message.contains(words), "{assignment}: {message}");
        assert_eq!(scene, original);
    }
}

#[test]
fn a_resized_sprite_keeps_its_feet_on_the_floor_or_else_its_centre_line() {
    for (platform, top) in [(WALL.replace("20", "3"), -6.0), (WALL.to_owned(), -3.0)] {
        let mut scene = parse(&format!("{SPRITE}{platform}"));
        scene.assign("hero.size=12").unwrap();
        assert_eq!(scene.sprites[0].place.bounds(), Aabb::from_corner(dvec2(0.0, top), dvec2(12.0, 12.0)));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_file_opens_or_blames_one_of_its_lines(edits in prop::collection::vec((0..900_usize, 0..6_usize, "[\\[\\]=\".,#é\n0-9e-]{0,3}"), 1..4)) {
        let mut text: Vec<char> = include_str!("../../tests/fixtures/format-1.toml").chars().collect();
        for (at, length, insert) in edits {
            text.splice(at.min(text.len())..(at + length).min(text.len()), insert.chars());
        }
        let text: String = text.into_iter().collect();
        if let Err(error) = Scene::parse(&text, "damaged") {
            prop_assert!((1..=text.lines().count()).contains(&error.line.unwrap().0));
            prop_assert!(!error.problem.remedy.is_empty());
        }
    }
}

#[test]
fn every_scene_is_written_so_that_it_reads_back_the_same() {
    let mut awkward = parse(include_str!("../../tests/fixtures/format-1.toml"));
    awkward.title = "\"a\"\\ \n\u{7f}\u{85} é [[platform]]\nplayer = True".to_owned();
    awkward.sprites[0].change = dvec2(1.0 / 3.0, -1e-9);
    for scene in presets::all().map(presets::Preset::scene).chain([awkward, Scene::starter()]) {
        assert_eq!(parse(&scene.to_toml()), scene);
    }
    assert_eq!(parse(SPRITE).to_toml(), format!("format = 1\n\n{SPRITE}"));
}

#[test]
fn an_edit_that_would_spoil_the_scene_is_refused() {
    let original = parse(&format!("{SPRITE}{}{WALL}", SPRITE.replace("hero", "rival")));
    for edit in [
        Edit::Rename(Item::Sprite(1), "hero".to_owned()),
        Edit::Rename(Item::Platform(0), " ".to_owned()),
        Edit::Duplicate(Item::Platform(0), dvec2(2e7, 0.0)),
        Edit::Place(Item::Sprite(0), Aabb::from_corner(DVec2::ZERO, dvec2(0.0, 5.0))),
        Edit::Velocity(Item::Sprite(0), dvec2(f64::NAN, 0.0)),
        Edit::Keys(vec![KeyPress { key: Key::Jump, frame: 0, hold: 1 }]),
        Edit::Lags(vec![Lag { frame: 2, dt: 3.0 }; 2]),
    ] {
        let mut scene = original.clone();
        assert!(scene.edit(edit.clone()).is_err() && scene == original, "{edit:?}");
    }
    assert!(parse(SPRITE).edit(Edit::Delete(Item::Sprite(0))).is_err());
}

#[test]
fn sliders_stay_with_their_items_when_another_is_deleted() {
    let controls = "[view]\ncontrols = ['wall.width', 'roof.top', 'hero.size']";
    let mut scene = parse(&format!("{SPRITE}{WALL}{}{controls}", WALL.replace("wall", "roof")));
    scene.edit(Edit::Delete(Item::Platform(0))).unwrap();
    assert_eq!(
        scene.view.controls.iter().map(|param| param.key(&scene)).collect::<Vec<_>>(),
        ["roof.top", "hero.size"]
    );
}

/// Whether a row of one of this page's tables has the name in its first cell.
fn has_a_table_row(page: &str, name: &str) -> bool {
    let mut first_cells = page.lines().filter_map(|line| line.strip_prefix('|')?.split('|').next());
    first_cells.any(|cell| cell.contains(&format!("`{name}`")))
}

#[test]
fn every_method_mistake_and_setting_is_in_the_docs() {
    use crate::base::text::Named;
    for name in Method::names().chain(Mistake::names()) {
        assert!(has_a_table_row(include_str!("../../docs/model.md"), name), "docs/model.md has no row for `{name}`");
    }
    for name in Setting::names() {
        assert!(
            has_a_table_row(include_str!("../../docs/formats.md"), name),
            "docs/formats.md has no row for `{name}`"
        );
    }
}

#[test]
fn every_mistake_has_a_preset_that_switches_it_on() {
    use crate::base::text::Named;
    for &mistake in Mistake::ALL {
        let name = mistake.name();
        let preset = presets::find(name).unwrap_or_else(|| panic!("src/scene/presets.rs does not list `{name}`"));
        assert!(preset.scene().view.lanes.iter().any(|lane| lane.has(mistake)), "no lane of `{name}` has it");
    }
}

#[test]
fn every_setting_is_read_set_and_saved_under_its_own_name() {
    use crate::base::text::Named;
    for &setting in Setting::ALL {
        let usual = setting.read(&Settings::default());
        let value = [3.0, 2.0, 0.5, 1.0].into_iter().find(|value| *value != usual && setting.check(*value).is_ok());
        let quote = if setting.word_for(value.unwrap()).is_some() { "\"" } else { "" };
        let assignment = format!("{} = {quote}{}{quote}", setting.name(), setting.text(value.unwrap()));
        let read = parse(&format!("{assignment}\n{SPRITE}"));
        let mut set = parse(SPRITE);
        set.assign(&assignment).unwrap();
        assert_eq!(Some(setting.read(&read.settings)), value, "{assignment}");
        assert_eq!(set, read, "{assignment}");
        assert_eq!(parse(&set.to_toml()), read, "{assignment}");
    }
}

#[test]
fn each_feel_setting_has_one_switch_and_a_slider_only_while_it_is_on() {
    use crate::base::text::Named;
    for &setting in Setting::ALL {
        let switches = Feel::ALL.iter().filter(|feel| feel.settings().contains(&setting)).count();
        assert_eq!(switches, usize::from(setting.is_feel()), "{setting:?}");
        assert_eq!(setting.slider().place == SliderPlace::WhileOn, setting.is_feel(), "{setting:?}");
    }
}

#[test]
fn a_caption_is_named_by_its_key_and_gives_way_to_the_users_own_about() {
    let preset = presets::opening().scene();
    assert!(preset.to_toml().contains("caption = \"thin-wall\"") && !preset.to_toml().contains("about"));
    let named = parse(&format!("caption = 'thin-wall'\n{SPRITE}"));
    assert_eq!((named.caption, named.about), (Some("thin-wall"), preset.about));
    let own = parse(&format!("caption = 'thin-wall'\nabout = 'Mine'\n{SPRITE}"));
    assert_eq!((own.caption, own.about.as_str()), (None, "Mine"));
    refused(&format!("caption = 'thin-wal'\n{SPRITE}"), 1, &["Did you mean `thin-wall`?"]);
}

#[test]
fn a_preset_saved_with_only_its_question_gets_its_caption() {
    let about = "about = 'A fast bullet and a thin wall. Which methods will stop it?'";
    assert_eq!(parse(&format!("{about}\n{SPRITE}")).caption, Some("thin-wall"));
}
