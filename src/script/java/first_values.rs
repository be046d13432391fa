//! Finds the fields that are set by code which a lab does not run: a sketch's `setup`, and constructors.
//!
//! Such a field's default is not what the student's game would have in it, so it must never be read in its place.

use std::collections::{BTreeMap, BTreeSet};

use super::lexer::{Kind, is_among};
use super::outline::{CONSTRUCTOR, ClassIndex, FieldIndex, MethodIndex, Outline, STATIC_BLOCK};
use super::reader::{PRIMITIVES, Reader};
use super::types::TEXT;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Write {
    Unknown,
    /// Only `field = …;` sets it, outside any `if` or loop and with no local variable. Holds the value's class and place.
    Plain(ClassIndex, usize),
}

pub type Writes = BTreeMap<FieldIndex, Write>;

pub fn of_setup(outline: &Outline<'_>) -> Writes {
    if !outline.source.is_lazy {
        return Writes::new();
    }
    let classes: Vec<ClassIndex> = (outline.sketch..outline.classes.len()).collect();
    let blocks =
        classes.iter().filter_map(|class| outline.classes[*class].methods.get(STATIC_BLOCK)).flatten().copied();
    let starters = ["settings", "setup", "main", CONSTRUCTOR].into_iter();
    let roots = starters.flat_map(|name| outline.methods_in(outline.sketch, name)).chain(blocks);
    writes(outline, roots.collect(), &classes, true)
}

pub fn of_constructors(outline: &Outline<'_>, class: ClassIndex) -> Writes {
    let classes: Vec<ClassIndex> = outline.lineage(class).collect();
    writes(outline, classes.iter().flat_map(|class| outline.methods_in(*class, CONSTRUCTOR)).collect(), &classes, false)
}

/// What `roots` store, and what those methods of `classes` store that they may call, to judge by names alone.
fn writes(outline: &Outline<'_>, mut methods: Vec<MethodIndex>, classes: &[ClassIndex], is_static: bool) -> Writes {
    let mut uncalled: BTreeMap<&str, Vec<MethodIndex>> = BTreeMap::new();
    let roots = BTreeSet::from_iter(methods.iter().copied());
    for method in classes.iter().flat_map(|class| outline.classes[*class].methods.values().flatten()) {
        uncalled
            .entry(outline.methods[*method].head.name.text)
            .or_default()
            .extend((!roots.contains(method)).then_some(*method));
    }
    let mut writes = Writes::new();
    while let Some(index) = methods.pop() {
        let method = &outline.methods[index];
        let Some(body) = method.body else { continue };
        let mut locals: BTreeSet<&str> = method.parameters.iter().map(|parameter| parameter.name.text).collect();
        let mut bracket_end = 0;
        for at in body.at + 1..body.token().partner {
            let (reader, before) = (body.moved_to(at), body.moved_to(at).previous());
            bracket_end = bracket_end.max(reader.token().partner);
            if reader.token().kind != Kind::Word {
                continue;
            } else if reader.ahead(1).text == "(" {
                methods.extend(uncalled.remove(reader.text()).unwrap_or_default());
            } else if before.kind == Kind::Word || before.text == "]" || is_among(before.text, PRIMITIVES) {
                locals.insert(reader.text());
            } else if let Some((field, start)) = field_at(outline, reader, method.owner, &locals) {
                let head = &outline.fields[field].head;
                let after = reader.moved_to(at + 1);
                let is_stepped = [after.text(), start.previous().text].iter().any(|mark| matches!(*mark, "++" | "--"));
                let is_assigned = after.operator().0.strip_suffix('=').is_some_and(|stem| !is_among(stem, "= ! < >"));
                let is_used = !head.ty.is_primitive() && head.ty != TEXT && matches!(after.text(), "." | "[");
                if head.modifiers.is_static != is_static || !(is_stepped || is_assigned || is_used) {
                    continue;
                }
                let is_statement =
                    bracket_end == at && matches!(start.previous().text, "{" | ";" | "}") && after.is("=");
                let is_plain =
                    roots.contains(&index) && is_statement && words(outline, at + 2).all(|word| !locals.contains(word));
                let write = if is_plain { Write::Plain(method.owner, at + 2) } else { Write::Unknown };
                let known = writes.entry(field).or_insert(write);
                if !matches!((*known, write), (Write::Plain(_, a), Write::Plain(_, b)) if words(outline, a).eq(words(outline, b)))
                {
                    *known = Write::Unknown;
                }
            }
        }
    }
    writes
}

/// The field that a name means, as `name`, `this.name` or `Class.name`, and where that begins.
fn field_at<'a>(
    outline: &Outline<'a>,
    name: Reader<'a>,
    class: ClassIndex,
    locals: &BTreeSet<&str>,
) -> Option<(FieldIndex, Reader<'a>)> {
    if name.previous().text != "." {
        return outline
            .field_around(class, name.text())
            .filter(|_| !locals.contains(name.text()))
            .map(|(_, field)| (field, name));
    }
    let start = name.moved_to(name.at - 2);
    let owner = if start.is("this") {
        class
    } else {
        outline.scopes(class).find_map(|scope| outline.class_in(scope, start.text()))?
    };
    Some((outline.field_in(owner, name.text())?, start))
}

/// The tokens from a place to the end of its statement.
fn words<'a>(outline: &Outline<'a>, at: usize) -> impl Iterator<Item = &'a str> {
    /// More than any first value has. It keeps the search short in a text with no `;`.
    const MOST_WORDS: usize = 200;
    outline.tokens[at..].iter().map(|token| token.text).take_while(|text| *text != ";").take(MOST_WORDS)
}
