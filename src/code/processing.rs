//! Processing's code, derived from the Java text: floats for doubles, Processing's own maths, and no `static`.
//!
//! The result is also plain Java inside a `PApplet`. Strings and comments are left as they are.

/// Java text, and what it becomes wherever it stands as whole words. The first that fits is taken.
const REPLACEMENTS: &[(&str, &str)] = &[
    ("double", "float"),
    ("Double", "Float"),
    ("parseDouble", "parseFloat"),
    // A sketch's classes are inner classes, which can have no static members.
    ("static ", ""),
    // Processing's ceil, floor and round give an int already.
    ("(int) Math.ceil", "ceil"),
    ("(int) Math.floor", "floor"),
    ("(int) Math.round", "round"),
    ("Math.ceil", "ceil"),
    ("Math.floor", "floor"),
    ("Math.round", "round"),
    ("Math.abs", "abs"),
    ("Math.min", "min"),
    ("Math.max", "max"),
    ("Math.sqrt", "sqrt"),
];

#[derive(Clone, Copy, PartialEq)]
enum TokenKind {
    Word,
    Number,
    /// A string, a character or a comment.
    Verbatim,
    Sign,
}

/// Converts Java. Text that is Processing already is unchanged, since a sketch is converted with its listing in it.
pub fn from_java(java: &str) -> String {
    let mut processing = String::with_capacity(java.len());
    let mut rest = java;
    while !rest.is_empty() {
        if let Some((old, new)) = REPLACEMENTS.iter().find(|(old, _)| starts_with_words(rest, old)) {
            processing += new;
            rest = &rest[old.len()..];
            continue;
        }
        let (kind, token) = first_token(rest);
        match kind {
            TokenKind::Number => processing += &as_float(token),
            _ => processing += token,
        }
        rest = &rest[token.len()..];
    }
    processing
}

/// The names and keywords in some code, without the words of its strings and comments.
pub fn words(mut code: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while !code.is_empty() {
        let (kind, token) = first_token(code);
        if kind == TokenKind::Word {
            words.push(token);
        }
        code = &code[token.len()..];
    }
    words
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn starts_with_words(code: &str, words: &str) -> bool {
    code.strip_prefix(words).is_some_and(|rest| !words.ends_with(is_in_word) || !rest.starts_with(is_in_word))
}

fn first_token(code: &str) -> (TokenKind, &str) {
    let first = code.chars().next().unwrap_or_default();
    let (kind, length) = match first {
        '/' if code.starts_with("//") => (TokenKind::Verbatim, code.find('\n')),
        '/' if code.starts_with("/*") => (TokenKind::Verbatim, code[2..].find("*/").map(|end| end + 4)),
        '"' | '\'' => (TokenKind::Verbatim, quoted_length(code, first)),
        '0'..='9' => (TokenKind::Number, number_length(code)),
        _ if is_in_word(first) => (TokenKind::Word, code.find(|character| !is_in_word(character))),
        _ => (TokenKind::Sign, Some(first.len_utf8())),
    };
    (kind, &code[..length.unwrap_or(code.len())])
}

fn quoted_length(code: &str, quote: char) -> Option<usize> {
    let mut characters = code.char_indices().skip(1);
    loop {
        match characters.next()? {
            (_, '\\') => _ = characters.next(),
            (index, character) if character == quote => return Some(index + 1),
            _ => {}
        }
    }
}

fn number_length(code: &str) -> Option<usize> {
    let is_in_number = |index: usize, character: char| match character {
        '+' | '-' => code[..index].ends_with(['e', 'E']) && !code.starts_with("0x"),
        _ => character == '.' || is_in_word(character),
    };
    code.char_indices().find(|&(index, character)| !is_in_number(index, character)).map(|(index, _)| index)
}

/// A double's literal as a float's. Any other number stays as it is.
fn as_float(literal: &str) -> String {
    let (Ok(double), true) = (literal.parse::<f64>(), literal.contains(['.', 'e', 'E'])) else {
        return literal.to_owned();
    };
    // Digits that a float cannot hold would mislead, and Java refuses a literal that rounds to 0 or overflows.
    let shortest = format!("{:?}", (double as f32).min(f32::MAX));
    if shortest.parse() == Ok(double) { format!("{literal}f") } else { format!("{shortest}f") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn doubles_become_floats_with_processings_maths() {
        assert_eq!(
            from_java("static final double[] a = {Math.max(1, 0.5), Double.POSITIVE_INFINITY, Math.signum(b)};"),
            "final float[] a = {max(1, 0.5f), Float.POSITIVE_INFINITY, Math.signum(b)};"
        );
        assert_eq!(from_java("int n = (int) Math.ceil(x / 2.0);"), "int n = ceil(x / 2.0f);");
    }

    #[test]
    fn only_the_literals_of_doubles_change() {
        assert_eq!(from_java("1e-7-1 2.50 7 0xe-1 1.5f 3L p2.x"), "1e-7f-1 2.50f 7 0xe-1 1.5f 3L p2.x");
        assert_eq!(from_java("0.3333333333333333 1e-60 1e60"), "0.33333334f 0.0f 3.4028235e38f");
    }

    #[test]
    fn strings_comments_and_longer_names_are_left_alone() {
        for text in [
            r#"f("a \" static double 0.5 \\", '"', "Math.abs // é");"#,
            "// 2.1 is a double, isn't it",
            "/* static 0.5 */",
            "double_jump = redouble + Math.floorMod(a, b) + ecstatic ;",
        ] {
            assert_eq!(from_java(&format!("{text}\ndouble x;")), format!("{text}\nfloat x;"));
        }
    }

    #[test]
    fn converting_again_changes_nothing() {
        let once = from_java("static double a = (int) Math.floor(1e-7 + 0.1234567890123);");
        assert_eq!(from_java(&once), once);
    }

    #[test]
    fn words_are_only_those_of_the_code() {
        assert_eq!(words("Hit h = f(\"Wall\", 1e3); // Floor"), ["Hit", "h", "f"]);
    }
}
