//! What every request passes through: the checks that keep web pages out, and the log.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use axum::body::HttpBody;
use axum::extract::{MatchedPath, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::config::Config;
use crate::hub::Hub;
use crate::problem::Problem;

pub(super) async fn guard(State(hub): State<Arc<Hub>>, request: Request, next: Next) -> Response {
    let route = request.extensions().get().map_or("other", MatchedPath::as_str).to_owned();
    let (method, began) = (request.method().clone(), Instant::now());
    let has_body = !request.body().is_end_stream();
    let mut response = match check(request.headers(), &hub.services.config) {
        Err(problem) => problem.into_response(),
        Ok(None) => next.run(request).await,
        Ok(Some(origin)) => {
            let response = match method {
                Method::OPTIONS => StatusCode::NO_CONTENT.into_response(),
                _ => next.run(request).await,
            };
            let terms = [
                (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST, PUT, DELETE"),
                (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type"),
                (header::VARY, "origin"),
            ];
            ([(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin)], terms, response).into_response()
        }
    };
    let (status, headers) = (response.status(), response.headers_mut());
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    if route == "/" && status == StatusCode::UNAUTHORIZED {
        headers
            .insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Basic realm=\"Farpoint\""));
    }
    // All but the engine's refusals may leave a body unread, which ends the connection. A client
    // that is not told would send its next request there.
    if has_body && status.as_u16() >= 400 && status != StatusCode::UNPROCESSABLE_ENTITY {
        headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    let ms = began.elapsed().as_secs_f64() * 1e3;
    tracing::debug!(%method, route, status = status.as_u16(), ms, "request");
    let labels = [("route", route), ("status", status.as_str().into())];
    hub.services.metrics.requests.get_or_create(&labels).inc();
    response
}

/// Gives the origin of a page elsewhere that is allowed to call.
fn check(headers: &HeaderMap, config: &Config) -> Result<Option<HeaderValue>, Problem> {
    let text = |name| headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or("?"));
    let host = text(header::HOST).unwrap_or_default();
    // A page can point a name of its own at this machine, but not an address.
    let is_ours = host.parse::<Authority>().is_ok_and(|authority| {
        let name = authority.host();
        let mut names = config.hosts.iter().map(String::as_str).chain(["localhost"]);
        name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
            || names.any(|it| it.eq_ignore_ascii_case(name))
    });
    if !is_ours {
        return Err(Problem::forbidden(format!(
            "this server does not answer to the host {host:?}"
        ))
        .with_help("its operator can allow one with --allow-host"));
    }
    match text(header::ORIGIN) {
        Some(origin)
            if config
                .origins
                .iter()
                .any(|it| it.trim_end_matches('/').eq_ignore_ascii_case(origin)) =>
        {
            Ok(headers.get(header::ORIGIN).cloned())
        }
        Some(origin) if origin.split_once("://").is_none_or(|(_, own)| own != host) => {
            Err(Problem::forbidden(format!("pages of {origin:?} may not call this server"))
                .with_help("its operator can allow them with --allow-origin"))
        }
        // Links and images send no origin, but a browser says whose they are.
        None if text(header::HeaderName::from_static("sec-fetch-site"))
            .is_some_and(|it| it.ends_with("-site"))
            && text(header::HeaderName::from_static("sec-fetch-dest")) != Some("document") =>
        {
            Err(Problem::forbidden("other sites' pages may not load from this server"))
        }
        _ => Ok(None),
    }
}
