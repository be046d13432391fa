//! Settings as declarations to paste.

use crate::base::text::Named;
use crate::code::program::literal;
use crate::code::{Language, processing};
use crate::scene::{Setting, Settings};

/// `gravity`, `jump_speed` and whichever feel settings are on, a line each, under a comment on their `order`.
pub fn jump_constants(settings: &Settings, order: &str, language: Language) -> String {
    let feel = Setting::ALL.iter().copied().filter(|setting| setting.is_feel() && setting.is_on(settings));
    let wanted = [Setting::Gravity, Setting::JumpSpeed].into_iter().chain(feel);
    let declarations: String = wanted.map(|setting| declaration(setting, settings, language)).collect();
    format!("{} {order}\n{declarations}", if language == Language::Python { "#" } else { "//" })
}

/// A setting's declaration, as one line with its end.
pub(super) fn declaration(setting: Setting, settings: &Settings, language: Language) -> String {
    let assignment = format!("{} = {}", setting.name(), literal::number(setting.read(settings)));
    let java = format!("{} {assignment};\n", if setting.is_count() { "int" } else { "double" });
    match language {
        Language::Processing => processing::from_java(&java),
        Language::Java => java,
        Language::Python => assignment + "\n",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::jump::order_needed;
    use crate::scene::{Lane, Method, Mistake};

    #[test]
    fn a_lane_that_moves_first_asks_for_gravity_after_the_move() {
        let lane = Lane::new(Method::Discrete).with([Mistake::MoveBeforeGravity]);
        let text = jump_constants(&Settings::default(), &order_needed(lane), Language::Python);
        assert!(text.starts_with("# These numbers need gravity added after the move.\n"));
    }

    #[test]
    fn a_jumps_constants_are_its_two_numbers_and_the_feel_that_is_on() {
        let settings = Settings { gravity: 0.6, jump_cut: 0.5, coyote_frames: 6, ..Settings::default() };
        assert_eq!(
            [Language::Processing, Language::Java, Language::Python].map(|language| jump_constants(
                &settings,
                &order_needed(Lane::new(Method::Discrete)),
                language
            )),
            [
                "// These numbers need gravity added before the move.\n\
                 float gravity = 0.6f;\nfloat jump_speed = 14;\nfloat jump_cut = 0.5f;\nint coyote_frames = 6;\n",
                "// These numbers need gravity added before the move.\n\
                 double gravity = 0.6;\ndouble jump_speed = 14;\ndouble jump_cut = 0.5;\nint coyote_frames = 6;\n",
                "# These numbers need gravity added before the move.\n\
                 gravity = 0.6\njump_speed = 14\njump_cut = 0.5\ncoyote_frames = 6\n",
            ]
        );
    }
}
