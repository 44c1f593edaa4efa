//! Small packages are written here, built, and compared with what the format's rules give.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod drawing;
mod fixture;
mod gears;
mod getters;
mod keys;
mod limits;
mod lists;
mod loading;
mod mutation;
mod overlays;
mod pointer;
mod reading;
mod relations;
mod specimens;
mod text;
mod transitions;
mod unity;
mod virtual_lists;
mod widgets;
mod writer;
