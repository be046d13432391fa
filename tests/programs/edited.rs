//! The exports of a lane whose code has been edited, held to the run that Framestep gives that lane.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::cases::Case;
use super::processing::check_sketch_against;
use super::{framestep, output};

/// It uses a setting that is off, a field of that setting, a field of its own and one of the course's methods.
const JAVA: &str = "int landings = 0;

void update(Keys keys) {
  change_x = move_speed * keys.direction;
  change_y = Math.min(change_y + gravity, max_fall_speed);
  center_x += change_x;
  center_y += change_y;
  coyote_left++;
  for (Platform p : platforms) {
    if (getBottom() > p.top) {
      setBottom(p.getTop());
      landings++;
      change_y = -coyote_left / landings;
    }
  }
}
";

const PYTHON: &str = "landings = []

def update(self, keys):
    self.change_x = move_speed * keys.direction
    self.change_y = min(self.change_y + gravity, max_fall_speed)
    self.center_x += self.change_x
    self.center_y += self.change_y
    self.coyote_left += 1
    for p in platforms:
        if self.get_bottom() > p.top:
            self.set_bottom(p.get_top())
            landings.append(p)
            self.change_y = -math.floor(self.coyote_left / len(landings))
";

/// A player that bounces by its own code, beside a crate that keeps the built-in code.
fn scene(folder: &Path, language: &str, code: &str) -> Case {
    let text = format!(
        "frames = 30\ngravity = 1\n\
         [[sprite]]\nname = 'hero'\nleft = 0\ntop = 70\nwidth = 10\nheight = 10\nplayer = true\n\
         [[sprite]]\nname = 'crate'\nleft = 50\ntop = 0\nwidth = 10\nheight = 10\n\
         [[platform]]\nleft = 0\ntop = 100\nwidth = 400\nheight = 50\n\
         [[key]]\npress = 'right'\nframe = 3\nhold = 9\n\
         [[lane]]\nmethod = 'discrete'\ncode = 1\n[[lane]]\nmethod = 'swept'\n\
         [[code]]\nlanguage = '{language}'\nsprite = 'hero'\ntext = '''\n{code}'''\n"
    );
    let path = folder.join(format!("{language}.toml"));
    fs::write(&path, text).unwrap();
    Case { arguments: vec![path.to_str().unwrap().to_owned()] }
}

/// `run` leaves a scene's own lanes out, so it is given the edited lane's code as a file.
fn with_its_code(case: &Case, path: &Path) -> Case {
    output(framestep().arg("export").args(&case.arguments).args(["--physics-only", "--to"]).arg(path));
    Case { arguments: [&case.arguments[..], &["--code".to_owned(), path.to_str().unwrap().to_owned()]].concat() }
}

#[test]
#[ignore = "needs Python with pygame-ce, a JDK and Processing's core.jar"]
fn an_edited_lane_is_exported_as_a_program_that_runs_as_the_lane_does() {
    let folder = tempfile::tempdir().unwrap();
    for (language, code, runner, file) in
        [("Python", PYTHON, "python3", "game.py"), ("Java", JAVA, "java", "Game.java")]
    {
        let case = scene(folder.path(), language, code);
        let trace = output(Command::new(runner).arg(case.export(folder.path().join(file))).arg("--trace"));
        // It lands on frame 6, and leaves the floor at 6 ÷ 1.
        assert!(trace.contains("\n6,21.0,95.0,4.0,-6.0\n"), "{trace}");
        with_its_code(&case, &folder.path().join(format!("Physics{file}"))).check(&trace);
    }
    let sketch = scene(folder.path(), "Processing", JAVA);
    check_sketch_against(&sketch, &with_its_code(&sketch, &folder.path().join("Physics.pde")));
}

#[test]
fn an_edited_lane_is_not_exported_in_another_language() {
    let folder = tempfile::tempdir().unwrap();
    let (case, path) = (scene(folder.path(), "Python", PYTHON), folder.path().join("Game.java"));
    for flags in [&[][..], &["--physics-only"]] {
        let done = framestep().arg("export").args(&case.arguments).args(flags).arg("--to").arg(&path).output().unwrap();
        let said = String::from_utf8_lossy(&done.stderr);
        assert!(!done.status.success() && said.contains("edited in Python") && !path.exists(), "{said}");
    }
}
