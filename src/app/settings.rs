//! The user's preferences, kept on the device as JSON.

use serde_json::{Value, json};

use crate::code::Language;
use crate::text::Named;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The address that links lead to, where the host does not know it.
    pub site: String,
    /// `None` follows the system.
    pub dark: Option<bool>,
    /// Steps of larger or smaller text.
    pub text_size: i32,
    pub language: Option<Language>,
}

impl Settings {
    pub const TEXT_SIZES: (i32, i32) = (-5, 2);

    /// Whatever is missing or unreadable takes its default.
    pub fn read(text: Option<String>) -> Settings {
        let saved: Value = text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let (smallest, largest) = Settings::TEXT_SIZES;
        Settings {
            site: saved["site"].as_str().unwrap_or_default().to_owned(),
            dark: saved["dark"].as_bool(),
            text_size: saved["text_size"].as_i64().unwrap_or(0).clamp(smallest.into(), largest.into()) as i32,
            language: saved["language"].as_str().and_then(Language::from_name),
        }
    }

    pub fn to_json(&self) -> String {
        let language = self.language.map(Named::name);
        format!(
            "{:#}\n",
            json!({"format": 1, "site": self.site, "dark": self.dark, "text_size": self.text_size, "language": language})
        )
    }
}
