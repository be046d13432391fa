//! A student's code for each lab and language, kept on the device with every keystroke.
//!
//! Every window reads it again before it takes a keystroke, so two windows edit one text and neither writes over the other.

use std::collections::BTreeMap;

use super::Storage;
use crate::lesson::lab::Lab;
use crate::scene::Language;

#[derive(Default)]
pub struct LabCode {
    /// By name, the code that could not be stored, with what the device held at the time.
    unstored: BTreeMap<String, (String, Option<String>)>,
}

impl LabCode {
    /// `None` if nothing has been typed.
    pub fn read(&self, storage: &impl Storage, lab: &Lab, language: Language) -> Option<String> {
        let name = name(lab, language);
        let stored = storage.read(&name);
        match self.unstored.get(&name) {
            Some((code, held)) if *held == stored => Some(code.clone()),
            _ => stored,
        }
    }

    /// Returns whether it was stored. If not, this window still has it.
    pub fn write(&mut self, storage: &impl Storage, lab: &Lab, language: Language, code: &str) -> bool {
        let name = name(lab, language);
        self.unstored.remove(&name);
        let is_stored = storage.write(&name, code);
        if !is_stored {
            self.unstored.insert(name.clone(), (code.to_owned(), storage.read(&name)));
        }
        is_stored
    }
}

/// A lab's key may hold any character, so the name has its checksum.
fn name(lab: &Lab, language: Language) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(lab.key.as_bytes());
    format!("lab-{:08x}.{}", checksum.sum(), if language == Language::Python { "py" } else { "pde" })
}
