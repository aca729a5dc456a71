//! The names of well-known rules.

use crate::text::{is_blank, near};

/// Each rule's names, the usual one first, and its spelling.
pub const NAMES: &[(&[&str], &str)] = &[
    (
        &[
            "Life",
            "Conway",
            "Conway's Life",
            "Conway Life",
            "Game of Life",
            "Conway's Game of Life",
            "GoL",
            "Standard",
            "Normal",
            "Default",
        ],
        "B3/S23",
    ),
    (&["2x2"], "B36/S125"),
    (&["3-4 Life"], "B34/S34"),
    (&["Amoeba"], "B357/S1358"),
    (&["Anneal", "Twisted Majority", "Vote 4/5"], "B4678/S35678"),
    (&["AntiLife"], "B0123478/S01234678"),
    (&["Assimilation"], "B345/S4567"),
    (&["Bacteria"], "B34/S456"),
    (&["Blinker Life"], "B36/S235"),
    (&["Blinkers"], "B345/S2"),
    (&["Bugs"], "B3567/S15678"),
    (&["Castles"], "B3678/S135678"),
    (&["Cheerios"], "B35678/S34567"),
    (&["Coagulations"], "B378/S235678"),
    (&["Coral"], "B3/S45678"),
    (&["Corrosion of Conformity"], "B3/S124"),
    (&["Dance"], "B34/S35"),
    (&["Day & Night", "Day Night"], "B3678/S34678"),
    (&["Diamoeba"], "B35678/S5678"),
    (&["DotLife"], "B3/S023"),
    (&["DryFlock"], "B37/S12"),
    (&["DryLife"], "B37/S23"),
    (&["DryLife without Death"], "B37/S012345678"),
    (&["EightFlock"], "B3/S128"),
    (&["EightLife", "Pulsar Life"], "B3/S238"),
    (&["Electrified Maze"], "B45/S12345"),
    (&["Feux"], "B1358/S0247"),
    (&["Flock"], "B3/S12"),
    (&["Fredkin"], "B1357/S02468"),
    (&["Fuzz"], "B1/S014567"),
    (&["Gems"], "B3457/S4568"),
    (&["Gems Minor"], "B34578/S456"),
    (&["Geology"], "B3578/S24678"),
    (&["Gnarl"], "B1/S1"),
    (&["H-trees"], "B1/S012345678"),
    (&["HighFlock"], "B36/S12"),
    (&["HighLife"], "B36/S23"),
    (&["HighLife without Death"], "B36/S012345678"),
    (&["Holstein"], "B35678/S4678"),
    (&["HoneyFlock"], "B38/S128"),
    (&["HoneyLife"], "B38/S238"),
    (&["Iceballs"], "B25678/S5678"),
    (&["InverseLife"], "B0123478/S34678"),
    (&["Invertamaze"], "B028/S0124"),
    (&["IronFlock"], "B36/S128"),
    (&["IronLife"], "B36/S238"),
    (&["Just Friends"], "B2-a/S12"),
    (&["Life without Death", "LWoD", "Flakes", "Inkspot"], "B3/S012345678"),
    (&["Lifeguard 1"], "B48/S234"),
    (&["Lifeguard 2"], "B3/S4567"),
    (&["Live Free or Die"], "B2/S0"),
    (&["Long Life"], "B345/S5"),
    (&["LowDeath"], "B368/S238"),
    (&["LowLife"], "B3/S13"),
    (&["Magnezones"], "B3/S123678"),
    (&["Majority"], "B45678/S5678"),
    (&["Maze"], "B3/S12345"),
    (&["Maze with Mice"], "B37/S12345"),
    (&["Mazectric"], "B3/S1234"),
    (&["Mazectric with Mice"], "B37/S1234"),
    (&["Morley", "Move"], "B368/S245"),
    (&["Neon Blobs"], "B08/S4"),
    (&["Never Happy"], "B345/S0456"),
    (&["Pedestrian Flock"], "B38/S12"),
    (&["Pedestrian Life"], "B38/S23"),
    (&["Plow World"], "B378/S012345678"),
    (&["Pseudo Life"], "B357/S238"),
    (&["Replicator"], "B1357/S1357"),
    (&["Seeds"], "B2/S"),
    (&["Serviettes", "Persian Rug"], "B234/S"),
    (&["Shoots and Roots"], "B3/S245678"),
    (&["Slow Blob"], "B367/S125678"),
    (&["Snakeskin"], "B1/S134567"),
    (&["SnowLife"], "B3/S1237"),
    (&["Stains"], "B3678/S235678"),
    (&["Star Trek"], "B3/S0248"),
    (&["tlife"], "B3/S2-i34q"),
    (&["Vote"], "B5678/S45678"),
    (&["Walled Cities"], "B45678/S2345"),
    // Generations
    (&["Banners"], "2367/3457/5"),
    (&["Bloomerang"], "234/34678/24"),
    (&["Brian's Brain"], "/2/3"),
    (&["Caterpillars"], "124567/378/4"),
    (&["Cooties"], "23/2/8"),
    (&["Fireworks"], "2/13/21"),
    (&["Frogs"], "12/34/3"),
    (&["Lava"], "12345/45678/8"),
    (&["Lines"], "012345/458/3"),
    (&["Star Wars"], "345/2/4"),
    (&["Sticks"], "3456/2/6"),
    (&["Transers"], "345/26/5"),
    (&["Xtasy"], "1456/2356/16"),
    // Larger than Life
    (&["Bosco", "Bosco's Rule"], "R5,C0,M1,S34..58,B34..45,NM"),
    (&["Bugsmovie"], "R10,C0,M1,S123..212,B123..170,NM"),
    (&["Globe"], "R8,C0,M0,S163..223,B74..252,NM"),
    (&["Majorly"], "R7,C0,M1,S113..225,B113..225,NM"),
    (&["Modern Art"], "R10,C255,M1,S2..3,B3..3,NM"),
    (&["Waffle"], "R7,C0,M1,S100..200,B75..170,NM"),
    // Wolfram's
    (&["Rule 30"], "W30"),
    (&["Rule 90"], "W90"),
    (&["Rule 110"], "W110"),
    // Tables
    (&["Langton's Ant"], "Langtons-Ant"),
    (&["WireWorld"], "WireWorld"),
];

/// The letters that tell names apart. Other punctuation stays, since `Life+` is no Life.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|&letter| !is_blank(letter) && !"-_.,'’\"".contains(letter));
    letters
        .flat_map(|letter| match letter {
            '&' => [Some('a'), Some('n'), Some('d')],
            '×' => [Some('x'), None, None],
            _ => [Some(letter.to_ascii_lowercase()), None, None],
        })
        .flatten()
}

/// Forgives case, spaces and hyphens.
pub fn spelling_of(name: &str) -> Option<&'static str> {
    let is_it = |known: &&str| letters(known).eq(letters(name));
    NAMES.iter().find(|(names, _)| names.iter().any(is_it)).map(|(_, spelling)| *spelling)
}

/// The name that a mistyped one means, if it is near one.
pub fn nearest_name(typed: &str) -> Option<&'static str> {
    near(typed, NAMES.iter().flat_map(|(names, _)| names.iter().copied()))
}
