//! Nothing crosses land, however narrow the land or fast the animal.

use shoal::scenario::{Boundary, Source};
use shoal::sim::{Sea, Vec3};

use crate::support::{BOUNDARIES, TestDirectory, animal_toml, assert_in_water, relationship_toml};

/// A sea of 100 x 22 x 100 m, 20 m deep except for a ridge of one grid point at x = 50 and one at
/// x = 0. A `crest` of 3 m is land that is 0.03 m wide.
fn create_divided_sea(boundary: Boundary, crest: i32, keys: &str) -> Sea {
    let row = format!("{crest} {0}{crest} {0}-20\n", "-20 ".repeat(499));
    let header = "ncols 1001\nnrows 2\nxllcorner 500000\nyllcorner 5000000\ncellsize 10\n";
    let directory = TestDirectory::with_files(&[
        ("ridge.asc", &format!("{header}{row}{row}")),
        ("sea.toml", &format!("world.size = [100, 22, 100]\nterrain.from = 'ridge.asc'\n{keys}")),
    ]);
    let mut scenario = Source::find(&directory.path("sea.toml")).unwrap().parse().unwrap();
    scenario.world.boundary = boundary;
    Sea::new(&scenario).unwrap()
}

/// Every animal stays on the side where its species starts: the first at x < 50, any other beyond.
#[track_caller]
fn assert_none_crosses(sea: &mut Sea, tick_count: u64) {
    for _ in 0..tick_count {
        sea.run(1);
        assert_in_water(sea);
        for animal in sea.animals() {
            let (position, tick) = (animal.position, sea.ticks());
            assert_eq!(position.x < 50.0, animal.species == 0, "{position} at tick {tick}");
        }
    }
}

#[test]
fn swimmers_and_crawlers_do_not_cross_at_any_speed() {
    for boundary in BOUNDARIES {
        for (habitat, speed) in ["water", "crawler"]
            .into_iter()
            .flat_map(|habitat| [0.3, 2.5, 40.0, 1000.0].map(|speed| (habitat, speed)))
        {
            let animals = (0..40).map(|index| {
                let heading =
                    Vec3::new(1.0, 0.1 * (index % 5 - 2) as f32, 0.4 * (index / 5 - 4) as f32);
                let position = [49.5 - 0.1 * index as f32, 20.0, 2.0 * index as f32 + 10.0];
                animal_toml("fish", position, (heading.normalize() * 2.0 * speed).into())
            });
            let animals: String = animals.collect();
            let keys =
                format!("species.fish = {{ habitat = '{habitat}', speed = {speed} }}{animals}");
            assert_none_crosses(&mut create_divided_sea(boundary, 3, &keys), 120);
        }
    }
}

#[test]
fn submerged_ridge_blocks_only_below_crest() {
    // The crest is at y = 11.
    let fish = [5.0, 17.0].map(|y| animal_toml("fish", [45.0, y, 50.0], [5.0, 0.0, 0.0])).concat();
    let mut sea =
        create_divided_sea(Boundary::Turn, -10, &format!("species.fish.speed = 2.5{fish}"));
    sea.run(60);
    let [low, high] = [0, 1].map(|id| sea.animals()[id].position);
    assert!(low.x < 46.0 && high.abs_diff_eq(Vec3::new(55.0, 17.0, 50.0), 1e-3), "{low}, {high}");
}

#[test]
fn offspring_do_not_cross_land() {
    let pair = [50.0, 50.1].map(|z| animal_toml("fish", [49.9, 20.0, z], [0.0; 3])).concat();
    let keys = format!("species.fish = {{ speed = 0, mate_time = 0.01 }}{pair}");
    let mut sea = create_divided_sea(Boundary::Turn, 3, &keys);
    assert_none_crosses(&mut sea, 14);
    assert!(sea.census().alive() > 200);
}

#[test]
fn sprouts_do_not_cross_land() {
    let plants = [2.0, 48.0].map(|x| animal_toml("weed", [x, 0.0, 50.0], [0.0; 3])).concat();
    let keys = "species.weed = { habitat = 'rooted', speed = 0, spread_time = 0.2, spread = 10 }";
    let mut sea = create_divided_sea(Boundary::Wrap, 3, &format!("{keys}{plants}"));
    assert_none_crosses(&mut sea, 60);
    assert!(sea.census().alive() > 200);
}

#[test]
fn riders_do_not_cross_land() {
    let keys = "species.louse = { habitat = 'rider' }\nspecies.host.speed = 0".to_owned()
        + &relationship_toml("commensalism", "louse", "host", "places = 64");
    let host = animal_toml("host", [50.05, 21.0, 50.0], [0.0; 3]);
    let louse = animal_toml("louse", [49.5, 21.0, 50.0], [1.5, 0.0, 0.0]);
    assert_none_crosses(
        &mut create_divided_sea(Boundary::Turn, 3, &format!("{keys}{host}{louse}")),
        60,
    );

    let lice = animal_toml("louse", [51.0, 21.0, 50.0], [1.5, 0.0, 0.0]).repeat(64);
    let mut sea = create_divided_sea(Boundary::Turn, 3, &format!("{keys}{host}{lice}"));
    sea.run(2);
    let is_carried_on_this_side = |id: usize| {
        let louse = sea.animals()[id];
        louse.partner == Some(0) && (50.0..50.2).contains(&louse.position.x)
    };
    assert!((1..=64).all(is_carried_on_this_side));
}
