//! Rules of two states and range 1, where they are spelled in the notation of a wider family.

/// The same rule as B/S, if it is one. The text is in lower case and without spaces.
pub fn respelled(text: &str) -> Option<String> {
    generations(text).or_else(|| range_one(text))
}

/// Such as `23/36/2`, `b36/s23/c2` or `g2b36s23`.
fn generations(text: &str) -> Option<String> {
    if let Some(rule) = text.strip_prefix("g2").filter(|rule| rule.starts_with('b')) {
        return Some(rule.into());
    }
    let (rule, states) = text.rsplit_once('/').filter(|(rule, _)| rule.contains('/'))?;
    let neighborhood = states.trim_start_matches(['c', 'g']).strip_prefix('2')?;
    ["", "v", "h"].contains(&neighborhood).then(|| format!("{rule}{neighborhood}"))
}

/// Such as `r1,c2,s2-3,b3,nm`, or `r1,c0,m1,s3..4,b3..3,nm`, where `m1` counts the cell itself.
fn range_one(text: &str) -> Option<String> {
    let (mut counts, mut half, mut middle, mut neighborhood) = ([String::new(), String::new()], None, 0, "");
    for field in text.strip_prefix("r1,")?.split(',') {
        match field {
            "c0" | "c1" | "c2" | "m0" | "nm" => {}
            "m1" => middle = 1,
            "nn" => neighborhood = "v",
            "nh" => neighborhood = "h",
            _ => {
                half = ["b", "s"].iter().position(|label| field.starts_with(label)).or(half);
                let (half, range) = (half?, field.trim_start_matches(['b', 's']));
                let (least, most) =
                    range.split_once("..").or(range.split_once('-')).unwrap_or((range, range));
                let totals = if range.is_empty() {
                    None
                } else {
                    Some(least.parse::<u8>().ok()?..=most.parse().ok()?)
                };
                let neighbors =
                    totals.into_iter().flatten().filter_map(|total| total.checked_sub(middle * half as u8));
                counts[half].extend(neighbors.map(|count| char::from_digit(count.into(), 10).unwrap_or('?')));
            }
        }
    }
    Some(format!("b{}/s{}{neighborhood}", counts[0], counts[1]))
}
