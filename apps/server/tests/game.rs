//! A game that serves its own rules.

use std::collections::BTreeMap;

use farpoint::net::{Authority, Notice, RemoteAuthority};
use farpoint::sim::{Context, EntityRef, Payload};
use farpoint::{Action, Command, EntityId, Rules, Ruleset, Scenario, Session};
use farpoint_server::Server;
use serde::{Deserialize, Serialize};

/// Each craft's cargo, in a version of the rules.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Cargo<const VERSION: u32>(BTreeMap<EntityId, u32>);

#[derive(Serialize, Deserialize)]
enum Trade {
    Load(EntityId, u32),
    Confiscate,
}

impl<const V: u32> Rules for Cargo<V> {
    const NAME: &'static str = "cargo";
    const VERSION: u32 = V;
    type Command = Trade;

    fn subject(trade: &Trade) -> Option<EntityRef> {
        if let Trade::Load(craft, _) = *trade { Some(craft.into()) } else { None }
    }

    fn command(&mut self, trade: Trade, _: &mut Context<'_>) {
        match trade {
            Trade::Load(craft, tonnes) => *self.0.entry(craft).or_default() += tonnes,
            Trade::Confiscate => self.0.clear(),
        }
    }

    fn depart(&mut self, craft: EntityId, _: &mut Context<'_>) -> Option<Payload> {
        self.0.remove(&craft).map(|tonnes| Payload::new(&tonnes))
    }

    fn arrive(&mut self, craft: EntityId, tonnes: Option<&Payload>, _: &mut Context<'_>) {
        self.0.extend(tonnes.map(|tonnes| (craft, tonnes.decode::<u32>().unwrap())));
    }

    fn sibling(&self) -> Self {
        Self::default()
    }
}

fn wait<T>(client: &mut RemoteAuthority, find: impl Fn(Notice) -> Option<T>) -> T {
    (0..6000).find_map(|_| client.catch_up(0.01).into_iter().find_map(&find)).expect("it came")
}

#[test]
fn its_commands_are_its_players_and_its_state_goes_with_the_craft() {
    let (data, rules) = (tempfile::tempdir().unwrap(), Cargo::<1>::default());
    let first =
        Session::builder().rules(rules.clone()).open(&Scenario::built_in("hop").unwrap()).unwrap();
    let builder = Server::builder(data.path()).address(([127, 0, 0, 1], 0).into());
    let server = builder.rules(rules).world("default", first.world().clone()).start().unwrap();

    let url = format!("http://{}", server.address());
    let agent = ureq::Agent::from(ureq::Agent::config_builder().proxy(None).build());
    let request =
        agent.put(format!("{url}/v1/worlds/default/players/ann")).content_type("application/json");
    let reply =
        request.send(r#"{"crafts": ["capsule"]}"#).unwrap().into_body().read_to_string().unwrap();
    let token = reply.parse::<serde_json::Value>().unwrap()["token"].as_str().unwrap().to_owned();
    let join = |rules| farpoint_server::connect(&url).unwrap().token(&token).rules(rules).join();
    let refusal = join(Ruleset::of::<Cargo<2>>()).unwrap_err().to_string();
    assert!(refusal.contains("version 1 of the rules") && refusal.contains("has 2"), "{refusal}");

    let mut ann = join(Ruleset::of::<Cargo<1>>()).unwrap();
    let [eagle, capsule] = ["eagle", "capsule"].map(|name| ann.world().entity(name).unwrap().id);
    for (trade, is_allowed) in [
        (Trade::Load(capsule, 7), true),
        (Trade::Load(eagle, 1), false),
        (Trade::Confiscate, false),
    ] {
        ann.submit(Command::game::<Cargo<1>>(&trade).into());
        let outcome = wait(&mut ann, |it| {
            if let Notice::Answered(_, outcome) = it { Some(outcome) } else { None }
        });
        assert_eq!(outcome.is_ok(), is_allowed, "{outcome:?}");
    }
    let sirius = ann.world().universe().find("sirius").unwrap();
    ann.submit(Command::act(capsule, Action::Jump(sirius)).into());
    wait(&mut ann, |it| (it == Notice::Joined).then_some(()));
    assert_eq!(ann.world().rules::<Cargo<1>>().unwrap().0, [(capsule, 7)].into());
}
