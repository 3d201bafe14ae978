//! Fisheries, reserves, events and genes, added with the mouse.

use std::fs;

use shoal::scenario::{HeritableTrait, Source};

use crate::display::Display;

#[test]
fn clicks_add_a_gene_a_fishery_a_reserve_and_an_event() {
    let display = Display::new();
    let _shoal = display.launch_viewer();
    display.send("pause");
    for label in ["Food web", "Genes", "Its speed is inherited", "Forces"] {
        display.click(label);
    }
    for (section, noun) in [("Events", "event"), ("Reserves", "reserve"), ("Fisheries", "fishery")]
    {
        display.click(section);
        display.click(&format!("Add {noun}"));
        display.find_control(&format!("Remove {noun} 1"));
    }
    display.send("step 2700\nsave forces.toml");
    let minnows = &display.get_status()["species"]["minnow"];
    assert!(minnows["died"]["fishing"].as_u64().unwrap() > 0, "{minnows}");

    let path = display.directory.path().join("forces.toml");
    let text = fs::read_to_string(&path).unwrap();
    let scenario = Source::find(&path).unwrap().parse().unwrap();
    assert!(scenario.species["minnow"].genes.contains_key(&HeritableTrait::Speed), "{text}");
    assert_eq!(scenario.reserves.len(), 1, "{text}");
    // The file describes the start, so the event's change is not in it.
    assert_eq!((scenario.events.len(), scenario.world.temperature), (1, None), "{text}");
}
