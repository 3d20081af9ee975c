//! Did the person who is named write it?

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use textkin_cluster::sample_indices;
use textkin_cluster::verification::{self, Said, Verification, verify};
use textkin_collection::{Arrange, Labels, Roster};
use textkin_corpus::{LabelColumn, count_words};
use textkin_jobs::{Fingerprint, Needs, Runner, Work, Worker, runners};
use textkin_likeness::Distinct;
use textkin_likeness::style::{TO_VERIFY, likeness_in_style};

use super::Study;
use crate::obstacle::find_label;
use crate::part::all;
use crate::plan::Plan;
use crate::{Halt, Need, Obstacle, Settings, Solution};

/// A shorter text shows too little of its writer.
pub const FEWEST_WORDS: usize = 100;
/// A larger collection is judged in batches.
const MOST_AT_ONCE: usize = 1_000;
/// A batch has so many claims, twice as many of their authors' texts, and half as many others.
const CLAIMS_IN_BATCH: usize = 300;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claims {
    /// The names that the claims' authors are places in.
    pub authors: Vec<String>,
    /// The label that says which texts are surely whose, if there is one.
    pub known_by: Option<String>,
    /// Whether some author has no such text, so that the other claims stood in for them.
    pub presumes: bool,
    /// Its items are places in the roster.
    pub found: Arc<Verification>,
}

/// Each text's place among the `authors` by a label, in any letter case.
fn authors_by(column: &LabelColumn, authors: &[String]) -> Vec<Option<usize>> {
    let places: BTreeMap<String, usize> =
        authors.iter().map(|it| it.to_lowercase()).zip(0..).collect();
    column.values.iter().map(|value| places.get(&value.as_ref()?.to_lowercase()).copied()).collect()
}

fn claimed_column<'a>(
    roster: &'a Roster,
    settings: &Settings,
) -> Result<&'a LabelColumn, Obstacle> {
    let name = settings.claimed.as_deref().unwrap_or_default();
    let column = &roster.labels.columns[find_label(roster, name)?];
    if !roster.is_of_texts() {
        Err(Obstacle::NeedsTexts(Need::Study))
    } else if column.values.iter().flatten().all(|value| settings.means_unknown(value)) {
        Err(Obstacle::NoClasses(column.name.clone()))
    } else {
        Ok(column)
    }
}

/// The label that gives the known authors: the chosen one, or else the one that most often names
/// somebody who is claimed.
pub fn column_of_known<'a>(roster: &'a Roster, settings: &Settings) -> Option<&'a LabelColumn> {
    let claimed = claimed_column(roster, settings).ok()?;
    let authors = Labels::classes(claimed, &settings.unknown).0;
    let chosen = settings.label.as_ref().and_then(|name| roster.labels.find(name));
    let rated = roster.labels.columns.iter().enumerate().map(|(place, column)| {
        (authors_by(column, &authors).iter().flatten().count(), Some(place) == chosen, column)
    });
    let naming = rated.rev().filter(|&(count, _, column)| count > 0 && column.name != claimed.name);
    naming.max_by_key(|&(count, is_chosen, _)| (is_chosen, count)).map(|rated| rated.2)
}

impl Study for Claims {
    const NEEDS_CLUSTERS: bool = false;

    fn runners() -> Vec<Runner> {
        runners![Verify]
    }

    fn is_demanded(settings: &Settings) -> bool {
        settings.claimed.is_some()
    }

    fn check(roster: &Roster, settings: &Settings) -> Result<(), Obstacle> {
        claimed_column(roster, settings).map(drop)
    }

    fn plan(plan: &mut Plan, _: Option<&Solution>) -> Result<Self, Halt> {
        let (roster, settings) = (plan.roster, plan.settings);
        if !Self::is_demanded(settings) {
            return Err(Halt::NotAsked);
        }
        let (column, known_by) =
            (claimed_column(roster, settings)?, column_of_known(roster, settings));
        // Those for whom nothing is claimed still show how often the test errs.
        let named = [column]
            .into_iter()
            .chain(known_by)
            .flat_map(|it| Labels::classes(it, &settings.unknown).0);
        let mut seen = BTreeSet::new();
        let authors = Vec::from_iter(named.filter(|name| seen.insert(name.to_lowercase())));
        let known =
            known_by.map_or_else(|| vec![None; roster.len()], |it| authors_by(it, &authors));
        let have_known = BTreeSet::from_iter(known.iter().flatten().copied());
        let claims = authors_by(column, &authors);
        let presumed = |claimed: Option<usize>| claimed.filter(|it| !have_known.contains(it));
        let presumes = claims.iter().any(|&claimed| presumed(claimed).is_some());
        let said = |(known, claimed): (Option<usize>, _)| Said {
            known: known.or(presumed(claimed)),
            claimed,
        };
        let said = Vec::from_iter(known.into_iter().zip(claims).map(said));

        let found =
            plan.remembered("claims", &(&said, &roster.origins, settings.seed), |plan| {
                let texts = plan.texts(Need::Study)?;
                let batches = all(batches(&said, plan.seed()).into_iter().map(|batch| {
                    let text = |(place, said)| (place, texts[place], roster.origins[place], said);
                    plan.ask(Verify(batch.into_iter().map(text).collect()))
                }))?;
                let mut whole = Verification::default();
                batches.iter().for_each(|batch| whole.add(batch));
                Ok(Arc::new(whole))
            })?;
        Ok(Self { authors, known_by: known_by.map(|it| it.name.clone()), presumes, found })
    }
}

/// Places with what is said of them. Each claim is made in one batch.
fn batches(said: &[Said], seed: u64) -> Vec<BTreeMap<usize, Said>> {
    if said.len() <= MOST_AT_ONCE {
        return vec![said.iter().copied().enumerate().collect()];
    }
    let mut known: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    (0..said.len()).for_each(|place| known.entry(said[place].known).or_default().push(place));
    let mut claims = Vec::from_iter((0..said.len()).filter(|&place| said[place].claimed.is_some()));
    claims.arrange_by_key(|&place| said[place].claimed);
    let batch = |claims: &[usize]| {
        let authors = BTreeSet::from_iter(claims.iter().map(|&place| said[place].claimed));
        let each = 2 * CLAIMS_IN_BATCH / authors.len();
        let theirs = authors.iter().filter_map(|author| known.get(author)).flat_map(|places| {
            sample_indices(places.len(), each, seed).into_iter().map(|at| places[at])
        });
        let company = theirs.chain(sample_indices(said.len(), CLAIMS_IN_BATCH / 2, seed));
        let mut batch =
            BTreeMap::from_iter(company.map(|at| (at, Said { claimed: None, ..said[at] })));
        batch.extend(claims.iter().map(|&place| (place, said[place])));
        batch
    };
    claims.chunks(CLAIMS_IN_BATCH).map(batch).collect()
}

/// Each text's place, id and origin, and what is said of it.
#[derive(Serialize, Deserialize)]
struct Verify(Vec<(usize, Fingerprint, usize, Said)>);

impl Verify {
    fn ids(&self) -> Vec<Fingerprint> {
        self.0.iter().map(|text| text.1).collect()
    }
}

impl Work for Verify {
    type Output = Verification;

    fn needs(&self) -> Needs {
        Needs::texts(&self.ids())
    }

    fn run(&self, worker: &mut Worker) -> Verification {
        let (origins, said): (Vec<usize>, Vec<Said>) = self.0.iter().map(|it| (it.2, it.3)).unzip();
        // A copy would vouch for itself, as another part of the same document would.
        let (texts, copies) = (worker.texts(&self.ids()), Distinct::of(self.ids()));
        let likeness = likeness_in_style(&copies.once(&texts), TO_VERIFY);
        let rows = copies.repeated(&Vec::from_iter(0..copies.different()));
        let origins = copies.repeated(&copies.once(&origins));
        let mut found = verify(|a, b| likeness(rows[a], rows[b]), &said, &origins);
        for claim in &mut found.claims {
            if count_words(texts[claim.item]) < FEWEST_WORDS {
                claim.probability = Err(verification::Obstacle::TooShort);
            }
            claim.item = self.0[claim.item].0;
        }
        found
    }
}
