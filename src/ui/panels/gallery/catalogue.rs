//! What the gallery offers, on shelves. Nothing is run until it is in view.

use std::cell::{Ref, RefCell};

use super::search::Searchable;
use crate::base::geometry::DVec2;
use crate::base::text::Named;
use crate::lesson::{self, Lesson};
use crate::physics::World;
use crate::picture::{self, Figure};
use crate::run::History;
use crate::scene::presets::{self, Preset};
use crate::scene::{Lane, Mistake, Scene};
use crate::ui::teaching::progress::Progress;

/// Box tests. Every preset needs fewer, and a teacher's huge scene is pictured by its beginning.
const THUMBNAIL_WORK: u64 = 100_000;

/// By preset: what students call it that its own sentences do not say.
const OTHER_WORDS: [(&str, &str); 14] = [
    ("late-jump", "coyote time ledge forgiving"),
    ("early-jump", "buffer buffering input"),
    ("short-hop", "variable height hold"),
    ("sticky-wall", "stuck cling glued slide"),
    ("sticky-ceiling", "stuck head bump roof"),
    ("sinking", "stuck inside wall ground clipping jitter shaking"),
    ("snagging", "stuck seam tiles ghost"),
    ("both-axes-at-once", "teleport warp glitch climbs"),
    ("first-in-list", "teleport warp"),
    ("thin-wall", "tunneling tunnelling clipping phase pass"),
    ("thin-floor", "tunneling tunnelling clipping phase ground"),
    ("enemies", "bullets shots through miss shooter"),
    ("head-on", "bullets shots through enemies"),
    ("frame-rate", "fps lag delta time"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Section {
    Lessons,
    Scenes,
    Symptoms,
}

pub struct Shelf {
    pub section: Section,
    pub title: &'static str,
    pub entries: Vec<CatalogueEntry>,
}

pub struct CatalogueEntry {
    pub title: String,
    /// For a lesson, that of its first step.
    pub scene: Scene,
    pub lesson: Option<Lesson>,
    pub searchable: Searchable,
    /// With the size that it was drawn at.
    thumbnail: RefCell<Option<(DVec2, Figure)>>,
}

pub fn shelves(progress: &Progress) -> Vec<Shelf> {
    let lessons = lesson::BUILT_IN.iter().filter_map(|(name, _)| lesson::built_in(name)).chain(progress.own_lessons());
    let labs = lesson::LABS.iter().filter_map(|(name, _)| lesson::built_in(name));
    let mut shelves = Vec::new();
    for (title, lessons) in [("Take a lesson", lessons.collect::<Vec<_>>()), ("Write the code", labs.collect())] {
        let entries = lessons.into_iter().map(CatalogueEntry::of_lesson).collect();
        shelves.push(Shelf { section: Section::Lessons, title, entries });
    }
    for group in presets::GROUPS {
        // A mistake's preset goes under its symptom instead.
        let plain =
            group.presets.iter().filter(|preset| !Mistake::from_name(preset.name).is_some_and(Mistake::is_mistake));
        let entries = plain.map(|preset| CatalogueEntry::of_preset(preset, None, group.title)).collect();
        shelves.push(Shelf { section: Section::Scenes, title: group.title, entries });
    }
    let symptom = |&(words, name): &(&str, &str)| {
        Some(CatalogueEntry::of_preset(presets::find(name)?, Some(words), "mistakes bugs"))
    };
    let entries = presets::SYMPTOMS.iter().filter_map(symptom).collect();
    shelves.push(Shelf { section: Section::Symptoms, title: "My game is doing this…", entries });
    shelves
}

impl CatalogueEntry {
    /// `card_title` is for a card that does not go by the scene's own.
    fn of_preset(preset: &Preset, card_title: Option<&str>, topic: &str) -> CatalogueEntry {
        let scene = preset.scene();
        let title = card_title.unwrap_or(&scene.title).to_owned();
        let mut keywords = vec![preset.name, &scene.title, &scene.about, topic];
        keywords.extend(OTHER_WORDS.iter().filter(|(name, _)| *name == preset.name).map(|(_, words)| words));
        if let Some(mistake) = Mistake::from_name(preset.name) {
            keywords.extend([mistake.title(), mistake.symptom()]);
        }
        let searchable = Searchable::new(&title, &keywords.join(" "));
        CatalogueEntry { title, scene, lesson: None, searchable, thumbnail: RefCell::default() }
    }

    fn of_lesson(lesson: Lesson) -> CatalogueEntry {
        let keywords = format!("lessons {} {}", lesson.name().unwrap_or_default(), lesson.about);
        CatalogueEntry {
            title: lesson.title.clone(),
            scene: lesson.steps[0].scene.clone(),
            searchable: Searchable::new(&lesson.title, &keywords),
            lesson: Some(lesson),
            thumbnail: RefCell::default(),
        }
    }

    /// `size` is in points.
    pub fn thumbnail(&self, size: DVec2) -> Ref<'_, Figure> {
        if self.thumbnail.borrow().as_ref().is_none_or(|(drawn_at, _)| *drawn_at != size) {
            let lane = pictured_lane(&self.scene);
            let world = World::new(self.scene.clone());
            let world = world.for_lane(lane);
            let mut run = History::new(&world, lane);
            run.extend(&world, THUMBNAIL_WORK);
            self.thumbnail.replace(Some((size, picture::thumbnail(&world, &run, size))));
        }
        Ref::map(self.thumbnail.borrow(), |drawn| &drawn.as_ref().expect("it has just been drawn").1)
    }
}

/// The lane that has a mistake, or else the first.
fn pictured_lane(scene: &Scene) -> Lane {
    let lanes = &scene.view.lanes;
    lanes.iter().copied().find(|lane| lane.mistakes().next().is_some()).unwrap_or(lanes[0])
}
