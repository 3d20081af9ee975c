//! A worker that compresses and clusters.

fn main() {
    let mut bench = textkin_pipeline::Workbench::default();
    textkin_page::browser::remote::serve(move |job| bench.run(job));
}
