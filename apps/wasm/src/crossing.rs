//! How answers, errors and panics reach JavaScript.

use std::sync::Mutex;

use farpoint::harness::{Error, Reply};
use js_sys::{JSON, Reflect};
use serde::Serialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

static LAST_PANIC: Mutex<Option<String>> = Mutex::new(None);

/// A refusal, which is thrown as an `Error` with its `help` and `line`.
#[derive(Debug)]
pub struct Fault(Error);

impl Fault {
    /// A refusal with no advice.
    pub fn new(message: impl core::fmt::Display) -> Self {
        Self(Error::new(message))
    }
}

impl<E: Into<Error>> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Fault> for JsValue {
    fn from(Fault(error): Fault) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        thrown.set_name("FarpointError");
        _ = Reflect::set(&thrown, &"help".into(), &error.help().into());
        _ = Reflect::set(&thrown, &"line".into(), &error.line().into());
        thrown.into()
    }
}

/// A value as plain records and arrays.
pub fn to_js(value: &impl Serialize) -> JsValue {
    let text = serde_json::to_string(value).ok();
    text.and_then(|text| JSON::parse(&text).ok()).unwrap_or(JsValue::NULL)
}

/// A reply as `{text, data}`.
pub fn reply_to_js(reply: &Reply) -> JsValue {
    to_js(&json!({ "text": reply.to_string(), "data": reply }))
}

/// What was thrown, in words.
pub(crate) fn words_of(thrown: &JsValue) -> String {
    let message = thrown.dyn_ref::<js_sys::Error>().map(|error| error.message().into());
    message.or_else(|| thrown.as_string()).unwrap_or_else(|| "an unknown error".into())
}

/// A panic can only trap, and a trap has no words of its own.
#[wasm_bindgen(js_name = keepPanics)]
pub fn keep_panics() {
    std::panic::set_hook(Box::new(|panic| {
        _ = LAST_PANIC.lock().map(|mut last| *last = Some(panic.to_string()));
    }));
}

#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    LAST_PANIC.lock().ok()?.take()
}
