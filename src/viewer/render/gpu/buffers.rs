//! Uploads the scene's meshes, instances and uniform.

use std::ops::Range;
use std::sync::{Arc, Weak};

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{
    BindGroup, BindGroupEntries, Buffer, BufferDescriptor, BufferInitDescriptor, BufferUsages,
    PipelineCache, UniformBuffer,
};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ViewUniforms;
use bytemuck::{Pod, cast_slice};

use super::pipelines::ScenePipeline;
use crate::viewer::render::scene::{AnimalVertex, ExtractedScene, MeshData, TerrainVertex};
use crate::viewer::render::scene_uniform::SceneUniform;

#[derive(Resource, Default)]
pub struct SceneBuffers {
    pub terrain_meshes: MeshBufferCache<TerrainVertex>,
    pub animal_meshes: MeshBufferCache<AnimalVertex>,
    /// Every batch's instances, followed by the particles.
    pub instance_buffer: Option<Buffer>,
    /// The byte range of each batch. WebGL 2 cannot start a draw at a nonzero instance.
    pub batch_ranges: Vec<Range<u64>>,
    pub particle_range: Range<u64>,
    pub bind_group: Option<BindGroup>,
    uniform: UniformBuffer<SceneUniform>,
}

pub struct MeshBuffers {
    pub vertices: Buffer,
    pub indices: Buffer,
}

/// Keyed by a mesh's address, which its `Weak` reserves for as long as the entry exists.
#[derive(Default)]
pub struct MeshBufferCache<V> {
    entries: HashMap<usize, (Weak<MeshData<V>>, MeshBuffers)>,
}

impl<V: Pod> MeshBufferCache<V> {
    pub fn get(&self, mesh: &Arc<MeshData<V>>) -> Option<&MeshBuffers> {
        self.entries.get(&Arc::as_ptr(mesh).addr()).map(|(_, buffers)| buffers)
    }

    /// Evicts the meshes that no longer exist, and uploads those of `meshes` that are new.
    fn update(&mut self, meshes: &[Arc<MeshData<V>>], device: &RenderDevice) {
        self.entries.retain(|_, (mesh, _)| mesh.strong_count() > 0);
        let upload = |contents: &[u8], usage| {
            device.create_buffer_with_data(&BufferInitDescriptor { label: None, contents, usage })
        };
        for mesh in meshes.iter().filter(|mesh| !mesh.indices.is_empty()) {
            self.entries.entry(Arc::as_ptr(mesh).addr()).or_insert_with(|| {
                let vertices = upload(cast_slice(&mesh.vertices), BufferUsages::VERTEX);
                let indices = upload(cast_slice(&mesh.indices), BufferUsages::INDEX);
                (Arc::downgrade(mesh), MeshBuffers { vertices, indices })
            });
        }
    }
}

pub fn prepare_buffers(
    mut buffers: ResMut<SceneBuffers>,
    scene: Res<ExtractedScene>,
    uniform: Res<SceneUniform>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let buffers = &mut *buffers;
    buffers.uniform.set(uniform.clone());
    buffers.uniform.write_buffer(&device, &queue);
    buffers.terrain_meshes.update(&scene.terrain_patches, &device);
    buffers.animal_meshes.update(std::slice::from_ref(&scene.animal_mesh), &device);
    if scene.is_terrain_only {
        return;
    }

    // Each batch is written directly. A `RawBufferVec` would copy up to a million instances again.
    let batches = scene.animal_batches.iter().map(|batch| cast_slice::<_, u8>(&batch.instances));
    let particles: &[u8] = cast_slice(&scene.particles);
    let byte_count = (batches.clone().map(<[u8]>::len).sum::<usize>() + particles.len()) as u64;
    buffers.instance_buffer.take_if(|buffer| buffer.size() < byte_count);
    let instance_buffer = buffers.instance_buffer.get_or_insert_with(|| {
        device.create_buffer(&BufferDescriptor {
            label: Some("scene_instances"),
            size: byte_count.next_power_of_two(),
            usage: BufferUsages::VERTEX | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    });
    let mut offset = 0;
    let mut append = |bytes: &[u8]| {
        let start = offset;
        if !bytes.is_empty() {
            queue.write_buffer(instance_buffer, start, bytes);
        }
        offset += bytes.len() as u64;
        start..offset
    };
    buffers.batch_ranges.clear();
    buffers.batch_ranges.extend(batches.map(&mut append));
    buffers.particle_range = append(particles);
}

pub fn prepare_bind_group(
    mut buffers: ResMut<SceneBuffers>,
    view_uniforms: Res<ViewUniforms>,
    pipeline: Res<ScenePipeline>,
    pipeline_cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
) {
    let bindings = view_uniforms.uniforms.binding().zip(buffers.uniform.binding());
    buffers.bind_group = bindings.map(|bindings| {
        let layout = pipeline_cache.get_bind_group_layout(&pipeline.layout);
        device.create_bind_group(
            "scene_bind_group",
            &layout,
            &BindGroupEntries::sequential(bindings),
        )
    });
}
