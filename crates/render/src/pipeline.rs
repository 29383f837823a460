//! Short ways to say what wgpu says at length.

use crate::Gpu;
use crate::targets::{DEPTH, HDR, SAMPLES};

/// One entry of a bind group, numbered by its place.
#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Uniform,
    Sampler,
    Texture(wgpu::TextureViewDimension),
    Other(wgpu::BindingType),
}

pub(crate) fn layout(gpu: &Gpu, bindings: &[Binding]) -> wgpu::BindGroupLayout {
    let entry = |(binding, kind): (u32, &Binding)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::VERTEX_FRAGMENT,
        count: None,
        ty: match *kind {
            Binding::Uniform => wgpu::BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: None,
            },
            Binding::Sampler => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Binding::Texture(view_dimension) => wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension,
                multisampled: false,
            },
            Binding::Other(ty) => ty,
        },
    };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

/// What a bind group can hold.
pub(crate) trait Resource {
    fn resource(&self) -> wgpu::BindingResource<'_>;
}

impl Resource for wgpu::Buffer {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Resource for wgpu::Sampler {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Sampler(self)
    }
}

impl Resource for wgpu::TextureView {
    fn resource(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(self)
    }
}

pub(crate) fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    resources: &[&dyn Resource],
) -> wgpu::BindGroup {
    let entries: Vec<_> = (0..)
        .zip(resources)
        .map(|(binding, held)| wgpu::BindGroupEntry { binding, resource: held.resource() })
        .collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    })
}

pub(crate) fn uniform_buffer<T>(gpu: &Gpu) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size_of::<T>() as u64,
        usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

/// A vertex buffer that is filled afresh for each frame, and grows to fit.
#[derive(Default)]
pub(crate) struct Instances {
    buffer: Option<wgpu::Buffer>,
    count: u32,
}

impl Instances {
    pub fn write<T: bytemuck::Pod>(&mut self, gpu: &Gpu, items: &[T]) {
        let size = size_of_val(items) as u64;
        self.count = items.len() as u32;
        if items.is_empty() {
            return;
        }
        let fits = self.buffer.take().filter(|buffer| buffer.size() >= size);
        let buffer = self.buffer.insert(fits.unwrap_or_else(|| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size: size.next_power_of_two(),
                usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        }));
        gpu.queue.write_buffer(buffer, 0, bytemuck::cast_slice(items));
    }

    /// Binds it to a slot and gives the count of its items, unless it has none.
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>, slot: u32) -> Option<u32> {
        pass.set_vertex_buffer(slot, self.buffer.as_ref().filter(|_| self.count > 0)?.slice(..));
        Some(self.count)
    }
}

/// A texture that shaders can sample, with `layers` of 6 for a cube.
pub(crate) fn texture(
    gpu: &Gpu,
    [width, height, layers]: [u32; 3],
    mip_level_count: u32,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
        mip_level_count,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    })
}

/// One shader from its sources, in order.
pub(crate) fn shader(gpu: &Gpu, label: &str, sources: &[&str]) -> wgpu::ShaderModule {
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some(label),
        source: wgpu::ShaderSource::Wgsl(sources.join("\n").into()),
    })
}

/// Adds to what is there.
pub(crate) const ADD: wgpu::BlendState = blend(wgpu::BlendFactor::One, wgpu::BlendFactor::One);
/// Lies over what is there, by a premultiplied alpha.
pub(crate) const OVER: wgpu::BlendState = wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING;
/// Tints what is there.
pub(crate) const MULTIPLY: wgpu::BlendState =
    blend(wgpu::BlendFactor::Zero, wgpu::BlendFactor::Src);

const fn blend(src_factor: wgpu::BlendFactor, dst_factor: wgpu::BlendFactor) -> wgpu::BlendState {
    let part =
        wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    wgpu::BlendState { color: part, alpha: part }
}

/// A render pipeline in the making.
pub(crate) struct Pipeline<'a> {
    pub module: &'a wgpu::ShaderModule,
    pub vertex: &'a str,
    pub fragment: Option<&'a str>,
    pub groups: &'a [&'a wgpu::BindGroupLayout],
    pub buffers: &'a [Option<wgpu::VertexBufferLayout<'a>>],
    pub primitive: wgpu::PrimitiveState,
    pub format: wgpu::TextureFormat,
    pub blend: Option<wgpu::BlendState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub samples: u32,
}

impl<'a> Pipeline<'a> {
    /// For the scene's pass: opaque triangles, which test and write depth.
    pub fn scene(
        module: &'a wgpu::ShaderModule,
        [vertex, fragment]: [&'a str; 2],
        groups: &'a [&'a wgpu::BindGroupLayout],
    ) -> Self {
        let depth = wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
            stencil: Default::default(),
            bias: Default::default(),
        };
        let flat = Self::flat(module, [vertex, fragment], groups, HDR);
        Self { depth: Some(depth), samples: SAMPLES, ..flat }
    }

    /// For a pass of its own, with one sample a pixel and no depth.
    pub fn flat(
        module: &'a wgpu::ShaderModule,
        [vertex, fragment]: [&'a str; 2],
        groups: &'a [&'a wgpu::BindGroupLayout],
        format: wgpu::TextureFormat,
    ) -> Self {
        Self {
            module,
            vertex,
            fragment: Some(fragment),
            groups,
            buffers: &[],
            primitive: Default::default(),
            format,
            blend: None,
            depth: None,
            samples: 1,
        }
    }

    /// Blends, and leaves depth unwritten.
    pub fn blended(mut self, blend: wgpu::BlendState) -> Self {
        self.depth.iter_mut().for_each(|depth| depth.depth_write_enabled = Some(false));
        Self { blend: Some(blend), ..self }
    }

    /// Draws strips of triangles.
    pub fn strips(mut self) -> Self {
        self.primitive.topology = wgpu::PrimitiveTopology::TriangleStrip;
        self
    }

    pub fn build(self, gpu: &Gpu) -> wgpu::RenderPipeline {
        let groups: Vec<_> = self.groups.iter().copied().map(Some).collect();
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &groups,
            ..Default::default()
        });
        let targets = [Some(wgpu::ColorTargetState { blend: self.blend, ..self.format.into() })];
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.fragment.unwrap_or(self.vertex)),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: self.buffers,
            },
            fragment: self.fragment.map(|entry| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: self.primitive,
            depth_stencil: self.depth,
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// Starts a pass that clears one target, with no depth.
pub(crate) fn pass_onto<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
) -> wgpu::RenderPass<'e> {
    begin(encoder, view, Default::default())
}

/// The same, but it keeps what is there.
pub(crate) fn pass_over<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
) -> wgpu::RenderPass<'e> {
    begin(encoder, view, wgpu::LoadOp::Load)
}

fn begin<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    })
}
