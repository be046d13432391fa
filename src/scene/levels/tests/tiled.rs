use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::{GzEncoder, ZlibEncoder};
use serde_json::{Value, json};

use super::*;

/// Two by two: a flip bit on no tile, nothing, a tile, and a flipped tile.
const CELLS: [u32; 4] = [0x8000_0000, 0, 7, 0xa000_0001];
const FLOOR: [[f64; 4]; 2] = [[0.0, 10.0, 20.0, 10.0], [20.0, 10.0, 20.0, 10.0]];

fn tmx(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map orientation="orthogonal" tilewidth="20" tileheight="10">
        <tileset firstgid="1" source="absent.tsx"/>{layers}</map>"#
    )
}

fn layer(name: &str, cells: &str) -> String {
    format!(r#"<layer name="{name}" width="2" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn tmj(layer: Value) -> String {
    json!({"orientation": "orthogonal", "tilewidth": 20, "tileheight": 10, "layers": [layer]}).to_string()
}

fn packed(cells: &[u32], compression: &str) -> String {
    let bytes: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut out = Vec::new();
    match compression {
        "zlib" => ZlibEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        "gzip" => GzEncoder::new(&mut out, Compression::fast()).write_all(&bytes).unwrap(),
        _ => out = bytes,
    }
    STANDARD.encode(out)
}

fn packed_tmj(data: &str, compression: &str) -> String {
    tmj(json!({"type": "tilelayer", "name": "a", "width": 2, "height": 2, "data": data, "compression": compression}))
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let data = |data: &str| tmx(&format!(r#"<layer name="a" width="2" height="2">{data}</layer>"#));
    let mut maps = vec![
        tmx(&layer("a", "\n2147483648,0,\n7,2684354561\n")),
        data(r#"<data><tile/><tile gid="0"/><tile gid="7"/><tile gid="1"/></data>"#),
        tmj(json!({"type": "tilelayer", "width": 2, "height": 2, "data": CELLS})),
    ];
    for compression in ["", "zlib", "gzip"] {
        let text = packed(&CELLS, compression);
        maps.push(data(&format!("<data encoding=\"base64\" compression=\"{compression}\">\n {text}\n</data>")));
        maps.push(packed_tmj(&text, compression));
    }
    for map in maps {
        assert_eq!(boxes(&opened("a.tmx", &map)), FLOOR, "{map}");
    }
}

#[test]
fn chunks_and_the_offsets_of_groups_add_up() {
    let xml = tmx(r#"<group name="g" offsetx="100"><layer name="a" offsetx="1" offsety="2.5"><data encoding="csv">
        <chunk x="-2" y="-1" width="2" height="1">0,1</chunk></data></layer></group>"#);
    let chunk = json!({"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 1]});
    let inner = json!({"type": "tilelayer", "name": "a", "offsetx": 1, "offsety": 2.5, "chunks": [chunk]});
    for map in [xml, tmj(json!({"type": "group", "name": "g", "offsetx": 100, "layers": [inner]}))] {
        assert_eq!(boxes(&opened("a.tmj", &map)), [[81.0, -7.5, 20.0, 10.0]]);
        for name in ["g", "A", "g/a"] {
            let options = LevelOptions { tile: Some(40.0), layers: names(&[name]), ..LevelOptions::default() };
            assert_eq!(boxes(&try_open("a.tmj", &map, &options).unwrap()), [[162.0, -15.0, 40.0, 20.0]]);
        }
    }
}

#[test]
fn rectangles_are_platforms_and_other_shapes_are_reported() {
    let map = tmx(r#"<objectgroup name="Things">
        <object id="1" name="wall" x="0" y="100" width="200" height="10"/>
        <object id="2" gid="3" x="0" y="100" width="20" height="10"/>
        <object id="3" x="300" y="0" width="20" height="10" rotation="90"/>
        <object id="4" x="300" y="0" width="20" height="10" rotation="30"/>
        <object id="5" x="0" y="0" width="9" height="9"><ellipse/></object>
        <object id="6" name="zombie" x="50" y="90" width="10" height="10"/>
        <object id="7" name="player" x="150" y="50"><point/></object></objectgroup>"#);
    let level = opened("a.tmx", map);
    assert_eq!(boxes(&level), [[0.0, 100.0, 200.0, 10.0], [0.0, 90.0, 20.0, 10.0], [290.0, 0.0, 10.0, 20.0]]);
    assert_eq!(level.scene.platforms[0].name, "wall_1");
    assert_eq!(level.scene.sprites[0].place.center().to_array(), [150.0, 96.0]);
    assert!(notes(&level).contains("Skipped 1 ellipse and 1 tilted rectangle in Things"));
    assert_eq!(level.level.unwrap().legend[1].name, "Things/zombie");
}

#[test]
fn names_and_fullness_decide_what_is_solid() {
    let (floor, full) = ("0,0,1,1", "1,1,1,1");
    for (layers, solid) in [
        ([("Background", floor), ("Platforms", floor), ("MovingPlatforms", floor)], "Platforms"),
        ([("ground", full), ("walls", floor), ("items", floor)], "walls"),
        ([("Ground", floor), ("Collisions", floor), ("Foreground", floor)], "Collisions"),
        ([("Layer 1", full), ("Layer 2", floor), ("Layer 3", "0,1,0,0")], "Layer 2"),
    ] {
        let map = tmx(&layers.map(|(name, cells)| layer(name, cells)).concat());
        assert_eq!(solid_names(&opened("a.tmx", map)), [solid]);
    }
}

#[test]
fn refusals_name_the_cause() {
    let good = tmx(&layer("a", "0,0,1,1"));
    assert_refused("a.tmx", good.replace("orthogonal", "isometric"), "the map is isometric");
    assert_refused("a.tmx", good.replace("0,0,1,1", "0,0,1"), "in layer `a`, the data ends after 3 of its 4 cells");
    assert_refused("a.tmx", good.replace("\"2\"", "\"4000000000\""), "more cells than the limit");
    assert_refused("a.tmx", good.replace("\"20\"", "\"0\""), "`tilewidth` is not a size");
    assert_refused("a.tmx", good.replace("name=", "offsetx=\"1e9\" name="), "past the limit");
    assert_refused("a.tmx", &good[..90], "the XML is broken");
    assert_refused("a.tmx", tmx(&("<group>".repeat(50_000) + &"</group>".repeat(50_000))), "groups within groups");
    assert_refused("a.json", packed_tmj("AAAA", "zstd"), "zstd compression");
    assert_refused("a.json", packed_tmj("AAAA", "zlib"), "zlib data is damaged");
    assert_refused("a.json", packed_tmj(&packed(&vec![0; 1 << 20], "gzip"), "gzip"), "goes on past its size");
    assert_refused("a.json", r#"{"type": "tileset"}"#, "tileset, not a map");
    assert_refused("a.json", "[1, 2]", "not a Tiled map");
}

#[test]
fn a_one_way_layer_goes_by_any_name_that_a_solid_one_does() {
    let ledges = layer("ledges", "1,0,0,0").replace("<layer ", r#"<layer class="cloud" "#);
    let map = tmx(&format!(r#"{}<group name="Sky">{ledges}</group>"#, layer("ground", "0,0,1,1")));
    for name in ["ledges", "cloud", "sky", "Sky/ledges"] {
        let options = LevelOptions { one_way: vec![name.to_owned()], ..LevelOptions::default() };
        let platforms = try_open("a.tmx", &map, &options).unwrap().scene.platforms;
        let one_way: Vec<bool> = platforms.iter().map(|platform| platform.one_way).collect();
        assert_eq!(one_way, [false, false, true], "{name}");
    }
}
