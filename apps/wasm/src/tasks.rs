//! Both ends of a pool of web workers.

use farpoint::Universe;
use farpoint::tasks::{Host, InlineWorker, Pool, Registry, WorkerPort};
use farpoint::universe::Identity;
use farpoint::universe::heightfields::HeightfieldTask;
use wasm_bindgen::prelude::*;

use crate::Fault;
use crate::opening::Opening;
use crate::ports::{JsWorker, WebWorker};

#[wasm_bindgen]
extern "C" {
    /// What starts web workers.
    #[derive(Clone, Debug)]
    pub type Crew;
    #[wasm_bindgen(method)]
    fn hire(this: &Crew, universe: &str) -> Vec<JsWorker>;
}

fn tasks(universe: &Universe) -> Registry {
    Registry::new().with(HeightfieldTask::new(universe))
}

impl Crew {
    /// Workers for a universe's heightfields. Where there can be none, the page does the work itself.
    pub fn pool(&self, universe: &Universe) -> Pool {
        type Port = Box<dyn WorkerPort + Send>;
        let names = serde_json::to_string(&(universe.seed(), universe.identity()));
        let hired = self.hire(&names.expect("names always encode"));
        let mut ports = hired.into_iter().map(|worker| Box::new(WebWorker(worker)) as Port);
        let first = ports.next().unwrap_or_else(|| Box::new(InlineWorker::new(tasks(universe))));
        ports.fold(Pool::new(first), Pool::with)
    }
}

/// The loop inside a worker.
#[wasm_bindgen]
pub struct TaskHost(Host);

#[wasm_bindgen]
impl TaskHost {
    /// `universe` is what the crew was given, and `opening` has the packs that it names.
    #[wasm_bindgen(constructor)]
    pub fn new(universe: &str, opening: Opening) -> Result<Self, Fault> {
        let (seed, identity): (String, Identity) =
            serde_json::from_str(universe).map_err(Fault::new)?;
        Ok(Self(Host::new(tasks(&opening.library.universe(&identity)?.with_seed(&seed)))))
    }

    pub fn ready(&self) -> Vec<u8> {
        self.0.ready()
    }

    pub fn accept(&self, message: &[u8]) -> Result<Option<Vec<u8>>, Fault> {
        self.0.accept(message).map_err(Fault::new)
    }

    pub fn work(&self) -> Option<Vec<u8>> {
        self.0.work()
    }
}
