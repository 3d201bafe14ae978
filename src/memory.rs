//! Hints that make large arrays quicker. None changes a result.

/// The bytes that a processor loads at a time.
const LINE: usize = 64;

/// Asks the processor to start loading an item that will soon be needed. It may lie past the end.
///
/// The processor does this by itself for a few slices at a time, but a tick walks hundreds.
#[inline(always)]
pub fn prefetch<T>(items: &[T], at: usize) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "`std::hint::prefetch_read` is not stable yet")]
    // SAFETY: every x86-64 has this instruction. It only hints, and no address makes it fault.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().wrapping_add(at).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (items, at);
}

#[inline(always)]
pub fn prefetch_all<T>(items: &[T]) {
    (0..items.len()).step_by(LINE.div_ceil(size_of::<T>())).for_each(|at| prefetch(items, at));
}

/// An empty vector with room for `length` items, on huge pages where Linux gives them only on
/// request. Starting on a small page costs twice as much as filling it with heights.
pub fn on_huge_pages<T>(length: usize) -> Vec<T> {
    let items = Vec::<T>::with_capacity(length);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let (start, bytes) = (items.as_ptr().cast::<u8>().cast_mut(), length * size_of::<T>());
        let skipped = start.align_offset(HUGE_PAGE);
        let whole = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if whole > 0 {
            #[expect(unsafe_code, reason = "the standard library has no `madvise`")]
            // SAFETY: the range is within the vector's own allocation, and this advice leaves its
            // contents as they are. If it is refused, the pages stay small.
            unsafe {
                libc::madvise(start.add(skipped).cast(), whole, libc::MADV_HUGEPAGE);
            }
        }
    }
    items
}
