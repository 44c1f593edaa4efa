//! Clocks and counters.

use std::time::Duration;

use cpu_time::ThreadTime;
use quadrille_heap::HeapUsage;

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

/// What the Rust code of this thread did to the heap.
#[derive(Clone, Copy, Debug)]
pub struct HeapUse {
    /// How often it allocated or reallocated.
    pub allocations: u64,
    /// How many more bytes it holds than before.
    pub growth: usize,
}

/// What happens to the heap during `job`.
pub fn heap_use<T>(job: impl FnOnce() -> T) -> (HeapUse, T) {
    let before = HeapUsage::of_this_thread();
    let outcome = job();
    let after = HeapUsage::of_this_thread();
    let allocations = after.allocations - before.allocations;
    let growth = (after.live_bytes - before.live_bytes).max(0) as usize;
    (HeapUse { allocations, growth }, outcome)
}
