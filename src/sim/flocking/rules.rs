//! The food web, compiled into a rule for each pair of species, so that the kernels' inner loops
//! need no lookup.

use bevy::ecs::prelude::*;

use super::neighbour_sums::{Perception, SumRequest};
use super::steering_scale::SteeringScale;
use crate::scenario::{Habitat, Kind, MAX_SPECIES, Species};
use crate::sim::components::{
    ExposureKind, SpeciesEntry, SpeciesId, SpeciesTable, ViewCone, increment_per_tick,
};
use crate::sim::environment::Basin;
use crate::sim::spatial::GridRadii;

/// If a species only separates from this many others, one search of the shared grid is faster.
const SHARED_GRID_MIN_SPECIES: usize = 8;

/// A bit for each species.
pub type SpeciesSet = [u32; MAX_SPECIES / 32];

/// How an animal reacts to the animals of one species.
#[derive(Default)]
pub struct InteractionRule {
    pub attracts: bool,
    pub threatens: bool,
    pub exposures: Vec<ExposureRule>,
    /// The sums that these effects and separation need.
    pub request: SumRequest,
}

/// A timer that advances while the other species is within `range`.
pub struct ExposureRule {
    pub timer: ExposureKind,
    pub range: f32,
    pub increment: u64,
}

/// All the rules of one species.
pub struct SpeciesRules {
    pub params: Species,
    /// Only for the species that affect it.
    pub rules: Vec<InteractionRule>,
    /// The species that it separates from through the shared grid, and not through a rule.
    pub separation_mask: SpeciesSet,
    pub shared_separation_radius: f32,
    /// Whether its animals have a [`SteeringScale`].
    pub has_steering_scale: bool,
}

impl SpeciesRules {
    /// The other species whose only effect on this one is separation.
    fn separation_only_species(&self, own_index: usize) -> impl Iterator<Item = usize> {
        let only_separates =
            |rule: &InteractionRule| !rule.attracts && !rule.threatens && rule.exposures.is_empty();
        self.rules
            .iter()
            .filter(move |rule| rule.request.species != own_index && only_separates(rule))
            .map(|rule| rule.request.species)
    }

    fn move_to_shared_grid(&mut self, own_index: usize) {
        for other in self.separation_only_species(own_index).collect::<Vec<_>>() {
            self.separation_mask[other / 32] |= 1 << (other % 32);
            self.shared_separation_radius = self.params.space();
        }
        self.rules.retain(|rule| {
            self.separation_mask[rule.request.species / 32] & 1 << (rule.request.species % 32) == 0
        });
    }
}

/// By species. A cache of the [`SpeciesTable`] and the boundary.
#[derive(Resource)]
pub struct InteractionTable(pub Vec<SpeciesRules>);

/// Inserts the [`InteractionTable`], and the [`GridRadii`] that suit it.
pub fn build_interaction_table(world: &mut World) {
    let (entries, basin) = (world.resource::<SpeciesTable>().entries(), world.resource::<Basin>());
    let species = || (0..).map(SpeciesId).zip(entries);
    let compile_rules = |own: (SpeciesId, &SpeciesEntry)| SpeciesRules {
        params: own.1.params.clone(),
        rules: species()
            .map(|other| compile_rule(own, other))
            .filter(|rule| rule.request.radius() > 0.0)
            .collect(),
        separation_mask: SpeciesSet::default(),
        shared_separation_radius: 0.0,
        has_steering_scale: SteeringScale::is_needed_by(&own.1.params),
    };
    let mut table: Vec<_> = species().map(compile_rules).collect();
    let uses_shared_grid = table.iter().enumerate().any(|(index, rules)| {
        rules.separation_only_species(index).count() >= SHARED_GRID_MIN_SPECIES
    });
    if uses_shared_grid {
        // The shared grid's kernel has no minimum image, so its radius must be under half a period.
        let fits_half_period =
            |space: f32| (0..3).all(|axis| !basin.wraps(axis) || space < 0.48 * basin.size[axis]);
        for (index, rules) in table.iter_mut().enumerate() {
            if fits_half_period(rules.params.space()) {
                rules.move_to_shared_grid(index);
            }
        }
    }
    let own_radii = table.iter().enumerate().map(|(index, species)| {
        let own_rule = species.rules.iter().find(|rule| rule.request.species == index);
        own_rule.map_or(0.0, |rule| rule.request.radius())
    });
    let shared =
        uses_shared_grid.then(|| entries.iter().map(|entry| entry.params.space()).collect());
    world.insert_resource(GridRadii { own: own_radii.collect(), shared });
    world.insert_resource(InteractionTable(table));
}

/// The rule by which animals of `species` react to those of `other`. If several relationships
/// apply, each effect holds if any of them gives it.
fn compile_rule(
    (species, entry): (SpeciesId, &SpeciesEntry),
    (other, other_entry): (SpeciesId, &SpeciesEntry),
) -> InteractionRule {
    let (params, other_params) = (&entry.params, &other_entry.params);
    let mut rule = InteractionRule::default();
    let (mut is_related, mut separates) = (false, species == other);
    if species == other {
        rule.attracts = params.flocks;
        rule.exposures.extend(params.mate_time.map(|time| ExposureRule {
            timer: ExposureKind::Mate,
            range: params.mate_range(),
            increment: increment_per_tick(time),
        }));
    }
    // `other` is a partner, host or prey. A hunter or a bonded animal pursues one individual
    // instead of the group.
    for relationship in
        entry.relationships.iter().filter(|relationship| relationship.target == other)
    {
        is_related = true;
        rule.attracts |=
            !(relationship.is_bond || params.hunts && relationship.config.kind == Kind::Predation);
    }
    for relationship in
        other_entry.relationships.iter().filter(|relationship| relationship.target == species)
    {
        is_related = true;
        let timer = match relationship.config.kind {
            Kind::Mutualism => {
                rule.attracts = true;
                continue;
            }
            Kind::Commensalism => continue,
            Kind::Predation => ExposureKind::Predator,
            Kind::Parasitism => ExposureKind::Parasite,
        };
        (rule.threatens, separates) = (true, true);
        // A hunter exposes only its target.
        if relationship.increment > 0 && !(other_params.hunts && timer == ExposureKind::Predator) {
            rule.exposures.push(ExposureRule {
                timer,
                range: relationship.range,
                increment: relationship.increment,
            });
        }
    }
    separates |= !is_related;

    // A rider may be attached to this animal, so it causes neither flight nor separation.
    if species != other && other_params.habitat == Habitat::Rider {
        (rule.threatens, separates) = (false, false);
    }
    if params.speed == 0.0 {
        (rule.attracts, rule.threatens, separates) = (false, false, false);
    }
    let space = if species == other { params.kin_space() } else { params.space() };
    let sight = (rule.attracts || rule.threatens).then_some(params.sight);
    let is_limited = entry.view_cone.is_some() || params.alignment_range.is_some();
    rule.request = SumRequest {
        species: other.index(),
        sight,
        perception: sight.filter(|_| is_limited).map(|sight| Perception {
            view_cone: entry.view_cone.unwrap_or(ViewCone::ALL_ROUND),
            alignment_range: params.alignment_range.unwrap_or(sight),
        }),
        space: if separates { space } else { 0.0 },
        exposure: rule.exposures.iter().map(|exposure| exposure.range).fold(0.0, f32::max),
    };
    rule
}
