use shoal::analysis::chart::{self, ChartData, ChartKind};
use shoal::scenario::Scale;
use shoal::session::Session;

use crate::session::{create_session, send};
use crate::support::{relationship_toml, stationary_animal_toml};

fn get_chart_data(session: &Session) -> ChartData<'_> {
    let sea = session.sea();
    ChartData {
        history: session.history(),
        scenario: sea.scenario(),
        basin: sea.basin(),
        census: sea.census(),
        ticks: sea.ticks(),
    }
}

/// Two cod beside a seal, which are eaten on tick 45.
fn create_predation_session() -> Session {
    let species = "[species.'cod, old']\nspeed = 0\n[species.seal]\nspeed = 0";
    let animals = [("cod, old", 50.0), ("cod, old", 52.0), ("seal", 51.0)]
        .map(|(name, x)| stationary_animal_toml(name, x));
    create_session(
        &(species.to_owned()
            + &relationship_toml("predation", "seal", "cod, old", "time = 1.5")
            + &animals.concat()),
    )
}

#[test]
fn an_extinction_names_its_main_cause() {
    let mut predation = create_predation_session();
    predation.run(30);
    assert_eq!(predation.take_notice(), None);
    predation.run(30);
    assert_eq!(
        predation.take_notice().unwrap().to_string(),
        "No cod, old is left. Most of the last ones fell to predators."
    );
    let mut starving_session = create_session("[species.cod]\ncount = 9\nmetabolism = 0.5");
    starving_session.run(90);
    assert!(starving_session.take_notice().unwrap().to_string().ends_with("starved."));
}

#[test]
fn figures_show_counts_phases_rates_and_marks() {
    let mut predation = create_predation_session();
    send(&mut predation, "step 60; spawn seal 9");
    let figure = |chart, scale| get_chart_data(&predation).create_figure(chart, scale, [0, 1]);
    let log = figure(ChartKind::Populations, Scale::Log);
    assert_eq!(log.series[1].points, [[0.0, 0.0], [1.0, 0.0], [2.0, 0.0], [2.0, 1.0]]);
    assert_eq!(log.marks, [(2.0, "added seal".to_owned())]);
    assert_eq!(
        figure(ChartKind::Phase, Scale::Log).series[0].points,
        [[2.0, 1.0], [2.0, 1.0], [0.0, 1.0]]
    );
    // Two deaths in two seconds.
    assert_eq!(
        figure(ChartKind::BirthsAndDeaths, Scale::Log).series[0].points,
        [[1.0, 0.0], [2.0, 60.0]]
    );

    let mut bytes = Vec::new();
    log.write(chart::ImageFormat::Png, "A hunt", &mut bytes).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; 1280 * 720 * 3];
    reader.next_frame(&mut pixels).unwrap();
    assert!(pixels.chunks(3).filter(|pixel| *pixel == log.series[1].colour).count() > 300);

    send(&mut predation, "preset mutualism");
    assert_eq!(
        (predation.history().samples().len(), predation.history().annotations().len()),
        (1, 0)
    );
}

#[test]
fn the_csv_has_a_row_for_each_species_and_second() {
    let (mut predation, mut bytes) = (create_predation_session(), Vec::new());
    predation.run(60);
    chart::write_csv(&get_chart_data(&predation), &mut bytes).unwrap();
    let text = String::from_utf8(bytes).unwrap();
    assert_eq!(text.lines().count(), 7);
    assert_eq!(text.lines().nth(5).unwrap(), "2.0,\"cod, old\",0,0,0,2,0,0,0,0,,,,0");

    let mut bytes = Vec::new();
    predation.run(15);
    chart::write_csv(&get_chart_data(&predation), &mut bytes).unwrap();
    assert_eq!(
        String::from_utf8(bytes).unwrap().lines().last(),
        Some("2.5,seal,1,0,0,0,0,0,0,0,,,,0")
    );
}

#[test]
fn downsampling_keeps_endpoints_and_extrema() {
    let points = (0..900).map(|x| [f64::from(x), if x == 417 { 9.0 } else { 1.0 }]).collect();
    let downsampled = chart::Series { points, ..Default::default() }.downsample(30);
    assert!(downsampled.len() <= 32 && downsampled.contains(&[417.0, 9.0]));
    assert_eq!([downsampled[0][0], downsampled[downsampled.len() - 1][0]], [0.0, 899.0]);
}
