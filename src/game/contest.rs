//! A game's text formats, for `deal`, `judge` and `advise`.

use super::{Audience, Console, Lang, Log, Settings};
use crate::input::Input;

/// The flags of `paiju deal`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct DealStyle {
    /// `--all`: also print what the usual form leaves out.
    pub all: bool,
    /// `--pile`: this many cards of an endless pile.
    pub pile: Option<usize>,
}

/// Where a judge writes. No text ends with a line break.
pub(crate) trait Answers {
    /// One or more lines of the answer. An empty text is an empty line.
    fn answer(&mut self, lines: &str);

    /// A remark for standard error.
    fn note(&mut self, remark: &str);

    /// With `--trace`, the language in which to tell how the answer came about.
    fn tracing(&self) -> Option<Lang>;

    /// Some lines of that telling.
    fn trace(&mut self, lines: &str);

    /// Whether nobody reads on, so that a judge of many cases may stop.
    fn is_closed(&self) -> bool;
}

/// A log that passes the referee's events to [`Answers::trace`], if there is tracing.
pub(crate) struct Trace<'a, G>(pub &'a G, pub &'a mut dyn Answers);

impl<G: Console> Log<G::Event> for Trace<'_, G> {
    fn tell(&mut self, audience: Audience, event: impl FnOnce() -> G::Event) {
        let lang = self.1.tracing().filter(|_| audience.includes(None));
        if let Some(words) = lang.and_then(|lang| self.0.narrate(&event(), lang)) {
            self.1.trace(&words);
        }
    }
}

/// The arguments of `paiju advise`.
pub(crate) struct Position<'a> {
    pub words: &'a [String],
    /// `--seen`.
    pub seen: Option<&'a str>,
    pub lang: Lang,
}

/// Every error here is the user's: it names the line and the token, or the flag, and the way out.
pub(crate) trait Contest: Console {
    /// The options that bear on `judge` and `advise`. Setting another is refused.
    const JUDGE_OPTIONS: &'static [&'static str];
    /// Whether `judge` reads what `deal` prints.
    const JUDGES_DEALS: bool = true;

    /// A deal that has not been started, with a line break after each line. A flag that means
    /// nothing in this game is an error.
    fn write_deal(&self, state: &Self::State, style: DealStyle) -> Result<String, String>;

    /// Settles all that `input` holds. `options` tells which options the user gave.
    fn judge(
        &self,
        options: &Settings,
        input: &mut Input<'_>,
        answers: &mut dyn Answers,
    ) -> Result<(), String>;

    /// Advice on a position, or `None` if the game gives none.
    fn advise(&self, _position: &Position<'_>) -> Option<Result<String, String>> {
        None
    }
}
