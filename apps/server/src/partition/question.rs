//! What can be asked of a partition from any server. Asking twice does no harm.

use std::sync::Arc;

use bytes::Bytes;
use farpoint::harness::{entity_json, event_json};
use farpoint::net::host::Parcel;
use farpoint::sim::EntityRef;
use farpoint::universe::SystemId;
use farpoint::{EntityId, Save, World};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::{Denial, Local, Stage};
use crate::access::Access;
use crate::hub::Services;
use crate::problem::Problem;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) enum Question {
    Info,
    Find(EntityRef),
    /// A verb that reads the world.
    Query(String),
    Page {
        only: Option<EntityId>,
        offset: usize,
        limit: usize,
    },
    /// Those of the steps after one.
    Events(u64),
    Save,
    /// The image of an empty partition for another system.
    Sibling(SystemId),
    SetPace {
        warp: Option<f64>,
        paused: Option<bool>,
    },
    /// Takes in craft, in order.
    Receive(Vec<Parcel>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Done,
    Info(Box<PartitionInfo>),
    Found(Found),
    Data(Value),
    Bytes(Bytes),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Found {
    Here(EntityId),
    LeftFor(SystemId),
    Nowhere,
}

#[derive(Serialize, Deserialize, ToSchema)]
pub(crate) struct PartitionInfo {
    /// The id of its star system.
    pub system: String,
    pub star: String,
    /// The server that runs it.
    pub node: String,
    /// The steps that it has stored.
    pub step: u64,
    pub tick: u64,
    pub date: String,
    pub entities: usize,
    pub projectiles: usize,
    /// Those on WebSockets.
    pub clients: usize,
    /// The warp that holds.
    pub warp: f64,
    pub achieved_warp: f64,
    /// The player who asks for no more.
    pub held_by: Option<String>,
    pub paused: bool,
    /// Why it is stalled, if it is.
    pub fault: Option<String>,
}

impl PartitionInfo {
    fn of(stage: &Stage, node: String) -> Self {
        let Stage { partition, audience, fault, .. } = stage;
        let (world, pace) = (partition.world(), stage.pace());
        Self {
            system: partition.system().to_string(),
            star: world.universe().system(partition.system()).star().name().into(),
            node,
            step: partition.steps(),
            tick: world.tick().get(),
            date: world.date().to_string(),
            entities: world.entity_count(),
            projectiles: world.projectile_count(),
            clients: audience.len(),
            warp: pace.warp,
            achieved_warp: partition.clock().achieved_warp(),
            held_by: pace.held_by,
            paused: pace.paused,
            fault: fault.as_ref().map(|fault| fault.error.clone()),
        }
    }
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Snapshot {
    partition: String,
    step: u64,
    tick: u64,
    date: String,
    hash: String,
    /// How many entities the partition has.
    total: usize,
    projectiles: usize,
    /// As `farpoint run --json` gives them.
    #[schema(value_type = Vec<Object>)]
    entities: Vec<Value>,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Events {
    /// Give it as `after` to get those that follow.
    step: u64,
    /// Whether some are missing. The latest 4,096 are kept.
    missed: bool,
    /// As `farpoint run --json` gives them.
    #[schema(value_type = Vec<Object>)]
    events: Vec<Value>,
}

impl Reply {
    pub fn info(self) -> Result<PartitionInfo, Problem> {
        if let Self::Info(info) = self { Ok(*info) } else { Err(misfit()) }
    }

    pub fn found(self) -> Result<Found, Problem> {
        if let Self::Found(found) = self { Ok(found) } else { Err(misfit()) }
    }

    pub fn data(self) -> Result<Value, Problem> {
        if let Self::Data(data) = self { Ok(data) } else { Err(misfit()) }
    }

    pub fn bytes(self) -> Result<Bytes, Problem> {
        if let Self::Bytes(bytes) = self { Ok(bytes) } else { Err(misfit()) }
    }
}

fn misfit() -> Problem {
    Problem::unavailable("another server's answer does not fit the question")
}

impl Local {
    /// Slow answers are worked out beside the partition, at the caller's cost.
    pub async fn answer(
        &self,
        services: &Arc<Services>,
        access: &Access,
        question: Question,
    ) -> Result<Reply, Denial> {
        let world = || self.with(true, |it| (it.partition.world().clone(), it.partition.steps()));
        Ok(match question {
            Question::Info => self.info(services).await?,
            Question::Find(entity) => {
                Reply::Found(self.with(false, move |it| find(it, entity)).await?)
            }
            Question::Query(line) => {
                let ((world, _), own) = (world().await?, Arc::clone(services));
                let query = move || own.interpreter.query(&world, &line);
                let reply = services.compute(access, query).await?.map_err(Problem::from)?;
                Reply::Data(json!({ "text": reply.to_string(), "data": reply }))
            }
            Question::Page { only, offset, limit } => {
                let ((world, step), system) = (world().await?, self.system);
                let page = move || {
                    json!(page(&world, system, step, only, offset..offset.saturating_add(limit)))
                };
                Reply::Data(services.compute(access, page).await?)
            }
            Question::Events(after) => {
                let found = self.with(true, move |Stage { partition, audience, .. }| {
                    (partition.world().clone(), partition.steps(), audience.events_after(after))
                });
                let (world, step, (events, missed)) = found.await?;
                let describe = move || {
                    let events = events.iter().map(|it| json!(event_json(&world, it))).collect();
                    json!(Events { step, missed, events })
                };
                Reply::Data(services.compute(access, describe).await?)
            }
            Question::Save => {
                let (world, _) = world().await?;
                Reply::Bytes(
                    services.compute(access, move || Save::of(&world).to_bytes()).await?.into(),
                )
            }
            Question::Sibling(system) => {
                let image =
                    self.with(false, move |it| it.partition.sibling(system).image()).await?;
                Reply::Bytes(image.to_bytes().into())
            }
            Question::SetPace { warp, paused } => {
                self.change(move |partition| partition.set_standing(warp, paused)).await?;
                self.info(services).await?
            }
            Question::Receive(parcels) => {
                self.change(move |to| parcels.iter().try_for_each(|it| to.receive(it))).await?;
                Reply::Done
            }
        })
    }

    async fn info(&self, services: &Services) -> Result<Reply, Denial> {
        let node = services.backend.node().to_owned();
        self.with(false, |stage| Reply::Info(Box::new(PartitionInfo::of(stage, node)))).await
    }
}

fn find(Stage { partition, .. }: &Stage, entity: EntityRef) -> Found {
    let gone = partition.destination_of(&entity).map_or(Found::Nowhere, Found::LeftFor);
    partition.world().entity(entity).map_or(gone, |it| Found::Here(it.id))
}

fn page(
    world: &World,
    system: SystemId,
    step: u64,
    only: Option<EntityId>,
    places: core::ops::Range<usize>,
) -> Snapshot {
    let ids = world.entities().map(|(id, _)| id).filter(|&id| only.is_none_or(|only| only == id));
    let entities = ids.skip(places.start).take(places.len()).flat_map(|id| world.entity(id));
    Snapshot {
        partition: system.to_string(),
        step,
        tick: world.tick().get(),
        date: world.date().to_string(),
        hash: world.hash().to_string(),
        total: world.entity_count(),
        projectiles: world.projectile_count(),
        entities: entities.map(|it| json!(entity_json(world, &it))).collect(),
    }
}
