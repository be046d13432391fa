//! Picks one of the several grids in a file.

use std::collections::BTreeMap;

use crate::base::Problem;
use crate::scene::levels::listed;

/// The grids in a file, and which one is opened. CSV and Tiled files have no names to choose from.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GridChoice {
    /// The names, in file order. No two are the same.
    pub names: Vec<String>,
    pub index: usize,
}

impl GridChoice {
    pub fn note(&self) -> Option<String> {
        let others = self.names.iter().enumerate().filter(|(index, _)| *index != self.index);
        let others = listed(others.map(|(_, name)| name.as_str()));
        (self.names.len() > 1)
            .then(|| format!("Opened the grid {}; the file also has {others}.", self.names[self.index]))
    }
}

/// `offers` has each grid's name and how likely it is. Of those that are about as likely, the first is level one.
pub fn choose(offers: &[(&str, usize)], wanted: Option<&str>) -> Result<GridChoice, Problem> {
    let names = distinct(offers.iter().map(|(name, _)| if name.is_empty() { "grid" } else { name }));
    let best = offers.iter().map(|(_, likelihood)| *likelihood).max().unwrap_or(0);
    let index = match wanted {
        Some(wanted) => {
            let found = names.iter().position(|name| name == wanted);
            found.ok_or_else(|| Problem::unknown("grid", wanted, names.iter().map(String::as_str)))?
        }
        None => offers.iter().position(|(_, likelihood)| 2 * likelihood >= best).unwrap_or(0),
    };
    Ok(GridChoice { names, index })
}

/// Grids that share a name are numbered: `levels-1`, `levels-2`.
fn distinct<'a>(names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
    let mut uses: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
    for name in names.clone() {
        uses.entry(name).or_default().0 += 1;
    }
    let number = |name: &'a str| {
        let (all, so_far) = uses.entry(name).or_default();
        *so_far += 1;
        if *all > 1 { format!("{name}-{so_far}") } else { name.to_owned() }
    };
    names.map(number).collect()
}
