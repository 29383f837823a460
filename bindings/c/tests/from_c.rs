//! The library from C. `FARPOINT_BLESS=1` writes the header again.

use std::path::Path;

const HERE: &str = env!("CARGO_MANIFEST_DIR");

#[test]
fn the_header_is_that_of_the_code() {
    let (here, mut made) = (Path::new(HERE), Vec::new());
    let config = cbindgen::Config::from_file(here.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(here.join("src/lib.rs"));
    builder.generate().unwrap().write(&mut made);
    let (made, header) = (String::from_utf8(made).unwrap(), here.join("include/farpoint.h"));
    if std::env::var_os("FARPOINT_BLESS").is_some() {
        std::fs::write(&header, &made).unwrap();
    }
    assert_eq!(std::fs::read_to_string(header).unwrap().replace('\r', ""), made);
}

/// Compiles a program against the library that was built beside this test, runs it, and gives its output.
#[cfg(unix)]
fn run(source: &Path) -> String {
    use std::process::Command;
    let (folder, own) = (tempfile::tempdir().unwrap(), std::env::current_exe().unwrap());
    let (program, library) = (folder.path().join("program"), own.parent().unwrap().display());
    let mut compiler = Command::new("cc");
    compiler
        .args(["-std=c99", "-Wall", "-Wextra", "-Werror", "-pedantic"])
        .arg(source)
        .arg("-o")
        .arg(&program);
    compiler.args([
        format!("-I{HERE}/include"),
        format!("-L{library}"),
        format!("-Wl,-rpath,{library}"),
    ]);
    assert!(compiler.args(["-lfarpoint_c", "-lm"]).status().unwrap().success());
    let output = Command::new(program).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[cfg(unix)]
#[test]
fn a_c_program_gets_the_hash_that_rust_does() {
    use farpoint::{Scenario, Session};
    let mut session = Session::open(&Scenario::built_in("hop").unwrap()).unwrap();
    session.execute("run 10min").unwrap();
    let expected = format!("{} 38400 {}", env!("CARGO_PKG_VERSION"), session.world().hash());
    assert_eq!(run(&Path::new(HERE).join("tests/tour.c")), expected);
}

#[cfg(unix)]
#[test]
fn the_manuals_program_runs() {
    let manual =
        std::fs::read_to_string(Path::new(HERE).join("../../docs/c.md")).unwrap().replace('\r', "");
    let (folder, code) = (tempfile::tempdir().unwrap(), manual.split("```c\n").nth(1).unwrap());
    std::fs::write(folder.path().join("manual.c"), code.split("```").next().unwrap()).unwrap();
    assert!(run(&folder.path().join("manual.c")).contains("cutoff"));
}
