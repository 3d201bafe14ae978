use shoal::scenario::{BrushKind, Edit, Scenario, Stroke, Terrain};
use shoal::sim::{Sea, Vec3};
use shoal::terrain::Heightfield;

use super::{create_session, edit, load_preset, send};
use crate::support::{TestRng, assert_in_water, compute_ground_height, parse_scenario};

fn create_stamp(brush: BrushKind, x: f32, z: f32) -> Edit {
    Edit::Sculpt(Stroke { brush, radius: 10.0, path: vec![[x, z]] })
}

#[test]
fn stamp_changes_only_the_area_it_covers() {
    let mut flat_session = create_session("[terrain]\namplitude = 0");
    let get_ground_height = |session: &shoal::session::Session, x: f32| {
        compute_ground_height(session.sea(), Vec3::new(x, 0.0, 60.0))
    };
    edit(&mut flat_session, create_stamp(BrushKind::Raise, 60.0, 60.0)).unwrap();
    edit(&mut flat_session, create_stamp(BrushKind::Lower, 30.0, 60.0)).unwrap();
    // 8% of the radius at the middle, and (1 - 1/4)^2 of that half way out.
    for (x, expected) in [(60.0, 9.8), (65.0, 9.45), (71.0, 9.0), (30.0, 8.2)] {
        assert!(
            (get_ground_height(&flat_session, x) - expected).abs() < 0.005,
            "{x}: {}",
            get_ground_height(&flat_session, x)
        );
    }
    edit(&mut flat_session, create_stamp(BrushKind::Smooth, 60.0, 60.0)).unwrap();
    assert!((9.5..9.78).contains(&get_ground_height(&flat_session, 60.0)));
    send(&mut flat_session, "undo; undo; undo");
    assert!((get_ground_height(&flat_session, 60.0) - 9.0).abs() < 0.001);
}

#[test]
fn sculpted_ridge_is_avoided_and_saved() {
    let mut reef = load_preset("reef");
    for step in 0..120 {
        edit(&mut reef, create_stamp(BrushKind::Raise, 30.0 + (step % 20) as f32 * 2.0, 50.0))
            .unwrap();
        assert_in_water(reef.sea());
        reef.run(1);
    }
    assert!(compute_ground_height(reef.sea(), Vec3::new(50.0, 0.0, 50.0)) > 22.0, "it is land");
    let reloaded = Sea::new(&parse_scenario(&reef.sea().scenario().to_minimal_toml())).unwrap();
    let get_heightfield = |sea: &Sea| sea.basin().seabed.as_ref().unwrap().field().clone();
    assert!(get_heightfield(&reloaded) == get_heightfield(reef.sea()));
}

#[test]
fn diamond_square_steps_end_at_the_seabed() {
    let params = Terrain { levels: 2, corners: [0.0, 1.0, 0.0, 1.0], ..Terrain::default() }
        .generator_params();
    let (original, squares) = (params.generate(5), params.generate_until_step(5, 1));
    assert_eq!(params.generate_until_step(5, 0).heights(), [0, 65_535, 0, 65_535]);
    assert_eq!(
        squares.heights(),
        [0, 32_767, 65_535, 0, original.get(2, 2), 65_535, 0, 32_767, 65_535]
    );
    assert_eq!(params.generate_until_step(5, 4), original);
}

#[test]
fn coalesced_stamps_give_the_same_heights() {
    use shoal::scenario::{BrushKind, Edit, Stroke};
    use shoal::session::Action;
    let create_stamp = |brush, x| {
        let stroke = Stroke { brush, radius: 9.0, path: vec![[x, 50.0]] };
        Action::Continue(shoal::sim::Command::Edit(Edit::Sculpt(stroke)))
    };
    let [mut sequential, mut coalesced] = [(); 2].map(|()| super::create_session("[terrain]"));
    let (first, mut second) =
        (create_stamp(BrushKind::Smooth, 50.0), create_stamp(BrushKind::Smooth, 53.0));
    [&first, &second].into_iter().for_each(|action| drop(sequential.execute(action).unwrap()));
    assert!(
        !second.try_coalesce(&create_stamp(BrushKind::Raise, 50.0)) && second.try_coalesce(&first)
    );
    coalesced.execute(&second).unwrap();
    assert_eq!(sequential.sea().state_hash(), coalesced.sea().state_hash());
}

/// Reference implementation: evaluates each stamp at every grid point.
fn sculpt_reference(scenario: &Scenario) -> Heightfield {
    let (terrain, [width, _, length]) = (scenario.terrain.as_ref().unwrap(), scenario.world.size);
    let mut field = terrain.generator_params().generate(scenario.seed);
    let last = field.column_count() - 1;
    let density = [width, length].map(|side| last as f32 / side);
    for (brush, radius, position) in scenario.brush_stamps() {
        let (old, radii) = (field.clone(), density.map(|density| (radius * density).max(1.0)));
        let [dx, dz] = radii.map(|radius| (radius as usize / 3).max(1));
        let rise = 0.08 * radius / (terrain.relief / 65_535.0);
        let get_height = |x: usize, z: usize| f32::from(old.get(x.min(last), z.min(last)));
        for (x, z) in (0..=last).flat_map(|x| (0..=last).map(move |z| (x, z))) {
            let [u, v] = [0, 1]
                .map(|axis| ([x, z][axis] as f32 - position[axis] * density[axis]) / radii[axis]);
            let weight = (1.0 - u * u - v * v).max(0.0);
            let sum = get_height(x.saturating_sub(dx), z)
                + get_height(x + dx, z)
                + get_height(x, z.saturating_sub(dz))
                + get_height(x, z + dz);
            let change = match brush {
                BrushKind::Raise => rise,
                BrushKind::Lower => -rise,
                BrushKind::Smooth => (sum / 4.0 - get_height(x, z)) / 2.0,
            };
            field.set(x, z, (get_height(x, z) + change * weight * weight).round() as u16);
        }
    }
    field
}

#[test]
fn random_strokes_undos_and_redos_match_the_reference() {
    for seed in 0..30 {
        let mut rng = TestRng::new(seed);
        let levels = rng.choose(&[1, 4, 6, 6]);
        let mut session =
            create_session(&format!("world.size = [128, 40, 90]\nterrain.levels = {levels}"));
        let (mut undo_count, mut redo_count) = (0, 0);
        for step in 0..25 {
            if undo_count > 0 && rng.next_bool(0.35) {
                send(&mut session, "undo");
                (undo_count, redo_count) = (undo_count - 1, redo_count + 1);
            } else if redo_count > 0 && rng.next_bool(0.3) {
                send(&mut session, "redo");
                (undo_count, redo_count) = (undo_count + 1, redo_count - 1);
            } else {
                let brush = rng.choose(&[
                    BrushKind::Raise,
                    BrushKind::Lower,
                    BrushKind::Smooth,
                    BrushKind::Smooth,
                ]);
                let (radius, stamp_count) =
                    (rng.choose(&[0.5, 8.0, 20.0, 20.0, 300.0]), 1 + rng.next_below(3));
                // Whole coordinates fall on grid points, where smoothing gives ties in rounding.
                let path = (0..stamp_count)
                    .map(|_| [140, 100].map(|max| rng.next_below(max) as f32))
                    .collect();
                edit(&mut session, Edit::Sculpt(Stroke { brush, radius, path })).unwrap();
                (undo_count, redo_count) = (undo_count + 1, 0);
            }
            let actual = session.sea().basin().seabed.as_ref().unwrap().field();
            assert!(
                *actual == sculpt_reference(session.sea().scenario()),
                "seed {seed}, step {step}"
            );
        }
    }
}
