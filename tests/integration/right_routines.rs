//! A student is never told that right code is wrong.

#[path = "../labs/mod.rs"]
mod labs;

#[test]
fn right_routines_in_every_style_pass() {
    let (folder, routines) = (tempfile::tempdir().unwrap(), labs::right_routines());
    for routine in &routines {
        routine.save_under(folder.path());
    }
    let marks = labs::framestep_marks(env!("CARGO_BIN_EXE_framestep"), folder.path());
    for routine in &routines {
        assert_eq!(marks[&routine.key()], Default::default(), "{}", routine.key());
    }
    for lab in labs::LABS {
        assert!(routines.iter().filter(|routine| routine.lab == lab).count() >= 5, "{lab}");
    }
}
