//! Numbers as people read them, for panels and tables alike.

/// "1,234,567".
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Three significant digits, or a whole number: "0.00123", "12.3", "12,346".
pub fn rounded(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        size @ 99.95.. => {
            format!("{}{}", if value < 0.0 { "-" } else { "" }, grouped(size.round() as u64))
        }
        size => {
            let decimals = (2.0 - size.log10().floor()) as usize;
            format!("{value:.decimals$}").trim_end_matches('0').trim_end_matches('.').to_owned()
        }
    }
}

/// "1 star", "1,234 stars".
pub fn stars(count: u64) -> String {
    format!("{} star{}", grouped(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits_and_group_thousands() {
        let cases = [
            (0.0, "0"),
            (0.001_234, "0.00123"),
            (10.0, "10"),
            (12.34, "12.3"),
            (99.97, "100"),
            (-1234.6, "-1,235"),
            (1e6, "1,000,000"),
        ];
        for (value, text) in cases {
            assert_eq!(rounded(value), text);
        }
    }
}
