//! The binary, as scripts use it.

mod console;
mod import_shape;
mod import_stars;
mod locate;
mod lookup;
mod manual;
mod map_surface;
mod packs;
mod propagate;
mod run;
mod step;
mod stored;

use std::path::PathBuf;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the binary in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write(name, contents);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_farpoint"));
        command.current_dir(self.0.path()).args(line.split(' '));
        command
    }

    /// What a command that succeeds prints.
    fn text(&self, line: &str) -> String {
        String::from_utf8(self.command(line).assert().success().get_output().stdout.clone())
            .unwrap()
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    /// What a command says on failing, which it does with no panic and no result.
    fn error(&self, line: &str) -> String {
        let output = self.command(line).assert().failure().stdout("").get_output().clone();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

fn vector(value: &Value) -> farpoint::Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

#[track_caller]
fn assert_holds(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "{piece:?} is not in:\n{text}");
    }
}

#[test]
fn the_twelve_capabilities_are_checked_and_every_check_passes_with_a_measurement() {
    let checks = Desk::new().json("check");
    let twelve = "generation addresses alpha-centauri thrust fall sphere_continuity inch \
                  render_metre rebases heightfield save frame_rate";
    for name in twelve.split(' ').chain(["swarm_hits", "grid_trace"]) {
        assert!(checks.as_array().unwrap().iter().any(|check| check["name"] == name), "{name}");
    }
    for check in checks.as_array().unwrap() {
        assert!(
            check["pass"] == true && check["name"].is_string() && check["measured"].is_number(),
            "{check}"
        );
    }
}
