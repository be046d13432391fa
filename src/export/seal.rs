//! A checksum in a comment at the end of an exported file, which later shows that nobody has changed it.

use std::path::Path;

use flate2::Crc;

/// How a kind of file holds a comment.
#[derive(Clone, Copy)]
pub enum Seal {
    Text { opening: &'static str, closing: &'static str },
    Png,
    Gif,
}

impl Seal {
    /// `None` for a scene or a table, which are data for other programs and may always be someone's work.
    pub fn for_file(path: &Path) -> Option<Seal> {
        Some(match path.extension()?.to_string_lossy().to_lowercase().as_str() {
            "py" => Seal::Text { opening: "# ", closing: "\n" },
            "java" | "pde" => Seal::Text { opening: "// ", closing: "\n" },
            "html" | "svg" => Seal::Text { opening: "<!-- ", closing: " -->\n" },
            "png" => Seal::Png,
            "gif" => Seal::Gif,
            _ => return None,
        })
    }

    pub fn apply(self, bytes: &[u8]) -> Vec<u8> {
        let (body, ending) = bytes.split_at(bytes.len().saturating_sub(self.ending_length()));
        [body, &self.comment(checksum(bytes)), ending].concat()
    }

    /// Whether these bytes are just as [`Seal::apply`] left them.
    pub fn is_intact(self, bytes: &[u8]) -> bool {
        // Every comment of one kind is as long as any other.
        let Some(body_length) = bytes.len().checked_sub(self.comment(0).len() + self.ending_length()) else {
            return false;
        };
        let unsealed = [&bytes[..body_length], &bytes[bytes.len() - self.ending_length()..]].concat();
        self.apply(&unsealed) == bytes
    }

    /// The bytes that must stay last: PNG's IEND chunk, and GIF's trailer.
    fn ending_length(self) -> usize {
        match self {
            Seal::Text { .. } => 0,
            Seal::Png => 12,
            Seal::Gif => 1,
        }
    }

    fn comment(self, sum: u32) -> Vec<u8> {
        let words = format!("Framestep checksum {sum:08x}");
        match self {
            Seal::Text { opening, closing } => format!("{opening}{words}{closing}").into_bytes(),
            Seal::Png => {
                // A chunk is its data's length, its type, its data, and a checksum of the last two.
                let chunk = format!("tEXtComment\0{words}").into_bytes();
                let length = chunk.len() as u32 - 4;
                [&length.to_be_bytes()[..], &chunk, &checksum(&chunk).to_be_bytes()].concat()
            }
            Seal::Gif => {
                const COMMENT_EXTENSION: [u8; 2] = [0x21, 0xfe];
                [&COMMENT_EXTENSION[..], &[words.len() as u8], words.as_bytes(), &[0]].concat()
            }
        }
    }
}

fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum()
}
