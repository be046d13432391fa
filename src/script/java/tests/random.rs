//! Random programs, and random slips in programs.

use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

use crate::scene::Language;
use crate::script::java::lexer::{Kind, is_among, pieces};

/// The text with one token removed, doubled, moved, or replaced by one of its kind.
pub fn mutated(text: &str, random: &mut TestRng) -> String {
    let tokens: Vec<_> = pieces(text).filter(|(kind, _)| *kind != Kind::Comment).collect();
    if tokens.len() < 2 {
        return text.to_owned();
    }
    let at = random.random_range(0..tokens.len() - 1);
    let ((kind, range), (_, next)) = (tokens[at].clone(), tokens[at + 1].clone());
    let alike: Vec<_> = tokens.iter().filter(|(other, _)| *other == kind).collect();
    let other = &text[alike[random.random_range(0..alike.len())].1.clone()];
    let (before, token, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    match random.random_range(0..8) {
        0 => format!("{before} {after}"),
        1 => format!("{before}{token} {other} {after}"),
        2 => format!("{before} {} {token} {}", &text[next.clone()], &text[next.end..]),
        3 => format!("{before}{}", after.split_once(';').map_or("", |(_, rest)| rest)),
        _ => format!("{before} {other} {after}"),
    }
}

/// Tokens that can mostly stand in one another's places.
const FAMILIES: &[&str] = &[
    "< <= == !=",
    "+ - * / %",
    "= += -= *=",
    "&& || & ^",
    "true false",
    "0 1 2 -1 0.1 3e9",
    "min max",
    "ceil floor round abs",
    "int long float double",
    "break continue return",
    "center_x center_y change_x change_y",
    "getLeft getRight getTop getBottom",
    "setLeft setRight setTop setBottom",
    "left right top bottom",
    "platform null",
];

/// The text with two changes such as a student might try, after which it is likely still to compile.
pub fn tweaked(text: &str, random: &mut TestRng) -> String {
    (0..2).fold(text.to_owned(), |mut text, _| {
        let family = |token: &str| FAMILIES.iter().find(|family| is_among(token, family));
        let places: Vec<_> =
            pieces(&text).filter_map(|(_, range)| Some((family(&text[range.clone()])?, range))).collect();
        let (family, range) = places[random.random_range(0..places.len())].clone();
        let choices: Vec<&str> = family.split(' ').collect();
        text.replace_range(range, &format!(" {} ", choices[random.random_range(0..choices.len())]));
        text
    })
}

/// A grammar, in which `$name` stands for any of that name's choices. The first choices of each are the shallow ones.
/// A choice that starts with `§` is only for Processing.
const RULES: &[(&str, usize, &str)] = &[
    (
        "int",
        13,
        "i ¦ j ¦ c ¦ K ¦ 0 ¦ 1 ¦ 3 ¦ -7 ¦ 33 ¦ 2147483647 ¦ -2147483648 ¦ 0xF0F0_00ff ¦ 'a' ¦ $int $sum $int ¦ ($int $sum $int) \
        ¦ ($int $bit $int) ¦ ($int $shift $long) ¦ (int) ($double) ¦ (char) ($double) ¦ (i $update $double) ¦ (c $update $float) \
        ¦ j++ ¦ --i ¦ c++ ¦ ~$int ¦ - $int ¦ ($truth ? $int : $int) ¦ Math.round($float) ¦ Math.max($int, $int) ¦ Math.abs($int) \
        ¦ a[$int & 3] ¦ a[j++ & 3]++ ¦ (a[i & 3] $update $long) ¦ list.size() ¦ list.get($int & 1) ¦ box ¦ box++ ¦ Math.floorMod($int, $int) \
        ¦ (j $shift= $long) ¦ (i $bit= $long) ¦ s.length() ¦ Double.compare($double, $double) ¦ list.lastIndexOf($int) \
        ¦ §int($float) ¦ §round($float) ¦ §ceil($float) ¦ §floor($float) ¦ §abs($int) ¦ §min($int, $int, $int) ¦ §constrain($int, $int, $int)",
    ),
    (
        "long",
        4,
        "l ¦ 5L ¦ 9223372036854775807L ¦ -4294967297L ¦ $int ¦ $long $sum $long ¦ ($long $bit $long) ¦ ($long $shift $int) \
        ¦ (long) ($double) ¦ Math.round($double) ¦ (l $update $double) ¦ Math.min($long, $long) ¦ Math.floorDiv($long, $long) ¦ l--",
    ),
    (
        "float",
        7,
        "f ¦ 0.1f ¦ 2.5f ¦ -0.5f ¦ 16777217f ¦ -0f ¦ Float.NaN ¦ $long ¦ $float $sum $float ¦ ($float $sum $float) ¦ (float) ($double) \
        ¦ (f $update $double) ¦ Math.max($float, $float) ¦ Math.abs($float) ¦ Math.signum($float) ¦ - $float ¦ f++ ¦ ($truth ? $float : $int) \
        ¦ §0.1 ¦ §float($int) ¦ §abs($float) ¦ §min($float, $float) ¦ §max($float, $float, $float) ¦ §constrain($float, $float, $float) \
        ¦ §sqrt($float) ¦ §dist($float, 1, f, $float) ¦ §lerp($float, $float, 0.3) ¦ §degrees($float) ¦ §radians($float) ¦ §$vector.x \
        ¦ §$vector.y ¦ §$vector.mag() ¦ §$vector.dot($vector) ¦ §$vector.dist($vector)",
    ),
    (
        "double",
        7,
        "d ¦ 0.1 ¦ 1e10 ¦ -2.5 ¦ .49999999999999994 ¦ 0.0 ¦ Double.NEGATIVE_INFINITY ¦ $float ¦ $double $sum $double \
        ¦ ($double $sum $double) ¦ (d $update $double) ¦ Math.min($double, $double) ¦ Math.floor($double) ¦ Math.ceil($double) \
        ¦ Math.sqrt($double) ¦ Math.rint($double) ¦ ($truth ? $double : $long)",
    ),
    (
        "truth",
        4,
        "b ¦ true ¦ false ¦ i < j ¦ $double $order $double ¦ $long $order $float ¦ $int $order $int ¦ !($truth) ¦ ($truth && $truth) \
        ¦ ($truth || $truth) ¦ (($truth) $bit ($truth)) ¦ (b = $truth) ¦ (b $bit= $truth) ¦ ($truth ? $truth : $truth) ¦ (u = $int) > 0 \
        ¦ list.contains($int) ¦ s.equals($text)",
    ),
    (
        "text",
        2,
        "s ¦ \"a\\t\" ¦ $text + $int ¦ $text + ($long) ¦ $long + $text ¦ $text + ($truth) ¦ $text + list ¦ $text + null",
    ),
    (
        "vector",
        2,
        "v ¦ new PVector(f, 3, -0.7) ¦ new PVector($float, $float) ¦ $vector.add($vector) ¦ $vector.sub($float, $float) \
        ¦ PVector.sub($vector, $vector) ¦ PVector.mult($vector, $float) ¦ $vector.div($float) ¦ $vector.normalize() \
        ¦ $vector.limit($float) ¦ $vector.setMag($float) ¦ $vector.copy() ¦ $vector.lerp($vector, 0.3) ¦ $vector.cross($vector) \
        ¦ $vector.set($float, $float)",
    ),
    ("any", 5, "$int ¦ $long ¦ $float ¦ $double ¦ $truth ¦ $text"),
    ("sum", 7, "+ ¦ - ¦ * ¦ + ¦ * ¦ / ¦ %"),
    ("update", 5, "+= ¦ -= ¦ *= ¦ /= ¦ %="),
    ("bit", 3, "& ¦ | ¦ ^"),
    ("shift", 3, "<< ¦ >> ¦ >>>"),
    ("order", 6, "< ¦ <= ¦ > ¦ >= ¦ == ¦ !="),
    ("jump", 4, "break; ¦ continue; ¦ if ($truth) break; ¦ return;"),
    (
        "do",
        7,
        "show($any); ¦ show($any); ¦ show($any); ¦ show($any); ¦ u = $int; ¦ s += $int; ¦ list.add(i); ¦ show($any); ¦ { $do $do } \
        ¦ if ($truth) $do ¦ if ($truth) { $do } else $do ¦ if ($truth) $do else if ($truth) $do else $do \
        ¦ for (int n@ = 0; n@ < 3; n@++, i++) { $do if ($truth) $jump $do } ¦ while (w++ < 5 && $truth) { $do $jump } \
        ¦ do { $do if ($truth) $jump } while (w++ < 5); ¦ while (true) { $do if (w++ > 3) break; } ¦ for (double x@ : a) { show(x@); $do } \
        ¦ for (int x@ : list) { $do if ($truth) list.remove(0); } ¦ switch ($int & 3) { case 0: $do case K: $do break; default: $do case 1: $do } \
        ¦ switch (s) { case \"\": $do break; case \"x\": $do } ¦ { final int k@ = $int; c = 66; show(k@); } ¦ $risk",
    ),
    (
        "risk",
        13,
        "show(u); ¦ show(u); ¦ i = $any; ¦ f = $any; ¦ c = $int; ¦ box = $any; ¦ box = null; ¦ show(a[$int]); ¦ show($any $sum $any); \
        ¦ while ($truth) $jump ¦ show(($any) $bit ($any)); ¦ show(s.charAt($int)); ¦ a = new int[$int % 9];",
    ),
];

/// Fractions are shown in pieces, exactly, since JVMs before 19 print some with needless digits.
pub const SHOW: &str = "
static void show(boolean v) { System.out.println(v); }
static void show(char v) { System.out.println(\"char \" + (int) v); }
static void show(int v) { System.out.println(\"int \" + v); }
static void show(long v) { System.out.println(\"long \" + v); }
static void show(float v) { System.out.print(\"float \"); show((double) v); }
static void show(double v) { int e = 0; while (e < 999 && v != 0 && Math.abs(v) < 1e17) { v *= 16; e++; }
  while (e > -999 && Math.abs(v) > 9e18) { v /= 16; e--; } System.out.println((long) v + \" \" + e + (1 / v > 0) + (v != v)); }
static void show(String v) { System.out.println(v); }";
const START: &str = "int i = 7, j = -3, w = 0, u; long l = 1L << 40; float f = 0.3f; double d = -1.7; char c = 'x'; boolean b = true;
String s = \"x\"; Integer box = 1000; int[] a = {1, -2, 3, 40}; ArrayList<Integer> list = new ArrayList<>(Arrays.asList(4, 7, 9));
";

pub struct Writer {
    random: TestRng,
    /// How many choices have been made. It is the number in place of each `@`, which keeps variables apart.
    choices: u32,
    language: Language,
}

impl Writer {
    pub fn new(random: TestRng) -> Writer {
        Writer { random, choices: 0, language: Language::Java }
    }

    pub fn program(&mut self, language: Language) -> String {
        self.language = language;
        let statements: Vec<String> = (0..5).map(|_| self.expand("$do", 5)).collect();
        let body = format!("{START}{}\nshow(i); show(j); show(l); show(f); show(d); show(c);", statements.join("\n"));
        let members = format!("static final int K = 2; {SHOW}");
        match language {
            Language::Java => format!("class Case {{ {members}\nstatic void run() {{\n{body}\n}} }}"),
            _ => {
                format!("{members}\nvoid run() {{ PVector v = new PVector(0.1, -7);\n{body} show(v.x); show(v.z);\n}}")
            }
        }
    }

    fn expand(&mut self, pattern: &str, depth: u32) -> String {
        self.choices += 1;
        let pattern = pattern.replace('@', &self.choices.to_string());
        let mut parts = pattern.split('$');
        let mut text = parts.next().unwrap().to_owned();
        for part in parts {
            let (name, shallow, choices) =
                RULES.iter().find(|(name, ..)| part.split(|c: char| !c.is_alphabetic()).next() == Some(name)).unwrap();
            let is_at_hand = |choice: &&str| self.language == Language::Processing || !choice.starts_with('§');
            let choices: Vec<&str> = choices.split('¦').map(str::trim).filter(is_at_hand).collect();
            let choice = choices[self.random.random_range(0..if depth == 0 { *shallow } else { choices.len() })];
            text += &self.expand(choice.trim_start_matches('§'), depth.saturating_sub(1));
            text += &part[name.len()..];
        }
        text
    }
}
