//! What the graph of neighbours says of texts: whether groups repeat, how well each cluster holds
//! together, who fits nowhere, and how the levels nest.

use std::collections::BTreeMap;

use textkin_cluster::graph::{Grade, Repetition, Themes, Verdict};
use textkin_collection::Arrange;
use textkin_studies::{Results, Solution};

use crate::words::{capitalised, counted, listed, number, p_value, score};
use crate::{Blocks, Cell, Remedy};

const EXAMPLES: usize = 3;

/// On a card, in the JSON and in the library.
pub fn grade_in_words(grade: Grade) -> &'static str {
    match grade {
        Grade::Distinct => "distinct",
        Grade::Overlapping => "overlapping",
        Grade::Loose => "loose",
    }
}

/// Why there is taken to be nothing.
pub fn nothing_repeats(themes: &Themes) -> &'static str {
    match themes.figures.repetition {
        Some(_) => {
            "There is nothing that repeats: groups formed on one half of each text do not show in the other half."
        }
        None => "There is nothing that repeats: no groups lie clearly apart.",
    }
}

/// What kind of groups there are, as a reason to trust the clusters or not.
pub fn verdict_in_words(themes: &Themes) -> Option<String> {
    let repeats = themes.figures.repetition.is_some_and(|it| it.repeats());
    let test = if repeats { " They repeat between the two halves of the texts." } else { "" };
    match themes.verdict {
        Verdict::TooFew => None,
        Verdict::NothingRepeats => Some(nothing_repeats(themes).to_owned()),
        Verdict::Overlapping if themes.by_author => Some(format!(
            "The styles differ but overlap: one writer may have several groups, and one group several writers.{test}"
        )),
        Verdict::Overlapping => Some(format!(
            "There are real but overlapping themes, so where one ends and the next begins is partly a choice.{test}"
        )),
        Verdict::Distinct => Some(format!("There are distinct groups.{test}")),
    }
}

/// `None` if every cluster is distinct.
pub fn grades_in_words(report: &Results) -> Option<String> {
    let grades =
        Vec::from_iter((0..report.tags.len()).filter_map(|at| Some(report.grade_of(at)?.0)));
    let first = *grades.first()?;
    if grades.iter().all(|&grade| grade == first) {
        let every = || format!("Every cluster is {}.", grade_in_words(first));
        return (first != Grade::Distinct).then(every);
    }
    let count = |grade: Grade| {
        let count = grades.iter().filter(|&&other| other == grade).count();
        let verb = if count == 1 { "is" } else { "are" };
        (count > 0).then(|| format!("{} {verb} {}", number(count), grade_in_words(grade)))
    };
    let counts = [Grade::Distinct, Grade::Overlapping, Grade::Loose].into_iter().filter_map(count);
    let all = counted(grades.len(), "cluster");
    Some(format!("Of the {all}, {}.", listed(counts, "and")))
}

pub fn repetition(found: &Repetition, page: &mut Blocks) {
    let answer = if found.repeats() { "yes" } else { "no" };
    page.heading(
        &format!("Do groups repeat? {}", capitalised(answer)),
        "Each text is cut in two. Groups formed on one half should show in the other, more than when the halves are \
         swapped among texts of like length.",
    );
    page.say(format!(
        "On {}, z = {} and {}. The two halves’ likenesses correlate at {}.",
        counted(found.texts, "text"),
        score(found.z),
        p_value(found.p),
        score(found.reliability)
    ));
}

pub fn misfits(report: &Results, solution: &Solution, page: &mut Blocks) {
    let (misfits, noun) = (solution.misfits(), report.noun());
    if misfits.is_empty() {
        return;
    }
    page.heading(
        "Fitting nowhere well",
        "Their nearest neighbours are scattered over the clusters. Each is counted in the cluster that suits it best.",
    );
    let verb = if misfits.len() == 1 { "fits" } else { "fit" };
    page.say(format!("{} {verb} no cluster well.", counted(misfits.len(), noun)));
    let row = |&place: &usize| {
        let nearest = report.nearest(place).first().map(|it| Cell::Document(it.document));
        let own = [Cell::Document(report.ids[place]), Cell::Cluster(solution.clusters[place])];
        own.into_iter().chain([nearest.unwrap_or("–".into())]).collect()
    };
    let head = [&capitalised(noun), "Counted in", "Nearest"];
    page.folded_table("Fitting nowhere well", &head, misfits.iter().map(row).collect());
}

/// How the clusters lie within the next coarser level, and open into the next finer one.
pub fn levels(report: &Results, solution: &Solution, page: &mut Blocks) {
    let levels = &report.choice.levels;
    if !solution.is_by_graph
        || solution.edited.is_some()
        || levels.iter().all(|level| level.0 != solution.k)
    {
        return;
    }
    let ready = || levels.iter().filter_map(|(k, labels)| Some((*k, labels.ready()?)));
    if let Some((k, broad)) = ready().filter(|it| it.0 < solution.k).max_by_key(|it| it.0) {
        page.heading("Broader themes", "At a coarser level, these clusters go together.");
        page.table("Broader themes", &["Clusters", "Size"], joins(report, solution, broad));
        page.offer("Join them:", &[Remedy::K(k)]);
    }
    if let Some((k, fine)) = ready().filter(|it| it.0 > solution.k).min_by_key(|it| it.0) {
        page.heading("The clusters’ parts", "At a finer level, these clusters open into parts.");
        let head = ["Cluster", "Part", "Size", "Examples"];
        page.table("The clusters’ parts", &head, parts(report, solution, fine));
        page.offer("Open them:", &[Remedy::K(k)]);
    }
}

/// The places by their label, in the order in which they come.
fn by_label(places: impl IntoIterator<Item = usize>, labels: &[usize]) -> Vec<Vec<usize>> {
    let mut groups: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    places.into_iter().for_each(|place| groups.entry(labels[place]).or_default().push(place));
    groups.into_values().collect()
}

fn joins(report: &Results, solution: &Solution, broad: &[usize]) -> Vec<Vec<Cell>> {
    let row = |members: Vec<usize>| {
        let mut clusters = Vec::from_iter(members.iter().map(|&place| solution.clusters[place]));
        clusters.arrange_by_key(|&cluster| report.tags[cluster].number);
        clusters.dedup();
        let names = listed(clusters.into_iter().map(|cluster| report.tag(cluster)), "and");
        vec![names.into(), Cell::Selection(report.ids_at(&members), false)]
    };
    by_label(0..broad.len(), broad).into_iter().map(row).collect()
}

fn parts(report: &Results, solution: &Solution, fine: &[usize]) -> Vec<Vec<Cell>> {
    let (members, mut rows) = (solution.members_by_fit(), Vec::new());
    for cluster in report.clusters_in_order() {
        let parts = by_label(members[cluster].iter().copied(), fine);
        for (members, part) in parts.iter().zip(1..).filter(|_| parts.len() > 1) {
            rows.push(vec![
                Cell::Cluster(cluster),
                Cell::Count(part),
                Cell::Selection(report.ids_at(members), false),
                Cell::Documents(report.ids_at(&members[..members.len().min(EXAMPLES)])),
            ]);
        }
    }
    rows
}
