use super::*;
use crate::base::geometry::{DVec2, dvec2};
use crate::scene::Screen;

fn feet(level: &Opened) -> DVec2 {
    let bounds = level.scene.sprites[0].place.bounds();
    dvec2(bounds.center().x, bounds.max.y)
}

#[test]
fn the_player_stands_inside_a_walled_room_clear_of_the_wall() {
    let level = opened("a.csv", "1,1,1,1,1\n1,0,0,0,1\n1,0,0,0,1\n1,1,1,1,1\n");
    assert_eq!(feet(&level), dvec2(125.0, 150.0));
    let (scene, view) = (&level.scene, &level.scene.view);
    assert_eq!(
        (scene.settings.gravity, scene.settings.jump_speed, scene.sprites[0].place.size),
        (0.6, 14.0, dvec2(30.0, 40.0))
    );
    assert!(scene.sprites[0].player && view.screen == Screen::Step && !view.code && !view.tests);
    assert!(view.area.unwrap().contains(feet(&level)));
}

#[test]
fn a_level_with_no_room_puts_the_player_on_top() {
    assert_eq!(feet(&opened("a.csv", "1,1\n1,1\n")), dvec2(25.0, 0.0));
}

#[test]
fn the_player_starts_under_the_mark() {
    assert_eq!(feet(&opened("a.csv", "0,0,0,P\n0,0,0,0\n1,1,1,1\n")), dvec2(175.0, 100.0));
}

#[test]
fn a_jump_climbs_about_three_tiles_of_any_size() {
    for tile in [8.0, 16.0, 128.0] {
        let options = LevelOptions { tile: Some(tile), ..LevelOptions::default() };
        let scene = try_open("a.csv", "0,0\n1,1\n", &options).unwrap().scene;
        let climb = scene.settings.jump_speed * (scene.settings.jump_speed - scene.settings.gravity)
            / (2.0 * scene.settings.gravity);
        assert!((2.8..3.3).contains(&(climb / tile)), "{tile}: {climb}");
    }
}

#[test]
fn jumps_are_measured_in_the_levels_own_tiles() {
    let options = LevelOptions { tile: Some(32.0), ..LevelOptions::default() };
    assert_eq!(try_open("a.csv", "0,0\n1,1\n", &options).unwrap().scene.settings.tile, 32.0);
}
