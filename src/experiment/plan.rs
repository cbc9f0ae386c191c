//! Checks requests, and expands their grids into jobs.

use itertools::Itertools;

use super::bot_grid::BotGrid;
use super::contenders::Contenders;
use super::grid;
use super::option_grid::OptionGrid;
use super::recording::Recording;
use super::{Config, Job, MAX_DEALS, MAX_SEED, Numbers, Request};
use crate::bots::Guests;
use crate::game::{Assignment, Entry, Lineup, Settings};
use crate::{games, text};

/// Everything that a command will play.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    pub guests: Guests,
    /// With their games spelt out.
    pub requests: Vec<Request>,
    /// Distinct.
    pub jobs: Vec<Job>,
    /// One for each job.
    pub numbers: Vec<Numbers>,
    /// The impossible cells of the grids, each with its reason.
    pub skipped: Vec<String>,
    /// Flags that do less than the user may think.
    pub warnings: Vec<String>,
}

impl Plan {
    pub fn new(request: &Request, guests: Guests) -> Result<Self, String> {
        let mut plan = Self { guests, ..Self::default() };
        plan.add(request)?;
        for name in plan.guests.program_names() {
            if !plan.configs().flat_map(|config| &config.lineup.0).any(|(_, bot)| bot.name == name)
            {
                plan.warnings.push(format!(
                    "{name} plays nowhere: --program only defines a bot, so name it in --bot too"
                ));
            }
        }

        Ok(plan)
    }

    /// Adds those jobs of a request that the plan does not have yet.
    pub fn add(&mut self, request: &Request) -> Result<(), String> {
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
        let games = match request.games.is_empty() {
            true => games::ALL.to_vec(),
            false => request.games.iter().map(|name| games::find(name)).try_collect()?,
        };
        let games = games.into_iter().unique_by(|game| game.info.name).collect_vec();
        let (jobs, skipped) = Expansion::of(request, &games, &self.guests, &mut self.warnings)?;
        self.skipped.extend(skipped);
        self.requests.push(Request {
            games: games.iter().map(|game| game.info.name.into()).collect(),
            ..request.clone()
        });

        let mut all = std::mem::take(&mut self.jobs).into_iter().collect::<indexmap::IndexSet<_>>();
        all.extend(jobs);
        self.jobs = all.into_iter().collect();
        self.numbers = self
            .jobs
            .iter()
            .scan(Numbers::FIRST, |next, job| Some(std::mem::replace(next, next.after(job))))
            .collect();
        grid::within_limit([self.configs().count()]).map(drop)
    }

    pub fn configs(&self) -> impl Iterator<Item = &Config> {
        self.jobs.iter().flat_map(|job| &job.configs)
    }

    /// The one configuration, for a command that takes no grids.
    pub fn single(&self) -> Result<Config, String> {
        let only = self.configs().exactly_one().ok().filter(|_| self.skipped.is_empty());
        only.cloned().ok_or_else(|| {
            "this command takes no grid: give each option and place one value".into()
        })
    }
}

/// One request on its way to jobs.
struct Expansion<'a> {
    request: &'a Request,
    guests: &'a Guests,
    recording: Recording<'a>,
    jobs: Vec<Job>,
    skipped: Vec<String>,
}

impl<'a> Expansion<'a> {
    fn of(
        request: &'a Request,
        games: &[Entry],
        guests: &'a Guests,
        warnings: &mut Vec<String>,
    ) -> Result<(Vec<Job>, Vec<String>), String> {
        let infos = games.iter().map(|game| game.info).collect_vec();
        let options = OptionGrid::read(&request.set, &infos)?;
        let bots: Vec<_> =
            request.bot.iter().map(|typed| BotGrid::parse(typed, guests)).try_collect()?;
        bots.iter().try_for_each(|grid| grid.check(&infos))?;
        let mut expansion = Self {
            request,
            guests,
            recording: Recording::read(request, &infos, warnings)?,
            jobs: Vec::new(),
            skipped: Vec::new(),
        };
        for &game in games {
            let cells = options.expand(game.info)?;
            match request.bots.is_empty() {
                true => expansion.add_runs(game, cells, &bots)?,
                false => expansion.add_comparisons(game, cells)?,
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
                    .config(game, &options, &assignments)
                    .map(|config| self.job(vec![config], None));
                self.keep(job, game, options.given().chain(Lineup(assignments).flags(game.info)));
            }
        }
        Ok(())
    }

    fn add_comparisons(&mut self, game: Entry, cells: Vec<Settings>) -> Result<(), String> {
        let contenders = Contenders::read(self.request, game.info, self.guests)?;
        grid::within_limit([cells.len(), contenders.bots.len()])?;
        for options in cells {
            let seated = contenders
                .seat(game, &options, |assignments| self.config(game, &options, assignments));
            self.keep(
                seated.map(|(configs, comparison)| self.job(configs, Some(comparison))),
                game,
                options.given(),
            );
        }
        Ok(())
    }

    fn config(
        &self,
        game: Entry,
        options: &Settings,
        assignments: &[Assignment],
    ) -> Result<Config, String> {
        let config = Config::new(
            game,
            self.request.seed,
            options.clone(),
            assignments,
            self.request.rotate,
        )?;
        config.set_up(self.guests)?;
        Ok(self.recording.of(config))
    }

    fn job(&self, configs: Vec<Config>, comparison: Option<super::Comparison>) -> Job {
        Job {
            stop: self.recording.stop(&configs[0]),
            configs,
            comparison,
            deals: self.request.deals,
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
        let named = self
            .request
            .bot
            .iter()
            .zip(bots)
            .flat_map(|(typed, grid)| grid.names().map(move |name| (name, "--bot", typed)));
        let against = self
            .request
            .against
            .iter()
            .map(|typed| (typed.split(':').next().unwrap_or(typed), "--against", typed));
        for (name, flag, typed) in named.chain(against) {
            if !configs()
                .flat_map(|config| &config.lineup.0)
                .any(|(_, bot)| text::same_name(&bot.name, name))
            {
                warnings.push(format!("{name} plays nowhere, in spite of {flag} {typed}"));
            }
        }
        self.recording.check_reported(configs())
    }
}
