//! Each row of the relationship table, against hand-computed values.

use shoal::sim::Vec3;

use crate::support::{animal_toml, assert_near, create_simulation, find_animal, relationship_toml};

/// With these weights, one tick adds to the velocity 0.1 of the displacement to attractors, 0.2 of
/// the velocity difference, 0.4 of the displacement from neighbours in `space` and 0.8 of that from
/// threats.
const SPECIES: &str = "
    [species.other]
    [species.me]
    speed = 2
    sight = 3
    space = 1
    cohesion = 3
    alignment = 6
    separation = 12
    flee = 24
";

/// The velocity of animal 0 after one tick from (3, 0, 0). `others` gives the species and z offset
/// of neighbours with velocity (3, 1, 0).
fn compute_velocity(extra_toml: &str, others: &[(&str, f32)]) -> Vec3 {
    let mut text =
        format!("{SPECIES}{extra_toml}{}", animal_toml("me", [60.0, 20.0, 60.0], [3.0, 0.0, 0.0]));
    for &(species, distance) in others {
        text += &animal_toml(species, [60.0, 20.0, 60.0 + distance], [3.0, 1.0, 0.0]);
    }
    let mut sea = create_simulation(&text);
    sea.run(1);
    let subject = find_animal(&sea, 0).unwrap();
    assert_near(subject.position, (Vec3::new(60.0, 20.0, 60.0) + subject.velocity / 30.0).into());
    subject.velocity
}

/// Tests `other` inside `space`, exactly at `space`, inside `sight` and exactly at `sight`.
#[track_caller]
fn assert_row(extra_toml: &str, other: &str, [attracts, threatens, separates]: [u8; 3]) {
    let [attracts, threatens, separates] = [attracts, threatens, separates].map(f32::from);
    for (distance, crowds) in [(0.5, separates), (1.0, 0.0), (2.0, 0.0)] {
        let z = distance * (0.1 * attracts - 0.4 * crowds - 0.8 * threatens);
        assert_near(compute_velocity(extra_toml, &[(other, distance)]), [3.0, 0.2 * attracts, z]);
    }
    assert_near(compute_velocity(extra_toml, &[(other, 3.0)]), [3.0, 0.0, 0.0]);
}

#[test]
fn own_species_attracts_only_if_it_flocks() {
    assert_row("flocks = true", "me", [1, 0, 1]);
    assert_row("", "me", [0, 0, 1]);
}

#[test]
fn mutualism_attracts_both_partners() {
    assert_row(&relationship_toml("mutualism", "me", "other", ""), "other", [1, 0, 0]);
    assert_row(&relationship_toml("mutualism", "other", "me", ""), "other", [1, 0, 0]);
}

#[test]
fn host_attracts() {
    assert_row(&relationship_toml("parasitism", "me", "other", ""), "other", [1, 0, 0]);
    assert_row(&relationship_toml("commensalism", "me", "other", ""), "other", [1, 0, 0]);
}

#[test]
fn prey_attracts() {
    assert_row(&relationship_toml("predation", "me", "other", ""), "other", [1, 0, 0]);
}

#[test]
fn commensal_does_not_affect_host() {
    assert_row(&relationship_toml("commensalism", "other", "me", ""), "other", [0, 0, 0]);
}

#[test]
fn threat_uses_sight_not_range() {
    for kind in ["parasitism", "predation"] {
        assert_row(&relationship_toml(kind, "other", "me", ""), "other", [0, 1, 1]);
        assert_row(
            &relationship_toml(kind, "other", "me", "time = 9\nrange = 0.1"),
            "other",
            [0, 1, 1],
        );
    }
}

#[test]
fn unrelated_species_only_separates() {
    assert_row("flocks = true", "other", [0, 0, 1]);
}

#[test]
fn overlapping_relationships_combine_and_count_each_neighbour_once() {
    let both = |first: [&str; 3], second: [&str; 3]| {
        [first, second]
            .map(|[kind, actor, target]| relationship_toml(kind, actor, target, ""))
            .concat()
    };
    let hunted = ["predation", "other", "me"];
    assert_row(&both(hunted, ["predation", "me", "other"]), "other", [1, 1, 1]);
    assert_row(&both(hunted, ["parasitism", "other", "me"]), "other", [0, 1, 1]);
    assert_row(&both(hunted, ["commensalism", "other", "me"]), "other", [0, 1, 1]);
    assert_row(&both(hunted, ["mutualism", "other", "me"]), "other", [1, 1, 1]);
    assert_row(&relationship_toml("predation", "me", "me", ""), "me", [1, 1, 1]);
    assert_row(&relationship_toml("commensalism", "me", "me", ""), "me", [1, 0, 1]);
}

#[test]
fn attraction_is_one_mean_over_all_species() {
    let twice = relationship_toml("mutualism", "me", "other", "")
        + &relationship_toml("predation", "me", "other", "");
    let others = [("other", 2.0), ("other", 2.5), ("me", -1.5)];
    // The mean displacement is (2 + 2.5 - 1.5) / 3 = 1.
    assert_near(compute_velocity(&format!("flocks = true{twice}"), &others), [3.0, 0.2, 0.1]);
}

#[test]
fn separation_and_flight_are_sums() {
    let others = [("other", 0.5), ("other", 0.25)];
    assert_near(compute_velocity("", &others), [3.0, 0.0, -0.3]);
    assert_near(
        compute_velocity(&relationship_toml("predation", "other", "me", ""), &others),
        [3.0, 0.0, -0.9],
    );
}

#[test]
fn zero_velocity_gets_random_horizontal_heading() {
    let animals =
        (0..200).map(|index| animal_toml("me", [10.0 + 0.5 * index as f32, 20.0, 60.0], [0.0; 3]));
    let mut sea = create_simulation(&format!(
        "[species.me]\nspeed = 2\nsight = 0{}",
        animals.collect::<String>()
    ));
    sea.run(1);
    let mut quadrants = [0; 4];
    for velocity in sea.animals().iter().map(|animal| animal.velocity) {
        assert!(velocity.y == 0.0 && (velocity.length() - 2.0).abs() < 1e-5, "{velocity}");
        quadrants[usize::from(velocity.x > 0.0) + 2 * usize::from(velocity.z > 0.0)] += 1;
    }
    assert!(quadrants.iter().all(|count| (30..70).contains(count)), "{quadrants:?}");
}

#[test]
fn founders_start_uniform_with_horizontal_velocity() {
    let mut octants = [0; 8];
    for animal in create_simulation("[species.me]\ncount = 4000\nspeed = 2").animals() {
        assert!(animal.velocity.y == 0.0 && (animal.velocity.length() - 3.0).abs() < 1e-5);
        octants[animal.position.cmplt(Vec3::new(60.0, 20.0, 60.0)).bitmask() as usize] += 1;
    }
    assert!(octants.iter().all(|count| (420..580).contains(count)), "{octants:?}");
}
