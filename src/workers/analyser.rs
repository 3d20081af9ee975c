//! A worker that compresses and clusters.

fn main() {
    let mut bench = textkin_pipeline::Workbench::default();
    textkin_workers::serve(move |job| bench.run(job));
}
