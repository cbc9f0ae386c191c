//! Metrics of the user's own, `--given`, crossed groups, and ranges with a step.

use std::collections::HashMap;

use crate::support::{Row, Scratch, column, having, number, only};

/// Each row's cells from the column `first` on.
fn figures(scratch: &Scratch, file: &str, first: &str, pairs: Option<&str>) -> Vec<Vec<String>> {
    let (text, rows) = (scratch.read(file), scratch.csv(file));
    let names: Vec<_> =
        text.lines().next().unwrap().split(',').skip_while(|name| *name != first).collect();
    let rows = pairs.map_or(rows.iter().collect(), |pairs| having(&rows, pairs));
    assert!(!rows.is_empty(), "{file}");
    rows.iter().map(|row| names.iter().map(|&name| row[name].clone()).collect()).collect()
}

#[test]
fn given_gives_exactly_the_figures_of_its_group() {
    for (line, test) in [
        ("run baohuang", "emperor_jokers>=3 and case!=alone"),
        ("run baohuang", "guard_jokers>guard_twos"),
        ("run baohuang --set play=false", "guard_twos>3"),
        ("run pig-kill --bot rebels=random", "lord_peaches>0 or seat_2_role=rebel"),
        ("run mahjong --bot 1=random --rotate", "seat_2_shanten<=deal_shanten and rotation!=1"),
        ("run cat-fishing", "plays/100=2"),
        ("run 1a2b --set length=2 --set race=equal --bot 1=random --rotate", "rotation=1"),
        ("compare baohuang team random", "emperor_twos>4"),
    ] {
        let (scratch, line) = (Scratch::new(), format!("{line} -n 1500 --metric 'x={test}'"));
        scratch.ok(&format!("{line} --by x -o split"));
        scratch.ok(&format!("{line} --given x -o named"));
        let out = scratch.ok(&format!("{line} --given '{test}' -o given"));
        let mut files = vec![("summary", "metric"), ("histograms", "metric")];
        files.extend((!line.contains("play=false")).then_some(("places", "place")));
        files.extend(line.starts_with("compare").then_some(("compare", "against")));
        for (file, first) in files {
            let group =
                figures(&scratch, &format!("split/{file}-by.csv"), first, Some("by_value=1"));
            for folder in ["given", "named"] {
                assert_eq!(
                    figures(&scratch, &format!("{folder}/{file}.csv"), first, None),
                    group,
                    "{line}"
                );
            }
        }
        let summary = scratch.csv("given/summary.csv");
        let passed = &having(&summary, "metric=x dealt=1500")[0]["n"];
        assert!(
            out.replace(',', "").contains(&format!("{passed} of 1500 deals passed --given")),
            "{out}"
        );
        assert!(scratch.read("given/report.html").contains("deals passed --given"));
    }
}

#[test]
fn crossed_groups_add_up_to_their_margins() {
    let scratch = Scratch::new();
    let splits = "long,first_death,long:first_death,first_death:survivors:long";
    let out = scratch
        .ok(&format!("run pig-kill -n 3000 --metric 'long=turns>60' --by {splits} --rows -o out"));
    let rows = scratch.csv("out/histograms-by.csv");
    let sum = |split: &str, kept: &[&str]| {
        let mut sums = HashMap::<Vec<&str>, f64>::new();
        for row in having(&rows, split) {
            let key =
                kept.iter().chain(&["metric", "value"]).map(|&name| row[name].as_str()).collect();
            *sums.entry(key).or_default() += number(row, "count");
        }
        assert!(!sums.is_empty(), "{split}");
        sums
    };
    let (two, three) = ("by=long by_2=first_death by_3=", "by_3=long");
    assert_eq!(sum(two, &["by_value"]), sum("by=long by_2=", &["by_value"]));
    assert_eq!(sum(two, &["by_value_2"]), sum("by=first_death by_2=", &["by_value"]));
    assert_eq!(sum(three, &["by_value_3", "by_value"]), sum(two, &["by_value", "by_value_2"]));

    let games = scratch.csv("out/games-pig-kill.csv");
    assert!(games.iter().all(|row| (number(row, "turns") > 60.0) == (row["long"] == "1")));
    let counts = ["lord", "loyalist", "rebel"]
        .map(|role| having(&games, &format!("long=1 first_death={role}")).len());
    let counts =
        counts.map(|count| if count == 0 { "-".into() } else { count.to_string() }).join(" ");
    let (_, table) = out.split_once("games, by long (down) and first_death (across)").expect(&out);
    assert!(
        table.split_whitespace().collect::<Vec<_>>().join(" ").contains(&format!(" 1 {counts}")),
        "{out}"
    );
    assert!(
        scratch
            .read("out/report.html")
            .contains("<figcaption>lord_win: the lord side wins, by long (down) and first_death")
    );

    scratch.ok("run pig-kill -n 9 --by survivors -o single");
    assert!(!scratch.read("single/summary-by.csv").contains("by_2"));
    let out = scratch.ok("compare baohuang team tidy -n 300 --by guard:emperor_jokers -o compared");
    assert!(out.contains("the lead of tidy over team"), "{out}");
    only(
        &scratch.csv("compared/compare-by.csv"),
        "place=all by_value=1 by_2=emperor_jokers by_value_2=2",
    );
}

#[test]
fn optional_metrics_agree_with_what_the_games_show() {
    let scratch = Scratch::new();
    let never = |line: &str, falsehood: &str| {
        scratch.ok(&format!("run {line} -n 1000 --metric 'wrong={falsehood}' -o out --force"));
        assert_eq!(
            only(&scratch.csv("out/summary.csv"), "metric=wrong")["max"],
            "0",
            "{falsehood}"
        );
    };
    never("baohuang", "seat_1_score+seat_2_score+seat_3_score+seat_4_score+seat_5_score!=0");
    never("baohuang", "emperor_seat=4 and seat_4_score!=emperor_score");
    never("baohuang", "guard and emperor_score!=2*(6-emperor_place-guard_place)");
    never(
        "baohuang",
        "(first_out=guard)!=(guard_place=1) or (first_out=emperor)!=(emperor_place=1)",
    );
    never("baohuang", "emperor_seat=4 and (guard_seat=1)!=(guard_distance=2)");
    never("mahjong", "(winner=3)!=seat_3_win or self_draw and dealt_in!=unreported");
    never(
        "mahjong",
        "dealt_in=2 and seat_2_score!=-value or winner=1 and self_draw and seat_1_score!=3*value",
    );
    never("mahjong", "deal_shanten>seat_1_shanten or deal_shanten<seat_1_shanten-1");
    never(
        "mahjong",
        "pattern=lone_pair_wait and winner_melds!=4 or pattern=seven_pairs and winner_melds>0",
    );
    never("pig-kill", "rebel_win!=(lord_health=0) or first_death_turn>turns");
    never("pig-kill", "first_death=lord and (survivors!=4 or first_death_turn!=turns)");
    never(
        "pig-kill",
        "seating=MFZZF and seat_2_role!=rebel or seating=MZFZF and seat_2_role!=loyalist",
    );
    never("1a2b --set length=2 --hand 1=10 --bot first", "first_a!=0 or first_b!=2");

    let metrics =
        |line: &str| scratch.ok(&format!("replay {line}")).lines().last().unwrap().to_owned();
    for index in 0..5 {
        let hands = scratch.ok(&format!("deal mahjong --set flowers=true --index {index}"));
        let judged = scratch.feed("judge mahjong", &hands).out;
        let shanten = judged.lines().nth(3).unwrap().split(',').nth(1).unwrap();
        let shown =
            metrics(&format!("mahjong --set flowers=true --index {index} --metric seat_3_shanten"));
        assert!(shown.ends_with(&format!(" seat_3_shanten={shanten}")), "{shown}");

        let dealt = scratch.ok(&format!("deal pig-kill --index {index}"));
        let dodges = dealt.lines().nth(1).unwrap().matches('D').count();
        let shown = metrics(&format!("pig-kill --index {index} --metric lord_dodges"));
        assert!(shown.ends_with(&format!(" lord_dodges={dodges}")), "{shown}");

        let dealt = scratch.ok(&format!("deal baohuang --index {index}"));
        let shown = metrics(&format!("baohuang --index {index} --metric guard_jokers,guard_twos"));
        let guard = dealt
            .lines()
            .find(|line| line.starts_with("侍卫的牌是"))
            .filter(|_| shown.contains(" guard=1"));
        let held = guard.map(|hand| {
            format!(
                " guard_jokers={} guard_twos={}",
                hand.matches('王').count(),
                hand.matches('2').count()
            )
        });
        assert!(
            held.map_or(!shown.contains("guard_jokers"), |held| shown.ends_with(&held)),
            "{shown}"
        );
    }
}

#[test]
fn a_name_goes_to_the_games_that_had_it_first_and_the_users_wins() {
    let scratch = Scratch::new();
    scratch.ok(
        "run -n 5 --by seat_1_score --metric 'value=turns*2' --metric 更长=value+1 --rows -o out",
    );
    let games = |rows: &[Row], pairs| column(having(rows, pairs), "game").join(" ");
    assert_eq!(games(&scratch.csv("out/summary-by.csv"), "by=seat_1_score"), "mahjong");
    assert_eq!(games(&scratch.csv("out/summary.csv"), "metric=更长"), "pig-kill baohuang");
    assert!(!scratch.read("out/games-mahjong.csv").contains("value"));
    let row = &scratch.csv("out/games-baohuang.csv")[0];
    assert_eq!(number(row, "更长"), 2.0 * number(row, "turns") + 1.0);
    let ran = scratch.run("run mahjong baohuang -n 5 --given guard");
    assert!(ran.status == Some(0) && ran.err.contains("mahjong plays all its deals"), "{ran:?}");
}

#[test]
fn if_no_deal_passes_there_is_no_figure() {
    let scratch = Scratch::new();
    for line in [
        "run baohuang",
        "run baohuang --bot team,tidy",
        "compare baohuang team tidy --until-decided",
        "compare baohuang team tidy random",
    ] {
        let ran = scratch.run(&format!(
            "{line} -n 2000 --given 'emperor_jokers>8' --by case:guard -o out --force"
        ));
        assert!(ran.status == Some(0) && ran.err.contains("no deal passed --given"), "{ran:?}");
        assert!(!ran.out.contains("NaN") && !ran.out.contains("ndecided"), "{ran:?}");
        assert!(
            scratch
                .csv("out/summary.csv")
                .iter()
                .all(|row| row["n"] == "0" && row["mean"].is_empty())
        );
    }
    assert_eq!(
        having(&scratch.csv("out/compare.csv"), "deals=0 diff= worst_index= dealt=2000").len(),
        9
    );
}

#[test]
fn a_stopping_rule_waits_for_enough_deals_to_pass() {
    let scratch = Scratch::new();
    scratch.ok(
        "compare baohuang random team --given 'emperor_jokers>=4' --until-decided -n 1M -o out",
    );
    let rows = scratch.csv("out/compare.csv");
    assert!((1024.0..2200.0).contains(&number(only(&rows, "place=all verdict=better"), "deals")));
}

const ALL_FLAGS: &str = r#"
metric = { long = "turns>170", band = "turns/20*20", rich = "emperor_twos>3" }
given = "emperor_jokers>=2"
where = "long or emperor_score<-3"

[[run]]
game = "baohuang"
hand = { 2 = "2x2 大王" }
bot = "counter"
grid = { "counter.big" = "100..200/100" }
by = ["band:case", "rich"]

[[compare]]
game = "baohuang"
bots = ["team", "tidy"]
hand = { 2 = "2x2 大王" }
by = "rich:guard_jokers"

[[run]]
game = "pig-kill"
hand = { 2 = "KK" }
set = { strikes = "20..40/20" }
metric = { long = "turns>50" }
where = "long"
"#;

#[test]
fn threads_kills_shards_and_continuing_give_the_same_bytes() {
    let (scratch, line) = (Scratch::new(), "sweep sweep.toml -n 4000");
    scratch.write("sweep.toml", ALL_FLAGS);
    scratch.ok(&format!("{line} --threads 1 -o calm"));
    let calm = scratch.csv_files("calm");
    assert_eq!(column(&scratch.csv("calm/summary.csv"), "hand"), ["2=big_joker 2x2", "2=KK"]);
    scratch.ok(&format!("{line} --threads 5 -o threads"));
    (1..=3).for_each(|shard| _ = scratch.ok(&format!("{line} --shard {shard}/3 -o {shard}")));
    scratch.ok("merge 3 1 2 -o merged");
    scratch.ok("sweep sweep.toml -n 7 -o killed");
    scratch.ok("sweep sweep.toml -n 2000 -o killed");
    for wait in [30, 100, 300] {
        let mut paiju = scratch.command(&format!("{line} -o killed")).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(wait));
        _ = paiju.kill();
        paiju.wait().unwrap();
    }
    scratch.ok(&format!("{line} -o killed"));
    let page = scratch.read("calm/report.html");
    let tables = page.split("<code>").find(|code| code.contains("[[run]]")).unwrap();
    let tables = tables.split("</code>").next().unwrap().replace("&quot;", "\"");
    scratch.write("again.toml", tables.replace("&gt;", ">").replace("&lt;", "<"));
    scratch.ok("sweep again.toml -o again");
    for folder in ["threads", "merged", "killed", "again"] {
        assert!(scratch.csv_files(folder) == calm, "{folder}");
    }
    scratch.refused(
        &format!("{line} --metric 'long=turns>171' -o calm"),
        &["long=turns>170", "--force"],
    );
    scratch.refused(&format!("{line} --given guard -o calm"), &["--given"]);

    let game = &scratch.csv("calm/games-baohuang.csv")[0];
    let told = scratch.ok(&format!("replay calm --config 1 --index {}", game["index"]));
    assert!(told.contains(&format!(" band={} ", game["band"])), "{told}");
}

#[test]
fn a_run_stops_at_an_overflow_and_at_too_many_groups() {
    let scratch = Scratch::new();
    for (flags, words) in [
        (
            "--metric 'huge=turns*1e15'",
            "the metric huge=turns*1000000000000000 overflows in deal 0",
        ),
        ("--where 'turns*9e18>0'", "overflows in deal 0"),
        ("--given 'lord_strikes*9e18>0'", "overflows in deal"),
        (
            "--metric 'x=turns*1000+first_death_turn' --by x:lord_strikes:seating",
            "limit of 10,000: split by bins",
        ),
    ] {
        let ran = scratch.run(&format!("run pig-kill -n 200k {flags}"));
        assert!(ran.status == Some(1) && ran.err.contains(words), "{ran:?}");
    }
}

#[test]
fn bad_questions_are_refused_before_any_deal() {
    let scratch = Scratch::new();
    let many: String = (0..33).map(|at| format!(" --metric m_{at}x=turns")).collect();
    for (flags, words) in [
        ("--given 'turns>5'", &["turns depends on who plays", "--by", "lord_strikes"][..]),
        ("--metric 'long=turns>5' --given long", &["long depends on who plays"]),
        ("--given lord_strikes", &["takes a test"]),
        ("--given rotation=0", &["--rotate"]),
        ("--metric turns=1", &["turns is a metric of pig-kill"]),
        ("--metric 'turns>5'", &["NAME=EXPRESSION"]),
        ("--metric lord_strike", &["did you mean lord_strikes?"]),
        ("--metric a=b --metric b=a", &["in terms of itself"]),
        ("--metric a=1 --metric A=2", &["twice"]),
        ("--metric index=1", &["another name"]),
        ("--metric may_1=1", &["spreadsheet"]),
        ("--metric x=seating", &["seating is a label"]),
        ("mahjong --where 'turns>discards'", &["no one game"]),
        ("baohuang --given guard --given 'lord_duels>0'", &["no one game"]),
        ("--grid careful.patience=1,000", &["without them"]),
        ("--by turns:turns", &["twice"]),
        ("--by turns:survivors:seating:lord_win", &["limit of 3"]),
        (&many, &["limit of 32"]),
        (&format!("--where {}", "1".repeat(1001)), &["1,000 characters"]),
        ("--set strikes=10..50/0", &["above 0"]),
        ("--grid greed=1..2", &["BOT.PARAMETER"]),
        ("--grid careful.patience=1..2", &["not among the bots"]),
    ] {
        scratch.refused(&format!("run pig-kill {flags}"), words);
        assert_eq!(scratch.names(""), [""; 0], "{flags}");
    }
}

#[test]
fn a_sweeps_defaults_go_to_the_tables_that_they_suit_or_are_refused() {
    let scratch = Scratch::new();
    let tables = "[[run]]\ngame = 'pig-kill'\nbot = 'careful'\n[[run]]\ngame = 'baohuang'\n[[run]]\ngame = 'mahjong'";
    scratch.write("s.toml", tables);
    let listed = |flags: &str| scratch.ok(&format!("sweep s.toml -n 1 --dry-run {flags}"));
    for (flags, words, counts) in [
        ("--metric lord_strikes,emperor_jokers", ["lord_strikes", "emperor_jokers"], [1, 1]),
        (
            "--metric seat_1_score --metric x=seat_2_score-emperor_score",
            ["seat_1_score", "x="],
            [1, 1],
        ),
        (
            "--metric 'rebel=guard_jokers>1' --given seat_2_role=rebel",
            ["--given", "'rebel="],
            [1, 1],
        ),
        (
            "--metric 'b=a+1' --metric a=turns --grid careful.patience=1..2",
            ["b=a+1", "patience"],
            [3, 2],
        ),
    ] {
        let listed = listed(flags);
        assert_eq!(words.map(|word| listed.matches(word).count()), counts, "{listed}");
    }
    for flags in [
        "--given guard --given 'lord_duels>0'",
        "--by case:seating",
        "--where 'guard and lord_win'",
        "--grid counter.big=1",
    ] {
        scratch.refused(&format!("sweep s.toml {flags}"), &["no table"]);
    }
    scratch.refused("sweep s.toml --hand 1=22", &["one game"]);
}

#[test]
fn a_users_metric_is_left_out_where_its_own_metrics_mean_nothing() {
    let scratch = Scratch::new();
    scratch.ok("run baohuang -n 9 --set play=true,false --metric 'long=turns>9' -o out");
    assert_eq!(only(&scratch.csv("out/summary.csv"), "metric=long")["play"], "true");
    let out = scratch.ok("run pig-kill -n 200 --by lord_win:survivors");
    assert!(out.contains("turns: turns in a game, by lord_win (down)"), "{out}");
    let ran = scratch.run("compare mahjong useful random -n 2 --hand 1=1m --metric value");
    assert!(ran.err.contains("add --place") && ran.out.contains("each bot's value"), "{ran:?}");
}
