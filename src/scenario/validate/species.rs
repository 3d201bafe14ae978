use super::table::{TableValidator, ValidationResult};
use crate::scenario::config::{Habitat, PlacedAnimal, Scenario, Species};

/// Far below this, the square of a speed underflows `f32`, and the heading is undefined.
const MIN_SPEED: f32 = 1e-6;

pub fn validate_species(scenario: &Scenario, name: &str, species: &Species) -> ValidationResult {
    // Names are CSV headers and parts of dotted keys, so they must need no escaping in either.
    let is_valid_name = name.starts_with(char::is_alphanumeric)
        && name.chars().count() <= 64
        && name.chars().all(|character| !character.is_control() && !".=".contains(character));
    let cause = "must be a name of up to 64 characters that starts with a letter or a digit, \
                 with no `.` or `=`";
    TableValidator::new(&["species"]).require(name, is_valid_name, cause)?;

    let path = ["species", name];
    let table = TableValidator::new(&path).with_sight(name, species.sight);
    table.check_ranges(species)?;
    validate_movement(&table, scenario, species)?;
    let cause = "cannot apply together with `start_near`";
    table.require("group", species.group.is_none() || species.start_near.is_none(), cause)?;
    if let Some(host_name) = &species.start_near {
        let host = table.resolve_species(scenario, "start_near", host_name)?;
        let cause = "must name a species that has no `start_near` of its own";
        table.require("start_near", host.start_near.is_none(), cause)?;
    }
    validate_life_history(&table, scenario, species)?;
    validate_genes(name, species)?;
    TableValidator::new(&["species", name, "look"]).check_ranges(&species.look)
}

fn validate_genes(name: &str, species: &Species) -> ValidationResult {
    for (&heritable, gene) in &species.genes {
        let key = heritable.name();
        TableValidator::new(&["species", name, "genes", key]).check_ranges(gene)?;
        let has_value = species.trait_value(heritable).is_some_and(|value| value > 0.0);
        let cause = format_args!("cannot apply without a `{key}` above 0");
        TableValidator::new(&["species", name, "genes"]).require(key, has_value, cause)?;
    }
    Ok(())
}

fn validate_movement(
    table: &TableValidator,
    scenario: &Scenario,
    species: &Species,
) -> ValidationResult {
    let Species { speed, habitat, .. } = *species;
    let cause = format_args!("must be 0 or at least {MIN_SPEED}");
    table.require("speed", speed == 0.0 || speed >= MIN_SPEED, cause)?;
    let cause = format_args!("is \"rooted\", so `speed` must be 0, not {speed}");
    table.require("habitat", habitat != Habitat::Rooted || speed == 0.0, cause)?;
    let cause = "is \"crawler\", so `speed` must be above 0";
    table.require("habitat", habitat != Habitat::Crawler || speed > 0.0, cause)?;
    let Some([min, max]) = species.depth else { return Ok(()) };
    let has_depth = (!scenario.world.is_flat(), "a world that has depth");
    table.check_dependencies("depth", true, &[has_depth])?;
    let cause = format_args!(
        "must be [shallowest, deepest], in metres below the surface, not [{min}, {max}]"
    );
    table.require("depth", 0.0 <= min && min < max && max.is_finite(), cause)
}

fn validate_life_history(
    table: &TableValidator,
    scenario: &Scenario,
    species: &Species,
) -> ValidationResult {
    let has_metabolism = (species.metabolism.is_some(), "`metabolism`");
    let has_plankton = (scenario.plankton.is_some(), "a [plankton] table");
    let hunts = (species.hunts, "`hunts = true`");
    let breeds = (species.mate_time.is_some(), "`mate_time`");
    let moves = (species.speed > 0.0, "a `speed` above 0");
    let is_rooted = (species.habitat == Habitat::Rooted, "`habitat = \"rooted\"`");
    let spreads = (species.spread_time.is_some(), "`spread_time`");
    let has_detritus = (scenario.detritus.is_some(), "a [detritus] table");
    let has_depth = (!scenario.world.is_flat(), "a world that has depth");
    let swims = (!species.is_benthic(), "a `habitat` in the water");
    let grazes = (species.graze.is_some(), "`graze`");
    let forages = (species.graze.or(species.scavenge).is_some(), "`graze` or `scavenge`");
    let is_producer = (species.photosynthesis.is_some(), "`photosynthesis`");
    for (key, value, dependencies) in [
        ("hunger", species.hunger, &[has_metabolism][..]),
        ("photosynthesis", species.photosynthesis, &[has_metabolism]),
        ("graze", species.graze, &[has_metabolism, has_plankton]),
        ("gape", species.gape, &[hunts]),
        ("handling", species.handling, &[hunts]),
        ("mate_sight", species.mate_sight, &[breeds, moves]),
        ("territory", species.territory, &[breeds]),
        ("spread_time", species.spread_time, &[is_rooted]),
        ("spread", species.spread, &[spreads]),
        ("cover", species.cover, &[is_rooted]),
        ("field_of_view", species.field_of_view, &[moves]),
        ("turn_rate", species.turn_rate, &[moves]),
        ("noise", species.noise, &[moves]),
        ("alignment_range", species.alignment_range, &[moves]),
        ("alarm_range", species.alarm_range, &[moves]),
        ("preferred_light", species.preferred_light, &[moves, swims, has_depth]),
        ("half_saturation", species.half_saturation, &[grazes]),
        ("scavenge", species.scavenge, &[has_metabolism, has_detritus]),
        ("assimilation", species.assimilation, &[forages]),
        ("bleaching", species.bleaching, &[is_producer]),
        ("nutrient_need", species.nutrient_need, &[is_producer]),
    ] {
        table.check_dependencies(key, value.is_some(), dependencies)?;
    }
    let space = species.space();
    let cause = format_args!("must be more than `space` ({space}), or no ground within it is free");
    table.require("spread", species.spread_time.is_none() || species.spread() > space, cause)?;
    if let (Some(maturity), Some(lifespan)) = (species.maturity, species.lifespan) {
        let cause = format_args!("must be less than `lifespan` ({lifespan}), not {maturity}");
        table.require("maturity", maturity < lifespan, cause)?;
    }
    Ok(())
}

pub fn validate_animal(
    scenario: &Scenario,
    index: usize,
    animal: &PlacedAnimal,
) -> ValidationResult {
    let path = ["animals", &index.to_string()];
    let table = TableValidator::new(&path);
    let species = table.resolve_species(scenario, "species", &animal.species)?;
    let ages = (
        species.lifespan.or(species.maturity).is_some(),
        "`lifespan` or `maturity` in its species",
    );
    table.check_dependencies("age", animal.age.is_some(), &[ages])?;
    let has_metabolism = (species.metabolism.is_some(), "`metabolism` in its species");
    table.check_dependencies("energy", animal.energy.is_some(), &[has_metabolism])?;
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let (coordinate, side) = (animal.position[axis], scenario.world.size[axis]);
        // A flat world puts every animal at half its height, whatever the file says.
        let is_inside = (0.0..=side).contains(&coordinate)
            || (name == "y" && scenario.world.is_flat() && coordinate.is_finite());
        let cause =
            format_args!("is outside the world: {name} must be from 0 to {side}, not {coordinate}");
        table.require("position", is_inside, cause)?;
    }
    table.check_ranges(animal)
}
