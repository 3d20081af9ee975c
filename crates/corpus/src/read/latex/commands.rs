//! What LaTeX's common commands and environments do to the words around them.

use crate::names::is_among;

/// Commands whose first so many arguments are not words.
pub(super) fn unread_arguments(command: &str) -> usize {
    const ONE: &str = "label ref eqref pageref autoref nameref vref cref Cref href includegraphics \
        usepackage documentclass bibliography bibliographystyle addbibresource vspace hspace index \
        color textcolor colorbox pagestyle thispagestyle foreignlanguage selectlanguage graphicspath \
        hypersetup hypertarget hyperlink bibitem pagenumbering ensuremath parbox scalebox raisebox \
        rotatebox cline cmidrule captionsetup lstset lstinputlisting setstretch linespread phantom \
        hphantom vphantom geometry markright texorpdfstring includeonly nocite hyphenation \
        setmainfont fontfamily fontseries fontshape rowcolor cellcolor addvspace enlargethispage \
        stepcounter refstepcounter newcounter";
    const TWO: &str = "setlength addtolength setcounter addtocounter multicolumn multirow newtheorem \
        rule DeclareMathOperator fontsize resizebox fcolorbox markboth newcolumntype addtocontents";
    match command {
        "newenvironment" | "renewenvironment" | "addcontentsline" | "definecolor" => 3,
        _ if is_among(command, TWO) => 2,
        _ => usize::from(is_among(command, ONE)),
    }
}

/// Commands that have options, and then words.
pub(super) fn has_options(command: &str) -> bool {
    is_among(
        command,
        "hyperref makebox framebox footnotemark linebreak pagebreak nopagebreak printbibliography toprule midrule bottomrule addlinespace",
    )
}

pub(super) fn is_citation(command: &str) -> bool {
    command != "nocite" && (command.starts_with("cite") || command.ends_with("cite"))
}

pub(super) fn is_heading(command: &str) -> bool {
    command.ends_with("section")
        || command.ends_with("paragraph")
        || is_among(command, "part chapter title subtitle caption frametitle")
}

pub(super) fn is_footnote(command: &str) -> bool {
    is_among(command, "footnote footnotetext endnote thanks marginpar sidenote")
}

pub(super) enum Environment {
    Formula,
    Picture,
    Comment,
    Bibliography,
    /// With the number of its arguments, which are not words. Nor are its options.
    Verbatim(usize),
    Layout(usize),
    /// Its arguments are headings.
    Titled,
    /// What follows it is words, in braces or not.
    Other,
}

pub(super) fn environment(name: &str) -> Environment {
    const FORMULAS: &str =
        "equation align alignat flalign gather multline eqnarray displaymath math";
    const NONE: &str = "figure table itemize enumerate description algorithm algorithmic columns";
    const ONE: &str = "tabular longtable supertabular tblr array minipage multicols subfigure subtable \
                       otherlanguage spacing column adjustbox addmargin labeling";
    const TWO: &str = "tabularx tabulary wrapfigure wraptable list adjustwidth CJK";
    match name.trim_end_matches('*') {
        "tabular" if name.ends_with('*') => Environment::Layout(2),
        "tikzpicture" | "picture" | "filecontents" => Environment::Picture,
        "frame" | "block" | "alertblock" | "exampleblock" | "letter" => Environment::Titled,
        "comment" => Environment::Comment,
        "thebibliography" => Environment::Bibliography,
        "verbatim" | "Verbatim" | "BVerbatim" | "lstlisting" => Environment::Verbatim(0),
        "minted" => Environment::Verbatim(1),
        name if is_among(name, FORMULAS) => Environment::Formula,
        name => [NONE, ONE, TWO]
            .iter()
            .position(|names| is_among(name, names))
            .map_or(Environment::Other, Environment::Layout),
    }
}

pub(super) fn letters(command: &str) -> Option<&'static str> {
    const LETTERS: &str = "ss=ß ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø aa=å AA=Å l=ł L=Ł i=i j=j S=§ P=¶ th=þ TH=Þ \
        dh=ð DH=Ð dj=đ ng=ŋ dots=… ldots=… textellipsis=… textendash=– textemdash=— pounds=£ euro=€ \
        texteuro=€ LaTeX=LaTeX TeX=TeX glqq=„ grqq=“ guillemotleft=« guillemotright=» og=« fg=» \
        textbackslash=\\ textquotesingle=' textquoteright=’ textquoteleft=‘ textquotedblleft=“ \
        textquotedblright=” textless=< textgreater=> textbar=| textasciitilde=~ textunderscore=_ \
        textdegree=° copyright=© textcopyright=© slash=/";
    LETTERS.split(' ').find_map(|pair| pair.strip_prefix(command)?.strip_prefix('='))
}

pub(super) fn accent(command: &str) -> Option<char> {
    const COMMANDS: &str = "`'^~=u.\"rHvdckb";
    const MARKS: &str = "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30a}\u{30b}\u{30c}\u{323}\u{327}\u{328}\u{331}";
    MARKS.chars().nth(COMMANDS.find(command).filter(|_| command.len() == 1)?)
}
