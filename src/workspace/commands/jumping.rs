//! Designing a jump, and playing one that reaches a platform.

use crate::base::geometry::{Aabb, DVec2};
use crate::run::jump::{Reach, ReachAnswer, Wish};
use crate::scene::{Param, Scene, Setting};
use crate::workspace::jump::FEW_PLATFORMS;
use crate::workspace::{Notice, Workspace};

/// A played jump runs on for this many frames, so that it is seen to stay where it lands.
const FRAMES_AFTER_LANDING: u32 = 10;

impl Workspace {
    pub(super) fn design_jump(&mut self, wish: Wish) {
        self.view.jump.refusal = None;
        if self.jump_arc().is_ok() && wish == self.jump_wish() {
            return;
        }
        match &*self.solve_jump(wish) {
            Ok(solution) => {
                self.view.jump.wish = Some(wish);
                let numbers = solution.numbers;
                self.perform(self.command_to_set(Setting::Gravity, numbers.gravity));
                self.perform(self.command_to_set(Setting::JumpSpeed, numbers.jump_speed));
            }
            Err(reason) => self.view.jump.refusal = Some((self.document.revisions().any, *reason)),
        }
    }

    /// Searches on for about one screen frame.
    pub(super) fn refine_reach(&mut self) {
        if let Some(reach) = self.view.jump.reach.latest_mut() {
            reach.refine(Reach::WORK_AT_A_TIME);
        }
    }

    /// Goes round every platform of a small scene, and in a level those that can be reached.
    pub(super) fn aim_at_next(&mut self) {
        let Some(marks) = self.reach_marks() else {
            return;
        };
        let count = self.scene().platforms.len();
        let mut platforms: Vec<usize> =
            if count <= FEW_PLATFORMS { (0..count).collect() } else { marks.search.platforms() };
        let (current, answer) = marks.target.unzip();
        let passed = platforms.partition_point(|platform| Some(*platform) <= current);
        platforms.rotate_left(passed);
        // The tiles of one ledge share an answer.
        let is_news = |platform: &usize| {
            let other = marks.search.answer(*platform);
            other != Some(ReachAnswer::Standing) && (count <= FEW_PLATFORMS || other != answer)
        };
        self.view.jump.target = platforms.into_iter().find(is_news).or(current);
    }

    /// The player's start and keys become those of the jump, which Undo takes back however many are played in a row.
    pub(super) fn play_jump_to(&mut self, platform: usize) {
        self.view.jump.target = Some(platform);
        let answer = self.reach().and_then(|reach| reach.answer(platform)).filter(|_| self.can_drag_anything());
        let Some(ReachAnswer::Lands(landing)) = answer else {
            return;
        };
        let mut scene = self.scene().clone();
        landing.replay.apply_to(&mut scene);
        // A run that is already as long as its sprites allow just ends on the landing.
        let _ = scene.set(Param::Setting(Setting::Frames), (scene.settings.frames + FRAMES_AFTER_LANDING).into());
        if scene != *self.scene() {
            self.take_played_jump(scene);
        }
        self.follow_document();
        self.view.follow_sprite(self.scene().main_sprite());
        self.go_to(0);
        self.timeline.toggle_play(self.furthest_frame());
        self.view.path_has_changed = true;
    }

    fn take_played_jump(&mut self, scene: Scene) {
        let start = |scene: &Scene| scene.sprites[scene.main_sprite()].place.bounds();
        let moved = if start(&scene) == start(self.scene()) { "" } else { " The player now starts where it does." };
        if self.view.jump.played_at != Some(self.document.revisions().any) {
            self.push_entry();
        }
        self.document.start_from(scene);
        self.view.jump.played_at = Some(self.document.revisions().any);
        self.notice = Some(Notice::Undoable(format!("The scene has this jump's keys.{moved}")));
    }

    /// The arc, with room for its labels. `None` off the Jump screen.
    pub(super) fn room_for_the_arc(&self) -> Option<Aabb> {
        let bounds = self.jump_marks()?.bounds();
        Some(bounds.grown(DVec2::splat(bounds.size().max_element() * 0.16)))
    }

    pub(super) fn bring_the_arc_into_view(&mut self) {
        if let Some(room) = self.room_for_the_arc() {
            self.view.camera_mut().widen_to(room);
        }
    }

    /// `visible` is what the stage shows.
    pub(super) fn keep_the_arc_in(&mut self, visible: Aabb) {
        let (Some(marks), Some(room)) = (self.jump_marks(), self.room_for_the_arc()) else {
            return;
        };
        if visible.union(&marks.bounds()) != visible {
            let mut camera = self.view.camera();
            camera.widen_to(room);
            camera.mark_as_chosen();
            self.view.ease_to(camera);
        }
    }
}
