//! From bytes to text: gzip, byte-order marks, UTF-16 and Latin-1.

use std::{borrow::Cow, io::Read, ops::Deref};

use flate2::bufread::MultiGzDecoder;

use crate::life::{Budget, Code, Error, MIB, Reservation, Result, grouped};

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

pub struct Text<'a> {
    text: Cow<'a, str>,
    _memory: Reservation,
}

impl Deref for Text<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text.trim_start_matches('\u{feff}')
    }
}

impl<'a> Text<'a> {
    pub fn decode(bytes: &'a [u8], max_bytes: usize, budget: &Budget) -> Result<Self> {
        let mut memory = budget.reservation();
        let mut bytes = Cow::Borrowed(bytes);
        // A client may compress a body that is a compressed file already.
        for _ in 0..2 {
            if bytes.starts_with(GZIP_MAGIC) {
                bytes = gunzip(&bytes, max_bytes, &mut memory, budget)?.into();
            }
        }
        refuse_other_files(&bytes)?;

        let text = if let Some(unit) = utf16_order(&bytes) {
            memory.grow(3 * bytes.len())?;
            let units = bytes.as_chunks().0.iter().copied().map(unit);
            char::decode_utf16(units).map(|decoded| decoded.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        } else {
            match bytes {
                Cow::Borrowed(bytes) => {
                    str::from_utf8(bytes).map(Cow::from).or_else(|_| latin1(bytes, &mut memory))
                }
                Cow::Owned(bytes) => String::from_utf8(bytes)
                    .map(Cow::from)
                    .or_else(|error| latin1(error.as_bytes(), &mut memory)),
            }?
        };
        Ok(Self { text, _memory: memory })
    }
}

pub fn body_too_large(what: &str, max_bytes: usize) -> Error {
    let detail = format!("{what}, and the limit is {} bytes (--max-body-mib)", grouped(max_bytes));
    Error::new(Code::BodyTooLarge, detail)
}

fn gunzip(packed: &[u8], max_bytes: usize, memory: &mut Reservation, budget: &Budget) -> Result<Vec<u8>> {
    let (mut decoder, mut bytes) = (MultiGzDecoder::new(packed), Vec::new());
    loop {
        const CHUNK: usize = 64 << 10;
        budget.check()?;
        memory.make_room(&mut bytes, CHUNK)?;
        let read = decoder.by_ref().take(CHUNK as u64).read_to_end(&mut bytes);
        if read
            .map_err(|error| Error::new(Code::InvalidBody, format!("the gzip data is damaged: {error}")))?
            == 0
        {
            return Ok(bytes);
        }
        if bytes.len() > max_bytes {
            return Err(body_too_large(
                &format!("the body unpacks to at least {} bytes", grouped(bytes.len())),
                max_bytes,
            ));
        }
        // Without a limit on the body, this is what stops a bomb before it has filled the memory.
        if bytes.len() > 64 * MIB && bytes.len() / 100 > packed.len() - decoder.get_ref().len() {
            let detail = "the gzip data unpacks to over 64 MiB and over 100 times its size; if that is meant, unpack it first";
            return Err(Error::new(Code::BodyTooLarge, detail));
        }
    }
}

fn refuse_other_files(bytes: &[u8]) -> Result<()> {
    const OTHER_FILES: [(&[u8], &str); 6] = [
        (b"PK\x03\x04", "a zip archive or a spreadsheet"),
        (GZIP_MAGIC, "gzipped more than twice"),
        (b"\x89PNG", "a PNG image"),
        (b"GIF8", "a GIF image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"%PDF", "a PDF document"),
    ];
    match OTHER_FILES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        Some((_, kind)) => Err(Error::new(
            Code::UnsupportedFormat,
            format!(
                "the file is {kind}, which is not supported; send the pattern itself, as RLE for example"
            ),
        )),
        None => Ok(()),
    }
}

/// Without a byte-order mark, UTF-16 shows in the zero byte of its first character.
fn utf16_order(bytes: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Reads as Latin-1 whatever is not UTF-8.
fn latin1(bytes: &[u8], memory: &mut Reservation) -> Result<Cow<'static, str>> {
    memory.grow(2 * bytes.len())?;
    let mut text = String::with_capacity(2 * bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().copied().map(char::from));
    }
    Ok(text.into())
}
