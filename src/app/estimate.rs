//! The time left, from the pace so far.

use textkin_session::Filling;

/// Workers are still starting and filling their caches before this.
const WARM_UP_SECONDS: f64 = 0.7;

#[derive(Default)]
pub struct Estimate {
    /// When this stretch of work began, and how far it had got.
    start: Option<(f64, Filling)>,
}

impl Estimate {
    /// Call it as work goes on, with `None` in any pause.
    pub fn seconds_left(&mut self, now: f64, progress: Option<Filling>) -> Option<f64> {
        self.start
            .take_if(|(_, start)| progress.is_none_or(|progress| progress.total != start.total));
        let progress = progress.filter(|progress| progress.done > 0)?;
        let &mut (began, start) = self.start.get_or_insert((now, progress));
        let (elapsed, done) = (now - began, progress.done.saturating_sub(start.done));
        (elapsed > WARM_UP_SECONDS && done > 0)
            .then(|| elapsed * (progress.total - progress.done) as f64 / done as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_does_not_count_against_the_pace() {
        let at = |done| Some(Filling { done, total: 100, whole: 100, is_of_all_pairs: true });
        let mut estimate = Estimate::default();
        assert_eq!(estimate.seconds_left(0.0, at(10)), None);
        assert_eq!(estimate.seconds_left(2.0, at(20)), Some(16.0));
        assert_eq!(estimate.seconds_left(3.0, None), None);
        assert_eq!(estimate.seconds_left(60.0, at(20)), None);
        assert_eq!(estimate.seconds_left(61.0, at(40)), Some(3.0));
    }
}
