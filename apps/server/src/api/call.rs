//! What every handler starts from: the caller, the path's names, the query and the body.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::extract::{FromRequest, FromRequestParts, Path, Query, Request};
use axum::http::request::Parts;
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use base64::Engine;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Format;
use crate::access::Access;
use crate::hub::Hub;
use crate::problem::Problem;
use crate::realm::{Handle, Realm};

/// For a body to arrive.
const BODY_TIME: Duration = Duration::from_secs(30);

pub(super) type Answer = Result<Response, Problem>;

/// A request from a known caller who is within its rate.
pub(super) struct Call {
    pub hub: Arc<Hub>,
    pub access: Access,
    head: Parts,
    names: BTreeMap<String, String>,
    pub bytes: Bytes,
}

impl FromRequest<Arc<Hub>> for Call {
    type Rejection = Problem;

    async fn from_request(request: Request, hub: &Arc<Hub>) -> Result<Self, Problem> {
        let (mut head, body) = request.into_parts();
        let access = hub.identify(token(&head)?.as_deref()).await?;
        access.allowance.take()?;
        let names = Path::from_request_parts(&mut head, hub).await.map_err(Problem::malformed)?.0;
        let limits = hub.limits();
        let limit = if access.player.is_some() { limits.message_bytes } else { limits.body_bytes };
        let bytes = read(&head, body, limit).await?;
        Ok(Self { hub: Arc::clone(hub), access, head, names, bytes })
    }
}

fn text(head: &Parts, name: HeaderName) -> Option<&str> {
    head.headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// A browser keeps a password and sends it unasked, so that serves for the operator's page alone.
fn token(head: &Parts) -> Result<Option<String>, Problem> {
    let Some(given) = text(head, header::AUTHORIZATION) else { return Ok(None) };
    let password = |text: &str| {
        let pair = String::from_utf8(base64::prelude::BASE64_STANDARD.decode(text).ok()?).ok()?;
        Some(pair.split_once(':')?.1.to_owned())
    };
    let found =
        given.split_once(' ').and_then(|(scheme, rest)| match &*scheme.to_ascii_lowercase() {
            "bearer" => Some(rest.trim().to_owned()),
            "basic" if head.uri.path() == "/" => password(rest.trim()),
            _ => None,
        });
    found.map(Some).ok_or_else(|| Problem::unknown_caller("write `Authorization: Bearer TOKEN`"))
}

async fn read(head: &Parts, body: Body, limit: usize) -> Result<Bytes, Problem> {
    let too_large = || {
        let error = format!("the body is too large: this server's limit is {limit} bytes");
        Problem::new(StatusCode::PAYLOAD_TOO_LARGE, error)
    };
    let stated = text(head, header::CONTENT_LENGTH).and_then(|length| length.parse::<u64>().ok());
    if stated.is_some_and(|length| length > limit as u64) {
        return Err(too_large());
    }
    let bytes = tokio::time::timeout(BODY_TIME, axum::body::to_bytes(body, limit)).await;
    let late = Problem::new(StatusCode::REQUEST_TIMEOUT, "the body did not arrive in 30 s");
    bytes.or(Err(late))?.map_err(|_| too_large())
}

impl Call {
    /// A part of the path.
    pub fn name(&self, part: &str) -> &str {
        &self.names[part]
    }

    pub fn query<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        Query::try_from_uri(&self.head.uri).map(|query| query.0).map_err(Problem::malformed)
    }

    /// A page can send the other types without asking first, so they are refused.
    pub fn body<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let format =
            text(&self.head, header::CONTENT_TYPE).and_then(Format::named).ok_or_else(|| {
                let error = "the Content-Type must be application/json or application/msgpack";
                Problem::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, error)
            })?;
        format.read(&self.bytes)
    }

    /// What the caller accepts, or else what it sent.
    pub fn format(&self) -> Format {
        let named = |name| text(&self.head, name).and_then(Format::named);
        named(header::ACCEPT).or(named(header::CONTENT_TYPE)).unwrap_or_default()
    }

    pub fn reply(&self, value: &impl Serialize) -> Answer {
        Ok(encoded(self.format(), value))
    }

    pub async fn realm(&self) -> Result<Arc<Realm>, Problem> {
        self.hub.enter(self.name("world"), &self.access).await
    }

    /// The partition of a star or a body, or else the caller's own. It is made only for the operator's
    /// order.
    pub async fn partition(&self, named: Option<&str>, makes: bool) -> Result<Handle, Problem> {
        let realm = self.realm().await?;
        let Some(name) = named else { return Ok(realm.place_of(&self.access, None).await?.0) };
        let system = realm.system_named(name).await?;
        if !makes || self.access.player.is_some() {
            return realm.existing(system).await;
        }
        realm.check_room_for(system).map(|()| realm.partition(system))
    }
}

pub(super) fn encoded(format: Format, value: &impl Serialize) -> Response {
    ([(header::CONTENT_TYPE, format.content_type())], format.write(value)).into_response()
}

/// Does a change that must not stop halfway if its caller hangs up.
pub(super) async fn to_the_end<T: Send + 'static>(
    change: impl Future<Output = Result<T, Problem>> + Send + 'static,
) -> Result<T, Problem> {
    tokio::spawn(change).await.map_err(Problem::unavailable)?
}
