//! Values as bytes, which rustc compiles much faster than nested constants.

/// A value that the compiler writes and the runtime reads.
pub trait Wire: Sized {
    fn write(&self, bytes: &mut Vec<u8>);
    /// Takes a value off the front; `None` if the bytes hold none.
    fn read(bytes: &mut &[u8]) -> Option<Self>;
}

impl Wire for usize {
    fn write(&self, bytes: &mut Vec<u8>) {
        let mut value = *self;
        while value >= 0x80 {
            bytes.push(value as u8 | 0x80);
            value >>= 7;
        }
        bytes.push(value as u8);
    }

    fn read(bytes: &mut &[u8]) -> Option<usize> {
        let length = bytes.iter().position(|&byte| byte < 0x80)? + 1;
        let digits = bytes.split_off(..length)?.iter().rev();
        Some(digits.fold(0, |value, digit| value << 7 | usize::from(digit & 0x7f)))
    }
}

impl Wire for bool {
    fn write(&self, bytes: &mut Vec<u8>) {
        usize::from(*self).write(bytes);
    }

    fn read(bytes: &mut &[u8]) -> Option<bool> {
        Some(usize::read(bytes)? == 1)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.len().write(bytes);
        self.iter().for_each(|item| item.write(bytes));
    }

    fn read(bytes: &mut &[u8]) -> Option<Vec<T>> {
        (0..usize::read(bytes)?).map(|_| T::read(bytes)).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.is_some().write(bytes);
        self.iter().for_each(|item| item.write(bytes));
    }

    fn read(bytes: &mut &[u8]) -> Option<Option<T>> {
        match bool::read(bytes)? {
            true => T::read(bytes).map(Some),
            false => Some(None),
        }
    }
}

/// Declares structs and enums with named fields, each with its [`Wire`].
macro_rules! wired {
    () => {};
    ($(#[$about:meta])* struct $name:ident { $($(#[$doc:meta])* $field:ident: $type:ty,)* } $($rest:tt)*) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name { $($(#[$doc])* pub $field: $type,)* }

        impl Wire for $name {
            fn write(&self, bytes: &mut Vec<u8>) {
                $(self.$field.write(bytes);)*
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                Some($name { $($field: Wire::read(bytes)?,)* })
            }
        }

        wired!($($rest)*);
    };
    ($(#[$about:meta])* enum $name:ident {
        $($(#[$doc:meta])* $variant:ident $({ $($field:ident: $type:ty),* })?,)*
    } $($rest:tt)*) => {
        $(#[$about])*
        #[derive(Clone, Debug, PartialEq)]
        pub enum $name { $($(#[$doc])* $variant $({ $($field: $type),* })?,)* }

        const _: () = {
            enum Tag { $($variant,)* }

            impl Wire for $name {
                fn write(&self, bytes: &mut Vec<u8>) {
                    match self {
                        $($name::$variant $({ $($field),* })? => {
                            bytes.push(Tag::$variant as u8);
                            $($($field.write(bytes);)*)?
                        })*
                    }
                }

                fn read(bytes: &mut &[u8]) -> Option<Self> {
                    let tag = *bytes.split_off_first()?;
                    $(if tag == Tag::$variant as u8 {
                        return Some($name::$variant $({ $($field: Wire::read(bytes)?),* })?);
                    })*
                    None
                }
            }
        };

        wired!($($rest)*);
    };
}

pub(super) use wired;

#[cfg(test)]
mod tests {
    use super::Wire;

    #[test]
    fn values_come_back_and_cut_bytes_give_none() {
        let value = vec![Some(0), None, Some(127), Some(128), Some(usize::MAX)];
        let mut bytes = Vec::new();
        value.write(&mut bytes);
        assert_eq!(Wire::read(&mut &bytes[..]), Some(value));
        assert_eq!(
            Vec::<Option<usize>>::read(&mut &bytes[..bytes.len() - 1]),
            None
        );
    }
}
