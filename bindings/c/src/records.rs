//! What crosses to C. A released layout never changes.

use std::ffi::c_char;

use farpoint::sim::Status;
use farpoint::{EntityId, Quat, Vec3};

/// How a call came out. After any but the first, `farpoint_error` says why.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FarpointResult {
    /// It was done.
    Ok = 0,
    /// The engine refused it, and nothing has changed.
    Refused = 1,
    /// A pointer was null, or text was not UTF-8. Nothing has changed.
    BadArgument = 2,
    /// The engine has a fault. The session can only be closed.
    Failed = 3,
}

/// Right-handed, with +Y up, in SI units.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct FarpointVec3 {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

/// A rotation.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct FarpointQuat {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub w: f64,
}

/// An entity's or a projectile's identity, which is never used again. None has a serial of 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FarpointId {
    /// The world that made it. A lone world is 0.
    pub origin: u64,
    /// A verb calls it `#SERIAL`, or `#SERIAL@ORIGIN`.
    pub serial: u64,
}

/// How a craft is moving. Later versions may add more.
#[repr(i32)]
#[derive(Clone, Copy, Debug)]
pub enum FarpointStatus {
    /// On rails.
    Coasting = 0,
    /// Under thrust, above the ground band.
    Powered = 1,
    /// Where air or ground can be met.
    InBand = 2,
    /// On the ground.
    Landed = 3,
}

/// A craft. Its nose is -Z.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FarpointEntity {
    /// Its identity.
    pub id: FarpointId,
    /// It is empty if it has none.
    pub name: *const c_char,
    /// What the four that follow are measured in, such as `earth`.
    pub frame: *const c_char,
    /// m.
    pub position: FarpointVec3,
    /// m/s.
    pub velocity: FarpointVec3,
    /// From its own axes to the frame's.
    pub orientation: FarpointQuat,
    /// rad/s.
    pub angular_velocity: FarpointVec3,
    /// From 0 to 1.
    pub throttle: f64,
    /// How it is moving.
    pub status: FarpointStatus,
}

/// A round in flight.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FarpointProjectile {
    /// Its identity.
    pub id: FarpointId,
    /// m.
    pub position: FarpointVec3,
    /// m/s.
    pub velocity: FarpointVec3,
}

/// Something that happened.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct FarpointEvent {
    /// When.
    pub tick: u64,
    /// Whom it happened to.
    pub entity: FarpointId,
    /// In a contact, the other craft or the projectile.
    pub other: FarpointId,
    /// Such as `contact`, `touchdown`, `liftoff` or `frame_change`.
    pub kind: *const c_char,
    /// All of it, as `farpoint run --json` gives it.
    pub json: *const c_char,
}

impl From<Vec3> for FarpointVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Quat> for FarpointQuat {
    fn from(Quat { x, y, z, w }: Quat) -> Self {
        Self { x, y, z, w }
    }
}

impl From<EntityId> for FarpointId {
    fn from(id: EntityId) -> Self {
        Self { origin: id.origin().0, serial: id.serial() }
    }
}

impl From<Status> for FarpointStatus {
    fn from(status: Status) -> Self {
        match status {
            Status::Coasting => Self::Coasting,
            Status::Powered => Self::Powered,
            Status::Landed => Self::Landed,
            _ => Self::InBand,
        }
    }
}
