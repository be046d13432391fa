use super::links::{opened, reloaded};
use super::*;
use crate::base::geometry::dvec2;
use crate::lesson::BUILT_IN;
use crate::lesson::quiz::Guess;
use crate::run::analysis::Tone;
use crate::scene::levels::LevelOptions;
use crate::scene::{Param, Setting};
use crate::workspace::open;

pub(super) fn at_step(lesson: &str, title: &str) -> Workspace {
    let steps = crate::lesson::built_in(lesson).unwrap().steps;
    opened(&format!("#lesson={lesson}&step={}", steps.iter().position(|step| step.title == title).unwrap() + 1))
}

pub(super) fn own_lesson(text: &str) -> Workspace {
    let mut workspace = opened("#preset=velocity");
    workspace.apply(Command::Open(
        open::read("mine.toml".as_ref(), text.to_owned(), &LevelOptions::default()).map(Box::new),
    ));
    workspace
}

#[test]
fn each_mystery_shows_its_code_and_is_fixed_by_editing_its_line() {
    let cases = [
        ("Mistake: the sticky ceiling", "if (change_y > 0) change_y = 0;", "change_y = 0;"),
        ("Mistake: the sticky wall", "getRight());\n    change_y = 0;", "getRight());"),
        ("Mistake: through the floor", "// change_y stays as it is", "change_y = 0;"),
    ];
    let repair = |workspace: &Workspace| workspace.lesson().unwrap().repair(workspace.viewer()).map(|(_, words)| words);
    for (title, faulty, cure) in cases {
        let mut workspace = at_step("three-lines", title);
        let code = workspace.walkthrough().unwrap().listing().text();
        assert!(code.contains(faulty) && repair(&workspace).is_none(), "{title}: {code}");
        workspace.apply(LessonCommand::Onward);
        assert!(repair(&workspace).unwrap().starts_with("Now fix"), "{title}");
        for (text, words) in [(format!("{code}\n// no change"), "Not fixed"), (code.replace(faulty, cure), "✓ Fixed")]
        {
            workspace.apply(Command::TypeCode(text));
            workspace.finish_computing();
            assert!(repair(&workspace).unwrap().starts_with(words), "{title}: {words}");
        }
    }
}

#[test]
fn a_clicker_goes_through_each_lesson_and_back_by_the_same_screens() {
    for (name, _) in BUILT_IN {
        let (mut workspace, mut seen) = (opened(&format!("#lesson={name}")), Vec::new());
        while !workspace.is_at_the_lessons_end() {
            seen.push((workspace.link().unwrap(), workspace.description()));
            assert_eq!(opened(&workspace.link().unwrap()).description(), workspace.description());
            workspace.apply(LessonCommand::Onward);
            assert!(workspace.notice().is_none() && workspace.link().unwrap() != seen[seen.len() - 1].0, "{name}");
        }
        assert!(seen.len() >= 2 * workspace.lesson().unwrap().lesson().steps.len());
        while let Some(wanted) = seen.pop() {
            workspace.apply(LessonCommand::Backward);
            assert_eq!((workspace.link().unwrap(), workspace.description()), wanted);
        }
    }
}

#[test]
fn the_answers_are_those_worked_by_hand() {
    let (number, choice) = (Guess::Number, Guess::Choice);
    let jump = [
        Guess::Place(dvec2(11.0, 16.0)),
        choice(0),
        number(8.0),
        choice(1),
        number(8.0),
        number(112.0),
        choice(2),
        choice(2),
        number(24.0),
        number(639.4),
        choice(0),
        number(84.0),
        number(1.0),
        number(26.0),
        choice(2),
        number(2.0),
        choice(0),
        choice(1),
        choice(0),
    ];
    let bullet = [
        Guess::Place(dvec2(103.0, 10.0)),
        number(41.0),
        number(10.0),
        number(48.0),
        number(7.0),
        number(3.0),
        number(70.0),
        choice(0),
        number(0.28),
        number(0.6),
        choice(1),
        choice(0),
        choice(2),
        choice(1),
        number(18.0),
        choice(0),
        choice(2),
        choice(1),
    ];
    let feel = [
        choice(1),
        number(15.0),
        number(180.0),
        choice(1),
        number(4.0),
        number(12.0),
        number(-5.0),
        number(24.0),
        number(4.0),
        number(12.0),
        choice(0),
    ];
    for ((name, _), wanted) in BUILT_IN.into_iter().zip([&jump[..], &bullet, &feel]) {
        let (mut workspace, mut wanted) = (opened(&format!("#lesson={name}")), wanted.iter());
        for index in 0..workspace.lesson().unwrap().lesson().steps.len() {
            workspace.apply(LessonCommand::GoToStep(index));
            if workspace.lesson().unwrap().open_question().is_some() {
                [
                    Command::Lesson(LessonCommand::Guess(*wanted.next().unwrap())),
                    Command::Lesson(LessonCommand::Onward),
                    Command::GoToEnd,
                ]
                .into_iter()
                .for_each(|command| workspace.apply(command));
                let feedback = workspace.lesson().unwrap().feedback(workspace.document()).unwrap();
                assert!(feedback.headline.starts_with("✓ Yes"), "{name} {}: {feedback:?}", index + 1);
            }
        }
        assert_eq!(wanted.next(), None);
    }
}

#[test]
fn nothing_gives_the_answer_away_before_the_reveal() {
    let mut workspace = at_step("missed-bullet", "The next frame");
    [Command::GoTo(4), Command::Next(Unit::Line), Command::View(ViewChange::ShowLog(true))]
        .into_iter()
        .for_each(|command| workspace.apply(command));
    let board = workspace.board();
    let (pane, said) = (board.pane(0), workspace.description().join(" "));
    assert_eq!((workspace.frame(), workspace.horizon(), pane.verdict.0.as_str(), workspace.log()), (1, 1, "", None));
    assert!(board.hidden.future && !said.contains("103") && !said.contains("unnel"), "{said}");
    assert!(!at_step("three-lines", "Mistake: the sticky wall").description().join(" ").contains("Sticky wall"));
}

#[test]
fn a_wrong_guess_gets_its_own_explanation_and_survives_a_reload() {
    let mut workspace = at_step("missed-bullet", "Finding the threshold");
    [
        Command::Present(true),
        Command::Lesson(LessonCommand::Guess(Guess::Number(6.0))),
        Command::Lesson(LessonCommand::Onward),
    ]
    .into_iter()
    .for_each(|command| workspace.apply(command));
    let resumed = reloaded(&workspace);
    let feedback = resumed.lesson().unwrap().feedback(resumed.document()).unwrap();
    assert_eq!((feedback.tone, feedback.headline.as_str()), (Tone::Bad, "✗ Not 6: it is 10."));
    assert!(
        feedback.trap.starts_with("Staying slower")
            && resumed.view().is_presenting()
            && resumed.safe_speeds().is_some()
    );
}

#[test]
fn the_simulation_checks_a_challenge() {
    let mut workspace = at_step("three-lines", "Challenge: four tiles");
    for (speed, words) in [
        (16.0, "120 px, which is too little"),
        (16.9, "A smaller jump"),
        (16.51, "A smaller jump"),
        (16.49, "too little"),
        (16.5, "rises 128 px"),
    ] {
        workspace.apply(Command::Set(Param::Setting(Setting::JumpSpeed), speed));
        let teaching = workspace.lesson().unwrap();
        assert!(
            teaching.feedback(workspace.document()).unwrap().explanation.contains(words)
                && teaching.is_solved(workspace.document()) == (speed == 16.5)
        );
    }
    let mut shown = at_step("missed-bullet", "Challenge: beat sub-stepping");
    shown.apply(Command::Lesson(LessonCommand::Onward));
    assert!(
        shown.board().pane(0).verdict.0.contains("Tunnelled") && !shown.lesson().unwrap().is_solved(shown.document())
    );
}

#[test]
fn a_teachers_lesson_of_format_1_opens_and_travels_in_a_link() {
    let mut workspace = own_lesson(include_str!("../../../tests/fixtures/lesson-1.toml"));
    workspace.apply(LessonCommand::GoToStep(1));
    let shared = opened(&workspace.link().unwrap());
    let teaching = shared.lesson().unwrap();
    assert_eq!(
        (teaching.lesson().steps.len(), teaching.card().quiz.as_ref().unwrap().answer),
        (5, Some(Guess::Number(12.0)))
    );
}

#[test]
fn a_lesson_that_would_fail_in_class_is_refused_at_once() {
    for (question, words) in [
        ("answer='center_y(9)'", "up to 4"),
        ("answer='height(2)'", "has 1 lane"),
        ("answer='1 / gravity'", "divides by zero"),
        ("choice=[{text='a',when='1'},{text='b',when='2 > 1'}]", "2 of the choices"),
        ("goal='first_hit() > 0'", "not met"),
        ("goal='first_miss() > 0'", "before a slider is moved"),
        ("goal='first_hit() > 0'\ncontrols=['gravity']\nthen=['wall.width=45']", "has no slider"),
        ("answer=1\nto=5", "has 4 frames"),
        ("choice=[{text='a'},{text='b'}]", "when = true"),
    ] {
        let workspace = own_lesson(&format!("title='Mine'\n[[step]]\nscene='thin-wall'\nsay=''\nask='?'\n{question}"));
        let said = workspace.description();
        assert!(workspace.lesson().is_none() && said[0].contains("step 1") && said[0].contains(words), "{said:?}");
    }
}

#[test]
fn the_right_choice_can_simply_be_marked() {
    for when in ["true", "True", "'true'"] {
        let choices = format!("choice=[{{text='a'}},{{text='b',when={when}}},{{text='c',when=false}}]");
        let workspace = own_lesson(&format!("title='Mine'\n[[step]]\nscene='laser'\nsay=''\nask='?'\n{choices}"));
        assert_eq!(workspace.lesson().unwrap().card().quiz.as_ref().unwrap().answer, Some(Guess::Choice(1)));
    }
    assert!(own_lesson("title='Mine'\n[step]\nscene='laser'").description()[0].contains("[[step]]"));
}

#[test]
fn a_slip_in_the_six_frame_jump_is_named_for_what_it_is() {
    // Moving first: 100 − 12 − 8 − 4 + 0 + 4 + 8.
    for (guess, words) in [(88.0, "That moves first"), (100.0, "That is frame 5")] {
        let mut workspace = at_step("three-lines", "Six frames by hand");
        [
            Command::Lesson(LessonCommand::Guess(Guess::Number(guess))),
            Command::Lesson(LessonCommand::Onward),
            Command::GoToEnd,
        ]
        .into_iter()
        .for_each(|command| workspace.apply(command));
        assert!(workspace.lesson().unwrap().feedback(workspace.document()).unwrap().trap.starts_with(words));
    }
}

#[test]
fn no_line_is_run_while_a_question_is_open() {
    let mut workspace = at_step("three-lines", "Mistake: the sticky wall");
    for command in [Command::Back(Unit::Line), Command::Next(Unit::Line)] {
        workspace.apply(command);
        assert!(workspace.timeline().unit() == Unit::Frame && workspace.lit_step().is_none());
    }
}

#[test]
fn the_sub_stepping_challenge_is_met_just_when_the_bullet_is_past_the_wall_and_has_no_tick_before() {
    let mut workspace = at_step("missed-bullet", "Challenge: beat sub-stepping");
    assert!(workspace.board().pane(0).verdict.0.starts_with("Hit the wall"));
    let controls = workspace.scene().view.controls.clone();
    let mut solutions = 0;
    for max_step in [4.0, 8.0, 10.0, 13.0, 16.0, 25.0, 50.0] {
        for (size, wall) in [(1.0, 1.0), (6.0, 4.0), (2.0, 9.0), (12.0, 4.0), (30.0, 20.0)] {
            for (param, value) in controls.iter().zip([max_step, size, wall]) {
                workspace.apply(Command::Set(*param, value));
            }
            let is_past = workspace.body().center.x > workspace.scene().platforms[0].place.bounds().max.x;
            assert_eq!(
                workspace.lesson().unwrap().is_solved(workspace.document()),
                is_past,
                "{max_step} {size} {wall}"
            );
            assert!(!workspace.board().pane(0).verdict.0.contains('✓'));
            solutions += u32::from(is_past);
        }
    }
    assert!(solutions > 5);
}

#[test]
fn home_and_end_stay_within_a_walk() {
    let mut workspace = at_step("three-lines", "A landing, line by line");
    let start = workspace.link().unwrap();
    for stray in [
        vec![Command::Lesson(LessonCommand::Onward), Command::GoToStart],
        vec![Command::GoTo(2), Command::Lesson(LessonCommand::Onward)],
    ] {
        stray.into_iter().for_each(|command| workspace.apply(command));
        assert_eq!(workspace.link().unwrap(), start);
    }
    workspace.apply(Command::GoToEnd);
    assert_eq!(workspace.frame(), 8);
}

#[test]
fn going_back_to_a_question_that_was_skipped_does_not_give_it_away() {
    let mut workspace = at_step("three-lines", "Six frames by hand");
    workspace.apply(LessonCommand::Backward);
    let open = workspace.lesson().unwrap();
    assert!(open.index() == 5 && open.open_question().is_some());
}

#[test]
fn a_range_in_a_choice_gives_the_right_key() {
    let choices = "choice=[{text='a',when='100 < height() < 120'},{text='b',when='10 < height() < 20'}]";
    let workspace = own_lesson(&format!("title='Mine'\n[[step]]\nscene='six-frame-jump'\nsay=''\nask='?'\n{choices}"));
    assert_eq!(workspace.lesson().unwrap().card().quiz.as_ref().unwrap().answer, Some(Guess::Choice(1)));
}

#[test]
fn a_lane_has_its_methods_name_only_once_the_lesson_has_met_methods() {
    for (place, title) in [
        ("three-lines&step=13", "Lane 1"),
        ("three-lines&step=14", "This game"),
        ("missed-bullet&step=3", "This game"),
        ("missed-bullet&step=15", "Discrete"),
    ] {
        assert_eq!(opened(&format!("#lesson={place}")).board().pane(0).title, title);
    }
    let named = own_lesson("title='Mine'\n[[step]]\nscene='thin-wall'\nsay='This is Discrete.'");
    assert_eq!(named.board().pane(0).title, "Discrete");
}

#[test]
fn a_guess_is_locked_by_the_first_sum_and_the_summary_survives_a_reload() {
    let mut workspace = at_step("three-lines", "Six frames by hand");
    let guess = |number| Command::Lesson(LessonCommand::Guess(Guess::Number(number)));
    for command in [
        guess(88.0),
        Command::Lesson(LessonCommand::Onward),
        Command::Lesson(LessonCommand::Backward),
        guess(112.0),
        Command::Lesson(LessonCommand::GoToSummary),
    ] {
        workspace.apply(command);
    }
    let summary = workspace.lesson().unwrap().summary().unwrap();
    assert!(summary.rows.iter().any(|row| row.ask.ends_with("frame 6?") && row.first.answer == "88"));
    assert_eq!(summary.tally(), "0 of 20 right, 1 wrong, 19 not answered");
    assert!(reloaded(&workspace).lesson().unwrap().is_at_summary());
}

#[test]
fn code_and_sums_that_cannot_be_shown_are_refused() {
    for (keys, words) in [
        ("show='code'\nhelper='is_on_platfrom'", "Did you mean `is_on_platform`"),
        ("setting='jump_cut'", "show = \"code\""),
        ("show='code'\nsetting='jump_cut'", "no line with `jump_cut`"),
        ("helper='is_on_platform'", "show = \"code\""),
        ("ask='?'\nanswer=1\nrow_by_row=true", "show = \"sums\""),
    ] {
        let said = own_lesson(&format!("title='Mine'\n[[step]]\nscene='ground-probe'\nsay=''\n{keys}")).description();
        assert!(said[0].contains(&words.replace('`', "")), "{said:?}");
    }
}

#[test]
fn a_lessons_code_is_in_the_lessons_language() {
    let listing = at_step("missed-bullet", "The shot, line by line").walkthrough().unwrap().listing().text();
    assert!(listing.starts_with("def update(self"), "{listing}");
}

#[test]
fn a_challenges_slider_can_stop_on_its_solution() {
    for (key, solution) in [
        ("wall.width", 40.0),
        ("wall.width", 12.25),
        ("wall.width", 0.01),
        ("wall.left", 3.0),
        ("wall.left", 2501.0),
        ("bullet.change_x", -70.0),
        ("gravity", 33.3),
        ("coyote_frames", 777.0),
        ("dt", 7.0),
    ] {
        let challenge = format!("goal='{key} == {solution}'\ncontrols=['{key}']\nthen=['{key}={solution}']");
        let workspace = own_lesson(&format!("title='Mine'\n[[step]]\nscene='thin-wall'\nsay=''\nask='?'\n{challenge}"));
        let slider = &workspace.lesson().unwrap().challenge_controls()[0];
        let (low, high) = slider.range.clone().into_inner();
        let nearest_stop = low + ((solution - low) / slider.step).round() * slider.step;
        assert!(low <= solution && solution < high && (nearest_stop - solution).abs() < 1e-9, "{slider:?}");
        assert!([low, high].iter().all(|end| workspace.scene().clone().set(slider.param, *end).is_ok()), "{slider:?}");
    }
}

#[test]
fn a_lesson_of_too_much_work_is_refused_wherever_the_work_lies() {
    let variants = format!("variants=[{}]", "['gravity=0'],".repeat(10));
    let sprite = "[[scene.big.sprite]]\nleft=0\ntop=0\nwidth=4\nheight=4\n";
    let big = sprite.to_owned() + &sprite.replace("sprite", "platform").repeat(1999);
    for (step, limit) in [
        ("scene='thin-wall'\nlanes=['substep']\nset=['max_step=1']\nsay='{misses(1000)}'", "5,000,000"),
        (
            "scene='thin-wall'\nlanes=['substep']\nset=['max_step=1', 'wall.width=900']\nsay='{threshold()}'",
            "5,000,000",
        ),
        ("scene='velocity'\nset=['frames=200000']\nsay=''", "5,000,000"),
        ("scene='landing'\nshow='code'\nhelper='overlapping'\nsay=''", "5,000,000"),
        ("scene='big'\nsay=''", "250,000"),
    ] {
        let steps = format!("[[step]]\n{step}\n{variants}\n").repeat(100);
        let workspace = own_lesson(&format!("title='Mine'\n{steps}{big}"));
        let said = workspace.description();
        assert!(workspace.lesson().is_none() && said[0].contains(limit), "{step}: {said:?}");
    }
}
