//! The textkin page.
//!
//! [`state`] is a plain value that changes by messages. [`views`] and [`widgets`] only draw it.
//! [`app`] joins the two to the workers and the rest of the [`browser`].

pub mod app;
pub mod browser;
pub mod state;
mod views;
mod widgets;
