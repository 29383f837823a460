//! The one mesh that every tile is drawn with, and its instances.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use farpoint_math::Vec3;
use farpoint_view::ground::{Node, Tile};
use wgpu::util::DeviceExt;

use crate::Gpu;
use crate::frame::with_w;
use crate::pipeline::Instances;

/// Vertices each way: the tile's own, and a ring for its skirt.
const SIDE: u16 = Tile::VERTICES as u16 + 2;
/// The indices of the tile's own cells come first.
const OWN_INDICES: u32 = 6 * (SIDE as u32 - 3).pow(2);
const INDICES: u32 = 6 * (SIDE as u32 - 1).pow(2);

/// `Leaf` in `mesh.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(super) struct Leaf {
    anchor: [f32; 4],
    detail: [f32; 4],
    region: [u32; 4],
    slots: [u32; 2],
}

impl Leaf {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Uint32x4, 3 => Uint32x2],
    };

    /// `anchor` is the ground at the tile's middle, and is body-fixed like `eye`.
    pub fn new(node: &Node, anchor: Vec3, eye: Vec3) -> Self {
        let region = node.region;
        Self {
            anchor: with_w(anchor - eye, anchor.length()),
            detail: node.detail,
            region: [region.i(), region.j(), region.level().into(), region.face().into()],
            slots: [node.slot as u32, node.parent_slot as u32],
        }
    }
}

/// This frame's leaves, for the picture and for shadow maps.
pub(super) struct Leaves {
    indices: wgpu::Buffer,
    /// By slot: the ground at the middle of its tile, body-fixed.
    anchors: Vec<Vec3>,
    listed: Vec<Leaf>,
    instances: Instances,
}

impl Leaves {
    pub fn new(gpu: &Gpu, slots: usize) -> Self {
        let indices = gpu.device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("tile"),
            contents: bytemuck::cast_slice(&indices()),
            usage: wgpu::BufferUsages::INDEX,
        });
        let anchors = vec![Vec3::ZERO; slots];
        Self { indices, anchors, listed: Vec::new(), instances: Instances::default() }
    }

    pub fn keep(&mut self, slot: usize, tile: &Tile) {
        self.anchors[slot] = tile.region().centre().to_vec3() * tile.base();
    }

    pub fn list<'n>(&mut self, nodes: impl Iterator<Item = &'n Node>, eye: Vec3) -> Range<u32> {
        let start = self.listed.len() as u32;
        self.listed.extend(nodes.map(|node| Leaf::new(node, self.anchors[node.slot], eye)));
        start..self.listed.len() as u32
    }

    /// Sends all that was listed since the last time.
    pub fn upload(&mut self, gpu: &Gpu) {
        self.instances.write(gpu, &self.listed);
        self.listed.clear();
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, listed: Range<u32>, with_skirts: bool) {
        if !listed.is_empty() && self.instances.bind(pass, 0).is_some() {
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            pass.draw_indexed(0..if with_skirts { INDICES } else { OWN_INDICES }, 0, listed);
        }
    }
}

/// The cells of `PatchMesh::triangles`, in narrow bands that a GPU's vertex cache can hold.
fn indices() -> Vec<u16> {
    const BAND: u16 = 8;
    let mut cells: Vec<_> =
        (0..SIDE - 1).flat_map(|j| (0..SIDE - 1).map(move |i| (i, j))).collect();
    let is_skirt = |step: u16| step == 0 || step == SIDE - 2;
    cells.sort_by_key(|&(i, j)| (is_skirt(i) || is_skirt(j), i.saturating_sub(1) / BAND));
    let corners = [0, 1, SIDE + 1, 0, SIDE + 1, SIDE];
    cells.into_iter().flat_map(|(i, j)| corners.map(|corner| j * SIDE + i + corner)).collect()
}
