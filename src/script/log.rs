//! What a machine writes down for its caller: the use of tagged objects, and each run of a traced statement.

use super::{Machine, Object, Role, Span, Symbol, Value};

/// The most items or fields that are shown of one value, and how deep those go.
const MOST_PARTS: usize = 50;
const MOST_LEVELS: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub enum Happening {
    /// A field was read of an object whose tag is at least [`Machine::SCENERY`]. Several in a row are logged once.
    Looked,
    /// A field of a tagged object was stored.
    Wrote { tag: u32, field: Symbol, value: Value },
    /// A call that logged something has returned a value. Its entries begin at `first`.
    Answered { first: usize },
    /// A traced statement has ended, or its condition has been tested.
    Ran {
        span: Span,
        kind: StatementKind,
        /// How many calls are under way.
        depth: u32,
        /// The tag of the first argument of the function that the statement is in.
        receiver: Option<u32>,
        notes: Vec<Note>,
        printed: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatementKind {
    Plain,
    Test(bool),
    /// Whether the loop makes another pass.
    LoopTest(bool),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    pub span: Span,
    pub role: Role,
    pub value: Shown,
}

/// A value as it was at one moment.
#[derive(Clone, Debug, PartialEq)]
pub enum Shown {
    /// `null` or `None`.
    Nothing,
    Truth(bool),
    Whole(i64),
    Float(f32),
    Double(f64),
    Text(String),
    Tagged(u32),
    /// Only the first items of a long list are kept.
    List {
        items: Vec<Shown>,
        length: usize,
    },
    Record {
        class: String,
        fields: Vec<(String, Shown)>,
    },
    /// Anything else, by the name of its kind.
    Other(String),
}

impl Machine {
    pub fn show(&self, value: Value) -> Shown {
        self.show_levels(value, MOST_LEVELS)
    }

    fn show_levels(&self, value: Value, levels: u32) -> Shown {
        let kept = if levels == 0 { 0 } else { MOST_PARTS };
        if let Some(text) = self.text(value) {
            return Shown::Text(text.chars().take(80).collect());
        }
        match (value, self.object(value)) {
            (Value::Unset | Value::Null, _) => Shown::Nothing,
            (Value::Bool(truth), _) => Shown::Truth(truth),
            (Value::Char(code), _) => Shown::Text(String::from_utf16_lossy(&[code])),
            (Value::Int(whole), _) => Shown::Whole(whole.into()),
            (Value::Long(whole), _) => Shown::Whole(whole),
            (Value::Float(number), _) => Shown::Float(number),
            (Value::Double(number), _) => Shown::Double(number),
            (Value::Class(class), _) => Shown::Other(self.class_name(class).to_owned()),
            (Value::Module(name), _) => Shown::Other(self.name(name).to_owned()),
            (_, Some(Object::Instance(instance))) => instance.tag.map(Shown::Tagged).unwrap_or_else(|| {
                let fields = self.fields(instance).take(kept.min(12));
                let fields = fields.map(|(name, value)| (name.to_owned(), self.show_levels(value, levels - 1)));
                Shown::Record { class: self.class_name(instance.class).to_owned(), fields: fields.collect() }
            }),
            (_, Some(Object::Sequence(kind, items))) if kind.is_plain => {
                let kept = if levels == MOST_LEVELS { kept } else { kept.min(4) };
                let shown = items.iter().take(kept).map(|item| self.show_levels(*item, levels - 1));
                Shown::List { items: shown.collect(), length: items.len() }
            }
            (_, Some(Object::Sequence(kind, _))) => Shown::Other(kind.name.to_owned()),
            _ => Shown::Other("function".to_owned()),
        }
    }
}
