//! A session from its inputs to its report, on generated texts.

mod changes;
mod common;
mod format_1;
mod format_2;
mod intake;
mod mutations;
mod naming;
mod network;
mod privacy;
mod saving;
