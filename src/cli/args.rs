//! Flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::bots::ProgramFlags;
use crate::engine::{AnyRules, Entry, Feature, Registry};
use crate::error::{Error, Result};
use crate::experiment::{Duplicate, MAX_DEALS, MAX_SEED, Request, playout_bot, single_options};
use crate::game::{Lang, MAX_SEATS, Settings};
use crate::output::{WorkbookWriter, terminal};
use crate::runner::MAX_THREADS;
use crate::store::destination::{Destination, LockedFolder, Target};
use crate::text;

pub(super) fn whole(typed: &str, range: RangeInclusive<u64>) -> Result<u64, String> {
    let value = text::whole(typed)
        .and_then(|value| u64::try_from(value).ok())
        .filter(|value| range.contains(value));
    value.ok_or_else(|| {
        format!(
            "use a whole number from {} to {}",
            text::count(*range.start()),
            text::count(*range.end())
        )
    })
}

pub(super) fn deals(typed: &str) -> Result<u64, String> {
    whole(typed, 1..=MAX_DEALS).map_err(|why| why + ", such as 5000, 250k, 2M or 1e6")
}

pub(super) fn seed(typed: &str) -> Result<u64, String> {
    whole(typed, 0..=MAX_SEED)
}

pub(super) fn index(typed: &str) -> Result<u64, String> {
    whole(typed, 0..=MAX_DEALS - 1)
}

pub(super) fn seat(typed: &str) -> Result<u64, String> {
    whole(typed, 1..=MAX_SEATS as u64)
}

pub(super) fn seconds(typed: &str) -> Result<Duration, String> {
    let seconds = text::narrow(typed)
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "use a number of seconds from 0.001 to 1e9, such as 20 or 0.5".into())
}

pub(super) fn threads(typed: &str) -> Result<usize, String> {
    whole(typed, 1..=MAX_THREADS as u64).map(|threads| threads as usize)
}

/// Where long work goes, and how it runs.
#[derive(Args)]
pub(super) struct WorkFlags {
    /// The results folder [default: a new folder under results/]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,

    /// Start afresh: replace paiju's own files in the results folder
    #[arg(long)]
    pub force: bool,

    /// Also write the tables as results.xlsx, for Excel
    #[arg(long)]
    pub xlsx: bool,

    #[command(flatten)]
    pub language: SummaryLanguage,

    /// Threads to use; results do not depend on it [default: every core]
    #[arg(long, value_name = "N", value_parser = threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// Print only warnings and errors
    #[arg(short, long)]
    pub quiet: bool,
}

impl WorkFlags {
    pub fn lang(&self) -> Lang {
        self.language.get()
    }

    /// To be called once it is certain that the folder's tables will be written afresh.
    pub fn workbook<'a>(&self, folder: &'a LockedFolder) -> Result<WorkbookWriter<'a>> {
        WorkbookWriter::replacing(folder, self.xlsx, self.quiet)
    }

    pub fn destination(&self, command: &'static str) -> Destination {
        Destination {
            target: self.out.clone().map_or(Target::New(command), Target::Out),
            force: self.force,
            warn: terminal::warn,
        }
    }
}

/// A game under one choice of options.
#[derive(Args)]
pub(super) struct GameFlags {
    /// The game
    pub game: String,

    /// A rule option (see `paiju list GAME`)
    #[arg(long, value_name = "OPTION=VALUE")]
    pub set: Vec<String>,
}

impl GameFlags {
    /// The game, the options as the user gave them, and the rules under those. The game must have
    /// `feature`.
    pub fn read(
        &self,
        registry: &Registry,
        feature: Feature,
    ) -> Result<(Entry, Settings, Box<dyn AnyRules>)> {
        let game = registry.game(&self.game).map_err(Error::bad_input)?;
        require(game, feature, registry)?;
        let options = single_options(game.info, &self.set).map_err(Error::bad_input)?;
        let rules = game.rules(&mut options.clone()).map_err(Error::bad_input)?;
        Ok((game, options, rules))
    }
}

/// Refuses a command if `game` lacks its feature, and says what to use instead.
pub(super) fn require(game: Entry, feature: Feature, registry: &Registry) -> Result<()> {
    if game.has(feature) {
        return Ok(());
    }
    let name = game.info.name;
    let others = registry.games.iter().filter(|other| other.has(feature));
    let others = text::list(&others.map(|other| other.info.name).collect::<Vec<_>>(), "or");
    Err(Error::bad_input(match feature {
        Feature::Replay => format!("{name} cannot be told in words: use --json"),
        Feature::Play => format!("{name} cannot be played at the console: use {others}"),
        Feature::Deal => format!("{name} has no text format for a deal: use {others}"),
        Feature::Judge => format!("there is no judge for {name}: use {others}"),
        Feature::Simulate => format!("--simulate is only for {others}: leave it out"),
        Feature::Review => format!("{name} has no moves to review: use {others}"),
        Feature::LessLuck => format!("--less-luck is only for {others}: leave it out"),
        Feature::Botzone => format!("Botzone's protocol is only for {others}: use that game"),
        Feature::Advise if game.has(Feature::Play) => {
            format!(
                "there is no advice for {name}: use {others}, or ask for a hint in `paiju play {name}`"
            )
        }
        Feature::Advise => format!("there is no advice for {name}: use {others}"),
    }))
}

/// For a command that is given its cards: refuses every option but the `useful` ones.
pub(super) fn only_options(game: Entry, options: &Settings, useful: &[&str]) -> Result<()> {
    let mut names = game.info.options.iter().map(|setting| setting.name);
    let Some(name) = names.find(|name| options.is_given(name) && !useful.contains(name)) else {
        return Ok(());
    };
    Err(Error::bad_input(match useful {
        [] => format!("{name} plays no part here: leave out --set"),
        _ => format!("{name} plays no part here: set only {}", text::list(useful, "or")),
    }))
}

#[derive(Args)]
pub(super) struct Language {
    /// The language of the text [default: from the locale]
    #[arg(long, value_name = "zh|en", value_parser = lang)]
    lang: Option<Lang>,
}

/// Unlike [`Language`], it ignores the locale, so that a command gives the same files everywhere.
#[derive(Args)]
pub(super) struct SummaryLanguage {
    /// The language of the summary and the report; CSV files stay the same [default: en]
    #[arg(long, value_name = "zh|en", value_parser = lang)]
    pub lang: Option<Lang>,
}

impl SummaryLanguage {
    pub fn get(&self) -> Lang {
        self.lang.unwrap_or(Lang::En)
    }
}

pub(super) fn lang(typed: &str) -> Result<Lang, String> {
    text::find("language", typed, [("zh", Lang::Zh), ("en", Lang::En)], |(name, _)| name)
        .map(|(_, lang)| lang)
}

impl Language {
    pub fn get(&self) -> Lang {
        let is_chinese = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
        self.lang.unwrap_or_else(|| if is_chinese() { Lang::Zh } else { Lang::En })
    }
}

/// How a comparison is played and judged, in `compare` and `sweep`. The values stay text, since in a
/// sweep `false` must be told from a flag that was left out.
#[derive(Args)]
pub(super) struct ComparisonFlags {
    /// Fill the other seats at random from all the bots, or those of --against, and rate the bots
    #[arg(long)]
    pub field: bool,

    /// Seat the bots at one table in every rotation, or with =all in every order, and rate them
    #[arg(long, value_name = "all", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = checked(Duplicate::parse))]
    pub duplicate: Option<String>,

    /// Call two bots the same if their payoffs surely differ by less than X
    #[arg(long, value_name = "X", allow_negative_numbers = true)]
    pub margin: Option<String>,

    /// Stop a comparison as soon as every pair has a verdict; -n is the cap
    #[arg(long)]
    pub until_decided: bool,

    /// Judge each move that --against would not make by K playouts: fewer deals, each slower [default K: 128]
    #[arg(long, value_name = "K", num_args = 0..=1, require_equals = true, default_missing_value = "true", value_parser = checked(playout_bot::less_luck))]
    pub less_luck: Option<String>,
}

/// A parser that keeps the text which `parse` accepts.
fn checked<T>(
    parse: fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<String, String> + Clone {
    move |typed| parse(typed).map(|_| typed.into())
}

impl ComparisonFlags {
    /// `request` with these flags.
    pub fn apply(self, request: Request) -> Request {
        let Self { field, duplicate, margin, until_decided, less_luck } = self;
        let duplicate = duplicate.and_then(|typed| Duplicate::parse(&typed).ok()?);
        let less_luck = less_luck.and_then(|typed| playout_bot::less_luck(&typed).ok()?);
        Request { field, duplicate, margin, until_decided, less_luck, ..request }
    }
}

/// The values of a flag that may be repeated, as one list.
pub(super) fn joined(values: &[String]) -> Option<String> {
    (!values.is_empty()).then(|| values.join(","))
}

#[derive(Args)]
pub(super) struct Hands {
    /// Some or all of a seat's first cards; the rest is dealt at random
    #[arg(long, value_name = "SEAT=CARDS")]
    pub hand: Vec<String>,
}

/// External bots.
#[derive(Args)]
pub(super) struct Programs {
    /// Define a bot that is a program: mine="python3 bot.py"
    #[arg(long, value_name = "NAME=COMMAND")]
    pub program: Vec<String>,

    /// How such a bot speaks: paiju, botzone-simple, botzone-json, botzone-simple-long or botzone-json-long [default: paiju]
    #[arg(long, value_name = "NAME=PROTOCOL")]
    pub protocol: Vec<String>,

    /// How long such a bot may take to start or to answer [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub move_timeout: Option<Duration>,
}

impl Programs {
    /// The registry with these programs added.
    pub fn join(&self, registry: &Registry) -> Result<Registry> {
        let (programs, protocols) = (self.program.clone(), self.protocol.clone());
        let flags = ProgramFlags { programs, protocols, move_timeout: self.move_timeout };
        registry.with_programs(&flags).map_err(Error::bad_input)
    }
}
