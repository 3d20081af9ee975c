use textkin_corpus::{
    Assignment, Item, LabelColumn, labels_from_folders, labels_from_prefixes, order_by,
};

use crate::fixtures::{assert_skipped, only, xlsx};

const NAMES: [&str; 3] = ["en/a.txt", "en/b.txt", "de/Café.txt"];

#[track_caller]
fn assign(sheet: impl AsRef<[u8]>, names: &[&str]) -> Assignment {
    match only("labels.csv", sheet) {
        Item::Labels(sheet) => sheet.assign(names),
        other => panic!("{other:?}"),
    }
}

fn values(column: &LabelColumn) -> Vec<&str> {
    column.values.iter().map(|value| value.as_deref().unwrap_or("-")).collect()
}

#[test]
fn rows_are_matched_by_name_however_the_sheet_was_saved() {
    let expected = Assignment {
        columns: vec![LabelColumn {
            name: "author".into(),
            values: ["X", "Y", "X"].map(|v| Some(v.into())).into(),
        }],
        rows_without_document: vec![],
        documents_without_row: vec![],
        ambiguous: vec![],
    };
    for sheet in [
        "file,author\nen/a.txt,X\nen/b.txt,Y\nde/Café.txt,X",
        "file,author\nde/Cafe\u{301}.txt,X\nen/b.txt,Y\nen/a.txt,X",
        "author,text name\nX,A\nY,en/b\nX,CAFÉ.TXT",
        "file;author\r\n\r\n a.txt ; X \r\n;\r\nb.docx;Y\r\nC:\\texts\\de\\Café.txt;X\r\n",
        "My study\n\nfile\tauthor\n./en/a.txt\tX\nb\tY\ncafé\tX",
        "Authors, by file\nExported,2024-01-01\nfile,author\na.txt,X\nb.txt,Y\ncafé.txt,X",
        "sep=;\n\"file\";\"author\"\na;X\nb;Y\ncafé;X",
        "\"\",author\n\"a\",X\n\"b\",Y\n\"café\",X",
    ] {
        assert_eq!(assign(sheet, &NAMES), expected, "{sheet}");
    }
    assert_eq!(assign(xlsx(&[("s", "file|author\na|X\nb|Y\ncafé|X")]), &NAMES), expected);
}

#[test]
fn a_sheet_without_a_header_keeps_its_first_row() {
    assert_eq!(values(&assign("a.txt,X\nb.txt,Y\ncafé.txt,X", &NAMES).columns[0]), ["X", "Y", "X"]);
}

#[test]
fn what_does_not_fit_is_listed_and_not_used() {
    let names = ["en/a.txt", "de/a.txt", "b.txt", "c.txt", "d.txt", "007.txt"];
    let result = assign("file,kind\na.txt,1\nb,2\nb,3\nc,4\nc,4\nz.txt,5\n7,6", &names);
    assert_eq!(values(&result.columns[0]), ["-", "-", "-", "4", "-", "6"]);
    assert_eq!(result.ambiguous, ["a.txt", "b"]);
    assert_eq!(result.rows_without_document, ["z.txt"]);
    assert_eq!(result.documents_without_row, ["en/a.txt", "de/a.txt", "b.txt", "d.txt"]);
}

#[test]
fn a_sheet_in_a_folder_speaks_of_that_folder() {
    let Item::Labels(sheet) = only("de/labels.csv", "file,kind\na.txt,x") else { panic!() };
    assert_eq!(values(&sheet.assign(&["en/a.txt", "de/a.txt"]).columns[0]), ["-", "x"]);
}

#[test]
fn labels_csv_is_never_a_document() {
    let long = "a long remark that goes on and on ".repeat(20);
    assert!(matches!(only("Labels.CSV", format!("id,text\na,{long}\nb,{long}")), Item::Labels(_)));
    assert_skipped("labels.csv", "just\nwords", "only one column");
}

#[test]
fn case_and_spaces_do_not_make_another_value() {
    let column = LabelColumn::new(
        "x",
        ["new york", "New York", " New  York", "NEWYORK", "NA", ""].map(Some),
    );
    assert_eq!(values(&column), ["New York", "New York", "New York", "New York", "-", "-"]);
    let column = LabelColumn::new("x", ["Poe", "Poe", "Poe.", "Ｐｏｅ", "1.5", "15"].map(Some));
    assert_eq!(values(&column), ["Poe", "Poe", "Poe", "Poe", "1.5", "15"]);
}

#[test]
fn names_give_labels_only_where_they_group() {
    let folders = labels_from_folders(&["all/en/a", "all/en/b", "all/de/a"]).unwrap();
    assert_eq!(values(&folders), ["en", "en", "de"]);
    let prefixes =
        labels_from_prefixes(&["x/Poe_1.txt", "Poe_2_b.txt", "Eliot_1.txt", "anon.txt"]).unwrap();
    assert_eq!(values(&prefixes), ["Poe", "Poe", "Eliot", "-"]);
    for names in [&["a/x_1", "a/x_2"][..], &["a/x_1", "b/y_1"], &["a", "b"], &[]] {
        assert_eq!((labels_from_folders(names), labels_from_prefixes(names)), (None, None));
    }
}

fn order(values: &str) -> Result<Vec<usize>, String> {
    order_by(
        &values
            .split('|')
            .map(|value| (!value.is_empty()).then(|| value.to_owned()))
            .collect::<Vec<_>>(),
    )
}

#[test]
fn numbers_and_dates_are_ordered_by_their_value() {
    for values in [
        "10|-3|2",
        "10,5|1,25|2",
        "1,000.5|7|20",
        "2024-03-01|2023-12-25|2024-02-29",
        "01/03/2024|25/12/2023|29/02/2024",
        "3/1/24|12/25/99|2/29/24",
        "1.3.2024|2.1.2024|1.2.2024",
        "March 1, 2024|25th Dec 2023|29. Februar 2024",
        "1 juillet 2024|2024-01|2 juin 2024",
        "2024-01-01T10:00-05:00|2024-01-01 12:30 am|2024-01-01T14:00:00Z",
        "Week 10|week 1|Week 2",
        "01/01/2024|01/02/2022|02/01/2023",
    ] {
        assert_eq!(order(values), Ok(vec![1, 2, 0]), "{values}");
    }
    assert_eq!(order("2||1|2"), Ok(vec![2, 0, 3]));
}

#[test]
fn an_order_is_never_guessed() {
    for (values, cause) in [
        ("01/02/2024|02/01/2024", "day or the month"),
        ("1,200|30", "thousands"),
        ("2024-01-01|soon", "“soon”"),
        ("2024-01-01|2023-02-29", "“2023-02-29”"),
        ("13/01/2024|01/13/2024", "mixes"),
        ("|", "empty"),
    ] {
        assert!(order(values).unwrap_err().contains(cause), "{values}");
    }
}
