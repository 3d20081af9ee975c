//! The sections on the methods, their agreement and the number of clusters.

use textkin_cluster::CurvePoint;
use textkin_collection::Arrange;
use textkin_likeness::Distance;
use textkin_studies::{CRITERIA_SAMPLE, MAX_AUTOMATIC_K, Results, Solution};

use super::themes;
use super::trust::agreement_in_words;
use crate::words::{
    capitalised, counted, fine_percent, in_sentence, listed, number, percent, score,
    score_or_undefined,
};
use crate::{Block, Blocks, Cell, Figure, KAPPA_HEADINGS, Remedy, kappa_cells};

/// A cross-table with more columns can no longer be read.
const MOST_CLUSTERS_CROSSED: usize = 40;
const CROSS_TABLE: &str = "Cross-table of";

/// What the reported clusters are called beside the methods' own.
pub fn title_of_clusters(solution: &Solution) -> &'static str {
    if solution.is_by_graph || solution.edited.is_some() { "Result" } else { "Consensus" }
}

/// Each method's cluster for these documents, which is what a figure of strips shows.
pub fn assignments(
    report: &Results,
    solution: &Solution,
    title: &str,
    documents: &[usize],
) -> Blocks {
    let (agreement, noun) = (&solution.agreement, capitalised(report.noun()));
    let methods = solution.methods().map(|method| method.title());
    let head: Vec<&str> = [&*noun]
        .into_iter()
        .chain(methods.map(|title| -> &str { title }))
        .chain([title_of_clusters(solution), "Share of votes"])
        .collect();
    let rows = documents.iter().map(|&document| {
        let mut row = vec![Cell::Document(report.ids[document])];
        row.extend(agreement.matched.iter().map(|labels| Cell::Cluster(labels[document])));
        row.extend([
            Cell::Cluster(solution.clusters[document]),
            percent(agreement.vote_share[document]).into(),
        ]);
        row
    });
    Blocks::of(|page| page.folded_table(title, &head, rows.collect()))
}

pub fn methods(report: &Results, solution: &Solution, page: &mut Blocks) {
    page.explain(if solution.edited.is_some() {
        "The result is your own scheme, and the methods are a check on it."
    } else if solution.is_by_graph {
        "The result comes from the graph of all the texts, and the methods are a check on it."
    } else {
        "The consensus is their majority vote."
    });
    page.figure(Figure::Strips);
    page.0.extend(assignments(report, solution, "Assignments", &report.order_by_cluster()).0);
    let methods =
        solution.methods().map(|method| vec![method.title().into(), method.explanation().into()]);
    page.folded_table("How the methods work", &["Method", "How it works"], methods.collect());

    if !solution.weights.is_empty() {
        page.heading(
            "What carries the structure",
            "Sparse k-means gives weight only to the words or columns that tell its clusters apart.",
        );
        let heaviest = solution
            .weights
            .iter()
            .take(10)
            .map(|(name, share)| format!("{name} ({})", percent(*share)));
        page.say(format!("Sparse k-means weighs most: {}.", listed(heaviest, "and")));
        page.figure(Figure::Weights);
        let rows = solution
            .weights
            .iter()
            .map(|(name, share)| vec![name.clone().into(), fine_percent(*share).into()]);
        page.folded_table("Weights", &["Feature", "Share of the weight"], rows.collect());
    }
}

fn title_of_pair(solution: &Solution, methods: [usize; 2]) -> String {
    let [first, second] = methods.map(|at| solution.clusterings[at].method.title());
    format!("{first} and {}", in_sentence(second))
}

pub fn agreement(report: &Results, solution: &Solution, page: &mut Blocks) {
    let agreement = &solution.agreement;
    let Some(sentence) = agreement_in_words(report, solution) else {
        return page.say("With one cluster there is nothing to agree on, so kappa is undefined.");
    };
    let ceiling = agreement
        .fleiss
        .chance_95
        .map(|high| format!(" By chance, 95% stay at or below {}.", score(high)));
    page.claim(format!("{sentence}{}", ceiling.unwrap_or_default()));
    page.figure(Figure::Kappas);
    let titles: Vec<&str> = solution.methods().map(|method| method.title()).collect();
    let is_crossed = solution.k.max(solution.count()) <= MOST_CLUSTERS_CROSSED;
    let row = |methods @ [a, b]: [usize; 2]| {
        let title = title_of_pair(solution, methods);
        let mut row =
            vec![if is_crossed { Cell::Option(CROSS_TABLE, title) } else { title.into() }];
        row.extend(kappa_cells(&agreement.cohen[a][b]));
        row.extend(
            [agreement.adjusted_rand[a][b], agreement.nmi[a][b]].map(|index| score(index).into()),
        );
        row
    };
    let rows = solution.pairs_of_methods().map(row).collect();
    let head = [&["Methods"], &KAPPA_HEADINGS[..], &["Adjusted Rand", "NMI"]].concat();
    page.table("Agreement between pairs of methods", &head, rows);
    page.explain(
        "The adjusted Rand index and normalised mutual information (NMI) also reach 1 for identical solutions, \
         and need no matching of clusters.",
    );

    if is_crossed {
        page.heading(
            "The table behind each kappa",
            "Each κ matches its two methods’ clusters to each other, as on this diagonal. The strips match every method to \
             the reported clusters instead, so a κ worked out from them can be lower.",
        );
        let tables = solution.pairs_of_methods().map(|methods| {
            (title_of_pair(solution, methods), cross_table(report, solution, methods))
        });
        page.0.push(Block::OnScreen(Blocks::of(|page| {
            page.choice(CROSS_TABLE, tables.collect(), 0)
        })));
    }

    let (disputed, noun) = (solution.disputed(), report.noun());
    page.heading(&format!("Disputed {noun}s"), "");
    if disputed.is_empty() {
        return page.say(format!("None: every method places every {noun} alike."));
    }
    let votes = |document: usize| agreement.vote_share[document] * titles.len() as f64;
    let with_votes =
        |&at: &usize| format!("{} ({:.0} of {})", report.names[at], votes(at), titles.len());
    let examples = listed(disputed.iter().take(5).map(with_votes), "and");
    page.say(format!(
        "The methods dispute {}. Fewest votes: {examples}.",
        counted(disputed.len(), noun)
    ));
    page.0.extend(assignments(report, solution, "Disputed", &disputed).0);
}

fn cross_table(report: &Results, solution: &Solution, methods @ [a, b]: [usize; 2]) -> Blocks {
    let table = solution.cross_table(methods);
    let agreed: usize = (0..table.matched).map(|at| table.cells[at][at].len()).sum();
    let titles =
        Vec::from_iter(table.clusters[1].iter().map(|&cluster| report.tag(cluster).to_string()));
    let head: Vec<&str> =
        ["Cluster"].into_iter().chain(titles.iter().map(String::as_str)).collect();
    let row = |(at, cells): (usize, Vec<Vec<usize>>)| {
        let cells = cells.into_iter().enumerate().map(|(column, members)| {
            Cell::Selection(report.ids_at(&members), column == at && at < table.matched)
        });
        [Cell::Cluster(table.clusters[0][at])].into_iter().chain(cells).collect()
    };
    let [rows, columns] = methods.map(|at| in_sentence(solution.clusterings[at].method.title()));
    Blocks::of(|page| {
        page.say(format!(
            "Rows are the clusters of {rows}, and columns those of {columns}. {} of {} lie on the diagonal, which gives κ {}.",
            number(agreed),
            number(report.len()),
            score_or_undefined(solution.agreement.cohen[a][b].value)
        ));
        page.table("Cross-table", &head, table.cells.into_iter().enumerate().map(row).collect());
    })
}

fn verdict(report: &Results) -> String {
    let choice = &report.choice;
    let recommendation = match choice.recommended {
        _ if !choice.is_settled => return "The criteria are still being worked out.".to_owned(),
        Some(1) => "There is no clear structure.".to_owned(),
        Some(k) => format!("textkin recommends k = {k}."),
        None => format!(
            "There are too few different {}s to recommend a number of clusters.",
            report.noun()
        ),
    };
    let choices: Vec<_> =
        choice.curves.iter().filter_map(|curve| Some((curve.criterion, curve.choice?))).collect();
    if choice.criteria_to_come > 0 || choices.is_empty() {
        return recommendation;
    }
    let dissent = choices.iter().filter(|(_, k)| Some(*k) != choice.recommended);
    match listed(
        dissent.map(|(criterion, k)| format!("{k} by {}", in_sentence(criterion.title()))),
        "and",
    ) {
        views if views.is_empty() => format!("{recommendation} Every criterion agrees."),
        views if choice.recommended.is_none() => {
            format!("{recommendation} Untested, it is {views}.")
        }
        views => format!("{recommendation} The criteria disagree: it is {views}."),
    }
}

fn curve(
    figure: Figure,
    [title, question, measure]: [&str; 3],
    choice: Option<usize>,
    points: &[CurvePoint],
) -> Blocks {
    let choice = choice.map_or_else(|| "cannot tell".to_owned(), |k| counted(k, "cluster"));
    let row = |point: &CurvePoint| {
        let error = point.error.map(|error| format!(" ± {error:.3}")).unwrap_or_default();
        vec![Cell::Count(point.k), format!("{:.3}{error}", point.value).into()]
    };
    Blocks::of(|page| {
        page.heading(&format!("{title}: {choice}"), question);
        if !points.is_empty() {
            page.figure(figure);
            page.folded_table(title, &["k", measure], points.iter().map(row).collect());
        }
    })
}

/// `None` if the criteria see every document.
pub fn sample_of_criteria(report: &Results) -> Option<usize> {
    Some(report.sample.places().len().min(CRITERIA_SAMPLE)).filter(|&size| size < report.len())
}

pub fn how_many(report: &Results, page: &mut Blocks) {
    let choice = &report.choice;
    page.claim(verdict(report));
    let mut candidates: Vec<usize> =
        choice.curves.iter().filter_map(|curve| curve.choice).collect();
    candidates.extend(choice.recommended.iter().chain(&choice.runners_up));
    candidates.arrange();
    candidates.dedup();
    page.offer("Candidates:", &Vec::from_iter(candidates.into_iter().map(Remedy::K)));

    let most = choice
        .themes
        .as_ref()
        .map_or(Some(MAX_AUTOMATIC_K), |levels| levels.curve.last().map(|point| point.k));
    let mut basis =
        most.map(|most| format!("The search goes up to k = {most}.")).unwrap_or_default();
    if most > Some(MAX_AUTOMATIC_K) {
        basis += &format!(" The separate criteria stop at {MAX_AUTOMATIC_K}.");
    }
    if report.is_of_texts() && report.distance == Distance::Ncd {
        basis += " The criteria use the length-corrected distance, since NCD finds structure in length alone.";
    }
    if let Some(sample) = sample_of_criteria(report) {
        basis += &format!(" The criteria are judged on a random sample of {}.", number(sample));
    }
    page.explain(&basis);
    let repetition = choice.themes.as_ref().and_then(|it| it.figures.repetition);
    repetition.iter().for_each(|found| themes::repetition(found, page));
    if let Some(levels) = choice.themes.as_ref().filter(|it| !it.by_author) {
        let question = "How well do the clusters keep their links, and how far apart do they lie? The recommendation rests on this.";
        page.0.extend(
            curve(
                Figure::Levels,
                ["Support", question, "Support"],
                levels.recommended,
                &levels.curve,
            )
            .0,
        );
    }
    let mut curves = Vec::new();
    if let Some(excess) = &choice.excess {
        let question = "How much clearer are the clusters than in distances shuffled to have none? The recommendation rests on this.";
        let texts = ["Silhouette beyond chance", question, "Excess silhouette"];
        curves.push(curve(Figure::Excess, texts, excess.recommended, &excess.curve));
    }
    for found in &choice.curves {
        let texts =
            [found.criterion.title(), found.criterion.question(), found.criterion.measure()];
        curves.push(curve(Figure::Criterion(found.criterion), texts, found.choice, &found.points));
    }
    page.0.push(Block::Columns(curves));
    if choice.criteria_to_come > 0 {
        page.0.push(Block::Working);
    }
}
