//! From the distances to the clusters and the studies.

use textkin_cluster::{Graph, Method, Starts, Tuning};
use textkin_pipeline::words::{counted, listed, number};
use textkin_pipeline::{CRITERIA_SAMPLE, Report, SeriesOrder, Solution};

use super::{Paragraph, references};

pub(super) fn describe(paragraph: &mut Paragraph, report: &Report, solution: &Solution) {
    if report.rest.is_some() {
        paragraph.say(format!(
            "A random sample of {} was clustered and the rest were given to the nearest exemplar, so \
             the result is approximate.",
            number(report.names.len())
        ));
    }
    choice_of_k(paragraph, report, solution);
    if solution.k > 1 {
        methods(paragraph, report, solution);
        agreement(paragraph);
    }
    studies(paragraph, report, solution);
}

/// A title as it reads inside a sentence.
fn in_sentence(title: &str) -> String {
    match title.starts_with("Gaussian") {
        true => title.to_owned(),
        false => title[..1].to_lowercase() + &title[1..],
    }
}

fn choice_of_k(paragraph: &mut Paragraph, report: &Report, solution: &Solution) {
    let (choice, k) = (&report.choice, solution.k);
    let rule = match choice.excess {
        Some(_) => format!(
            "Comparing the mean silhouette ({}) with that of shuffled {}distances",
            paragraph.cite(references::SILHOUETTE),
            if report.space.is_compressed() { "length-corrected " } else { "" }
        ),
        None => "Weighing the usual criteria".to_owned(),
    };
    let sample = match report.names.len() > CRITERIA_SAMPLE {
        true => format!(", on a random sample of {},", number(CRITERIA_SAMPLE)),
        false => String::new(),
    };
    let verdict = match choice.recommended {
        None if !choice.is_settled => {
            "The evidence on the number of clusters was not awaited".to_owned()
        }
        None => format!("There were too few different {}s to test for structure", report.noun()),
        Some(1) => format!("{rule}{sample} found no clear structure"),
        Some(best) if choice.is_doubtful => {
            format!("{rule}{sample} suggested k = {best}, though not clearly")
        }
        Some(best) => format!("{rule}{sample} indicated k = {best}"),
    };
    paragraph.say(match report.settings.k {
        Some(_) => format!("{verdict}; we set k = {k} ourselves."),
        None if choice.recommended == Some(k) => format!("{verdict}."),
        None => format!("{verdict}; k = {k} was used."),
    });
    let choices: Vec<String> = (choice.curves.iter())
        .filter_map(|curve| {
            let (title, k) = (in_sentence(curve.criterion.title()), curve.choice?);
            let cited = references::of_criterion(curve.criterion)
                .map(|work| format!("; {}", paragraph.cite(work)));
            Some(format!("{k} ({title}{})", cited.unwrap_or_default()))
        })
        .collect();
    if !choices.is_empty() {
        paragraph.say(format!("The separate criteria chose {}.", listed(choices, "and")));
    }
}

fn methods(paragraph: &mut Paragraph, report: &Report, solution: &Solution) {
    let names: Vec<String> = (solution.methods())
        .map(|method| {
            format!(
                "{} ({})",
                in_sentence(method.title()),
                paragraph.cite(references::of_method(method))
            )
        })
        .collect();
    let design = paragraph.cite(references::DESIGN);
    paragraph.say(format!(
        "As in an earlier comparison of methods ({design}), we formed {} with each of {}.",
        counted(solution.k, "cluster"),
        listed(names, "and")
    ));
    let Tuning { starts, lambda, graph, fuzzifier, weight_bound } = report.settings.tuning;
    let mut details = vec![
        match starts {
            Starts::Greedy => {
                "Methods that need a start kept the best of several greedy k-means++ starts"
            }
            Starts::Random => "Methods that need a start kept the best of several random starts",
        }
        .to_owned(),
        format!("the neural gases began at λ = {lambda}"),
        match graph {
            Graph::Neighbours => "spectral clustering used a nearest-neighbour graph",
            Graph::Full => "spectral clustering used the full graph",
        }
        .to_owned(),
    ];
    for (method, name, value) in [
        (Method::FuzzyKMeans, "fuzzifier", fuzzifier),
        (Method::SparseKMeans, "bound on the weights", weight_bound),
    ] {
        let value = value.filter(|_| report.settings.uses(method));
        details.extend(value.map(|value| format!("the {name} was {value}")));
    }
    paragraph.say(format!("{}.", details.join("; ")));
    for clustering in &solution.clusterings {
        let (title, found) = (clustering.method.title(), clustering.exemplars.len());
        if found != solution.k {
            paragraph.say(format!("{title} gave {}.", counted(found, "cluster")));
        } else if !clustering.converged {
            paragraph.say(format!("{title} did not converge."));
        }
    }
}

fn agreement(paragraph: &mut Paragraph) {
    let [hungarian, cohen, fleiss, words] =
        [references::HUNGARIAN, references::COHEN, references::FLEISS, references::KAPPA_WORDS]
            .map(|work| paragraph.cite(work));
    paragraph.say(format!(
        "Clusters were matched by the Hungarian method ({hungarian}), and the methods’ majority vote is \
         reported. Agreement was measured by Cohen’s κ ({cohen}) and Fleiss’ κ ({fleiss}), named on the \
         usual scale ({words}), and held against the κ of shuffled clusters matched in the same way."
    ));
}

fn studies(paragraph: &mut Paragraph, report: &Report, solution: &Solution) {
    if let Some(known) = report.known.first() {
        if solution.k > 1 {
            paragraph.say(format!(
                "The clusters were compared likewise with the label “{}”, which played no part in forming them.",
                known.column
            ));
        }
        if known.attribution.as_ref().is_some_and(|found| !found.unlabelled.is_empty()) {
            paragraph.say(format!(
                "Where “{}” was not known, it was taken from the nearest labelled neighbour; that rule \
                 was checked by hiding each known label in turn.",
                known.column
            ));
        }
    }
    if let Some(Ok(groups)) = &report.groups {
        let across = match groups.shared_names.len() {
            0 => String::new(),
            count => format!(
                ", and Fleiss’ κ across the groups was taken on the {} that all of them share",
                counted(count, "file name")
            ),
        };
        paragraph.say(format!(
            "Each of the {} by “{}” was also split into {} on its own{across}.",
            counted(groups.groups.len(), "group"),
            groups.column,
            counted(groups.k, "cluster")
        ));
    }
    if let Some(Ok(series)) = &report.series {
        let order = match &report.settings.series {
            Some(SeriesOrder::Column(column)) => format!("“{column}”"),
            _ => "name".to_owned(),
        };
        paragraph.say(format!(
            "With {} in order of {order}, the phase boundary was the split that explains most of the \
             variance in the distances, with at least 3 on each side. It was tested against 999 shuffled \
             orders and compared with steady drift.",
            counted(series.order.len(), report.noun())
        ));
    }
}
