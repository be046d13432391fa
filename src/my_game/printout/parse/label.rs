//! What the words before a number mean. `center_x`, `player.centerX` and `Center X` are one name.

use smallvec::SmallVec;

use super::{BoxPoint, Measure};
use crate::base::geometry::Axis;

const PLAYER_NAMES: [&str; 8] = ["player", "hero", "p", "me", "char", "character", "mario", "guy"];
const OTHER_NAMES: [&str; 9] = ["enemy", "ball", "bullet", "bird", "ship", "box", "block", "platform", "coin"];
/// Longer words are not searched for names that were run together, such as `playerypos`.
const LONGEST_COMPOUND: usize = 20;

/// What a label is about, in rising order of which wins: `pos_change` is a velocity, and `old_vel` is of no use.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) enum LabelSubject {
    #[default]
    Unknown,
    Counter,
    Frame,
    Position,
    Rect,
    Size,
    /// A direction up or down is often the velocity, but one sideways is only 1 or −1.
    Direction,
    Velocity,
    Unrelated,
}

#[derive(Clone, Copy, PartialEq)]
enum LabelTerm {
    About(LabelSubject),
    Along(Axis, LabelSubject),
    Edge(Axis, BoxPoint),
    Middle,
    Sprite,
    Filler,
}

fn term(part: &str) -> Option<LabelTerm> {
    use LabelTerm::{About, Along, Edge, Filler, Middle, Sprite};
    Some(match part {
        "x" | "horizontal" | "horiz" => Along(Axis::X, LabelSubject::Unknown),
        "y" | "vertical" | "vert" => Along(Axis::Y, LabelSubject::Unknown),
        "dx" | "hsp" | "hspeed" => Along(Axis::X, LabelSubject::Velocity),
        "dy" | "vsp" | "vspeed" => Along(Axis::Y, LabelSubject::Velocity),
        "w" | "width" => Along(Axis::X, LabelSubject::Size),
        "h" | "height" => Along(Axis::Y, LabelSubject::Size),
        "left" => Edge(Axis::X, BoxPoint::Start),
        "right" => Edge(Axis::X, BoxPoint::End),
        "top" => Edge(Axis::Y, BoxPoint::Start),
        "bottom" | "feet" | "foot" => Edge(Axis::Y, BoxPoint::End),
        "center" | "centre" | "mid" | "middle" => Middle,
        "frame" | "frames" => About(LabelSubject::Frame),
        "f" | "t" | "i" | "n" | "tick" | "ticks" | "step" | "count" | "counter" => About(LabelSubject::Counter),
        "pos" | "position" | "loc" | "location" | "coord" | "coords" | "coordinates" => About(LabelSubject::Position),
        "rect" | "frect" | "rectangle" | "hitbox" | "bounds" => About(LabelSubject::Rect),
        "size" => About(LabelSubject::Size),
        "dir" | "direction" => About(LabelSubject::Direction),
        "v" | "vel" | "velo" | "velocity" | "speed" | "spd" | "change" | "delta" | "momentum" | "move" | "movement"
        | "gravity" => About(LabelSubject::Velocity),
        "acc" | "accel" | "acceleration" | "force" | "mouse" | "scroll" | "camera" | "cam" | "offset" | "old"
        | "prev" | "previous" | "last" | "next" | "spawn" | "max" | "min" | "target" | "screen" | "window" | "tile"
        | "grid" | "anim" | "animation" => About(LabelSubject::Unrelated),
        "self" | "this" | "get" | "is" | "at" | "my" | "the" | "of" | "now" | "new" | "current" | "value" | "num"
        | "number" | "no" | "edge" | "true" | "false" | "debug" | "info" | "root" | "vector" | "pvector" | "vec"
        | "point" | "double" | "float" | "java" | "awt" | "geom" | "pygame" | "math" | "sprite" | "ms" | "pixels" => {
            Filler
        }
        _ if is_sprite_name(part) => Sprite,
        _ => return None,
    })
}

pub fn is_player_name(name: &str) -> bool {
    PLAYER_NAMES.contains(&name.trim_end_matches(char::is_numeric))
}

pub(super) fn is_sprite_name(name: &str) -> bool {
    is_player_name(name) || OTHER_NAMES.contains(&name.trim_end_matches(char::is_numeric))
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct PrintedLabel {
    pub subject: LabelSubject,
    pub axis: Option<Axis>,
    pub points: [Option<BoxPoint>; 2],
    /// The sprite in the name itself, as in `enemy.y`. Lower case.
    pub owner: String,
    /// A word of its own in front, as in `Enemy: y`, which may be a sprite or only a remark. Lower case.
    pub heading: String,
    /// How many of the words, from the last, make up the name.
    pub words: usize,
}

impl PrintedLabel {
    /// Reads backwards from the number, for as long as the words belong to one name.
    pub fn of(words: &[&str]) -> PrintedLabel {
        let mut label = PrintedLabel::default();
        for word in words.iter().rev() {
            let said_before = label.says_something();
            let mut longer = label.clone();
            let is_understood = longer.add(word);
            let adds_meaning =
                (longer.subject, longer.axis, longer.points) != (label.subject, label.axis, label.points);
            // As in `left x=3`, where left is the way that it faces.
            let is_remark = label.axis.is_some() && longer.points != label.points && longer.edge().is_some();
            if is_remark || (said_before && !is_understood && adds_meaning) {
                break;
            }
            if !adds_meaning && !longer.owner.is_empty() {
                label.heading = longer.owner;
                break;
            }
            label = PrintedLabel { words: label.words + 1, ..longer };
            if !label.owner.is_empty() {
                break;
            }
        }
        label
    }

    /// Returns false if some of the word is neither a known term nor a known sprite.
    fn add(&mut self, word: &str) -> bool {
        let (word, index) = match (word.strip_suffix("[0]"), word.strip_suffix("[1]")) {
            (Some(word), _) => (word, Some(Axis::X)),
            (_, Some(word)) => (word, Some(Axis::Y)),
            _ => (word, None),
        };
        // After a number `px` is a unit, and so is no part of the next name.
        if word == "px" && self.says_something() {
            return true;
        }
        let mut number = "";
        let parts = parts(word);
        for part in parts.iter().rev() {
            match term(part) {
                Some(LabelTerm::About(subject)) => self.take(subject),
                Some(LabelTerm::Along(axis, subject)) => {
                    self.axis.get_or_insert(axis);
                    self.take(subject);
                }
                Some(LabelTerm::Edge(axis, point)) => self.points[axis as usize] = Some(point),
                Some(LabelTerm::Middle) => self.points = self.points.map(|point| point.or(Some(BoxPoint::Middle))),
                // The 2 of `Vector2` numbers no sprite.
                Some(LabelTerm::Filler) => number = "",
                None if part.starts_with(char::is_numeric) => number = part,
                None if part == "d" && word.contains("2D") => {}
                known => {
                    self.owner = format!("{part}{number}");
                    self.axis = self.axis.or(index.filter(|_| self.says_something()));
                    return known.is_some();
                }
            }
        }
        if !word.contains("2D") {
            self.owner = number.to_owned();
        }
        self.axis = self.axis.or(index);
        true
    }

    fn take(&mut self, subject: LabelSubject) {
        let is_counting = matches!(subject, LabelSubject::Frame | LabelSubject::Counter);
        if subject > self.subject && !(is_counting && (self.axis.is_some() || self.points != [None; 2])) {
            self.subject = subject;
        }
    }

    pub fn says_something(&self) -> bool {
        self.subject != LabelSubject::Unknown || self.axis.is_some() || self.points != [None; 2]
    }

    /// The axis of its one edge, for a name such as `rect.bottom`.
    pub fn edge(&self) -> Option<Axis> {
        match self.points {
            [Some(_), None] => Some(Axis::X),
            [None, Some(_)] => Some(Axis::Y),
            _ => None,
        }
    }

    /// What the label measures, if it names one number, as `vel.y` does and `vel` does not.
    pub fn single(&self) -> Option<Measure> {
        match self.subject {
            LabelSubject::Frame if self.owner.is_empty() => Some(Measure::Frame),
            LabelSubject::Frame | LabelSubject::Counter => Some(Measure::Counter),
            _ => self.along(self.axis.or(self.edge())?),
        }
    }

    pub fn along(&self, axis: Axis) -> Option<Measure> {
        let point = self.points[axis as usize];
        match self.subject {
            LabelSubject::Unknown | LabelSubject::Position => Some(Measure::Position(axis, point)),
            LabelSubject::Rect => Some(Measure::Position(axis, point.or(Some(BoxPoint::Start)))),
            LabelSubject::Size => Some(Measure::Size(axis)),
            LabelSubject::Velocity => Some(Measure::Velocity(axis)),
            LabelSubject::Direction => (axis == Axis::Y).then_some(Measure::Speed),
            LabelSubject::Frame | LabelSubject::Counter | LabelSubject::Unrelated => None,
        }
    }
}

/// Splits `player1.yVel` into `player`, `1`, `y` and `vel`.
fn parts(word: &str) -> SmallVec<[String; 4]> {
    let mut parts = SmallVec::new();
    let (mut part, mut before) = (String::new(), ' ');
    for letter in word.chars().take(80).chain([' ']) {
        let is_hump = letter.is_uppercase() && before.is_lowercase();
        if !part.is_empty() && (!letter.is_alphanumeric() || is_hump || letter.is_numeric() != before.is_numeric()) {
            let part = std::mem::take(&mut part);
            let is_whole_word = part.len() == word.len();
            match part.as_str() {
                "px" | "py" if is_whole_word => parts.extend(["p".to_owned(), part[1..].to_owned()]),
                _ if split_compound(&part, &mut parts) => {}
                _ => parts.push(part),
            }
        }
        if letter.is_alphanumeric() {
            part.extend(letter.to_lowercase());
        }
        before = letter;
    }
    parts
}

/// Adds the known terms that `part` is made of, if it is made of nothing else.
fn split_compound(part: &str, parts: &mut SmallVec<[String; 4]>) -> bool {
    if part.is_empty() {
        return true;
    }
    if part.len() > LONGEST_COMPOUND || !part.is_ascii() {
        return false;
    }
    for length in (1..=part.len()).rev() {
        let (start, rest) = part.split_at(length);
        // Other single letters would make names of words such as `tiny`.
        if term(start).is_some() && (length > 1 || "xyv".contains(start)) {
            parts.push(start.to_owned());
            if split_compound(rest, parts) {
                return true;
            }
            parts.pop();
        }
    }
    false
}
