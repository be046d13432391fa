//! The few lines of a listing that a lesson's step is about. A whole listing is too small for the back row.

use super::{Block, Language, Listing, Row};
use crate::base::text::Named;
use crate::physics::World;
use crate::scene::{Lane, Setting, SettingColor};

pub struct Excerpt {
    /// The heading, which is empty where the rows need none.
    pub caption: String,
    pub rows: Vec<ExcerptRow>,
}

#[derive(Default)]
pub struct ExcerptRow {
    pub text: String,
    /// Whether the row is one that the reader should look at.
    pub is_marked: bool,
}

impl Excerpt {
    /// An excerpt for each lane: the helper that is named, or else the main listing. The rows that differ are marked.
    pub fn of_lanes(lanes: &[&Listing], helper: Option<&str>) -> Vec<Excerpt> {
        let listings = || lanes.iter().copied();
        // A mistake may be no more than a row's place, so its row is marked in every lane that has it.
        let is_marked = |row: &Row| {
            let twin = |listing| Listing::rows(listing).find(|other| other.text.trim() == row.text.trim());
            listings().any(|listing| twin(listing).is_none_or(Row::is_faulty))
        };
        let excerpt = |(lane, listing): (usize, &Listing)| {
            let caption = if lanes.len() > 1 { format!("Lane {}", lane + 1) } else { String::new() };
            let Some(name) = helper else {
                return Excerpt { caption, rows: unindented(&listing.main.rows, is_marked) };
            };
            let helper = listing.helpers.iter().find(|helper| helper.answers_to(name));
            let mut rows = unindented(call_of(&listing.main.rows, helper.map_or(name, Block::name)), is_marked);
            if let Some(helper) = helper {
                rows.extend((!rows.is_empty()).then(ExcerptRow::default));
                rows.extend(unindented(&helper.rows, is_marked));
            }
            Excerpt { caption, rows }
        };
        listings().enumerate().map(excerpt).collect()
    }

    /// The statements with a row that names the setting, or that the listing lacks without it. Those rows are marked.
    pub fn of_setting(world: &World, lane: Lane, sprite: usize, language: Language, setting: Setting) -> Excerpt {
        let sprite = &world.scene().sprites[sprite];
        let listing = |lane| Listing::built_in(&world.for_lane(lane), lane, sprite, language);
        let without = listing(lane.with_setting(setting, Some(setting.default_value())));
        let with = listing(lane);

        let is_marked = |row: &Row| without.rows().all(|old| old.text != row.text) || row.text.contains(setting.name());
        // Whether the setting acts before gravity or after is part of its rule.
        let shows_gravity = setting.color() == SettingColor::ChangeY;
        let adds_gravity = |row: &Row| row.mentions("gravity") || row.text.contains(".fall(");
        let is_wanted = |row: &Row| is_marked(row) || (shows_gravity && adds_gravity(row));

        let mut rows = Vec::new();
        for block in with.blocks() {
            // A helper that only this setting needs is shown whole.
            if without.blocks().all(|old| old.name() != block.name()) {
                rows.push(ExcerptRow::default());
                rows.extend(unindented(&block.rows, |_| false));
                continue;
            }
            for statement in statements(block).filter(|statement| statement.iter().any(is_wanted)) {
                rows.extend(unindented(statement, is_marked));
            }
        }
        // A slider can switch the setting off.
        let caption = if with.mentions(setting.name()) { String::new() } else { format!("{} is off", setting.name()) };
        Excerpt { caption, rows }
    }
}

/// The rows, moved left until the first has no indent.
fn unindented(rows: &[Row], is_marked: impl Fn(&Row) -> bool) -> Vec<ExcerptRow> {
    let depth = rows.first().map_or(0, indent);
    let shown =
        |row: &Row| ExcerptRow { text: row.text[depth.min(indent(row))..].to_owned(), is_marked: is_marked(row) };
    rows.iter().map(shown).collect()
}

/// The first row that calls the function `name`, with any block that it opens.
fn call_of<'a>(rows: &'a [Row], name: &str) -> &'a [Row] {
    let Some(at) = rows.iter().position(|row| row.text.contains(&format!("{name}("))) else {
        return &[];
    };
    let body = rows[at + 1..].iter().take_while(|row| indent(row) > indent(&rows[at])).count();
    let closing_brace = usize::from(rows[at].text.ends_with('{'));
    &rows[at..rows.len().min(at + 1 + body + closing_brace)]
}

/// A block's body, cut into its outermost statements.
fn statements(block: &Block) -> impl Iterator<Item = &[Row]> {
    let body = &block.rows[1..];
    let depth = body.first().map_or(0, indent);
    let body = &body[..body.iter().take_while(|row| indent(row) >= depth).count()];
    body.chunk_by(move |_, row| !starts_statement(row, depth))
}

fn starts_statement(row: &Row, depth: usize) -> bool {
    indent(row) == depth && !["}", "else", "elif"].iter().any(|word| row.text.trim_start().starts_with(word))
}

fn indent(row: &Row) -> usize {
    row.text.len() - row.text.trim_start_matches([' ', '\t']).len()
}
