//! The JSON values of a recording, checked. An error is the reason, as a clause.

use serde_json::Value;

use super::limits;
use crate::base::geometry::{Aabb, DVec2, dvec2};
use crate::base::text::{one_line, thousands};
use crate::scene::limits::SMALLEST;

pub type Checked<T> = Result<T, String>;

pub fn whole(value: &Value, what: &str) -> Checked<u64> {
    value.as_u64().ok_or_else(|| format!("`{what}` is not a whole number from 0 up"))
}

/// A frame's or a line's number.
pub fn ordinal(value: &Value, what: &str) -> Checked<u32> {
    const MOST: u64 = 1_000_000_000;
    let number = whole(value, what)?;
    if number > MOST { Err(format!("`{what}` is past the limit of {}", thousands(MOST))) } else { Ok(number as u32) }
}

pub fn name(value: &Value) -> String {
    one_line(value.as_str().unwrap_or_default(), limits::NAME)
}

/// Nothing, unless it is a list.
pub fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// Nothing, unless it is an object.
pub fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

fn length(value: &Value) -> Option<f64> {
    value.as_f64().filter(|length| length.abs() <= limits::COORDINATE)
}

pub fn vector(value: &Value) -> Option<DVec2> {
    let [x, y] = items(value) else { return None };
    Some(dvec2(length(x)?, length(y)?))
}

/// Left, top, width and height. As in pygame, a negative size reaches back from the corner.
pub fn bounds(numbers: &[Value]) -> Checked<Aabb> {
    let not_a_box = || "a box is not four numbers".to_owned();
    let numbers: Vec<f64> = numbers.iter().take(5).map(Value::as_f64).collect::<Option<_>>().ok_or_else(not_a_box)?;
    let [left, top, width, height] = numbers[..] else { return Err(not_a_box()) };
    if numbers.iter().any(|length| length.abs() > limits::COORDINATE) {
        return Err(format!("a box is past the limit of {} px from the origin", thousands(limits::COORDINATE as u64)));
    }
    Ok(Aabb::spanning(dvec2(left, top), dvec2(left + width, top + height)))
}

pub fn has_area(bounds: &Aabb) -> bool {
    bounds.size().min_element() >= 2.0 * SMALLEST
}
