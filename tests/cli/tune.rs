//! `paiju tune`.

use itertools::Itertools;

use crate::support::{Scratch, column, eventually, having, number, only, sum_of_trials};

const CAREFUL: &str = "tune pig-kill careful:patience=0:suspicion=5 --vary patience=0..200 --vary suspicion=0..100 --vary salt=0..99";
const FAIR: &str = "tune pig-kill --vary nullifies=0..8 --vary arrows=0..10 --vary invasions=0..10";

fn sum(scratch: &Scratch, file: &str, name: &str) -> f64 {
    scratch.csv(file).iter().map(|row| number(row, name)).sum()
}

#[test]
fn a_spoilt_bot_is_mended_and_confirmed_by_an_ordinary_comparison() {
    let scratch = Scratch::new();
    let said = scratch.ok(&format!("{CAREFUL} -n 60k --seed 4 -o out"));
    let (row, bot) =
        (only(&scratch.csv("out/compare.csv"), "place=all").clone(), said.lines().last().unwrap());
    assert!(row["verdict"] == "better" && said.contains("Tuning found a better bot"), "{said}");
    let start = &row["baseline"];
    scratch.ok(&format!("compare pig-kill {start} {bot} --seed 4 -n {} -o again", row["deals"]));
    assert_eq!(scratch.read("again/compare.csv"), scratch.read("out/compare.csv"));
    let tuned = scratch.csv("out/tuned.csv");
    assert_eq!(column(&tuned, "start"), ["0", "5", "0"]);
    assert!(tuned.iter().all(|row| bot.contains(&format!(":{}={}", row["name"], row["value"]))));

    let trials = scratch.csv("out/trials.csv");
    let games = sum(&scratch, "out/trials.csv", "games") + 3.0 * number(&row, "deals");
    assert!(
        (59_990.0..=60_000.0).contains(&games) && having(&trials, "seed=4").is_empty(),
        "{games}"
    );
    let mattered = |name: &str| {
        said.lines().find(|line| line.trim().starts_with(name)).unwrap().ends_with("yes")
    };
    assert!(mattered("patience") && !mattered("salt"), "{said}");
    let page = scratch.read("out/report.html");
    assert!(
        page.contains("suspicion: the mean and the range") && page.contains("paiju tune pig-kill")
    );
    scratch.ok("report out");
    assert_eq!(scratch.read("out/report.html"), page);
}

#[test]
fn a_trial_is_the_bots_mean_payoff_on_the_deals_that_it_names() {
    let scratch = Scratch::new();
    scratch.ok("tune baohuang counter --vary shed=0..400 --against team,tidy -n 1000 -o out");
    assert_eq!(column(&scratch.csv("out/ratings.csv"), "against"), ["team|tidy"]);
    let trial = &scratch.csv("out/trials.csv")[20];
    let (bot, deals) = (
        format!("counter:shed={}", trial["shed"]),
        format!("--seed {} -n {}", trial["seed"], trial["deals"]),
    );
    scratch
        .ok(&format!("compare baohuang {bot} random --against team,tidy --field {deals} -o again"));
    let places = scratch.csv("again/places.csv");
    let payoff = |place| number(only(&places, &format!("{place} metric=payoff")), "mean");
    let mean = (payoff("config=1 place=crown") + payoff("config=2 place=commoners")) / 2.0;
    assert!((mean - number(trial, "mean.payoff")).abs() < 1e-8, "{mean} {trial:?}");
}

#[test]
fn tuning_noise_seldom_ends_in_better() {
    let scratch = Scratch::new();
    let better = sum_of_trials(100, |seed| {
        let line = "tune 1a2b random --set length=2 --vary salt=0..999 -n 2000 --threads 1";
        let said = scratch.ok(&format!("{line} --seed {seed} -o {seed}"));
        let is_better =
            only(&scratch.csv(&format!("{seed}/compare.csv")), "place=all")["verdict"] == "better";
        assert!(said.contains("Tuning found nothing") != is_better, "{said}");
        is_better.into()
    });
    assert!(better <= 7, "{better}");
}

#[test]
fn the_rules_are_made_fair_within_what_is_required() {
    let scratch = Scratch::new();
    let said = scratch.ok(&format!(
        "{FAIR} --set max_turns=900 --target lord_win=50% --require turns<=50 -o out"
    ));
    let options = said.lines().last().unwrap();
    assert!(
        options.starts_with("--set max_turns=900 --set nullifies=")
            && said.contains("turns<=50 holds"),
        "{said}"
    );
    scratch.ok(&format!("run pig-kill {options} --seed 77 -n 100k -o fresh"));
    let mean =
        |name| number(only(&scratch.csv("fresh/summary.csv"), &format!("metric={name}")), "mean");
    assert!((mean("lord_win") - 0.5).abs() < 0.01 && mean("turns") <= 50.0, "{said}");
    assert_eq!(column(&scratch.csv("out/trials.csv"), "stage"), ["search", "race"]);
}

#[test]
fn what_cannot_be_met_gives_the_nearest_and_impossible_settings_are_counted() {
    let scratch = Scratch::new();
    let line = "tune pig-kill --vary pigs=2..4 --vary rebels=1..3 -n 20k --force -o out";
    let said = scratch.ok(&format!("{line} --metric long=turns>20 --target survivors=9"));
    assert!(said.contains("No setting was found that meets the target of 9"), "{said}");
    let trials = scratch.csv("out/trials.csv");
    let is_impossible = |row: &&crate::support::Row| number(row, "rebels") >= number(row, "pigs");
    assert!(trials.iter().all(|row| is_impossible(&row) != row["skipped"].is_empty()));
    let count =
        trials.iter().filter(is_impossible).unique_by(|row| (&row["pigs"], &row["rebels"])).count();
    assert!(count > 0 && said.contains(&format!("impossible: {count} setting")), "{said}");

    // A grid says which setting is best.
    scratch.ok("run pig-kill --set pigs=2..4 --set rebels=1..3 -n 5k -o grid");
    let grid = scratch.csv("grid/summary.csv");
    let best = |metric, sign: f64| {
        let rows = having(&grid, metric).into_iter();
        let row = rows
            .max_by(|a, b| (sign * number(a, "mean")).total_cmp(&(sign * number(b, "mean"))))
            .unwrap();
        format!("--set pigs={} --set rebels={}\n", row["pigs"], row["rebels"])
    };
    assert!(said.ends_with(&best("metric=survivors", 1.0)), "{said}");
    let said = scratch.ok(&format!("{line} --target survivors=max --require turns<0.5"));
    assert!(
        said.contains("does not hold") && said.ends_with(&best("metric=turns", -1.0)),
        "{said}"
    );
}

#[test]
fn a_flat_start_is_left_and_what_changes_nothing_is_said_to() {
    let scratch = Scratch::new();
    scratch.ok("tune pig-kill --vary max_turns=1..1000 --target unfinished=10% -n 100k -o flat");
    let unfinished = number(only(&scratch.csv("flat/summary.csv"), "metric=unfinished"), "mean");
    assert!((unfinished - 0.1).abs() < 0.02, "{unfinished}");
    let said = scratch.ok("tune baohuang counter --vary throne=0..37 -n 1000 -o idle");
    assert!(said.contains("no value that was tried changed the payoff"), "{said}");
    let said =
        scratch.ok(&format!("{FAIR} --given lord_strikes>9 --target turns=min -n 1000 -o none"));
    assert!(said.contains("passed --given") && !said.contains("tuned options"), "{said}");
}

#[test]
fn killed_again_and_again_it_ends_with_the_same_bytes() {
    let scratch = Scratch::new();
    for line in [format!("{CAREFUL} -n 20k"), format!("{FAIR} --target turns=40 -n 200k")] {
        scratch.ok(&format!("{line} -o calm --force"));
        let played = || scratch.manifest("out")["progress"]["played"].as_u64().unwrap_or(0);
        _ = std::fs::remove_dir_all(scratch.path("out"));
        for _ in 0..2 {
            let (earlier, mut paiju) =
                (played(), scratch.command(&format!("{line} --threads 1 -o out")).spawn().unwrap());
            eventually("a checkpoint", || {
                played() != earlier || paiju.try_wait().unwrap().is_some()
            });
            _ = paiju.kill().and(paiju.wait());
        }
        scratch.ok(&format!("{line} --threads 3 -o out"));
        assert!(scratch.csv_files("out") == scratch.csv_files("calm"));
    }
}

#[test]
fn a_folder_is_continued_only_by_its_own_command() {
    let (scratch, line) = (Scratch::new(), format!("{CAREFUL} -n 1000 -o out"));
    scratch.ok(&line);
    let files = scratch.csv_files("out");
    scratch.refused(&format!("{CAREFUL} -n 2000 -o out"), &["another command", "--games 1000"]);
    scratch.refused("compare pig-kill script random -o out", &["tune"]);
    scratch.ok(&line);
    assert!(scratch.csv_files("out") == files);
    scratch.ok("run pig-kill -n 1 -o out --force");
    assert!(!scratch.path("out/trials.csv").exists());
    scratch.refused(&line, &["not those of tune"]);
}

#[cfg(unix)]
#[test]
fn a_program_that_fails_on_a_value_stops_the_search_and_keeps_its_trials() {
    use crate::shell_bots::{FIRST, MINE, READY, with_bot};
    let fails = r#"case $hello in *'"depth":7'*) test -e mended || exit 3;; esac"#;
    let scratch = with_bot(&format!("{READY}; {fails}; {FIRST}"));
    let line = format!("tune pig-kill mine:depth=5 --set pigs=2 --vary depth=0..9 -n 1000 {MINE}");
    let ran = scratch.run(&format!("{line} -o out"));
    assert!(
        ran.status == Some(1)
            && ran.err.contains("mine:depth=7")
            && ran.err.contains("continue with"),
        "{ran:?}"
    );
    assert!(scratch.read("out/report.html").contains("Nothing is confirmed yet"));
    scratch.refused("replay out", &["no configuration yet"]);
    scratch.write("mended", "");
    scratch.ok(&format!("{line} -o out"));
    scratch.ok(&format!("{line} -o calm"));
    assert!(scratch.csv_files("out") == scratch.csv_files("calm"));
}

#[test]
fn what_makes_no_sense_is_refused() {
    let scratch = Scratch::new();
    let many = (0..65).map(|at| format!("--vary p{at}=0..9")).join(" ");
    for (line, words) in [
        ("careful --vary patince=0..9", "patience"),
        ("careful --vary patience", "patience=0..100"),
        ("careful --vary patience=0..1M", "0 to 10000"),
        ("careful --vary patience=0.5..9.5", "whole numbers"),
        ("careful --vary patience=5", "only one value"),
        ("careful --vary patience=0..9 --vary Patience=1,2", "twice"),
        ("careful:overkill=1,2 --vary patience=0..9", "not one bot"),
        ("careful --vary patience=0..9 --set pigs=3,4", "grid"),
        ("careful --vary patience=0..9 -n 999", "1000 or more"),
        ("careful --vary patience=0..9 --target turns=min", "for the rules"),
        (&format!("mine --program mine=true {many}"), "limit of 64"),
        ("--vary arrows=0..9", "--target"),
        ("--vary arrows=0..9 --target lord_win=50", "is a rate"),
        ("--vary arrows=0..9 --target lord_wim=0.5", "did you mean lord_win"),
        ("--vary arrows=0..9 --target seating=max", "no mean"),
        ("--vary arrows=0..9 --target turns=min --require turns", "takes a test"),
        ("--vary arrows=0..9 --target turns=min --against script", "--bot"),
        ("--vary arrows=0..9 --target turns=min --bot script,random", "no grid"),
        ("--vary rebels=5..9 --target turns=min", "cannot play"),
    ] {
        scratch.refused(&format!("tune pig-kill {line}"), &[words]);
    }
    assert!(!scratch.path("results").exists());
}
