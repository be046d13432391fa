//! Works out a box's numbers. The interpreter runs the file's constants and that arithmetic, and nothing else of it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::outline::{Outline, is_name};
use crate::script::{self, Language, Machine, Source};

const SIGNS: [&str; 9] = ["+", "-", "*", "/", "//", "%", "(", ")", "."];
const TYPES: [&str; 4] = ["int", "long", "float", "double"];
const CHANGES: [&str; 9] = ["=", "+=", "-=", "*=", "/=", "//=", "++", "--", "in"];
/// In words. A longer formula is not worked out.
const LONGEST: usize = 100;
/// Constants that are made of constants.
const DEEPEST: usize = 20;
/// The interpreter's steps for one number.
const STEPS: u64 = 10_000;

/// Whether the words are numbers and names with signs between them, and so could be one number.
pub fn is_arithmetic(words: &[&str]) -> bool {
    let is_operand = |word: &str| !SIGNS.contains(&word) && !TYPES.contains(&word);
    let is_known =
        |word: &&str| SIGNS.contains(word) || word.trim_start_matches('-').starts_with(char::is_alphanumeric);
    let is_joined = |pair: &[&str]| match pair {
        [name, "("] => !is_operand(name),
        [first, second] => {
            !is_operand(second) || second.starts_with('-') || !(is_operand(first) || TYPES.contains(first))
        }
        _ => true,
    };
    let count = |bracket: &str| words.iter().filter(|word| **word == bracket).count();
    words.len() < LONGEST
        && count("(") == count(")")
        && !words.starts_with(&["*"])
        && words.last().is_some_and(|last| *last == ")" || is_operand(last))
        && words.iter().all(is_known)
        && words.windows(2).all(is_joined)
}

/// The value of each of these runs of words. `None` where it depends on more than the file's constants.
pub fn evaluate(outline: &Outline<'_>, wanted: impl Iterator<Item = Range<usize>>) -> Vec<Option<f64>> {
    // JavaScript divides as Python does.
    let is_java = outline.language != Language::Python && outline.words.iter().any(|word| TYPES.contains(word));
    let unused = definitions(outline).into_iter().map(|(name, kind, value)| (name, (kind, value))).collect();
    let mut program = Constants { outline, is_java, unused, known: BTreeMap::new(), text: String::new(), count: 0 };
    let plain =
        |words: &Range<usize>| outline.words[words.clone()].concat().parse::<f64>().ok().filter(|n| n.is_finite());
    let wanted: Vec<Result<f64, Option<String>>> =
        wanted.map(|words| plain(&words).ok_or_else(|| program.define("double", words, 0))).collect();

    let entries: Vec<&str> = wanted.iter().filter_map(|number| number.as_ref().err()?.as_deref()).collect();
    let mut machine = (!entries.is_empty()).then(|| program.start(&entries)).flatten();
    let mut run = |function: &str| {
        let machine = machine.as_mut()?;
        machine.allow_steps(STEPS);
        let function = machine.global_named(function).ok()??;
        machine.call(function, &[]).ok()?.number().filter(|number| number.is_finite())
    };
    wanted
        .iter()
        .map(|number| number.as_ref().map_or_else(|name| run(name.as_deref()?), |plain| Some(*plain)))
        .collect()
}

/// Each name that is given a value once and never changed, with its Java type and that value's words.
fn definitions(outline: &Outline<'_>) -> Vec<(String, &'static str, Range<usize>)> {
    let (words, mut all) = (&outline.words, Vec::new());
    let (mut seen, mut changed, mut kind) = (BTreeSet::new(), BTreeSet::new(), "float");
    let is_in_brackets = |at: usize| outline.within[at].is_some_and(|group| words[outline.groups[group].opener] != "{");
    for (at, word) in words.iter().enumerate() {
        kind = TYPES.into_iter().find(|own| own == word && !is_in_brackets(at)).unwrap_or(kind);
        if let Some([width, height, ..]) = outline
            .group_at(at)
            .filter(|call| call.maker == "size" || call.maker == "createCanvas")
            .map(|call| &call.items[..])
        {
            all.extend([("width".to_owned(), "int", width.clone()), ("height".to_owned(), "int", height.clone())]);
        }
        if !CHANGES.contains(word) || (*word == "=" && is_in_brackets(at)) {
            continue;
        }
        // Python may set several at once: `WIDTH, HEIGHT = 800, 600`.
        let mut names = vec![name_before(outline, at)];
        let mut start = at.saturating_sub(names[0].split('.').count() * 2 - 1);
        while outline.language == Language::Python && outline.before(start, 1) == "," && names.len() < 8 {
            names.insert(0, name_before(outline, start - 1));
            start = start.saturating_sub(names[0].split('.').count() * 2);
        }
        let mut from = at + 1;
        for name in names {
            let is_end = |end: &usize| outline.lines[*end] > outline.lines[at] || ",;".contains(words[*end]);
            let end = (from..words.len()).take(LONGEST).find(is_end).unwrap_or(words.len());
            if *word != "=" || !seen.insert(name.clone()) {
                changed.insert(name.clone());
            }
            all.push((name, kind, from.min(end)..end));
            from = end + 1;
        }
    }
    all.retain(|(name, _, value)| !changed.contains(name) && is_arithmetic(&words[value.clone()]));
    all
}

/// The name that ends before this word, with its owners, as in `self.width`.
fn name_before(outline: &Outline<'_>, mut at: usize) -> String {
    let mut parts = vec![outline.before(at, 1)];
    while outline.before(at, 2) == "." && parts.len() < 8 {
        at -= 2;
        parts.insert(0, outline.before(at, 1));
    }
    parts.join(".")
}

/// A program with a function for each number.
struct Constants<'a> {
    outline: &'a Outline<'a>,
    is_java: bool,
    /// The constants that no box has needed yet, each with its type and its value.
    unused: BTreeMap<String, (&'static str, Range<usize>)>,
    /// The functions, by the file's names for their values.
    known: BTreeMap<String, String>,
    text: String,
    count: usize,
}

impl Constants<'_> {
    /// Returns the function's name. `None` if the words use a name that is not known.
    fn define(&mut self, kind: &str, value: Range<usize>, depth: usize) -> Option<String> {
        let mut formula = String::new();
        for at in value.clone().filter(|at| self.outline.words[*at] != ".") {
            let word = self.outline.words[at];
            if !is_name(word) || TYPES.contains(&word) {
                formula.extend([word, " "]);
            } else if at + 1 == value.end || self.outline.words[at + 1] != "." {
                // A constant may be named with its class or its module.
                let whole = name_before(self.outline, at + 1);
                let is_constant = !word.contains(char::is_lowercase);
                let function =
                    self.constant(&whole, depth).or_else(|| self.constant(word, depth).filter(|_| is_constant))?;
                formula.extend([&function, "() "]);
            }
        }
        self.count += 1;
        let name = format!("number{}", self.count);
        self.text += &match self.is_java {
            true => format!("{kind} {name}() {{ return ({kind}) ({formula}); }}\n"),
            false => format!("def {name}(): return {formula}\n"),
        };
        Some(name)
    }

    fn constant(&mut self, name: &str, depth: usize) -> Option<String> {
        if let Some((kind, value)) = self.unused.remove(name).filter(|_| depth < DEEPEST) {
            let function = self.define(kind, value, depth + 1)?;
            self.known.insert(name.to_owned(), function);
        }
        self.known.get(name).cloned()
    }

    fn start(&self, entries: &[&str]) -> Option<Machine> {
        let language = if self.is_java { Language::Processing } else { Language::Python };
        let source = Source {
            language,
            text: &self.text,
            own: 0..self.text.len(),
            given: "",
            entries,
            is_lazy: true,
            traced: &[],
        };
        script::compile(&source).and_then(Machine::start).ok()
    }
}
