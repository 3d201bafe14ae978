//! The user-facing text for the simulation's enums and warnings.

use crate::sim::{Activity, Cause, FoodShortage, HabitatWarning, MissingHabitat, Sea};

/// A predicate in the past tense, which fits a singular or a plural subject.
pub fn describe_death(cause: Cause) -> &'static str {
    match cause {
        Cause::Predation => "fell to predators",
        Cause::Parasitism => "died of parasites",
        Cause::Starvation => "starved",
        Cause::OldAge => "died of old age",
        Cause::Removed => "vanished at your hand",
        Cause::Fishing => "ended in a net",
    }
}

pub fn describe_activity(activity: &Activity) -> String {
    match activity {
        Activity::Hunting(species) => format!("Hunting one {species}"),
        Activity::ApproachingPartner(species) => format!("Making for one {species}"),
        Activity::Riding(species) => format!("Riding on one {species}"),
        Activity::FollowingPartner(species) => format!("Keeping to one {species}"),
        Activity::Courting(species) => format!("Courting one {species}"),
        Activity::Handling => "Eating".to_owned(),
        Activity::Fleeing => "Fleeing".to_owned(),
        Activity::Growing => "Growing".to_owned(),
        Activity::Stationary => "Staying put".to_owned(),
        Activity::Wandering => "Wandering".to_owned(),
        Activity::Schooling => "Schooling".to_owned(),
        Activity::Following => "Following others".to_owned(),
    }
}

/// One line for all the results of [`Sea::check_habitats`], or `None` if there are none.
pub fn describe_habitat_warnings(sea: &Sea) -> Option<String> {
    let describe_warning = |HabitatWarning { species, depth: [min, max], missing }| {
        let cause = match missing {
            MissingHabitat::Ground { min_depth, max_depth } => {
                format!(
                    "no ground is within it: the ground is {min_depth:.1} to {max_depth:.1} m deep"
                )
            }
            MissingHabitat::Water { max_depth } => {
                format!("no water is within it: the water is at most {max_depth:.1} m deep")
            }
        };
        format!("`species.{species}.depth` is [{min}, {max}], but {cause}")
    };
    let warnings = sea.check_habitats().into_iter().map(describe_warning);
    warnings.reduce(|line, warning| format!("{line}; {warning}"))
}

/// The result of [`Sea::check_carrying_capacity`].
pub fn describe_food_shortage(sea: &Sea) -> Option<String> {
    let FoodShortage { alive_count, carrying_capacity } = sea.check_carrying_capacity()?;
    Some(format!(
        "the food will not carry {alive_count} animals: the plankton in a sea of this size feeds {carrying_capacity:.0} at best, so the rest will starve"
    ))
}
