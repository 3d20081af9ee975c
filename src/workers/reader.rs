//! A worker that reads files. It is a binary of its own because the readers are large, and so
//! that one that crashes or hangs on a file can be replaced at the cost of that file alone.

fn main() {
    textkin_workers::serve(textkin_collection::Reading::run);
}
