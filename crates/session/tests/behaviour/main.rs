//! A session from its inputs to its report, on generated texts.

mod changes;
mod common;
mod format_1;
mod format_2;
mod format_3;
mod intake;
mod large;
mod mutations;
mod naming;
mod privacy;
mod saving;
mod schemes;
