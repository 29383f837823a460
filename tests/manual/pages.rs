//! Each page's examples, in order, with whatever they take as given.

#![allow(unused_variables)]

mod chart;

use farpoint::harness::{Attrition, Invariance, Verb};
use farpoint::{
    Command, Date, Ruleset, Save, Scenario, Session, Tick, Universe, Vec3, World, vec3,
};

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// A page that has Rust and no test here does not compile.
const _: &[fn() -> Outcome] = &include!(concat!(env!("OUT_DIR"), "/all.rs"));

mod tests {
    macro_rules! run {
        ($($name:ident)*) => {$(
            #[test]
            fn $name() {
                super::$name().unwrap();
            }
        )*};
    }
    run!(readme tutorial determinism galaxy grids navigation packs swarms terrain);
}

fn readme() -> Outcome {
    include!(concat!(env!("OUT_DIR"), "/readme.rs"));
    Ok(())
}

fn tutorial() -> Outcome {
    include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));
    Ok(())
}

fn determinism() -> Outcome {
    let (world, until) =
        (Session::open(&Scenario::built_in("hop")?)?.world().clone(), Tick::new(640));
    include!(concat!(env!("OUT_DIR"), "/determinism.rs"));
    Ok(())
}

fn galaxy() -> Outcome {
    use farpoint::procedural::Seed;
    include!(concat!(env!("OUT_DIR"), "/galaxy.rs"));
    Ok(())
}

fn grids() -> Outcome {
    use farpoint::grid::*;
    let (muzzle, aim) = (Point::new(0, 0, 7), Point::new(30, 0, 7));
    include!(concat!(env!("OUT_DIR"), "/grids.rs"));
    Ok(())
}

/// It serves until it is stopped, so it is only compiled.
fn multiplayer() -> Outcome {
    use farpoint_server::Server;
    type Cargo = Attrition;
    const LOAD: Verb =
        Verb::order("load ENTITY", "", |_, args| Ok(Command::Remove(args.entity()?)));
    let first = World::new(Date::J2000);
    include!(concat!(env!("OUT_DIR"), "/multiplayer.rs"));
    Ok(())
}

fn navigation() -> Outcome {
    use farpoint::grid::*;
    let mut world = GridWorld::new();
    world.add_grid(GridId(1), &GridConfiguration::from_counts(Point::ZERO, [9, 3, 9]))?;
    let [start, goal] = [[1, 0, 1], [7, 0, 5]].map(|index| VoxelAddress::new(GridId(1), index));
    include!(concat!(env!("OUT_DIR"), "/navigation.rs"));
    Ok(())
}

fn packs() -> Outcome {
    use farpoint::universe::Library;
    let (folder, start) = (tempfile::tempdir()?, Date::J2000);
    let packs = folder.path();
    std::fs::write(
        packs.join("kestrel.toml"),
        include_str!("../../crates/universe/tests/data/kestrel.toml"),
    )?;
    include!(concat!(env!("OUT_DIR"), "/packs.rs"));
    Ok(())
}

fn swarms() -> Outcome {
    use farpoint::swarm::*;
    const SHIP: u64 = 1;
    const ROUND: u64 = 2;
    const HULLS: u32 = 1;
    let ([position, eye, blast], mut ids) = ([Vec3::ZERO; 3], Vec::new());
    let (muzzle, velocity, direction) =
        (vec3(0.0, 0.0, -6.0), vec3(0.0, 0.0, -900.0), Vec3::FORWARD);
    include!(concat!(env!("OUT_DIR"), "/swarms.rs"));
    Ok(())
}

fn terrain() -> Outcome {
    use farpoint::space::BodyFixedDirection;
    let universe = Universe::new();
    include!(concat!(env!("OUT_DIR"), "/terrain.rs"));
    Ok(())
}
