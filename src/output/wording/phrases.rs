//! The table of wording, `zh.toml`, and the small rules of grammar in which English and Chinese differ.
//!
//! The code has the English text, which is also the key of the Chinese one. `tests/cli/languages.rs` and
//! the tests of `names.rs` find an entry that is missing or left over.

use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::sync::LazyLock;

use itertools::Itertools;

use crate::game::Lang;
use crate::text;

/// A `String` in the reader's language. Every `{name}` in the text is listed after it, as a variable or
/// with a value: `phrase!(lang, "{bot} wins {share}", bot, share = compact(&wins, lang))`.
macro_rules! phrase {
    ($lang:expr, $english:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $crate::output::wording::fill(
            $crate::output::wording::Wording::word($lang, $english),
            &[$((stringify!($name), &$crate::output::wording::phrase!(@value $name $(= $value)?))),*],
        )
    };
    (@value $name:ident) => { $name };
    (@value $name:ident = $value:expr) => { $value };
}
pub(crate) use phrase;

static CHINESE: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let table = toml::de::DeTable::parse(include_str!("zh.toml")).expect("the table is TOML");
    let entries = table.get_ref().iter().filter_map(|(english, chinese)| {
        Some((english.get_ref().to_string(), chinese.get_ref().as_str()?.into()))
    });
    entries.collect()
});

/// Puts values in the places of their `{name}`s. Braces within a value stay as they are.
pub(crate) fn fill(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut parts = template.split('{');
    let mut filled = parts.next().unwrap_or_default().to_owned();
    for (name, rest) in parts.filter_map(|part| part.split_once('}')) {
        let (_, value) = values.iter().find(|(own, _)| *own == name).expect("every name is listed");
        write!(filled, "{value}{rest}").expect("a string takes any text");
    }
    filled
}

pub(crate) trait Wording: Copy {
    /// Text that is known only at run time, such as a metric's meaning. Without an entry it stays as it is.
    fn word(self, english: &str) -> &str;

    /// "1 deal", "1,000 deals". The entry's key is `{count} deals`.
    fn counted(self, count: u64, noun: &str) -> String;

    /// "a, b and c".
    fn and(self, items: impl IntoIterator<Item = impl Display>) -> String;

    /// "a, b or c".
    fn or(self, items: impl IntoIterator<Item = impl Display>) -> String;

    /// Clauses or facts, with commas between them.
    fn commas(self, items: impl IntoIterator<Item = impl Display>) -> String;

    /// Clauses that may have commas of their own. `None` if there is none.
    fn semicolons(self, items: impl IntoIterator<Item = String>) -> Option<String>;

    /// Whole sentences as one paragraph.
    fn sentences(self, items: impl IntoIterator<Item = impl Display>) -> String;

    /// The flag that asks for this language, with a space before it. English needs none.
    fn flag(self) -> &'static str;
}

fn list(lang: Lang, items: impl IntoIterator<Item = impl Display>, words: [&str; 2]) -> String {
    let items = Vec::from_iter(items);
    match (lang, &items[..]) {
        (Lang::Zh, [rest @ .., last]) if !rest.is_empty() => {
            let (rest, last) = (rest.iter().join("、"), last.to_string());
            let gap =
                |next: Option<char>| if next.is_some_and(|c| c.is_ascii()) { " " } else { "" };
            [&rest, gap(rest.chars().last()), words[1], gap(last.chars().next()), &last].concat()
        }
        _ => text::list(&items, words[0]),
    }
}

impl Wording for Lang {
    fn word(self, english: &str) -> &str {
        match self {
            Self::En => english,
            Self::Zh => CHINESE.get(english).map_or(english, String::as_str),
        }
    }

    fn counted(self, count: u64, noun: &str) -> String {
        match self {
            Self::En => text::counted(count, noun),
            Self::Zh => {
                fill(self.word(&format!("{{count}} {noun}s")), &[("count", &text::count(count))])
            }
        }
    }

    fn and(self, items: impl IntoIterator<Item = impl Display>) -> String {
        list(self, items, ["and", "和"])
    }

    fn or(self, items: impl IntoIterator<Item = impl Display>) -> String {
        list(self, items, ["or", "或"])
    }

    fn commas(self, items: impl IntoIterator<Item = impl Display>) -> String {
        items.into_iter().join(if self == Self::Zh { "，" } else { ", " })
    }

    fn semicolons(self, items: impl IntoIterator<Item = String>) -> Option<String> {
        items.into_iter().reduce(|first, second| phrase!(self, "{first}; {second}", first, second))
    }

    fn sentences(self, items: impl IntoIterator<Item = impl Display>) -> String {
        items.into_iter().join(if self == Self::Zh { "" } else { " " })
    }

    fn flag(self) -> &'static str {
        if self == Self::Zh { " --lang zh" } else { "" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_a_user_s_text_stay_text() {
        let filled = fill("{bot} against {other}.", &[("bot", &"a:x={other}"), ("other", &"{b")]);
        assert_eq!(filled, "a:x={other} against {b.");
    }
}
