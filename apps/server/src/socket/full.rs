//! What is said to a full client, which computes the world itself.

use farpoint::Save;
use farpoint::net::host::{ToClient, ToServer, Welcome};
use farpoint::net::{Applied, Pace};
use tungstenite::Message;

use super::{Dialect, Hello, Said, Sight};
use crate::partition::{Published, Wish};
use crate::problem::Problem;

#[derive(Clone, Default)]
pub(crate) struct Full;

fn binary(message: &ToClient) -> Message {
    Message::Binary(message.to_bytes().into())
}

impl Dialect for Full {
    const KIND: &'static str = "full";

    fn read(&mut self, message: &Message) -> Result<Said, Problem> {
        Ok(
            match ToServer::from_bytes(&message.clone().into_data()).map_err(Problem::malformed)? {
                ToServer::Hello(hello) => {
                    let (token, client, follow) = (hello.token, Some(hello.client), hello.follow);
                    Said::Hello(Hello { token, client, follow, place: None, every: None })
                }
                ToServer::Order(number, order) => Said::Order(number, Wish::Order(order)),
                ToServer::Warp(warp) => Said::Warp(warp),
                _ => return Err(Problem::malformed("this server does not know that message")),
            },
        )
    }

    fn welcome(
        &mut self,
        Sight { step, world, pace, crafts, .. }: Sight,
    ) -> Result<Message, Problem> {
        Ok(binary(&ToClient::Welcome(Welcome::new(
            step,
            Save::of(&world).to_bytes(),
            crafts,
            pace,
        ))))
    }

    fn step(&mut self, published: &Published) -> Option<Message> {
        Some(Message::Binary(published.update.clone()))
    }

    fn answer(&self, number: u64, step: u64, outcome: Result<Applied, String>) -> Message {
        binary(&ToClient::Answer(number, step, outcome))
    }

    fn pace(&self, pace: Pace) -> Message {
        binary(&ToClient::Pace(pace))
    }

    fn refusal(&self, problem: &Problem) -> Message {
        binary(&ToClient::Refused(problem.to_string()))
    }
}
