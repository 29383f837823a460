//! What a caller is told when a request fails.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use farpoint::harness;
use serde::Serialize;
use utoipa::ToSchema;

use crate::store::StoreError;

/// Why a request failed. It is always JSON.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct Problem {
    #[serde(skip)]
    pub status: StatusCode,
    /// Always false.
    ok: bool,
    /// The cause.
    pub error: String,
    /// What to do about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
}

macro_rules! kinds {
    ($($name:ident $status:ident)+) => {
        $(pub fn $name(error: impl ToString) -> Self { Self::new(StatusCode::$status, error) })+
    };
}

impl Problem {
    pub fn new(status: StatusCode, error: impl ToString) -> Self {
        Self { status, ok: false, error: error.to_string(), help: None }
    }

    kinds! {
        malformed BAD_REQUEST
        unknown_caller UNAUTHORIZED
        forbidden FORBIDDEN
        missing NOT_FOUND
        conflict CONFLICT
        refused UNPROCESSABLE_ENTITY
        unavailable SERVICE_UNAVAILABLE
    }

    pub fn too_many(what: &str, limit: usize) -> Self {
        Self::refused(format!("too many {what}: this server's limit is {limit}"))
    }

    pub fn with_help(self, help: impl ToString) -> Self {
        Self { help: Some(help.to_string()), ..self }
    }

    /// Whether the fault is the server's, and not the request's.
    pub fn is_outage(&self) -> bool {
        self.status == StatusCode::SERVICE_UNAVAILABLE
    }

    /// Whether the same request may work in a moment.
    pub fn is_passing(&self) -> bool {
        self.is_outage() || self.status == StatusCode::TOO_MANY_REQUESTS
    }
}

impl core::fmt::Display for Problem {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.write_str(&self.error)?;
        self.help.as_ref().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl From<harness::Error> for Problem {
    fn from(error: harness::Error) -> Self {
        let place = error.line().map(|line| format!("line {line}: ")).unwrap_or_default();
        Self { help: error.help().map(Into::into), ..Self::refused(place + error.message()) }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        Self::unavailable(format!("the server cannot use its storage: {error}"))
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let advice = match self.status {
            StatusCode::UNAUTHORIZED => Some([(header::WWW_AUTHENTICATE, "Bearer")]),
            _ => self.is_passing().then_some([(header::RETRY_AFTER, "1")]),
        };
        let body = serde_json::to_string(&self).unwrap_or_default();
        (self.status, advice, [(header::CONTENT_TYPE, crate::api::JSON)], body).into_response()
    }
}

/// A problem between servers, where its status is part of it.
pub(crate) mod relayed {
    use axum::http::StatusCode;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Problem;

    pub fn serialize<S: Serializer>(problem: &Problem, serializer: S) -> Result<S::Ok, S::Error> {
        (problem.status.as_u16(), &problem.error, &problem.help).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Problem, D::Error> {
        let (status, error, help): (u16, String, _) = Deserialize::deserialize(deserializer)?;
        let status = StatusCode::from_u16(status).map_err(serde::de::Error::custom)?;
        Ok(Problem { help, ..Problem::new(status, error) })
    }
}
