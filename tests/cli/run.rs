//! `paiju run` and `paiju list`.

use crate::support::{Scratch, column, having, number, only};

const GAMES: [&str; 5] = ["pig-kill", "cat-fishing", "1a2b", "mahjong", "baohuang"];

#[test]
fn a_bare_run_covers_every_game_in_a_new_folder() {
    let scratch = Scratch::new();
    let out = scratch.ok("run -n 300 --set symbols=7");
    for words in
        ["the lord side wins", "turns in a game", "the dealer, wins", "guard", "diamond_", "95%"]
    {
        assert!(out.contains(words), "{words} is missing from {out}");
    }
    scratch.ok("run cat-fishing -n 10");
    let folders = scratch.names("results");
    assert_eq!(folders.len(), 2);
    for file in ["summary.csv", "histograms.csv", "places.csv"] {
        let rows = scratch.csv(&format!("results/{}/{file}", folders[0]));
        assert_eq!(column(&rows, "game"), GAMES);
        for cell in rows.iter().flat_map(|row| row.values()) {
            let is_formula = cell.starts_with(['=', '+', '@', '-']) && cell.parse::<f64>().is_err();
            assert!(
                cell.is_ascii()
                    && !is_formula
                    && !["NaN", "inf", "NA", "None"].contains(&cell.as_str()),
                "{cell}"
            );
        }
    }
}

#[test]
fn files_are_the_same_whatever_the_threads_and_rows() {
    let scratch = Scratch::new();
    let files = |threads: u32, rows: &str| {
        let flags = "--bot 1=random --rotate --by drawn --set length=3";
        scratch
            .ok(&format!("run -n 2500 --seed 9 {flags} --threads {threads} {rows} -o out --force"));
        scratch.csv_files("out")
    };
    let mut expected = files(1, "--rows");
    assert_eq!(expected.len(), 11);
    assert!(files(2, "--rows") == expected && files(7, "--rows") == expected);
    expected.retain(|name, _| !name.starts_with("games-"));
    assert!([1, 2, 7].iter().all(|&threads| files(threads, "") == expected));
}

#[test]
fn the_summary_is_what_the_rows_add_up_to() {
    let scratch = Scratch::new();
    scratch.ok("run baohuang -n 3000 --rows --by guard_seat -o out");
    let [games, summary, split, histograms] =
        ["games-baohuang", "summary", "summary-by", "histograms"]
            .map(|name| scratch.csv(&format!("out/{name}.csv")));
    assert!(games.iter().map(|row| number(row, "index") as u32).eq(0..3000));
    for (rows, figures) in [
        (having(&games, "config=1"), only(&summary, "metric=turns")),
        (having(&games, "guard_seat=2"), only(&split, "metric=turns by_value=2")),
        (having(&games, "guard_seat="), only(&split, "metric=turns by_value=unreported")),
    ] {
        let mut turns: Vec<_> = rows.iter().map(|row| number(row, "turns")).collect();
        turns.sort_by(f64::total_cmp);
        let (n, longest) = (turns.len() as f64, turns[turns.len() - 1]);
        let mean = turns.iter().sum::<f64>() / n;
        let sd = (turns.iter().map(|turns| (turns - mean).powi(2)).sum::<f64>() / (n - 1.0)).sqrt();
        let first_longest =
            number(rows.iter().find(|row| number(row, "turns") == longest).unwrap(), "index");
        let median = turns[turns.len().div_ceil(2) - 1];
        for (name, expected) in [
            ("n", n),
            ("mean", mean),
            ("sd", sd),
            ("median", median),
            ("max", longest),
            ("max_index", first_longest),
        ] {
            assert!((number(figures, name) - expected).abs() < 1e-6, "{name}");
        }
    }
    let share =
        having(&games, "guard_rank=A").len() as f64 / having(&games, "guard=1").len() as f64;
    assert!((number(only(&histograms, "metric=guard_rank value=A"), "share") - share).abs() < 1e-9);
}

#[test]
fn where_keeps_just_the_rows_that_pass() {
    let scratch = Scratch::new();
    scratch.ok("run baohuang -n 2000 --rows -o all");
    scratch.ok(
        "run baohuang cat-fishing -n 2000 --where 'turns >= 150' --where CASE=Self-Guard -o some",
    );
    let all = scratch.csv("all/games-baohuang.csv");
    let wanted: Vec<_> = having(&all, "case=self_guard")
        .into_iter()
        .filter(|row| number(row, "turns") >= 150.0)
        .cloned()
        .collect();
    assert!(!wanted.is_empty());
    assert_eq!(scratch.csv("some/games-baohuang.csv"), wanted);
    assert!(!scratch.path("some/games-cat-fishing.csv").exists());
}

#[test]
fn a_grid_skips_and_lists_its_impossible_cells() {
    let scratch = Scratch::new();
    let ran = scratch.run("run 猪国杀 -n 50 --set PIGS=2..3 --set rebels=1,2 --bot rebels=script,random:salt=1,2 -o out");
    assert_eq!(ran.status, Some(0));
    assert!(ran.err.contains("skipping pig-kill pigs=2 rebels=2"), "{}", ran.err);
    let summary = scratch.csv("out/summary.csv");
    let cells = having(&summary, "metric=turns")
        .into_iter()
        .map(|row| format!("{}{}{}", row["pigs"], row["rebels"], row["salt"]));
    assert_eq!(
        cells.collect::<Vec<_>>(),
        ["210", "211", "212", "310", "311", "312", "320", "321", "322"]
    );
    assert_eq!(
        only(&summary, "config=2 metric=turns")["bots"],
        "lord-side=script rebels=random:salt=1"
    );
}

#[test]
fn bots_and_their_salts_leave_the_deal_alone() {
    let scratch = Scratch::new();
    scratch
        .ok("run baohuang -n 200 --set play=true,false --bot team,random:salt=0,1 --rows -o out");
    let games = scratch.csv("out/games-baohuang.csv");
    let of = |config: u32, name| column(having(&games, &format!("config={config}")), name);
    assert_eq!(column(&games, "config").len(), 4);
    assert!((2..=4).all(|config| of(config, "guard_card") == of(1, "guard_card")
        && of(config, "guard_seat") == of(1, "guard_seat")));
    assert_ne!(of(2, "turns"), of(3, "turns"));
}

#[test]
fn a_place_follows_its_bot_round_the_table() {
    let scratch = Scratch::new();
    scratch.ok("run mahjong -n 400 --bot echo --bot 2=useful --rotate --rows -o out");
    let score =
        |row| number(row, &format!("seat_{}_score", (1 + number(row, "index") as u32) % 4 + 1));
    let (games, places) = (scratch.csv("out/games-mahjong.csv"), scratch.csv("out/places.csv"));
    let place = only(&places, "place=2 bot=useful metric=payoff");
    assert!((number(place, "mean") - games.iter().map(score).sum::<f64>() / 400.0).abs() < 1e-8);
    assert!(number(place, "ci_low") > 0.0);
}

#[test]
fn a_role_names_only_the_bots_that_can_play_it() {
    let scratch = Scratch::new();
    scratch.ok("run pig-kill -n 20 --bot 3=random -o out");
    let places = scratch.csv("out/places.csv");
    let bot = |place| column(having(&places, &format!("place={place}")), "bot");
    assert_eq!(
        [bot("lord"), bot("rebels"), bot("3")],
        [["script"], ["script or random"], ["random"]]
    );
    scratch.ok("run pig-kill -n 20 --set pigs=2 --bot loyalists=random -o two");
    assert_eq!(column(&scratch.csv("two/places.csv"), "bot"), ["script"]);
}

#[test]
fn no_run_overwrites_what_is_not_its_own() {
    let scratch = Scratch::new();
    scratch.write("out/notes.txt", "mine");
    assert_eq!(scratch.ok("run cat-fishing -n 10 --rows -o out --quiet"), "");
    let before = scratch.csv_files("out");
    scratch.refused("run cat-fishing -n 10 --seed 2 -o out", &["--force"]);
    assert_eq!(scratch.csv_files("out"), before);
    scratch.ok("run pig-kill -n 10 -o out --force");
    assert!(!scratch.path("out/games-cat-fishing.csv").exists());
    assert_eq!(scratch.read("out/notes.txt"), "mine");
    scratch.write("out/games-mahjong.csv", "mine");
    scratch.ok("run pig-kill -n 10 --rows -o out --force");
    scratch.refused(
        "run mahjong -n 10 --rows -o out --force",
        &["games-mahjong.csv would be replaced"],
    );
    assert_eq!(scratch.read("out/games-mahjong.csv"), "mine");

    scratch.write("theirs/summary.csv", "mine");
    scratch.refused("run cat-fishing -n 10 -o theirs --force", &["summary.csv"]);
    assert_eq!(scratch.names("theirs"), ["summary.csv"]);
    scratch.refused("run cat-fishing -n 10 -o out/notes.txt/deeper", &["notes.txt is a file"]);
}

#[test]
fn runs_that_start_together_get_a_folder_each() {
    let scratch = Scratch::new();
    let runs: Vec<_> =
        (0..4).map(|_| scratch.command("run 1a2b -n 10 --bot entropy").spawn().unwrap()).collect();
    assert!(runs.into_iter().all(|run| run.wait_with_output().unwrap().status.success()));
    assert_eq!(scratch.names("results").len(), 4);
}

#[test]
fn flags_that_reach_nothing_earn_a_warning() {
    let scratch = Scratch::new();
    let ran = scratch.run("run pig-kill baohuang -n 20 --set play=false,true --bot tidy --bot team --where 'turns>0' --where guard=1 --by turns，guard -o out");
    assert!(
        ran.err.contains("tidy plays nowhere") && ran.err.contains("pig-kill writes no rows"),
        "{ran:?}"
    );
    assert_eq!(column(&scratch.csv("out/games-baohuang.csv"), "guard"), ["1"]);
    assert!(!scratch.path("out/games-pig-kill.csv").exists());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = scratch.command("run cat-fishing -n 10 -o out").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn list_describes_every_game() {
    let scratch = Scratch::new();
    let games = scratch.ok("list");
    for game in GAMES {
        assert!(games.contains(game) && scratch.ok(&format!("list {game}")).contains("Metrics"));
    }
    let described = scratch.ok("list bulls_and_cows");
    assert!(
        ["length=4", "minimax", "salt=0", "guesses"].iter().all(|word| described.contains(word))
    );
}

#[test]
fn a_label_s_shares_say_what_they_are_out_of() {
    let scratch = Scratch::new();
    let out = scratch.ok("run baohuang --set play=false -n 1000 -o out");
    let guarded = 1000.0 * number(only(&scratch.csv("out/summary.csv"), "metric=guard"), "mean");
    assert!(out.contains(&format!("in the {guarded:.0} deals with one")), "{out}");
}
