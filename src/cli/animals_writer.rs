//! The file of `shoal run --animals`.

use std::io::{self, Write};

use crate::sim::Sea;

const HEADERS: &str = "id,species,x,y,z,vx,vy,vz,predator_timer,parasite_timer,mate_timer,age,size,\
                       energy,parent,mate,generation,mass,bleaching";

pub fn write_animals(sea: &Sea, file: &mut dyn Write) -> io::Result<()> {
    let names: Vec<&String> = sea.scenario().species.keys().collect();
    let traits = sea.scenario().list_heritable_traits();
    let gene_headers = traits.iter().map(|heritable| format!("gene.{}", heritable.name()));
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(file);
    writer.write_record(HEADERS.split(',').map(String::from).chain(gene_headers))?;
    for animal in sea.animals() {
        writer.serialize((
            (animal.id, names[animal.species]),
            (animal.position.to_array(), animal.velocity.to_array()),
            animal.timers().map(|timer| timer as f32),
            (animal.age, animal.size, animal.fullness),
            (animal.parent, animal.mate, animal.generation),
            (animal.mass, animal.bleaching),
            Vec::from_iter(traits.iter().map(|&heritable| animal.genes[heritable as usize])),
        ))?;
    }
    writer.flush()
}
