use std::fs;
use std::path::{Path, PathBuf};

/// What comes just before a type size.
const TAKES_A_SIZE: [&str; 8] =
    ["regular(", "bold(", "mono(", ".size(", "FontId::new(", "proportional(", "monospace(", "_SIZE:f32="];

fn has_literal_size(source: &str) -> bool {
    let source: String = source.split_whitespace().collect();
    let starts_with_digit = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit());
    TAKES_A_SIZE.iter().any(|before| source.split(before).skip(1).any(starts_with_digit))
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

#[test]
fn only_the_theme_gives_type_sizes_as_numbers() {
    assert!(has_literal_size("theme::bold(\n    14.0)") && has_literal_size("const ASK_SIZE: f32 = 17.0;"));
    let app = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app");
    let mut offenders = files_under(&app);
    offenders.retain(|file| {
        file.extension().is_some_and(|extension| extension == "rs") && !file.starts_with(app.join("tests"))
    });
    offenders.retain(|file| has_literal_size(&fs::read_to_string(file).unwrap()));
    assert_eq!(offenders, [app.join("theme.rs")], "use a TextSize");
}
