//! How far the user has got in each lesson, with their answers and their own lessons. It is part of the preferences.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::lesson::Lesson;
use crate::lesson::quiz::Guess;
use crate::ui::preferences::{is_default, object_or_default, or_default};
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

/// Steps are named by their `key`. Lessons of one title share a record, but in it only the steps that are the same.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct LessonProgress {
    /// The furthest step reached, from 0, in a record that still names its questions by their titles.
    #[serde(deserialize_with = "or_default")]
    step: usize,
    #[serde(deserialize_with = "or_default", skip_serializing_if = "is_default")]
    reached: BTreeSet<String>,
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
    Answers(Lesson),
    /// By its title. Its answers stay, for when it is opened again.
    OwnLesson(String),
}

impl Progress {
    /// By step.
    pub fn answers_in(&self, lesson: &Lesson) -> Vec<Answer> {
        let progress = self.of(lesson);
        lesson.steps.iter().map(|step| progress.answer(&step.key)).collect()
    }

    /// From 0.
    pub fn furthest_step(&self, lesson: &Lesson) -> usize {
        let progress = self.of(lesson);
        lesson.steps.iter().rposition(|step| progress.reached.contains(&step.key)).unwrap_or(0)
    }

    fn of(&self, lesson: &Lesson) -> LessonProgress {
        let mut progress = self.lessons.get(lesson.key()).cloned().unwrap_or_default();
        progress.replace_titles(lesson);
        progress
    }

    fn of_mut(&mut self, lesson: &Lesson) -> &mut LessonProgress {
        let progress = self.lessons.entry(lesson.key().to_owned()).or_default();
        progress.replace_titles(lesson);
        progress
    }

    pub fn own_lessons(&self) -> impl Iterator<Item = Lesson> {
        self.own_lessons.iter().filter_map(|own| Lesson::parse(&own.text, &own.title).ok())
    }

    /// Merely opening a link to a step moves nobody's place, unless they have none yet.
    pub fn note_opening(&mut self, open: &OpenLesson) {
        let lesson = open.lesson();
        let has_place = self.furthest_step(lesson) > 0;
        self.of_mut(lesson).reached.extend((!has_place).then(|| open.step().key.clone()));
        if lesson.name().is_none() {
            self.own_lessons.retain(|own| own.title != lesson.title && own.title != lesson.key());
            if lesson.text.len() <= MOST_OWN_LESSON_BYTES {
                self.own_lessons.insert(0, OwnLesson { title: lesson.title.clone(), text: lesson.text.clone() });
                self.own_lessons.truncate(MOST_OWN_LESSONS);
            }
        }
    }

    pub fn note_place(&mut self, open: &OpenLesson) {
        self.of_mut(open.lesson()).reached.insert(open.step().key.clone());
    }

    /// Adds only what is new in this window, so that whatever another has kept stays.
    pub fn note_answers(&mut self, open: &OpenLesson) {
        let progress = self.of_mut(open.lesson());
        for (index, answer) in open.new_answers() {
            progress.keep(&open.lesson().steps[index].key, answer);
        }
    }

    pub fn forget(&mut self, what: &Forget) {
        match what {
            Forget::Answers(lesson) => {
                let progress = self.of_mut(lesson);
                for step in &lesson.steps {
                    progress.reached.remove(&step.key);
                    progress.solved.remove(&step.key);
                    progress.answers.remove(&step.key);
                }
            }
            Forget::OwnLesson(title) => self.own_lessons.retain(|own| own.title != *title),
        }
    }
}

impl LessonProgress {
    /// Release 0.1 named a question by its first title, with " #2" and so on after a repeated one. Those answers go
    /// to the questions that now have the titles.
    fn replace_titles(&mut self, lesson: &Lesson) {
        let mut titles = BTreeSet::new();
        for step in lesson.steps.iter().filter(|step| step.question.is_some()) {
            let first = step.was.as_ref().unwrap_or(&step.title);
            let (mut title, mut number) = (first.clone(), 1);
            while !titles.insert(title.clone()) {
                number += 1;
                title = format!("{first} #{number}");
            }
            if self.solved.remove(&title) {
                self.solved.insert(step.key.clone());
            }
            if let Some(answer) = self.answers.remove(&title) {
                self.answers.insert(step.key.clone(), answer);
            }
        }
        if self.step > 0 {
            let furthest = std::mem::take(&mut self.step).min(lesson.steps.len() - 1);
            self.reached.insert(lesson.steps[furthest].key.clone());
        }
    }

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
