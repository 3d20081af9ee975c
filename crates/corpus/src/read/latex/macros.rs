//! The macros that a file defines for itself.

use super::Reader;
use super::commands::{self, Environment};

#[derive(Clone, Copy)]
pub(super) struct Macro<'a> {
    arguments: usize,
    /// Of the first argument, if that is optional.
    default: Option<&'a str>,
    body: &'a str,
}

impl<'a> Reader<'a> {
    /// Macros that test or reach into LaTeX's insides cannot be followed, and stay unknown.
    pub(super) fn define(&mut self) {
        let name = self.rest.argument(true).unwrap_or_default().trim().trim_start_matches('\\');
        let parameters =
            self.rest.take_while(|c| c == '#' || c == '@' || c.is_ascii_alphanumeric());
        let stated = self.rest.option().and_then(|count| count.trim().parse().ok());
        let arguments = stated.unwrap_or(parameters.matches('#').count()).min(9);
        let default = self.rest.option();
        let Some(body) = self.rest.argument(true) else { return };
        let is_plain = !parameters.contains('@') && !body.contains("\\@") && !body.contains("\\if");
        let is_known = commands::is_heading(name)
            || commands::is_footnote(name)
            || matches!(name, "item" | "begin" | "end");
        if is_plain && !is_known {
            self.macros.insert(name, Macro { arguments, default, body });
        }
    }

    pub(super) fn expand(&mut self, Macro { arguments, default, body }: Macro<'a>) {
        if self.skips_formula_opened_by(body) {
            return;
        }
        let mut values =
            Vec::from_iter(default.map(|default| self.rest.option().unwrap_or(default)));
        while values.len() < arguments {
            values.push(self.rest.argument(true).unwrap_or_default());
        }
        self.calls.push(values);
        self.read_piece(body);
        self.calls.pop();
        if body.ends_with("\\xspace")
            && self.rest.0.starts_with(|c: char| c.is_alphanumeric() || "\\(".contains(c))
        {
            self.push(" ");
        }
    }

    /// As with `\be … \ee`, where those stand for the start and the end of an equation.
    fn skips_formula_opened_by(&mut self, body: &str) -> bool {
        let name = body.trim().strip_prefix("\\begin{").and_then(|rest| rest.strip_suffix('}'));
        let Some(name) =
            name.filter(|name| matches!(commands::environment(name), Environment::Formula))
        else {
            return false;
        };
        let end = format!("\\end{{{name}}}");
        let short = self
            .macros
            .iter()
            .filter(|(_, it)| it.body.trim() == end)
            .map(|(name, _)| format!("\\{name}"))
            .min();
        short.is_some_and(|short| self.formula(&short)) || self.formula(&end)
    }

    /// An argument was written where the macro was called, so a `#` in it is the caller's.
    pub(super) fn argument_of_macro(&mut self) {
        let number = self.rest.take(1).parse::<usize>().unwrap_or(0);
        let Some(values) = self.calls.pop() else { return };
        self.read_piece(values.get(number.wrapping_sub(1)).unwrap_or(&""));
        self.calls.push(values);
    }
}
