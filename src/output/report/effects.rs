//! Which of a grid's options matter to a figure, and the sentence that says so.

use itertools::Itertools;
use maud::{Markup, html};

use super::charts::{self, Estimate, Ground, Row, Scale};
use super::grid_data::{Dimension, Series};
use super::page;
use crate::game::Lang;
use crate::output::wording::rounding::{digits, fixed, percent};
use crate::output::wording::{TextTable, Wording, phrase};
use crate::stats::{Effects, Factor, Interaction, MainEffect};

const MOST_INTERACTIONS: usize = 3;

/// One figure over the dimensions of its grid.
pub(super) struct Overview<'a> {
    pub series: &'a Series,
    /// Those along which the configurations that have the figure differ.
    pub dimensions: Vec<&'a Dimension>,
    effects: Effects,
    lang: Lang,
}

impl<'a> Overview<'a> {
    pub fn new(series: &'a Series, dimensions: &'a [Dimension], lang: Lang) -> Self {
        let cells = || series.estimates.iter();
        let dimensions = dimensions
            .iter()
            .filter(|own| !cells().map(|&(at, _)| own.places[at]).all_equal())
            .collect_vec();
        let means = cells().map(|(_, own)| own.mean).collect_vec();
        let margins: Option<Vec<_>> =
            cells().map(|(_, own)| own.has_interval.then(|| own.margin())).collect();
        let factor = |dimension: &&Dimension| {
            Factor::from_iter(cells().map(|&(at, _)| dimension.places[at]))
        };
        let effects =
            Effects::of(&means, margins.as_deref(), &dimensions.iter().map(factor).collect_vec());
        Self { series, dimensions, effects, lang }
    }

    fn name(&self, factor: usize) -> &str {
        &self.dimensions[factor].name
    }

    fn interactions(&self) -> impl Iterator<Item = &Interaction> {
        self.effects.interactions.iter().filter(|own| own.is_clear).take(MOST_INTERACTIONS)
    }

    /// The pairs of dimensions that are worth a map: the strongest two, those that clearly interact, and then
    /// the others that clearly matter, each with the strongest.
    pub fn pairs(&self) -> Vec<[&'a Dimension; 2]> {
        let [first, second, rest @ ..] = &self.effects.main[..] else { return Vec::new() };
        let rest = rest.iter().filter(|own| own.is_clear()).map(|own| [first.factor, own.factor]);
        let pairs = [[first.factor, second.factor]]
            .into_iter()
            .chain(self.interactions().map(|own| own.factors));
        let pairs = pairs.chain(rest).map(|[a, b]| [a.min(b), a.max(b)]).unique();
        pairs.map(|pair| pair.map(|factor| self.dimensions[factor])).collect()
    }

    /// The lowest and the highest figure, and where they are.
    pub fn extremes(&self) -> String {
        let (lang, what, all) = (self.lang, &self.series.meaning, self.series.estimates.iter());
        let (low, high) = all
            .minmax_by(|a, b| a.1.mean.total_cmp(&b.1.mean))
            .into_option()
            .expect("a series has a figure");
        let [least, most] = [low, high].map(|(_, own)| own.shown(self.series.unit));
        let [first, second] =
            [low, high].map(|&(at, _)| self.dimensions.iter().map(|own| own.setting(at)).join(" "));
        match low.1.mean == high.1.mean {
            true => phrase!(
                lang,
                "{what}: {least} in every configuration that has this figure.",
                what,
                least
            ),
            false => phrase!(
                lang,
                "{what}: from {least} with {first} to {most} with {second}.",
                what,
                least,
                first,
                most,
                second
            ),
        }
    }

    /// Which option matters most, if there is a choice.
    pub fn strongest(&self) -> Option<String> {
        let lang = self.lang;
        let mut clear = self.effects.main.iter().filter(|own| own.is_clear());
        let sentence = match (clear.next(), clear.next()) {
            (None, _) => phrase!(lang, "No option clearly matters by itself."),
            (Some(first), Some(second)) if first.size - second.size <= first.margin? => {
                let [name, other] = [first, second].map(|own| self.name(own.factor));
                phrase!(lang, "What matter most are {name} and {other}.", name, other)
            }
            (Some(first), _) => {
                phrase!(lang, "What matters most is {name}.", name = self.name(first.factor))
            }
        };
        (self.dimensions.len() > 1).then_some(sentence)
    }

    fn size(&self, effect: &MainEffect) -> String {
        let digits = digits(effect.margin.filter(|&margin| margin > 0.0).unwrap_or(effect.size));
        let margin = effect.margin.map(|margin| format!(" ±{}", fixed(margin, digits)));
        fixed(effect.size, digits) + &margin.unwrap_or_default()
    }

    fn heading(&self) -> String {
        match self.series.unit {
            "%" => phrase!(self.lang, "effect, in points"),
            _ => phrase!(self.lang, "effect"),
        }
    }

    /// The main effects as bars, the strongest first.
    pub fn chart(&self) -> Markup {
        let row = |effect: &MainEffect| {
            let interval =
                effect.margin.map(|margin| ((effect.size - margin).max(0.0), effect.size + margin));
            let estimate = Estimate::new(effect.size, interval);
            Row { label: self.name(effect.factor).into(), shown: self.size(effect), estimate }
        };
        let rows = self.effects.main.iter().map(row).collect_vec();
        let title =
            phrase!(self.lang, "Which options matter: the {effect}", effect = self.heading());
        page::figure(&title, &charts::intervals(&rows, Scale::new("", Ground::Bars)), "")
    }

    /// The main effects, ranked, and the strongest interactions.
    pub fn table(&self) -> Markup {
        let lang = self.lang;
        let row = |effect: &MainEffect| {
            let [low, high] = effect.ends.map(|end| &self.dimensions[effect.factor].values[end]);
            let ends = if effect.is_clear() {
                format!("{low} → {high}")
            } else {
                phrase!(lang, "no clear effect")
            };
            vec![self.name(effect.factor).into(), self.size(effect), percent(effect.share), ends]
        };
        let header = vec![
            phrase!(lang, "option"),
            self.heading(),
            phrase!(lang, "explains"),
            phrase!(lang, "lowest → highest"),
        ];
        let table = TextTable {
            header,
            rows: self.effects.main.iter().map(row).collect(),
            right: 1..3,
            ..TextTable::default()
        };
        let pair = |own: &Interaction| {
            let [name, other] = own.factors.map(|factor| self.name(factor));
            phrase!(lang, "{name} × {other} ({share})", name, other, share = percent(own.share))
        };
        let pairs = match lang.commas(self.interactions().map(pair)) {
            pairs if pairs.is_empty() => phrase!(lang, "No two options clearly interact."),
            pairs => {
                phrase!(lang, "The strongest interactions, with what they explain: {pairs}.", pairs)
            }
        };
        html! { (page::table(&table, lang)) p { (pairs) } }
    }
}

/// How to read [`Overview::table`].
pub(super) fn key(lang: Lang) -> String {
    phrase!(
        lang,
        "An option's effect is the gap between its highest and its lowest figure, with the other options averaged out. It explains that share of how the configurations differ. Two options interact if the effect of one turns on the other."
    )
}
