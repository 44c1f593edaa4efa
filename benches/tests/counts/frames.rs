//! Whole frames, through the Vulkan renderer.

use std::sync::Mutex;

use anyhow::Result;
use quadrille::vulkan::{Context, Error};
use quadrille_benches::{
    Workload,
    measure::heap_use,
    race::{Contender, Form, Host, Ours},
    screen::Screen,
};

static MESSAGES: Mutex<Vec<String>> = Mutex::new(Vec::new());

pub(crate) fn validating_context() -> Result<Context, Error> {
    Context::builder().validation(|message| MESSAGES.lock().unwrap().push(message.into())).build()
}

pub(crate) fn check(workload: Workload) -> Result<()> {
    run(workload)?;
    assert_eq!(std::mem::take(&mut *MESSAGES.lock().unwrap()), [""; 0]);
    Ok(())
}

fn run(workload: Workload) -> Result<()> {
    // The panel scrolls down and up again once before its frames count as steady, and once after.
    let (settling, steady) = match workload {
        Workload::Panels | Workload::Spawn | Workload::Tabs | Workload::Nameplates => (20, 20),
        _ => (3, 2),
    };
    let (mut host, mut screen) = (Host::new(validating_context()?)?, Screen::new(workload));
    // SAFETY: it is declared after the host, so it is dropped before it.
    let mut ours = unsafe { Ours::new(&host) }?;
    ours.load(workload, &screen)?;
    let goal = workload.goal();
    // The order table may grow when the plates first get draws of their own.
    let first_steady_upload = if workload == Workload::Nameplates { settling } else { 1 };
    let mut allocations = 0;
    for number in 0..settling + steady {
        screen.advance();
        ours.rewind(&mut host)?;
        let (heap, drawn) =
            heap_use(|| host.frame(|frame| ours.record(&screen, Form::Natural, frame)));
        let work = drawn.map(|_| ours.work())?;
        // How deep the plates lie on each other changes as they move.
        let least_draws = if workload == Workload::Nameplates { 10 } else { goal.draws };
        assert!((least_draws..=goal.draws).contains(&work.draws), "{work:?} in frame {number}");
        let Some(most) = goal.bytes.filter(|_| number >= first_steady_upload) else { continue };
        assert!(work.bytes <= most, "frame {number} uploads {} bytes", work.bytes);
        assert_eq!(work.bytes == 0, workload == Workload::Idle, "frame {number}");
        allocations += if number >= settling { heap.allocations } else { 0 };
    }
    // A new label has a box and a string, and the lists of free entries still grow now and then.
    let most = match workload {
        Workload::Spawn => 2 * steady + 4,
        Workload::Nameplates => 8,
        _ => 0,
    };
    assert!(allocations <= most, "{allocations} allocations");
    Ok(())
}
