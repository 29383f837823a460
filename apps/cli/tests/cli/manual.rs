//! The manual's commands, and its links.

use std::path::{Path, PathBuf};

use crate::Desk;

/// These need no file, GPU or server. The options of the rest are only checked.
const RUN: [&str; 8] =
    ["run", "resume", "replay", "where", "targets", "search", "map", "completions"];

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let others =
        ["README.md", "CONTRIBUTING.md", "examples/outpost/README.md"].map(|name| root.join(name));
    let pages =
        docs.chain(others).filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap().replace('\r', "")))
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.filter(|(tag, _)| *tag == language).map(|(_, code)| code).collect()
}

#[test]
fn its_commands_run() {
    let mut count = 0;
    for (_, page) in pages() {
        let desk = Desk::new();
        std::fs::create_dir(desk.path("packs")).unwrap();
        blocks(&page, "toml")
            .iter()
            .filter(|it| it.contains("[star]"))
            .for_each(|it| desk.write("packs/a.toml", it));
        let lines = blocks(&page, "sh").into_iter().flat_map(str::lines);
        for line in lines.filter_map(|line| line.split(" #").next()?.strip_prefix("farpoint ")) {
            let quoted = line.split('"').enumerate();
            let words = quoted.flat_map(|(n, part)| {
                if n % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            });
            let mut words = Vec::from_iter(words);
            words.extend((!RUN.contains(&words[0])).then_some("--help"));
            desk.command(words[0]).args(&words[1..]).assert().success();
            count += 1;
        }
    }
    assert!(count > 30, "{count}");
}

#[test]
fn its_console_sessions_run_and_print_what_it_shows() {
    for (_, page) in pages() {
        let scenario =
            blocks(&page, "toml").first().map(|toml| format!("start = '2026-03-01'\n{toml}"));
        let desk = Desk::with("page.toml", scenario.as_deref().unwrap_or_default());
        for session in blocks(&page, "").into_iter().filter(|block| block.starts_with("farpoint> "))
        {
            let (typed, shown): (Vec<_>, Vec<_>) =
                session.lines().partition(|it| it.starts_with("farpoint> "));
            let mut console =
                desk.command(if scenario.is_some() { "console page.toml" } else { "console" });
            let printed =
                console.write_stdin(typed.join("\n").replace("farpoint> ", "")).assert().success();
            assert!(
                String::from_utf8_lossy(&printed.get_output().stdout).contains(&shown.join("\n")),
                "{session}"
            );
        }
    }
}

#[test]
fn its_links_lead_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading
            .trim_start_matches(['#', ' '])
            .chars()
            .filter(|it| it.is_alphanumeric() || " -_".contains(*it));
        String::from_iter(kept).to_lowercase().replace(' ', "-")
    };
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_part = |text: String| {
                text.lines().any(|line| line.starts_with('#') && anchor(line) == part)
            };
            let is_sound = target.exists()
                && (part.is_empty() || std::fs::read_to_string(target).is_ok_and(has_part));
            assert!(is_sound, "{}: {link}", path.display());
        }
    }
}
