//! Making, listing and deleting worlds.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::IntoResponse;
use farpoint::{Scenario, Session};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::call::{Answer, Call, to_the_end};
use crate::hub::check_name;
use crate::partition::{PartitionInfo, Question};
use crate::problem::Problem;
use crate::realm::Realm;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct NewWorld {
    /// 1 to 64 letters, digits, `-` or `_`.
    name: String,
    /// A built-in scenario. The default is `orbit`.
    scenario: Option<String>,
    /// The text of a scenario file, in place of that.
    toml: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct WorldInfo {
    pub name: String,
    /// Those that are running. The first is the one that it began with.
    pub partitions: Vec<PartitionInfo>,
    /// How many more are stored: empty ones, and any that are between two servers.
    pub resting: usize,
}

impl WorldInfo {
    async fn of(realm: &Arc<Realm>) -> Result<Self, Problem> {
        let services = &realm.services;
        let home = realm.partition(realm.home).ask(&services.operator, Question::Info).await?;
        let (answers, _) = realm.ask_all(&Question::Info).await;
        let others = answers.into_iter().filter(|(system, _)| *system != realm.home);
        let replies = [home].into_iter().chain(others.map(|(_, reply)| reply));
        let partitions = replies.map(|reply| reply.info()).collect::<Result<Vec<_>, _>>()?;
        let resting = services.backend.leases(&realm.id).len().saturating_sub(partitions.len());
        Ok(Self { name: realm.name.clone(), partitions, resting })
    }

    pub async fn all(realms: impl IntoIterator<Item = Arc<Realm>>) -> Result<Vec<Self>, Problem> {
        let mut worlds = Vec::new();
        for realm in realms {
            worlds.push(Self::of(&realm).await?);
        }
        Ok(worlds)
    }
}

/// Lists the worlds that the caller may enter.
#[utoipa::path(get, path = "/v1/worlds", responses((status = 200, body = Vec<WorldInfo>)))]
pub(super) async fn list_worlds(call: Call) -> Answer {
    let mut realms = call.hub.realms();
    realms.retain(|realm| call.access.may_enter(&realm.name));
    call.reply(&WorldInfo::all(realms).await?)
}

/// Makes a world from a scenario. It is the operator's.
#[utoipa::path(post, path = "/v1/worlds", request_body = NewWorld, responses((status = 201, body = WorldInfo)))]
pub(super) async fn create_world(call: Call) -> Answer {
    call.access.check_is_operator("making a world")?;
    let NewWorld { name, scenario, toml } = call.body()?;
    check_name("a world", &name)?;
    let services = Arc::clone(&call.hub.services);
    let build = move || {
        let config = &services.config;
        let text = match (scenario, toml) {
            (Some(_), Some(_)) => {
                return Err(Problem::refused("give `scenario` or `toml`, and not both"));
            }
            (_, Some(text)) => text,
            (name, None) => Scenario::built_in(name.as_deref().unwrap_or("orbit"))?.source().into(),
        };
        let builder = Session::builder().library(config.library.clone());
        let builder =
            config.game.iter().cloned().fold(builder, |builder, game| builder.rules(game));
        let builder = config.verbs.iter().fold(builder, |builder, &verb| builder.verb(verb));
        Ok(builder.open(&Scenario::parse_with(&text, &config.library)?)?.world().clone())
    };
    let (world, hub) =
        (call.hub.services.compute(&call.access, build).await??, Arc::clone(&call.hub));
    let create = async move {
        match hub.create(&name, world).await? {
            true => hub.realm(&name).await,
            false => Err(Problem::conflict(format!("there is already a world {name:?}"))),
        }
    };
    let realm = to_the_end(create).await?;
    Ok((StatusCode::CREATED, call.reply(&WorldInfo::of(&realm).await?)?).into_response())
}

/// Shows a world's partitions.
#[utoipa::path(get, path = "/v1/worlds/{world}", params(("world" = String, Path)), responses((status = 200, body = WorldInfo)))]
pub(super) async fn get_world(call: Call) -> Answer {
    call.reply(&WorldInfo::of(&call.realm().await?).await?)
}

/// Deletes a world for good. It is the operator's.
#[utoipa::path(delete, path = "/v1/worlds/{world}", params(("world" = String, Path)), responses((status = 204)))]
pub(super) async fn delete_world(call: Call) -> Answer {
    call.access.check_is_operator("deleting a world")?;
    let (hub, name) = (Arc::clone(&call.hub), call.name("world").to_owned());
    to_the_end(async move { hub.delete(&name).await }).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
