use rayon::prelude::*;

/// Below this many animals, waking another thread costs more than a simple system saves.
pub const ANIMALS_PER_JOB: usize = 4096;

/// The number of items that hold at least `min_animals`, if `item_count` items hold `animal_count`.
pub fn compute_items_per_job(item_count: usize, animal_count: usize, min_animals: usize) -> usize {
    (item_count * min_animals).div_ceil(animal_count.max(1)).max(1)
}

/// Collects the animals that a system has selected, so that threads can process them.
pub fn collect_par_iter<T: Send>(
    animals: impl Iterator<Item = T>,
) -> impl IndexedParallelIterator<Item = T> {
    // Internal iteration of a query is much faster than calling `next`.
    let mut selected = Vec::new();
    animals.for_each(|animal| selected.push(animal));
    selected.into_par_iter().with_min_len(ANIMALS_PER_JOB / 8)
}

/// A parallel [`Vec::resize_with`], so that the threads share the page faults.
pub fn par_resize_with<T: Send>(
    items: &mut Vec<T>,
    length: usize,
    create_item: impl Fn() -> T + Sync,
) {
    items.truncate(length);
    if items.len() < length {
        let new_indices = (items.len()..length).into_par_iter().with_min_len(4 * ANIMALS_PER_JOB);
        items.par_extend(new_indices.map(|_| create_item()));
    }
}
