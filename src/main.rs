//! The textkin page.
//!
//! [`state`] is a plain value that changes by messages. [`views`] and [`widgets`] only draw it.
//! [`app`] joins the two to the workers and the rest of the [`browser`].

mod app;
mod browser;
mod state;
mod views;
mod widgets;

fn main() {
    yew::Renderer::<app::App>::new().render();
}
