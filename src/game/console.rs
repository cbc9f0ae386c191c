//! A game in words, for `replay` and `play`.

use super::{Rules, Seat, Settings};

/// The language of text for people. Contest formats, JSON and CSV never change with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lang {
    En,
    Zh,
}

/// A `String` in the reader's language: `say!(lang, "Seat {seat} passes.", "玩家{seat}不要。")`.
macro_rules! say {
    ($lang:expr, $en:literal, $zh:literal $(, $($argument:tt)+)?) => {
        match $lang {
            $crate::game::Lang::En => format!($en $(, $($argument)+)?),
            $crate::game::Lang::Zh => format!($zh $(, $($argument)+)?),
        }
    };
}
pub(crate) use say;

/// A person at the console, to whom a game may put questions of its own.
pub(crate) trait Person {
    fn lang(&self) -> Lang;

    /// Shows some lines.
    fn tell(&mut self, text: &str);

    /// Shows a prompt and reads a line, which comes trimmed and in ordinary width.
    fn ask(&mut self, prompt: &str) -> Result<String, Left>;
}

/// The person has quit, or the input has ended.
#[derive(Debug)]
pub(crate) struct Left;

/// A way to play a game, chosen with `--mode`.
#[derive(Debug)]
pub(crate) struct Mode {
    pub name: &'static str,
    /// Whether the person makes a seat's moves. If not, bots make them all.
    pub seated: bool,
    /// Sets the options that the mode implies, or says which one is in its way.
    pub imply: fn(&mut Settings) -> Result<(), String>,
}

/// How a game is told to people and played by them. No text ends with a line break.
pub(crate) trait Console: Rules {
    /// The default first. Most games have one way to play, and list none.
    const MODES: &'static [Mode] = &[];

    /// An event as a player would say it, or `None` if it needs no words.
    fn narrate(&self, event: &Self::Event, lang: Lang) -> Option<String>;

    /// The rules in a few lines, and how to type a move.
    fn help(&self, lang: Lang) -> String;

    /// What the seat to move needs before it: its hand, the table, and what it is being asked.
    fn show(view: &Self::View<'_>, lang: Lang) -> String;

    /// The legal action that a person means, or why the text names none. The text is trimmed and
    /// in ordinary width, and may be empty. An action's own `Display` text is always understood,
    /// as is the Chinese for it.
    fn read_action(view: &Self::View<'_>, typed: &str, lang: Lang) -> Result<Self::Action, String>;

    /// An action as a person would type it, for a hint.
    fn spell(action: Self::Action, _lang: Lang) -> String {
        action.to_string()
    }

    /// In a game without decisions: whether the person at `seat` presses Enter before this event.
    fn waits_for(_event: &Self::Event, _seat: Seat) -> bool {
        false
    }

    /// Lets the person take the place of chance: before a move (`Some`) or before the game starts.
    /// `seat` is the person's, if any.
    fn consult(
        &self,
        _state: &mut Self::State,
        _coming: Option<Self::Action>,
        _seat: Option<Seat>,
        _person: &mut dyn Person,
    ) -> Result<(), Left> {
        Ok(())
    }
}
