//! The screen in words, for those who cannot see the stage.

use super::{Document, Map, Notice, OpenLesson, Workspace};
use crate::base::text::{Named, number, one_line};
use crate::picture::board::LineNote;
use crate::run::jump::pixels;
use crate::scene::Quantity;

impl Workspace {
    /// A paragraph each: any notice, what My game found, the frame, the line that has just run, and every lane.
    pub fn description(&self) -> Vec<String> {
        let notice = self.notice().map(
            |(Notice::Done(words)
             | Notice::Undoable(words)
             | Notice::Failure(words)
             | Notice::Paused(words)
             | Notice::Working(words))| { words.replace('`', "") },
        );
        if let Some(summary) = self.lesson().and_then(OpenLesson::summary) {
            return notice.into_iter().chain(summary.to_string().split("\n\n").map(str::to_owned)).collect();
        }
        let sprite = one_line(&self.scene().sprites[self.view.sprite()].name, 40);
        let heading = format!(
            "{}. Frame {} of {}, gravity {}, following {sprite}.",
            self.title(),
            self.frame_number(),
            self.first_number() + self.last_frame(),
            number(self.scene().settings.gravity)
        );
        let lesson = self.lesson().map(|open| describe_step(open, &self.document)).unwrap_or_default();
        if let Some(Map { advice, .. }) = self.map().filter(|_| lesson.is_empty()) {
            let advice =
                format!("Use {}. {} In pygame: {}", advice.method.title(), advice.reasons.join(" "), advice.in_pygame);
            return notice.into_iter().chain([format!("{}. Safe speeds.", self.title()), advice]).collect();
        }
        let line = self.narration().map(|line| {
            let arithmetic: Vec<String> = line.arithmetic.iter().map(ToString::to_string).collect();
            format!("{} {}", line.sentence, arithmetic.join("; "))
        });
        let line = line.or_else(|| {
            let (game, run) = (self.recorded_game()?, self.recorded_lines()?.latest());
            let code = one_line(game.recording.text_of(run.line).unwrap_or_default().trim(), 120);
            Some(format!("{}: {code}. {}", game.recording.place_of(run.line), LineNote::of(game, run).text))
        });
        let lanes = (0..self.lanes.shown().len()).map(|lane| self.describe_lane(lane));
        let opening = notice.into_iter().chain(lesson).chain(self.describe_my_game());
        opening.chain([heading]).chain(line).chain(self.describe_jump()).chain(lanes).collect()
    }

    /// What was found in a student's printout or recording.
    fn describe_my_game(&self) -> Option<String> {
        self.replay_report().or_else(|| self.game_report()).map(|report| report.to_string())
    }

    fn describe_jump(&self) -> Option<String> {
        let marks = self.jump_marks().filter(|_| !self.teaching.hidden().future)?;
        let (arc, scene) = (marks.arc?, self.focused_world().scene());
        let answer = marks.reach.target.map(|(platform, answer)| {
            format!(" {}: {}.", one_line(&scene.platforms[platform].name, 40), answer.words(scene))
        });
        let (height, distance, answer) = (pixels(arc.height), pixels(arc.distance), answer.unwrap_or_default());
        Some(format!("A full jump rises {height}, lasts {} frames and goes {distance}.{answer}", arc.airtime))
    }

    fn describe_lane(&self, lane: usize) -> String {
        let board = self.board();
        let (run, pane) = (&self.lanes.shown()[lane], board.pane(lane));
        let state = run.state(self.frame() - u32::from(self.is_mid_frame()), self.view.sprite());
        let body = if lane == self.lanes.focus() { self.body() } else { state.body };
        let values: Vec<String> = Quantity::ALL
            .iter()
            .map(|quantity| format!("{} {}", quantity.name(), number(body.value(*quantity))))
            .collect();
        let mistakes = run.lane().pitfalls().filter(|_| !board.hidden.rules);
        let mistakes: String = mistakes.map(|pitfall| format!(" + {}", pitfall.title())).collect();
        let verdict = (!self.is_mid_frame() && !board.hidden.verdicts).then(|| state.ruling.verdict.name());
        let story = pane.verdict.0.trim_start_matches(|sign: char| !sign.is_alphanumeric());
        let said: String = verdict
            .into_iter()
            .chain([story])
            .filter(|words| !words.is_empty())
            .map(|words| format!("{words}. "))
            .collect();
        format!("{}{mistakes}: {said}{}, is_on_platform {}.", pane.title, values.join(", "), self.probe(lane).found)
    }
}

fn describe_step(open: &OpenLesson, document: &Document) -> Vec<String> {
    let (card, count) = (open.card(), open.lesson().steps.len());
    let mut paragraphs = vec![format!("Step {} of {count}: {}. {}", open.index() + 1, open.step().title, card.say)];
    if let Some(quiz) = &card.quiz {
        let choices: String = (1..).zip(&quiz.choices).map(|(key, choice)| format!(" Key {key}: {choice}.")).collect();
        paragraphs.push(format!("{}{choices}", quiz.ask));
        let guess = || open.guess().map(|guess| format!("Your guess is {}.", quiz.describe(guess)));
        paragraphs.extend(
            open.feedback(document)
                .map(|feedback| [feedback.headline, feedback.explanation, feedback.trap].join(" "))
                .or_else(guess),
        );
    }
    paragraphs
}
