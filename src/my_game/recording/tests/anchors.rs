//! Positions that may be corners or centres.

use super::*;

/// A player 20 × 30 falls until its top is at `rests_at`, over a floor 200 × 40 whose top is at 100. Each box is
/// written `shifts` of its size from where it truly is.
fn landing(assumed: [&str; 2], shifts: [f64; 2], rests_at: f64) -> RecordedGame {
    let written = |[x, y, w, h]: [f64; 4], shift: f64| [x + w * shift, y + h * shift, w, h];
    let [x, y, w, h] = written([0.0, 100.0, 200.0, 40.0], shifts[1]);
    let frame = |number: i32| {
        let player = written([120.0, f64::from(number * 7).min(rests_at), 20.0, 30.0], shifts[0]);
        json!({"boxes": {"0": [0, x, y, w, h]}, "actors": {"0": {"box": player}}})
    };
    let text = file((0..40).map(frame))
        .replace(r#"{"actor":0,"#, &format!(r#"{{"actor":0,"assumed":"{}","#, assumed[0]))
        .replace(r#"{"group":0,"#, &format!(r#"{{"group":0,"assumed":"{}","#, assumed[1]));
    open(&text)
}

#[test]
fn a_wrong_assumption_is_corrected_by_where_the_player_rests() {
    let cases = [("", 0.0), ("corner", 0.0), ("corner", 0.5), ("center", 0.0), ("center", -0.5)];
    for (player, walls) in cases.into_iter().flat_map(|player| cases.map(|walls| (player, walls))) {
        let game = landing([player.0, walls.0], [player.1, walls.1], 70.0);
        let corners = (game.track.frames[39].bounds.min, game.track.solids[0].at(0).unwrap().min);
        assert_eq!(corners, (dvec2(120.0, 70.0), dvec2(0.0, 100.0)), "{player:?} {walls:?}");
        assert!(game.judgement.symptoms.is_empty());
    }
}

#[test]
fn a_player_that_is_sunk_however_it_is_read_stays_as_written() {
    let game = landing(["corner"; 2], [0.0; 2], 78.0);
    assert_eq!(game.track.frames[39].bounds.min, dvec2(120.0, 78.0));
    assert!(!game.judgement.symptoms.is_empty());
}
