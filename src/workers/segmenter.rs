//! A worker for the words of scripts without spaces. Its dictionaries stay out of the first download.

fn main() {
    let mut worker = textkin_session::worker_for_rare_jobs();
    textkin_workers::serve(move |job| worker.run(job));
}
