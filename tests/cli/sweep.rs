//! `paiju sweep` and its files.

use crate::support::{Scratch, column, having};

const FILE: &str = r#"seed = 7
deals = "0.1k"
set = { pigs = 4, ranks = 5 }
out = "from the file"

[[compare]]
game = "mahjong"
bots = ["echo", "useful"]
deals = 20
place = 2

[[run]]
Game = "pig-kill"
set = { pigs = "2..3", rebels = [1, 2] }
bot = { rebels = ["script", "random"] }

[[run]]
game = "cat-fishing"
"#;

#[test]
fn tables_take_defaults_and_the_command_line_wins() {
    let scratch = Scratch::new();
    scratch.write("sweep.toml", format!("\u{feff}{}", FILE.replace('\n', "\r\n")));
    let listed = scratch.ok("sweep sweep.toml --dry-run");
    assert!(
        listed.contains("skip  pig-kill pigs=2 rebels=2")
            && listed.contains("9 configurations and 740 games, in about"),
        "{listed}"
    );
    assert_eq!(scratch.names(""), ["sweep.toml"]);

    scratch.ok("sweep sweep.toml");
    let summary = scratch.csv("from the file/summary.csv");
    assert_eq!(
        [column(&summary, "seed"), column(&summary, "pigs"), column(&summary, "ranks")],
        [vec!["7"], vec!["", "2", "3", ""], vec!["", "5"]]
    );
    assert_eq!(column(&scratch.csv("from the file/compare.csv"), "deals"), ["20"]);

    scratch.ok("sweep sweep.toml -n 30 --seed 1 --set rebels=1 -o out");
    scratch.ok(
        "run pig-kill -n 30 --set pigs=2..3 --set rebels=1 --bot rebels=script,random -o alone",
    );
    let [swept, alone] =
        ["out", "alone"].map(|folder| scratch.csv(&format!("{folder}/summary.csv")));
    assert_eq!(column(having(&swept, "game=pig-kill"), "mean"), column(&alone, "mean"));
}

#[test]
fn defaults_for_rows_and_stopping_give_way() {
    let scratch = Scratch::new();
    let tables = "[[run]]\ngame = 'cat-fishing'\n[[run]]\ngame = 'baohuang'\nrows = false\n[[compare]]\ngame = 'pig-kill'\nbots = ['script', 'random']";
    scratch
        .write("sweep.toml", format!("deals = 10\nwhere = 'turns>5'\nprecision = 0.01\n{tables}"));
    scratch.ok("sweep sweep.toml --until-decided -o out");
    assert_eq!(
        scratch.names("out").iter().filter(|name| name.starts_with("games-")).collect::<Vec<_>>(),
        ["games-pig-kill.csv"]
    );
}

#[test]
fn mistakes_are_named_with_their_lines() {
    let scratch = Scratch::new();
    for (old, new, words) in [
        ("place = 2", "plaice = 2", &["line 10", "'plaice'", "place"][..]),
        ("place = 2", "pigs = 2", &["line 10", "set = { pigs"]),
        ("\"2..3\"", "2..3", &["in quotes"]),
        ("place = 2", "threads = 2", &["line 10", "above the first table"]),
        ("deals = 20", "deals = -20", &["line 9", "'-20'"]),
        ("deals = 20", "deals = 20k", &["line 9"]),
        ("seed = 7", "seed = [1, 2]", &["line 1", "one value"]),
        ("ranks = 5", "rank = 5", &["'rank'"]),
        ("\"2..3\"", "\"2..30\"", &["line 12", "'30'"]),
        ("[1, 2]", "[]", &["line 14", "empty"]),
        ("bots = [\"echo\", \"useful\"]", "", &["line 6", "bots"]),
        (FILE, "seed = 1", &["nothing to play"]),
    ] {
        scratch.write("sweep.toml", FILE.replace(old, new));
        scratch.refused("sweep sweep.toml", words);
        assert_eq!(scratch.names(""), ["sweep.toml"]);
    }
}

#[test]
fn the_example_sweeps_play() {
    let scratch = Scratch::new();
    for name in ["balance", "ladder"] {
        scratch.write(
            "sweep.toml",
            std::fs::read(format!("{}/examples/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap(),
        );
        assert!(scratch.ok("sweep sweep.toml -n 20").contains("Pig Kill"));
    }
}

#[test]
fn a_grid_finds_its_bot_after_any_comma() {
    let scratch = Scratch::new();
    let sweep =
        "grid = 'careful.patience=1,3'\n[[run]]\ngame = 'pig-kill'\nbot = 'script、careful'";
    scratch.write("sweep.toml", sweep);
    scratch.ok("sweep sweep.toml -n 1 -o out");
    assert_eq!(scratch.manifest("out")["configurations"], 3);
}
