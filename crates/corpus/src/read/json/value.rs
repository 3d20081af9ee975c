//! JSON with its keys in their order, and with its texts borrowed from the file.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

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

    /// Empty for a list or an object.
    pub fn spelt(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::Number(number) => number.to_string().into(),
            _ => "".into(),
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
