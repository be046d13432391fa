//! The line that a student is told to add to the end of the game's loop.

use crate::scene::Language;

const PYTHON: &str = r#"print("player", player.rect, "vx", player.vx, "vy", player.vy)"#;
const PROCESSING: &str = r#"println("frame", frameCount, "x", x, "y", y, "w", w, "h", h, "vx", vx, "vy", vy);"#;
/// The parts are joined with `+`, since `printf` writes decimal commas in many countries.
const JAVA: &str = r#"System.out.println("x=" + x + " y=" + y + " w=" + w + " h=" + h + " vx=" + vx + " vy=" + vy);"#;

/// The student changes the variables to the game's own, and keeps what is in quotes.
pub fn print_line(language: Language) -> &'static str {
    match language {
        Language::Python => PYTHON,
        Language::Processing => PROCESSING,
        Language::Java => JAVA,
    }
}
