//! Making, listing and deleting worlds.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::IntoResponse;
use farpoint::{Scenario, Session};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::call::{Answer, Call, to_the_end};
use crate::hub::check_name;
use crate::partition::Stage;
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
    /// The first is the one that it began with.
    pub partitions: Vec<PartitionInfo>,
}

#[derive(Serialize, ToSchema)]
pub(super) struct PartitionInfo {
    /// The id of its star system.
    pub system: String,
    pub star: String,
    /// The steps that it has stored.
    pub step: u64,
    pub tick: u64,
    pub date: String,
    pub entities: usize,
    pub projectiles: usize,
    /// Those on WebSockets.
    pub clients: usize,
    /// The warp that holds.
    pub warp: f64,
    pub achieved_warp: f64,
    /// The player who asks for no more.
    pub held_by: Option<String>,
    pub paused: bool,
    /// Why it is stalled, if it is.
    pub fault: Option<String>,
}

impl PartitionInfo {
    pub fn of(Stage { partition, votes, audience, fault }: &mut Stage) -> Self {
        let (world, pace) = (partition.world(), votes.pace());
        Self {
            system: partition.system().to_string(),
            star: world.universe().system(partition.system()).star().name().into(),
            step: partition.steps(),
            tick: world.tick().get(),
            date: world.date().to_string(),
            entities: world.entity_count(),
            projectiles: world.projectile_count(),
            clients: audience.len(),
            warp: pace.warp,
            achieved_warp: partition.clock().achieved_warp(),
            held_by: pace.held_by,
            paused: pace.paused,
            fault: fault.as_ref().map(|fault| fault.error.clone()),
        }
    }
}

impl WorldInfo {
    async fn of(realm: &Realm) -> Result<Self, Problem> {
        let handles = realm.partitions();
        let asked = handles.iter().map(|handle| handle.with(PartitionInfo::of));
        Ok(Self {
            name: realm.name.clone(),
            partitions: futures_util::future::try_join_all(asked).await?,
        })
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
    let (world, hub) = (call.hub.compute(&call.access, build).await??, Arc::clone(&call.hub));
    let realm = to_the_end(async move { hub.create(&name, world).await }).await?;
    Ok((StatusCode::CREATED, call.reply(&WorldInfo::of(&realm).await?)?).into_response())
}

/// Shows a world's partitions.
#[utoipa::path(get, path = "/v1/worlds/{world}", params(("world" = String, Path)), responses((status = 200, body = WorldInfo)))]
pub(super) async fn get_world(call: Call) -> Answer {
    call.reply(&WorldInfo::of(&*call.realm()?).await?)
}

/// Deletes a world for good. It is the operator's.
#[utoipa::path(delete, path = "/v1/worlds/{world}", params(("world" = String, Path)), responses((status = 204)))]
pub(super) async fn delete_world(call: Call) -> Answer {
    call.access.check_is_operator("deleting a world")?;
    let (hub, name) = (Arc::clone(&call.hub), call.name("world").to_owned());
    to_the_end(async move { hub.delete(&name).await }).await?;
    Ok(StatusCode::NO_CONTENT.into_response())
}
