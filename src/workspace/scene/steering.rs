//! Playing live. The keys are recorded into the scene, so the run replays like any other.

use crate::base::text::{Named, the};
use crate::run::referee::Verdict;
use crate::scene::Key;
use crate::workspace::{Freedom, Notice, SceneCommand, ViewChange, Viewer};

/// The player is lost once it is this many of its own heights below everything.
const LOST_DEPTH: f64 = 8.0;

pub fn can_steer(viewer: &Viewer) -> bool {
    let is_free = viewer.freedom() == Freedom::Whole || viewer.scene().harness.is_some();
    is_free && viewer.scene().sprites.iter().any(|sprite| sprite.player)
}

/// Takes the commands for steering, which a lab's level shares with a scene.
pub fn apply(command: SceneCommand, viewer: &mut Viewer) {
    match command {
        SceneCommand::ToggleSteering if viewer.timeline.is_steering() => viewer.timeline.pause(),
        SceneCommand::ToggleSteering if can_steer(viewer) => start(viewer),
        SceneCommand::Hold { held, tapped } => viewer.timeline.hold(held, tapped),
        SceneCommand::Steer { seconds } => steer_for(viewer, seconds),
        SceneCommand::TogglePauseOnTunnelling => viewer.timeline.toggle_pause_on_tunnelling(),
        _ => {}
    }
}

/// Plays on from the current frame. Whatever was recorded after it is dropped.
pub fn start(viewer: &mut Viewer) {
    super::leave_safe_speeds(viewer);
    if !viewer.scene().sprites[viewer.view.sprite()].player {
        viewer.view.follow_sprite(viewer.scene().main_sprite());
    }
    let frame = viewer.frame().min(viewer.lanes.focused().last_frame());
    viewer.go_to(frame);
    record_from(viewer, frame);
    viewer.timeline.start_steering();
    viewer.view.set_editing(false);
    viewer.view.change(ViewChange::ShowCode(false));
    viewer.view.camera_mut().follow(true);
    viewer.notice = None;
}

/// Frames that the run went on for become the scene's own, with the keys that were down on them.
fn record_from(viewer: &mut Viewer, frame: u32) {
    let (tape, end) = (viewer.document.world().tape().clone(), viewer.scene().settings.frames);
    viewer.document.record_from(frame.min(end));
    for later in end + 1..=frame {
        if let Err(problem) =
            viewer.document.add_frame(Key::ALL.iter().copied().filter(|key| tape.is_held(*key, later)))
        {
            return viewer.fail(problem);
        }
    }
}

fn steer_for(viewer: &mut Viewer, seconds: f64) {
    for _ in 0..viewer.timeline.frames_to_steer(seconds) {
        if viewer.is_computing() {
            return;
        }
        let Some(down) = viewer.timeline.steer_frame() else {
            return;
        };
        let added = viewer.document.add_frame(down.into_iter());
        viewer.follow_document();
        viewer.notice = match added {
            Ok(()) => reason_to_pause(viewer).map(Notice::Paused),
            Err(problem) => Some(Notice::Failure(problem.to_string())),
        };
        if viewer.notice.is_some() || viewer.lanes.focused().ending().is_some() {
            viewer.go_to(viewer.frame());
        }
    }
}

fn reason_to_pause(viewer: &Viewer) -> Option<String> {
    let (frame, sprite) = (viewer.frame(), viewer.view.sprite());
    for run in viewer.lanes.shown().iter().filter(|run| run.last_frame() == frame) {
        let ruling = run.state(frame, sprite).ruling;
        if let Some(item) = ruling.with
            && ruling.verdict == Verdict::Tunnelled
            && viewer.timeline.pauses_on_tunnelling()
        {
            let (method, it) = (run.lane().title(), the(viewer.scene().name(item)));
            return Some(format!("Paused: under {method}, it has just tunnelled through {it}."));
        }
    }
    has_fallen_off(viewer).then(|| "Paused: the player has fallen off the level.".to_owned())
}

fn has_fallen_off(viewer: &Viewer) -> bool {
    let (body, start) = (viewer.body(), viewer.scene().sprites[viewer.view.sprite()].place.bounds());
    let is_far_below = |bottom: f64| body.center.y > bottom + LOST_DEPTH * start.size().y;
    body.change.y > 0.0
        && is_far_below(start.max.y)
        && viewer.scene().platforms.iter().all(|platform| is_far_below(platform.place.bounds().max.y))
}
