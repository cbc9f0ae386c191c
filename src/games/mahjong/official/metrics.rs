//! What a game of Chinese Official Mahjong reports: most of what `mahjong` does, and the patterns.

use super::{MahjongOfficial, Pattern, Wind};
use crate::game::{Chart, Lang, Metric, Row, Rules, say};
use crate::games::mahjong::metrics as shared;
use crate::games::mahjong::state::State;

/// The standard metrics of `mahjong` that come before its `pattern`.
const SHARED: &[Metric] = shared::METRICS.split_at(shared::PATTERN).0;

const OWN: &[Metric] = &[
    Metric::label("pattern", "the winning hand's most valuable pattern", pattern_names)
        .drawn(Chart::Bars),
    Metric::number("points", "the winning hand's points, with flowers")
        .headline()
        .drawn(Chart::Bars),
    Metric::rate("fault", "a bot's fault ends the game").of_faults(),
    shared::seat_label("at_fault", "the seat whose fault ended the game"),
    Metric::label("prevalent", "the prevalent wind", wind_names).fixed_by_deal().since(2, &[]),
];
const PATTERN: usize = SHARED.len();
const POINTS: usize = PATTERN + 1;
pub(super) const FAULT: usize = PATTERN + 2;
pub(super) const AT_FAULT: usize = PATTERN + 3;
const PREVALENT: usize = PATTERN + 4;

/// The optional metrics of `mahjong` that come before its `value`, and those that come after it.
const SHARED_OPTIONAL: [&[Metric]; 2] = [
    shared::METRICS.split_at(shared::VALUE).0.split_at(shared::SEAT_1_SHANTEN).1,
    shared::METRICS.split_at(shared::VALUE + 1).1,
];
const FIRST_SHARED_OPTIONAL: usize = PATTERN + OWN.len();
const FIRST_HAS: usize =
    FIRST_SHARED_OPTIONAL + SHARED_OPTIONAL[0].len() + SHARED_OPTIONAL[1].len();

pub(super) const ALL: &[Metric] = &{
    let parts = [SHARED, OWN, SHARED_OPTIONAL[0], SHARED_OPTIONAL[1], Pattern::METRICS];
    let (mut all, mut part, mut filled) = ([OWN[0]; FIRST_HAS + Pattern::ALL.len()], 0, 0);
    while part < parts.len() {
        all.split_at_mut(filled).1.split_at_mut(parts[part].len()).0.copy_from_slice(parts[part]);
        (filled, part) = (filled + parts[part].len(), part + 1);
    }
    all
};

fn pattern_names() -> Vec<String> {
    Pattern::ALL.iter().map(|pattern| pattern.name().into()).collect()
}

/// Words a value of the metric `pattern`, with its points, or the meaning of a pattern's own metric.
pub(super) fn name(text: &str, lang: Lang) -> Option<String> {
    let mut all = Pattern::ALL.iter().zip(Pattern::METRICS);
    let (pattern, _) = all.find(|(own, metric)| [own.name(), metric.meaning].contains(&text))?;
    let (english, chinese, points) = (pattern.english(), pattern.chinese(), pattern.points());
    Some(match pattern.name() == text {
        true => say!(lang, "{english} ({points})", "{chinese}（{points}番）"),
        false => say!(lang, "{text}", "和牌时计{chinese}"),
    })
}

fn wind_names() -> Vec<String> {
    Wind::NAMES.map(String::from).into()
}

pub(super) fn write(rules: &MahjongOfficial, state: &State, row: &mut Row<'_>) {
    let could_win = |seat| {
        state.player(seat).waiting.distance == 1
            && rules.view(state, seat).waits().any(|wait| {
                rules.allows_win(&wait.on_self_draw()) || rules.allows_win(&wait.on_discard())
            })
    };
    shared::write_shared(state, row, could_win);
    if let Some(score) = state.outcome.score {
        row.set(POINTS, score.points());
        row.set(PATTERN, score.best_pattern().expect("a win has a pattern") as i64);
    }
    if rules.has_penalty {
        row.set(FAULT, state.outcome.at_fault.is_some());
    }
}

pub(super) fn optional(state: &State, metric: usize) -> Option<i64> {
    match metric {
        AT_FAULT => Some(state.outcome.at_fault?.index() as i64),
        PREVALENT => Some(state.board.prevalent as i64),
        FIRST_HAS.. => Some(state.outcome.score?.has(Pattern::ALL[metric - FIRST_HAS]).into()),
        _ => {
            let position = shared::SEAT_1_SHANTEN + metric - FIRST_SHARED_OPTIONAL;
            shared::shared_optional(state, position + usize::from(position >= shared::VALUE))
        }
    }
}
