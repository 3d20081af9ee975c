//! The groups in words, tables and JSON.

use serde_json::{Value, json};
use textkin_studies::Results;
use textkin_studies::questions::groups::{Across, Group, Groups};

use super::{Column, Told};
use crate::figure::USUAL_ACROSS_GROUPS;
use crate::json::{agreement, chance, list};
use crate::words::{capitalised, counted, number, some_of};
use crate::{
    About, Block, Blocks, Cell, Figure, Findings, KAPPA_HEADINGS, KappaRow, Paragraph, Question,
    Remedy, kappa_cells,
};

impl Told for Groups {
    const ABOUT: About = About {
        tab: (Question::HowSure, 4),
        id: "groups",
        title: "Groups",
        heading: "Do the clusters repeat from group to group?",
        explanation: "Cluster within each value of a label, such as each language, and compare the outcomes.",
    };

    fn is_called_for(report: &Results) -> bool {
        report.settings.group_by.is_some()
    }

    fn show(&self, report: &Results, page: &mut Blocks) {
        page.heading(
            &format!("Groups by “{}”, each split into {}", self.column, self.k),
            "Each group is clustered on its own. Fleiss’ κ says how far the methods agree there.",
        );
        let groups = self.groups.iter().enumerate();
        page.choice(
            "Group",
            groups.map(|(place, group)| within(report, place, group)).collect(),
            0,
        );
        let rows = self.groups.iter().map(|group| {
            let name_and_size = [group.name.clone().into(), Cell::Count(group.members.len())];
            name_and_size.into_iter().chain(kappa_cells(&group.agreement.fleiss)).collect()
        });
        let head = [&["Group", "Members"], &KAPPA_HEADINGS[..]].concat();
        page.table("Fleiss’ kappa among the methods in each group", &head, rows.collect());

        page.heading("Across the groups", "");
        if self.shared_names.is_empty() {
            return page.say(
                "Groups can be compared only if they hold the same documents under the same file names, as translations do.",
            );
        }
        page.say(format!(
            "The groups are compared on the {} that all of them have. Each is clustered on its own; Fleiss’ κ says how far they agree.",
            counted(self.shared_names.len(), "file name")
        ));
        if !self.unshared.is_empty() {
            page.say(format!(
                "That leaves out {}, which some group lacks.",
                counted(self.unshared.len(), report.noun())
            ));
            page.table(
                "Left out of the comparison",
                &["Left out"],
                vec![vec![Cell::Documents(report.ids_at(&self.unshared))]],
            );
        }
        across(self, false, page);
        page.heading(
            "When the whole set is clustered",
            "With more clusters than groups, a clustering of everything splits some groups. Does it split them alike?",
        );
        if self.whole.is_empty() {
            let k = (2 * self.groups.len()).min(report.different);
            page.offer("", &[Remedy::WholeSet { k, group_k: self.k }]);
        } else {
            across(self, true, page);
        }
    }

    fn to_json(groups: Option<&Self>, _: &Results) -> Value {
        let across = |across: &Across| {
            json!({
                "method": across.method.id(),
                "fleiss": across.agreement.fleiss.value,
                "fleiss_chance": chance(&across.agreement.fleiss),
                "matched_labels": across.agreement.matched,
            })
        };
        json!({ "groups": groups.map(|groups| json!({
            "column": groups.column,
            "k": groups.k,
            "groups": list(&groups.groups, |group| json!({
                "name": group.name,
                "members": group.members,
                "labels": group.agreement.consensus,
                "matched_labels": group.agreement.matched,
                "agreement": agreement(Some(&group.agreement)),
            })),
            "too_small": groups.too_small,
            "shared_names": list(&groups.shared_names, |name| json!(name.to_lowercase())),
            "unshared": groups.unshared,
            "across_alone": list(&groups.within, across),
            "across_together": list(&groups.whole, across),
            "strays": groups.strays,
        })) })
    }

    fn tell(&self, _: &Results, findings: &mut Findings) {
        if !self.too_small.is_empty() {
            let names = some_of(&self.too_small);
            findings.note(format!(
                "Too small for {} clusters, and so left out of the groups: {names}.",
                self.k
            ));
        }
    }

    fn describe(&self, _: &Results, paragraph: &mut Paragraph) {
        let left_out = match self.too_small.len() {
            0 => String::new(),
            count => format!(" (leaving out {} too small for that)", number(count)),
        };
        let across = match self.shared_names.len() {
            0 => String::new(),
            count => format!(
                ", and Fleiss’ κ across the groups was taken on the {} that all of them share",
                counted(count, "file name")
            ),
        };
        paragraph.say(format!(
            "Each of {} by “{}” was also split into {} on its own{left_out}{across}.",
            counted(self.groups.len(), "group"),
            self.column,
            counted(self.k, "cluster")
        ));
        if !self.unshared.is_empty() {
            paragraph.say(format!(
                "That comparison left out {} whose names some group lacks.",
                number(self.unshared.len())
            ));
        }
        if !self.whole.is_empty() {
            paragraph.say("Fleiss’ κ across the groups was also taken on each method’s clustering of the whole set.".to_owned());
        }
    }

    fn columns(&self, report: &Results) -> Vec<Column> {
        let mut within = vec![None; report.len()];
        for group in &self.groups {
            for (&member, &cluster) in group.members.iter().zip(&group.agreement.consensus) {
                within[member] = Some(cluster);
            }
        }
        vec![("cluster_within_group", within)]
    }

    fn kappas<'a>(&'a self, _: &Results) -> Vec<KappaRow<'a>> {
        let row =
            |study, of, kappa| KappaRow { names: [study, "fleiss", of, ""], kappa, indices: None };
        let mut rows = Vec::new();
        for group in &self.groups {
            rows.push(row("within-group", &group.name, &group.agreement.fleiss));
        }
        for (study, all) in
            [("across-groups-alone", &self.within), ("across-groups-together", &self.whole)]
        {
            rows.extend(
                all.iter().map(|across| row(study, across.method.id(), &across.agreement.fleiss)),
            );
        }
        rows
    }
}

/// Rows that start with `names` and go on with each solution's cluster.
fn strips_as_rows(names: impl Iterator<Item = Cell>, solutions: &[Vec<usize>]) -> Vec<Vec<Cell>> {
    let row = |(place, name): (usize, Cell)| {
        [name]
            .into_iter()
            .chain(solutions.iter().map(|labels| Cell::ClusterOfGroup(labels[place])))
            .collect()
    };
    names.enumerate().map(row).collect()
}

fn within(report: &Results, place: usize, group: &Group) -> (String, Blocks) {
    let noun = capitalised(report.noun());
    let mut head = vec![&*noun];
    head.extend(report.settings.methods().into_iter().map(|method| -> &str { method.title() }));
    let members = report.ids_at(&group.members).into_iter().map(Cell::Document);
    let blocks = Blocks::of(|page| {
        page.figure(Figure::WithinGroup(place));
        page.folded_table(
            "Clusters in the group",
            &head,
            strips_as_rows(members, &group.agreement.matched),
        );
    });
    (group.name.clone(), blocks)
}

fn across(study: &Groups, whole: bool, page: &mut Blocks) {
    let all = if whole { &study.whole } else { &study.within };
    let head: Vec<&str> =
        ["File"].into_iter().chain(study.groups.iter().map(|group| &*group.name)).collect();
    let option = |Across { method, agreement }: &Across| {
        let names = study.shared_names.iter().map(|name| name.clone().into());
        let blocks = Blocks::of(|page| {
            page.figure(Figure::AcrossGroups { method: *method, whole });
            page.folded_table(
                "Clusters across groups",
                &head,
                strips_as_rows(names, &agreement.matched),
            );
            if !whole {
                let panels = study.groups.iter().enumerate().map(|(place, group)| {
                    (
                        group.name.clone(),
                        Blocks::of(|page| page.figure(Figure::WithinAndAcross(place, *method))),
                    )
                });
                let both = Blocks::of(|page| page.choice("Group", panels.collect(), 0));
                page.0.push(Block::Fold("Both as one figure".to_owned(), both));
            }
        });
        (method.title().to_owned(), blocks)
    };
    let usual = all.iter().position(|across| across.method == USUAL_ACROSS_GROUPS);
    page.choice("Method", all.iter().map(option).collect(), usual.unwrap_or(0));

    let mut head = [&["Method"], &KAPPA_HEADINGS[..]].concat();
    head.extend(whole.then_some("In another group’s cluster"));
    let rows = all.iter().zip(&study.strays).map(|(across, &strays)| {
        let mut row = vec![across.method.title().into()];
        row.extend(kappa_cells(&across.agreement.fleiss));
        row.extend(whole.then_some(Cell::Count(strays)));
        row
    });
    page.table("Fleiss’ kappa across the groups", &head, rows.collect());
}
