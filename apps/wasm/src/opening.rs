//! The ways to a session: from a scenario, a file or a server.

use farpoint::harness::{Attrition, Error, SessionBuilder};
use farpoint::net::Joining;
use farpoint::save::{StoreError, Stored};
use farpoint::universe::{Library, Pack};
use farpoint::{Date, Scenario, Session, World};
use wasm_bindgen::prelude::*;

use crate::ports::{JsLink, JsStore};
use crate::{Fault, RawSession};

/// What a session is given besides its world.
#[wasm_bindgen]
#[derive(Default)]
pub struct Opening {
    pub(crate) library: Library,
    builder: SessionBuilder,
}

#[wasm_bindgen]
impl Opening {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    #[wasm_bindgen(js_name = withPack)]
    pub fn with_pack(self, file_name: &str, bytes: &[u8]) -> Result<Self, Fault> {
        let pack = Pack::from_bytes(file_name, bytes).map_err(Fault::new)?;
        Ok(Self { library: self.library.with_pack(pack), ..self })
    }

    #[wasm_bindgen(js_name = withStore)]
    pub fn with_store(self, store: JsStore) -> Self {
        Self { builder: self.builder.store(store), ..self }
    }

    /// `text` is TOML, or a built-in name.
    pub fn scenario(self, text: &str, seed: Option<String>) -> Result<RawSession, Fault> {
        let built_in = (!text.contains(['=', '\n'])).then(|| built_in(text.trim())).transpose()?;
        let source = built_in.as_ref().map_or(text, Scenario::source);
        let mut scenario = Scenario::parse_with(source, &self.library)?;
        if let Some(seed) = seed {
            scenario = scenario.with_seed(&seed)?;
        }
        Ok(self.builder.library(self.library).open(&scenario)?.into())
    }

    /// Goes on from a save, or plays a recording.
    pub fn stored(self, bytes: &[u8]) -> Result<RawSession, Fault> {
        let builder = self.builder.library(self.library);
        match Stored::from_bytes(bytes)? {
            Stored::Save(save) => Ok(builder.resume(save)?.into()),
            Stored::Recording(recording) => {
                let mut session = builder.adopt(World::new(Date::J2000));
                session.play_back(&recording)?;
                Ok(session.into())
            }
            _ => Err(Fault::new("it is neither a save nor a recording")),
        }
    }

    pub fn join(
        self,
        link: JsLink,
        client: &str,
        token: Option<String>,
        follow: Option<String>,
    ) -> Handshake {
        let joining = Joining::new(link, client).rules(Attrition::ruleset()).library(self.library);
        let joining = token.into_iter().fold(joining, Joining::token);
        let joining = follow.iter().map(String::as_str).fold(joining, Joining::follow);
        Handshake(Some((joining, self.builder)))
    }
}

fn built_in(name: &str) -> Result<Scenario, Error> {
    let names = Scenario::built_in_names().collect::<Vec<_>>().join(", ");
    let help = format!("give a scenario's text, or a built-in name: {names}");
    Scenario::built_in(name).map_err(|error| error.with_help(help))
}

/// A client that has yet to be given its world.
#[wasm_bindgen]
pub struct Handshake(Option<(Joining, SessionBuilder)>);

#[wasm_bindgen]
impl Handshake {
    /// The session, once the world has come.
    pub fn poll(&mut self) -> Result<Option<RawSession>, Fault> {
        let Some((joining, builder)) = self.0.take() else { return Ok(None) };
        match joining.poll(0.0).map_err(|error| Fault::new(format!("cannot join: {error}")))? {
            Ok(authority) => {
                let mut session: Session = builder.join(authority);
                // Nothing may wait for the server on the thread that hears from it.
                session.spread_runs(true);
                Ok(Some(session.into()))
            }
            Err(joining) => {
                self.0 = Some((joining, builder));
                Ok(None)
            }
        }
    }
}

/// The ending that a store keeps a file under, if the file is whole.
#[wasm_bindgen(js_name = endingOf)]
pub fn ending_of(bytes: &[u8]) -> Result<String, Fault> {
    let is_save = matches!(Stored::from_bytes(bytes)?, Stored::Save(_));
    Ok(if is_save { ".save" } else { ".rec" }.into())
}

#[wasm_bindgen(js_name = checkName)]
pub fn check_name(name: &str) -> Result<(), Fault> {
    StoreError::check_name(name).map_err(Fault::new)
}
