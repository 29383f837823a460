//! Snapshots, events, saves and recordings.

use axum::http::header;
use axum::response::IntoResponse;
use bytes::Bytes;
use serde::Deserialize;
use utoipa::IntoParams;

use super::call::{Answer, Call};
use crate::partition::{Events, Question, Snapshot, restore};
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

/// Gives a partition's entities on its latest stored tick.
#[utoipa::path(get, path = "/v1/worlds/{world}/snapshot", params(("world" = String, Path), Page), responses((status = 200, body = Snapshot)))]
pub(super) async fn get_snapshot(call: Call) -> Answer {
    let Page { partition, entity, offset, limit } = call.query()?;
    if limit.is_some_and(|limit| limit > PAGE.1) {
        return Err(Problem::too_many("entities in one answer", PAGE.1).with_help("use `offset`"));
    }
    let (handle, only) = match entity {
        Some(entity) => {
            call.realm().await?.place_of(&call.access, Some(&entity.as_str().into())).await?
        }
        None => (call.partition(partition.as_deref(), false).await?, None),
    };
    let (offset, limit) = (offset.unwrap_or(0), limit.unwrap_or(PAGE.0));
    call.reply(&handle.ask(&call.access, Question::Page { only, offset, limit }).await?.data()?)
}

/// Gives a partition's latest events, oldest first.
#[utoipa::path(get, path = "/v1/worlds/{world}/events", params(("world" = String, Path), Since), responses((status = 200, body = Events)))]
pub(super) async fn get_events(call: Call) -> Answer {
    let Since { partition, after } = call.query()?;
    let handle = call.partition(partition.as_deref(), false).await?;
    call.reply(&handle.ask(&call.access, Question::Events(after.unwrap_or(0))).await?.data()?)
}

/// Downloads a partition as a save.
#[utoipa::path(get, path = "/v1/worlds/{world}/save", params(("world" = String, Path), Which), responses((status = 200, content_type = "application/octet-stream", body = String)))]
pub(super) async fn get_save(call: Call) -> Answer {
    let handle = call.partition(call.query::<Which>()?.partition.as_deref(), false).await?;
    download(&call, "save", handle.ask(&call.access, Question::Save).await?.bytes()?)
}

/// Downloads a recording of a partition, from its oldest snapshot. It is the operator's.
#[utoipa::path(get, path = "/v1/worlds/{world}/recording", params(("world" = String, Path), Which), responses((status = 200, content_type = "application/octet-stream", body = String)))]
pub(super) async fn get_recording(call: Call) -> Answer {
    call.access.check_is_operator("a recording")?;
    let handle = call.partition(call.query::<Which>()?.partition.as_deref(), false).await?;
    let (key, services) = (handle.realm.key(handle.system), &call.hub.services);
    let history = services.backend.load(&key, Reach::Oldest).await?;
    let history = history.ok_or_else(|| Problem::unavailable("the partition is being made"))?;
    let partition = restore(services, &key, &history.image)?;
    let record =
        move || partition.record(history.records.iter().map(|it| &it[..])).map(|it| it.to_bytes());
    let bytes = services.compute(&call.access, record).await?.map_err(Problem::conflict)?;
    download(&call, "rec", bytes.into())
}

fn download(call: &Call, ending: &str, bytes: Bytes) -> Answer {
    let name = format!("attachment; filename=\"{}.{ending}\"", call.name("world"));
    let kind = [(header::CONTENT_TYPE, "application/octet-stream")];
    Ok((kind, [(header::CONTENT_DISPOSITION, name)], bytes).into_response())
}
