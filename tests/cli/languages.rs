//! `--lang zh`: the table of wording is whole, and nothing that a program reads depends on the language.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};

use crate::layers::source;
use crate::support::Scratch;

/// What some source asks of the table.
#[derive(Default)]
struct Needs {
    /// Each English text, with the names of the values that it is given.
    phrases: Vec<(String, BTreeSet<String>)>,
    strings: BTreeSet<String>,
}

fn string(token: &TokenTree) -> Option<String> {
    let TokenTree::Literal(literal) = token else { return None };
    // A backslash at the end of a line joins it to the next.
    let joined: String = literal.to_string().split("\\\n").map(str::trim_start).collect();
    serde_json::from_str(&joined).ok()
}

impl Needs {
    fn add(&mut self, tokens: TokenStream) {
        let tokens = Vec::from_iter(tokens);
        for (at, token) in tokens.iter().enumerate() {
            self.strings.extend(string(token));
            let TokenTree::Group(group) = token else { continue };
            let called: String =
                tokens[at.saturating_sub(2)..at].iter().map(TokenTree::to_string).collect();
            let inside = Vec::from_iter(group.stream());
            let mut arguments =
                inside.split(|token| token.to_string() == ",").filter_map(<[_]>::first).skip(1);
            match (&*called, arguments.next().and_then(string)) {
                ("phrase!", Some(text)) => {
                    self.phrases.push((text, arguments.map(TokenTree::to_string).collect()))
                }
                (".counted", Some(noun)) => {
                    self.phrases.push((format!("{{count}} {noun}s"), ["count".into()].into()))
                }
                _ => {}
            }
            self.add(group.stream());
        }
    }

    /// What is wrong with `table`. What games declare is looked up at run time, and has a test in `names.rs`.
    fn faults(&self, table: &str) -> Vec<String> {
        let table = toml::de::DeTable::parse(table).unwrap();
        let entries = table
            .get_ref()
            .iter()
            .map(|(key, value)| (&**key.get_ref(), value.get_ref().as_str().unwrap()));
        let table = BTreeMap::from_iter(entries);
        let names = |text: &str| {
            BTreeSet::from_iter(
                text.split('{').filter_map(|part| Some(part.split_once('}')?.0.to_owned())),
            )
        };
        let wrong = self.phrases.iter().filter_map(|(text, given)| match table.get(&**text) {
            None => Some(format!("missing: {text}")),
            Some(own) => (names(own) != *given || names(text) != *given)
                .then(|| format!("other names: {text}")),
        });
        let is_used = |key: &str| {
            self.strings.contains(key) || self.phrases.iter().any(|(text, _)| text == key)
        };
        wrong
            .chain(table.keys().filter(|key| !is_used(key)).map(|key| format!("left over: {key}")))
            .collect()
    }
}

#[test]
fn the_table_has_every_phrase_and_nothing_else() {
    let mut needs = Needs::default();
    source().iter().for_each(|(_, text)| needs.add(text.parse().unwrap()));
    assert!(needs.phrases.len() > 200);
    assert_eq!(needs.faults(include_str!("../../src/output/wording/zh.toml")), [""; 0]);
}

#[test]
fn faults_of_a_table_are_found() {
    let mut needs = Needs::default();
    needs.add(r#"phrase!(lang, "by {bot}", bot = name(a, b)); f(lang.counted(n, "deal"))"#.parse().unwrap());
    assert_eq!(
        needs.faults("'by {bot}' = '由 {name}'\nold = '旧'"),
        ["other names: by {bot}", "missing: {count} deals", "left over: old"]
    );
}

/// The small English words of a text, of which no name that one types is made.
fn english(text: &str) -> Vec<&str> {
    const SMALL: [&str; 12] =
        ["the", "of", "and", "is", "are", "in", "to", "with", "by", "for", "than", "deals"];
    text.split([' ', '\n', '<', '>', ',', '.'])
        .filter(|word| SMALL.contains(&&*word.to_lowercase()))
        .collect()
}

#[test]
fn chinese_changes_all_the_prose_and_no_table() {
    let scratch = Scratch::new();
    for (at, line) in [
        "run -n 40",
        "run baohuang -n 300 --hand 1=2x4 --given guard --metric big=emperor_score>=6 --by case --by guard_seat:first_out --where big",
        "run mahjong-official -n 20 --rotate --bot 1=random",
        "run pig-kill -n 20 --set pigs=4,5 --set strikes=10,20 --set max_turns=5,500",
        "compare pig-kill script careful -n 50 --set rebels=1,2 --by lord_strikes --until-decided",
        "compare baohuang team tidy greedy -n 20 --field",
        "compare baohuang team tidy -n 20 --against team,tidy",
        "tune pig-kill careful --vary suspicion=0..100 -n 2000",
        "tune pig-kill --vary arrows=0..9 --target lord_win=0.5 --require turns<90 -n 2000",
        "review mahjong --bot 1=random --place 1 --playouts 8",
        "solve --set symbols=5 --consistent",
    ]
    .into_iter()
    .enumerate()
    {
        scratch.ok(&format!("{line} -o en{at}"));
        let ran = scratch.run(&format!("{line} --lang zh -o zh{at}"));
        assert!(ran.status == Some(0) && ran.err.lines().all(|line| line.starts_with("warning: ")), "{line}: {ran:?}");
        assert!(scratch.csv_files(&format!("zh{at}")) == scratch.csv_files(&format!("en{at}")), "{line}");
        let page = scratch.read(&format!("zh{at}/report.html"));
        assert!(page.contains("<html lang=\"zh-Hans\">") && page.contains("--lang zh"), "{line}");
        let said = ran.out + &ran.err + page.split("<body>").nth(1).unwrap();
        assert_eq!(english(&said), [""; 0], "{line}");
        assert!(english(&scratch.read(&format!("en{at}/report.html"))).len() > 20);
    }
}

#[test]
fn english_is_the_default_in_any_locale_and_a_sweep_file_may_choose() {
    let scratch = Scratch::new();
    let mut command = scratch.command("run cat-fishing -n 9 -o out");
    let said =
        command.env("LC_ALL", "zh_CN.UTF-8").env("LANGUAGE", "zh_CN").output().unwrap().stdout;
    assert!(String::from_utf8(said).unwrap().contains("Results are in out"));
    assert!(scratch.ok("report out --lang zh").contains("图表见"));
    assert!(scratch.read("out/report.html").contains("先手 A 获胜"));

    scratch.write("zh.toml", "lang = \"zh\"\n[[run]]\ngame = \"cat-fishing\"\ndeals = 9");
    assert!(scratch.ok("sweep zh.toml -o a").contains("结果在 a"));
    assert!(scratch.ok("sweep zh.toml -o a --lang en").contains("Results are in a"));
    assert!(scratch.run("run nothing --lang zh").err.starts_with("error: "));
}
