//! A small analysis as text for a link: its lines without texts, compressed, in base64.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;

use textkin_telling::Problem;

use super::{Contents, Opening};
use crate::Session;

pub const MAX_LINK_CHARACTERS: usize = 32_000;
/// Nothing larger compresses to fit a link.
const MOST_BYTES: usize = 1 << 20;

/// What a link holds, to be compressed with zlib; the browser does that. `None` if it is too large.
pub fn link_contents(session: &Session) -> Option<String> {
    let mut lines = String::new();
    for piece in session.saved_lines(Contents::Sizes) {
        lines += &piece;
        if lines.len() > MOST_BYTES {
            return None;
        }
    }
    Some(lines)
}

/// `None` if the compressed contents are too large for a link.
pub fn link_of(compressed: &[u8]) -> Option<String> {
    let link = URL_SAFE_NO_PAD.encode(compressed);
    (link.len() <= MAX_LINK_CHARACTERS).then_some(link)
}

pub fn open_link(link: &str) -> Result<Session, Problem> {
    let unpack = || {
        let packed = URL_SAFE_NO_PAD.decode(link).ok()?;
        decompress_to_vec_zlib_with_limit(&packed, MOST_BYTES).ok()
    };
    let lines = unpack().ok_or_else(|| {
        Problem::new("This link is incomplete; mail and chat programs sometimes cut long ones. Ask for the saved file instead.")
    })?;
    let mut opening = Opening::default();
    lines.split(|&byte| byte == b'\n').try_for_each(|line| opening.add_line(line))?;
    opening.finish()
}
