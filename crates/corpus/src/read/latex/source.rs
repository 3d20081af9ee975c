//! Takes LaTeX's pieces off the front of a text. What is never closed ends with its paragraph, so
//! that one slip cannot swallow the rest of a file.

#[derive(Clone, Copy, Default)]
pub(super) struct Source<'a>(pub &'a str);

const LONGEST_OPTION: usize = 2000;

impl<'a> Source<'a> {
    pub fn eat(&mut self, start: &str) -> bool {
        self.0.strip_prefix(start).map(|rest| self.0 = rest).is_some()
    }

    pub fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.0) = self.0.split_at(self.0.ceil_char_boundary(length));
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.0.find(|c| !wanted(c)).unwrap_or(self.0.len()))
    }

    pub fn take_through(&mut self, end: &str) -> &'a str {
        let taken = self.take(self.0.find(end).unwrap_or(self.0.len()));
        self.eat(end);
        taken
    }

    pub fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start_matches([' ', '\t']);
    }

    /// The name after a backslash.
    pub fn command(&mut self) -> &'a str {
        self.take(self.0.bytes().take_while(u8::is_ascii_alphabetic).count().max(1))
    }

    /// Where `end` first stands outside braces and comments, or else where the search gave up.
    fn find(
        &self,
        end: &str,
        stops_at_paragraph: bool,
        has_comments: bool,
    ) -> Result<usize, usize> {
        let (bytes, mut depth, mut at) = (self.0.as_bytes(), 0, 0);
        while let Some(&byte) = bytes.get(at) {
            let rest = &bytes[at + 1..];
            let ends_paragraph = || rest.iter().find(|it| !b" \t".contains(it)) == Some(&b'\n');
            match byte {
                _ if depth <= 0 && bytes[at..].starts_with(end.as_bytes()) => return Ok(at),
                b'\\' => at += 1,
                b'{' => depth += 1,
                b'}' => depth -= 1,
                b'%' if has_comments => at += rest.iter().take_while(|&&it| it != b'\n').count(),
                b'\n' if stops_at_paragraph && ends_paragraph() => return Err(at),
                _ => {}
            }
            at += 1;
        }
        Err(bytes.len())
    }

    /// Whether the formula that has just opened ends as it should. If not, nothing is taken.
    pub fn skip_formula(&mut self, end: &str) -> bool {
        const LONGEST: usize = 20_000;
        let near = Self(&self.0[..self.0.floor_char_boundary(LONGEST)]);
        near.find(end, true, true).map(|at| self.take(at + end.len())).is_ok()
    }

    /// What stands in braces here. In an address or in code, `%` starts no comment.
    pub fn braced(&mut self, has_comments: bool) -> Option<&'a str> {
        let inside = Self(self.0.strip_prefix('{')?);
        let end = inside.find("}", false, has_comments).ok()?;
        Some(&self.take(end + 2)[1..end + 1])
    }

    /// As in TeX, square brackets do not nest: the first `]` outside braces ends it.
    pub fn option(&mut self) -> Option<&'a str> {
        let inside = self.0.strip_prefix('[')?;
        let end = Self(&inside[..inside.floor_char_boundary(LONGEST_OPTION)])
            .find("]", true, true)
            .ok()?;
        Some(&self.take(end + 2)[1..end + 1])
    }

    pub fn skip_options(&mut self) {
        while self.option().is_some() {}
    }

    /// A group, or a command that stands for one.
    pub fn argument(&mut self, has_comments: bool) -> Option<&'a str> {
        let mut ahead = Self(self.0.trim_start());
        let whole = ahead.0;
        let found = if ahead.eat("\\") {
            Some(&whole[..1 + ahead.command().len()])
        } else {
            ahead.braced(has_comments)
        };
        found.inspect(|_| *self = ahead)
    }

    /// Code between braces, or between two of any one character on a line.
    pub fn code(&mut self, may_be_braced: bool) -> &'a str {
        if let Some(code) = may_be_braced.then(|| self.braced(false)).flatten() {
            return code;
        }
        let mark = self.take(1);
        let code = self.take_while(|c| c != '\n' && !mark.starts_with(c));
        self.eat(mark);
        code
    }

    /// What `\iffalse` hides: all up to its own `\else` or `\fi`.
    pub fn false_branch(&mut self) -> &'a str {
        let (whole, mut depth) = (self.0, 0_usize);
        while !self.0.is_empty() {
            self.take_through("\\");
            match self.command() {
                "else" | "fi" if depth == 0 => break,
                "fi" => depth -= 1,
                "iff" | "ifthenelse" => {}
                name => depth += usize::from(name.starts_with("if")),
            }
        }
        &whole[..whole.len() - self.0.len()]
    }
}
