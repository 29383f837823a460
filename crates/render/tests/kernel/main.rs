//! The tile kernel, against the canonical heightfields.

mod bound;
mod requests;
#[allow(dead_code)]
#[path = "../../../terrain/tests/terrain/worlds.rs"]
mod worlds;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use farpoint_render::{Gpu, TileKernel, TileTicket};
use farpoint_tasks::Priority;
use farpoint_terrain::{Edit, Heightfield, Region, Terrain};
use farpoint_universe::Universe;
use farpoint_universe::heightfields::HeightfieldSource;

static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());

/// One kernel serves all tests, so that its shader is compiled once.
fn kernel() -> MutexGuard<'static, TileKernel> {
    static KERNEL: LazyLock<Mutex<TileKernel>> =
        LazyLock::new(|| Mutex::new(TileKernel::new(&GPU, &Universe::new())));
    KERNEL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One poll, once the GPU has done all that it was given.
fn frame(kernel: &mut TileKernel) {
    GPU.wait().unwrap();
    kernel.poll();
}

fn wait(kernel: &mut TileKernel, ticket: TileTicket) -> Heightfield {
    for _ in 0..1000 {
        if let Some(answer) = kernel.take(&ticket) {
            return answer.unwrap();
        }
        frame(kernel);
    }
    panic!("{ticket:?} is never answered");
}

fn tiles(terrain: &Terrain, edits: &[Edit], regions: &[Region]) -> Vec<Heightfield> {
    let mut kernel = kernel();
    let request = |&region| kernel.request_terrain(terrain, region, edits, Priority::NORMAL);
    let tickets: Vec<_> = regions.iter().map(request).collect();
    tickets.into_iter().map(|ticket| wait(&mut kernel, ticket)).collect()
}
