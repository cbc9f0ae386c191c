//! `report.html`. The Python tests open it in a browser.

use std::fs;

use crate::support::{MIXED_SWEEP, Scratch, number, only};

/// The texts that stand between `open` and the next `close`, each trimmed and unescaped.
fn texts(page: &str, open: &str, close: &str) -> Vec<String> {
    let inside = page.split(open).skip(1).map(|rest| rest.split(close).next().unwrap());
    let plain = inside.map(|text| text.rsplit('>').next().unwrap().trim());
    let entities = [("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    plain
        .map(|text| {
            entities.iter().fold(text.into(), |text: String, (from, to)| text.replace(from, to))
        })
        .collect()
}

fn report(scratch: &Scratch, line: &str) -> String {
    scratch.ok(&format!("{line} -o out --force"));
    scratch.read("out/report.html")
}

#[test]
fn the_command_in_a_report_gives_the_same_files() {
    let scratch = Scratch::new();
    scratch.write("mixed.toml", format!("deals = 300\nseed = 9\n{MIXED_SWEEP}"));
    for line in [
        "run mahjong pig-kill -n 200 --seed 5 --bot 1=random --rotate --set pigs=3,4",
        "run baohuang -n 5k --by case --where 'turns>200' --precision 2% --bot crown=random:salt=1..2",
        "compare baohuang team tidy greedy -n 2k --against random --place crown --until-decided",
        "run cat-fishing -n 3000 --shard 2/3",
        "sweep mixed.toml --bot script --bot rebels=random",
        "sweep mixed.toml",
        "solve --set symbols=5 --set repeats=true --set length=3 --consistent --within 6",
        "solve --set symbols=6 --strategy minimax",
    ] {
        let page = report(&scratch, line);
        let [command] = &texts(&page, "<pre class=\"command\">", "</code>")[..] else {
            panic!("{line}")
        };
        scratch.write("sweep.toml", texts(&page, "<pre class=\"sweep\">", "</code>").concat());
        scratch.ok(&format!("{} -o again --force", command.strip_prefix("paiju ").unwrap()));
        assert!(scratch.csv_files("again") == scratch.csv_files("out"), "{line}: {command}");
        assert!(scratch.read("again/report.html") == page, "{line}");

        fs::remove_file(scratch.path("out/report.html")).unwrap();
        scratch.ok("report out");
        assert!(scratch.read("out/report.html") == page, "{line}");
        ["out", "again"]
            .iter()
            .for_each(|folder| fs::remove_dir_all(scratch.path(folder)).unwrap());
    }
}

#[test]
fn merged_shards_give_the_report_of_the_whole() {
    let (scratch, run) = (Scratch::new(), "run pig-kill -n 3000 --set pigs=3,4");
    scratch.ok(&format!("{run} --shard 1/2 -o one"));
    scratch.ok(&format!("{run} --shard 2/2 -o two"));
    scratch.ok("merge one two -o merged");
    assert!(scratch.read("one/report.html").contains("only shard 1/2"));
    assert!(scratch.read("merged/report.html") == report(&scratch, run));
}

#[test]
fn the_guard_map_has_each_card_s_share_in_its_cell() {
    let scratch = Scratch::new();
    let page = report(&scratch, "run baohuang -n 20k --set play=false");
    let (words, shares) = (texts(&page, "<text", "</text>"), scratch.csv("out/histograms.csv"));
    let (ranks, suits, cells) = (&words[1..12], &words[12..16], &words[17..61]);
    assert_eq!((&*words[0], &*words[16]), ("rank", "suit"));
    let cards =
        ranks.iter().flat_map(|rank| suits.iter().map(move |suit| format!("{suit}_{rank}")));
    for (card, cell) in cards.zip(cells) {
        let share = number(only(&shares, &format!("metric=guard_card value={card}")), "share");
        assert_eq!(*cell, format!("{:.2}%", 100.0 * share), "{card}");
    }
}

#[test]
fn a_grid_is_drawn_along_what_was_asked_to_vary() {
    let scratch = Scratch::new();
    let words = |page: &str| texts(page.split("</svg>").next().unwrap(), "<text", "</text>");
    let has = |page: &str, word: &str| words(page).iter().any(|text| text == word);

    // The rebels follow from the pigs, so this is a line and not a map.
    let line = report(&scratch, "run pig-kill -n 200 --set pigs=2,4,6");
    assert!(line.contains("<polygon") && has(&line, "pigs") && !has(&line, "rebels"));
    assert!(line.contains("changing along the grid too: rebels"));

    let map = report(&scratch, "run pig-kill -n 200 --set pigs=4,3 --set strikes=10,90,50");
    let summary = scratch.csv("out/summary.csv");
    let cells = [(4, 10), (4, 90), (4, 50), (3, 10), (3, 90), (3, 50)].map(|(pigs, strikes)| {
        let row = only(&summary, &format!("metric=lord_win pigs={pigs} strikes={strikes}"));
        format!("{:.1}%", 100.0 * number(row, "mean"))
    });
    assert_eq!(words(&map)[..7], ["strikes", "10", "50", "90", "3", "4", "pigs"]);
    assert_eq!(words(&map)[7..13], cells);

    let sides =
        report(&scratch, "run baohuang -n 50 --bot crown=team,tidy --bot commoners=team,random");
    assert!(has(&sides, "crown") && has(&sides, "commoners"));
    let bots = report(&scratch, "run mahjong -n 50 --bot useful,shanten");
    assert!(has(&bots, "useful") && has(&bots, "shanten") && bots.contains("By bots."));
}

#[test]
fn ten_thousand_configurations_stay_under_five_megabytes() {
    let scratch = Scratch::new();
    let table = |seed| {
        format!(
            "[[run]]\nseed = {seed}\nset = {{ strikes = \"1..10\", dodges = \"1..5\", peaches = \"1..5\" }}\n"
        )
    };
    let tables: String = (0..40).map(table).collect();
    scratch.write("tables.toml", format!("game = \"pig-kill\"\ndeals = 2\n{tables}"));
    for line in ["run pig-kill -n 2 --set strikes=1..100 --set dodges=1..100", "sweep tables.toml"]
    {
        let page = report(&scratch, line);
        assert!((1_000_000..5_000_000).contains(&page.len()), "{line}: {} bytes", page.len());
    }
}

#[test]
fn users_text_stays_text() {
    let scratch = Scratch::new();
    scratch.ok("solve --set length=2 -o tree");
    for name in ["<u>&lt;.json", "b.json"] {
        fs::copy(scratch.path("tree/tree.json"), scratch.path(name)).unwrap();
    }
    for line in [
        "run 1a2b --set length=2 -n 9 --bot 'tree:file=<u>&lt;.json'",
        "run 1a2b --set length=2 -n 9 --bot 'tree:file=<u>&lt;.json,b.json'",
        "run 1a2b --set length=2 -n 9 --bot 'tree:file=<u>&lt;.json,b.json' --set max_guesses=3,4",
        "compare 1a2b --set length=2 -n 9 first 'tree:file=<u>&lt;.json' random",
    ] {
        let page = report(&scratch, line);
        assert!(
            !page.contains("<u>") && page.matches("&lt;u&gt;&amp;lt;.json").count() > 1,
            "{line}"
        );
    }
}

#[test]
fn the_solver_s_report_leads_to_every_secret() {
    let scratch = Scratch::new();
    let page = report(&scratch, "solve --set symbols=6");
    // Each line of the tree, as the replies and guesses that lead to it.
    let (mut open, mut lines) = (Vec::new(), Vec::new());
    let tree = page.split("Play by the tree").nth(1).unwrap();
    let first = &texts(tree, "<b", "</b>")[0];
    for (tag, next) in tree.split('<').zip(tree.split('<').skip(1)) {
        if let (Some(reply), Some(guess)) = (tag.strip_suffix(" → "), next.strip_prefix("b>")) {
            let (element, reply) = reply.split_once('>').unwrap();
            let step = format!("={reply} c{guess}");
            lines.push(format!("c{first}{}{step}=4A0B", open.concat()));
            open.extend((element == "summary").then_some(step));
        } else if tag.starts_with("/details") {
            open.pop();
        }
    }
    let secrets = scratch.csv("out/secrets.csv");
    let later = secrets.iter().filter(|row| row["guesses"] != "1");
    assert_eq!(later.filter(|row| lines.contains(&row["path"])).count(), 359);
}

#[test]
fn a_tree_gives_one_report_however_its_file_is_spelt() {
    let scratch = Scratch::new();
    let page = report(&scratch, "solve --set length=2 --objective worst");
    let mut tree: serde_json::Value = serde_json::from_str(&scratch.read("out/tree.json")).unwrap();
    let replies = tree["root"]["replies"].as_object_mut().unwrap();
    *replies = std::mem::take(replies).into_iter().rev().collect();
    let labelled = |objective: &str| {
        let mut tree = tree.clone();
        tree["objective"] = objective.into();
        scratch.write("out/tree.json", tree.to_string());
        scratch.ok("report out");
        scratch.read("out/report.html")
    };
    assert!(page.contains("--objective worst") && labelled(" Ｗorst") == page);
    let own = labelled("my own");
    assert!(own.contains("no claim to be optimal") && !own.contains("paiju solve"));
}

#[test]
fn a_report_replaces_nothing_else_and_needs_results() {
    let scratch = Scratch::new();
    scratch.write("mine/report.html", "mine");
    scratch.refused("run mahjong -n 5 -o mine --force", &["report.html would be replaced"]);
    scratch.refused("solve --set length=2 -o mine --force", &["report.html would be replaced"]);
    scratch.refused("report mine", &["mine holds no results"]);
    scratch.refused("report nowhere", &["nowhere holds no results"]);
    assert_eq!(
        (scratch.read("mine/report.html"), scratch.names(".")),
        ("mine".into(), vec!["mine".into()])
    );
}
