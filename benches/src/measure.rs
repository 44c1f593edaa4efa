//! Clocks and counters.

use std::{alloc::System, time::Duration};

use cpu_time::ThreadTime;
use stats_alloc::{Region, StatsAlloc};

#[global_allocator]
static HEAP: StatsAlloc<System> = StatsAlloc::system();

/// How long this thread works on `job`. Time that other programs take is left out.
pub fn cpu_time<T>(job: impl FnOnce() -> T) -> (Duration, T) {
    let start = ThreadTime::now();
    let outcome = job();
    (start.elapsed(), outcome)
}

/// The middle one, or zero if there are none.
pub fn median(times: impl IntoIterator<Item = Duration>) -> Duration {
    let mut times = Vec::from_iter(times);
    times.sort_unstable();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// What the Rust code of all threads did to the heap.
#[derive(Clone, Copy, Debug)]
pub struct HeapUse {
    /// How often it allocated or reallocated.
    pub allocations: usize,
    /// How many more bytes it holds than before.
    pub growth: usize,
}

/// What happens to the heap during `job`.
pub fn heap_use<T>(job: impl FnOnce() -> T) -> (HeapUse, T) {
    let region = Region::new(&HEAP);
    let outcome = job();
    let change = region.change();
    let allocations = change.allocations + change.reallocations;
    let growth = change.bytes_allocated.saturating_sub(change.bytes_deallocated);
    (HeapUse { allocations, growth }, outcome)
}
