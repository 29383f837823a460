//! What every stored file shares: a name, a version, a body and a checksum.
//!
//! A file is one MessagePack array, `[name, version, body, checksum]`. The checksum is 16 bytes of
//! binary: XXH3-128, big-endian, of every byte before its own marker.

use rmpv::Value;
use serde::Serialize;
use serde::de::DeserializeOwned;
use xxhash_rust::xxh3::xxh3_128;

use crate::Error;

/// The largest save or recording, in bytes.
pub const MAX_BYTES: usize = i32::MAX as usize;

/// Levels of nesting in a body. The formats use about ten.
const DEPTH: usize = 32;
const ARRAY_OF_FOUR: u8 = 0x94;
const SIXTEEN_BYTES: [u8; 2] = [0xc4, 16];

/// Rewrites a body from one version of its format as the next version has it.
pub(crate) type Migration = fn(Value) -> Result<Value, String>;

pub(crate) struct Format {
    pub kind: &'static str,
    /// The step from version 1 to 2, then from 2 to 3, and so on. To change a format, add a step here
    /// and a fixture of the new version; the version follows from the count.
    pub migrations: &'static [Migration],
}

pub(crate) const SAVE: Format = Format { kind: "save", migrations: &[] };
pub(crate) const RECORDING: Format = Format { kind: "recording", migrations: &[] };

fn put(bytes: &mut Vec<u8>, value: &impl Serialize) {
    rmp_serde::encode::write(bytes, value).expect("the formats' own types always encode");
}

fn malformed(error: impl ToString) -> Error {
    Error::Malformed(error.to_string())
}

/// Decodes a value that is all of `bytes`.
fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(DEPTH);
    let value = T::deserialize(&mut reader).map_err(malformed)?;
    match <serde::de::IgnoredAny as serde::Deserialize>::deserialize(&mut reader) {
        Err(rmp_serde::decode::Error::InvalidMarkerRead(_)) => Ok(value),
        _ => Err(malformed("there is more after the end")),
    }
}

impl Format {
    pub const fn version(&self) -> u32 {
        self.migrations.len() as u32 + 1
    }

    fn magic(&self) -> Vec<u8> {
        let mut bytes = vec![ARRAY_OF_FOUR];
        put(&mut bytes, &format!("farpoint-{}", self.kind));
        bytes
    }

    pub fn recognizes(&self, bytes: &[u8]) -> bool {
        bytes.starts_with(&self.magic())
    }

    /// `size` is a guess at the bytes needed.
    pub fn seal(&self, body: &impl Serialize, size: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.seal_into(&mut bytes, body, size);
        bytes
    }

    pub fn seal_into(&self, bytes: &mut Vec<u8>, body: &impl Serialize, size: usize) {
        bytes.clear();
        bytes.reserve(size);
        bytes.extend(self.magic());
        put(bytes, &self.version());
        put(bytes, body);
        let checksum = xxh3_128(bytes).to_be_bytes();
        bytes.extend(SIXTEEN_BYTES.into_iter().chain(checksum));
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Error> {
        let (version, body) = self.unwrap(bytes)?;
        let steps = &self.migrations[version as usize - 1..];
        if steps.is_empty() {
            return decode(body);
        }
        let upgraded = steps.iter().try_fold(decode(body)?, |body, step| step(body));
        let mut bytes = Vec::new();
        put(&mut bytes, &upgraded.map_err(Error::Malformed)?);
        decode(&bytes)
    }

    /// The version and the body. The version is judged first, since a later one may sum otherwise.
    fn unwrap<'a>(&self, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::TooLarge);
        }
        let damaged = || Error::Damaged { kind: self.kind };
        let Some(mut rest) = bytes.strip_prefix(self.magic().as_slice()) else {
            return Err(
                match [SAVE, RECORDING].into_iter().find(|other| other.recognizes(bytes)) {
                    Some(other) => Error::WrongKind { found: other.kind, wanted: self.kind },
                    None => Error::Foreign,
                },
            );
        };
        let version: u32 = rmp::decode::read_int(&mut rest).map_err(|_| damaged())?;
        if version > self.version() {
            let what = format!("the {} format", self.kind);
            return Err(Error::Newer { what, found: version, supported: self.version() });
        }

        let (body, seal) = rest.split_last_chunk::<18>().ok_or_else(damaged)?;
        let checksum = xxh3_128(&bytes[..bytes.len() - seal.len()]).to_be_bytes();
        match seal[..2] == SIXTEEN_BYTES && seal[2..] == checksum && version > 0 {
            true => Ok((version, body)),
            false => Err(damaged()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIXTURE: &[u8] = include_bytes!("../tests/fixtures/v1.save");

    /// A future for the save format: version 2 adds a field, and version 3 wraps the body.
    const LATER: Format = Format {
        kind: "save",
        migrations: &[
            |body| Ok(Value::Array(vec![body, "added".into()])),
            |body| Ok(Value::Array(vec![body])),
        ],
    };

    #[test]
    fn an_old_file_passes_through_each_later_step_whole() {
        let ((save, added),): ((Value, String),) = LATER.open(FIXTURE).unwrap();
        assert_eq!((SAVE.seal(&save, 0).as_slice(), added.as_str()), (FIXTURE, "added"));
    }

    #[test]
    fn a_file_skips_the_steps_that_it_has_had() {
        let second = Format { migrations: &LATER.migrations[..1], ..LATER };
        assert_eq!(LATER.open(&second.seal(&(5, "kept"), 0)), Ok(((5, "kept".to_owned()),)));
    }

    #[test]
    fn a_newer_version_is_refused_with_both_named() {
        let message = SAVE.open::<u8>(&LATER.seal(&0, 0)).unwrap_err().to_string();
        assert_eq!(
            message,
            "it needs version 3 of the save format, and this Farpoint has version 1"
        );
    }

    #[test]
    fn a_step_that_fails_gives_its_reason() {
        let failing = Format { kind: "save", migrations: &[|_| Err("no such field".into())] };
        assert_eq!(failing.open::<u8>(FIXTURE), Err(Error::Malformed("no such field".into())));
    }
}
