//! A level reads the same however it is saved.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const TITLES: [&str; 6] = ["", "Level 1\n", "# My cave, by me\n", "LEVEL ONE\n\n", "// first level\n", "Höhle: 2\n\n"];

/// Bare, as a Python list, as a Java text block and as a Java array.
fn written(rows: &[String], form: usize) -> String {
    let each = |wrap: &dyn Fn(&String) -> String| rows.iter().map(wrap).collect::<String>();
    let characters = |row: &String| row.chars().map(|c| format!("'{c}',")).collect::<String>();
    match form {
        0 => each(&|row| format!("{row}\n")),
        1 => format!("level = [\n{}]\n", each(&|row| format!("    '{row}',\n"))),
        2 => format!("String level = \"\"\"\n{}    \"\"\";\n", each(&|row| format!("    {row}\n"))),
        _ => format!("char[][] level = {{\n{}}};\n", each(&|row| format!("  {{{}}},\n", characters(row)))),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn line_ends_marks_padding_and_titles_change_nothing(
        sky in prop::collection::vec("[   X]{8}|( {8})| {3}[CE] {4}", 1..6),
        (air, wall) in (prop::sample::select(&[" ", "."][..]), prop::sample::select(&["X", "#", "="][..])),
        (form, title, padding) in (0..4_usize, prop::sample::select(&TITLES[..]), 0..3_usize),
        (line_end, encoding) in (prop::sample::select(&["\n", "\r\n", "\r"][..]), 0..3),
    ) {
        let rows = ["  P     ".to_owned()].into_iter().chain(sky).chain(["XXXX  XX".to_owned()]);
        let rows: Vec<String> = rows.map(|row| row.replace(' ', air).replace('X', wall)).collect();
        let text = format!("{title}{}", written(&rows, form));
        let pad = |line: &str| match padding {
            1 => line.trim_end().to_owned(),
            2 if !line.is_empty() => format!("{line}  "),
            _ => line.to_owned(),
        };
        let text = text.lines().map(pad).collect::<Vec<_>>().join(line_end);
        let bytes = match encoding {
            0 => text.into_bytes(),
            1 => format!("\u{feff}{text}{line_end}{line_end}").into_bytes(),
            _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        };
        let level = opened("a.txt", bytes);
        let walls = rows.iter().enumerate().flat_map(|(y, row)| {
            row.match_indices(wall).map(move |(x, _)| [50.0 * x as f64, 50.0 * y as f64, 50.0, 50.0])
        });
        prop_assert_eq!(boxes(&level), walls.collect::<Vec<_>>());
        prop_assert_eq!(level.scene, opened("a.txt", written(&rows, 0)).scene);
    }
}
