//! The first gamepad, whenever it is plugged in. On Linux gilrs would need libudev to build.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub use linux::Gamepads;
#[cfg(not(target_os = "linux"))]
pub use portable::Gamepads;
