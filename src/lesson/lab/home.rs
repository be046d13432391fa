//! A lab's level with the student's code, as a program to take home.

use super::{Lab, PerLanguage};
use crate::base::geometry::Aabb;
use crate::base::text::plain_number;
use crate::code::definitions;
use crate::scene::{Language, Scene};

/// The window, the keys and the drawing.
const GAME: [&str; 2] = [include_str!("game.pde"), include_str!("game.py")];

impl Lab {
    /// `None` if the lab has no level. Code that is already a game, or has its own `Sprite`, comes back as it is.
    pub fn program(&self, level: &Scene, language: Language, code: &str) -> Option<String> {
        let play = self.play_code(language, code)?;
        let own: Vec<String> = definitions(language, code).into_iter().map(|(name, _)| name).collect();
        let has_own = |name: &str| own.iter().any(|own| own == name);
        if ["Sprite", "setup", "draw"].into_iter().any(has_own) || code.contains("set_mode(") {
            return Some(code.to_owned());
        }
        let given = definitions(language, &self.given(language));
        let given = given.iter().filter(|(name, text)| !has_own(name) || text.contains("import "));
        // A sketch's static function could not call the student's own.
        let given: Vec<&str> = given.map(|(_, text)| text.as_str()).collect();
        let given = given.join("\n\n").replace("\nstatic ", "\n");

        let (make, end) = if language == Language::Python { ("Sprite", ",") } else { ("walls.add(new Sprite", ");") };
        let indent = if language == Language::Python { "    " } else { "  " };
        let walls = level.platforms.iter().map(|wall| format!("{indent}{make}({}){end}", numbers(wall.place.bounds())));
        let everything =
            level.platforms.iter().map(|wall| wall.place.bounds()).chain([level.sprites[0].place.bounds()]);
        let corner = Aabb::enclosing(everything)?.max.ceil();
        let game = PerLanguage(GAME)
            .get(language)
            .replace("WINDOW_SIZE", &format!("{}, {}", corner.x.clamp(100.0, 1600.0), corner.y.clamp(100.0, 900.0)))
            .replace("PLAYER_BOX", &numbers(level.sprites[0].place.bounds()))
            .replace("WALL_LIST", walls.collect::<Vec<_>>().join("\n").trim_start());
        Some([&given, code, &play, &game].map(str::trim).join("\n\n\n") + "\n")
    }
}

/// The arguments of `Sprite`.
fn numbers(bounds: Aabb) -> String {
    let (center, size) = (bounds.center(), bounds.size());
    [center.x, center.y, size.x, size.y].map(|number| plain_number(number, 3)).join(", ")
}
