//! Follows a Python or Java file's imports to the student's other files, and joins them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::code::{Code, bare, is_in_a_name, places_of};
use super::pile::File;
use crate::scene::Language;

/// Of one program.
const MOST_FILES: usize = 200;
/// Of one file.
const MOST_IMPORTS: usize = 200;

/// The code files by their folder.
pub(super) struct Modules<'a>(BTreeMap<&'a [String], Vec<&'a File>>);

struct Import<'a> {
    /// The whole statement.
    place: Range<usize>,
    file: &'a File,
    brings: Brings,
}

enum Brings {
    /// The file itself, under this name.
    Module(String),
    /// Names from it, each with what it is called here.
    Names(Vec<(String, String)>),
}

impl<'a> Modules<'a> {
    pub fn new(files: &[&'a File]) -> Modules<'a> {
        let mut folders: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for file in files.iter().filter(|file| file.language().is_some()) {
            folders.entry(file.folder()).or_default().push(*file);
        }
        Modules(folders)
    }

    pub fn imported_by(&self, file: &'a File) -> Vec<&'a File> {
        self.imports(file).into_iter().map(|import| import.file).collect()
    }

    /// These files and all that they import, each after those that it needs.
    pub fn with_imports(&self, files: &[&'a File]) -> Vec<&'a File> {
        let (mut seen, mut ordered) = (BTreeSet::new(), Vec::new());
        files.iter().for_each(|file| self.follow(file, &mut seen, &mut ordered));
        ordered
    }

    fn follow(&self, file: &'a File, seen: &mut BTreeSet<&'a [String]>, ordered: &mut Vec<&'a File>) {
        if seen.insert(&file.path) {
            if seen.len() <= MOST_FILES {
                self.imported_by(file).into_iter().for_each(|other| self.follow(other, seen, ordered));
            }
            ordered.push(file);
        }
    }

    /// `files` are in the order of [`Modules::with_imports`].
    pub fn join(&self, language: Language, files: &[&'a File]) -> Code {
        if language != Language::Python || files.len() == 1 {
            return Code::new(
                language,
                files.iter().map(|file| (file.name().to_owned(), file.content.text().to_owned())),
            );
        }
        let mut texts: Vec<_> = files.iter().map(|file| (file.name().to_owned(), self.linked(file))).collect();
        // The files now share their globals. If two disagree on one, code that reads it must be "not run", which is
        // what the interpreter makes of a global that is set in an `if`.
        let mut first_values = BTreeMap::new();
        let mut disputed = BTreeSet::new();
        for (name, value) in files.iter().flat_map(|file| globals(file)) {
            if *first_values.entry(name.clone()).or_insert_with(|| value.clone()) != value {
                disputed.insert(format!("if True: {name} = None  # Two files give this different values.\n"));
            }
        }
        texts.push((String::new(), disputed.into_iter().collect()));
        Code::new(language, texts)
    }

    /// A Python file's text as it runs after the files that it imports. Each line keeps its number.
    fn linked(&self, file: &'a File) -> String {
        let (mut text, mut aliases) = (file.content.text().to_owned(), String::new());
        let mut modules = Vec::new();
        let imports = self.imports(file);
        // A statement that also imports a whole file stays, and is "not run" only if its name is read.
        let is_alone = |import: &Import<'_>| imports.iter().filter(|other| other.place == import.place).count() == 1;
        for import in imports.iter().rev() {
            match &import.brings {
                Brings::Module(name) => modules.push((name, import.file)),
                Brings::Names(names) if is_alone(import) => {
                    let renamed = names.iter().filter(|(name, here)| name != here);
                    let statement: String = renamed.map(|(name, here)| format!("; {here} = {name}")).collect();
                    let line_ends = "\n".repeat(text[import.place.clone()].matches('\n').count());
                    text.replace_range(import.place.clone(), &format!("pass{statement}{line_ends}"));
                }
                Brings::Names(_) => {}
            }
        }
        for (module, other) in modules {
            for name in globals(other).into_keys() {
                // `settings.GRAVITY` becomes a global of its own, which no local variable can hide.
                let (member, alias) = (format!("{module}.{name}"), format!("{}__{name}", module.replace('.', "_")));
                let reads: Vec<_> = places_of(&member, &text).filter(|place| !assigns(&text[place.end..])).collect();
                aliases.extend(reads.first().map(|_| format!("\n{alias} = {name}")));
                reads.into_iter().rev().for_each(|place| text.replace_range(place, &alias));
            }
        }
        text + &aliases
    }

    /// Only those that lead to the student's own files, in the order of the text.
    fn imports(&self, file: &'a File) -> Vec<Import<'a>> {
        let Some(language) = file.language().filter(|_| file.content.text().contains("import ")) else {
            return Vec::new();
        };
        let text = bare(language, file.content.text());
        let mut imports = Vec::new();
        for place in import_statements(&text).take(MOST_IMPORTS) {
            let statement = text[place.clone()].replace(['(', ')', '\\'], " ");
            let Some((from, list)) = statement.split_once("import ") else { continue };
            let from = from.trim().strip_prefix("from ").map(str::trim);
            let mut add = |file, brings| imports.push(Import { place: place.clone(), file, brings });
            let mut names = Vec::new();
            for item in list.trim().trim_start_matches("static ").split(',').take(MOST_IMPORTS) {
                let words: Vec<&str> = item.split_whitespace().collect();
                let Some((name, here)) = words.first().zip(words.last()) else { continue };
                let mut files = self.find(file, &format!("{}.{name}", from.unwrap_or_default()));
                if language != Language::Python && files.is_empty() {
                    // A static import names a member of the class.
                    files = self.find(file, name.rsplit_once('.').map_or("", |(class, _)| class));
                }
                names.extend(files.is_empty().then(|| ((*name).to_owned(), (*here).to_owned())));
                files.into_iter().for_each(|other| add(other, Brings::Module((*here).to_owned())));
            }
            if let Some(other) = from.filter(|_| !names.is_empty()).and_then(|from| self.find(file, from).pop()) {
                add(other, Brings::Names(names));
            }
        }
        imports
    }

    /// The files that a dotted name stands for, from the importer's folder or the nearest one above it.
    fn find(&self, importer: &File, dotted: &str) -> Vec<&'a File> {
        let mut parts: Vec<String> = dotted.split('.').filter(|part| !part.is_empty()).map(str::to_owned).collect();
        let (name, folder) = (parts.pop().unwrap_or_default(), importer.folder());
        let is_package = name == "*" && !parts.is_empty() && importer.language() == Some(Language::Java);
        let is_meant = |file: &&File| {
            (is_package || file.stem() == name) && file.language() == importer.language() && file.path != importer.path
        };
        let within = |depth: usize| -> Vec<&'a File> {
            let files = self.0.get(&[&folder[..depth], &parts[..]].concat()[..]);
            files.into_iter().flatten().copied().filter(is_meant).collect()
        };
        (0..=folder.len()).rev().map(within).find(|files| !files.is_empty()).unwrap_or_default()
    }
}

/// `text` has no comments or strings.
fn import_statements(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut next_line = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        next_line += line.len();
        let statement = line.trim_start();
        let start = next_line - statement.len();
        if !statement.starts_with("import ") && !statement.starts_with("from ") {
            return None;
        }
        let length = match statement.find(['(', ';']) {
            Some(at) if statement[at..].starts_with('(') => text[start..].find(')')? + 1,
            Some(at) => at,
            None => statement.trim_end().len(),
        };
        Some(start..start + length)
    })
}

/// Whether what follows a name gives it a value.
fn assigns(rest: &str) -> bool {
    let rest = rest.trim_start_matches([' ', '+', '-', '*', '/', '%']);
    rest.starts_with('=') && !rest.starts_with("==")
}

/// The names that a Python file sets at its top level, each with what tells its value from another's.
fn globals(file: &File) -> BTreeMap<String, String> {
    let text = bare(Language::Python, file.content.text());
    let mut globals = BTreeMap::new();
    for (line, written) in text.lines().zip(file.content.text().lines()) {
        let (names, value) = match line.strip_prefix("def ").or(line.strip_prefix("class ")) {
            Some(rest) => (rest.split(['(', ':']).next(), file.path.join("/")),
            None if line.contains('=') && line.starts_with(is_in_a_name) => {
                (line.split(['=', ':']).next(), written.to_owned())
            }
            None => continue,
        };
        let names = names.unwrap_or_default().split(',').map(str::trim);
        for name in names.filter(|name| !name.is_empty() && name.chars().all(is_in_a_name)) {
            globals.insert(name.to_owned(), value.clone());
        }
    }
    globals
}
