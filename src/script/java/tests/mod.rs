mod listings;

use crate::scene::Language;
use crate::script::Source;

fn source<'a>(language: Language, text: &'a str, entries: &'a [&'a str]) -> Source<'a> {
    Source { language, text, own: 0..text.len(), given: "", entries, is_lazy: false, traced: &[] }
}
