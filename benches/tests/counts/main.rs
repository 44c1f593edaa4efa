//! The draws, uploaded bytes and allocations that `docs/performance.md` promises.

#![expect(clippy::unwrap_used, reason = "these are tests")]

mod changes;
mod drift;
#[expect(unsafe_code, reason = "it is a Vulkan host")]
mod frames;
mod scenes;

use std::process::ExitCode;

use libtest_mimic::{Arguments, Trial};
use quadrille_benches::Workload;

macro_rules! trials {
    ($module:ident: $($test:ident,)+) => {
        [$(Trial::test(stringify!($test), || Ok($module::$test()?))),+]
    };
}

fn main() -> ExitCode {
    let mut trials = Vec::from(trials![scenes:
        effects_on_some_cells_or_panels_add_no_draw,
        a_font_of_many_pages_is_one_draw,
        changing_a_label_writes_as_much_in_a_scene_ten_times_larger,
        what_is_hidden_transparent_or_clipped_away_is_not_drawn,
        a_long_list_holds_and_draws_only_the_rows_near_view,
        a_sprite_takes_under_360_bytes,
        no_scene_takes_more_draws_than_painters_order,
    ]);
    trials.extend(trials![changes:
        a_build_after_no_change_does_nothing,
        a_larger_window_builds_only_what_comes_into_view,
    ]);
    trials.extend(trials![drift: ten_thousand_edits_leave_about_the_draws_of_a_fresh_scene,]);
    trials.extend(changes::MOST_WORK.iter().map(|&(name, most)| {
        Trial::test(format!("{name}_costs_only_itself"), move || Ok(changes::check(name, most)?))
    }));
    let is_required = std::env::var_os("QUADRILLE_REQUIRE_ALL").is_some();
    let is_ignored = !is_required && frames::validating_context().is_err();
    trials.extend(Workload::ALL.map(|workload| {
        let name = format!("frames_of_{workload}_keep_to_their_draws_bytes_and_allocations");
        Trial::test(name, move || Ok(frames::check(workload)?)).with_ignored_flag(is_ignored)
    }));
    // The validation messages of all tests go to one list.
    let arguments = Arguments { test_threads: Some(1), ..Arguments::from_args() };
    libtest_mimic::run(&arguments, trials).exit_code()
}
