use super::*;
use crate::base::geometry::dvec2;
use crate::picture::Layer;
use crate::scene::levels::{self, LevelOptions};
use crate::scene::{Edit, Key, KeyPress, Mistake, Param, Setting, presets};
use crate::workspace::link;
use crate::workspace::open;

pub(super) fn opened(address: &str) -> Workspace {
    let mut workspace = Workspace::new(presets::opening().scene());
    workspace.apply(Command::Open(open::open_link(address).map(Box::new)));
    workspace
}

/// As after a reload of the page.
pub(super) fn reloaded(workspace: &Workspace) -> Workspace {
    let text = serde_json::to_string(&Session::of(workspace)).unwrap();
    serde_json::from_str::<Session>(&text).unwrap().resume_with(Session::recording_of(workspace)).unwrap()
}

fn changed(name: &str, commands: impl IntoIterator<Item = Command>) -> Workspace {
    let mut workspace = Workspace::new(presets::find(name).unwrap().scene());
    commands
        .into_iter()
        .flat_map(|command| [command, Command::EndGesture])
        .for_each(|command| workspace.apply(command));
    workspace
}

fn busy() -> Workspace {
    changed(
        "classroom-jump",
        [
            Command::Set(Param::Setting(Setting::Gravity), 0.7),
            Command::Scene(SceneCommand::Edit(Edit::Title("Zoë & <b>#1</b>".to_owned()))),
            Command::Scene(SceneCommand::Edit(Edit::Keys(vec![KeyPress { key: Key::Jump, frame: 3, hold: 2 }]))),
            Command::SetLane(0, Lane::new(Method::Swept).with([Mistake::StickyWall, Mistake::JumpAnywhere])),
            Command::View(ViewChange::ToggleLayer(Layer::Probe)),
            Command::View(ViewChange::SetLanguage(Language::Python)),
            Command::Pan(dvec2(10.5, 0.0)),
            Command::GoTo(7),
            Command::Next(Unit::Line),
            Command::Next(Unit::Line),
        ],
    )
}

#[track_caller]
fn assert_same(a: &Workspace, b: &Workspace) {
    assert_eq!((a.scene(), a.description(), a.activity.fields(a)), (b.scene(), b.description(), b.activity.fields(b)));
}

fn refusal(address: &str) -> String {
    open::open_link(address).unwrap_err().to_string()
}

#[test]
fn a_links_line_counts_the_frames_steps() {
    let link = |line: usize| format!("#preset=thin-wall&screen=step&frame=2&line={line}");
    for (line, sentence) in [(1, "It moved right 50 px."), (2, "Where it is now, it overlaps nothing.")] {
        let workspace = opened(&link(line));
        assert_eq!(workspace.lit_step().unwrap().sentence, sentence);
        assert_eq!(workspace.link().unwrap(), link(line));
    }
    assert_eq!(opened(&link(99)).link().unwrap(), link(3));
}

#[test]
fn a_lesson_opens_in_its_language_until_another_is_picked_and_then_gives_back_the_users_own() {
    let open = |address: &str| Command::Open(open::open_link(address).map(Box::new));
    let mut workspace = changed("landing", [Command::View(ViewChange::SetLanguage(Language::Processing))]);
    workspace.apply(open("#lesson=missed-bullet&step=2"));
    assert_eq!(workspace.view().language(), Language::Python);
    assert!(!workspace.link().unwrap().contains("language"));
    workspace.apply(open("#preset=landing"));
    assert_eq!(workspace.view().language(), Language::Processing);

    workspace.apply(open("#lesson=missed-bullet&step=2"));
    workspace.apply(Command::View(ViewChange::SetLanguage(Language::Java)));
    workspace.apply(LessonCommand::GoToStep(2));
    assert_eq!(workspace.view().language(), Language::Java);
    assert_eq!(opened(&workspace.link().unwrap()).view().language(), Language::Java);
}

#[test]
fn an_unchanged_preset_has_a_short_link() {
    for preset in presets::all() {
        let workspace = changed(preset.name, [Command::GoTo(1)]);
        assert_eq!(workspace.link().unwrap(), format!("#preset={}&frame=1", preset.name));
        assert_same(&opened(&workspace.link().unwrap()), &workspace);
    }
}

#[test]
fn a_link_holds_the_scene_keys_lanes_and_the_very_line() {
    let workspace = busy();
    let address = format!("https://example.org/physics/{}", workspace.link().unwrap());
    assert_same(&opened(&address), &workspace);
    let mailed = format!("<{}>.", address.replace('&', "&amp;").replace('+', "%2B").replace("scene=", "scene=\r\n "));
    assert_same(&opened(&mailed), &workspace);
}

#[test]
fn a_link_and_a_saved_scene_hold_the_code_that_a_lane_runs_and_no_other() {
    let code = |index, speed: &str| {
        let text = format!("def update(self):\n    self.center_x += {speed}\n");
        let code = crate::scene::EditedCode { language: Language::Python, sprite: 0, text, draft: None };
        Command::Scene(SceneCommand::Edit(Edit::Code(index, code)))
    };
    let lane = Lane::new(Method::Discrete).with_code(Some(1));
    let workspace = changed("thin-wall", [code(0, "111"), code(1, "222"), Command::SetLane(0, lane)]);
    let shared = opened(&workspace.link().unwrap());
    assert_eq!(shared.scene().code_of(shared.document().lanes()[0]), Some(&workspace.scene().code[1]));
    assert!(!shared.scene().to_toml().contains("111"));
    let saved = workspace.viewer().scene_to_save();
    assert_eq!((saved.code.len(), saved.code_of(saved.view.lanes[0])), (1, Some(&workspace.scene().code[1])));
}

#[test]
fn a_link_cut_anywhere_never_passes_for_another_scene() {
    let address = busy().link().unwrap();
    for length in 1..address.len() {
        assert!(open::open_link(&address[..length]).is_err(), "{}", &address[..length]);
    }
    assert!(refusal(&address[..address.len() - 20]).contains("cut off"));
}

#[test]
fn newer_oversized_and_mistyped_links_are_named_as_such() {
    assert!(refusal("#v=3&preset=thin-wall").contains("newer Framestep"));
    assert!(refusal(&format!("#v=1&scene={}", "A".repeat(600_000))).contains("too large"));
    assert!(refusal(&format!("#v=1&scene={}", link::pack(&" ".repeat(17 << 20)))).contains("too large"));
    assert!(refusal("#preset=thin-wal").contains("Did you mean `thin-wall`"));
    let workspace = opened("#preset=landing&lanes=swept,warp&frame=3");
    assert!(workspace.description()[0].contains("lanes=swept,warp") && workspace.frame() == 3);
}

#[test]
fn a_link_of_format_1_opens_whole() {
    let workspace = opened(include_str!("../../../tests/fixtures/link-1.txt"));
    assert_same(&workspace, &busy());
    assert!(!workspace.about().contains("156.4"), "the link has another gravity");
}

#[test]
fn a_session_keeps_the_undo_history_and_a_levels_legend() {
    let workspace = busy();
    let mut resumed = reloaded(&workspace);
    assert_same(&resumed, &workspace);
    assert!(resumed.document().has_unsaved_work());
    (0..4).for_each(|_| resumed.apply(Command::Undo));
    assert_eq!(resumed.document().lanes(), resumed.scene().view.lanes);
    assert_eq!(*resumed.scene(), presets::find("classroom-jump").unwrap().scene());

    let level = open::read("a.csv".as_ref(), "0,0,0\n0,0,5\n1,1,1".to_owned(), &LevelOptions::default()).unwrap();
    resumed.apply(Command::Open(Ok(Box::new(level))));
    resumed.apply(Command::Scene(SceneCommand::Correct(levels::Correction::Kind(1, crate::scene::Solidity::Solid))));
    let again = reloaded(&resumed);
    assert_eq!((&again.scene().legend, again.scene().platforms.len()), (&resumed.scene().legend, 4));
}

#[test]
fn the_description_gives_every_lanes_verdict_and_values() {
    let description = opened("#preset=thin-wall&frame=2").description();
    assert!(description[1].starts_with("Discrete: tunnelled.") && description[1].contains("center_x 103"));
    assert!(description[4].starts_with("Swept AABB: hit.") && description[4].contains("center_x 67"));
}
