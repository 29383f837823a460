//! Draws the chart of performance.md from that page's tables, so that the two cannot differ.

use std::fmt::Write;

/// A bar's label, its peer, and how its row starts.
const BARS: [(&str, &str, &str); 10] = [
    ("Grid lookups", "GridForge", "| 1,000,000 lookups"),
    ("Grid traces", "GridForge", "| 10,000 traces"),
    ("100,000 swept balls", "Rapier", "| 100,000 | 3"),
    ("100,000 discs", "Rapier", "| 100,000 | 2"),
    ("Grid scans", "GridForge", "| 10,000 scans"),
    ("Orbits, in a batch", "lox-orbits", "| Ellipses, in a batch"),
    ("Hex lookups, scattered", "hexx", "| Scattered"),
    ("Orbits, one at a time", "lox-orbits", "| Ellipses, one at"),
    ("Fractal noise", "simdnoise", "| Fractal noise"),
    ("Hex lookups, creeping", "hexx", "| Creeping"),
];
/// Where a ratio of 0 is, and the width of each 1, in pixels.
const LEFT: f64 = 180.0;
const SCALE: f64 = 5.0;

fn ratio(page: &str, row: &str) -> f64 {
    let (above, rest) = page.split_at(page.find(&format!("\n{row}")).expect(row) + 1);
    let heading = above.lines().rfind(|line| line.contains("| Ratio |")).unwrap();
    let column = heading.split('|').position(|cell| cell == " Ratio ").unwrap();
    rest.split('|').nth(column).unwrap().trim().parse().unwrap()
}

fn chart(page: &str) -> String {
    let mut bars = BARS.map(|(label, peer, row)| (label, peer, ratio(page, row)));
    bars.sort_by(|a, b| b.2.total_cmp(&a.2));
    let height = 56 + 26 * bars.len();
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}" font-family="sans-serif" font-size="13" fill="#222">
<rect width="720" height="{height}" fill="#fff"/>
<text x="16" y="26" font-size="15" font-weight="bold">Times as fast as the peer, on one thread</text>
"##
    );
    for ((label, peer, ratio), top) in bars.into_iter().zip((44..).step_by(26)) {
        let (width, base) = (ratio * SCALE, top + 14);
        let (before, after) = (LEFT - 8.0, LEFT + width + 6.0);
        writeln!(
            svg,
            r##"<text x="{before}" y="{base}" text-anchor="end">{label}</text><rect x="{LEFT}" y="{top}" width="{width}" height="18" fill="#2a6fb0"/><text x="{after}" y="{base}">{ratio} × {peer}</text>"##
        )
        .unwrap();
    }
    svg + "</svg>\n"
}

/// `FARPOINT_BLESS=1` draws it again.
#[test]
fn the_chart_shows_the_figures_of_the_tables() {
    let path = |name: &str| format!("{}/../../docs/{name}", env!("CARGO_MANIFEST_DIR"));
    let read = |name| std::fs::read_to_string(path(name)).unwrap().replace('\r', "");
    let drawn = chart(&read("performance.md"));
    if std::env::var_os("FARPOINT_BLESS").is_some() {
        std::fs::write(path("performance.svg"), &drawn).unwrap();
    }
    assert_eq!(read("performance.svg"), drawn);
}
