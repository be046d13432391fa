//! Which brackets make a box, and what their four numbers mean.

use std::collections::BTreeMap;
use std::ops::Range;

use super::numbers::is_arithmetic;
use super::outline::{Group, Outline, is_name};
use crate::base::geometry::{Aabb, dvec2};
use crate::scene::levels::meaning::{self, Meaning};

const CORNER: &str = "left, top, width and height";
const CENTRE: &str = "its centre, width and height";
const EDGES: &str = "its four edges";
const SIZE_FIRST: &str = "width, height, left and top";

/// The names of each of the four numbers, in lower case and with no underscores.
const ROLES: [&str; 4] = [
    "x left x1 xpos posx centerx cx",
    "y top y1 ypos posy centery cy",
    "w width wide sizex xsize right x2",
    "h height high sizey ysize bottom y2",
];

pub struct Shape {
    /// The words of x, y, and the width and height or the far edges.
    pub numbers: [Range<usize>; 4],
    pub reading: &'static str,
}

impl Shape {
    pub fn bounds(&self, values: &[f64]) -> Aabb {
        let (first, second) = (dvec2(values[0], values[1]), dvec2(values[2], values[3]));
        match self.reading {
            CENTRE => Aabb::from_center(first, second / 2.0),
            EDGES => Aabb::from_corner(first, second - first),
            _ => Aabb::from_corner(first, second),
        }
    }
}

pub struct Shapes<'a> {
    outline: &'a Outline<'a>,
    /// The parameters of the file's own classes and functions.
    parameters: BTreeMap<&'a str, Vec<&'a str>>,
    draws_from_centres: bool,
    /// Whether the game takes x from a list's third number, as in `block.rect.x = platform[2]`.
    has_size_first: bool,
}

fn role(name: &str) -> Option<usize> {
    let name = name.to_lowercase().replace('_', "");
    ROLES.iter().position(|names| names.split(' ').any(|known| known == name))
}

impl<'a> Shapes<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Shapes<'a> {
        let (words, mut parameters) = (&outline.words, BTreeMap::new());
        for group in &outline.groups {
            let after = group.items.last().and_then(|item| words.get(item.end + 1));
            if outline.before(group.opener, 2) != "def" && after != Some(&"{") {
                continue;
            }
            let maker = match group.maker {
                "__init__" | "constructor" => {
                    words[..group.opener].windows(2).rfind(|pair| pair[0] == "class").map_or("", |pair| pair[1])
                }
                own => own,
            };
            // A name follows its Java type, and comes before its Python type or its default value.
            let name =
                |item: &Range<usize>| words[item.clone()].iter().take_while(|word| !":=".contains(**word)).last();
            let names = group.items.iter().filter_map(name).copied().filter(|name| *name != "self");
            parameters.entry(maker).or_insert_with(|| names.collect());
        }
        let has = |is_it: fn(&[&str]) -> bool| (0..words.len()).any(|at| is_it(&words[at..]));
        Shapes {
            outline,
            parameters,
            draws_from_centres: has(|words| matches!(words, ["rectMode", "(", "CENTER", ..])),
            has_size_first: has(|words| matches!(words, ["x", "=", _, "[", "2", ..])),
        }
    }

    /// `None` if the group makes no box.
    pub fn of(&self, group: &Group<'a>) -> Option<Shape> {
        let outline = self.outline;
        let is_class = group.maker.starts_with(char::is_uppercase) && group.maker != "Color";
        let is_drawing = group.maker.to_lowercase().contains("draw");
        let makes_ground = meaning::of(group.maker) == Meaning::Terrain && !is_drawing;
        let is_argument = outline.within[group.opener].is_some_and(|outer| outline.groups[outer].maker == "rect");
        if !(is_class || makes_ground || group.maker.is_empty()) || is_argument {
            return None;
        }
        let declared = self.parameters.get(group.maker).filter(|_| !group.maker.is_empty());
        let mut arguments: Vec<(Option<&str>, Range<usize>)> = Vec::new();
        for (place, item) in group.items.iter().enumerate().take(12) {
            let pair = outline.group_at(item.start).filter(|pair| pair.items.len() == 2);
            match (&outline.words[item.clone()], pair) {
                ([name, "=" | ":", ..], _) if is_name(name) => arguments.push((Some(name), item.start + 2..item.end)),
                (_, Some(pair)) => arguments.extend(pair.items.iter().map(|item| (None, item.clone()))),
                _ => arguments.push((declared.and_then(|names| names.get(place)).copied(), item.clone())),
            }
        }
        arguments.retain(|(_, words)| is_arithmetic(&outline.words[words.clone()]));

        let with_role = |wanted| arguments.iter().find(|(name, _)| name.and_then(role) == Some(wanted));
        let usual = if self.draws_from_centres { CENTRE } else { CORNER };
        if let [Some(x), Some(y), Some(width), Some(height)] = [0, 1, 2, 3].map(with_role) {
            let reading = match (x.0?.to_lowercase(), width.0?) {
                (_, "right" | "x2") => EDGES,
                (x, _) if x.starts_with('c') => CENTRE,
                _ => usual,
            };
            return Some(Shape { numbers: [x, y, width, height].map(|(_, words)| words.clone()), reading });
        }
        // Its own names say that it is something else, such as an enemy with a speed and a range.
        let is_something_else = arguments.iter().take(4).filter(|(name, _)| name.and_then(role).is_some()).count() >= 2;
        let is_a_row = group.maker.is_empty() && arguments.len() > 5;
        let [a, b, c, d] = arguments.first_chunk::<4>()?.clone().map(|(_, words)| words);
        match group.maker {
            _ if (is_something_else && !makes_ground) || is_a_row => None,
            "" if self.has_size_first => Some(Shape { numbers: [c, d, a, b], reading: SIZE_FIRST }),
            _ => Some(Shape { numbers: [a, b, c, d], reading: usual }),
        }
    }
}
