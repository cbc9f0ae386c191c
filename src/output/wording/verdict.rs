//! What a comparison found.

use itertools::{Itertools, chain};

use super::names::place_title;
use super::overview::Varying;
use super::rounding::digits;
use super::setup::Setup;
use super::{Title, Wording, changed_seed, chosen_deals, options_text, passed, phrase, seed_text};
use crate::engine::Place;
use crate::experiment::{Comparison, Duplicate, Opponents, Pair};
use crate::game::{Lang, PayoffKind};
use crate::runner::JobResult;
use crate::stats::{Difference, Significance, Tally, Verdict};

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

    /// Whether no deal passed `--given`.
    pub fn is_empty(&self) -> bool {
        self.result.tallies.passed() == 0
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
