//! What the codes of symbol fonts show.

/// Those of Wingdings that Word types for a smiley, an arrow or a tick.
const WINGDINGS: [(u8, char); 12] = [
    (0x4a, '☺'),
    (0x4b, '😐'),
    (0x4c, '☹'),
    (0x6c, '●'),
    (0x6e, '■'),
    (0xa8, '☐'),
    (0xdf, '←'),
    (0xe0, '→'),
    (0xe8, '➔'),
    (0xfb, '✗'),
    (0xfc, '✓'),
    (0xfe, '☑'),
];

/// A symbol that is not known keeps its code, so that it still differs from the others.
pub(super) fn shown(font: &str, code: u32) -> Option<char> {
    // Word moves such codes up to U+F000.
    let byte = u8::try_from(code.checked_sub(0xf000).unwrap_or(code)).ok();
    let known = byte.and_then(|byte| match &*font.to_ascii_lowercase() {
        "symbol" => pdfboss_encoding::symbol(byte),
        "zapfdingbats" | "zapf dingbats" => pdfboss_encoding::zapf_dingbats(byte),
        "wingdings" => WINGDINGS.iter().find(|it| it.0 == byte).map(|it| it.1),
        _ => None,
    });
    known.or_else(|| char::from_u32(code))
}
