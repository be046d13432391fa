use super::*;
use crate::scene::presets;

fn value(text: &str) -> f64 {
    let scene = presets::opening().scene();
    let read = |reading| match reading {
        Reading::Param(param) => Ok(scene.get(param)),
        Reading::Measure { count, lane, .. } => Ok(10.0 * count + lane),
    };
    Formula::parse(text, &scene).unwrap().value(&read).unwrap()
}

#[test]
fn formulas_follow_school_arithmetic() {
    for (text, wanted) in [
        ("2 + 3 * 4 - 6 / 2 / 3", 13.0),
        ("10 − 2 − 3", 5.0),
        ("-(bullet.width + wall.width) × 2", -20.0),
        ("0.1 + 0.2 == 0.3 and not 1 > 2", 1.0),
        ("1 <= 0 or max_step != 8", 0.0),
        ("center_x(1 + 1) + bullet.steps(3, 2) + height(4)", 21.0 + 32.0 + 4.0),
    ] {
        assert_eq!(value(text), wanted, "{text}");
    }
}

#[test]
fn comparisons_chain_and_guard_as_in_python() {
    for (text, wanted) in [
        ("100 < 12 < 120", 0.0),
        ("10 < 12 < 20", 1.0),
        ("3 > 2 > 1", 1.0),
        ("2 == 2 == 2", 1.0),
        ("1 < 3 > 2 != 2", 0.0),
        ("(100 < 12) < 120", 1.0),
        ("not 1 < 5 < 3", 1.0),
        ("2 < 1 < 1 / 0", 0.0),
        ("gravity > 0 and 1 / gravity > 2", 0.0),
        ("gravity == 0 or 1 / gravity > 2", 1.0),
    ] {
        assert_eq!(value(text), wanted, "{text}");
    }
}

#[test]
fn a_questions_key_changes_with_the_question_and_with_nothing_else() {
    let step = "[[step]]\nscene='mine'\nsay='Look.'\nask='Which?'\nchoice=[{text='A', when=true}, {text='B'}]\n";
    let scene = "[scene.mine]\ngravity=1\n[[scene.mine.sprite]]\nleft=0\ntop=0\nwidth=4\nheight=4\n";
    let text = format!("title='Mine'\n{step}{step}{scene}");
    let keys = |text: &str| -> Vec<String> {
        Lesson::parse(text, "").unwrap().steps.into_iter().map(|step| step.key).collect()
    };
    assert_eq!(keys(&text), ["0f5bd35c", "0f5bd35c'"]);
    for (old, new, is_kept) in [
        ("say='Look.'", "title='New'\n# A comment\nsay = \"See.\"\nexplain='So.'", true),
        ("{text='B'}", "{ why = 'No.', text = 'B' }", true),
        ("Which?", "Which not?", false),
        ("{text='A', when=true}, {text='B'}", "{text='B'}, {text='A', when=true}", false),
        ("say=", "set=['gravity=2']\nsay=", false),
        ("width=4", "width=5", false),
    ] {
        assert_eq!(keys(&text.replace(old, new)) == keys(&text), is_kept, "{new}");
    }
}

#[test]
fn doubled_braces_are_text() {
    let words = Words::parse("if (hit) {{ y = {1 - 3}; }}", &presets::opening().scene()).unwrap();
    assert_eq!(words.fill(&|_| Ok(0.0)).unwrap(), "if (hit) { y = −2; }");
}

#[test]
fn a_slip_is_named_with_its_line_and_a_remedy() {
    for (lines, words) in [
        ("ask='?'\nanswer='centre_y(1)'", ["line 6", "Did you mean `center_y`"]),
        ("ask='?'\nanswer='center_y'", ["line 6", "needs brackets"]),
        ("ask='?'\nanswer='height(1, 2)'", ["line 6", "height(2) for lane 2"]),
        ("ask='?'\nanswer='(1 + 2'", ["line 6", "closing bracket"]),
        ("ask='{gravty}'\nghost=True", ["line 5", "Did you mean `gravity`"]),
        ("ask='?'", ["line 5", "Give one of"]),
        ("lanes=['swept+stiky-wall']", ["line 5", "sticky-wall"]),
        ("controls=['dt','gravity','max_step','frames']", ["line 5", "0 to 3"]),
        ("frame=9", ["line 5", "has 4 frames"]),
        ("set=['wal.width=3']", ["line 5", "`wall`"]),
        ("[scene.mine]\ngravity='a'", ["line 6", "gravity"]),
    ] {
        let text = format!("title='Mine'\n[[step]]\nscene='thin-wall'\nsay='Look.'\n{lines}");
        let message = Lesson::parse(&text, "mine.toml").unwrap_err().to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message}");
    }
    assert!(Lesson::parse("format=2\n[[step]]\nnew=1", "").unwrap_err().to_string().contains("newer Framestep"));
}

#[test]
fn each_lesson_takes_as_long_as_the_teachers_page_says() {
    let page = include_str!("../../docs/teaching.md");
    let lessons = BUILT_IN.map(|(name, _)| built_in(name).unwrap());
    assert_eq!(lessons.each_ref().map(Lesson::minutes), [50, 50, 30]);
    for ((name, _), lesson) in BUILT_IN.iter().zip(lessons) {
        assert!(page.contains(&format!("| `{name}` | {} |", lesson.minutes())), "{name}");
    }
}
