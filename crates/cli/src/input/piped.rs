//! Standard input, which has no name to tell what it holds.

use std::path::Path;

pub const NAME: &str = "stdin";

pub fn is_meant(path: &Path) -> bool {
    path == Path::new("-")
}

/// It is a sheet unless it starts as JSON does. Workbooks and saved analyses are known by their contents.
pub fn name_for(bytes: &[u8]) -> String {
    // This passes over a byte-order mark, and the zeros of UTF-16.
    let mut marks = bytes.iter().filter(|byte| byte.is_ascii_graphic());
    let is_json = matches!(
        (marks.next(), marks.next()),
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{' | b'"' | b'['))
    );
    format!("{NAME}.{}", if is_json { "jsonl" } else { "csv" })
}
