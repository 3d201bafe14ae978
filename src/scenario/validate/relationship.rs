use super::table::{TableValidator, ValidationResult};
use crate::scenario::config::{Habitat, Kind, Relationship, Scenario, Species};

pub fn validate_relationship(
    scenario: &Scenario,
    index: usize,
    relationship: &Relationship,
) -> ValidationResult {
    let path = ["relationships", &index.to_string()];
    let table = TableValidator::new(&path);
    let actor = table.resolve_species(scenario, "actor", &relationship.actor)?;
    let target = table.resolve_species(scenario, "target", &relationship.target)?;
    let (is_harmful, is_bond) = (relationship.kind.harms_target(), relationship.is_bond(actor));
    let cause = "applies only to predation and parasitism";
    table.require("time", relationship.time.is_none() || is_harmful, cause)?;
    let cause =
        format_args!("{cause}, and to relationships in which each actor keeps to one partner");
    table.require("range", relationship.range.is_none() || is_harmful || is_bond, cause)?;
    validate_effects(&table, relationship, actor, target)?;
    let are_both_riders = [actor, target].iter().all(|species| species.habitat == Habitat::Rider);
    let cause = "is a rider too, and riders cannot carry each other";
    table.require("target", !(is_bond && are_both_riders), cause)?;
    table.with_sight(&relationship.target, target.sight).check_ranges(relationship)
}

fn validate_effects(
    table: &TableValidator,
    relationship: &Relationship,
    actor: &Species,
    target: &Species,
) -> ValidationResult {
    let Relationship { kind, time, gain, drain, waste, boost, places, shelter, nests, .. } =
        *relationship;
    let is_predation = (kind == Kind::Predation, "`kind = \"predation\"`");
    let is_parasitism = (kind == Kind::Parasitism, "`kind = \"parasitism\"`");
    let is_mutualism = (kind == Kind::Mutualism, "`kind = \"mutualism\"`");
    let is_harmless = (!kind.harms_target(), "commensalism or mutualism");
    let is_symbiosis = (kind != Kind::Predation, "parasitism, commensalism or mutualism");
    let have_metabolism =
        (actor.metabolism.and(target.metabolism).is_some(), "`metabolism` in both species");
    let kills = (time.is_some(), "`time`");
    let actor_grazes = (actor.graze.is_some(), "`graze` in the actor");
    let actor_breeds = (actor.mate_time.is_some(), "`mate_time` in the actor");
    let actor_hunts = (actor.hunts, "`hunts = true` in the actor");
    for (key, is_set, dependencies) in [
        ("gain", gain.is_some(), &[is_predation, have_metabolism, kills][..]),
        ("preference", relationship.preference.is_some(), &[is_predation, actor_hunts]),
        ("drain", drain.is_some(), &[is_parasitism, have_metabolism]),
        ("waste", waste.is_some(), &[is_mutualism, have_metabolism]),
        ("boost", boost.is_some(), &[is_harmless, actor_grazes]),
        ("places", places.is_some(), &[is_symbiosis]),
        ("shelter", shelter, &[is_harmless]),
        ("nests", nests, &[is_symbiosis, actor_breeds]),
    ] {
        table.check_dependencies(key, is_set, dependencies)?;
    }
    Ok(())
}
