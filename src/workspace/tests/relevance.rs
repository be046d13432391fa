use super::*;
use crate::picture::Scheme;
use crate::picture::export::{Handout, Product};
use crate::scene::Quantity;

fn labels(workspace: &Workspace) -> Vec<&str> {
    workspace.relevance().controls().into_iter().map(|control| control.label.as_str()).collect()
}

#[test]
fn only_a_preset_that_compares_lanes_withholds_its_result() {
    for preset in presets::all() {
        let (workspace, mut own) = (open(preset.name), preset.scene());
        let compares = own.view.screen == Screen::Compare;
        assert_eq!(workspace.board().hidden.future, compares, "{}", preset.name);
        if compares {
            assert_eq!((workspace.about(), workspace.first_disagreement()), (own.about.clone(), None));
            assert!(!workspace.relevance().has_a_trace());
        }
        own.edit(crate::scene::Edit::About("Mine".to_owned())).unwrap();
        assert!(!Workspace::new(own).board().hidden.future);
    }
}

#[test]
fn a_step_or_a_change_reveals_the_result_until_the_next_scene() {
    let ways = [Command::Next(Unit::Frame), Command::GoTo(3), Command::TogglePlay, Command::Set(GRAVITY, 0.1)];
    let mut workspace = open("velocity");
    for command in ways {
        workspace.apply(Command::open(presets::opening().scene()));
        for idle in [Command::Focus(2), Command::Fit, Command::Back(Unit::Frame)] {
            workspace.apply(idle);
        }
        assert_eq!(workspace.first_disagreement(), None);
        workspace.apply(command);
        workspace.apply(Command::Reset);
        workspace.apply(Command::GoToStart);
        assert_eq!((workspace.first_disagreement(), workspace.relevance().has_a_trace()), (Some(2), true));
    }
}

#[test]
fn a_picture_hides_the_future_only_when_asked_to() {
    let svg = |workspace: &Workspace| match workspace.handout(Handout::Svg, Scheme::default(), Default::default()) {
        Ok(Product::Text(svg)) => svg,
        _ => panic!("no picture"),
    };
    let mut workspace = open("thin-wall");
    let at_first = svg(&workspace);
    workspace.apply(Command::ToggleHiding);
    assert!(svg(&workspace) != at_first);
    workspace.apply(Command::ToggleHiding);
    assert!(!workspace.board().hidden.future && svg(&workspace) == at_first);
}

#[test]
fn sliders_that_cannot_act_are_left_out() {
    let mut bullet = open("thin-wall");
    let wanted = ["change_x", "wall width", "gravity", "change_y", "bullet size", "max_step", "frames", "dt"];
    assert_eq!(labels(&bullet), wanted);
    bullet.apply(Command::Show(Screen::Step));
    assert!(!labels(&bullet).contains(&"max_step"));
    bullet.apply(Command::ChooseMethod(Method::Substep));
    assert!(labels(&bullet).contains(&"max_step"));
    assert!(labels(&open("playground")).iter().all(|label| !label.ends_with("width")));
    for preset in presets::all() {
        let workspace = open(preset.name);
        let has_player = workspace.scene().sprites.iter().any(|sprite| sprite.player);
        let is_at_hand =
            |label| workspace.relevance().controls().iter().any(|control| control.primary && control.label == label);
        assert_eq!((is_at_hand("gravity"), is_at_hand("jump_speed")), (true, has_player), "{}", preset.name);
    }
}

#[test]
fn values_that_never_change_are_left_out() {
    let mut bullet = open("thin-wall");
    assert!(
        bullet.relevance().quantities().len() == 2
            && !bullet.relevance().quantities().contains(&Quantity::CenterY)
            && !bullet.relevance().shows_probe()
    );
    bullet.apply(Command::Set(GRAVITY, 0.5));
    assert_eq!(bullet.relevance().quantities().len(), 4);
    assert!(!open("playground").relevance().has_a_trace() && open("classroom-jump").relevance().has_a_trace());
}
