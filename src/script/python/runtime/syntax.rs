//! What the parser's trees call, where the evaluator has no node of its own.

use super::errors::{exception_named, value_error};
use super::{
    OPAQUE, TUPLE, classes, dictionaries, exactly, formatting, items, iterators, lists, native, operators, padded, row,
    texts,
};
use crate::base::text::one_line;
use crate::script::ir::{Expr, Native};
use crate::script::{Machine, Object, Outcome, ScriptError, Value};

pub const MODULES: [&str; 8] =
    ["math", "typing", "__future__", "pygame", "pygame.locals", "pygame.math", "pygame.rect", "pygame.sprite"];
/// The member of a class that has a function for each line of its `__init__` that a bare instance runs.
pub const FIRST_VALUES: &str = "<first values>";

/// A symbol that exists only if the source stores a field of this name somewhere.
pub fn stored_field(name: &str) -> String {
    format!(".{name}")
}

pub fn opaque() -> Expr {
    Expr::Sequence(&OPAQUE, Vec::new())
}

pub static NEGATIVE: Native = native("-", |machine, arguments| match arguments[0] {
    Value::Double(number) => Ok(Value::Double(-number)),
    value => operators::unary(machine, value, "__neg__", i64::checked_neg),
});
pub static POSITIVE: Native = native("+", |machine, arguments| match arguments[0] {
    number @ Value::Double(_) => Ok(number),
    value => operators::unary(machine, value, "__pos__", Some),
});
pub static INVERSE: Native =
    native("~", |machine, arguments| operators::unary(machine, arguments[0], "__invert__", |whole| Some(!whole)));
pub static APPEND: Native = native("append", lists::append);
pub static DICTIONARY: Native = native("dict", dictionaries::dict);
pub static CLASS: Native = native("class", classes::new_class);
pub static SUPER: Native =
    native("super", |machine, arguments| machine.new_sequence(&classes::SUPER, arguments.to_vec()));
pub static DELETE: Native =
    native("del", |machine, pair| items::delete(machine, pair[0], pair[1]).map(|()| Value::Null));
/// Checks what a deleted name held. A builtin may only have stood in for a name that was never given a value.
pub static FORGET: Native = native("del", |_, arguments| match arguments[0] {
    Value::Native(native) if super::builtins::named(native.name) == Some(arguments[0]) => {
        Err(ScriptError::unsupported(&format!("`del` of `{}`", native.name)))
    }
    _ => Ok(Value::Null),
});
pub static ITER: Native = native("iter", iter);
pub static REPR: Native = native("repr", repr);
pub static FORMAT: Native = native("format", format);
/// The `str` of each argument, as one text.
pub static JOIN: Native = native("str", |machine, arguments| {
    let text = arguments.iter().map(|piece| formatting::str(machine, *piece)).collect::<Outcome<String>>()?;
    machine.new_text(&text)
});
/// The name of the exception, and then its arguments.
pub static RAISE: Native = native("raise", |machine, arguments| {
    let exception = exception_named(&texts::text(machine, arguments[0])?).unwrap_or("Exception");
    let what = match (arguments.get(1), exception) {
        (Some(message), _) => format!("{exception}: {}", one_line(&formatting::str(machine, *message)?, 200)),
        (None, "AssertionError") => "What this line asserts is not true.".to_owned(),
        (None, _) => format!("This line raised `{exception}`."),
    };
    Err(ScriptError::thrown(exception, what))
});
/// Lets a callee through only if it is Python's own, since the parser went by its name to run a generator for it.
pub static ONLY_BUILTIN: Native =
    native("generator", |machine, arguments| match (arguments[0], machine.object(arguments[0])) {
        (Value::Native(_), _) | (_, Some(Object::Bound(_, Value::Native(_)))) => Ok(arguments[0]),
        _ => Err(ScriptError::unsupported("a generator expression here")),
    });
/// Marks `*value`. It is left to fail in the places where that is not run.
pub static STARRED: Native = native("*", |_, _| Err(ScriptError::unsupported("`*` here")));
pub static ALL_OF: Native = native("*", |machine, arguments| {
    let items = iterators::collect(machine, arguments[0])?;
    machine.new_sequence(&TUPLE, items)
});
/// Adds the items of the others to the first, which is new.
pub static CHAIN: Native = native("*", |machine, parts| {
    parts[1..].iter().try_for_each(|part| lists::extend(machine, parts[0], *part)).map(|()| parts[0])
});
/// A function, and a tuple of its arguments.
pub static APPLY: Native = native("*", |machine, pair| {
    let arguments = row(machine, pair[1]).to_vec();
    machine.nested(|machine| machine.call(pair[0], &arguments))
});
/// For `a, *b, c = items`: the items, and how many targets are before and after the star. Gives a value for each.
pub static GATHER: Native = native("*", |machine, arguments| {
    let mut items = iterators::collect(machine, arguments[0])?;
    let [before, after] = [1, 2].map(|place| arguments[place].whole().unwrap_or(0) as usize);
    if items.len() < before + after {
        return Err(value_error(format!("There are fewer values than the {} names that need one.", before + after)));
    }
    let rest = items.drain(before..items.len() - after).collect();
    items.insert(before, machine.new_list(rest)?);
    machine.new_sequence(&TUPLE, items)
});
/// Stands for a function that may be defined, but not called.
pub static UNRUNNABLE: Native = native("def", |_, _| Err(ScriptError::unsupported(UNRUNNABLE_FUNCTION)));
pub const UNRUNNABLE_FUNCTION: &str = "a function with `yield`, `async`, or these special parameters";
pub static TYPING_FUNCTION: Native =
    native("typing", |_, _| Err(ScriptError::unsupported("this function of `typing`")));
pub static NOT_IMPLEMENTED: Native = native("NotImplemented", |_, _| Err(ScriptError::unsupported("a call of this")));

pub fn iter(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    match padded(arguments, 1)? {
        [over, Value::Unset] => iterators::iterator(machine, over),
        _ => Err(ScriptError::unsupported("`iter` with two values")),
    }
}

pub fn repr(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let text = formatting::repr(machine, exactly::<1>(arguments)?[0])?;
    machine.new_text(&text)
}

pub fn format(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let (value, format) = match padded(arguments, 1)? {
        [value, Value::Unset] => (value, "".into()),
        [value, format] => (value, texts::text(machine, format)?),
    };
    let text = formatting::format(machine, value, &format)?;
    machine.new_text(&text)
}
