//! The bots that users bring: programs, and Rust types.

use std::any::Any;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::program::Program;
use crate::game::{Bot, BotSpec, Console, Game, GameInfo, SALT, Seat, Settings};
use crate::{games, text};

pub(crate) const DEFAULT_MOVE_TIMEOUT: Duration = Duration::from_secs(10);

/// Makes the bot for one seat of the deal with some index.
pub(crate) type Maker<G> = Box<dyn Fn(u64, Seat) -> Box<dyn Bot<G>> + Send + Sync>;

/// Gives a Rust bot its parameters.
type Recipe<G> = Box<dyn Fn(&BotSpec) -> Result<Maker<G>, String> + Send + Sync>;

#[derive(Clone)]
enum Guest {
    /// A program, and the words of the command line that define it.
    Program(Arc<Program>, Vec<String>),
    /// A game's name, and a [`Recipe`] for that game.
    Rust(&'static str, Arc<dyn Any + Send + Sync>),
}

/// Users' bots by name. One name may serve several games.
#[derive(Clone, Default)]
pub(crate) struct Guests(Vec<(String, Guest)>);

impl fmt::Debug for Guests {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

/// Whether this may name a user's bot or one of its parameters.
pub(crate) fn is_plain_name(name: &str, also: char) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == also)
}

impl Guests {
    pub fn add_rust<G: Game>(
        &mut self,
        name: &str,
        bot: impl Bot<G> + Clone + Send + Sync + 'static,
    ) {
        let recipe: Recipe<G> = Box::new(move |spec| {
            let mut bot = bot.clone();
            for (param, value) in spec.params.iter().filter(|(param, _)| param != SALT.name) {
                bot.set(param, &value.to_string()).map_err(|error| {
                    format!("{} cannot take {param}={value}: {error}", spec.name)
                })?;
            }
            Ok(Box::new(move |_, _| Box::new(bot.clone())))
        });
        self.0.push((name.into(), Guest::Rust(games::name_of::<G>(), Arc::new(recipe))));
    }

    /// These guests and the programs that `--program NAME=COMMAND` flags define, with all names checked.
    pub fn with_programs(&self, flags: &[String], timeout: Duration) -> Result<Self, String> {
        let mut all = self.clone();
        for flag in flags {
            let (name, command) = flag.split_once('=').ok_or_else(|| {
                format!(
                    "'{flag}' defines no bot: write NAME=COMMAND, as in mine=\"python3 bot.py\""
                )
            })?;
            let patience =
                ["--move-timeout".into(), timeout.as_secs_f64().to_string()].into_iter().filter(
                    |_| timeout != DEFAULT_MOVE_TIMEOUT && all.program_names().next().is_none(),
                );
            let words = ["--program".into(), flag.clone()].into_iter().chain(patience).collect();
            all.0.push((
                name.trim().into(),
                Guest::Program(Arc::new(Program::new(command, timeout)?), words),
            ));
        }
        for (at, (name, guest)) in all.0.iter().enumerate() {
            let overlaps = |other: &Guest| {
                games::ALL.iter().any(|game| guest.plays(game.info) && other.plays(game.info))
            };
            if !is_plain_name(name, '-') || text::reads_as_value(name) {
                return Err(format!(
                    "'{name}' cannot name a bot: use a word of ASCII letters, digits and -, starting with a letter, that a spreadsheet keeps as text"
                ));
            } else if games::ALL.iter().any(|game| game.info.bot(name).is_some()) {
                return Err(format!("{name} is a built-in bot: choose another name"));
            } else if all.0[..at]
                .iter()
                .any(|(earlier, other)| text::same_name(earlier, name) && overlaps(other))
            {
                return Err(format!("the bot {name} is defined twice: give each its own name"));
            }
        }
        Ok(all)
    }

    /// The names of those that play `game`.
    pub fn names(&self, game: &GameInfo) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, guest)| guest.plays(game)).map(|(name, _)| name.as_str())
    }

    pub fn program_names(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .filter(|(_, guest)| matches!(guest, Guest::Program(..)))
            .map(|(name, _)| name.as_str())
    }

    /// The words of a command line that define the programs.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        self.0.iter().flat_map(|(_, guest)| {
            if let Guest::Program(_, words) = guest { words.clone() } else { Vec::new() }
        })
    }

    pub fn maker<G: Console>(
        &self,
        spec: &BotSpec,
        options: &Settings,
    ) -> Result<Maker<G>, String> {
        match self
            .0
            .iter()
            .find(|(name, guest)| text::same_name(name, &spec.name) && guest.plays(G::INFO))
        {
            Some((_, Guest::Rust(_, recipe))) => {
                recipe.downcast_ref::<Recipe<G>>().expect("it was filed under its game")(spec)
            }
            Some((_, Guest::Program(program, _))) => {
                let crew = program.crew(G::INFO.name, options, spec);
                Ok(Box::new(move |index, seat| Box::new(crew.bot(index, seat))))
            }
            None => Err(format!(
                "the bot {0} is not built in, and a results folder never starts a program: pass --program {0}=COMMAND",
                spec.name
            )),
        }
    }
}

impl Guest {
    fn plays(&self, game: &GameInfo) -> bool {
        match self {
            Self::Program(..) => !game.bots.is_empty(),
            Self::Rust(name, _) => *name == game.name,
        }
    }
}
