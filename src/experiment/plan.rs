//! Checks requests, and expands their grids into jobs.

use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;

use itertools::Itertools;

use super::bot_grid::{BotGrid, check_name_is_free};
use super::compared_bots::ComparedBots;
use super::metric_flags::MetricFlags;
use super::option_grid::OptionGrid;
use super::parameter_grid::ParameterGrid;
use super::{
    Config, ConfigFlags, Job, JobNumbers, MAX_DEALS, MAX_SEED, Opponents, Repeat, Request,
    RowColumns, Shard, ShardBlocks, grid,
};
use crate::engine::{Assignment, Entry, Lineup, Registry};
use crate::game::Settings;
use crate::text;

/// Everything that a command will play.
#[derive(Debug)]
pub(crate) struct Plan {
    pub registry: Registry,
    pub shard: Option<Shard>,
    /// What was asked for, with the games listed even where the user left them to the default.
    pub requests: Vec<Request>,
    /// For each request, the number of the first configuration that no earlier request has.
    pub starts: Vec<usize>,
    /// The jobs that a request has in common with an earlier one, in order.
    pub repeats: Vec<Repeat>,
    /// No two have the same identity.
    pub jobs: Vec<Job>,
    /// One for each job.
    pub numbers: Vec<JobNumbers>,
    /// One for each game that writes rows.
    pub row_columns: Vec<RowColumns>,
    /// The impossible cells of the grids, each with its reason.
    pub skipped: Vec<String>,
    /// Flags that do less than the user may think.
    pub warnings: Vec<String>,
    /// Whether this confirms what `tune` has found, in the folder of its search.
    pub confirms_tuning: bool,
    /// The positions of the jobs, by the hash of their identities.
    index: HashMap<u64, Vec<usize>>,
}

impl Plan {
    /// The plan of one whole run or comparison.
    pub fn new(request: &Request, registry: Registry) -> Result<Self, String> {
        Self::empty(registry).with(request)?.finish(None)
    }

    /// A plan to add requests to, and then to [`finish`](Self::finish).
    pub fn empty(registry: Registry) -> Self {
        Self {
            registry,
            shard: None,
            requests: Vec::new(),
            starts: Vec::new(),
            repeats: Vec::new(),
            jobs: Vec::new(),
            numbers: Vec::new(),
            row_columns: Vec::new(),
            skipped: Vec::new(),
            warnings: Vec::new(),
            confirms_tuning: false,
            index: HashMap::new(),
        }
    }

    /// A plan that plays these jobs as they are, and is not to be stored.
    pub fn of_jobs(jobs: Vec<Job>, registry: Registry) -> Self {
        let mut plan = Self::empty(registry);
        for job in jobs {
            plan.numbers.push(plan.next_numbers());
            plan.jobs.push(job);
        }
        plan
    }

    /// Restricts the plan to `shard`, if one is given, and checks it as a whole.
    pub fn finish(mut self, shard: Option<Shard>) -> Result<Self, String> {
        if shard.is_some() && self.jobs.iter().any(|job| job.stop.is_some()) {
            return Err("a shard cannot stop early, since the rule must see the deals of all shards: leave out --until-decided and --precision, and set -n".into());
        }
        self.shard = shard;
        self.jobs.iter_mut().enumerate().for_each(|(position, job)| {
            job.share = shard.map_or(ShardBlocks::ALL, |shard| shard.share(position))
        });
        self.row_columns = RowColumns::of(&self.jobs);
        let user_bots = &self.registry.user_bots;
        let games = self.jobs.iter().map(|job| job.first().info()).unique_by(|game| game.name);
        for game in games {
            let mut unused =
                user_bots.names(game).filter(|name| self.job_with_user_bot(name).is_none());
            unused.try_for_each(|name| check_name_is_free(game, user_bots, name))?;
        }
        let with_less_luck = |job: &&Job| job.comparison.iter().any(|own| own.less_luck.is_some());
        if self.jobs.iter().filter(with_less_luck).flat_map(|job| &job.configs).any(|config| {
            config.fault_metric().is_some()
                && config.lineup.bots().any(|bot| user_bots.speaks_botzone(bot))
        }) {
            return Err("--less-luck judges moves, so it would miss a Botzone bot's faults between them: leave out either it or faults=penalty".into());
        }
        for name in user_bots.program_names() {
            if self.job_with_user_bot(name).is_none() {
                self.warnings.push(format!(
                    "{name} plays nowhere: --program only defines a bot, so name it in --bot too"
                ));
            }
        }
        Ok(self)
    }

    /// The position of the first job in which the user's bot called `name` plays.
    pub fn job_with_user_bot(&self, name: &str) -> Option<usize> {
        self.jobs.iter().position(|job| job.user_bots().any(|bot| bot == name))
    }

    /// The position of the job that is the same as `job`, apart from its number of deals.
    pub fn position(&self, job: &Job) -> Option<usize> {
        let alike = self.index.get(&self.index.hasher().hash_one(job.identity()))?;
        alike.iter().copied().find(|&at| {
            self.jobs[at].identity() == job.identity() && self.jobs[at].share == job.share
        })
    }

    /// Adds the jobs of a request. One that the plan has already gets the larger number of deals
    /// and the finer precision.
    pub fn with(mut self, request: &Request) -> Result<Self, String> {
        if !(1..=MAX_DEALS).contains(&request.deals) {
            return Err(format!(
                "cannot play {} deals: use 1 to {}",
                request.deals,
                text::count(MAX_DEALS)
            ));
        }
        if request.seed > MAX_SEED {
            return Err(format!(
                "the seed {} is too large: use 0 to {}",
                request.seed,
                text::count(MAX_SEED)
            ));
        }
        let games = self.registry.games_named(&request.games)?;
        let (jobs, skipped) = Expansion::of(request, &games, &self.registry, &mut self.warnings)?;
        self.skipped.extend(skipped);
        self.starts.push(self.next_numbers().config);
        self.requests.push(Request {
            games: games.iter().map(|game| game.info.name.into()).collect(),
            ..request.clone()
        });

        let (earlier, mut repeated) = (self.jobs.len(), HashSet::new());
        for job in jobs {
            if let Some(known) = self.position(&job) {
                if known < earlier && repeated.insert(known) {
                    let config = self.numbers[known].config;
                    self.repeats.push(Repeat { request: self.requests.len() - 1, config });
                }
                let known = &mut self.jobs[known];
                known.deals = known.deals.max(job.deals);
                known.stop = known
                    .stop
                    .take()
                    .into_iter()
                    .chain(job.stop)
                    .min_by(|a, b| a.half_width().total_cmp(&b.half_width()));
                continue;
            }
            let numbers = self.next_numbers();
            grid::within_limit([numbers.after(&job).config - 1])?;
            self.index
                .entry(self.index.hasher().hash_one(job.identity()))
                .or_default()
                .push(self.jobs.len());
            self.numbers.push(numbers);
            self.jobs.push(job);
        }
        Ok(self)
    }

    fn next_numbers(&self) -> JobNumbers {
        let last = self.numbers.last().zip(self.jobs.last());
        last.map_or(JobNumbers::FIRST, |(numbers, job)| numbers.after(job))
    }

    pub fn configs(&self) -> impl Iterator<Item = &Config> {
        self.jobs.iter().flat_map(|job| &job.configs)
    }

    /// The configuration with this number in the `config` column.
    pub fn config(&self, number: usize) -> &Config {
        let job = self.numbers.partition_point(|numbers| numbers.config <= number) - 1;
        &self.jobs[job].configs[number - self.numbers[job].config]
    }

    /// The one configuration, for a command that takes no grids.
    pub fn single(&self) -> Result<Config, String> {
        let only = self.configs().exactly_one().ok().filter(|_| self.skipped.is_empty());
        only.cloned().ok_or_else(|| {
            "this command takes no grid: give each option and place one value".into()
        })
    }
}

/// The expansion of one request's grids into jobs.
struct Expansion<'a> {
    request: &'a Request,
    registry: &'a Registry,
    metric_flags: MetricFlags<'a>,
    grids: &'a [ParameterGrid<'a>],
    jobs: Vec<Job>,
    skipped: Vec<String>,
}

impl Expansion<'_> {
    fn of(
        request: &Request,
        games: &[Entry],
        registry: &Registry,
        warnings: &mut Vec<String>,
    ) -> Result<(Vec<Job>, Vec<String>), String> {
        let infos = games.iter().map(|game| game.info).collect_vec();
        if games.len() > 1 && !request.hand.is_empty() {
            return Err("a hand is in the notation of one game: name only that game".into());
        }
        let options = OptionGrid::read(&request.set, &infos)?;
        let grids: Vec<_> =
            request.grid.iter().map(|typed| ParameterGrid::read(typed)).try_collect()?;
        let bots: Vec<_> = request
            .bot
            .iter()
            .map(|typed| {
                BotGrid::read(typed, &infos, registry, warnings).map(|bots| bots.with(&grids))
            })
            .try_collect()?;
        let mut expansion = Expansion {
            request,
            registry,
            metric_flags: MetricFlags::read(request, &infos, warnings)?,
            grids: &grids,
            jobs: Vec::new(),
            skipped: Vec::new(),
        };
        for &game in games {
            let cells = options.expand(game.info)?;
            match request.bots.is_empty() {
                true => expansion.add_runs(game, cells, &bots)?,
                false => expansion.add_comparisons(game, cells, warnings)?,
            }
        }
        expansion.check_nothing_is_ignored(&bots, warnings)?;
        Ok((expansion.jobs, expansion.skipped))
    }

    fn add_runs(
        &mut self,
        game: Entry,
        cells: Vec<Settings>,
        bots: &[BotGrid<'_>],
    ) -> Result<(), String> {
        let mut axes: Vec<_> = bots.iter().map(|bots| bots.expand(game.info)).try_collect()?;
        axes.retain(|axis| !axis.is_empty());
        grid::within_limit([
            self.jobs.len() + grid::within_limit(axes.iter().map(Vec::len).chain([cells.len()]))?
        ])?;
        for options in cells {
            for assignments in grid::cells(&axes) {
                let assignments: Vec<Assignment> = assignments.into_iter().cloned().collect();
                let job = self
                    .config(game, &options, &assignments, false)
                    .map(|config| self.job(vec![config], None));
                let flag = |one| Lineup(vec![one]).flags(game.info).join("");
                self.keep(job, game, options.given().chain(assignments.into_iter().map(flag)));
            }
        }
        Ok(())
    }

    fn add_comparisons(
        &mut self,
        game: Entry,
        cells: Vec<Settings>,
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        let compared =
            ComparedBots::read(self.request, game.info, self.registry, self.grids, warnings)?;
        grid::within_limit([cells.len(), compared.bots.len(), compared.opponents.len()])?;
        let has_seats = game.info.places.is_empty() && self.request.place.is_empty();
        let has_hands = !self.request.hand.is_empty();
        for (options, opponents) in cells.iter().cartesian_product(&compared.opponents) {
            let has_field = matches!(opponents, Opponents::Field(bots) if bots.len() > 1);
            let seated = compared.seat(opponents, game, options, has_hands, |assignments| {
                self.config(game, options, assignments, has_field)
            });
            self.keep(
                seated.map(|(configs, comparison)| self.job(configs, Some(comparison))),
                game,
                options.given(),
            );
        }
        let hands = self.request.hand.len();
        let lacks_hands = |job: &Job| job.comparison.iter().any(|one| one.places.len() > hands);
        warnings.extend((has_seats && hands > 0 && self.jobs.iter().any(lacks_hands)).then(|| {
            "a hand stays in its seat, and the bots play every seat in turn: to compare them only with that hand, add --place".into()
        }));
        Ok(())
    }

    fn config(
        &self,
        game: Entry,
        options: &Settings,
        assignments: &[Assignment],
        has_field: bool,
    ) -> Result<Config, String> {
        let (Request { seed, rotate, hand, .. }, metrics) =
            (self.request, self.metric_flags.of(game.info));
        let flags = ConfigFlags {
            seed: *seed,
            rotate: *rotate,
            has_field,
            hands: hand,
            named_metrics: &metrics.named,
            user_metrics: metrics.user.clone(),
        };
        let config = Config::new(game, options.clone(), assignments, flags)?;
        config.simulator(&self.registry.user_bots)?;
        let config = self.metric_flags.apply(config);
        config.check_fixed_by_deal(!self.request.bots.is_empty()).map(|()| config)
    }

    fn job(&self, configs: Vec<Config>, comparison: Option<super::Comparison>) -> Job {
        Job {
            stop: self.metric_flags.stop(&configs[0]),
            configs,
            comparison,
            deals: self.request.deals,
            share: ShardBlocks::ALL,
        }
    }

    fn keep(&mut self, job: Result<Job, String>, game: Entry, flags: impl Iterator<Item = String>) {
        match job {
            Ok(job) => self.jobs.push(job),
            Err(why) => self.skipped.push(format!(
                "{}: {why}",
                [game.info.name.into()].into_iter().chain(flags).join(" ")
            )),
        }
    }

    fn check_nothing_is_ignored(
        &self,
        bots: &[BotGrid<'_>],
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        let configs = || self.jobs.iter().flat_map(|job| &job.configs);
        match &self.skipped[..] {
            _ if !self.jobs.is_empty() => {}
            [only] => return Err(format!("cannot play {only}")),
            all => return Err(format!("every cell of the grid is impossible, such as {}", all[0])),
        }
        if !bots.is_empty() && configs().all(|config| config.lineup.0.is_empty()) {
            return Err("nobody decides anything under these options: leave out --bot".into());
        }
        if self.request.rotate && !configs().any(|config| config.rotate) {
            return Err("there are no bots to move round the table: leave out --rotate".into());
        }
        let compared = self.jobs.iter().flat_map(|job| &job.comparison).flat_map(|one| &one.bots);
        let seated = bots.iter().flat_map(BotGrid::names).chain(compared.map(|bot| &*bot.name));
        let seated = seated.unique().collect_vec();
        let is_unused =
            |grid: &&ParameterGrid<'_>| !seated.iter().any(|name| text::same_name(name, grid.bot));
        if let Some(ParameterGrid { bot, .. }) = self.grids.iter().find(is_unused) {
            return Err(format!(
                "--grid is for {bot}, which is not among the bots: name it there too"
            ));
        }
        let named = self
            .request
            .bot
            .iter()
            .zip(bots)
            .flat_map(|(typed, grid)| grid.names().map(move |name| (name, "--bot", typed)));
        let comparisons = self.jobs.iter().flat_map(|job| &job.comparison);
        let against = comparisons.filter_map(|one| Some(&*one.opponents.one()?.name)).unique();
        let against =
            against.filter_map(|name| Some((name, "--against", self.request.against.as_ref()?)));
        for (name, flag, typed) in named.chain(against) {
            if !configs()
                .flat_map(|config| &config.lineup.0)
                .any(|(_, bot)| text::same_name(&bot.name, name))
            {
                warnings.push(format!("{name} plays nowhere, in spite of {flag} {typed}"));
            }
        }
        self.metric_flags.check_reported(configs())
    }
}
