//! How far the user has got in each lesson, with their answers and their own lessons. It is part of the preferences.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::app::preferences::{is_default, object_or_default, or_default};
use crate::lesson::Lesson;
use crate::quiz::Guess;
use crate::workspace::{Answer, OpenLesson, Score};

/// A browser gives a site about 5 MB, which unsaved work needs more than these copies do.
const MOST_OWN_LESSONS: usize = 8;
const MOST_OWN_LESSON_BYTES: usize = 100_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By [`Lesson::key`].
    #[serde(rename = "progress", deserialize_with = "read_each")]
    lessons: BTreeMap<String, LessonProgress>,
    /// The last one opened comes first.
    #[serde(deserialize_with = "or_default", skip_serializing_if = "is_default")]
    own_lessons: Vec<OwnLesson>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct OwnLesson {
    title: String,
    /// Its file, as it was last opened.
    text: String,
}

/// Questions are named by [`Lesson::question_keys`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct LessonProgress {
    /// The furthest step reached, from 0.
    #[serde(deserialize_with = "or_default")]
    step: usize,
    /// The questions answered rightly before their first reveal.
    #[serde(deserialize_with = "or_default")]
    solved: BTreeSet<String>,
    #[serde(deserialize_with = "read_each", skip_serializing_if = "is_default")]
    answers: BTreeMap<String, KeptAnswer>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct KeptAnswer {
    #[serde(skip_serializing_if = "is_default")]
    number: Option<f64>,
    #[serde(skip_serializing_if = "is_default")]
    choice: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    place: Option<[f64; 2]>,
    /// JSON has no infinity, so a limit that is off is `None`.
    #[serde(skip_serializing_if = "is_default")]
    sliders: Vec<Option<f64>>,
    #[serde(skip_serializing_if = "is_default")]
    missed: bool,
    #[serde(skip_serializing_if = "is_default")]
    first: Option<String>,
}

/// What the user has chosen to have forgotten.
pub enum Forget {
    /// By [`Lesson::key`].
    Answers(String),
    /// By its title. Its answers stay, for when it is opened again.
    OwnLesson(String),
}

impl Progress {
    /// By step.
    pub fn answers_in(&self, lesson: &Lesson) -> Vec<Answer> {
        let progress = self.lessons.get(lesson.key());
        let answer = |key: Option<String>| Some(progress?.answer(&key?));
        lesson.question_keys().into_iter().map(|key| answer(key).unwrap_or_default()).collect()
    }

    /// From 0.
    pub fn furthest_step(&self, lesson: &Lesson) -> usize {
        self.lessons.get(lesson.key()).map_or(0, |progress| progress.step.min(lesson.steps.len() - 1))
    }

    pub fn own_lessons(&self) -> impl Iterator<Item = Lesson> {
        self.own_lessons.iter().filter_map(|own| Lesson::parse(&own.text, &own.title).ok())
    }

    /// Merely opening a link to a step moves nobody's place, unless they have none yet.
    pub fn note_opening(&mut self, open: &OpenLesson) {
        let lesson = open.lesson();
        let progress = self.lessons.entry(lesson.key().to_owned()).or_default();
        if progress.step == 0 {
            progress.step = open.index();
        }
        if lesson.name().is_none() {
            self.own_lessons.retain(|own| own.title != lesson.title && own.title != lesson.key());
            if lesson.text.len() <= MOST_OWN_LESSON_BYTES {
                self.own_lessons.insert(0, OwnLesson { title: lesson.title.clone(), text: lesson.text.clone() });
                self.own_lessons.truncate(MOST_OWN_LESSONS);
            }
        }
    }

    /// Adds only what is new in this window, so that whatever another has kept stays.
    pub fn note_work(&mut self, open: &OpenLesson) {
        let progress = self.lessons.entry(open.lesson().key().to_owned()).or_default();
        progress.step = progress.step.max(open.index());
        let keys = open.lesson().question_keys();
        for (index, answer) in open.new_answers() {
            if let Some(key) = &keys[index] {
                progress.keep(key, answer);
            }
        }
    }

    pub fn forget(&mut self, what: &Forget) {
        match what {
            Forget::Answers(key) => self.lessons.retain(|other, _| other != key),
            Forget::OwnLesson(title) => self.own_lessons.retain(|own| own.title != *title),
        }
    }
}

impl LessonProgress {
    fn answer(&self, key: &str) -> Answer {
        let kept = self.answers.get(key).cloned().unwrap_or_default();
        let place = kept.place.map(|center| Guess::Place(center.into()));
        let score = match (self.solved.contains(key), kept.missed) {
            (true, _) => Score::Right,
            (false, true) => Score::Missed,
            (false, false) => Score::Unsettled,
        };
        let guess = kept.number.map(Guess::Number).or(kept.choice.map(Guess::Choice)).or(place);
        let sliders = kept.sliders.into_iter().map(|value| value.unwrap_or(f64::INFINITY)).collect();
        Answer { guess, sliders, score, first: kept.first }
    }

    /// A score that another window has settled stands, and so does its guess if this window has none.
    fn keep(&mut self, key: &str, answer: &Answer) {
        let before = self.answer(key);
        let Answer { score, first, .. } = if before.score == Score::Unsettled { answer } else { &before }.clone();
        if score == Score::Right {
            self.solved.insert(key.to_owned());
        }
        let mut kept = KeptAnswer {
            sliders: answer.sliders.iter().map(|value| value.is_finite().then_some(*value)).collect(),
            missed: score == Score::Missed,
            first,
            ..KeptAnswer::default()
        };
        match answer.guess.or(before.guess) {
            Some(Guess::Number(number)) => kept.number = Some(number),
            Some(Guess::Choice(index)) => kept.choice = Some(index),
            Some(Guess::Place(center)) => kept.place = Some(center.to_array()),
            None => {}
        }
        self.answers.insert(key.to_owned(), kept);
    }
}

/// An entry that is unreadable takes its default, and leaves the others as they are.
fn read_each<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(
    field: D,
) -> Result<BTreeMap<String, T>, D::Error> {
    let entries: BTreeMap<String, Value> = or_default(field)?;
    Ok(entries.into_iter().map(|(key, entry)| (key, object_or_default(entry))).collect())
}
