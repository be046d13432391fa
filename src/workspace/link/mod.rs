//! Links: a scene and a moment in it, in the part of an address after the `#`. docs/formats.md
//! gives the format.

mod game;

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::base::text::{one_line, thousands};
use crate::base::{Problem, SceneError};
use crate::lesson::{self, Lesson};
use crate::my_game::recording::RecordedGame;
use crate::scene::{Scene, presets};
pub use game::write_recording;

/// A link gives the oldest version of the format that can hold it, so that older builds open all that they can.
const WITH_SCENE: u32 = 1;
const WITH_RECORDING: u32 = 2;
/// The newest that this build reads.
const VERSION: u32 = WITH_RECORDING;
/// Characters. Some browsers refuse an address of twice this.
const LONGEST: usize = 500_000;
/// Bytes of a scene, lesson or recording in a link.
const MOST_UNPACKED: u64 = 16 << 20;

/// What a link opens, and where in it.
pub struct Link {
    pub content: Content,
    pub moment: Moment,
}

pub enum Content {
    Scene(Box<Scene>),
    Lesson(Lesson),
    Game(Box<RecordedGame>),
}

/// Where in a scene a link points.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Moment {
    /// What the sharer had made of the preset that is opened.
    pub changed: Option<Box<Scene>>,
    /// Such as `frame` and `2`. They are the workspace's to write and to understand.
    pub fields: Vec<(String, String)>,
}

impl Moment {
    /// The start of a lesson's step, counted from 0.
    pub fn at_step(index: usize) -> Moment {
        Moment { changed: None, fields: vec![("step".to_owned(), (index + 1).to_string())] }
    }
}

pub fn is_link(text: &str) -> bool {
    let text = text.trim();
    let is_known =
        |field: &str| field.split_once('=').is_some_and(|(key, _)| ["v", "preset", "lesson", "scene"].contains(&key));
    text.split_once('#').is_some_and(|(_, fragment)| fragment.split('&').any(is_known))
        || ["http://", "https://"].iter().any(|scheme| text.starts_with(scheme))
}

/// The fragment, with its `#`. A preset that is unchanged needs no `scene`.
pub fn write(preset: Option<&str>, scene: Option<&Scene>, fields: &[(String, String)]) -> Result<String, Problem> {
    let text = scene.map(Scene::to_toml);
    join(WITH_SCENE, preset.map(|name| ("preset", name)), text.as_deref().map(|text| ("scene", text)), fields)
}

pub fn write_lesson(lesson: &Lesson, fields: &[(String, String)]) -> Result<String, Problem> {
    let name = lesson.name();
    let file = name.is_none().then_some(("own-lesson", lesson.text.as_str()));
    join(WITH_SCENE, name.map(|name| ("lesson", name)), file, fields)
}

fn join(
    version: u32,
    built_in: Option<(&str, &str)>,
    file: Option<(&str, &str)>,
    fields: &[(String, String)],
) -> Result<String, Problem> {
    let mut parts: Vec<String> = file.iter().map(|_| format!("v={version}")).collect();
    parts.extend(built_in.map(|(key, name)| format!("{key}={name}")));
    parts.extend(fields.iter().map(|(key, value)| format!("{key}={value}")));
    let too_large = || too_large("Save it as a file, and send that.");
    // Last, so that its checksum also notices a link that has lost its end.
    if let Some((key, text)) = file {
        if text.len() as u64 > MOST_UNPACKED {
            return Err(too_large());
        }
        parts.push(format!("{key}={}", pack(text)));
    }
    Some(format!("#{}", parts.join("&"))).filter(|fragment| fragment.len() <= LONGEST).ok_or_else(too_large)
}

pub fn read(link: &str) -> Result<Link, SceneError> {
    let blame = |problem: Problem| problem.within("The link");
    let mut fields = read_fields(link).map_err(blame)?;
    let mut take = |wanted: &str| fields.iter().position(|(key, _)| key == wanted).map(|at| fields.remove(at).1);
    let (version, preset, lesson, own_lesson) = (take("v"), take("preset"), take("lesson"), take("own-lesson"));
    let recording = take("recording");
    let roles = recording.is_some().then(|| (take("player"), take("solids")));
    let (is_own_lesson, packed) = (own_lesson.is_some(), recording.or(own_lesson).or(take("scene")));
    match version.as_deref().map(str::parse::<u64>) {
        Some(Ok(version)) if version > VERSION.into() => {
            return Err(blame(Problem::new(
                "it was made by a newer Framestep",
                "Update Framestep, or reload its page, to open it.",
            )));
        }
        Some(Err(_)) => return Err(blame(cut_off())),
        // A changed preset that has lost its scene must not pass for the preset itself.
        Some(_) if packed.is_none() => return Err(blame(cut_off())),
        _ => {}
    }
    let text = packed.map(|packed| unpack(&packed, MOST_UNPACKED)).transpose().map_err(blame)?;
    if let Some((player, solids)) = roles {
        let game = game::read(text.unwrap_or_default(), player, solids)?;
        return Ok(Link { content: Content::Game(Box::new(game)), moment: Moment { changed: None, fields } });
    }
    let unknown = |name: &str| blame(Problem::unknown("lesson", name, lesson::names()));
    let lesson = match &text {
        Some(text) if is_own_lesson => Some(Lesson::parse(text, "The link's lesson")?),
        _ => lesson.map(|name| lesson::built_in(&name).ok_or_else(|| unknown(&name))).transpose()?,
    };
    if let Some(lesson) = lesson {
        return Ok(Link { content: Content::Lesson(lesson), moment: Moment { changed: None, fields } });
    }
    let held = text.map(|text| Scene::parse(&text, "The link's scene")).transpose()?;
    let (scene, changed) = match (preset.as_deref().map(|name| presets::find(name).ok_or(name)), held) {
        (Some(Ok(preset)), held) => (preset.scene(), held.map(Box::new)),
        (_, Some(scene)) => (scene, None),
        (Some(Err(name)), None) => {
            return Err(blame(Problem::unknown("preset", name, presets::all().map(|preset| preset.name))));
        }
        (None, None) => {
            return Err(blame(Problem::new("it names no scene", "Copy the whole link, including all after the #.")));
        }
    };
    Ok(Link { content: Content::Scene(Box::new(scene)), moment: Moment { changed, fields } })
}

fn read_fields(link: &str) -> Result<Vec<(String, String)>, Problem> {
    let fragment = link.split_once('#').map_or("", |(_, fragment)| fragment);
    if fragment.len() > LONGEST {
        return Err(too_large("Ask for the scene as a file."));
    }
    // Mail wraps long lines and escapes signs, and a sentence may add its own punctuation.
    let whole: String = fragment.split_whitespace().collect();
    let whole = percent_encoding::percent_decode_str(&whole).decode_utf8_lossy().replace("&amp;", "&");
    let parts =
        whole.trim_end_matches(['.', ',', ')', '>', '"', '\'', '!', '?']).split('&').filter(|part| !part.is_empty());
    parts
        .map(|part| part.split_once('=').map(|(key, value)| (one_line(key, 40), value.to_owned())).ok_or_else(cut_off))
        .collect()
}

fn cut_off() -> Problem {
    Problem::new(
        "it has been cut off or damaged",
        "Copy the whole link again. Some chat and mail programs shorten long ones.",
    )
}

fn too_large(remedy: &str) -> Problem {
    Problem::new(
        format!("the scene is too large for a link, which holds {} characters", thousands(LONGEST as u64)),
        remedy,
    )
}

/// Compressed, in characters that an address may hold.
pub fn pack(text: &str) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let packed = encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish());
    URL_SAFE_NO_PAD.encode(packed.expect("writing to memory cannot fail"))
}

pub fn unpack(packed: &str, most_bytes: u64) -> Result<String, Problem> {
    let bytes = URL_SAFE_NO_PAD.decode(packed.trim_end_matches('=')).map_err(|_| cut_off())?;
    let mut text = Vec::new();
    ZlibDecoder::new(bytes.as_slice()).take(most_bytes + 1).read_to_end(&mut text).map_err(|_| cut_off())?;
    if text.len() as u64 > most_bytes {
        return Err(too_large("Ask for the scene as a file."));
    }
    String::from_utf8(text).ok().filter(|text| !text.is_empty()).ok_or_else(cut_off)
}
