//! The meshes of the current scenario's species.

use std::ops::Range;
use std::sync::Arc;

use bevy::prelude::*;

use super::mesh_builder::{LOD_COUNT, MeshBuilder};
use super::{benthic, swimmers};
use crate::scenario::{Body, Scenario};
use crate::viewer::render::scene::{AnimalVertex, ExtractedScene, Instance, MeshData};
use crate::viewer::state::SessionView;

#[derive(Resource, Default)]
pub struct SpeciesMeshes {
    scenario: Arc<Scenario>,
    index_ranges: Vec<[Range<u32>; LOD_COUNT]>,
    /// For each species, the vertices to which a symbiont can attach.
    attachment_points: Vec<Vec<AnimalVertex>>,
}

impl SpeciesMeshes {
    /// For each species and level of detail, its indices in `ExtractedScene::animal_mesh`.
    pub fn index_ranges(&self) -> &[[Range<u32>; LOD_COUNT]] {
        &self.index_ranges
    }

    /// An instance of `length` that stands on the surface of `host` and moves with it.
    pub fn attach_instance(
        &self,
        host_species_index: usize,
        slot_index: u8,
        host: &Instance,
        length: f32,
    ) -> Instance {
        let points = &self.attachment_points[host_species_index];
        // The golden ratio spreads consecutive slots apart.
        let fraction = (0.31 + 0.618_034 * f32::from(slot_index)).fract();
        let point = &points[(fraction * points.len() as f32) as usize];
        let rotation = Mat3::from_cols(host.up.cross(host.heading), host.up, host.heading);
        let sway = point.sway_amplitude * (host.phase - point.sway_phase_lag).sin();
        let up = rotation * point.normal;
        let offset = rotation * (point.position + sway) * host.length;
        Instance {
            position: host.position + offset + up * 0.15 * length,
            length,
            heading: host.heading.reject_from(up).normalize_or(host.up),
            up,
            phase: host.phase,
            parasite_load: 0.0,
            shade: -1.0,
            whiteness: 0.0,
        }
    }
}

pub fn rebuild_species_meshes(
    mut scene: ResMut<ExtractedScene>,
    mut meshes: ResMut<SpeciesMeshes>,
    session: SessionView,
) {
    if Arc::ptr_eq(&meshes.scenario, session.scenario()) {
        return;
    }
    *meshes = SpeciesMeshes { scenario: session.scenario().clone(), ..default() };
    let mut mesh = MeshData::default();
    for (species_index, species) in session.scenario().species.values().enumerate() {
        let mut skin = Vec::new();
        meshes.index_ranges.push(std::array::from_fn(|lod| {
            let first_index = mesh.indices.len() as u32;
            let mut builder = MeshBuilder::new(&mut mesh, lod, &species.look, species_index);
            build_body(species.body(), &mut builder);
            skin = builder.into_skin_vertices();
            first_index..mesh.indices.len() as u32
        }));
        let is_exposed = |vertex: &&AnimalVertex| {
            vertex.normal.y > -0.3 && (-0.25..0.45).contains(&vertex.position.z)
        };
        let exposed: Vec<_> = skin.iter().filter(is_exposed).copied().collect();
        meshes.attachment_points.push(if exposed.is_empty() { skin } else { exposed });
    }
    scene.animal_mesh = Arc::new(mesh);
}

fn build_body(body: Body, builder: &mut MeshBuilder) {
    match body {
        Body::Fish => swimmers::build_fish(builder),
        Body::Shark => swimmers::build_shark(builder),
        Body::Whale => swimmers::build_whale(builder),
        Body::Turtle => swimmers::build_turtle(builder),
        Body::Otter => swimmers::build_otter(builder),
        Body::Ray => swimmers::build_ray(builder),
        Body::Jellyfish => swimmers::build_jellyfish(builder),
        Body::Algae => benthic::build_algae(builder),
        Body::Coral => benthic::build_coral(builder),
        Body::Anemone => benthic::build_anemone(builder),
        Body::Barnacle => benthic::build_barnacle(builder),
        Body::Crab => benthic::build_crab(builder),
        Body::Kelp => benthic::build_kelp(builder),
        Body::Seagrass => benthic::build_seagrass(builder),
        Body::Urchin => benthic::build_urchin(builder),
    }
}
