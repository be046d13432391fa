//! What the name of a layer, object or code suggests that it is.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Meaning {
    /// A layer or object that is drawn for the physics, not for the eye.
    Collision,
    Terrain,
    /// Scenery, pick-ups, enemies and hazards.
    Passable,
    /// Where the player begins.
    Start,
    #[default]
    Unknown,
}

const COLLISION: &str = "collision collider collide collidable solid blocking blocked hitbox";
const TERRAIN: &str = "platform wall ground floor terrain block brick obstacle land ledge crate";
const START: &str = "player spawn spawnpoint start hero p @";
/// `moving` is here because a moving platform would be frozen in mid-air.
const PASSABLE: &str = "background bg back backdrop foreground fg sky air empty cloud parallax decor deco decoration \
    detail scenery tree bush plant shadow coin gem star key item pickup collectible powerup health ammo weapon gun \
    shotgun enemy enemies zombie mob monster npc boss ladder water lava spike hazard danger death touch trigger zone \
    door exit goal flag checkpoint camera moving no non not";

pub fn of(name: &str) -> Meaning {
    let words = words(name);
    let says = |list: &str| {
        list.split(' ').any(|known| words.iter().any(|word| word == known || word.strip_suffix('s') == Some(known)))
    };
    // `Background walls` are scenery, and an `enemy spawn` is not the player's.
    [
        (PASSABLE, Meaning::Passable),
        (COLLISION, Meaning::Collision),
        (TERRAIN, Meaning::Terrain),
        (START, Meaning::Start),
    ]
    .into_iter()
    .find(|(list, _)| says(list))
    .map_or(Meaning::Unknown, |(_, meaning)| meaning)
}

/// The meaning, with whichever of name and class gave it. A class says what a thing is, and a name only which one.
pub fn of_name_and_class<'a>(name: &'a str, class: &'a str) -> (Meaning, &'a str) {
    match (of(name), of(class)) {
        // A `spawn` named `enemy` is not the player's.
        (by_name, Meaning::Unknown) | (by_name @ Meaning::Passable, Meaning::Start) => (by_name, name),
        (_, by_class) => (by_class, class),
    }
}

impl Meaning {
    pub fn is_passable(self) -> bool {
        matches!(self, Meaning::Passable | Meaning::Start)
    }
}

/// The words of a name: `MovingPlatforms_2` has `moving` and `platforms`.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut after_lowercase) = (String::new(), false);
    for letter in name.chars().take(200) {
        if after_lowercase && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() || letter == '@' { letter } else { ' ' });
        after_lowercase = letter.is_lowercase();
    }
    spaced.to_lowercase().replace("back ground", "background").split_whitespace().map(str::to_owned).collect()
}
