//! Tells a locked book from one that only scrambles its fonts.

use tp_package::Package;
use tp_tree::{Error, Result};

const FONT_OBFUSCATIONS: [&str; 2] =
    ["http://www.idpf.org/2008/embedding", "http://ns.adobe.com/pdf/enc#RC"];

const FONT_EXTENSIONS: [&str; 4] = [".otf", ".ttf", ".woff", ".woff2"];

pub fn refuse(package: &Package) -> Result<()> {
    let Some(mut xml) = package.optional_xml("META-INF/encryption.xml")? else { return Ok(()) };
    let root = xml.root()?;
    while let Some(entry) = xml.child_named(root, "EncryptedData")? {
        let (mut is_obfuscated, mut path) = (false, String::new());
        while xml.descendant(entry)?.is_some() {
            let algorithm = xml.raw_attr("Algorithm").unwrap_or_default();
            is_obfuscated |= FONT_OBFUSCATIONS.contains(&algorithm);
            if xml.name() == "CipherReference" {
                path = xml.attr("URI").unwrap_or_default().to_ascii_lowercase();
            }
        }
        let is_font = FONT_EXTENSIONS.iter().any(|extension| path.ends_with(extension));
        if !is_obfuscated && !is_font && package.has(&path) {
            let cause = "the book is locked by DRM, so only its seller's app can open it";
            return Err(Error::Unsupported(cause.into()));
        }
    }
    Ok(())
}
