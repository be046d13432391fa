//! Find my bug: a student's printout, held against the open scene.

use super::Workspace;
use crate::diagnose::{Diagnosis, Printout, diagnose};
use crate::scene::{Method, Param, Problem, Setting};

pub struct Investigation {
    printout: Printout,
    pub diagnosis: Diagnosis,
    /// The world's revision, the method and the sprite that the diagnosis is for.
    basis: (u64, Method, usize),
}

impl Workspace {
    pub(super) fn investigate(&mut self, mut printout: Printout, take_start: bool) -> Result<(), Problem> {
        let mut scene = self.scene().clone();
        if take_start {
            printout.take_start(&mut scene, self.sprite)?;
        }
        scene.set(
            Param::Setting(Setting::Frames),
            scene.settings.frames.max(printout.frames_needed() - u32::from(printout.is_numbered)).into(),
        )?;
        if scene != *self.scene() {
            self.replace(false, scene);
            self.fit();
        }
        let investigation = self.diagnosed(printout);
        if let Some(difference) = investigation.diagnosis.difference {
            self.plotted = difference.quantity;
            self.go_to(difference.frame);
        }
        (self.investigation, self.shows_code) = (Some(investigation), false);
        Ok(())
    }

    /// Diagnoses again after a change, once any drag is over.
    pub(super) fn refresh_investigation(&mut self) {
        let (basis, is_settled) = (self.basis(), self.runs.before_gesture().is_none());
        if let Some(stale) = self.investigation.take_if(|investigation| is_settled && investigation.basis != basis) {
            self.investigation = Some(self.diagnosed(stale.printout));
        }
    }

    fn basis(&self) -> (u64, Method, usize) {
        (self.revision, self.focused().lane().method, self.sprite)
    }

    fn diagnosed(&self, printout: Printout) -> Investigation {
        // The slider may have made the run shorter than the printout.
        let mut world = self.world.clone();
        let _ = world.set(Param::Setting(Setting::Frames), printout.frames_needed().into());
        let diagnosis = diagnose(&world, self.focused().lane().method, self.sprite, &printout);
        Investigation { printout, diagnosis, basis: self.basis() }
    }

    pub fn investigation(&self) -> Option<&Investigation> {
        self.investigation.as_ref()
    }
}
