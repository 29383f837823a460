//! Finding a craft among a world's partitions.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use farpoint::EntityId;
use farpoint::sim::EntityRef;
use farpoint::universe::SystemId;
use futures_util::future::{join, join_all};
use tokio::time::{Instant, timeout};

use super::{Handle, Realm};
use crate::access::Access;
use crate::lock;
use crate::partition::{Found, Question, Reply};
use crate::problem::Problem;
use crate::store::Holder;

/// How long a craft is looked for, and the pause before each further look.
const PATIENCE: Duration = Duration::from_secs(10);
const PAUSE: Duration = Duration::from_millis(10);
/// For one partition to answer when all are asked.
const ROLL_CALL: Duration = Duration::from_secs(2);
/// A craft can pass from a partition yet to be asked to one that has been, so one miss proves nothing.
const MISSES: u32 = 3;
const MOST_HINTS: usize = 1 << 18;

impl Realm {
    /// The answers of the partitions on this server.
    pub async fn ask_all_here(&self, question: &Question) -> Vec<(SystemId, Reply)> {
        let (services, locals) = (&self.services, self.locals());
        let asked = locals.iter().map(|local| async {
            let answer = local.answer(services, &services.operator, question.clone());
            Some((local.system, timeout(ROLL_CALL, answer).await.ok()?.ok()?))
        });
        join_all(Vec::from_iter(asked)).await.into_iter().flatten().collect()
    }

    /// The answers of all that are running, the home partition's first, and whether that is all that are
    /// not empty.
    pub async fn ask_all(&self, question: &Question) -> (Vec<(SystemId, Reply)>, bool) {
        let (backend, trunk) = (&self.services.backend, &self.services.trunk);
        let nodes = backend.nodes();
        let others = nodes.iter().filter(|node| node.id != backend.node());
        let asked = others.map(|node| trunk.ask_all(&node.id, &self.id, question.clone()));
        let (mut answers, others) = join(self.ask_all_here(question), join_all(asked)).await;
        answers.extend(others.into_iter().flatten().flatten());
        answers.sort_by_key(|(system, _)| (*system != self.home, *system));
        answers.dedup_by_key(|(system, _)| *system);

        let heard = BTreeSet::from_iter(answers.iter().map(|(system, _)| *system));
        let mut leases = backend.leases(&self.id).into_iter();
        (answers, leases.all(|(system, it)| it.holder == Holder::Idle || heard.contains(&system)))
    }

    /// The partition that has an entity, once it has arrived there.
    pub async fn locate(
        self: &Arc<Self>,
        entity: &EntityRef,
    ) -> Result<(Handle, EntityId), Problem> {
        let (name, began, mut misses) = (entity.to_string(), Instant::now(), 0);
        let mut hint = lock(&self.hints).get(&name).copied();
        while began.elapsed() < PATIENCE {
            self.check_is_served()?;
            let (system, found, is_certain) = self.look(entity, hint.take()).await?;
            match found {
                Found::Here(id) => {
                    self.note_place(name, system);
                    return Ok((self.partition(system), id));
                }
                Found::LeftFor(destination) => {
                    hint = Some(destination);
                    tokio::time::sleep(PAUSE).await;
                }
                Found::Nowhere if is_certain && misses + 1 == MISSES => {
                    return Err(Problem::refused(format!("unknown entity {name:?}")));
                }
                Found::Nowhere if is_certain => misses += 1,
                Found::Nowhere => tokio::time::sleep(PAUSE.max(began.elapsed() / 10)).await,
            }
        }
        Err(Problem::unavailable(format!("{entity} is between two systems, or two servers")))
    }

    /// Asks one partition, and then all. It also says whether all that could have the entity answered.
    async fn look(
        self: &Arc<Self>,
        entity: &EntityRef,
        hint: Option<SystemId>,
    ) -> Result<(SystemId, Found, bool), Problem> {
        let (question, backend) = (Question::Find(entity.clone()), &self.services.backend);
        let is_live = |&system: &SystemId| {
            backend.lease(&self.key(system)).is_some_and(|lease| lease.holder != Holder::Idle)
        };
        if let Some(system) = hint.filter(is_live) {
            let reply =
                self.partition(system).ask(&self.services.operator, question.clone()).await?;
            match reply.found()? {
                Found::Nowhere => {}
                found => return Ok((system, found, true)),
            }
        }
        let is_current = backend.refresh().await.is_ok();
        let (answers, is_whole) = self.ask_all(&question).await;
        let found = answers.into_iter().filter_map(|(at, it)| Some((at, it.found().ok()?)));
        let best =
            found.min_by_key(|(_, it)| (*it == Found::Nowhere, !matches!(it, Found::Here(_))));
        let (system, found) = best.unwrap_or((self.home, Found::Nowhere));
        Ok((system, found, is_current && is_whole))
    }

    fn note_place(&self, entity: String, system: SystemId) {
        let mut hints = lock(&self.hints);
        if hints.len() >= MOST_HINTS {
            hints.clear();
        }
        hints.insert(entity, system);
    }

    /// Where a caller belongs: with a craft, with its own first that is left, or else at home.
    pub async fn place_of(
        self: &Arc<Self>,
        access: &Access,
        craft: Option<&EntityRef>,
    ) -> Result<(Handle, Option<EntityId>), Problem> {
        if let Some(craft) = craft {
            return self.locate(craft).await.map(|(handle, id)| (handle, Some(id)));
        }
        for &craft in access.crafts() {
            match self.locate(&craft.into()).await {
                Err(problem) if !problem.is_passing() => {}
                found => return found.map(|(handle, id)| (handle, Some(id))),
            }
        }
        Ok((self.partition(self.home), None))
    }
}
