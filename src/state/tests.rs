use textkin_session::{Delivery, Goal, Status};
use textkin_telling::Section;

use super::*;

/// Documents in two made-up languages: those named `a…` and the others.
fn files(names: &[&str]) -> Box<Intake> {
    let mut intake = Intake::default();
    for name in names {
        let words = if name.starts_with('a') {
            ["river", "stone", "lantern", "moss"]
        } else {
            ["kuusi", "järvi", "yö", "pöllö"]
        };
        let mut state =
            name.bytes().fold(1u32, |state, byte| state.wrapping_mul(31).wrapping_add(byte.into()));
        let mut word = |_| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            words[(state >> 30) as usize]
        };
        intake.add_text(name.to_string(), (0..200).map(&mut word).collect::<Vec<_>>().join(" "));
    }
    intake.read_here().unwrap();
    Box::new(intake)
}

pub(super) fn finish(state: &mut State) {
    state.session.run_here();
    state.refresh();
}

fn analysed() -> State {
    let mut state = State::new("tab".into());
    state.update(Message::Add(files(&["a2.txt", "a3.txt", "b1.txt", "b2.txt"])));
    finish(&mut state);
    state
}

fn pick(state: &State, places: &[usize]) -> Action {
    Action::Pick(state.shown.as_ref().unwrap().ids_at(places))
}

fn open_sample(state: &mut State) {
    let session =
        Delivery { intake: *files(&["a8.txt", "b8.txt", "b9.txt"]), ..Delivery::default() }
            .into_session(Goal::Report, Settings::default())
            .unwrap();
    state.update(Message::Visit(Box::new(session), Origin::Sample(Sample::SixLanguages)));
    finish(state);
}

#[test]
fn a_k_out_of_range_is_refused_and_the_result_stays() {
    let mut state = analysed();
    for typed in ["0", "5", "two"] {
        state.update(Message::TypeK(typed.to_owned()));
        assert!(state.refusal.as_ref().unwrap().contains("1 to 4"), "{typed}");
        assert!(!state.is_outdated());
    }
    state.update(Message::TypeK("3".to_owned()));
    assert_eq!((state.session.settings().k, state.refusal), (Some(3), None));
}

#[test]
fn cancelling_a_change_hides_the_outdated_result() {
    let mut state = analysed();
    state.update(Message::TypeK("3".to_owned()));
    assert!(state.shown.is_some() && state.is_outdated());
    state.update(Message::Cancel);
    assert!(state.shown.is_none() && state.stage().is_none());
    state.update(Message::Resume);
    finish(&mut state);
    assert_eq!(state.shown.unwrap().solution.ready().unwrap().k, 3);
}

#[test]
fn the_selection_follows_its_document_when_another_is_removed() {
    let mut state = analysed();
    state.update(Message::Select(Some(state.shown.as_ref().unwrap().ids[2])));
    state.update(Message::Remove("a2.txt".to_owned()));
    finish(&mut state);
    assert_eq!(state.shown.unwrap().name(state.selection.document.unwrap()), "b1.txt");
}

#[test]
fn no_sample_saved_file_or_new_analysis_takes_the_place_of_own_work() {
    let mut state = analysed();
    open_sample(&mut state);
    assert_eq!(state.shown.as_ref().unwrap().names.len(), 3);
    state.update(Message::Remove("a8.txt".to_owned()));
    assert_eq!(state.sample(), Some(Sample::SixLanguages));
    state.update(Message::Adopt(Box::new(analysed().session), "saved".to_owned()));
    state.update(Message::Close);
    let listed = state.analyses();
    assert_eq!(
        Vec::from_iter(listed.iter().map(|(it, _)| &*it.name)),
        ["saved", "six languages", "a2 and others"]
    );
    state.update(Message::Reopen(listed[2].0.id.clone()));
    assert_eq!(state.shown.unwrap().names.len(), 4);
}

#[test]
fn files_dropped_on_a_sample_are_not_mixed_with_it() {
    let mut state = State::new("tab".into());
    open_sample(&mut state);
    state.update(Message::Add(files(&["a1.txt", "b1.txt"])));
    finish(&mut state);
    assert_eq!(state.shown.unwrap().names, ["a1.txt", "b1.txt"]);
}

#[test]
fn files_dropped_on_a_changed_sample_start_anew_and_the_change_is_kept() {
    let mut state = State::new("tab".into());
    open_sample(&mut state);
    state.update(Message::Remove("a8.txt".to_owned()));
    state.update(Message::Add(files(&["a1.txt", "b1.txt"])));
    finish(&mut state);
    assert_eq!((state.sample(), &*state.analyses()[0].0.name), (None, "six languages"));
    assert_eq!(state.shown.unwrap().names, ["a1.txt", "b1.txt"]);
}

#[test]
fn forgetting_leaves_nothing_to_bring_back() {
    let mut state = analysed();
    state.update(Message::Close);
    assert!(state.is_blank() && state.analyses().len() == 1);
    state.update(Message::ForgetAll);
    assert_eq!((state.session.status(), state.analyses().len()), (&Status::Empty, 0));
}

#[test]
fn own_files_and_settings_never_enter_the_address() {
    let mut state = analysed();
    state.update(Message::TypeK("3".to_owned()));
    assert_eq!(state.route(View::Section(Section::Tree)).fragment(), "#analysis=tab1&view=tree");
}

#[test]
fn every_change_can_be_undone_and_redone() {
    let mut state = analysed();
    let picture = |state: &State| {
        (state.session.inputs().documents.clone(), state.session.settings().clone())
    };
    let mut pictures = vec![picture(&state)];
    let label =
        Message::SetLabel { document: "b1.txt".into(), column: "by".into(), value: "Bo".into() };
    let removals =
        ["a2.txt", "a3.txt", "a9.txt", "b1.txt", "b2.txt"].map(|name| Message::Remove(name.into()));
    for change in [label, Message::TypeK("3".into()), Message::Add(files(&["a9.txt"]))]
        .into_iter()
        .chain(removals)
    {
        state.update(change);
        finish(&mut state);
        pictures.push(picture(&state));
    }
    assert_eq!(state.session.settings(), &Settings::default());
    for expected in pictures.iter().rev().skip(1) {
        state.update(Message::Go(Direction::Undo));
        assert_eq!(&picture(&state), expected);
    }
    for expected in &pictures[1..] {
        state.update(Message::Go(Direction::Redo));
        assert_eq!(&picture(&state), expected);
    }
}

#[test]
fn an_excluded_document_that_is_removed_leaves_no_trace() {
    let mut state = analysed();
    for action in [pick(&state, &[0]), Action::Exclude] {
        state.update(Message::Act(action));
    }
    assert_eq!(state.session.settings().excluded, ["a2.txt"]);
    state.update(Message::Remove("a2.txt".into()));
    assert!(state.session.settings().excluded.is_empty());
}

#[test]
fn the_last_two_documents_cannot_be_excluded() {
    let mut state = analysed();
    for action in [pick(&state, &[0, 1, 2]), Action::Exclude] {
        state.update(Message::Act(action));
    }
    assert!(state.refusal.unwrap().contains("At least two") && state.session.report().is_some());
}
