//! TeX's bitmap fonts call their glyphs by number, as in `/a28`. This gives them the names of what
//! TeX's two encodings for text have there, so that ligatures and accents can be read.

use pdfboss_core::{Dict, Document, Name, ObjRef, Object, ObjectSource, Result, Stream};

/// Each with the code of its first character.
const OT1: [(i64, &str); 4] =
    [(0, "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ"), (34, "”"), (92, "“]ˆ˙"), (123, "–—˝˜¨")];
const T1: [(i64, &str); 3] = [
    (0, "`´ˆ˜¨˝˚ˇ˘¯˙¸˛‚‹›“”„«»–—"),
    (25, "ıȷﬀﬁﬂﬃﬄ"),
    (
        127,
        "-ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ¡¿£\
           ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÐÑÒÓÔÕÖŒØÙÚÛÜÝÞẞàáâãäåæçèéêëìíîïðñòóôõöœøùúûüýþß",
    ),
];

pub(super) struct WithNamedGlyphs<'a>(pub &'a Document);

impl ObjectSource for WithNamedGlyphs<'_> {
    fn get(&self, reference: ObjRef) -> Result<Object> {
        let mut object = self.0.get(reference)?;
        if let Object::Dict(dict) = &mut object {
            if let Some(named) = with_names(dict) {
                *dict = named;
            } else if let Some(named) = dict.get_dict("Encoding").and_then(with_names) {
                dict.insert(Name("Encoding".into()), Object::Dict(named));
            }
        }
        Ok(object)
    }

    fn stream_data(&self, stream: &Stream) -> Result<Vec<u8>> {
        self.0.stream_data(stream)
    }
}

/// `None` unless it is the encoding of such a font.
fn with_names(encoding: &Dict) -> Option<Dict> {
    let (mut codes, mut code) = (Vec::new(), 0_i64);
    for entry in encoding.get_array("Differences")? {
        match entry {
            Object::Int(next) => code = *next,
            Object::Name(Name(name)) => {
                if name != ".notdef" {
                    codes.push(
                        name.strip_prefix('a')?
                            .parse()
                            .ok()
                            .filter(|&number: &i64| number == code)?,
                    );
                }
                code = code.checked_add(1)?;
            }
            _ => return None,
        }
    }
    let has = |wanted: &[i64]| codes.iter().any(|code| wanted.contains(code));
    // The font for mathematics has Greek in the place of ligatures, and its punctuation elsewhere.
    let is_for_text = codes.iter().filter(|code| (97..=122).contains(*code)).count() > 2
        && (has(&[44, 46]) || !has(&[58, 59]));
    let is_t1 = codes.iter().any(|&code| code > 127)
        || (has(&[17, 21, 22, 27, 28, 29, 30, 31]) && !has(&[11, 12]));
    let table: &[_] = if is_t1 { &T1 } else { &OT1 };
    let named = table.iter().flat_map(|&(first, characters)| (first..).zip(characters.chars()));
    let entries = named.flat_map(|(code, c)| {
        [Object::Int(code), Object::Name(Name(format!("uni{:04X}", u32::from(c))))]
    });
    let mut named = Dict::new();
    named.insert(Name("Differences".into()), Object::Array(entries.collect()));
    is_for_text.then_some(named)
}
