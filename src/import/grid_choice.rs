//! The choice among the several grids that one source file may hold.

use super::{Level, LevelOptions, Opened, read};
use crate::scene::SceneError;

impl Level {
    /// The names of the grids in its file, in file order. There is a choice if there are two or more.
    pub fn grids(&self) -> &[String] {
        &self.grids
    }

    /// Which of them this is.
    pub fn grid(&self) -> Option<&str> {
        self.grid.as_deref()
    }

    /// Another grid of the same file, as a level newly opened.
    pub fn with_grid(&self, grid: &str) -> Result<Opened, SceneError> {
        let (name, text) = &*self.source;
        let options = LevelOptions { grid: Some(grid.to_owned()), ..LevelOptions::default() };
        Ok(Opened { path: None, ..read(name, text.clone(), &options)? })
    }
}
