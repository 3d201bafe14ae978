//! Saved worlds of each format open with their contents intact.
//!
//! The files in `tests/worlds` must never be made again. Each `-animals.csv` is what the release that
//! saved the world printed, and each `-chart.csv` was decoded from the file's bytes.

use std::fs;
use std::path::{Path, PathBuf};

use shoal::session::{Action, Session};
use shoal::sim::Cause;

use crate::support::{assert_census_matches, assert_in_water, create_simulation};

fn get_fixture_path(format: u32, suffix: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/worlds/format-{format}{suffix}"))
}

fn open_world(format: u32) -> Session {
    open_fixture(format, ".shoal")
}

fn open_fixture(format: u32, suffix: &str) -> Session {
    let mut session = Session::new("sea", create_simulation(""), None);
    session.execute(&Action::Open(get_fixture_path(format, suffix))).unwrap();
    session
}

/// Each row's species, which is its second cell, and its other cells as bits of an `f32`.
type Row = (String, Vec<Option<u32>>);

fn encode_row(species: &str, values: impl IntoIterator<Item = f32>) -> Row {
    let bits = values.into_iter().map(|value| (!value.is_nan()).then_some(value.to_bits()));
    (species.to_owned(), bits.collect())
}

fn read_expected_rows(format: u32, suffix: &str) -> Vec<Row> {
    let text = fs::read_to_string(get_fixture_path(format, suffix)).unwrap();
    let rows = text.lines().skip(1).map(|line| {
        let mut cells: Vec<&str> = line.split(',').collect();
        let species = cells.remove(1);
        encode_row(species, cells.iter().map(|cell| cell.parse().unwrap_or(f32::NAN)))
    });
    rows.collect()
}

#[test]
fn every_animal_and_timer_is_intact() {
    for (format, ticks, animal_count) in [(1, 334, 304), (2, 65, 40)] {
        let session = open_world(format);
        let (sea, expected) = (session.sea(), read_expected_rows(format, "-animals.csv"));
        assert_eq!(
            (sea.ticks(), sea.animals().len(), expected.len()),
            (ticks, animal_count, animal_count)
        );
        for (animal, expected) in sea.animals().into_iter().zip(expected) {
            let values = [
                &[animal.id as f32][..],
                &animal.position.to_array(),
                &animal.velocity.to_array(),
                &animal.timers().map(|timer| timer as f32),
                &[animal.age.unwrap(), animal.size, animal.fullness.unwrap()],
            ];
            let species = sea.scenario().species.get_index(animal.species).unwrap().0;
            assert_eq!(encode_row(species, values.concat()), expected, "format {format}");
        }
    }
}

#[test]
fn every_chart_sample_is_intact() {
    for (format, sample_count, captions) in [(1, 12, &["changed sculpting"][..]), (2, 3, &[])] {
        let session = open_world(format);
        let (history, mut rows) = (session.history(), Vec::new());
        for sample in history.samples() {
            for species in session.sea().scenario().species.keys() {
                let reading = history.reading(sample, species).unwrap();
                let (tally, vitals) = (reading.tally, reading.vitals);
                let causes = [
                    Cause::Predation,
                    Cause::Parasitism,
                    Cause::Starvation,
                    Cause::OldAge,
                    Cause::Removed,
                ];
                let counts = [sample.tick, tally.initial, tally.born, tally.added];
                let counts = counts.into_iter().chain(causes.map(|cause| tally.died(cause)));
                let levels = [
                    vitals.energy,
                    vitals.polarization,
                    vitals.nearest_neighbour_distance,
                    sample.plankton.unwrap() as f32,
                ];
                rows.push(encode_row(species, counts.map(|count| count as f32).chain(levels)));
            }
        }
        assert_eq!(history.samples().len(), sample_count);
        assert_eq!(rows, read_expected_rows(format, "-chart.csv"), "format {format}");
        assert!(history.annotations().iter().map(|annotation| &annotation.caption).eq(captions));
    }
}

#[test]
fn energy_budget_is_intact_and_world_resumes() {
    for (format, expected) in [
        (1, [1324.8379, 343.2255, 17.3401, 12.4003, 996.9172, 641.4059]),
        (2, [694.8452, 60.6840, 0.5980, 0.0, 615.0048, 139.9265]),
    ] {
        let mut session = open_world(format);
        let budget = session.sea().energy();
        let actual = [
            budget.stocked,
            budget.produced,
            budget.burned,
            budget.lost,
            budget.in_plankton,
            budget.in_animals,
        ];
        let is_equal =
            actual.iter().zip(expected).all(|(actual, expected)| (actual - expected).abs() < 1e-4);
        assert!(is_equal, "format {format}: {budget:?}");
        session.run(300);
        assert_in_water(session.sea());
        assert_census_matches(session.sea());
    }
}

/// These two are the worlds of formats 1 and 2, saved again. The first also has a lesson.
#[test]
fn format_3_holds_the_same_contents_and_a_lesson() {
    for (source_format, suffix) in [(1, "-lesson.shoal"), (2, "-heightmap.shoal")] {
        assert_eq!(fs::read(get_fixture_path(3, suffix)).unwrap()[8..12], [3, 0, 0, 0]);
        let [actual, expected] =
            [open_fixture(3, suffix), open_world(source_format)].map(|session| {
                let (sea, history) = (session.sea(), session.history());
                let samples = sea.scenario().species.keys().flat_map(|name| history.readings(name));
                let samples = Vec::from_iter(samples.map(|(tick, sample)| (tick, sample.tally)));
                (sea.state_hash(), sea.scenario().clone(), samples, history.annotations().len())
            });
        assert_eq!(actual, expected, "{suffix}");
    }
    let session = open_fixture(3, "-lesson.shoal");
    let progress = session.lesson_progress().unwrap();
    assert_eq!((&*progress.lesson.title, progress.step_index), ("A saved lesson", 0));
    assert_eq!(progress.phase, shoal::session::LessonPhase::Predicting);
}

/// The expected values are those that `shoal run --json` printed when it saved this world.
#[test]
fn genes_lineage_energy_flows_and_pending_events_are_intact() {
    let mut session = open_fixture(3, "-genes.shoal");
    let sea = session.sea();
    let rows = sea.animals().into_iter().map(|animal| {
        let [parent, mate] = [animal.parent, animal.mate].map(|id| id.map(|id| id as f32));
        let [_, mass_gene, .., shade_gene] = animal.genes;
        let values = [
            Some(animal.id as f32),
            parent,
            mate,
            Some(animal.generation as f32),
            Some(animal.mass),
            animal.bleaching,
            mass_gene,
            shade_gene,
        ];
        let species = sea.scenario().species.get_index(animal.species).unwrap().0;
        encode_row(species, values.map(|value| value.unwrap_or(f32::NAN)))
    });
    let mut expected = read_expected_rows(3, "-genes-animals.csv");
    expected.iter_mut().for_each(|(_, cells)| drop(cells.drain(1..13)));
    assert_eq!(Vec::from_iter(rows), expected);
    let (fish, shark) = (&sea.species_energy()[0], &sea.species_energy()[1]);
    let actual = [fish.diet.plankton, fish.caught, shark.diet.prey[&0], sea.energy().detritus];
    assert_eq!(actual.map(|energy| (energy * 1e4).round()), [436416., 109975., 44548., 346099.]);
    assert_eq!(sea.census().species[0].died(Cause::Fishing), 14);
    let history = session.history();
    let (_, last_reading) = history.readings("fish").last().unwrap();
    assert_eq!(last_reading.tally.died(Cause::Fishing), 14);

    let get_climate = |session: &Session| {
        let world = session.sea().scenario().world;
        (world.temperature, world.nutrients)
    };
    assert_eq!(get_climate(&session), (Some(31.0), 1.0));
    session.run(60);
    assert_eq!(get_climate(&session), (Some(31.0), 2.0));
}
