//! What is there for whoever runs the server.

use std::sync::{Arc, LazyLock};

use axum::extract::State;
use axum::http::header;
use axum::response::{Html, IntoResponse};
use serde::Serialize;
use utoipa::ToSchema;

use super::call::{Answer, Call, encoded};
use super::worlds::WorldInfo;
use super::{Format, JSON};
use crate::hub::Hub;
use crate::partition::PartitionInfo;
use crate::problem::Problem;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Serialize, ToSchema)]
struct Health {
    ok: bool,
    version: &'static str,
    /// Of full clients.
    protocol: u8,
}

/// Answers 200, or 503 while any of its partitions cannot store its steps, or it is cut off from its cluster.
#[utoipa::path(get, path = "/v1/health", responses((status = 200, body = Health)))]
pub(super) async fn get_health(State(hub): State<Arc<Hub>>) -> Answer {
    if hub.services.metrics.stalled.get() > 0 {
        return Err(Problem::unavailable("a partition is stalled").with_help("/v1/worlds says why"));
    }
    hub.services.backend.trouble().map_or(Ok(()), Err)?;
    let (version, protocol) = (env!("CARGO_PKG_VERSION"), farpoint::net::host::PROTOCOL);
    Ok(encoded(Format::Json, &Health { ok: true, version, protocol }))
}

/// This document.
#[utoipa::path(get, path = "/v1/openapi.json", responses((status = 200, body = Object)))]
pub(super) async fn get_openapi() -> impl IntoResponse {
    static DOCUMENT: LazyLock<String> = LazyLock::new(crate::openapi);
    ([(header::CONTENT_TYPE, JSON)], DOCUMENT.as_str())
}

/// Metrics for Prometheus. They are the operator's.
#[utoipa::path(get, path = "/metrics", responses((status = 200, content_type = "application/openmetrics-text", body = String)))]
pub(super) async fn get_metrics(call: Call) -> Answer {
    call.access.check_is_operator("reading metrics")?;
    Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], call.hub.services.metrics.text()).into_response())
}

/// The operator's page. A browser asks for the token as a password.
#[utoipa::path(get, path = "/", responses((status = 200, content_type = "text/html", body = String)))]
pub(super) async fn get_page(call: Call) -> Answer {
    call.access.check_is_operator("this page")?;
    let worlds = WorldInfo::all(call.hub.realms()).await?;
    let rows =
        worlds.iter().flat_map(|world| world.partitions.iter().map(|it| row(&world.name, it)));
    let metrics = &call.hub.services.metrics;
    let totals = format!(
        "Version {}. Since it started, {} commands taken and {} refused.",
        env!("CARGO_PKG_VERSION"),
        metrics.taken.get(),
        metrics.refused.get()
    );
    let page = include_str!("operator.html")
        .replace("{totals}", &totals)
        .replace("{rows}", &String::from_iter(rows));
    let policy = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";
    Ok(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
}

fn row(world: &str, it: &PartitionInfo) -> String {
    let state = match (&it.fault, it.paused, &it.held_by) {
        (Some(fault), ..) => format!("Stalled: {fault}"),
        (_, true, _) => "Paused".into(),
        (.., Some(player)) => format!("Held by {player}"),
        _ => "Running".into(),
    };
    let counts = [it.tick, it.entities as u64, it.projectiles as u64, it.clients as u64];
    let cells = [world.into(), it.star.clone(), it.date.clone(), state].into_iter();
    let cells = cells.chain(counts.map(|count| count.to_string()));
    let cells = cells.chain([it.warp.to_string(), format!("{:.2}", it.achieved_warp)]);
    let cell = |text: String| format!("<td>{}", text.replace('&', "&amp;").replace('<', "&lt;"));
    format!("<tr>{}\n", String::from_iter(cells.map(cell)))
}
