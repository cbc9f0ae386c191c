//! What `tune` tried, and what its confirmation says of the result.

use itertools::{Itertools, chain};

use super::rounding::{percent, rounded};
use super::setup::Setup;
use super::{TextTable, Title, Wording, clearly, phrase};
use crate::error::{Error, Result};
use crate::experiment::tuning::{Aim, Target};
use crate::game::{GameInfo, Lang};
use crate::runner::JobResult;
use crate::runner::tuning::{FEW_VALUES, Stage, Trial};
use crate::stats::{Figure, Influence, Verdict};
use crate::store::{FolderReader, TuningRecord};
use crate::text;

/// The most values of a choice whose influence is measured. The commonest are taken.
const MOST_CHOICES: usize = 32;

pub struct TuningWords {
    record: TuningRecord,
    game: &'static GameInfo,
    /// `None` for a bot.
    target: Option<Target>,
    confirmation: Option<JobResult>,
    lang: Lang,
}

/// The values that a parameter had in each round of the search.
pub struct Path {
    pub title: String,
    /// For each round: its number, and the mean, the least and the greatest value.
    pub rounds: Vec<[f64; 4]>,
    pub unit: &'static str,
}

impl TuningWords {
    /// `None` if the folder is not that of `tune`.
    pub fn of(stored: &FolderReader, lang: Lang) -> Result<Option<Self>> {
        let Some(record) = stored.manifest.tuning.clone() else { return Ok(None) };
        let unreadable = Error::reading(&stored.path);
        let game = stored.registry.game(&record.request.shared.games[0]).map_err(&unreadable)?.info;
        let target = Target::read(&record.request, game).map_err(unreadable)?;
        Ok(Some(Self { record, game, target, confirmation: None, lang }))
    }

    /// Takes in the folder's one job, if it is finished.
    pub fn confirm(&mut self, result: &JobResult) {
        self.confirmation = result.tallies.is_finished(&result.job).then(|| result.clone());
    }

    pub fn title(&self) -> Title {
        let (record, request, lang) = (&self.record, &self.record.request, self.lang);
        let subject = match &request.target {
            Some(target) => phrase!(lang, "tuning the rules for {target}", target),
            None => phrase!(lang, "tuning {bot}", bot = request.shared.bots.join(" ")),
        };
        let trials = lang.counted(self.played().count() as u64, "trial");
        let tried = phrase!(
            lang,
            "{trials} of {games} in all",
            trials,
            games = lang.counted(record.games(), "game")
        );
        Title::new(self.game, [subject, tried], lang)
    }

    /// The rules and the bots are those of the confirmation.
    pub fn setup(&self) -> Setup {
        let of = |result: &JobResult| Setup::of(&result.job.configs, |_| false, self.lang);
        self.confirmation.as_ref().map_or(Setup::of_game(self.game), of)
    }

    fn played(&self) -> impl Iterator<Item = &Trial> {
        self.record.trials.iter().filter(|trial| trial.skipped.is_none())
    }

    /// The trials of the search that have a score, round by round.
    fn rounds(&self) -> Vec<Vec<&Trial>> {
        let trials =
            self.played().filter(|trial| trial.stage == Stage::Search && trial.score().is_some());
        trials.chunk_by(|trial| trial.round).into_iter().map(|(_, round)| round.collect()).collect()
    }

    /// A parameter's value in each of some trials, if all are numbers.
    fn numbers(trials: &[&Trial], parameter: usize) -> Option<Vec<f64>> {
        trials.iter().map(|trial| text::decimal(&trial.setting[parameter])).collect()
    }

    /// The score is fitted by a line in a parameter's number that may bend twice, or by a level for each of its values.
    fn influence(&self, parameter: usize) -> Influence {
        let rounds = self.rounds();
        let (sizes, trials) = (rounds.iter().map(Vec::len).collect_vec(), rounds.concat());
        let values = trials.iter().map(|trial| &trial.setting[parameter]);
        let counts =
            values.clone().counts().into_iter().sorted_by_key(|&(value, count)| (!count, value));
        let terms = match Self::numbers(&trials, parameter)
            .filter(|_| counts.len() as u64 > FEW_VALUES)
        {
            Some(numbers) => {
                let sorted = numbers.iter().copied().sorted_by(f64::total_cmp).collect_vec();
                let above = |bend: f64| numbers.iter().map(|own| (own - bend).max(0.0)).collect();
                (0..3).map(|third| above(sorted[third * sorted.len() / 3])).collect()
            }
            None => {
                let has = |value| values.clone().map(|own| f64::from(own == value)).collect();
                counts.take(MOST_CHOICES).map(|(value, _)| has(value)).collect()
            }
        };
        Influence::of(&trials.iter().filter_map(|trial| trial.score()).collect_vec(), terms, &sizes)
    }

    /// The parameters, with those first that mattered most.
    pub fn table(&self) -> TextTable {
        let lang = self.lang;
        let all = (0..self.record.parameters.len()).map(|at| (at, self.influence(at)));
        let row = |(at, influence): (usize, Influence)| {
            let (name, start) = &self.record.parameters[at];
            vec![
                name.clone(),
                start.clone().unwrap_or(phrase!(lang, "its own")),
                self.record
                    .tuned
                    .as_ref()
                    .map(|tuned| tuned.setting[at].clone())
                    .unwrap_or_default(),
                percent(influence.share),
                clearly(influence.is_clear, lang),
            ]
        };
        let what = if self.target.is_some() {
            phrase!(lang, "option")
        } else {
            phrase!(lang, "parameter")
        };
        let score = self.record.metrics.first().map_or("", String::as_str);
        TextTable {
            title: Some(phrase!(lang, "What was varied")),
            header: vec![
                what,
                phrase!(lang, "start"),
                phrase!(lang, "tuned"),
                phrase!(lang, "explains"),
                phrase!(lang, "mattered"),
            ],
            rows: all.sorted_by(|a, b| b.1.share.total_cmp(&a.1.share)).map(row).collect(),
            right: 1..4,
            more: Some(phrase!(
                lang,
                "Each explains that share of how {score} differed among trials of the same deals",
                score = if self.target.is_some() { score } else { lang.word(score) }
            )),
            ..TextTable::default()
        }
    }

    /// For words, the path is the share of the trials that had the one of the last trial or the tuned one.
    pub fn paths(&self) -> Vec<Path> {
        let (rounds, record) = (self.rounds(), &self.record);
        let trials = rounds.concat();
        let Some(last) = trials.last() else { return Vec::new() };
        let setting = record.tuned.as_ref().map_or(&last.setting, |tuned| &tuned.setting);
        let path = |(at, (name, _)): (usize, &(String, _))| {
            let has_numbers = Self::numbers(&trials, at).is_some();
            let point = |round: &Vec<&Trial>| {
                let share = |trial: &&Trial| 100.0 * f64::from(trial.setting[at] == setting[at]);
                let numbers = Self::numbers(round, at).filter(|_| has_numbers);
                let values = numbers.unwrap_or_else(|| round.iter().map(share).collect());
                let mean = values.iter().sum::<f64>() / values.len() as f64;
                let ends = values.into_iter().minmax().into_option().filter(|_| has_numbers);
                let (least, most) = ends.unwrap_or((mean, mean));
                [round[0].round as f64, mean, least, most]
            };
            let (title, unit) = match has_numbers {
                true => (
                    phrase!(self.lang, "{name}: the mean and the range of the values tried", name),
                    "",
                ),
                false => (
                    phrase!(
                        self.lang,
                        "{name}: the share of trials with {value}",
                        name,
                        value = setting[at]
                    ),
                    "%",
                ),
            };
            Path { title, rounds: rounds.iter().map(point).collect(), unit }
        };
        record.parameters.iter().enumerate().map(path).collect()
    }

    /// How many settings could not be played, if there were any.
    pub fn skipped(&self) -> Option<String> {
        let mut impossible = self.record.trials.iter().filter(|trial| trial.skipped.is_some());
        let count = impossible.clone().map(|trial| &trial.setting).unique().count() as u64;
        let why = impossible.next()?.skipped.as_ref()?.trim_end_matches('.');
        let settings = self.lang.counted(count, "setting");
        Some(phrase!(
            self.lang,
            "Skipped as impossible: {settings}. For one, {why}.",
            settings,
            why
        ))
    }

    /// What the confirmation says. The first sentence is the verdict.
    pub fn outcome(&self) -> Vec<String> {
        let lang = self.lang;
        let is_flat = |round: &Vec<&Trial>| round.iter().map(|trial| trial.score()).all_equal();
        match (&self.confirmation, &self.target) {
            (None, _) => vec![phrase!(lang, "Nothing is confirmed yet.")],
            (Some(result), _) if result.tallies.passed() == 0 => {
                vec![phrase!(
                    lang,
                    "Tuning found nothing: no deal of the confirmation passed --given."
                )]
            }
            (Some(result), None)
                if verdict(result) == Some(Verdict::Undecided)
                    && self.rounds().iter().all(is_flat) =>
            {
                vec![phrase!(
                    lang,
                    "Tuning found nothing: no value that was tried changed the payoff."
                )]
            }
            (Some(result), None) => vec![of_bot(result, lang)],
            (Some(result), Some(target)) => of_rules(result, target, lang),
        }
    }

    /// What to call the tuned bot or options, and their words, once they have been confirmed or not.
    pub fn answer(&self) -> Option<(String, String)> {
        let (tuned, result) = self.record.tuned.as_ref().zip(self.confirmation.as_ref())?;
        let label = match self.target {
            _ if result.tallies.passed() == 0 => return None,
            Some(_) => phrase!(self.lang, "The tuned options:"),
            None if verdict(result) == Some(Verdict::Better) => {
                phrase!(self.lang, "The tuned bot:")
            }
            None => phrase!(self.lang, "The tuned bot, which is not confirmed:"),
        };
        Some((label, text::command_line(&tuned.words)))
    }
}

fn verdict(JobResult { job, tallies, .. }: &JobResult) -> Option<Verdict> {
    tallies.differences(job, &tallies.pairs.whole).next().map(|(_, all)| all.verdict())
}

fn of_bot(result: &JobResult, lang: Lang) -> String {
    let deals = lang.counted(result.tallies.passed(), "deal");
    match verdict(result) {
        Some(Verdict::Better) => phrase!(
            lang,
            "Tuning found a better bot: it is confirmed on {deals} that the search never saw.",
            deals
        ),
        Some(Verdict::Worse) => phrase!(
            lang,
            "Tuning found nothing: on {deals} that the search never saw, the tuned bot is worse than the starting one. Keep the starting bot.",
            deals
        ),
        _ => phrase!(
            lang,
            "Tuning found nothing: on {deals} that the search never saw, the tuned bot cannot be told from the starting one. Keep the starting bot, or try a larger -n or other ranges.",
            deals
        ),
    }
}

fn of_rules(result: &JobResult, target: &Target, lang: Lang) -> Vec<String> {
    let Some(run) = result.configurations().next() else { return Vec::new() };
    let figure = |(_, name): &(_, String)| run.whole().metric(run.config.metric(name)?);
    let figures = target.metrics.iter().map(figure).collect_vec();
    let means = figures.iter().map(|figure| figure.as_ref()?.mean()).collect_vec();
    let shown = |at: usize| {
        let value = figures[at].as_ref().and_then(|figure| rounded(figure, lang));
        let value = value.map_or(phrase!(lang, "not reported"), |parts| parts.join(" "));
        phrase!(lang, "{name} is {value}", name = target.metrics[at].1, value = value.trim_end())
    };
    let holds =
        target.requirements.iter().map(|own| target.shortfall(own, &means) < 0.0).collect_vec();
    let reaches = |value: f64| {
        figures[0]
            .as_ref()
            .and_then(Figure::interval)
            .is_some_and(|(low, high)| (low..=high).contains(&value))
    };
    let deals = lang.counted(run.whole().games(), "deal");
    let fresh =
        phrase!(lang, "on {deals} that the search never saw, {figure}", deals, figure = shown(0));
    let aimed = match target.aim {
        _ if holds.contains(&false) => phrase!(
            lang,
            "No setting was found that meets all that is required. With the nearest, {fresh}.",
            fresh
        ),
        Aim::Value(value) if reaches(value) => {
            phrase!(lang, "The target is met, as far as these games can tell: {fresh}.", fresh)
        }
        Aim::Value(value) => phrase!(
            lang,
            "No setting was found that meets the target of {value}. With the nearest, {fresh}.",
            value,
            fresh
        ),
        Aim::Min | Aim::Max => phrase!(lang, "With the best setting found, {fresh}.", fresh),
    };
    let required = target.requirements.iter().zip(holds).map(|(requirement, holds)| {
        let named = target
            .metrics
            .iter()
            .positions(|(variable, _)| requirement.variables().contains(variable));
        let name = match holds {
            true => phrase!(lang, "{requirement} holds", requirement),
            false => phrase!(lang, "{requirement} does not hold", requirement),
        };
        match lang.commas(named.map(shown)) {
            facts if facts.is_empty() => phrase!(lang, "{summary}.", summary = name),
            meaning => phrase!(lang, "{name}: {meaning}.", name, meaning),
        }
    });
    chain!([aimed], required).collect()
}
