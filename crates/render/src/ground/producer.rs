//! What answers for heightfields: the tile kernel, with the pool behind it.

use std::collections::BTreeMap;
use std::sync::Arc;

use farpoint_tasks::{Failure, InlineWorker, Job, Pool, Priority, Registry, WorkerPort};
use farpoint_terrain::Heightfield;
use farpoint_universe::Universe;
use farpoint_universe::heightfields::{HeightfieldSource, HeightfieldTask, Patch, PooledSource};

use crate::{Gpu, Options, Producer, TileKernel, TileTicket};

/// Makes the pool that has a universe's [`HeightfieldTask`].
pub(crate) type Hire = Arc<dyn Fn(&Universe) -> Pool + Send + Sync>;

type Pooled = PooledSource<Box<dyn WorkerPort + Send>>;

/// A pool whose workers start with its first request, since the kernel may leave it nothing to do.
struct Reserve {
    universe: Universe,
    hire: Hire,
    pool: Option<Pooled>,
}

impl Reserve {
    fn get(&mut self) -> &mut Pooled {
        self.pool.get_or_insert_with(|| Pooled::new(&self.universe, (self.hire)(&self.universe)))
    }
}

pub(super) struct Source {
    pool: Reserve,
    kernel: TileKernel,
    /// The first tile that the kernel fails sends it and all later ones to the pool.
    uses_kernel: bool,
    asked: BTreeMap<u64, Asked>,
    requests: u64,
}

enum Asked {
    Pool(Job<HeightfieldTask>),
    Kernel(TileTicket, Patch, Priority),
}

impl Source {
    pub fn open(gpu: &Gpu, universe: &Universe, options: Options, hire: &Hire) -> Self {
        Self {
            pool: Reserve { universe: universe.clone(), hire: Arc::clone(hire), pool: None },
            kernel: TileKernel::new(gpu, universe),
            uses_kernel: match options.producer {
                Producer::Auto => !gpu.is_software(),
                chosen => chosen == Producer::Gpu,
            },
            asked: BTreeMap::new(),
            requests: 0,
        }
    }

    /// Where the next request goes.
    pub fn name(&self) -> &'static str {
        if self.uses_kernel { "gpu" } else { "cpu" }
    }
}

pub(super) fn own_workers(threads: usize) -> Hire {
    Arc::new(move |universe| Pool::new(worker(universe, threads)))
}

/// Threads if there can be any, and otherwise a worker that makes one tile a frame.
fn worker(universe: &Universe, threads: usize) -> Box<dyn WorkerPort + Send> {
    const MOST_THREADS: usize = 256;
    let tasks = || Registry::new().with(HeightfieldTask::new(universe));
    match core::num::NonZeroUsize::new(threads.min(MOST_THREADS)) {
        #[cfg(feature = "threads")]
        Some(threads) if let Ok(worker) = farpoint_tasks::ThreadWorker::new(tasks(), threads) => {
            Box::new(worker)
        }
        _ => Box::new(InlineWorker::new(tasks())),
    }
}

/// Leaves the cores to the producer for a moment.
pub(super) fn pause(gpu: &Gpu) {
    // A lost device fails the kernel's requests, so the error has no need of a reader here.
    _ = gpu.wait();
    #[cfg(feature = "threads")]
    std::thread::sleep(core::time::Duration::from_millis(1));
}

impl HeightfieldSource for Source {
    type Ticket = u64;

    fn request(&mut self, patch: &Patch, priority: Priority) -> u64 {
        let asked = match self.uses_kernel {
            true => Asked::Kernel(self.kernel.request(patch, priority), patch.clone(), priority),
            false => Asked::Pool(self.pool.get().request(patch, priority)),
        };
        self.requests += 1;
        self.asked.insert(self.requests, asked);
        self.requests
    }

    fn cancel(&mut self, ticket: u64) {
        match self.asked.remove(&ticket) {
            Some(Asked::Pool(job)) => self.pool.get().cancel(job),
            Some(Asked::Kernel(tile, ..)) => self.kernel.cancel(tile),
            None => {}
        }
    }

    fn poll(&mut self) {
        self.pool.pool.iter_mut().for_each(Pooled::poll);
        self.kernel.poll();
    }

    fn take(&mut self, ticket: &u64) -> Option<Result<Heightfield, Failure>> {
        let asked = self.asked.get_mut(ticket)?;
        let answer = match asked {
            Asked::Pool(job) => self.pool.get().take(job)?,
            Asked::Kernel(tile, patch, priority) => match self.kernel.take(tile)? {
                Ok(field) => Ok(field),
                Err(_) => {
                    self.uses_kernel = false;
                    *asked = Asked::Pool(self.pool.get().request(patch, *priority));
                    return None;
                }
            },
        };
        self.asked.remove(ticket);
        Some(answer)
    }
}
