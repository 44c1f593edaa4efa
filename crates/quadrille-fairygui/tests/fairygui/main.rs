//! Small packages are written here, built, and compared with what the format's rules give.

#![expect(clippy::unwrap_used, reason = "helpers of tests")]

mod drawing;
mod fixture;
mod gears;
mod limits;
mod lists;
mod mutation;
mod pointer;
mod reading;
mod relations;
mod specimens;
mod text;
mod widgets;
mod writer;
