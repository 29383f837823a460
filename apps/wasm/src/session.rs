//! A session and its verbs.

use farpoint::harness::{event_json, run_checks, summary};
use farpoint::view::{Scene, Viewport};
use farpoint::{Date, Event, Session, Span, Tick, World};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::scene::Stars;
use crate::{Fault, reply_to_js, scene, to_js};

/// A session, and the latest scene of its camera.
#[wasm_bindgen]
#[derive(Debug)]
pub struct RawSession {
    session: Session,
    pub(crate) scene: Option<Scene>,
    stars: Stars,
}

impl From<Session> for RawSession {
    fn from(session: Session) -> Self {
        Self { session, scene: None, stars: Stars::default() }
    }
}

impl From<RawSession> for Session {
    fn from(raw: RawSession) -> Self {
        raw.session
    }
}

#[wasm_bindgen]
impl RawSession {
    /// Carries out a line.
    pub fn execute(&mut self, line: &str) -> Result<JsValue, Fault> {
        Ok(reply_to_js(&self.session.execute(line)?))
    }

    /// Runs to a time since the start, or else to the scenario's end, and reports as `farpoint run` does.
    pub fn run(&mut self, until: Option<String>) -> Result<JsValue, Fault> {
        if self.session.authority().is_some() {
            return Err(Fault::new("the server keeps a shared world's clock; call `frame`"));
        }
        let now = self.session.world().tick();
        let until = match until {
            Some(text) => Tick::ZERO + text.parse::<Span>()?,
            None => self.session.planned_end().map(|end| end.max(now)).ok_or_else(|| {
                Fault::new("the scenario has no duration; give a time to run to, such as \"2h\"")
            })?,
        };
        if until < now {
            let since = Span::from_ticks(now.get());
            return Err(Fault::new(format!("the world is at {since} since its start already")));
        }
        let events = self.session.run_to(until);
        Ok(to_js(&summary(self.session.world(), &events)))
    }

    /// Runs a frame by the clock, and gives its events.
    pub fn frame(&mut self, elapsed: f64) -> JsValue {
        let events = self.session.frame(elapsed);
        let data = |event: &Event| event_json(self.session.world(), event);
        to_js(&events.iter().map(data).collect::<Vec<_>>())
    }

    /// The present tick, which a number holds exactly for four million years.
    pub fn tick(&self) -> f64 {
        self.session.world().tick().get() as f64
    }

    /// The present date.
    pub fn date(&self) -> String {
        self.session.world().date().to_string()
    }

    /// The state hash.
    pub fn hash(&self) -> String {
        self.session.world().hash().to_string()
    }

    /// A save's bytes.
    pub fn save(&self) -> Vec<u8> {
        self.session.save().to_bytes()
    }

    /// What a player should be told of the server.
    pub fn news(&mut self) -> Vec<String> {
        self.session.take_news()
    }

    /// What the camera sees.
    pub fn scene(&mut self, width: u32, height: u32, ratio: f32, elapsed: f64) -> JsValue {
        let viewport = Viewport::new(width, height).with_pixel_ratio(ratio);
        let seen = self.scene.insert(self.session.scene(viewport, elapsed));
        scene::to_record(seen, self.session.world(), &mut self.stars)
    }
}

/// The table of verbs.
#[wasm_bindgen(js_name = verbTable)]
pub fn verb_table() -> JsValue {
    let session = Session::builder().adopt(World::new(Date::J2000));
    let rows = session.verbs().iter().map(|verb| {
        let (usage, summary) = (verb.usage(), verb.summary());
        json!({ "name": verb.name(), "usage": usage, "summary": summary, "changes_world": verb.changes_world() })
    });
    to_js(&rows.collect::<Vec<_>>())
}

#[wasm_bindgen]
pub fn checks() -> JsValue {
    to_js(&run_checks())
}
