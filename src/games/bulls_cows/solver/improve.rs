//! Turns any complete tree into the best one, so that the search can stop at any time.
//!
//! Subtrees are replaced by optimal ones, the small ones first and the whole tree last. The table
//! carries the work forward, so this takes hardly longer than solving the root at once. A long
//! search also breaks off now and then to raise its lower bound.

use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::Branch;
use super::costs::{Cost, FORBIDDEN};
use super::search::{Node, Search, Stopped};

/// The largest subtrees that the first pass replaces. Each pass doubles this.
const FIRST_PASS: usize = 48;
/// How long the search goes before its first break. Each stretch is half as long again, so that
/// one of them is long enough even if the table is too small to carry anything over.
const FIRST_STRETCH: Duration = Duration::from_secs(5);

/// Improves `tree` until it is optimal or `deadline` passes. `report` hears each new pair of a lower bound and a tree.
pub(super) fn improve(
    search: &mut Search<'_>,
    root: Node<'_>,
    tree: &mut Branch,
    deadline: Option<Instant>,
    report: &dyn Fn(Cost, &Branch),
) -> Proof {
    let after =
        |time: Duration| Some(deadline.into_iter().fold(Instant::now() + time, Instant::min));
    let (mut stretch, mut done, mut step) = (FIRST_STRETCH, 0, 1);
    let mut lower = search.costs.size_bound(root.secrets.len(), root.made, root.branching);
    search.until = deadline;
    loop {
        lower = lower.max(search.bound_ahead(root).unwrap_or(0));
        report(lower, tree);
        search.until = after(stretch);
        while let Ok(()) = replace(search, root, tree, done + 1..=FIRST_PASS.max(2 * done)) {
            done = FIRST_PASS.max(2 * done);
            if done >= root.secrets.len() {
                return Proof { lower: tree.cost(&search.costs, root.made), finished: true };
            }
            report(lower, tree);
        }

        search.until = after(stretch / 4);
        while let Ok(bound) = search.solve(root, (lower + step).min(FORBIDDEN)) {
            (lower, step) = (lower.max(bound.cost), 2 * step);
            if bound.exact || lower >= FORBIDDEN {
                break;
            }
        }
        (stretch, step, search.until) = (stretch * 3 / 2, step.div_ceil(4), deadline);
        if search.is_stopped() {
            return Proof { lower, finished: false };
        }
    }
}

/// How far a search came.
pub(super) struct Proof {
    /// No tree costs less. It is at least [`FORBIDDEN`] if no tree keeps to the cap.
    pub lower: Cost,
    /// Whether the tree is now the best one, if there is one.
    pub finished: bool,
}

/// Replaces each largest subtree whose number of secrets is in `sizes`. When stopped, it keeps the
/// replacements made.
fn replace(
    search: &Search<'_>,
    node: Node<'_>,
    branch: &mut Branch,
    sizes: RangeInclusive<usize>,
) -> Result<(), Stopped> {
    if node.secrets.len() < *sizes.start() {
        return Ok(());
    }
    if node.secrets.len() <= *sizes.end() {
        let limit = FORBIDDEN.min(branch.cost(&search.costs, node.made) + 1);
        if let Some(best) = search.best_branch(node, limit)? {
            *branch = best;
        }
        return Ok(());
    }
    let guess = branch.guess;
    let below: Vec<_> =
        branch.replies.iter_mut().map(|(reply, below)| (*reply, Mutex::new(below))).collect();
    let replaced = search.each_class(node, guess, |class, child| {
        let (_, below) =
            below.iter().find(|(reply, _)| *reply == class.reply).expect("the tree is complete");
        replace(
            search,
            child,
            &mut below.lock().expect("each class has its own lock"),
            sizes.clone(),
        )
    });
    replaced.map(drop)
}
