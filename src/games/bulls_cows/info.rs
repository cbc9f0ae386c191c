//! The game's names, options and metrics.

use super::bots::BOTS;
use super::code::{MAX_LENGTH, MAX_SYMBOLS};
use crate::game::{Face, GameInfo, Ink, Metric, ROTATION, Setting, Vocabulary, metrics};

pub(super) const INFO: GameInfo = GameInfo {
    name: "1a2b",
    title: "1A2B",
    aliases: &["猜数字", "bulls-and-cows"],
    summary: "find a hidden code from replies that count the right digits, in and out of position",
    since: 1,
    options: &[
        Setting::whole("length", 4, [1, MAX_LENGTH as i64], "positions in a code"),
        Setting::whole(
            "symbols",
            10,
            [1, MAX_SYMBOLS as i64],
            "symbols to choose from, written 0-9a-f",
        ),
        Setting::flag("repeats", false, "a code may hold a symbol more than once"),
        Setting::choice(
            "secret",
            &["uniform", "probing"],
            "how a secret is drawn: probing steps on from a symbol that is taken, and favours runs",
        ),
        Setting::choice(
            "race",
            &["off", "equal", "strict"],
            "two seats guess in turn: equal counts are a draw (equal) or a win for seat 1 (strict)",
        ),
        Setting::whole("max_guesses", 100, [1, 10_000], "guesses that each seat may make"),
        Setting::whole("first_symbol", 0, [0, 1], "the lowest symbol: 1 for Mastermind's 1 to 6")
            .since(2),
    ],
    places: &[],
    bots: BOTS,
    metrics: METRICS,
    vocabulary: Vocabulary {
        faces: |code, _| code.chars().map(|symbol| Face::new(symbol, "", Ink::Black)).collect(),
        ..Vocabulary::PLAIN
    },
};

metrics! {
    GUESSES = Metric::number("guesses", "guesses made by seat 1").length();
    UNFINISHED = Metric::rate("unfinished", "the guesses run out with no code found")
        .headline()
        .cut_off_by("max_guesses");
    SEAT_1_WIN = Metric::rate("seat_1_win", "seat 1, which opens, wins the race").outcome();
    SEAT_2_WIN = Metric::rate("seat_2_win", "seat 2 wins the race").outcome();
    DRAWN = Metric::rate("drawn", "both find their codes in the same round").outcome();
    FIRST_A = Metric::number("first_a", "the As that seat 1's first guess gets").since(2, &[]);
    FIRST_B = Metric::number("first_b", "the Bs that seat 1's first guess gets").since(2, &[]);
    _ROTATION = ROTATION;
}
