//! What `\begin` and `\end` do.

use std::mem::take;

use super::Reader;
use super::commands::{self, Environment};
use crate::omissions::Omitted;
use crate::text::end_line;

impl Reader<'_> {
    pub(super) fn environment(&mut self, begins: bool) {
        let name = self.rest.braced(true).unwrap_or_default();
        let end = format!("\\end{{{name}}}");
        match commands::environment(name) {
            _ if !begins => {
                if name == "document" {
                    let after = take(&mut self.rest).0;
                    self.extract.omissions.add_words(Omitted::Comments, after);
                }
            }
            Environment::Formula => {
                self.formula(&end);
                return;
            }
            Environment::Picture => _ = self.rest.take_through(&end),
            Environment::Comment => {
                return self
                    .extract
                    .omissions
                    .add_words(Omitted::Comments, self.rest.take_through(&end));
            }
            Environment::Bibliography => {
                self.rest.braced(true);
                let entries = self.rest.take_through(&end);
                return self.leave_out(Omitted::FrontAndBack, entries);
            }
            Environment::Verbatim(arguments) => {
                if !name.starts_with("verbatim") {
                    self.rest.skip_options();
                }
                self.skip_arguments(arguments, true);
                end_line(&mut self.extract.body);
                self.extract.body.push_str(self.rest.take_through(&end).trim_start_matches('\n'));
            }
            Environment::Layout(arguments) => {
                self.rest.skip_options();
                self.skip_arguments(arguments, true);
            }
            Environment::Titled => {
                self.rest.skip_options();
                while let Some(title) = self.rest.braced(true) {
                    end_line(&mut self.extract.body);
                    self.read_piece(title);
                }
            }
            Environment::Other => {
                end_line(&mut self.extract.body);
                // A theorem's name is words, and `[fragile, label=x]` is not.
                let mut ahead = self.rest;
                if ahead.option().is_some_and(|it| {
                    it.contains('=')
                        || !it.contains(|c: char| c.is_uppercase() || c == ' ')
                        || it == "H"
                }) {
                    self.rest = ahead;
                }
                return self.words_in_option();
            }
        }
        end_line(&mut self.extract.body);
    }
}
