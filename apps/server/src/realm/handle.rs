//! A partition, on whichever server has it at the moment.

use std::sync::Arc;
use std::time::Duration;

use farpoint::universe::SystemId;
use futures_util::future::{BoxFuture, FutureExt, ready};
use tokio::time::Instant;

use super::{Realm, Route};
use crate::access::Access;
use crate::partition::{Denial, Question, Reply, Submission, Verdict};
use crate::problem::Problem;

/// How long a request follows a partition that is changing hands, and the most between two tries.
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(100);

#[derive(Clone)]
pub(crate) struct Handle {
    pub realm: Arc<Realm>,
    pub system: SystemId,
}

impl Handle {
    pub async fn ask(&self, access: &Access, question: Question) -> Result<Reply, Problem> {
        let services = &self.realm.services;
        let attempt = || async {
            match self.realm.route(self.system)? {
                Route::Here(local) => local.answer(services, access, question.clone()).await,
                Route::There(node) => {
                    let key = self.realm.key(self.system);
                    services.trunk.ask(&node, key, access, question.clone()).await
                }
            }
        };
        Ok(self.persist(true, attempt).await?)
    }

    /// Sends an order on its way at once, so orders keep their sequence, and tries no second time.
    pub fn submit(&self, submission: Submission) -> BoxFuture<'static, Verdict> {
        let (key, trunk) = (self.realm.key(self.system), &self.realm.services.trunk);
        match self.realm.route(self.system) {
            Ok(Route::Here(local)) => local.submit(submission).boxed(),
            Ok(Route::There(node)) => trunk.submit(&node, key, submission).boxed(),
            Err(denial) => ready((0, Err(denial))).boxed(),
        }
    }

    /// Tries again while the partition changes hands. With `is_repeatable`, it does so even when the last
    /// try may have been carried out.
    pub async fn persist<T, F: Future<Output = Result<T, Denial>>>(
        &self,
        is_repeatable: bool,
        attempt: impl Fn() -> F,
    ) -> Result<T, Denial> {
        let (began, mut is_unsure) = (Instant::now(), false);
        loop {
            match attempt().await {
                Err(Denial::Elsewhere) => {}
                Err(Denial::Unsure) if is_repeatable => is_unsure = true,
                outcome => return outcome,
            }
            self.realm.check_is_served()?;
            if began.elapsed() > PATIENCE {
                return Err(if is_unsure { Denial::Unsure } else { Denial::Elsewhere });
            }
            tokio::time::sleep(LONGEST_PAUSE.min(began.elapsed())).await;
            _ = self.realm.services.backend.refresh().await;
        }
    }
}
