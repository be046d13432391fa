//! The languages that code is run, shown and exported in.

use crate::base::text::named_enum;

named_enum! {
    /// The languages, in the order of the code panel's tabs.
    pub enum Language {
        Processing = "Processing",
        Java = "Java",
        Python = "Python",
    }
}

impl Language {
    /// A truth value as the language spells it: `true`, or Python's `True`.
    pub fn truth(self, value: bool) -> &'static str {
        match (self, value) {
            (Language::Python, true) => "True",
            (Language::Python, false) => "False",
            (Language::Processing | Language::Java, true) => "true",
            (Language::Processing | Language::Java, false) => "false",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Language::Processing => "pde",
            Language::Java => "java",
            Language::Python => "py",
        }
    }
}
