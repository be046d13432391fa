//! Which sprites can hit which, and so must move together.

use std::collections::BTreeMap;

use crate::scene::Sprite;

#[derive(Clone, Debug)]
pub struct Links {
    /// By sprite, with groups as numbers: the one it is in, and those it hits.
    groups: Vec<(Option<usize>, Vec<usize>)>,
    /// Sprites joined by any chain of links, in file order. Most are a party of one.
    parties: Vec<Vec<usize>>,
}

impl Links {
    pub(super) fn new(sprites: &[Sprite]) -> Links {
        // A group's number is that of its first member.
        let mut numbers = BTreeMap::new();
        for (index, sprite) in sprites.iter().enumerate().rev() {
            numbers.extend(sprite.group.as_ref().map(|group| (group, index)));
        }
        let number = |group| numbers.get(group).copied();
        let groups: Vec<(Option<usize>, Vec<usize>)> = sprites
            .iter()
            .map(|sprite| (sprite.group.as_ref().and_then(number), sprite.hits.iter().filter_map(number).collect()))
            .collect();

        let mut is_hit = vec![false; sprites.len()];
        groups.iter().flat_map(|(_, hits)| hits).for_each(|group| is_hit[*group] = true);
        let mut leaders: Vec<usize> = (0..sprites.len()).collect();
        for (index, (own, hits)) in groups.iter().enumerate() {
            for &group in hits.iter().chain(own.iter().filter(|own| is_hit[**own])) {
                let (a, b) = (leader(&mut leaders, index), leader(&mut leaders, group));
                leaders[a.max(b)] = a.min(b);
            }
        }
        let mut parties = vec![Vec::new(); sprites.len()];
        (0..sprites.len()).for_each(|index| parties[leader(&mut leaders, index)].push(index));
        parties.retain(|party| !party.is_empty());
        Links { groups, parties }
    }

    pub fn parties(&self) -> &[Vec<usize>] {
        &self.parties
    }

    pub fn party_of(&self, sprite: usize) -> &[usize] {
        self.parties.iter().find(|party| party.binary_search(&sprite).is_ok()).map_or(&[], Vec::as_slice)
    }

    pub fn any(&self) -> bool {
        self.parties.len() < self.groups.len()
    }

    pub fn is_hitter(&self, sprite: usize) -> bool {
        !self.groups[sprite].1.is_empty()
    }

    pub fn hits(&self, hitter: usize, target: usize) -> bool {
        hitter != target && self.groups[target].0.is_some_and(|group| self.groups[hitter].1.contains(&group))
    }
}

fn leader(leaders: &mut [usize], mut sprite: usize) -> usize {
    while leaders[sprite] != sprite {
        leaders[sprite] = leaders[leaders[sprite]];
        sprite = leaders[sprite];
    }
    sprite
}
