//! The scene's render pipelines, specialized for each view through Bevy's pipeline cache.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::camera::ExtractedCamera;
use bevy::render::render_resource::binding_types::uniform_buffer;
use bevy::render::render_resource::{
    BindGroupLayoutDescriptor, BindGroupLayoutEntries, BlendState, CachedRenderPipelineId,
    ColorTargetState, CompareFunction, DepthStencilState, Face, FragmentState, MultisampleState,
    PipelineCache, PrimitiveState, RenderPipelineDescriptor, ShaderStages,
    SpecializedRenderPipeline, SpecializedRenderPipelines, TextureFormat, VertexFormat,
    VertexState, VertexStepMode,
};
use bevy::render::view::{ExtractedView, ViewUniform};
use bevy::shader::ShaderDefVal;

use super::shaders::SceneShaders;
use crate::viewer::render::scene::ExtractedScene;
use crate::viewer::render::scene_uniform::SceneUniform;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneLayer {
    Animals,
    Terrain,
    TerrainView,
    SurfaceUnderside,
    SurfaceTopside,
    Background,
    Particles,
}

impl SceneLayer {
    const ALL: [Self; 7] = [
        Self::Animals,
        Self::Terrain,
        Self::TerrainView,
        Self::SurfaceUnderside,
        Self::SurfaceTopside,
        Self::Background,
        Self::Particles,
    ];

    /// Matches the structs of `scene.rs`.
    fn vertex_buffer_layouts(self) -> Vec<VertexBufferLayout> {
        use VertexFormat::{Float32, Float32x2, Float32x3, Float32x4};
        let layout = |step_mode, formats: &[VertexFormat]| {
            VertexBufferLayout::from_vertex_formats(step_mode, formats.iter().copied())
        };
        match self {
            Self::Animals => {
                let formats = [Float32x4, Float32x4, Float32x3, Float32x4, Float32x2, Float32x3];
                let instance_layout =
                    layout(VertexStepMode::Instance, &[Float32x4, Float32x4, Float32x4, Float32x2])
                        .offset_locations_by(formats.len() as u32);
                vec![layout(VertexStepMode::Vertex, &formats), instance_layout]
            }
            Self::Terrain | Self::TerrainView => {
                vec![layout(VertexStepMode::Vertex, &[Float32x3, Float32x3, Float32x3, Float32x2])]
            }
            Self::Particles => {
                vec![layout(VertexStepMode::Instance, &[Float32x4, Float32x4, Float32])]
            }
            Self::SurfaceUnderside | Self::SurfaceTopside | Self::Background => Vec::new(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ScenePipelineKey {
    layer: SceneLayer,
    target_format: TextureFormat,
    sample_count: u32,
    has_detail_noise: bool,
}

#[derive(Resource)]
pub struct ScenePipeline {
    /// The view uniform, and the scene uniform.
    pub layout: BindGroupLayoutDescriptor,
    pub shaders: SceneShaders,
}

impl ScenePipeline {
    pub fn new(shaders: SceneShaders) -> Self {
        let entries = BindGroupLayoutEntries::sequential(
            ShaderStages::VERTEX_FRAGMENT,
            (uniform_buffer::<ViewUniform>(true), uniform_buffer::<SceneUniform>(false)),
        );
        Self { layout: BindGroupLayoutDescriptor::new("scene_layout", &entries), shaders }
    }
}

impl SpecializedRenderPipeline for ScenePipeline {
    type Key = ScenePipelineKey;

    fn specialize(&self, key: Self::Key) -> RenderPipelineDescriptor {
        let (shader, fragment_entry_point) = match key.layer {
            SceneLayer::Animals => (&self.shaders.animal, "fragment"),
            SceneLayer::Terrain => (&self.shaders.terrain, "fragment"),
            SceneLayer::TerrainView => (&self.shaders.terrain_view, "fragment"),
            SceneLayer::SurfaceUnderside => (&self.shaders.surface, "underside_fragment"),
            SceneLayer::SurfaceTopside => (&self.shaders.surface, "topside_fragment"),
            SceneLayer::Background => (&self.shaders.background, "fragment"),
            SceneLayer::Particles => (&self.shaders.particle, "fragment"),
        };
        let shader_defs = vec![ShaderDefVal::Bool("DETAIL_NOISE".into(), key.has_detail_noise)];
        let is_opaque = !matches!(key.layer, SceneLayer::SurfaceTopside | SceneLayer::Particles);
        let blend = (!is_opaque).then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let buffers = key.layer.vertex_buffer_layouts();
        let cull_mode = (is_opaque && !buffers.is_empty()).then_some(Face::Back);
        RenderPipelineDescriptor {
            label: Some(format!("scene_{:?}", key.layer).into()),
            layout: vec![self.layout.clone()],
            vertex: VertexState {
                shader: shader.clone(),
                shader_defs: shader_defs.clone(),
                entry_point: Some("vertex".into()),
                buffers,
                ..default()
            },
            fragment: Some(FragmentState {
                shader: shader.clone(),
                shader_defs,
                entry_point: Some(fragment_entry_point.into()),
                targets: vec![Some(ColorTargetState { blend, ..key.target_format.into() })],
                ..default()
            }),
            primitive: PrimitiveState { cull_mode, ..default() },
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(is_opaque),
                depth_compare: Some(CompareFunction::GreaterEqual),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: key.sample_count, ..default() },
            ..default()
        }
    }
}

/// A view's pipeline for each layer.
#[derive(Component)]
pub struct ViewScenePipelines([CachedRenderPipelineId; SceneLayer::ALL.len()]);

impl ViewScenePipelines {
    pub fn get(&self, layer: SceneLayer) -> CachedRenderPipelineId {
        self.0[layer as usize]
    }
}

pub fn specialize_pipelines(
    views: Query<(Entity, &ExtractedView, &Msaa), With<ExtractedCamera>>,
    scene: Res<ExtractedScene>,
    pipeline: Res<ScenePipeline>,
    pipeline_cache: Res<PipelineCache>,
    mut pipelines: ResMut<SpecializedRenderPipelines<ScenePipeline>>,
    mut commands: Commands,
) {
    for (entity, view, msaa) in &views {
        let pipeline_ids = SceneLayer::ALL.map(|layer| {
            let key = ScenePipelineKey {
                layer,
                target_format: view.target_format,
                sample_count: msaa.samples(),
                has_detail_noise: scene.has_detail_noise && layer == SceneLayer::Terrain,
            };
            pipelines.specialize(&pipeline_cache, &pipeline, key)
        });
        commands.entity(entity).insert(ViewScenePipelines(pipeline_ids));
    }
}
