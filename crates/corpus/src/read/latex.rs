//! The words of a LaTeX file, without its preamble, commands, comments and mathematics.
//! Macros are not expanded: an unknown command goes, and what it encloses stays.

use super::context::Extract;
use crate::item::Outcome;
use crate::limits::MAX_NESTING;
use crate::text::{end_line, push_collapsed};

/// Commands whose first so many arguments are not words.
fn unread_arguments(command: &str) -> usize {
    const ONE: &str = "label ref eqref pageref autoref cref Cref url href includegraphics input \
        include usepackage documentclass bibliography bibliographystyle addbibresource vspace hspace \
        index color textcolor pagestyle thispagestyle foreignlanguage selectlanguage graphicspath \
        hypersetup author date todo bibitem pagenumbering ensuremath";
    const TWO: &str = "newcommand renewcommand providecommand setlength setcounter addtocounter \
        multicolumn multirow newtheorem rule DeclareMathOperator";
    let is_in = |names: &str| names.split(' ').any(|name| name == command);
    match command {
        "newenvironment" | "renewenvironment" | "addcontentsline" | "definecolor" => 3,
        _ if is_in(TWO) => 2,
        _ => usize::from(is_in(ONE) || command.starts_with("cite") || command.ends_with("cite")),
    }
}

fn is_unread_environment(name: &str) -> bool {
    const NAMES: &str = "equation align alignat flalign gather multline eqnarray displaymath math \
        tikzpicture picture thebibliography comment filecontents";
    NAMES.split(' ').any(|known| known == name.trim_end_matches('*'))
}

fn is_heading(command: &str) -> bool {
    command.ends_with("section")
        || command.ends_with("paragraph")
        || matches!(command, "part" | "chapter" | "title" | "caption")
}

fn letters(command: &str) -> Option<&'static str> {
    const LETTERS: &str = "ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=i j=j S=§ dots=… \
        ldots=… textellipsis=… textendash=– textemdash=— pounds=£ euro=€ LaTeX=LaTeX TeX=TeX \
        glqq=„ grqq=“ guillemotleft=« guillemotright=» textbackslash=\\";
    LETTERS.split(' ').find_map(|pair| pair.strip_prefix(command)?.strip_prefix('='))
}

fn accent(command: &str) -> Option<char> {
    const COMMANDS: &str = "`'^~=u.\"rHvdck";
    const MARKS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{323}\u{327}\u{328}";
    MARKS.chars().nth(COMMANDS.find(command).filter(|_| command.len() == 1)?)
}

/// What is to be done at a group's closing brace.
enum Group {
    Plain,
    Heading,
    /// With the place where its text starts.
    Footnote(usize),
}

#[derive(Default)]
struct Reader<'a> {
    rest: &'a str,
    extract: Extract,
    groups: Vec<Group>,
    /// It belongs to the next letter.
    accent: Option<char>,
}

pub(super) fn read(latex: &str) -> Outcome<Extract> {
    const BEGIN: &str = "\\begin{document}";
    let is_live = |&at: &usize| !latex[..at].rsplit('\n').next().unwrap_or_default().contains('%');
    let start = latex.match_indices(BEGIN).map(|(at, _)| at).take(20).find(is_live);
    let mut reader =
        Reader { rest: start.map_or(latex, |at| &latex[at + BEGIN.len()..]), ..Reader::default() };
    while !reader.rest.is_empty() {
        reader.step();
        if reader.groups.len() > MAX_NESTING {
            return Err(format!(
                "Its braces lie more than {MAX_NESTING} deep. Check that each one closes."
            ));
        }
    }
    Ok(reader.extract)
}

impl<'a> Reader<'a> {
    fn eat(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).map(|rest| self.rest = rest).is_some()
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.ceil_char_boundary(length));
        taken
    }

    fn take_through(&mut self, end: &str) -> &'a str {
        let taken = self.take(self.rest.find(end).unwrap_or(self.rest.len()));
        self.eat(end);
        taken
    }

    /// What stands between a pair of brackets, if one opens here.
    fn take_enclosed(&mut self, open: u8, close: u8) -> Option<&'a str> {
        let (mut depth, mut is_escaped) = (0, false);
        self.rest.bytes().next().filter(|&first| first == open)?;
        let end = self.rest.bytes().position(|byte| {
            if !is_escaped {
                depth += i32::from(byte == open) - i32::from(byte == close);
            }
            is_escaped = byte == b'\\' && !is_escaped;
            depth == 0
        });
        let taken = self.take(end.map_or(self.rest.len(), |end| end + 1));
        Some(taken[1..].strip_suffix(char::from(close)).unwrap_or_default())
    }

    fn skip_options(&mut self) {
        while self.take_enclosed(b'[', b']').is_some() {}
    }

    fn push(&mut self, words: &str) {
        let first = words.ceil_char_boundary(1);
        push_collapsed(&mut self.extract.body, &words[..first]);
        self.extract.body.extend(self.accent.take_if(|_| !words.trim().is_empty()));
        push_collapsed(&mut self.extract.body, &words[first..]);
    }

    fn step(&mut self) {
        const LIGATURES: [(&str, &str); 6] =
            [("---", "—"), ("--", "–"), ("``", "“"), ("''", "”"), ("~", " "), ("&", " ")];
        if self.eat("\\") {
            self.command();
        } else if self.eat("%") {
            self.take_through("\n");
            if self.rest.starts_with('\n') {
                end_line(&mut self.extract.body);
            }
        } else if self.eat("$$") {
            self.take_through("$$");
        } else if self.eat("$") {
            // A lone dollar sign swallows no more than its paragraph.
            let mut ends = self.rest.match_indices(['$', '\n']).map(|(at, _)| at);
            let is_end = |&at: &usize| {
                self.rest[at..].starts_with("\n\n")
                    || (self.rest[at..].starts_with('$') && !self.rest[..at].ends_with('\\'))
            };
            self.take(ends.find(is_end).unwrap_or(self.rest.len()));
            self.eat("$");
        } else if self.eat("{") {
            self.groups.push(Group::Plain);
        } else if self.eat("}") {
            self.close_group();
        } else if self.eat("\n") {
            self.push(" ");
            if self.rest.trim_start_matches([' ', '\t']).starts_with('\n') {
                end_line(&mut self.extract.body);
            }
        } else if let Some((_, shown)) = LIGATURES.iter().find(|(typed, _)| self.eat(typed)) {
            self.push(shown);
        } else {
            let is_special = |byte: u8| b"\\%${}\n-`'~&".contains(&byte);
            let length = self.rest.bytes().position(is_special).unwrap_or(self.rest.len());
            let words = self.take(length.max(1));
            self.push(words);
        }
    }

    fn close_group(&mut self) {
        let Extract { body, notes } = &mut self.extract;
        match self.groups.pop() {
            Some(Group::Heading) => end_line(body),
            Some(Group::Footnote(start)) => notes.extend([&body.split_off(start), "\n"]),
            _ => {}
        }
    }

    fn command(&mut self) {
        let length = self.rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        let command = self.take(length.max(1));
        if length > 0 {
            self.eat("*");
            self.rest = self.rest.trim_start_matches([' ', '\t']);
        }
        if let Some(mark) = accent(command) {
            self.accent = Some(mark);
            return;
        }
        match command {
            "(" => drop(self.take_through("\\)")),
            "[" => drop(self.take_through("\\]")),
            "iffalse" => drop(self.take_through("\\fi")),
            "def" => {
                self.take(self.rest.find('{').unwrap_or(self.rest.len()));
                self.take_enclosed(b'{', b'}');
            }
            "verb" => {
                let mark = self.take(1);
                let words = self.take_through(mark);
                self.push(words);
            }
            "begin" | "end" => self.environment(command == "begin"),
            "\\" | "item" | "par" | "newline" | "newpage" => {
                self.skip_options();
                end_line(&mut self.extract.body);
            }
            "%" | "&" | "$" | "#" | "_" | "{" | "}" => self.push(command),
            " " | "\n" | "," | ";" | "quad" | "qquad" => self.push(" "),
            _ if length == 0 => {}
            _ => self.word_command(command),
        }
    }

    fn word_command(&mut self, command: &str) {
        if let Some(letters) = letters(command) {
            return self.push(letters);
        }
        for _ in 0..unread_arguments(command) {
            self.skip_options();
            self.take_enclosed(b'{', b'}');
        }
        let is_footnote =
            matches!(command, "footnote" | "footnotetext" | "endnote" | "thanks" | "marginpar");
        if is_footnote || is_heading(command) {
            self.skip_options();
            if is_footnote && self.eat("{") {
                self.groups.push(Group::Footnote(self.extract.body.len()));
            } else if self.eat("{") {
                end_line(&mut self.extract.body);
                self.groups.push(Group::Heading);
            }
        }
    }

    fn environment(&mut self, begins: bool) {
        let name = self.take_enclosed(b'{', b'}').unwrap_or_default();
        let end = format!("\\end{{{name}}}");
        if begins && is_unread_environment(name) {
            self.take_through(&end);
            return;
        }
        end_line(&mut self.extract.body);
        if begins && matches!(name, "verbatim" | "lstlisting") {
            let code = self.take_through(&end);
            self.extract.body.push_str(code.trim_start_matches('\n'));
        } else if begins {
            self.skip_options();
            while self.take_enclosed(b'{', b'}').is_some() {}
        } else if name == "document" {
            self.rest = "";
        }
    }
}
