//! A report explains itself to a reader who has never run paiju. The Python tests have what needs a browser.

use crate::report::{chart, facts, report, texts};
use crate::support::{Scratch, having, number, only};

fn answers(page: &str) -> Vec<String> {
    texts(page, "<p class=\"answer\"", "</p>")
}

#[test]
fn every_page_opens_with_its_game_its_answer_its_bots_and_its_rules() {
    let scratch = Scratch::new();
    for (line, answer, terms) in [
        ("run pig-kill -n 50", "Over 50 games, the lord side wins ", "script strikes=30"),
        (
            "run pig-kill -n 50 --metric long=turns>9",
            "Over 50 games, long=turns>9 holds ",
            "script",
        ),
        ("run pig-kill -n 50 --set rebels=1,4", "The lord side wins: from ", "script pigs=5"),
        ("compare pig-kill random script -n 50", "script is better than random", "random pigs=5"),
        (
            "compare pig-kill random script careful -n 50 --field",
            "The best two: ",
            "careful pigs=5",
        ),
        (
            "compare pig-kill random script -n 50 --against random,script",
            "The best bot is script",
            "random",
        ),
        ("tune pig-kill careful --vary suspicion=0..9 -n 1000", "Tuning found ", "careful pigs=5"),
        ("review pig-kill --bot random --playouts 8", "The ", "random script pigs=5"),
        ("solve --set length=2", "Starting with 01, ", "length=2 symbols=10"),
    ] {
        let page = report(&scratch, line);
        let opening = page.split("</details>").next().unwrap();
        let [about] = &texts(&page, "<p class=\"about\"", "</p>")[..] else { panic!("{line}") };
        assert!(about.starts_with(if line.starts_with("solve") {
            "Find a hidden code"
        } else {
            "A lord and"
        }));
        assert!(answers(opening)[0].starts_with(answer), "{line}: {:?}", answers(opening));
        let named = texts(opening, "<dt", "</dt>");
        assert!(terms.split(' ').all(|term| named.contains(&term.into())), "{line}: {named:?}");
        assert!(!opening.contains("<svg") && !opening.contains("<table"), "{line}");
        std::fs::remove_dir_all(scratch.path("out")).unwrap();
    }
}

#[test]
fn who_wins_comes_first_once_and_by_one_name() {
    let scratch = Scratch::new();
    let bars = chart(&report(&scratch, "run pig-kill -n 500"), "Win rate by place");
    let wins = number(only(&scratch.csv("out/summary.csv"), "metric=lord_win"), "mean");
    let same = bars.iter().filter(|word| word.starts_with(&format!("{:.1}% ", 100.0 * wins)));
    assert!(same.count() == 1 && bars.contains(&"lord-side".into()), "{bars:?}");

    let page = report(&scratch, "run mahjong -n 50");
    assert!(chart(&page, "Win rate by place").contains(&"East".into()) && !page.contains("seat 1"));
    let page = report(&scratch, "run baohuang -n 50");
    assert_eq!(texts(&page, "scope=\"row\"", "</th>")[0], "the emperor's side wins");
}

#[test]
fn a_later_table_shows_and_counts_a_configuration_that_it_shares() {
    let scratch = Scratch::new();
    scratch.write("balance.toml", include_str!("../../examples/balance.toml"));
    let page = report(&scratch, "sweep balance.toml -n 20");
    assert!(facts(&page)[1].starts_with("5 configurations"), "{:?}", facts(&page));
    let later = page.split("<section>").nth(2).unwrap();
    assert!(later.contains("<span>nullifies=4</span>"));
    assert_eq!(later.split("</svg>").next().unwrap().matches("<circle").count(), 5);
}

#[test]
fn a_large_grid_leads_with_the_options_that_matter() {
    let scratch = Scratch::new();
    let grid = "--set pigs=5..8 --set rebels=1..4 --set peaches=5..10 --set arrows=0,2,5,20";
    let page = report(&scratch, &format!("run pig-kill -n 200 {grid}"));
    assert!(facts(&page)[0].starts_with("384 configurations"));
    assert!(answers(&page)[0].ends_with("What matters most is rebels."));
    assert_eq!(
        texts(&page, "scope=\"row\"", "</th>")[..4],
        ["rebels", "pigs", "arrows", "peaches"]
    );
    assert_eq!(texts(&page, "<figcaption", "</figcaption>")[1], "By rebels and pigs");

    // A cell of that map is the mean of its 24 configurations.
    let rows = scratch.csv("out/summary.csv");
    let rows = having(&rows, "metric=lord_win pigs=5 rebels=1");
    let mean = rows.iter().map(|row| number(row, "mean")).sum::<f64>() / 24.0;
    assert_eq!(chart(&page, "By rebels and pigs")[10], format!("{:.1}%", 100.0 * mean));
}

/// Its parameters set how often it throws away a game of two secrets, in which it first guesses 0. It can
/// lose only half of the games, so the main effects are 25 points for `strong`, 10 for `a` and `b`, which work
/// only together, and 0 for `idle`.
const PLANTED: &str = r#"
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        own = {name: int(value) for name, value in message["params"].items()}
        share = 0.25 * own["strong"] + 0.4 * own["a"] * own["b"]
        print(json.dumps({"type": "ready"}), flush=True)
    elif message["type"] == "act":
        tries = "0A0B" in json.dumps(message["view"]) and message["seed"] % 1000 >= 1000 * share
        print(json.dumps({"action": str(int(tries))}), flush=True)
"#;

#[test]
fn the_overview_ranks_planted_effects() {
    let scratch = Scratch::new();
    scratch.write("bot.py", PLANTED);
    let rules = "--set length=1 --set symbols=2 --set max_guesses=2";
    let bot = "--program 'mine=python3 bot.py' --bot mine:idle=0,1:a=0,1:strong=0..2:b=0,1";
    let page = report(&scratch, &format!("run 1a2b -n 2000 --threads 1 {rules} {bot}"));
    let part = page.split("<h3>unfinished").nth(1).unwrap().split("<h3>").next().unwrap();
    let (names, cells) = (texts(part, "scope=\"row\"", "</th>"), texts(part, "<td", "</td>"));
    assert_eq!((&*names[0], &*names[3]), ("strong", "idle"));
    for (row, planted) in cells.chunks(3).zip([25.0, 10.0, 10.0, 0.0]) {
        // The standard error of each is below 1.
        let effect: f64 = row[0].split(' ').next().unwrap().parse().unwrap();
        assert!(
            (effect - planted).abs() < 4.0 && (row[2] == "no clear effect") == (planted == 0.0),
            "{cells:?}"
        );
    }
    let pairs =
        part.split("with what they explain: ").nth(1).unwrap().split("</p>").next().unwrap();
    assert!(pairs.starts_with("a × b (") && pairs.matches('×').count() == 1, "{pairs}");
    assert!(
        part.contains("<figcaption>By b and a")
            && !part.contains("By idle")
            && !part.contains("and idle<")
    );
}

#[test]
fn comparisons_on_a_grid_have_an_overview_and_one_scale() {
    let scratch = Scratch::new();
    let page = report(&scratch, "compare pig-kill script careful random -n 300 --set rebels=1..3");
    assert_eq!(facts(&page)[0], "an overview of 3 comparisons, 300 deals each, against script");
    assert!(
        answers(&page)[0]
            .ends_with("Compared with script in 3 configurations, random is worse in 3.")
    );
    let ticks = |chart: &str| {
        let words = texts(chart.split("</svg>").next().unwrap(), "<text", "</text>").into_iter();
        Vec::from_iter(words.filter(|word| word.parse::<i32>().is_ok_and(|tick| tick % 10 == 0)))
    };
    let scales = Vec::from_iter(page.split("<svg").skip(1).map(ticks));
    let [careful, random, first, second, third] = &scales[..] else { panic!("{scales:?}") };
    assert!(careful == random && first == second && second == third, "{scales:?}");
    let many = report(
        &scratch,
        "compare pig-kill random careful -n 9 --set pigs=3,4 --grid careful.suspicion=1..6",
    );
    assert!(answers(&many)[0].ends_with("The charts have 2 more."));
    assert!(careful.contains(&"-40".into()) && first.contains(&"-40".into()));
}

#[test]
fn labels_keep_the_part_that_differs() {
    let (scratch, bots) = (Scratch::new(), "useful,useful-claim,shanten,shanten-claim");
    for (more, title) in
        [("", "seat_1_win"), (" --bot 3=useful,useful-claim,shanten,shanten-claim", "By bot of")]
    {
        let words =
            chart(&report(&scratch, &format!("run mahjong -n 9 --bot 2={bots}{more}")), title);
        let count = |bot: &str| words.iter().filter(|word| *word == bot).count();
        assert!(
            bots.split(',').all(|bot| count(bot) == 1 + usize::from(!more.is_empty())),
            "{words:?}"
        );
    }
}

#[test]
fn the_answer_is_about_the_seat_whose_bot_varies() {
    let page = report(&Scratch::new(), "run mahjong -n 500 --bot 2=random,useful-claim");
    let answer = &answers(&page)[0];
    assert!(
        answer.starts_with("South wins: from ") && answer.ends_with("bot of South=useful-claim."),
        "{answer}"
    );
}

#[test]
fn a_grid_s_answer_is_who_wins_in_the_configurations_that_have_a_winner() {
    let scratch = Scratch::new();
    for (line, start) in [
        (
            "run pig-kill -n 200 --set pigs=3..6 --given lord_strikes>=2",
            "The lord side wins: from ",
        ),
        (
            "run baohuang -n 50 --set play=false,true --set pack=216,168",
            "The emperor's side wins: from ",
        ),
    ] {
        let page = report(&scratch, line);
        assert!(
            answers(&page)[0].starts_with(start) && !answers(&page)[0].contains("play="),
            "{:?}",
            answers(&page)
        );
    }
}

#[test]
fn groups_have_a_heading_and_meanings_and_a_tie_is_called_one() {
    let scratch = Scratch::new();
    let page = report(&scratch, "run baohuang -n 2000 --by guard_seat");
    assert!(page.contains("<h4>By guard_seat: the guard's seat, when there is a guard</h4>"));
    assert!(page.contains("the emperor's side wins<small>crown_win</small>"));
    assert!(page.contains("cannot be told apart"));
    let page = report(&scratch, "run baohuang -n 2000 --hand '1=皇上 方片Jx3 A'");
    assert!(
        page.contains("the card that calls the guard") && !page.contains("cannot be told apart")
    );
}

#[test]
fn a_map_skips_no_uneven_label_and_rounds_nothing_to_0() {
    let scratch = Scratch::new();
    let uneven =
        |first: u32, count: u32| Vec::from_iter((0..count).map(|at| (first + at * at).to_string()));
    let (strikes, dodges) = (uneven(100, 12), uneven(300, 20));
    let line = format!(
        "run pig-kill -n 1 --set strikes={} --set dodges={}",
        strikes.join(","),
        dodges.join(",")
    );
    let words = chart(&report(&scratch, &line), "By ");
    assert!(strikes.iter().chain(&dodges).all(|label| words.contains(label)), "{words:?}");

    let page = report(&scratch, "run pig-kill -n 400 --set pigs=2..10 --set rebels=1..9");
    let wins = scratch.csv("out/summary.csv");
    let wins = having(&wins, "metric=lord_win").into_iter().map(|row| number(row, "mean"));
    let (never, seldom): (Vec<_>, Vec<_>) =
        wins.filter(|&share| share < 0.005).partition(|&share| share == 0.0);
    let words = chart(&page, "By ");
    let count = |shown: &[&str]| words.iter().filter(|word| shown.contains(&word.as_str())).count();
    assert!(!seldom.is_empty() && count(&["<1%", "0.2%", "0.3%"]) == seldom.len(), "{words:?}");
    assert_eq!(count(&["0%"]), never.len());
}

#[test]
fn hands_are_drawn_and_patterns_have_their_names() {
    let scratch = Scratch::new();
    let page = report(&scratch, "run mahjong-official -n 100 --hand 1=19m7z --lang zh");
    assert!(
        page.contains("<b>九</b><small>万</small>")
            && page.contains("<span class=\"red\"><b>中</b>")
    );
    let seen = having(&scratch.csv("out/histograms.csv"), "metric=pattern").len();
    let all = page
        .split(&format!("出现过的全部 {seen} 种"))
        .nth(1)
        .unwrap()
        .split("</table>")
        .next()
        .unwrap();
    let names = texts(all, "scope=\"row\"", "</th>");
    assert!(names.len() == seen && names.contains(&"三色三步高（6番）".into()), "{names:?}");
}

#[test]
fn the_tree_s_picture_counts_the_secrets_of_each_reply() {
    let scratch = Scratch::new();
    let words = chart(&report(&scratch, "solve --strategy first"), "Guesses 1 and 2");
    // Of 5,040 secrets, 6·5·4·3 have none of four symbols, and 4·3·6·5·4 have one of them in a wrong place.
    assert_eq!(words[..5], ["0123", "0A0B → 4567", "360", "0A1B → 1456", "1,440"]);
}
