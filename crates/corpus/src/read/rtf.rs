//! The body of an RTF file (specification 1.9.1), one paragraph a line.

use std::collections::{BTreeMap, HashMap};

use encoding_rs::{MACINTOSH, WINDOWS_1252};

use super::context::Extract;
use super::symbols;
use crate::encoding::Charset;
use crate::item::{Outcome, damaged};
use crate::limits::MAX_NESTING;
use crate::omissions::Omitted;

/// Groups that are not text, beside those that are marked `\*`.
const LEFT_OUT: &str = "colortbl stylesheet info pict object sp shprslt fldinst listtext pntext \
                        nonshppict nonesttables xe tc NeXTGraphic";
/// Those marked `\*` that may hold text all the same.
const WITH_TEXT: [&str; 5] = ["shpinst", "do", "footnote", "annotation", "ud"];

/// What a group inherits from the one around it.
#[derive(Clone, Copy, Default)]
struct Group {
    left_out: bool,
    hidden: bool,
    /// What it is, if not the body.
    aside: Option<Omitted>,
    /// Within `\upr`, which gives its text twice: whether that text is left out.
    in_two_spellings: Option<bool>,
    in_font_table: bool,
    deleted: bool,
    font: Option<i32>,
    /// How many characters follow each `\u` for readers that do not know it.
    fallback_length: i32,
}

impl Group {
    fn kind(&self) -> Option<Omitted> {
        let unseen = self.hidden.then_some(Omitted::Hidden);
        self.deleted.then_some(Omitted::Deleted).or(unseen).or(self.aside)
    }
}

struct Body {
    /// The body's text and that of each kind of aside, in UTF-16, as `\u` gives it.
    texts: BTreeMap<Option<Omitted>, Vec<u16>>,
    /// Bytes of the current font that wait to be decoded: a character may take two.
    pending: Vec<u8>,
    group: Group,
    to_skip: i32,
    encoding: Charset,
    default_font: Option<i32>,
    font_encodings: HashMap<Option<i32>, Charset>,
    /// The names of the fonts that hold symbols.
    symbol_fonts: HashMap<Option<i32>, Vec<u8>>,
}

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"{\\rtf")
}

pub(super) fn read(mut rtf: &[u8]) -> Outcome<Extract> {
    let mut body = Body {
        texts: BTreeMap::new(),
        pending: Vec::new(),
        group: Group { fallback_length: 1, ..Group::default() },
        to_skip: 0,
        encoding: Charset::Web(WINDOWS_1252),
        default_font: None,
        font_encodings: HashMap::new(),
        symbol_fonts: HashMap::new(),
    };
    let mut outer = Vec::new();
    while let Some(&byte) = rtf.split_off_first() {
        match byte {
            b'{' if outer.len() == MAX_NESTING => break,
            b'{' => outer.push(body.group),
            b'}' => {
                body.flush();
                body.to_skip = 0;
                let inner = std::mem::replace(&mut body.group, outer.pop().unwrap_or_default());
                if inner.kind().is_some_and(|kind| kind != Omitted::Footnotes)
                    && inner.kind() != body.group.kind()
                {
                    body.texts.entry(inner.kind()).or_default().push(b' '.into());
                }
                if outer.is_empty() {
                    return Ok(body.into_extract());
                }
            }
            b'\\' => body.escape(&mut rtf),
            b'\r' | b'\n' => {}
            _ => body.push_byte(byte),
        }
    }
    Err(damaged("RTF file"))
}

fn take_while<'a>(rtf: &mut &'a [u8], wanted: impl Fn(&u8) -> bool) -> &'a str {
    let (taken, rest) = rtf.split_at(rtf.iter().take_while(|byte| wanted(byte)).count());
    *rtf = rest;
    str::from_utf8(taken).unwrap_or_default()
}

fn take_byte(rtf: &mut &[u8], byte: u8) -> bool {
    rtf.strip_prefix(&[byte]).map(|rest| *rtf = rest).is_some()
}

impl Body {
    fn into_extract(self) -> Extract {
        let mut extract = Extract::default();
        for (kind, units) in self.texts {
            let text = String::from_utf16_lossy(&units);
            match kind {
                None => extract.body = text,
                Some(Omitted::Footnotes) => extract.notes = text,
                Some(kind) => extract.omissions.add_words(kind, &text),
            }
        }
        extract
    }

    /// Reads what follows a backslash.
    fn escape(&mut self, rtf: &mut &[u8]) {
        let word = take_while(rtf, u8::is_ascii_alphabetic);
        if !word.is_empty() {
            let sign = if take_byte(rtf, b'-') { -1 } else { 1 };
            let number =
                take_while(rtf, u8::is_ascii_digit).parse::<i32>().ok().map(|number| sign * number);
            take_byte(rtf, b' ');
            if word == "bin" {
                *rtf = rtf.get(number.unwrap_or(0).max(0) as usize..).unwrap_or_default();
            }
            return self.control_word(word, number);
        }
        match rtf.split_off_first() {
            Some(b'\'') => {
                let hex = rtf.split_off(..2).and_then(|hex| str::from_utf8(hex).ok());
                if let Some(byte) = hex.and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
                    self.push_byte(byte);
                }
            }
            Some(&byte @ (b'\\' | b'{' | b'}')) => self.push_byte(byte),
            Some(b'*') => {
                let mut next = rtf.trim_ascii_start().strip_prefix(b"\\").unwrap_or_default();
                self.group.left_out |=
                    !WITH_TEXT.contains(&take_while(&mut next, u8::is_ascii_alphabetic));
                self.group.in_font_table = false;
            }
            Some(b'\n' | b'\r') => self.push_char('\n'),
            Some(b'~') => self.push_char('\u{a0}'),
            Some(b'_') => self.push_char('-'),
            _ => {}
        }
    }

    fn control_word(&mut self, word: &str, number: Option<i32>) {
        self.flush();
        match word {
            "par" | "line" | "cell" | "nestcell" | "sect" => self.push_char('\n'),
            "page" | "column" | "shptxt" | "dptxbxtext" => self.end_line(),
            "footnote" => {
                self.group.aside = Some(Omitted::Footnotes);
                self.end_line();
            }
            "annotation" => self.group.aside = Some(Omitted::Comments),
            "header" | "headerl" | "headerr" | "headerf" | "footer" | "footerl" | "footerr"
            | "footerf" => {
                self.group.aside = Some(Omitted::Margins);
            }
            // First in the file's code page, and then under `\ud` in Unicode.
            "upr" => {
                self.group.in_two_spellings = Some(self.group.left_out);
                self.group.left_out = true;
            }
            "ud" => {
                self.group.left_out =
                    self.group.in_two_spellings.take().unwrap_or(self.group.left_out)
            }
            "fonttbl" => (self.group.left_out, self.group.in_font_table) = (true, true),
            "tab" => self.push_char('\t'),
            "emdash" => self.push_char('—'),
            "endash" => self.push_char('–'),
            "lquote" => self.push_char('‘'),
            "rquote" => self.push_char('’'),
            "ldblquote" => self.push_char('“'),
            "rdblquote" => self.push_char('”'),
            "bullet" => self.push_char('•'),
            "emspace" | "enspace" | "qmspace" => self.push_char(' '),
            "u" => {
                // Code units above 32767 are written as negative numbers.
                match number.filter(|_| !self.group.left_out).map(|unit| unit as u16) {
                    Some(code @ 0xf020..=0xf0ff) if self.symbol_font().is_some() => {
                        self.pending.push(code as u8)
                    }
                    unit => self.target().extend(unit),
                }
                self.to_skip = self.group.fallback_length;
            }
            "uc" => self.group.fallback_length = number.unwrap_or(1),
            "v" => self.group.hidden = number != Some(0),
            "deleted" => self.group.deleted = number != Some(0),
            "plain" => {
                self.group = Group { hidden: false, deleted: false, font: None, ..self.group }
            }
            "f" => self.group.font = number,
            "deff" => self.default_font = number,
            "mac" => self.encoding = Charset::Web(MACINTOSH),
            "pc" => self.encoding = Charset::Dos(437),
            "pca" => self.encoding = Charset::Dos(850),
            "ansicpg" => self.encoding = number.and_then(code_page).unwrap_or(self.encoding),
            "fcharset" if number == Some(2) => {
                drop(self.symbol_fonts.insert(self.group.font, Vec::new()))
            }
            "fcharset" => {
                if let Some(encoding) = number.and_then(character_set) {
                    self.font_encodings.insert(self.group.font, encoding);
                }
            }
            _ => self.group.left_out |= LEFT_OUT.split(' ').any(|known| known == word),
        }
    }

    fn target(&mut self) -> &mut Vec<u16> {
        self.texts.entry(self.group.kind()).or_default()
    }

    fn end_line(&mut self) {
        if !self.group.left_out
            && self.target().last().is_some_and(|&last| last != u16::from(b'\n'))
        {
            self.target().push(b'\n'.into());
        }
    }

    fn symbol_font(&self) -> Option<String> {
        let name = self.symbol_fonts.get(&self.group.font.or(self.default_font))?;
        Some(String::from_utf8_lossy(name).trim().trim_end_matches(';').to_owned())
    }

    /// Whether the next character is text, and not the stand-in for a `\u`.
    fn takes_next(&mut self) -> bool {
        let is_fallback = self.to_skip > 0;
        self.to_skip -= i32::from(is_fallback);
        !is_fallback && !self.group.left_out
    }

    fn push_byte(&mut self, byte: u8) {
        if self.takes_next() {
            self.pending.push(byte);
        } else if self.group.in_font_table
            && let Some(name) =
                self.symbol_fonts.get_mut(&self.group.font).filter(|it| it.len() < 64)
        {
            name.push(byte);
        }
    }

    fn push_char(&mut self, c: char) {
        self.flush();
        if self.takes_next() {
            self.target().extend_from_slice(c.encode_utf16(&mut [0; 2]));
        }
    }

    fn flush(&mut self) {
        if !self.pending.is_empty() {
            let font = self.group.font.or(self.default_font);
            let encoding = self.font_encodings.get(&font).unwrap_or(&self.encoding);
            let text = match self.symbol_font() {
                Some(font) => self
                    .pending
                    .iter()
                    .filter_map(|&code| symbols::shown(&font, code.into()))
                    .collect(),
                None => encoding.decode(&self.pending).into_owned(),
            };
            self.target().extend(text.encode_utf16());
            self.pending.clear();
        }
    }
}

fn code_page(number: i32) -> Option<Charset> {
    Charset::of_code_page(u16::try_from(number).ok()?)
}

fn character_set(number: i32) -> Option<Charset> {
    code_page(match number {
        0 => 1252,
        77 => 10_000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        254 => 437,
        255 => 850,
        _ => return None,
    })
}
