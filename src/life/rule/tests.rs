use super::*;
use crate::{
    error::Code,
    life::{Size, World},
};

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
        ("B2/S345/C4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("B2/S345/4", "345/2/4"),
        ("Brians Brain", "/2/3"),
        ("B2/S34H/C3", "34/2/3H"),
        ("B2-a/S12/G256", "12/2-a/256"),
        ("MAPQAAAAA/7", "MAPQAAAAA/7"),
        ("AntiLife", "B0123478/S01234678"),
        ("b2o3m/s2omh", "B2o3m/S2moH"),
        ("B2o3m/S2-pH", "B2o3m/S2moH"),
        ("B2omp/SH", "B2/SH"),
        ("rule 30", "W30"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("r2,c0,s9,6-8,b7-8,nm", "R2,C2,S6-9,B7-8"),
        ("R2,C3,S,B2,N ", "R2,C3,S,B2,N+"),
        ("wireworld", "WireWorld"),
        ("langtonsant_llrr", "LangtonsAnt_LLRR"),
        ("B36/S23Super", "B36/S23"),
        ("Life:T30 5,20", "B3/S23:T30+5,20"),
        ("Life:T30,20-41", "B3/S23:T30,20-1"),
        ("Life:p0,20", "B3/S23:P0,20"),
        ("Life:K30*+7,20", "B3/S23:K30*+1,20"),
        ("Life:K30,20", "B3/S23:K30,20*"),
        ("Life:C30", "B3/S23:C30,30"),
        ("Life:S30", "B3/S23:S30"),
    ] {
        assert_eq!(canonical(text), expected);
    }
    assert_eq!("B3/S23:T30,20".parse::<RuleSpec>().unwrap().world, Some(World::torus_of(Size::new(30, 20))));
}

#[test]
fn other_kinds_are_refused_by_name() {
    for (text, code, named) in [
        ("23/03/4", Code::UnsupportedRule, "B0"),
        ("B4/S23L", Code::UnsupportedRule, "triangular"),
        ("JvN29", Code::UnsupportedRule, "JvN"),
        ("Evoloop", Code::UnsupportedRule, "`rule_file`"),
        ("W23", Code::InvalidRule, "even"),
        ("/2/257", Code::InvalidRule, "256"),
        ("R501,C2,S1,B1", Code::InvalidRule, "500"),
        ("R2,C2,S25,B1", Code::InvalidRule, "24"),
        ("R2,C2,S9-6,B1", Code::InvalidRule, "`9-6`"),
        ("R2,C2,S1,B1,NQ", Code::InvalidRule, "`NQ`"),
        ("R2,C2,S1,B1,N@12", Code::InvalidRule, "6 digits"),
        ("LangtonsAnt_LUR", Code::InvalidRule, "turns"),
        ("B3/S23:T30+5,20+1", Code::InvalidRule, "one pair"),
        ("B3/S23:K0*,20", Code::InvalidRule, "endless"),
        ("B3/S23:S30,20", Code::InvalidRule, "one side"),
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

#[test]
fn every_name_is_a_rule_in_its_canonical_spelling() {
    for (names, spelling) in NAMES {
        assert_eq!(canonical(names[0]), *spelling);
    }
}
