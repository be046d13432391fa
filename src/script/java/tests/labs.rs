//! Whole sketches, of which only what a lab reaches is understood.

use super::{output, source};
use crate::scene::Language;
use crate::script::{self, ErrorKind, Machine, Source, Value};

const GIVEN: &str = "final float GRAVITY = 0.5f; float pull() { return GRAVITY; } class Sprite { float w; }";

fn lab(text: &str) -> Source<'_> {
    Source { is_lazy: true, given: GIVEN, ..source(Language::Processing, text, &["run", "Sprite"]) }
}

#[test]
fn what_is_not_reached_is_passed_over() {
    let text = "import ddf.minim.*;\n@Deprecated enum Way { UP { }, DOWN }\ninterface Drawn<T> { void show(T t); }\n\
        HashMap<String, int[]> art = new HashMap<String, int[]>(), more;\nRunnable later = () -> { wrong };\n\
        <T extends Drawn<T>> T first(T... all) throws Exception { return no such thing; }\nsize(1, 2);\n\
        void run() { if (pull() > 1) { PImage p = load(); image(p); } else if (false) try { } finally { } else println(pull()); }";
    assert_eq!(output(&lab(text)), "0.5\n");
    assert_eq!(
        output(&lab(&format!("{text} float GRAVITY = 2;"))),
        "Framestep cannot run the type `PImage` yet. [PImage]"
    );
}

#[test]
fn a_class_that_holds_the_sketch_is_unwrapped() {
    for header in ["public class Game extends PApplet", "class Game"] {
        let text =
            format!("{header} {{ static float GRAVITY = 3; public void run() {{ println(pull() + Game.GRAVITY); }} }}");
        assert_eq!(output(&lab(&text)), "6.0\n");
    }
}

#[test]
fn a_method_with_an_entrys_name_does_not_hide_the_sketchs_function() {
    let text =
        "class Foe { Sprite s = new Sprite(); void run() { println(1); } } void run() { new Foe().run(); println(2); }";
    assert_eq!(output(&lab(text)), "1\n2\n");
    assert_eq!(output(&lab("class Game { float g; Game() { g = 2; } void run() { println(g); } }")), "2.0\n");
}

#[test]
fn a_global_has_its_value_from_setup_or_is_not_run() {
    let reads = |declaration: &str, setup: &str| {
        output(&lab(&format!(
            "{declaration}; void setup() {{ {setup} }} void more() {{ g = 4; }} void run() {{ println(g); }}"
        )))
    };
    assert_eq!(reads("float g", "size(1, 1); g = 0.25;"), "0.25\n");
    assert_eq!(reads("float g = 1", "g = GRAVITY * 4;"), "2.0\n");
    assert_eq!(reads("float g", "float g; g = 3;"), "0.0\n");
    for setup in ["g = height / 9;", "if (true) g = 1;", "g = 1; g = 2;", "g++;", "more();", "int n = 1; g = n;"] {
        assert!(
            reads("float g", setup).starts_with("Framestep cannot run code that needs the `g` from `setup` yet."),
            "{setup}"
        );
    }
    assert!(reads("ArrayList<Sprite> g = new ArrayList<Sprite>()", "g.add(null);").starts_with("Framestep cannot run"));
}

#[test]
fn a_bare_instance_has_only_the_values_that_need_no_argument() {
    let text = "class Sprite { PImage art = loadImage(\"a\"); int lives = 3, score; float w, half, fall, x;\n\
        Sprite(float x) { this.x = x; w = art.width; half = w / 2; fall = 2 * GRAVITY; misspelt(); } }\n\
        float run(Sprite s) { return s.half; }";
    let mut machine = Machine::start(script::compile(&lab(text)).unwrap()).unwrap();
    let Ok(Some(Value::Class(class))) = machine.global_named("Sprite") else { panic!("no class") };
    let sprite = machine.bare_instance(class).unwrap();
    machine.set_field_named(sprite, "w", Value::Double(30.0)).unwrap();
    let fields: Vec<_> = machine.fields(machine.instance(sprite).unwrap()).collect();
    assert_eq!(
        fields,
        [("lives", Value::Int(3)), ("score", Value::Int(0)), ("w", Value::Float(30.0)), ("fall", Value::Float(1.0))]
    );
    let run = machine.global_named("run").unwrap().unwrap();
    assert_eq!(machine.call(run, &[sprite]).unwrap_err().kind, ErrorKind::Unsupported);
}

#[test]
fn a_mistake_in_reached_code_stops_the_compile() {
    for text in ["void run() { help(); } int help() { }", "float g = 1\nvoid run() { }", "void run(s) { }"] {
        assert_eq!(script::compile(&lab(text)).unwrap_err().kind, ErrorKind::Compile, "{text}");
    }
}

#[test]
fn an_entry_is_the_overload_with_the_most_parameters() {
    let text = "void run() { } void run(Sprite s, int n) { } void run(Sprite s) { }";
    let mut machine = Machine::start(script::compile(&lab(text)).unwrap()).unwrap();
    let run = machine.global_named("run").unwrap().unwrap();
    assert_eq!(machine.parameters(run).len(), 2);
}

#[test]
fn the_students_function_wins_over_a_given_one_that_fits_more_closely() {
    let text = "int count(List<Sprite> all) { return 1; } void run() { println(count(new ArrayList<Sprite>())); }";
    let given = format!("{GIVEN} int count(ArrayList<Sprite> all) {{ return 2; }}");
    assert_eq!(output(&Source { given: &given, ..lab(text) }), "1\n");
}

#[test]
fn overloads_of_types_that_are_not_known_are_told_apart() {
    let text = "void f(PImage a) {} void f(PImage a[]) {} void f(ArrayList<PImage> a) {} void f(PImage a, PImage... b) {}\n\
        void g(ArrayList<Sprite> a) {} void g(ArrayList<Sprite>[] a) {} void run() { println(1); }";
    assert_eq!(output(&lab(text)), "1\n");
}
