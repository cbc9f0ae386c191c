//! What a comparison found.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::{Itertools, chain};

use super::cross_table::{Cell, Crossed, Layout};
use super::figures::{by_title, was_asked_for};
use super::names::{self, place_title};
use super::overview::Varying;
use super::rounding::{bounds, digits};
use super::setup::Setup;
use super::{
    TextTable, Title, Wording, changed_seed, chosen_deals, more, options_text, passed, phrase,
    seed_text,
};
use crate::bots::UserBots;
use crate::engine::Place;
use crate::experiment::{Comparison, Duplicate, Opponents, Pair, StopRule};
use crate::game::{Lang, PayoffKind};
use crate::runner::JobResult;
use crate::stats::{Difference, Figure, Significance, Tally, Verdict};
use crate::text;

/// The most groups of `--by` that are shown.
const MOST_GROUPS: usize = 20;

pub struct Verdicts<'a> {
    pub result: &'a JobResult,
    pub(super) comparison: &'a Comparison,
    /// What tells it from the folder's other comparisons of its game.
    varying: &'a Varying,
    differences: Vec<(Pair, Difference)>,
    /// Whether payoffs are wins, and so shown in points of a hundred.
    in_points: bool,
    pub(super) lang: Lang,
}

/// One bot's lead over another, in the unit that people read.
pub struct Lead {
    pub label: String,
    pub mean: f64,
    pub interval: Option<(f64, f64)>,
    /// The mean, rounded.
    pub shown: String,
    pub verdict: Verdict,
}

impl<'a> Verdicts<'a> {
    pub fn of(result: &'a JobResult, varying: &'a Varying, lang: Lang) -> Option<Self> {
        let JobResult { job, tallies, .. } = result;
        Some(Self {
            result,
            varying,
            comparison: job.comparison.as_ref()?,
            differences: tallies.differences(job, &tallies.pairs.whole).collect(),
            in_points: job.first().payoff_kind == PayoffKind::Wins,
            lang,
        })
    }

    pub fn title(&self) -> Title {
        let (config, deals, lang) = (self.result.job.first(), self.result.tallies.deals, self.lang);
        let facts = [
            Some(lang.counted(deals, "deal")),
            changed_seed(config, lang)
                .or(self.varying.has("seed").then(|| seed_text(config, lang))),
            Some(options_text(config, |name, is_changed| is_changed || self.varying.has(name))),
            Some(chosen_deals(config, |_| true, lang)),
            self.only_places(),
            self.opponents(),
            self.comparison.less_luck.map(|playouts| format!("less-luck={playouts}")),
            self.comparison.margin.map(|margin| {
                let size = (margin.0 * self.scale()) as f32;
                phrase!(lang, "a margin of {size} {unit}", size, unit = self.unit())
            }),
        ];
        Title::new(config.info(), facts.into_iter().flatten(), lang)
    }

    /// "against script", if anybody else is at the table.
    pub fn opponents(&self) -> Option<String> {
        let lang = self.lang;
        (self.result.job.first().places.len() > 1).then(|| match &self.comparison.opponents {
            Opponents::One(bot) => phrase!(lang, "against {bot}", bot),
            Opponents::Field(bots) => phrase!(lang, "in a field of {bots}", bots = lang.and(bots)),
            Opponents::EachOther(Duplicate::Rotations) => {
                phrase!(lang, "at one table in every rotation")
            }
            Opponents::EachOther(Duplicate::All) => phrase!(lang, "at one table in every order"),
        })
    }

    pub fn setup(&self) -> Setup {
        Setup::of(&self.result.job.configs, |_| false, self.lang)
    }

    /// "as rebels", if `--place` has left some sides out.
    pub fn only_places(&self) -> Option<String> {
        let (config, places) = (self.result.job.first(), &self.comparison.places);
        let is_seat = |place: &&Place| matches!(place, Place::Seat(_));
        let sides = match places[0] {
            Place::Seat(_) => config.places.iter().filter(is_seat).count(),
            Place::Named(_) => config.info().sides().count(),
        };
        let titles = places.iter().map(|&place| place_title(place, config, self.lang));
        (places.len() < sides)
            .then(|| phrase!(self.lang, "as {place}", place = self.lang.and(titles)))
    }

    /// [`only_places`](Self::only_places) for the middle of a sentence, with a space before it.
    fn role(&self) -> String {
        self.only_places().map(|places| phrase!(self.lang, " {places}", places)).unwrap_or_default()
    }

    /// With `--given`, how many of the deals passed.
    pub fn passed(&self) -> Option<String> {
        let JobResult { job, tallies, .. } = self.result;
        passed(job.first(), tallies.passed(), tallies.deals, self.lang)
    }

    /// First the verdict on the two bots, or on the best two, and then remarks on it. None if no deal passed
    /// `--given`. As in `compare.csv`, a difference is always that of the bot which was named later.
    pub fn sentences(&self) -> Vec<String> {
        let (order, lang) = (self.order(), self.lang);
        let (first, second) = match order[..] {
            [a, b, ..] if !self.is_empty() => (a.min(b), a.max(b)),
            _ => return Vec::new(),
        };
        let (verdict, remarks) = match (self.sentence(first, second), order.len()) {
            (verdict, 2) => (verdict, Vec::from_iter(self.pairing(0, 1))),
            (verdict, _) => (phrase!(lang, "The best two: {verdict}", verdict), self.neighbours()),
        };
        let settling = self.deals_to_settle(first, second);
        chain!([verdict], settling, remarks, self.gain(), self.level(), self.other_metrics())
            .collect()
    }

    /// Says where the metrics are that the user asked for, if the bots can change them.
    fn other_metrics(&self) -> Option<String> {
        let (config, lang) = (self.result.job.first(), self.lang);
        let asked = config
            .tallied()
            .filter(|&(cell, metric)| was_asked_for(config, cell) && !metric.fixed_by_deal);
        let names = Some(lang.and(asked.map(|(_, metric)| metric.name)))
            .filter(|names| !names.is_empty())?;
        Some(phrase!(
            lang,
            "Verdicts are on the payoff. For each bot's {names}, see summary.csv and histograms.csv.",
            names
        ))
    }

    /// Whether no deal passed `--given`.
    pub fn is_empty(&self) -> bool {
        self.result.tallies.passed() == 0
    }

    /// Why the intervals are not 95% ones, if they are not.
    fn level(&self) -> Option<String> {
        let (level, lang) = (self.confidence(), self.lang);
        let pairs = self.comparison.pairs().filter(|pair| pair.place.is_none()).count();
        let shares = [
            (pairs > 1).then(|| phrase!(lang, "the {pairs} pairs of bots", pairs)),
            (self.result.job.stop == Some(StopRule::UntilDecided))
                .then(|| phrase!(lang, "the looks of --until-decided")),
        ];
        let shares = lang.and(shares.into_iter().flatten());
        (level != "95%").then(|| {
            phrase!(
                lang,
                "Intervals are {level}, since {shares} share a 5% chance of any wrong verdict.",
                level,
                shares
            )
        })
    }

    pub fn tables(&self) -> Vec<TextTable> {
        match self.comparison.bots.len() {
            _ if self.is_empty() => Vec::new(),
            2 => self.places().into_iter().chain(self.groups()).collect(),
            _ => vec![self.ranking()],
        }
    }

    /// What the leads are, and the leads: of two bots overall and in each place, or of each of
    /// several over the first.
    pub fn leads(&self) -> (String, Vec<Lead>) {
        let (Comparison { bots, places, .. }, config) = (self.comparison, self.result.job.first());
        if bots.len() > 2 && self.comparison.is_rated() {
            return self.rating_leads();
        }
        let (lang, lead) = (self.lang, |label, place| self.lead(label, self.find(0, 1, place).0));
        let [_, bot] = &bots[..] else {
            let mut leads = self.overall_leads();
            leads.sort_by(|a, b| b.mean.total_cmp(&a.mean));
            return (self.lead_title(&phrase!(lang, "each bot")), leads);
        };
        let all = self.only_places().unwrap_or(phrase!(lang, "overall"));
        let each = places.iter().enumerate().filter(|_| places.len() > 1).map(|(at, &place)| {
            lead(phrase!(lang, "as {place}", place = place_title(place, config, lang)), Some(at))
        });
        (self.lead_title(&bot.to_string()), chain!([lead(all, None)], each).collect())
    }

    /// The lead of each bot but the first over the first. Its label is the bot.
    pub fn overall_leads(&self) -> Vec<Lead> {
        let bots = self.comparison.bots.iter().enumerate().skip(1);
        bots.map(|(at, bot)| self.lead(bot.to_string(), self.find(0, at, None).0)).collect()
    }

    /// The heading of a chart of somebody's leads over the first bot.
    fn lead_title(&self, bot: &str) -> String {
        let (lang, baseline) = (self.lang, self.baseline());
        let unit = if self.in_points { self.unit() } else { phrase!(lang, "payoff a game") };
        phrase!(
            lang,
            "The lead of {bot} over {baseline}{role}, in {unit}, with {level} intervals",
            bot,
            baseline,
            role = self.role(),
            unit,
            level = self.confidence()
        )
    }

    /// As [`lead_title`](Self::lead_title), for figures that have no one level of confidence.
    pub fn lead_of(&self, bot: &str) -> String {
        phrase!(
            self.lang,
            "the lead of {bot} over {baseline} in {unit}",
            bot,
            baseline = self.baseline(),
            unit = self.unit()
        )
    }

    pub fn baseline(&self) -> String {
        self.comparison.bots[0].to_string()
    }

    pub(super) fn lead(&self, label: String, difference: &Difference) -> Lead {
        let (shown, scale) = (self.rounding(difference)(difference.mean()), self.scale());
        let interval = difference.interval().map(|(low, high)| (low * scale, high * scale));
        Lead {
            label,
            mean: difference.mean() * scale,
            interval,
            shown,
            verdict: difference.verdict(),
        }
    }

    /// The bots, the best first.
    pub(super) fn order(&self) -> Vec<usize> {
        let lead = |bot: usize| if bot == 0 { 0.0 } else { self.find(0, bot, None).0.mean() };
        (0..self.comparison.bots.len()).sorted_by(|&a, &b| lead(b).total_cmp(&lead(a))).collect()
    }

    fn scale(&self) -> f64 {
        if self.in_points { 100.0 } else { 1.0 }
    }

    pub(super) fn find(
        &self,
        baseline: usize,
        bot: usize,
        place: Option<usize>,
    ) -> (&Difference, &Tally) {
        let at = self
            .differences
            .iter()
            .position(|(pair, _)| *pair == Pair { baseline, bot, place })
            .expect("every pair is tallied");
        (&self.differences[at].1, &self.result.tallies.pairs.whole[at])
    }

    /// Shows numbers with their signs, and with the digits that a difference's interval warrants.
    pub(super) fn rounding(&self, difference: &Difference) -> impl Fn(f64) -> String + use<> {
        let scale = self.scale();
        let digits = match difference.half_width().filter(|&half| half > 0.0) {
            Some(half) => digits(half * scale),
            // With no spread to go by, the mean is exact. Over several places it may be a fraction.
            None if (difference.mean() * scale).fract() == 0.0 => 0,
            None => 2,
        };
        move |value| format!("{:+.digits$}", value * scale + 0.0)
    }

    pub fn unit(&self) -> String {
        match self.in_points {
            true => phrase!(self.lang, "points of win rate"),
            false => phrase!(self.lang, "points of payoff a game"),
        }
    }

    pub(super) fn confidence(&self) -> String {
        confidence(self.result.tallies.significance(&self.result.job))
    }

    fn sentence(&self, baseline: usize, bot: usize) -> String {
        let (difference, bots) = (self.find(baseline, bot, None).0, &self.comparison.bots);
        let (old, new, lang) = (&bots[baseline], &bots[bot], self.lang);
        let (show, sure, unit) = (self.rounding(difference), self.confidence(), self.unit());
        let p = match difference.p_value() {
            None => return phrase!(lang, "Undecided: one deal settles nothing."),
            Some(..0.0001) => "p < 0.0001".into(),
            Some(p) => format!("p = {p:.*}", digits(p)),
        };
        let (lead, role) = (show(difference.mean()), self.role());
        let interval = difference.interval().map(|(low, high)| (show(low), show(high)));
        let is_even =
            |place| self.find(baseline, bot, Some(place)).1.count_where(|lead| lead != 0) == 0;
        let spread = match &interval {
            Some((low, high)) => phrase!(lang, "{sure} sure: {low} to {high}", sure, low, high),
            None => phrase!(lang, "the same on every deal"),
        };
        match (difference.verdict(), interval) {
            (Verdict::Same, _) => phrase!(
                lang,
                "{new} is the same as {old}{role}, to within the margin: {lead} {unit} ({spread}).",
                new,
                old,
                role,
                lead,
                unit,
                spread
            ),
            (Verdict::Better, _) => phrase!(
                lang,
                "{new} is better than {old}{role}: {lead} {unit} ({spread}; {p}).",
                new,
                old,
                role,
                lead,
                unit,
                spread,
                p
            ),
            (Verdict::Worse, _) => phrase!(
                lang,
                "{new} is worse than {old}{role}: {lead} {unit} ({spread}; {p}).",
                new,
                old,
                role,
                lead,
                unit,
                spread,
                p
            ),
            (Verdict::Undecided, None) if (0..self.comparison.places.len()).all(is_even) => {
                phrase!(
                    lang,
                    "Undecided: {new} and {old} did equally well{role} on every deal.",
                    new,
                    old,
                    role
                )
            }
            (Verdict::Undecided, None) => {
                phrase!(lang, "Undecided: these deals are too few to show any spread.")
            }
            (Verdict::Undecided, Some((low, high))) => phrase!(
                lang,
                "Undecided: {new} is {lead} {unit} from {old}{role} ({p}). A difference outside {low} to {high} is ruled out ({sure} sure).",
                new,
                lead,
                unit,
                old,
                role,
                p,
                low,
                high,
                sure
            ),
        }
    }

    /// For an undecided pair of bots, how many deals a verdict would take.
    fn deals_to_settle(&self, baseline: usize, bot: usize) -> Option<String> {
        let difference = self.find(baseline, bot, None).0;
        let is_open = difference.verdict() == Verdict::Undecided && difference.interval().is_some();
        let played = difference.deals() as f64;
        let needed = difference.deals_to_settle().filter(|&deals| is_open && deals > played)?;
        let deals = roughly(needed * (self.result.tallies.deals as f64 / played));
        Some(phrase!(
            self.lang,
            "About {deals} deals would settle a difference of that size.",
            deals
        ))
    }

    /// What `--less-luck` saved, for the pair of bots for which that is least.
    fn gain(&self) -> Option<String> {
        let (JobResult { job, tallies, .. }, lang) = (self.result, self.lang);
        let gain = tallies.least_gain(job)?;
        let (helps, deals) = (gain >= 1.05, roughly(gain * tallies.deals as f64));
        let gain = format!("{gain:.*}", if helps { 1 } else { 2 });
        Some(match (helps, self.comparison.bots.len() > 2) {
            (false, false) => phrase!(
                lang,
                "--less-luck did not help: plain pairing would have needed {gain} times the deals, and been quicker.",
                gain
            ),
            (false, true) => phrase!(
                lang,
                "--less-luck did not help every pair of bots: plain pairing would have needed {gain} times the deals, and been quicker.",
                gain
            ),
            (true, false) => phrase!(
                lang,
                "Without --less-luck this would have taken {gain} times the deals, about {deals}.",
                gain,
                deals
            ),
            (true, true) => phrase!(
                lang,
                "Without --less-luck this would have taken at least {gain} times the deals, about {deals}.",
                gain,
                deals
            ),
        })
    }

    /// What playing the same deals saved, against giving every game a deal of its own.
    fn pairing(&self, baseline: usize, bot: usize) -> Option<String> {
        let JobResult { job, tallies, .. } = self.result;
        let variance = |tally: &Tally| Figure::mean_of(tally).sd().map_or(0.0, |sd| sd * sd);
        let shares_games = matches!(self.comparison.opponents, Opponents::EachOther(_));
        if shares_games || self.comparison.less_luck.is_some() {
            return None;
        }
        let cells =
            [baseline, bot].into_iter().flat_map(|bot| job.payoff_cells(self.comparison, bot));
        let apart: f64 =
            cells.map(|(config, cell)| variance(&tallies.configs[config].whole[cell])).sum();
        match apart / variance(self.find(baseline, bot, None).1) {
            ratio if !ratio.is_finite() || !self.find(baseline, bot, None).0.varies() => None,
            ..1.05 => Some(phrase!(self.lang, "Pairing the deals saved nothing here.")),
            ratio => Some(phrase!(
                self.lang,
                "Without pairing this would have taken {gain} times the deals, about {deals}.",
                gain = format!("{ratio:.1}"),
                deals = roughly(ratio * tallies.deals as f64)
            )),
        }
    }

    pub(super) fn cells(&self, label: String, difference: &Difference) -> Vec<String> {
        let (show, lang) = (self.rounding(difference), self.lang);
        let interval = difference.interval().map(|(low, high)| bounds(show(low), show(high), lang));
        let verdict = verdict_name(difference.verdict(), lang);
        vec![label, show(difference.mean()), interval.unwrap_or_default(), verdict]
    }

    fn table(&self, title: String, what: String, rows: Vec<Vec<String>>) -> TextTable {
        let (lang, bot) = (self.lang, &self.comparison.bots[1]);
        let header =
            vec![what, phrase!(lang, "diff"), String::new(), phrase!(lang, "{bot} is", bot)];
        TextTable { title: Some(title), header, rows, right: 1..2, ..TextTable::default() }
    }

    /// The rows of `compare.csv`, if there are several places.
    fn places(&self) -> Option<TextTable> {
        let (config, places, lang) = (self.result.job.first(), &self.comparison.places, self.lang);
        let each =
            places.iter().enumerate().map(|(at, &own)| (place_title(own, config, lang), Some(at)));
        let rows = [(phrase!(lang, "all"), None)].into_iter().chain(each);
        let rows = rows.map(|(title, place)| self.cells(title, self.find(0, 1, place).0));
        (places.len() > 1)
            .then(|| self.table(phrase!(lang, "By place"), phrase!(lang, "place"), rows.collect()))
    }

    fn groups(&self) -> Option<TextTable> {
        let JobResult { job, tallies, .. } = self.result;
        let (config, lang) = (job.first(), self.lang);
        let groups = || tallies.pairs.groups(&config.by).filter(|((split, _), _)| split.len() == 1);
        let rows = groups().take(MOST_GROUPS).filter_map(|((split, key), group)| {
            let (_, overall) = tallies.differences(job, group).next()?;
            let label = format!(
                "{}={}",
                config.split_name(split),
                names::group(config, split, key, lang)[0]
            );
            let mut cells = self.cells(label, &overall);
            cells.insert(1, text::count(overall.deals()));
            Some(cells)
        });
        let titles = config
            .by
            .iter()
            .filter(|split| split.len() == 1)
            .map(|own| by_title(config, own[0], lang));
        let title =
            titles.reduce(|first, second| phrase!(lang, "{first}. {second}", first, second))?;
        let mut table = self.table(title, phrase!(lang, "deals with"), rows.collect());
        table.header.insert(1, phrase!(lang, "n"));
        let more = more(groups().count(), MOST_GROUPS, "compare-by.csv", lang);
        (table.rows.len() > 1).then_some(TextTable { right: 1..3, more, ..table })
    }

    /// For two bots, the lead in each group of each crossed split.
    pub fn crossed(&self) -> Vec<Crossed> {
        let (JobResult { job, tallies, .. }, config) = (self.result, self.result.job.first());
        let [_, bot] = &self.comparison.bots[..] else { return Vec::new() };
        let splits = config.by.iter().zip(&tallies.pairs.by);
        let of_split = |(split, groups): (&Vec<usize>, &BTreeMap<_, Vec<Tally>>)| {
            let layout =
                Layout::new(config, split, &groups.keys().copied().collect_vec(), self.lang);
            let leads = groups.iter().filter_map(|(&key, group)| {
                let (_, overall) = tallies.differences(job, group).next()?;
                let (Lead { mean, interval, .. }, cells) =
                    (self.lead(String::new(), &overall), self.cells(String::new(), &overall));
                Some((key, Cell { shown: cells[1..3].join(" ").trim_end().into(), mean, interval }))
            });
            let what = self.lead_of(&bot.to_string());
            let sizes = layout.sizes(
                phrase!(self.lang, "deals"),
                groups.iter().map(|(&key, group)| (key, group[0].n())),
            );
            Crossed { figures: vec![layout.table(what, "", leads)], sizes }
        };
        splits
            .filter(|(split, groups)| split.len() > 1 && !groups.is_empty())
            .map(of_split)
            .collect()
    }

    /// The deal on which a bot lost the most to another, with the commands that show it. That is the
    /// user's own bot if there is one, and otherwise the last, against the first of the others.
    pub fn worst_deal(&self, folder: &Path, user_bots: &UserBots) -> Option<String> {
        let (bots, folder) = (&self.comparison.bots, folder.to_str()?);
        if self.comparison.repeats() > 1 {
            return None;
        }
        let bot = bots.iter().rposition(|bot| !bot.is_builtin).unwrap_or(bots.len() - 1);
        let baseline = usize::from(bot == 0);
        let loss = |place| match self.find(bot.min(baseline), bot.max(baseline), Some(place)).1 {
            leads if bot > baseline => leads.min(),
            leads => leads.max().map(|(lead, index)| (-lead, index)),
        };
        let losses =
            (0..self.comparison.places.len()).filter_map(|place| Some((loss(place)?, place)));
        let Some(((..0, index), place)) = losses.min() else { return None };
        let command = |name: &str, bot: usize, flags: &[&str]| {
            let seating = self.comparison.seatings[bot][place];
            let programs = user_bots.flags(self.result.job.configs[seating].lineup.bots());
            let config = self.result.numbers.config + seating;
            let (config, index) = (config.to_string(), index.to_string());
            let words = ["paiju", name, folder, "--config", &config, "--index", &index];
            let words =
                words.iter().chain(flags).copied().chain(programs.iter().map(String::as_str));
            format!("  {}{}\n", text::command_line(words), self.lang.flag())
        };
        let (place, config) = (self.comparison.places[place], self.result.job.first());
        let (own, other, lang) = (&bots[bot], &bots[baseline], self.lang);
        let title = place_title(place, config, lang);
        // Playouts judge the moves, and the game itself may well have been won.
        Some(match self.comparison.less_luck {
            Some(_) => {
                phrase!(
                    lang,
                    "By the playouts, the moves of {own} cost most on deal {index}, as {title}. To review them:",
                    own,
                    index,
                    title
                ) + "\n"
                    + &command("review", bot, &["--place", &place.name(config.info())])
            }
            None => {
                phrase!(
                    lang,
                    "{own} did worst on deal {index}, as {title}. To see it, and then {other} in its place:",
                    own,
                    index,
                    title,
                    other
                ) + "\n"
                    + &command("replay", bot, &[])
                    + &command("replay", baseline, &[])
            }
        })
    }
}

pub fn verdict_name(verdict: Verdict, lang: Lang) -> String {
    match verdict {
        Verdict::Better => phrase!(lang, "better"),
        Verdict::Worse => phrase!(lang, "worse"),
        Verdict::Same => phrase!(lang, "same"),
        Verdict::Undecided => phrase!(lang, "undecided"),
    }
}

/// The level of some intervals: "95%".
pub(super) fn confidence(significance: Significance) -> String {
    let percent = 100.0 * significance.confidence();
    let shown = format!("{percent:.*}", digits(100.0 - percent));
    format!("{}%", shown.trim_end_matches('0').trim_end_matches('.'))
}

/// A count rounded up to two significant digits.
fn roughly(count: f64) -> String {
    let unit = 10f64.powf(count.log10().floor() - 1.0).max(1.0);
    text::count(((count / unit).ceil() * unit) as u64)
}
