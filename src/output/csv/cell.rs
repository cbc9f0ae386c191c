//! Single cells of CSV, written so that spreadsheets and pandas read them back unchanged.

use std::borrow::Cow;

/// A decimal with at most 10 significant digits; nothing for an unknown figure.
pub(crate) fn decimal(value: Option<f64>) -> String {
    let Some(value) = value else { return String::new() };
    if value == 0.0 {
        return "0".into();
    }
    let scientific = format!("{:.9e}", value.abs());
    let (mantissa, exponent) = scientific.split_once('e').expect("the format has an exponent");
    let (sign, mantissa) = (if value < 0.0 { "-" } else { "" }, mantissa.trim_end_matches('0'));
    let (first, rest) = (&mantissa[..1], &mantissa[2..]);
    match exponent.parse::<i32>().expect("an exponent is a number") {
        // pandas counts leading zeros among the digits that it reads, so long runs of them lose precision.
        ..-5 => format!("{sign}{}e{exponent}", mantissa.trim_end_matches('.')),
        power @ ..0 => [sign, "0.", &"0000"[..(-power - 1) as usize], first, rest].concat(),
        power => match rest.split_at_checked(power as usize) {
            Some((units, fraction)) if !fraction.is_empty() => {
                [sign, first, units, ".", fraction].concat()
            }
            _ => format!("{sign}{first}{rest:0<width$}", width = power as usize),
        },
    }
}

pub(crate) fn whole(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A user's own text. It gets a leading apostrophe if a reader would take it for a formula, a
/// quantity that it is not, or a missing value.
pub(crate) fn text(typed: &str) -> Cow<'_, str> {
    // A spreadsheet keeps 15 digits.
    let is_long = typed.trim_start_matches('-').len() > 15 && !typed.contains(['.', 'e', 'E']);
    let is_number = crate::text::decimal(typed).is_some() && !is_long;
    let is_formula = typed.trim_start().starts_with(['=', '+', '-', '@', '#']);
    let is_missing = crate::text::reads_as_value(typed) && typed.parse::<bool>().is_err();
    if !is_number && (is_formula || crate::text::reads_as_quantity(typed) || is_missing) {
        format!("'{typed}").into()
    } else {
        typed.into()
    }
}

/// What the user typed, for a cell that [`text`] wrote.
pub(crate) fn unguarded(written: &str) -> &str {
    written.strip_prefix('\'').filter(|typed| text(typed) == written).unwrap_or(written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_have_ten_significant_digits() {
        for (value, expected) in [
            (-0.0, "0"),
            (1.0, "1"),
            (100.0, "100"),
            (-12.5, "-12.5"),
            (2.0 / 3.0, "0.6666666667"),
            (0.99999999999, "1"),
            (0.000012345678912, "0.00001234567891"),
            (1e-7, "1e-7"),
            (-1.25e-300, "-1.25e-300"),
            (123456789012.0, "123456789000"),
        ] {
            assert_eq!(decimal(Some(value)), expected);
        }
        assert_eq!(decimal(None), "");
    }

    #[test]
    fn users_text_stays_text() {
        for typed in
            ["=1+1", "+1", "-x", "@sum", " =1", "2026-12-25", "1/2", "0123", "NA", "None", "nan"]
                .into_iter()
                .chain(["$5", "¥5", "50%", "(5)", "Dec-25", "9 pm", "12月25日", "1234567890123456"])
        {
            assert_eq!(text(typed), format!("'{typed}"));
        }
        for typed in ["-0.5", "1e-3", "12", "0.30000000000000004", "999999999999999"] {
            assert_eq!(text(typed), typed);
        }
        for typed in ["tree.json", "1=random 2=echo", "p1", "v2", "may"] {
            assert_eq!(text(typed), typed);
        }
    }
}
