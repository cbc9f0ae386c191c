//! `compare --less-luck`.

use crate::support::{Row, Scratch, column, number, only};

fn overall(scratch: &Scratch, line: &str) -> (Row, String) {
    let said = scratch.ok(&format!("compare {line} -o out --force"));
    (only(&scratch.csv("out/compare.csv"), "place=all").clone(), said)
}

#[test]
fn it_agrees_with_plain_pairing() {
    let scratch = Scratch::new();
    for bots in [
        "mahjong useful-claim shanten --place 2",
        "mahjong useful shanten-claim --against useful-claim --set ready_multiplier=2 --place 1",
        "pig-kill script random --place rebels",
    ] {
        let (own, _) = overall(&scratch, &format!("{bots} --less-luck=3 -n 1000"));
        let (plain, _) = overall(&scratch, &format!("{bots} --seed 2 -n 12k"));
        let error = number(&own, "se").hypot(number(&plain, "se"));
        assert!(
            (number(&own, "diff") - number(&plain, "diff")).abs() < 5.0 * error,
            "{own:?} {plain:?}"
        );
        assert_eq!((&*own["estimate"], &*own["playouts"]), ("less_luck", "3"));
        assert!(!plain.contains_key("estimate"));
    }
}

#[test]
fn it_says_what_it_gained_and_leaves_the_games_alone() {
    let (scratch, line) = (Scratch::new(), "mahjong useful-claim useful --place 1 -n 300");
    let (own, said) = overall(&scratch, &format!("{line} --less-luck=32"));
    let games = scratch.read("out/summary.csv");
    assert!(scratch.read("out/report.html").contains("Without --less-luck"));
    let review = said.lines().find_map(|line| line.trim().strip_prefix("paiju review ")).unwrap();
    assert!(scratch.ok(&format!("review {review} --playouts 4")).contains("the moves of East"));
    let (plain, _) = overall(&scratch, line);
    let gain = (number(&plain, "se") / number(&own, "se")).powi(2);
    assert!(
        gain > 2.0 && said.contains(&format!("taken {gain:.1} times the deals")),
        "{gain} {said}"
    );
    assert_eq!(scratch.read("out/summary.csv"), games);
    let (_, said) = overall(&scratch, "pig-kill script random -n 100 --less-luck=1");
    assert!(said.contains("did not help") && said.contains("quicker"), "{said}");
}

#[test]
fn a_bot_that_plays_as_the_baseline_leads_by_exactly_nothing() {
    let scratch = Scratch::new();
    let (row, _) =
        overall(&scratch, "mahjong shanten-claim shanten-claim:salt=1 --less-luck -n 200");
    assert_eq!((&*row["diff"], &*row["se"]), ("0", "0"));
}

#[test]
fn threads_shards_and_continuing_give_the_same_bytes() {
    let scratch = Scratch::new();
    let sweep = "deals = 1100\nplace = 1\ngame = 'mahjong'\nbots = ['useful-claim', 'useful']\n\
                 [[compare]]\nless-luck = 2\nset = { reserve = [40, 60] }\nby = 'deal_shanten'\n\
                 [[compare]]\nset = { reserve = 60 }\n";
    scratch.write("sweep.toml", sweep);
    scratch.ok("sweep sweep.toml --threads 1 -o calm");
    let calm = scratch.csv_files("calm");
    assert_eq!(column(&scratch.csv("calm/compare.csv"), "estimate"), ["less_luck", "paired"]);
    scratch.ok("sweep sweep.toml -n 77 -o again");
    scratch.ok("sweep sweep.toml --threads 3 -o again");
    (1..=2)
        .for_each(|part| _ = scratch.ok(&format!("sweep sweep.toml --shard {part}/2 -o {part}")));
    scratch.ok("merge 1 2 -o merged");
    assert!(scratch.csv_files("again") == calm && scratch.csv_files("merged") == calm);
    scratch.refused("sweep sweep.toml --less-luck=3 -o calm", &["--less-luck=2"]);
    let (row, _) = overall(
        &scratch,
        "mahjong useful-claim echo --place 1 --less-luck=8 --until-decided -n 1M",
    );
    assert_eq!((&*row["verdict"], &*row["deals"]), ("worse", "1024"));
}

#[test]
fn what_it_cannot_do_is_refused() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("baohuang team tidy --less-luck", "no chance after the deal"),
        ("1a2b first random --less-luck", "no chance after the deal"),
        ("mahjong search useful --less-luck", "give --against one of"),
        ("mahjong mine useful --program mine=true --less-luck", "give --against one of"),
        ("mahjong echo useful --less-luck=0", "limit"),
        ("mahjong echo useful --less-luck=60M", "100,000,000"),
    ] {
        scratch.refused(&format!("compare {line}"), &[words]);
    }
}
