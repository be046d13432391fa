//! What a worksheet holds. The template lays it out, with the answer key on a page of its own.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value, context};

use super::Edition;
use crate::picture::board::Excerpt;
use crate::picture::handout::markup::Escaped;
use crate::picture::handout::picture::{Drawing, font_faces};

pub struct Worksheet {
    pub title: String,
    pub edition: Edition,
    pub exercises: Vec<Exercise>,
}

#[derive(Default)]
pub struct Exercise {
    pub title: String,
    pub paragraphs: Vec<String>,
    pub figure: Option<Drawing>,
    pub code: Vec<Excerpt>,
    pub tables: Vec<TraceTable>,
    pub questions: Vec<PrintedQuestion>,
    /// For the key.
    pub solved: Option<Drawing>,
}

pub struct TraceTable {
    pub caption: String,
    /// The frame, `change_x`, `change_y`, `center_x` and `center_y`.
    pub rows: Vec<[String; 5]>,
    /// How many rows are filled in already.
    pub given: usize,
}

#[derive(Default)]
pub struct PrintedQuestion {
    pub ask: String,
    pub choices: Vec<String>,
    pub answer: String,
    pub explanation: String,
}

impl Worksheet {
    pub fn to_html(&self) -> String {
        let mut syntax = SyntaxConfig::builder();
        syntax.trim_blocks(true).keep_trailing_newline(true);
        let mut environment = Environment::new();
        environment.set_syntax(syntax.build().expect("the delimiters are the usual ones"));
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        // All that a user wrote goes through this filter.
        environment.add_filter("text", |text: &str| Escaped(text).to_string());
        let values = context! {
            title => self.title.as_str(),
            version => self.edition.seed,
            has_key => !self.edition.omits_key,
            style => include_str!("page.css"),
            fonts => font_faces(),
            exercises => self.exercises.iter().map(Exercise::values).collect::<Value>(),
        };
        environment.render_str(include_str!("page.html.jinja"), values).expect("the tests print every preset")
    }
}

impl Exercise {
    fn values(&self) -> Value {
        let svg = |drawing: &Option<Drawing>| drawing.as_ref().map(|drawing| drawing.to_svg(""));
        let table = |table: &TraceTable| {
            let rows: Value = table.rows.iter().map(|row| list(row)).collect();
            context! { caption => table.caption.as_str(), rows, given => table.given }
        };
        let excerpt = |excerpt: &Excerpt| {
            let rows: Value = excerpt.rows.iter().map(|row| row.text.as_str()).collect();
            context! { caption => excerpt.caption.as_str(), rows }
        };
        let question = |question: &PrintedQuestion| {
            context! {
                ask => question.ask.as_str(),
                choices => list(&question.choices),
                answer => question.answer.as_str(),
                explanation => question.explanation.as_str(),
            }
        };
        context! {
            title => self.title.as_str(),
            paragraphs => list(&self.paragraphs),
            figure => svg(&self.figure),
            solved => svg(&self.solved),
            code => self.code.iter().map(excerpt).collect::<Value>(),
            tables => self.tables.iter().map(table).collect::<Value>(),
            questions => self.questions.iter().map(question).collect::<Value>(),
        }
    }
}

fn list(texts: &[String]) -> Value {
    texts.iter().map(String::as_str).collect()
}
