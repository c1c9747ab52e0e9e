//! A query's parameters.

use std::borrow::Cow;

/// Each kind has its own `None`, because PostgreSQL types its nulls.
#[derive(Clone, Debug)]
pub enum Value<'a> {
    Integer(Option<i64>),
    Text(Option<Cow<'a, str>>),
    Bytes(Option<Cow<'a, [u8]>>),
}

impl Value<'_> {
    pub(crate) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Integer(number) => Value::Integer(number),
            Self::Text(text) => Value::Text(text.map(|text| text.into_owned().into())),
            Self::Bytes(bytes) => Value::Bytes(bytes.map(|bytes| bytes.into_owned().into())),
        }
    }
}

/// PostgreSQL cannot hold NUL in text, and both databases must answer alike.
fn storable<'a>(text: impl Into<Cow<'a, str>>) -> Cow<'a, str> {
    let text = text.into();
    if text.contains('\0') { text.replace('\0', "\u{FFFD}").into() } else { text }
}

macro_rules! values {
    ($($source:ty => $kind:ident($convert:expr);)*) => {$(
        impl<'a> From<Option<$source>> for Value<'a> {
            fn from(value: Option<$source>) -> Self {
                Self::$kind(value.map($convert))
            }
        }

        impl<'a> From<$source> for Value<'a> {
            fn from(value: $source) -> Self {
                Some(value).into()
            }
        }
    )*};
}

values! {
    i64 => Integer(i64::from);
    i32 => Integer(i64::from);
    u32 => Integer(i64::from);
    bool => Integer(i64::from);
    &'a str => Text(storable);
    &'a String => Text(storable);
    String => Text(storable);
    uuid::Uuid => Text(|id| id.to_string().into());
    &'a [u8] => Bytes(Cow::from);
    Vec<u8> => Bytes(Cow::from);
}
