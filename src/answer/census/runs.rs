//! Analyzes soups on all the threads that the budget allows, and delivers the results in order.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    thread,
    time::{Duration, Instant},
};

use crate::{
    analysis::{Depth, KnownClusters},
    answer::analyze::Analysis,
    budget::Budget,
    error::Result,
    request::Soups,
};

/// The work is done in rounds of about this length. After each round, the results are delivered and the number of
/// threads may change.
const ROUND: Duration = Duration::from_millis(200);
/// Limits how many results wait in memory, which matters when soups die at once.
const MAX_RUNS_PER_ROUND: u64 = 4096;
/// The first rounds are short, because what they find lets later ones do less.
const RUNS_IN_FIRST_ROUND: u64 = 64;

/// Calls `deliver` with the `random_seed` and the analysis of each soup but the first `done`, in order. It returns the
/// depth that is enough from then on.
pub fn analyze_all(
    soups: &Soups,
    mut done: u64,
    mut depth: Depth,
    budget: &Budget,
    mut deliver: impl FnMut(u64, &Analysis) -> Result<Depth>,
) -> Result<()> {
    budget.plan_generations(soups.runs);
    budget.count_generations(done);
    let mut known = Vec::<KnownClusters>::new();
    while done < soups.runs {
        let (threads, started, next) = (budget.threads(), Instant::now(), AtomicU64::new(done));
        let end = soups.runs.min(done + done.clamp(RUNS_IN_FIRST_ROUND, MAX_RUNS_PER_ROUND));
        known.resize_with(known.len().max(threads), Default::default);
        let work = |known: &mut KnownClusters, is_main: bool| {
            let (own_budget, mut analyses) = (&budget.for_thread(is_main), Vec::new());
            while let Ok(run) = next.fetch_update(Relaxed, Relaxed, |run| (run < end).then_some(run + 1)) {
                let seed = soups.seed(soups.first_random_seed + run, own_budget);
                let analysis =
                    seed.and_then(|seed| Analysis::for_seed(&seed, &soups.first, depth, known, own_budget));
                if analysis.is_err() || started.elapsed() > ROUND || budget.threads() != threads {
                    next.store(end, Relaxed);
                }
                analyses.push((run, analysis));
            }
            analyses
        };
        let (main, others) = known[..threads].split_at_mut(1);
        // These threads are not from the shared pool, which is for short tasks. If one cannot be spawned, the others do
        // its work.
        let mut analyses = thread::scope(|scope| {
            let spawn = |known| thread::Builder::new().spawn_scoped(scope, || work(known, false)).ok();
            let workers: Vec<_> = others.iter_mut().filter_map(spawn).collect();
            let mut analyses = work(&mut main[0], true);
            for worker in workers {
                analyses.extend(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            analyses
        });
        analyses.sort_unstable_by_key(|&(run, _)| run);
        for (run, analysis) in analyses {
            let random_seed = soups.first_random_seed + run;
            depth = deliver(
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
