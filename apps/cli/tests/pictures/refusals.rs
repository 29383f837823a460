//! What `shot` cannot do, it says before it draws.

use assert_cmd::Command;

#[test]
fn a_shot_that_cannot_be_taken_names_the_cause_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for (options, cause) in [
        ("satrun -o a.png", "saturn"),
        ("saturn -o a.jpg", "a.png"),
        ("saturn -o missing/a.png", "missing"),
        ("saturn -o a.png --size 99999x2", "16384"),
        ("saturn -o a.png --at yesterday", "yesterday"),
        ("saturn -o a.png --fov 500", "field of view"),
        ("sun -o a.png --stand", "nowhere to stand"),
        ("moon -o a.png --sunset --shore", "no sea"),
        ("moon -o a.png --stand --from 9000km", "--from"),
        ("red-1 -o a.png --scenario skirmsh", "skirmish"),
        ("moon -o a.png --size 8x8", "mesa-vulkan-drivers"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_farpoint"));
        command.current_dir(folder.path()).arg("shot").args(options.split(' '));
        let run = command.env("WGPU_BACKEND", "noop").assert().failure();
        let message = String::from_utf8_lossy(&run.get_output().stderr).to_lowercase();
        assert!(message.contains(cause) && !message.contains("panicked"), "{options}: {message}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
