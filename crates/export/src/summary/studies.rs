//! The summary's sections on labels, groups and series.

use textkin_charts::{Colouring, Figure};
use textkin_pipeline::words::{counted, number, percent, score};
use textkin_pipeline::{Across, Attribution, Known, Neighbour, Report, SeriesOrder, Solution};

use super::{Page, kappa_cells};

/// A confusion table with more rows or columns than this is no longer read at a glance.
const LARGEST_CONFUSION: usize = 15;
const UNLABELLED_SHOWN: usize = 30;

pub(super) fn labels(page: &mut Page, report: &Report, solution: &Solution) {
    let Some((known, others)) = report.known.split_first() else { return };
    page.heading(&format!("The label “{}”", known.column));
    if let Some(comparisons) = &known.comparisons {
        let titles = solution.methods().map(|method| method.title()).chain(["Majority vote"]);
        let rows = titles.zip(comparisons.iter()).map(|(title, comparison)| {
            let [kappa, chance] = kappa_cells(&comparison.kappa);
            vec![
                title.to_owned(),
                kappa,
                chance,
                score(comparison.adjusted_rand),
                score(comparison.nmi),
            ]
        });
        page.table(&["", "κ", "By chance", "Adjusted Rand", "NMI"], rows);
        confusion(page, known);
    }
    if let Some(attribution) = &known.attribution {
        neighbours(page, report, known, attribution);
    }
    for sentence in others.iter().filter_map(Known::sentence) {
        page.paragraph(&sentence);
    }
    page.figures(|figure| matches!(figure, Figure::Map(Colouring::Label(_))));
}

fn confusion(page: &mut Page, known: &Known) {
    let Some(comparison) = known.with_consensus() else { return };
    let clusters = comparison.matching.len();
    if clusters.max(known.classes.len()) > LARGEST_CONFUSION {
        return;
    }
    let header: Vec<String> =
        ["Cluster".to_owned()].into_iter().chain((1..=clusters).map(number)).collect();
    let cell = |&count: &usize| if count == 0 { "·".to_owned() } else { number(count) };
    let rows = known.classes.iter().zip(&comparison.confusion);
    page.table(
        &header,
        rows.map(|(class, counts)| {
            [class.clone()].into_iter().chain(counts.iter().map(cell)).collect()
        }),
    );
}

fn neighbours(page: &mut Page, report: &Report, known: &Known, attribution: &Attribution) {
    let tried: usize = attribution.trials.iter().map(|trials| trials.members).sum();
    let right: usize = attribution.trials.iter().map(|trials| trials.right).sum();
    let commonest = attribution.trials.iter().map(|trials| trials.members).max().unwrap_or(0);
    if tried > 0 {
        page.paragraph(&format!(
            "With its own label hidden, the nearest labelled neighbour gives the right one for {} of {} ({}). \
             Always guessing the commonest would for {}.",
            number(right),
            counted(tried, report.noun()),
            percent(right as f64 / tried as f64),
            percent(commonest as f64 / tried as f64)
        ));
    }
    if attribution.unlabelled.is_empty() {
        return;
    }
    let row = |(document, nearest): &(usize, Vec<Neighbour>)| {
        let first = nearest.first()?;
        let class = known.class_of[first.document]?;
        let alike =
            nearest.iter().filter(|other| known.class_of[other.document] == Some(class)).count();
        let trials = attribution.trials[class];
        Some(vec![
            report.names[*document].clone(),
            known.classes[class].clone(),
            report.names[first.document].clone(),
            format!("{:.3}", first.distance),
            format!("{alike} of {}", nearest.len()),
            format!("{} of {}", trials.right, trials.attributed),
        ])
    };
    let shown = page.room(UNLABELLED_SHOWN);
    let rows = attribution.unlabelled.iter().take(shown).filter_map(row);
    page.table(&["Unlabelled", "Nearest label", "Neighbour", "Distance", "Alike", "Right"], rows);
    page.remainder(attribution.unlabelled.len(), shown);
    page.paragraph(
        "Alike: the nearest labelled neighbours that have this label. Right: how often the rule is \
         right when it gives this label and the answer is known. It can only name a label that is present.",
    );
}

pub(super) fn groups(page: &mut Page, report: &Report, solution: &Solution) {
    let Some(Ok(groups)) = &report.groups else { return };
    page.heading(&format!("Groups by “{}”, each split into {}", groups.column, groups.k));
    let rows = groups.groups.iter().map(|group| {
        let [kappa, chance] = kappa_cells(&group.agreement.fleiss);
        vec![group.name.clone(), number(group.members.len()), kappa, chance]
    });
    page.table(&["Group", "Members", "Fleiss’ κ of the methods", "By chance"], rows);
    page.figures(|figure| matches!(figure, Figure::WithinGroup(_)));
    if groups.shared_names.is_empty() {
        page.paragraph("The groups share too few file names for their clusters to be compared.");
        return;
    }
    page.paragraph(&format!(
        "Do the {} that every group has cluster alike in each?",
        counted(groups.shared_names.len(), "name")
    ));
    let row = |across: &Across| {
        let [kappa, chance] = kappa_cells(&across.agreement.fleiss);
        vec![across.method.title().to_owned(), kappa, chance]
    };
    page.table(
        &["Each group on its own", "Fleiss’ κ across groups", "By chance"],
        groups.within.iter().map(row),
    );
    if !groups.whole.is_empty() {
        let title = format!("All together, k = {}", solution.k);
        let rows = groups
            .whole
            .iter()
            .zip(&groups.strays)
            .map(|(across, &strays)| [row(across), vec![number(strays)]].concat());
        page.table(&[&title, "Fleiss’ κ across groups", "By chance", "Among another group"], rows);
    }
    page.figures(|figure| matches!(figure, Figure::AcrossGroups { .. }));
}

pub(super) fn series(page: &mut Page, report: &Report) {
    let Some(Ok(series)) = &report.series else { return };
    page.heading(&match &report.settings.series {
        Some(SeriesOrder::Column(column)) => format!("The series, in the order of “{column}”"),
        _ => "The series, in the order of the names".to_owned(),
    });
    page.figures(|figure| figure == Figure::Timeline);
    let phases = &series.phases;
    let (before, after) = series.order.split_at(phases.boundary);
    let rows = [("Before", before), ("After", after)].map(|(title, part)| {
        let [first, last] = [0, part.len() - 1].map(|place| report.names[part[place]].clone());
        vec![title.to_owned(), number(part.len()), first, last]
    });
    page.table(&["Best boundary", "Members", "From", "To"], rows);
    let left_out = report.names.len() - series.order.len();
    if left_out > 0 {
        page.paragraph(&format!(
            "It leaves out {} with no date or number.",
            counted(left_out, report.noun())
        ));
    }
}
