//! Sends millions of numbers to a worker as one block of memory. Number by number, the page stalls.
//!
//! The byte order is the machine's, so this is not for files.

use bytemuck::{Pod, cast_slice, pod_collect_to_vec};
use serde::{Deserializer, Serializer};

pub fn serialize<T: Pod, S: Serializer>(numbers: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_bytes(cast_slice(numbers))
}

pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    serde::Deserialize::deserialize(deserializer).map(|bytes: &[u8]| pod_collect_to_vec(bytes))
}
