//! Patterns: an example of each, and the hands that just miss one.

use super::*;

const EXAMPLES: [(&str, i64, &str, &str); 35] = [
    ("[111z]222333444z55m", 88, "大四喜", "big_four_winds"),
    ("123m555666777z99p", 88, "大三元", "big_three_dragons"),
    ("223344666888s66z", 88, "绿一色", "all_green"),
    ("1112345678999m5m", 88, "九莲宝灯", "nine_gates"),
    ("[1111m][3333p][5555s][7777z]99m", 88, "四杠", "four_kongs"),
    ("22334455667788p", 88, "连七对", "seven_shifted_pairs"),
    ("19m19p19s12345677z", 88, "十三幺", "thirteen_orphans"),
    ("[111m]999m111p999s11s", 64, "清幺九", "all_terminals"),
    ("123m11122233344z", 64, "小四喜", "little_four_winds"),
    ("123m456p55566677z", 64, "小三元", "little_three_dragons"),
    ("[111z]222555666z33z", 64, "字一色", "all_honours"),
    ("111m333p555777s99s", 64, "四暗刻", "four_concealed_pungs"),
    ("112233778899m55m", 64, "一色双龙会", "pure_terminal_chows"),
    ("111122223333m55p", 48, "一色四同顺", "quadruple_chow"),
    ("[222p]333444555p99s", 48, "一色四节高", "four_shifted_pungs"),
    ("123345567789m22z", 32, "一色四步高", "four_shifted_chows"),
    ("[1111m][3333p][5555s]789m22z", 32, "三杠", "three_kongs"),
    ("[111m][999p]111s222z99s", 32, "混幺九", "terminals_and_honours"),
    ("1111m2233p4455s77z", 24, "七对", "seven_pairs"),
    ("147m258p3s1234567z", 24, "七星不靠", "seven_stars"),
    ("[222m]444p666888s22p", 24, "全双刻", "all_even_pungs"),
    ("111234567678m99m", 24, "清一色", "full_flush"),
    ("[123m]112233m456p99s", 24, "一色三同顺", "triple_chow"),
    ("[444s]555666s123m99p", 24, "一色三节高", "three_shifted_pungs"),
    ("789m789777p789s99s", 24, "全大", "upper_tiles"),
    ("456m456444p456s66s", 24, "全中", "middle_tiles"),
    ("123m123111p123s33s", 24, "全小", "lower_tiles"),
    ("123456789m234p11z", 16, "清龙", "pure_straight"),
    ("123789m123789p55s", 16, "三色双龙会", "three_suited_terminal_chows"),
    ("123234345m789p11z", 16, "一色三步高", "three_shifted_chows"),
    ("345m567m345p567s55s", 16, "全带五", "all_fives"),
    ("[333m]333p333s567m99p", 16, "三同刻", "triple_pung"),
    ("111m333p777s456m22z", 16, "三暗刻", "three_concealed_pungs"),
    ("[123m][456p][789s][111z]55m", 1, "单调将", "lone_pair_wait"),
    ("123m456p789s11122z", 1, "平胡", "plain_win"),
];

fn name(options: &str, text: &str, self_drawn: bool) -> Option<&'static str> {
    game(options).pattern(&hand(text), self_drawn).map(Pattern::name)
}

#[test]
fn every_example_scores_as_listed() {
    for (&pattern, (text, value, chinese, name)) in Pattern::ALL.iter().zip(EXAMPLES) {
        assert_eq!((pattern.value(), pattern.chinese(), pattern.name()), (value, chinese, name));
        assert_eq!(Mahjong::default().pattern(&hand(text), true), Some(pattern), "{text}");
    }
}

#[test]
fn edge_cases_score_their_best_reading() {
    for (text, expected) in [
        ("1112345567899m9m", "full_flush"),
        ("1112345678999s1s", "nine_gates"),
        ("22334466888s234s", "all_green"),
        ("22223344446688s", "all_green"),
        ("11223344556677z", "all_honours"),
        ("11119999m1199p11s", "all_terminals"),
        ("1199m1199p112233z", "terminals_and_honours"),
        ("2244m2244p224466s", "seven_pairs"),
        ("44556677889s9s11z", "seven_pairs"),
        ("445566778899m11p", "seven_pairs"),
        ("[888m][999m]111p234s55z", "plain_win"),
        ("[777m][888m][999m]111p55z", "three_shifted_pungs"),
        ("[111z][222z]333z234s55m", "plain_win"),
        ("[111p][111s]111z234m55m", "plain_win"),
        ("567789m123p456s11z", "plain_win"),
        ("456789m123p456s11z", "plain_win"),
        ("123345567m789p11z", "three_shifted_chows"),
        ("123234345456m11z", "four_shifted_chows"),
        ("123789m123789p55p", "plain_win"),
        ("[123m][123m]789789m55p", "plain_win"),
        ("[555m]345m456p567s55s", "all_fives"),
        ("[555m]234m456p567s55s", "plain_win"),
        ("(1111m)(3333p)555s[777z]99m", "three_concealed_pungs"),
        ("(1111m)(3333p)(5555s)777z99m", "four_concealed_pungs"),
        ("[123m][456p](7777s)[111z]55m", "lone_pair_wait"),
    ] {
        assert_eq!(name("", text, true), Some(expected), "{text}");
    }
}

#[test]
fn a_pung_finished_by_a_discard_is_not_concealed() {
    assert_eq!(name("", "111m333p55599s777s", true), Some("four_concealed_pungs"));
    assert_eq!(name("", "111m333p55599s777s", false), Some("three_concealed_pungs"));
    assert_eq!(name("", "111m333p555777s99s", false), Some("four_concealed_pungs"));
    assert_eq!(name("", "111m333p456m22z777s", false), Some("plain_win"));
    // The discard is counted in the chow 789s.
    assert_eq!(name("", "111m333p22z77789s7s", false), Some("three_concealed_pungs"));
}

#[test]
fn a_shape_that_is_off_gives_no_pattern() {
    assert_eq!(name("seven_pairs=false", "22334455667788p", true), Some("full_flush"));
    assert_eq!(name("seven_pairs=false", "1111m2233p4455s77z", true), None);
    assert_eq!(name("thirteen_orphans=false", "19m19p19s12345677z", true), None);
    assert_eq!(name("seven_stars=false", "147m258p3s1234567z", true), None);
    assert_eq!(name("", "147m258p4s1234567z", true), None);
    assert_eq!(name("", "123m456p789s1112z", true), None);
}
