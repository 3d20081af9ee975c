//! The page itself, on the main thread.

fn main() {
    yew::Renderer::<textkin_page::app::App>::new().render();
}
