//! The methods of lists and tuples, and sorting.

use super::errors::{value_error, whole};
use super::operators::{holds, same};
use super::{LIST, copy_of_row, exactly, items, iterators, kind_of, long, native, or_default, padded, row, row_mut};
use crate::script::ir::{Native, Operator};
use crate::script::{Machine, Outcome, ScriptError, Value};

/// How many of [`METHODS`] a tuple has too.
pub const SHARED_WITH_TUPLES: usize = 2;

pub static METHODS: [Native; 11] = [
    native("index", |machine, arguments| match padded(arguments, 2)? {
        [list, item, Value::Unset, _] => index(machine, list, item),
        _ => Err(ScriptError::unsupported("`index` with a start")),
    }),
    native("count", |machine, arguments| {
        let ([list, item], mut count) = (exactly(arguments)?, 0);
        iterators::for_each(machine, list, |machine, other| {
            same(machine, other, item).map(|is| count += usize::from(is))
        })?;
        Ok(long(count))
    }),
    native("append", append),
    native("extend", |machine, arguments| {
        let [list, items] = exactly(arguments)?;
        extend(machine, list, items).map(|()| Value::Null)
    }),
    native("insert", |machine, arguments| {
        let [list, index, item] = exactly(arguments)?;
        let (index, length) = (whole(machine, index)?, row(machine, list).len() as i64);
        let place = if index < 0 { index + length } else { index }.clamp(0, length);
        machine.spend((length - place) as usize / 32)?;
        machine.reserve(1)?;
        row_mut(machine, list).insert(place as usize, item);
        Ok(Value::Null)
    }),
    native("pop", |machine, arguments| {
        let [list, index] = padded(arguments, 1)?;
        let place = items::place(machine, or_default(index, Value::Long(-1)), row(machine, list).len() as i64)?;
        let item = row(machine, list)[place as usize];
        items::delete(machine, list, Value::Long(place)).map(|()| item)
    }),
    native("remove", |machine, arguments| {
        let [list, item] = exactly(arguments)?;
        let place = index(machine, list, item)?;
        items::delete(machine, list, place).map(|()| Value::Null)
    }),
    native("reverse", |machine, arguments| {
        let [list] = exactly(arguments)?;
        machine.spend(row(machine, list).len() / 8)?;
        row_mut(machine, list).reverse();
        Ok(Value::Null)
    }),
    Native {
        name: "sort",
        keywords: &["key", "reverse"],
        run: |machine, arguments| {
            let sorted = sorted(machine, arguments)?;
            *row_mut(machine, arguments[0]) = std::mem::take(row_mut(machine, sorted));
            Ok(Value::Null)
        },
    },
    native("copy", copy),
    native("clear", clear),
];

pub fn append(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [list, item] = exactly(arguments)?;
    machine.reserve(1)?;
    row_mut(machine, list).push(item);
    Ok(Value::Null)
}

pub fn extend(machine: &mut Machine, list: Value, items: Value) -> Outcome<()> {
    let items = if items == list { copy(machine, &[list])? } else { items };
    iterators::for_each(machine, items, |machine, item| append(machine, &[list, item]).map(drop))
}

pub fn copy(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [original] = exactly(arguments)?;
    let items = copy_of_row(machine, original)?;
    machine.new_sequence(kind_of(machine, original).unwrap_or(&LIST), items)
}

pub fn clear(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let [collection] = exactly(arguments)?;
    *row_mut(machine, collection) = Vec::new();
    Ok(Value::Null)
}

fn index(machine: &mut Machine, list: Value, item: Value) -> Outcome<Value> {
    let place = iterators::position(machine, list, |machine, other| same(machine, other, item))?;
    place.ok_or_else(|| value_error("That item is not in the list.").fix("Test for it with `in` first."))
}

/// What an item is ordered by.
#[inline]
pub fn key_of(machine: &mut Machine, key: Value, item: Value) -> Outcome<Value> {
    if matches!(key, Value::Unset | Value::Null) { Ok(item) } else { machine.call(key, &[item]) }
}

pub fn sorted(machine: &mut Machine, arguments: &[Value]) -> Outcome<Value> {
    let (arguments, [key, reverse]) = super::with_keywords(arguments);
    let [items] = exactly(arguments)?;
    let items = iterators::collect(machine, items)?;
    let is_reversed = whole(machine, or_default(reverse, long(0)))? != 0;
    let mut pairs =
        items.into_iter().map(|item| Ok([key_of(machine, key, item)?, item])).collect::<Outcome<Vec<_>>>()?;
    // Where `nan` ends up depends on the exact order of CPython's comparisons, which for two items is the same.
    let has_nan = |key| {
        [&[key], row(machine, key)]
            .iter()
            .any(|parts| parts.iter().take(8).any(|part| part.number().is_some_and(f64::is_nan)))
    };
    if pairs.len() > 2 && pairs.iter().any(|[key, _]| has_nan(*key)) {
        return Err(ScriptError::unsupported("sorting `nan`"));
    }
    // Reversing before and after keeps equal items in their order.
    let turn = |pairs: &mut [[Value; 2]]| is_reversed.then(|| pairs.reverse());
    turn(&mut pairs);
    merge_sort(machine, &mut pairs)?;
    turn(&mut pairs);
    machine.new_sequence(&LIST, pairs.into_iter().map(|[_, item]| item).collect())
}

/// The standard library's sorts cannot stop at an error, and may panic if the order is not total.
fn merge_sort(machine: &mut Machine, pairs: &mut [[Value; 2]]) -> Outcome<()> {
    let middle = pairs.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    machine.spend(pairs.len())?;
    merge_sort(machine, &mut pairs[..middle])?;
    merge_sort(machine, &mut pairs[middle..])?;
    let (mut place, mut second) = (0, middle);
    for pair in Vec::from(&pairs[..middle]) {
        while second < pairs.len() && holds(machine, Operator::Less, pairs[second][0], pair[0])? {
            pairs[place] = pairs[second];
            (place, second) = (place + 1, second + 1);
        }
        pairs[place] = pair;
        place += 1;
    }
    Ok(())
}
