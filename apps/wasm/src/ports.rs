//! The engine's ports, served by JavaScript objects.

use farpoint::net::{Arrival, Link};
use farpoint::save::{SaveStore, StoreError};
use farpoint::tasks::{Closed, WorkerPort};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::crossing::words_of;

#[wasm_bindgen]
extern "C" {
    pub type JsStore;
    #[wasm_bindgen(method, catch, js_name = put)]
    fn put_bytes(this: &JsStore, name: &str, bytes: Uint8Array) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = get)]
    fn get_bytes(this: &JsStore, name: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = list)]
    fn names(this: &JsStore) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = remove)]
    fn forget(this: &JsStore, name: &str) -> Result<(), JsValue>;

    pub type JsLink;
    #[wasm_bindgen(method, js_name = send)]
    fn post(this: &JsLink, message: Uint8Array);
    /// Bytes, true once it has connected, the reason that it has closed, or nothing.
    #[wasm_bindgen(method, js_name = receive)]
    fn next(this: &JsLink) -> JsValue;

    pub type JsWorker;
    #[wasm_bindgen(method, js_name = send)]
    fn post(this: &JsWorker, message: Uint8Array);
    /// Nothing once the worker is lost.
    #[wasm_bindgen(method, js_name = receive)]
    fn answers(this: &JsWorker) -> Option<Vec<Uint8Array>>;
    #[wasm_bindgen(method)]
    fn close(this: &JsWorker);
}

fn failed(thrown: JsValue) -> StoreError {
    StoreError::Failed(words_of(&thrown))
}

/// A store may be the user's own, so nothing that it returns is trusted.
impl SaveStore for JsStore {
    fn put(&mut self, name: &str, bytes: &[u8]) -> Result<(), StoreError> {
        StoreError::check_name(name)?;
        self.put_bytes(name, bytes.into()).map_err(failed)
    }

    fn get(&self, name: &str) -> Result<Vec<u8>, StoreError> {
        StoreError::check_name(name)?;
        match self.get_bytes(name).map_err(failed)?.dyn_into::<Uint8Array>() {
            Ok(bytes) => Ok(bytes.to_vec()),
            Err(other) if other.is_null_or_undefined() => Err(StoreError::NotFound(name.into())),
            Err(_) => Err(StoreError::Failed("a store's `get` must return a Uint8Array".into())),
        }
    }

    fn list(&self) -> Result<Vec<String>, StoreError> {
        let listed = self.names().map_err(failed)?.dyn_into::<js_sys::Array>();
        let listed = listed.map_err(|_| failed("a store's `list` must return an array".into()))?;
        let mut names: Vec<_> = listed.iter().filter_map(|name| name.as_string()).collect();
        names.sort_unstable();
        Ok(names)
    }

    fn remove(&mut self, name: &str) -> Result<(), StoreError> {
        self.get(name)?;
        self.forget(name).map_err(failed)
    }
}

impl Link for JsLink {
    fn send(&mut self, message: Vec<u8>) {
        self.post(message.as_slice().into());
    }

    fn receive(&mut self, _seconds: f64) -> Option<Arrival> {
        match self.next().dyn_into::<Uint8Array>() {
            Ok(bytes) => Some(Arrival::Message(bytes.to_vec())),
            Err(other) if other == JsValue::TRUE => Some(Arrival::Opened),
            Err(other) => other.as_string().map(Arrival::Closed),
        }
    }
}

/// A web worker, which ends with its port.
pub struct WebWorker(pub JsWorker);

impl WorkerPort for WebWorker {
    fn send(&mut self, message: Vec<u8>) -> Result<(), Closed> {
        self.0.post(message.as_slice().into());
        Ok(())
    }

    fn receive(&mut self, _wait: bool) -> Result<Vec<Vec<u8>>, Closed> {
        Ok(self.0.answers().ok_or(Closed)?.iter().map(Uint8Array::to_vec).collect())
    }
}

impl Drop for WebWorker {
    fn drop(&mut self) {
        self.0.close();
    }
}
