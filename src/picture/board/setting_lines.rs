//! The statements that one setting adds to a listing, for a lesson's step about it.

use super::{CodeChoice, Excerpt, ExcerptRow};
use crate::base::text::Named;
use crate::code::{Block, Line, Listing, Row};
use crate::physics::World;
use crate::scene::{Lane, Setting, SettingColor};

/// The statements with a row that names the setting, or that the listing lacks without it. Those rows are marked.
pub(super) fn excerpt(world: &World, lane: Lane, choice: CodeChoice, setting: Setting) -> Excerpt {
    let listing =
        |lane| Listing::new(&world.for_lane(lane), lane, &world.scene().sprites[choice.sprite], choice.language);
    let without = listing(lane.with_setting(setting, Some(setting.default_value())));
    let with = listing(lane);

    let is_new = |row: &Row| without.blocks().flat_map(|block| &block.rows).all(|old| old.text != row.text);
    let is_marked = |row: &Row| is_new(row) || row.text.contains(setting.name());
    // Whether it acts before gravity or after is part of the rule.
    let shows_gravity = setting.color() == SettingColor::ChangeY;
    let is_wanted =
        |row: &Row| is_marked(row) || (shows_gravity && row.lines.contains(&Line::Setting(Setting::Gravity)));

    let mut rows = Vec::new();
    for block in with.blocks() {
        // A helper that only this setting needs is shown whole.
        let is_new_helper = without.blocks().all(|old| old.name() != block.name());
        if is_new_helper {
            rows.push(ExcerptRow { text: String::new(), is_marked: false });
            rows.extend(block.rows.iter().map(|row| ExcerptRow { text: row.text.clone(), is_marked: false }));
            continue;
        }
        for statement in statements(block).filter(|statement| statement.iter().any(is_wanted)) {
            let depth = indent(&statement[0]);
            let text = |row: &Row| row.text[depth.min(indent(row))..].to_owned();
            rows.extend(statement.iter().map(|row| ExcerptRow { text: text(row), is_marked: is_marked(row) }));
        }
    }
    // A slider can switch the setting off.
    let caption = if with.mentions(setting.name()) { String::new() } else { format!("{} is off", setting.name()) };
    Excerpt { caption, rows }
}

/// A block's body, cut into its outermost statements.
fn statements(block: &Block) -> impl Iterator<Item = &[Row]> {
    let body = &block.rows[1..];
    let depth = body.first().map_or(0, indent);
    let body = &body[..body.iter().take_while(|row| indent(row) >= depth).count()];
    body.chunk_by(move |_, row| {
        indent(row) > depth || ["}", "else", "elif"].iter().any(|word| row.text.trim_start().starts_with(word))
    })
}

fn indent(row: &Row) -> usize {
    row.text.len() - row.text.trim_start().len()
}
