//! Random sequences of messages, against a model that knows each document by a word in its text.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_collection::{Edit, Entry, File, Inputs, Place, SAVED_START, TYPED_COLUMN, Target};
use textkin_session::saved::{Contents, Opening};

use super::tests::finish;
use super::*;

/// What the user has done, with documents known by their serial numbers.
#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    /// Each document's label.
    labels: BTreeMap<u64, String>,
    excluded: BTreeSet<u64>,
}

/// Every version of a document has its serial number as its first word.
fn serial(entry: &Entry) -> u64 {
    entry.text.as_ref().unwrap().split(' ').next().unwrap().parse().unwrap()
}

fn text(serial: u64, version: usize) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(serial);
    let letters = [b"bdgaou", b"kstiey", b"lmnrwh"][serial as usize % 3];
    let word =
        |_| String::from_iter((0..3).map(|_| char::from(*letters.choose(&mut random).unwrap())));
    format!("{serial} {}{}", Vec::from_iter((0..60).map(word)).join(" "), " more".repeat(version))
}

fn delivery(files: impl IntoIterator<Item = (Place, String)>) -> Message {
    let mut intake = Intake::default();
    for (place, text) in files {
        intake.add(File { place, ..File::on_its_own("", text.into()) }).unwrap();
    }
    intake.read_here().unwrap();
    Message::Add(Box::new(intake))
}

fn seen(state: &State) -> Model {
    let (documents, excluded) =
        (&state.session.inputs().documents, &state.session.settings().excluded);
    let label = |entry: &Entry| {
        let typed = entry.labels.iter().find(|label| label.0 == TYPED_COLUMN);
        (serial(entry), typed.map(|label| label.1.clone()).unwrap_or_default())
    };
    let labels = BTreeMap::from_iter(documents.iter().map(label));
    assert_eq!(labels.len(), documents.len(), "a document is there twice");
    Model {
        labels,
        excluded: documents.iter().filter(|it| excluded.contains(&it.name)).map(serial).collect(),
    }
}

/// Every name that a cluster has or is waiting to have again, with the serial numbers of its members.
fn names(inputs: &Inputs) -> BTreeMap<String, BTreeSet<u64>> {
    let outer = inputs.outer.iter().map(|outer| &outer.scheme);
    let all = outer.chain(&inputs.shelved).chain([&inputs.scheme]).flat_map(|it| it.with_dormant());
    let members = |cluster: &KnownCluster| {
        inputs.documents.iter().filter(|it| cluster.members.contains(&it.id)).map(serial).collect()
    };
    all.filter(|it| !it.tag.name.is_empty() && !it.tag.is_other)
        .map(|it| (it.tag.name.clone(), members(it)))
        .collect()
}

/// Each document's name, and its cluster as it is shown.
fn shown(state: &State) -> Vec<(String, Option<String>)> {
    let report = state.shown.as_ref().unwrap();
    let tag = |&document| Some(report.tag(report.cluster_of(document)?).to_string());
    report.names.iter().cloned().zip(report.ids.iter().map(tag)).collect()
}

struct Run {
    state: State,
    random: ChaCha8Rng,
    model: Model,
    /// Each name that was given, with the documents that it was given to.
    named: BTreeMap<String, BTreeSet<u64>>,
    /// For each cluster that was gone into: the k before, and what that hid.
    outer: Vec<(Option<usize>, BTreeSet<u64>)>,
    count: u64,
}

impl Run {
    fn send(&mut self, message: Message) {
        self.state.update(message);
        finish(&mut self.state);
    }

    fn new_file(&mut self) -> (Place, String) {
        self.count += 1;
        self.model.labels.insert(self.count, String::new());
        // Few names and folders, so that unrelated files meet under one name.
        let folder = [None, Some("spring"), Some("autumn")].choose(&mut self.random).unwrap();
        let name = ["a.txt", "b.txt", "late/a.txt"]
            [self.random.random_range(0..2 + usize::from(folder.is_some()))];
        (Place { folder: folder.map(str::to_owned), name: name.into() }, text(self.count, 0))
    }

    fn serials(&self, documents: &[DocId]) -> BTreeSet<u64> {
        let entries = self.state.session.inputs().documents.iter();
        entries.filter(|entry| documents.contains(&entry.id)).map(serial).collect()
    }

    /// One change at random, made in the model too. `None` if that one cannot be made now.
    fn change(&mut self, step: usize) -> Option<Message> {
        let report = self.state.shown.clone().unwrap();
        let entry = self.state.session.inputs().documents.choose(&mut self.random).unwrap().clone();
        let (it, is_spare) = (serial(&entry), report.len() > 4);
        let cluster = report.cluster_of(entry.id);
        let members = cluster.map(|at| report.clusters_as_known().swap_remove(at).members);
        Some(match self.random.random_range(0..12) {
            0 | 1 => delivery([self.new_file()]),
            2 => {
                let name = entry.place.name.rsplit('/').next().unwrap().to_owned();
                let place =
                    if self.random.random() { entry.place } else { Place { folder: None, name } };
                delivery([(place, text(it, step + 1))])
            }
            3 if is_spare => {
                self.model.labels.remove(&it);
                self.model.excluded.remove(&it);
                Message::Remove(entry.name)
            }
            4 => {
                self.model.labels.insert(it, format!("label {step}"));
                Message::SetLabel {
                    document: entry.name,
                    column: TYPED_COLUMN.into(),
                    value: format!("label {step}"),
                }
            }
            5 if report.tags.len() > 1 && !report.tag(cluster?).is_other => {
                self.named.remove(&report.tag(cluster?).name);
                self.named.insert(format!("name {step}"), self.serials(&members?));
                Message::Act(Action::Edit(Edit::Name(
                    report.tag(cluster?).number,
                    format!("name {step}"),
                )))
            }
            6 if is_spare && cluster.is_some() => {
                self.state.update(Message::Act(Action::Pick(vec![entry.id])));
                self.model.excluded.insert(it);
                Message::Act(Action::Exclude)
            }
            7 if (3..report.len()).contains(&members.as_ref()?.len()) => {
                let hidden = &self.serials(&report.ids) - &self.serials(members.as_ref()?);
                self.model.excluded.extend(&hidden);
                self.outer.push((self.state.session.settings().k, hidden));
                self.state.update(Message::Act(Action::Pick(members?)));
                Message::Act(Action::AnalyseOnly)
            }
            8 => {
                let (_, hidden) = self.outer.pop()?;
                self.model.excluded.retain(|it| !hidden.contains(it));
                Message::Act(Action::Return)
            }
            9 | 10 if cluster.is_some() => {
                let to = *report
                    .tags
                    .choose(&mut self.random)
                    .filter(|it| it.name.is_empty())
                    .map(|it| &it.number)?;
                report.tag(cluster?).name.is_empty().then_some(())?;
                Message::Act(Action::Edit(Edit::Move(vec![entry.id], Target::Cluster(to))))
            }
            _ if self.state.session.settings().k != Some(2) => Message::TypeK("2".into()),
            _ => return None,
        })
    }

    fn reload(&mut self) {
        let mut opening = Opening::default();
        let saved = String::from_iter(self.state.session.saved_lines(Contents::Everything));
        // The store gives the header first.
        let (header, rest): (Vec<_>, _) = saved.lines().partition(|it| it.starts_with(SAVED_START));
        header.iter().chain(&rest).for_each(|line| opening.add_line(line.as_bytes()).unwrap());
        let listing = self.state.own.as_ref().unwrap().listing.clone();
        self.state = State::new("tab".into());
        self.send(Message::Recall(Box::new(opening.finish().unwrap()), listing));
    }

    fn picture(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let (inputs, settings) = (self.state.session.inputs(), self.state.session.settings());
        (
            seen(&self.state),
            shown(&self.state),
            settings.clone(),
            inputs.outer.len(),
            BTreeSet::from_iter(names(inputs).into_keys()),
        )
    }

    fn step(&mut self, step: usize) {
        let (before, outer_k) = (self.picture(), self.outer.last().map(|outer| outer.0));
        let Some(message) = self.change(step) else { return };
        let is_return = matches!(message, Message::Act(Action::Return));
        self.send(message);
        assert_eq!((seen(&self.state), &self.state.refusal), (self.model.clone(), &None));
        assert!(!is_return || Some(self.state.session.settings().k) == outer_k);
        let found = names(self.state.session.inputs());
        assert!(found.keys().eq(self.named.keys()), "{found:?}, but given {:?}", self.named);
        for (name, given) in &self.named {
            let present = BTreeSet::from_iter(
                given.iter().copied().filter(|it| self.model.labels.contains_key(it)),
            );
            assert!(2 * (&present & &found[name]).len() >= present.len(), "{name} has moved");
        }
        let after = self.picture();
        match self.random.random_range(0..4) {
            0 => {
                self.send(Message::Go(Direction::Undo));
                assert_eq!(self.picture(), before, "Undo");
                self.send(Message::Go(Direction::Redo));
            }
            1 => self.reload(),
            _ => {}
        }
        assert_eq!(self.picture(), after, "Redo or reload");
    }
}

#[test]
fn nothing_that_was_typed_moves_or_is_lost_and_undo_is_exact() {
    for seed in 0..4 {
        let (model, named, outer) = Default::default();
        let (state, random) = (State::new("tab".into()), ChaCha8Rng::seed_from_u64(seed));
        let mut run = Run { state, random, model, named, outer, count: 0 };
        let first = (0..10).map(|at| {
            (Place { folder: Some("spring".into()), name: format!("{at}.txt") }, run.new_file().1)
        });
        let first = delivery(Vec::from_iter(first));
        run.send(first);
        for step in 0..25 {
            println!("seed {seed}, step {step}");
            run.step(step);
        }
    }
}
