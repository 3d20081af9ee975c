//! Every figure, in every look, on ordinary and on degenerate reports.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use textkin_charts::{Look, Names, Style, Theme, Viewport, cluster_colour, draw};
use textkin_cluster::Method;
use textkin_collection::File;
use textkin_session::{Delivery, Goal, NcdWanted};
use textkin_studies::{SeriesOrder, Settings};
use textkin_telling::Report;
use textkin_telling::{Colouring, Figure, Order};

const MARKUP: &str = "<b>&\"'\u{1}";

fn report(files: impl IntoIterator<Item = (String, String)>, settings: Settings) -> Arc<Report> {
    let mut delivery = Delivery::default();
    for (name, text) in files {
        delivery.add(File::on_its_own(name, text.into())).unwrap();
    }
    delivery.intake.read_here().unwrap();
    let mut session = delivery.into_session(Goal::Report, settings).unwrap();
    session.want_ncd(NcdWanted::Yes);
    session.run_here();
    session.report().expect("a report").clone()
}

/// Each folder has words of its own.
fn texts(folders: usize, each: usize) -> impl Iterator<Item = (String, String)> {
    (0..folders * each).map(move |place| {
        let (folder, number) = (place / each, place % each);
        let word =
            |at: usize| format!("{:x}w ", (at * at + at * number) % 41 * 7919 * (folder + 3));
        (format!("{MARKUP}{folder}/{number}.txt"), (0..80).map(word).collect())
    })
}

fn table(rows: usize, k: usize) -> Arc<Report> {
    let lines: String =
        (0..rows).map(|row| format!("{}.5,{}.25\n", row * 37 % 101, row * row % 53)).collect();
    report(
        [("t.csv".into(), format!("x,y\n{lines}"))],
        Settings { k: Some(k), ..Settings::default() },
    )
}

fn studies() -> Arc<Report> {
    let settings = Settings {
        k: Some(6),
        group_by: Some("folder".into()),
        group_k: Some(2),
        series: Some(SeriesOrder::Name),
        extra_methods: vec![Method::FuzzyKMeans, Method::SparseKMeans],
        ..Settings::default()
    };
    report(texts(3, 5), settings)
}

fn looks() -> [Look; 4] {
    let zoomed = Viewport { x: 0.75, y: 0.0, zoom: 4.0 };
    [
        Look::print(),
        Look {
            width: 320.0,
            theme: Theme::Dark,
            selected: Some(1),
            picked: vec![0, 1],
            viewport: zoomed,
            ..Look::print()
        },
        Look::styled(Style {
            title: Some(MARKUP.into()),
            has_legend: false,
            millimetres: 70,
            names: Names::All,
            is_grey: true,
        }),
        Look { width: 1100.0, theme: Theme::Light, ..Look::print() },
    ]
}

#[test]
fn every_figure_is_well_formed_and_finite() {
    let identical = (0..4).map(|name| (format!("{name}.txt"), "the same".to_owned()));
    let reports = [
        studies(),
        report(texts(1, 2), Settings::default()),
        report(texts(3, 1), Settings::default()),
        report(identical, Settings::default()),
        report(texts(3, 5), Settings { sample: Some(10), ..Settings::default() }),
        table(60, 50),
    ];
    for report in &reports {
        let figures = Figure::all(report);
        let stems: HashSet<String> = figures.iter().map(|one| one.file_stem(report)).collect();
        assert_eq!(stems.len(), figures.len());
        for (figure, look) in figures.iter().flat_map(|one| looks().map(|look| (one, look))) {
            let drawing = draw(*figure, report, &look).unwrap_or_else(|| panic!("{figure:?}"));
            let svg = roxmltree::Document::parse(&drawing.svg).unwrap();
            for node in svg.descendants() {
                assert!(!node.has_tag_name("b") && !node.has_attribute("style"), "{figure:?}");
                let mut values = node.attributes().filter(|one| one.name() != "href");
                assert!(values.all(|one| !one.value().contains("NaN")), "{figure:?}");
                assert!(!node.text().is_some_and(|text| text.contains("NaN")), "{figure:?}");
            }
            assert!(drawing.height.is_finite() && drawing.height > 20.0, "{figure:?}");
            assert!(look.theme.is_print() || drawing.width <= look.width, "{figure:?}");
        }
    }
}

#[test]
fn a_dendrogram_names_each_document_once() {
    let report = studies();
    let svg = draw(Figure::Dendrogram(None), &report, &Look::print()).unwrap().svg;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let texts = svg.descendants().filter(|node| node.is_text()).filter_map(|node| node.text());
    let names: Vec<&str> = texts.filter(|text| text.starts_with("<b>&\"'")).collect();
    assert_eq!((names.len(), HashSet::<&&str>::from_iter(&names).len()), (15, 15));
}

#[test]
fn a_grey_figure_has_no_colour_and_is_as_wide_as_asked() {
    let (report, style) =
        (studies(), Style { millimetres: 127, is_grey: true, ..Style::default() });
    for figure in Figure::all(&report) {
        let drawing = draw(figure, &report, &Look::styled(style.clone())).unwrap();
        for colour in drawing.svg.split("=\"#").skip(1).map(|rest| &rest[..6]) {
            assert!(
                colour[..2] == colour[2..4] && colour[..2] == colour[4..],
                "{figure:?}: #{colour}"
            );
        }
        assert_eq!(drawing.width, 5.0 * 96.0, "{figure:?}");
    }
}

#[test]
fn the_first_clusters_differ_in_colour() {
    for theme in [Theme::Light, Theme::Dark] {
        let colours: HashSet<_> = (0..12).map(|cluster| cluster_colour(cluster, theme)).collect();
        assert_eq!(colours.len(), 12);
    }
}

#[test]
fn the_printed_heatmap_is_a_png_that_is_darker_within_clusters() {
    let report = studies();
    let svg = draw(Figure::Heatmap(Order::Name), &report, &Look::print()).unwrap().svg;
    let encoded = svg.split_once("base64,").unwrap().1.split_once('"').unwrap().0;
    let bytes = std::io::Cursor::new(BASE64_STANDARD.decode(encoded).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let side = reader.next_frame(&mut pixels).unwrap().width as usize;
    let middle = |document: usize| (2 * document + 1) * side / 30;
    let lightness = |a: usize, b: usize| {
        pixels[4 * (middle(a) * side + middle(b))..][..3]
            .iter()
            .map(|&it| u32::from(it))
            .sum::<u32>()
    };
    assert!(lightness(0, 4) < lightness(0, 5) && lightness(14, 10) < lightness(14, 9));
    assert_eq!(lightness(2, 11), lightness(11, 2));
}

fn texts_in(svg: &str) -> Vec<String> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    svg.descendants().filter(|it| it.is_text()).filter_map(|it| it.text()).map(Into::into).collect()
}

#[test]
fn a_tree_of_200_leaves_fits_a_page_at_any_width() {
    let report = table(200, 7);
    for millimetres in [70, 85, 120, 170, 200] {
        for figure in [Figure::Dendrogram(None), Figure::JoinedTree(None)] {
            let look = Look::styled(Style { millimetres, ..Style::default() });
            let drawing = draw(figure, &report, &look).unwrap();
            assert!(drawing.height / 96.0 * 25.4 <= 240.0, "{millimetres}: {}", drawing.height);
            assert_eq!(drawing.width, look.width);
            let texts = texts_in(&drawing.svg);
            let named = report.names.iter().filter(|name| texts.contains(name)).count();
            let says_so = texts.iter().any(|text| text.starts_with("One leaf in"));
            assert!(named == 200 || (says_so && millimetres < 120), "{millimetres}: {named}");
        }
    }
}

#[test]
fn every_legend_has_the_whole_of_a_long_name() {
    let name = format!("Worries about the cost of living and of renting {}", "家賃".repeat(20));
    let cluster_names = vec![("1".to_owned(), name.clone())];
    let report = report(texts(3, 5), Settings { k: Some(3), cluster_names, ..Settings::default() });
    let look = Look::styled(Style { millimetres: 85, ..Style::default() });
    let map = Figure::Map(Colouring::Consensus);
    for figure in [map, Figure::Strips, Figure::Dendrogram(None), Figure::Heatmap(Order::Tree)] {
        let letters = texts_in(&draw(figure, &report, &look).unwrap().svg).concat();
        assert!(letters.replace(' ', "").contains(&name.replace(' ', "")), "{figure:?}");
    }
}

#[test]
fn in_grey_no_two_of_twenty_clusters_have_the_same_key() {
    let look = Look::styled(Style { is_grey: true, ..Style::default() });
    let svg = draw(Figure::Heatmap(Order::Name), &table(60, 20), &look).unwrap().svg;
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let keys = svg.descendants().filter(|node| node.attribute("height") == Some("13"));
    let looks = keys.map(|key| {
        let strokes = key.next_sibling().and_then(|next| next.attribute("d")).unwrap_or_default();
        let slope = |stroke: &str| {
            let at: Vec<f64> = stroke.split([' ', 'L']).map(|it| it.parse().unwrap()).collect();
            (at[2] - at[0] > 1.0).then(|| ((at[3] - at[1]) / (at[2] - at[0])).round() as i8)
        };
        (key.attribute("fill"), BTreeSet::from_iter(strokes.split('M').skip(1).filter_map(slope)))
    });
    assert_eq!(HashSet::<_>::from_iter(looks).len(), 20);
}
