//! Values to terms.

use serde::ser::{self, Serialize, Serializer};

use super::{atom_name, deeper};
use crate::engine::{Error, Term};

type Written = Result<Term, Error>;
type Opened = Result<Parts, Error>;

pub(super) struct Writer {
    pub depth: usize,
    /// Within a struct that has a flattened field, whose values are read without their types.
    pub is_flattened: bool,
}

/// A list or a compound term, and its children so far.
pub(super) struct Parts {
    name: Option<&'static str>,
    children: Vec<Term>,
    depth: usize,
    is_flattened: bool,
}

impl Writer {
    fn open(self, name: Option<&'static str>) -> Opened {
        Ok(Parts {
            name,
            children: Vec::new(),
            depth: deeper(self.depth)?,
            is_flattened: self.is_flattened,
        })
    }

    fn wrap<T: Serialize + ?Sized>(self, name: &'static str, value: &T) -> Written {
        let mut parts = self.open(Some(name))?;
        parts.push(value)?;
        parts.close()
    }
}

impl Parts {
    fn push<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        let child = value.serialize(Writer {
            depth: self.depth,
            is_flattened: self.is_flattened,
        })?;
        self.children.push(child);
        Ok(())
    }

    fn close(self) -> Written {
        Ok(match self.name {
            Some(name) => Term::compound(atom_name(name), self.children),
            None => Term::List(self.children.into()),
        })
    }
}

macro_rules! by_from {
    ($($method:ident($kind:ty))*) => {$(
        fn $method(self, value: $kind) -> Written {
            Ok(value.into())
        }
    )*};
}

impl Serializer for Writer {
    type Ok = Term;
    type Error = Error;
    type SerializeSeq = Parts;
    type SerializeTuple = Parts;
    type SerializeTupleStruct = Parts;
    type SerializeTupleVariant = Parts;
    type SerializeMap = Parts;
    type SerializeStruct = Parts;
    type SerializeStructVariant = Parts;

    by_from! {
        serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u8(u8) serialize_u16(u16) serialize_u32(u32) serialize_u64(u64)
        serialize_i128(i128) serialize_u128(u128) serialize_f32(f32) serialize_f64(f64)
        serialize_bool(bool) serialize_char(char) serialize_bytes(&[u8])
    }

    fn serialize_str(self, text: &str) -> Written {
        Ok(match text {
            "none" | "true" | "false" if self.is_flattened => Term::string(text),
            _ => text.into(),
        })
    }

    fn serialize_none(self) -> Written {
        Ok(Term::atom("none"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Written {
        self.wrap("some", value)
    }

    fn serialize_unit(self) -> Written {
        self.open(None)?.close()
    }

    fn serialize_unit_struct(self, name: &'static str) -> Written {
        Ok(Term::Atom(atom_name(name)))
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Written {
        Ok(Term::Atom(atom_name(variant)))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        value: &T,
    ) -> Written {
        let depth = deeper(self.depth)?;
        value.serialize(Writer { depth, ..self })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Written {
        self.wrap(variant, value)
    }

    fn serialize_seq(self, _: Option<usize>) -> Opened {
        self.open(None)
    }

    fn serialize_tuple(self, _: usize) -> Opened {
        self.open(None)
    }

    fn serialize_map(self, length: Option<usize>) -> Opened {
        let is_flattened = self.is_flattened || length.is_none();
        Writer {
            is_flattened,
            ..self
        }
        .open(None)
    }

    fn serialize_tuple_struct(self, name: &'static str, _: usize) -> Opened {
        self.open(Some(name))
    }

    fn serialize_struct(self, name: &'static str, _: usize) -> Opened {
        self.open(Some(name))
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Opened {
        self.open(Some(name))
    }

    fn serialize_struct_variant(self, _: &str, _: u32, name: &'static str, _: usize) -> Opened {
        self.open(Some(name))
    }
}

macro_rules! by_position {
    ($($kind:ident::$method:ident($($label:ty)?);)*) => {$(
        impl ser::$kind for Parts {
            type Ok = Term;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(
                &mut self,
                $(_: $label,)?
                value: &T,
            ) -> Result<(), Error> {
                self.push(value)
            }

            $(fn skip_field(&mut self, field: $label) -> Result<(), Error> {
                let reason = "arguments are known by their position";
                Err(Error::Invalid(format!("the field `{field}` cannot be skipped: {reason}")))
            })?

            fn end(self) -> Written {
                self.close()
            }
        }
    )*};
}

by_position! {
    SerializeSeq::serialize_element();
    SerializeTuple::serialize_element();
    SerializeTupleStruct::serialize_field();
    SerializeTupleVariant::serialize_field();
    SerializeStruct::serialize_field(&'static str);
    SerializeStructVariant::serialize_field(&'static str);
}

impl ser::SerializeMap for Parts {
    type Ok = Term;
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), Error> {
        self.push(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.push(value)?;
        let key_at = self.children.len().saturating_sub(2);
        let pair = Term::compound("-", self.children.drain(key_at..));
        self.children.push(pair);
        Ok(())
    }

    fn end(self) -> Written {
        self.close()
    }
}
