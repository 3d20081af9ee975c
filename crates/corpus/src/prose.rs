//! Counts and lists as they read in a message.

/// 12345 as "12,345".
pub fn number(value: usize) -> String {
    let digits = value.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// "1 document", "1,200 documents".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(count), if count == 1 { "" } else { "s" })
}

/// "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl ToString>, last_joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => {
            format!("{} {last_joint} {last}", others.join(", "))
        }
        _ => items.concat(),
    }
}

/// "a, b, c and 4 more".
pub fn some_of(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 3;
    let mut names: Vec<String> = names.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if names.len() > SHOWN + 1 {
        let more = format!("{} more", number(names.len() - SHOWN));
        names.truncate(SHOWN);
        names.push(more);
    }
    listed(names, "and")
}

/// “a”, “b” and “c”.
pub fn quoted_list(
    items: impl IntoIterator<Item = impl std::fmt::Display>,
    last_joint: &str,
) -> String {
    listed(items.into_iter().map(|item| format!("“{item}”")), last_joint)
}

pub fn bytes(count: usize) -> String {
    match count {
        0..1_000 => counted(count, "byte"),
        1_000..999_950 => format!("{:.1} KB", count as f64 / 1e3),
        _ => format!("{:.1} MB", count as f64 / 1e6),
    }
}
