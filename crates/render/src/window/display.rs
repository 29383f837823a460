//! Reaching the desktop, or saying why not.

use farpoint_harness::Error;
use winit::event_loop::EventLoop;

pub fn connect() -> Result<EventLoop<()>, Error> {
    #[cfg(target_os = "linux")]
    check_desktop()?;
    EventLoop::new().map_err(|error| {
        let reason = error.to_string();
        // winit puts the place in its own source before the reason.
        let reason = reason.strip_prefix("os error at ").and_then(|rest| rest.split_once(": "));
        match reason.map_or_else(|| error.to_string(), |(_, reason)| reason.into()) {
            reason if reason.contains("librar") || reason.contains(".so") => lacks(&reason),
            reason => no_display(&reason),
        }
    })
}

fn no_display(reason: &str) -> Error {
    Error::new(format!("there is no display to open a window on: {reason}"))
        .with_help("run it from a desktop")
}

fn lacks(library: &str) -> Error {
    const PACKAGES: &str = "libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";
    Error::new(format!("a library that windows need is missing: {library}"))
        .with_help(format!("on Debian or Ubuntu, install {PACKAGES}"))
}

/// winit panics without the keyboard's libraries, so they are looked for first.
#[cfg(target_os = "linux")]
fn check_desktop() -> Result<(), Error> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    if !is_wayland && !is_set("DISPLAY") {
        Err(no_display("neither DISPLAY nor WAYLAND_DISPLAY is set"))
    } else if xkbcommon_dl::xkbcommon_option().is_none() {
        Err(lacks("libxkbcommon"))
    } else if !is_wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        Err(lacks("libxkbcommon-x11"))
    } else {
        Ok(())
    }
}
