//! Opening WebSockets. The token comes in the hello, since a browser cannot set a header.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, Request, State};
use tungstenite::handshake::server::create_response_with_body;

use super::call::Answer;
use crate::hub::Hub;
use crate::problem::Problem;
use crate::socket::{Dialect, Full, Thin, Wire, serve};

fn open<D: Dialect>(hub: Arc<Hub>, world: String, request: Request) -> Answer {
    let response = create_response_with_body(&request, Body::empty)
        .map_err(|why| Problem::malformed(format!("this route is a WebSocket: {why}")))?;
    let place = Arc::clone(&hub.sockets).try_acquire_owned().map_err(|_| {
        let limit = hub.limits().connections;
        Problem::unavailable(format!("too many connections: this server's limit is {limit}"))
    })?;
    tokio::spawn(async move {
        if let Ok(connection) = hyper::upgrade::on(request).await {
            serve::<D>(Wire::new(connection, hub.limits().message_bytes).await, hub, world).await;
        }
        drop(place);
    });
    Ok(response)
}

/// The WebSocket of a full client, which is sent the world and then its commands.
#[utoipa::path(get, path = "/v1/worlds/{world}/replica", params(("world" = String, Path)), responses((status = 101)))]
pub(super) async fn open_replica(
    State(hub): State<Arc<Hub>>,
    Path(world): Path<String>,
    request: Request,
) -> Answer {
    open::<Full>(hub, world, request)
}

/// The WebSocket of a thin client, which is sent the states and events near a point.
#[utoipa::path(get, path = "/v1/worlds/{world}/stream", params(("world" = String, Path)), responses((status = 101)))]
pub(super) async fn open_stream(
    State(hub): State<Arc<Hub>>,
    Path(world): Path<String>,
    request: Request,
) -> Answer {
    open::<Thin>(hub, world, request)
}
