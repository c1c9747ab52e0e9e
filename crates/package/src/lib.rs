//! Zip packages and streaming XML, under limits.

mod attributes;
mod opc;
mod package;
mod part;
mod window;
mod xml;

pub use attributes::{Attribute, Attributes};
pub use opc::{Relationship, Relationships, resolve};
pub use package::Package;
pub use xml::{Element, Node, Xml};
