//! What typing does to code: indenting, and plain characters in place of a word processor's.

use std::any::TypeId;
use std::ops::Range;

use egui::text::{CCursor, CCursorRange, CharIndex};
use egui::{Event, Id, Key, TextBuffer, TextEdit, Ui};

/// Columns, in a text that has no indent to go by.
const USUAL_INDENT: usize = 4;

pub struct Buffer {
    text: String,
    is_editable: bool,
}

/// A key that may change a line's indent.
#[derive(Clone, Copy, PartialEq)]
enum IndentKey {
    Tab,
    ShiftTab,
    Backspace,
    ClosingBrace,
}

impl IndentKey {
    fn of(event: &Event) -> Option<IndentKey> {
        match event {
            Event::Key { key: Key::Tab, pressed: true, modifiers, .. } if modifiers.shift => Some(IndentKey::ShiftTab),
            Event::Key { key: Key::Tab, pressed: true, .. } => Some(IndentKey::Tab),
            Event::Key { key: Key::Backspace, pressed: true, modifiers, .. } if modifiers.is_none() => {
                Some(IndentKey::Backspace)
            }
            Event::Text(typed) if typed == "}" => Some(IndentKey::ClosingBrace),
            _ => None,
        }
    }
}

impl Buffer {
    pub fn new(text: &str, is_editable: bool) -> Buffer {
        Buffer { text: text.to_owned(), is_editable }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    /// Acts on the keys that change an indent, before the text box with this `id` can.
    pub fn take_indenting_keys(&mut self, ui: &Ui, id: Id) {
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        let Some(cursors) = state.cursor.char_range() else {
            return;
        };
        let [start, end] = cursors.sorted_cursors().map(|cursor| self.byte_index_from_char_index(cursor.index).0);
        let mut selection = start..end;
        ui.input_mut(|input| {
            input.events.retain(|event| !IndentKey::of(event).is_some_and(|key| self.press(key, &mut selection)));
        });
        if selection != (start..end) {
            let cursor = |byte: usize| CCursor::new(self.text[..byte].chars().count());
            state.cursor.set_char_range(Some(CCursorRange::two(cursor(selection.start), cursor(selection.end))));
            state.store(ui.ctx(), id);
        }
    }

    /// Returns whether the key has done all that it should. `selection` is in bytes.
    fn press(&mut self, key: IndentKey, selection: &mut Range<usize>) -> bool {
        let (unit, before) = (self.indent_unit(), self.line_before(selection.start));
        let is_caret = selection.start == selection.end;
        let is_in_indent = is_caret && !before.is_empty() && indent_of(before) == before.len();
        match key {
            IndentKey::Tab if is_caret => {
                let spaces = unit - before.chars().count() % unit;
                self.text.insert_str(selection.start, &" ".repeat(spaces));
                *selection = selection.start + spaces..selection.start + spaces;
            }
            IndentKey::Tab => self.indent_lines(selection, |indent| indent + unit),
            IndentKey::ShiftTab => self.indent_lines(selection, |indent| indent.saturating_sub(unit)),
            IndentKey::Backspace | IndentKey::ClosingBrace if is_in_indent => {
                let start = selection.start - ((before.len() - 1) % unit + 1);
                self.text.replace_range(start..selection.start, "");
                *selection = start..start;
            }
            IndentKey::Backspace | IndentKey::ClosingBrace => return false,
        }
        key != IndentKey::ClosingBrace
    }

    /// Gives a new indent to each line that the selection has some of.
    fn indent_lines(&mut self, selection: &mut Range<usize>, wanted: impl Fn(usize) -> usize) {
        let mut start = selection.start - self.line_before(selection.start).len();
        loop {
            let old = indent_of(&self.text[start..]);
            let new = wanted(old);
            self.text.replace_range(start..start + old, &" ".repeat(new));
            let moved = |at: usize| if at > start { (at + new).saturating_sub(old).max(start) } else { at };
            *selection = moved(selection.start)..moved(selection.end);
            match self.text[start..].find('\n').map(|length| start + length + 1) {
                Some(next) if next < selection.end => start = next,
                _ => return,
            }
        }
    }

    /// The part of its line that comes before this byte.
    fn line_before(&self, byte: usize) -> &str {
        self.text[..byte].rsplit('\n').next().unwrap_or_default()
    }

    /// Columns: the text's own smallest indent.
    fn indent_unit(&self) -> usize {
        let indents = self.text.lines().filter(|line| !line.trim().is_empty()).map(indent_of);
        indents.filter(|indent| *indent > 1).min().map_or(USUAL_INDENT, |least| least.min(USUAL_INDENT))
    }

    /// A new line starts under the one before, or further in if that opens a block.
    fn new_line_at(&self, byte: usize) -> String {
        let before = self.line_before(byte);
        let opens_block = before.trim_end().ends_with(['{', ':']);
        format!("\n{}", " ".repeat(indent_of(before) + if opens_block { self.indent_unit() } else { 0 }))
    }

    /// Slides, documents and phones put in characters that look right and do not compile.
    fn plain(&self, text: &str) -> String {
        let plain = |character| match character {
            '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
            '‘' | '’' => Some('\''),
            '“' | '”' | '„' => Some('"'),
            '−' | '–' => Some('-'),
            '\u{a0}' | '\u{202f}' | '\u{3000}' => Some(' '),
            '\u{200b}' | '\u{feff}' => None,
            other => Some(other).filter(|other| *other == '\n' || !other.is_control()),
        };
        text.replace("\r\n", "\n").replace('\t', &" ".repeat(self.indent_unit())).chars().filter_map(plain).collect()
    }
}

fn indent_of(line: &str) -> usize {
    line.bytes().take_while(|byte| *byte == b' ').count()
}

impl TextBuffer for Buffer {
    fn is_mutable(&self) -> bool {
        self.is_editable
    }

    fn as_str(&self) -> &str {
        &self.text
    }

    fn insert_text(&mut self, text: &str, at: CharIndex) -> usize {
        let text =
            if text == "\n" { self.new_line_at(self.byte_index_from_char_index(at).0) } else { self.plain(text) };
        self.text.insert_text(&text, at)
    }

    fn delete_char_range(&mut self, range: Range<CharIndex>) {
        self.text.delete_char_range(range);
    }

    /// Undo puts back exactly what was there.
    fn replace_with(&mut self, text: &str) {
        text.clone_into(&mut self.text);
    }

    fn type_id(&self) -> TypeId {
        TypeId::of::<Buffer>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `«` and `»` stand for the ends of the selection.
    fn pressed(key: IndentKey, marked: &str) -> String {
        let mut selection = marked.find('«').unwrap()..marked.replace('«', "").find('»').unwrap();
        let mut buffer = Buffer::new(&marked.replace(['«', '»'], ""), true);
        buffer.press(key, &mut selection);
        buffer.text.insert(selection.end, '»');
        buffer.text.insert(selection.start, '«');
        buffer.text
    }

    #[test]
    fn keys_indent_by_the_texts_own_unit() {
        assert_eq!(pressed(IndentKey::Tab, "a {\n  «»b"), "a {\n    «»b");
        assert_eq!(pressed(IndentKey::Tab, "a:\n«    я\n    c\n»d"), "a:\n«        я\n        c\n»d");
        assert_eq!(pressed(IndentKey::ShiftTab, "«a\n  b\n    c»"), "«a\nb\n  c»");
        assert_eq!(pressed(IndentKey::ShiftTab, "a:\n  «»  b"), "a:\n«»b");
        assert_eq!(pressed(IndentKey::Backspace, "a:\n    b\n        «»"), "a:\n    b\n    «»");
        assert_eq!(pressed(IndentKey::ClosingBrace, "a {\n  b\n  «»"), "a {\n  b\n«»");
        assert_eq!(pressed(IndentKey::ClosingBrace, "a {\n  b «»"), "a {\n  b «»");
    }

    #[test]
    fn a_new_line_is_indented_and_pasted_text_made_plain() {
        let mut buffer = Buffer::new("if a:\n    if b:", true);
        assert_eq!(buffer.insert_text("\n", CharIndex(15)), 9);
        buffer.insert_text("print(“é”, ‘a’)\r\n\tx\u{a0}= −1\u{200b}", CharIndex(24));
        assert_eq!(buffer.text, "if a:\n    if b:\n        print(\"é\", 'a')\n    x = -1");
    }
}
