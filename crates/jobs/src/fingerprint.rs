//! Contents as names: equal fingerprints mean equal contents, so a result filed under the
//! fingerprint of its inputs can never go stale.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use xxhash_rust::xxh3::xxh3_128;

/// The 128-bit XXH3 hash of some contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fingerprint(pub u128);

impl Fingerprint {
    pub fn of_text(text: &str) -> Self {
        Self::of_bytes(text.as_bytes())
    }

    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self(xxh3_128(bytes))
    }

    /// It changes with the value's type, so what is saved may rest only on plain lists and numbers.
    pub fn of(value: &impl Serialize) -> Self {
        Self(xxh3_128(&crate::parcel::encoded(value)))
    }

    /// The hash of the fingerprints written one after another in hexadecimal.
    pub fn of_list(list: &[Fingerprint]) -> Self {
        Self::of_text(&list.iter().map(Self::to_string).collect::<String>())
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl Serialize for Fingerprint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_bytes(&self.0.to_le_bytes())
        }
    }
}

impl<'de> Deserialize<'de> for Fingerprint {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let digits = String::deserialize(deserializer)?;
            u128::from_str_radix(&digits, 16).map(Self).map_err(de::Error::custom)
        } else {
            let bytes = <&[u8]>::deserialize(deserializer)?.try_into();
            bytes.map(|bytes| Self(u128::from_le_bytes(bytes))).map_err(de::Error::custom)
        }
    }
}
