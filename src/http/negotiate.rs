//! Picks a format by the `Accept` header.

use headers_accept::Accept;
use mediatype::{MediaType, MediaTypeBuf, ReadParams, names};
use strum::VariantArray;

use crate::answer::Format;

/// No client lists more.
const MOST_RANGES: usize = 64;
/// No browser gives `image/*` a lower quality for an `<img>`.
const QUALITY_OF_IMG: f32 = 0.8;

pub fn preferred(accept: &str) -> Format {
    // A range that cannot be read is passed over, and parameters other than the quality mean nothing here.
    let mut ranges: Vec<_> =
        accept.split(',').take(MOST_RANGES).filter_map(|range| MediaType::parse(range.trim()).ok()).collect();
    ranges.iter_mut().for_each(|range| range.params.to_mut().retain(|&(name, _)| name == names::Q));
    // Between equals our order decides, not the client's.
    ranges.sort_by_key(|range| {
        Format::VARIANTS.iter().position(|&format| media_type(format) == range.essence())
    });
    let ranges: Vec<_> = ranges.iter().map(MediaType::to_string).collect();
    let Ok(accept) = ranges.join(",").parse::<Accept>() else { return Format::Json };
    let best_of = |formats: &[Format]| {
        let offers: Vec<_> = formats.iter().copied().map(media_type).collect();
        let best = accept.negotiate(&offers)?;
        formats.iter().copied().find(|&format| media_type(format) == *best)
    };
    match best_of(Format::VARIANTS).unwrap_or(Format::Json) {
        // An `<img>` lists PNG and SVG by name, but means any image.
        best if best.is_picture() && accept.media_types().any(is_any_image) => {
            best_of(&[Format::Gif]).unwrap_or(best)
        }
        best => best,
    }
}

fn media_type(format: Format) -> MediaType<'static> {
    MediaType::parse(format.media_type()).expect("our media types are well-formed")
}

fn is_any_image(range: &MediaTypeBuf) -> bool {
    let quality = range.get_param(names::Q).and_then(|quality| quality.as_str().parse().ok());
    (range.ty(), range.subty()) == (names::IMAGE, names::_STAR) && quality.unwrap_or(1.0) >= QUALITY_OF_IMG
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn clients_get_what_they_mean() {
        for (accept, format) in [
            ("", Format::Json),
            ("*/*", Format::Json),
            ("text/html", Format::Json),
            ("application/json, text/plain, */*", Format::Json),
            ("text/html,application/xml;q=0.9,image/avif,image/webp,*/*;q=0.8", Format::Json),
            ("image/gif;q=0, */*", Format::Json),
            ("image/gif, */*", Format::Gif),
            ("image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8", Format::Gif),
            ("image/avif,image/webp,image/png,image/svg+xml,image/*;q=0.8,*/*;q=0.5", Format::Gif),
            ("application/json;q=0.5, application/x-ndjson", Format::Ndjson),
            ("image/png,image/*;q=0.1", Format::Png),
            ("image/*;q=0.1", Format::Gif),
            ("text/plain", Format::Rle),
            ("text/plain; charset=utf-8", Format::Rle),
            ("image/gif, application/json", Format::Json),
        ] {
            assert_eq!(preferred(accept), format, "{accept}");
        }
    }
}
