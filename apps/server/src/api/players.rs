//! Letting players in.

use axum::http::StatusCode;
use axum::response::IntoResponse;
use farpoint::EntityId;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::call::{Answer, Call, to_the_end};
use crate::problem::Problem;

const CRAFTS: usize = 1024;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Grant {
    /// The craft that the player may fly, by name or id. Its clients follow the first.
    crafts: Vec<String>,
}

#[derive(Serialize, ToSchema)]
struct PlayerInfo {
    name: String,
    /// By id.
    crafts: Vec<String>,
    /// Given once, when the player is made. The server keeps only its digest.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<String>,
}

impl PlayerInfo {
    fn new(name: &str, crafts: &[EntityId], token: Option<String>) -> Self {
        Self { name: name.into(), crafts: crafts.iter().map(ToString::to_string).collect(), token }
    }
}

/// Lists a world's players.
#[utoipa::path(get, path = "/v1/worlds/{world}/players", params(("world" = String, Path)), responses((status = 200, body = Vec<PlayerInfo>)))]
pub(super) async fn list_players(call: Call) -> Answer {
    let players = call.realm().await?.players();
    call.reply(&Vec::from_iter(
        players.iter().map(|it| PlayerInfo::new(&it.name, &it.crafts, None)),
    ))
}

/// Makes a player, or changes its craft. It is the operator's.
#[utoipa::path(put, path = "/v1/worlds/{world}/players/{player}", params(("world" = String, Path), ("player" = String, Path)), request_body = Grant, responses((status = 200, body = PlayerInfo)))]
pub(super) async fn put_player(call: Call) -> Answer {
    call.access.check_is_operator("changing a player")?;
    let (realm, grant, name) =
        (call.realm().await?, call.body::<Grant>()?, call.name("player").to_owned());
    if grant.crafts.len() > CRAFTS {
        return Err(Problem::too_many("craft for one player", CRAFTS));
    }
    let mut crafts = Vec::new();
    for craft in &grant.crafts {
        crafts.push(realm.locate(&craft.as_str().into()).await?.1);
    }
    let granted = async move {
        let token = realm.grant(&name, crafts.clone()).await?;
        Ok(PlayerInfo::new(&name, &crafts, token))
    };
    call.reply(&to_the_end(granted).await?)
}

/// Revokes a player's token. Its craft stay. It is the operator's.
#[utoipa::path(delete, path = "/v1/worlds/{world}/players/{player}", params(("world" = String, Path), ("player" = String, Path)), responses((status = 204)))]
pub(super) async fn delete_player(call: Call) -> Answer {
    call.access.check_is_operator("removing a player")?;
    let (realm, name) = (call.realm().await?, call.name("player").to_owned());
    to_the_end(async move { realm.revoke(&name).await }).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
