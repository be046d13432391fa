//! Everything that a class handed in, as one list of files. A zip counts as a folder, and is only ever read in memory.

use std::collections::BTreeSet;
use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive};

use crate::base::text::{decode, thousands};
use crate::lesson::hand_in::HandIn;
use crate::scene::Language;
use crate::script::MOST_SOURCE;

pub(super) const MOST_FILES: usize = 50_000;
pub(super) const MOST_TEXT: usize = 200 << 20;
/// Of folders and zips, one inside the other.
const MOST_LEVELS: usize = 40;
const MOST_ZIP_LEVELS: usize = 4;
const MOST_ZIP_BYTES: u64 = 256 << 20;
/// What is unpacked from a zip may be this many times its size, and some spare bytes. A zip inside another has fewer of
/// those, so that one student's cannot use up the whole class's.
const MOST_GROWTH: u64 = 4;
const SPARE_BYTES: u64 = 64 << 20;
const INNER_SPARE_BYTES: u64 = 4 << 20;
/// Enough to tell a hand-in by, even in UTF-16. Every file in a zip costs at least this.
const HEAD_BYTES: u64 = 1024;

const MEDIA: &str = "png jpg jpeg gif bmp svg webp heic ico wav mp3 ogg aiff m4a mp4 mov ttf otf vlw class pyc";
const OTHER_ARCHIVES: &str = "rar 7z tar gz tgz";
/// What tools leave behind, besides names that begin with a dot.
const CLUTTER: &str = "__MACOSX __pycache__ site-packages venv node_modules Thumbs.db desktop.ini";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pile {
    pub(super) files: Vec<File>,
    /// The paths of the zips, and of the folders that were named. Two of one name must not run together.
    taken: BTreeSet<Vec<String>>,
    text_bytes: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct File {
    /// A folder itself is listed as a file with no name inside it, since it may hold nothing else.
    pub path: Vec<String>,
    pub content: Content,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Content {
    Code(Language, String),
    HandIn(String),
    /// Why not, in a sentence.
    Unreadable(String),
    /// A picture, a sound or the like.
    Media,
    Other,
}

/// What may still be unpacked from the zip that is being read.
struct Allowance {
    bytes: u64,
    zips_open: usize,
}

impl Pile {
    /// `path` has `/` between its parts, and ends in one for a folder.
    #[cfg(any(test, target_family = "wasm"))]
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        if let Some(path) = joined(&[], path) {
            self.add_file(path, bytes.len() as u64, bytes);
        }
    }

    /// Past this, the whole pile is refused.
    pub(super) fn is_too_large(&self) -> bool {
        self.files.len() > MOST_FILES || self.text_bytes > MOST_TEXT
    }

    pub(super) fn add_file(&mut self, path: Vec<String>, size: u64, source: impl Read) {
        self.read(path, size, source, &mut Allowance { bytes: u64::MAX, zips_open: 0 });
    }

    pub(super) fn push(&mut self, path: Vec<String>, content: Content) {
        if !self.is_too_large() {
            self.text_bytes += content.text().len();
            self.files.push(File { path, content });
        }
    }

    pub(super) fn unused_path(&mut self, mut path: Vec<String>) -> Vec<String> {
        let name = path.pop().unwrap_or_default();
        let first = [&path[..], std::slice::from_ref(&name)].concat();
        let own = if self.taken.contains(&first) { format!("{name} ({})", self.taken.len() + 1) } else { name };
        path.push(own);
        self.taken.insert(path.clone());
        path
    }

    fn read(&mut self, path: Vec<String>, size: u64, mut source: impl Read, allowance: &mut Allowance) {
        let extension = extension(path.last().map_or("", String::as_str));
        let content = if path.len() > MOST_LEVELS {
            Err(format!("It is more than {MOST_LEVELS} folders deep."))
        } else if path.last().is_none_or(String::is_empty) || is_among(&extension, MEDIA) {
            Ok(Content::Media)
        } else if is_among(&extension, "zip pdez") {
            let (before, path) = ((self.files.len(), self.text_bytes), self.unused_path(path));
            if let Err(reason) = self.unzip(&path, size, &mut source, allowance) {
                self.files.truncate(before.0);
                self.text_bytes = before.1;
                self.push(path, Content::Unreadable(reason));
            }
            return;
        } else if is_among(&extension, OTHER_ARCHIVES) {
            Err(format!("Framestep cannot open a .{extension} file. Unpack it first."))
        } else {
            read_text(&extension, size, &mut source, allowance)
        };
        self.push(path, content.unwrap_or_else(Content::Unreadable));
    }

    fn unzip(
        &mut self,
        path: &[String],
        size: u64,
        source: &mut dyn Read,
        outer: &mut Allowance,
    ) -> Result<(), String> {
        if outer.zips_open == MOST_ZIP_LEVELS {
            return Err(format!("It is more than {MOST_ZIP_LEVELS} zips deep."));
        }
        if size > MOST_ZIP_BYTES {
            return Err(format!("The zip is larger than {} MB. Unpack it first.", MOST_ZIP_BYTES >> 20));
        }
        // Half is kept back for the files that follow.
        if size > outer.bytes / 2 {
            return Err(grows_too_much());
        }
        let mut bytes = Vec::new();
        outer.read(source, size, &mut bytes)?;
        let spare = if outer.zips_open == 0 { SPARE_BYTES } else { INNER_SPARE_BYTES };
        let granted = (spare + MOST_GROWTH * size).min(outer.bytes);
        let mut inner = Allowance { bytes: granted, zips_open: outer.zips_open + 1 };
        let outcome = self.read_entries(path, &bytes, &mut inner);
        outer.bytes -= granted - inner.bytes;
        outcome
    }

    fn read_entries(&mut self, zip: &[String], bytes: &[u8], allowance: &mut Allowance) -> Result<(), String> {
        let damaged = |_| "The zip is damaged, or is not a zip.".to_owned();
        let archive = ZipArchive::from_slice(bytes).map_err(damaged)?;
        self.push([zip, &[String::new()]].concat(), Content::Media);
        for (count, header) in archive.entries().enumerate() {
            let header = header.map_err(damaged)?;
            if count >= MOST_FILES || self.is_too_large() {
                return Err(format!(
                    "The zip holds more than {} files, or too much code.",
                    thousands(MOST_FILES as u64)
                ));
            }
            let Some(path) = joined(zip, &String::from_utf8_lossy(header.file_path().as_bytes())) else {
                continue;
            };
            if header.flags().is_encrypted() {
                return Err("The zip has a password. Unpack it first.".to_owned());
            }
            allowance.bytes = allowance.bytes.checked_sub(HEAD_BYTES).ok_or_else(grows_too_much)?;
            let entry = archive.get_entry(header.wayfinder()).map_err(damaged)?;
            let unpacked: Box<dyn Read + '_> = match header.compression_method() {
                CompressionMethod::STORE => Box::new(entry.data()),
                CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.data())),
                _ => return Err("The zip is packed in a way that Framestep cannot read. Unpack it first.".to_owned()),
            };
            let checked: &mut dyn Read = &mut entry.verifying_reader(unpacked);
            self.read(path, header.uncompressed_size_hint(), checked, allowance);
            if allowance.bytes == 0 {
                return Err(grows_too_much());
            }
        }
        Ok(())
    }
}

impl Allowance {
    /// Reads no more than one byte past `most`, whatever size a zip claims for its file.
    fn read(&mut self, source: &mut dyn Read, most: u64, bytes: &mut Vec<u8>) -> Result<(), String> {
        let before = bytes.len();
        let outcome = source.take(most + 1).read_to_end(bytes);
        self.bytes = self.bytes.saturating_sub((bytes.len() - before) as u64);
        outcome.map(drop).map_err(|error| format!("The file cannot be read: {error}."))
    }
}

impl Content {
    pub fn text(&self) -> &str {
        match self {
            Content::Code(_, text) | Content::HandIn(text) => text,
            Content::Unreadable(_) | Content::Media | Content::Other => "",
        }
    }
}

impl File {
    pub fn name(&self) -> &str {
        self.path.last().map_or("", String::as_str)
    }

    pub fn stem(&self) -> &str {
        self.name().split('.').next().unwrap_or_default()
    }

    pub fn folder(&self) -> &[String] {
        &self.path[..self.path.len() - 1]
    }

    pub fn language(&self) -> Option<Language> {
        match self.content {
            Content::Code(language, _) => Some(language),
            _ => None,
        }
    }
}

fn grows_too_much() -> String {
    "The zip unpacks to far more than its own size, so it was not opened.".to_owned()
}

fn read_text(extension: &str, size: u64, source: &mut dyn Read, allowance: &mut Allowance) -> Result<Content, String> {
    let language = match extension {
        "pde" => Some(Language::Processing),
        "java" => Some(Language::Java),
        "py" | "pyw" => Some(Language::Python),
        _ => None,
    };
    let mut bytes = Vec::new();
    allowance.read(source, HEAD_BYTES, &mut bytes)?;
    let is_hand_in = decode(&bytes).is_some_and(|head| HandIn::is_one(&head));
    if !is_hand_in && language.is_none() {
        return Ok(Content::Other);
    }
    if size <= MOST_SOURCE as u64 {
        allowance.read(source, MOST_SOURCE as u64, &mut bytes)?;
    }
    if size.max(bytes.len() as u64) > MOST_SOURCE as u64 {
        return Err(format!("The file is larger than {} kB.", MOST_SOURCE / 1000));
    }
    let text = decode(&bytes).ok_or("The file is not text.")?;
    Ok(match language.filter(|_| !is_hand_in) {
        Some(language) => Content::Code(language, text),
        None => Content::HandIn(text),
    })
}

/// In small letters. Notepad's `game.py.txt` is a `py`.
fn extension(name: &str) -> String {
    let name = name.to_lowercase();
    name.trim_end_matches(".txt").rsplit_once('.').map(|(_, extension)| extension.to_owned()).unwrap_or_default()
}

pub(super) fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|own| own.eq_ignore_ascii_case(word))
}

/// The path of something in a folder, or `None` for clutter.
pub(super) fn joined(folder: &[String], rest: &str) -> Option<Vec<String>> {
    let mut path = folder.to_vec();
    for part in rest.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).take(MOST_LEVELS + 1) {
        if part.starts_with('.') || is_among(part, CLUTTER) {
            return None;
        }
        let (student, name) = split_off_student(part).unwrap_or(("", part));
        path.extend([student, name].into_iter().filter(|part| !part.is_empty()).map(str::to_owned));
    }
    path.extend(rest.ends_with(['/', '\\']).then(String::new));
    (path.len() > folder.len()).then_some(path)
}

/// Moodle and Canvas put the student before each file's name, which then stands for a folder:
/// `Ana Ruiz_512_assignsubmission_file_Game.pde` and `ruizana_512_90210_Game.pde`.
fn split_off_student(name: &str) -> Option<(&str, &str)> {
    if let Some((student, rest)) = name.split_once("_assignsubmission_") {
        return Some((student, rest.split_once('_').map_or("", |(_, name)| name)));
    }
    let parts: Vec<&str> = name.split('_').collect();
    let is_number = |part: &str| part.len() >= 3 && part.bytes().all(|byte| byte.is_ascii_digit());
    let id = (1..parts.len().saturating_sub(2)).find(|at| is_number(parts[*at]) && is_number(parts[at + 1]))?;
    let end = parts[..=id].join("_").len();
    Some((&name[..end], &name[end + parts[id + 1].len() + 2..]))
}
