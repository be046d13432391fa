//! The languages that code is shown and exported in.

use crate::text::named_enum;

named_enum! {
    /// In the order of the code panel's tabs.
    pub enum Language {
        Processing = "Processing",
        Java = "Java",
        Python = "Python",
    }
}

impl Language {
    pub fn extension(self) -> &'static str {
        match self {
            Language::Processing => "pde",
            Language::Java => "java",
            Language::Python => "py",
        }
    }
}
