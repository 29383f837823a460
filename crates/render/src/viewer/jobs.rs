//! Slow work, done wherever the host likes.

use std::sync::mpsc::{self, Receiver, TryRecvError};

/// Work that must not hold up a frame.
pub type Job = Box<dyn FnOnce() + Send>;

/// Starts a job. By default it does it there and then.
pub(super) struct Jobs(pub Box<dyn Fn(Job)>);

impl Default for Jobs {
    fn default() -> Self {
        Self(Box::new(|job| job()))
    }
}

/// The result of at most one job.
pub(super) struct Task<T>(Option<Receiver<T>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(jobs: &Jobs, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        (jobs.0)(Box::new(move || drop(sender.send(work()))));
        Self(Some(receiver))
    }

    pub fn done(result: T) -> Self {
        Self::start(&Jobs::default(), || result)
    }

    pub fn is_idle(&self) -> bool {
        self.0.is_none()
    }

    /// Gives the result once, when it is ready.
    pub fn poll(&mut self) -> Option<T> {
        let result = self.0.as_ref()?.try_recv();
        if !matches!(result, Err(TryRecvError::Empty)) {
            self.0 = None;
        }
        result.ok()
    }
}
