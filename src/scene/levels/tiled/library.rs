//! Reads each tileset and template of a map once, and says which could not be read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::object::Description;
use super::tileset::{Tileset, Tilesets};
use super::{json, tmx};
use crate::base::Problem;
use crate::scene::levels::companions::Finder;
use crate::scene::levels::{listed, size};

pub struct Library<'a> {
    finder: &'a mut Finder,
    tilesets: BTreeMap<PathBuf, Rc<Tileset>>,
    templates: BTreeMap<PathBuf, Option<Rc<Description>>>,
    /// The names of what could not be read, by the reason.
    unread: BTreeMap<String, Vec<String>>,
    lacks_a_tileset: bool,
}

/// A tileset or template, in either format.
enum Parsed<'a> {
    Xml(roxmltree::Document<'a>),
    Json(serde_json::Value),
}

impl<'a> Library<'a> {
    pub fn new(finder: &'a mut Finder) -> Library<'a> {
        let (tilesets, templates, unread) = Default::default();
        Library { finder, tilesets, templates, unread, lacks_a_tileset: false }
    }

    /// Those of a map or template, which is in `folder` as seen from the map.
    pub fn tilesets(&mut self, owner: impl Element, folder: &Path) -> Result<Tilesets, Problem> {
        let elements = owner.tilesets();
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
        let read = self.finder.text(&path).and_then(|text| {
            let tileset = match parse(&text, "tileset")? {
                Parsed::Xml(document) => Tileset::read(document.root_element()),
                Parsed::Json(value) => Tileset::read(&value),
            };
            tileset.map_err(|problem| problem.what)
        });
        let tileset = self.or_stand_in(&file_name(&path), read);
        self.tilesets.insert(path, Rc::clone(&tileset));
        tileset
    }

    fn or_stand_in(&mut self, name: &str, read: Result<Tileset, String>) -> Rc<Tileset> {
        self.lacks_a_tileset |= read.is_err();
        Rc::new(self.noting(name, read).unwrap_or_default())
    }

    /// `None` if it cannot be read.
    pub fn template(&mut self, reference: &str) -> Option<Rc<Description>> {
        let path = path(reference);
        if let Some(known) = self.templates.get(&path) {
            return known.clone();
        }
        let folder = path.parent().unwrap_or(&path);
        let read = self.finder.text(&path).and_then(|text| match parse(&text, "template")? {
            Parsed::Xml(document) => self.object_of(document.root_element(), folder),
            Parsed::Json(value) => self.object_of(&value, folder),
        });
        let template = self.noting(&file_name(&path), read).map(Rc::new);
        self.templates.insert(path, template.clone());
        template
    }

    fn object_of(&mut self, template: impl Element, folder: &Path) -> Result<Description, String> {
        let object = template.child("object").ok_or("the template has no object")?;
        let tilesets = self.tilesets(template, folder);
        let read = tilesets.and_then(|tilesets| Description::default().overridden_by(object, &tilesets));
        read.map_err(|problem| problem.what)
    }

    fn noting<T>(&mut self, name: &str, read: Result<T, String>) -> Option<T> {
        read.map_err(|reason| self.unread.entry(reason).or_default().push(name.to_owned())).ok()
    }

    /// `None` if everything was read.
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

/// `kind` is what the file must call itself.
fn parse<'a>(text: &'a str, kind: &str) -> Result<Parsed<'a>, String> {
    let text = text.trim_start();
    let parsed = match text.chars().next() {
        Some('<') => tmx::parse_any(text)
            .map(|document| document.root_element().has_tag_name(kind).then_some(Parsed::Xml(document))),
        Some('{') => json::parse_any(text).map(|value| (json::kind(&value) == kind).then_some(Parsed::Json(value))),
        _ => Ok(None),
    };
    parsed.map_err(|problem| problem.what)?.ok_or_else(|| format!("not a Tiled {kind}"))
}

/// Whether a `.json` or `.xml` file is one of these, and not a map.
pub fn is_tileset_or_template(text: &str) -> bool {
    // A map is told by a word, so that it is not parsed twice.
    !text.contains("\"layers\"")
        && !text.contains("<map")
        && text.len() <= size::COMPANION_BYTES
        && ["tileset", "template"].iter().any(|kind| parse(text, kind).is_ok())
}

/// Tiled writes `/` everywhere, but other programs on Windows do not.
fn path(reference: &str) -> PathBuf {
    reference.replace('\\', "/").into()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
