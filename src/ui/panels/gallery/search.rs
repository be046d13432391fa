//! Matching what a student types, such as "my player sticks to the wall", against a card's words.

/// Words that say nothing about which card is meant.
const FILLERS: [&str; 18] = [
    "a", "an", "and", "doing", "game", "in", "is", "it", "its", "my", "of", "on", "player", "s", "the", "this", "to",
    "when",
];
/// Letters. A shorter stem would match too much.
const SHORTEST_STEM: usize = 4;

pub struct Searchable {
    title: Vec<String>,
    rest: Vec<String>,
}

impl Searchable {
    pub fn new(title: &str, rest: &str) -> Searchable {
        Searchable { title: words(title), rest: words(rest) }
    }
}

pub struct SearchTerms {
    stems: Vec<String>,
}

impl SearchTerms {
    /// `None` if no word has been typed. Fillers count only when there is nothing else, as they may begin a word.
    pub fn parse(typed: &str) -> Option<SearchTerms> {
        let mut words = words(typed);
        if words.iter().any(|word| !FILLERS.contains(&word.as_str())) {
            words.retain(|word| !FILLERS.contains(&word.as_str()));
        }
        (!words.is_empty()).then(|| SearchTerms { stems: words.iter().map(|word| stem(word).to_owned()).collect() })
    }

    pub fn found_in(&self, card: &Searchable) -> usize {
        self.stems.iter().filter(|stem| begins_one(stem, &card.title) || begins_one(stem, &card.rest)).count()
    }

    pub fn found_in_title(&self, card: &Searchable) -> usize {
        self.stems.iter().filter(|stem| begins_one(stem, &card.title)).count()
    }
}

fn begins_one(stem: &str, words: &[String]) -> bool {
    words.iter().any(|word| word.starts_with(stem))
}

fn words(text: &str) -> Vec<String> {
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

fn stem(word: &str) -> &str {
    let stems = ["ing", "ed", "s"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    stems.into_iter().find(|stem| stem.len() >= SHORTEST_STEM).unwrap_or(word)
}
