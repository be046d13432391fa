//! The classic mistakes that a lane can switch on, and one difference that is no mistake, with a row for each.

use super::Method;
use crate::base::text::{Named, table_enum};

table_enum! {
    pub enum Mistake {
        MoveBeforeGravity = "move-before-gravity" {
            title: "Move first, then gravity",
            methods: Method::ALL,
            overruled_by: None,
            rule: "it moves first, and adds gravity afterwards",
            symptom: "Many games choose this order. Gravity acts a frame later, so the same numbers jump higher.",
            cure: "Either order works. To get Framestep's numbers, add gravity to change_y before the move.",
            needs: "a sprite that gravity is moving",
        }
        JumpAnywhere = "jump-anywhere" {
            title: "No ground check",
            methods: Method::ALL,
            overruled_by: None,
            rule: "a jump works even in mid-air",
            symptom: "The player can jump again in mid-air, and so can fly.",
            cure: "Jump only when is_on_platform is true.",
            needs: "a player that presses jump in mid-air",
        }
        KeepChangeY = "keep-change-y" {
            title: "Fall speed never reset",
            methods: Method::ALL,
            overruled_by: None,
            rule: "no hit sets change_y to 0",
            symptom: "Speed builds up while it stands still, until it plummets off a ledge or through the floor.",
            cure: "Set change_y to 0 after every hit in y.",
            needs: "a sliding sprite that hits a floor or a ceiling",
        }
        StickyCeiling = "sticky-ceiling" {
            title: "Sticky ceiling",
            methods: Method::ALL,
            overruled_by: Some(Mistake::KeepChangeY),
            rule: "a floor sets change_y to 0, but a ceiling does not",
            symptom: "After a bump it hangs under the ceiling until gravity has used up the jump.",
            cure: "Set change_y to 0 for ceilings as well as floors.",
            needs: "a sliding sprite that hits a ceiling",
        }
        StickyWall = "sticky-wall" {
            title: "Sticky wall",
            methods: Method::ALL,
            overruled_by: Some(Mistake::KeepChangeY),
            rule: "a hit in x sets change_y to 0 as well",
            symptom: "Pushing against a wall cancels the fall, so it creeps down as if glued.",
            cure: "Leave change_y alone after a hit in x.",
            needs: "a sliding sprite that hits a wall while it rises or falls",
        }
        FirstInList = "first-in-list" {
            title: "First hit, not nearest",
            methods: Method::ALL,
            overruled_by: None,
            rule: "of several platforms hit, the first listed is used",
            symptom: "With two platforms in the way, it ends up in or beyond the nearer one.",
            cure: "Look at every platform that is hit, and use the nearest.",
            needs: "two platforms in the way at once, with the further one listed first",
        }
        BothAxesAtOnce = "both-axes-at-once" {
            title: "Both axes at once",
            methods: &[Method::Discrete],
            overruled_by: None,
            rule: "it moves in x and y together, and takes any overlap for a floor, or for a ceiling if it \
                   is rising",
            symptom: "Walking into a wall puts it on top of the wall.",
            cure: "Move and test in y, and only then move and test in x.",
            needs: "a sprite that ends a sideways move inside a platform",
        }
        StepsRoundedDown = "steps-rounded-down" {
            title: "Steps rounded down",
            methods: &[Method::Substep],
            overruled_by: None,
            rule: "the number of steps is rounded down",
            symptom: "A step can be almost twice max_step, so thin walls are missed after all.",
            cure: "Round the number of steps up, with ceil.",
            needs: "a wall thin enough for the longer steps to skip",
        }
        StillAxisUnchecked = "still-axis-unchecked" {
            title: "Still axis not checked",
            methods: &[Method::Swept],
            overruled_by: None,
            rule: "an axis with no motion is taken to overlap",
            symptom: "Moving level, it stops dead at walls far above or below its path.",
            cure: "On an axis with no motion, check that the boxes already overlap.",
            needs: "a sprite that moves straight past a platform without touching it",
        }
        IntRectTruncate = "int-rect-truncate" {
            title: "Fractions cut off",
            methods: &[Method::Discrete, Method::Substep],
            overruled_by: None,
            rule: "its left and top lose their fractions after each move",
            symptom: "Fractions of a pixel are cut off, so it is slower going right than going left.",
            cure: "Keep the position in floats, and copy it to a Rect only for drawing.",
            needs: "a position or a move with a fraction of a pixel",
        }
        IntRectRound = "int-rect-round" {
            title: "Fractions rounded",
            methods: &[Method::Discrete, Method::Substep],
            overruled_by: Some(Mistake::IntRectTruncate),
            rule: "its left and top are rounded after each move, halves away from zero",
            symptom: "Every move is rounded to whole pixels, so 1.5 px a frame becomes 2 one way and 1 the other.",
            cure: "Keep the position in floats, and copy it to a Rect only for drawing.",
            needs: "a position or a move with a fraction of a pixel",
        }
    }
    columns {
        /// The name in the window and in pictures. Flags, links and files use the key.
        pub title: &'static str,
        methods: &'static [Method],
        /// The mistake that leaves this one nothing to do.
        pub overruled_by: Option<Mistake>,
        /// What the code does, exactly enough to follow with a pencil.
        pub rule: &'static str,
        /// What the player sees.
        pub symptom: &'static str,
        pub cure: &'static str,
        /// What a scene must have for the mistake to show.
        pub needs: &'static str,
    }
}

impl Mistake {
    /// False for a difference that many games choose, which is never shown as an error.
    pub fn is_mistake(self) -> bool {
        self != Mistake::MoveBeforeGravity
    }

    pub fn applies_to(self, method: Method) -> bool {
        self.methods().contains(&method)
    }
}
