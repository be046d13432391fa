//! Parses a map, tileset or template, in either of Tiled's formats.

use roxmltree::ParsingOptions;
use serde_json::Value;

use super::damaged;
use super::element::Element;
use crate::base::Problem;
use crate::base::text::one_line;
use crate::scene::levels::size;
use crate::scene::limits;

/// Bytes of memory that parsed JSON takes for each of these signs, as measured.
const SIGN_BYTES: [(u8, usize); 5] = [(b'{', 640), (b'[', 100), (b':', 70), (b',', 50), (b'"', 16)];

pub enum TiledFile<'a> {
    Xml(roxmltree::Document<'a>),
    Json(Value),
}

impl<'a> TiledFile<'a> {
    /// The text says which format it is, since files get renamed. Any other text is read as JSON's `null`.
    pub fn parse(text: &'a str) -> Result<TiledFile<'a>, Problem> {
        let text = text.trim_start();
        // Signs are counted first, because the parsed tree is many times the size of the text.
        let count = |sign: u8| text.bytes().filter(|byte| *byte == sign).count();
        if text.starts_with('<') {
            // Old maps name a DTD, which is never fetched. None defines entities, which can inflate.
            if text.contains("<!ENTITY") {
                return Err(damaged("the file defines XML entities, which Tiled never writes"));
            }
            size::check("XML tags", count(b'<'), size::PIECES)?;
            size::check("XML attributes", count(b'='), size::ATTRIBUTES)?;
            let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
            roxmltree::Document::parse_with_options(text, options)
                .map(TiledFile::Xml)
                .map_err(|error| damaged(format!("the XML is broken: {}", one_line(&error.to_string(), 120))))
        } else if text.starts_with('{') {
            size::check("cells", count(b','), size::CELLS)?;
            size::check("objects", count(b'{') + count(b'['), size::PIECES)?;
            limits::check_memory(SIGN_BYTES.iter().map(|(sign, bytes)| count(*sign) as u64 * *bytes as u64).sum())?;
            let broken = |error| damaged(format!("the JSON is broken: {error}"));
            serde_json::from_str(text).map(TiledFile::Json).map_err(broken)
        } else {
            Ok(TiledFile::Json(Value::Null))
        }
    }

    pub fn root(&self) -> Element<'_> {
        match self {
            TiledFile::Xml(document) => Element::Xml(document.root_element()),
            TiledFile::Json(value) => Element::Json(value),
        }
    }

    /// What the file is: `map`, `tileset`, `template` or something else.
    pub fn kind(&self) -> &str {
        let TiledFile::Json(file) = self else { return self.root().kind() };
        match self.root().kind() {
            _ if file["layers"].is_array() => "map",
            // Old tilesets do not say what they are.
            "" if file["tilewidth"].is_number() && file["spacing"].is_number() => "tileset",
            kind @ ("tileset" | "template") => kind,
            _ => "",
        }
    }
}
