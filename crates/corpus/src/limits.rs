//! The sizes past which input is refused.

pub(crate) const MB: u64 = 1 << 20;

/// Bytes in one file, and in one unpacked part of a .docx, .odt, .epub or spreadsheet.
pub const MAX_FILE_BYTES: u64 = 256 * MB;
/// Bytes of UTF-8 text in one document.
pub const MAX_TEXT_BYTES: u64 = 32 * MB;
/// Bytes that an archive unpacks to, the archives inside it included.
pub const MAX_ARCHIVE_BYTES: u64 = 512 * MB;
/// Files and folders in one archive.
pub const MAX_ARCHIVE_ENTRIES: usize = 100_000;
/// Archives within one another, the outermost included.
pub const MAX_ARCHIVE_NESTING: u8 = 3;
/// Elements or groups within one another, in HTML, XML, RTF and LaTeX.
pub const MAX_NESTING: usize = 1000;
/// Bytes that the entities of one XML file, or the macros of one LaTeX file, stand for in all.
pub const MAX_ENTITY_BYTES: u64 = 8 * MB;
/// Entities or macros within one another, and LaTeX files that include one another.
pub const MAX_ENTITY_NESTING: usize = 32;
/// Rows in a sheet of texts or labels, and documents in any other file.
pub const MAX_SHEET_ROWS: usize = 100_000;
/// Rows in a table of numbers or a distance matrix.
pub const MAX_TABLE_ROWS: usize = 10_000;
/// Rows times columns in a sheet that is not a distance matrix.
pub const MAX_SHEET_CELLS: u64 = 10_000_000;
/// Numbers in each of the user's own vectors.
pub const MAX_DIMENSIONS: usize = 16_384;
