//! The copies of work that a host's store keeps.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CopyKind {
    /// A recovery copy, left by a window that has closed.
    Unsaved,
    /// A scene that a browser was asked to download, which may never have arrived.
    Downloaded,
    /// A recovery copy that could not be read, and was set aside.
    Damaged,
}

impl CopyKind {
    pub const ALL: [CopyKind; 3] = [CopyKind::Unsaved, CopyKind::Damaged, CopyKind::Downloaded];

    /// What the names of such copies start with, in a store.
    pub(super) fn prefix(self) -> &'static str {
        match self {
            CopyKind::Unsaved => "unsaved",
            CopyKind::Downloaded => "downloaded",
            CopyKind::Damaged => "damaged",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeptCopy {
    pub kind: CopyKind,
    /// Its name in the store.
    pub key: String,
    pub text: String,
    pub seconds_old: Option<f64>,
}
