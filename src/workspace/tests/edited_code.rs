//! Edited code must outlast every control, or come back with Undo.

use super::*;
use crate::scene::{Edit, Item, Method, Param, Screen, Setting};
use crate::workspace::{LessonCommand, SceneCommand, Session, open};

/// Types a comment at the end of the listing, and returns the whole text.
fn type_remark(workspace: &mut Workspace, remark: &str) -> String {
    let text = format!("{}{remark}\n", workspace.original_listing().text());
    workspace.apply(Command::TypeCode(text.clone()));
    workspace.apply(Command::EndGesture);
    text
}

fn stepping(preset: &str) -> Workspace {
    let mut workspace = Workspace::new(presets::find(preset).unwrap().scene());
    workspace.apply(Command::Show(Screen::Step));
    workspace
}

fn reopened(workspace: &Workspace) -> [Workspace; 2] {
    let mut linked = stepping("laser");
    linked.apply(Command::open(open::open_link(&workspace.link().unwrap()).unwrap()));
    [linked, Session::of(workspace).resume().unwrap()]
}

#[test]
fn each_lane_has_its_own_code_through_links_reloads_and_files() {
    let mut workspace = stepping("ceiling");
    type_remark(&mut workspace, "// restored");
    workspace.apply(Command::ChooseMethod(Method::Swept));
    let draft = type_remark(&mut workspace, "does not compile");
    workspace.apply(Command::ChooseMethod(Method::Substep));
    let text = type_remark(&mut workspace, "// third");
    workspace.apply(Command::Show(Screen::Compare));
    workspace.apply(Command::RestoreCode(0));
    workspace.apply(Command::Show(Screen::Step));
    let saved = Scene::parse(&workspace.scene_to_save().to_toml(), "").unwrap();
    for other in reopened(&workspace).into_iter().chain([Workspace::new(saved)]) {
        assert_eq!(other.typed_text(), Some(text.as_str()));
        let codes: Vec<_> = other.document().lanes().iter().filter_map(|lane| other.scene().code_of(*lane)).collect();
        assert!(codes.len() == 2 && codes.iter().any(|code| code.draft.as_ref() == Some(&draft)));
    }
}

#[test]
fn reset_takes_back_the_sliders_and_leaves_the_code() {
    let mut workspace = stepping("ceiling");
    let gravity = workspace.scene().settings.gravity;
    type_remark(&mut workspace, "// first");
    assert!(workspace.document().baseline().is_none() && workspace.has_unsaved_work());
    workspace.apply(Command::Set(Param::Setting(Setting::Gravity), gravity * 2.0));
    let text = type_remark(&mut workspace, "// second");
    workspace.apply(Command::Reset);
    assert_eq!((workspace.typed_text(), workspace.scene().settings.gravity), (Some(text.as_str()), gravity));
}

#[test]
fn what_takes_code_away_can_be_undone() {
    let mut workspace = stepping("ceiling");
    workspace.apply(SceneCommand::AddLane);
    workspace.apply(SceneCommand::Edit(Edit::Duplicate(Item::Sprite(0), [60.0, 0.0].into())));
    workspace.apply(Command::SelectSprite(0));
    let text = type_remark(&mut workspace, "// mine");
    workspace.apply(Command::SelectSprite(1));
    assert!(workspace.why_read_only().is_some() && workspace.typed_text().is_none());
    workspace.apply(Command::SelectSprite(0));
    workspace.apply(Command::Show(Screen::Compare));
    let other_method = Command::SetLane(0, workspace.whole_lane(0).using(Method::Swept));
    for command in
        [other_method, SceneCommand::RemoveLane(0).into(), SceneCommand::Edit(Edit::Delete(Item::Sprite(0))).into()]
    {
        workspace.apply(command);
        assert!(!workspace.document().has_edited_code());
        workspace.apply(Command::Undo);
        assert_eq!(workspace.typed_text(), Some(text.as_str()));
    }
}

#[test]
fn sprites_that_hit_each_other_are_read_only() {
    let mut scenes = presets::all().map(|preset| stepping(preset.name));
    let mut workspace = scenes.find(|workspace| workspace.focused_world().links().any()).unwrap();
    type_remark(&mut workspace, "// mine");
    assert!(workspace.why_read_only().unwrap().contains("hit each other") && !workspace.document().has_edited_code());
}

#[test]
fn a_lessons_code_is_edited_outside_questions_and_outlasts_its_step() {
    let (mut edited, mut refused) = (0, 0);
    for (name, _) in crate::lesson::BUILT_IN.iter().take(3) {
        let mut workspace = stepping("laser");
        workspace.apply(Command::open(open::open_link(&format!("#lesson={name}")).unwrap()));
        for step in 0..workspace.activity().lesson().unwrap().lesson().steps.len() {
            workspace.apply(LessonCommand::GoToStep(step));
            if workspace.walkthrough().is_none() || workspace.activity().lab().is_some() {
                continue;
            }
            let text = type_remark(&mut workspace, "");
            if workspace.activity().lesson().unwrap().step().question.is_some() {
                refused += 1;
                assert!(!workspace.document().has_edited_code());
                continue;
            }
            edited += 1;
            assert!(reopened(&workspace).iter().all(|other| other.typed_text() == Some(&text)));
            workspace.apply(LessonCommand::GoToStep(usize::from(step == 0)));
            assert!(!workspace.document().has_edited_code());
            workspace.apply(Command::Undo);
            assert_eq!(workspace.typed_text(), Some(text.as_str()));
        }
    }
    assert!(edited > 0 && refused > 0);
}
