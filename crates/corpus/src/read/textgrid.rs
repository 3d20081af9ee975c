//! Praat's TextGrid. Its long, short and chronological forms are all a row of numbers and quoted
//! texts, and whatever stands between those is a comment.

use super::context::Extract;
use super::tiers::{self, Level, Tier};
use crate::item::{Outcome, damaged};

const CHRONOLOGICAL: &str = "\"Praat chronological";

pub(super) fn has_signature(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(100)];
    head.starts_with(CHRONOLOGICAL)
        || (head.starts_with("File type = \"ooTextFile") && head.contains("\"TextGrid\""))
}

enum Token {
    Number(f64),
    Text(String),
}

struct Tokens<'a>(&'a str);

impl Tokens<'_> {
    fn next(&mut self) -> Option<Token> {
        loop {
            self.0 = self.0.trim_start();
            if self.0.starts_with('"') {
                // A quotation mark within a text is written twice.
                let mut pieces = Vec::new();
                while let Some(rest) = self.0.strip_prefix('"') {
                    let piece;
                    (piece, self.0) = rest.split_once('"')?;
                    pieces.push(piece);
                }
                return Some(Token::Text(pieces.join("\"")));
            }
            let is_comment = self.0.starts_with('!');
            let end = |c: char| c == '\n' || (!is_comment && (c.is_whitespace() || c == '='));
            let word;
            (word, self.0) =
                self.0.split_once(end).or((!self.0.is_empty()).then_some((self.0, "")))?;
            if word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
                && let Ok(number) = word.parse()
            {
                return Some(Token::Number(number));
            }
        }
    }

    fn number(&mut self) -> Option<f64> {
        if let Token::Number(number) = self.next()? { Some(number) } else { None }
    }

    fn text(&mut self) -> Option<String> {
        if let Token::Text(text) = self.next()? { Some(text) } else { None }
    }

    /// With whether it has intervals, and not points.
    fn tier(&mut self) -> Option<(Tier, bool)> {
        let has_intervals = self.text()? == "IntervalTier";
        let mut tier = Tier::named(&self.text()?);
        if !has_intervals {
            tier.level = Level::NotSpeech;
        }
        self.number().and(self.number()).map(|_| (tier, has_intervals))
    }

    fn annotation(&mut self, (tier, has_intervals): &mut (Tier, bool)) -> Option<()> {
        let start = self.number()?;
        if *has_intervals {
            self.number()?;
        }
        tier.annotations.push((start, self.text()?));
        Some(())
    }
}

fn parse(grid: &str) -> Option<Vec<Tier>> {
    let is_chronological = grid.trim_start().starts_with(CHRONOLOGICAL);
    let (mut tokens, mut tiers) = (Tokens(grid), Vec::new());
    while let Token::Text(_) = tokens.next()? {}
    tokens.number()?;
    for _ in 0..tokens.number()? as u64 {
        let mut tier = tokens.tier()?;
        if !is_chronological {
            (0..tokens.number()? as u64).try_for_each(|_| tokens.annotation(&mut tier))?;
        }
        tiers.push(tier);
    }
    while let Some(number) = tokens.number() {
        tokens.annotation(
            tiers.get_mut((number as usize).checked_sub(1)?).filter(|_| is_chronological)?,
        )?;
    }
    Some(tiers.into_iter().map(|(tier, _)| tier).collect())
}

pub(super) fn read(grid: &str) -> Outcome<Extract> {
    parse(grid).map(tiers::transcript).ok_or_else(|| damaged("TextGrid"))
}
