//! Ymir's five routes. They hold no state.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use farpoint::swarm::planar::Stepper;
use farpoint::swarm::planar::json::{Reply, Request};

use super::JSON;
use super::call::{Answer, Call};
use crate::problem::Problem;
use crate::ymir;

fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, JSON)], text).into_response()
}

/// Ymir's health check.
#[utoipa::path(get, path = "/health", responses((status = 200, body = Object)))]
pub(super) async fn ymir_health() -> Response {
    json(ymir::health())
}

/// Ymir's provider advertisement.
#[utoipa::path(get, path = "/provider-advertisement", responses((status = 200, body = Object)))]
pub(super) async fn ymir_provider(_: Call) -> Response {
    json(ymir::provider())
}

/// Ymir's operator state.
#[utoipa::path(get, path = "/operator-state", responses((status = 200, body = Object)))]
pub(super) async fn ymir_state(_: Call) -> Response {
    json(ymir::operator_state())
}

/// Ymir's operator surface.
#[utoipa::path(get, path = "/eve/operator", responses((status = 200, body = Object)))]
pub(super) async fn ymir_surface(_: Call) -> Response {
    json(ymir::operator_surface())
}

/// One planar step: `{deltaTime, world}` in, and `{world, contacts}` out.
#[utoipa::path(post, path = "/simulate/step", request_body = Object, responses((status = 200, body = Object)))]
pub(super) async fn ymir_step(call: Call) -> Answer {
    let (bytes, most) = (call.bytes.clone(), call.hub.limits().planar_contacts);
    let step = move || {
        let text = str::from_utf8(&bytes).or(Err(Problem::malformed("the body is not UTF-8")))?;
        let mut request =
            Request::parse(text.trim_start_matches('\u{feff}')).map_err(Problem::malformed)?;
        let mut stepper = Stepper::default();
        let contacts = request.step(&mut stepper).map_err(Problem::refused)?;
        if contacts.len() > most {
            return Err(Problem::too_many("contacts", most));
        }
        Ok(json(Reply::new(&request.world, contacts).to_string()))
    };
    call.hub.services.compute(&call.access, step).await?
}
