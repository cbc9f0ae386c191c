//! The contract between the games and everything that drives them.
//!
//! A game implements [`Rules`], which is enough for `run` and `compare`. Each further trait adds
//! one feature: [`Sample`] the bot `search`, [`FixedHands`] `--hand`, [`Narrate`] `replay` in words, [`Console`] `play`,
//! [`Encode`] the arrays for learning, [`Redraw`] `--less-luck`, [`Describe`] `advise --simulate`, and [`Review`], [`DealFormat`], [`Judge`] and [`Advise`] the commands of those names.

mod bot;
mod console;
mod cpu;
mod encoding;
#[cfg(test)]
pub(crate) mod encoding_suite;
mod hands;
mod info;
mod log;
mod mask;
mod metric;
mod narration;
mod release;
mod review;
mod rules;
mod sample;
mod seat;
mod settings;
mod stream;
#[cfg(test)]
pub(crate) mod suite;
mod table;
mod text_formats;
mod vocabulary;

pub use bot::{Bot, BotError, Game};
pub use encoding::{Field, Layout};
pub use mask::Mask;
pub use seat::Seat;
pub use stream::Stream;

pub(crate) use bot::{
    Batching, Builtin, Cause, EveryTurn, Failure, MAX_OPEN_GAMES, illegal_move, legal_moves,
};
pub(crate) use console::{Console, Mode, Person, Quit};
pub(crate) use cpu::{prefetch, with_best_instructions};
pub(crate) use encoding::{Encode, Encoder, fields};
pub(crate) use hands::{Dealer, FixedHands, deal};
pub(crate) use info::{BotInfo, GameInfo, PayoffKind, PlaceInfo};
pub(crate) use log::{Audience, Log, Silent};
pub(crate) use mask::{MaskPool, MaskRow};
pub(crate) use metric::{Chart, Metric, MetricKind, ROTATION, Row, UNREPORTED, metrics};
pub(crate) use narration::{Lang, Narrate, say};
pub(crate) use release::{FIRST_RELEASE, Release};
pub(crate) use review::{
    Describe, Described, MakeSolver, MoveKind, Review, Solve, SolvedLoss, Surroundings,
};
pub(crate) use rules::{ReadMove, Rules};
pub(crate) use sample::{Redraw, SEARCH, Sample};
pub(crate) use seat::{MAX_SEATS, Seats, places_after};
pub(crate) use settings::{Setting, Settings, Value};
#[cfg(test)]
pub(crate) use suite::RulesExt;
pub(crate) use table::{BuiltinTable, Table};
pub(crate) use text_formats::{
    AdviceQuery, Advise, DealFormat, DealStyle, Judge, JudgeOutput, Trace,
};
pub(crate) use vocabulary::{CardRow, Face, Ink, Vocabulary};
