//! Figures with the digits that their intervals warrant.

use super::phrase;
use crate::game::Lang;
use crate::runner::review::Estimate;
use crate::stats::Figure;

/// The decimals that show two significant digits of a margin.
pub fn digits(margin: f64) -> usize {
    if margin > 0.0 { (1.0 - margin.log10().floor()).clamp(0.0, 9.0) as usize } else { 0 }
}

/// A number with that many decimals, and without a sign if they are all 0.
pub fn fixed(value: f64, digits: usize) -> String {
    let size = format!("{:.digits$}", value.abs());
    if value < 0.0 && size.contains(|c| c > '0') { format!("-{size}") } else { size }
}

/// As [`fixed`], with its unit, but a value never reads as 0, or a share as 100%, unless it is so. Such a
/// value gets more decimals if they fit in `room` letters, and otherwise a sign: `0.5%`, or `<1%`.
pub fn inexact(value: f64, digits: usize, unit: &str, room: usize) -> String {
    let shown = fixed(value, digits);
    let mut ends = [0.0].into_iter().chain((unit == "%").then_some(100.0));
    let Some(end) = ends.find(|&end| value != end && shown == fixed(end, digits)) else {
        return shown + unit;
    };
    let (gap, step) = ((value - end).abs(), 0.1f64.powi(digits as i32));
    let finer = fixed(value, self::digits(gap) - 1) + unit;
    match value > end {
        _ if finer.len() <= room && gap > 1e-8 => finer,
        _ if unit != "%" || value < 0.0 => format!("≈{end}{unit}"),
        true => format!("<{}{unit}", fixed(end + step, digits)),
        false => format!(">{}{unit}", fixed(end - step, digits)),
    }
}

/// A share of 1 in whole percent.
pub fn percent(share: f64) -> String {
    inexact(100.0 * share, 0, "%", 0)
}

/// The bounds of an interval, in brackets.
pub fn bounds(low: String, high: String, lang: Lang) -> String {
    phrase!(lang, "({low} to {high})", low, high)
}

/// Shows numbers on a figure's scale, with the digits that its interval warrants.
fn rounding(figure: &Figure) -> impl Fn(f64) -> String + use<> {
    let (scale, unit) = if figure.is_rate() { (100.0, "%") } else { (1.0, "") };
    let half = figure.interval().map_or(0.0, |(low, high)| (high - low) / 2.0 * scale);
    let digits = digits(half);
    move |value| fixed(value * scale, digits) + unit
}

/// A figure's mean, and its interval in brackets.
pub fn rounded(figure: &Figure, lang: Lang) -> Option<[String; 2]> {
    let show = rounding(figure);
    let interval = figure.interval().map(|(low, high)| bounds(show(low), show(high), lang));
    Some([show(figure.mean()?), interval.unwrap_or_default()])
}

/// `0.42 (0.31 to 0.53)`, perhaps with signs. A figure that is exact has up to four decimals.
pub fn with_interval(Estimate { mean, interval }: Estimate, signed: bool, lang: Lang) -> String {
    let interval = interval.filter(|(low, high)| low < high);
    let exact = (0..4).find(|&digits| (mean * 10f64.powi(digits as i32)).fract() == 0.0);
    let digits = interval.map_or(exact.unwrap_or(4), |(low, high)| digits((high - low) / 2.0));
    let show = |value| match fixed(value, digits) {
        shown if signed && !shown.starts_with('-') => format!("+{shown}"),
        shown => shown,
    };
    show(mean)
        + &interval.map_or(String::new(), |(low, high)| {
            format!(" {}", bounds(show(low), show(high), lang))
        })
}

/// A figure in one cell: `76.43% ±0.08`, where the margin reaches the further end of the interval. An
/// interval that is lopsided is given by its bounds: `100% (21 to 100)`.
pub fn compact(figure: &Figure, lang: Lang) -> String {
    const LOPSIDED: f64 = 1.25;
    let (Some(mean), show) = (figure.mean(), rounding(figure)) else { return "-".into() };
    let bare = |value| show(value).trim_end_matches('%').to_owned();
    let interval = figure.interval().map(|(low, high)| {
        let (near, far) = ((mean - low).min(high - mean), (mean - low).max(high - mean));
        match far > LOPSIDED * near {
            true => format!(" {}", bounds(bare(low), bare(high), lang)),
            false => format!(" ±{}", bare(far)),
        }
    });
    show(mean) + &interval.unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lopsided_interval_is_given_by_its_bounds() {
        let shown = [(1, 1), (0, 1000), (500, 1000)]
            .map(|(yes, n)| compact(&Figure::rate(yes, n), Lang::En));
        assert_eq!(shown, ["100% (21 to 100)", "0.00% (0.00 to 0.38)", "50.0% ±3.1"]);
    }

    #[test]
    fn only_nothing_reads_as_0_and_only_all_as_100_percent() {
        let shown = |room| [0.0, 0.46, 0.6, 99.7, 100.0].map(|share| inexact(share, 0, "%", room));
        assert_eq!(shown(5), ["0%", "0.5%", "1%", "99.7%", "100%"]);
        assert_eq!(shown(3), ["0%", "<1%", "1%", ">99%", "100%"]);
        assert_eq!([2, 5].map(|room| inexact(-0.03, 1, "", room)), ["≈0", "-0.03"]);
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!([-0.04, -0.06, 0.04].map(|value| fixed(value, 1)), ["0.0", "-0.1", "0.0"]);
    }
}
