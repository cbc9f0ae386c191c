//! What to play: a user's request, and the configurations that its grids expand to.

mod bot_grid;
mod compared_bots;
mod comparison;
mod config;
mod config_metrics;
mod expression;
mod grid;
mod hands;
mod job;
mod metric_flags;
mod name_scope;
mod option_grid;
mod parameter_grid;
mod plan;
pub(crate) mod playout_bot;
mod request;
mod row_columns;
mod shard;
mod stop_rule;
mod sweep;
pub(crate) mod tuning;
mod user_metric;

pub(crate) use bot_grid::DEFINE_YOUR_OWN;
pub(crate) use comparison::{Comparison, Duplicate, Opponents, Pair};
pub(crate) use config::{Config, ConfigFlags};
pub(crate) use expression::{Expression, Names};
pub(crate) use hands::fix_hands;
pub(crate) use job::{Job, JobNumbers, Repeat};
pub(crate) use option_grid::{named_options, single_options};
pub(crate) use plan::Plan;
pub(crate) use request::Request;
pub(crate) use row_columns::RowColumns;
pub(crate) use shard::{BLOCK, Shard, ShardBlocks};
pub(crate) use stop_rule::StopRule;
pub(crate) use sweep::{Flags, Sweep};
pub(crate) use user_metric::UserMetric;

pub(crate) const MAX_DEALS: u64 = 1_000_000_000_000;
/// Fifteen digits, which a spreadsheet keeps whole.
pub(crate) const MAX_SEED: u64 = 999_999_999_999_999;
pub(crate) const MAX_CONFIGS: usize = 100_000;
/// The most metrics in one split, as in `--by A:B:C`.
pub(crate) const MAX_CROSSED: usize = 3;
