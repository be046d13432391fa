//! Which of a printout's columns are the followed sprite's, and what its bare numbers are.

use crate::base::Problem;
use crate::base::geometry::Axis;
use crate::base::text::count;
use crate::my_game::printout::Printout;
use crate::my_game::printout::parse::{
    BoxPoint, EXAMPLE, Measure, PrintedColumn, is_frame, is_player_name, unclear_commas,
};
use crate::scene::{Scene, Sprite};

/// Indices into the printout's columns.
#[derive(Default)]
pub(super) struct ChosenColumns {
    pub frame: Option<usize>,
    /// Each position's column, with the point of the box, where the label or the form gives it.
    pub positions: [Option<(usize, Option<BoxPoint>)>; 2],
    pub velocities: [Option<usize>; 2],
    pub sizes: [Option<usize>; 2],
    /// A velocity whose label gives no axis.
    pub speed: Option<usize>,
}

impl ChosenColumns {
    /// The chosen columns, in the order of a row's values.
    pub fn in_order(&self) -> [Option<usize>; 7] {
        let [x, y] = self.positions.map(|position| position.map(|(column, _)| column));
        [x, y, self.velocities[0], self.velocities[1], self.sizes[0], self.sizes[1], self.speed]
    }
}

/// The printed name, and the place among sprites that are printed alike.
type Owner<'a> = (&'a str, usize);

pub(super) fn choose(
    printout: &Printout,
    scene: &Scene,
    sprite: usize,
    notes: &mut Vec<String>,
) -> Result<ChosenColumns, Problem> {
    let is_named = |column: &PrintedColumn| {
        matches!(column.measure, Measure::Position(..) | Measure::Velocity(_) | Measure::Speed)
    };
    let has_names = printout.columns.iter().any(is_named);
    let is_value = |column: &PrintedColumn| if has_names { is_named(column) } else { column.measure == Measure::Bare };
    let longest = printout.columns.iter().filter(|column| is_value(column)).map(|column| column.length).max();
    let mut owners: Vec<Owner<'_>> = Vec::new();
    for column in printout.columns.iter().filter(|column| is_value(column)) {
        if !owners.contains(&(&column.owner, column.copy)) {
            owners.push((&column.owner, column.copy));
        }
    }
    let owner = choose_owner(printout, &owners, scene, sprite, notes)?;
    let is_own = |column: &PrintedColumn| (column.owner.as_str(), column.copy) == owner;
    // The sprite's own columns come first, and then those that name no sprite.
    let best = |wanted: &dyn Fn(Measure) -> bool| {
        let columns = printout.columns.iter().enumerate().rev();
        let fitting = columns.filter(|(_, column)| {
            wanted(column.measure) && (is_own(column) || (column.owner.is_empty() && column.copy == owner.1))
        });
        let is_labelled = |column: &PrintedColumn| matches!(column.measure, Measure::Position(_, Some(_)));
        fitting.max_by_key(|(_, column)| (is_own(column), column.length, is_labelled(column))).map(|(index, _)| index)
    };
    let position = |axis: Axis| {
        let index = best(&|measure| matches!(measure, Measure::Position(along, _) if along == axis))?;
        let Measure::Position(_, point) = printout.columns[index].measure else { return None };
        Some((index, point))
    };
    let mut chosen = ChosenColumns {
        frame: frame_column(printout, longest.unwrap_or(0)),
        positions: Axis::BOTH.map(position),
        velocities: Axis::BOTH.map(|axis| best(&|measure| measure == Measure::Velocity(axis))),
        sizes: Axis::BOTH.map(|axis| best(&|measure| measure == Measure::Size(axis))),
        speed: best(&|measure| measure == Measure::Speed),
    };
    if !has_names {
        name_bare_columns(printout, &is_own, &scene.sprites[sprite], &mut chosen, notes)?;
    }
    Ok(chosen)
}

fn plain(name: &str) -> String {
    name.to_lowercase().replace([' ', '_'], "")
}

/// Finds the followed sprite among those printed: by name, or else by which starts nearest to where the scene has the
/// sprite.
fn choose_owner<'a>(
    printout: &Printout,
    owners: &[Owner<'a>],
    scene: &Scene,
    sprite: usize,
    notes: &mut Vec<String>,
) -> Result<Owner<'a>, Problem> {
    let wanted = &scene.sprites[sprite];
    let is_anothers = |name: &str| scene.sprites.iter().any(|other| other != wanted && plain(&other.name) == name);
    let rank = |(name, _): &Owner<'_>| match *name {
        _ if *name == plain(&wanted.name) => 0,
        _ if is_anothers(name) => 4,
        _ if is_player_name(name) && sprite == scene.main_sprite() => 1,
        "" => 2,
        _ => 3,
    };
    let distance = |owner: &Owner<'_>| {
        let columns = printout.columns.iter().enumerate();
        let own = columns.filter(|(_, column)| (column.owner.as_str(), column.copy) == *owner);
        let distances = own.filter_map(|(index, column)| match column.measure {
            Measure::Position(axis, _) => Some((printout.values(index)[0] - wanted.place.center()[axis]).abs()),
            _ => None,
        });
        distances.reduce(f64::max).unwrap_or(f64::MAX)
    };
    let best = owners.iter().min_by(|a, b| rank(a).cmp(&rank(b)).then_with(|| distance(a).total_cmp(&distance(b))));
    let Some(&best) = best.filter(|best| rank(best) < 4) else {
        let remedy = "Print its position too, or follow the sprite that was printed.";
        return Err(Problem::new(format!("no line gives the numbers of `{}`", wanted.name), remedy));
    };
    if owners.iter().any(|other| *other != best && (!other.0.is_empty() || other.1 > 0)) {
        let name = if best.0.is_empty() { format!("number {}", best.1 + 1) } else { format!("`{}`", best.0) };
        notes.push(format!("Of the sprites printed, {name} is taken for `{}`.", wanted.name));
    }
    Ok(best)
}

fn frame_column(printout: &Printout, samples: usize) -> Option<usize> {
    let find = |measure| printout.columns.iter().position(|column| column.measure == measure && column.copy == 0);
    let is_on_every_line = |index: &usize| 2 * printout.columns[*index].length >= samples;
    find(Measure::Frame).or(find(Measure::Counter).filter(is_on_every_line).filter(|index| counts(printout, *index)))
}

/// Whether it goes up by one, as frames do and milliseconds do not.
fn counts(printout: &Printout, column: usize) -> bool {
    let values = printout.values(column);
    let steady = values.windows(2).filter(|pair| pair[1] - pair[0] == 1.0).count();
    values.iter().all(|value| is_frame(*value)) && 2 * steady >= values.len()
}

/// Four or five bare numbers are those of `--trace`. Fewer are told by where the sprite starts.
fn name_bare_columns(
    printout: &Printout,
    is_own: &dyn Fn(&PrintedColumn) -> bool,
    sprite: &Sprite,
    chosen: &mut ChosenColumns,
    notes: &mut Vec<String>,
) -> Result<(), Problem> {
    let all =
        || printout.columns.iter().enumerate().filter(|(_, column)| column.measure == Measure::Bare && is_own(column));
    let width = all().max_by_key(|(_, column)| column.length).map_or(0, |(_, column)| column.place.1);
    let mut bare: Vec<usize> = all().filter(|(_, column)| column.place.1 == width).map(|(index, _)| index).collect();
    let is_doubtful = bare.iter().all(|index| printout.columns[*index].is_doubtful);
    let line = printout.cells.iter().find(|cell| bare.contains(&cell.column)).map_or(1, |cell| cell.line);
    let unclear = || match is_doubtful && width > 5 {
        true => unclear_commas(),
        false => {
            Problem::new(format!("line {line} has {} and nothing says what they are", count(width, "number")), EXAMPLE)
        }
    };
    if chosen.frame.is_none() && (width == 5 || (width > 1 && width != 4 && counts(printout, bare[0]))) {
        chosen.frame = Some(bare.remove(0));
    }
    let values: Vec<Vec<f64>> = bare.iter().map(|index| printout.values(*index)).collect();
    let (start, size) = (sprite.place.center(), sprite.place.size);
    if let [x, y, third, fourth] = bare[..] {
        let is_rect =
            Axis::BOTH.into_iter().all(|axis| values[2 + axis as usize].iter().all(|value| *value == size[axis]));
        chosen.positions = [x, y].map(|index| Some((index, is_rect.then_some(BoxPoint::Start))));
        if !is_rect {
            chosen.velocities = [Some(third), Some(fourth)];
            notes.push("Four bare columns are taken as x, y, change_x and change_y.".to_owned());
        }
        return Ok(());
    }
    if bare.is_empty() || bare.len() > 3 || values[0].len() < 2 {
        return Err(unclear());
    }
    for (&index, own) in bare.iter().zip(&values) {
        let moves_by_it = |axis: &Axis| {
            let place = chosen.positions[*axis as usize].map(|(column, _)| printout.values(column)).unwrap_or_default();
            let moves = place.windows(2).map(|pair| pair[1] - pair[0]).zip(&own[1..]);
            let matching = moves.filter(|(moved, speed)| *moved != 0.0 && (*moved - **speed).abs() < 1.0).count();
            2 * matching > own.len() / 2
        };
        let distance = |axis: &Axis| (own[0] - start[*axis]).abs() - size[*axis] / 2.0 - (own[1] - own[0]).abs();
        let free = Axis::BOTH.into_iter().filter(|axis| chosen.positions[*axis as usize].is_none());
        let near: Vec<Axis> = free.filter(|axis| distance(axis) <= 2.0).collect();
        match (Axis::BOTH.into_iter().find(moves_by_it), &near[..]) {
            (Some(axis), _) => chosen.velocities[axis as usize] = Some(index),
            // A lone number that could be either is not guessed at.
            (None, [axis]) | (None, [axis, _]) if near.len() == 1 || bare.len() > 1 => {
                chosen.positions[*axis as usize] = Some((index, None));
            }
            _ if is_doubtful => return Err(unclear_commas()),
            _ => return Err(unclear()),
        }
    }
    Ok(())
}
