//! An open graphics device.

use crate::RenderError;

/// An open graphics device. Clones share it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    adapter: wgpu::Adapter,
}

impl Gpu {
    /// The best adapter, for drawing with no window. `WGPU_BACKEND` can narrow the choice.
    pub async fn headless() -> Result<Self, RenderError> {
        let mut wanted = wgpu::InstanceDescriptor::new_without_display_handle();
        wanted.flags = wgpu::InstanceFlags::empty();
        Self::open(&wgpu::Instance::new(wanted.with_env()), None).await
    }

    /// The best adapter of an instance that can draw to a surface.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let wanted = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::HighPerformance,
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&wanted).await.or(Err(RenderError::NoAdapter))?;
        let offered = adapter.limits();
        let wanted = wgpu::DeviceDescriptor {
            label: Some("farpoint"),
            required_limits: wgpu::Limits::default().using_resolution(offered),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&wanted).await.map_err(|error| {
            RenderError::Device { adapter: adapter.get_info().name, reason: error.to_string() }
        })?;
        Ok(Self { device, queue, adapter })
    }

    /// The device.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// Its queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// Its adapter.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.adapter
    }

    /// The adapter's name and its API, to go beside any timing.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} ({})", info.name, info.backend)
    }

    /// Whether the CPU does the drawing.
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// Blocks until all that was submitted is done.
    pub fn wait(&self) -> Result<(), RenderError> {
        let done = self.device.poll(wgpu::PollType::wait_indefinitely());
        done.map(drop).map_err(|error| RenderError::Driver(error.to_string()))
    }
}
