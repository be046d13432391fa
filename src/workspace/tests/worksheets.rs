//! The built-in lessons on paper.

use super::links::opened;
use crate::lesson::quiz::{Card, Guess};
use crate::lesson::{BUILT_IN, built_in};
use crate::picture::Scheme;
use crate::picture::export::{Handout, Product};
use crate::picture::worksheet::Edition;

fn html(address: &str, seed: Option<u64>, omits_key: bool) -> String {
    match opened(address).handout(Handout::Worksheet, Scheme::default(), Edition { seed, omits_key }).unwrap() {
        Product::Text(text) => text,
        Product::Film(_) => panic!("a worksheet is text"),
    }
}

/// The words of each question, without its figure.
fn questions(html: &str) -> Vec<String> {
    let words = |section: &str| section.lines().filter(|line| line.starts_with("<p")).collect();
    html.split("<section").skip(1).map(words).collect()
}

#[test]
fn without_its_key_a_sheet_is_the_same_up_to_the_key() {
    for address in ["#preset=six-frame-jump", "#lesson=missed-bullet"] {
        let whole = html(address, Some(3), false);
        let (sheet, _) = whole.split_once("<div class=\"key\">").unwrap();
        assert_eq!(html(address, Some(3), true), format!("{sheet}</html>\n"));
    }
}

#[test]
fn new_numbers_change_most_questions() {
    for (name, _) in BUILT_IN {
        let sheet = |seed| questions(&html(&format!("#lesson={name}"), seed, true));
        let changed = |a: &[String], b: &[String]| a.iter().zip(b).filter(|(a, b)| a != b).count();
        let [own, first, second] = [None, Some(1), Some(2)].map(sheet);
        assert!(
            changed(&own, &first).min(changed(&own, &second)) >= own.len() - 2,
            "{name}: {}",
            changed(&own, &first)
        );
        assert!(changed(&first, &second) >= own.len() * 2 / 5, "{name}: {}", changed(&first, &second));
    }
}

#[test]
fn every_variant_keeps_the_point_of_its_question() {
    for step in BUILT_IN.into_iter().flat_map(|(name, _)| built_in(name).unwrap().steps) {
        let quiz = |scene| Card::new(&step, scene).unwrap().quiz.unwrap();
        for varied in step.variants.iter().map(quiz) {
            let own = quiz(&step.scene);
            if let Some(Guess::Choice(_)) = own.answer {
                assert_eq!(varied.answer, own.answer, "{}", step.title);
            }
            // A tempting answer that had become right would be dropped.
            let trap = |quiz: &crate::lesson::quiz::Quiz| {
                quiz.mark(None).unwrap().trap.replace(|c: char| !c.is_alphabetic(), "")
            };
            assert_eq!(trap(&varied), trap(&own), "{}", step.title);
        }
    }
}

#[test]
fn a_key_points_at_nothing_that_is_only_on_screen() {
    for (name, _) in BUILT_IN {
        let html = html(&format!("#lesson={name}"), None, false);
        let (_, key) = html.split_once("<div class=\"key\">").unwrap();
        let words = questions(key).join(" ").to_lowercase();
        for pointer in ["the map", "the chart", "ghost", "this is one", "like this", "red "] {
            assert!(!words.contains(&format!(" {pointer}")), "{name}: {pointer}");
        }
    }
}

#[test]
fn no_figure_shows_the_bullet_past_the_wall_that_the_first_question_is_about() {
    for step in built_in("missed-bullet").unwrap().steps.iter().filter(|step| step.question.is_some()) {
        let is_challenge = Card::new(step, &step.scene).unwrap().quiz.unwrap().answer.is_none();
        assert!(step.scene.sprites[0].name != "bullet" || is_challenge || step.frame <= 1, "{}", step.title);
    }
}
