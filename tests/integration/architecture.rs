//! Imports go one way: down the table in docs/code.md. clippy.toml keeps clocks, threads and hash maps out
//! of all but the window, and the build without `gui` keeps egui out.

use std::fs;
use std::path::{Path, PathBuf};

/// From the top. Modules that share a layer do not import each other.
const LAYERS: &[&[&str]] = &[
    &["bench"],
    &["ui", "cli", "api"],
    &["workspace"],
    &["picture"],
    &["lesson", "my_game"],
    &["run"],
    &["code"],
    &["physics"],
    &["scene"],
    &["script"],
    &["base"],
];

fn layer(module: &str) -> usize {
    LAYERS.iter().position(|layer| layer.contains(&module)).unwrap_or_else(|| panic!("`{module}` has no layer"))
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if path.is_file() {
        return vec![path.to_owned()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

/// Each source file with its top-level module.
fn sources() -> Vec<(String, PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |file: PathBuf| {
        let first = file.strip_prefix(&root).unwrap().iter().next().unwrap().to_str().unwrap();
        (first.trim_end_matches(".rs").to_owned(), file.clone(), fs::read_to_string(&file).unwrap())
    };
    let rust =
        files_under(&root).into_iter().filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    rust.map(source).filter(|(module, ..)| module != "lib" && module != "main").collect()
}

#[test]
fn modules_import_only_from_layers_below() {
    for (module, file, text) in sources() {
        // A test may open its input as a user would, through any module.
        let is_test = file.iter().rev().take(2).any(|part| part == "tests" || part == "tests.rs");
        let text = text.split("\n#[cfg(test)]\nmod tests").next().filter(|_| !is_test).unwrap_or_default();
        for path in text.split("crate::").skip(1) {
            let used = path.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(used == module || layer(used) > layer(&module), "{} imports `{used}`", file.display());
        }
    }
}
