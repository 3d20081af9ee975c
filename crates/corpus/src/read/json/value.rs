//! JSON with its keys in their order, and with its texts borrowed from the file.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::count_words;

/// Puts right what Python and JavaScript write and JSON forbids: `NaN`, and half of an emoji at the
/// end of a text that was cut short.
pub(super) fn mended(json: &str) -> Cow<'_, str> {
    let unit = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut fixed, mut copied, mut at, mut in_text) = (String::new(), 0, 0, false);
    while let Some(&byte) = json.as_bytes().get(at) {
        let (length, instead) = match byte {
            b'\\' => match (unit(at), unit(at + 6)) {
                (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => (12, None),
                (Some(0xd800..=0xdfff), _) => (6, Some("\u{fffd}")),
                _ => (2, None),
            },
            b'N' | b'I' | b'-' if !in_text => {
                let word = ["NaN", "Infinity", "-Infinity"]
                    .into_iter()
                    .find(|it| json[at..].starts_with(it));
                word.map_or((1, None), |word| (word.len(), Some("null")))
            }
            _ => (1, None),
        };
        // No text goes on past the end of a line.
        in_text = (in_text != (byte == b'"')) && byte != b'\n';
        if let Some(instead) = instead {
            fixed.extend([&json[copied..at], instead]);
            copied = at + length;
        }
        at += length;
    }
    if copied == 0 { json.into() } else { (fixed + &json[copied..]).into() }
}

pub(super) type Fields<'a> = Vec<(Cow<'a, str>, Value<'a>)>;

pub(super) enum Value<'a> {
    Null,
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Value<'a>>),
    Object(Fields<'a>),
}

impl<'a> Value<'a> {
    pub fn fields(&self) -> &[(Cow<'a, str>, Self)] {
        if let Self::Object(fields) = self { fields } else { &[] }
    }

    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The value of the first of the keys that it has, in any letter case.
    pub fn get(&self, keys: &[&str]) -> Option<&Self> {
        let field =
            |key: &&str| self.fields().iter().find(|field| field.0.eq_ignore_ascii_case(key));
        keys.iter().find_map(field).map(|field| &field.1)
    }

    /// Empty if it has none of the keys.
    pub fn text(&self, keys: &[&str]) -> Cow<'_, str> {
        self.get(keys).map(Self::spelt).unwrap_or_default()
    }

    pub fn list(&self, key: &str) -> &[Self] {
        self.get(&[key]).map(Self::items).unwrap_or_default()
    }

    /// Empty for a list or an object.
    pub fn spelt(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Number(number) => number.to_string().into(),
            _ => "".into(),
        }
    }

    /// The members of a list, or the values of an object.
    pub fn children(&self) -> impl Iterator<Item = &Self> + Clone {
        self.items().iter().chain(self.fields().iter().map(|field| &field.1))
    }

    pub fn is_nested(&self) -> bool {
        matches!(self, Self::List(_) | Self::Object(_))
    }

    /// The words of all the texts in it.
    pub fn words(&self) -> usize {
        if let Self::Text(text) = self {
            count_words(text)
        } else {
            self.children().map(Self::words).sum()
        }
    }

    /// The bytes of all the texts in it.
    pub fn weight(&self) -> usize {
        match self {
            Self::Null => 0,
            Self::Number(_) => 1,
            Self::Text(text) => text.len(),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Object(fields) => fields.iter().map(|field| field.1.weight()).sum(),
        }
    }
}

impl<'a> Deserialize<'a> for Value<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'a> Visitor<'a> for AnyValue {
    type Value = Value<'a>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Value<'a>, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value<'a>, E> {
        Ok(Value::Text(if value { "true" } else { "false" }.into()))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value<'a>, E> {
        Ok(Value::Number(value as f64))
    }

    /// The identifiers of posts are too long for a float.
    fn visit_u64<E>(self, value: u64) -> Result<Value<'a>, E> {
        Ok(if value < 1 << 53 {
            Value::Number(value as f64)
        } else {
            Value::Text(value.to_string().into())
        })
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value<'a>, E> {
        Ok(Value::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'a str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value<'a>, E> {
        Ok(Value::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Value<'a>, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Value::List(items))
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Value<'a>, A::Error> {
        let mut fields = Vec::new();
        while let Some((Value::Text(key), value)) = object.next_entry()? {
            fields.push((key, value));
        }
        fields.shrink_to_fit();
        Ok(Value::Object(fields))
    }
}
