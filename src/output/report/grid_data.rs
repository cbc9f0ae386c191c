//! The figures of a grid, kept small, and the axes that they vary along.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

use indexmap::{IndexMap, IndexSet};
use itertools::{Itertools, chain};

use super::charts::Estimate;
use super::grid_cell::{GridCell, MOST_SEATINGS, Variable};
use crate::experiment::Config;
use crate::game::{Lang, Value};
use crate::output::wording::names::{self, capitalised};
use crate::output::wording::overview::Grid;
use crate::output::wording::setup::Setup;
use crate::output::wording::verdict::verdict_name;
use crate::output::wording::{Title, Wording, figures, phrase};
use crate::stats::Verdict;
use crate::text;

/// The most bots whose verdicts are counted in words.
const MOST_VERDICTS: usize = 4;

/// One variable's values in a grid.
#[derive(Default)]
struct Column {
    values: IndexSet<Value>,
    /// For each configuration that has the variable, the position of its value.
    cells: Vec<u32>,
}

/// One figure across a grid.
pub(super) struct Series {
    /// For a heading, and for the start of a sentence.
    pub title: String,
    pub meaning: String,
    is_metric: bool,
    is_question: bool,
    /// Whether it says who wins.
    is_outcome: bool,
    pub unit: &'static str,
    /// With the position of the configuration.
    pub estimates: Vec<(usize, Estimate)>,
}

impl Series {
    /// `config` is the first that has the figure. Others of the grid may lack it.
    fn new(name: &str, unit: &'static str, config: &Config, lang: Lang) -> Self {
        let cell = config.metric(name);
        Self {
            title: figures::figure_title(config, name, lang),
            meaning: capitalised(cell.map_or(name.into(), |cell| {
                names::meaning(config.info(), &config.declared(cell), lang)
            })),
            is_metric: cell.is_some(),
            is_question: cell.is_some_and(|cell| figures::is_question(config, cell)),
            is_outcome: cell.map_or(name != phrase!(lang, "deals that pass --given"), |cell| {
                config.declared(cell).is_outcome
            }),
            unit,
            estimates: Vec::new(),
        }
    }

    /// The widest gap between two of its intervals. It is 0 if chance may have made all its differences.
    fn spread(&self) -> f64 {
        let all = || self.estimates.iter().map(|(_, own)| own);
        let highest = all().map(|own| own.low).fold(f64::MIN, f64::max);
        all().map(|own| highest - own.high).fold(0.0, f64::max)
    }
}

/// One direction of a grid.
pub(super) struct Dimension {
    pub name: String,
    /// Numbers rise, and names are in the order in which they were played.
    pub values: Vec<Value>,
    /// For each configuration, the position of its value.
    pub places: Vec<usize>,
}

impl Dimension {
    /// Its value in one configuration: `pigs=5`.
    pub fn setting(&self, configuration: usize) -> String {
        format!("{}={}", self.name, self.values[self.places[configuration]])
    }

    pub fn numbers(&self) -> Option<Vec<f64>> {
        let number = |value: &Value| match value {
            Value::Whole(number) => Some(*number as f64),
            other => text::decimal(&other.to_string()),
        };
        self.values.iter().map(number).collect()
    }
}

/// The configurations that one request made of one game.
pub(super) struct GridData {
    pub grid: Grid,
    series: IndexMap<String, Series>,
    columns: IndexMap<Variable, Column>,
    /// The options and places that the request named, in its order.
    named: Vec<String>,
    /// Each set of bots that has played, by their names alone.
    bot_name_sets: HashSet<BTreeSet<String>>,
    /// For comparisons: each bot's verdicts against the first, and the configurations that show who played.
    verdicts: IndexMap<[String; 2], Vec<Verdict>>,
    seatings: Vec<Config>,
    /// As much of [`GridCell::table`] as all have in common.
    table: Option<Vec<String>>,
}

impl GridData {
    pub fn new(named: Vec<String>) -> Self {
        Self {
            grid: Grid::default(),
            series: IndexMap::new(),
            columns: IndexMap::new(),
            named,
            bot_name_sets: HashSet::new(),
            verdicts: IndexMap::new(),
            seatings: Vec::new(),
            table: None,
        }
    }

    pub fn add(&mut self, cell: GridCell, lang: Lang) {
        for (variable, value) in cell.values {
            let column = self.columns.entry(variable).or_default();
            column.cells.push(column.values.insert_full(value).0 as u32);
        }
        for (name, unit, estimate) in cell.estimates {
            let series = self.series.entry(name).or_insert_with_key(|name| {
                Series::new(name, unit, &cell.configuration.config, lang)
            });
            series.estimates.push((self.grid.count, estimate));
        }
        let bots = &cell.configuration.config.lineup.0;
        self.bot_name_sets.insert(bots.iter().map(|(_, bot)| bot.name.clone()).collect());
        self.grid.add(cell.configuration);
        self.table.get_or_insert_with(|| cell.table.clone()).retain(|own| cell.table.contains(own));
        for (bots, verdict) in cell.verdicts {
            self.verdicts.entry(bots).or_default().push(verdict);
        }
        let is_new =
            |config: &Config| self.seatings.iter().all(|known| known.lineup != config.lineup);
        let new = cell
            .seatings
            .into_iter()
            .take(MOST_SEATINGS - self.seatings.len())
            .filter(is_new)
            .collect_vec();
        self.seatings.extend(new);
    }

    pub fn is_comparison(&self) -> bool {
        self.columns.contains_key(&Variable::Opponents)
    }

    /// Whether its comparisons differ in an option. Those that differ only in their opponents have a cross-table.
    pub fn varies_an_option(&self) -> bool {
        self.columns.iter().any(|(variable, column)| {
            matches!(variable, Variable::Option(_)) && column.values.len() > 1
        })
    }

    pub fn title(&self, lang: Lang) -> Title {
        let Title { name, facts } = figures::grid_title(&self.grid, self.is_comparison(), lang);
        Title { name, facts: lang.commas(chain!([&facts], self.table.iter().flatten())) }
    }

    pub fn setup(&self, lang: Lang) -> Setup {
        let configs = self.grid.shown.iter().map(|own| &own.config).chain(&self.seatings);
        Setup::of(configs, |name| self.grid.varying.has(name), lang)
    }

    /// The figures that are drawn. First come those that the user asked for, and then those that say who wins,
    /// starting with the ones that the grid moves most.
    pub fn shown_series(&self) -> Vec<&Series> {
        let shown = self
            .series
            .iter()
            .filter(|(name, own)| !own.is_metric || figures::is_in_grid(&self.grid, name));
        let shown = shown.map(|(_, own)| own);
        let widest =
            shown.clone().filter(|own| own.is_outcome).map(Series::spread).fold(0.0, f64::max);
        let rank = |own: &&Series| {
            let is_moved = own.is_outcome && own.spread() > widest / 2.0;
            (!own.is_question, !is_moved, !own.is_outcome)
        };
        shown.sorted_by_key(rank).collect()
    }

    /// For comparisons, how often each bot is better or worse than the first. Of many, the best are named.
    pub fn verdict_counts(&self, lang: Lang) -> Option<String> {
        let count = |all: &[Verdict], verdict| all.iter().filter(|&&own| own == verdict).count();
        let sentence = |([baseline, bot], all): (&[String; 2], &Vec<Verdict>)| {
            let said = |verdict| match (verdict_name(verdict, lang), count(all, verdict)) {
                (_, 0) => None,
                (verdict, count) => Some(phrase!(lang, "{verdict} in {count}", verdict, count)),
            };
            let verdicts = [Verdict::Better, Verdict::Worse, Verdict::Same, Verdict::Undecided];
            let counts = lang.commas(verdicts.into_iter().filter_map(said));
            let all = lang.counted(all.len() as u64, "configuration");
            phrase!(
                lang,
                "Compared with {baseline} in {all}, {bot} is {counts}.",
                baseline,
                all,
                bot,
                counts
            )
        };
        let best = self.verdicts.iter().sorted_by_key(|(_, all)| {
            (Reverse(count(all, Verdict::Better)), count(all, Verdict::Worse))
        });
        let more = self.verdicts.len().saturating_sub(MOST_VERDICTS);
        let more = (more > 0).then(|| phrase!(lang, "The charts have {more} more.", more));
        (best.len() > 0).then(|| lang.sentences(best.take(MOST_VERDICTS).map(sentence).chain(more)))
    }

    /// The options that vary without being among `dimensions`.
    pub fn dependent_options(&self, dimensions: &[Dimension]) -> Vec<&'static str> {
        let options = self.grid.shown[0].config.info().options.iter().map(|setting| setting.name);
        options
            .filter(|&name| {
                self.grid.varying.has(name)
                    && dimensions.iter().all(|dimension| dimension.name != name)
            })
            .collect()
    }

    /// The fewest variables that tell all the configurations apart. An option that only follows
    /// from another, as the rebels do from the pigs, is not among them.
    pub fn dimensions(&self, lang: Lang) -> Vec<Dimension> {
        let rank = |variable: &Variable| {
            let is_it = |named: &String| text::same_name(named, variable.name());
            let kind = match variable {
                Variable::Option(_) => 0,
                Variable::Parameter(_) => 1,
                Variable::Place(..) => 2,
                Variable::Bots | Variable::Opponents => 3,
                Variable::Deals => 4,
            };
            (kind, self.named.iter().position(is_it).unwrap_or(usize::MAX))
        };
        let usable = self
            .columns
            .iter()
            .filter(|(_, column)| column.cells.len() == self.grid.count && column.values.len() > 1);
        let mut kept = usable.sorted_by_key(|(variable, _)| rank(variable)).collect_vec();
        for at in (0..kept.len()).rev() {
            let dropped = kept.remove(at);
            let cells = |row: usize| kept.iter().map(|(_, column)| column.cells[row]).collect_vec();
            if !(0..self.grid.count).map(cells).all_unique() {
                kept.insert(at, dropped);
            }
        }
        // One place would hide that another seat or side changed with it, and parameters alone that they
        // are those of different bots.
        let is_of_bots = |variable: &Variable| variable.is_place() || variable.is_parameter();
        let count =
            |is: fn(&Variable) -> bool| kept.iter().filter(|(variable, _)| is(variable)).count();
        let hides = match (count(Variable::is_place), count(Variable::is_parameter)) {
            (1, 0) => kept.iter().any(|(own, _)| own.is_place() && self.varies_beside(own.name())),
            (0, 1..) => self.bot_name_sets.len() > 1,
            _ => false,
        };
        if hides {
            kept.retain(|(variable, _)| !is_of_bots(variable) && **variable != Variable::Bots);
            kept.extend(self.columns.get_key_value(&Variable::Bots));
        }
        // A user's bot may have a parameter that is named as an option is.
        let options = self.grid.shown[0].config.info().options;
        let is_option = |name: &str| options.iter().any(|option| option.name == name);
        let name = |variable: &Variable| match variable {
            Variable::Place(_, place) => phrase!(lang, "bot of {place}", place),
            Variable::Parameter(name) if is_option(name) => {
                phrase!(lang, "{name} of the bot", name)
            }
            Variable::Option(_) | Variable::Parameter(_) => variable.name().into(),
            Variable::Opponents => phrase!(lang, "opponent"),
            Variable::Bots | Variable::Deals => figures::fact_title(variable.name(), lang),
        };
        kept.into_iter().map(|(variable, column)| column.dimension(name(variable))).collect()
    }

    /// Whether the bot varies in another seat than this one, or in a role that is no part of this role or side.
    fn varies_beside(&self, place: &str) -> bool {
        let named = |name: &str| {
            self.grid.shown[0].config.info().places.iter().find(|own| own.name == name)
        };
        let is_apart = |other: &str| match (named(place), named(other)) {
            (Some(own), Some(role)) => role.parts.is_empty() && !own.parts.contains(&other),
            (own, seat) => own.is_none() && seat.is_none(),
        };
        let varying =
            self.columns.iter().filter(|(own, column)| own.is_place() && column.values.len() > 1);
        varying.map(|(own, _)| own.name()).any(|other| other != place && is_apart(other))
    }
}

impl Column {
    fn dimension(&self, name: String) -> Dimension {
        let mut dimension =
            Dimension { name, values: self.values.iter().cloned().collect(), places: Vec::new() };
        let mut sorted = self.values.clone();
        if let Some(numbers) = dimension.numbers() {
            let order = (0..numbers.len()).sorted_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
            sorted = order.map(|at| self.values[at].clone()).collect();
        }
        let place = |&cell: &u32| {
            sorted.get_index_of(&self.values[cell as usize]).expect("it has the same values")
        };
        dimension.places = self.cells.iter().map(place).collect();
        Dimension { values: sorted.into_iter().collect(), ..dimension }
    }
}
