//! A worker that compresses and clusters.

fn main() {
    let mut worker = textkin_session::worker_for_usual_jobs();
    textkin_workers::serve(move |job| worker.run(job));
}
