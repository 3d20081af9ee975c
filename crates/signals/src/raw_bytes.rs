//! Sends millions of numbers to a worker as one block of memory. Number by number, the page stalls.
//!
//! The byte order is the machine's, so JSON gets a plain list.

use bytemuck::{Pod, cast_slice, pod_collect_to_vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub fn serialize<T: Pod + Serialize, S: Serializer>(
    numbers: &[T],
    to: S,
) -> Result<S::Ok, S::Error> {
    if to.is_human_readable() {
        numbers.serialize(to)
    } else {
        to.serialize_bytes(cast_slice(numbers))
    }
}

pub fn deserialize<'de, T: Pod + Deserialize<'de>, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<T>, D::Error> {
    if from.is_human_readable() {
        return Vec::deserialize(from);
    }
    <&[u8]>::deserialize(from).map(pod_collect_to_vec)
}
