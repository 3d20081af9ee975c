//! The words of a LaTeX file, without its preamble, commands, comments and mathematics.
//! The file's own plain macros are expanded. An unknown command goes, and what it encloses stays.

mod commands;
mod environments;
mod macros;
mod source;

use std::collections::HashMap;
use std::mem::{replace, take};

use super::context::{Context, Extract};
use crate::inclusions::Inclusion;
use crate::item::Outcome;
use crate::limits::{MAX_ENTITY_BYTES, MAX_ENTITY_NESTING, MAX_NESTING};
use crate::omissions::Omitted;
use crate::text::{end_line, push_collapsed};
use crate::{Format, Item};
use macros::Macro;
use source::Source;

/// What is to be done at a group's closing brace.
enum Group {
    Plain,
    /// Of an unknown command, whose next argument is another word.
    Argument,
    Heading,
    /// With the place where its text starts.
    Footnote(usize),
}

#[derive(Default)]
struct Reader<'a> {
    rest: Source<'a>,
    extract: Extract,
    groups: Vec<Group>,
    /// It belongs to the next letter.
    accent: Option<char>,
    macros: HashMap<&'a str, Macro<'a>>,
    /// The arguments of each macro that is being expanded.
    calls: Vec<Vec<&'a str>>,
    /// How many pieces are being read within one another, and how many bytes all have had.
    nesting: usize,
    expanded: u64,
    in_preamble: bool,
    fault: Option<String>,
    /// Each path with its place in the text, in bytes.
    inputs: Vec<(String, Option<usize>)>,
}

pub(super) fn read(context: &mut Context, latex: &str) -> Outcome<Vec<Item>> {
    const BEGIN: &str = "\\begin{document}";
    let is_live = |&at: &usize| !latex[..at].rsplit('\n').next().unwrap_or_default().contains('%');
    let start = latex.match_indices(BEGIN).map(|(at, _)| at).take(20).find(is_live);
    let start = start.filter(|&at| !latex[..at].ends_with(['|', '+', '!']));
    let mut reader = Reader { in_preamble: true, ..Reader::default() };
    reader.run(&latex[..start.unwrap_or(0)]);
    let omissions = take(&mut reader.extract.omissions);
    (reader.extract, reader.groups) = (Extract { omissions, ..Extract::default() }, Vec::new());
    (reader.in_preamble, reader.accent) = (false, None);
    reader.run(start.map_or(latex, |at| &latex[at + BEGIN.len()..]));
    reader.fault.map_or(Ok(()), Err)?;

    let inclusions = Inclusion::by_line(&reader.extract.body, reader.inputs);
    let mut items = context.only_document(reader.extract, Format::Latex);
    items.extend(inclusions.iter().filter_map(|it| it.as_missing(context.name)));
    context.choices.inclusions = Some(inclusions);
    Ok(items)
}

/// The words of a field in BibTeX. Databases leave `%`, `&` and the dollars of a price unescaped.
pub(super) fn read_field(field: &str) -> Outcome<Extract> {
    let closes_formula = |(at, _): (usize, &str)| {
        !field[..at].ends_with([' ', '\\'])
            && !field[at + 1..].starts_with(|c: char| c.is_ascii_digit())
    };
    let has_formulas = field.match_indices('$').skip(1).step_by(2).all(closes_formula);
    let mut escaped = String::with_capacity(field.len());
    for c in field.chars() {
        if (matches!(c, '%' | '&') || (c == '$' && !has_formulas)) && !escaped.ends_with('\\') {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    let mut reader = Reader::default();
    reader.run(&escaped);
    reader.fault.map_or(Ok(reader.extract), Err)
}

impl<'a> Reader<'a> {
    fn run(&mut self, latex: &'a str) {
        let outer = replace(&mut self.rest, Source(latex));
        while !self.rest.0.is_empty() && self.fault.is_none() {
            self.step();
            if self.groups.len() > MAX_NESTING {
                self.fault = Some(format!(
                    "Its braces lie more than {MAX_NESTING} deep. Check that each one closes."
                ));
            }
        }
        self.rest = outer;
    }

    /// Reads something out of its turn, such as a macro's text.
    fn read_piece(&mut self, latex: &'a str) {
        self.expanded += latex.len() as u64;
        if self.nesting == 2 * MAX_ENTITY_NESTING || self.expanded > MAX_ENTITY_BYTES {
            self.fault = Some("Its macros stand for too much text, or lie too deep. Add the PDF that it gives instead.".into());
        }
        self.nesting += 1;
        self.run(latex);
        self.nesting -= 1;
    }

    fn leave_out(&mut self, kind: Omitted, latex: &'a str) {
        let start = self.extract.body.len();
        self.read_piece(latex);
        let words = self.extract.body.split_off(self.extract.body.floor_char_boundary(start));
        self.extract.omissions.add_words(kind, &words);
    }

    fn push(&mut self, words: &str) {
        let first = words.ceil_char_boundary(1);
        push_collapsed(&mut self.extract.body, &words[..first]);
        self.extract.body.extend(self.accent.take_if(|_| !words.trim().is_empty()));
        push_collapsed(&mut self.extract.body, &words[first..]);
    }

    /// Whether the formula is closed.
    fn formula(&mut self, end: &str) -> bool {
        let is_closed = self.rest.skip_formula(end);
        self.extract.omissions.add(Omitted::Formulas, usize::from(is_closed && !self.in_preamble));
        is_closed
    }

    fn step(&mut self) {
        const LIGATURES: [(&str, &str); 6] =
            [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", " "), ("&", " ")];
        if self.rest.eat("\\") {
            self.command();
        } else if self.rest.eat("%") {
            let comment = self.rest.take_through("\n");
            if !self.in_preamble {
                self.extract.omissions.add_words(Omitted::Comments, comment);
            }
            self.rest.skip_spaces();
            if self.rest.0.starts_with('\n') {
                end_line(&mut self.extract.body);
            }
        } else if self.rest.eat("$$") {
            self.formula("$$");
        } else if self.rest.eat("$") {
            if !self.formula("$") {
                self.push("$");
            }
        } else if self.rest.eat("{") {
            self.groups.push(Group::Plain);
        } else if self.rest.eat("}") {
            self.close_group();
        } else if self.rest.eat("\n") {
            self.push(" ");
            if self.rest.0.trim_start_matches([' ', '\t']).starts_with('\n') {
                end_line(&mut self.extract.body);
            }
        } else if !self.calls.is_empty() && self.rest.eat("#") {
            self.argument_of_macro();
        } else if let Some((_, shown)) = LIGATURES.iter().find(|(typed, _)| self.rest.eat(typed)) {
            self.push(shown);
        } else {
            let is_special = |byte: u8| b"\\%${}\n-`'~&#".contains(&byte);
            let length = self.rest.0.bytes().position(is_special).unwrap_or(self.rest.0.len());
            let words = self.rest.take(length.max(1));
            self.push(words);
        }
    }

    fn close_group(&mut self) {
        let Extract { body, notes, .. } = &mut self.extract;
        match self.groups.pop() {
            Some(Group::Heading) => end_line(body),
            Some(Group::Footnote(start)) => {
                notes.extend([&body.split_off(body.floor_char_boundary(start)), "\n"]);
            }
            Some(Group::Argument) if !self.rest.0.starts_with("{}") && self.rest.eat("{") => {
                self.push(" ");
                self.groups.push(Group::Argument);
            }
            _ => {}
        }
    }

    fn command(&mut self) {
        let command = self.rest.command();
        let is_word = command.starts_with(|c: char| c.is_ascii_alphabetic());
        if is_word {
            self.rest.eat("*");
            self.rest.skip_spaces();
        }
        if let Some(definition) = self.macros.remove(command) {
            self.expand(definition);
            self.macros.entry(command).or_insert(definition);
            return;
        }
        match command {
            "(" => _ = self.formula("\\)"),
            "[" => _ = self.formula("\\]"),
            "begin" | "end" => self.environment(command == "begin"),
            "\\" | "par" | "newline" | "newpage" | "clearpage" | "tabularnewline" => {
                self.rest.eat("*");
                let mut ahead = self.rest;
                if ahead.option().is_some_and(|gap| {
                    gap.starts_with(|c: char| c.is_ascii_digit() || "-.\\".contains(c))
                }) {
                    self.rest = ahead;
                }
                end_line(&mut self.extract.body);
            }
            "item" => {
                end_line(&mut self.extract.body);
                self.words_in_option();
            }
            "%" | "&" | "$" | "#" | "_" | "{" | "}" => self.push(command),
            " " | "\n" | "," | ";" | "quad" | "qquad" | "hfill" | "and" | "space" => self.push(" "),
            _ => match (commands::accent(command), commands::letters(command)) {
                (Some(mark), _) => self.accent = Some(mark),
                (_, Some(letters)) if is_word => self.push(letters),
                _ if is_word => self.word_command(command),
                _ => {}
            },
        }
    }

    fn words_in_option(&mut self) {
        if let Some(label) = self.rest.option() {
            self.read_piece(label);
            self.push(" ");
        }
    }

    fn word_command(&mut self, command: &str) {
        match command {
            "iffalse" => {
                self.extract.omissions.add_words(Omitted::Comments, self.rest.false_branch())
            }
            "def" | "gdef" | "newcommand" | "renewcommand" | "providecommand" => self.define(),
            "verb" | "Verb" | "lstinline" | "mintinline" | "url" | "nolinkurl" | "path" => {
                if command != "verb" {
                    self.rest.skip_options();
                }
                if command == "mintinline" {
                    self.rest.braced(false);
                }
                let code = self.rest.code(command != "verb");
                self.push(&if command == "url" { code.replace("\\%", "%") } else { code.into() });
            }
            "input" | "include" | "subfile" | "import" | "subimport" => {
                self.input(command.ends_with("import"))
            }
            "vskip" | "hskip" | "kern" => {
                self.rest.take_while(|c| c.is_ascii_alphanumeric() || "-.".contains(c));
            }
            "author" | "date" | "todo" | "title" if command != "title" || self.in_preamble => {
                self.rest.skip_options();
                let words = self.rest.argument(true).unwrap_or_default();
                self.leave_out(
                    if command == "todo" { Omitted::Comments } else { Omitted::FrontAndBack },
                    words,
                );
            }
            _ if commands::is_citation(command) => {
                self.skip_arguments(1, true);
                self.extract.omissions.add(Omitted::Citations, 1);
            }
            _ if commands::is_footnote(command) || commands::is_heading(command) => {
                self.rest.skip_options();
                if commands::is_footnote(command) && self.rest.eat("{") {
                    self.groups.push(Group::Footnote(self.extract.body.len()));
                } else if self.rest.eat("{") {
                    end_line(&mut self.extract.body);
                    self.groups.push(Group::Heading);
                }
            }
            _ if commands::has_options(command) => self.rest.skip_options(),
            _ => match commands::unread_arguments(command) {
                0 if self.rest.eat("{") => self.groups.push(Group::Argument),
                count => self.skip_arguments(count, command != "href"),
            },
        }
    }

    fn skip_arguments(&mut self, count: usize, has_comments: bool) {
        for _ in 0..count {
            self.rest.skip_options();
            self.rest.argument(has_comments);
        }
    }

    fn input(&mut self, has_folder: bool) {
        let folder = has_folder.then(|| self.rest.braced(false)).flatten().unwrap_or_default();
        let file = self.rest.braced(false);
        let file = file.unwrap_or_else(|| {
            self.rest.take_while(|c| !c.is_whitespace() && !"\\%{}".contains(c))
        });
        let file = match (
            file.strip_prefix('#').and_then(|it| it.parse::<usize>().ok()),
            self.calls.last(),
        ) {
            (Some(number @ 1..), Some(arguments)) => arguments.get(number - 1).unwrap_or(&file),
            _ => file,
        };
        end_line(&mut self.extract.body);
        let path = [folder.trim_end_matches('/'), file.trim().trim_matches('"')].join("/");
        let place = (!self.in_preamble).then_some(self.extract.body.len());
        self.inputs.push((path.trim_start_matches('/').to_owned(), place));
    }
}
