//! The brackets of a source file, what is between their commas, and what holds each.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::scene::levels::tokens::{SourceCode, Token};
use crate::script::Language;

/// Methods that put their argument in a list.
const ADDERS: [&str; 5] = ["append", "add", "push", "extend", "addAll"];
/// Words that come before a bracket without calling anything.
const KEYWORDS: [&str; 6] = ["in", "return", "else", "if", "and", "or"];
/// How far out the holder of a box is looked for, in brackets.
const DEEPEST: usize = 8;

pub struct Outline<'a> {
    pub language: Language,
    /// Each token's text. A string is its contents if those could be a name, and else a quote.
    pub words: Vec<&'a str>,
    pub lines: Vec<usize>,
    /// In the order in which they open.
    pub groups: Vec<Group<'a>>,
    /// By token: the innermost group that it is in.
    pub within: Vec<Option<usize>>,
    /// Each name that is assigned to or cleared, with its place.
    emptied: BTreeSet<(&'a str, usize)>,
}

/// A pair of brackets.
pub struct Group<'a> {
    /// The place of the opening bracket among the words.
    pub opener: usize,
    pub line: usize,
    /// The function or class that the brackets call, or nothing.
    pub maker: &'a str,
    pub items: Vec<Range<usize>>,
}

pub struct Holder<'a> {
    pub name: &'a str,
    /// For a box in a list, the place where that list was last started afresh.
    pub filling: Option<usize>,
}

pub fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || first == '_')
}

impl<'a> Outline<'a> {
    pub fn new(code: &'a SourceCode) -> Outline<'a> {
        let word = |token| match token {
            Token::Text(std::borrow::Cow::Borrowed(text)) if is_name(text) => text,
            Token::Text(_) => "\"",
            Token::Word(word) | Token::Sign(word) => word,
        };
        let (lines, words): (Vec<usize>, Vec<&str>) = code.tokens().map(|(line, token)| (line, word(token))).unzip();
        let (mut groups, mut open, mut within) = (Vec::<Group<'_>>::new(), Vec::<usize>::new(), Vec::new());
        for (at, word) in words.iter().enumerate() {
            within.push(open.last().copied());
            if let Some(group) = open.last().map(|group| &mut groups[*group]).filter(|_| ",)]}".contains(word)) {
                let start = group.items.last().map_or(group.opener, |item| item.end) + 1;
                group.items.extend((start < at).then_some(start..at));
                open.pop_if(|_| *word != ",");
            } else if "([{".contains(word) {
                let before = at.checked_sub(1).filter(|before| *word == "(" && lines[*before] == lines[at]);
                let maker = before.map(|before| words[before]).filter(|name| is_name(name) && !KEYWORDS.contains(name));
                open.push(groups.len());
                groups.push(Group { opener: at, line: lines[at], maker: maker.unwrap_or_default(), items: Vec::new() });
            }
        }
        let empties = |at: &usize| matches!(words[*at..], [_, "=", ..] | [_, ".", "clear" | "empty", ..]);
        let emptied = (0..words.len()).filter(empties).map(|at| (words[at], at)).collect();
        Outline { language: code.language, words, lines, groups, within, emptied }
    }

    /// The word this many places before `at`, or nothing.
    pub fn before(&self, at: usize, places: usize) -> &'a str {
        at.checked_sub(places).map_or("", |at| self.words[at])
    }

    /// The group that opens at this word.
    pub fn group_at(&self, opener: usize) -> Option<&Group<'a>> {
        self.groups.binary_search_by_key(&opener, |group| group.opener).ok().map(|index| &self.groups[index])
    }

    /// Where the group's value starts: at any `new pygame.Rect` or `new int[]` before its bracket.
    fn start_of(&self, group: &Group<'a>) -> usize {
        let mut start = group.opener - usize::from(!group.maker.is_empty());
        while self.before(start, 1) == "." || (self.before(start, 2), self.before(start, 1)) == ("[", "]") {
            start = start.saturating_sub(2);
        }
        start - (1..=2).find(|places| self.before(start, *places) == "new").unwrap_or(0)
    }

    /// The variable or key that the group is stored under, or whose list it is put in.
    pub fn holder_of(&self, group: &Group<'a>) -> Holder<'a> {
        let (mut inner, mut list) = (group, None);
        for depth in 0..DEEPEST {
            let start = self.start_of(inner);
            match (self.before(start, 2), self.before(start, 1)) {
                // An item of an array, or a Python list with a type.
                ("]", "=") => {
                    let brackets = self.within[start - 2].map_or(0, |index| self.groups[index].opener);
                    let has_type = self.before(brackets, 2) == ":";
                    let name = self.before(brackets, if has_type { 3 } else { 1 });
                    return Holder { name, filling: list.or(Some(self.last_emptied(name, start))) };
                }
                (name, "=" | ":") if is_name(name) => {
                    // Each list in a list of lists is a filling of its own.
                    return Holder { name, filling: if depth == 1 { Some(start) } else { list } };
                }
                (name, "+=") => return Holder { name, filling: Some(self.last_emptied(name, start)) },
                _ => {}
            }
            let Some(outer) = self.within[inner.opener].map(|index| &self.groups[index]) else { break };
            if ADDERS.contains(&outer.maker) && self.before(outer.opener, 2) == "." {
                let name = self.before(outer.opener, 3);
                return Holder { name, filling: Some(self.last_emptied(name, outer.opener)) };
            }
            if matches!(self.before(start, 1), ";" | "}" | ")") || self.before(outer.opener, 1) == ")" {
                break;
            }
            (inner, list) = (outer, list.or(Some(outer.opener)));
        }
        Holder { name: "", filling: list }
    }

    /// The place of the list that `name` was last given before `end`, or of the call that last cleared it.
    fn last_emptied(&self, name: &str, end: usize) -> usize {
        self.emptied.range((name, 0)..(name, end)).next_back().map_or(0, |(_, at)| at + 2)
    }
}
