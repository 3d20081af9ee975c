//! Dates as people write them, read only far enough to put them in order.

use crate::{names::take_digits, numbers::to_ascii};

/// How to read a date such as 01/02/2024.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// Each month in English, German, French, Spanish, Italian and Dutch.
const MONTHS: [&str; 12] = [
    "january januar jänner janvier enero gennaio januari",
    "february februar février febrero febbraio februari",
    "march märz mrz mars marzo maart mrt",
    "april avril abril aprile",
    "may mai mayo maggio mei",
    "june juni juin junio giugno",
    "july juli juillet julio luglio",
    "august août agosto augustus",
    "september septembre septiembre settembre",
    "october oktober octobre octubre ottobre",
    "november novembre noviembre",
    "december dezember décembre diciembre dicembre",
];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const FILLERS: [&str; 11] = ["st", "nd", "rd", "th", "er", "of", "de", "at", "年", "月", "日"];

/// Seconds from a fixed origin. A year or a month alone counts as its first day.
pub(super) fn seconds(value: &str, order: DateOrder) -> Option<f64> {
    let value = value.chars().map(to_ascii).collect::<String>().to_lowercase();
    let (date, time) = match value.find(':') {
        Some(colon) => {
            let date = value[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
            if date.is_empty() {
                return duration(&value).or_else(|| time_of_day(&value));
            }
            (date.strip_suffix('t').unwrap_or(date), time_of_day(&value[date.len()..])?)
        }
        None => (&*value, 0.0),
    };
    Some(f64::from(day_number(date, order)?) * 86_400.0 + time)
}

/// `9:30` or `36:05:10`, in hours, minutes and seconds.
fn duration(value: &str) -> Option<f64> {
    let fields: Vec<f64> =
        value.split(':').map(|field| field.parse().ok()).collect::<Option<_>>()?;
    let seconds =
        fields.iter().zip([3600.0, 60.0, 1.0]).map(|(field, unit)| field * unit).sum::<f64>();
    (fields.len() <= 3 && seconds.is_finite()).then_some(seconds)
}

fn day_number(date: &str, order: DateOrder) -> Option<u32> {
    let mut named_month = None;
    for word in date.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        let begins =
            |names: &str| word.len() >= 3 && names.split(' ').any(|name| name.starts_with(word));
        match (1..).zip(MONTHS).find(|(_, names)| begins(names)) {
            Some((month, _)) => named_month = Some(month),
            None if FILLERS.contains(&word) || begins(WEEKDAYS) => {}
            None => return None,
        }
    }
    let parts: Vec<&str> =
        date.split(|c: char| !c.is_ascii_digit()).filter(|part| !part.is_empty()).collect();
    let number = |part: &str| part.parse::<u32>().ok();
    let is_year = |part: &str| part.len() == 4;
    let (year, month, day) = match (named_month, &parts[..]) {
        (Some(month), &[year]) if is_year(year) => (year, month, "1"),
        (Some(month), &[year, day]) if is_year(year) => (year, month, day),
        (Some(month), &[day, year]) => (year, month, day),
        (None, &[year]) if is_year(year) => (year, 1, "1"),
        (None, &[year, month]) if is_year(year) => (year, number(month)?, "1"),
        (None, &[month, year]) if is_year(year) => (year, number(month)?, "1"),
        (None, &[year, month, day]) if is_year(year) => (year, number(month)?, day),
        // Those who write dates with points put the day first.
        (None, &[day, month, year]) if order == DateOrder::DayFirst || date.contains('.') => {
            (year, number(month)?, day)
        }
        (None, &[month, day, year]) => (year, number(month)?, day),
        _ => return None,
    };
    let year = match (year.len(), number(year)?) {
        (2, year @ 0..50) => 2000 + year,
        (2, year) => 1900 + year,
        (4, year @ 1..) => year,
        _ => return None,
    };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let lengths = [31, 28 + u32::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let (month, day, past) = (month.checked_sub(1)? as usize, number(day)?, year - 1);
    (1..=*lengths.get(month)?).contains(&day).then(|| {
        past * 365 + past / 4 - past / 100 + past / 400 + lengths[..month].iter().sum::<u32>() + day
    })
}

/// Seconds since midnight UTC of `14:05`, `2:05:30 pm` or `14:05:30.5+01:00`.
fn time_of_day(time: &str) -> Option<f64> {
    let end =
        time.find(|c: char| !c.is_ascii_digit() && c != ':' && c != '.').unwrap_or(time.len());
    let mut fields = time[..end].split(':').map(|field| field.parse::<f64>().ok());
    let (hour, minute) = (fields.next()??, fields.next()??);
    let second = fields.next().unwrap_or(Some(0.0))?;
    let suffix = time[end..].replace([' ', '.', ':'], "");
    let (hour, offset) = match suffix.trim_start_matches("utc").trim_start_matches("gmt") {
        "" | "z" => (hour, 0.0),
        "am" => (hour % 12.0, 0.0),
        "pm" => (hour % 12.0 + 12.0, 0.0),
        zone => {
            let mut rest = zone.strip_prefix(['+', '-'])?;
            let digits = take_digits(&mut rest);
            let number: u16 = digits.parse().ok().filter(|_| rest.is_empty())?;
            let minutes =
                if digits.len() <= 2 { number * 60 } else { number / 100 * 60 + number % 100 };
            (hour, f64::from(minutes) * if zone.starts_with('-') { -1.0 } else { 1.0 })
        }
    };
    (hour <= 24.0 && minute < 60.0 && second < 61.0)
        .then_some((hour * 60.0 + minute - offset) * 60.0 + second)
}
