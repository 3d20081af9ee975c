//! Users' names, written so that each format takes them as text and tells them apart.

use std::collections::HashSet;

/// An apostrophe keeps a spreadsheet from running the cell as a formula.
pub fn for_spreadsheet(text: &str) -> String {
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative_number(text);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn is_negative_number(text: &str) -> bool {
    text.starts_with('-') && text.parse().is_ok_and(f64::is_finite)
}

/// PHYLIP has no quotes: a name ends at white space, and brackets and the like are forbidden.
pub fn for_phylip(names: &[String]) -> Vec<String> {
    let is_safe = |letter: char| match letter.is_ascii() {
        true => letter.is_ascii_alphanumeric() || "._-/".contains(letter),
        false => !letter.is_whitespace() && !letter.is_control(),
    };
    distinct(names.iter().map(|name| name.replace(|letter| !is_safe(letter), "_")))
}

/// For Newick and NEXUS. Always in quotes, since outside them `_` means a space. Readers disagree on
/// whether a backslash escapes what follows it, so it becomes a slash.
pub fn for_trees(names: &[String]) -> Vec<String> {
    let plain = names.iter().map(|name| name.replace(char::is_control, " ").replace('\\', "/"));
    distinct(plain).iter().map(|name| format!("'{}'", name.replace('\'', "''"))).collect()
}

/// Numbers the repeats. Readers of these formats ignore letter case.
fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    let names: Vec<String> = names.collect();
    let mut taken: HashSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    let mut seen = HashSet::new();
    let mut tell_apart = |name: String| {
        if seen.insert(name.to_lowercase()) {
            return name;
        }
        let mut numbered = (2..).map(|number| format!("{name}_{number}"));
        numbered.find(|numbered| taken.insert(numbered.to_lowercase())).unwrap_or_default()
    };
    names.into_iter().map(&mut tell_apart).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_numbered_repeat_avoids_the_other_names() {
        let names = ["a b", "a_b", "A:B", "a_b_2"].map(String::from);
        assert_eq!(for_phylip(&names), ["a_b", "a_b_3", "A_B_4", "a_b_2"]);
    }

    #[test]
    fn only_formulas_are_marked() {
        let cells = ["=1+1", " @x", "-a", "+49", "-inf", "-1.5", "a=b"].map(for_spreadsheet);
        assert_eq!(cells, ["'=1+1", "' @x", "'-a", "'+49", "'-inf", "-1.5", "a=b"]);
    }
}
