//! What a piece of work is.

use std::any::type_name;
use std::sync::Arc;

use crate::{Cargo, Fingerprint, Parcel, Shared, Worker};

/// A pure function of its fields. List it among its crate's [`Runner`]s.
pub trait Work: Cargo {
    type Output: Cargo;
    /// A large result is forgotten as soon as it is out of use, and not kept for an undo.
    const IS_LARGE: bool = false;
    /// Its code is bulky and seldom needed, so the page keeps it in a worker of its own.
    const IS_RARE: bool = false;

    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn run(&self, worker: &mut Worker) -> Self::Output;
}

/// What the worker must hold.
#[derive(Debug, Default)]
#[must_use]
pub struct Needs {
    pub(crate) texts: Vec<Fingerprint>,
    pub(crate) shared: Vec<(Fingerprint, Parcel)>,
}

impl Needs {
    pub fn texts(ids: &[Fingerprint]) -> Self {
        Self { texts: ids.to_vec(), shared: Vec::new() }
    }

    /// A shared list of texts, and those texts.
    pub fn listed_texts(list: &Shared<Vec<Fingerprint>>) -> Self {
        Self::texts(list).and(list)
    }

    pub fn shared<T: Cargo>(value: &Shared<T>) -> Self {
        Self::default().and(value)
    }

    pub fn and<T: Cargo>(mut self, value: &Shared<T>) -> Self {
        self.shared.push((value.id, Parcel::new(Arc::clone(value))));
        self
    }
}

/// A piece of work of any kind, and the fingerprint that its result is filed under.
#[derive(Clone, Debug)]
pub struct Ticket {
    pub key: Fingerprint,
    pub is_rare: bool,
    pub(crate) kind: &'static str,
    pub(crate) work: Parcel,
    pub(crate) needs: fn(&Parcel) -> Needs,
}

impl Ticket {
    pub fn new<W: Work>(work: W) -> Self {
        let kind = type_name::<W>();
        Self {
            key: Fingerprint::of(&(kind, &work)),
            kind,
            is_rare: W::IS_RARE,
            work: Parcel::new(Arc::new(work)),
            needs: |work| work.peek::<W>().map(|work| work.needs()).unwrap_or_default(),
        }
    }

    /// `None` if it is of another kind.
    pub fn work<W: Work>(&self) -> Option<Arc<W>> {
        self.work.peek()
    }
}

/// The code for one kind of work. Only workers name these, so the page itself does not link it.
#[derive(Clone, Copy)]
pub struct Runner {
    pub(crate) kind: &'static str,
    pub(crate) run: fn(Parcel, &mut Worker) -> Parcel,
}

impl Runner {
    pub fn of<W: Work>() -> Self {
        Self {
            kind: type_name::<W>(),
            run: |mut work, worker| Parcel::new(Arc::new(work.open::<W>().run(worker))),
        }
    }
}

/// A [`Runner`] for each of these kinds of work.
#[macro_export]
macro_rules! runners {
    ($($work:ty),* $(,)?) => { vec![$($crate::Runner::of::<$work>()),*] };
}
