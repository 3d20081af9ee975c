//! Values on their way to a worker and back.

use std::any::Any;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Fingerprint;

/// Plain data.
pub trait Cargo: Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<T: Serialize + DeserializeOwned + Send + Sync + 'static> Cargo for T {}

pub(crate) type Anything = Arc<dyn Any + Send + Sync>;

/// A value of any type. It is encoded only if it leaves the process, as for a web worker.
#[derive(Clone)]
pub struct Parcel(Contents);

#[derive(Clone)]
enum Contents {
    Value(Anything, fn(&dyn Any) -> Vec<u8>),
    Bytes(Arc<[u8]>),
}

pub(crate) fn encoded(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data always serialises")
}

impl Parcel {
    pub(crate) fn new<T: Cargo>(value: Arc<T>) -> Self {
        Self(Contents::Value(value, |value| encoded(value.downcast_ref::<T>().expect("its type"))))
    }

    /// # Panics
    ///
    /// If it holds another type.
    pub fn open<T: Cargo>(&mut self) -> Arc<T> {
        if let Contents::Bytes(bytes) = &self.0 {
            *self = Self::new::<T>(Arc::new(postcard::from_bytes(bytes).expect("its type")));
        }
        self.peek().expect("a parcel is opened as what it holds")
    }

    /// `None` if it holds another type, or is still encoded.
    pub(crate) fn peek<T: Cargo>(&self) -> Option<Arc<T>> {
        let Contents::Value(value, _) = &self.0 else { return None };
        value.clone().downcast().ok()
    }
}

impl Serialize for Parcel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0 {
            Contents::Value(value, encode) => serializer.serialize_bytes(&encode(&**value)),
            Contents::Bytes(bytes) => serializer.serialize_bytes(bytes),
        }
    }
}

impl<'de> Deserialize<'de> for Parcel {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <&[u8]>::deserialize(deserializer).map(|bytes| Self(Contents::Bytes(bytes.into())))
    }
}

impl fmt::Debug for Parcel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("Parcel")
    }
}

/// A large input of many jobs, such as a matrix. A job carries only its id, and each worker gets
/// the value once: name it in [`Work::needs`](crate::Work::needs), and take it from the worker.
#[derive(Debug, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Shared<T> {
    pub id: Fingerprint,
    #[serde(skip)]
    value: Option<Arc<T>>,
}

impl<T> Shared<T> {
    /// Equal ids must mean equal values.
    pub fn new(id: Fingerprint, value: Arc<T>) -> Self {
        Self { id, value: Some(value) }
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self { id: self.id, value: self.value.clone() }
    }
}

impl<T> Deref for Shared<T> {
    type Target = Arc<T>;

    fn deref(&self) -> &Arc<T> {
        self.value.as_ref().expect("only the planner reads it directly")
    }
}
