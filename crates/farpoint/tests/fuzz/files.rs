//! Users' files.

use farpoint::galaxy::Catalogue;
use farpoint::galaxy::import::Import;
use farpoint::swarm::planar::{Stepper, json::Request};
use farpoint::terrain::{ShapeOptions, ShapePack, import_shape};
use farpoint::universe::{Library, Pack};
use farpoint::{Craft, Date, Location, Scenario, Session, World};

use crate::{exercise, fuzz, mutate, why};

/// `found` are changes to the first sample that once caused a panic.
fn file(
    cases: u32,
    samples: &[&str],
    found: &[(&str, &str)],
    attempt: impl FnMut(&String) -> Result<(), String>,
) {
    let change = |&(from, to): &(&str, &str)| {
        assert!(samples[0].contains(from));
        samples[0].replacen(from, to, 1)
    };
    fuzz(cases, found.iter().map(change), |rng| mutate::text(rng, samples), attempt);
}

#[test]
fn scenarios() {
    let fleet = "start = '2026-03-01'\n[[fleet]]\nname = 'f'\ncount = 3\nframe = 'mars'\naltitude = ['500km', '600km']
        apoapsis = '900km'\ninclination = [0, 53]\nradius = 2\n[[fleet.grid]]\ncounts = [2, 3, 4]\ncell = 1.5
        solid = 'cells'\n[[command]]\nat = '1s'\nevery = '0.25s'\ntimes = 2\nfor = 3\ndo = 'fire f-{n} 900 spread 2'";
    let [hop, outpost] = ["hop", "outpost"].map(|name| Scenario::built_in(name).unwrap());
    file(300, &[fleet, hop.source(), outpost.source()], &[], |text| {
        let session = Session::open(&Scenario::parse(text).map_err(why)?).map_err(why)?;
        exercise(session.world().clone());
        Ok(())
    });
}

#[test]
fn authored_systems() {
    file(300, &[include_str!("../../../universe/tests/data/kestrel.toml")], &[], |text| {
        let library =
            Library::default().with_pack(Pack::from_bytes("k.toml", text.as_bytes()).map_err(why)?);
        let mut world =
            World::builder(Date::J2000).universe(library.builder().build().map_err(why)?).build();
        for name in ["Haven", "Pebble", "Old Grey"] {
            let Ok(body) = world.universe().find(name) else { continue };
            _ = world.spawn(Craft::new(Location::parking(&world.universe().body(body))));
            _ = world.spawn(Craft::new(Location::Landed(body, "0.3,1".parse().unwrap())));
        }
        exercise(world);
        Ok(())
    });
}

#[test]
fn star_tables() {
    let samples = [
        "hip,proper,ra,dec,dist,mag,spect,ci,gl\n91262,Vega,18.6156,38.7837,7.68,0.03,A0V,0.0,Gl 721\n,,5.9,7.4,152.7,0.45,,1.5,\n",
        "HIP|RAdeg|DEdeg|Plx|e_Plx|Vmag|pmRA|pmDE|B-V\n91262|279.234|38.783|128.93|0.55|0.03|201.02|287.46|0.0\n",
        "RA,Dec,Dist,V,B,Spec,IDs,Names\n18 36 56.3,+38 47 01,7.68,0.03,0.03,A0V,HIP 91262,Vega\n",
    ];
    file(300, &samples, &[], |text| {
        let mut import = Import::new("fuzz");
        import.read(text).map_err(why)?;
        let (catalogue, _) = import.finish().map_err(why)?;
        assert_eq!(
            Catalogue::from_pack(&catalogue.to_pack()).unwrap().digest(),
            catalogue.digest()
        );
        Ok(())
    });
}

#[test]
fn shapes() {
    let mesh = "v 10 0 0\nv 0 10 0\nv -10 0 0\nv 0 -10 0\nv 0 0 10\nv 0 0 -10
        f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\nf 2 1 6\nf 3 2 6\nf 4 3 6\nf 1 4 6\n";
    let rows = (0..5).flat_map(|row| {
        (0..5).map(move |column| format!("{} {} 10.5\n", 45 * row - 90, 90 * column))
    });
    let mut options = ShapeOptions::default();
    options.width = 8;
    file(600, &[mesh, &String::from_iter(rows)], &[], |text| {
        let pack =
            ShapePack::new("rock", import_shape(text, &options).map_err(why)?.model, "").unwrap();
        assert!(pack.figure().mean_radius().is_finite());
        assert_eq!(ShapePack::from_bytes(&pack.to_bytes()).unwrap(), pack);
        Ok(())
    });
}

#[test]
fn step_requests() {
    let request = r#"{"deltaTime": 0.1, "continuous": true, "world": {"time": 0, "bodies": [
        {"id": "a", "position": {"x": -2, "y": 0}, "velocity": {"x": 400, "y": 0}, "radius": 0.1, "mass": 1},
        {"id": "b", "radius": 0.5, "mass": 3, "restitution": 0.2}],
        "fields": [{"id": "well", "position": {"x": 0, "y": 1}, "strength": 2, "radius": 8}]}}"#;
    file(2000, &[request, &request.replace("true", "false")], &[], |text| {
        Request::parse(text).map_err(why)?.step(&mut Stepper::default()).map(drop).map_err(why)
    });
}
