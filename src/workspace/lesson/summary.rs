//! A learner's first answers to a whole lesson, to read and to hand in.

use super::{OpenLesson, Score};
use crate::base::text::Named;
use crate::lesson::hand_in::{FirstAnswer, FirstTry, HandIn, HandedCode};
use crate::lesson::lab::Lab;
use crate::scene::Language;

pub struct SummaryRow {
    /// From 0.
    pub step: usize,
    pub ask: String,
    pub first: FirstAnswer,
}

pub struct Summary {
    /// One for each question.
    pub rows: Vec<SummaryRow>,
}

impl Summary {
    /// A class that answers aloud has given none.
    pub fn has_answers(&self) -> bool {
        self.rows.iter().any(|row| matches!(row.first.first_try, FirstTry::Right | FirstTry::Wrong))
    }

    /// Such as "12 of 20 right, 5 wrong, 3 not answered".
    pub fn tally(&self) -> String {
        let count = |wanted: FirstTry| self.rows.iter().filter(|row| row.first.first_try == wanted).count();
        let mut parts = vec![format!("{} of {} right", count(FirstTry::Right), self.rows.len())];
        for other in FirstTry::ALL[1..].iter().filter(|other| count(**other) > 0) {
            parts.push(format!("{} {}", count(*other), other.name()));
        }
        parts.join(", ")
    }
}

impl OpenLesson {
    pub(super) fn first_answer(&self, index: usize) -> FirstAnswer {
        let (step, answer) = (&self.lesson.steps[index], &self.answers[index]);
        let was_answered = answer.first.as_ref().map_or(answer.guess.is_some(), |first| !first.is_empty());
        let first_try = match answer.score {
            Score::Right => FirstTry::Right,
            Score::Missed if was_answered => FirstTry::Wrong,
            Score::Missed => FirstTry::Skipped,
            Score::Unsettled => FirstTry::Unanswered,
        };
        let answer = match first_try {
            FirstTry::Skipped | FirstTry::Unanswered => String::new(),
            FirstTry::Right | FirstTry::Wrong => answer.first.clone().unwrap_or_else(|| "not recorded".to_owned()),
        };
        FirstAnswer { step: step.key.clone(), title: step.title.clone(), first_try, answer }
    }

    /// `kept` gives a lab's code in a language. Each lab hands in `language` if that has been worked on, or else the other.
    pub fn hand_in(
        &self,
        name: &str,
        language: Language,
        mut kept: impl FnMut(&Lab, Language) -> Option<String>,
    ) -> HandIn {
        let mut languages = Lab::LANGUAGES;
        languages.sort_by_key(|own| (*own == Language::Python) != (language == Language::Python));
        let mut code = Vec::new();
        for lab in self.lesson.steps.iter().filter_map(|step| step.lab.as_deref()) {
            let mut worked_on =
                |language| Some((language, kept(lab, language).filter(|text| text != lab.starter.get(language))?));
            let unchanged = || (languages[0], lab.starter.get(languages[0]).clone());
            let (language, text) = languages.into_iter().find_map(&mut worked_on).unwrap_or_else(unchanged);
            code.push(HandedCode { lab: lab.key.clone(), language, text });
        }
        let questions = (0..self.answers.len()).filter(|index| self.lesson.steps[*index].question.is_some());
        let answers = questions.map(|index| self.first_answer(index)).collect();
        HandIn { name: name.trim().to_owned(), lesson: self.lesson.key().to_owned(), code, answers }
    }
}
