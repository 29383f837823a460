//! A window's surface, and the device that draws on it.

use std::sync::{Arc, OnceLock};

use farpoint_harness::Error;
use wgpu::CurrentSurfaceTexture as Acquired;
use wgpu::TextureFormat::{Bgra8Unorm, Rgba8Unorm};
use winit::window::Window;

use crate::{Gpu, RenderError};

pub struct Screen {
    pub gpu: Gpu,
    instance: wgpu::Instance,
    window: Arc<Window>,
    /// None from when it is lost until the next frame. A window can have only one at a time.
    surface: Option<wgpu::Surface<'static>>,
    /// The size that the surface is set up for.
    size: Option<[u32; 2]>,
    /// The driver's first complaint.
    fault: Arc<OnceLock<String>>,
}

fn cannot_draw(reason: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot draw in the window: {reason}")).with_help(
        "install your GPU's Vulkan driver, or mesa-vulkan-drivers and libvulkan1, which can also \
             draw in software",
    )
}

impl Screen {
    pub fn open(window: Arc<Window>) -> Result<Self, Error> {
        let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
        wanted.flags = wgpu::InstanceFlags::empty();
        let instance = wgpu::Instance::new(wanted.with_env());
        let surface = instance.create_surface(Arc::clone(&window));
        let surface = surface.map_err(|_| cannot_draw(RenderError::NoAdapter))?;
        let gpu = pollster::block_on(Gpu::open(&instance, Some(&surface))).map_err(cannot_draw)?;

        let fault = Arc::new(OnceLock::new());
        let (failed, lost) = (Arc::clone(&fault), Arc::clone(&fault));
        let on_error = move |error: wgpu::Error| drop(failed.set(error.to_string()));
        gpu.device().on_uncaptured_error(Arc::new(on_error));
        gpu.device().set_device_lost_callback(move |_, reason| drop(lost.set(reason)));
        Ok(Self { gpu, instance, window, surface: Some(surface), size: None, fault })
    }

    /// The window's pixels, within what the adapter can draw.
    pub fn size(&self) -> [u32; 2] {
        let limit = self.gpu.device().limits().max_texture_dimension_2d;
        <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(limit))
    }

    /// The next texture to draw on, unless the window is hidden or its surface is being renewed.
    pub fn acquire(&mut self, size: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        if size.contains(&0) {
            return Ok(None);
        }
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => self.instance.create_surface(Arc::clone(&self.window)).map_err(cannot_draw)?,
        };
        if self.size.replace(size) != Some(size) {
            self.configure(&surface, size)?;
        }
        self.check()?;
        let acquired = surface.get_current_texture();
        if matches!(acquired, Acquired::Suboptimal(_) | Acquired::Outdated | Acquired::Lost) {
            self.size = None;
        }
        self.surface = (!matches!(acquired, Acquired::Lost)).then_some(surface);
        match acquired {
            Acquired::Success(texture) | Acquired::Suboptimal(texture) => Ok(Some(texture)),
            _ => self.check().map(|()| None),
        }
    }

    pub fn present(&self, texture: wgpu::SurfaceTexture) -> Result<(), Error> {
        self.window.pre_present_notify();
        self.gpu.queue().present(texture);
        self.check()
    }

    fn configure(&self, surface: &wgpu::Surface<'_>, size: [u32; 2]) -> Result<(), Error> {
        let adapter = self.gpu.adapter();
        let config = surface.get_default_config(adapter, size[0], size[1]);
        let mut config = config.ok_or_else(|| cannot_draw("the adapter cannot reach it"))?;
        // Panels blend in gamma space, so a format that does not convert suits them best.
        let mut formats = surface.get_capabilities(adapter).formats.into_iter();
        let plain = formats.find(|format| matches!(format, Bgra8Unorm | Rgba8Unorm));
        config.format = plain.unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        config.desired_maximum_frame_latency = if self.gpu.is_software() { 1 } else { 2 };
        surface.configure(self.gpu.device(), &config);
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        let failed = |reason: &String| Err(Error::new(RenderError::Driver(reason.clone())));
        self.fault.get().map_or(Ok(()), failed)
    }
}
