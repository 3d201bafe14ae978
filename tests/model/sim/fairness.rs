//! No id is favoured. Each test holds 400 separate contests between a lower id and a higher one,
//! and expects the lower to win 200, with a standard deviation of 10.

use shoal::sim::{AnimalState, Sea, Vec3};

use crate::support::{animal_toml, create_simulation, relationship_toml};

const CONTEST_COUNT: usize = 400;

/// A sea with one copy of `members` every 10 m. Each is a species, an x offset and further keys.
fn create_contests(keys: &str, members: &[(&str, f32, &str)]) -> Sea {
    let mut text = format!("world.size = [200, 10, 200]\n{keys}");
    for contest in 0..CONTEST_COUNT {
        let [x, z] = [contest % 20, contest / 20].map(|index| 5.0 + 10.0 * index as f32);
        for (species, offset, keys) in members {
            text += &(animal_toml(species, [x + offset, 5.0, z], [0.0; 3]) + keys);
        }
    }
    create_simulation(&text)
}

/// Asserts that exactly one of the first two of each `member_count` animals wins, without id bias.
#[track_caller]
fn assert_fair(sea: &Sea, member_count: usize, has_won: impl Fn(&AnimalState) -> bool) {
    let animals = sea.animals();
    let mut lower_wins = 0;
    for members in animals.chunks(member_count).take(CONTEST_COUNT) {
        assert_ne!(has_won(&members[0]), has_won(&members[1]), "id {}", members[0].id);
        lower_wins += usize::from(has_won(&members[0]));
    }
    assert!((165..=235).contains(&lower_wins), "the lower id won {lower_wins} of {CONTEST_COUNT}");
}

#[test]
fn offspring_cost_is_unbiased() {
    let keys = "species.fish = { speed = 0, metabolism = 0.001, young = 0.4, mate_time = 0.1 }";
    let mut sea =
        create_contests(keys, &[("fish", 0.0, "energy = 1"), ("fish", 1.0, "energy = 1")]);
    sea.run(3);
    assert_fair(&sea, 2, |parent| parent.fullness.unwrap() < 0.7);
}

#[test]
fn mate_selection_is_unbiased() {
    // The third is equally near to both, so its own choice is a tie.
    let keys = "species.fish = { speed = 0, mate_time = 0.1, mate_range = 1.5 }";
    let mut sea =
        create_contests(keys, &[("fish", -1.0, ""), ("fish", 1.0, ""), ("fish", 0.0, "")]);
    sea.run(3);
    assert_fair(&sea, 3, |candidate| candidate.timers()[2] == 0.0);
}

#[test]
fn slot_allocation_is_unbiased() {
    let keys = "species = { guest.speed = 0, host.speed = 0 }".to_owned()
        + &relationship_toml("commensalism", "guest", "host", "places = 1");
    let mut sea =
        create_contests(&keys, &[("guest", -1.0, ""), ("guest", 1.0, ""), ("host", 0.0, "")]);
    sea.run(1);
    assert_fair(&sea, 3, |guest| guest.partner.is_some());
}

#[test]
fn prey_tie_break_is_unbiased() {
    let keys = "species = { prey.speed = 0, hunter = { speed = 0.01, hunts = true } }".to_owned()
        + &relationship_toml("predation", "hunter", "prey", "time = 10");
    let mut sea =
        create_contests(&keys, &[("prey", -1.0, ""), ("prey", 1.0, ""), ("hunter", 0.0, "")]);
    sea.run(1);
    assert_fair(&sea, 3, |prey| prey.timers()[0] > 0.0);
}

#[test]
fn drain_order_is_unbiased() {
    let keys = "species.louse = { speed = 0, metabolism = 0.001 }
        species.host = { speed = 0, metabolism = 0.001 }"
        .to_owned()
        + &relationship_toml("parasitism", "louse", "host", "drain = 1");
    let members = [("louse", -1.0, ""), ("louse", 1.0, ""), ("host", 0.0, "energy = 0.1")];
    let mut sea = create_contests(&keys, &members);
    sea.run(7);
    assert_eq!(sea.census().species[1].alive(), 0);
    assert_fair(&sea, 2, |louse| louse.fullness.unwrap() > 0.8);
}

#[test]
fn sprout_conflict_is_unbiased() {
    // Two plants at one end of a 2 m channel, whose far half fits only one sprout.
    let (mut lower_wins, mut contest_count) = (0, 0);
    for seed in 0..CONTEST_COUNT * 4 {
        let plant = animal_toml("weed", [0.0, 0.0, 0.05], [0.0; 3]) + "energy = 1";
        let mut sea = create_simulation(&format!(
            "seed = {seed}
            world.size = [2, 1, 0.1]
            [species.weed]
            habitat = 'rooted'
            speed = 0
            space = 1.01
            metabolism = 0.001
            spread_time = 0.2
            spread = 2.5{plant}{plant}"
        ));
        sea.run(1);
        let plants = sea.animals();
        assert!(plants.len() <= 3);
        contest_count += plants.len() - 2;
        lower_wins += usize::from(plants[0].fullness.unwrap() < 0.9);
    }
    // Each sprouts far enough with a probability of 0.5, so a fixed order would give 0.67.
    let fraction = lower_wins as f32 / contest_count as f32;
    assert!(
        contest_count > 1000 && (0.45..0.55).contains(&fraction),
        "{fraction} of {contest_count}"
    );
}

#[test]
fn start_near_selects_any_host() {
    let keys = "species = { host.speed = 0, guest = { count = 400, start_near = 'host' } }";
    let sea = create_contests(keys, &[("host", 0.0, ""), ("host", 4.0, "")]);
    let animals = sea.animals();
    let (hosts, guests) = animals.split_at(2 * CONTEST_COUNT);
    let has_guest = |host: Vec3| guests.iter().any(|guest| guest.position.distance(host) < 1.0);
    let lower_wins = hosts[..CONTEST_COUNT].iter().filter(|host| has_guest(host.position)).count();
    assert!((165..=235).contains(&lower_wins), "{lower_wins} of the lower half have a guest");
}
