//! Damaged input of every kind gives a well-formed result or a reason, and never a panic.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use textkin_corpus::shared_text::Index;
use textkin_corpus::{
    Cleanup, Item, Length, Preparation, Role, Source, cut_by_dictionary, key_words, order_by,
    prepare,
};

use crate::{
    collections, conversations, editions,
    fixtures::{docx, epub, items, odt, read_as, zip},
    formats, latex,
    preparation::TALK,
    printed_pages, records, transcripts,
};

const ROUNDS: usize = 1500;
const INSERTS: [&str; 24] = [
    "\n",
    ",",
    ";",
    "\t",
    "\"",
    " ",
    ":",
    "<",
    ">",
    "{",
    "}",
    "\\",
    "(",
    "-",
    ".",
    "0",
    "é",
    "字",
    "：",
    "\u{301}",
    "1e999",
    "4294967295",
    "\0",
    "\n\n",
];

fn mutants(seed: impl AsRef<[u8]>) -> impl Iterator<Item = Vec<u8>> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed.as_ref().len() as u64);
    let mut below = move |bound: usize| rng.random_range(0..bound as u32) as usize;
    (0..ROUNDS).map(move |_| {
        let mut bytes = seed.as_ref().to_vec();
        for _ in 0..=below(4) {
            let start = below(bytes.len() + 1);
            let end = bytes.len().min(start + below(12));
            let (removed, inserted) = match below(12) {
                0 => (start..bytes.len(), Vec::new()),
                1..=3 => (start..end, Vec::new()),
                4 | 5 => (start..start, bytes[start..end].to_vec()),
                6 => (start..end.min(start + 1), vec![below(256) as u8]),
                _ => (start..start, INSERTS[below(INSERTS.len())].into()),
            };
            bytes.splice(removed, inserted);
        }
        bytes
    })
}

fn text_mutants(seed: &str) -> impl Iterator<Item = String> {
    mutants(seed).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn check(items: Vec<Item>) {
    assert!(!items.is_empty());
    for item in items {
        match item {
            Item::Document(document) => {
                let text = crate::fixtures::lines(&document.text);
                assert!(
                    !text.is_empty()
                        && text == text.trim_end()
                        && !text.contains(['\r', '\0', '\u{feff}'])
                );
            }
            Item::Labels(sheet) => {
                assert!(
                    sheet
                        .assign(&["a.txt", "x/b.txt"])
                        .columns
                        .iter()
                        .all(|column| column.values.len() == 2)
                );
            }
            Item::Table(table) => {
                assert!(
                    !table.default_columns.is_empty() && table.cells.len() == table.row_names.len()
                );
                assert!(table.cells.iter().all(|row| row.len() == table.columns.len()));
                assert!(table.cells.iter().flatten().flatten().all(|value| value.is_finite()));
            }
            Item::Matrix(matrix) => {
                let n = matrix.names.len();
                assert!(n >= 2 && matrix.lower.len() == n * (n - 1) / 2);
                assert!(
                    matrix.lower.iter().all(|&distance| distance.is_finite() && distance >= 0.0)
                );
            }
            Item::Skipped(skipped) => assert!(skipped.reason.ends_with('.'), "{skipped}"),
            Item::Entry(_) => {}
        }
    }
}

#[test]
fn text_formats() {
    use formats::{HTML, MARKDOWN, RTF, SRT, VTT};
    for (name, seed) in
        [("a.rtf", RTF), ("a.html", HTML), ("a.md", MARKDOWN), ("a.srt", SRT), ("a.vtt", VTT)]
    {
        mutants(seed).for_each(|bytes| check(items(name, bytes)));
    }
}

#[test]
fn editions_and_collections() {
    use editions::{LATEX, MBOX, NOTEBOOK, TEI};
    let seeds = [
        ("a.xml", TEI),
        ("a.mbox", MBOX),
        ("a.ipynb", NOTEBOOK),
        ("a.tex", LATEX),
        ("a.cha", transcripts::CHAT),
        ("a.fasta", collections::FASTA),
    ];
    for (name, seed) in seeds.into_iter().chain(collections::JSON.map(|json| ("a.json", json))) {
        mutants(seed).take(ROUNDS / 3).for_each(|bytes| check(items(name, bytes)));
    }
}

#[test]
fn researchers_exports() {
    use {conversations::*, printed_pages::*, records::*};
    let chat =
        whatsapp("[14/03/2025, 16:05:09] ", ["Bo left", "Bo: \u{200e}x", "<was edited now>"]);
    let reply = "Content-Type: text/plain; format=flowed; delsp=yes\n\nYé \ns\nBo wrote:\n> Tea?\n_____\nFrom: b@c\nSent: x\nTo: y";
    for (name, seeds) in [
        ("a.txt", &[&chat, NEXIS, RIS][..]),
        ("a.json", &[TELEGRAM, MESSENGER, AMAZON]),
        ("a.xml", &[ELAN, ALTO, PAGE, JATS]),
        ("a.TextGrid", &[TEXTGRID]),
        ("a.conllu", &[CONLLU]),
        ("a.bib", &[BIBTEX]),
        ("a.tex", &[latex::MACROS]),
        ("a.eml", &[reply]),
        ("a.tab", &["cD#a\tb\nd\tstring\nignore\tmeta include=True\nx\tSome words in a row."]),
    ] {
        seeds
            .iter()
            .flat_map(|seed| mutants(seed).take(ROUNDS / 5))
            .for_each(|bytes| check(items(name, bytes)));
    }
    text_mutants(PROJECT).take(ROUNDS / 10).for_each(|xml| check(items("a.qdpx", qdpx(&xml))));
}

#[test]
fn transcripts_lose_no_text_between_their_speakers() {
    for pattern in
        ["{n}  0:0{i}\n{w}\n\n", "{i} [{n}] {w}\n", "00:00:0{i} {n}: {w}\n", "{n}\n{w}\n\n"]
    {
        for text in text_mutants(&transcripts::laid_out(pattern)).take(ROUNDS / 6) {
            let [Item::Document(document)] = &items("a.txt", text)[..] else { continue };
            let nobody =
                crate::preparation::settings(|it| it.dropped_speakers = vec!["Nobody".into()]);
            assert_eq!(
                prepare(std::slice::from_ref(document), &nobody).texts[0].text,
                document.text
            );
        }
    }
}

#[test]
fn packages() {
    text_mutants(formats::DOCX).for_each(|xml| check(items("a.docx", docx(&xml))));
    text_mutants(formats::ODT).for_each(|xml| check(items("a.odt", odt(&xml))));
    text_mutants(formats::OPF).for_each(|xml| check(items("a.epub", epub(&xml))));
    mutants(zip(&[("d/a.txt", "one"), ("d/b.txt", "two")]))
        .for_each(|bytes| check(items("a.zip", bytes)));
}

#[test]
fn sheets_in_every_role() {
    for seed in [
        "Title\nfile,kind\na.txt,x\nx/b,\"y, z\"",
        "id;x;y\n;m;s\n1;1,5;2%\n2;(3);4%\nsum;5;6",
        "id\ttext\n1\tSome words in a row.\n2\t\"More\nwords here.\"",
        ",a,b,c\na,0,1,2\nb,1,0,3\nc,2,3,0",
        "a\nb,1\nc,2,3",
        "     a    b\nb 0.50     \nc 0.75 0.25\n  c\nb\nc 1",
        "\"x\" \"y\"\n\"r s\" 1 2\nt u 3 4",
        "from,to,d\na,b,1\na,c,2\nb,c,3",
        "start,end,speaker,text\n1,2,A,How is it now?\n2,3,B,It is very good.",
        "3\nalpha     0 1 2\nb 1 0\n 3\nc 2 3 0",
    ] {
        let roles = [Role::Labels, Role::Table, Role::Matrix, Role::Texts].into_iter().cycle();
        for (bytes, role) in mutants(seed).zip(roles).take(ROUNDS / 6) {
            check(items("a.csv", &bytes));
            check(read_as(Source::new("a.csv", bytes), role));
        }
    }
}

#[test]
fn dates() {
    for seed in
        ["2024-02-29T10:00:00.5+01:00", "Monday, 3rd March 2024 2:05 pm", "31/12/99", "1.234,5"]
    {
        for value in text_mutants(seed) {
            match order_by(&[Some(value), Some(seed.into())]) {
                Ok(order) => assert!(order.contains(&1)),
                Err(message) => assert!(message.ends_with('.')),
            }
        }
    }
}

#[test]
fn templates() {
    let form = "== Form 12 ==\n“Say, in your own words, what you liked and disliked.” 请用您自己的话回答。\n";
    for text in text_mutants(&format!("{form}ÉTÉ\n{form}")) {
        let filled = (0..6).map(|at| format!("{form}own{at}\n{form}")).chain([text]);
        let documents: Vec<_> = filled
            .filter_map(|text| {
                if let Item::Document(d) = items("a.txt", text).remove(0) { Some(d) } else { None }
            })
            .collect();
        assert_eq!(&*prepare(&documents, &Preparation::default()).texts[0].text, "own0\n");
    }
}

#[test]
fn transcripts() {
    let lengths =
        [Length::Whole, Length::EqualSamples, Length::Parts { bytes: 0 }].into_iter().cycle();
    for (round, (text, length)) in text_mutants(&TALK.repeat(2)).zip(lengths).enumerate() {
        let texts = [&*text, TALK, &TALK[1..]].map(|text| items("a.txt", text).remove(0));
        let documents: Vec<_> = texts
            .into_iter()
            .filter_map(|item| if let Item::Document(d) = item { Some(d) } else { None })
            .collect();
        let on = |bit: usize| round >> bit & 1 == 1;
        let preparation = Preparation {
            ignore_case: on(0),
            ignore_punctuation: on(1),
            ignore_digits: on(2),
            ignore_layout: on(3),
            strip_timestamps: on(4),
            dropped_speakers: on(5).then(|| "T".to_owned()).into_iter().collect(),
            kept_speakers: (round % 5 == 0).then(|| "P".to_owned()).into_iter().collect(),
            by_speaker: round % 7 < 3,
            drop_speaker_tags: on(6),
            drop_boilerplate: on(7),
            length,
            switched_off: on(8).then_some(Cleanup::ALL).into_iter().flatten().collect(),
        };
        let prepared = prepare(&documents, &preparation);
        assert!(prepared.texts.len() + prepared.skipped.len() >= documents.len());
        assert!(prepared.texts.iter().all(|text| !text.text.trim().is_empty()));
        let all = [text.to_string(), TALK.to_owned()];
        let marked = Index::new(&crate::shared_text::texts(&all, 0), &[]).side_by_side(0, 1);
        assert!(marked.marks(0).into_iter().all(|(bytes, _)| text.get(bytes).is_some()));
        assert_eq!(
            key_words(&[&text, TALK], &[Some(0), Some(1)], &[], Some(cut_by_dictionary)).len(),
            2
        );
    }
}
