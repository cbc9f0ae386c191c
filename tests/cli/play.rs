//! `paiju play`, through the real standard input.

use std::io::{Read, Write};

use crate::support::Scratch;

/// Plays one game to its end. `answer` gets what was printed since its last answer.
fn play(line: &str, mut answer: impl FnMut(&str) -> String) -> String {
    let scratch = Scratch::new();
    let mut child = scratch.command(&format!("play {line}")).spawn().unwrap();
    let (mut keyboard, mut screen) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (mut shown, mut seen, mut chunk) = (Vec::new(), 0, [0; 4096]);
    while let read @ 1.. = screen.read(&mut chunk).unwrap() {
        shown.extend(&chunk[..read]);
        assert!(shown.len() < 1 << 22, "the game does not end");
        if shown.ends_with(b"> ") {
            let fresh = std::str::from_utf8(&shown[seen..]).unwrap();
            let typed = if fresh.contains("(y/n)") { "n".into() } else { answer(fresh) };
            writeln!(keyboard, "{typed}").unwrap();
            seen = shown.len();
        }
    }
    let shown = String::from_utf8(shown).unwrap();
    assert!(child.wait().unwrap().success() && shown.contains("(y/n)"), "{shown}");
    shown
}

#[test]
fn a_person_who_errs_and_then_follows_the_hints_plays_the_bots_game() {
    for (game, seat, illegal) in [
        ("pig-kill", 2, "duel 2"),
        ("mahjong", 1, "discard 8z"),
        ("baohuang", 3, "3 4"),
        ("baohuang --set rules=rizhao --set guard_card=top --set low_last=true", 3, "6"),
        ("1a2b --set symbols=7", 1, "0012"),
    ] {
        for lang in ["en", "zh"] {
            let flags = format!("{game} --seed 4 --seat {seat} --lang {lang}");
            let mut slips = vec!["help", illegal, "nonsense"];
            let shown = play(&flags, |fresh| {
                match fresh
                    .lines()
                    .find_map(|line| line.strip_prefix("Hint: ").or(line.strip_prefix("提示：")))
                {
                    Some(hint) => hint.into(),
                    None => slips.pop().unwrap_or("hint").into(),
                }
            });
            assert!(slips.is_empty(), "{shown}");
            let (replayed, mut lines) =
                (Scratch::new().ok(&format!("replay {flags}")), shown.lines());
            for line in replayed.lines().rev().skip(1).collect::<Vec<_>>().into_iter().rev() {
                assert!(lines.any(|shown| shown == line), "'{line}' is missing from {shown}");
            }
        }
    }
}

#[test]
fn cat_fishing_waits_for_each_card() {
    let mut typed = vec!["auto", "", "7", ""];
    let shown = play("cat-fishing --seed 1", |_| typed.pop().unwrap().into());
    assert!(typed.is_empty() && shown.contains("nothing to choose"));
}

#[test]
fn a_bot_finds_the_code_that_a_person_hides() {
    let mut slips = vec!["3A1B", "yes"];
    let shown = play("1a2b --mode hide --bot entropy", |fresh| {
        let guess = &fresh.rsplit_once("Is it ").unwrap().1[..4];
        let a = guess.chars().zip("9472".chars()).filter(|(x, y)| x == y).count();
        slips.pop().map_or_else(
            || format!("{a}a{}b", guess.chars().filter(|&x| "9472".contains(x)).count() - a),
            String::from,
        )
    });
    assert!(shown.contains("9472 gets 4A0B") && shown.contains("'3A1B' is not a reply"), "{shown}");
    let ran = Scratch::new().feed("play 1a2b --mode hide --bot first", "0A0B\n0A0B\n");
    assert!(ran.status == Some(0) && ran.out.contains("No code gives 0A0B"), "{ran:?}");
}

#[test]
fn a_person_may_play_with_symbols_from_1() {
    let (scratch, game) = (Scratch::new(), "play 1a2b --set symbols=6 --bot first");
    let ran = scratch.feed(&format!("{game} --set first_symbol=1 --mode hide"), "4 bulls\n");
    assert!(ran.out.contains("from 1 to 6") && ran.out.contains("1234 gets 4A0B"), "{ran:?}");
    for lang in ["en", "zh"] {
        let ran = scratch.feed(&format!("{game} --lang {lang}"), "3,4,5,6\n");
        assert!(ran.out.contains("first_symbol=1"), "{ran:?}");
    }
}

#[test]
fn a_race_is_against_the_code_that_the_person_chose() {
    let ran = Scratch::new()
        .feed("play 1a2b --mode race --bot first --seed 1", "0123\r\n9876\r\ny\r\nquit\r\n");
    assert!(ran.out.contains("Seat 2 wins with 1 guess") && ran.out.contains("deal 1"), "{ran:?}");
}

#[test]
fn the_end_of_input_ends_any_game() {
    for game in ["pig-kill", "cat-fishing", "1a2b --bot first", "mahjong", "baohuang"] {
        let ran = Scratch::new().feed(&format!("play {game}"), b"\xff\xfe\x00");
        assert!(ran.status == Some(0) && ran.out.ends_with("Goodbye.\n"), "{ran:?}");
    }
    Scratch::new().refused("play mahjong --mode race", &["--mode"]);
}

#[test]
fn every_command_has_an_example_and_completions() {
    let scratch = Scratch::new();
    let (help, script) = (scratch.ok("--help"), scratch.ok("completions bash"));
    let listed = help.lines().take_while(|line| *line != "Options:");
    let commands: Vec<_> =
        listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.len() >= 16 && script.contains("cat-fishing"));
    for command in commands {
        assert!(
            script.contains(command)
                && scratch
                    .ok(&format!("{command} --help"))
                    .contains(&format!("\n  paiju {command}")),
            "{command}"
        );
    }
}
