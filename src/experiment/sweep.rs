//! Sweep files: TOML whose keys are the long flags.

use std::collections::BTreeMap;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::bot_grid::split_place;
use super::expression::Names;
use super::grid::{COLONS, COMMAS, EQUALS};
use super::name_scope::{metric_owners, option_owners};
use super::user_metric::{MAX_USER_METRICS, in_order_of_use};
use super::{Duplicate, Request};
use crate::engine::Registry;
use crate::game::GameInfo;
use crate::text;

const SHARED_KEYS: [&str; 12] = [
    "game",
    "deals",
    "seed",
    "set",
    "grid",
    "hand",
    "metric",
    "given",
    "by",
    "rows",
    "where",
    "precision",
];
const RUN_KEYS: [&str; 2] = ["bot", "rotate"];
const COMPARE_KEYS: [&str; 8] =
    ["bots", "against", "place", "until-decided", "less-luck", "field", "duplicate", "margin"];
/// These hold for the whole sweep. `force` is not one, or the command could never continue.
const TOP_KEYS: [&str; 9] =
    ["program", "protocol", "move-timeout", "threads", "out", "shard", "quiet", "xlsx", "lang"];

/// The values of flags by name, as they would be typed, each with its line (0 for the command line).
#[derive(Clone, Debug, Default)]
pub(crate) struct Flags(BTreeMap<&'static str, (usize, Vec<String>)>);

impl Flags {
    /// Gives a flag its values, if there are any.
    pub fn with(
        mut self,
        key: &'static str,
        values: impl IntoIterator<Item = impl ToString>,
    ) -> Self {
        let values = one_by_one(key, values.into_iter().map(|value| value.to_string()).collect());
        self.0.extend((!values.is_empty()).then_some((key, (0, values))));
        self
    }

    pub fn all(&self, key: &str) -> Vec<String> {
        self.0.get(key).map(|(_, values)| values.clone()).unwrap_or_default()
    }

    /// The value of a flag that takes one.
    pub fn one<T>(
        &self,
        key: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        let Some((line, values)) = self.0.get(key) else { return Ok(None) };
        match &values[..] {
            [value] => read(value)
                .map(Some)
                .map_err(|why| format!("line {line}: {key} cannot be '{value}': {why}")),
            _ => Err(format!(
                "line {line}: {key} takes one value: for several, write a table for each"
            )),
        }
    }

    pub fn is_on(&self, key: &str) -> Result<bool, String> {
        Ok(self
            .one(key, |typed| text::flag(typed).ok_or("use true or false".into()))?
            .unwrap_or(false))
    }

    /// These flags merged with the defaults `under`, over which they win. Options, grids, hands and
    /// metrics are merged by name, and `--bot` flags are appended to the defaults, since later ones win.
    fn over(mut self, under: &Self) -> Self {
        // A way to stop replaces the other way, and turning rows off takes their conditions too.
        let stops = self.0.contains_key("precision") || self.is_on("until-decided") == Ok(true);
        let has_no_rows = self.0.contains_key("rows") && self.is_on("rows") == Ok(false);
        let is_replaced = |key: &str| {
            stops && ["precision", "until-decided"].contains(&key) || has_no_rows && key == "where"
        };
        for (&key, (line, values)) in under.0.iter().filter(|(key, _)| !is_replaced(key)) {
            let own = &mut self.0.entry(key).or_insert((*line, Vec::new())).1;
            let kept = values.iter().filter(|value| match key {
                "set" | "grid" | "hand" | "metric" => {
                    !own.iter().any(|own| text::same_name(name_of(own), name_of(value)))
                }
                _ => key == "bot" || own.is_empty(),
            });
            *own = kept.chain(&*own).cloned().collect();
        }
        self
    }

    /// Without the values that apply to none of a table's games, but to others of the sweep's.
    fn for_table(&self, table: &TableGames<'_>) -> Self {
        let mut flags = self.clone();
        for (&key, (_, values)) in &mut flags.0 {
            let fits = |value: &String| table.takes(key, value);
            // Conditions must all hold, so a game that lacks one metric takes none of them.
            if ["where", "given"].contains(&key) && !values.iter().all(fits) {
                values.clear();
            }
            values.retain(fits);
        }
        flags.0.retain(|_, (_, values)| !values.is_empty());
        flags
    }
}

/// Parts the lists of names that commas make, so that each can go to its own tables.
fn one_by_one(key: &str, values: Vec<String>) -> Vec<String> {
    let is_list =
        |value: &str| ["by", "game"].contains(&key) || key == "metric" && !value.contains(EQUALS);
    let parts = |value: String| match is_list(&value) {
        true => value.split(COMMAS).map_into().collect(),
        false => vec![value],
    };
    values.into_iter().flat_map(parts).collect()
}

/// What stands before a flag's `=`.
pub(super) fn name_of(assignment: &str) -> &str {
    assignment.split(EQUALS).next().unwrap_or_default()
}

/// The games of one table, for telling which of the sweep's defaults apply to it.
struct TableGames<'a> {
    games: Vec<&'static GameInfo>,
    /// The games of the whole sweep.
    all: &'a [&'static GameInfo],
    /// The values of its `bot` and `bots` keys.
    bots: Vec<String>,
    /// The names of the user's metrics, and for each whether the table's games can have it.
    user: (Vec<String>, Vec<bool>),
}

impl<'a> TableGames<'a> {
    /// `flags` are all that the table could get.
    fn new(games: Vec<&'static GameInfo>, all: &'a [&'static GameInfo], flags: &Flags) -> Self {
        let (bots, metrics) = ([flags.all("bot"), flags.all("bots")].concat(), flags.all("metric"));
        let definitions = metrics.iter().filter_map(|metric| metric.split_once(EQUALS));
        // Any more than this are refused later.
        let definitions = definitions.take(all.len() * MAX_USER_METRICS + 1);
        let definitions = definitions.map(|(name, expression)| (name.into(), expression)).collect();
        let mut table = Self { games, all, bots, user: Default::default() };
        for (name, expression) in in_order_of_use(definitions, all) {
            let fits = table.has_metrics("metric", expression);
            table.user.extend([(name, fits)]);
        }
        table
    }

    /// Whether the table has a game among `owners`. An unknown name has none, and is refused later.
    fn has_one_of(&self, owners: Vec<&'static GameInfo>) -> bool {
        owners.is_empty() || owners.iter().any(|owner| self.games.contains(owner))
    }

    fn has_metrics(&self, key: &str, typed: &str) -> bool {
        let (Some(game), (defined, fits)) = (self.all.first(), &self.user) else { return true };
        let names = Names { games: self.all, defined, ..Names::of(game, &[]) }.for_flag(key, typed);
        names.found_in(typed).iter().all(|name| {
            let own = defined.iter().position(|own| text::same_name(own, name));
            own.map_or_else(
                || self.has_one_of(metric_owners(self.all, name, names.syntax)),
                |at| fits[at],
            )
        })
    }

    fn takes(&self, key: &str, value: &str) -> bool {
        match key {
            "set" => self.has_one_of(option_owners(self.all, name_of(value))),
            "grid" => name_of(value).rsplit_once('.').is_none_or(|(bot, _)| {
                let marks = [&COMMAS[..], &COLONS, &EQUALS].concat();
                let mut words = self.bots.iter().flat_map(|flag| flag.split(&marks[..]));
                words.any(|word| text::same_name(word, bot))
            }),
            "metric" => {
                self.has_metrics(key, value.split_once(EQUALS).map_or(value, |(_, rest)| rest))
            }
            "given" | "by" | "where" | "precision" => self.has_metrics(key, value),
            _ => true,
        }
    }
}

/// A `[[run]]` or a `[[compare]]`.
struct Table {
    line: usize,
    compares: bool,
    flags: Flags,
}

pub(crate) struct Sweep {
    /// The keys before the first table.
    pub top: Flags,
    /// In the order of the file.
    tables: Vec<Table>,
}

/// Says on which line a byte of the file is.
struct Lines(Vec<usize>);

impl Lines {
    fn of<T>(&self, item: &Spanned<T>) -> usize {
        1 + self.0.partition_point(|&end| end < item.span().start)
    }
}

impl Sweep {
    pub fn parse(source: &str, registry: &Registry) -> Result<Self, String> {
        let lines = Lines(source.match_indices('\n').map(|(at, _)| at).collect());
        let document = DeTable::parse(source).map_err(|error| {
            let before = error.span().and_then(|span| source.get(..span.start)).unwrap_or("");
            let is_range = before.ends_with('.') && source[before.len()..].starts_with('.');
            let advice = if is_range { "\nPut a range in quotes, as in \"2..10\"" } else { "" };
            format!("{}{advice}", error.to_string().trim_end())
        })?;
        let (mut top, mut tables) = (Flags::default(), Vec::new());
        let top_keys =
            [&SHARED_KEYS[..], &RUN_KEYS, &COMPARE_KEYS, &TOP_KEYS, &["run", "compare"]].concat();
        for (key, value) in document.get_ref() {
            let Some(kind) =
                ["run", "compare"].into_iter().find(|kind| text::same_name(kind, key.get_ref()))
            else {
                read_key(&mut top, &top_keys, key, value.get_ref(), &lines, registry)?;
                continue;
            };
            let entries = if let DeValue::Array(entries) = value.get_ref() {
                &entries[..]
            } else {
                std::slice::from_ref(value)
            };
            for entry in entries {
                let (line, compares, mut flags) =
                    (lines.of(entry), kind == "compare", Flags::default());
                let DeValue::Table(table) = entry.get_ref() else {
                    return Err(format!("line {line}: start each {kind} with the line [[{kind}]]"));
                };
                let keys =
                    [&SHARED_KEYS[..], if compares { &COMPARE_KEYS } else { &RUN_KEYS }].concat();
                table.iter().try_for_each(|(key, value)| {
                    read_key(&mut flags, &keys, key, value.get_ref(), &lines, registry)
                })?;
                tables.push(Table { line, compares, flags });
            }
        }
        if tables.is_empty() {
            return Err("there is nothing to play: add a [[run]] or a [[compare]] table".into());
        }
        tables.sort_by_key(|table| table.line);
        Ok(Self { top, tables })
    }

    /// Each table's line and request, with the defaults under it and the command line over it.
    pub fn requests(
        &self,
        command_line: &Flags,
        registry: &Registry,
    ) -> Result<Vec<(usize, Request)>, String> {
        for (keys, compares) in [(&RUN_KEYS[..], false), (&COMPARE_KEYS, true)] {
            let given = keys
                .iter()
                .find(|key| self.top.0.contains_key(*key) || command_line.0.contains_key(*key));
            if let Some(key) =
                given.filter(|_| !self.tables.iter().any(|table| table.compares == compares))
            {
                return Err(format!(
                    "{key} is for {}, and there is none: leave it out",
                    if compares { "a [[compare]]" } else { "a [[run]]" }
                ));
            }
        }
        let games_of = |table: &Table| -> Vec<_> {
            let names = table.flags.clone().over(&self.top).all("game");
            // An unknown game is refused later, with the line of its table.
            registry.games_named(&names).unwrap_or_default().iter().map(|game| game.info).collect()
        };
        let all = self.tables.iter().flat_map(games_of).unique_by(|game| game.name).collect_vec();
        let tables = self.tables.iter().map(|table| {
            let flags = command_line.clone().over(&table.flags.clone().over(&self.top));
            (table, TableGames::new(games_of(table), &all, &flags))
        });
        let tables = tables.collect_vec();
        for defaults in [&self.top, command_line] {
            if defaults.0.contains_key("hand") && all.len() > 1 {
                return Err("a hand is in the notation of one game, and the sweep has several: put it in that game's tables".into());
            }
            let taken = tables.iter().map(|(_, games)| defaults.for_table(games)).collect_vec();
            for key in ["grid", "metric", "given", "by", "where"] {
                // The first release passed over conditions that only suit different games.
                let is_taken = |value: &String| match key {
                    "where" => tables.iter().any(|(_, games)| games.takes(key, value)),
                    _ => taken.iter().any(|flags| flags.all(key).contains(value)),
                };
                if let Some(value) = defaults.all(key).iter().find(|value| !is_taken(value)) {
                    return Err(format!(
                        "no table has all that {key} '{}' needs, and all the conditions of a list go together: move it into its own table",
                        text::excerpt(value)
                    ));
                }
            }
        }
        let request = |(table, games): &(&Table, TableGames<'_>)| {
            let defaults = table.flags.clone().over(&self.top.for_table(games));
            Ok((table.line, table.request(&command_line.for_table(games).over(&defaults))?))
        };
        tables.iter().map(request).collect()
    }
}

impl Table {
    fn request(&self, flags: &Flags) -> Result<Request, String> {
        let count = |key| {
            flags.one(key, |typed| {
                text::whole(typed)
                    .and_then(|number| u64::try_from(number).ok())
                    .ok_or("use a whole number, such as 5000 or \"2M\"".into())
            })
        };
        let word = |key| flags.one(key, |typed| Ok(typed.to_owned()));
        let request = Request {
            games: flags.all("game"),
            seed: count("seed")?.unwrap_or(1),
            set: flags.all("set"),
            grid: flags.all("grid"),
            hand: flags.all("hand"),
            metric: flags.all("metric"),
            given: flags.all("given"),
            by: flags.all("by"),
            rows: flags.is_on("rows")?,
            conditions: flags.all("where"),
            precision: word("precision")?,
            ..Request::default()
        };
        if !self.compares {
            return Ok(Request {
                deals: count("deals")?.unwrap_or(request.deals),
                bot: flags.all("bot"),
                rotate: flags.is_on("rotate")?,
                ..request
            });
        }
        if request.games.len() != 1 || flags.all("bots").is_empty() {
            return Err(format!(
                "line {}: a [[compare]] needs one game and its bots, as in bots = [\"team\", \"counter\"]",
                self.line
            ));
        }
        let (bots, against, place, until_decided) = (
            flags.all("bots"),
            Some(flags.all("against").join(",")).filter(|_| flags.0.contains_key("against")),
            flags.all("place"),
            flags.is_on("until-decided")?,
        );
        Ok(Request {
            deals: count("deals")?.unwrap_or(10_000),
            bots,
            against,
            place,
            until_decided,
            less_luck: flags.one("less-luck", super::playout_bot::less_luck)?.flatten(),
            field: flags.is_on("field")?,
            duplicate: flags.one("duplicate", Duplicate::parse)?.flatten(),
            margin: word("margin")?,
            ..request
        })
    }
}

fn read_key(
    flags: &mut Flags,
    keys: &[&'static str],
    key: &Spanned<impl AsRef<str>>,
    value: &DeValue<'_>,
    lines: &Lines,
    registry: &Registry,
) -> Result<(), String> {
    let (line, typed) = (lines.of(key), key.get_ref().as_ref());
    let read = || {
        if TOP_KEYS.iter().any(|top| text::same_name(top, typed) && !keys.contains(top)) {
            return Err(format!(
                "{typed} holds for the whole sweep: move it above the first table"
            ));
        }
        let key = *text::find("key", typed, keys, |key| key).map_err(|unknown| {
            match registry.has_option(typed) {
                true => format!("{typed} is a rule option: write set = {{ {typed} = ... }}"),
                false => unknown,
            }
        })?;
        if flags.0.contains_key(key) {
            return Err(format!("{key} is given twice"));
        }
        let values = match (key, value) {
            (
                "set" | "grid" | "hand" | "metric" | "bot" | "program" | "protocol",
                DeValue::Table(table),
            ) => {
                let assignment = |(name, value): (&Spanned<_>, &Spanned<DeValue<'_>>)| {
                    Ok::<_, String>(format!(
                        "{}={}",
                        name.get_ref(),
                        scalars(value.get_ref())?.join(",")
                    ))
                };
                table.iter().map(assignment).try_collect()?
            }
            // Bots without places make one grid, as they would in a table.
            ("bot", _) => {
                let (placed, bare): (Vec<_>, Vec<_>) =
                    scalars(value)?.into_iter().partition(|bot| split_place(bot).0.is_some());
                (!bare.is_empty()).then(|| bare.join(",")).into_iter().chain(placed).collect()
            }
            _ => one_by_one(key, scalars(value)?),
        };
        Ok((key, values))
    };
    let (key, values) = read().map_err(|why| format!("line {line}: {why}"))?;
    flags.0.insert(key, (line, values));
    Ok(())
}

/// A value, or each value of a list, as it would be typed.
fn scalars(value: &DeValue<'_>) -> Result<Vec<String>, String> {
    let scalar = |value: &DeValue<'_>| {
        match value {
        DeValue::String(text) => Ok(text.to_string()),
        DeValue::Integer(number) => Ok(number.to_string().trim_start_matches('+').into()),
        DeValue::Float(number) => Ok(number.to_string()),
        DeValue::Boolean(flag) => Ok(flag.to_string()),
        DeValue::Table(_) => Err("use a string, a number, true or false, or a list of those; a name with a point in it needs quotes".to_owned()),
        _ => Err("use a string, a number, true or false, or a list of those".to_owned()),
    }
    };
    match value {
        DeValue::Array(items) if items.is_empty() => {
            Err("the list is empty: give it a value, or leave the key out".into())
        }
        DeValue::Array(items) => items.iter().map(|item| scalar(item.get_ref())).collect(),
        _ => Ok(vec![scalar(value)?]),
    }
}
