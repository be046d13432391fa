//! How much of a recording is read. docs/formats.md lists these for users. The file's size is limited as any file's is.

use crate::scene::limits;

/// Parsing a line takes up to 32 times its length in memory.
pub const LINE_BYTES: usize = 8 << 20;
/// A longer recording keeps only its last frames.
pub const FRAMES: u32 = limits::FRAMES;
/// Steps, their hits, and changes of a box or a number. With `VALUES`, it bounds the memory to about 1 GB.
pub const ENTRIES: usize = 3_000_000;
/// Values, names, the boxes that steps are about, and copies of steps.
pub const VALUES: usize = 10_000_000;
pub const SOURCE_LINES: usize = 500_000;
pub const GROUPS: usize = 10_000;
pub const BOXES: usize = limits::PLATFORMS;
/// The most fields of one box. Later ones are not tried as its velocity.
pub const FIELDS: usize = 200;
pub const NOTES: usize = 20;
/// The most characters of a name, and of a sentence.
pub const NAME: usize = 120;
pub const SENTENCE: usize = 600;
/// A box is at most this many pixels from the origin: half a scene's limit, which leaves room for a box's size.
pub const COORDINATE: f64 = limits::COORDINATE / 2.0;
