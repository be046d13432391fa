//! Turns a file's bytes into text, whichever editor saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// The text with `\n` line ends and no byte-order mark, or `None` for a file that is not text.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, _) = guess_encoding(bytes).decode(bytes);
    // A file can carry a second mark after being converted twice.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\0') {
        return None;
    }
    Some(if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// Used when there is no byte-order mark; a mark overrides it.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=127, 0, ..] => UTF_16LE,
        [0, 1..=127, ..] => UTF_16BE,
        _ if is_utf8(bytes) => UTF_8,
        // What Notepad calls ANSI.
        _ => WINDOWS_1252,
    }
}

/// It may be cut off inside its last letter, if an earlier letter shows that it is UTF-8.
fn is_utf8(bytes: &[u8]) -> bool {
    let error = std::str::from_utf8(bytes).err();
    error.is_none_or(|error| error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii())
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let windows = "a = \"é\"\r\nb = 1\r\n";
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{windows}").encode_utf16().flat_map(bytes).collect()
        };
        for saved in [
            format!("\u{feff}{windows}").into_bytes(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            b"a = \"\xe9\"\rb = 1\r".to_vec(),
        ] {
            assert_eq!(decode(&saved).unwrap(), "a = \"é\"\nb = 1\n");
        }
    }

    #[test]
    fn a_picture_is_not_text() {
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), None);
    }
}
