//! Threads and vector instructions.

#[cfg(feature = "threads")]
use std::sync::Arc;
use std::sync::{Mutex, MutexGuard, PoisonError};

use farpoint_math::lanes::Simd;
use fearless_simd::Level;

/// Runs `$work` compiled for `$level`, with `$simd` as its token. The kernels are 256 bits wide, so
/// on x86-64 two versions serve as well as four, and build in half the time.
macro_rules! dispatch {
    ($level:expr, $simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        {
            use fearless_simd::Simd;
            let level: fearless_simd::Level = $level;
            match (level.as_avx2(), level.as_sse2()) {
                (Some($simd), _) => $simd.vectorize(#[inline(always)] || $work),
                (None, Some($simd)) => $simd.vectorize(#[inline(always)] || $work),
                (None, None) => unreachable!("every x86-64 has SSE2"),
            }
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            fearless_simd::dispatch!($level, $simd => $work)
        }
    }};
}
pub(crate) use dispatch;

/// The threads and instructions that do the work. The choice changes no result.
///
/// The default is the calling thread with the widest vector instructions that the CPU has. Clones
/// share their threads.
#[derive(Clone, Debug, Default)]
pub struct Workers {
    pub(crate) simd: Simd,
    #[cfg(feature = "threads")]
    pool: Option<Arc<rayon::ThreadPool>>,
}

impl Workers {
    /// Up to 256 threads. Without the `threads` feature, or if the system gives none, the calling
    /// thread works alone.
    pub fn new(threads: usize, simd: Simd) -> Self {
        #[cfg(not(feature = "threads"))]
        let _ = threads;
        Self {
            simd,
            #[cfg(feature = "threads")]
            pool: (threads > 1)
                .then(|| rayon::ThreadPoolBuilder::new().num_threads(threads.min(256)))
                .and_then(|builder| builder.thread_name(|n| format!("swarm-{n}")).build().ok())
                .map(Arc::new),
        }
    }

    /// Runs `work` on `items` things, with a team if there are enough to pay for waking one.
    pub(crate) fn run<T: Send>(&self, items: usize, work: impl FnOnce(Team) -> T + Send) -> T {
        let level = if self.simd == Simd::Off { Level::baseline() } else { Level::new() };
        let alone = Team { simd: self.simd, level, threads: 1 };
        #[cfg(feature = "threads")]
        if let Some(pool) = self.pool.as_ref().filter(|_| items >= 4096) {
            return pool.install(|| work(Team { threads: pool.current_num_threads(), ..alone }));
        }
        let _ = items;
        work(alone)
    }
}

/// The workers, for the length of one call.
#[derive(Clone, Copy)]
pub(crate) struct Team {
    pub simd: Simd,
    pub level: Level,
    pub threads: usize,
}

impl Team {
    /// Does both, perhaps at once.
    pub fn join(self, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
        #[cfg(feature = "threads")]
        if self.threads > 1 {
            rayon::join(first, second);
            return;
        }
        first();
        second();
    }

    /// Calls `work` on every job, in no fixed order.
    pub fn share<I: DoubleEndedIterator + Send>(self, jobs: I, work: impl Fn(I::Item) + Sync) {
        self.share_with(jobs, || (), |(), job| work(job));
    }

    /// As [`Self::share`], with scratch space that each thread makes once.
    pub fn share_with<I: DoubleEndedIterator + Send, S>(
        self,
        jobs: I,
        scratch: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I::Item) + Sync,
    ) {
        let jobs = Mutex::new(jobs);
        self.on_each(self.threads, &|| {
            let (mut scratch, from_back) = (scratch(), self.is_odd());
            let next = || if from_back { lock(&jobs).next_back() } else { lock(&jobs).next() };
            while let Some(job) = next() {
                work(&mut scratch, job);
            }
        });
    }

    /// Each thread keeps to one end of the jobs, so that a job tends to stay in one core's cache.
    fn is_odd(self) -> bool {
        #[cfg(feature = "threads")]
        if self.threads > 1 {
            return rayon::current_thread_index().is_some_and(|index| index % 2 == 1);
        }
        false
    }

    fn on_each(self, threads: usize, work: &(dyn Fn() + Sync)) {
        if threads == 1 {
            return work();
        }
        let half = threads / 2;
        self.join(|| self.on_each(half, work), || self.on_each(threads - half, work));
    }
}

/// A slice that is dealt out in numbered parts, to jobs that are taken from both ends.
pub(crate) struct Parts<'a, T> {
    rest: &'a mut [T],
    first: usize,
}

impl<'a, T> Parts<'a, T> {
    /// The parts must add up to the whole.
    pub fn of(whole: &'a mut [T]) -> Self {
        Self { rest: whole, first: 0 }
    }

    /// Splits off part `n`, which is the first or the last that is left.
    pub fn take(&mut self, n: usize, len: usize) -> &'a mut [T] {
        let part = if n == self.first {
            self.first += 1;
            self.rest.split_off_mut(..len)
        } else {
            self.rest.split_off_mut(self.rest.len() - len..)
        };
        part.expect("the parts add up to the whole")
    }
}

/// A panic on another thread reaches the caller anyway, so poison needs no handling.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Makes room for `len` items. Growing by an eighth wastes less than doubling.
pub(crate) fn make_room<T>(list: &mut Vec<T>, len: usize) {
    if list.capacity() < len {
        list.reserve_exact(len.max(list.capacity() + list.capacity() / 8 + 16) - list.len());
    }
}

/// Resizes `list`, filling new places with the default.
pub(crate) fn fit<T: Default>(list: &mut Vec<T>, len: usize) {
    make_room(list, len);
    list.resize_with(len, T::default);
}

/// Gives back most of a list's memory once a burst is over. `len` is how much of it is in use.
pub(crate) fn relax<T>(list: &mut Vec<T>, len: usize) {
    if list.capacity() > 4 * len + 4096 {
        list.shrink_to(2 * len + 1024);
    }
}
