/// Why a message, a snapshot or a log cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not what they should be.
    #[error("malformed {what}: {reason}")]
    #[non_exhaustive]
    Malformed {
        /// Such as `message`.
        what: &'static str,
        /// What is wrong with them.
        reason: String,
    },
    /// The two sides would not compute the same world.
    #[error("{0}")]
    Mismatch(String),
    /// The world in it does not open.
    #[error(transparent)]
    Save(#[from] farpoint_save::Error),
    /// The server said no, or could not be reached.
    #[error("{0}")]
    Refused(String),
}
