//! Processing's text, derived from Java's.

/// Text that is Processing already comes back unchanged, since a sketch is converted with its listing in it.
pub fn from_java(java: &str) -> String {
    java.replace("double", "float")
}
