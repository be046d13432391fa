//! A Tiled map whose tileset and template come from another folder, as in a browser they always do.

use std::fs;

use super::files::window_with;
use super::*;
use crate::scene::Scene;
use crate::workspace::Session;

const FILES: [(&str, &str); 4] = [
    (
        "a.tmx",
        r#"<map tilewidth="32" tileheight="32"><objectgroup><object template="ledge.tx" x="32" y="96"/></objectgroup></map>"#,
    ),
    ("ledge.tx", r#"<template><tileset firstgid="1" source="t.json"/><object gid="1"/></template>"#),
    ("t.json", r#"{"type": "tileset", "tilewidth": 96, "tileheight": 16}"#),
    ("t.png", "\0\0\0\u{1}"),
];

#[test]
fn a_map_and_its_files_open_together_or_in_any_order_and_a_session_keeps_them() {
    let orders: [&[&[usize]]; 5] =
        [&[&[3, 2, 1, 0]], &[&[0], &[1], &[2]], &[&[2], &[1], &[0]], &[&[0], &[2], &[1]], &[&[0, 1, 2], &[0]]];
    for drops in orders {
        let folder = tempfile::tempdir().unwrap();
        let mut window = window_with(Scene::starter().into(), folder.path());
        for files in drops {
            for (name, text) in files.iter().map(|index| FILES[*index]) {
                let own_folder = folder.path().join(name.replace('.', "-"));
                fs::create_dir_all(&own_folder).unwrap();
                fs::write(own_folder.join(name), text).unwrap();
                window.state_mut().host.read_file(own_folder.join(name));
            }
            window.run();
        }
        let resumed = Session::of(workspace(&window)).resume().unwrap();
        for scene in [workspace(&window).scene(), resumed.scene()] {
            let place = scene.platforms[0].place;
            assert_eq!([place.position.to_array(), place.size.to_array()], [[32.0, 80.0], [96.0, 16.0]], "{drops:?}");
        }
    }
}
