//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252, WINDOWS_1256};
use oem_cp::code_table::DECODING_TABLE_CP_MAP;

use crate::item::Outcome;
use crate::names::quoted;

/// How much of a file is looked at to tell its encoding, and whether it is text at all.
const SAMPLE: usize = 1 << 18;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Charset {
    Web(&'static Encoding),
    /// A code page of DOS, which the web's standard lacks.
    Dos(u16),
}

impl Charset {
    pub fn of_code_page(number: u16) -> Option<Self> {
        let dos = || DECODING_TABLE_CP_MAP.get(&number).map(|_| Self::Dos(number));
        codepage::to_encoding_no_replacement(number).map(Self::Web).or_else(dos)
    }

    pub fn named(name: &str) -> Outcome<Self> {
        let name = name.trim().to_ascii_lowercase();
        let spellings = [
            name.clone(),
            name.replace(['_', ' '], "-"),
            name.replace(['_', ' ', '-'], "").replace("macroman", "macintosh"),
        ];
        let web = spellings.iter().find_map(|it| Encoding::for_label_no_replacement(it.as_bytes()));
        let number = ["cp", "ibm", "dos", "windows", ""]
            .iter()
            .find_map(|prefix| spellings[2].strip_prefix(prefix)?.parse().ok());
        web.map(Self::Web).or_else(|| Self::of_code_page(number?)).ok_or_else(|| {
            format!(
                "There is no encoding called {}. Give one such as utf-8, windows-1252, macintosh or cp850.",
                quoted(&name)
            )
        })
    }

    pub fn name(self) -> String {
        match self {
            Self::Web(encoding) => encoding.name().to_owned(),
            Self::Dos(number) => format!("cp{number}"),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Web(encoding) => encoding.decode_with_bom_removal(bytes).0,
            Self::Dos(number) => DECODING_TABLE_CP_MAP[&number].decode_string_lossy(bytes).into(),
        }
    }
}

/// Refuses a name that no encoding has.
///
/// # Errors
/// A message for the user.
pub fn check_encoding(name: &str) -> Result<(), String> {
    Charset::named(name).map(drop)
}

/// The encoding that the bytes tell themselves, or with the help of a declaration in them.
pub(crate) fn evident(bytes: &[u8], declared: Option<&'static Encoding>) -> Option<Charset> {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    // A file that was saved again as UTF-8 often keeps its old declaration.
    let is_utf8 = || str::from_utf8(bytes).is_ok() && !(declared.is_some() && bytes.is_ascii());
    marked.or_else(|| is_utf8().then_some(UTF_8)).or(declared).map(Charset::Web)
}

pub(crate) fn guess(bytes: &[u8]) -> Charset {
    let valid = Encoding::utf8_valid_up_to(bytes);
    let (start, end) = (Encoding::ascii_valid_up_to(bytes), bytes.len().min(valid + SAMPLE));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // An excerpt of UTF-8 may stop in the middle of a character.
    detector.feed(&bytes[..end], end == bytes.len() && start == valid);
    Charset::Web(detector.guess(None, Utf8Detection::Allow))
}

/// The code page of the names in a zip archive. Windows writes them in that of DOS, which is the
/// web's too for Russian, Chinese, Japanese and Korean. For Latin letters it is not.
pub(crate) fn guess_for_names(names: &[u8]) -> Charset {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(names, true);
    // Without a domain as a hint, a lone accent and the next letter pass for Chinese. Malaysia's
    // stands for these two pages, which between them have a letter wherever cp850 does.
    match detector.guess(Some(b"my"), Utf8Detection::Deny) {
        it if [WINDOWS_1252, WINDOWS_1256].contains(&it) => Charset::Dos(850),
        it => Charset::Web(it),
    }
}

pub(crate) fn check_is_text(text: &str) -> Outcome<()> {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE)];
    // Codes 9 to 13 are white space, 21 marks times in CHAT, and 27 starts a terminal's colours.
    let is_control = |byte: &&u8| matches!(byte, 0..=8 | 14..=20 | 22..=26 | 28..=31);
    let controls = sample.iter().filter(is_control).count();
    if controls > 2 && controls * 50 > sample.len() {
        return Err("It is not text: it may be a picture, a recording or a program. \
                    If it does open as text, its encoding is unusual: save it as UTF-8."
            .into());
    }
    Ok(())
}

/// For a part of a file, about which the user cannot be asked.
pub(crate) fn decode_part<'a>(
    bytes: &'a [u8],
    declared: Option<&'static Encoding>,
) -> Cow<'a, str> {
    evident(bytes, declared).unwrap_or_else(|| guess(bytes)).decode(bytes)
}

/// The encoding that an XML declaration or a page's `meta` element names.
pub(crate) fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]).to_ascii_lowercase();
    let tags = head.split('<').map(|tag| tag.split('>').next().unwrap_or(tag));
    tags.take_while(|tag| !tag.starts_with("body")).find_map(|tag| {
        let key =
            [("?xml", "encoding"), ("meta", "charset")].iter().find(|it| tag.starts_with(it.0))?.1;
        let value = tag.split_once(key)?.1.trim_start().strip_prefix('=')?;
        let label = value.split(['"', '\'', ' ', ';', '/', '?']).find(|part| !part.is_empty())?;
        // Bytes in which the declaration could be read are not UTF-16.
        Encoding::for_label_no_replacement(label.as_bytes()).map(Encoding::output_encoding)
    })
}
