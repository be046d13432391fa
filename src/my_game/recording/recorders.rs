//! The recorders in `recorder/`, as the files that students are given.

use std::collections::BTreeSet;
use std::sync::LazyLock;

/// The script that records a pygame game.
pub static PYGAME_RECORDER: LazyLock<String> = LazyLock::new(|| join(MODULES));
pub const PYGAME_RECORDER_NAME: &str = "framestep_record.py";
/// The tab that records a Processing sketch.
pub const PROCESSING_TAB: &str = include_str!("../../../recorder/Framestep.pde");
pub const PROCESSING_TAB_NAME: &str = "Framestep.pde";
/// What the sketch adds to the end of `draw()`.
pub const PROCESSING_CALL: &str = "framestep(x, y, w, h, walls);";

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../../recorder/framestep_record/", $name, ".py")))),*]
    };
}

/// The pygame recorder's modules, by name. Each imports names only from those before it, no two define one name, and
/// all run on Python 3.8.
const MODULES: &[(&str, &str)] = modules![
    "__init__",
    "imports",
    "limits",
    "boxes",
    "objects",
    "syntax",
    "secrecy",
    "source",
    "sites",
    "hints",
    "privacy",
    "writer",
    "totals",
    "keys",
    "inputs",
    "bodies",
    "census",
    "sightings",
    "drawings",
    "contacts",
    "values",
    "stores",
    "tracer",
    "groups",
    "stage",
    "evidence",
    "solids",
    "player",
    "recorder",
    "hooks",
    "expressions",
    "functions",
    "nested",
    "rewriter",
    "importer",
    "crashes",
    "runner",
    "choice",
    "__main__"
];

/// One script in which the modules share a namespace. So their imports of each other go, and any other stands once.
fn join(modules: &[(&str, &str)]) -> String {
    let mut script = String::new();
    let mut imports = BTreeSet::new();
    for (name, text) in modules {
        if !script.is_empty() {
            script += &format!("\n\n# {:-<116}\n", format!("{name} "));
        }
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            let is_own_import = line.starts_with("from .");
            if is_own_import && line.ends_with('(') {
                lines.find(|line| *line == ")");
            }
            let is_repeated = (line.starts_with("import ") || line.starts_with("from ")) && !imports.insert(line);
            let is_gap = line.is_empty() && script.ends_with("\n\n\n");
            if !(is_own_import || is_repeated || is_gap) {
                script.extend([line, "\n"]);
            }
        }
    }
    script
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joining_drops_the_modules_imports_of_each_other_and_repeats() {
        let second = "import os\nimport re\nfrom .a import (\n    A,\n)\nfrom .a import A\nB = A\n";
        let script = join(&[("a", "import os\nA = 1\n"), ("b", second)]);
        let code: Vec<&str> = script.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
        assert_eq!(code, ["import os", "A = 1", "import re", "B = A"]);
    }

    #[test]
    fn every_module_is_joined_after_those_that_it_imports() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/recorder/framestep_record")).unwrap();
        let files = folder.map(|file| file.unwrap().file_name().into_string().unwrap());
        let on_disk: BTreeSet<String> = files.filter_map(|file| Some(file.strip_suffix(".py")?.to_owned())).collect();
        let mut joined = BTreeSet::new();
        for (name, text) in MODULES {
            for imported in text.lines().filter_map(|line| line.strip_prefix("from .")?.split(' ').next()) {
                assert!(joined.contains(imported), "{name} imports {imported}");
            }
            joined.insert((*name).to_owned());
        }
        assert_eq!(joined, on_disk);
    }
}
