//! What to say of how the files were read, and of whose words are compared.

use textkin_collection::{Cleaned, Inputs, Unfit, VectorsUnfit};
use textkin_corpus::{Aspect, Omissions, Speaker};

use crate::words::{listed, percent, quoted_list, some_of};
use crate::{Evidence, Problem, Remedy, Warning};

const MOST_SPEAKERS_NAMED: usize = 20;
const MOST_DOUBTS: usize = 6;

fn remark(is_caution: bool, text: String, evidence: Evidence) -> Warning {
    Warning {
        is_caution,
        is_technical: false,
        text,
        remedies: Vec::new(),
        evidence: Some(evidence),
    }
}

/// The command's flag that settles it.
pub fn flag_for(aspect: Aspect) -> &'static str {
    match aspect {
        Aspect::Role => "--role ROLE",
        Aspect::HeaderRows => "--header-rows N",
        Aspect::TextColumn => "--text-column COLUMN",
        Aspect::Join => "--join-by COLUMN",
        Aspect::Encoding => "--encoding [FILE=]NAME",
    }
}

pub fn on_reading(inputs: &Inputs) -> Vec<Warning> {
    let files = || inputs.files.iter().enumerate();
    let doubts = files().flat_map(|(place, file)| {
        file.choices.layout.iter().flat_map(|layout| &layout.doubts).map(move |(aspect, doubt)| {
            remark(
                false,
                format!("{}: {doubt}", file.place.name),
                Evidence::Reading(place, *aspect),
            )
        })
    });
    let guessed: Vec<_> = files().filter(|(_, file)| file.choices.is_encoding_guessed).collect();
    let on_encoding = guessed.first().map(|&(first, _)| {
        let named = guessed.iter().map(|(_, file)| {
            format!("{} ({})", file.place.name, file.choices.encoding.as_deref().unwrap_or_default())
        });
        let text = format!(
            "Not in UTF-8, so the encoding is guessed: {}. Check the accents and quotation marks, and set the encoding if they are wrong.",
            some_of(named)
        );
        // Garbled letters set a few files apart from the rest.
        let whole_files = inputs.documents.iter().filter(|entry| entry.file.is_none()).count();
        remark(guessed.len() * 2 <= whole_files, text, Evidence::Reading(first, Aspect::Encoding))
    });
    let on_names = files().filter_map(|(_, file)| {
        let text = format!(
            "The names in {} are not in UTF-8, so their encoding is guessed ({}). If they look wrong, unpack it and add its folder.",
            file.place.name,
            file.choices.guess_for_names.as_ref()?
        );
        Some(Warning { is_caution: false, is_technical: false, text, remedies: Vec::new(), evidence: None })
    });
    on_encoding.into_iter().chain(on_names.chain(doubts).take(MOST_DOUBTS)).collect()
}

/// Why the user's vectors play no part. Without a cause of their own, it is the distance.
pub fn on_unused_vectors(unfit: Option<VectorsUnfit>) -> Warning {
    let cause = match unfit {
        None => "only the auto distance takes them, and not with the focus on style".to_owned(),
        Some(VectorsUnfit::Divided) => {
            "they are of whole documents, and parts or speakers are compared".to_owned()
        }
        Some(VectorsUnfit::Lacking(names)) => format!(
            "there is none for {}. They are saved only with the texts, and new texts need their own",
            some_of(names.iter().map(String::as_str))
        ),
    };
    let text = format!("The vectors that were supplied are not used: {cause}.");
    Warning { is_caution: true, is_technical: false, text, remedies: Vec::new(), evidence: None }
}

/// What the readers left out of all the files together.
pub fn on_omissions(inputs: &Inputs) -> Option<String> {
    let files: Vec<_> = inputs.files.iter().filter(|it| !it.choices.omissions.is_empty()).collect();
    let mut all = Omissions::default();
    files.iter().for_each(|file| all.merge(&file.choices.omissions));
    let names = some_of(files.iter().map(|file| &*file.place.name));
    (!all.is_empty()).then(|| format!("Left out of {names}: {all}."))
}

fn names<'a>(speakers: impl Iterator<Item = &'a Speaker>) -> String {
    let mut speakers = speakers.map(|speaker| format!("“{}”", speaker.name));
    let mut shown: Vec<String> = speakers.by_ref().take(MOST_SPEAKERS_NAMED).collect();
    shown.extend(speakers.next().map(|_| "others".to_owned()));
    listed(shown, "and")
}

/// Refuses names that match nobody.
pub fn check_speakers<'a>(
    absent: impl Iterator<Item = &'a String>,
    found: &[Speaker],
) -> Result<(), Problem> {
    let absent = quoted_list(absent, "or");
    if absent.is_empty() {
        return Ok(());
    }
    let others = if found.is_empty() {
        "No speakers were found: a turn must start with a name, as in “Ann: Hello”.".to_owned()
    } else {
        format!("The speakers are {}.", names(found.iter()))
    };
    Err(Problem::new(format!("Nobody in these texts is called {absent}. {others}"))
        .with(Remedy::AllSpeakers))
}

/// Dropping one speaker leaves all the rest, such as a visitor or a "Homework:" in the therapist's turn.
pub fn on_speakers(cleaned: &Cleaned) -> Option<Warning> {
    if let Err(problem) = check_speakers(cleaned.absent_speakers.iter(), &cleaned.speakers) {
        return Some(remark(true, problem.message, Evidence::Speakers));
    }
    let preparation = &cleaned.segments.preparation;
    if preparation.dropped_speakers.is_empty()
        || !preparation.kept_speakers.is_empty()
        || preparation.by_speaker
    {
        return None;
    }
    let kept: Vec<&Speaker> = cleaned.speakers.iter().filter(|speaker| speaker.is_kept).collect();
    let (main, others) = kept.split_first().filter(|(_, others)| !others.is_empty())?;
    let all: usize = kept.iter().map(|speaker| speaker.words).sum();
    let text = format!(
        "Beside “{}”, {} of the words compared come after other tags: {}. Keep only one speaker to leave those out.",
        main.name,
        percent(((all - main.words) as f64 / all.max(1) as f64).max(0.01)),
        names(others.iter().copied())
    );
    Some(remark(false, text, Evidence::Speakers))
}

pub fn on_unfit(unfit: Unfit, inputs: &Inputs, cleaned: Option<&Cleaned>) -> Problem {
    let count = match unfit {
        Unfit::TooFewDocuments(count) => count,
        Unfit::Refused(refusal) => return refusal.into(),
        Unfit::TooMuchExcluded => {
            return Problem::new("So much is excluded that fewer than two are left.")
                .with(Remedy::IncludeAll);
        }
    };
    let there_is = if count == 0 { "there is none" } else { "there is only one" };
    let mut problem = Problem::new(format!(
        "At least two usable documents are needed, and {there_is}. Add more."
    ));
    if let (0, Some(filed)) = (count, inputs.sheets.first()) {
        let name = &filed.sheet.name;
        problem.message += &format!(
            " {name} is read as labels for other files. If it holds the texts, choose their column."
        );
        problem.aspect = Some(Aspect::TextColumn);
    } else if count == 1
        && cleaned.is_some_and(|it| it.speakers.len() > 1 && !it.segments.preparation.by_speaker)
    {
        problem.remedy = Some(Remedy::BySpeaker);
    }
    problem
}
