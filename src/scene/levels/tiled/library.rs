//! Reads each tileset and template of a map once, and says which could not be read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::damaged;
use super::document::TiledFile;
use super::element::Element;
use super::object::Description;
use super::tileset::{Tileset, Tilesets};
use crate::base::Problem;
use crate::scene::levels::companions::Finder;
use crate::scene::levels::{listed, size};

#[derive(Default)]
pub struct Library {
    pub finder: Finder,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Option<Rc<Description>>>,
    /// The names of what could not be read, by the reason.
    unread: BTreeMap<String, Vec<String>>,
    lacks_a_tileset: bool,
}

impl Library {
    pub fn new(finder: Finder) -> Library {
        Library { finder, ..Library::default() }
    }

    /// The tilesets of a map or template, which is in `folder` as seen from the map.
    pub fn tilesets(&mut self, owner: Element<'_>, folder: &Path) -> Result<Tilesets, Problem> {
        let mut elements = owner.children(&["tileset"], "tilesets");
        // A template in JSON has one tileset, and no list.
        if elements.is_empty() {
            elements.extend(owner.child("tileset"));
        }
        size::check("tilesets", elements.len(), size::ENTRIES)?;
        let mut tilesets = Tilesets::default();
        for element in elements {
            let tileset = match element.field("source") {
                Some(source) => self.external_tileset(folder.join(path(&source))),
                None => self.or_stand_in(&element.text("name"), Tileset::read(element).map_err(|problem| problem.what)),
            };
            tilesets.0.insert(element.text("firstgid").trim().parse().unwrap_or(1), tileset);
        }
        Ok(tilesets)
    }

    fn external_tileset(&mut self, path: PathBuf) -> Rc<Tileset> {
        if let Some(known) = self.tilesets.get(&path) {
            return Rc::clone(known);
        }
        let read = self.read(&path, "tileset", |_, root| Tileset::read(root));
        let tileset = self.or_stand_in(&file_name(&path), read);
        self.tilesets.insert(path, Rc::clone(&tileset));
        tileset
    }

    fn or_stand_in(&mut self, name: &str, read: Result<Tileset, String>) -> Rc<Tileset> {
        self.lacks_a_tileset |= read.is_err();
        Rc::new(self.noting(name, read).unwrap_or_default())
    }

    /// The object in a template, or `None` if its file cannot be read.
    pub fn template(&mut self, reference: &str) -> Option<Rc<Description>> {
        let path = path(reference);
        if let Some(known) = self.templates.get(&path) {
            return known.clone();
        }
        let folder = path.parent().unwrap_or(&path);
        let read = self.read(&path, "template", |library, root| {
            let object = root.child("object").ok_or_else(|| damaged("the template has no object"))?;
            Description::default().overridden_by(object, &library.tilesets(root, folder)?)
        });
        let template = self.noting(&file_name(&path), read).map(Rc::new);
        self.templates.insert(path, template.clone());
        template
    }

    /// Gives a file that must be of this `kind` to `take`. The error is the reason, as a clause.
    fn read<T>(
        &mut self,
        path: &Path,
        kind: &str,
        take: impl FnOnce(&mut Library, Element<'_>) -> Result<T, Problem>,
    ) -> Result<T, String> {
        let text = self.finder.text(path)?;
        let file = TiledFile::parse(&text).map_err(|problem| problem.what)?;
        if file.kind() != kind {
            return Err(format!("not a Tiled {kind}"));
        }
        take(self, file.root()).map_err(|problem| problem.what)
    }

    fn noting<T>(&mut self, name: &str, read: Result<T, String>) -> Option<T> {
        read.map_err(|reason| self.unread.entry(reason).or_default().push(name.to_owned())).ok()
    }

    /// The sentence on the files that could not be read, if there are any.
    pub fn note(&self) -> Option<String> {
        const MOST_REASONS: usize = 4;
        let clause = |(reason, names): (&String, &Vec<String>)| {
            format!("{} ({reason})", listed(names.iter().map(String::as_str)))
        };
        let clauses: Vec<String> = self.unread.iter().take(MOST_REASONS).map(clause).collect();
        let effect = if self.lacks_a_tileset { ", so some tiles' own sizes and properties are unknown" } else { "" };
        let remedy = "Drop tilesets and templates on the window, or keep them beside the map.";
        (!clauses.is_empty()).then(|| format!("Could not read {}{effect}. {remedy}", clauses.join("; ")))
    }
}

/// Whether a `.json` or `.xml` file is a tileset or a template, and not a map.
pub fn is_tileset_or_template(text: &str) -> bool {
    // A map is told by a word, so that it is not parsed twice.
    !text.contains("\"layers\"")
        && !text.contains("<map")
        && text.len() <= size::COMPANION_BYTES
        && TiledFile::parse(text).is_ok_and(|file| matches!(file.kind(), "tileset" | "template"))
}

/// Tiled writes `/` everywhere, but other programs on Windows do not.
fn path(reference: &str) -> PathBuf {
    reference.replace('\\', "/").into()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
