//! The arguments of `--set`.

use itertools::Itertools;

use super::grid::{self, COMMAS, EQUALS};
use crate::game::{GameInfo, Settings, Value};
use crate::text;

/// The `--set` flags, each known to suit at least one of some games.
pub(super) struct OptionGrid<'a>(Vec<(&'static str, Vec<&'a str>)>);

impl<'a> OptionGrid<'a> {
    pub fn read(flags: &'a [String], games: &[&'static GameInfo]) -> Result<Self, String> {
        let mut options: Vec<(_, Vec<_>)> = Vec::new();
        for typed in flags {
            let (name, values) = typed
                .split_once(EQUALS)
                .ok_or_else(|| format!("'{typed}' sets nothing: write OPTION=VALUE"))?;
            let name = text::find(
                "option",
                name,
                games.iter().flat_map(|game| game.options),
                |setting| setting.name,
            )?
            .name;
            if values.contains(EQUALS) {
                return Err(format!(
                    "'{typed}' holds more than one option: give each its own --set"
                ));
            }
            if let Some((_, earlier)) = options.iter().find(|(earlier, _)| *earlier == name) {
                return Err(format!(
                    "{name} is set twice: for a grid, write {name}={},{values}",
                    earlier.join(",")
                ));
            }
            options.push((name, values.split(COMMAS).collect()));
        }
        Ok(Self(options))
    }

    /// The cells of the grid, over the options that `game` has.
    pub fn expand(&self, game: &'static GameInfo) -> Result<Vec<Settings>, String> {
        let (mut names, mut axes): (_, Vec<Vec<Value>>) = (Vec::new(), Vec::new());
        for (name, items) in &self.0 {
            if let Some(setting) = game.options.iter().find(|setting| setting.name == *name) {
                names.push(setting.name);
                axes.push(grid::values(setting, items)?);
            }
        }
        grid::within_limit(axes.iter().map(Vec::len))?;
        let cell = |values: Vec<&Value>| {
            let mut options = Settings::new(game.options);
            names.iter().zip(values).for_each(|(name, value)| options.set(name, value.clone()));
            options
        };
        Ok(grid::cells(&axes).map(cell).collect())
    }
}

/// Reads `--set` flags for a command that takes no grids.
pub(crate) fn single_options(game: &'static GameInfo, set: &[String]) -> Result<Settings, String> {
    let only = OptionGrid::read(set, &[game])?.expand(game)?.into_iter().exactly_one();
    only.map_err(|_| {
        format!("{} is a grid: this command takes one value for each option", set.join(" "))
    })
}
