//! Which symptoms a track has the numbers to show.

use super::inspection::Inspection;
use crate::base::text::count;
use crate::my_game::track::Track;

/// A sentence on what was looked for, and on what could not be for want of numbers.
pub(super) fn what_was_checked(seen: &Inspection<'_>) -> String {
    let Track { frames, knows_position, .. } = seen.track;
    let [knows_x, knows_y] = *knows_position;
    if !knows_x && !knows_y {
        return "No symptom could be looked for, since that takes the player's position.".to_owned();
    }
    if !frames.windows(2).any(|pair| pair[1].number.abs_diff(pair[0].number) == 1) {
        return "No symptom could be looked for, since that takes frames that follow one another.".to_owned();
    }
    let has_speed = |axis: usize| {
        knows_position[axis]
            && frames
                .iter()
                .any(|frame| frame.velocity[axis].is_some() || frame.moves.iter().any(|made| made.asked.is_some()))
    };
    // Against the wrong level there may be solids, and none that the player meets.
    let solids = (seen.is_ever_near_a_solid(), "a solid near the player");
    let (x, y) = ((knows_x, "x"), (knows_y, "y"));
    let checks: [(&str, &[(bool, &str)]); 10] = [
        ("going through a solid", &[solids]),
        ("sinking into one", &[solids]),
        ("shivering at one", &[solids]),
        ("being thrown by one", &[solids, (seen.has_lines, "the game's lines")]),
        ("popping up a wall", &[solids, x, y]),
        ("hanging under a ceiling", &[solids, y]),
        ("sticking to a wall", &[solids, x, y]),
        ("catching on a seam", &[solids, x, y]),
        ("lost fractions", &[(has_speed(0) || has_speed(1), "a velocity")]),
        ("speed that builds up", &[solids, y, (has_speed(1) || !knows_y, "a velocity")]),
    ];
    let (mut made, mut left_out, mut wanted) = (Vec::new(), Vec::new(), Vec::new());
    for (check, needs) in checks {
        match needs.iter().find(|(is_there, _)| !is_there) {
            None => made.push(check),
            Some((_, need)) => {
                left_out.push(check);
                if !wanted.contains(need) {
                    wanted.push(need);
                }
            }
        }
    }
    let checked = format!("Checked {} for {}", count(frames.len(), "frame"), listed(&made, "and"));
    let wanted = listed(&wanted, "or");
    match (made.is_empty(), left_out.is_empty()) {
        (true, _) => format!("No symptom could be looked for without {wanted}."),
        (_, true) => format!("{checked}."),
        _ => format!("{checked}; without {wanted}, not for {}.", listed(&left_out, "or")),
    }
}

fn listed(items: &[&str], joint: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {joint} {last}", most.join(", ")),
        _ => items.concat(),
    }
}
