//! Keeps users' text as text in SVG and HTML.

use std::fmt::{self, Write};

pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => out.write_str("&amp;"),
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '"' => out.write_str("&quot;"),
            '\'' => out.write_str("&#39;"),
            // XML cannot hold these even as escapes.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => out.write_char(' '),
            other => out.write_char(other),
        })
    }
}
