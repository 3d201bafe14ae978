mod documents; // scenarios, worlds, lessons and heightmaps
mod io_failures; // full disks, closed pipes and signals
mod run;
mod usage;
