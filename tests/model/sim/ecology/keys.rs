//! Ecology keys that are out of range or inapplicable are rejected.

use crate::support::{assert_scenario_error, relationship_toml, stationary_animal_toml};

#[test]
fn species_key_requires_prerequisite() {
    for (keys, prerequisite) in [
        ("hunger = 0.5", "`metabolism`"),
        ("photosynthesis = 0.1", "`metabolism`"),
        ("graze = 0.1", "`metabolism`"),
        ("metabolism = 0.1\ngraze = 0.1", "a [plankton] table"),
        ("gape = 1", "`hunts = true`"),
        ("handling = 1", "`hunts = true`"),
        ("mate_sight = 9", "`mate_time`"),
        ("speed = 0\nmate_time = 1\nmate_sight = 9", "a `speed` above 0"),
        ("territory = 9", "`mate_time`"),
        ("spread_time = 9", "`habitat = \"rooted\"`"),
        ("speed = 0\nhabitat = 'rooted'\nspread = 9", "`spread_time`"),
    ] {
        assert_scenario_error(
            &format!("[species.fish]\n{keys} #!"),
            &format!("without {prerequisite}"),
        );
    }
}

#[test]
fn conflicting_keys_are_rejected() {
    let rooted = "speed = 0\nhabitat = 'rooted'\nspread_time = 9";
    for (keys, cause) in [
        ("lifespan = 9\nmaturity = 9", "must be less than `lifespan`"),
        ("depth = [9, 3]", "[shallowest, deepest]"),
        ("depth = [-1, 3]", "[shallowest, deepest]"),
        ("depth = [nan, 3]", "[shallowest, deepest]"),
        ("depth = [1, 2, 3]", "expected 2 numbers"),
        ("speed = 0\nhabitat = 'crawler'", "`speed` must be above 0"),
        (&format!("{rooted}\nspace = 2\nspread = 2"), "must be more than `space`"),
    ] {
        assert_scenario_error(&format!("[species.fish]\n{keys} #!"), cause);
    }
    assert_scenario_error(
        &format!("[species.fish] #!\n{rooted}\nspace = 0"),
        "must be more than `space`",
    );
    assert_scenario_error(
        "world.size = [9, 0.05, 9]\nspecies.fish.depth = [0, 1] #!",
        "a world that has depth",
    );
}

const SPECIES: &str = "[plankton]\n[species]
    eater = { metabolism = 0.1, graze = 0.1, mate_time = 9 }
    stone = {}
    rider.habitat = 'rider'";

#[test]
fn relationship_key_requires_prerequisite() {
    for (kind, actor, keys, prerequisite) in [
        ("parasitism", "eater", "gain = 0.5", "`kind = \"predation\"`"),
        ("predation", "stone", "time = 1\ngain = 0.5", "`metabolism` in both"),
        ("predation", "eater", "gain = 0.5", "`time`"),
        ("predation", "eater", "drain = 0.5", "`kind = \"parasitism\"`"),
        ("parasitism", "stone", "drain = 0.5", "`metabolism` in both"),
        ("commensalism", "eater", "waste = 0.5", "`kind = \"mutualism\"`"),
        ("mutualism", "stone", "waste = 0.5", "`metabolism` in both"),
        ("parasitism", "eater", "boost = 2", "commensalism or mutualism"),
        ("commensalism", "stone", "boost = 2", "`graze` in the actor"),
        ("parasitism", "eater", "shelter = true", "commensalism or mutualism"),
        ("predation", "eater", "places = 2", "parasitism, commensalism or mutualism"),
        ("predation", "eater", "nests = true", "parasitism, commensalism or mutualism"),
        ("mutualism", "stone", "nests = true", "`mate_time` in the actor"),
    ] {
        let relationship = relationship_toml(kind, actor, "eater", &format!("{keys} #!"));
        assert_scenario_error(
            &format!("{SPECIES}{relationship}"),
            &format!("without {prerequisite}"),
        );
    }
    let rider_on_rider =
        "[[relationships]]\nkind = 'commensalism'\nactor = 'rider'\ntarget = 'rider' #!";
    assert_scenario_error(
        &format!("{SPECIES}\n{rider_on_rider}"),
        "riders cannot carry each other",
    );
}

#[test]
fn animal_age_and_energy_require_species_keys() {
    for (species, keys, cause) in [
        ("stone", "age = 1", "without `lifespan` or `maturity`"),
        ("stone", "energy = 1", "without `metabolism`"),
        ("eater", "energy = 1.1", "must be from 0 to 1"),
    ] {
        assert_scenario_error(
            &format!("{SPECIES}{}{keys} #!", stationary_animal_toml(species, 5.0)),
            cause,
        );
    }
}

#[test]
fn out_of_range_error_states_range() {
    let fish = "[plankton]\n[species.fish]";
    let eater = &format!("{fish}\nmetabolism = 0.1\nhunts = true\nmate_time = 9");
    let kelp = &format!("{fish}\nspeed = 0\nhabitat = 'rooted'");
    let relationship = |kind: &str, keys: &str| {
        SPECIES.to_owned() + &relationship_toml(kind, "eater", "eater", keys)
    };
    for (table, keys) in [
        ("[world]", "light"),
        ("[plankton]", "richness growth diffusion current patchiness patch cell"),
        (fish, "mass young chase lifespan maturity metabolism kin_space"),
        (eater, "hunger graze photosynthesis gape handling mate_sight territory"),
        (kelp, "spread_time"),
        (&format!("{kelp}\nspread_time = 9"), "spread"),
        (&relationship("predation", "time = 1"), "gain"),
        (&relationship("parasitism", ""), "drain"),
        (&relationship("mutualism", ""), "waste boost"),
    ] {
        for key in keys.split(' ') {
            for value in ["-1", "1e9", "nan", "inf"] {
                assert_scenario_error(
                    &format!("{table}\n{key} = {value} #!"),
                    &format!("{key} must be from"),
                );
            }
        }
    }
    for slot_count in [0, 65] {
        assert_scenario_error(
            &relationship("mutualism", &format!("places = {slot_count} #!")),
            "from 1 to 64",
        );
    }
    assert_scenario_error("world.size = [400, 40, 400]\nplankton.cell = 1 #!", "use larger ones");
}
