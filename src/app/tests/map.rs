use super::controls::type_value;
use super::*;
use crate::scene::Screen;

fn settle(window: &mut Window) {
    window.step();
    while workspace(window).is_busy() {
        window.step();
    }
    window.run();
}

fn map_of(preset: &str) -> Window {
    let mut window = window(preset);
    window.key_press(Key::X);
    settle(&mut window);
    window
}

#[test]
fn the_map_opens_on_the_scenes_own_case_and_follows_its_controls() {
    let mut window = map_of("thin-wall");
    assert_shows(&window, &["✗ misses 81 of 100 starts", "✓ misses 0 of 100 starts", "Use Sub-stepped, max_step 9"]);
    window.get_by_label("30").click();
    settle(&mut window);
    assert_shows(&window, &["✗ misses 91 of 100 starts"]);
    click(&mut window, "Cost");
    type_value(&mut window, "max_step", "4");
    assert_shows(&window, &["Sub-stepped: up to 100", "Segment and Swept: up to 1"]);
}

#[test]
fn a_cell_is_chosen_by_key_and_opens_a_start_that_tunnels() {
    let mut window = map_of("thin-wall");
    window.get_by_label("Map of Discrete").focus();
    window.run();
    [Key::ArrowLeft, Key::ArrowUp, Key::Enter].into_iter().for_each(|key| press(&mut window, key));
    assert_eq!(
        (workspace(&window).view().screen(), workspace(&window).title().as_str()),
        (Screen::Compare, "Speed 48 at a 5 px wall")
    );
    assert_shows(&window, &["✗ Tunnelled: never checked inside the wall"]);
}
