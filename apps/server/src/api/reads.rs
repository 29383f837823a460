//! Snapshots, events, saves and recordings.

use axum::http::header;
use axum::response::IntoResponse;
use farpoint::Save;
use farpoint::harness::{entity_json, event_json};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::{IntoParams, ToSchema};

use super::call::{Answer, Call, encoded};
use crate::partition::restore;
use crate::problem::Problem;
use crate::store::Reach;

/// The entities in one answer: by default, and at most.
const PAGE: (usize, usize) = (1000, 10_000);

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Which {
    /// A star or a body. By default, where the caller's first craft is, or where the world began.
    partition: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Page {
    /// A star or a body.
    partition: Option<String>,
    /// One entity alone, by name or id, wherever it is.
    entity: Option<String>,
    /// The entities to pass over, in id order.
    offset: Option<usize>,
    /// The most to give: 1,000 by default, and up to 10,000.
    limit: Option<usize>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct Since {
    /// A star or a body.
    partition: Option<String>,
    /// The `step` of an earlier answer.
    after: Option<u64>,
}

#[derive(Serialize, ToSchema)]
struct Snapshot {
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
struct Events {
    /// Give it as `after` to get those that follow.
    step: u64,
    /// Whether some are missing. The latest 4,096 are kept.
    missed: bool,
    /// As `farpoint run --json` gives them.
    #[schema(value_type = Vec<Object>)]
    events: Vec<Value>,
}

/// Gives a partition's entities on its latest stored tick.
#[utoipa::path(get, path = "/v1/worlds/{world}/snapshot", params(("world" = String, Path), Page), responses((status = 200, body = Snapshot)))]
pub(super) async fn get_snapshot(call: Call) -> Answer {
    let Page { partition, entity, offset, limit } = call.query()?;
    if limit.is_some_and(|limit| limit > PAGE.1) {
        return Err(Problem::too_many("entities in one answer", PAGE.1).with_help("use `offset`"));
    }
    let (handle, only) = match entity {
        Some(entity) => call.realm()?.place_of(&call.access, Some(&entity.as_str().into())).await?,
        None => (call.partition(partition.as_deref(), false).await?, None),
    };
    let (world, step) =
        handle.with(|it| (it.partition.world().clone(), it.partition.steps())).await?;
    let format = call.format();
    let describe = move || {
        let ids =
            world.entities().map(|(id, _)| id).filter(|&id| only.is_none_or(|only| only == id));
        let page = ids.skip(offset.unwrap_or(0)).take(limit.unwrap_or(PAGE.0));
        let snapshot = Snapshot {
            partition: handle.system.to_string(),
            step,
            tick: world.tick().get(),
            date: world.date().to_string(),
            hash: world.hash().to_string(),
            total: world.entity_count(),
            projectiles: world.projectile_count(),
            entities: page
                .flat_map(|id| world.entity(id))
                .map(|it| json!(entity_json(&world, &it)))
                .collect(),
        };
        encoded(format, &snapshot)
    };
    call.hub.compute(&call.access, describe).await
}

/// Gives a partition's latest events, oldest first.
#[utoipa::path(get, path = "/v1/worlds/{world}/events", params(("world" = String, Path), Since), responses((status = 200, body = Events)))]
pub(super) async fn get_events(call: Call) -> Answer {
    let Since { partition, after } = call.query()?;
    let handle = call.partition(partition.as_deref(), false).await?;
    let found = handle.with(move |stage| {
        let events = stage.audience.events_after(after.unwrap_or(0));
        (stage.partition.world().clone(), stage.partition.steps(), events)
    });
    let ((world, step, (events, missed)), format) = (found.await?, call.format());
    let describe = move || {
        let events = events.iter().map(|event| json!(event_json(&world, event))).collect();
        encoded(format, &Events { step, missed, events })
    };
    call.hub.compute(&call.access, describe).await
}

/// Downloads a partition as a save.
#[utoipa::path(get, path = "/v1/worlds/{world}/save", params(("world" = String, Path), Which), responses((status = 200, content_type = "application/octet-stream", body = String)))]
pub(super) async fn get_save(call: Call) -> Answer {
    let handle = call.partition(call.query::<Which>()?.partition.as_deref(), false).await?;
    let save = handle.with(|stage| Save::of(stage.partition.world())).await?;
    download(&call, "save", call.hub.compute(&call.access, move || save.to_bytes()).await?)
}

/// Downloads a recording of a partition, from its oldest snapshot. It is the operator's.
#[utoipa::path(get, path = "/v1/worlds/{world}/recording", params(("world" = String, Path), Which), responses((status = 200, content_type = "application/octet-stream", body = String)))]
pub(super) async fn get_recording(call: Call) -> Answer {
    call.access.check_is_operator("a recording")?;
    let handle = call.partition(call.query::<Which>()?.partition.as_deref(), false).await?;
    let key = call.realm()?.key(handle.system);
    let (partition, records) = restore(&call.hub.services, &key, Reach::Oldest).await?;
    let record =
        move || partition.record(records.iter().map(Vec::as_slice)).map(|it| it.to_bytes());
    download(
        &call,
        "rec",
        call.hub.compute(&call.access, record).await?.map_err(Problem::conflict)?,
    )
}

fn download(call: &Call, ending: &str, bytes: Vec<u8>) -> Answer {
    let name = format!("attachment; filename=\"{}.{ending}\"", call.realm()?.name);
    let kind = [(header::CONTENT_TYPE, "application/octet-stream")];
    Ok((kind, [(header::CONTENT_DISPOSITION, name)], bytes).into_response())
}
