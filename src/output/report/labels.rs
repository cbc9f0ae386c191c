//! Labels that are too long for their place in a chart. No way of fitting them drops a part in which they differ.

use itertools::Itertools;

/// In letters, of which a Chinese character takes two.
pub(super) fn width(label: &str) -> i32 {
    console::measure_text_width(label) as i32
}

/// After these a reader would accept a line break or a cut.
const BREAKS: [char; 5] = [' ', ',', ':', '/', '，'];

/// The whole of a label, in lines of at most `letters`.
pub(super) fn wrapped(label: &str, letters: i32) -> Vec<String> {
    let (label, mut lines, mut line) =
        (label.replace(char::is_control, " "), Vec::new(), String::new());
    for piece in label.split_inclusive(BREAKS) {
        let mut next = width(piece.trim_end()).min(letters);
        for letter in piece.chars() {
            if !line.is_empty()
                && letter != ' '
                && width(&line) + next.max(width(&letter.to_string())) > letters
            {
                lines.push(std::mem::take(&mut line));
            }
            line.push(letter);
            next = 0;
        }
    }
    lines.push(line);
    lines
}

/// The labels of one axis in at most `letters` each. If need be, what they all start or end with goes. If that is
/// not enough, they become numbers, and the second list says what each number stands for.
pub(super) fn shortened(labels: &[String], letters: i32) -> (Vec<String>, Vec<String>) {
    let labels = labels.iter().map(|label| label.replace(char::is_control, " ")).collect_vec();
    let fit = |labels: &[String]| labels.iter().all(|label| width(label) <= letters);
    if fit(&labels) {
        return (labels, Vec::new());
    }
    let all = labels
        .iter()
        .map(|label| label.split_inclusive(|c| c == '=' || BREAKS.contains(&c)).collect_vec())
        .collect_vec();
    let spare = all.iter().map(Vec::len).min().unwrap_or(0).saturating_sub(1);
    let start = (0..spare).take_while(|&at| all.iter().map(|own| own[at]).all_equal()).count();
    let end = (1..=spare - start)
        .take_while(|at| all.iter().map(|own| own[own.len() - at]).all_equal())
        .count();
    let [before, after] = [start, end].map(|cut| if cut > 0 { "…" } else { "" });
    let cut = all.iter().map(|own| [before, &own[start..own.len() - end].concat(), after].concat());
    match cut.collect_vec() {
        cut if fit(&cut) => (cut, Vec::new()),
        _ => (1..)
            .zip(labels)
            .map(|(at, label)| (format!("#{at}"), format!("#{at} = {label}")))
            .unzip(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_label_is_whole() {
        assert_eq!(wrapped("search:playouts=200", 19), ["search:playouts=200"]);
        assert_eq!(wrapped("search:playouts=200", 12), ["search:", "playouts=200"]);
        assert_eq!(wrapped("一二三四五", 6), ["一二三", "四五"]);
    }

    #[test]
    fn shortened_labels_keep_the_part_that_differs() {
        let labels = ["a", "b"].map(|own| format!("search:judge={own}:playouts=200"));
        assert_eq!(shortened(&labels, 10), (vec!["…a:…".into(), "…b:…".into()], vec![]));
        let (short, key) = shortened(&["useful-claim".into(), "shanten-claim".into()], 10);
        assert_eq!([short, key], [["#1", "#2"], ["#1 = useful-claim", "#2 = shanten-claim"]]);
    }
}
