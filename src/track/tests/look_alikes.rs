//! Things that are meant, and look like a symptom.
