//! Verbs and commands.

use farpoint::harness::Intent;
use farpoint::net::host::Ticket;
use farpoint::net::{Applied, Order};
use farpoint::{Command, Tick};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::call::{Answer, Call};
use crate::partition::{Denial, Question, Submission, Wish};
use crate::problem::Problem;

/// The partitions that an order is tried in, as it follows a craft that keeps leaving.
const HOPS: usize = 4;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct VerbRequest {
    /// A verb and its words, as at the console.
    #[schema(examples("throttle ship 0.5"))]
    line: String,
    /// With `number`, it makes a repeat of this request harmless.
    client: Option<String>,
    /// One more for each of that client's orders.
    number: Option<u64>,
    /// A star or a body. By default an order goes to its craft, and a query to the caller's.
    partition: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CommandRequest {
    /// Such as `{"act": [{"name": "ship"}, {"throttle": 0.5}]}`. `farpoint inspect` shows a recording's.
    #[schema(value_type = Object)]
    command: Command,
    /// The tick that it is for. By default, at once.
    at: Option<u64>,
    /// With `number`, it makes a repeat of this request harmless.
    client: Option<String>,
    /// One more for each of that client's orders.
    number: Option<u64>,
    /// A star or a body. By default it goes to its craft.
    partition: Option<String>,
}

/// An order that has been stored.
#[derive(Serialize, ToSchema)]
pub(crate) struct Receipt {
    /// The tick on which it applies.
    tick: u64,
    /// The id of the entity that it made or acted on.
    entity: Option<String>,
    /// Whether it had been taken before. The other fields are then those of the client's latest order.
    repeated: bool,
}

impl From<Applied> for Receipt {
    fn from(applied: Applied) -> Self {
        let entity = applied.entity.map(|id| id.to_string());
        Self { tick: applied.tick.get(), entity, repeated: applied.repeated }
    }
}

#[derive(Serialize, ToSchema)]
struct VerbReply {
    /// For people.
    text: String,
    /// An order's receipt, a query's answer, or for `warp` and `pause` the partition.
    data: Value,
}

#[derive(Serialize, ToSchema)]
struct VerbInfo {
    usage: &'static str,
    summary: &'static str,
}

pub(crate) fn check_client(client: Option<&str>) -> Result<(), Problem> {
    match client.is_none_or(|client| (1..=64).contains(&client.len())) {
        true => Ok(()),
        false => Err(Problem::refused("a client's name is 1 to 64 bytes")),
    }
}

fn ticket(
    call: &Call,
    client: Option<String>,
    number: Option<u64>,
) -> Result<Option<Ticket>, Problem> {
    check_client(client.as_deref())?;
    match (client, number) {
        (Some(client), Some(number)) => {
            Ok(Some(Ticket::new(call.access.player_name(), client, number)))
        }
        (None, None) => Ok(None),
        _ => Err(Problem::refused("give both `client` and `number`, or neither")),
    }
}

async fn submit(
    call: &Call,
    partition: Option<&str>,
    ticket: Option<Ticket>,
    wish: Wish,
) -> Result<Receipt, Problem> {
    let mut handle = call.partition(partition, true).await?;
    let submission = Submission { access: call.access.clone(), ticket, wish };
    for _ in 0..HOPS {
        let attempt = || async { handle.submit(submission.clone()).await.1 };
        match handle.persist(submission.ticket.is_some(), attempt).await {
            Ok(applied) => return Ok(applied.into()),
            Err(Denial::Absent(entity)) if partition.is_some() => {
                return Err(Problem::refused(format!(
                    "there is no entity {:?} in that system",
                    entity.to_string()
                )));
            }
            Err(Denial::Absent(entity)) => handle = call.realm().await?.locate(&entity).await?.0,
            Err(denial) => return Err(denial.into()),
        }
    }
    Err(Problem::unavailable("the craft is between two systems"))
}

/// Lists the verbs that a server carries out.
#[utoipa::path(get, path = "/v1/verbs", responses((status = 200, body = Vec<VerbInfo>)))]
pub(super) async fn list_verbs(call: Call) -> Answer {
    let verbs = call.hub.services.interpreter.verbs();
    call.reply(&Vec::from_iter(
        verbs.map(|verb| VerbInfo { usage: verb.usage(), summary: verb.summary() }),
    ))
}

/// Carries out a verb. An order is answered once it is stored.
#[utoipa::path(post, path = "/v1/worlds/{world}/verbs", params(("world" = String, Path)), request_body = VerbRequest, responses((status = 200, body = VerbReply)))]
pub(super) async fn run_verb(call: Call) -> Answer {
    let (VerbRequest { line, client, number, partition }, _) = (call.body()?, call.realm().await?);
    let (services, partition) = (&call.hub.services, partition.as_deref());
    let intent = services.interpreter.intent(&line)?;
    if intent == Intent::Order {
        let receipt =
            submit(&call, partition, ticket(&call, client, number)?, Wish::Line(line)).await?;
        return call.reply(&VerbReply {
            text: format!("taken for tick {}", receipt.tick),
            data: json!(receipt),
        });
    }
    let handle = call.partition(partition, false).await?;
    if intent == Intent::Query {
        return call.reply(&handle.ask(&call.access, Question::Query(line)).await?.data()?);
    }
    (call.access.check_is_operator("setting the clock"))
        .map_err(|problem| problem.with_help("a player asks for a warp on its WebSocket"))?;
    let question = match intent {
        Intent::Warp(warp) => Question::SetPace { warp: Some(warp), paused: None },
        other => Question::SetPace { warp: None, paused: Some(other == Intent::Pause(true)) },
    };
    let info = handle.ask(&call.access, question).await?.info()?;
    let held =
        info.held_by.as_ref().map(|player| format!(", held by {player}")).unwrap_or_default();
    let text = format!("{}warp {}{held}", if info.paused { "paused; " } else { "" }, info.warp);
    call.reply(&VerbReply { text, data: json!(info) })
}

/// Carries out a command, and answers once it is stored.
#[utoipa::path(post, path = "/v1/worlds/{world}/commands", params(("world" = String, Path)), request_body = CommandRequest, responses((status = 200, body = Receipt)))]
pub(super) async fn send_command(call: Call) -> Answer {
    let CommandRequest { command, at, client, number, partition } = call.body()?;
    let wish = Wish::Order(Order::new(command, at.map(Tick::new)));
    call.reply(&submit(&call, partition.as_deref(), ticket(&call, client, number)?, wish).await?)
}
