//! Names the files that people take for levels but that hold no text.

use crate::base::Problem;

impl Problem {
    pub(crate) fn pickle() -> Problem {
        Problem::new(
            "this is a Python pickle, which only Python can read",
            "Add print(data) after the game's pickle.load, and paste the printed list into the window.",
        )
    }
}

/// The error for a known binary format, told by the bytes that it starts with.
pub fn recognise(bytes: &[u8]) -> Option<Problem> {
    let starts = |marks: &[&[u8]]| marks.iter().any(|mark| bytes.starts_with(mark));
    // A zip file lists its contents at both ends.
    let ends = [&bytes[..bytes.len().min(4_000)], &bytes[bytes.len().saturating_sub(4_000)..]];
    let is_zip = starts(&[b"PK\x03\x04"]);
    let holds = |name: &[u8]| is_zip && ends.iter().any(|end| end.windows(name.len()).any(|window| window == name));
    let (what, remedy) = if matches!(bytes, [0x80, 2..=5, ..]) {
        return Some(Problem::pickle());
    } else if starts(&[b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a"])
        || matches!(bytes, [b'B', b'M', _, _, _, _, 0, 0, ..])
    {
        (
            "this is a picture, not a text file",
            "Open the level that the game reads, or type it out as rows of characters.",
        )
    } else if holds(b"xl/") || holds(b"opendocument.spreadsheet") || holds(b".iwa") {
        ("this is a spreadsheet, not a text file", "Save it as CSV, or copy its cells and paste them into the window.")
    } else if holds(b"word/") || holds(b"opendocument.text") {
        ("this is a Word document, not a text file", "Save it as plain text, or paste its rows into the window.")
    } else if starts(&[b"\xd0\xcf\x11\xe0"]) {
        (
            "this is an Excel or Word file, not a text file",
            "Save it as CSV or plain text, or paste its rows into the window.",
        )
    } else if is_zip {
        ("this is a zip archive, not a text file", "Unpack it, and open the level inside.")
    } else if starts(&[b"%PDF-"]) {
        ("this is a PDF, not a text file", "Copy the level's rows from it, and paste them into the window.")
    } else if starts(&[b"\x93NUMPY"]) {
        (
            "this is a NumPy array, not a text file",
            "Write it out with numpy.savetxt(name, grid, fmt=\"%d\"), and open that.",
        )
    } else if starts(&[b"\xca\xfe\xba\xbe"]) {
        ("this is a compiled Java class, not a text file", "Open the .java or .pde file that it came from.")
    } else {
        return None;
    };
    Some(Problem::new(what, remedy))
}
