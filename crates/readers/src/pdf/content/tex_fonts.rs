//! Names the characters of TeX's fonts in files that do not.
//!
//! Their codes are then known only to the compact font program, which pdfboss does not read. It
//! would take them for ASCII, so that φ reads as an apostrophe and ∑ as a P.

use pdfboss_core::{Dict, Document as Pdf, ObjRef, Object, ObjectSource, Result, Stream};

use crate::pdf::objects::{dictionary, entries, name};

/// The start of a font's name, and its characters from code 0 on.
const ENCODINGS: [(&str, &str); 6] = [
    ("CMMI", MATH_ITALIC),
    ("CMSY", SYMBOLS),
    ("CMBSY", SYMBOLS),
    ("CMEX", LARGE_SYMBOLS),
    ("CMR", ROMAN),
    ("CMBX", ROMAN),
];
const ROMAN: &str = "ΓΔΘΛΞΠΣΥΦΨΩﬀﬁﬂﬃﬄıȷ`´ˇ˘¯˚¸ßæœøÆŒØ !”#$%&’()*+,-./0123456789:;¡=¿?\
    @ABCDEFGHIJKLMNOPQRSTUVWXYZ[“]ˆ˙‘abcdefghijklmnopqrstuvwxyz–—˝˜¨";
const MATH_ITALIC: &str = "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ↼↽⇀⇁˓˒▷◁0123456789.,</>⋆\
    ∂ABCDEFGHIJKLMNOPQRSTUVWXYZ♭♮♯⌣⌢ℓabcdefghijklmnopqrstuvwxyzıȷ℘→⁀";
const SYMBOLS: &str = "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u{338}↦∀∃¬∅ℜℑ⊤⊥\
    ℵABCDEFGHIJKLMNOPQRSTUVWXYZ∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√∐∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠";
const LARGE_SYMBOLS: &str = "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐\
    ⎝⎠⎜⎟⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗∑∏∫⋃⋂⊎⋀⋁∑∏∫⋃⋂⊎⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√⏐⏐‖↑↓⏞⏞⏟⏟⇑⇓";

/// The file, with an encoding in each such font.
pub struct WithTexEncodings<'a>(pub &'a Pdf);

impl ObjectSource for WithTexEncodings<'_> {
    fn get(&self, reference: ObjRef) -> Result<Object> {
        let mut object = self.0.get(reference)?;
        if let Object::Dict(font) = &mut object
            && let Some(encoding) = missing_encoding(self.0, font)
        {
            font.insert(name("Encoding"), Object::Dict(encoding));
        }
        Ok(object)
    }

    fn stream_data(&self, stream: &Stream) -> Result<Vec<u8>> {
        self.0.stream_data(stream)
    }
}

fn missing_encoding(pdf: &Pdf, font: &Dict) -> Option<Dict> {
    let family = font.get_name("BaseFont")?.0.rsplit('+').next()?;
    let (_, signs) = ENCODINGS.iter().find(|(start, _)| family.starts_with(start))?;
    let is_told = font.get("Encoding").or(font.get("ToUnicode")).is_some();
    if is_told || dictionary(pdf, font.get("FontDescriptor")?)?.get("FontFile").is_some() {
        return None;
    }
    let names = signs.chars().map(|sign| Object::Name(name(&format!("uni{:04X}", sign as u32))));
    let differences = std::iter::once(Object::Int(0)).chain(names).collect();
    Some(entries([("Differences", Object::Array(differences))]))
}
