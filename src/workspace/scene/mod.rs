//! A scene of the user's own choosing, which can be edited, steered and saved, and held against a game's printout.

pub(super) mod steering;

pub use steering::can_steer;

use std::path::PathBuf;
use std::rc::Rc;

use crate::base::Problem;
use crate::base::text::Named;
use crate::my_game::printout::{PrintedGame, PrintedTrace};
use crate::scene::levels::Correction;
use crate::scene::{Edit, Item, Lane, Method, Param, Screen, Setting};
use crate::workspace::memo::Memo;
use crate::workspace::viewer::fields::{self, Field, Written, listed};
use crate::workspace::viewer::{Rules, including};
use crate::workspace::{Held, ViewChange, Viewer};

#[derive(Clone, Debug, PartialEq)]
pub enum SceneCommand {
    Saved(PathBuf),
    ToggleEditing,
    Select(Option<Item>),
    Edit(Edit),
    /// Changes what is solid in a level, or its sizes.
    Correct(Correction),
    AddLane,
    /// By its place on screen.
    RemoveLane(usize),
    /// Starts or stops playing live from the current frame.
    ToggleSteering,
    /// The steering keys that are down now, and those pressed since the last of these.
    Hold {
        held: Held,
        tapped: Held,
    },
    /// Real time has passed while steering.
    Steer {
        seconds: f64,
    },
    TogglePauseOnTunnelling,
    ClearPrintout,
}

#[derive(Default)]
pub struct OpenScene {
    /// What a student's game printed, while it is held against the scene.
    pub(super) printout: Option<PrintedTrace>,
    /// By the settled revision and the lane: it is too slow to follow a drag.
    diagnosis: Memo<(u64, Lane), PrintedGame>,
}

impl OpenScene {
    pub(super) fn rules(&self) -> Rules {
        Rules { runs_on: true, shows_every_value: self.printout.is_some(), ..Rules::default() }
    }

    pub(super) fn apply(&mut self, command: SceneCommand, viewer: &mut Viewer) {
        match command {
            SceneCommand::Saved(path) => viewer.document.saved(path),
            SceneCommand::ToggleEditing => toggle_editing(viewer),
            SceneCommand::Select(item) => select(viewer, item),
            SceneCommand::Edit(change) => edit(viewer, change),
            SceneCommand::Correct(correction) => correct_level(viewer, correction),
            SceneCommand::AddLane => add_lane(viewer),
            SceneCommand::RemoveLane(index) => remove_lane(viewer, index),
            SceneCommand::ToggleSteering
            | SceneCommand::Hold { .. }
            | SceneCommand::Steer { .. }
            | SceneCommand::TogglePauseOnTunnelling => {
                steering::apply(command, viewer);
                self.printout.take_if(|_| viewer.timeline.is_steering());
            }
            SceneCommand::ClearPrintout => self.printout = None,
        }
    }

    /// Holds a student's printout against the followed sprite, and goes to the first symptom.
    pub(super) fn investigate(
        &mut self,
        mut reading: PrintedTrace,
        take_start: bool,
        viewer: &mut Viewer,
    ) -> Result<(), Problem> {
        let mut scene = viewer.scene().clone();
        if take_start {
            reading.take_start(&mut scene)?;
        }
        let frames = scene.settings.frames.max(reading.frames_needed() - u32::from(reading.is_numbered));
        scene.set(Param::Setting(Setting::Frames), frames.into())?;
        if scene != *viewer.scene() {
            viewer.document.replace_scene(scene);
            viewer.follow_document();
            viewer.fit();
        }
        *self = OpenScene { printout: Some(reading), ..OpenScene::default() };
        if let Some(diagnosis) = self.diagnosis(viewer) {
            viewer.go_to(diagnosis.frame_to_show());
        }
        viewer.view.change(ViewChange::ShowCode(false));
        viewer.view.withholds_result = false;
        Ok(())
    }

    /// Of the student's printout, if there is one.
    pub fn diagnosis(&self, viewer: &Viewer) -> Option<Rc<PrintedGame>> {
        let printout = self.printout.as_ref().filter(|reading| reading.sprite == viewer.view.sprite())?;
        let lane = viewer.lanes.focused().lane();
        Some(self.diagnosis.get((viewer.document.revisions().settled, lane), || {
            // The slider may have made the run shorter than the printout.
            let mut world = viewer.focused_world().clone();
            let _ = world.set(Param::Setting(Setting::Frames), printout.frames_needed().into());
            PrintedGame::new(&world, lane.method, printout)
        }))
    }

    /// On Step, `lane` alone is enough where it leads from the scene's lanes to the document's.
    pub(super) fn fields(viewer: &Viewer) -> Vec<Written> {
        let (usual, all, focused) =
            (&viewer.scene().view.lanes, viewer.document.lanes(), viewer.lanes.focused().lane());
        let focus = viewer.lanes.in_document(viewer.lanes.focus());
        let is_stepping = viewer.view.screen() == Screen::Step;
        let implied = |lanes: &[Lane]| if is_stepping { including(lanes, focused, 0) } else { (lanes.to_vec(), 0) };
        let needs_lanes = implied(usual).0 != all;
        let opening = if needs_lanes { all } else { usual };
        vec![
            ("lanes", needs_lanes, listed(all.iter().map(|lane| lane.key()))),
            ("lane", is_stepping && focused != opening[0], focused.key()),
            ("focus", focus != implied(opening).1, (focus + 1).to_string()),
        ]
    }

    pub(super) fn apply_field(field: Field<'_>, viewer: &mut Viewer) -> Option<()> {
        match field.key {
            "screen" => viewer.show(Screen::from_name(field.value)?),
            "lane" => {
                let lane = Lane::from_key(field.value).ok()?;
                if viewer.view.screen().has_one_lane() {
                    viewer.show_lanes(vec![lane]);
                }
            }
            "edit" => viewer.view.set_editing(field.is_on()?),
            _ => fields::apply(viewer, field)?,
        }
        Some(())
    }
}

/// Things are edited where they start, so editing shows frame 0.
fn toggle_editing(viewer: &mut Viewer) {
    viewer.view.set_editing(!viewer.view.is_editing());
    if viewer.view.is_editing() {
        leave_safe_speeds(viewer);
        viewer.go_to(0);
        viewer.timeline.leave_lines();
        let start = viewer.body().center;
        viewer.view.camera_mut().stop_following_at(start);
    }
}

fn select(viewer: &mut Viewer, item: Option<Item>) {
    viewer.view.select(item);
    if item.is_some() {
        viewer.go_to(0);
    }
}

fn edit(viewer: &mut Viewer, edit: Edit) {
    let is_deletion = matches!(edit, Edit::Delete(_));
    let result = viewer.document.edit(edit);
    match viewer.accepted(result) {
        Some(Some(added)) => select(viewer, Some(added)),
        Some(None) if is_deletion => select(viewer, None),
        _ => {}
    }
}

fn correct_level(viewer: &mut Viewer, correction: Correction) {
    let before = viewer.scene().view.area;
    let corrected = correction.applied_to(viewer.scene());
    if let Some(scene) = viewer.accepted(corrected).filter(|scene| scene != viewer.scene()) {
        viewer.document.replace_scene(scene);
        viewer.document.set_baseline();
    }
    viewer.timeline.pause();
    // Platforms may have moved up or down the list.
    viewer.view.jump.target = None;
    viewer.view.select(None);
    viewer.follow_area(before);
}

/// For what needs a stage.
fn leave_safe_speeds(viewer: &mut Viewer) {
    if viewer.view.screen() == Screen::SafeSpeeds {
        viewer.show(Screen::Compare);
    }
}

/// A method whose own code is not shown yet. There are as many methods as lanes, so there is one.
fn add_lane(viewer: &mut Viewer) {
    let mut lanes = viewer.document.lanes().to_vec();
    let unused = Method::MAIN
        .into_iter()
        .find(|method| lanes.iter().all(|lane| lane.method != *method || lane.code().is_some()));
    if let Some(method) = unused.filter(|_| lanes.len() < Lane::MOST) {
        lanes.push(Lane::new(method));
        viewer.document.set_lanes(lanes);
    }
}

fn remove_lane(viewer: &mut Viewer, index: usize) {
    let mut lanes = viewer.document.lanes().to_vec();
    if lanes.len() > Lane::FEWEST && viewer.is_simulated(index) {
        lanes.remove(viewer.lanes.in_document(index));
        viewer.change_lanes(lanes);
    }
}
