//! The library as a program uses it.

use textkin_analysis::{Collection, Distance, Options};

const TEXTS: [(&str, &str); 4] = [
    (".first.csv", "one, two, three: the quick brown fox jumps over the lazy dog"),
    ("s10", "ZWÖLF BOXKÄMPFER JAGEN VIKTOR QUER ÜBER DEN GROSSEN DEICH"),
    ("s2", "zwölf boxkämpfer jagen viktor quer über den grossen deich"),
    ("labels.txt", "four, five, six: the quick brown fox jumps over the lazy cat"),
];

fn collection<'a>(texts: impl Iterator<Item = &'a (&'a str, &'a str)>) -> Collection {
    let mut collection = Collection::new();
    for (name, text) in texts {
        collection.add_text(name, text);
    }
    collection
}

#[test]
fn a_text_is_a_text_whatever_its_name_and_order() {
    let report = collection(TEXTS.iter()).analyze(&Options::new()).unwrap();
    assert_eq!(report.names(), [".first.csv", "labels.txt", "s2", "s10"]);
    let reversed = collection(TEXTS.iter().rev()).analyze(&Options::new()).unwrap();
    assert!(report.to_json().contains("s10"));
    assert_eq!(report.to_json(), reversed.to_json());
}

#[test]
fn the_options_take_effect() {
    let texts = collection(TEXTS.iter());
    let plain = texts.analyze(&Options::new().k(3)).unwrap();
    let json: serde_json::Value = serde_json::from_str(&plain.to_json()).unwrap();
    assert_eq!((plain.k(), &json["k"]), (Some(3), &3.into()));
    assert!(plain.distance(2, 3) > 0.5);
    assert_eq!(texts.analyze(&Options::new().ignore_case(true)).unwrap().distance(2, 3), 0.0);
    // The corrected distance is shifted so that the closest pair is at 0.
    assert_eq!(
        texts.analyze(&Options::new().distance(Distance::Corrected)).unwrap().distance(0, 1),
        0.0
    );
}

#[test]
fn two_texts_get_a_distance_and_no_statistics() {
    let report =
        collection(TEXTS[..2].iter()).add_text("blank", " \n").analyze(&Options::new()).unwrap();
    assert_eq!((report.k(), report.labels(), report.kappa()), (None, None, None));
    assert_eq!(report.skipped().map(|(name, _)| name).collect::<Vec<_>>(), ["blank"]);
}

#[test]
fn an_error_names_its_cause() {
    let message = |texts: &Collection, options| texts.analyze(&options).unwrap_err().to_string();
    assert!(message(&Collection::new(), Options::new()).contains("two"));
    assert!(
        message(Collection::new().add_file("a.zip", b"PK"), Options::new()).contains("a.zip: ")
    );
    assert!(message(&collection(TEXTS.iter()), Options::new().k(9)).contains("from 1 to 4"));
}
