//! What is said to a thin client, which is sent states. It is answered in JSON or MessagePack, as it spoke.

use farpoint::net::{Applied, Order, Pace};
use farpoint::{Command, Tick, Vec3};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tungstenite::Message;

use super::watch::{States, Watch};
use super::{Dialect, Hello, Said, Sight};
use crate::api::{Format, Receipt};
use crate::partition::{Published, Wish};
use crate::problem::Problem;

/// Unless a hello says otherwise: metres, and messages of states in a second.
const RADIUS: f64 = 100e3;
const RATE: f64 = 16.0;
/// Craft in a message, and as many projectiles: unless a hello says otherwise, and whatever it says.
const MOST: (usize, usize) = (256, 4096);

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Heard {
    Hello(Box<Greeting>),
    Verb { number: u64, line: String },
    Command { number: u64, command: Box<Command>, at: Option<Tick> },
    Warp(f64),
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Greeting {
    token: Option<String>,
    client: Option<String>,
    follow: Option<String>,
    frame: Option<String>,
    position: Vec3,
    radius: Option<f64>,
    rate: Option<f64>,
    most: Option<usize>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Told<'a> {
    Welcome {
        partition: String,
        tick: Tick,
        date: String,
        crafts: Vec<String>,
        pace: Pace,
    },
    Step {
        #[serde(flatten)]
        states: Option<States<'a>>,
        events: Vec<&'a Value>,
    },
    Taken {
        number: u64,
        #[serde(flatten)]
        receipt: Receipt,
    },
    Refused {
        number: u64,
        error: String,
    },
    Pace(Pace),
    Error {
        error: String,
    },
}

#[derive(Clone, Default)]
pub(crate) struct Thin {
    format: Format,
    greeting: Greeting,
    watch: Option<Watch>,
}

impl Greeting {
    fn every(&self) -> u64 {
        (64.0 / self.rate.unwrap_or(RATE)).round() as u64
    }

    fn hello(&self) -> Result<Hello, Problem> {
        if !(0.1..=64.0).contains(&self.rate.unwrap_or(RATE)) {
            return Err(Problem::refused("the rate must be from 0.1 to 64"));
        } else if !(0.0..=1e22).contains(&(self.radius.unwrap_or(RADIUS)))
            || !self.position.is_finite()
        {
            return Err(Problem::refused(
                "the radius must be from 0 to 1e22, and the position finite",
            ));
        } else if self.most > Some(MOST.1) {
            return Err(Problem::too_many("entities in one message", MOST.1));
        } else if self.follow.is_some() && self.frame.is_some() {
            return Err(Problem::refused("give `follow` or `frame`, and not both"));
        }
        // The body of `bf:moon` or `sf:moon@0.1,0.2`.
        let body = |frame: &String| {
            let frame = frame.strip_prefix("bf:").or(frame.strip_prefix("sf:")).unwrap_or(frame);
            frame.split('@').next().unwrap_or_default().to_owned()
        };
        Ok(Hello {
            token: self.token.clone(),
            client: self.client.clone(),
            follow: self.follow.as_deref().map(Into::into),
            place: self.frame.as_ref().map(body),
            every: Some(self.every()),
        })
    }
}

fn message(format: Format, told: &Told<'_>) -> Message {
    match (format, format.write(told)) {
        (Format::Json, bytes) => Message::Text(String::from_utf8(bytes).unwrap_or_default().into()),
        (Format::MessagePack, bytes) => Message::Binary(bytes.into()),
    }
}

impl Dialect for Thin {
    const KIND: &'static str = "thin";

    fn read(&mut self, message: &Message) -> Result<Said, Problem> {
        self.format =
            if let Message::Text(_) = message { Format::Json } else { Format::MessagePack };
        Ok(match self.format.read(&message.clone().into_data())? {
            Heard::Hello(greeting) => {
                self.greeting = *greeting;
                Said::Hello(self.greeting.hello()?)
            }
            Heard::Verb { number, line } => Said::Order(number, Wish::Line(line)),
            Heard::Command { number, command, at } => {
                Said::Order(number, Wish::Order(Order::new(*command, at)))
            }
            Heard::Warp(warp) => Said::Warp(warp),
        })
    }

    fn welcome(&mut self, sight: Sight) -> Result<Message, Problem> {
        let Greeting { frame, position, radius, most, .. } = &self.greeting;
        let universe = sight.world.universe();
        let star = universe.frame_of(farpoint::BodyId::star_of(sight.system));
        let frame = frame.as_deref().map_or(Ok(star), |name| universe.parse_frame(name));
        let centre = (frame.map_err(farpoint::harness::Error::from)?, *position);
        self.watch = Some(Watch::new(
            sight.follows,
            centre,
            radius.unwrap_or(RADIUS),
            most.unwrap_or(MOST.0),
        ));
        let welcome = Told::Welcome {
            partition: sight.system.to_string(),
            tick: sight.world.tick(),
            date: sight.world.date().to_string(),
            crafts: sight.crafts.iter().map(ToString::to_string).collect(),
            pace: sight.pace,
        };
        Ok(message(self.format, &welcome))
    }

    fn step(&mut self, published: &Published) -> Option<Message> {
        let watch = self.watch.as_mut()?;
        let near = published.events.iter().filter(|(entities, _)| watch.concerns(entities));
        let events: Vec<_> = near.map(|(_, event)| event).collect();
        let snapshot = published.snapshot.as_ref();
        let states = snapshot.filter(|_| published.step.is_multiple_of(self.greeting.every()));
        let states = states.map(|snapshot| watch.look(snapshot));
        (states.is_some() || !events.is_empty())
            .then(|| message(self.format, &Told::Step { states, events }))
    }

    fn answer(&self, number: u64, _: u64, outcome: Result<Applied, String>) -> Message {
        let told = match outcome {
            Ok(applied) => Told::Taken { number, receipt: applied.into() },
            Err(error) => Told::Refused { number, error },
        };
        message(self.format, &told)
    }

    fn pace(&self, pace: Pace) -> Message {
        message(self.format, &Told::Pace(pace))
    }

    fn refusal(&self, problem: &Problem) -> Message {
        message(self.format, &Told::Error { error: problem.to_string() })
    }
}
