use super::*;
use crate::{error::Code, life::Size};

const LIFE_AS_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn canonical(text: &str) -> String {
    text.parse::<RuleSpec>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = [
        "B3/S23",
        "b3s23",
        "S23/B3",
        "s23b3",
        "23/3",
        "B3/23",
        " b3 / s32 ",
        "B3_S23",
        "Life",
        "Conway's Life",
    ];
    for text in spellings.into_iter().chain([LIFE_AS_MAP, &format!("{LIFE_AS_MAP}=="), "B3aceijknqry/S23"]) {
        assert_eq!(text.parse::<RuleSpec>().unwrap().rule, Rule::LIFE, "{text}");
    }
}

#[test]
fn answers_use_the_canonical_spelling() {
    for (text, expected) in [
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("B234", "B234/S"),
        ("S23", "B/S23"),
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("seeds", "B2/S"),
        ("b2/s013v", "B2/S013V"),
        ("34/2H", "B2/S34H"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B3/S2-i34q", "B3/S2-i34q"),
        ("B2-aceik8/S04zyca", "B2n8/S04acyz"),
        ("b3s23:t30", "B3/S23:T30,30"),
        ("Life:P30,20", "B3/S23:P30,20"),
        ("B3/S23:T0,0", "B3/S23"),
        ("MAPQAAAAA", "MAPQAAAAA"),
        ("B2-a2-c/S12", "B2-ac/S12"),
        ("B2a2-c/S12", "B2-ac/S12"),
        ("B22a/S12", "B2a/S12"),
        ("B2a2/S12", "B2a/S12"),
        ("23/36/2", "B36/S23"),
        ("B2/S013/C2V", "B2/S013V"),
        ("g2b36s23", "B36/S23"),
        ("R1,C2,S2-3,B3,6", "B36/S23"),
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C2,S,B2,NN", "B2/SV"),
        ("maze with mice", "B37/S12345"),
        ("2×2", "B36/S125"),
    ] {
        assert_eq!(canonical(text), expected);
    }
    assert_eq!("B3/S23:T30,20".parse::<RuleSpec>().unwrap().world, Some(World::torus_of(Size::new(30, 20))));
}

#[test]
fn hensels_letters_cover_every_arrangement() {
    for case in 0..512 {
        let count = Neighborhood::Moore.count(case);
        assert_eq!(hensel::letter_of(case).is_some(), (1..8).contains(&count), "{case:09b}");
    }
    for (letter, case) in (1..8).flat_map(hensel::letters) {
        assert_eq!(hensel::letter_of(case), Some(letter));
    }
}

#[test]
fn other_kinds_are_refused_by_name() {
    for (text, code, named) in [
        ("B03/S23", Code::UnsupportedRule, "B0"),
        ("MAPgAAAAA", Code::UnsupportedRule, "B0"),
        ("345/2/4", Code::UnsupportedRule, "more than two states"),
        ("B2/S345/C4", Code::UnsupportedRule, "more than two states"),
        ("W22", Code::UnsupportedRule, "Wolfram"),
        ("WireWorld", Code::UnsupportedRule, "rule table"),
        ("R5,C0,M1,S34..58,B34..45,NM", Code::UnsupportedRule, "Larger than Life"),
        ("B3/S23:T30,0", Code::UnsupportedWorld, "tube"),
        ("B3/S23:T30+5,20", Code::UnsupportedWorld, "shifted torus"),
        ("B3/S23:K30*,20", Code::UnsupportedWorld, "Klein bottle"),
        ("B3/S23:C30,20", Code::UnsupportedWorld, "cross-surface"),
        ("B3/S23:S30", Code::UnsupportedWorld, "sphere"),
        ("B3/S23:T1000000000000000001", Code::CoordinateLimit, "10^18"),
        ("HighLif", Code::InvalidRule, "`HighLife`"),
        ("Conway++", Code::InvalidRule, "`Conway`"),
        ("day and nite", Code::InvalidRule, "Night`"),
        ("B9/S23", Code::InvalidRule, "0 to 8"),
        ("B5/S2V", Code::InvalidRule, "0 to 4"),
        ("B2z/S", Code::InvalidRule, "`z`"),
        ("B3/B3", Code::InvalidRule, "`b`"),
        ("MAPAA", Code::InvalidRule, "86"),
        ("23", Code::InvalidRule, "B and S"),
        ("", Code::InvalidRule, "B and S"),
    ] {
        let error = text.parse::<RuleSpec>().unwrap_err();
        assert!(error.code() == code && error.to_string().contains(named), "{text}: {error:?}");
    }
}
