//! Heightfields from the GPU.

mod batch;
mod shader;

use core::cmp::Reverse;
use core::fmt;
use std::collections::{BTreeMap, VecDeque};

use farpoint_tasks::{Failure, Priority};
use farpoint_terrain::{Edit, Edits, Heightfield, Region, Terrain};
use farpoint_universe::Universe;
use farpoint_universe::heightfields::{HeightfieldSource, Patch};

use self::batch::{Batch, Buffers};
use self::shader::Shader;
use crate::Gpu;

/// The most plain tiles in one dispatch. A poll sends one batch and collects one, so this bounds
/// what a frame spends, on the CPU and on the GPU.
const BATCH_TILES: usize = 24;
/// The plain tiles that an irregular figure or edits make a tile count for, since both are the
/// CPU's work.
const COSTLY_TILE: usize = 6;
/// Enough to keep a batch going out at every frame while readbacks lag by two.
const BATCHES_IN_FLIGHT: usize = 3;

/// Makes heightfields with a compute shader, within
/// [`height_error`](farpoint_terrain::kernel::height_error) of the canonical ones.
///
/// Each [`poll`](HeightfieldSource::poll) sends the GPU a batch of the most urgent requests and
/// collects a finished batch, without waiting. The first batch compiles the shader.
///
/// ```no_run
/// use farpoint_render::{Gpu, TileKernel};
/// use farpoint_tasks::Priority;
/// use farpoint_terrain::Edits;
/// use farpoint_universe::Universe;
/// use farpoint_universe::heightfields::{HeightfieldCache, Patch};
///
/// let (gpu, universe) = (pollster::block_on(Gpu::headless())?, Universe::new());
/// let mut cache = HeightfieldCache::new(TileKernel::new(&gpu, &universe), 1024);
///
/// let patch = Patch::new(universe.find("moon")?, "1.6.20.33".parse()?, &Edits::new());
/// while cache.get(&patch, Priority::NORMAL).is_none() {
///     cache.poll(); // Once a frame.
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct TileKernel {
    gpu: Gpu,
    universe: Universe,
    shader: Option<Shader>,
    requests: u64,
    /// Most urgent first, and then oldest.
    waiting: BTreeMap<TileTicket, Tile>,
    /// Oldest first, which is the order that they finish in.
    running: VecDeque<Batch>,
    spare: Vec<Buffers>,
    answers: BTreeMap<TileTicket, Result<Heightfield, Failure>>,
}

/// Names one request to a [`TileKernel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TileTicket(Reverse<Priority>, u64);

struct Tile {
    terrain: Terrain,
    region: Region,
    edits: Edits,
}

impl Tile {
    fn cost(&self) -> usize {
        let is_plain = self.terrain.figure().is_ellipsoid() && self.edits.as_slice().is_empty();
        if is_plain { 1 } else { COSTLY_TILE }
    }
}

impl TileKernel {
    /// A source for the bodies of a universe. It asks nothing of the GPU until it has work.
    pub fn new(gpu: &Gpu, universe: &Universe) -> Self {
        Self {
            gpu: gpu.clone(),
            universe: universe.clone(),
            shader: None,
            requests: 0,
            waiting: BTreeMap::new(),
            running: VecDeque::new(),
            spare: Vec::new(),
            answers: BTreeMap::new(),
        }
    }

    /// Like [`request`](HeightfieldSource::request), for a terrain that need not be the universe's.
    pub fn request_terrain(
        &mut self,
        terrain: &Terrain,
        region: Region,
        edits: &[Edit],
        priority: Priority,
    ) -> TileTicket {
        let ticket = self.ticket(priority);
        let edits = edits.iter().copied().collect();
        self.waiting.insert(ticket, Tile { terrain: terrain.clone(), region, edits });
        ticket
    }

    fn ticket(&mut self, priority: Priority) -> TileTicket {
        self.requests += 1;
        TileTicket(Reverse(priority), self.requests)
    }

    fn terrain_of(&self, patch: &Patch) -> Result<Terrain, String> {
        let body = self.universe.get(patch.body()).ok_or("the universe has no such body")?;
        body.terrain().cloned().ok_or_else(|| format!("{} has no ground", body.name()))
    }

    fn collect(&mut self) {
        // A device that is lost fails its readbacks, so the error is not needed here.
        _ = self.gpu.device.poll(wgpu::PollType::Poll);
        if let Some(batch) = self.running.pop_front_if(|batch| batch.is_done()) {
            self.spare.push(batch.finish(&mut self.answers));
        }
    }

    fn dispatch(&mut self) {
        let Some(terrain) = self.waiting.values().next().map(|tile| tile.terrain.clone()) else {
            return;
        };
        let tiles = self.take_most_urgent(&terrain);
        let shader = self.shader.get_or_insert_with(|| Shader::new(&self.gpu));
        let buffers = self.spare.pop().unwrap_or_else(|| Buffers::new(&self.gpu));
        self.running.push_back(Batch::start(&self.gpu, shader, &terrain, tiles, buffers));
    }

    /// A dispatch reads one program, so a batch is all of one terrain.
    fn take_most_urgent(&mut self, terrain: &Terrain) -> Vec<(TileTicket, Tile)> {
        let (mut room, mut tickets) = (BATCH_TILES, Vec::new());
        for (&ticket, tile) in self.waiting.iter().filter(|(_, t)| is_same(&t.terrain, terrain)) {
            let Some(left) = room.checked_sub(tile.cost()) else { break };
            room = left;
            tickets.push(ticket);
        }
        tickets.iter().filter_map(|ticket| self.waiting.remove_entry(ticket)).collect()
    }
}

impl HeightfieldSource for TileKernel {
    type Ticket = TileTicket;

    fn request(&mut self, patch: &Patch, priority: Priority) -> TileTicket {
        match self.terrain_of(patch) {
            Ok(terrain) => self.request_terrain(&terrain, patch.region(), patch.edits(), priority),
            Err(reason) => {
                let ticket = self.ticket(priority);
                self.answers.insert(ticket, Err(Failure::Refused(reason)));
                ticket
            }
        }
    }

    fn cancel(&mut self, ticket: TileTicket) {
        self.waiting.remove(&ticket);
        self.running.iter_mut().for_each(|batch| batch.cancel(ticket));
        self.answers.remove(&ticket);
    }

    fn poll(&mut self) {
        if !self.running.is_empty() {
            self.collect();
        }
        if self.running.len() < BATCHES_IN_FLIGHT {
            self.dispatch();
        }
    }

    fn take(&mut self, ticket: &TileTicket) -> Option<Result<Heightfield, Failure>> {
        self.answers.remove(ticket)
    }
}

impl fmt::Debug for TileKernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (waiting, running) = (self.waiting.len(), self.running.len());
        write!(f, "TileKernel({waiting} tiles waiting, {running} batches running)")
    }
}

/// Whether they are clones of one terrain, which share their facts.
fn is_same(a: &Terrain, b: &Terrain) -> bool {
    core::ptr::eq(a.facts(), b.facts())
}
