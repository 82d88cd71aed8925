//! The forms of text on a device that are neither UTF-8 nor a byte for each character.

/// The order of the bytes of UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ByteOrder {
    Big,
    Little,
}

/// How a device's text differs from the program's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Recoding {
    pub utf16: Option<ByteOrder>,
    /// Lines end in a carriage return and a line feed.
    pub has_returns: bool,
}

impl Recoding {
    pub(super) fn encode(self, text: &str, is_latin1: bool, bytes: &mut Vec<u8>) {
        for character in text.chars() {
            let before = (self.has_returns && character == '\n').then_some('\r');
            for character in before.into_iter().chain([character]) {
                let units = &mut [0; 2];
                let units = character.encode_utf16(units).iter();
                match self.utf16 {
                    Some(ByteOrder::Big) => bytes.extend(units.flat_map(|it| it.to_be_bytes())),
                    Some(ByteOrder::Little) => bytes.extend(units.flat_map(|it| it.to_le_bytes())),
                    None if is_latin1 => bytes.push(u8::try_from(character).unwrap_or(b'?')),
                    None => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
                }
            }
        }
    }

    /// The bytes of a whole text, without UTF-16 and without carriage returns.
    pub(super) fn decode(self, mut bytes: Vec<u8>) -> Vec<u8> {
        if let Some(order) = self.utf16 {
            let unit = match order {
                ByteOrder::Big => u16::from_be_bytes,
                ByteOrder::Little => u16::from_le_bytes,
            };
            let units = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit));
            bytes = String::from_utf16_lossy(&units).into_bytes();
        }
        if self.has_returns {
            bytes.retain(|&byte| byte != b'\r');
        }
        bytes
    }
}
