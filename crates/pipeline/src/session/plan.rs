//! From the items to the report. Tasks are asked for in the order in which they matter.

use std::sync::Arc;

use super::scheduler::Scheduler;
use super::{Goal, Halt, Session, Stage};
use crate::clusters::{start_choosing_k, tags};
use crate::network::Network;
use crate::studies::{Studies, pairs, words};
use crate::tasks::{DrawMap, JoinNeighbours, MeasureSupport, Scope, TakeOverview};
use crate::voice::Findings;
use crate::{ChoiceOfK, Part, Problem, Report};

/// A report in the making.
pub struct Plan<'a> {
    pub scheduler: &'a mut Scheduler,
    pub scope: Scope,
    pub report: Report,
    pub network: Option<Arc<Network>>,
}

impl Session {
    pub(super) fn plan_report(&mut self) -> Result<Report, Halt> {
        let items = self.items()?;
        if self.goal == Goal::Report {
            self.unanswerable = Studies::check(&items, &self.settings).err().map(Problem::new);
        }
        let space = self.space(items.texts())?;
        let (scheduler, settings) = (&mut self.scheduler, self.settings.clone());
        let distance = settings.distance.usable_on(&space, space.different());
        let scope = Scope { space: space.id(), distance, seed: settings.seed.into() };
        let wants_clusters = self.goal == Goal::Report && items.can_be_clustered();
        if wants_clusters && settings.k.is_none() && space.points().is_none() {
            // The longest of the tasks that the first result waits for starts first.
            start_choosing_k(scheduler, scope);
        }
        let overview = scheduler.ask(TakeOverview(scope)).ok_or(Stage::Clustering)?;
        let report = Report {
            items,
            settings,
            distance,
            space,
            overview,
            choice: ChoiceOfK::default(),
            solution: Part::NotAsked,
            tags: Vec::new(),
            bonds: Part::NotAsked,
            contexts: Part::NotAsked,
            map: Part::NotAsked,
            joined_tree: Part::NotAsked,
            support: Part::NotAsked,
            passages: Part::NotAsked,
            frequencies: Part::NotAsked,
            studies: Studies::default(),
            findings: Findings::default(),
        };
        let mut plan = Plan {
            scheduler,
            scope,
            network: self.network.clone().filter(|_| report.has_network),
            report,
        };
        if let Some(pair) = self.inspected {
            plan.report.passages = pairs::passages(&mut plan, pair);
            plan.report.bonds = words::bonds(&mut plan, pair);
        }
        if let Some(query) = &self.sought {
            plan.report.contexts = words::contexts(&mut plan, query);
        }
        if wants_clusters {
            plan.cluster_and_study()?;
        } else if self.goal == Goal::Report {
            plan.report.studies = Studies::plan(&mut plan, None);
        }
        let mut report = plan.report;
        if self.goal == Goal::Report && !wants_clusters {
            let wrong_k = report.settings.k.filter(|k| !(1..=report.names.len()).contains(k));
            if let Some(Err(problem)) = wrong_k.map(|k| report.check_k(k)) {
                self.unanswerable = Some(problem);
            }
            report.solution =
                Part::Impossible(format!("Clusters need at least three {}s.", report.noun()));
        }
        if self.unanswerable.is_none() {
            self.unanswerable = report.studies.obstacle(&report.settings).map(Problem::new);
        }
        report.tags = tags::follow(&report, &self.inputs.clusters);
        report.findings = Findings::of(&report);
        Ok(report)
    }
}

impl Plan<'_> {
    /// The first result waits for the solution alone.
    fn cluster_and_study(&mut self) -> Result<(), Halt> {
        let mut solution = self.solve()?;
        self.report.map = Part::awaiting(self.scheduler.ask(DrawMap(self.scope)));
        self.examine(&mut solution);
        self.report.studies = Studies::plan(self, Some(&solution));
        self.report.choice = self.choice_of_k();
        self.report.choice.levels = self.levels();
        let tree = self.scheduler.ask(JoinNeighbours(self.scope));
        self.report.joined_tree = Part::attempting(tree.as_deref().cloned().transpose());
        self.report.support = MeasureSupport::plan(self);
        solution.of_outsiders = self.place_outsiders(&solution);
        self.report.choice.outsiders_by_level = self.place_outsiders_by_level();
        self.report.solution = Part::Ready(solution);
        Ok(())
    }
}
