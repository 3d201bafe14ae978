//! Builds each species' meshes from its `look`.

mod benthic; // organisms on the ground or on a host
mod mesh_builder;
mod species_meshes;
mod swimmers;

pub use mesh_builder::LOD_COUNT;
pub use species_meshes::{SpeciesMeshes, rebuild_species_meshes};
