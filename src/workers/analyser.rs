//! A worker that compresses and clusters.

fn main() {
    let mut worker = textkin_session::worker();
    textkin_workers::serve(move |job| worker.run(job));
}
