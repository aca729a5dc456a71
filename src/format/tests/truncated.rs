//! A file that states its size or has an end marker is never misread without a warning when it is cut short.

use super::*;

/// Checks that every prefix of a file gives the same cells, a warning or an error.
fn assert_truncation_is_noticed(text: &str) -> std::result::Result<(), TestCaseError> {
    let whole = cells(text);
    prop_assert_eq!(file(text).metadata.warnings, [""; 0], "{}", text);
    for cut in (0..text.len()).map(|length| &text[..length]) {
        if try_read(cut).is_ok_and(|file| file.metadata.warnings.is_empty()) {
            prop_assert_eq!(&cells(cut), &whole, "{:?} was cut to {:?}", text, cut);
        }
    }
    Ok(())
}

fn written(
    cells: &CellSet,
    rule: &Rule,
    write: impl Fn(&CellSet, &OutputMetadata, &mut Vec<u8>) -> Result<()>,
) -> String {
    let mut bytes = Vec::new();
    write(cells, &OutputMetadata { rule, world: World::PLANE, generation: 0, description: None }, &mut bytes)
        .unwrap();
    String::from_utf8(bytes).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1970), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_truncated_file_gives_the_same_cells_a_warning_or_an_error(
        rows in (3..14usize, 2..6usize).prop_flat_map(|(width, height)| vec(vec(any::<bool>(), width), height)),
    ) {
        let live = (0..).zip(&rows).flat_map(|(y, row)| (0..).zip(row).filter(|(_, live)| **live).map(move |(x, _)| Cell::new(x, y)));
        let cells = CellSet::from_cells(live, &Budget::unlimited()).unwrap();
        prop_assume!(cells.population() > 3);
        let (width, height) = (rows[0].len(), rows.len());
        let lines = |[dead, live]: [&str; 2], between: &str, [start, end]: [&str; 2]| -> String {
            let line = |row: &Vec<bool>| row.iter().map(|&is_live| if is_live { live } else { dead }).collect::<Vec<_>>().join(between);
            rows.iter().map(|row| format!("{start}{}{end}\n", line(row))).collect()
        };
        let rle = written(&cells, &Rule::LIFE, write_rle);
        let code = format!("xs{}_{}", cells.population(), apgcode::encode(cells.states().collect::<Vec<_>>().into_iter(), 2));
        for text in [
            rle.clone(),
            rle.lines().skip(1).map(|line| format!("{line}\r\n")).collect(),
            rle.lines().skip(2).map(|line| format!("{line}\n")).collect(),
            written(&cells, &"/2/3".parse().unwrap(), write_rle),
            written(&cells, &Rule::LIFE, |cells, metadata, out| write_macrocell(cells, metadata, &Budget::unlimited(), out)),
            format!("P1\n{width} {height}\n{}", lines(["0", "1"], " ", ["", ""])),
            format!("{width} {height}\n{}", lines([".", "O"], "", ["", ""])),
            format!("{height} {width}\n{}", lines(["0", "1"], " ", ["", ""])),
            format!("[\n{}]\n", lines(["0", "1"], ", ", ["[", "],"])),
            code,
        ] {
            assert_truncation_is_noticed(&text)?;
        }
    }
}

#[test]
fn a_truncated_macrocell_file_is_noticed() {
    let leaves: String =
        (0..10).map(|number| format!("{}{}*$\n", "$".repeat(number / 5), ".".repeat(number % 5))).collect();
    let whole =
        format!("[M2] (golly 4.2)\n#R B3/S23\n{leaves}4 1 2 3 4\n4 5 6 7 8\n4 9 10 0 0\n5 11 12 13 0\n");
    assert_eq!(file(&whole).metadata.warnings, [""; 0]);
    assert_truncation_is_noticed(&whole).unwrap();
}
