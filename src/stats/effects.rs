//! Which of a grid's factors move a figure: main effects and interactions, as in an analysis of variance.
//!
//! The cells of a grid play the same deals, so their errors are correlated by an unknown amount. An idle
//! option even repeats the very same games. Whatever is called clear here allows for that worst case.

use std::collections::HashMap;

use indexmap::IndexMap;
use itertools::Itertools;

use super::distribution::Level;

/// Standard errors in the margin of a 95% interval.
const Z: f64 = 1.96;

/// For each cell of a grid, the position of its value of one factor.
pub(crate) type Factor = Vec<usize>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct MainEffect {
    pub factor: usize,
    /// The values at which the figure is lowest and highest, with the other factors averaged out.
    pub ends: [usize; 2],
    /// The mean difference between those two, with the other factors held.
    pub size: f64,
    /// How far chance may have moved the size, at most.
    pub margin: Option<f64>,
    /// The share of the variance among the cells that it explains beyond the stronger factors.
    pub share: f64,
}

/// What two factors do together beyond the sum of their main effects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Interaction {
    pub factors: [usize; 2],
    /// The share of the variance among the cells that it explains, less what chance would.
    pub share: f64,
    pub is_clear: bool,
}

/// Both lists start with the strongest.
#[derive(Debug)]
pub(crate) struct Effects {
    pub main: Vec<MainEffect>,
    pub interactions: Vec<Interaction>,
}

impl MainEffect {
    pub fn is_clear(&self) -> bool {
        self.margin.is_some_and(|margin| self.size > margin)
    }
}

impl Effects {
    /// Takes each cell's mean, and the margins of the means if all have one. Cells may be missing from the grid.
    pub fn of(means: &[f64], margins: Option<&[f64]>, factors: &[Factor]) -> Self {
        let (cells, grand) = (means.len() as f64, means.iter().sum::<f64>() / means.len() as f64);
        let centred = means.iter().map(|mean| mean - grand).collect_vec();
        let squares = |all: &[f64]| all.iter().map(|own| own * own).sum::<f64>();
        let (total, mut residuals) = (squares(&centred), centred.clone());
        // Equal means may still differ from their mean by rounding.
        let is_flat = means.iter().all_equal();
        let share = |squares: f64| if is_flat { 0.0 } else { (squares / total).clamp(0.0, 1.0) };
        let fits = fit(&mut residuals, factors);

        let main = |(factor, fit): (usize, &IndexMap<usize, f64>)| {
            let ends = fit.iter().minmax_by(|a, b| a.1.total_cmp(b.1)).into_option()?;
            let mut ends = [*ends.0.0, *ends.1.0];
            let sides = matched(factors, factor, ends);
            let at_ends = |all: &[f64]| {
                sides
                    .each_ref()
                    .map(|side| side.iter().map(|&at| all[at]).sum::<f64>() / side.len() as f64)
            };
            let [low, high] = at_ends(means);
            if high < low {
                ends.reverse();
            }
            // The ends are the luckiest of all the pairs of values, which share the 5% (Bonferroni).
            let pairs = (fit.len() * (fit.len() - 1) / 2).max(1) as f64;
            let widening = Level::new(0.05 / pairs).z / Level::usual().z;
            let margin = margins.map(at_ends).map(|[low, high]| widening * low.hypot(high));
            Some(MainEffect {
                factor,
                ends,
                size: if is_flat { 0.0 } else { (high - low).abs() },
                margin,
                share: 0.0,
            })
        };
        let mut main = fits.iter().enumerate().filter_map(main).collect_vec();
        main.sort_by(|a, b| b.size.total_cmp(&a.size));
        let (mut rest, mut stronger, mut before) = (centred, Vec::new(), total);
        for effect in &mut main {
            stronger.push(factors[effect.factor].clone());
            fit(&mut rest, &stronger);
            effect.share = share(before - squares(&rest));
            before = squares(&rest);
        }

        let noise = margins.map(|all| all.iter().map(|own| (own / Z).powi(2)).sum::<f64>() / cells);
        let interaction = |[a, b]: [usize; 2]| {
            let table = averages(factors[a].iter().zip(&factors[b]), &residuals);
            let squares: f64 = table.values().map(|(mean, count)| count * mean * mean).sum();
            let freedom = (table.len() + 1).saturating_sub(fits[a].len() + fits[b].len()) as f64;
            // Chi-squared passes this bound about once in a hundred.
            let bound =
                (freedom + 2.33 * (2.0 * freedom).sqrt() + 3.3) * cells / table.len() as f64;
            let share = share(squares - freedom * noise.unwrap_or(0.0));
            let is_clear = noise.is_some_and(|noise| squares > bound * noise);
            (freedom > 0.0 && share > 1e-9).then_some(Interaction {
                factors: [a, b],
                share,
                is_clear,
            })
        };
        let mut interactions =
            (0..factors.len()).array_combinations().filter_map(interaction).collect_vec();
        interactions.sort_by(|a, b| b.share.total_cmp(&a.share));
        Self { main, interactions }
    }
}

/// The cells at two values of a factor. Where cells are missing, only those count that have a match at the
/// other value, if any has: the fit alone could put a rate's effect above 100 points.
fn matched(factors: &[Factor], factor: usize, ends: [usize; 2]) -> [Vec<usize>; 2] {
    let others = |at: usize| {
        factors
            .iter()
            .enumerate()
            .filter(|&(own, _)| own != factor)
            .map(|(_, own)| own[at])
            .collect_vec()
    };
    let sides =
        ends.map(|end| factors[factor].iter().positions(|&value| value == end).collect_vec());
    let high: HashMap<_, _> = sides[1].iter().map(|&at| (others(at), at)).collect();
    let pairs = sides[0].iter().filter_map(|&at| Some((at, *high.get(&others(at))?)));
    match pairs.unzip::<_, _, Vec<_>, Vec<_>>() {
        (low, _) if low.is_empty() => sides,
        pairs => pairs.into(),
    }
}

/// For each key, the mean of its values and how many there are.
fn averages<K: Eq + std::hash::Hash>(
    keys: impl Iterator<Item = K>,
    values: &[f64],
) -> IndexMap<K, (f64, f64)> {
    let mut sums = IndexMap::<K, (f64, f64)>::new();
    for (key, value) in keys.zip(values) {
        let (sum, count) = sums.entry(key).or_default();
        (*sum, *count) = (*sum + value, *count + 1.0);
    }
    sums.values_mut().for_each(|(sum, count)| *sum /= *count);
    sums
}

/// Fits a term for each value of each factor by least squares, and takes the fit off `residuals`. A full grid
/// needs one round. Where cells are missing, the factors are fitted in turn until they settle (backfitting).
fn fit(residuals: &mut [f64], factors: &[Factor]) -> Vec<IndexMap<usize, f64>> {
    const MOST_ROUNDS: usize = 100;
    let scale = residuals.iter().fold(0.0, |most, own| own.abs().max(most));
    let mut fits = vec![IndexMap::new(); factors.len()];
    for _ in 0..MOST_ROUNDS {
        let mut moved = 0f64;
        for (factor, fit) in factors.iter().zip(&mut fits) {
            let steps = averages(factor.iter().copied(), residuals);
            residuals.iter_mut().zip(factor).for_each(|(own, value)| *own -= steps[value].0);
            for (value, (step, _)) in steps {
                *fit.entry(value).or_default() += step;
                moved = moved.max(step.abs());
            }
        }
        if moved <= 1e-9 * scale {
            break;
        }
    }
    fits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Stream;

    /// The effects in a grid of 4 × 5 × 2 × 2 cells, less those for which `figure` has no value.
    fn effects(margin: f64, mut figure: impl FnMut(&[usize]) -> Option<f64>) -> Effects {
        let cells = [4, 5, 2, 2].into_iter().map(|values| 0..values).multi_cartesian_product();
        let (means, cells): (Vec<_>, Vec<_>) =
            cells.filter_map(|cell| Some((figure(&cell)?, cell))).unzip();
        let factors = (0..4).map(|at| cells.iter().map(|cell| cell[at]).collect()).collect_vec();
        Effects::of(&means, Some(&vec![margin; means.len()]), &factors)
    }

    #[test]
    fn planted_effects_are_found_with_their_sizes_and_shares() {
        let found = effects(1.0, |cell| Some((10 * cell[1] + 8 * (cell[2] & cell[3])) as f64));
        let main = found.main.iter().map(|one| (one.factor, one.size, one.is_clear()));
        assert_eq!(
            main.collect_vec(),
            [(1, 40.0, true), (2, 4.0, true), (3, 4.0, true), (0, 0.0, false)]
        );
        assert_eq!(found.main[0].ends, [0, 4]);
        // The variances are 200 for the strong factor, and 4 for each part of the pair.
        assert!((found.main[0].share - 200.0 / 212.0).abs() < 1e-9);
        let [pair] = found.interactions[..] else { panic!("{found:?}") };
        assert!(pair.factors == [2, 3] && pair.is_clear && (pair.share - 4.0 / 212.0).abs() < 1e-4);
    }

    #[test]
    fn missing_cells_do_not_lend_one_factor_s_effect_to_another() {
        let found = effects(0.1, |cell| (cell[0] <= cell[1]).then_some(10.0 * cell[1] as f64));
        assert!((found.main[0].size - 40.0).abs() < 1e-6 && found.main[1].size < 1e-6, "{found:?}");
        assert!(found.interactions.is_empty());
    }

    #[test]
    fn in_a_triangle_no_effect_passes_the_range_and_the_shares_stay_within_the_whole() {
        let found = effects(0.1, |cell| {
            (cell[0] <= cell[1]).then_some(if 2 * cell[0] < cell[1] { 100.0 } else { 0.0 })
        });
        assert!(
            found.main.iter().all(|one| one.size <= 100.0) && found.main[0].size == 100.0,
            "{found:?}"
        );
        let shares = found
            .main
            .iter()
            .map(|one| one.share)
            .chain(found.interactions.iter().map(|one| one.share));
        assert!((shares.sum::<f64>() - 1.0).abs() < 1e-3, "{found:?}");
    }

    #[test]
    fn the_luckiest_of_many_idle_values_is_seldom_called_clear() {
        let mut stream = Stream::for_deals(1, "test");
        let mut normal = || (0..12).map(|_| stream.below(1001) as f64 / 1000.0).sum::<f64>() - 6.0;
        let is_clear = |_: &u32| {
            Effects::of(&[(); 30].map(|()| normal()), Some(&[Z; 30]), &[(0..30).collect()]).main[0]
                .is_clear()
        };
        assert!((0..1000).filter(is_clear).count() < 50);
    }

    #[test]
    fn chance_is_seldom_called_clear_even_if_cells_repeat_the_same_games() {
        let mut stream = Stream::for_deals(1, "test");
        let mut normal = || (0..12).map(|_| stream.below(1001) as f64 / 1000.0).sum::<f64>() - 6.0;
        let (mut main, mut pairs) = (0, 0);
        for _ in 0..1000 {
            let noise = [(); 4].map(|()| normal());
            let found = effects(Z, |cell| Some(noise[2 * cell[2] + cell[3]]));
            main += found.main.iter().filter(|one| one.is_clear()).count();
            pairs += found.interactions.iter().filter(|one| one.is_clear).count();
        }
        assert!(main < 50 && pairs < 25, "{main} {pairs}");
    }
}
