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
    let (settling, steady) = if workload == Workload::Panels { (20, 20) } else { (3, 2) };
    let (mut host, mut screen) = (Host::new(validating_context()?)?, Screen::new(workload));
    // SAFETY: it is declared after the host, so it is dropped before it.
    let mut ours = unsafe { Ours::new(&host) }?;
    ours.load(workload, &screen)?;
    let goal = workload.goal();
    for number in 0..settling + steady {
        screen.advance();
        ours.rewind(&mut host)?;
        let (heap, drawn) =
            heap_use(|| host.frame(|frame| ours.record(&screen, Form::Natural, frame)));
        let work = drawn.map(|_| ours.work())?;
        assert_eq!(work.draws, goal.draws, "draws of frame {number}");
        let Some(most) = goal.bytes.filter(|_| number > 0) else { continue };
        assert!(work.bytes <= most, "frame {number} uploads {} bytes", work.bytes);
        assert_eq!(work.bytes == 0, workload == Workload::Idle, "frame {number}");
        if number >= settling {
            assert_eq!(heap.allocations, 0, "allocations of frame {number}");
        }
    }
    Ok(())
}
