//! Hashing, saving, loading and rolling back large worlds.

use farpoint::{Command, Ruleset, Save, World};

use crate::scene::Scene;
use crate::timing::{best_of, seconds};
use crate::worlds;

const PASSES: usize = 5;

pub fn run() -> Vec<Scene> {
    [100_000, 1_000_000].into_iter().flat_map(scenes).collect()
}

fn load(bytes: &[u8]) -> World {
    Save::from_bytes(bytes).unwrap().into_world(Ruleset::NONE).unwrap()
}

fn scenes(count: usize) -> Vec<Scene> {
    let world = worlds::burning(100, count - 100, None);
    let (hash, bytes) = (world.hash(), Save::of(&world).to_bytes());
    assert_eq!(load(&bytes).hash(), hash);
    let (mut live, mut buffer) = (world.clone(), bytes.clone());

    let [hash_all, save, save_again, load, hash_again, rollback] = best_of(
        PASSES,
        [
            // A world that has just been loaded remembers no digest, so this hashes every entity.
            &mut || {
                let fresh = load(&bytes);
                seconds(1, || fresh.hash())
            },
            &mut || seconds(1, || Save::of(&world).to_bytes()),
            &mut || seconds(1, || Save::of(&world).write_into(&mut buffer)),
            &mut || seconds(1, || load(&bytes)),
            &mut || {
                live.step();
                seconds(1, || live.hash())
            },
            &mut {
                let mut world = world.clone();
                move || {
                    seconds(1, || {
                        let checkpoint = world.checkpoint();
                        world.apply(Command::throttle("sat-7", 1.0)).unwrap();
                        world.step();
                        world.restore(&checkpoint);
                    })
                }
            },
        ],
    );
    let scene = |name: &str, took: f64| {
        Scene::new(format!("{name}-{count}"), took * 1e3, "ms", hash.to_string())
    };
    vec![
        scene("hash", hash_all),
        scene("hash-next-tick", hash_again),
        scene("save", save).with("bytes", bytes.len()),
        scene("save-again", save_again),
        scene("load", load),
        scene("rollback", rollback),
    ]
}
