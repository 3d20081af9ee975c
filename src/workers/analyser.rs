//! A worker that compresses and clusters.

use textkin_ncd::{Compressor, Engine, Text};

fn main() {
    let mut worker = textkin_session::worker_for_usual_jobs();
    textkin_workers::serve(move |job| worker.run(job));
    warm_up();
}

/// Browsers optimise only code that has run for a while, and until then it takes twice as long.
fn warm_up() {
    let words = String::from_iter((0..4_000_u32).map(|it| format!("{} ", it * it % 997)));
    let texts = Vec::from_iter(
        words.as_bytes().chunks(2_000).zip(0..).map(|(bytes, id)| Text { id, bytes }),
    );
    std::hint::black_box(Engine::new(Compressor::Fast).tile(&texts, &texts));
}
