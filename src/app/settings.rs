//! The user's preferences and progress, kept on the device as JSON.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use crate::code::Language;
use crate::text::Named;
use crate::workspace::Teaching;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    /// The address that links lead to, where the host does not know it.
    pub site: String,
    /// `None` follows the system.
    pub dark: Option<bool>,
    /// Steps of larger or smaller text.
    pub text_size: i32,
    pub language: Option<Language>,
    /// By the lesson's title.
    pub progress: BTreeMap<String, Progress>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The step last seen, from 0.
    pub step: usize,
    /// The titles of the steps answered rightly, which outlast a change to the lesson's order.
    pub solved: BTreeSet<String>,
}

impl Settings {
    pub const TEXT_SIZES: (i32, i32) = (-5, 2);

    /// Whatever is missing or unreadable takes its default.
    pub fn read(text: Option<String>) -> Settings {
        let saved: Value = text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default();
        let (smallest, largest) = Settings::TEXT_SIZES;
        let progress = |(title, saved): (&String, &Value)| {
            let solved = serde_json::from_value(saved["solved"].clone()).unwrap_or_default();
            (title.clone(), Progress { step: saved["step"].as_u64().unwrap_or(0) as usize, solved })
        };
        Settings {
            progress: saved["progress"].as_object().into_iter().flatten().map(progress).collect(),
            site: saved["site"].as_str().unwrap_or_default().to_owned(),
            dark: saved["dark"].as_bool(),
            text_size: saved["text_size"].as_i64().unwrap_or(0).clamp(smallest.into(), largest.into()) as i32,
            language: saved["language"].as_str().and_then(Language::from_name),
        }
    }

    pub fn note_progress(&mut self, teaching: &Teaching) {
        let progress = self.progress.entry(teaching.lesson.title.clone()).or_default();
        // A look at the first step is no reason to forget how far one had got.
        if teaching.index > 0 {
            progress.step = teaching.index;
        }
        progress.solved.extend(teaching.is_solved().then(|| teaching.step().title.clone()));
    }

    pub fn to_json(&self) -> String {
        let progress = self
            .progress
            .iter()
            .map(|(title, Progress { step, solved })| (title, json!({"step": step, "solved": solved})));
        let progress: BTreeMap<_, _> = progress.collect();
        let language = self.language.map(Named::name);
        format!(
            "{:#}\n",
            json!({"format": 1, "site": self.site, "dark": self.dark, "text_size": self.text_size, "language": language, "progress": progress})
        )
    }
}
