//! The user's preferences and progress in lessons, kept on the device as JSON.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

use crate::base::text::Named;
use crate::code::Language;
use crate::ui::teaching::progress::Progress;

const FORMAT: u32 = 1;
const SMALLEST_TEXT_SIZE: i32 = -5;
const LARGEST_TEXT_SIZE: i32 = 2;

/// A field that is missing or unreadable takes its default, and leaves the others as they are.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The address that links lead to, where the host does not know it.
    #[serde(deserialize_with = "or_default")]
    pub site: String,
    /// `None` follows the system.
    #[serde(deserialize_with = "or_default")]
    pub dark: Option<bool>,
    /// Steps of larger or smaller text.
    #[serde(deserialize_with = "read_text_size")]
    pub text_size: i32,
    /// The same while presenting, which starts from a size of its own.
    #[serde(deserialize_with = "read_text_size", skip_serializing_if = "is_default")]
    pub presenter_text_size: i32,
    #[serde(serialize_with = "write_language", deserialize_with = "read_language")]
    pub language: Option<Language>,
    #[serde(flatten)]
    pub progress: Progress,
}

#[derive(Serialize)]
struct PreferencesFile<'a> {
    format: u32,
    #[serde(flatten)]
    preferences: &'a Preferences,
}

impl Preferences {
    pub fn from_json(json: &str) -> Preferences {
        serde_json::from_str(json).map(object_or_default).unwrap_or_default()
    }

    pub fn to_json(&self) -> String {
        let file = PreferencesFile { format: FORMAT, preferences: self };
        serde_json::to_string_pretty(&file).expect("every key is a string") + "\n"
    }

    pub fn change_text_size(&mut self, steps: i32, is_presenting: bool) {
        let size = if is_presenting { &mut self.presenter_text_size } else { &mut self.text_size };
        *size = (*size + steps).clamp(SMALLEST_TEXT_SIZE, LARGEST_TEXT_SIZE);
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// serde would also fill a struct from a list, by position.
pub(super) fn object_or_default<T: DeserializeOwned + Default>(value: Value) -> T {
    if value.is_object() { serde_json::from_value(value).unwrap_or_default() } else { T::default() }
}

pub(super) fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(field: D) -> Result<T, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(field)?).unwrap_or_default())
}

fn read_text_size<'de, D: Deserializer<'de>>(field: D) -> Result<i32, D::Error> {
    let steps: i64 = or_default(field)?;
    Ok(steps.clamp(SMALLEST_TEXT_SIZE.into(), LARGEST_TEXT_SIZE.into()) as i32)
}

fn read_language<'de, D: Deserializer<'de>>(field: D) -> Result<Option<Language>, D::Error> {
    let name: String = or_default(field)?;
    Ok(Language::from_name(&name))
}

fn write_language<S: Serializer>(language: &Option<Language>, field: S) -> Result<S::Ok, S::Error> {
    language.map(Named::name).serialize(field)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    const FORMAT_1: &str = include_str!("../../tests/fixtures/settings-1.json");

    fn parsed(json: &str) -> Value {
        serde_json::from_str(json).unwrap()
    }

    #[test]
    fn format_1_is_written_back_as_it_was_read() {
        assert_eq!(parsed(&Preferences::from_json(FORMAT_1).to_json()), parsed(FORMAT_1));
        let untouched =
            json!({"format": 1, "site": "", "dark": null, "text_size": 0, "language": null, "progress": {}});
        assert_eq!(parsed(&Preferences::default().to_json()), untouched);
        assert_eq!(Preferences::from_json(&untouched.to_string()), Preferences::default());
    }

    #[test]
    fn a_bad_or_missing_field_costs_only_itself() {
        let defaults = parsed(&Preferences::default().to_json());
        for field in ["site", "dark", "text_size", "language", "progress"] {
            let mut expected = parsed(FORMAT_1);
            expected[field] = defaults[field].clone();
            for bad in [None, Some(json!(null)), Some(json!([1])), Some(json!(1.5))] {
                let mut file = parsed(FORMAT_1);
                match bad {
                    Some(bad) => file[field] = bad,
                    None => drop(file.as_object_mut().unwrap().remove(field)),
                }
                assert_eq!(parsed(&Preferences::from_json(&file.to_string()).to_json()), expected, "{file}");
            }
        }
    }

    #[test]
    fn odd_values_are_read_as_far_as_they_make_sense() {
        let file = json!({
            "text_size": 99_000_000_000_i64,
            "language": " python",
            "unknown": 1,
            "progress": {"a": 7, "b": {"step": -1, "solved": ["x"]}, "c": {"step": 3, "solved": "x"}},
        });
        let read = parsed(&Preferences::from_json(&file.to_string()).to_json());
        assert_eq!(read["text_size"], 2);
        assert_eq!(read["language"], "Python");
        assert_eq!(
            read["progress"],
            json!({"a": {"step": 0, "solved": []}, "b": {"step": 0, "solved": ["x"]}, "c": {"step": 3, "solved": []}})
        );
        for damaged in ["", "{\"site\": \"cut of", "[\"a list\"]", "7"] {
            assert_eq!(Preferences::from_json(damaged), Preferences::default());
        }
    }
}
