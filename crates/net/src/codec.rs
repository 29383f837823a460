//! Compact MessagePack, after a byte that gives its format's version.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Error;

/// Levels of nesting. Commands use about ten.
const DEPTH: usize = 32;

pub(crate) fn encode(version: u8, value: &impl Serialize) -> Vec<u8> {
    let mut bytes = vec![version];
    rmp_serde::encode::write(&mut bytes, value).expect("the formats' own types always encode");
    bytes
}

pub(crate) fn decode<T: DeserializeOwned>(
    what: &'static str,
    version: u8,
    bytes: &[u8],
) -> Result<T, Error> {
    let malformed = |reason: String| Error::Malformed { what, reason };
    let (&found, body) = bytes.split_first().ok_or_else(|| malformed("it is empty".into()))?;
    if found != version {
        let text = format!("the {what} is of version {found}, and this program reads {version}");
        return Err(Error::Mismatch(text));
    }
    let mut reader = rmp_serde::Deserializer::from_read_ref(body);
    reader.set_max_depth(DEPTH);
    T::deserialize(&mut reader).map_err(|error| malformed(error.to_string()))
}
