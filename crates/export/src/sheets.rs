//! The sheets, as CSV. Clusters have the numbers that the page shows.

use textkin_cluster::Kappa;
use textkin_collection::{Coder, Line};
use textkin_studies::Solution;
use textkin_telling::Report;
use textkin_telling::{KappaRow, grade_in_words, kappa_in_words, questions};

use crate::names::for_spreadsheet;

/// Without it, Excel takes the file for the system's legacy encoding.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

pub fn csv_row(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&writer.into_inner().expect("writing to memory cannot fail")).into()
}

fn figure(value: Option<f64>) -> String {
    value.map(|value| format!("{value:.6}")).unwrap_or_default()
}

fn clusters(labels: impl IntoIterator<Item = Option<usize>>) -> Vec<String> {
    let cell =
        |label: Option<usize>| label.map(|label| (label + 1).to_string()).unwrap_or_default();
    labels.into_iter().map(cell).collect()
}

/// A row for each document, and for every other row of a sheet that they came from.
pub fn assignments(report: &Report, solution: &Solution) -> String {
    let names: Vec<String> = report.names.iter().map(|name| for_spreadsheet(name)).collect();
    let count = names.len();
    let flags = |count: usize, holds: &dyn Fn(usize) -> bool| {
        (0..count).map(|row| if holds(row) { "TRUE" } else { "FALSE" }.to_owned()).collect()
    };
    let figures = |values: &[f64]| values.iter().map(|&value| figure(Some(value))).collect();

    let mut columns: Vec<(String, Vec<String>)> = Vec::new();
    let mut add = |title: &str, cells| columns.push((title.to_owned(), cells));
    add("name", names);
    let as_shown =
        |labels: &[usize]| clusters(labels.iter().map(|&label| Some(report.tag(label).number)));
    add("cluster", as_shown(&solution.clusters));
    add("vote_share", figures(&solution.agreement.vote_share));
    add(
        "silhouette",
        if solution.has_silhouettes() { figures(&solution.fits) } else { Vec::new() },
    );
    add("exemplar", flags(count, &|row| solution.exemplars.contains(&row)));
    for (place, method) in solution.methods().enumerate() {
        add(method.id(), as_shown(&solution.agreement.matched[place]));
    }
    if !report.sample.is_whole() {
        add("approximate", flags(count, &|row| report.sample.member(row).is_none()));
    }
    for (title, numbers) in questions::columns(report) {
        add(title, clusters(numbers));
    }
    for column in &report.labels.columns {
        let values =
            column.values.iter().map(|value| for_spreadsheet(value.as_deref().unwrap_or("")));
        add(&format!("label_{}", column.name), values.collect());
    }
    if report.tags.iter().any(|tag| !tag.name.is_empty()) {
        add(
            "cluster_name",
            solution.clusters.iter().map(|&at| for_spreadsheet(&report.tags[at].name)).collect(),
        );
    }
    if !report.rows.is_empty() {
        add(
            "row",
            report
                .rows
                .iter()
                .map(|row| row.map(|row| row.to_string()).unwrap_or_default())
                .collect(),
        );
    }

    if solution.judgement.is_some() {
        add("fits_nowhere", flags(count, &|row| solution.fits_nowhere(row)));
    }
    if !solution.coders.is_empty() {
        add("set_by_person", flags(count, &|row| solution.coder_of(row) == Some(Coder::Person)));
    }

    let cell = |cells: &[String], row: usize| cells.get(row).cloned().unwrap_or_default();
    let rows = report.lines.iter().map(|line| {
        csv_row(columns.iter().map(|(title, cells)| match (line, &**title) {
            (&Line::Place(place), _) => cell(cells, place),
            (Line::Absent { name, .. }, "name") => for_spreadsheet(name),
            (Line::Absent { row: Some(row), .. }, "row") => row.to_string(),
            _ => String::new(),
        }))
    });
    let header = csv_row(columns.iter().map(|(title, _)| title));
    format!("{BYTE_ORDER_MARK}{header}{}", rows.collect::<String>())
}

/// A row for each new text: its name, its code, the confidence in that, and whether it fits.
pub fn codes<'a>(
    all: impl Iterator<Item = (&'a str, Option<&'a str>, Option<f64>, bool)>,
) -> String {
    let row = |(name, code, confidence, fits): (&str, Option<&str>, _, bool)| {
        let [name, code] = [name, code.unwrap_or_default()].map(for_spreadsheet);
        csv_row([name, code, figure(confidence), fits.to_string().to_uppercase()])
    };
    format!("{BYTE_ORDER_MARK}name,code,confidence,fits\n{}", String::from_iter(all.map(row)))
}

/// A row for each cluster.
pub fn codebook(report: &Report, solution: &Solution) -> String {
    let mut text = format!(
        "{BYTE_ORDER_MARK}cluster,name,suggested_name,note,size,share,grade,words,quotation_1,from_1,quotation_2,from_2,quotation_3,from_3\n"
    );
    let members = solution.members();
    for cluster in report.clusters_in_order() {
        let (tag, members, grade) =
            (&report.tags[cluster], &members[cluster], report.grade_of(cluster));
        let mut row = vec![
            (tag.number + 1).to_string(),
            for_spreadsheet(&tag.name),
            for_spreadsheet(&solution.suggested_name(cluster)),
            for_spreadsheet(&tag.note),
            members.len().to_string(),
            figure(Some(members.len() as f64 / report.len() as f64)),
            grade.map_or("", |grade| grade_in_words(grade.0)).to_owned(),
            for_spreadsheet(&solution.words_of(cluster).join(", ")),
        ];
        for quotation in solution.quotations_of(cluster) {
            row.extend(
                [&quotation.words, &report.names[quotation.place]].map(|it| for_spreadsheet(it)),
            );
        }
        row.resize(14, String::new());
        text += &csv_row(row);
    }
    text
}

/// A row for each value of each label and each cluster.
pub fn clusters_by_label(report: &Report) -> Option<String> {
    let mut text = format!("{BYTE_ORDER_MARK}label,value,cluster,count,share,adjusted_residual\n");
    for breakdown in &report.answers.breakdowns.ready()?.0 {
        for (value, counts) in breakdown.counts.iter().enumerate() {
            for (cluster, &count) in counts.iter().enumerate() {
                let names =
                    [&breakdown.column, &breakdown.values[value]].map(|it| for_spreadsheet(it));
                let numbers = [report.tag(cluster).number + 1, count].map(|it| it.to_string());
                let residual =
                    breakdown.association.as_ref().map(|it| it.residuals[value][cluster]);
                let figures = [Some(breakdown.share(value, cluster)), residual].map(figure);
                text += &csv_row([names, numbers, figures].concat());
            }
        }
    }
    Some(text)
}

/// A row for each cell of each pair of methods' table.
pub fn cross_tables(report: &Report, solution: &Solution) -> String {
    let mut text = format!(
        "{BYTE_ORDER_MARK}first,second,first_cluster,second_cluster,count,matched,first_name,second_name\n"
    );
    for table in solution.pairs_of_methods().map(|methods| solution.cross_table(methods)) {
        let [first, second] =
            table.methods.map(|at| solution.clusterings[at].method.id().to_owned());
        let number =
            |side: usize, at: usize| (report.tag(table.clusters[side][at]).number + 1).to_string();
        let name =
            |side: usize, at: usize| for_spreadsheet(&report.tag(table.clusters[side][at]).name);
        for (row, cells) in table.cells.iter().enumerate() {
            for (column, members) in cells
                .iter()
                .enumerate()
                .filter(|(column, members)| *column == row || !members.is_empty())
            {
                let matched = if row == column && row < table.matched { "TRUE" } else { "FALSE" };
                text += &csv_row([
                    &first,
                    &second,
                    &number(0, row),
                    &number(1, column),
                    &members.len().to_string(),
                    matched,
                    &name(0, row),
                    &name(1, column),
                ]);
            }
        }
    }
    text
}

pub fn key_words(report: &Report) -> Option<String> {
    let mut text = format!(
        "{BYTE_ORDER_MARK}of,value,term,kind,common,count,texts,count_elsewhere,words,keyness,log_ratio,function\n"
    );
    for (of, value, words) in questions::words::lists(report) {
        for term in &words.terms {
            let kinds = [
                if term.is_phrase { "phrase" } else { "word" },
                if term.is_common { "TRUE" } else { "FALSE" },
            ];
            let names = [of, &value, &term.term].into_iter().chain(kinds).map(for_spreadsheet);
            let counts = [term.count, term.texts, term.elsewhere, words.length]
                .map(|count| count.to_string());
            text += &csv_row(
                names
                    .chain(counts)
                    .chain([term.keyness, term.log_ratio].map(|it| figure(Some(it))))
                    .chain([term.is_function.to_string().to_uppercase()]),
            );
        }
    }
    Some(text)
}

/// A row for each kappa in the report.
pub fn kappas(report: &Report, solution: &Solution) -> String {
    let mut text = BYTE_ORDER_MARK.to_owned();
    text += "study,statistic,first,second,kappa,words,chance_mean,chance_95,adjusted_rand,nmi\n";
    let mut add = |names: [&str; 4], kappa: &Kappa, indices: Option<[f64; 2]>| {
        let [rand, nmi] = indices.map_or([None; 2], |indices| indices.map(Some));
        let figures = [kappa.chance_mean, kappa.chance_95, rand, nmi].map(figure);
        let value = [figure(kappa.value), kappa_in_words(kappa).to_owned()];
        text += &csv_row(names.map(for_spreadsheet).into_iter().chain(value).chain(figures));
    };

    let (agreement, methods) =
        (&solution.agreement, Vec::from_iter(solution.methods().map(|method| method.id())));
    add(["methods", "fleiss", "", ""], &agreement.fleiss, None);
    for (a, first) in methods.iter().enumerate() {
        for (b, second) in methods.iter().enumerate().skip(a + 1) {
            let indices = [agreement.adjusted_rand[a][b], agreement.nmi[a][b]];
            add(["methods", "cohen", first, second], &agreement.cohen[a][b], Some(indices));
        }
    }
    if let Some(found) = solution.edited.as_ref().map(|it| &it.comparison) {
        add(
            ["scheme", "cohen", "computed", "edited"],
            &found.kappa,
            Some([found.adjusted_rand, found.nmi]),
        );
    }
    for KappaRow { names, kappa, indices } in questions::kappas(report) {
        add(names, kappa, indices);
    }
    text
}

/// A row for each candidate of each unlabelled document, the likeliest first; and of each part.
pub fn attributions(report: &Report) -> Option<String> {
    let study = report.answers.labels.ready()?;
    let (found, classes) = (&study.attribution.ready()?.found, &study.labels[0].classes);
    let mut text = format!(
        "{BYTE_ORDER_MARK}name,rank,candidate,probability,score,none_of_these,margin,delta_says\n"
    );
    for verdict in found.wholes.iter().chain(&found.items) {
        for (candidate, rank) in verdict.candidates.iter().zip(1..) {
            text += &csv_row([
                for_spreadsheet(&report.subject_of(verdict)),
                format!("{rank}"),
                for_spreadsheet(&classes[candidate.class]),
                figure(candidate.probability),
                figure(Some(candidate.score)),
                figure(verdict.none_of_these),
                figure(verdict.margin),
                verdict
                    .delta_choice
                    .map(|class| for_spreadsheet(&classes[class]))
                    .unwrap_or_default(),
            ]);
        }
    }
    Some(text)
}
