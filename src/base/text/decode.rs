//! Turns a file's bytes into text.

/// The text with `\n` line ends, or `None` for a file that is not text. A file is UTF-8 unless a byte-order mark says
/// UTF-16, and each byte that fits neither becomes U+FFFD.
pub fn decode(bytes: &[u8]) -> Option<String> {
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return None;
    }
    // Python's csv module ends its lines in `\r\r\n` on Windows.
    Some(if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    })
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
            windows.replace('\n', "").into_bytes(),
        ] {
            assert_eq!(decode(&saved).unwrap(), "a = \"é\"\nb = 1\n");
        }
    }

    #[test]
    fn a_file_in_windows_1252_loses_only_its_accented_letters() {
        assert_eq!(decode(b"Caf\xe9\r\n1;0\r\n").unwrap(), "Caf\u{fffd}\n1;0\n");
    }

    #[test]
    fn a_picture_is_not_text() {
        assert_eq!(decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), None);
    }
}
