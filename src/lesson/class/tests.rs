use std::io::Write;

use super::*;
use crate::lesson::hand_in::{FirstAnswer, FirstTry, HandedCode};
use crate::scene::Language;

pub const RIGHT: &str = include_str!("../../../tests/inputs/labs/substeps/plain.pde");
pub const RIGHT_PYTHON: &str = include_str!("../../../tests/inputs/labs/substeps/plain.py");
pub const ROUNDS_DOWN: &str = include_str!("../../../tests/inputs/labs/substeps/rounds_down.py");
const ENDLESS: &str = "def move_bullet(bullet, walls):\n    while True:\n        pass\n";

pub fn zip<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = rawzip::ZipArchiveWriter::new(&mut bytes);
    for (name, content) in files {
        let file = archive.new_file(*name).compression_method(rawzip::CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(flate2::write::DeflateEncoder::new(&mut entry, flate2::Compression::fast()));
        writer.write_all(content.as_ref()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

fn pile<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Pile {
    let mut pile = Pile::default();
    files.iter().for_each(|(path, bytes)| pile.add(path, bytes.as_ref()));
    pile
}

fn marked<T: AsRef<[u8]>>(lesson: Lesson, files: &[(&str, T)]) -> Class {
    let mut class = Class::new(Arc::new(lesson), &pile(files)).unwrap();
    class.finish();
    class
}

/// Each student's name, with the status or else the reason.
fn outcomes<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<String> {
    let class = marked(built_in("lab-substeps").unwrap(), files);
    let outcome = |student: &Student| match &student.reason {
        Some(reason) => format!("{}: {}", student.name, reason.sentence(true)),
        None => format!("{}: {}", student.name, student.status(&class).name()),
    };
    class.students().iter().map(outcome).collect()
}

pub fn hand_in(name: &str, lesson: &Lesson, python: &str, first_try: FirstTry) -> String {
    let code = |(_, lab): (_, &crate::lesson::lab::Lab)| HandedCode {
        lab: lab.key.clone(),
        language: Language::Python,
        text: python.to_owned(),
    };
    let questions = lesson.steps.iter().filter(|step| step.question.is_some());
    let answers = questions
        .map(|step| FirstAnswer {
            step: step.key.clone(),
            title: step.title.clone(),
            first_try,
            answer: "7".to_owned(),
        })
        .collect();
    HandIn { name: name.to_owned(), lesson: lesson.key().to_owned(), code: lesson.labs().map(code).collect(), answers }
        .to_toml()
}

#[test]
fn a_mixed_class_has_one_row_for_each_student() {
    let lab = built_in("lab-substeps").unwrap();
    let handed = hand_in("Ana", &lab, RIGHT_PYTHON, FirstTry::Right);
    let other_lab = hand_in("Gil", &built_in("lab-swept").unwrap(), "", FirstTry::Right);
    let files = [
        ("class/a.txt", handed.as_str()),
        ("class/a (1).dat", &handed),
        ("class/Bo/Game/Game.pde", "float STEP = 8;"),
        ("class/Bo/Game/Move.pde", &RIGHT.replace("MAX_STEP", "STEP")),
        ("class/Bo/Game/data/old.pde", RIGHT),
        ("class/Bo/Game/linux-amd64/source/Move.pde", RIGHT),
        ("class/Cy/photo.png", ""),
        ("class/Di/", ""),
        ("class/__MACOSX/._ed.py", "\0"),
        ("class/ed.PY", ROUNDS_DOWN),
        ("class/flo.py.txt", ENDLESS),
        ("class/gil.txt", &other_lab),
        ("class/hal.pde", "void setup() {}"),
        ("class/images/tile.png", ""),
        ("class/ivy.pde", &"// long\n".repeat(70_000)),
        ("class/jo.docx", "PK"),
    ];
    expect_test::expect![[r#"
        Bo: passed
        Cy: There is no hand-in here, and no .pde, .java or .py file.
        Di: There is no hand-in here, and no .pde, .java or .py file.
        Ana: passed
        Ana: passed
        ed.PY: failed
        flo.py.txt: failed
        Gil: This was handed in for “Lab: the time of the hit”.
        hal.pde: The code has no function `moveBullet`. Check how its name is spelt.
        ivy.pde: The file is larger than 500 kB."#]]
    .assert_eq(&outcomes(&files).join("\n"));
    assert_eq!(marked(lab, &files).note().unwrap(), "Not part of any submission: jo.docx.");
    assert_eq!(pile(&files).built_in_lesson().unwrap().name(), Some("lab-substeps"));
}

#[test]
fn an_error_names_its_tab_and_its_line_there() {
    let files = [
        ("any/A.pde", "int a;\nint b;"),
        ("any/B.pde", "\nboolean moveBullet(Sprite s, ArrayList<Sprite> w) {\n  return c;\n}"),
    ];
    let [outcome] = &outcomes(&files)[..] else { panic!("one sketch") };
    assert!(outcome.starts_with("any: B.pde, line 3: "), "{outcome}");
}

#[test]
fn a_student_without_code_is_listed_beside_even_one_other_or_none() {
    assert_eq!(outcomes(&[("class/Ana/Game.pde", RIGHT), ("class/Bo/essay.pdf", "")]).len(), 2);
    assert_eq!(outcomes(&[("class/Ana/", ""), ("class/Bo/essay.pdf", "")]).len(), 2);
    assert_eq!(outcomes(&[("a.pde", RIGHT), ("b.pde", "")]).len(), 2);
}

#[test]
fn the_zips_of_canvas_and_moodle_are_sorted_by_student() {
    let tab = RIGHT.replace("MAX_STEP", "STEP");
    let canvas = zip(&[
        ("ruizana_512_9001_Game.pde", "float STEP = 8;"),
        ("ruizana_512_9002_Move.pde", &tab),
        ("wubo_LATE_513_9003_Game.pde", RIGHT),
    ]);
    assert_eq!(outcomes(&[("submissions.zip", canvas)]), ["ruizana_512: passed", "wubo_LATE_513: passed"]);
    let sketch = zip(&[("Game/Game.pde", "float STEP = 8;"), ("Game/Move.pde", &tab)]);
    let moodle = zip(&[
        ("Ana Ruiz_7_assignsubmission_file_/Game.zip", &sketch[..]),
        ("Ana Ruiz_8_assignsubmission_file/Game.zip", &sketch),
        ("Bo Wu_9_assignsubmission_file_game.py", ROUNDS_DOWN.as_bytes()),
    ]);
    assert_eq!(outcomes(&[("lab.zip", moodle)]), ["Ana Ruiz_7: passed", "Ana Ruiz_8: passed", "Bo Wu_9: failed"]);
    assert_eq!(outcomes(&[("Game.zip", &sketch), ("Game.zip", &sketch)]), ["Game.zip: passed", "Game.zip (2): passed"]);
}

#[test]
fn a_bad_zip_is_not_run_and_stops_nobody_else() {
    let padding = vec![b' '; 400_000];
    let bomb = zip(&[("a.py", &padding); 20]);
    let deep = (0..5).fold(zip(&[("a.pde", RIGHT)]), |inner, _| zip(&[("in.zip", inner)]));
    let whole = zip(&[("a.pde", RIGHT)]);
    let class = zip(&[
        ("bomb.zip", &bomb[..]),
        ("cut.zip", &whole[..whole.len() / 2]),
        ("deep.zip", &deep),
        ("packed.rar", b"Rar!"),
        ("right.zip", &whole),
    ]);
    expect_test::expect![[r#"
        bomb.zip: The zip unpacks to far more than its own size, so it was not opened.
        cut.zip: The zip is damaged, or is not a zip.
        deep.zip: It is more than 4 zips deep.
        packed.rar: Framestep cannot open a .rar file. Unpack it first.
        right.zip: passed"#]]
    .assert_eq(&outcomes(&[("class.zip", class)]).join("\n"));
}

#[test]
fn a_project_of_several_files_is_one_submission() {
    let project = |import: &str, step: &str| {
        let physics = format!("{import}\n{}", RIGHT_PYTHON.replace("MAX_STEP", step));
        outcomes(&[
            ("Ana/main.py", "from game import physics\nSTEP = 100"),
            ("Ana/game/physics.py", &physics),
            ("Ana/settings.py", "import pygame\nSTEP = 8\nscreen = pygame.display.set_mode((9, 9))"),
            ("Ana/other.py", "import settings\nSTEP = 100"),
        ])
    };
    for (import, step) in [
        ("from settings import *", "STEP"),
        ("from settings import (\n  screen,\n  STEP as MOST,\n)", "MOST"),
        ("import settings", "settings.STEP"),
        ("import os, settings as s", "s.STEP"),
    ] {
        assert_eq!(project(import, step), ["physics.py: passed"], "{import}");
    }
    let disputed = project("import other\nfrom settings import STEP", "STEP");
    assert!(disputed[0].contains("Framestep cannot run the code that sets up `STEP`"), "{disputed:?}");

    let physics =
        format!("import model.Limits;\nclass Physics {{ static {} }}", RIGHT.replace("MAX_STEP", "Limits.STEP"));
    let java = [
        ("Bo/src/game/Physics.java", physics.as_str()),
        ("Bo/src/game/Main.java", "package game;\nclass Main {}"),
        ("Bo/src/model/Limits.java", "package model;\npublic class Limits { public static float STEP = 8; }"),
        ("Bo/bin/Main.class", ""),
    ];
    assert_eq!(outcomes(&java), ["game: passed"]);
}

#[test]
fn answers_decide_the_status_only_where_there_is_no_lab_and_names_stay_text() {
    let lesson = built_in("jump-feel").unwrap();
    let files = [FirstTry::Right, FirstTry::Wrong].map(|first| ("a", hand_in("=1+1", &lesson, "", first)));
    let class = marked(lesson.clone(), &files);
    assert_eq!(class.tally(), "2 submissions: 1 passed, 1 failed, 0 not run");
    assert!(String::from_utf8(class.to_csv()).unwrap().lines().nth(1).unwrap().starts_with("'=1+1,passed,"));

    let labs = "[[step]]\nsay = 'Write it.'\nlab = 'lab-substeps'\n[[step]]\nsay = 'And this.'\nlab = 'lab-swept'\n";
    let steps = Lesson::parse(&format!("title = 'Labs'\n{labs}"), "").unwrap().steps;
    let mixed = Lesson { steps: [steps, lesson.steps.clone()].concat(), ..lesson };
    let code = format!("{ROUNDS_DOWN}\n{}", include_str!("../../../tests/inputs/labs/swept/plain.py"));
    let class = marked(mixed.clone(), &[("a", hand_in("Ana", &mixed, &code, FirstTry::Wrong))]);
    assert_eq!(class.students()[0].failed(&class), ["Step 1: just-under-two-steps"]);
}

#[test]
fn code_for_the_projector_has_no_name_in_its_comments() {
    let tabs = ["/* By A. R. */\nint a; // the ruiz way\nint b; // speed\n", "// Me again\nint c;"];
    let code = code::Code::new(Language::Processing, tabs.map(|tab| (String::new(), tab.to_owned())));
    assert_eq!(
        code.without_name("Ana Ruiz"),
        "/* .. .. .. */\nint a; // ... .... ...\nint b; // speed\n// .. .....\nint c;\n"
    );
}

#[test]
fn the_manuals_lab_can_be_passed_and_failed() {
    let manual = include_str!("../../../docs/labs.md");
    let example = manual.split("```toml\n").nth(1).unwrap().split("```").next().unwrap();
    let lesson = Lesson::parse(example, "labs.md").unwrap();
    let right = "def fall(s):\n    s.change_y += GRAVITY\n    s.center_y += s.change_y\n";
    let starter = lesson.labs().next().unwrap().1.starter.get(Language::Processing).clone();
    let class = marked(lesson, &[("a.py", right), ("b.pde", &starter)]);
    assert_eq!(class.tally(), "2 submissions: 1 passed, 1 failed, 0 not run");
}
