//! Farpoint as a C library. `include/farpoint.h` is generated from this, and states what callers must keep to.

// A C function cannot be exported or given a pointer without it. The header has the one rule for them all.
#![allow(unsafe_code, clippy::missing_safety_doc)]

mod boundary;
mod records;
mod session;

use std::ffi::c_char;

use farpoint::{Command, Save, Scenario, Session};

use self::boundary::{ERROR, Fault, c_string, given, guard, text};
pub use self::records::{
    FarpointEntity, FarpointEvent, FarpointId, FarpointProjectile, FarpointQuat, FarpointResult,
    FarpointStatus, FarpointVec3,
};
pub use self::session::FarpointSession;

fn with(
    session: Option<&mut FarpointSession>,
    work: impl FnOnce(&mut FarpointSession) -> Result<(), Fault>,
) -> FarpointResult {
    guard(|| {
        let session = given("session", session)?;
        if core::mem::replace(&mut session.is_unsound, true) {
            return Err(Fault(
                FarpointResult::Failed,
                "the engine failed in an earlier call".into(),
            ));
        }
        let outcome = work(session);
        session.is_unsound = false;
        outcome
    })
}

/// Checks the places for a list before the list is made, since making it may use something up.
fn lend<'a, T: 'a>(
    (first, count): (Option<&mut *const T>, Option<&mut usize>),
    make: impl FnOnce() -> Result<&'a [T], Fault>,
) -> Result<(), Fault> {
    let (first, count) = (given("the list's place", first)?, given("count", count)?);
    (*first, *count) = (core::ptr::null(), 0);
    make().map(|list| (*first, *count) = (list.as_ptr(), list.len()))
}

fn open(
    place: Option<&mut *mut FarpointSession>,
    make: impl FnOnce() -> Result<Session, Fault>,
) -> FarpointResult {
    guard(|| {
        let place = given("session", place)?;
        *place = core::ptr::null_mut();
        make().map(|session| *place = Box::into_raw(Box::new(FarpointSession::new(session))))
    })
}

/// The library's version, such as `0.1.0`. It lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's latest failed call failed. It lasts until another does.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_error() -> *const c_char {
    ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Opens a scenario's TOML text, or a built-in name such as `orbit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn farpoint_open(
    scenario: *const c_char,
    session: Option<&mut *mut FarpointSession>,
) -> FarpointResult {
    open(session, || {
        let source = unsafe { text("scenario", scenario) }?;
        let scenario = if source.contains('=') {
            Scenario::parse(source)
        } else {
            Scenario::built_in(source.trim())
        };
        Ok(Session::open(&scenario?)?)
    })
}

/// Goes on from a save's bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn farpoint_load(
    bytes: *const u8,
    count: usize,
    session: Option<&mut *mut FarpointSession>,
) -> FarpointResult {
    open(session, || {
        let is_sound = !bytes.is_null() && isize::try_from(count).is_ok();
        let bytes =
            given("bytes", is_sound.then(|| unsafe { core::slice::from_raw_parts(bytes, count) }))?;
        Ok(Session::builder().resume(Save::from_bytes(bytes)?)?)
    })
}

/// Frees a session, and all that it has lent. Null does nothing.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_close(session: Option<Box<FarpointSession>>) {
    guard(|| {
        drop(session);
        Ok(())
    });
}

/// Carries out a line of the console, such as `throttle ship 0.5`. Unless `reply` is null, it is given
/// JSON: `{text, data}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn farpoint_execute(
    session: Option<&mut FarpointSession>,
    line: *const c_char,
    reply: Option<&mut *const c_char>,
) -> FarpointResult {
    with(session, |session| {
        session.execute(unsafe { text("line", line) }?)?;
        reply.into_iter().for_each(|reply| *reply = session.reply.as_ptr());
        Ok(())
    })
}

/// Carries out a command that is given as JSON, such as `{"act": [{"name": "ship"}, {"throttle": 0.5}]}`.
/// Unless `entity` is null, it is given the one that was made or acted on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn farpoint_command(
    session: Option<&mut FarpointSession>,
    json: *const c_char,
    entity: Option<&mut FarpointId>,
) -> FarpointResult {
    with(session, |session| {
        let command: Command = serde_json::from_str(unsafe { text("json", json) }?)?;
        let id = session.session.apply(command)?;
        entity.into_iter().for_each(|entity| *entity = id.map(Into::into).unwrap_or_default());
        Ok(())
    })
}

/// Runs some ticks as fast as it can. There are 64 in a second.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_step(
    session: Option<&mut FarpointSession>,
    ticks: u64,
) -> FarpointResult {
    with(session, |session| {
        let until = session.session.world().tick().get().saturating_add(ticks);
        if until > farpoint::Tick::MAX.get() {
            return Err(Fault(
                FarpointResult::Refused,
                format!("tick {until} is past the end of time"),
            ));
        }
        let events = session.session.run_to(farpoint::Tick::new(until));
        session.note(events);
        Ok(())
    })
}

/// Runs for a frame of `elapsed` seconds of wall time, by the verbs `warp` and `pause`. Unless `alpha` is
/// null, it is given the share of a tick that is left over, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_frame(
    session: Option<&mut FarpointSession>,
    elapsed: f64,
    alpha: Option<&mut f64>,
) -> FarpointResult {
    with(session, |session| {
        if !(elapsed >= 0.0 && elapsed.is_finite()) {
            return Err(Fault(FarpointResult::Refused, format!("a frame cannot last {elapsed} s")));
        }
        let events = session.session.frame(elapsed);
        session.note(events);
        alpha.into_iter().for_each(|alpha| *alpha = session.session.clock().alpha());
        Ok(())
    })
}

/// Gives the ticks since the start.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_tick(
    session: Option<&mut FarpointSession>,
    tick: Option<&mut u64>,
) -> FarpointResult {
    with(session, |session| {
        given("tick", tick).map(|tick| *tick = session.session.world().tick().get())
    })
}

/// Gives the hash of the whole world, as 32 hexadecimal digits. It is the same on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_hash(
    session: Option<&mut FarpointSession>,
    hash: Option<&mut *const c_char>,
) -> FarpointResult {
    with(session, |session| {
        session.hash = c_string(session.session.world().hash().to_string());
        given("hash", hash).map(|hash| *hash = session.hash.as_ptr())
    })
}

/// Gives every craft, in id order. With an `origin`, which is a craft's name or id, all are measured from
/// that one in its frame's axes, so single floats hold those that are near. With null, each is in its own
/// frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn farpoint_entities(
    session: Option<&mut FarpointSession>,
    origin: *const c_char,
    entities: Option<&mut *const FarpointEntity>,
    count: Option<&mut usize>,
) -> FarpointResult {
    with(session, |session| {
        let origin = (!origin.is_null()).then(|| unsafe { text("origin", origin) }).transpose();
        lend((entities, count), || session.entities(origin?))
    })
}

/// Gives every round in flight, in id order, measured from a craft as `farpoint_entities` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn farpoint_projectiles(
    session: Option<&mut FarpointSession>,
    origin: *const c_char,
    projectiles: Option<&mut *const FarpointProjectile>,
    count: Option<&mut usize>,
) -> FarpointResult {
    with(session, |session| {
        lend((projectiles, count), || session.projectiles(unsafe { text("origin", origin) }?))
    })
}

/// Gives the events since it was last called, oldest first. Up to 1,048,576 wait, and one verb adds at most
/// 4,096.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_events(
    session: Option<&mut FarpointSession>,
    events: Option<&mut *const FarpointEvent>,
    count: Option<&mut usize>,
) -> FarpointResult {
    with(session, |session| lend((events, count), || Ok(session.events())))
}

/// Gives the bytes of a save, which every host of Farpoint opens.
#[unsafe(no_mangle)]
pub extern "C" fn farpoint_save(
    session: Option<&mut FarpointSession>,
    bytes: Option<&mut *const u8>,
    count: Option<&mut usize>,
) -> FarpointResult {
    with(session, |session| {
        session.save = session.session.save().to_bytes();
        lend((bytes, count), || Ok(&session.save[..]))
    })
}
