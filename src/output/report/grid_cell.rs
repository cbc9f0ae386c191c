//! What a grid keeps of each of its configurations or comparisons.

use itertools::chain;

use super::charts::{self, Estimate};
use crate::experiment::Config;
use crate::game::{Lang, Value};
use crate::output::csv::columns::params_of;
use crate::output::wording::names::{capitalised, place_title};
use crate::output::wording::overview::Varying;
use crate::output::wording::verdict::Verdicts;
use crate::output::wording::{Wording, figures, phrase};
use crate::runner::{ConfigResult, JobResult};
use crate::stats::Verdict;

/// The most seatings of comparisons that are kept to name their bots.
pub(super) const MOST_SEATINGS: usize = 100;

/// Something that may tell configurations apart.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Variable {
    Option(&'static str),
    /// A bot's parameter, with its place.
    Parameter(String),
    /// The bot of a place, with the place's name as it is typed and as it is shown.
    Place(String, String),
    Bots,
    Opponents,
    Deals,
}

impl Variable {
    pub fn name(&self) -> &str {
        match self {
            Self::Option(name) => name,
            Self::Parameter(name) | Self::Place(name, _) => name,
            Self::Bots => "bots",
            Self::Opponents => "against",
            Self::Deals => "deals",
        }
    }

    pub fn is_parameter(&self) -> bool {
        matches!(self, Self::Parameter(_))
    }

    pub fn is_place(&self) -> bool {
        matches!(self, Self::Place(..))
    }
}

/// What is kept of one configuration, or of one comparison.
#[derive(Clone)]
pub(super) struct GridCell {
    pub values: Vec<(Variable, Value)>,
    /// Each figure's name and unit.
    pub estimates: Vec<(String, &'static str, Estimate)>,
    pub configuration: ConfigResult,
    /// Of a comparison: the first bot and each other, with their verdict, and all its configurations.
    pub verdicts: Vec<([String; 2], Verdict)>,
    pub seatings: Vec<Config>,
    /// Of a comparison: where and against whom its bots play.
    pub table: Vec<String>,
}

impl GridCell {
    pub fn of(result: &JobResult, lang: Lang) -> Option<Self> {
        let (configuration, config) = (result.configurations().next()?, result.job.first());
        let options =
            config.options.iter().map(|(setting, value)| (Variable::Option(setting.name), value));
        let values =
            options.chain([(Variable::Deals, Value::Whole(configuration.deals as i64))]).collect();
        let (estimates, verdicts, seatings, table) = Default::default();
        let mut cell = Self { values, estimates, configuration, verdicts, seatings, table };
        match Verdicts::of(result, &Varying::default(), lang) {
            Some(verdicts) => cell.add_comparison(&verdicts),
            None => cell.add_run(lang),
        }
        Some(cell)
    }

    fn add_run(&mut self, lang: Lang) {
        let (configuration, config) = (&self.configuration, &self.configuration.config);
        let parameters =
            params_of(config, |_, _| true).into_iter().map(|((place, name), value)| {
                let name = if place.is_empty() {
                    name
                } else {
                    phrase!(lang, "{name} of {place}", name, place = lang.word(&place))
                };
                (Variable::Parameter(name), value)
            });
        let places = config.places.iter().zip(config.bots_of_places()).map(|(&place, bot)| {
            (
                Variable::Place(place.name(config.info()), place_title(place, config, lang)),
                Value::Word(bot),
            )
        });
        self.values.extend(chain!(
            parameters,
            places,
            [(Variable::Bots, Value::Word(config.bots()))]
        ));
        let estimates = figures::named_figures(configuration.whole(), |_| true, lang).into_iter();
        let passed =
            configuration.passed().map(|share| (phrase!(lang, "deals that pass --given"), share));
        self.estimates.extend(estimates.chain(passed).filter_map(|(name, figure)| {
            Some((name, charts::unit(&figure), Estimate::of(&figure)?))
        }));
    }

    fn add_comparison(&mut self, verdicts: &Verdicts<'_>) {
        let job = &verdicts.result.job;
        let opponents = job.comparison.iter().map(|own| Value::Word(own.opponents.to_string()));
        self.values.extend(opponents.map(|value| (Variable::Opponents, value)));
        self.table.extend(chain!(verdicts.only_places(), verdicts.opponents()));
        self.seatings.extend(job.configs.iter().take(MOST_SEATINGS).cloned());
        for lead in verdicts.overall_leads().into_iter().filter(|_| !verdicts.is_empty()) {
            self.estimates.push((
                capitalised(verdicts.lead_of(&lead.label)),
                "",
                Estimate::new(lead.mean, lead.interval),
            ));
            self.verdicts.push(([verdicts.baseline(), lead.label], lead.verdict));
        }
    }
}
