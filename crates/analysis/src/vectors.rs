//! The caller's own vectors for the texts.

use textkin_corpus::VectorSheet;

use crate::Error;

/// A vector for each text, such as a language model's, to serve as one more signal of the auto distance.
#[derive(Clone, Debug)]
pub struct Vectors(pub(crate) VectorSheet);

fn named(name: &str, sheet: Result<VectorSheet, String>) -> Result<Vectors, Error> {
    sheet.map(Vectors).map_err(|cause| Error::new(format!("{name}: {cause}")))
}

impl Vectors {
    /// `values` has one vector after another. Messages call them `name`.
    ///
    /// # Errors
    ///
    /// Unless they are whole vectors of 2 to 16,384 numbers.
    pub fn new(name: &str, dimensions: usize, values: Vec<f32>) -> Result<Self, Error> {
        named(name, VectorSheet::new(name, dimensions, values))
    }

    /// From NumPy's `.npy`, or from CSV or TSV, whose first column may name the documents.
    ///
    /// # Errors
    ///
    /// If it is damaged, or does not have as many numbers in each row.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let array = bytes.strip_prefix(b"\x93NUMPY");
        named(name, array.map_or_else(|| VectorSheet::read(name, bytes), |it| read_array(name, it)))
    }
}

/// A Python dictionary as text, without its spaces, and the data after it.
fn split_header(bytes: &[u8]) -> Option<(String, &[u8])> {
    let (header, data) = match *bytes {
        [1, _, a, b, ref rest @ ..] => rest.split_at_checked(u16::from_le_bytes([a, b]).into())?,
        [2 | 3, _, a, b, c, d, ref rest @ ..] => {
            rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?
        }
        _ => return None,
    };
    Some((str::from_utf8(header).ok()?.replace(' ', ""), data))
}

fn decoded<const SIZE: usize>(data: &[u8], number: impl Fn([u8; SIZE]) -> f32) -> Vec<f32> {
    data.as_chunks().0.iter().copied().map(number).collect()
}

fn read_array(name: &str, bytes: &[u8]) -> Result<VectorSheet, String> {
    const DAMAGED: &str = "This .npy file is damaged or incomplete. Save it again.";
    const NO_TABLE: &str = "It does not hold a table of float32 or float64, with one vector in each row. \
                            Save numpy.asarray(vectors, dtype=\"float32\").";
    let (header, data) = split_header(bytes).ok_or(DAMAGED)?;
    let field = |start: &str, end: char| Some(header.split_once(start)?.1.split_once(end)?.0);
    let shape = field("'shape':(", ')').ok_or(DAMAGED)?.split_terminator(',');
    let [Ok(rows), Ok(columns)] = Vec::from_iter(shape.map(str::parse::<usize>))[..] else {
        return Err(NO_TABLE.into());
    };
    let mut values = match field("'descr':'", '\'') {
        Some("<f4") => decoded(data, f32::from_le_bytes),
        Some("<f8") => decoded(data, |bytes| f64::from_le_bytes(bytes) as f32),
        _ => return Err(NO_TABLE.into()),
    };
    if rows.checked_mul(columns) != Some(values.len()) {
        return Err(DAMAGED.into());
    }
    if header.contains("'fortran_order':True") {
        values = (0..values.len()).map(|at| values[at % columns * rows + at / columns]).collect();
    }
    VectorSheet::new(name, columns, values)
}
