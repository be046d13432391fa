//! Works out which files belong to one student. docs/labs.md gives the rules.

use std::collections::BTreeSet;

use super::code::{Code, defines};
use super::imports::Modules;
use super::pile::{Content, File, Pile, is_among};
use crate::base::text::one_line;
use crate::lesson::Lesson;
use crate::lesson::lab::Function;
use crate::scene::Language;

/// Folders that are parts of a project, and not students.
const PARTS: &str = "data assets images img sprites sounds sound audio music fonts levels maps res resources \
    screenshots docs bin out build target lib libs libraries code test tests gradle";

pub(super) struct Submission<'a> {
    pub name: String,
    pub path: &'a [String],
    pub work: Work<'a>,
}

pub(super) enum Work<'a> {
    HandIn(&'a str),
    /// By step. `None` where the step is no lab.
    Code(Vec<Option<Code>>),
    /// Why there is nothing to mark, in a sentence.
    Nothing(String),
}

pub(super) struct Sorted<'a> {
    pub submissions: Vec<Submission<'a>>,
    /// The files and folders that are in no submission, and could be somebody's.
    pub passed_over: Vec<String>,
}

struct Sorter<'a> {
    lesson: &'a Lesson,
    modules: Modules<'a>,
    /// The paths of the files that another imports.
    imported: BTreeSet<&'a [String]>,
    sorted: Sorted<'a>,
}

#[derive(Clone)]
struct Entry<'a> {
    file: &'a File,
    /// The labs' functions that it defines, each as its step and its place there.
    defines: Vec<(usize, usize)>,
}

impl Entry<'_> {
    /// Whether it is a submission whatever lies beside it.
    fn stands_alone(&self) -> bool {
        matches!(self.file.content, Content::HandIn(_) | Content::Unreadable(_))
    }

    fn is_work(&self) -> bool {
        self.stands_alone() || !self.defines.is_empty()
    }
}

pub(super) fn sort<'a>(lesson: &'a Lesson, pile: &'a Pile) -> Sorted<'a> {
    let mut files: Vec<&File> = pile.files.iter().collect();
    files.sort_by_key(|file| &file.path);
    let mut functions: Vec<((usize, usize), &Function)> = Vec::new();
    for (step, lab) in lesson.labs() {
        functions.extend(lab.functions.iter().enumerate().map(|(place, function)| ((step, place), function)));
    }
    let entry = |file: &&'a File| {
        let defined = functions.iter().filter(|(_, function)| defines(file, function));
        Entry { file, defines: defined.map(|(key, _)| *key).collect() }
    };
    let entries: Vec<Entry<'a>> = files.iter().map(entry).collect();
    let modules = Modules::new(&files);
    let imported = files.iter().flat_map(|file| modules.imported_by(file)).map(|file| &file.path[..]).collect();
    let sorted = Sorted { submissions: Vec::new(), passed_over: Vec::new() };
    let mut sorter = Sorter { lesson, modules, imported, sorted };
    sorter.visit(&entries, 0, true);
    name(&mut sorter.sorted.submissions);
    sorter.sorted
}

impl<'a> Sorter<'a> {
    /// `entries` is all that is in one folder, whose path has `depth` parts. `is_top` says that it was named, or is
    /// all that such a folder holds.
    fn visit(&mut self, entries: &[Entry<'a>], depth: usize, is_top: bool) {
        let (own, mut below): (Vec<_>, Vec<_>) =
            entries.iter().cloned().partition(|entry| entry.file.path.len() == depth + 1);
        let code: Vec<&Entry<'a>> = own.iter().filter(|entry| entry.file.language().is_some()).collect();
        let defined: Vec<_> = code.iter().flat_map(|entry| &entry.defines).collect();
        let is_defined_once =
            depth > 0 && !defined.is_empty() && defined.iter().collect::<BTreeSet<_>>().len() == defined.len();
        if is_defined_once {
            below.retain(|entry| !is_by_product(entry.file, depth, &code));
        }
        let folders = below.chunk_by(|a, b| a.file.path[depth] == b.file.path[depth]);
        let (with_work, without): (Vec<_>, Vec<_>) = folders.partition(|folder| folder.iter().any(Entry::is_work));
        let others = with_work.len() + own.iter().filter(|entry| entry.stands_alone()).count();
        let is_project = is_defined_once && (others < 2 || code.iter().any(|entry| is_main_tab(entry.file)));

        if is_project {
            // A project is known by its folder, unless it shares that with others.
            let first = code.iter().find(|entry| entry.is_work()).unwrap_or(&code[0]).file;
            self.add_code(if others == 0 && code.len() > 1 { first.folder() } else { &first.path }, &code);
        }
        let works = others + if is_project { 1 } else { code.iter().filter(|entry| entry.is_work()).count() };
        // Beside two submissions, the rest is other students'. Beside one, it is most likely that student's own.
        let is_class = depth == 0 || works >= 2;
        let may_be_class = is_class || (is_top && !is_project);
        for entry in &own {
            let path = &entry.file.path;
            match &entry.file.content {
                Content::HandIn(text) => self.add(path, Work::HandIn(text)),
                Content::Unreadable(reason) => self.add(path, Work::Nothing(reason.clone())),
                Content::Code(Language::Python, _) if is_project && is_top && !entry.is_work() => {
                    if !self.is_linked(entry.file, false) {
                        self.pass_over(path);
                    }
                }
                Content::Code(..) if is_project => {}
                Content::Code(..) if entry.is_work() => self.add_code(path, &[entry]),
                Content::Code(..) if depth > 0 && self.is_linked(entry.file, is_class) => {}
                Content::Code(..) if may_be_class => self.add_code(path, &[entry]),
                Content::Code(..) => self.pass_over(path),
                Content::Other if depth == 0 => self.add(path, no_code()),
                Content::Other if may_be_class => self.pass_over(path),
                Content::Other | Content::Media => {}
            }
        }
        for folder in with_work {
            self.visit(folder, depth + 1, depth == 0 || (is_top && works == 1));
        }
        for folder in without {
            let path = &folder[0].file.path[..=depth];
            let is_linked = folder.iter().any(|entry| self.is_linked(entry.file, is_class));
            if depth > 0 && (is_among(&path[depth], PARTS) || (is_linked && !is_class)) {
                continue;
            } else if is_top && works == 0 && holds_only_folders(folder, depth + 1) {
                self.visit(folder, depth + 1, true);
            } else if may_be_class {
                self.add_folder_without_work(path, folder);
            } else if is_top || !is_project {
                self.pass_over(path);
            }
        }
    }

    /// Whether imports show the file to be a part of some other's program.
    fn is_linked(&self, file: &'a File, is_class: bool) -> bool {
        self.imported.contains(&file.path[..]) || (!is_class && !self.modules.imported_by(file).is_empty())
    }

    /// Any code in it is still run, since the interpreter can say best what is wrong with it.
    fn add_folder_without_work(&mut self, path: &'a [String], entries: &[Entry<'a>]) {
        let code = entries.iter().filter(|entry| entry.file.language().is_some());
        let is_mentioned = |file: &File| self.lesson.labs().any(|(_, lab)| lab.is_mentioned_in(file.content.text()));
        match code.clone().min_by_key(|entry| !is_mentioned(entry.file)) {
            Some(first) => {
                let beside: Vec<_> = code.filter(|entry| entry.file.folder() == first.file.folder()).collect();
                self.add_code(path, &beside);
            }
            None => self.add(path, no_code()),
        }
    }

    /// `entries` is one or more code files of one folder.
    fn add_code(&mut self, path: &'a [String], entries: &[&Entry<'a>]) {
        let mut code = vec![None; self.lesson.steps.len()];
        for (step, _) in self.lesson.labs() {
            let is_for_the_step = |entry: &&&Entry<'a>| entry.defines.iter().any(|(own, _)| *own == step);
            let mut files: Vec<&File> = entries.iter().filter(is_for_the_step).map(|entry| entry.file).collect();
            let is_python = |file: &File| file.language() == Some(Language::Python);
            let in_python = is_python(files.first().unwrap_or(&entries[0].file));
            // Tabs and Java's classes see each other with no import.
            if !in_python || files.is_empty() {
                files = entries.iter().map(|entry| entry.file).collect();
            }
            files.retain(|file| is_python(file) == in_python);
            files.sort_by_key(|file| !is_main_tab(file));
            let language = match files.iter().any(|file| file.language() == Some(Language::Processing)) {
                true => Language::Processing,
                false if in_python => Language::Python,
                false => Language::Java,
            };
            code[step] = Some(self.modules.join(language, &self.modules.with_imports(&files)));
        }
        self.add(path, Work::Code(code));
    }

    fn add(&mut self, path: &'a [String], work: Work<'a>) {
        self.sorted.submissions.push(Submission { name: String::new(), path, work });
    }

    fn pass_over(&mut self, path: &[String]) {
        self.sorted.passed_over.push(one_line(&path[1..].join("/"), 100));
    }
}

fn no_code<'a>() -> Work<'a> {
    Work::Nothing("There is no hand-in here, and no .pde, .java or .py file.".to_owned())
}

/// Processing runs the tab that is named like its folder first.
fn is_main_tab(file: &File) -> bool {
    file.language() == Some(Language::Processing) && file.folder().last().is_some_and(|name| name == file.stem())
}

/// Whether a file below a project is its data, or the copy of a tab that Processing makes when it exports a sketch.
fn is_by_product(file: &File, depth: usize, project: &[&Entry<'_>]) -> bool {
    let is_in_source = file.folder().last().is_some_and(|name| name == "source");
    file.path[depth] == "data" || (is_in_source && project.iter().any(|tab| tab.file.stem() == file.stem()))
}

/// Whether a folder has no code of its own, but has folders that could be students'.
fn holds_only_folders(entries: &[Entry<'_>], depth: usize) -> bool {
    let is_own = |entry: &Entry<'_>| entry.file.path.len() == depth + 1;
    !entries.iter().any(|entry| is_own(entry) && entry.file.language().is_some())
        && entries.iter().any(|entry| !is_own(entry) && !is_among(&entry.file.path[depth], PARTS))
}

/// Names each by as much of its path as tells it from the others, without the part that all share.
fn name(submissions: &mut [Submission<'_>]) {
    submissions.sort_by_key(|submission| submission.path);
    let paths: Vec<&[String]> = submissions.iter().map(|submission| submission.path).collect();
    let shared = |a: &[String], b: &[String]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
    for (place, (submission, path)) in submissions.iter_mut().zip(&paths).enumerate() {
        let start = shared(paths[0], paths[paths.len() - 1]).min(path.len() - 1);
        let neighbours = [place.checked_sub(1), Some(place + 1)].into_iter().filter_map(|other| paths.get(other?));
        let last = neighbours.map(|other| shared(path, other)).max().unwrap_or(0).clamp(start, path.len() - 1);
        submission.name = one_line(&path[start..=last].join("/"), 200);
    }
}
