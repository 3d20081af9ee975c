//! From the distances to the clusters and their agreement.

use textkin_cluster::graph::Verdict;
use textkin_cluster::{Graph, Method, Starts, Tuning};
use textkin_collection::Subject;
use textkin_likeness::{Distance, Focus};
use textkin_studies::{Results, Solution};

use super::{Paragraph, references};
use crate::clusters::sections::sample_of_criteria;
use crate::clusters::{scheme, style};
use crate::distances::describe_likeness;
use crate::words::{counted, in_sentence, listed, number, p_value, score};

pub(super) fn describe(paragraph: &mut Paragraph, report: &Results, solution: &Solution) {
    if style::are_by_author(report, solution) {
        let halves = if report.choice.recommended.is_some() {
            "showed again"
        } else {
            "did not clearly show"
        };
        paragraph.say(format!(
            "{}, which gave {}. Groups formed on one half of each text {halves} in the other half.",
            style::GROUPING,
            counted(solution.k, "group")
        ));
    } else if solution.is_by_graph {
        graph(paragraph, report);
    }
    if !style::are_by_author(report, solution) {
        choice_of_k(paragraph, report, solution);
    }
    if solution.k > 1 {
        methods(paragraph, report, solution);
        agreement(paragraph, report, solution);
    }
    if let Some(edited) = &solution.edited {
        paragraph.say(
            "What we report is a coding scheme of our own, and not those clusters.".to_owned(),
        );
        scheme::history(report, solution, edited).into_iter().for_each(|it| paragraph.say(it));
        paragraph.say(scheme::against_computed(edited));
    }
}

fn graph(paragraph: &mut Paragraph, report: &Results) {
    let by = match report.distance {
        Distance::Auto => String::new(),
        _ => format!(" by textkin’s auto distance. {}", describe_likeness(report, paragraph)),
    };
    paragraph.say(format!("Every text was linked to its nearest neighbours{by}."));
    let spectral = paragraph.cite(Method::Spectral.reference());
    let refined = match report.settings.recipe().focus {
        Focus::Style => String::new(),
        _ => format!(
            ", and refined on the texts’ words ({})",
            paragraph.cite(references::BOTTLENECK)
        ),
    };
    paragraph.say(format!(
        "The clusters were found on that graph’s leading eigenvectors ({spectral}){refined}."
    ));
}

fn choice_of_k(paragraph: &mut Paragraph, report: &Results, solution: &Solution) {
    let (choice, k) = (&report.choice, solution.k);
    let rule = match choice.excess {
        Some(_) => format!(
            "Comparing the mean silhouette ({}) with that of shuffled distances",
            paragraph.cite(references::SILHOUETTE),
        ),
        None if choice.themes.is_some() => {
            "Weighing the modularity and silhouette of each k in a graph of neighbours".to_owned()
        }
        None => {
            "A vote among the criteria below, with the gap statistic as the test for structure,"
                .to_owned()
        }
    };
    let figures =
        choice.themes.as_ref().filter(|_| choice.recommended.is_some()).map(|it| it.figures);
    if let Some(test) = figures.and_then(|figures| figures.repetition) {
        paragraph.say(format!(
            "Groups formed on one half of each of {} {} in the other half (permutation test, z = {}, {}).",
            counted(test.texts, "text"),
            if test.repeats() { "showed again" } else { "did not clearly show" },
            score(test.z),
            p_value(test.p)
        ));
    }
    let overlap = choice.themes.as_ref().is_some_and(|it| it.verdict == Verdict::Overlapping);
    let verdict = match choice.recommended {
        _ if report.different == 1 => {
            format!("The distances did not tell the {}s apart", report.noun())
        }
        None if !choice.is_settled => {
            "The evidence on the number of clusters was not awaited".to_owned()
        }
        None => format!(
            "With so few different {}s, structure could not be told from chance",
            report.noun()
        ),
        Some(1) => format!("{rule} found no clear structure"),
        Some(best) if overlap => format!("{rule} indicated {best} overlapping themes"),
        Some(best) if choice.is_doubtful => {
            format!("{rule} suggested k = {best}, though not clearly")
        }
        Some(best) => format!("{rule} indicated k = {best}"),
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
    let basis = [
        (report.is_of_texts() && report.distance == Distance::Ncd && report.different > 2)
            .then(|| "textkin’s length-corrected distance".to_owned()),
        sample_of_criteria(report).map(|size| format!("a random sample of {}", number(size))),
    ];
    let basis = listed(basis.into_iter().flatten(), "and");
    if !basis.is_empty() {
        paragraph.say(format!("Those criteria used {basis}."));
    }
}

fn methods(paragraph: &mut Paragraph, report: &Results, solution: &Solution) {
    let mut named = |are_default: bool| {
        let methods =
            solution.methods().filter(|method| Method::DEFAULT.contains(method) == are_default);
        let name = |method: Method| {
            format!("{} ({})", in_sentence(method.title()), paragraph.cite(method.reference()))
        };
        listed(methods.map(name), "and")
    };
    let (five, further) = (named(true), named(false));
    let design = paragraph.cite(references::DESIGN);
    paragraph.say(format!(
        "As in an earlier comparison of methods ({design}), we formed {} with each of {five}.",
        counted(solution.k, "cluster"),
    ));
    if !report.sample.is_whole() {
        paragraph.say(format!(
            "These methods clustered a random sample of {}, and each other {} took the cluster of the nearest of those, so their results are approximate.",
            number(report.sample.places().len()),
            report.noun()
        ));
    }
    if report.distance == Distance::Auto {
        paragraph.say("They were given the cosine distances on the leading eigenvectors of their texts’ graph of neighbours.".to_owned());
    }
    if !further.is_empty() {
        let vectors = match &report.subject {
            Subject::Table { .. } => "",
            Subject::Texts { .. } if report.settings.uses(Method::SparseKMeans) => {
                "; sparse k-means ran on word frequencies, and any other method that needs vectors on \
                 a multidimensional scaling of the distances"
            }
            _ => "; methods that need vectors ran on a multidimensional scaling of the distances",
        };
        paragraph.say(format!("We added {further}{vectors}."));
    }
    let Tuning { starts, lambda, graph, fuzzifier, weight_bound } = report.settings.tuning;
    let mut details = vec![
        format!(
            "Median k-means and the neural gases kept the best of several {} starts",
            match starts {
                Starts::Greedy => "greedy k-means++",
                Starts::Random => "random",
            }
        ),
        format!("the gases began at λ = {lambda}"),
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

fn agreement(paragraph: &mut Paragraph, report: &Results, solution: &Solution) {
    let role = if solution.is_by_graph {
        "the methods served as a check"
    } else {
        "the methods’ majority vote gave the clusters"
    };
    let chance = match report.distance {
        Distance::Auto => "the κ that the same methods reach on shuffled likenesses",
        _ => "the κ of shuffled clusters matched in the same way",
    };
    let [hungarian, cohen, fleiss, words] =
        [references::HUNGARIAN, references::COHEN, references::FLEISS, references::KAPPA_WORDS]
            .map(|work| paragraph.cite(work));
    paragraph.say(format!(
        "Clusters were matched by the Hungarian method ({hungarian}), and {role}. \
         Agreement was measured by Cohen’s κ ({cohen}) and Fleiss’ κ ({fleiss}), named on the \
         usual scale ({words}), and held against {chance}."
    ));
}
