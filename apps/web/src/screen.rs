//! A canvas, and the device that draws on it.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, OnceLock};

use farpoint_render::Gpu;
use farpoint_wasm::Fault;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::CurrentSurfaceTexture as Acquired;

#[wasm_bindgen]
pub struct Screen {
    pub(crate) gpu: Gpu,
    surface: wgpu::Surface<'static>,
    /// The size that the surface is set up for.
    size: Option<[u32; 2]>,
    /// Frames that the GPU has yet to finish. A browser would queue them without end.
    in_flight: Arc<AtomicU32>,
    /// Why the device was lost.
    lost: Arc<OnceLock<String>>,
}

#[wasm_bindgen]
impl Screen {
    pub async fn open(canvas: HtmlCanvasElement) -> Result<Screen, Fault> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let gpu = Gpu::open(&instance, None).await.map_err(Fault::new)?;
        let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas));
        let lost = Arc::new(OnceLock::new());
        let told = Arc::clone(&lost);
        gpu.device().set_device_lost_callback(move |_, reason| drop(told.set(reason)));
        let surface = surface.map_err(Fault::new)?;
        Ok(Self { gpu, surface, size: None, in_flight: Arc::default(), lost })
    }
}

impl Screen {
    /// A size, made smaller in proportion if the adapter cannot draw it.
    pub(crate) fn share_that_fits(&self, [width, height]: [u32; 2]) -> f32 {
        let limit = self.gpu.device().limits().max_texture_dimension_2d;
        limit as f32 / width.max(height).max(limit) as f32
    }

    pub(crate) fn lost(&self) -> Option<String> {
        self.lost.get().cloned()
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.in_flight.load(Ordering::Relaxed) == 0
    }

    /// The next texture to draw on, unless the GPU is behind.
    pub(crate) fn acquire(&mut self, size: [u32; 2]) -> Option<wgpu::SurfaceTexture> {
        let most = if self.gpu.is_software() { 1 } else { 3 };
        if size.contains(&0) || self.in_flight.load(Ordering::Relaxed) >= most {
            return None;
        }
        if self.size.replace(size) != Some(size) {
            // The browser's preferred format never converts, which suits panels that blend in gamma space.
            let config = self.surface.get_default_config(self.gpu.adapter(), size[0], size[1])?;
            self.surface.configure(self.gpu.device(), &config);
        }
        match self.surface.get_current_texture() {
            Acquired::Success(texture) | Acquired::Suboptimal(texture) => Some(texture),
            _ => {
                self.size = None;
                None
            }
        }
    }

    pub(crate) fn present(&self, texture: wgpu::SurfaceTexture) {
        self.gpu.queue().present(texture);
        let in_flight = Arc::clone(&self.in_flight);
        in_flight.fetch_add(1, Ordering::Relaxed);
        self.gpu
            .queue()
            .on_submitted_work_done(move || _ = in_flight.fetch_sub(1, Ordering::Relaxed));
    }
}
