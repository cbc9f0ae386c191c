//! The contract between the games and everything that drives them.
//!
//! A game implements [`Rules`]. Nothing outside `games/` names a particular game: the rest of
//! the crate sees the type-erased [`Entry`] and [`Match`].

mod bot;
mod builtins;
mod company;
mod console;
mod contest;
mod dealer;
mod entry;
mod info;
mod lineup;
mod log;
mod metric;
mod processor;
mod rules;
mod seat;
mod settings;
mod sitting;
mod stream;
#[cfg(test)]
pub(crate) mod suite;
mod table;

pub use bot::{Bot, BotError};
pub use rules::Game;
pub use seat::Seat;
pub use stream::Stream;

pub(crate) use bot::Builtin;
pub(crate) use builtins::Builtins;
pub(crate) use company::{Fault, legal_moves};
pub(crate) use console::{Console, Lang, Left, Mode, Person, say};
pub(crate) use contest::{Answers, Contest, DealStyle, Position, Trace};
pub(crate) use dealer::{Batch, Match, Setup};
pub(crate) use entry::{AnyRules, Entry};
pub(crate) use info::{BotInfo, GameInfo, Place, SEARCH, Stakes};
pub(crate) use lineup::{Assignment, BotSpec, Lineup, SALT, Spot};
pub(crate) use log::{Audience, Log, Silent};
pub(crate) use metric::{Chart, Metric, MetricKind, Row, UNREPORTED, metrics};
pub(crate) use processor::{prefetch, with_best_instructions};
pub(crate) use rules::{Rules, sealed};
pub(crate) use seat::{MAX_SEATS, Seats};
pub(crate) use settings::{Setting, Settings, Value};
pub(crate) use sitting::{Halt, Telling};
pub(crate) use table::Table;
