use shoal::scenario::{Boundary, HeritableTrait, Scenario};
use shoal::sim::Command;

use crate::support::{parse_scenario, relationship_toml};

/// A scenario with every mechanism and short lifespans. It has 1,000 animals at `scale` 1, and
/// constant density.
pub fn create_full_scenario(seed: u64, scale: u64) -> Scenario {
    let side = 40.0 * (scale as f32).sqrt();
    let genes = HeritableTrait::ALL
        .map(|heritable| format!("{} = {{ variation = 0.1, mutation = 0.05 }}", heritable.name()));
    let genes = genes.join(", ");
    let text = format!(
        "seed = {seed}
        world.size = [{side}, 14, {side}]
        world.temperature = 27
        world.day_length = 8
        detritus.sinking = 5
        fisheries = [{{ species = 'sardine', rate = 0.03, min_mass = 0.8 }}]
        reserves = [{{ centre = [10, 10], radius = 8 }}]
        terrain = {{ levels = 5, relief = 16, corners = [0.1, 0.2, 0.3, 1.0] }}
        plankton = {{ richness = 80, growth = 0.3, cell = 5, current = 0.5 }}
        [species]
        sardine = {{ count = 600, flocks = true, depth = [1, 8], metabolism = 0.06, graze = 0.8, maturity = 2, lifespan = 15, mate_time = 1, field_of_view = 280, turn_rate = 300, noise = 20, alignment_range = 2, alarm_range = 1.5, preferred_light = 0.8, assimilation = 0.9, genes = {{ {genes} }} }}
        shark = {{ count = 30, speed = 2.5, sight = 8, kin_space = 4, hunts = true, gape = 0.3, handling = 0.4, mass = 4, metabolism = 0.1, maturity = 3, mate_time = 0.5, mate_sight = 30, territory = 3 }}
        kelp = {{ count = 120, habitat = 'rooted', speed = 0, depth = [2, 12], mass = 2, metabolism = 0.02, photosynthesis = 0.3, maturity = 2, lifespan = 20, spread_time = 3, bleaching = 26, nutrient_need = 1, cover = 0.5 }}
        urchin = {{ count = 60, habitat = 'crawler', speed = 0.5, depth = [3, 12], metabolism = 0.2, scavenge = 0.3, mate_time = 1 }}
        clownfish = {{ count = 70, start_near = 'kelp', speed = 0.6, mass = 0.3, metabolism = 0.03, graze = 0.3, mate_time = 2 }}
        louse = {{ count = 70, habitat = 'rider', sight = 6, mass = 0.5, metabolism = 0.2, mate_time = 2 }}
        remora = {{ count = 50, habitat = 'rider', start_near = 'shark', speed = 3, mass = 0.2, metabolism = 0.1, graze = 0.1 }}"
    ) + &relationship_toml("predation", "shark", "sardine", "time = 0.1\nrange = 1.5")
        + &relationship_toml("predation", "shark", "clownfish", "time = 0.1\nrange = 1.5")
        + &relationship_toml("predation", "urchin", "kelp", "time = 1\nrange = 1.5\ngain = 0.5")
        + &relationship_toml("parasitism", "louse", "sardine", "drain = 1.5\nrange = 1\nplaces = 2")
        + &relationship_toml("commensalism", "remora", "shark", "boost = 5")
        + &relationship_toml("mutualism", "clownfish", "kelp", "shelter = true\nnests = true\nwaste = 0.9\nplaces = 2");
    parse_scenario(&text).with_total(1000 * scale).unwrap()
}

/// Commands that add and remove animals and change the boundary and the seed.
pub fn list_commands() -> [Command; 6] {
    let at = [10.0, 10.0, 10.0];
    [
        Command::Spawn { species: "shark".to_owned(), count: 20, at, radius: 4.0, heading: None },
        Command::Erase { eye: [15.0, 60.0, 15.0], end: [15.0, 0.0, 15.0], radius: 8.0 },
        Command::SetCount { species: "shark".to_owned(), count: 5 },
        Command::SetBoundary(Boundary::Wrap),
        Command::Reseed(8),
        Command::SetCount { species: "kelp".to_owned(), count: 2000 },
    ]
}
