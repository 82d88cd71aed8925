//! The module table as bytes. The flag `unknown` is left out, since start-up sets it again.

use ferrolog_core::modules::{Declared, Indicator, Modules, Signature};
use ferrolog_syntax::{Quotes, Specifier};

use super::codec::{Decoder, Encoder};

fn encode_each<T>(
    items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
    encoder: &mut Encoder,
    encode: impl Fn(T, &mut Encoder),
) {
    let items = items.into_iter();
    encoder.count(items.len());
    items.for_each(|item| encode(item, encoder));
}

fn decode_each<T, C: FromIterator<T>>(
    decoder: &mut Decoder,
    decode: impl Fn(&mut Decoder) -> Option<T>,
) -> Option<C> {
    (0..decoder.count()?).map(|_| decode(decoder)).collect()
}

fn encode_signature(signature: &Signature, encoder: &mut Encoder) {
    encoder.text(&signature.name);
    encoder.count(signature.arity);
}

fn decode_signature(decoder: &mut Decoder) -> Option<Signature> {
    Some(Signature::new(decoder.text()?, decoder.count()?))
}

pub(crate) fn encode_key(key: &Indicator, encoder: &mut Encoder) {
    encoder.text(&key.module);
    encoder.text(&key.name);
    encoder.count(key.arity);
}

pub(crate) fn decode_key(decoder: &mut Decoder) -> Option<Indicator> {
    Some(Indicator::new(
        decoder.text()?,
        decoder.text()?,
        decoder.count()?,
    ))
}

fn stored_flags(declared: &mut Declared) -> [&mut bool; 8] {
    [
        &mut declared.is_transparent,
        &mut declared.is_multifile,
        &mut declared.is_discontiguous,
        &mut declared.is_public,
        &mut declared.is_det,
        &mut declared.is_matching,
        &mut declared.is_nonterminal,
        &mut declared.is_open,
    ]
}

pub(crate) fn encode_modules(modules: &Modules, encoder: &mut Encoder) {
    encode_each(&modules.awaited, encoder, encode_key);
    encode_each(&modules.library_folders, encoder, |folder, encoder| {
        encoder.text(folder)
    });
    encode_each(&modules.table, encoder, |(name, module), encoder| {
        encoder.text(name);
        encode_each(&module.declared, encoder, |(signature, it), encoder| {
            encode_signature(signature, encoder);
            encoder.text(&it.meta);
            encoder.bytes(&stored_flags(&mut it.clone()).map(|flag| u8::from(*flag)));
        });
        encode_each(&module.imports, encoder, |(signature, home), encoder| {
            encode_signature(signature, encoder);
            encode_key(home, encoder);
        });
        encode_each(&module.expanders, encoder, |path, encoder| {
            encoder.text(path)
        });
        encode_each(&module.exports, encoder, encode_signature);
        for operators in [&module.exported_operators, &module.operators] {
            encode_each(
                operators,
                encoder,
                |(priority, specifier, name), encoder| {
                    encoder.count((*priority).into());
                    encoder.text(specifier.name());
                    encoder.text(name);
                },
            );
        }
        encoder.text(module.file.as_deref().unwrap_or_default());
        encoder.text(module.double_quotes.map_or("", |quotes| quotes.name()));
    });
}

pub(crate) fn decode_modules(mut decoder: Decoder) -> Option<Modules> {
    let (mut modules, decoder) = (Modules::default(), &mut decoder);
    modules.awaited = decode_each(decoder, decode_key)?;
    modules.library_folders = decode_each(decoder, |decoder| decoder.text().map(String::from))?;
    for _ in 0..decoder.count()? {
        let module = modules.get_or_create(decoder.text()?);
        module.declared = decode_each(decoder, |decoder| {
            let (signature, meta) = (decode_signature(decoder)?, decoder.text()?.into());
            let mut declared = Declared {
                meta,
                ..Declared::default()
            };
            for (flag, &byte) in stored_flags(&mut declared)
                .into_iter()
                .zip(decoder.bytes()?)
            {
                *flag = byte == 1;
            }
            Some((signature, declared))
        })?;
        module.imports = decode_each(decoder, |it| Some((decode_signature(it)?, decode_key(it)?)))?;
        module.expanders = decode_each(decoder, |it| it.text().map(String::from))?;
        module.exports = decode_each(decoder, decode_signature)?;
        for operators in [&mut module.exported_operators, &mut module.operators] {
            *operators = decode_each(decoder, |it| {
                let priority = it.count()?.try_into().ok()?;
                Some((
                    priority,
                    Specifier::from_name(it.text()?)?,
                    it.text()?.into(),
                ))
            })?;
        }
        module.file = Some(decoder.text()?)
            .filter(|it| !it.is_empty())
            .map(String::from);
        module.double_quotes = Quotes::from_name(decoder.text()?);
    }
    Some(modules)
}
