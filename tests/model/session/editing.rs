use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use shoal::scenario::schema::Widget;
use shoal::scenario::{Edit, Kind, Setting, TABLE_SCHEMAS};
use shoal::session::Action;
use shoal::sim::{Activity, Cause, Command, InspectedAnimal, Machine, Sea};

use super::{count_alive, create_session, edit, load_preset, send};
use crate::support::{
    assert_in_water, create_simulation, relationship_toml, stationary_animal_toml,
};

#[test]
fn edit_applies_immediately_and_undo_reverts_it() {
    let mut session = create_session("[species.cod]\ncount = 20");
    let are_speeds_in_range = |session: &shoal::session::Session, min_speed: f32| {
        let speed_range = min_speed - 1e-3..=2.0 * min_speed + 1e-3;
        session.sea().animals().iter().all(|animal| speed_range.contains(&animal.velocity.length()))
    };
    send(&mut session, "set species.cod.speed=4; step");
    assert!(are_speeds_in_range(&session, 4.0));
    send(&mut session, "undo; step");
    assert!(are_speeds_in_range(&session, 1.5));
    send(&mut session, "redo; step");
    assert!(are_speeds_in_range(&session, 4.0));
    assert!(session.execute(&Action::Redo).is_err());
}

#[test]
fn drag_is_one_undo_entry() {
    let mut session = create_session("[species.cod]");
    let set_sight = |radius: u32| {
        Command::Edit(Edit::Set(vec![format!("species.cod.sight={radius}").parse().unwrap()]))
    };
    session.execute(&Action::Apply(set_sight(4))).unwrap();
    session.execute(&Action::Apply(set_sight(5))).unwrap();
    (6..9).for_each(|radius| drop(session.execute(&Action::Continue(set_sight(radius))).unwrap()));
    send(&mut session, "undo");
    assert_eq!(session.sea().scenario().species["cod"].sight, 4.0);
}

#[test]
fn rejected_edit_changes_nothing() {
    let mut reef = load_preset("reef");
    let (hash, scenario) = (reef.sea().state_hash(), reef.sea().scenario().clone());
    let set = |text: &str| Edit::Set(vec![text.parse().unwrap()]);
    for (invalid, cause) in [
        (set("species.shark.space=99"), "must be from 0 to the sight"),
        (set("species.shrak.speed=1"), "did you mean `shark`"),
        (
            Edit::Set(
                ["terrain.relief=999", "terrain.amplitude=0"]
                    .map(|text| text.parse().unwrap())
                    .into(),
            ),
            "no water",
        ),
        (Edit::RenameSpecies { from: "shark".into(), to: "whale".into() }, "already"),
        (Edit::RenameSpecies { from: "shark".into(), to: "=1+1".into() }, "must be a name"),
        (Edit::Unrelate(99), "no relationship 99"),
    ] {
        let message = edit(&mut reef, invalid).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        assert_eq!((reef.sea().state_hash(), reef.sea().scenario()), (hash, &scenario));
    }
}

#[test]
fn rename_and_look_do_not_change_the_run() {
    let (mut edited, mut baseline) = (load_preset("reef"), load_preset("reef"));
    edited.run(100);
    edit(&mut edited, Edit::RenameSpecies { from: "whale".into(), to: "orca".into() }).unwrap();
    send(&mut edited, "set species.shark.look.length=9; step 50");
    assert_eq!(edited.history().readings("orca").count(), 6);
    send(&mut edited, "undo; undo; step 50");
    baseline.run(200);
    assert_eq!(edited.sea().state_hash(), baseline.sea().state_hash());
}

#[test]
fn undoing_a_species_removal_restores_no_animals() {
    let mut reef = load_preset("reef");
    let scenario = reef.sea().scenario().clone();
    edit(&mut reef, Edit::RemoveSpecies("anemone".into())).unwrap();
    assert_eq!((count_alive(&reef, "shark"), reef.sea().scenario().relationships.len()), (19, 14));
    send(&mut reef, "step 10; undo");
    assert_eq!((count_alive(&reef, "anemone"), reef.sea().scenario()), (0, &scenario));
}

#[test]
fn added_species_survives_and_is_preyed_on() {
    let mut reef = load_preset("reef");
    let traits = Box::new(reef.sea().scenario().default_species("jellyfish"));
    edit(&mut reef, Edit::AddSpecies { name: "jellyfish".into(), traits }).unwrap();
    let relationship =
        reef.sea().scenario().default_relationship(Kind::Predation, "turtle", "jellyfish");
    edit(&mut reef, Edit::Relate(None, relationship)).unwrap();
    send(&mut reef, "spawn jellyfish 60; step 7200");
    let tally = reef.sea().census().species[15];
    assert!(tally.died(Cause::Predation) > 0 && tally.born > 0 && tally.alive() > 0, "{tally:?}");
}

#[test]
fn random_edits_preserve_invariants() {
    for seed in 0..6 {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut reef, mut accepted) = (load_preset("reef"), 0);
        send(&mut reef, "preset reef 300");
        for round in 0..150 {
            let scenario = reef.sea().scenario().clone();
            let mut name =
                || scenario.species.keys()[rng.random_range(0..scenario.species.len())].clone();
            let (first_name, second_name, to) = (name(), name(), format!("new {round}"));
            let relationship_index = rng.random_range(0..=scenario.relationships.len());
            let kinds = [Kind::Predation, Kind::Parasitism, Kind::Commensalism, Kind::Mutualism];
            let keys = TABLE_SCHEMAS
                .iter()
                .flat_map(|table| table.keys.iter().map(|key| (table.header, key)));
            let keys = Vec::from_iter(keys);
            let (header, key) = keys[rng.random_range(0..keys.len())];
            let path = header
                .replace(['[', ']'], "")
                .replace("NAME", &first_name)
                .replace("ships", &format!("ships.{relationship_index}"));
            let value: Option<toml::Value> = match key.widget {
                _ if rng.random_bool(0.2) => None,
                Widget::Sliders { count: 1, min, max } => {
                    Some(rng.random_range(min..max.unwrap_or(3.0)).into())
                }
                Widget::Choice(choices) => Some(choices[rng.random_range(0..choices.len())].into()),
                _ => Some(rng.random_bool(0.5).into()),
            };
            let change = match rng.random_range(0..16) {
                0 if scenario.species.len() > 3 => Edit::RemoveSpecies(first_name),
                1 => Edit::CopySpecies { from: first_name, to },
                2 => Edit::RenameSpecies { from: first_name, to },
                3 => Edit::Relate(
                    None,
                    scenario.default_relationship(
                        kinds[relationship_index % 4],
                        &first_name,
                        &second_name,
                    ),
                ),
                4 => Edit::Unrelate(relationship_index),
                _ => Edit::Set(vec![Setting { key: format!("{path}.{}", key.name), value }]),
            };
            let action = if rng.random_bool(0.1) {
                Action::Undo
            } else {
                Action::Apply(Command::Edit(change))
            };
            accepted += u32::from(reef.execute(&action).is_ok());
            let mut copy = Sea::resume(Machine::default(), &reef.sea().snapshot()).unwrap();
            reef.run(7);
            copy.run(7);
            assert_eq!(copy.state_hash(), reef.sea().state_hash(), "{action:?}");
            assert_in_water(reef.sea());
            let budget = reef.sea().energy();
            let imbalance = budget.stocked + budget.produced
                - budget.burned
                - budget.lost
                - budget.in_plankton
                - budget.in_animals;
            assert!(imbalance.abs() < 1e-6, "{action:?}: {budget:?}");
        }
        assert!(accepted > 60, "{accepted}");
    }
}

#[test]
fn selected_animal_reports_neighbours_and_cause_of_death() {
    let species = "[species.cod]\nflocks = true\n[species.seal]\nspeed = 0";
    let animals = [("cod", 50.0), ("cod", 52.0), ("cod", 90.0), ("seal", 49.0)]
        .map(|(name, x)| stationary_animal_toml(name, x));
    let mut session = create_simulation(
        &(species.to_owned()
            + &relationship_toml("predation", "seal", "cod", "time = 0.1")
            + &animals.concat()),
    );
    session.select_animal(Some(0));
    let Some(InspectedAnimal::Alive(cod)) = session.render_state().inspected else { panic!() };
    assert_eq!((cod.activity, cod.attractions.len(), cod.threats.len()), (Activity::Fleeing, 1, 1));
    assert_eq!((cod.attractions[0].x, cod.threats[0].x), (2.0, -1.0));
    session.run(3);
    assert!(matches!(
        session.render_state().inspected,
        Some(InspectedAnimal::Dead(0, Cause::Predation))
    ));
}

#[test]
fn total_scales_edited_counts_without_accumulating_rounding() {
    let mut session = create_session("species.cod.count = 970\nspecies.eel.count = 30");
    let restart_with_total = |session: &mut shoal::session::Session, total: u64| {
        session.execute(&Action::Restart { seed: 1, total }).unwrap();
        [count_alive(session, "cod"), count_alive(session, "eel")]
    };
    assert_eq!(restart_with_total(&mut session, 10), [9, 1]);
    assert_eq!(restart_with_total(&mut session, 2000), [1940, 60]);
    send(&mut session, "set species.eel.count=970");
    assert_eq!(restart_with_total(&mut session, 300), [200, 100]);
    assert_eq!(restart_with_total(&mut session, 2), [1, 1]);
    assert_eq!(restart_with_total(&mut session, 30), [20, 10]);
}
