//! Python, as CPython 3.11 runs it. What cannot be run exactly is reported as not run, and never guessed at.

mod formulas;
mod lazy;
mod lexer;
mod parser;
mod resolver;
mod runtime;
#[cfg(test)]
mod tests;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

pub use lexer::coloured;

use super::ir::{Action, Expr, FunctionId, Statement};
use super::{Outcome, Program, ScriptError, Source, Symbol, Value};
use lazy::Definitions;
use resolver::{Globals, Missing};
use tree::{Tree, Uses, assign, evaluate};

/// Each file of our pygame, after the start of the names of its globals.
const PYGAME: [(&str, &str); 3] = [
    ("pygame.", include_str!("pygame/rect.py")),
    ("pygame.", include_str!("pygame/vector.py")),
    ("pygame.sprite.", include_str!("pygame/sprite.py")),
];
/// Looking for a likely fix goes through every name, so only the first unknown names get one.
const MOST_SUGGESTIONS: usize = 20;

pub fn compile(source: &Source<'_>) -> Outcome<Program> {
    let mut tree = Tree { symbols: runtime::special_names(), ..Tree::default() };
    let mut initialisers = BTreeMap::new();
    let mut text = parser::parse(&mut tree, source.text, Some(source))?;
    let mut given = parser::parse(&mut tree, source.given, None)?;
    let mut globals = globals_of(&mut tree, [&mut given.body, &mut text.body], "");
    let mut definitions = Definitions::default();
    definitions.add(&mut tree, given.body);
    let mut main = None;
    if source.is_lazy {
        definitions.add(&mut tree, text.body);
    } else {
        main = Some(tree.add("the top level", &[], text.body));
    }
    for function in definitions.install(&mut tree, &mut initialisers).into_iter().chain(main) {
        resolver::resolve(&mut tree, &mut globals, function)?;
    }
    explain_unset(&mut tree, &globals, source, text.is_open, &mut initialisers);
    if source.text.contains("pygame") || source.given.contains("pygame") {
        for (prefix, library) in PYGAME {
            add_library(&mut tree, prefix, library, &mut initialisers)?;
        }
    }
    let Tree { symbols, mut functions, .. } = tree;
    functions.iter_mut().for_each(|function| formulas::mark(&mut function.body));
    Ok(Program { rules: &runtime::Python, symbols, functions, classes: Vec::new(), initialisers, main })
}

fn globals_of<const N: usize>(tree: &mut Tree, bodies: [&mut Vec<Statement>; N], prefix: &'static str) -> Globals {
    let math = tree.symbols.intern("math");
    let mut bound: Vec<Symbol> = tree.declared.iter().flat_map(|declared| declared.globals.clone()).collect();
    let mut imports = 0;
    for body in bodies {
        bound.extend(Uses::of(body).bound);
        let is_import = |statement: &&Statement| {
            matches!(&statement.action, Action::Evaluate(Expr::Assign(import))
                if matches!((&import.target, &import.value), (Expr::Global(name), Expr::Constant(module))
                    if *name == math && *module == Value::Module(math)))
        };
        imports += body.iter().filter(is_import).count();
    }
    let is_only_imported = imports > 0 && imports == bound.iter().filter(|name| **name == math).count();
    let bound = bound.into_iter().filter(|name| !tree.is_hidden(*name)).collect();
    Globals { prefix, bound, math: is_only_imported.then_some(math), missing: BTreeMap::new() }
}

fn add_library(
    tree: &mut Tree,
    prefix: &'static str,
    text: &str,
    initialisers: &mut BTreeMap<Symbol, FunctionId>,
) -> Outcome<()> {
    // What the student's functions declare says nothing about a library's names.
    tree.declared.iter_mut().for_each(|declared| declared.globals.clear());
    let mut body = parser::parse(tree, text, None)?.body;
    let mut globals = globals_of(tree, [&mut body], prefix);
    for mut statement in body {
        let bound = Uses::of(std::slice::from_mut(&mut statement)).bound;
        let function = tree.add("pygame", &[], vec![statement]);
        resolver::resolve(tree, &mut globals, function)?;
        for name in bound {
            if !tree.is_hidden(name) {
                initialisers.insert(globals.qualified(tree, name), function);
            }
        }
    }
    Ok(())
}

/// Gives each global that may be read while unset what it then stands for: a builtin, or an error that says why not.
fn explain_unset(
    tree: &mut Tree,
    globals: &Globals,
    source: &Source<'_>,
    is_open: bool,
    initialisers: &mut BTreeMap<Symbol, FunctionId>,
) {
    let mut suggestions = 0..MOST_SUGGESTIONS;
    let names: BTreeSet<Symbol> = globals.bound.iter().chain(globals.missing.keys()).copied().collect();
    for name in names {
        let text = tree.symbols.text(name).clone();
        if initialisers.contains_key(&name) || source.entries.contains(&&*text) {
            continue;
        }
        let action = match (runtime::builtin(&mut tree.symbols, &text, false), globals.missing.get(&name)) {
            (Some(builtin), _) => assign(Expr::Global(name), builtin),
            (None, Some(_)) if is_open => {
                Expr::Fail(ScriptError::unsupported(&format!("`{text}`, which may come from an `import *`,")))
            }
            (None, Some(missing)) => Expr::Fail(unknown(tree, globals, &text, suggestions.next().map(|_| missing))),
            (None, None) if source.is_lazy => Expr::Fail(lazy::too_involved(&text)),
            (None, None) => continue,
        };
        initialisers.insert(name, tree.add(&text, &[], vec![evaluate(action)]));
    }
}

fn unknown(tree: &Tree, globals: &Globals, name: &str, missing: Option<&Missing>) -> Box<ScriptError> {
    let error = ScriptError::thrown("NameError", format!("`{name}` is not known."));
    let Some(Missing { locals, has_self }) = missing else { return error };
    let remedy = match name {
        "math" | "pygame" => format!("Add `import {name}` at the top."),
        "true" => "Write `True`, with a capital letter.".to_owned(),
        "false" => "Write `False`, with a capital letter.".to_owned(),
        "null" | "none" => "Write `None`.".to_owned(),
        "self" => "Make `self` the first parameter of the function.".to_owned(),
        _ if *has_self && tree.symbols.find(&runtime::syntax::stored_field(name)).is_some() => {
            format!("Did you mean `self.{name}`?")
        }
        _ if runtime::math::member(name).is_some() && name.len() > 1 => format!("Did you mean `math.{name}`?"),
        _ => {
            let known = locals.iter().chain(&globals.bound).map(|name| &**tree.symbols.text(*name));
            let known: Vec<&str> = known.chain(runtime::builtin_names()).collect();
            return error.fix("Check its spelling, or give it a value first.").suggesting(name, &known);
        }
    };
    error.fix(remedy)
}
