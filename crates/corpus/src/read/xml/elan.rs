//! ELAN's annotation files (EAF 3.0). A tier and those that depend on it tell one stretch of speech.

use std::collections::{BTreeMap, HashMap};

use super::Element;
use crate::read::context::Extract;
use crate::read::tiers::{self, Level, Tier};

/// Tiers that depend on one another.
const MOST_NESTED: usize = 20;

/// The last in a chain of links.
fn origin<'a>(links: &HashMap<&'a str, &'a str>, first: &'a str) -> &'a str {
    std::iter::successors(Some(first), |id| links.get(id).copied())
        .take(MOST_NESTED)
        .last()
        .unwrap_or(first)
}

fn links<'a>(
    elements: impl Iterator<Item = &'a Element>,
    from: &str,
    to: &str,
) -> HashMap<&'a str, &'a str> {
    elements
        .map(|it| (it.attribute(from), it.attribute(to)))
        .filter(|link| !link.1.is_empty())
        .collect()
}

pub(super) fn read(root: &Element) -> Extract {
    // A slot without a time lies after the one before it.
    let mut time = 0.0;
    let times: HashMap<&str, f64> = root
        .find("TIME_SLOT")
        .map(|slot| {
            time = slot.attribute("TIME_VALUE").parse().unwrap_or(time);
            (slot.attribute("TIME_SLOT_ID"), time)
        })
        .collect();
    let slots = links(root.find("ALIGNABLE_ANNOTATION"), "ANNOTATION_ID", "TIME_SLOT_REF1");
    let references = links(root.find("REF_ANNOTATION"), "ANNOTATION_ID", "ANNOTATION_REF");
    let parents = links(root.named("TIER"), "TIER_ID", "PARENT_REF");
    let vocabularies =
        links(root.named("LINGUISTIC_TYPE"), "LINGUISTIC_TYPE_ID", "CONTROLLED_VOCABULARY_REF");
    let participants = links(root.named("TIER"), "TIER_ID", "PARTICIPANT");

    let mut families: BTreeMap<&str, Vec<(bool, Tier)>> = BTreeMap::new();
    for element in root.named("TIER") {
        let (id, kind) = (element.attribute("TIER_ID"), element.attribute("LINGUISTIC_TYPE_REF"));
        let (mut tier, head) = (Tier::named(id), origin(&parents, id));
        if vocabularies.contains_key(kind) || Tier::named(kind).level == Level::NotSpeech {
            tier.level = Level::NotSpeech;
        }
        tier.speaker = participants
            .get(id)
            .or(participants.get(head))
            .map_or(Tier::named(head).speaker, |it| (*it).into());
        for annotation in
            element.named("ANNOTATION").flat_map(|it| &it.children).filter(|it| !it.name.is_empty())
        {
            let slot = slots.get(origin(&references, annotation.attribute("ANNOTATION_ID")));
            let start = slot.and_then(|slot| times.get(slot)).copied().unwrap_or_default();
            tier.annotations.push((start, annotation.text_of("ANNOTATION_VALUE")));
        }
        families.entry(head).or_default().push((id != head, tier));
    }
    // The head may only number the sentences, or be empty, and leave the words to a tier under it.
    for family in families.values_mut() {
        family.sort_by_cached_key(|(depends, tier)| {
            (tier.words() == 0, tier.level == Level::NotSpeech, *depends, tier.level)
        });
        family.iter_mut().skip(1).for_each(|(_, tier)| tier.level = Level::NotSpeech);
    }
    tiers::transcript(families.into_values().flatten().map(|(_, tier)| tier).collect())
}
