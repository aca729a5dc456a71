//! Analyzes soups on all the threads that the budget gives, and hands them on in their order.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use crate::{
    analysis::{Depth, KnownClusters},
    answer::analyze::Analysis,
    budget::{Budget, each_on_a_thread},
    error::Result,
    request::Soups,
};

/// Threads wait for each other at the end of a round, and then the budget may give more or fewer.
const ROUND: Duration = Duration::from_millis(200);
/// Bounds the analyses that are held, where soups die at once.
const MOST_RUNS_PER_ROUND: u64 = 4096;

pub fn analyze_all(
    soups: &Soups,
    depth: Depth,
    budget: &Budget,
    mut take: impl FnMut(u64, &Analysis) -> Result<()>,
) -> Result<()> {
    budget.plan_generations(soups.runs);
    let (mut known, mut done) = (Vec::<KnownClusters>::new(), 0);
    while done < soups.runs {
        let (threads, started, next) = (budget.threads(), Instant::now(), AtomicU64::new(done));
        let end = soups.runs.min(done + MOST_RUNS_PER_ROUND);
        known.resize_with(known.len().max(threads), Default::default);
        let rounds = each_on_a_thread(&mut known[..threads], budget, |known, own_budget| {
            let mut analyses = Vec::new();
            while let Ok(run) = next.fetch_update(Relaxed, Relaxed, |run| (run < end).then_some(run + 1)) {
                let seed = soups.seed(soups.first_random_seed + run, own_budget);
                let analysis =
                    seed.and_then(|seed| Analysis::of_seed(&seed, &soups.first, depth, known, own_budget));
                if analysis.is_err() || started.elapsed() > ROUND || budget.threads() != threads {
                    next.store(end, Relaxed);
                }
                analyses.push((run, analysis));
            }
            analyses
        });
        let mut analyses: Vec<_> = rounds.into_iter().flatten().collect();
        analyses.sort_unstable_by_key(|&(run, _)| run);
        for (run, analysis) in analyses {
            let random_seed = soups.first_random_seed + run;
            take(
                random_seed,
                &analysis
                    .map_err(|error| error.with_hint(&format!("that was at `random_seed` {random_seed}")))?,
            )?;
            budget.count_generations(1);
            done += 1;
        }
    }
    Ok(())
}
