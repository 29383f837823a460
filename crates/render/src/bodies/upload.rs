//! Textures from texels in memory, with their smaller levels.

use half::f16;
use wgpu::util::DeviceExt;

use crate::Gpu;

/// A texture of half floats, with every level down to one texel. It is 3D if it has depth.
pub(super) fn mipmapped<const N: usize>(
    gpu: &Gpu,
    size: [usize; 3],
    texels: Vec<[f32; N]>,
) -> wgpu::TextureView {
    let (mut data, mut mip_level_count) = (Vec::new(), 0);
    let mut next = Some((size, texels));
    while let Some((size, texels)) = next {
        data.extend(texels.as_flattened().iter().map(|&value| f16::from_f32(value)));
        mip_level_count += 1;
        next = (size != [1; 3]).then(|| halved(size, &texels));
    }
    let [width, height, depth] = size.map(|side| side as u32);
    let wanted = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: depth },
        mip_level_count,
        sample_count: 1,
        dimension: if depth > 1 { wgpu::TextureDimension::D3 } else { wgpu::TextureDimension::D2 },
        format: match N {
            1 => wgpu::TextureFormat::R16Float,
            2 => wgpu::TextureFormat::Rg16Float,
            _ => wgpu::TextureFormat::Rgba16Float,
        },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    };
    let data = bytemuck::cast_slice(&data);
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &wanted, Default::default(), data);
    texture.create_view(&Default::default())
}

/// The means of blocks of two texels each way.
fn halved<const N: usize>(size: [usize; 3], texels: &[[f32; N]]) -> ([usize; 3], Vec<[f32; N]>) {
    let half = size.map(|side| (side / 2).max(1));
    let [across, down, deep] = size.map(|side| side.min(2));
    let share = 1.0 / (across * down * deep) as f32;
    let mut means = vec![[0.0; N]; half.iter().product()];
    for z in 0..half[2] * deep {
        for y in 0..half[1] * down {
            let row = &texels[(z * size[1] + y) * size[0]..][..half[0] * across];
            let into = &mut means[(z / 2 * half[1] + y / 2) * half[0]..];
            for (x, texel) in row.iter().enumerate() {
                (0..N).for_each(|part| into[x / 2][part] += texel[part] * share);
            }
        }
    }
    (half, means)
}
