//! What can go wrong with a student's code, and where.

use std::ops::Range;

/// Bytes of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    /// The same bytes, counted from the start of `part`. `None` if they begin outside it.
    pub fn within(self, part: &Range<usize>) -> Option<Span> {
        let Range { start, end } = self.range();
        (part.start..=part.end).contains(&start).then(|| (start - part.start..end.min(part.end) - part.start).into())
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The real language would refuse to start the code.
    Compile,
    /// The code may be right, but Framestep cannot tell what it does.
    Unsupported,
    /// The real language would throw this, such as `ZeroDivisionError` or `NullPointerException`.
    Thrown(&'static str),
    /// The code passed a limit on steps, depth, memory or printed text.
    Limit,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScriptError {
    pub kind: ErrorKind,
    /// One sentence.
    pub what: String,
    /// The likely fix, as a sentence, or nothing.
    pub remedy: String,
    /// `None` only if none of the student's own lines is at fault.
    pub span: Option<Span>,
}

/// The error is boxed to keep the evaluator's results small.
pub type Outcome<T> = Result<T, Box<ScriptError>>;

impl ScriptError {
    #[cold]
    pub fn new(kind: ErrorKind, what: impl Into<String>) -> Box<ScriptError> {
        Box::new(ScriptError { kind, what: what.into(), remedy: String::new(), span: None })
    }

    pub fn compile(span: Span, what: impl Into<String>) -> Box<ScriptError> {
        ScriptError::new(ErrorKind::Compile, what).at(span)
    }

    /// `feature` completes "Framestep cannot run … yet".
    pub fn unsupported(feature: &str) -> Box<ScriptError> {
        ScriptError::new(ErrorKind::Unsupported, format!("Framestep cannot run {feature} yet."))
    }

    pub fn thrown(exception: &'static str, what: impl Into<String>) -> Box<ScriptError> {
        ScriptError::new(ErrorKind::Thrown(exception), what)
    }

    /// Places the error, unless it has a place already.
    pub fn at(mut self: Box<Self>, span: Span) -> Box<ScriptError> {
        self.span.get_or_insert(span);
        self
    }

    pub fn fix(mut self: Box<Self>, remedy: impl Into<String>) -> Box<ScriptError> {
        self.remedy = remedy.into();
        self
    }

    /// Offers the nearest of `names` to a name that is not known, if one is near.
    pub fn suggesting(self: Box<Self>, name: &str, names: &[&str]) -> Box<ScriptError> {
        match crate::base::text::nearest(name, names.iter().copied()) {
            Some(nearest) => self.fix(format!("Did you mean `{nearest}`?")),
            None => self,
        }
    }

    /// The error with its span counted from the start of `part`.
    pub fn within(&self, part: &Range<usize>) -> ScriptError {
        ScriptError { span: self.span.and_then(|span| span.within(part)), ..self.clone() }
    }

    /// The line of `source` that is at fault, from 1.
    pub fn line(&self, source: &str) -> Option<usize> {
        self.span.map(|span| crate::base::line_at(source, span.start as usize).0)
    }

    /// The sentence and its fix.
    pub fn message(&self) -> String {
        format!("{} {}", self.what, self.remedy).trim_end().to_owned()
    }
}
