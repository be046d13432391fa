//! What a student is told, and where.

use super::{output, source};
use crate::scene::Language;
use crate::script::{self, Happening, Machine, Role, Source, Syntax};

fn sketch(body: &str) -> String {
    output(&source(Language::Processing, &format!("float change_y;\nvoid run() {{\n  {body}\n}}\n"), &["run"]))
}

#[test]
fn a_mistake_is_named_with_its_place_and_its_fix() {
    for (body, told) in [
        ("chnage_y = 1;", "`chnage_y` is not known. Did you mean `change_y`? [chnage_y]"),
        ("change_y = 1\n  change_y++;", "A `;` is missing. Add it after `1`. [1]"),
        ("flaot x = 1;", "The type `flaot` is not known. Did you mean `float`? [flaot]"),
        (
            "int n = 0.5;",
            "A value of type `float` does not go into type `int`. Use type `float` for both, or convert the value with `(int)`. [0.5]",
        ),
        (
            "if (change_y = 0) {}",
            "This must be true or false, but it is of type `float`. To compare, write `==`, not `=`. [change_y = 0]",
        ),
        (
            "if (0 < change_y < 1) {}",
            "`<` does not work on `boolean` and `int`. Write two comparisons, with `&&` between them. [0 < change_y < 1]",
        ),
        ("int n;\n  n++;", "`n` may not have a value yet. Give it one where it is declared. [n]"),
        ("println(abs(1);", "This `(` is never closed. Add a `)`. [(]"),
        ("sqrt(1, 2, 3);", "Framestep cannot run `sqrt` with 3 values yet. [sqrt]"),
        ("if (true and false) {}", "A `)` is missing before `and`. Java writes `&&` for `and`. [and]"),
        ("if (change_y => 0) {}", "A value is missing before `>`. Write `>=`. [>]"),
        ("change_y = –1;", "This is a dash, not a minus sign. Type `-` in its place. [–]"),
        ("int n = new ArrayList<PVector>().length;", "`ArrayList` has no `length`. Write `size()`. [length]"),
        ("new ArrayList<PVector>().isEmty();", "`ArrayList` has no `isEmty`. Did you mean `isEmpty`? [isEmty]"),
        ("new ArrayList<PVector>().iterator();", "Framestep cannot run `iterator` yet. [iterator]"),
        ("if (true) {} elif (false) {}", "Java has no `elif`. Write `else if`. [elif]"),
        ("if (true) {} else (false) {}", "An `else` has no test of its own. Write `else if`. [(]"),
        (
            "for (int i = 0, i < 3, i++) {}",
            "A test cannot follow a `,`. Put `;` between the three parts of a `for`. [i]",
        ),
        ("Arraylist<PVector> a;", "The type `Arraylist` is not known. Did you mean `ArrayList`? [Arraylist<PVector>]"),
        ("int platforms = platform;", "Framestep cannot run `platform` yet. Did you mean `platforms`? [platform]"),
        ("int platforms = platform.x;", "`platform` is not known. Did you mean `platforms`? [platform]"),
        ("run(1);", "`run` cannot take `(int)`. It takes `()`. [run]"),
        ("rect(0, 0, 1, 1);", "Framestep cannot run `rect` yet. [rect]"),
        (
            "new ArrayList<PVector>().get(0);",
            "There is no item 0. Check first that there are any items. [new ArrayList<PVector>().get(0);]",
        ),
        (
            "String s = \"a\"; s += 1; println(s == \"a1\");",
            "Framestep cannot run `==` on equal texts or boxed numbers yet. Use `.equals(…)`. [println(s == \"a1\");]",
        ),
    ] {
        assert_eq!(sketch(body), told);
    }
}

#[test]
fn a_missing_or_spare_brace_is_placed_by_the_indentation() {
    for (text, line) in
        [("void a() {\n  if (true) {\n    a();\n}\nvoid b() {\n}\n", 2), ("void a() {\n  a();\n  }\n  a();\n}\n", 3)]
    {
        let error = script::compile(&source(Language::Java, text, &[])).unwrap_err();
        assert_eq!(error.line(text), Some(line), "{error:?}");
    }
}

#[test]
fn processing_has_floats_colours_and_its_own_functions() {
    let body = "color c =\u{a0}#FF0001; println(0.1 + 0.2, c, int(-2.7), float(3) / 2);\n\
        println(constrain(9, 0, 4.5), round(-2.5), dist(0, 0, 3, 4), PVector.sub(new PVector(4, 6), new PVector(1, 2)).limit(2.5));";
    assert_eq!(sketch(body), "0.3 -65535 -2 1.5\n4.5 -2 5.0 [ 1.5, 2.0, 0.0 ]\n");
}

#[test]
fn a_traced_statement_notes_its_operands_and_its_result() {
    let text = "final int G = 2;\nint v = 1;\nvoid run() { v += G * abs(-3); if (v > 9) v = 0; }";
    let plain = source(Language::Processing, text, &["run"]);
    let mut machine =
        Machine::start(script::compile(&Source { traced: std::slice::from_ref(&plain.own), ..plain.clone() }).unwrap())
            .unwrap();
    let run = machine.global_named("run").unwrap().unwrap();
    machine.call(run, &[]).unwrap();
    let mut seen = Vec::new();
    for happening in machine.take_log() {
        let Happening::Ran { span, notes, .. } = happening else { continue };
        seen.push((
            &text[span.range()],
            notes.iter().map(|note| (note.role, &text[note.span.range()])).collect::<Vec<_>>(),
        ));
    }
    let sum =
        vec![(Role::Operand, "G"), (Role::Operand, "abs(-3)"), (Role::OldValue, "v"), (Role::Result, "G * abs(-3)")];
    assert_eq!(seen, [("v += G * abs(-3);", sum), ("v > 9", vec![(Role::Operand, "v"), (Role::Result, "v > 9")])]);
}

#[test]
fn keywords_numbers_texts_and_comments_have_colours() {
    let text = "int é = 1e-3 + \"//\"; /* if */ `";
    let pieces: Vec<_> =
        script::highlight(Language::Java, text).into_iter().map(|(range, syntax)| (&text[range], syntax)).collect();
    assert_eq!(
        pieces,
        [("int", Syntax::Keyword), ("1e-3", Syntax::Number), ("\"//\"", Syntax::Text), ("/* if */", Syntax::Comment)]
    );
}
