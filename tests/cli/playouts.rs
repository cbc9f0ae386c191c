//! `paiju review`, `advise --simulate`, and the patience of `search`.

use itertools::Itertools;

use crate::support::{Row, Scratch, column, having, number, only};

fn reviewed(scratch: &Scratch, line: &str) -> (Vec<Row>, String) {
    let said = scratch.ok(&format!("review {line} -o out --force"));
    (scratch.csv("out/review.csv"), said)
}

#[test]
fn a_review_has_each_move_of_the_place_and_the_same_bytes_on_any_threads() {
    let (scratch, line) = (Scratch::new(), "baohuang --bot 2=random --place 2 -n 4 --playouts 32");
    let (rows, said) = reviewed(&scratch, &format!("{line} --threads 1"));
    assert!(reviewed(&scratch, &format!("{line} --threads 3")).0 == rows);
    assert_eq!(
        (column(&rows, "index"), column(&rows, "seat")),
        (vec!["0", "1", "2", "3"], vec!["2"])
    );
    let each_game = rows.iter().map(|row| number(row, "loss")).sum::<f64>() / 4.0;
    let all = said.lines().find_map(|line| line.trim().strip_prefix("all ")).unwrap();
    let [moves, loss] =
        [0, 1].map(|at| all.split_whitespace().nth(at).unwrap().parse::<f64>().unwrap());
    assert!(moves == rows.len() as f64 && (loss - each_game).abs() <= 0.05, "{said}");

    // Each position's command ends with the move that was judged.
    let (sentence, replay) = ["Deal ", "    paiju "]
        .map(|start| said.lines().find_map(|line| line.strip_prefix(start)).unwrap())
        .into();
    let numbers =
        sentence.split([',', ' ']).filter(|word| word.parse::<u64>().is_ok()).collect_vec();
    let row = only(&rows, &format!("index={} move={}", numbers[0], numbers[1]));
    assert!(sentence.contains(&format!("'{}'", row["played"])), "{sentence}");
    let request = scratch.ok(&replay.replace("--seat 2 --until", "--request"));
    assert!(request.contains(&format!("\"{}\"", row["best"])) && request.contains(r#""seat":2"#));
    let told = scratch.ok(replay);
    assert!(
        !told.contains("Metrics")
            && scratch.ok(&replay.replace("--until ", "--until 9")).starts_with(&told)
    );
}

#[test]
fn two_deals_that_look_the_same_get_the_same_verdict() {
    let scratch = Scratch::new();
    let line = "mahjong --hand 1=12m456p789s11z225z3m --bot 1=echo --place 1 --playouts 256";
    let first = |flags: &str| {
        let mut row = reviewed(&scratch, &format!("{line} {flags}")).0.remove(0);
        row.remove("index");
        row
    };
    assert_eq!(first("--index 3"), first("--seed 9 --index 70"));
    assert_ne!(first("")["loss"], "0");
}

#[test]
fn a_folder_gives_its_configuration_and_its_deals() {
    let scratch = Scratch::new();
    scratch.ok("run baohuang --bot guard=greedy --given guard_seat=2 -n 30 --rows -o run");
    let (rows, _) = reviewed(&scratch, "run --place guard -n 30 --playouts 4");
    assert_eq!(column(&rows, "index"), column(&scratch.csv("run/games-baohuang.csv"), "index"));
    assert_eq!(column(&rows, "seat"), ["2"]);
    scratch.refused("review run -o run --force", &["report.html"]);
    scratch.refused("review run -o out", &["--force"]);
    scratch.write("out/review.csv", scratch.read("out/review.csv") + "my notes\n");
    assert!(
        scratch
            .run("review run -n 30 --place guard --playouts 4 -o out --force")
            .err
            .contains("review.kept.csv")
    );
}

#[test]
fn waiting_is_never_named_as_the_best_move_unless_the_judge_would_wait() {
    let scratch = Scratch::new();
    // Here the first rebel to act shows its side, so playouts always like to wait.
    let (rows, _) = reviewed(&scratch, "pig-kill --seed 481516 --index 244 --playouts 64");
    let (own, _) =
        reviewed(&scratch, "pig-kill --seed 481516 --index 244 --bot random --playouts 64");
    let leads = ["invasion", "arrows", "crossbow", "duel"];
    let is_lead = |row: &&Row| leads.iter().any(|lead| row["played"].starts_with(lead));
    assert!(rows.iter().filter(is_lead).count() > 3 && !having(&own, "best=pass").is_empty());
    assert!(rows.iter().filter(is_lead).all(|row| row["best"] != "pass"));
}

#[test]
fn patience_ends_a_standoff() {
    let scratch = Scratch::new();
    let unfinished = |bot: &str| {
        let line = "replay pig-kill --seed 481516 --index 244 --set max_turns=250";
        scratch.ok(&format!("{line} --bot rebels={bot}")).contains("unfinished=1")
    };
    assert!(unfinished("search") && !unfinished("search:patience=5"));
}

/// The least total of guesses that finds each of some codes, by trying everything.
fn least_total(all: &[Vec<char>], codes: &[Vec<char>]) -> usize {
    let totals = all.iter().filter_map(|guess| total_after(all, codes, guess, true));
    if codes.len() == 1 { 1 } else { totals.min().unwrap() }
}

fn reply(guess: &[char], code: &[char]) -> (usize, usize) {
    let exact = guess.iter().zip(code).filter(|(a, b)| a == b).count();
    (exact, guess.iter().filter(|symbol| code.contains(symbol)).count() - exact)
}

/// `None` for a guess that tells nothing, if it `must_tell`.
fn total_after(
    all: &[Vec<char>],
    codes: &[Vec<char>],
    guess: &[char],
    must_tell: bool,
) -> Option<usize> {
    let groups = codes
        .iter()
        .filter(|&code| code != guess)
        .cloned()
        .into_group_map_by(|code| reply(guess, code));
    let tells = groups.values().all(|group| group.len() < codes.len());
    (tells || !must_tell)
        .then(|| codes.len() + groups.values().map(|group| least_total(all, group)).sum::<usize>())
}

#[test]
fn a_guess_costs_exactly_what_trying_everything_says() {
    let (scratch, flags) = (Scratch::new(), "--set length=3 --set symbols=4");
    let all = ('0'..'4').permutations(3).collect_vec();
    let (rows, _) = reviewed(&scratch, &format!("1a2b {flags} --bot random -n 25"));
    for (index, moves) in &rows.iter().chunk_by(|row| &row["index"]) {
        let secret =
            scratch.ok(&format!("deal 1a2b {flags} --index {index}")).trim().chars().collect_vec();
        let mut codes = all.clone();
        for row in moves {
            let [played, best] = ["played", "best"]
                .map(|name| row[name].chars().filter(char::is_ascii_digit).collect_vec());
            let [own, least] =
                [&played, &best].map(|guess| total_after(&all, &codes, guess, false).unwrap());
            assert_eq!(least, least_total(&all, &codes), "{row:?}");
            assert!(
                (number(row, "loss") - (own - least) as f64 / codes.len() as f64).abs() < 1e-9,
                "{row:?}"
            );
            assert!(row["ci_low"] == row["loss"] && row["ci_high"] == row["loss"]);
            codes.retain(|code| reply(&played, code) == reply(&played, &secret));
        }
    }
    assert!(rows.iter().any(|row| number(row, "loss") > 0.0));
}

#[test]
fn a_review_that_makes_no_sense_is_refused() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("cat-fishing", "no moves to review"),
        ("baohuang --set play=false --set abdicate=true", "wins or loses"),
        ("mahjong --judge search", "give --judge one of"),
        ("mahjong --place 5", "seat"),
        ("mahjong --playouts 1G", "100,000,000"),
        ("1a2b --playouts 8", "solver"),
        ("1a2b --set secret=probing --bot first", "equally likely"),
    ] {
        scratch.refused(&format!("review {line}"), &[words]);
    }
    scratch.ok("run pig-kill --given lord_strikes>9 -n 5 -o none");
    let ran = scratch.run("review none -n 3 -o out");
    assert!(ran.status == Some(1) && ran.err.contains("--given left out 3 deals"), "{ran:?}");
    scratch.ok("review pig-kill --playouts 4 -o out");
    scratch.refused("replay out", &["has no run.json"]);
}

#[test]
fn play_offers_a_review_of_the_persons_own_moves() {
    let line = "play 1a2b --set length=1 --set symbols=3 --hand 1=2 --seed 1 --lang en";
    let said = Scratch::new().feed(line, "0\n0\n2\nreview\nn\n").out;
    assert!(said.contains("Type review") && said.contains("move 2, seat 1"), "{said}");
    assert!(said.contains("'0' loses 1 guess against") && said.ends_with("Goodbye.\n"), "{said}");
}

fn simulated(scratch: &Scratch, line: &str) -> Vec<Row> {
    scratch.write("advice.csv", scratch.ok(&format!("advise mahjong {line} --csv")));
    scratch.csv("advice.csv")
}

#[test]
fn advice_agrees_with_a_run_of_the_same_hand() {
    let (scratch, hand) = (Scratch::new(), "123m456p78s11z567z9m");
    let rows = simulated(&scratch, &format!("{hand} --simulate 1500 --threads 1"));
    assert!(rows == simulated(&scratch, &format!("{hand} --simulate 1500 --threads 3")));
    assert!(rows.len() == 13 && rows.iter().map(|row| -number(row, "payoff")).is_sorted());
    scratch.ok(&format!("run mahjong --hand 1={hand} -n 20k -o run"));
    let usual = only(&rows, "diff=0 ci_low=0 ci_high=0");
    let wins = number(only(&scratch.csv("run/summary.csv"), "metric=seat_1_win"), "mean");
    assert!(
        (number(usual, "win") - wins).abs() < 5.0 * (wins * (1.0 - wins) / 1400.0).sqrt(),
        "{usual:?}"
    );
    let said = scratch.ok(&format!("advise mahjong {hand} --simulate 300 --lang en"));
    assert!(said.contains("cannot be told apart") && said.contains("83, assumed"), "{said}");
    let said = scratch.ok("advise mahjong 123m456p789s11222z --simulate 50 --lang en");
    assert!(said.contains("The best is win."), "{said}");
}

#[test]
fn advice_heeds_the_seat_the_melds_the_tiles_in_sight_and_the_wall() {
    let scratch = Scratch::new();
    let wins = |flags: &str| {
        let rows = simulated(&scratch, &format!("'[123m]456p789s1z222z5z' {flags} --simulate 200"));
        number(rows.iter().find(|row| row["move"] == "discard 5z").unwrap(), "win")
    };
    assert!(wins("--seat 3") > 0.3);
    assert_eq!(wins("--seat 3 --wall 0"), 0.0);
    // The hand waits for the last 1z, and the wall is too short for it to change.
    assert!(wins("--wall 3") > 0.0);
    assert_eq!(wins("--wall 3 --seen 111z"), 0.0);
    assert_eq!(wins("--wall 3 --melds '2=[111z]'"), 0.0);
    for (line, words) in [
        ("mahjong 123m456p789s1122z", "14 tiles"),
        ("mahjong 456p789s11222z", "melds"),
        ("mahjong 123m456p789s11223z --wall 84", "at most 83"),
        ("mahjong 123m456p789s11223z --seat 5", "no seat"),
        ("mahjong 123m456p789s11223z --melds '2=[111z]'", "fifth"),
        ("mahjong 123m456p789s11223z --melds '1=[555z]'", "yours"),
        ("mahjong 123m456p789s11223z --melds 2=555z", "brackets"),
        ("mahjong 123m456p789s11223z --set reserve=83 --seen 99m", "too few"),
        ("1a2b 0123=1A1B", "only for mahjong"),
    ] {
        scratch.refused(&format!("advise {line} --simulate 9"), &[words]);
    }
    scratch.refused("advise mahjong 123m456p789s11223z --simulate 50M", &["100,000,000"]);
}

#[test]
fn a_list_of_places_takes_every_comma() {
    let scratch = Scratch::new();
    scratch.ok("review pig-kill --place 1、2，3,4 --playouts 4 -o lists");
    scratch.ok("review pig-kill --place 1 --place 2 --place 3 --place 4 --playouts 4 -o flags");
    assert_eq!(scratch.read("lists/review.csv"), scratch.read("flags/review.csv"));
}
