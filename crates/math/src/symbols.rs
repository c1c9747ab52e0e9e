//! What single characters mean and are called.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

// Each entry is a character followed by its LaTeX command.
const ORDINARY: &str = "αalpha βbeta γgamma δdelta ϵepsilon εvarepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa \
    ϰvarkappa λlambda μmu νnu ξxi πpi ϖvarpi ρrho ϱvarrho σsigma ςvarsigma τtau υupsilon ϕphi φvarphi χchi ψpsi \
    ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΥUpsilon ΦPhi ΨPsi ΩOmega ∞infty ∂partial ∇nabla ∀forall \
    ∃exists ∄nexists ∅emptyset ¬neg ℏhbar ℓell ℜRe ℑIm ℵaleph ℘wp ∠angle △triangle □square ■blacksquare ⊤top ⊥bot \
    …ldots ⋯cdots ⋮vdots ⋱ddots ′prime ‖| ✓checkmark ♠spadesuit ♣clubsuit ♡heartsuit ♢diamondsuit ıimath ȷjmath \
    \\backslash ## $$ %% && __";
const BINARY: &str = "+ − ∗ ±pm ∓mp ×times ÷div ⋅cdot ∘circ ∙bullet ⋆star ∩cap ∪cup ∧land ∨lor ∖setminus ⊕oplus \
    ⊖ominus ⊗otimes ⊘oslash ⊙odot ⊓sqcap ⊔sqcup ⊎uplus ⋄diamond †dagger ‡ddagger ⋉ltimes ⋊rtimes ≀wr";
const RELATIONS: &str = "= < > ≤leq ≥geq ⩽leqslant ⩾geqslant ≠neq ≈approx ≡equiv ∼sim ≃simeq ≅cong ∝propto ≪ll ≫gg \
    ≺prec ≻succ ⪯preceq ⪰succeq ≲lesssim ≳gtrsim ≐doteq ≜triangleq ≔coloneqq ≍asymp ∈in ∉notin ∋ni ⊂subset ⊃supset \
    ⊆subseteq ⊇supseteq ⊊subsetneq ⊈nsubseteq ⊑sqsubseteq ⊒sqsupseteq ∣mid ∤nmid ∥parallel ⟂perp ⊢vdash ⊣dashv \
    ⊨models ≮nless ≯ngtr ≰nleq ≱ngeq ≁nsim ∴therefore ∵because →to ←leftarrow ↔leftrightarrow ⇒Rightarrow \
    ⇐Leftarrow ⇔Leftrightarrow ⟶longrightarrow ⟵longleftarrow ⟷longleftrightarrow ⟹implies ⟸impliedby ⟺iff ↦mapsto \
    ⟼longmapsto ↑uparrow ↓downarrow ↕updownarrow ⇑Uparrow ⇓Downarrow ↗nearrow ↘searrow ↙swarrow ↖nwarrow \
    ↪hookrightarrow ↩hookleftarrow ↠twoheadrightarrow ⇌rightleftharpoons ⇄rightleftarrows ⇀rightharpoonup";
const LARGE: &str = "∑sum ∏prod ∐coprod ⋃bigcup ⋂bigcap ⋁bigvee ⋀bigwedge ⨁bigoplus ⨂bigotimes ⨀bigodot ⨄biguplus ⨆bigsqcup";
const INTEGRALS: &str = "∫int ∬iint ∭iiint ∮oint ∯oiint ∰oiiint";
const OPENING: &str = "( [ {{ ⟨langle ⌊lfloor ⌈lceil ⟦llbracket";
const CLOSING: &str = ") ] }} ⟩rangle ⌋rfloor ⌉rceil ⟧rrbracket";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Ordinary,
    Binary,
    Relation,
    /// Takes its limits below and above.
    Large,
    Integral,
    Opening,
    Closing,
    Punctuation,
}

static SYMBOLS: LazyLock<FxHashMap<char, (Class, &str)>> = LazyLock::new(|| {
    let lists = [
        (Class::Ordinary, ORDINARY),
        (Class::Binary, BINARY),
        (Class::Relation, RELATIONS),
        (Class::Large, LARGE),
        (Class::Integral, INTEGRALS),
        (Class::Opening, OPENING),
        (Class::Closing, CLOSING),
        (Class::Punctuation, ", ;"),
    ];
    let entries = |(class, list): (Class, &'static str)| {
        list.split(' ').filter_map(move |entry| {
            let mut chars = entry.chars();
            Some((chars.next()?, (class, chars.as_str())))
        })
    };
    lists.into_iter().flat_map(entries).collect()
});

impl Class {
    pub fn of(c: char) -> Self {
        SYMBOLS.get(&c).map_or(Self::Ordinary, |(class, _)| *class)
    }
}

/// The LaTeX command for a character, without its backslash.
pub fn command(c: char) -> Option<&'static str> {
    SYMBOLS.get(&c).map(|(_, name)| *name).filter(|name| !name.is_empty())
}

pub fn is_delimiter(c: char) -> bool {
    matches!(Class::of(c), Class::Opening | Class::Closing) || matches!(c, '|' | '‖' | '/')
}

/// Editors spell the same symbol in several ways.
pub fn usual_form(c: char) -> char {
    match c {
        '-' | '–' | '‐' => '−',
        '*' => '∗',
        '·' => '⋅',
        '•' => '∙',
        '\'' => '′',
        '∶' => ':',
        '∆' => 'Δ',
        'µ' => 'μ',
        '~' => '∼',
        '◻' => '□',
        '\u{2329}' | '\u{3008}' => '⟨',
        '\u{232a}' | '\u{3009}' => '⟩',
        _ => c,
    }
}

/// The letter behind a bold, italic or script one.
pub fn plain_letter(c: char) -> char {
    // Decomposing would turn these variants into the other letter of the same name.
    const VARIANTS: [char; 6] = ['ϵ', 'ϑ', 'ϰ', 'ϕ', 'ϱ', 'ϖ'];
    let greek = ('\u{1d6a8}'..='\u{1d7c9}').contains(&c).then(|| (c as usize - 0x1d6a8) % 58);
    let variant = greek.and_then(|index| VARIANTS.get(index.checked_sub(52)?).copied());
    variant.or_else(|| c.nfkc().next()).unwrap_or(c)
}

pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Widths in eighteenths of an em, widest first, each with its character and its LaTeX.
const SPACES: [(i32, char, &str); 6] = [
    (18, '\u{2003}', "\\quad"),
    (9, '\u{2002}', "\\enspace"),
    (6, '\u{a0}', "\\ "),
    (5, '\u{2004}', "\\;"),
    (4, '\u{2005}', "\\:"),
    (3, '\u{2009}', "\\,"),
];

pub fn space_width(c: char) -> Option<i32> {
    let c = match c {
        '\u{2001}' => '\u{2003}',
        '\u{205f}' => '\u{2005}',
        '\u{2006}' | '\u{200a}' | '\u{202f}' => '\u{2009}',
        _ => c,
    };
    let known = SPACES.iter().find(|(_, space, _)| *space == c).map(|(width, ..)| *width);
    known.or(c.is_whitespace().then_some(6))
}

/// The spaces that together come closest to `width`.
pub fn spaces(mut width: i32) -> impl Iterator<Item = (char, &'static str)> {
    std::iter::from_fn(move || {
        let (taken, c, latex) = SPACES.into_iter().find(|(space, ..)| *space <= width)?;
        width -= taken;
        Some((c, latex))
    })
}

/// Whether LaTeX has a command for this function name.
pub fn is_function(name: &str) -> bool {
    const NAMES: &str = "arccos arcsin arctan arg cos cosh cot coth csc deg dim exp hom ker lg ln log sec sin sinh tan tanh";
    name.len() > 1 && NAMES.split(' ').any(|known| known == name) || takes_limits(name)
}

pub fn takes_limits(name: &str) -> bool {
    matches!(
        name,
        "lim" | "liminf" | "limsup" | "max" | "min" | "sup" | "inf" | "det" | "gcd" | "Pr"
    )
}

#[derive(Debug, PartialEq)]
pub struct Accent {
    pub latex: &'static str,
    /// The command for a base of several symbols.
    pub wide_latex: &'static str,
    /// The characters that stand for it. Writers use the first.
    pub marks: &'static str,
    pub shape: Shape,
    pub above: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Mark,
    Line,
    Brace,
}

const fn mark(latex: &'static str, wide_latex: &'static str, marks: &'static str) -> Accent {
    Accent { latex, wide_latex, marks, shape: Shape::Mark, above: true }
}

const fn spanning(latex: &'static str, marks: &'static str, shape: Shape, above: bool) -> Accent {
    Accent { latex, wide_latex: latex, marks, shape, above }
}

static ACCENTS: [Accent; 21] = [
    mark("hat", "widehat", "\u{302}^ˆ"),
    mark("tilde", "widetilde", "\u{303}~˜∼"),
    mark("bar", "overline", "\u{304}\u{305}¯ˉ"),
    mark("vec", "overrightarrow", "\u{20d7}→\u{20d1}⇀"),
    mark("overleftarrow", "overleftarrow", "\u{20d6}←\u{20d0}↼"),
    mark("overleftrightarrow", "overleftrightarrow", "\u{20e1}↔"),
    mark("dot", "dot", "\u{307}˙."),
    mark("ddot", "ddot", "\u{308}¨"),
    mark("dddot", "dddot", "\u{20db}"),
    mark("check", "check", "\u{30c}ˇ"),
    mark("breve", "breve", "\u{306}˘"),
    mark("acute", "acute", "\u{301}´"),
    mark("grave", "grave", "\u{300}`"),
    mark("mathring", "mathring", "\u{30a}˚"),
    spanning("overline", "‾\u{332}_―", Shape::Line, true),
    spanning("underline", "‾\u{332}_―¯", Shape::Line, false),
    spanning("overbrace", "⏞︷", Shape::Brace, true),
    spanning("underbrace", "⏟︸", Shape::Brace, false),
    spanning("overbracket", "⎴", Shape::Brace, true),
    spanning("underbracket", "⎵", Shape::Brace, false),
    spanning("overparen", "⏜", Shape::Brace, true),
];

impl Accent {
    pub fn find(mark: &str, above: bool) -> Option<&'static Self> {
        let mut chars = mark.trim().chars();
        let mark = chars.next().filter(|_| chars.next().is_none())?;
        ACCENTS.iter().find(|accent| accent.above == above && accent.marks.contains(mark))
    }

    pub fn mark(&self) -> char {
        self.marks.chars().next().unwrap_or_default()
    }
}
