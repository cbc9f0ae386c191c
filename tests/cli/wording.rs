//! The terminal and the report say what was measured, on which side and over which games.

use crate::support::{Scratch, having, only};

/// What a command printed, and its report as plain text. Runs of white space become one space.
fn said(scratch: &Scratch, line: &str) -> [String; 2] {
    let ran = scratch.run(&format!("{line} -o out --force"));
    assert_eq!(ran.status, Some(0), "{line}: {ran:?}");
    let page = scratch.read("out/report.html");
    let page = page.split("<body>").nth(1).unwrap();
    let page = page.split('<').map(|part| part.rsplit('>').next().unwrap()).collect::<Vec<_>>();
    [ran.err + &ran.out, page.join(" ")]
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_both_say(line: &str, phrases: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for text in said(&scratch, line) {
        for phrase in phrases {
            assert!(text.contains(phrase), "{line} does not say '{phrase}': {text}");
        }
    }
    scratch
}

#[test]
fn a_heading_holds_for_the_whole_grid() {
    let line = "run pig-kill -n 2 --set max_turns=5 --set pigs=4,5 --set strikes=1..50";
    assert_both_say(line, &["100 configurations, 2 deals each, max_turns=5, played by script"]);
}

#[test]
fn a_lead_in_one_place_is_not_called_overall() {
    let line = "compare pig-kill script careful --place rebels -n 300";
    let scratch = assert_both_say(line, &["deals, as rebels", "better than script as rebels"]);
    let page = scratch.read("out/report.html");
    assert!(page.contains("lead of careful over script as rebels") && !page.contains("overall"));
}

#[test]
fn every_comparison_of_a_grid_names_what_varies() {
    assert_both_say("compare pig-kill script careful --set pigs=4..6 -n 9", &["9 deals, pigs=5"]);
}

#[test]
fn unfinished_games_are_shown_whenever_there_are_any() {
    let (scratch, line) = (Scratch::new(), "run pig-kill -n 200 --set max_turns=30");
    scratch.ok(&format!("{line} --rows -o rows"));
    let cut = having(&scratch.csv("rows/games-pig-kill.csv"), "unfinished=1").len();
    let warning = format!("max_turns cut off {cut} of 200 games");
    assert_both_say(line, &[&warning, "lengths are cut short", "nobody has won after max_turns"]);
    assert_both_say(&format!("{line},40"), &["unfinished", "of 400 games"]);
    assert_both_say("compare pig-kill script random -n 9 --set max_turns=1", &["of 27 games"]);
    assert_both_say("run 1a2b -n 9 --set length=2 --set max_guesses=1", &["max_guesses cut off"]);
    let [terminal, page] = said(&scratch, "run pig-kill -n 200");
    // The page names it once, among the rules.
    assert_eq!([terminal, page].map(|text| text.matches("max_turns").count()), [0, 1]);
}

#[test]
fn a_grid_shows_the_metrics_that_differ_over_it() {
    let line = "run baohuang -n 2000 --set self_guard=any,qualifying";
    let [terminal, page] = said(&Scratch::new(), line);
    assert!(terminal.contains("config self_guard self_guard alone crown_win"), "{terminal}");
    let header = "config the emperor is his own guard self_guard the emperor has no guard card alone the emperor's side";
    assert!(page.contains(header), "{page}");
}

#[test]
fn the_sign_test_gives_no_bounds() {
    let scratch = assert_both_say("compare pig-kill random careful -n 3 --seed 3", &["Undecided"]);
    only(&scratch.csv("out/compare.csv"), "place=all diff=0.5 ci_low= ci_high= verdict=undecided");
}

#[test]
fn each_group_has_its_size_and_lopsided_intervals_their_bounds() {
    let (scratch, line) = (Scratch::new(), "run mahjong -n 300 --by deal_shanten");
    let texts = said(&scratch, line);
    let rows = scratch.csv("out/summary-by.csv");
    let group = format!("ards 1 {} ", only(&rows, "by_value=1 metric=drawn")["n"]);
    for text in texts {
        assert!(text.contains("deal_shanten n ") && text.contains(&group), "{text}");
        assert!(text.contains("0% (0 to ") && !text.contains(" 0% ±"), "{text}");
    }
}

#[test]
fn precision_falls_short_only_if_the_interval_is_too_wide() {
    let line = "run cat-fishing -n 5000 --precision";
    assert_both_say(&format!("{line} a_win=0.001"), &["fell short"]);
    let narrow = said(&Scratch::new(), &format!("{line} endless=0.001"));
    assert!(!narrow.concat().contains("fell short"));
}

#[test]
fn differences_have_one_direction_and_their_level_is_explained() {
    let scratch = Scratch::new();
    for text in said(&scratch, "compare mahjong useful-claim shanten random -n 300") {
        assert!(text.contains("is worse than useful-claim: -") && !text.contains(": +"), "{text}");
        assert!(text.contains("Intervals are 98.3%, since the 3 pairs of bots share"), "{text}");
    }
    assert_both_say("compare mahjong useful-claim random -n 300", &["random is all -"]);
}

#[test]
fn a_bot_that_rotates_is_named_and_has_no_seat() {
    assert_both_say("run mahjong --bot 1=useful --rotate -n 40", &["useful (player 1)"]);
}

#[test]
fn the_games_that_match_a_condition_are_counted() {
    let (scratch, line) = (Scratch::new(), "run baohuang --set play=false -n 100");
    scratch.ok(&format!("{line} --rows -o rows"));
    let alone = having(&scratch.csv("rows/games-baohuang.csv"), "case=alone").len();
    let count = format!("--where matched {alone} of 100 games ({alone}%)");
    assert_both_say(&format!("{line} --where case=alone"), &[&count]);
}
