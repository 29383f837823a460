//! The routes, and the OpenAPI document that is made from them.

mod call;
mod format;
mod guard;
mod operator;
mod orders;
mod planar;
mod players;
mod reads;
mod sockets;
mod worlds;

use std::sync::Arc;

use axum::Router;
use serde_json::{Value, json};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

pub(crate) use self::format::{Format, JSON};
pub(crate) use self::orders::{Receipt, check_client};
use crate::hub::Hub;
use crate::problem::Problem;

/// The routes that take no token in a header.
const OPEN: [&str; 5] = [
    "/health",
    "/v1/health",
    "/v1/openapi.json",
    "/v1/worlds/{world}/replica",
    "/v1/worlds/{world}/stream",
];

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Farpoint",
        description = "Worlds under /v1, in JSON or MessagePack, and Ymir's planar step."
    ),
    components(schemas(Problem))
)]
struct Description;

fn routes() -> OpenApiRouter<Arc<Hub>> {
    OpenApiRouter::with_openapi(Description::openapi())
        .routes(routes!(worlds::list_worlds, worlds::create_world))
        .routes(routes!(worlds::get_world, worlds::delete_world))
        .routes(routes!(orders::list_verbs))
        .routes(routes!(orders::run_verb))
        .routes(routes!(orders::send_command))
        .routes(routes!(reads::get_snapshot))
        .routes(routes!(reads::get_events))
        .routes(routes!(reads::get_save))
        .routes(routes!(reads::get_recording))
        .routes(routes!(players::list_players))
        .routes(routes!(players::put_player, players::delete_player))
        .routes(routes!(sockets::open_replica))
        .routes(routes!(sockets::open_stream))
        .routes(routes!(operator::get_health))
        .routes(routes!(operator::get_openapi))
        .routes(routes!(operator::get_metrics))
        .routes(routes!(operator::get_page))
        .routes(routes!(planar::ymir_health))
        .routes(routes!(planar::ymir_provider))
        .routes(routes!(planar::ymir_state))
        .routes(routes!(planar::ymir_surface))
        .routes(routes!(planar::ymir_step))
}

pub(crate) fn router(hub: &Arc<Hub>) -> Router {
    let no_route = || async {
        Problem::missing("there is no such route, or not with this method")
            .with_help("/v1/openapi.json lists them")
    };
    Router::from(routes())
        .fallback(no_route)
        .method_not_allowed_fallback(no_route)
        .layer(axum::middleware::from_fn_with_state(Arc::clone(hub), guard::guard))
        .with_state(Arc::clone(hub))
}

/// The routes' own document, with what they all share: errors, tokens and MessagePack.
pub(crate) fn document() -> Value {
    let mut document = json!(routes().into_openapi());
    document["components"]["securitySchemes"] =
        json!({ "token": { "type": "http", "scheme": "bearer" } });
    let problem = json!({
        "description": "400 malformed, 401 no such token, 403 not the caller's, 404, 409, 413 too large, \
            415, 422 refused, 429 too often, or 503 try again",
        "content": { "application/json": { "schema": { "$ref": "#/components/schemas/Problem" } } },
    });
    for (path, methods) in document["paths"].as_object_mut().into_iter().flatten() {
        for operation in methods.as_object_mut().into_iter().flat_map(|it| it.values_mut()) {
            if path.starts_with("/v1/worlds") || path == "/v1/verbs" {
                offer_message_pack(operation);
            }
            if !OPEN.contains(&path.as_str()) {
                operation["security"] = json!([{ "token": [] }]);
            }
            operation["responses"]["default"] = problem.clone();
        }
    }
    document
}

fn offer_message_pack(part: &mut Value) {
    let Some(fields) = part.as_object_mut() else { return };
    match fields.get("application/json").cloned() {
        Some(json) => drop(fields.insert(format::MESSAGE_PACK.into(), json)),
        None => fields.values_mut().for_each(offer_message_pack),
    }
}
