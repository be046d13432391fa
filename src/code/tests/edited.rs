//! Listings with the user's own text, and the programs around them.

use super::{feel, worlds};
use crate::base::text::Named;
use crate::code::program::physics_only;
use crate::code::{Block, Language, Listing, Row, runnable};
use crate::physics::World;
use crate::run::History;
use crate::scene::{EditedCode, Lane, Method, Response, presets};

const DISCRETE: Method = Method::Discrete;

fn built_in(world: &World, method: Method, language: Language) -> Listing {
    Listing::built_in(world, Lane::new(method), &world.scene().sprites[0], language)
}

fn ceiling() -> World {
    World::new(presets::find("ceiling").unwrap().scene())
}

/// The world with this code for its first sprite, and the lane that runs it.
fn with_code(world: &World, language: Language, text: &str) -> (World, Lane) {
    let mut scene = world.scene().clone();
    scene.code = vec![EditedCode { language, sprite: 0, text: text.to_owned(), draft: None }];
    (World::new(scene), Lane::new(DISCRETE).with_code(Some(0)))
}

fn rows_where(listing: &Listing, is_wanted: fn(&Row) -> bool) -> Vec<&str> {
    listing.rows().filter(|row| is_wanted(row)).map(|row| row.text.trim()).collect()
}

#[test]
fn a_listing_retyped_as_it_was_has_the_same_blocks_stops_and_parameters() {
    for world in worlds("slow-frame", Response::Stop) {
        for &language in Language::ALL {
            for original in Method::MAIN.map(|method| built_in(&world, method, language)) {
                let again = original.edited(&original.text());
                let kinds = |listing: &Listing| listing.blocks().map(Block::is_method).collect::<Vec<_>>();
                let texts = |listing: &Listing| listing.blocks().map(Block::text).collect::<Vec<_>>();
                assert_eq!(texts(&again), texts(&original));
                assert_eq!((kinds(&again), again.stops()), (kinds(&original), original.stops()));
                assert!(again.rows().all(|row| !row.is_changed && !row.has_deletion_below));
                assert!(again.parameters().ends_with(&["dt"]));
            }
        }
    }
}

#[test]
fn changes_and_deletions_are_marked_and_make_every_row_of_their_function_a_stop() {
    let original = built_in(&ceiling(), DISCRETE, Language::Java);
    let text = original.text().replace("    change_y = 0;\n", "").replace("+= gravity", "+= 2 * gravity");
    let edited = original.edited(&format!("int jumps = 0, falls;\n\n{text}\nvoid rest() {{\n  change_x = 0;\n}}"));
    assert_eq!(
        rows_where(&edited, |row| row.is_changed),
        ["int jumps = 0, falls;", "change_y += 2 * gravity;", "void rest() {", "change_x = 0;", "}"]
    );
    let above_deletion = rows_where(&edited, |row| row.has_deletion_below);
    assert!(matches!(above_deletion[..], [row] if row.starts_with("else setTop")), "{above_deletion:?}");
    assert!(edited.main.name() == "update" && edited.main.rows.iter().all(|row| row.is_stop));
    assert!(edited.defines("falls") && edited.defines("rest") && !edited.defines("gravity"));
    let unchanged = edited.helpers.iter().find(|block| block.name() == "first_met_in_y").unwrap();
    assert!(unchanged.rows.iter().all(|row| !row.is_stop));
}

#[test]
fn any_text_has_a_listing_whose_rows_are_its_own() {
    for &language in Language::ALL {
        let original = built_in(&ceiling(), DISCRETE, language);
        let whole = original.text();
        let cut = (0..whole.len()).step_by(13).flat_map(|at| [&whole[..at], &whole[at..]]);
        for text in cut.chain(["", "\n\n", "}}}(", "'''é\n\n", "/* é\n\n", "@\n\u{2003}é\r\n"]) {
            let edited = original.edited(text);
            assert_eq!(edited.text(), text);
            assert!(edited.rows().all(|row| text[row.span.clone()] == row.text), "{text}");
            let filled = text.lines().filter(|line| !line.trim().is_empty()).count();
            assert_eq!(edited.rows().filter(|row| !row.text.trim().is_empty()).count(), filled, "{text}");
        }
    }
}

#[test]
fn a_runnable_holds_the_listing_as_it_is() {
    for world in worlds("ceiling", Response::Slide) {
        for &language in Language::ALL {
            for method in Method::MAIN {
                let listing = built_in(&world, method, language);
                let runnable = runnable(&world, Lane::new(method), 0, &listing);
                assert!(runnable.source[runnable.start..].starts_with(&listing.text()));
                assert_eq!(runnable.classes.len(), world.scene().sprites.len());
            }
        }
    }
}

#[test]
fn a_program_declares_what_edited_code_uses_unless_the_code_does() {
    let text = "int buffer_left;\ndouble gravity = 2;\n\
        void update(Keys k) {\n  coyote_left = buffer_left;\n  change_y = Math.min(gravity, max_fall_speed);\n}\n";
    let (world, lane) = with_code(&ceiling(), Language::Java, text);
    let listing = Listing::new(&world, lane, &world.scene().sprites[0], Language::Python);
    for source in [runnable(&world, lane, 0, &listing).source, physics_only(&world, lane, 0, Language::Java).unwrap()] {
        for declaration in ["int coyote_left;", "int buffer_left;", "gravity =", "max_fall_speed = Double.POSITIVE"] {
            assert_eq!(source.matches(declaration).count(), 1, "{declaration} in\n{source}");
        }
    }
}

#[test]
fn code_still_compiles_and_runs_after_the_settings_and_platforms_have_changed() {
    let [plain, moving, one_way, ..] = &worlds("ceiling", Response::Slide)[..] else { panic!("five worlds") };
    let with_feel = |world: &World| world.for_lane(feel::with_everything(Lane::new(DISCRETE))).into_owned();
    for (before, after) in [(plain, moving), (plain, one_way), (moving, plain), (one_way, plain)] {
        for &language in Language::ALL {
            let (world, lane) = with_code(after, language, &built_in(&with_feel(before), DISCRETE, language).text());
            let mut run = History::new(&world, lane);
            run.extend(&world, u64::MAX);
            assert_eq!(run.last_frame(), world.scene().settings.frames, "{language:?}: {:?}", run.ending());
        }
    }
}

#[test]
fn edited_processing_is_exported_as_it_was_typed_and_in_no_other_language() {
    let text = "void update(Keys keys) {\n  double fall = Math.abs(0.1);\n}\n";
    let (world, lane) = with_code(&ceiling(), Language::Processing, text);
    assert!(physics_only(&world, lane, 0, Language::Processing).unwrap().contains(text));
    let refusal = physics_only(&world, lane, 0, Language::Python).unwrap_err().to_string();
    assert!(refusal.contains("edited in Processing") && refusal.contains(".pde"), "{refusal}");
}
