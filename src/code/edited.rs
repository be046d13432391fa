//! A listing with the user's own text, and how that differs from the built-in one.

use super::listing::{Tag, words};
use super::{Block, Language, Listing, Row, outline};

impl Listing {
    /// This built-in listing as the user has edited it. The text need not compile.
    pub fn edited(&self, text: &str) -> Listing {
        let mut blocks = outline::blocks(self.language, text);
        for block in &mut blocks {
            let original = self.blocks().find(|original| original.name() == block.name());
            compare(block, original.map_or(&[], |original| &original.rows));
            // Processing has no `static` to tell a function by. The text may also date from when platforms moved.
            let moves_platforms = matches!(block.name(), "move_platforms" | "advance_platforms");
            let is_function = moves_platforms || original.is_some_and(|original| !original.is_method());
            if self.language == Language::Processing && is_function {
                block.rows.iter_mut().filter(|row| row.is_header()).for_each(|row| row.tag = Some(Tag::Function));
            }
        }
        let main = blocks.remove(blocks.iter().position(|block| block.name() == "update").unwrap_or(0));
        let edited_text = Some(text.to_owned());
        Listing { language: self.language, main, helpers: blocks, key_rows: Vec::new(), edited_text }
    }

    /// The parameters of `update` but for `self`, each as `crowd`, `keys` or `dt`, whatever the user calls it.
    pub(super) fn parameters(&self) -> Vec<&'static str> {
        let code = outline::bare_code(self.language, &self.main.text());
        let role = |parameter: &str| {
            let has = |names: &[&str]| words(parameter).any(|word| names.contains(&word));
            match words(parameter).next() {
                None | Some("self") => None,
                _ if has(&["crowd", "Crowd"]) => Some("crowd"),
                _ if has(&["dt", "double", "float"]) => Some("dt"),
                _ => Some("keys"),
            }
        };
        code.split(['(', ')']).nth(1).unwrap_or_default().split(',').filter_map(role).collect()
    }
}

/// Marks the block's changes. Rows that are as they were keep their stops and faults.
fn compare(block: &mut Block, original: &[Row]) {
    let mut rows: Vec<&mut Row> = block.rows.iter_mut().filter(|row| !row.text.trim().is_empty()).collect();
    let twins = twins(&rows.iter().map(|row| row.text.trim_end()).collect::<Vec<_>>(), original);
    for (place, (row, twin)) in rows.iter_mut().zip(&twins).enumerate() {
        let Some(twin) = *twin else {
            row.is_changed = true;
            continue;
        };
        (row.is_stop, row.faults) = (original[twin].is_stop, original[twin].faults.clone());
        let next = twins.get(place + 1).copied().unwrap_or(Some(original.len()));
        row.has_deletion_below = next.is_some_and(|next| next > twin + 1);
    }
    // Nothing says which of the user's own rows matter, so stepping stops at them all.
    if rows.len() != original.len() || twins.contains(&None) {
        rows.iter_mut().for_each(|row| row.is_stop = true);
    }
}

/// For each new row, its place among the old ones if it is in their longest common subsequence.
fn twins(new: &[&str], old: &[Row]) -> Vec<Option<usize>> {
    // The length of that subsequence for the rows from each pair of places on.
    let width = old.len() + 1;
    let mut longest = vec![0_u16; (new.len() + 1) * width];
    for i in (0..new.len()).rev() {
        for j in (0..old.len()).rev() {
            let at = i * width + j;
            let skipping = longest[at + width].max(longest[at + 1]);
            longest[at] = if new[i] == old[j].text { longest[at + width + 1] + 1 } else { skipping };
        }
    }
    let mut twins = vec![None; new.len()];
    let (mut i, mut j) = (0, 0);
    while i < new.len() && j < old.len() {
        if new[i] == old[j].text {
            twins[i] = Some(j);
            (i, j) = (i + 1, j + 1);
        } else if longest[(i + 1) * width + j] >= longest[i * width + j + 1] {
            i += 1;
        } else {
            j += 1;
        }
    }
    twins
}
