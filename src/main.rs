//! The textkin page.
//!
//! [`state`] is a plain value that changes by messages. [`views`] and [`widgets`] only draw it,
//! and make [`requests`]. [`app`] joins them to the workers and the rest of the [`browser`].

mod app;
mod browser;
mod requests;
mod state;
mod views;
mod widgets;

fn main() {
    yew::Renderer::<app::App>::with_props(app::Props { welcome: browser::take_first_screen() })
        .render();
}
