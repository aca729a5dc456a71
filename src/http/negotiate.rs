//! Picks a format by the `Accept` header.

use mime::Mime;
use strum::VariantArray;

use crate::job::Format;

pub fn preferred(accept: &str) -> Format {
    let ranges: Vec<Mime> =
        accept.split(',').take(64).filter_map(|range| range.trim().parse().ok()).collect();
    let rank = |format: Format| {
        let matches = ranges.iter().filter_map(|range| Some((specificity(range, format)?, quality(range))));
        matches.max().filter(|&(_, quality)| quality > 0).map(|(specificity, quality)| (quality, specificity))
    };
    // Of equals `max_by_key` takes the last, and the formats are listed best first.
    let best =
        Format::VARIANTS.iter().rev().copied().max_by_key(|&format| rank(format)).unwrap_or(Format::Json);
    // An `<img>` lists PNG and SVG by name, but means any image. No browser gives that less than 0.8.
    let takes_any_image = rank(Format::Gif).is_some()
        && ranges.iter().any(|range| range.essence_str() == "image/*" && quality(range) >= 800);
    if best.is_picture() && takes_any_image { Format::Gif } else { best }
}

fn specificity(range: &Mime, format: Format) -> Option<u8> {
    match range.essence_str() {
        "*/*" => Some(0),
        range if range == format.media_type() => Some(2),
        range => {
            range.strip_suffix('*').is_some_and(|family| format.media_type().starts_with(family)).then_some(1)
        }
    }
}

/// In thousandths.
fn quality(range: &Mime) -> u16 {
    let weight = range.get_param("q").and_then(|weight| weight.as_str().parse::<f32>().ok());
    (weight.unwrap_or(1.0) * 1000.0) as u16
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
        ] {
            assert_eq!(preferred(accept), format, "{accept}");
        }
    }
}
