//! `report.html`. The Python tests open it in a browser.

use std::fs;

use crate::support::{MIXED_SWEEP, Scratch, number, only};

/// The texts that stand between `open` and the next `close`, each trimmed and unescaped.
pub(crate) fn texts(page: &str, open: &str, close: &str) -> Vec<String> {
    let page = page.replace("<span>", "").replace("</span>", "");
    let inside = page.split(open).skip(1).map(|rest| rest.split(close).next().unwrap());
    let plain = inside.map(|text| text.rsplit('>').next().unwrap().trim());
    let entities = [("&quot;", "\""), ("&lt;", "<"), ("&gt;", ">"), ("&amp;", "&")];
    plain
        .map(|text| {
            entities.iter().fold(text.into(), |text: String, (from, to)| text.replace(from, to))
        })
        .collect()
}

pub(crate) fn report(scratch: &Scratch, line: &str) -> String {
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
    assert_eq!((&*words[0], &*words[16]), ("card rank", "suit"));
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
    assert!(line.contains("More changes than the axes show: rebels"));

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
    assert!(has(&sides, "bot of crown") && has(&sides, "bot of commoners"));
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
            open.extend(element.starts_with("input").then_some(step));
        } else if tag.starts_with("/div") {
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

/// The words of the first chart whose title starts with `title`.
pub(crate) fn chart(page: &str, title: &str) -> Vec<String> {
    first_chart(page.split(&format!("<figcaption>{title}")).nth(1).expect(title))
}

/// The words of a page's first chart.
fn first_chart(page: &str) -> Vec<String> {
    texts(page.split("</svg>").next().unwrap(), "<text", "</text>")
}

pub(crate) fn facts(page: &str) -> Vec<String> {
    texts(page, "<p class=\"facts\"", "</p>")
}

#[test]
fn any_numbers_can_be_a_grid() {
    let scratch = Scratch::new();
    scratch.write(
        "bot.py",
        r#"
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] != "end":
        print(json.dumps({"type": "ready", "action": message.get("legal", [""])[0]}), flush=True)
"#,
    );
    let run = "run pig-kill -n 1 --threads 1 --program 'mine=python3 bot.py'";
    let over = |values: &str| report(&scratch, &format!("{run} --bot mine:x={values}"));
    for (values, ticks) in [("0.1,0.2,0.5", ["0.2", "0.4"]), ("-5,-3,0", ["-4", "0"])] {
        let page = over(values);
        let words = first_chart(&page);
        assert!(page.contains("<polygon"), "{values}");
        assert!(ticks.iter().all(|&tick| words.contains(&tick.into())), "{values}: {words:?}");
    }
    for values in ["-1e308,1e308", "1,10000000000", "1e-12,2e-12", "1,1.0", "10,100,100000"] {
        let page = over(values);
        let words = first_chart(&page);
        assert!(page.contains("By x."), "{values}");
        assert!(values.split(',').all(|value| words.contains(&value.into())), "{values}");
    }
}

#[test]
fn many_tables_of_many_figures_stay_under_five_megabytes() {
    let scratch = Scratch::new();
    let tables: String = (0..40).map(|seed| format!("[[run]]\nseed = {seed}\n")).collect();
    let grid = r#"{ pigs = 10, strikes = "1..5", dodges = "1..5", peaches = "1..2" }"#;
    let top = format!("game = \"pig-kill\"\ndeals = 1\nrotate = true\nset = {grid}\n");
    scratch.write("tables.toml", top + &tables);
    let page = report(&scratch, "sweep tables.toml");
    assert!(page.len() < 5_000_000, "{} bytes", page.len());
    assert_eq!(facts(&page).len(), 40);
}

#[test]
fn sections_that_find_no_room_are_counted() {
    let scratch = Scratch::new();
    scratch.ok("solve --set length=2 -o tree");
    let file = "./".repeat(700) + "tree/tree.json";
    let tables: String = (0..40).map(|seed| format!("[[run]]\nseed = {seed}\n")).collect();
    let bots = format!("[\"1=tree:file={file}:salt=1..25\", \"2=tree:file={file}:salt=31,32\"]");
    let top = "game = \"1a2b\"\ndeals = 1\nset = { length = 2, race = \"equal\" }";
    scratch.write("tables.toml", format!("{top}\nbot = {bots}\n{tables}"));
    let page = report(&scratch, "sweep tables.toml");
    assert!(page.len() < 5_000_000, "{} bytes", page.len());
    let left_out = 50 * (40 - facts(&page).len());
    assert!(page.contains(&format!("… and {left_out} more in summary.csv")), "{left_out}");
}

#[test]
fn titles_tell_what_was_played_apart() {
    let scratch = Scratch::new();
    let page = report(&scratch, "compare pig-kill script random -n 9 --set rebels=1..3 --seed 4");
    let expected = ["rebels=1, ", "rebels=2, ", "rebels=3, "];
    assert_eq!(
        facts(&page)[1..],
        expected.map(|set| format!("9 deals, seed 4, {set}against script"))
    );
    let page = report(&scratch, "run pig-kill -n 9 --set pigs=8");
    assert_eq!(facts(&page), ["9 deals, pigs=8, played by script"]);

    scratch.write("two.toml", "game = \"pig-kill\"\n[[run]]\nrotate = true\n[[run]]\nseed = 2");
    let out = scratch.ok("sweep two.toml -n 9 -o two");
    let header: Vec<_> = out.lines().nth(1).unwrap().split_whitespace().take(3).collect();
    assert!(header == ["config", "rotate", "seed"] && !out.contains("rotated"), "{out}");
}

#[test]
fn the_rebels_bot_is_not_the_number_of_rebels() {
    let scratch = Scratch::new();
    let page = report(&scratch, "run pig-kill -n 9 --set rebels=1 --bot rebels=script,random");
    assert!(!page.contains("More changes than"));
    assert_eq!(facts(&page), ["2 configurations, 9 deals each, rebels=1"]);
    let both = "run pig-kill -n 9 --bot rebels=script,random --bot lord=script,random";
    assert!(first_chart(&report(&scratch, both)).contains(&"bot of rebels".into()));
}

#[test]
fn a_parameter_does_not_stand_for_different_bots() {
    let page = report(&Scratch::new(), "run pig-kill -n 9 --bot careful,random:salt=1");
    assert!(page.contains("By bots.") && first_chart(&page).contains(&"careful".into()));
}

#[test]
fn one_deal_claims_no_interval_and_keeps_its_fractions() {
    let scratch = Scratch::new();
    let page = report(&scratch, "run pig-kill -n 1 --set pigs=3,4 --set strikes=10,20");
    assert!(page.contains("one game has no interval") && !page.contains("than ±0."));
    let page = report(&scratch, "compare mahjong useful shanten -n 1");
    assert_eq!(only(&scratch.csv("out/compare.csv"), "place=all")["diff"], "-0.5");
    assert!(first_chart(&page).contains(&"-0.50".into()));
}

#[test]
fn groups_that_are_left_out_are_pointed_to() {
    let scratch = Scratch::new();
    for (line, note) in [
        ("compare baohuang team tidy -n 2k --by guard_card", "and 25 more in compare-by.csv"),
        (
            "compare baohuang team tidy greedy -n 9 --by case",
            "compare-by.csv has the figures by case",
        ),
        ("run baohuang -n 9 --bot team,tidy --by case", "summary-by.csv has the figures by case"),
    ] {
        assert!(report(&scratch, line).contains(note), "{line}");
    }
}

#[test]
fn a_busy_folder_gets_advice_that_report_can_follow() {
    let scratch = Scratch::new();
    report(&scratch, "run cat-fishing -n 9");
    let lock = fs::File::create(scratch.path("out/.lock")).unwrap();
    lock.lock().unwrap();
    scratch.refused("report out", &["wait for it, or use a copy"]);
}
