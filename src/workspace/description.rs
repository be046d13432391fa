//! The screen in words, for those who cannot see the stage.

use crate::base::text::{Named, number, one_line};
use crate::picture::{Board, LineNote};
use crate::run::jump::pixels;
use crate::scene::Quantity;
use crate::workspace::{Document, OpenLesson, SafeSpeeds, SummaryRow, Viewer, Workspace};

/// A paragraph each: any notice, what My game found, the frame, the line that has just run, and every lane.
pub fn describe(workspace: &Workspace) -> Vec<String> {
    let Workspace { activity, viewer, .. } = workspace;
    let notice = viewer.notice().map(|notice| notice.words().replace('`', ""));
    if let Some(class) = activity.lesson().and_then(OpenLesson::grid) {
        return notice.into_iter().chain([format!("{}. {}", workspace.title(), class.marks.tally())]).collect();
    }
    if let Some(summary) = activity.lesson().and_then(OpenLesson::summary) {
        let row = |SummaryRow { step, ask, first }: &SummaryRow| {
            format!("{}. {}: {ask} {} {}", step + 1, first.title, first.first_try.name(), first.answer)
        };
        let heading = format!("{}. First answers: {}.", workspace.title(), summary.tally());
        return notice.into_iter().chain([heading]).chain(summary.rows.iter().map(row)).collect();
    }
    let sprite = one_line(&viewer.scene().sprites[viewer.view.sprite()].name, 40);
    let heading = format!(
        "{}. Frame {} of {}, gravity {}, following {sprite}.",
        workspace.title(),
        viewer.frame_number(),
        viewer.first_number() + viewer.last_frame(),
        number(viewer.scene().settings.gravity)
    );
    let lesson = activity.lesson().map(|open| describe_step(open, &viewer.document)).unwrap_or_default();
    if let Some(SafeSpeeds { advice, .. }) = viewer.safe_speeds().filter(|_| lesson.is_empty()) {
        let advice =
            format!("Use {}. {} In pygame: {}", advice.method.title(), advice.reasons.join(" "), advice.in_pygame);
        return notice.into_iter().chain([format!("{}. Safe speeds.", workspace.title()), advice]).collect();
    }
    let line = viewer.lit_step().map(|line| {
        let arithmetic: Vec<String> = line.sums.iter().map(ToString::to_string).collect();
        format!("{} {}", line.sentence, arithmetic.join("; "))
    });
    let line = line.or_else(|| {
        let (game, lit) = (activity.game()?.game(), viewer.recorded_lines()?);
        let code = one_line(game.recording.text_of(lit.line()).unwrap_or_default().trim(), 120);
        Some(format!("{}: {code}. {}", game.recording.place_of(lit.line()), LineNote::of(game, lit.latest()).text))
    });
    let error = activity.code_error(viewer).map(|error| {
        let line = error.line(viewer.typed_text().unwrap_or_default()).unwrap_or(1);
        format!("Line {line} of your code: {}", error.message().replace('`', ""))
    });
    let board = activity.board(viewer);
    let lanes = (0..viewer.lanes.shown().len()).map(|lane| describe_lane(viewer, &board, lane));
    let opening = notice.into_iter().chain(lesson).chain(activity.report(viewer).map(|report| report.to_string()));
    opening.chain([heading]).chain(error).chain(line).chain(describe_jump(viewer)).chain(lanes).collect()
}

fn describe_jump(viewer: &Viewer) -> Option<String> {
    let marks = viewer.jump().marks().filter(|_| !viewer.hidden().future)?;
    let (arc, scene) = (marks.arc?, viewer.focused_world().scene());
    let answer = marks.reach.target.map(|(platform, answer)| {
        format!(" {}: {}.", one_line(&scene.platforms[platform].name, 40), answer.words(scene))
    });
    let (height, distance, answer) = (pixels(arc.height), pixels(arc.distance), answer.unwrap_or_default());
    Some(format!("A full jump rises {height}, lasts {} frames and goes {distance}.{answer}", arc.airtime))
}

fn describe_lane(viewer: &Viewer, board: &Board<'_>, lane: usize) -> String {
    let (run, pane) = (&viewer.lanes.shown()[lane], board.pane(lane));
    let state = run.state(viewer.frame() - u32::from(viewer.is_mid_frame()), viewer.view.sprite());
    let body = if lane == viewer.lanes.focus() { viewer.body() } else { state.body };
    let values: Vec<String> =
        Quantity::ALL.iter().map(|quantity| format!("{} {}", quantity.name(), number(body.value(*quantity)))).collect();
    let mistakes = run.lane().mistakes().filter(|_| !board.hidden.rules);
    let mistakes: String = mistakes.map(|mistake| format!(" + {}", mistake.title())).collect();
    let verdict = (!viewer.is_mid_frame() && !board.hidden.verdicts).then(|| state.ruling.verdict.name());
    let story = pane.verdict.0.trim_start_matches(|sign: char| !sign.is_alphanumeric());
    let said: String = verdict
        .into_iter()
        .chain([story])
        .filter(|words| !words.is_empty())
        .map(|words| format!("{words}. "))
        .collect();
    let is_on_platform = viewer.code_language().truth(viewer.probe(lane).found);
    format!("{}{mistakes}: {said}{}, is_on_platform {is_on_platform}.", pane.title, values.join(", "))
}

fn describe_step(open: &OpenLesson, document: &Document) -> Vec<String> {
    let (card, count) = (open.card(), open.lesson().steps.len());
    let mut paragraphs = vec![format!("Step {} of {count}: {}. {}", open.index() + 1, open.step().title, card.say)];
    if let Some(lab) = open.lab() {
        let check = lab.check().map_or("The level", |check| &lab.lab().checks[check].name);
        paragraphs.push(format!("{}. {check}: {} {}", lab.tally(), lab.finding(), lab.hints().join(" ")));
    }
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
