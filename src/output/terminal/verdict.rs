//! What the terminal says of a comparison.

use std::path::Path;

use itertools::Itertools;

use super::digest::{changed_options, headed, spot_title};
use super::table;
use crate::experiment::{Comparison, Pair};
use crate::game::Stakes;
use crate::results::Played;
use crate::stats::{Difference, Figure, Tally, Verdict};
use crate::text;

/// The most groups of `--by` that are shown.
const MOST_GROUPS: usize = 20;

struct Report<'a> {
    played: &'a Played,
    comparison: &'a Comparison,
    differences: Vec<(Pair, Difference)>,
    /// Whether payoffs are wins, and so shown in points of a hundred.
    in_points: bool,
}

pub(super) fn tell(played: &Played, folder: &Path) -> String {
    let Played { job, tallied, .. } = played;
    let Some(comparison) = &job.comparison else { return String::new() };
    let differences = tallied.differences(job, &tallied.pairs.whole).collect();
    let report =
        Report { played, comparison, differences, in_points: job.first().stakes == Stakes::Wins };
    let against = if job.first().spots.len() > 1 {
        format!("against {}", comparison.against)
    } else {
        String::new()
    };
    let title = headed(
        job.first(),
        [text::counted(tallied.deals, "deal"), changed_options(job.first(), |_| true), against],
    );
    let newest = comparison.bots.len() - 1;
    let body = match newest {
        1 => report.sentence(0, 1) + &report.pairing(0, 1) + &report.places() + &report.groups(),
        _ => report.ranking(),
    };
    title + &body + &report.worst_deal(0, newest, folder)
}

impl Report<'_> {
    fn find(&self, baseline: usize, bot: usize, place: Option<usize>) -> (&Difference, &Tally) {
        let at = self
            .differences
            .iter()
            .position(|(pair, _)| *pair == Pair { baseline, bot, place })
            .expect("every pair is tallied");
        (&self.differences[at].1, &self.played.tallied.pairs.whole[at])
    }

    /// Shows numbers with their signs, and with the digits that a difference's interval warrants.
    fn rounding(&self, difference: &Difference) -> impl Fn(f64) -> String + use<> {
        let scale = if self.in_points { 100.0 } else { 1.0 };
        let digits = super::digits(difference.half_width().unwrap_or(0.0) * scale);
        move |value| format!("{:+.digits$}", value * scale + 0.0)
    }

    fn unit(&self) -> &'static str {
        if self.in_points { "points of win rate" } else { "of payoff a game" }
    }

    fn confidence(&self) -> String {
        let percent = 100.0 * self.played.tallied.strictness(&self.played.job).confidence();
        let shown = format!("{percent:.*}", super::digits(100.0 - percent));
        format!("{}%", shown.trim_end_matches('0').trim_end_matches('.'))
    }

    fn sentence(&self, baseline: usize, bot: usize) -> String {
        let (difference, bots, unit) =
            (self.find(baseline, bot, None).0, &self.comparison.bots, self.unit());
        let (show, (old, new), sure) =
            (self.rounding(difference), (&bots[baseline], &bots[bot]), self.confidence());
        let Some((low, high)) = difference.interval() else {
            return "Undecided: one deal settles nothing.\n".into();
        };
        let p = match difference.p_value().unwrap_or(1.0) {
            ..0.0001 => "p < 0.0001".into(),
            p => format!("p = {p:.*}", super::digits(p)),
        };
        let decided = |winner, loser, sign: f64| {
            let [low, high] = if sign > 0.0 { [low, high] } else { [-high, -low] }.map(&show);
            format!(
                "{winner} is better than {loser}, by {} {unit} ({sure} sure: {low} to {high}; {p}).\n",
                &show(sign * difference.mean())[1..]
            )
        };
        let is_even =
            |place| self.find(baseline, bot, Some(place)).1.count_where(|lead| lead != 0) == 0;
        match difference.verdict() {
            Verdict::Better => decided(new, old, 1.0),
            Verdict::Worse => decided(old, new, -1.0),
            Verdict::Undecided if (0..self.comparison.places.len()).all(is_even) => {
                format!("Undecided: {new} and {old} did equally well on every deal.\n")
            }
            Verdict::Undecided if !difference.varies() => {
                "Undecided: these deals are too few to show any spread.\n".into()
            }
            Verdict::Undecided => {
                let settle = difference.deals_to_settle().map(|deals| {
                    format!(
                        "About {} deals would settle a difference of that size.\n",
                        roughly(deals)
                    )
                });
                format!(
                    "Undecided: {new} is {} {unit} from {old} ({p}). A difference outside {} to {} is ruled out ({sure} sure).\n{}",
                    show(difference.mean()),
                    show(low),
                    show(high),
                    settle.unwrap_or_default()
                )
            }
        }
    }

    /// What playing the same deals saved, against giving every game a deal of its own.
    fn pairing(&self, baseline: usize, bot: usize) -> String {
        let Played { job, tallied, .. } = self.played;
        let variance = |tally: &Tally| Figure::mean_of(tally).sd().map_or(0.0, |sd| sd * sd);
        let cells = itertools::iproduct!([baseline, bot], 0..self.comparison.places.len())
            .map(|(bot, place)| job.payoff_cell(self.comparison, bot, place));
        let apart: f64 =
            cells.map(|(config, cell)| variance(&tallied.configs[config].whole[cell])).sum();
        match apart / variance(self.find(baseline, bot, None).1) {
            ratio if !ratio.is_finite() => String::new(),
            ..1.05 => "Pairing the deals saved nothing here.\n".into(),
            ratio => format!(
                "Without pairing this would have taken {ratio:.1} times the deals, about {}.\n",
                roughly(ratio * tallied.deals as f64)
            ),
        }
    }

    fn cells(&self, label: String, difference: &Difference) -> Vec<String> {
        let show = self.rounding(difference);
        let interval =
            difference.interval().map(|(low, high)| format!("({} to {})", show(low), show(high)));
        vec![
            label,
            show(difference.mean()),
            interval.unwrap_or_default(),
            difference.verdict().name().into(),
        ]
    }

    fn listing(&self, what: &str, rows: Vec<Vec<String>>) -> String {
        let header = vec![
            what.into(),
            "diff".into(),
            String::new(),
            format!("{} is", self.comparison.bots[1]),
        ];
        if rows.len() < 2 {
            String::new()
        } else {
            format!("\n{}", table([header].into_iter().chain(rows), |column| column == 1))
        }
    }

    fn places(&self) -> String {
        let title = |&place| spot_title(place, self.played.job.first());
        self.listing(
            "place",
            self.comparison
                .places
                .iter()
                .enumerate()
                .map(|(at, place)| self.cells(title(place), self.find(0, 1, Some(at)).0))
                .collect(),
        )
    }

    fn groups(&self) -> String {
        let Played { job, tallied, .. } = self.played;
        let rows = tallied.pairs.groups(&job.first().by).take(MOST_GROUPS).filter_map(
            |((by, value), tallies)| {
                let (metric, (_, overall)) =
                    (&job.first().info().metrics[by], tallied.differences(job, tallies).next()?);
                Some(self.cells(format!("{}={}", metric.name, metric.show(value)), &overall))
            },
        );
        self.listing("deals with", rows.collect())
    }

    fn ranking(&self) -> String {
        let bots = &self.comparison.bots;
        let lead = |bot: usize| if bot == 0 { 0.0 } else { self.find(0, bot, None).0.mean() };
        let order = (0..bots.len()).sorted_by(|&a, &b| lead(b).total_cmp(&lead(a))).collect_vec();
        let beats = |bot: usize, other: usize| {
            bot != other
                && self.find(bot.min(other), bot.max(other), None).0.verdict()
                    == if bot > other { Verdict::Better } else { Verdict::Worse }
        };
        let rows = order.iter().enumerate().map(|(rank, &bot)| {
            let figures = if bot == 0 {
                vec!["0".into(), String::new()]
            } else {
                self.cells(String::new(), self.find(0, bot, None).0)[1..3].into()
            };
            let beaten =
                order.iter().positions(|&other| beats(bot, other)).map(|rank| rank + 1).join(" ");
            [vec![(rank + 1).to_string(), bots[bot].to_string()], figures, vec![beaten]].concat()
        });
        let header = vec![
            "rank".into(),
            "bot".into(),
            format!("from {}", bots[0]),
            String::new(),
            "better than ranks".into(),
        ];
        self.sentence(order[0].min(order[1]), order[0].max(order[1]))
            + "\n"
            + &table([header].into_iter().chain(rows), |column| column == 2)
    }

    fn worst_deal(&self, baseline: usize, bot: usize, folder: &Path) -> String {
        let losses = (0..self.comparison.places.len())
            .filter_map(|place| Some((self.find(baseline, bot, Some(place)).1.min()?, place)));
        let Some(((..0, index), place)) = losses.min() else { return String::new() };
        let replay = |bot: usize| {
            let config = self.played.numbers.config + self.comparison.seatings[bot][place];
            format!(
                "  paiju replay {} --config {config} --index {index}\n",
                text::command_line([folder.to_string_lossy()])
            )
        };
        let (bots, place) = (
            &self.comparison.bots,
            spot_title(self.comparison.places[place], self.played.job.first()),
        );
        format!(
            "\n{} did worst on deal {index}, as {place}. To see it, and then {} in its place:\n{}{}",
            bots[bot],
            bots[baseline],
            replay(bot),
            replay(baseline)
        )
    }
}

/// A count rounded up to two significant digits.
fn roughly(count: f64) -> String {
    let unit = 10f64.powf(count.log10().floor() - 1.0).max(1.0);
    text::count(((count / unit).ceil() * unit) as u64)
}
