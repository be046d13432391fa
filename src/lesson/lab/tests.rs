use super::*;
use crate::lesson::{LABS, Lesson, built_in};

fn lab(name: &str) -> Arc<Lab> {
    built_in(name).unwrap().steps.pop().unwrap().lab.unwrap()
}

fn sentence(name: &str, check: &str, language: Language, code: &str) -> String {
    let lab = lab(name);
    let place = lab.checks.iter().position(|own| own.name == check).unwrap();
    match &Marking::finished(lab, language, code).results()[place] {
        CheckResult::Failed(failure) => failure.sentence.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_starter_runs_and_fails() {
    for (name, _) in LABS {
        for language in Lab::LANGUAGES {
            let lab = lab(name);
            let marking = Marking::finished(lab.clone(), language, lab.starter.get(language));
            assert_eq!((marking.status(), marking.problem()), (Status::Failed, None), "{name} in {language:?}");
        }
    }
}

#[test]
fn a_failure_says_what_was_wanted_and_what_was_got() {
    let only_moves = "def resolve_platform_collisions(s, walls):\n    s.center_x += s.change_x\n";
    assert_eq!(
        sentence("lab-platforms", "right-wall", Language::Python, only_moves),
        "Its right edge ended 2 px inside the wall. Its left edge is at 172. It should be at 170."
    );
    assert_eq!(
        sentence("lab-platforms", "falls", Language::Python, only_moves),
        "After frame 2, it moved 0 px in y. That should be more than 0, as on frame 1."
    );
    let half = "float sweptAabb(Sprite a, PVector v, Sprite b) { return 1 / 2; }";
    assert_eq!(sentence("lab-swept", "head-on", Language::Processing, half), "It returned 0. It should return 0.25.");
}

#[test]
fn a_missing_function_is_not_run_and_the_other_checks_still_are() {
    let marking =
        Marking::finished(lab("lab-platforms"), Language::Python, "def is_on_platform(s, walls):\n    return False\n");
    assert_eq!((marking.status(), marking.failed()), (Status::NotRun, vec!["probe-ground"]));
    assert_eq!(marking.problem().unwrap().what, "The code has no function `resolve_platform_collisions`.");
}

#[test]
fn a_teacher_can_use_a_built_in_lab_and_is_told_of_a_slip_in_their_own() {
    let lesson =
        |step: &str| Lesson::parse(&format!("title = 'Mine'\n[[step]]\nsay = 'Write it.'\n{step}"), "mine.toml");
    assert_eq!(lesson("lab = 'lab-swept'").unwrap().steps[0].lab, Some(lab("lab-swept")));
    let own = |want: &str| {
        lesson(&format!(
            "scene = 'landing'\nstarter = {{ processing = '', python = '' }}\n\
             function = [{{ processing = ['fall'], python = ['fall'], takes = ['sprite'] }}]\n\
             check = [{{ name = 'falls', scene = 'landing', calls = 2, want = ['{want}'] }}]"
        ))
    };
    let lab = own("drop = 3").unwrap().steps[0].lab.clone().unwrap();
    assert_eq!(
        Marking::finished(lab, Language::Java, "void fall(Sprite s) { s.center_y += 3; }").status(),
        Status::Passed
    );
    for (want, words) in
        [("tpo(1) = 3", "Did you mean `top`?"), ("top(3) = 1", "Use 0 to 2"), ("top", "compares nothing")]
    {
        assert!(own(want).unwrap_err().to_string().contains(words), "{want}");
    }
}
