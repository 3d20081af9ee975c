use textkin_corpus::{Hints, ReadTogether, follow_inclusions};

use crate::fixtures::{assert_skipped, described, left_out, text, with_hints};

pub const MACROS: &str = r"\newcommand{\town}{Ely}\newcommand\aside[1]{}\newcommand{\both}[2][tea]{#1 and \loud{#2}}
\def\loud#1{#1!}\title{Two words}\begin{document}\town{} has \both{jam}\aside{cut} \both[figs]{\town}\cite[p.~3]{a} $x$ % why
\end{document}";

#[test]
fn no_construct_swallows_the_words_after_it() {
    for (latex, expected) in [
        (r"\item[$[0,1)$] open \item[Term] shut", "open\nTerm shut"),
        (r"a\\[2pt] b\\[sic] c \item[ d", "a\nb\n[sic] c\n[ d"),
        (
            r"\lstinline[style=x]!5%$! a \lstinline{$b} \mintinline{sh}|%| \verb*+{+ c",
            "5%$ a $b % { c",
        ),
        ("\\begin{minted}[x]{c}\n$ %\n\\end{minted} a", "$ %\na"),
        (
            r"\begin{center}{\large A}{ b}\end{center}\begin{tabular}[t]{ll}{c}&d\end{tabular}",
            "A b\nc d",
        ),
        (
            r"\begin{theorem}[Of Tides]a\end{theorem}\begin{figure}[ht]b\end{figure}",
            "Of Tides a\nb",
        ),
        ("It cost $5 in all.\n\nThen \\[ more", "It cost $5 in all.\nThen more"),
        (r"a $\text{if $x$}$ b \href{x%20y}{c} \epigraph{d}{e}", "a b c d e"),
        (r"\def\be{\begin{equation}}\def\ee{\end{equation}}a \be x \ee b", "a b"),
        (r"\begin{frame}[t]{A}{B}c\end{frame}", "A\nB\nc"),
        (r"a \iffalse \fill \ifx b\fi c\else d\fi", "a d"),
    ] {
        assert_eq!(text("a.tex", latex), expected, "{latex}");
    }
}

#[test]
fn the_files_own_macros_are_expanded() {
    assert_eq!(text("a.tex", MACROS), "Ely has tea and jam! figs and Ely!");
    assert_eq!(
        left_out("a.tex", MACROS),
        "1 word of comments, 2 words of front or back matter, 1 formula and 1 citation"
    );
    assert_eq!(text("a.tex", r"\def\a{x\a}\a"), "x");
    let doubling: String =
        ('a'..'y').zip('b'..).map(|(a, b)| format!("\\def\\x{b}{{\\x{a}\\x{a}}}")).collect();
    assert_skipped(
        "a.tex",
        format!("\\def\\xa{{\\label{{{}}}}}{doubling}\\xy", "x".repeat(1 << 16)),
        "too much text",
    );
}

fn together(files: &[(&str, &str)]) -> Vec<String> {
    let mut read: Vec<_> =
        files.iter().map(|(name, latex)| with_hints(name, latex, &Hints::default())).collect();
    let all = files.iter().zip(&mut read).map(|((name, _), it)| ReadTogether {
        origin: "",
        name,
        choices: &mut it.choices,
        items: &mut it.items,
    });
    follow_inclusions(&mut Vec::from_iter(all));
    read.iter().flat_map(|contents| described(&contents.items)).collect()
}

#[test]
fn parts_are_put_in_their_places_or_named() {
    let main = r"\input{setup}\input{elsewhere}\begin{document}One \include{ch/a} five \input lost \end{document}";
    assert_eq!(
        together(&[
            ("b/ch/a.tex", r"two \input{./ch/b.tex} four \input{ch/a}"),
            ("b/ch/b.tex", "three"),
            ("b/main.tex", main),
            ("b/setup.tex", r"\settings{wide}"),
            ("c/lost.tex", "apart"),
        ]),
        [
            "b/main.tex |  | One\ntwo\nthree\nfour\nfive",
            "skipped b/main.tex (part lost)",
            "c/lost.tex |  | apart"
        ]
    );
    assert_eq!(together(&[("m.tex", r"\input{ch/a}"), ("a.tex", "loose")]), ["m.tex |  | loose"]);
}
