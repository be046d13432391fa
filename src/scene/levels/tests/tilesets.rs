//! What tilesets, templates and classes say about a Tiled map.

use std::fs;

use serde_json::json;

use super::*;

const FLOOR: &str = r#"<object id="1" name="floor" x="0" y="96" width="192" height="32"/>"#;
const COLLIDES: &str = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;
const LEDGE: &str = r#"<template><tileset firstgid="5" source="../sets/t.tsx"/>
    <object name="ledge" gid="5" width="64" height="32"/></template>"#;

fn map(content: &str) -> String {
    format!(r#"<map orientation="orthogonal" tilewidth="32" tileheight="32">{content}</map>"#)
}

fn tileset(attributes: &str, content: &str) -> String {
    format!(r#"<tileset firstgid="1" tilewidth="32" tileheight="32" {attributes}>{content}</tileset>"#)
}

fn layer(attributes: &str, cells: &str) -> String {
    format!(r#"<layer {attributes} width="3" height="2"><data encoding="csv">{cells}</data></layer>"#)
}

fn objects(objects: &str) -> String {
    format!(r#"<objectgroup name="Objects">{objects}</objectgroup>"#)
}

/// Opens the first file, with the others round it.
fn opened_among(files: &[(&str, &str)]) -> Opened {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    open(&folder.path().join(files[0].0), &LevelOptions::default()).unwrap()
}

#[test]
fn only_the_tiles_marked_as_solid_are_in_every_form_of_tileset() {
    let cells = [0, 2, 0, 1, 0, 0x8000_0001_u32];
    let tmj = |tileset| {
        let world = json!({"type": "tilelayer", "name": "World", "width": 3, "height": 2, "data": cells});
        json!({"tilewidth": 32, "tileheight": 32, "tilesets": [tileset], "layers": [world]}).to_string()
    };
    let tiles = json!([{"id": 0, "properties": [{"name": "Solid", "type": "bool", "value": true}]}]);
    let tsx = tileset("", &format!(r#"<tile id="0">{COLLIDES}</tile>"#));
    let tsj = json!({"type": "tileset", "tiles": tiles}).to_string();
    let layers = layer(r#"name="Background""#, "1,0,0,0,0,0") + &layer(r#"name="World""#, "0,2,0,1,0,2147483649");
    for text in [
        map(&(tsx.clone() + &layers)),
        map(&format!(r#"<tileset firstgid="1" source="sets\t.tsx"/>{layers}"#)),
        map(&format!(r#"<tileset firstgid="1" source="/elsewhere/t.json"/>{layers}"#)),
        tmj(json!({"firstgid": 1, "tiles": tiles})),
        tmj(json!({"firstgid": 1, "tileproperties": {"0": {"collides": true}}})),
        tmj(json!({"firstgid": 1, "source": "t.json"})),
        tmj(json!({"firstgid": 1, "source": "sets/t.tsx"})),
    ] {
        let level = opened_among(&[("a.tmx", &text), ("sets/t.tsx", &tsx), ("t.json", &tsj)]);
        assert_eq!(boxes(&level), [[0.0, 32.0, 32.0, 32.0], [64.0, 32.0, 32.0, 32.0]], "{text}");
        assert_eq!(level.level.unwrap().legend.last().unwrap().name, "World: others");
    }
}

#[test]
fn hidden_tiles_that_are_marked_are_solid_only_if_no_visible_ones_are() {
    let marking = tileset("", &format!(r#"<tile id="0">{COLLIDES}</tile>"#));
    let hidden = layer(r#"name="Draft" visible="0""#, "0,0,0,1,1,0");
    for (cells, solid) in [("0,0,0,1,0,0", "Ground"), ("0,0,0,2,2,2", "Draft")] {
        let text = map(&format!("{marking}{hidden}{}", layer(r#"name="Ground""#, cells)));
        assert_eq!(solid_names(&opened("a.tmx", text)), [solid]);
    }
}

#[test]
fn classes_and_properties_set_objects_apart() {
    let passable = COLLIDES.replace("true", "false");
    let level = opened(
        "a.tmx",
        map(&(tileset("", r#"<tile id="1" type="coin"/>"#)
            + &objects(&format!(
                r#"{FLOOR}<object name="enemy" type="spawn" x="0" y="64" width="32" height="32"/>
                <object name="Alice" class="player" x="128" y="64" width="32" height="32"/>
                <object name="first" gid="2" x="96" y="32"/>
                <object x="160" width="32" height="32">{passable}</object>
                <object name="door" x="64" width="8" height="32">{COLLIDES}</object>"#
            )))),
    );
    assert_eq!(boxes(&level), [[0.0, 96.0, 192.0, 32.0], [64.0, 0.0, 8.0, 32.0]]);
    assert_eq!(level.scene.sprites[0].place.center().x, 144.0);
    let legend: Vec<_> = level.level.unwrap().legend.iter().map(|entry| entry.name.replace("Objects/", "")).collect();
    assert_eq!(legend, ["Objects", "enemy", "player", "coin", "Objects: others", "marked solid"]);
}

#[test]
fn a_layers_class_counts_as_its_name_does() {
    let text = map(&(layer(r#"name="a" class="solid""#, "0,0,0,1,0,0") + &layer(r#"name="b""#, "0,0,0,1,1,1")));
    assert_eq!(solid_names(&opened("a.tmx", &text)), ["a"]);
    let options = LevelOptions { layers: names(&["solid"]), ..LevelOptions::default() };
    assert_eq!(solid_names(&try_open("a.tmx", &text, &options).unwrap()), ["a"]);
}

#[test]
fn a_tile_object_turns_about_the_point_that_its_alignment_names() {
    for (alignment, upright, turned) in [
        ("topleft", [200.0, 100.0], [168.0, 100.0]),
        ("top", [168.0, 100.0], [168.0, 68.0]),
        ("topright", [136.0, 100.0], [168.0, 36.0]),
        ("left", [200.0, 84.0], [184.0, 100.0]),
        ("center", [168.0, 84.0], [184.0, 68.0]),
        ("right", [136.0, 84.0], [184.0, 36.0]),
        ("bottomleft", [200.0, 68.0], [200.0, 100.0]),
        ("unspecified", [200.0, 68.0], [200.0, 100.0]),
        ("bottom", [168.0, 68.0], [200.0, 68.0]),
        ("bottomright", [136.0, 68.0], [200.0, 36.0]),
    ] {
        let object =
            |degrees| format!(r#"<object gid="1" x="200" y="100" width="64" height="32" rotation="{degrees}"/>"#);
        let text =
            map(&(tileset(&format!(r#"objectalignment="{alignment}""#), "") + &objects(&(object(0) + &object(90)))));
        let expected = [[upright[0], upright[1], 64.0, 32.0], [turned[0], turned[1], 32.0, 64.0]];
        assert_eq!(boxes(&opened("a.tmx", text)), expected, "{alignment}");
    }
}

#[test]
fn tiles_have_their_own_size_and_offset() {
    let parts = r#"<tileoffset x="2" y="-4"/><tile id="1"><image width="96" height="64"/></tile>"#;
    // The third is the second, flipped about its diagonal.
    let cells = layer("", "0,0,0,1,2,536870914");
    let level = opened("a.tmx", map(&(tileset("", parts) + &cells)));
    assert_eq!(boxes(&level), [[2.0, 28.0, 32.0, 32.0], [34.0, -4.0, 96.0, 64.0], [66.0, -36.0, 64.0, 96.0]]);

    let large = r#"<tile id="0"><image width="128" height="64"/></tile>"#;
    let fitted = |attributes| boxes(&opened("a.tmx", map(&(tileset(attributes, large) + &layer("", "1,0,0,0,0,0")))));
    assert_eq!(fitted(r#"tilerendersize="grid""#), [[0.0, 0.0, 32.0, 32.0]]);
    assert_eq!(fitted(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#), [[0.0, 8.0, 32.0, 16.0]]);

    let two = objects(r#"<object gid="2" x="0" y="100"/><object gid="1" x="0" y="200" width="64" height="16"/>"#);
    let level = opened("a.tmx", map(&(tileset("", parts) + &two)));
    assert_eq!(boxes(&level), [[2.0, 32.0, 96.0, 64.0], [4.0, 182.0, 64.0, 16.0]]);
}

#[test]
fn an_infinite_maps_backdrop_is_not_solid_but_its_floor_is() {
    let chunk = |name: &str, rows: std::ops::Range<usize>| {
        let data: Vec<u32> = (0..256).map(|at| u32::from(rows.contains(&(at / 16)) && at % 16 < 10)).collect();
        json!({"type": "tilelayer", "name": name, "chunks": [{"x": -16, "y": 0, "width": 16, "height": 16, "data": data}]})
    };
    for (layers, solid) in [([chunk("a", 0..8), chunk("b", 7..8)], "b"), ([chunk("a", 5..8), chunk("b", 5..6)], "a")] {
        let text = json!({"infinite": true, "tilewidth": 32, "tileheight": 32, "layers": layers}).to_string();
        assert_eq!(solid_names(&opened("a.tmj", text)), [solid]);
    }
}

#[test]
fn an_object_is_its_template_but_for_what_it_states() {
    let tj = json!({"type": "template", "tileset": {"firstgid": 5, "source": "../sets/t.tsx"},
        "object": {"name": "ledge", "gid": 5, "width": 64, "height": 32}});
    let (tj, tsx) = (tj.to_string(), tileset(r#"objectalignment="bottom""#, ""));
    for template in ["parts/ledge.tx", "parts/ledge.tj"] {
        let text = map(&objects(&format!(
            r#"<object id="1" template="{template}" x="32" y="96"/>
            <object id="2" template="{template}" x="200" y="96" width="96" height="16"/>
            <object id="3" template="{template}" type="coin" x="32" y="32"/>"#
        )));
        let files = [("a.tmx", &*text), ("parts/ledge.tx", LEDGE), ("parts/ledge.tj", &tj), ("sets/t.tsx", &tsx)];
        let level = opened_among(&files);
        assert_eq!(boxes(&level), [[0.0, 64.0, 64.0, 32.0], [152.0, 80.0, 96.0, 16.0]]);
        assert_eq!(level.scene.platforms[0].name, "ledge_1");
        assert!(!notes(&level).contains("Could not"));
    }
}

#[test]
fn a_map_opens_without_its_other_files_and_says_why() {
    let huge = " ".repeat(size::COMPANION_BYTES + 1);
    for (reference, beside, reason) in [
        ("a.tx", ("b.tx", LEDGE), "a.tx (not found)"),
        ("a.tx", ("a.tx/inside", ""), "a.tx (not a regular file)"),
        ("a.tx", ("a.tx", "<template"), "a.tx (the XML is broken"),
        ("a.tx", ("a.tx", "<map/>"), "a.tx (not a Tiled template)"),
        ("a.tx", ("a.tx", &huge), "a.tx (past the limit of 16 MB"),
        ("a.txt", ("a.txt", LEDGE), "a.txt (not a kind of file that Tiled saves)"),
    ] {
        let text = map(&objects(&format!(r#"<object template="{reference}" x="32" y="96" width="96" height="32"/>"#)));
        let level = opened_among(&[("a.tmx", &text), beside]);
        assert!(boxes(&level).is_empty());
        let notes = notes(&level);
        assert!(notes.contains(reason) && notes.contains("Skipped 1 object in Objects: the template"), "{notes}");
    }
    let sizeless = objects(&format!(r#"{FLOOR}<object gid="1"/>"#));
    let notes = notes(&opened("a.tmx", map(&format!(r#"<tileset firstgid="1" source="t.tsx"/>{sizeless}"#))));
    assert!(notes.contains("Skipped 1 tile object in Objects: the tileset") && notes.contains("t.tsx (not found)"));
}

fn shaped(id: u32, shapes: &str) -> String {
    format!(r#"<tile id="{id}"><objectgroup>{shapes}</objectgroup></tile>"#)
}

const CORNER: &str = r#"<object x="0" y="4" width="16" height="8"/>"#;

#[test]
fn a_tiles_collision_box_is_flipped_and_scaled_with_it() {
    for (flips, wanted) in [
        (0, [0.0, 4.0, 16.0, 8.0]),
        (0x8000_0000, [16.0, 4.0, 16.0, 8.0]),
        (0x4000_0000, [0.0, 20.0, 16.0, 8.0]),
        (0x2000_0000, [4.0, 0.0, 8.0, 16.0]),
        // A quarter turn clockwise.
        (0xa000_0000_u32, [20.0, 0.0, 8.0, 16.0]),
    ] {
        let cells = format!("{},0,0,0,0,0", flips + 1);
        let text = map(&(tileset("", &shaped(0, CORNER)) + &layer(r#"name="Ground""#, &cells)));
        assert_eq!(boxes(&opened("a.tmx", &text)), [wanted], "{flips:x}");
        let doubled = try_open("a.tmx", &text, &LevelOptions { tile: Some(64.0), ..LevelOptions::default() });
        assert_eq!(boxes(&doubled.unwrap()), [wanted.map(|length| length * 2.0)]);
    }
    let object = |more| objects(&format!(r#"<object gid="1" x="100" y="100" width="64" height="32" {more}/>"#));
    for (more, wanted) in [("", [100.0, 72.0, 32.0, 8.0]), (r#"rotation="90""#, [120.0, 100.0, 8.0, 32.0])] {
        assert_eq!(boxes(&opened("a.tmx", map(&(tileset("", &shaped(0, CORNER)) + &object(more))))), [wanted]);
    }
}

#[test]
fn collision_shapes_that_are_boxes_are_used_and_the_rest_are_named() {
    let polygon = |points| format!(r#"<object x="0" y="16"><polygon points="{points}"/></object>"#);
    let step = format!(r#"{CORNER}<object x="5" y="5"><point/></object>{}"#, polygon("0,0 32,0 32,16 0,16"));
    let tiles = shaped(0, &step) + &shaped(1, &polygon("0,16 32,-16 32,16"));
    let tmx = map(&(tileset("", &tiles) + &layer(r#"name="A""#, "0,0,0,1,2,3") + &layer(r#"name="B""#, "3,3,3,3,0,0")));

    let polygon = |corners: &[[i32; 2]]| json!({"x": 0, "y": 16, "polygon": corners.iter().map(|[x, y]| json!({"x": x, "y": y})).collect::<Vec<_>>()});
    let step = json!([{"y": 4, "width": 16, "height": 8}, polygon(&[[0, 0], [32, 0], [32, 16], [0, 16]])]);
    let slope = json!([polygon(&[[0, 16], [32, -16], [32, 16]])]);
    let tiles = json!([{"id": 0, "objectgroup": {"objects": step}}, {"id": 1, "objectgroup": {"objects": slope}}]);
    let tmj = json!({
        "tilewidth": 32, "tileheight": 32,
        "tilesets": [{"firstgid": 1, "tilewidth": 32, "tileheight": 32, "tiles": tiles}],
        "layers": [{"type": "tilelayer", "name": "A", "width": 3, "height": 2, "data": [0, 0, 0, 1, 2, 3]}],
    });
    for text in [tmx, tmj.to_string()] {
        let level = opened("a.tmx", text);
        let wanted =
            [[0.0, 36.0, 16.0, 8.0], [0.0, 48.0, 32.0, 16.0], [32.0, 32.0, 32.0, 32.0], [64.0, 32.0, 32.0, 32.0]];
        assert_eq!(boxes(&level), wanted);
        assert_eq!(level.scene.platforms[1].name, "tile_r1_c0_2");
        let note = "1 collision shape in A that no upright box can stand for (polygon): tile_r1_c1.";
        assert!(notes(&level).contains(note), "{}", notes(&level));
        assert_eq!(boxes(&opened("a.toml", level.scene.to_toml())), wanted);
    }
}
