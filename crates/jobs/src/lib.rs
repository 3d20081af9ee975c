//! Pure pieces of work that any number of workers can share. This crate knows none of them.
//!
//! A planner asks the [`Scheduler`] for the result of some [`Work`]. It is filed under the
//! fingerprint of the work's own fields, so it can never be stale. What is not known yet becomes a
//! [`Job`] for a [`Worker`], which finds the code for it among its [`Runner`]s.

mod fingerprint;
mod memory;
mod parcel;
mod scheduler;
mod sorting;
mod work;
mod worker;

pub use fingerprint::Fingerprint;
pub use memory::Memory;
pub use parcel::{Cargo, Parcel, Shared};
pub use scheduler::{ATTEMPTS, Scheduler};
pub use sorting::Arrange;
pub use work::{Needs, Runner, Ticket, Work};
pub use worker::{Inventory, Job, Outcome, Texts, Worker};
