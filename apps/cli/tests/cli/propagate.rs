use crate::{Desk, assert_holds};

const CLEAN: &str = "id,mu,x0,y0,z0,vx0,vy0,vz0,dt\na,3.986e14,7000000.5,0,0,0,7546.25,0,600\nb,1,1,0,0,0,1,0,-1.5\n";

#[test]
fn every_reference_row_is_within_its_tolerance() {
    let reference = include_str!("../../../../crates/orbit/tests/data/kepler.csv");
    let output = Desk::with("k.csv", reference).text("propagate k.csv");
    assert_eq!(output.lines().next(), Some("id,x,y,z,vx,vy,vz"));
    assert_eq!(output.lines().count(), 301);
    let numbers =
        |line: &str| line.split(',').map(|cell| cell.parse().unwrap_or(0.0)).collect::<Vec<f64>>();
    for (ours, theirs) in output.lines().zip(reference.lines()).skip(1) {
        let (got, row) = (numbers(ours), numbers(theirs));
        let error = |a: usize, b: usize| {
            (0..3).map(|n| got[a + n] - row[b + n]).map(|d| d * d).sum::<f64>().sqrt()
        };
        assert!(
            ours[..5] == theirs[..5] && error(1, 11) <= row[17] && error(4, 14) <= row[18],
            "{ours}"
        );
    }
}

#[test]
fn tables_as_spreadsheets_save_them_read_like_clean_ones() {
    let expected = Desk::with("a.csv", CLEAN).text("propagate a.csv");
    let variants = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', ";").replace('.', ","),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        format!("sep=,\nMy orbits, March\n\n{}", CLEAN.replace("\nb", "\n,,,,\n\n# note\nb")),
        CLEAN.replace("id,mu,x0", "\"ID\",Mu (m^3/s^2),X_0 [m]"),
        CLEAN.replace('\n', ",\n"),
        CLEAN.trim_end().into(),
        format!("```csv\n{}```\n", CLEAN.replace("dt\n", "dt\n,m^3/s^2,m,m,m,m/s,m/s,m/s,s\n")),
    ];
    for variant in variants {
        assert_eq!(Desk::with("a.csv", &variant).text("propagate a.csv"), expected, "{variant:?}");
    }
}

#[test]
fn a_bad_table_is_refused_at_its_line() {
    let cases = [
        ("600", "soon", ["a.csv:2:", "dt must be a finite number"]),
        ("600", "NaN", ["a.csv:2:", "dt must be a finite number"]),
        ("600", "\"7,000\"", ["a.csv:2:", "thousands"]),
        ("7000000.5", "7,000,000.5", ["a.csv:2:", "11 cells"]),
        (",-1.5", "", ["a.csv:3:", "dt is empty"]),
        ("b,1", "b,-1", ["a.csv:3:", "b: "]),
        ("b,1", "Total,1", ["a.csv:3:", "a total of the others"]),
        ("vz0", "vz", ["a.csv:1:", "no column is called vz0"]),
        (",x0", ",x0 (km)", ["a.csv:1:", "not in SI"]),
        (",dt", ",dt,DT", ["a.csv:1:", "two columns"]),
        (CLEAN, "", ["empty", "id, mu"]),
    ];
    for (good, bad, message) in cases {
        assert_holds(
            &Desk::with("a.csv", CLEAN.replace(good, bad)).error("propagate a.csv"),
            &message,
        );
    }
}

#[test]
fn an_id_stays_text() {
    let desk =
        Desk::with("a.csv", CLEAN.replace("\na,", "\n\"=SUM(1,2)\",").replace("\nb,", "\n-7,"));
    assert_holds(&desk.text("propagate a.csv"), &["\n\"'=SUM(1,2)\",", "\n-7,"]);
    assert_eq!(desk.json("propagate a.csv")[0]["id"], "=SUM(1,2)");
}
