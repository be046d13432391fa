use super::*;

const GRID: &str = "0,0,0\n0,5,0\n1,0,2\n";

#[test]
fn the_usual_scheme_gives_a_platform_for_each_solid_tile() {
    let level = opened("one.csv", GRID);
    assert_eq!(boxes(&level), [[0.0, 100.0, 50.0, 50.0], [100.0, 100.0, 50.0, 50.0]]);
    assert_eq!(level.scene.platforms[1].name, "tile_r2_c2");
    assert_eq!((level.scene.title.as_str(), level.scene.about.as_str()), ("one", "Guessed to be solid: 1 and 2."));
}

#[test]
fn every_way_of_saving_gives_the_same_scene() {
    let texts = [
        "\u{feff}0,0,0\r\n0,5,0\r\n1,0,2",
        "sep=;\n0;0;0\n0;5;0\n1;0;2\n",
        "0\t0\t0\n0\t5\t0\n1\t0\t2\n",
        "0,\t0,\t0\n0,\t5,\t0\n1,\t0,\t2\n",
        "0 0 0\n0  5  0\n1 0 2\n",
        "\"0\",\"0\",\"0\"\n0 , \"5\" ,0\n 01,0,2.0\n",
        "0,0;0,0;0,0\n0,0;5,0;0,0\n1,0;0,0;2,0\n",
        ",,\n,5,\n1,,2\n",
        "\n,5\n1,,2,,,\n",
        "0\n0,5\n1,0,2\n,,\n\n\n",
        "My level, by me\n\n0;0;0\n0;5;0\n1;0;2\n",
        "Level1,,\n,,\n0,0,0\n0,5,0\n1,0,2\n\nMade in Excel\n",
        "```csv\n0,0,0\n  \n0,5,0\n1E+00,0,２\n```\n",
        "A,B,C\n0,0,0\n0,5,0\n1,0,2\n",
        "0,0,0\n\n0,5,0\n\n1,0,2\n",
    ];
    let utf16: Vec<u8> = format!("\u{feff}{GRID}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in texts.map(Vec::from).into_iter().chain([utf16, [b"H\xf6hle 2\r\n", GRID.as_bytes()].concat()]) {
        assert_eq!(opened("a.CSV", &saved).scene, opened("a.csv", GRID).scene, "{}", String::from_utf8_lossy(&saved));
    }
    assert!(notes(&opened("a.csv", format!("My level\n{GRID}"))).contains("Skipped line 1"));
}

#[test]
fn other_schemes_are_guessed() {
    for (grid, solid) in [
        (",e13,\na,b,d\n", vec!["a", "b", "d"]),
        ("-1,15,-1\n-1,-1,-1\n0,0,7\n", vec!["0", "7"]),
        ("-1,2,2\n-1,-1,-1\n0,0,0\n", vec!["0"]),
        ("2,2,2\n-1,-1,-1\n0,0,0\n", vec!["0", "2"]),
        ("(1),1-\n0,0\n", vec!["0"]),
        ("-1,-1\n-2147483645,3\n", vec!["3"]),
        ("air,coin,air\nair,air,air\ngrass,grass,wall\n", vec!["grass", "wall"]),
        ("-,-,-,-\n-,o,-,-\n-,-,-,-\nX,X,X,X\n", vec!["X"]),
    ] {
        assert_eq!(solid_names(&opened("a.csv", grid)), solid, "{grid}");
    }
}

#[test]
fn options_replace_the_guesses() {
    let with = |solid| {
        try_open("a.csv", GRID, &LevelOptions { tile: Some(10.0), solid: names(solid), ..LevelOptions::default() })
    };
    let level = with(&["5", "9"]).unwrap();
    assert_eq!(boxes(&level), [[10.0, 10.0, 10.0, 10.0]]);
    assert_eq!(notes(&level), "Named as solid, but not in this level: 9.");
    assert_eq!(boxes(&with(&["0"]).unwrap()).len(), 6);
    assert_eq!(with(&["9"]).unwrap_err().problem.remedy, "Choose from: 1, 2, 5.");
}

#[test]
fn what_is_ambiguous_or_too_large_is_refused() {
    assert_refused("a.csv", "0,0\n0;1\n1,1\n", "`0;1` on line 2 could be one cell or several");
    assert_refused("a.csv", "0,0,1,0\n1111\n1,1,1,1\n", "no separators");
    assert_refused("a.csv", "0,0\n1,2.5\n", "`2.5` on line 2 is not a tile code");
    assert_refused("a.csv", "0,0\n\"1,1\n1,1\n", "quote opened on line 2");
    assert_refused("a.csv", b"0,\xa7,0\n\xa4,\xa4,\xa4\n", "not saved as UTF-8");
    assert_refused("a.csv", "", "the file is empty");
    assert_refused("a.csv", "0,0\n0,0\n", "nothing in this level is solid");
    assert_refused("a.csv", "1,".repeat(250_001), "more solid tiles than the limit of 250,000");
    assert_refused("a.csv", ",".repeat(8_000_001), "more cells than the limit of 8,000,000");
}
