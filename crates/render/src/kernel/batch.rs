//! One dispatch, from its points to its heightfields.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use farpoint_tasks::Failure;
use farpoint_terrain::kernel::{self, SLOTS, Slot, WORKGROUP};
use farpoint_terrain::{Heightfield, Terrain};
use wgpu::BufferUsages as Usage;

use super::{BATCH_TILES, Shader, Tile, TileTicket};
use crate::Gpu;

const TILE_BYTES: u64 = size_of::<[Slot; SLOTS]>() as u64;

/// Room for a full batch, which the next one takes over.
pub(super) struct Buffers {
    points: Vec<Slot>,
    slots: wgpu::Buffer,
    readback: wgpu::Buffer,
}

impl Buffers {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = |usage| {
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("tiles"),
                size: BATCH_TILES as u64 * TILE_BYTES,
                usage,
                mapped_at_creation: false,
            })
        };
        Self {
            points: vec![Slot::default(); BATCH_TILES * SLOTS],
            slots: buffer(Usage::STORAGE | Usage::COPY_DST | Usage::COPY_SRC),
            readback: buffer(Usage::COPY_DST | Usage::MAP_READ),
        }
    }
}

pub(super) struct Batch {
    /// In the order of their slots. One that is cancelled leaves a gap.
    tiles: Vec<Option<(TileTicket, Tile)>>,
    buffers: Buffers,
    /// Once the GPU is done, whether the readback could be mapped.
    mapped: Arc<OnceLock<bool>>,
}

impl Batch {
    pub fn start(
        gpu: &Gpu,
        shader: &mut Shader,
        terrain: &Terrain,
        tiles: Vec<(TileTicket, Tile)>,
        mut buffers: Buffers,
    ) -> Self {
        let Buffers { points, slots, readback } = &mut buffers;
        let (points, bytes) = (&mut points[..tiles.len() * SLOTS], tiles.len() as u64 * TILE_BYTES);
        for ((_, tile), points) in tiles.iter().zip(points.as_chunks_mut().0) {
            kernel::write_points(terrain, tile.region, points);
        }
        gpu.queue.write_buffer(slots, 0, bytemuck::cast_slice(points));

        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&shader.pipeline);
        pass.set_bind_group(0, &shader.bind(gpu, terrain, slots.slice(..bytes)), &[]);
        pass.dispatch_workgroups((points.len() as u32).div_ceil(WORKGROUP), 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(slots, 0, readback, 0, bytes);
        gpu.queue.submit([encoder.finish()]);

        let mapped = Arc::new(OnceLock::new());
        let outcome = Arc::clone(&mapped);
        readback.map_async(wgpu::MapMode::Read, ..bytes, move |done| _ = outcome.set(done.is_ok()));
        Self { tiles: tiles.into_iter().map(Some).collect(), buffers, mapped }
    }

    pub fn cancel(&mut self, ticket: TileTicket) {
        for tile in &mut self.tiles {
            tile.take_if(|(own, _)| *own == ticket);
        }
    }

    pub fn is_done(&self) -> bool {
        self.mapped.get().is_some()
    }

    /// Answers for each tile that is still wanted.
    pub fn finish(
        self,
        answers: &mut BTreeMap<TileTicket, Result<Heightfield, Failure>>,
    ) -> Buffers {
        let (readback, bytes) = (&self.buffers.readback, self.tiles.len() as u64 * TILE_BYTES);
        let is_mapped = self.mapped.get() == Some(&true);
        let view = is_mapped.then(|| readback.get_mapped_range(..bytes).ok()).flatten();
        let slots = view.as_deref().map(|bytes| bytemuck::cast_slice(bytes).as_chunks().0);
        for (place, tile) in self.tiles.iter().enumerate() {
            let Some((ticket, tile)) = tile else { continue };
            let answer = slots.ok_or(Failure::Lost).and_then(|slots| read(tile, &slots[place]));
            answers.insert(*ticket, answer);
        }
        if view.map(drop).is_some() {
            readback.unmap();
        }
        self.buffers
    }
}

fn read(tile: &Tile, slots: &[Slot; SLOTS]) -> Result<Heightfield, Failure> {
    kernel::read_heightfield(tile.terrain.with(&tile.edits), tile.region, slots)
        .ok_or_else(|| Failure::Refused("the GPU gave heights that no ground has".into()))
}
