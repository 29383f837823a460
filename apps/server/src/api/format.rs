//! JSON and MessagePack, with one shape between them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::problem::Problem;

pub(crate) const JSON: &str = "application/json; charset=utf-8";
pub(super) const MESSAGE_PACK: &str = "application/msgpack";
/// Levels of nesting. It is serde_json's own limit.
const DEPTH: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Format {
    #[default]
    Json,
    MessagePack,
}

impl Format {
    /// The one that a `Content-Type` or an `Accept` names first.
    pub(super) fn named(header: &str) -> Option<Self> {
        header.split(',').find_map(|kind| {
            match kind.split(';').next()?.trim().to_ascii_lowercase().as_str() {
                "application/json" => Some(Self::Json),
                MESSAGE_PACK | "application/x-msgpack" | "application/vnd.msgpack" => {
                    Some(Self::MessagePack)
                }
                _ => None,
            }
        })
    }

    pub(super) fn content_type(self) -> &'static str {
        if self == Self::Json { JSON } else { MESSAGE_PACK }
    }

    pub fn read<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, Problem> {
        if self == Self::Json {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            return serde_json::from_slice(bytes)
                .map_err(|it| Problem::malformed(format!("bad JSON: {it}")));
        }
        let mut reader = rmp_serde::Deserializer::from_read_ref(bytes).with_human_readable();
        reader.set_max_depth(DEPTH);
        T::deserialize(&mut reader)
            .map_err(|it| Problem::malformed(format!("bad MessagePack: {it}")))
    }

    pub fn write(self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = Vec::new();
        let is_written = match self {
            Self::Json => serde_json::to_writer(&mut bytes, value).is_ok(),
            Self::MessagePack => {
                let writer = rmp_serde::Serializer::new(&mut bytes);
                value.serialize(&mut writer.with_struct_map().with_human_readable()).is_ok()
            }
        };
        assert!(is_written, "the server's own types always encode");
        bytes
    }
}
