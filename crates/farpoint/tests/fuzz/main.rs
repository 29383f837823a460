//! Seeded mutations of good input, for each parser that Farpoint has of its own.
//!
//! Whatever is refused must say why, and whatever is taken must be fit to use. `FARPOINT_FUZZ=N` runs N times
//! as many cases. Saves have their own, in `crates/save/tests/save/damage.rs`.

mod files;
mod mutate;
mod wire;
mod words;

use std::panic::{AssertUnwindSafe, catch_unwind};

use farpoint::procedural::{Rng, Seed};

/// Tries the inputs that once broke it, and then some new ones. `attempt` says whether it took one.
fn fuzz<T: core::fmt::Debug>(
    cases: u32,
    found: impl IntoIterator<Item = T>,
    mut make: impl FnMut(&mut Rng) -> T,
    mut attempt: impl FnMut(&T) -> Result<(), String>,
) {
    let scale = std::env::var("FARPOINT_FUZZ").map_or(1, |it| it.parse().unwrap());
    let (mut rng, mut counts, mut broken) = (Seed::new("fuzz").rng(), [0; 2], Vec::new());
    for input in found.into_iter().chain((0..cases * scale).map(|_| make(&mut rng))) {
        match catch_unwind(AssertUnwindSafe(|| attempt(&input))) {
            Ok(Ok(())) => counts[0] += 1,
            Ok(Err(reason)) if !reason.is_empty() => counts[1] += 1,
            _ => broken.push(input),
        }
        if broken.len() == 8 {
            break;
        }
    }
    assert!(
        broken.is_empty(),
        "{}",
        Vec::from_iter(broken.iter().map(|it| format!("{it:?}"))).join("\n")
    );
    assert!(counts.iter().all(|&count| count > cases / 100), "{counts:?} were taken and refused");
}

fn why(error: impl ToString) -> String {
    error.to_string()
}

/// A world that was taken must run, be read, and survive a save.
fn exercise(mut world: farpoint::World) {
    use farpoint::{Save, harness::Attrition, sim::Run};
    world.run(Run::until(world.tick() + 130).max_work(50_000));
    assert!(world.snapshot().entities().iter().all(|entity| entity.pose.is_finite()));
    let library = farpoint::universe::Library::default().with_inputs_of(world.universe());
    let loaded = Save::from_bytes(&Save::of(&world).to_bytes()).unwrap();
    assert_eq!(
        loaded.into_world_with(Attrition::ruleset(), &library).unwrap().hash(),
        world.hash()
    );
}
