//! What must be said about a folder's results as a whole.

use indexmap::IndexMap;

use super::rounding::{digits, fixed};
use super::{Wording, phrase};
use crate::game::Lang;
use crate::runner::JobResult;
use crate::store::Manifest;
use crate::text;

/// The most rows, below a header, that a spreadsheet keeps.
const SPREADSHEET_ROWS: u64 = 1_048_575;

#[derive(Default)]
pub struct Remarks {
    /// The bots that have changed, each with the deals that an earlier version played.
    changed_bots: Vec<(String, u64)>,
    is_shard: bool,
    games: IndexMap<&'static str, GameCounts>,
    /// The jobs that reached their cap with an interval wider than `--precision` asks.
    imprecise: u64,
    /// The jobs in which no deal passed `--given`.
    empty: u64,
}

#[derive(Default)]
struct GameCounts {
    played: u64,
    unfinished: u64,
    /// The option that cut those off.
    limit: &'static str,
    /// The games that a bot's fault ended.
    faults: u64,
    rows: u64,
    /// The games that `--where` was applied to, and how many of them passed.
    tested: u64,
    passed: u64,
}

/// "12 of 4,000 games (0.30%)".
fn part(some: u64, all: u64, lang: Lang) -> String {
    let percent = 100.0 * some as f64 / all as f64;
    let share = fixed(percent, digits(percent.min(100.0 - percent)));
    phrase!(
        lang,
        "{some} of {all} ({share}%)",
        some = text::count(some),
        all = lang.counted(all, "game"),
        share
    )
}

impl Remarks {
    pub fn new(manifest: &Manifest) -> Self {
        Self {
            changed_bots: manifest
                .bot_versions
                .mixed()
                .map(|(bot, deals)| (bot.to_string(), deals))
                .collect(),
            is_shard: manifest.shard.is_some(),
            ..Self::default()
        }
    }

    pub fn add(&mut self, JobResult { job, tallies, .. }: &JobResult) {
        self.imprecise += u64::from(tallies.deals == job.deals && tallies.lacks_precision(job));
        self.empty += u64::from(tallies.passed() == 0);
        let counts = self.games.entry(job.first().info().name).or_default();
        let games = tallies.passed() * job.configs.len() as u64;
        counts.played += games;
        counts.rows += tallies.rows;
        if job.first().rows.as_ref().is_some_and(|conditions| !conditions.is_empty()) {
            (counts.tested, counts.passed) = (counts.tested + games, counts.passed + tallies.rows);
        }
        let games_with = |metric: usize| -> u64 {
            tallies.configs.iter().map(|one| one.whole[metric].count_where(|held| held == 1)).sum()
        };
        if let Some((metric, limit)) = job.first().unfinished() {
            (counts.unfinished, counts.limit) = (counts.unfinished + games_with(metric), limit);
        }
        counts.faults += job.first().fault_metric().map_or(0, games_with);
    }

    /// What even a quiet run must tell.
    pub fn warnings(&self, lang: Lang) -> Vec<String> {
        let changed = |(bot, deals): &(String, u64)| {
            phrase!(
                lang,
                "{bot} has changed, or a file that it is given has, and an earlier version played {count} of the deals. To play them all with one version, start afresh with --force",
                bot,
                count = text::count(*deals)
            )
        };
        let mut warnings = Vec::from_iter(self.changed_bots.iter().map(changed));
        // A shard's counts are only a part, so they are left for `merge` to tell.
        let games = self.games.iter().filter(|_| !self.is_shard);
        for (game, &GameCounts { played, unfinished, limit, faults, rows, .. }) in games {
            warnings.extend((faults > 0).then(|| {
                phrase!(
                    lang,
                    "in {game}, a bot's fault ended {games}",
                    game,
                    games = part(faults, played, lang)
                )
            }));
            warnings.extend((unfinished > 0).then(|| {
                phrase!(lang, "in {game}, {limit} cut off {games}. Nobody won those, and their lengths are cut short: to see them end, raise it with --set {limit}=N", game, limit, games = part(unfinished, played, lang))
            }));
            warnings.extend((rows > SPREADSHEET_ROWS).then(|| {
                let (rows, limit) = (text::count(rows), text::count(SPREADSHEET_ROWS));
                phrase!(lang, "games-{game}.csv has {rows} rows and a spreadsheet keeps only {limit}: use pandas, or narrow it with --where", game, rows, limit)
            }));
        }
        warnings.extend((self.empty > 0 && !self.is_shard).then(|| match self.empty {
            1 => phrase!(lang, "no deal passed --given: raise -n, or loosen it"),
            count => phrase!(
                lang,
                "no deal passed --given in {count} cells: raise -n, or loosen it",
                count = text::count(count)
            ),
        }));
        warnings.extend((self.imprecise > 0).then(|| {
            let count = text::count(self.imprecise);
            phrase!(
                lang,
                "{count} of the intervals fell short of --precision within -n deals: raise -n",
                count
            )
        }));
        warnings
    }

    /// For each game with `--where`, how many of its games passed.
    pub fn matches(&self, lang: Lang) -> impl Iterator<Item = String> {
        self.games.iter().filter(|(_, counts)| counts.tested > 0).map(move |(game, counts)| {
            let games = part(counts.passed, counts.tested, lang);
            phrase!(lang, "--where matched {games}, which are in games-{game}.csv. The figures are of all the games.", games, game)
        })
    }
}
