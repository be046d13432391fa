//! What follows a dot, where that is not a field or a member of a class.

use super::classes::SUPER;
use super::errors::{described, likely_slip, type_name};
use super::{DICT, LIST, OPAQUE, TUPLE, dictionaries, exactly, find, is_among, lists, math, native, syntax, texts};
use crate::script::ir::Native;
use crate::script::{ClassId, ErrorKind, Machine, Object, Outcome, ScriptError, Symbol, Value};

/// What the real types have besides our methods.
const OTHER_TEXT_METHODS: &str = "capitalize casefold center encode expandtabs find format_map index isalnum isalpha \
    isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper ljust lstrip maketrans \
    partition removeprefix removesuffix rfind rindex rjust rpartition rsplit rstrip splitlines swapcase title translate \
    zfill";
const OTHER_NUMBER_METHODS: &str = "as_integer_ratio bit_count bit_length conjugate denominator from_bytes from_number \
    fromhex hex imag is_integer numerator real to_bytes";

static SETTER: Native = native("setter", |machine, arguments| {
    let [getter, setter] = exactly(arguments)?;
    machine.allocate(Object::Property(getter, setter))
});
/// `object.__init__`.
static NO_INIT: Native = native("__init__", |_, arguments| exactly::<0>(arguments).map(|_| Value::Null));

/// The names that `from module import *` gives, as far as they are known.
pub fn names_in_module(module: &str) -> Vec<&'static str> {
    match module {
        "math" => math::names(),
        "pygame" => vec!["Rect", "Vector2", "math", "sprite"],
        "pygame.locals" | "pygame.rect" => vec!["Rect"],
        "pygame.math" => vec!["Vector2"],
        "pygame.sprite" => vec!["Sprite", "Group", "spritecollide", "spritecollideany", "collide_rect"],
        _ => Vec::new(),
    }
}

fn not_run(owner: &str, name: &str) -> Box<ScriptError> {
    ScriptError::unsupported(&format!("`{owner}.{name}`"))
}

fn absent(machine: &Machine, owner: Value, name: &str, names: &[&str]) -> Box<ScriptError> {
    let what = match owner {
        Value::Class(class) => format!("The class `{}` has no `{name}`.", machine.class_name(class)),
        Value::Module(module) => format!("`{}` has no `{name}`.", machine.name(module)),
        _ => format!("This is {}, which has no `{name}`.", described(machine, owner)),
    };
    let error = ScriptError::thrown("AttributeError", what);
    match (type_name(machine, owner), name) {
        ("list", "size" | "length") => error.fix("Use `len(…)`."),
        ("list", "add" | "push") => error.fix("Use `append`."),
        ("list", "get") => error.fix("Use `[…]`."),
        ("list", _) => error.fix("Did you mean one of its items?").suggesting(name, names),
        _ => error.fix(likely_slip(machine, owner)).suggesting(name, names),
    }
}

pub fn missing(machine: &mut Machine, owner: Value, symbol: Symbol) -> Outcome<Value> {
    if let Some((kind, &[Value::Class(class), receiver])) = machine.sequence(owner)
        && kind == &SUPER
    {
        let base = machine.base_of(class);
        return match base.and_then(|base| machine.member(base, symbol)) {
            Some(method) if machine.is_function(method) => machine.allocate(Object::Bound(receiver, method)),
            Some(member) => match machine.object(member) {
                Some(&Object::Property(getter, _)) => machine.call(getter, &[receiver]),
                _ => Ok(member),
            },
            None if machine.name(symbol) == "__init__" => Ok(Value::Native(&NO_INIT)),
            None => Err(no_member(machine, owner, base, machine.name(symbol))),
        };
    }
    missing_named(machine, owner, &machine.program().symbols.text(symbol).clone())
}

fn missing_named(machine: &mut Machine, owner: Value, name: &str) -> Outcome<Value> {
    let (methods, others): (&'static [Native], _) = match (owner, machine.object(owner)) {
        (Value::Module(module), _) => return of_module(machine, module, name),
        (Value::Class(class), _) if name == "__name__" => {
            return machine.new_text(&String::from(machine.class_name(class)));
        }
        (Value::Class(class), _) => return Err(no_member(machine, owner, Some(class), name)),
        (_, Some(Object::Instance(instance))) if name == "__class__" => return Ok(Value::Class(instance.class)),
        (_, Some(Object::Instance(instance))) => return Err(no_member(machine, owner, Some(instance.class), name)),
        (_, Some(&Object::Property(getter, _))) if name == "setter" => {
            return machine.allocate(Object::Bound(getter, Value::Native(&SETTER)));
        }
        (_, Some(Object::Sequence(kind, _))) if *kind == &LIST => (&lists::METHODS, ""),
        (_, Some(Object::Sequence(kind, _))) if *kind == &TUPLE => (&lists::METHODS[..lists::SHARED_WITH_TUPLES], ""),
        (_, Some(Object::Sequence(kind, _))) if *kind == &DICT => (&dictionaries::METHODS, "fromkeys popitem"),
        (Value::Literal(_), _) | (_, Some(Object::Text(_))) => (&texts::METHODS, OTHER_TEXT_METHODS),
        (Value::Bool(_) | Value::Long(_) | Value::Double(_), _) => (&[], OTHER_NUMBER_METHODS),
        (Value::Null | Value::Function(_), _) | (_, Some(Object::Closure { .. } | Object::Bound(..))) => (&[], ""),
        (Value::Native(native), _) => return Err(not_run(native.name, name)),
        _ => return Err(not_run(type_name(machine, owner), name)),
    };
    match find(methods, name) {
        Some(method) => machine.allocate(Object::Bound(owner, method)),
        None if name.starts_with("__") || is_among(name, others) => Err(not_run(type_name(machine, owner), name)),
        None => Err(absent(machine, owner, name, &methods.iter().map(|method| method.name).collect::<Vec<_>>())),
    }
}

fn no_member(machine: &Machine, owner: Value, class: Option<ClassId>, name: &str) -> Box<ScriptError> {
    let Some(class) = class else { return absent(machine, owner, name, &[]) };
    // A class of our pygame lists what the real one has besides.
    let others = machine.symbol("_others").and_then(|others| machine.text(machine.member(class, others)?));
    let is_swizzle =
        others.is_some_and(|others| is_among("xy", others)) && name.chars().all(|axis| "xy".contains(axis));
    if name.starts_with("__") && name.ends_with("__")
        || is_swizzle
        || others.is_some_and(|others| is_among(name, others))
    {
        return not_run(machine.class_name(class), name);
    }
    let is_bare = machine.instance(owner).is_some_and(|instance| instance.is_bare);
    if is_bare && machine.symbol(&syntax::stored_field(name)).is_some() {
        let error = ScriptError::unsupported(&format!("the code that sets up the field `{name}`"));
        return error.fix(format!("Give it a plain first value in `__init__`, such as `self.{name} = 0`."));
    }
    let mut names = machine.names_in(class);
    names.retain(|known| !known.starts_with(['_', '<']) && *known != name);
    absent(machine, owner, name, &names)
}

fn of_module(machine: &mut Machine, module: Symbol, name: &str) -> Outcome<Value> {
    let path = format!("{}.{name}", machine.name(module));
    let found = match (machine.name(module), name) {
        ("math", _) if !name.starts_with("__") && !is_among(name, math::OTHERS) => {
            return math::member(name).ok_or_else(|| absent(machine, Value::Module(module), name, &math::names()));
        }
        // `from math import *` must go through, so these fail only when they are called.
        ("math", _) if !name.starts_with("__") => Some(Value::Native(&math::NOT_RUN)),
        ("typing", "TYPE_CHECKING") => Some(Value::Bool(false)),
        ("typing", "NamedTuple" | "NewType" | "TypeVar" | "cast" | "final" | "overload" | "override") => {
            Some(Value::Native(&syntax::TYPING_FUNCTION))
        }
        ("typing" | "__future__", _) => Some(machine.new_sequence(&OPAQUE, Vec::new())?),
        ("pygame.math", "Vector2") | ("pygame.rect" | "pygame.locals", "Rect") => {
            machine.global_named(&format!("pygame.{name}"))?
        }
        _ => None,
    };
    found.ok_or_else(|| ScriptError::unsupported(&format!("`{path}`")))
}

/// `getattr`, whose `default` may be `Unset`.
pub fn named(machine: &mut Machine, owner: Value, name: Value, default: Value) -> Outcome<Value> {
    let name = texts::text(machine, name)?;
    let found = match machine.symbol(&name) {
        Some(symbol) => machine.field(owner, symbol),
        None => missing_named(machine, owner, &name),
    };
    match found {
        Err(error) if error.kind == ErrorKind::Thrown("AttributeError") && default != Value::Unset => {
            // The error's likely fix was looked for among all the names.
            machine.spend(machine.program().symbols.count()).map(|()| default)
        }
        found => found,
    }
}

pub fn unassignable(machine: &Machine, owner: Value, name: Symbol) -> Box<ScriptError> {
    let name = machine.name(name);
    match type_name(machine, owner) {
        "function" | "module" | "hint or exception" => {
            ScriptError::unsupported(&format!("storing `{name}` in {}", described(machine, owner)))
        }
        _ => ScriptError::thrown(
            "AttributeError",
            format!("`{name}` cannot be changed in {}.", described(machine, owner)),
        )
        .fix(likely_slip(machine, owner)),
    }
}
