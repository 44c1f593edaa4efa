//! Counts each thread's use of Rust's heap. Drivers and layers use C's, and are not counted.
//!
//! Linking this crate installs the allocator. It takes no lock, so it does not distort a benchmark.

#![expect(unsafe_code, reason = "it is an allocator")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

#[global_allocator]
static HEAP: Counting = Counting;

thread_local! {
    static USAGE: Cell<HeapUsage> = const { Cell::new(HeapUsage { allocations: 0, live_bytes: 0 }) };
}

/// What a thread has done since it started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapUsage {
    /// How often it allocated or reallocated.
    pub allocations: u64,
    /// Allocated, less freed.
    pub live_bytes: isize,
}

impl HeapUsage {
    /// The counts as they are now.
    pub fn of_this_thread() -> Self {
        USAGE.get()
    }
}

struct Counting;

fn count(allocations: u64, bytes: isize) {
    let before = USAGE.get();
    USAGE.set(HeapUsage {
        allocations: before.allocations + allocations,
        live_bytes: before.live_bytes + bytes,
    });
}

// SAFETY: every call goes on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(1, layout.size() as isize);
        // SAFETY: the caller's contract is this call's.
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(1, size as isize - layout.size() as isize);
        // SAFETY: the caller's contract is this call's.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, -(layout.size() as isize));
        // SAFETY: the caller's contract is this call's.
        unsafe { System.dealloc(block, layout) }
    }
}
