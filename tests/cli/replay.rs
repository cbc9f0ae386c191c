//! `paiju replay`.

use std::path::Path;

use serde_json::Value;

use crate::support::{Scratch, only};

/// Each game with its length, and options that keep a transcript short.
const GAMES: [(&str, &str, &str); 5] = [
    ("pig-kill", "turns", "--set pigs=3"),
    ("cat-fishing", "plays", "--set ranks=4 --set copies=2"),
    ("1a2b", "guesses", "--set race=equal --bot entropy --bot 2=random --rotate"),
    ("mahjong", "discards", ""),
    ("baohuang", "turns", ""),
];

#[test]
fn the_longest_game_of_a_run_replays_with_its_metrics() {
    let scratch = Scratch::new();
    for (game, length, options) in GAMES {
        scratch.ok(&format!("run {game} {options} -n 300 --seed 8 --rows -o out --force"));
        let summary = scratch.csv("out/summary.csv");
        let longest = only(&summary, &format!("metric={length}"));
        let told =
            scratch.ok(&format!("replay out --config 1 --index {} --json", longest["max_index"]));
        assert_eq!(
            told,
            scratch.ok(&format!(
                "replay {game} {options} --seed 8 --index {} --json",
                longest["max_index"]
            ))
        );
        let lines: Vec<Value> =
            told.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let metrics = lines[lines.len() - 1]["metrics"].as_object().unwrap();
        assert_eq!(metrics[length].to_string(), longest["max"]);
        let rows = scratch.csv(&format!("out/games-{game}.csv"));
        for (name, cell) in only(&rows, &format!("index={}", longest["max_index"]))
            .iter()
            .filter(|(name, _)| !["config", "index"].contains(&name.as_str()))
        {
            assert_eq!(
                &metrics
                    .get(name)
                    .map_or(String::new(), |value| value.to_string().replace('"', "")),
                cell,
                "{name}"
            );
        }
    }
}

/// `PAIJU_REWRITE=1 cargo test` writes the transcripts afresh, to be read before they are committed.
#[test]
fn transcripts_read_as_they_did() {
    let scratch = Scratch::new();
    for (game, _, options) in GAMES {
        for (name, flags) in [("en", "--lang en"), ("zh-seat-2", "--lang zh --seat 2")] {
            let told = scratch.ok(&format!("replay {game} {options} --index 1 {flags}"));
            let path = Path::new(env!("CARGO_MANIFEST_DIR"))
                .join(format!("tests/transcripts/{game}-{name}.txt"));
            if std::env::var_os("PAIJU_REWRITE").is_some() {
                std::fs::write(&path, &told).unwrap();
            }
            assert_eq!(told, std::fs::read_to_string(path).unwrap());
        }
    }
}

#[test]
fn the_locale_chooses_the_language() {
    let output = Scratch::new()
        .command("replay cat-fishing")
        .env_remove("LANGUAGE")
        .env("LC_ALL", "zh_CN.UTF-8")
        .current_dir(".")
        .output()
        .unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().starts_with("小猫钓鱼"));
}

#[test]
fn a_replay_must_name_one_game() {
    let scratch = Scratch::new();
    scratch.ok("run pig-kill -n 5 --set pigs=2..4 -o out");
    scratch.refused("replay out", &["1 to 3", "--config"]);
    scratch.refused("replay out --config 4", &["1 to 3"]);
    scratch.refused("replay out --config 1 --seat 3", &["1 to 2"]);
    scratch.refused("replay out --seed 2", &["fixes the seed"]);
    scratch.refused("replay pig-kill --set pigs=2..4", &["no grid"]);
    scratch.refused("replay pigs", &["pig-kill", "folder"]);
    scratch.refused("replay .", &["run.json"]);
}
