//! Narration, the board, and typed moves.

use std::collections::HashSet;
use std::mem::discriminant;

use super::*;
use crate::game::{Console, Lang};

const LANGS: [Lang; 2] = [Lang::En, Lang::Zh];
/// The lord draws a Nullify and a Duel.
const TABLE: &str = "3 3  MP K K P D  ZP D K P P  FP K K K K  J F D";

/// The position after some typed moves.
fn after(deal: &str, moves: &[&str]) -> (PigKill, State) {
    let (rules, mut state) = Deal::read(deal).unwrap().set_up();
    rules.start(&mut state, &mut Silent);
    for typed in moves {
        let action = PigKill::read_action(&asked(&rules, &state), typed, Lang::En).unwrap();
        rules.apply(&mut state, action, &mut Silent);
    }
    (rules, state)
}

fn asked<'a>(rules: &'a PigKill, state: &'a State) -> View<'a> {
    rules.view(state, rules.to_move(state).unwrap())
}

fn read(moves: &[&str], typed: &str, lang: Lang) -> Result<Action, String> {
    let (rules, state) = after(TABLE, moves);
    PigKill::read_action(&asked(&rules, &state), typed, lang)
}

/// Visits every choice of some games of random play.
fn at_every_choice(mut visit: impl FnMut(&View<'_>, &mut Stream)) {
    let mut stream = Stream::for_deals(1, "test");
    for index in 0..27 {
        let rules = game::<PigKill>(&format!("pigs={} nullifies=12 arrows=4", 2 + index % 9));
        let mut state = rules.dealt(1, index);
        rules.start(&mut state, &mut Silent);
        let mut table = Choosing(|_, view: &View<'_>| {
            visit(view, &mut stream);
            Bot::Random.choose(view, &mut stream)
        });
        let Ok(()) = rules.play_out(&mut state, &mut table);
    }
}

fn is_in(lang: Lang, words: &str) -> bool {
    match lang {
        Lang::En => words.is_ascii(),
        Lang::Zh => !words.is_ascii() && !words.contains(|c: char| c.is_ascii_lowercase()),
    }
}

#[test]
fn every_event_is_told_in_both_languages() {
    let (rules, mut kinds) = (game::<PigKill>("nullifies=12 max_turns=40"), HashSet::new());
    for (_, event) in (0..100).flat_map(|index| played(&rules, index, Bot::Random).1) {
        kinds.insert(discriminant(&event));
        for lang in LANGS {
            let words = rules.narrate(&event, lang).unwrap();
            assert!(is_in(lang, &words) && !words.contains('\n'), "{words}");
        }
    }
    assert_eq!(kinds.len(), 15);
}

#[test]
fn every_legal_move_is_offered_and_reads_back() {
    at_every_choice(|view, _| {
        for lang in LANGS {
            let board = PigKill::show(view, lang);
            assert!(is_in(lang, &board), "{board}");
            for action in view.actions() {
                let spelt = LANGS.map(|lang| PigKill::spell(action, lang));
                assert!(board.lines().last().unwrap().contains(&spelt[lang as usize]));
                for typed in spelt.into_iter().chain([action.to_string()]) {
                    assert_eq!(PigKill::read_action(view, &typed, lang), Ok(action), "{typed}");
                }
            }
        }
    });
}

#[test]
fn any_text_gives_a_legal_move_or_the_choices() {
    let pieces = "k|d|p|j|f|n|z|w|y|duel|决斗|杀|出|1|2|3|10|0|99999999999999999999| |,|İ|\0|٣|-";
    let pieces: Vec<_> = pieces.split('|').collect();
    at_every_choice(|view, stream| {
        for length in [0, 1, 1, 2, 2, 2, 3, 3, 6] {
            let typed: String = (0..length).map(|_| pieces[stream.below(pieces.len())]).collect();
            match PigKill::read_action(view, typed.trim(), Lang::En) {
                Ok(action) => assert!(view.actions().any(|legal| legal == action), "{typed}"),
                Err(error) => assert!(error.ends_with("pass"), "{error}"),
            }
        }
    });
}

#[test]
fn moves_may_be_typed_loosely() {
    for (moves, forms, action) in [
        (&[][..], "K|s|STRIKE|strike 2|出杀|对玩家2出杀", Action::Strike),
        (&[], "f3|du 3|Duel, 3|play a duel on seat 3|与3号决斗", Action::Duel(seat(3))),
        (&[], "Pass|end|过|结束回合", Action::Pass),
        (&["k"], "d|y|是|打出闪", Action::Dodge),
        (&["k"], "n|no|不", Action::Pass),
        (&["f3"], "j|无懈|nullify 3", Action::Nullify),
    ] {
        for typed in forms.split('|') {
            assert_eq!(read(moves, typed, Lang::En), Ok(action), "{typed}");
        }
    }
    let (rules, state) = after("2 1  MP F D D D  FP D D D D  D", &[]);
    assert_eq!(
        PigKill::read_action(&asked(&rules, &state), "f", Lang::En),
        Ok(Action::Duel(seat(2)))
    );
}

#[test]
fn a_refusal_gives_the_rule() {
    for (moves, typed, reason) in [
        (&[][..], "", "Nothing was typed."),
        (&[], "strike dodge", "'strike dodge' does not name one card."),
        (&[], "n", "You hold no Invasion."),
        (&[], "p", "You cannot eat a Peach at full health."),
        (&[], "d", "A Dodge only answers a Strike or Arrows."),
        (&[], "j", "A Nullify only answers a Duel, an Invasion, Arrows or another Nullify."),
        (&[], "k 3", "A Strike reaches only your neighbour, seat 2."),
        (&[], "f", "A Duel needs the seat to challenge."),
        (&[], "f 1", "You cannot challenge yourself."),
        (&[], "f 4", "There is no seat 4: the seats are 1 to 3."),
        (&[], "f 2 3", "Name one seat at most."),
        (&["k"], "k", "Only a Dodge can be played now, not a Strike."),
        (&["k"], "d 1", "Name no seat with this Dodge."),
        (&["k", "d"], "k", "Without a Crossbow you may strike only once a turn."),
        (&["f3"], "j 2", "This Nullify is about seat 3."),
    ] {
        let error = read(moves, typed, Lang::En).unwrap_err();
        assert_eq!(error.split_once(" Type one of: ").unwrap().0, reason);
    }
    let error = read(&[], "桃", Lang::Zh).unwrap_err();
    assert_eq!(error, "体力已满，不能吃桃。可以输入：杀、决斗 2、决斗 3、不出");
    let (rules, state) = after("3 1  MP F F F F  FP D D D D  FP D D D D  F", &["f2"; 4]);
    let error = PigKill::read_action(&asked(&rules, &state), "f2", Lang::En).unwrap_err();
    assert_eq!(error, "Seat 2 is dead. Type one of: duel 3, pass");
}

#[test]
fn the_board_shows_what_the_seat_knows() {
    let (rules, state) = after(TABLE, &["strike"]);
    assert_eq!(
        PigKill::show(&asked(&rules, &state), Lang::En),
        "Turn 1. You are seat 2, a loyalist. Rebels alive: 1 of 1.
  Seat 1   health 4/4  cards 5    lord
> Seat 2   health 4/4  cards 4    loyalist, no side shown
  Seat 3   health 4/4  cards 4    no side shown
Your hand: Strike (K) x1, Dodge (D) x1, Peach (P) x2
Seat 1 attacks you with a Strike. Give up a Dodge, or take 1 damage.
Type one of: dodge, pass"
    );
}

#[test]
fn a_refusal_repeats_no_control_character() {
    let refusal = read(&[], "x\u{1b}x", Lang::En).unwrap_err();
    assert!(refusal.starts_with("'x x' does not name one card."), "{refusal:?}");
}
