//! Numbers as people write them: 1234.5, 1.234,5, 1 234,5, −3, (3), 12 %.

/// The character between the whole part and the fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decimal {
    Point,
    Comma,
}

impl Decimal {
    pub fn parse(self, cell: &str) -> Option<f64> {
        let plain =
            if self == Self::Point || !cell.contains('.') { cell.parse().ok() } else { None };
        // The bound keeps sums of squares finite.
        plain.or_else(|| self.parse_spelled(cell)).filter(|value: &f64| value.abs() < 1e100)
    }

    fn parse_spelled(self, cell: &str) -> Option<f64> {
        if cell.len() > 64 || !cell.contains(|c| to_ascii(c).is_ascii_digit()) {
            return None;
        }
        let cell: String = cell.chars().map(to_ascii).collect();
        let negated = cell
            .strip_prefix('(')
            .and_then(|rest| rest.strip_suffix(')'))
            .or_else(|| cell.strip_suffix('-'))
            .or_else(|| cell.strip_prefix('-'));
        let digits = negated.unwrap_or_else(|| cell.strip_prefix('+').unwrap_or(&cell));
        if digits.starts_with(['-', '+']) {
            return None;
        }
        let (mark, thousands) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let (whole, fraction) = digits.split_once(mark).unwrap_or((digits, ""));
        let groups: Vec<&str> = whole.split([thousands, ' ', '\'']).collect();
        let well_grouped = groups.len() == 1
            || ((1..=3).contains(&groups[0].len())
                && !groups[0].starts_with('0')
                && groups[1..].iter().all(|group| group.len() == 3));
        let point = if fraction.is_empty() { "" } else { "." };
        let value: f64 = format!("{}{point}{fraction}", groups.concat()).parse().ok()?;
        well_grouped.then_some(if negated.is_some() { -value } else { value })
    }

    /// The mark that most of the cells call for, if any can be read in only one way.
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        const ENOUGH: u64 = 100;
        let (mut points, mut commas) = (0_u64, 0_u64);
        for cell in cells.filter(|cell| cell.contains(['.', ','])) {
            match (Self::Point.parse(cell), Self::Comma.parse(cell)) {
                (Some(_), None) => points += 1,
                (None, Some(_)) => commas += 1,
                _ => {}
            }
            if points + commas == ENOUGH {
                break;
            }
        }
        (points + commas > 0).then_some(if commas > points { Self::Comma } else { Self::Point })
    }

    /// Reads a cell with this mark or, where that gives no number, with the other.
    pub fn parse_either(self, cell: &str) -> Option<f64> {
        let other = if self == Self::Point { Self::Comma } else { Self::Point };
        self.parse(cell).or_else(|| other.parse(cell))
    }
}

pub(crate) fn to_ascii(c: char) -> char {
    match c {
        '−' | '–' => '-',
        '’' => '\'',
        '\u{a0}' | '\u{2009}' | '\u{202f}' => ' ',
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        _ => c,
    }
}

pub(crate) fn is_number(cell: &str) -> bool {
    Decimal::Point.parse_either(cell).is_some()
}

/// Whether a cell is empty or holds a usual way of saying so.
pub(crate) fn is_missing(cell: &str) -> bool {
    const MARKS: [&str; 14] = [
        "", "na", "n/a", "n.a.", "nan", "null", "-", "–", "—", ".", "?", "#n/a", "#div/0!",
        "#value!",
    ];
    MARKS.iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// Splits `12 kg`, `12%` or `$12` into the number and its unit, which may be empty.
pub(crate) fn split_unit(cell: &str) -> (&str, &str) {
    let bare = cell.trim_start_matches(['$', '€', '£', '¥']);
    if bare.len() < cell.len() {
        return (bare.trim_start(), &cell[..cell.len() - bare.len()]);
    }
    let number = cell.trim_end_matches(|c: char| c.is_alphabetic() || "%°$€£¥/²³".contains(c));
    let unit = &cell[number.len()..];
    if (1..=6).contains(&unit.len()) && is_number(number.trim_end()) {
        (number.trim_end(), unit)
    } else {
        (cell, "")
    }
}
