//! Terms to values.

use serde::de::value::{BorrowedStrDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, IntoDeserializer, Visitor};

use super::{atom_name, deeper};
use crate::engine::{Error, FromTerm, Term};

#[derive(Clone, Copy)]
pub(super) struct Reader<'term> {
    pub term: &'term Term,
    pub depth: usize,
    /// Within a map, whose values serde reads before it knows their types if a field is flattened.
    pub is_in_map: bool,
    /// It may be the struct variant of an adjacently tagged enum, which reads only as a map.
    pub follows_tag: bool,
}

impl<'term> Reader<'term> {
    fn child(self, term: &'term Term) -> Result<Reader<'term>, Error> {
        let depth = deeper(self.depth)?;
        Ok(Reader {
            term,
            depth,
            follows_tag: false,
            ..self
        })
    }

    fn expected(self, what: impl Into<String>) -> Error {
        Error::expected(what, self.term)
    }

    fn elements(self) -> Result<&'term [Term], Error> {
        self.term.as_list().ok_or_else(|| self.expected("list"))
    }

    /// The arguments, if the term has this name and arity.
    fn arguments(self, name: &str, arity: usize) -> Result<&'term [Term], Error> {
        let name = atom_name(name);
        match self.term.as_compound() {
            Some((found, arguments)) if found == name && arguments.len() == arity => Ok(arguments),
            _ => Err(self.expected(format!("{name}/{arity}"))),
        }
    }

    fn visit<V: Visitor<'term>>(self, terms: &'term [Term], visitor: V) -> Result<V::Value, Error> {
        let depth = deeper(self.depth)?;
        let readers = terms.iter().map(|term| Reader {
            term,
            depth,
            follows_tag: false,
            ..self
        });
        SeqDeserializer::new(readers).deserialize_any(visitor)
    }
}

impl<'term> IntoDeserializer<'term, Error> for Reader<'term> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! by_from_term {
    ($($method:ident $visit:ident)*) => {$(
        fn $method<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(FromTerm::from_term(self.term)?)
        }
    )*};
}

impl<'term> Deserializer<'term> for Reader<'term> {
    type Error = Error;

    by_from_term! {
        deserialize_i8 visit_i8 deserialize_i16 visit_i16 deserialize_i32 visit_i32
        deserialize_i64 visit_i64 deserialize_i128 visit_i128
        deserialize_u8 visit_u8 deserialize_u16 visit_u16 deserialize_u32 visit_u32
        deserialize_u64 visit_u64 deserialize_u128 visit_u128
        deserialize_f32 visit_f32 deserialize_f64 visit_f64
        deserialize_bool visit_bool deserialize_char visit_char deserialize_string visit_string
        deserialize_bytes visit_byte_buf deserialize_byte_buf visit_byte_buf
    }

    /// For a type that takes what comes, a compound term is the list of its arguments.
    fn deserialize_any<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.term {
            Term::Integer(value) => visitor.visit_i64(*value),
            Term::BigInteger(_) => match u64::from_term(self.term) {
                Ok(value) => visitor.visit_u64(value),
                Err(_) => self.deserialize_i128(visitor),
            },
            Term::Float(value) => visitor.visit_f64(*value),
            Term::Atom(name) if name == "true" || name == "false" => self.deserialize_bool(visitor),
            Term::Compound(_, fields) if self.follows_tag => {
                let fields = (0u64..)
                    .zip(fields)
                    .map(|(at, it)| Ok((at, self.child(it)?)));
                let fields: Vec<_> = fields.collect::<Result<_, Error>>()?;
                MapDeserializer::new(fields.into_iter()).deserialize_any(visitor)
            }
            _ if self.is_in_map
                && matches!(self.term.as_compound(), Some(("none", []) | ("some", [_]))) =>
            {
                self.deserialize_option(visitor)
            }
            Term::Atom(text) | Term::String(text) => visitor.visit_borrowed_str(text),
            Term::List(terms) | Term::Compound(_, terms) => self.visit(terms, visitor),
            Term::Variable(_) | Term::PartialList(_) => Err(self.expected("value")),
        }
    }

    fn deserialize_str<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.term.as_str() {
            Some(text) => visitor.visit_borrowed_str(text),
            None => self.deserialize_string(visitor),
        }
    }

    fn deserialize_identifier<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_str(visitor)
    }

    fn deserialize_option<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.term.as_compound() {
            Some(("none", [])) => visitor.visit_none(),
            Some(("some", [value])) => visitor.visit_some(self.child(value)?),
            _ => Err(self.expected("none or some/1")),
        }
    }

    fn deserialize_unit<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.term.as_list() {
            Some([]) => visitor.visit_unit(),
            _ => Err(self.expected("[]")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'term>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.arguments(name, 0)?;
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'term>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self.child(self.term)?)
    }

    fn deserialize_seq<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        self.visit(self.elements()?, visitor)
    }

    fn deserialize_tuple<V: Visitor<'term>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.term.as_list() {
            Some(elements) if elements.len() == length => self.visit(elements, visitor),
            _ => Err(self.expected(format!("list of {length}"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'term>>(
        self,
        name: &'static str,
        arity: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.visit(self.arguments(name, arity)?, visitor)
    }

    /// Aliases count among the fields, so the visitor has the last word on the arity.
    fn deserialize_struct<V: Visitor<'term>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let arity = self.term.children().len().min(fields.len());
        let arguments = self.arguments(name, arity);
        // This may be an adjacently tagged enum, all of whose variants can be read only from a map.
        if let (Ok(arguments @ [Term::Atom(tag), ..]), [_, _]) = (&arguments, fields) {
            let entry = |(&key, term): (&&'static str, &'term Term)| {
                let follows_tag = matches!(term, Term::Compound(name, _) if name == tag);
                Ok((
                    key,
                    Reader {
                        follows_tag,
                        ..self.child(term)?
                    },
                ))
            };
            let entries: Vec<_> = fields
                .iter()
                .zip(*arguments)
                .map(entry)
                .collect::<Result<_, Error>>()?;
            return MapDeserializer::new(entries.into_iter()).deserialize_any(visitor);
        }
        self.visit(
            arguments.or_else(|_| self.arguments(name, fields.len()))?,
            visitor,
        )
    }

    fn deserialize_map<V: Visitor<'term>>(self, visitor: V) -> Result<V::Value, Error> {
        let pair = |element: &'term Term| match element.as_compound() {
            Some(("-", [key, value])) => Ok((
                Reader {
                    is_in_map: false,
                    ..self.child(key)?
                },
                Reader {
                    is_in_map: true,
                    ..self.child(value)?
                },
            )),
            _ => Err(Error::expected("pair", element)),
        };
        let pairs: Vec<_> = self
            .elements()?
            .iter()
            .map(pair)
            .collect::<Result<_, _>>()?;
        MapDeserializer::new(pairs.into_iter()).deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'term>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let found = self.term.as_compound().map(|(found, _)| found);
        let mut variants = variants.iter();
        match variants.find(|variant| Some(&*atom_name(variant)) == found) {
            Some(name) => visitor.visit_enum(Variant { reader: self, name }),
            None => Err(self.expected(atom_name(name))),
        }
    }
}

/// A term that has the name of a variant.
struct Variant<'term> {
    reader: Reader<'term>,
    name: &'static str,
}

impl<'term> de::EnumAccess<'term> for Variant<'term> {
    type Error = Error;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'term>>(self, seed: S) -> Result<(S::Value, Self), Error> {
        let name = BorrowedStrDeserializer::<Error>::new(self.name);
        Ok((seed.deserialize(name)?, self))
    }
}

impl<'term> de::VariantAccess<'term> for Variant<'term> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.reader.arguments(self.name, 0).map(drop)
    }

    fn newtype_variant_seed<S: DeserializeSeed<'term>>(self, seed: S) -> Result<S::Value, Error> {
        let arguments = self.reader.arguments(self.name, 1)?;
        seed.deserialize(self.reader.child(&arguments[0])?)
    }

    fn tuple_variant<V: Visitor<'term>>(self, arity: usize, visitor: V) -> Result<V::Value, Error> {
        self.reader
            .deserialize_tuple_struct(self.name, arity, visitor)
    }

    fn struct_variant<V: Visitor<'term>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.reader.deserialize_struct(self.name, fields, visitor)
    }
}
