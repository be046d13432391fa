//! Which sprites can hit which, and so must move together as an island.

use std::collections::BTreeMap;

use crate::scene::Sprite;

#[derive(Clone, Debug)]
pub struct Links {
    /// By sprite.
    memberships: Vec<Membership>,
    /// Sprites joined by any chain of links, in file order. Most islands are one sprite.
    islands: Vec<Vec<usize>>,
    /// Each sprite's place in `islands`.
    island_numbers: Vec<usize>,
}

/// A sprite's `group` and `hits`. Each group is named by the index of its first sprite.
#[derive(Clone, Debug)]
struct Membership {
    group: Option<usize>,
    hits: Vec<usize>,
}

impl Links {
    pub(in crate::physics) fn new(sprites: &[Sprite]) -> Links {
        let mut first_members = BTreeMap::new();
        for (index, sprite) in sprites.iter().enumerate() {
            if let Some(group) = &sprite.group {
                first_members.entry(group).or_insert(index);
            }
        }
        let number = |group| first_members.get(group).copied();
        let memberships: Vec<Membership> = sprites
            .iter()
            .map(|sprite| Membership {
                group: sprite.group.as_ref().and_then(number),
                hits: sprite.hits.iter().filter_map(number).collect(),
            })
            .collect();
        let islands = find_islands(&memberships);
        let mut island_numbers = vec![0; sprites.len()];
        for (number, island) in islands.iter().enumerate() {
            for &sprite in island {
                island_numbers[sprite] = number;
            }
        }
        Links { memberships, islands, island_numbers }
    }

    pub fn islands(&self) -> &[Vec<usize>] {
        &self.islands
    }

    pub fn island_of(&self, sprite: usize) -> &[usize] {
        self.island_numbers.get(sprite).map_or(&[], |number| &self.islands[*number])
    }

    pub fn is_linked(&self, sprite: usize) -> bool {
        self.island_of(sprite).len() > 1
    }

    /// A group is named by the index of its first sprite.
    pub fn group_of(&self, sprite: usize) -> Option<usize> {
        self.memberships[sprite].group
    }

    pub fn groups_hit_by(&self, sprite: usize) -> &[usize] {
        &self.memberships[sprite].hits
    }

    /// Whether any sprite can hit another.
    pub fn any(&self) -> bool {
        self.islands.len() < self.memberships.len()
    }

    pub fn is_hitter(&self, sprite: usize) -> bool {
        !self.memberships[sprite].hits.is_empty()
    }

    pub fn hits(&self, hitter: usize, target: usize) -> bool {
        let target_group = self.memberships[target].group;
        hitter != target && target_group.is_some_and(|group| self.memberships[hitter].hits.contains(&group))
    }
}

/// Union-find: each sprite points towards the first sprite of its island.
fn find_islands(memberships: &[Membership]) -> Vec<Vec<usize>> {
    let mut is_hit = vec![false; memberships.len()];
    for &group in memberships.iter().flat_map(|membership| &membership.hits) {
        is_hit[group] = true;
    }
    let mut parents: Vec<usize> = (0..memberships.len()).collect();
    for (sprite, membership) in memberships.iter().enumerate() {
        // Sharing a group links sprites only if something hits that group.
        let own_group = membership.group.filter(|group| is_hit[*group]);
        for group in membership.hits.iter().copied().chain(own_group) {
            let a = root(&mut parents, sprite);
            let b = root(&mut parents, group);
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut islands = vec![Vec::new(); memberships.len()];
    for sprite in 0..memberships.len() {
        islands[root(&mut parents, sprite)].push(sprite);
    }
    islands.retain(|island| !island.is_empty());
    islands
}

fn root(parents: &mut [usize], mut sprite: usize) -> usize {
    while parents[sprite] != sprite {
        parents[sprite] = parents[parents[sprite]];
        sprite = parents[sprite];
    }
    sprite
}
