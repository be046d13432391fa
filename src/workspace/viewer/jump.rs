//! The Jump screen: the full jump, the numbers for a wanted one, and the reach from where the player stands.

use std::rc::Rc;

use crate::base::geometry::{Aabb, DVec2, TOLERANCE};
use crate::physics::Hit;
use crate::picture::{JumpMarks, ReachMarks};
use crate::run::jump;
use crate::run::jump::{
    FRAMES_PER_SECOND, JumpArc, NoArc, NoSolution, Reach, ReachAnswer, Routes, RunJump, Solution, Wish,
};
use crate::scene::{Item, Param, Scene, Screen, Setting, Settings};
use crate::workspace::{Notice, Viewer};

/// In a scene with no more platforms than this, each says whether it is out of reach.
const FEW_PLATFORMS: usize = 8;
/// The arc is drawn over one of the run's own jumps, if that is no more frames away than this.
const NEARBY_FRAMES: u32 = 60;
/// A player that walks on is searched from again after this many frames, which is half of what a search covers.
const FRAMES_PER_SEARCH: u32 = 120;
/// A played jump runs on for this many frames, so that it is seen to stay where it lands.
const FRAMES_AFTER_LANDING: u32 = 10;

pub struct JumpScreen<'a> {
    pub(super) viewer: &'a Viewer,
}

impl JumpScreen<'_> {
    pub fn has_a_player(&self) -> bool {
        self.viewer.scene().sprites[self.viewer.scene().main_sprite()].player
    }

    /// The focused lane's full jump on level ground.
    pub fn arc(&self) -> Result<Rc<JumpArc>, NoArc> {
        let lane = self.viewer.lanes.focused().lane();
        let measure = || jump::measure(self.viewer.scene(), lane).map(Rc::new);
        (*self.viewer.view.jump.arc.get((self.viewer.document.revisions().scene, lane), measure)).clone()
    }

    /// The jump as it was asked for while the numbers still give that, or else as it is.
    /// Where they give no jump, it is a usual one: three tiles in half a second.
    pub fn wish(&self) -> Wish {
        /// Pixels, as the solver promises.
        const LEEWAY: f64 = 0.5 + TOLERANCE;
        let Ok(arc) = self.arc() else {
            let settings = &self.viewer.focused_world().scene().settings;
            return Wish {
                height: 3.0 * settings.tile,
                airtime: (FRAMES_PER_SECOND / 2.0 / settings.dt).ceil() as u32,
            };
        };
        let is_met = |wish: &Wish| wish.airtime == arc.airtime && (wish.height - arc.height).abs() <= LEEWAY;
        self.viewer.view.jump.wish.filter(is_met).unwrap_or(Wish { height: arc.height, airtime: arc.airtime })
    }

    pub fn solve(&self, wish: Wish) -> Rc<Result<Solution, NoSolution>> {
        let (scene, lane) = (self.viewer.scene(), self.viewer.lanes.focused().lane());
        let others = Settings { gravity: 0.0, jump_speed: 0.0, ..scene.settings };
        let key = (others, lane, scene.sprites[scene.main_sprite()].falls, wish);
        self.viewer.view.jump.solution.get(key, || jump::solve(scene, lane, wish))
    }

    /// Why the latest wish could not be given, until something else changes.
    pub fn refusal(&self) -> Option<NoSolution> {
        let (revision, reason) = self.viewer.view.jump.refusal?;
        (revision == self.viewer.document.revisions().any).then_some(reason)
    }

    /// `None` off the Jump screen.
    pub fn reach(&self) -> Option<Rc<Reach>> {
        self.is_designing_a_jump().then(|| {
            let (lane, from) = (self.viewer.lanes.focused().lane(), self.player_on(self.search_frame()));
            let search = || Reach::from_center(self.viewer.document.world(), lane, from);
            self.viewer.view.jump.reach.get((self.viewer.document.revisions().scene, lane, from), search)
        })
    }

    fn routes(&self) -> Rc<Option<Routes>> {
        let lane = self.viewer.lanes.focused().lane();
        let search = || Routes::new(self.viewer.document.world(), lane);
        self.viewer.view.jump.routes.get((self.viewer.document.revisions().scene, lane), search)
    }

    /// One jump from where the player stands, or else a route from the start. A miss waits for the search for routes.
    fn answer(&self, platform: usize) -> Option<ReachAnswer> {
        let answer = self.reach()?.answer(platform)?;
        match &*self.routes() {
            Some(routes) if answer != ReachAnswer::Standing && answer.replay().is_none() => {
                routes.route_to(platform).map(ReachAnswer::ByRoute).or(routes.is_complete().then_some(answer))
            }
            _ => Some(answer),
        }
    }

    /// `None` off the Jump screen.
    pub fn marks(&self) -> Option<JumpMarks> {
        let reach = self.reach_marks()?;
        let (run, player) = (self.viewer.lanes.focused(), self.viewer.scene().main_sprite());
        let frame = self.viewer.frame().min(run.last_frame());
        // While it is steered, the arc shows what a press would do from here.
        let nearby = if self.viewer.timeline.is_steering() { 0 } else { NEARBY_FRAMES };
        let (start, moving_on) = match RunJump::near(run, player, frame, nearby) {
            Some(jump) => (self.player_on(jump.start), jump.start + 1),
            None => match self.latest_footing(frame) {
                Some(footing) => (self.player_on(footing), frame),
                None => (reach.search.standing_center().unwrap_or(self.player_on(0)), frame),
            },
        };
        let speeds = (0..=moving_on).rev().map(|frame| run.state(frame, player).body.change.x);
        let direction = speeds.take(NEARBY_FRAMES as usize).find(|speed| *speed != 0.0).map_or(1.0, f64::signum);
        let take_off = Aabb::from_center(start, self.viewer.scene().sprites[player].place.size / 2.0);
        Some(JumpMarks { take_off, direction, arc: self.arc().ok(), reach })
    }

    /// Until one is pointed at, a small scene asks about the first platform that cannot be walked to.
    pub fn reach_marks(&self) -> Option<ReachMarks> {
        let search = self.reach()?;
        let count = self.viewer.scene().platforms.len();
        let answered = |platform: usize| Some((platform, self.answer(platform)?));
        let mut others = (0..if count <= FEW_PLATFORMS { count } else { 0 }).filter_map(answered);
        let target = match self.viewer.view.jump.target.filter(|platform| *platform < count) {
            Some(platform) => answered(platform),
            None => others.find(|(_, answer)| *answer != ReachAnswer::Standing),
        };
        let is_another_miss = |(platform, answer): &(usize, ReachAnswer)| {
            matches!(answer, ReachAnswer::TooHigh(_) | ReachAnswer::TooFar(_))
                && self.viewer.view.jump.target != Some(*platform)
        };
        let misses = others.filter(is_another_miss).collect();
        Some(ReachMarks { search, routes: self.routes(), target, misses })
    }

    /// The platform that was last pointed at.
    pub fn target(&self) -> Option<usize> {
        self.viewer.view.jump.target
    }

    fn is_designing_a_jump(&self) -> bool {
        self.viewer.view.screen() == Screen::Jump && self.has_a_player()
    }

    fn player_on(&self, frame: u32) -> DVec2 {
        self.viewer.lanes.focused().state(frame, self.viewer.scene().main_sprite()).body.center
    }

    /// A search starts at frame 0, so it can start from a later place only on a platform that stays put.
    fn has_footing(&self, frame: u32) -> bool {
        let scene = self.viewer.scene();
        let stays_put = |hit: &Hit| matches!(hit.with, Item::Platform(index) if !scene.platforms[index].moves());
        let hits = self.viewer.lanes.focused().frame(frame).hits(scene.main_sprite());
        hits.iter().any(|hit| hit.is_from_above() && stays_put(hit))
    }

    fn latest_footing(&self, frame: u32) -> Option<u32> {
        (1..=frame).rfind(|frame| self.has_footing(*frame))
    }

    /// The frame on which the player came onto its latest ground, so that walking along that starts no new search.
    fn search_frame(&self) -> u32 {
        let Some(latest) = self.latest_footing(self.viewer.frame().min(self.viewer.lanes.focused().last_frame()))
        else {
            return 0;
        };
        let earliest = latest - latest % FRAMES_PER_SEARCH;
        let in_the_air = (earliest.max(1)..latest).rfind(|frame| !self.has_footing(*frame));
        in_the_air.map_or(earliest, |frame| frame + 1)
    }

    pub fn is_searching(&self) -> bool {
        let has_routes_to_find = || Option::as_ref(&self.routes()).is_some_and(|routes| !routes.is_complete());
        self.reach().is_some_and(|reach| !reach.is_complete() || has_routes_to_find())
    }

    /// The scene with the start and the keys of a jump or a route that lands on this platform, if there is one.
    pub(in crate::workspace) fn scene_landing_on(&self, platform: usize) -> Option<Scene> {
        let answer = self.answer(platform).filter(|_| self.viewer.can_drag_anything())?;
        let mut scene = self.viewer.scene().clone();
        answer.replay()?.apply_to(&mut scene);
        // A run that is already as long as its sprites allow just ends on the landing.
        let _ = scene.set(Param::Setting(Setting::Frames), (scene.settings.frames + FRAMES_AFTER_LANDING).into());
        Some(scene)
    }
}

pub fn design_jump(viewer: &mut Viewer, wish: Wish) {
    viewer.view.jump.refusal = None;
    if viewer.jump().arc().is_ok() && wish == viewer.jump().wish() {
        return;
    }
    match &*viewer.jump().solve(wish) {
        Ok(solution) => {
            viewer.view.jump.wish = Some(wish);
            let numbers = solution.numbers;
            for (setting, value) in [(Setting::Gravity, numbers.gravity), (Setting::JumpSpeed, numbers.jump_speed)] {
                match viewer.lanes.focused().lane().own_setting(setting) {
                    Some(_) => viewer.set_in_lane(viewer.lanes.focus(), setting, Some(value)),
                    None => viewer.slide(Param::Setting(setting), value),
                }
            }
        }
        Err(reason) => viewer.view.jump.refusal = Some((viewer.document.revisions().any, *reason)),
    }
}

/// Searches on for about one screen frame.
pub fn refine_reach(viewer: &mut Viewer) {
    if let Some(reach) = viewer.view.jump.reach.latest_mut().filter(|reach| !reach.is_complete()) {
        reach.refine(Reach::WORK_AT_A_TIME);
    } else if let Some(Some(routes)) = viewer.view.jump.routes.latest_mut() {
        routes.refine();
    }
}

/// Goes round every platform of a small scene, and in a level those that can be reached.
pub fn aim_at_next(viewer: &mut Viewer) {
    let Some(marks) = viewer.jump().reach_marks() else {
        return;
    };
    let count = viewer.scene().platforms.len();
    let mut platforms: Vec<usize> = match marks.routes() {
        _ if count <= FEW_PLATFORMS => (0..count).collect(),
        Some(routes) => routes.platforms(),
        None => marks.search.platforms(),
    };
    let current = marks.target.as_ref().map(|(platform, _)| *platform);
    let answer = current.and_then(|platform| marks.search.answer(platform));
    let passed = platforms.partition_point(|platform| Some(*platform) <= current);
    platforms.rotate_left(passed);
    // The tiles of one ledge share an answer.
    let is_news = |platform: &usize| {
        let other = marks.search.answer(*platform);
        other != Some(ReachAnswer::Standing) && (count <= FEW_PLATFORMS || other != answer)
    };
    viewer.view.jump.target = platforms.into_iter().find(is_news).or(current);
}

/// Plays the jump that `scene` holds, from its start.
pub fn play(viewer: &mut Viewer, scene: Scene) {
    if scene != *viewer.scene() {
        let start = |scene: &Scene| scene.sprites[scene.main_sprite()].place.bounds();
        let moved = if start(&scene) == start(viewer.scene()) { "" } else { " The player now starts where it does." };
        viewer.notice = Some(Notice::Undoable(format!("The scene has the keys that get there.{moved}")));
        viewer.document.start_from(scene);
        viewer.view.jump.played_at = Some(viewer.document.revisions().any);
    }
    viewer.follow_document();
    viewer.view.follow_sprite(viewer.scene().main_sprite());
    viewer.go_to(0);
    viewer.timeline.toggle_play(viewer.furthest_frame());
    viewer.view.path_has_changed = true;
}
