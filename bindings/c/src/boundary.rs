//! What every call does at the edge: catch panics, check pointers, and keep what it lends alive.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::FarpointResult;

thread_local! {
    pub static ERROR: RefCell<CString> = RefCell::default();
}

pub struct Fault(pub FarpointResult, pub String);

impl<E: std::error::Error> From<E> for Fault {
    fn from(error: E) -> Self {
        Self(FarpointResult::Refused, error.to_string())
    }
}

/// Does a call's work, and keeps the reason if it fails or panics.
pub fn guard(work: impl FnOnce() -> Result<(), Fault>) -> FarpointResult {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str);
        let reason =
            words.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason was given");
        Err(Fault(FarpointResult::Failed, format!("the engine failed: {reason}")))
    });
    let Err(Fault(result, reason)) = outcome else { return FarpointResult::Ok };
    _ = ERROR.try_with(|error| error.replace(c_string(reason)));
    result
}

pub fn given<T>(name: &str, pointer: Option<T>) -> Result<T, Fault> {
    pointer.ok_or_else(|| Fault(FarpointResult::BadArgument, format!("{name} is null")))
}

/// # Safety
///
/// The pointer is null, or is to text that ends with a zero and outlives the result.
pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str, Fault> {
    // SAFETY: it is not null, and the caller vouches for the rest.
    let bytes = given(name, (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer) }))?;
    bytes.to_str().map_err(|_| Fault(FarpointResult::BadArgument, format!("{name} is not UTF-8")))
}

pub fn c_string(text: impl Into<String>) -> CString {
    let mut bytes = text.into().into_bytes();
    bytes.retain(|&byte| byte != 0);
    CString::new(bytes).unwrap_or_default()
}

/// Records for C to read, with the text that they point to.
pub struct Lent<T> {
    pub records: Vec<T>,
    texts: Vec<CString>,
}

impl<T> Default for Lent<T> {
    fn default() -> Self {
        Self { records: Vec::new(), texts: Vec::new() }
    }
}

impl<T> Lent<T> {
    pub fn clear(&mut self) {
        self.records.clear();
        self.texts.clear();
    }

    /// The text stays where it is until this is cleared.
    pub fn keep(&mut self, text: impl Into<String>) -> *const c_char {
        self.texts.push(c_string(text));
        self.texts[self.texts.len() - 1].as_ptr()
    }
}

#[cfg(test)]
#[test]
fn a_panic_becomes_a_failure_with_its_words() {
    assert_eq!(guard(|| panic!("on purpose: {}", 7)), FarpointResult::Failed);
    assert_eq!(ERROR.take().to_str(), Ok("the engine failed: on purpose: 7"));
}
